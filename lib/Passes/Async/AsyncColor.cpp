//===- AsyncColor.cpp - Marks the functions and nodes that suspend --------===//

#include "Coloring.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

static void discardMarks(Function *F) {
  F->Flags &= ~(Async | TwoForms);
  if (F->Body)
    walk(F->Body, [](Node *N) {
      N->Flags &= ~(Suspends | SuspendsIfAsync | Polls | ExpectsSync);
      if (N->is(Op::FuncLit))
        discardMarks(N->Func);
      return true;
    });
}

static void markFunction(const Coloring &C, FunctionInfo &F) {
  if (C.proved(F, Fact::AsyncValue))
    F.F->Flags |= Async;
  if (C.proved(F, Fact::AsyncForm) && !C.proved(F, Fact::Async))
    F.F->Flags |= TwoForms;
}

static void markSite(const Coloring &C, Site &S) {
  if (!C.maySuspend(S))
    return;
  if (S.N->is(Op::Loop) || S.Cut) {
    S.N->Flags |= S.Cut ? ExpectsSync : Polls;
    return;
  }
  bool Depends = S.Frame->F->is(TwoForms) && S.When != Site::Timing::Spawned;
  for (Node *N : {S.N, S.Scope})
    if (N)
      N->Flags |= Depends ? SuspendsIfAsync : Suspends;
}

void ir::asyncColor(Module &M, PassContext &Context) {
  for (Function *F : M.Functions)
    discardMarks(F);
  Coloring C(M);
  for (FunctionInfo &F : C.Graph.Functions)
    markFunction(C, F);
  for (Site &S : C.Graph.Sites)
    markSite(C, S);
  checkSyncDirectives(C, Context.Diags);
  if (Context.Options.ReportAsync != ReportFormat::None)
    printReport(C, Context);
}
