//===- FlowGraph.h - Solves inclusions between sets of values -------------===//

#ifndef GOSCRIPT_PASSES_ASYNC_FLOWGRAPH_H
#define GOSCRIPT_PASSES_ASYNC_FLOWGRAPH_H

#include "goscript/Basic/LLVM.h"
#include "llvm/ADT/SparseBitVector.h"
#include <deque>
#include <functional>
#include <vector>

namespace goscript::ir::async {

/// A set of values that only grows.
using Cell = unsigned;
/// Stands for an expression or a place that holds nothing of interest.
inline constexpr Cell NoCell = 0;

using ValueId = unsigned;
using ValueSet = llvm::SparseBitVector<256>;

/// Constraints may be added at any time, also by a watcher.
class FlowGraph {
public:
  FlowGraph() { add(); }

  Cell add();
  void insert(Cell C, ValueId V);
  /// Makes To include From.
  void flow(Cell From, Cell To);
  /// Calls Watcher once for each value that the cell has or gets.
  void watch(Cell C, std::function<void(ValueId)> Watcher);

  void solve();
  const ValueSet &values(Cell C) const { return Cells[C].Settled; }

private:
  struct State {
    ValueSet Settled; ///< Successors and watchers have seen these.
    ValueSet Pending;
    SmallVector<Cell, 2> Successors;
    SmallVector<unsigned, 0> Watchers;
  };

  void offer(Cell C, const ValueSet &Values);

  std::deque<State> Cells;
  std::deque<std::function<void(ValueId)>> Watchers;
  /// The cells that have pending values.
  std::deque<Cell> Queue;
};

} // namespace goscript::ir::async

#endif // GOSCRIPT_PASSES_ASYNC_FLOWGRAPH_H
