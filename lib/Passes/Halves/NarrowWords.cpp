//===- NarrowWords.cpp - Avoids wide intermediate values of type int ------===//
//
// Hashes and random generators often go beyond the safe integers only to come
// straight back, by a mask, a conversion or a remainder. This pass runs after
// int-ranges, and computes what that left unproved without a bigint.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

static bool isUnproved(const Node *N, Op Kind) {
  return N->is(Kind) && N->Ty->isWord() && !N->marked(Exact);
}

/// Whether the low 32 bits of the result depend only on those of the operands.
static bool isModular(const Node *N) {
  if (isUnproved(N, Op::Shl))
    return N->op(1)->is(Op::Const) && N->op(1)->Value->Bits < 32;
  return llvm::any_of(ArrayRef{Op::Add, Op::Sub, Op::Mul, Op::Neg, Op::BitAnd,
                               Op::BitOr, Op::BitXor, Op::BitClear, Op::BitNot},
                      [&](Op Kind) { return isUnproved(N, Kind); });
}

static bool mayGrowWide(const Node *N) {
  return isModular(N) && (N->is(Op::Mul) || N->is(Op::Shl) ||
                          llvm::any_of(N->Ops, mayGrowWide));
}

static Node *lowHalf(Arithmetic &B, Node *N) {
  if (N->is(Op::Const))
    return B.integer(B.Int32, int32_t(N->Value->Bits));
  if (!isModular(N))
    return B.expr(Op::Convert, B.Int32, N);
  N->Ty = B.Int32;
  for (Node *&Operand : N->Ops.drop_back(N->is(Op::Shl)))
    Operand = lowHalf(B, Operand);
  return N;
}

static Node *fuseRemainder(Arithmetic &B, Node *N) {
  Node *Value = N->op(0), *Term = nullptr;
  if (isUnproved(Value, Op::Add) && isUnproved(Value->op(1), Op::Mul) &&
      !isUnproved(Value->op(0), Op::Mul))
    return B.helper(
        "AddMulRem", Arithmetic::Impure, N->Ty,
        {Value->op(0), Value->op(1)->op(0), Value->op(1)->op(1), N->op(1)});
  if (isUnproved(Value, Op::Add)) {
    Term = Value->op(1);
    Value = Value->op(0);
  }
  if (isUnproved(Value, Op::Mul))
    return B.helper("MulAddRem", Arithmetic::Impure, N->Ty,
                    {Value->op(0), Value->op(1),
                     Term ? Term : B.integer(N->Ty, 0), N->op(1)});
  return Term ? B.helper("AddRem", Arithmetic::Impure, N->Ty,
                         {Value, Term, N->op(1)})
              : N;
}

/// Whether a uint may be the two's complement of a small number, as `-x` is.
static bool mayBeComplement(const Node *N) {
  return isUnproved(N, Op::Neg) || isUnproved(N, Op::BitNot) ||
         (N->is(Op::Convert) && !N->marked(Exact) &&
          N->op(0)->Ty->isInteger() && N->op(0)->Ty->isSigned());
}

/// The same bits as an int, in which a complement is not wide.
static Node *asSigned(Arithmetic &B, Node *N) {
  if (!mayBeComplement(N))
    return B.expr(Op::Convert, B.IntTy, N);
  N->Ty = B.IntTy;
  N->Flags = 0;
  if (!N->is(Op::Convert))
    N->Ops[0] = asSigned(B, N->op(0));
  return N;
}

static Node *narrow(Arithmetic &B, Node *N) {
  B.Loc = N->Loc;
  if (N->is(Op::Convert) && N->Ty->isInteger() && N->Ty->bits() <= 32 &&
      mayGrowWide(N->op(0))) {
    N->Ops[0] = lowHalf(B, N->op(0));
    N->Flags = 0;
  } else if (isUnproved(N, Op::BitAnd) && N->op(1)->is(Op::Const) &&
             N->op(1)->Value->Bits <= UINT32_MAX && mayGrowWide(N->op(0))) {
    const Type *T = N->Ty;
    bool Signed = N->op(1)->Value->Bits > INT32_MAX;
    N = lowHalf(B, N);
    N = B.expr(Op::Convert, T, Signed ? B.expr(Op::Convert, B.Uint32, N) : N);
    N->Flags = Exact;
  } else if (isUnproved(N, Op::BitAnd) && N->op(1)->is(Op::Neg) &&
             isSamePlace(N->op(0), N->op(1)->op(0))) {
    N = B.helper("LowestBit", Arithmetic::Pure, N->Ty, N->op(0));
  } else if (isUnproved(N, Op::BitAnd) && isUnproved(N->op(1), Op::BitNot)) {
    N->Kind = Op::BitClear;
    N->Ops[1] = N->op(1)->op(0);
  } else if (isUnproved(N, Op::BitAnd) && N->Ty->isUnsigned() &&
             llvm::any_of(N->Ops, mayBeComplement)) {
    N = B.expr(Op::Convert, N->Ty,
               B.expr(Op::BitAnd, B.IntTy,
                      {asSigned(B, N->op(0)), asSigned(B, N->op(1))}));
  } else if (isUnproved(N, Op::Rem) && N->Ty->isSigned()) {
    N = fuseRemainder(B, N);
  }
  for (Node *&Operand : N->Ops)
    Operand = narrow(B, Operand);
  return N;
}

void ir::narrowWords(Module &M, PassContext &) {
  Arithmetic B(M);
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    narrow(B, F->Body);
  });
}
