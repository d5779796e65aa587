//===- BitSets.cpp - Recognises operations on one bit of a slice's element ===//

#include "BitSets.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

static bool isConstant(const Node *N, uint64_t Bits) {
  return N->is(Op::Const) ? N->Value->Bits == Bits
                          : N->is(Op::Zero) && Bits == 0;
}

static bool isWord(const Node *N) {
  return N->is(Op::SliceIndex) && N->Ty->is(TypeKind::Uint64);
}

static bool isSingleBit(const Node *N) {
  return N->is(Op::Shl) && isConstant(N->op(0), 1);
}

static bool mayWrite(const Node *N) {
  return N->has(WritesMemory) || llvm::any_of(N->Ops, mayWrite);
}

static std::optional<BitAccess> matchChange(Node *Place, const Node *Value) {
  if (!isWord(Place) || Value->Ops.size() != 2 ||
      !isSamePlace(Place, Value->op(0)))
    return std::nullopt;
  const Node *Bit = Value->op(1);
  bool Masks = Value->is(Op::BitAnd) && Bit->is(Op::BitNot);
  if (Masks)
    Bit = Bit->op(0);
  StringRef Helper = Value->is(Op::BitOr)               ? "SetBit"
                     : Value->is(Op::BitXor)            ? "FlipBit"
                     : Value->is(Op::BitClear) || Masks ? "ClearBit"
                                                        : "";
  if (Helper.empty() || !isSingleBit(Bit))
    return std::nullopt;
  return BitAccess{Helper, Place, Bit->op(1)};
}

static std::optional<BitAccess> matchTest(const Node *N) {
  const Node *Mask = N->op(0), *Other = N->op(1);
  if (!Mask->is(Op::BitAnd))
    return std::nullopt;
  Node *Left = Mask->op(0), *Right = Mask->op(1);
  if (isWord(Left) && isSingleBit(Right) && isConstant(Other, 0))
    return BitAccess{"HasBit", Left, Right->op(1), N->is(Op::Eq)};
  if (!N->is(Op::Gt) && Left->is(Op::Shr) && isWord(Left->op(0)) &&
      isConstant(Right, 1) && (isConstant(Other, 0) || isConstant(Other, 1)))
    return BitAccess{"HasBit", Left->op(0), Left->op(1),
                     N->is(Op::Eq) == isConstant(Other, 0)};
  return std::nullopt;
}

std::optional<BitAccess> halves::matchBitAccess(const Node *N) {
  std::optional<BitAccess> Found;
  if (N->is(Op::Set))
    Found = matchChange(N->op(0), N->op(1));
  else if (N->is(Op::Eq) || N->is(Op::Ne) || N->is(Op::Gt))
    Found = matchTest(N);
  // The helper reads the element after the count is evaluated.
  return Found && !mayWrite(Found->Count) ? Found : std::nullopt;
}
