//===- Interval.cpp - Arithmetic on ranges of integers --------------------===//

#include "Interval.h"
#include "llvm/ADT/bit.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::ranges;

/// Wider than every type, so it wraps to all of any.
static constexpr Interval Overflow{-powerOfTwo(65), powerOfTwo(65)};

static constexpr Interval Counters{SafeIntegers.Lo, SafeIntegers.Hi, true};

Interval Interval::of(const Type *T) {
  if (T->isSigned())
    return {-powerOfTwo(T->bits() - 1), powerOfTwo(T->bits() - 1) - 1};
  if (T->isUnsigned())
    return {0, powerOfTwo(T->bits()) - 1};
  if (T->is(TypeKind::Slice) && T->Elem->size() == 0)
    return {0, powerOfTwo(63) - 1};
  bool HoldsBytes = T->is(TypeKind::Slice) && T->Elem->is(TypeKind::Uint8);
  return HoldsBytes ? Uint32s : Lengths;
}

Interval Interval::ofConstant(const Node *N) {
  Wide V = N->Ty->is(TypeKind::String) ? Wide(N->Value->Bytes.size())
           : N->Ty->isSigned()         ? Wide(int64_t(N->Value->Bits))
                                       : Wide(N->Value->Bits);
  return {V, V};
}

Interval Interval::widen(Interval Other) const {
  if (empty() || Other.empty())
    return join(Other);
  Interval Result = join(Other);
  Result.Stepped = Result.isCounter();
  Interval Limits = Result.Stepped ? Counters : Anything;
  if (Other.Lo < Lo)
    Result.Lo = Other.Lo >= 0           ? 0
                : Other.Lo >= Int32s.Lo ? Int32s.Lo
                                        : Limits.Lo;
  if (Other.Hi > Hi)
    Result.Hi = Other.Hi <= Int32s.Hi        ? Int32s.Hi
                : Other.Hi <= powerOfTwo(33) ? powerOfTwo(33)
                                             : Limits.Hi;
  return Result;
}

static Interval add(Interval A, Interval B) {
  Interval Sum{A.Lo + B.Lo, A.Hi + B.Hi}, Step{-1, 1};
  bool Steps =
      (A.isCounter() && B.within(Step)) || (B.isCounter() && A.within(Step));
  return Steps ? Sum.meet(Counters) : Sum;
}

static Wide magnitude(Interval A) { return std::max(-A.Lo, A.Hi); }

/// The width of a number from 0 to 2^64.
static unsigned widthOf(Wide V) {
  return V >> 64 ? 65 : llvm::bit_width(uint64_t(V));
}

/// The results of an operation that is monotonic in each operand.
template <typename Fn> static Interval corners(Interval A, Interval B, Fn F) {
  if (A.empty() || B.empty())
    return {};
  auto [Lo, Hi] =
      std::minmax({F(A.Lo, B.Lo), F(A.Lo, B.Hi), F(A.Hi, B.Lo), F(A.Hi, B.Hi)});
  return {Lo, Hi};
}

static Interval multiply(Interval A, Interval B) {
  if (widthOf(magnitude(A)) + widthOf(magnitude(B)) > 120)
    return Overflow;
  return corners(A, B, std::multiplies<Wide>());
}

static Interval divide(Interval A, Interval B) {
  return corners(A, B.meet({1, Anything.Hi}), std::divides<Wide>())
      .join(corners(A, B.meet({Anything.Lo, -1}), std::divides<Wide>()));
}

// A remainder or a mask gives all that the divisor or mask allows. It is then
// the same in each round of a loop, and is not widened.
static Interval remainder(Interval A, Interval B) {
  Wide Most = std::max<Wide>(magnitude(B) - 1, 0);
  if (Most > Int32s.Hi)
    Most = std::min(Most, magnitude(A));
  return {A.Lo < 0 ? -Most : 0, Most};
}

/// All the numbers that need no more bits than those of A and B.
static Interval sameWidth(Interval A, Interval B) {
  Interval Both = A.join(B);
  Wide Limit = powerOfTwo(widthOf(std::max(Both.Hi, -Both.Lo - 1)));
  return {Both.Lo < 0 ? -Limit : 0, Limit - 1};
}

static Interval mask(Interval A, Interval B) {
  if (A.Lo < 0 && B.Lo < 0)
    return sameWidth(A, B);
  if (A.Lo < 0 || (B.isSingle() && Lengths.contains(B.Lo)))
    return {0, B.Hi};
  return {0, B.Lo < 0 ? A.Hi : std::min(A.Hi, B.Hi)};
}

static Interval shiftCounts(Interval B) {
  return {std::clamp<Wide>(B.Lo, 0, 64), std::clamp<Wide>(B.Hi, 0, 64)};
}

Interval ranges::compute(Op Kind, const Type *T, Interval A, Interval B) {
  if (A.empty() || B.empty())
    return {};
  switch (Kind) {
  case Op::Convert:
    return A;
  case Op::Add:
    return add(A, B);
  case Op::Sub:
    return add(A, {-B.Hi, -B.Lo});
  case Op::Neg:
    return {-A.Hi, -A.Lo};
  case Op::Mul:
    return multiply(A, B);
  case Op::Div:
    return divide(A, B);
  case Op::Rem:
    return remainder(A, B).meet(Interval::of(T));
  case Op::Min:
    return {std::min(A.Lo, B.Lo), std::min(A.Hi, B.Hi)};
  case Op::Max:
    return {std::max(A.Lo, B.Lo), std::max(A.Hi, B.Hi)};
  case Op::BitAnd:
    return mask(A, B);
  case Op::BitClear:
    return A.Lo >= 0 ? Interval{0, A.Hi} : sameWidth(A, B);
  case Op::BitOr:
    if (A.Lo >= 0 && B.Lo >= 0)
      return {std::max(A.Lo, B.Lo), sameWidth(A, B).Hi};
    [[fallthrough]];
  case Op::BitXor:
    return sameWidth(A, B);
  case Op::BitNot:
    return {-A.Hi - 1, -A.Lo - 1};
  case Op::Shl:
    B = shiftCounts(B);
    return B.Hi == 64 ? Overflow
                      : multiply(A, {powerOfTwo(B.Lo), powerOfTwo(B.Hi)});
  case Op::Shr:
    return corners(A, shiftCounts(B),
                   [](Wide V, Wide Count) { return V >> unsigned(Count); });
  default:
    llvm_unreachable("not an integer operation");
  }
}
