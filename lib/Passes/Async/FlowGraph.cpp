//===- FlowGraph.cpp - Solves inclusions between sets of values -----------===//

#include "FlowGraph.h"

using namespace goscript;
using namespace goscript::ir::async;

Cell FlowGraph::add() {
  Cells.emplace_back();
  return Cells.size() - 1;
}

void FlowGraph::insert(Cell C, ValueId V) {
  State &S = Cells[C];
  if (S.Settled.test(V))
    return;
  if (S.Pending.empty())
    Queue.push_back(C);
  S.Pending.set(V);
}

void FlowGraph::offer(Cell C, const ValueSet &Values) {
  if (Values.empty())
    return;
  ValueSet New;
  State &S = Cells[C];
  New.intersectWithComplement(Values, S.Settled);
  if (New.empty())
    return;
  if (S.Pending.empty())
    Queue.push_back(C);
  S.Pending |= New;
}

void FlowGraph::flow(Cell From, Cell To) {
  if (From == NoCell || To == NoCell || From == To)
    return;
  State &S = Cells[From];
  if (!S.Successors.empty() && S.Successors.back() == To)
    return;
  S.Successors.push_back(To);
  offer(To, S.Settled);
}

void FlowGraph::watch(Cell C, std::function<void(ValueId)> Watcher) {
  if (C == NoCell)
    return;
  Cells[C].Watchers.push_back(Watchers.size());
  auto &Stored = Watchers.emplace_back(std::move(Watcher));
  for (ValueId V : Cells[C].Settled)
    Stored(V);
}

void FlowGraph::solve() {
  while (!Queue.empty()) {
    State &S = Cells[Queue.front()];
    Queue.pop_front();
    ValueSet New = std::move(S.Pending);
    S.Pending.clear();
    S.Settled |= New;
    for (Cell Successor : S.Successors)
      offer(Successor, New);
    // A watcher that is added meanwhile is shown the settled values anyway.
    for (size_t I = 0, E = S.Watchers.size(); I != E; ++I)
      for (ValueId V : New)
        Watchers[S.Watchers[I]](V);
  }
}
