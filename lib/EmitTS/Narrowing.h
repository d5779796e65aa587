//===- Narrowing.h - Follows TypeScript's narrowing of types --------------===//
//
// After `p.next === null` or `p.state === 1`, TypeScript believes so until it
// sees an assignment, whatever calls come between. It then rejects `p.next!.x`
// and `p.state === 2`. The emitter tracks which references are narrowed to one
// of those types, and casts only them. It also tracks the variables that are
// known not to be null, which need no `!`.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_NARROWING_H
#define GOSCRIPT_LIB_EMITTS_NARROWING_H

#include "goscript/IR/Node.h"
#include <string>
#include <vector>

namespace goscript::emit {

/// What TypeScript knows at one point of a function. References are identified
/// by their text.
class FlowState {
public:
  static FlowState unreachable() {
    FlowState State;
    State.Reachable = false;
    return State;
  }

  bool isReachable() const { return Reachable; }
  bool isEmpty() const { return Narrowed.empty() && NonNull.empty(); }
  bool isNonNull(const ir::Local *Var) const;
  bool isNarrowed(StringRef Text) const;

  /// Ignores text that is not a reference.
  void narrow(StringRef Text);
  void assign(StringRef Text);
  void forgetIf(function_ref<bool(StringRef)> Matches);
  void setNonNull(const ir::Local *Var, bool Known);
  void forgetNonNullIf(function_ref<bool(const ir::Local *)> Matches);
  /// Joins a path of control that arrives at the same point.
  void merge(const FlowState &Other);

private:
  std::vector<std::string> Narrowed;
  SmallVector<const ir::Local *, 4> NonNull;
  bool Reachable = true;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_NARROWING_H
