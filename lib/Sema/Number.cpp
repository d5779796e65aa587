//===- Number.cpp - Integers and fractions of any size --------------------===//

#include "goscript/Sema/Number.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace goscript;
using namespace goscript::sema;
using llvm::APInt;

//===----------------------------------------------------------------------===//
// BigInt
//===----------------------------------------------------------------------===//

BigInt::BigInt(const APInt &Wide)
    : V(Wide.sextOrTrunc(llvm::alignTo(Wide.getSignificantBits(), 64))) {}

BigInt BigInt::fromDigits(StringRef Digits, unsigned Radix) {
  // Fifteen digits of any radix fit in a word.
  BigInt Result;
  for (; !Digits.empty(); Digits = Digits.substr(15)) {
    int64_t Chunk = 0, Scale = 1;
    for (char C : Digits.take_front(15)) {
      Chunk = Chunk * Radix + (C <= '9' ? C - '0' : (C | 0x20) - 'a' + 10);
      Scale *= Radix;
    }
    Result = Result * Scale + Chunk;
  }
  return Result;
}

BigInt BigInt::operator+(const BigInt &Y) const {
  int64_t Small;
  unsigned W = std::max(width(), Y.width());
  if (W == 64 && !llvm::AddOverflow<int64_t>(getLow64(), Y.getLow64(), Small))
    return Small;
  return BigInt(V.sext(W + 1) + Y.V.sext(W + 1));
}

BigInt BigInt::operator-(const BigInt &Y) const {
  int64_t Small;
  unsigned W = std::max(width(), Y.width());
  if (W == 64 && !llvm::SubOverflow<int64_t>(getLow64(), Y.getLow64(), Small))
    return Small;
  return BigInt(V.sext(W + 1) - Y.V.sext(W + 1));
}

BigInt BigInt::operator*(const BigInt &Y) const {
  int64_t Small;
  unsigned W = width() + Y.width();
  if (W == 128 && !llvm::MulOverflow<int64_t>(getLow64(), Y.getLow64(), Small))
    return Small;
  return BigInt(V.sext(W) * Y.V.sext(W));
}

BigInt BigInt::operator/(const BigInt &Y) const {
  if (Y.isOne())
    return *this;
  unsigned W = std::max(width(), Y.width()) + 1;
  return BigInt(V.sext(W).sdiv(Y.V.sext(W)));
}

BigInt BigInt::operator%(const BigInt &Y) const {
  unsigned W = std::max(width(), Y.width()) + 1;
  return BigInt(V.sext(W).srem(Y.V.sext(W)));
}

BigInt BigInt::operator&(const BigInt &Y) const {
  unsigned W = std::max(width(), Y.width());
  return BigInt(V.sext(W) & Y.V.sext(W));
}

BigInt BigInt::operator|(const BigInt &Y) const { return ~(~*this & ~Y); }

BigInt BigInt::operator^(const BigInt &Y) const {
  return (*this | Y) & ~(*this & Y);
}

BigInt BigInt::operator<<(unsigned Count) const {
  unsigned W = std::max(width(), V.getSignificantBits() + Count);
  return BigInt(V.sext(W).shl(Count));
}

BigInt BigInt::operator>>(unsigned Count) const {
  return BigInt(V.ashr(std::min(Count, width())));
}

BigInt BigInt::gcd(const BigInt &X, const BigInt &Y) {
  unsigned W = std::max(X.width(), Y.width()) + 1;
  return BigInt(llvm::APIntOps::GreatestCommonDivisor(X.V.sext(W).abs(),
                                                      Y.V.sext(W).abs()));
}

int BigInt::compare(const BigInt &Y) const {
  BigInt Difference = *this - Y;
  return Difference.isNegative() ? -1 : !Difference.isZero();
}

std::string BigInt::toString() const {
  SmallString<32> Text;
  V.toStringSigned(Text);
  return Text.str().str();
}

//===----------------------------------------------------------------------===//
// Rational
//===----------------------------------------------------------------------===//

/// The size of a numerator or denominator past which a number is rounded.
static constexpr unsigned MaxExactBits = 4096;
static constexpr unsigned RoundedBits = 512;
/// Exponents saturate here, so that adding two cannot overflow.
static constexpr int64_t MaxExponent = int64_t(1) << 40;

Rational Rational::reduce(BigInt Num, BigInt Den, int64_t Exp) {
  Rational R;
  if (Num.isZero() || Exp < -MaxExponent)
    return R;
  unsigned NumZeros = Num.countTrailingZeros();
  unsigned DenZeros = Den.countTrailingZeros();
  R.Num = (Den.isNegative() ? -Num : Num) >> NumZeros;
  R.Den = Den.abs() >> DenZeros;
  R.Exp = std::min(Exp + NumZeros - DenZeros, MaxExponent);
  if (!R.Den.isOne()) {
    BigInt Common = BigInt::gcd(R.Num, R.Den);
    R.Num = R.Num / Common;
    R.Den = R.Den / Common;
  }
  if (std::max(R.Num.getBitLength(), R.Den.getBitLength()) > MaxExactBits)
    return R.round(RoundedBits, -2 * MaxExponent);
  return R;
}

Rational Rational::round(unsigned Precision, int64_t MinExp) const {
  if (isZero())
    return *this;
  // The quotient has a few bits to spare, and the remainder breaks a tie.
  int64_t Shift =
      int64_t(Precision) + 3 + Den.getBitLength() - Num.getBitLength();
  BigInt Top = Num.abs() << std::max<int64_t>(Shift, 0);
  BigInt Bottom = Den << std::max<int64_t>(-Shift, 0);
  BigInt Quotient = Top / Bottom;
  bool Inexact = !(Top % Bottom).isZero();

  int64_t Length = Quotient.getBitLength(), Unit = Exp - Shift;
  int64_t Drop = std::max(Length - Precision, MinExp - Unit);
  if (Drop > Length)
    return Rational();
  BigInt Kept = Quotient >> Drop;
  int Half = (Quotient - (Kept << Drop)).compare(BigInt(1) << (Drop - 1));
  if (Half > 0 || (Half == 0 && (Inexact || Kept.getLow64() % 2)))
    Kept = Kept + 1;
  return reduce(isNegative() ? -Kept : Kept, 1, Unit + Drop);
}

Rational Rational::scale(BigInt Mantissa, unsigned Base, int64_t Exponent) {
  Exponent = std::clamp(Exponent, -MaxExponent, MaxExponent);
  if (Base == 2)
    return reduce(std::move(Mantissa), 1, Exponent);
  Rational Power(1), Square(10);
  for (int64_t N = std::abs(Exponent); N; N /= 2) {
    if (N % 2)
      Power = Power * Square;
    if (N > 1)
      Square = Square * Square;
  }
  return Exponent < 0 ? Rational(Mantissa) / Power : Power * Mantissa;
}

int64_t Rational::getMagnitude() const {
  return Exp + Num.getBitLength() - Den.getBitLength();
}

std::optional<BigInt> Rational::toInteger() const {
  if (!Den.isOne() || Exp < 0 || Exp > MaxExactBits)
    return std::nullopt;
  return Num << Exp;
}

Rational Rational::operator-() const {
  Rational R = *this;
  R.Num = -Num;
  return R;
}

Rational Rational::operator+(const Rational &Y) const {
  if (isZero())
    return Y;
  if (Y.isZero())
    return *this;
  // An addend this much smaller would be rounded away.
  int64_t Gap = getMagnitude() - Y.getMagnitude();
  if (std::abs(Gap) > 3 * MaxExactBits)
    return Gap > 0 ? *this : Y;
  int64_t Low = std::min(Exp, Y.Exp);
  return reduce((Num * Y.Den << (Exp - Low)) + (Y.Num * Den << (Y.Exp - Low)),
                Den * Y.Den, Low);
}

Rational Rational::operator*(const Rational &Y) const {
  return reduce(Num * Y.Num, Den * Y.Den, Exp + Y.Exp);
}

Rational Rational::operator/(const Rational &Y) const {
  return reduce(Num * Y.Den, Den * Y.Num, Exp - Y.Exp);
}

int Rational::compare(const Rational &Y) const {
  if (Exp == Y.Exp)
    return (Num * Y.Den).compare(Y.Num * Den);
  return (*this - Y).Num.compare(0);
}

std::optional<Rational> Rational::roundToFloat(unsigned Bits) const {
  Rational R = Bits == 32 ? round(24, -149) : round(53, -1074);
  if (R.getMagnitude() >= (Bits == 32 ? 128 : 1024))
    return std::nullopt;
  return R;
}

double Rational::toDouble() const {
  if (std::optional<Rational> R = roundToFloat(64))
    return std::ldexp(double(int64_t(R->Num.getLow64())), int(R->Exp));
  return isNegative() ? -HUGE_VAL : HUGE_VAL;
}

std::string Rational::getKey() const {
  Rational R = reduce(Num, Den, Exp);
  return R.Num.toString() + "/" + R.Den.toString() + "p" +
         std::to_string(R.Exp);
}
