//===- PointerLoans.h - What a call does with a pointer argument ----------===//

#ifndef GOSCRIPT_LIB_PASSES_COPIES_POINTERLOANS_H
#define GOSCRIPT_LIB_PASSES_COPIES_POINTERLOANS_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// In order of strength. Keeps also covers a look at the pointer's identity.
enum class PointerUse : uint8_t { Reads, Writes, Keeps };

class PointerLoans {
public:
  /// Visits each `addr.of` in a function and its literals, with the node that
  /// takes the pointer and the most that may be done with it.
  void forEachAddress(
      Function *F,
      function_ref<void(Node *Address, Node *User, PointerUse)> Visit);

private:
  PointerUse ofOperand(const Node *User, size_t Index);
  PointerUse ofParameter(const Function *F, size_t Index);
  PointerUse inTree(const Node *N, const Local *Pointer, PointerUse Context,
                    bool Later);

  DenseMap<const Local *, PointerUse> Parameters;
  unsigned Depth = 0;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_COPIES_POINTERLOANS_H
