//===- Coloring.cpp - Works out what can suspend, and why -----------------===//

#include "Coloring.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

Coloring::Coloring(Module &M) : Graph(M) {
  if (!M.RunsAlone)
    findPollingLoops(Graph);

  Facts.reserve(Graph.Functions.size() * 4 + Graph.Sites.size() * 2);
  for (FunctionInfo &F : Graph.Functions)
    for (Fact::Claim Says : {Fact::Async, Fact::AsyncForm, Fact::AsyncValue})
      addFact(Says, &F, nullptr);
  FirstSiteFact = Facts.size();
  for (Site &S : Graph.Sites)
    for (Fact::Claim Says : {Fact::Suspends, Fact::SuspendsInAsyncForm})
      addFact(Says, S.Frame, &S);
  ReflectsAsync = addFact(Fact::ReflectsAsync, nullptr, nullptr);

  for (FunctionInfo &F : Graph.Functions)
    relateFunction(F);
  for (FunctionInfo *F : Graph.Reflection->callable())
    implies(fact(*F, Fact::AsyncValue), ReflectsAsync);
  for (Site &S : Graph.Sites)
    relateSite(S);
  while (!Dependences.empty()) {
    Dependence Next = Dependences.back();
    Dependences.pop_back();
    relateDependence(Next);
  }
  if (!M.RunsAlone)
    relateLocks(*this);
  prove();
}

FactId Coloring::addFact(Fact::Claim Says, FunctionInfo *Func, Site *At) {
  Fact &New = Facts.emplace_back();
  New.Says = Says;
  New.Func = Func;
  New.At = At;
  return Facts.size() - 1;
}

void Coloring::relateFunction(FunctionInfo &F) {
  FactId Async = fact(F, Fact::Async);
  implies(Async, fact(F, Fact::AsyncValue));
  implies(fact(F, Fact::AsyncValue), fact(F, Fact::AsyncForm));
  if (F.F->hasDirective("async") ||
      (!F.F->Body && F.F->hasDirective("suspends")))
    assume(Async);
  if (!F.F->Body && F.F->hasDirective("calls"))
    implies(ReflectsAsync, Async);
}

static bool colorsFrame(const Site &S) {
  return S.When != Site::Timing::Spawned && !S.Cut;
}

void Coloring::relateSite(Site &S) {
  FactId Suspends = fact(S, Fact::Suspends);
  if (S.Direct)
    implies(fact(*S.Direct, Fact::Async), Suspends);
  else if (S.N->has(Calls))
    Dependences.push_back({&S, S.Callee, &S});
  else
    assume(Suspends);

  if (!colorsFrame(S))
    return;
  FactId AsyncForm = fact(*S.Frame, Fact::AsyncForm);
  bool Avoidable = S.Guarded && lockRole(S.Frame->F) != LockRole::None;
  implies(Suspends, Avoidable ? AsyncForm : fact(*S.Frame, Fact::Async));
  implies(fact(S, Fact::SuspendsInAsyncForm), AsyncForm);
}

void Coloring::relateDependence(Dependence D) {
  FactId Suspends = fact(*D.At, Fact::Suspends);
  // The function has one form then, which must suit every caller.
  if (!colorsFrame(*D.At)) {
    if (D.Values != NoCell)
      implies(holdsAsync(D.Values, *D.Asker), Suspends);
    return;
  }

  Graph.forEachOrigin(D.Values, [&](Cell C, const CallGraph::Private *Param) {
    FactId Holds = holdsAsync(C, *D.Asker);
    if (!Param)
      return implies(Holds, Suspends);
    implies(Holds, fact(*D.At, Fact::SuspendsInAsyncForm));
    if (!AskedOfParameters.insert({C, D.Asker->Asks.key()}).second)
      return;
    FunctionInfo &F = *Param->Owner;
    for (Site *Caller : F.Callers)
      Dependences.push_back({Caller, Caller->Args[Param->SlotIndex], D.Asker});
    if (Cell Entry = F.Slots[Param->SlotIndex].Entry)
      implies(holdsAsync(Entry, *D.Asker), fact(F, Fact::AsyncValue));
  });
}

FactId Coloring::holdsAsync(Cell C, Site &Asker) {
  auto [It, New] = Holdings.try_emplace({C, Asker.Asks.key()});
  if (!New)
    return It->second;
  FactId Holds = It->second = addFact(Fact::HoldsAsync, nullptr, &Asker);
  for (ValueId V : Graph.Flow.values(C)) {
    if (Graph.isDeclaredAsync(V, Asker.Asks))
      implies(declared(V), Holds);
    else if (Graph.value(V).Foreign == Graph.Reflection.get())
      relateWrapped(Asker.Asks, Holds);
    else if (FunctionInfo *Target = Graph.target(V, Asker.Asks))
      implies(fact(*Target, Fact::AsyncValue), Holds);
  }
  return Holds;
}

void Coloring::relateWrapped(Demand D, FactId Holds) {
  if (D.Method)
    return;
  if (Graph.Reflection->WrapsAnything)
    return implies(ReflectsAsync, Holds);
  for (FunctionInfo *Method : Graph.Reflection->methodsShaped(D.Shape))
    implies(fact(*Method, Fact::AsyncValue), Holds);
}

FactId Coloring::declared(ValueId V) {
  auto [It, New] = Declarations.try_emplace(V);
  if (New) {
    It->second = addFact(Fact::Declared, nullptr, nullptr);
    Facts.back().Value = V;
    assume(It->second);
  }
  return It->second;
}

void Coloring::prove() {
  std::vector<FactId> Queue;
  auto Conclude = [&](FactId Id, FactId Reason) {
    if (std::exchange(Facts[Id].Proved, true))
      return;
    Facts[Id].Reason = Reason;
    Queue.push_back(Id);
  };
  for (FactId Root : Roots)
    Conclude(Root, Fact::Root);
  for (size_t I = 0; I != Queue.size(); ++I)
    for (FactId Next : Facts[Queue[I]].Consequences)
      Conclude(Next, Queue[I]);
}
