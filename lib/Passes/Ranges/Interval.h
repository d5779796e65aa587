//===- Interval.h - Arithmetic on ranges of integers ----------------------===//

#ifndef GOSCRIPT_PASSES_RANGES_INTERVAL_H
#define GOSCRIPT_PASSES_RANGES_INTERVAL_H

#include "goscript/IR/Node.h"
#include <algorithm>

namespace goscript::ir::ranges {

/// Holds any Go integer, and the sum of any two.
using Wide = __int128;

constexpr Wide powerOfTwo(unsigned Exponent) { return Wide(1) << Exponent; }

/// The integers from Lo to Hi. It is empty for a value that is never computed.
struct Interval {
  Wide Lo = 1, Hi = 0;
  /// It started small and has only ever moved in steps of one. No program runs
  /// for long enough to take such a value out of the safe integers.
  bool Stepped = false;

  /// The values of an integer type, or the lengths of a string or a slice.
  static Interval of(const Type *T);
  static Interval ofConstant(const Node *N);

  bool empty() const { return Lo > Hi; }
  bool isSingle() const { return Lo == Hi; }
  bool contains(Wide V) const { return Lo <= V && V <= Hi; }
  bool within(Interval Outer) const {
    return empty() || (Outer.Lo <= Lo && Hi <= Outer.Hi &&
                       (!Outer.Stepped || isCounter()));
  }
  bool isCounter() const {
    return Stepped || (Lo >= -powerOfTwo(40) && Hi <= powerOfTwo(40));
  }
  Interval meet(Interval Other) const {
    return {std::max(Lo, Other.Lo), std::min(Hi, Other.Hi),
            Stepped || Other.Stepped};
  }
  Interval join(Interval Other) const {
    if (empty() || Other.empty())
      return empty() ? Other : *this;
    return {std::min(Lo, Other.Lo), std::max(Hi, Other.Hi),
            (Stepped || Other.Stepped) && isCounter() && Other.isCounter()};
  }
  /// Like join, but a bound that moves jumps to one of a few stops, so that
  /// repeating it soon changes nothing.
  Interval widen(Interval Other) const;
};

inline constexpr Interval Anything{-powerOfTwo(63), powerOfTwo(64) - 1};
inline constexpr Interval SafeIntegers{1 - powerOfTwo(53), powerOfTwo(53) - 1};
inline constexpr Interval Int32s{-powerOfTwo(31), powerOfTwo(31) - 1};
inline constexpr Interval Uint32s{0, powerOfTwo(32) - 1};
/// The runtime makes no longer string, slice or map, unless its elements are
/// bytes or take no space.
inline constexpr Interval Lengths{0, powerOfTwo(31) - 1};

/// The mathematical results of an integer operation that does not panic, before
/// they wrap to the type T. An operation with one operand ignores B.
Interval compute(Op Kind, const Type *T, Interval A, Interval B);

} // namespace goscript::ir::ranges

#endif // GOSCRIPT_PASSES_RANGES_INTERVAL_H
