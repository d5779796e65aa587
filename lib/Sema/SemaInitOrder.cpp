//===- SemaInitOrder.cpp - The order in which globals are initialised -----===//

#include "Checker.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <queue>

using namespace goscript;
using namespace goscript::sema;

/// The variables and functions that \p Obj refers to, once it is checked.
static ArrayRef<Object *> getUses(Object *Obj) {
  auto *V = dyn_cast<Var>(Obj);
  if (!V)
    return Obj->Info->Uses;
  return V->Init ? V->Init->Lhs[0]->Info->Uses : ArrayRef<Object *>();
}

/// The shortest chain of references from \p Start back to itself, if any.
static SmallVector<Object *> findCycle(Var *Start) {
  llvm::MapVector<Object *, Object *> Parents;
  for (size_t I = 0; I <= Parents.size(); ++I) {
    Object *From = I ? Parents.begin()[I - 1].first : Start;
    for (Object *To : getUses(From)) {
      if (To != Start) {
        Parents.insert({To, From});
        continue;
      }
      SmallVector<Object *> Cycle;
      for (; From; From = Parents.lookup(From))
        Cycle.push_back(From);
      std::reverse(Cycle.begin(), Cycle.end());
      return Cycle;
    }
  }
  return {};
}

std::vector<const Initializer *>
Checker::getInitOrder(Package *Pkg, ArrayRef<Var *> Globals) {
  struct Node {
    /// The variables that it needs and that are not yet initialised.
    unsigned Waiting = 0;
    SmallVector<Var *, 0> Dependents;
  };
  DenseMap<Var *, Node> Nodes;
  llvm::SetVector<Var *> Vars(Globals.begin(), Globals.end());
  for (size_t I = 0; I < Vars.size(); ++I) {
    Var *V = Vars[I];
    checkInit(V);
    llvm::SmallSetVector<Object *, 8> Reached(getUses(V).begin(),
                                              getUses(V).end());
    for (size_t J = 0; J < Reached.size(); ++J) {
      if (auto *Needed = dyn_cast<Var>(Reached[J])) {
        Vars.insert(Needed);
        ++Nodes[V].Waiting;
        Nodes[Needed].Dependents.push_back(V);
        continue;
      }
      auto *Fn = cast<Func>(Reached[J]);
      checkBody(Fn);
      Reached.insert(Fn->Info->Uses.begin(), Fn->Info->Uses.end());
    }
  }

  // The next is always the first in source order that needs nothing more.
  auto IsLater = [](Var *X, Var *Y) { return X->Info->Order > Y->Info->Order; };
  std::priority_queue<Var *, std::vector<Var *>, decltype(IsLater)> Ready;
  for (Var *V : Vars)
    if (Nodes[V].Waiting == 0)
      Ready.push(V);
  llvm::DenseSet<const Initializer *> Wanted;
  for (Var *V : Globals)
    if (V->Init)
      Wanted.insert(V->Init);
  std::vector<const Initializer *> Order;
  while (!Ready.empty()) {
    Var *V = Ready.top();
    Ready.pop();
    if (V->Init && Wanted.erase(V->Init))
      Order.push_back(V->Init);
    for (Var *Dependent : Nodes[V].Dependents)
      if (--Nodes[Dependent].Waiting == 0)
        Ready.push(Dependent);
  }

  for (Var *V : Vars)
    if (Nodes[V].Waiting && !ReportedCycles.contains(V))
      reportCycle(findCycle(V));
  return Order;
}
