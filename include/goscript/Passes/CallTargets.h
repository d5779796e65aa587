//===- CallTargets.h - The functions that a call may reach ----------------===//
//
// A function value may be any function of its type that is used as a value, and
// a method any entry for its selector. That is coarse, but takes one walk.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_CALLTARGETS_H
#define GOSCRIPT_PASSES_CALLTARGETS_H

#include "goscript/IR/Module.h"
#include "llvm/ADT/MapVector.h"

namespace goscript::ir {

/// What a call names: a Function, a Selector or a function Type.
using Callee = const void *;

inline Callee calleeOf(const Node *Call) {
  if (Call->is(Op::CallValue))
    return Call->op(0)->Ty->Underlying;
  return Call->is(Op::Call) ? Callee(Call->Func) : Callee(Call->Sel);
}

class CallTargets {
public:
  explicit CallTargets(const Module &M);

  /// Must be given every node of the module, before any question.
  void observe(const Node *N);

  /// Whether a call may reach code that is not in the module, or that does not
  /// have the type of the call: from the host, reflection or a cast.
  bool isOpen(const Node *Call) const { return Open && !Call->is(Op::Call); }

  /// The targets of each selector and function type.
  llvm::MapVector<Callee, SmallVector<const Function *, 2>> Indirect;

private:
  bool Open = false;
};

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_CALLTARGETS_H
