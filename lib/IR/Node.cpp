//===- Node.cpp - Facts about operations ----------------------------------===//

#include "goscript/IR/Node.h"
#include "llvm/ADT/STLExtras.h"

using namespace goscript;
using namespace goscript::ir;

const OpInfo &ir::info(Op O) {
  constexpr unsigned Many = OpInfo::Many;
  static constexpr OpInfo Table[] = {
#define GSIR_OP(Name, Spelling, Holds, Min, Max, Traits)                       \
  {Spelling, Payload::Holds, Min, Max, Traits},
#include "goscript/IR/Ops.def"
  };
  return Table[unsigned(O)];
}

bool ir::isSamePlace(const Node *A, const Node *B) {
  if (A->Kind != B->Kind || A->Ty != B->Ty)
    return false;
  switch (A->Kind) {
  case Op::LocalRef:
    return A->Var == B->Var;
  case Op::GlobalRef:
    return A->Glob == B->Glob;
  case Op::Const:
    return A->Ty->isInteger() && A->Value->Bits == B->Value->Bits;
  case Op::Field:
    return A->Index == B->Index && isSamePlace(A->op(0), B->op(0));
  case Op::Deref:
  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::Convert:
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::BitAnd:
    return std::equal(A->Ops.begin(), A->Ops.end(), B->Ops.begin(),
                      isSamePlace);
  default:
    return false;
  }
}

bool ir::isFresh(const Node *N) {
  if (N->is(Op::Cond))
    return isFresh(N->op(1)) && isFresh(N->op(2));
  // Once copies are elided, these may wrap a borrowed value.
  if (N->is(Op::Retype) && N->Ty->isAggregate())
    return isFresh(N->op(0));
  return N->has(Fresh);
}

bool ir::fallsThrough(const Node *N) {
  if (!N->is(Op::Block))
    return N->is(Op::Fallthrough);
  for (const Node *Last : llvm::reverse(N->Ops))
    if (!Last->is(Op::Comment))
      return fallsThrough(Last);
  return false;
}

void ir::walk(Node *N, function_ref<bool(Node *)> Visit) {
  if (Visit(N))
    for (Node *Operand : N->Ops)
      walk(Operand, Visit);
}
