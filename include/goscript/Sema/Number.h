//===- Number.h - Integers and fractions of any size ----------------------===//

#ifndef GOSCRIPT_SEMA_NUMBER_H
#define GOSCRIPT_SEMA_NUMBER_H

#include "goscript/Basic/LLVM.h"
#include "llvm/ADT/APInt.h"
#include <optional>
#include <string>

namespace goscript::sema {

/// A signed integer that grows as needed.
class BigInt {
public:
  BigInt(int64_t V = 0) : V(64, V, /*isSigned=*/true) {}
  static BigInt fromDigits(StringRef Digits, unsigned Radix);

  bool isZero() const { return V.isZero(); }
  bool isOne() const { return V.isOne(); }
  bool isNegative() const { return V.isNegative(); }
  bool fitsSigned(unsigned Bits) const { return V.isSignedIntN(Bits); }
  bool fitsUnsigned(unsigned Bits) const {
    return !isNegative() && V.isIntN(Bits);
  }
  uint64_t getLow64() const { return V.getRawData()[0]; }
  /// The number of bits in the absolute value.
  unsigned getBitLength() const { return V.abs().getActiveBits(); }
  unsigned countTrailingZeros() const { return V.countr_zero(); }

  BigInt operator-() const { return BigInt() - *this; }
  BigInt operator~() const { return BigInt(~V); }
  BigInt abs() const { return isNegative() ? -*this : *this; }
  BigInt operator+(const BigInt &Y) const;
  BigInt operator-(const BigInt &Y) const;
  BigInt operator*(const BigInt &Y) const;
  /// Truncates towards zero.
  BigInt operator/(const BigInt &Y) const;
  BigInt operator%(const BigInt &Y) const;
  BigInt operator&(const BigInt &Y) const;
  BigInt operator|(const BigInt &Y) const;
  BigInt operator^(const BigInt &Y) const;
  BigInt operator<<(unsigned Count) const;
  /// Rounds towards negative infinity.
  BigInt operator>>(unsigned Count) const;
  static BigInt gcd(const BigInt &X, const BigInt &Y);

  /// Negative, zero or positive as this is less than, equal to or above \p Y.
  int compare(const BigInt &Y) const;
  std::string toString() const;

private:
  explicit BigInt(const llvm::APInt &Wide);
  unsigned width() const { return V.getBitWidth(); }

  /// Two's complement, in the fewest whole words.
  llvm::APInt V;
};

/// Numerator / Denominator * 2^Exponent. Arithmetic is exact until a part
/// passes a few thousand bits, and is then rounded to 512 bits.
class Rational {
public:
  Rational() = default;
  Rational(BigInt Whole) : Num(std::move(Whole)) {}
  /// \p Mantissa * \p Base ^ \p Exponent, where the base is 2 or 10.
  static Rational scale(BigInt Mantissa, unsigned Base, int64_t Exponent);

  /// The whole value, for a number that was made from a BigInt.
  const BigInt &getNumerator() const { return Num; }
  bool isZero() const { return Num.isZero(); }
  bool isNegative() const { return Num.isNegative(); }
  /// The binary logarithm of the absolute value, to within one.
  int64_t getMagnitude() const;
  /// The value, if it is whole and not vast.
  std::optional<BigInt> toInteger() const;

  Rational operator-() const;
  Rational operator+(const Rational &Y) const;
  Rational operator-(const Rational &Y) const { return *this + -Y; }
  Rational operator*(const Rational &Y) const;
  Rational operator/(const Rational &Y) const;
  int compare(const Rational &Y) const;

  /// The nearest IEEE number of 32 or 64 \p Bits, unless that overflows.
  std::optional<Rational> roundToFloat(unsigned Bits) const;
  /// The nearest double, or an infinity.
  double toDouble() const;
  /// Text that differs for different values.
  std::string getKey() const;

private:
  static Rational reduce(BigInt Num, BigInt Den, int64_t Exp);
  /// Rounds to even, at \p Precision bits and a multiple of 2^\p MinExp.
  Rational round(unsigned Precision, int64_t MinExp) const;

  BigInt Num, Den = 1;
  int64_t Exp = 0;
};

} // namespace goscript::sema

#endif
