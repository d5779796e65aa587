//===- Arithmetic.cpp - Builds 64-bit operations from 32-bit ones ---------===//

#include "Arithmetic.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

Expansion halves::expansionOf(const Node *N) {
  if (!N->is(Op::Call) || N->Ops.size() < 2)
    return Expansion::None;
  if (N->Func->is(Intrinsic) && N->Func->Name == "MultiplyHigh64")
    return Expansion::MultiplyHigh;
  bool ByConstant = N->op(1)->is(Op::Const);
  return llvm::StringSwitch<Expansion>(N->Func->Symbol)
      .Case("math/bits.RotateLeft32",
            ByConstant ? Expansion::Rotate32 : Expansion::None)
      .Case("math/bits.RotateLeft64",
            ByConstant ? Expansion::Rotate64 : Expansion::None)
      .Case("math/bits.Mul64", Expansion::Mul64)
      .Case("math/bits.Add64", Expansion::Add64)
      .Case("math/bits.Sub64", Expansion::Sub64)
      .Default(Expansion::None);
}

bool halves::worksOnHalves(const Node *N) {
  if (N->Ops.empty())
    return false;
  const Type *From = N->op(0)->Ty;
  switch (N->Kind) {
  case Op::Convert:
    return isLong(N->Ty) || (isLong(From) && !N->Ty->is(TypeKind::Float32));
  case Op::Call:
    return isLong(N->Ty) && expansionOf(N) != Expansion::None;
  case Op::Min:
  case Op::Max:
    return false;
  default:
    return (N->has(Sized) || N->is(Op::Retype)) && isLong(From);
  }
}

static std::optional<uint32_t> bitsOf(const Node *N) {
  return N->is(Op::Const) ? std::optional<uint32_t>(N->Value->Bits)
                          : std::nullopt;
}

static std::optional<uint64_t> bitsOf(Halves H) {
  if (!bitsOf(H.High) || !bitsOf(H.Low))
    return std::nullopt;
  return uint64_t(*bitsOf(H.High)) << 32 | *bitsOf(H.Low);
}

Node *Arithmetic::bind(Node *Value, StringRef Hint) {
  Local *Var = temporary(Value->Ty, Hint);
  Out->push_back(let(Var, Value));
  return local(Var);
}

Node *Arithmetic::atom(Node *Value, StringRef Hint) {
  bool IsAtom = Value->is(Op::Const) || Value->is(Op::LocalRef);
  return IsAtom ? Value : bind(Value, Hint);
}

Halves Arithmetic::atoms(Halves H) {
  return {atom(H.High, "hi"), atom(H.Low, "lo")};
}

//===--- Changing form ----------------------------------------------------===//

Node *Arithmetic::convert(Node *Value, const Type *To) {
  return Value->Ty == To ? Value : expr(Op::Convert, To, Value);
}

Halves Arithmetic::constant(uint64_t Bits) {
  return {half(Bits >> 32), half(Bits)};
}

Halves Arithmetic::split(Node *Bigint) {
  return {helper("HighHalf", Pure, Int32, Bigint),
          helper("LowHalf", Pure, Int32, clone(Bigint))};
}

Node *Arithmetic::join(Halves H, const Type *T) {
  return helper(T->isSigned() ? "JoinInt64" : "JoinUint64", Pure, T,
                {H.High, H.Low});
}

Node *Arithmetic::giveResult(Halves H) {
  return helper("Halves", Impure, Int32, {H.High, H.Low});
}

Halves Arithmetic::takeResult(Node *Call) {
  Node *Low = bind(Call, "lo");
  return {bind(helper("ResultHigh", Impure, Int32, {}), "hi"), Low};
}

Halves Arithmetic::widen(Node *Value) {
  const Type *T = Value->Ty;
  Node *Low = convert(clone(Value), Int32);
  if (T->isWord())
    return {helper("HighOfInt", Pure, Int32, Value), Low};
  return {T->isSigned() ? shiftHalf(Op::Shr, convert(Value, Int32), 31, true)
                        : half(0),
          Low};
}

Node *Arithmetic::narrow(Halves H, const Type *From, const Type *To) {
  if (To->isFloat())
    return helper(From->isSigned() ? "Int64ToFloat" : "Uint64ToFloat", Pure, To,
                  {H.High, H.Low});
  if (!To->isWord())
    return convert(H.Low, To);
  if (bitsOf(H.High) == 0U)
    return convert(convert(H.Low, Uint32), To);
  return helper(To->isSigned() ? "JoinInt" : "JoinUint", Pure, To,
                {H.High, H.Low});
}

//===--- Operations on one half -------------------------------------------===//

Node *Arithmetic::combine(Op Kind, Node *A, Node *B) {
  if (bitsOf(A) && !bitsOf(B) && Kind != Op::Sub && Kind != Op::BitClear)
    std::swap(A, B);
  bool Absorbs = Kind == Op::BitAnd || Kind == Op::Mul;
  if (bitsOf(B) == 0U)
    return Absorbs ? B : A;
  if (bitsOf(A) == 0U && Kind != Op::Sub)
    return Absorbs || Kind == Op::BitClear ? A : B;
  if ((Kind == Op::BitAnd && bitsOf(B) == ~0U) ||
      (Kind == Op::Mul && bitsOf(B) == 1U))
    return A;
  return expr(Kind, Int32, {A, B});
}

Node *Arithmetic::shiftHalf(Op Kind, Node *Value, unsigned Count, bool Signed) {
  if (Count == 0 || bitsOf(Value) == 0U)
    return Value;
  const Type *T = Kind == Op::Shl || Signed ? Int32 : Uint32;
  return convert(expr(Kind, T, {convert(Value, T), integer(IntTy, Count)}),
                 Int32);
}

//===--- Operations on both -----------------------------------------------===//

Halves Arithmetic::shiftBy(Op Kind, bool Signed, Halves A, uint64_t Count) {
  if (Count == 0)
    return A;
  if (Kind == Op::Shl) {
    if (Count >= 32)
      return {Count < 64 ? shiftHalf(Kind, A.Low, Count - 32) : half(0),
              half(0)};
    A.Low = atom(A.Low, "lo");
    return {combine(Op::BitOr, shiftHalf(Kind, A.High, Count),
                    shiftHalf(Op::Shr, clone(A.Low), 32 - Count)),
            shiftHalf(Kind, A.Low, Count)};
  }
  if (Signed || Count < 32)
    A.High = atom(A.High, "hi");
  auto Fill = [&] {
    return Signed ? shiftHalf(Kind, clone(A.High), 31, true) : half(0);
  };
  if (Count >= 32)
    return {Fill(),
            Count < 64 ? shiftHalf(Kind, A.High, Count - 32, Signed) : Fill()};
  return {shiftHalf(Kind, A.High, Count, Signed),
          combine(Op::BitOr, shiftHalf(Kind, A.Low, Count),
                  shiftHalf(Op::Shl, clone(A.High), 32 - Count))};
}

Halves Arithmetic::shift(Op Kind, const Type *T, Halves A, Node *Count) {
  bool Signed = T->isSigned();
  if (Count->is(Op::Const) &&
      (Count->Ty->isUnsigned() || int64_t(Count->Value->Bits) >= 0))
    return shiftBy(Kind, Signed, A, Count->Value->Bits);

  A = atoms(A);
  const Node *Value = Count;
  while (Value->is(Op::Convert) && Value->op(0)->Ty->isInteger())
    Value = Value->op(0);
  bool IsMasked = Value->is(Op::BitAnd) && Value->op(1)->is(Op::Const) &&
                  Value->op(1)->Value->Bits < 64;
  Count = bind(IsMasked ? convert(Count, Int32)
                        : helper("ShiftCount", Impure, Int32, Count),
               "count");
  auto Across = [&](StringRef Name) {
    return helper(Name, Pure, Int32,
                  {clone(A.High), clone(A.Low), clone(Count)});
  };
  auto Within = [&](StringRef Name, Node *Half) {
    return helper(Name, Pure, Int32, {Half, Count});
  };
  if (Kind == Op::Shl && bitsOf(A) == 1U)
    return {helper("ShlLow", Pure, Int32,
                   {half(1), combine(Op::BitXor, clone(Count), half(32))}),
            Within("ShlLow", A.Low)};
  if (Kind == Op::Shl)
    return {Across("ShlHigh"), Within("ShlLow", A.Low)};
  if (Signed)
    return {Within("SarHigh", A.High), Across("SarLow")};
  return {Within("ShrHigh", A.High), Across("ShrLow")};
}

Halves Arithmetic::divide(Op Kind, const Type *T, Halves A, Halves B) {
  std::optional<uint64_t> Divisor = bitsOf(B);
  if (T->isUnsigned() && Divisor && llvm::isPowerOf2_64(*Divisor))
    return Kind == Op::Div ? shiftBy(Op::Shr, false, A, llvm::Log2_64(*Divisor))
                           : apply(Op::BitAnd, T, A, constant(*Divisor - 1));
  if (Divisor && *Divisor <= 1U << 30 && llvm::isPowerOf2_64(*Divisor)) {
    // A negative dividend is first moved up, so that it rounds toward zero.
    A = atoms(A);
    Node *Sign = shiftHalf(Op::Shr, clone(A.High), 31, true);
    Halves Moved =
        apply(Op::Add, T, again(A),
              {half(0), combine(Op::BitAnd, Sign, half(*Divisor - 1))});
    if (Kind == Op::Div)
      return shiftBy(Op::Shr, true, Moved, llvm::Log2_64(*Divisor));
    Node *Rest = atom(combine(Op::Sub, A.Low,
                              combine(Op::BitAnd, Moved.Low, half(-*Divisor))),
                      "lo");
    return {shiftHalf(Op::Shr, clone(Rest), 31, true), Rest};
  }
  StringRef Name = T->isSigned()     ? Kind == Op::Div ? "DivInt64" : "RemInt64"
                   : Kind == Op::Div ? "DivUint64"
                                     : "RemUint64";
  Node *Call = helper(Name, Impure, Int32, {A.High, A.Low, B.High, B.Low});
  if (Kind == Op::Rem && T->isUnsigned() && bitsOf(B.High) == 0U)
    return {half(0), bind(Call, "lo")};
  return takeResult(Call);
}

Halves Arithmetic::multiplyHigh(Halves A, Halves B) {
  return takeResult(helper("MultiplyHighHalves", Impure, Int32,
                           {A.High, A.Low, B.High, B.Low}));
}

Node *Arithmetic::rotate(Node *Value, uint64_t Count) {
  if ((Count %= 32) == 0)
    return Value;
  auto Shift = [&](Op Kind, uint64_t By) {
    return expr(Kind, Value->Ty, {clone(Value), integer(IntTy, By)});
  };
  return expr(Op::BitOr, Value->Ty,
              {Shift(Op::Shl, Count), Shift(Op::Shr, 32 - Count)});
}

Halves Arithmetic::rotate(Halves A, uint64_t Count) {
  if (Count & 32)
    std::swap(A.High, A.Low);
  if ((Count %= 32) == 0)
    return A;
  A = atoms(A);
  auto Funnel = [&](Node *Upper, Node *Lower) {
    return combine(Op::BitOr, shiftHalf(Op::Shl, clone(Upper), Count),
                   shiftHalf(Op::Shr, clone(Lower), 32 - Count));
  };
  return {Funnel(A.High, A.Low), Funnel(A.Low, A.High)};
}

std::array<Halves, 2> Arithmetic::expandPair(Expansion Kind,
                                             ArrayRef<Halves> Args) {
  const Type *T = M.Types.basic(TypeKind::Uint64);
  Halves A = atoms(Args[0]), B = atoms(Args[1]);
  if (Kind == Expansion::Mul64)
    return {multiplyHigh(again(A), again(B)), apply(Op::Mul, T, A, B)};

  // The third argument is 0 or 1.
  Op How = Kind == Expansion::Add64 ? Op::Add : Op::Sub;
  Halves Result = atoms(
      apply(How, T, apply(How, T, again(A), again(B)), {half(0), Args[2].Low}));
  // `a - b` borrows just when `(a - b) + b` carries. A sum carries if both
  // terms have the top bit, or one has it and the sum has lost it.
  Node *Term = How == Op::Add ? A.High : clone(Result.High);
  Node *Sum = How == Op::Add ? clone(Result.High) : A.High;
  Node *Both = combine(Op::BitAnd, clone(Term), clone(B.High));
  Node *Lost = combine(Op::BitClear, combine(Op::BitOr, Term, B.High), Sum);
  return {Result,
          {half(0), shiftHalf(Op::Shr, combine(Op::BitOr, Both, Lost), 31)}};
}

Halves Arithmetic::apply(Op Kind, const Type *T, Halves A, Halves B) {
  switch (Kind) {
  case Op::Retype:
  case Op::Convert:
    return A;
  case Op::BitNot:
    return {expr(Kind, Int32, A.High), expr(Kind, Int32, A.Low)};
  case Op::Neg:
    return apply(Op::Sub, T, constant(0), A);
  case Op::Add: {
    if (bitsOf(B.Low))
      std::swap(A, B);
    if (bitsOf(A.Low) == 0U)
      return {combine(Kind, B.High, A.High), B.Low};
    A.Low = atom(A.Low, "lo");
    Node *Low = atom(combine(Kind, B.Low, clone(A.Low)), "lo");
    Node *Carry = helper("Carry", Pure, Int32, {clone(Low), A.Low});
    return {combine(Kind, combine(Kind, A.High, B.High), Carry), Low};
  }
  case Op::Sub: {
    A.Low = atom(A.Low, "lo");
    B.Low = atom(B.Low, "lo");
    Node *Borrow = helper("Borrow", Pure, Int32, {clone(A.Low), clone(B.Low)});
    return {combine(Kind, combine(Kind, A.High, B.High), Borrow),
            combine(Kind, A.Low, B.Low)};
  }
  case Op::Mul: {
    A.Low = atom(A.Low, "lo");
    B.Low = atom(B.Low, "lo");
    Node *Cross = combine(Op::Add, combine(Kind, A.High, clone(B.Low)),
                          combine(Kind, clone(A.Low), B.High));
    bool ByShort = bitsOf(A.Low).value_or(~0U) >> 21 == 0 ||
                   bitsOf(B.Low).value_or(~0U) >> 21 == 0;
    Node *Spill = helper(ByShort ? "MulHighShort" : "MulHigh", Pure, Int32,
                         {clone(A.Low), clone(B.Low)});
    return {combine(Op::Add, Cross, Spill), combine(Kind, A.Low, B.Low)};
  }
  case Op::Div:
  case Op::Rem:
    return divide(Kind, T, A, B);
  default:
    return {combine(Kind, A.High, B.High), combine(Kind, A.Low, B.Low)};
  }
}

Node *Arithmetic::compare(Op Kind, const Type *T, Halves A, Halves B) {
  auto Test = [&](Op How, Node *Left, Node *Right, const Type *As) {
    auto Cast = [&](Node *N) {
      return As == Uint32 && bitsOf(N) ? integer(As, *bitsOf(N))
                                       : convert(N, As);
    };
    return expr(How, BoolTy, {Cast(Left), Cast(Right)});
  };
  if (Kind == Op::Eq || Kind == Op::Ne) {
    // A mask often leaves one half zero.
    if (bitsOf(A.Low) && bitsOf(A.Low) == bitsOf(B.Low))
      return Test(Kind, A.High, B.High, Int32);
    if (bitsOf(A.High) && bitsOf(A.High) == bitsOf(B.High))
      return Test(Kind, A.Low, B.Low, Int32);
  }
  if (Kind == Op::Eq || Kind == Op::Ne)
    return expr(
        Kind == Op::Eq ? Op::LogicalAnd : Op::LogicalOr, BoolTy,
        {Test(Kind, A.Low, B.Low, Int32), Test(Kind, A.High, B.High, Int32)});
  A.High = atom(A.High, "hi");
  B.High = atom(B.High, "hi");
  return expr(Op::Cond, BoolTy,
              {Test(Op::Eq, clone(A.High), clone(B.High), Int32),
               Test(Kind, A.Low, B.Low, Uint32),
               Test(Kind, A.High, B.High, T->isSigned() ? Int32 : Uint32)});
}
