//===- SyncDirective.cpp - Rejects a //goscript:sync that cannot hold -----===//

#include "Coloring.h"
#include "goscript/Basic/DiagnosticsIR.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

/// Adds a note for each step from a site down to the root that it waits for.
static void explain(const Coloring &C, const Site &S, DiagnosticEngine &Diags) {
  for (FactId Id = C.Facts[C.fact(S, Fact::Suspends)].Reason; Id != Fact::Root;
       Id = C.Facts[Id].Reason) {
    const Fact &F = C.Facts[Id];
    if (F.Says == Fact::Suspends || F.Says == Fact::SuspendsInAsyncForm)
      Diags.report(F.At->N->Loc, diag::note_suspends_here)
          << displayName(F.Func->F);
    else if (F.Says == Fact::Contended && F.At)
      Diags.report(F.At->N->Loc, diag::note_lock_contended);
    else if (F.Says == Fact::Declared)
      Diags.report(C.Graph.value(F.Value).Declared->Loc,
                   diag::note_marked_async)
          << C.Graph.value(F.Value).Declared->Name;
    else if (F.Says == Fact::Async && F.Reason == Fact::Root && F.Func->F->Body)
      Diags.report(F.Func->F->Loc, diag::note_marked_async)
          << displayName(F.Func->F);
  }
}

void async::checkSyncDirectives(const Coloring &C, DiagnosticEngine &Diags) {
  for (const FunctionInfo &F : C.Graph.Functions)
    if (F.F->hasDirective("sync") && F.F->hasDirective("async"))
      Diags.report(F.F->Loc, diag::err_sync_and_async) << displayName(F.F);

  for (const Site &S : C.Graph.Sites) {
    // An indirect call is checked when it runs, unless it is deferred.
    bool CheckedLater = S.Callee != NoCell && S.When == Site::Timing::Now;
    if (!C.proved(S, Fact::Suspends) || CheckedLater || !S.Cut)
      continue;
    if (S.Callee != NoCell)
      Diags.report(S.N->Loc, diag::err_sync_deferred);
    else
      Diags.report(S.N->Loc, diag::err_sync_suspends)
          << displayName(S.Frame->F) << S.N->has(Calls);
    explain(C, S, Diags);
  }
}
