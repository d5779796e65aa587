//===- Appenders.h - Functions that take over the header of a slice -------===//
//
// A function in the style of `strconv.AppendInt` gives back its slice
// parameter, longer or shorter. If each caller hands it a header that nothing
// else refers to, it can work in that header, as an `append` does.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_PASSES_HEADERS_APPENDERS_H
#define GOSCRIPT_LIB_PASSES_HEADERS_APPENDERS_H

#include "../Heat.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::ir {

class Appenders {
public:
  Appenders(Module &M, const FunctionSet &Hot);

  /// The parameter that a function takes over, if any.
  const Local *parameterOf(const Function *F);

  /// The operand whose header an operation or a call could take over, or null.
  Node **headerOperand(const Node *N);
  /// Whether nothing else refers to the header that N gives. One with no
  /// capacity is never changed, so nil counts.
  bool makesHeader(const Node *N);

  /// The operations, from the outermost, through which Value takes over the
  /// header of Var. Empty if there are none, or one of them reads Var too late.
  SmallVector<Node *, 2> chain(Node *Value, const Local *Var);

private:
  bool givesBack(const Function *F, const Local *Param);

  const FunctionSet &Hot;
  /// Those that something other than a plain call may reach.
  llvm::DenseSet<const Function *> Escaping;
  DenseMap<const Function *, const Local *> Parameters;
  unsigned Depth = 0;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_HEADERS_APPENDERS_H
