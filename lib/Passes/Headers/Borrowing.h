//===- Borrowing.h - Which uses of a slice keep its header ----------------===//

#ifndef GOSCRIPT_LIB_PASSES_HEADERS_BORROWING_H
#define GOSCRIPT_LIB_PASSES_HEADERS_BORROWING_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// Whether a `set` is `s = append(s, ...)` or `s = s[i:j]`.
bool isUpdate(const Node *Set);

class Borrowing {
public:
  /// Whether an operation has finished with the header of a slice operand by
  /// the time that it ends.
  bool borrows(const Node *User, size_t Index);

  /// Whether a call of it surely updates no slice but its own locals.
  bool isQuiet(const Function *F);

private:
  bool borrows(const Function *F, size_t Index);

  DenseMap<const Local *, bool> Parameters;
  DenseMap<const Function *, bool> Quiet;
  unsigned Depth = 0;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_HEADERS_BORROWING_H
