//===- ConstantTest.cpp - Exact arithmetic on constants -------------------===//

#include "goscript/Sema/Constant.h"
#include "gtest/gtest.h"
#include <cfloat>
#include <random>

using namespace goscript;
using namespace goscript::sema;
using ast::Tok;

static Constant integer(StringRef Text) {
  return Constant::fromLiteral(Tok::Int, Text);
}

static Constant real(StringRef Text) {
  return Constant::fromLiteral(Tok::Float, Text);
}

static bool same(const Constant &X, const Constant &Y) {
  return Constant::compare(Tok::Eql, X, Y);
}

TEST(BigInt, GrowsPastAWord) {
  BigInt Max = INT64_MAX, Min = INT64_MIN;
  EXPECT_EQ((Max + 1).toString(), "9223372036854775808");
  EXPECT_EQ((Min - 1).toString(), "-9223372036854775809");
  EXPECT_EQ((Min / -1).toString(), "9223372036854775808");
  EXPECT_EQ((Max * Max).toString(), "85070591730234615847396907784232501249");
  EXPECT_EQ(Min.getBitLength(), 64u);
  EXPECT_TRUE((Max + 1).fitsUnsigned(64));
  EXPECT_FALSE((Max + 1).fitsSigned(64));
  EXPECT_FALSE(BigInt(-1).fitsUnsigned(64));
}

TEST(BigInt, TreatsNegativeNumbersAsGoDoes) {
  EXPECT_EQ((BigInt(-7) / 2).toString(), "-3");
  EXPECT_EQ((BigInt(-7) % 2).toString(), "-1");
  EXPECT_EQ((BigInt(-7) >> 1).toString(), "-4");
  EXPECT_EQ((BigInt(-7) >> 1000).toString(), "-1");
  EXPECT_EQ((BigInt(-1) ^ (BigInt(1) << 64)).toString(),
            "-18446744073709551617");
}

TEST(Constant, ReadsEveryRadix) {
  for (StringRef Text : {"0b1111_1111", "0o377", "0377", "0xFf"})
    EXPECT_EQ(integer(Text).getInt64(), 255) << Text.str();
  EXPECT_EQ(integer("0xffffffffffffffff").getUint64(), UINT64_MAX);
  EXPECT_EQ(real("0x1.8p1").getDouble(), 3);
}

TEST(Constant, KeepsFractionsExact) {
  EXPECT_TRUE(
      same(Constant::binary(Tok::Add, real("0.1"), real("0.2")), real("0.3")));
  Constant Third = Constant::binary(Tok::Quo, real("1.0"), integer("3"));
  EXPECT_FALSE(Third.toInt());
  EXPECT_EQ(Constant::binary(Tok::Mul, Third, integer("3")).toInt()->getInt64(),
            1);
  EXPECT_EQ(Constant::binary(Tok::Quo, integer("7"), integer("2")).getInt64(),
            3);
}

TEST(Constant, HandlesVastExponents) {
  EXPECT_EQ(Constant::binary(Tok::Quo, real("1e1000000"), real("1e999998"))
                .getDouble(),
            100);
  EXPECT_TRUE(Constant::compare(Tok::Gtr, real("1e-1000000"), integer("0")));
  EXPECT_EQ(real("1e-1000000").getDouble(), 0);
}

TEST(Constant, RoundsOnceAndToEven) {
  EXPECT_EQ(real("9007199254740993.").getDouble(), 9007199254740992.);
  EXPECT_EQ(real("9007199254740995.").getDouble(), 9007199254740996.);
  EXPECT_EQ(real("0x1p-1075").getDouble(), 0);
  EXPECT_EQ(real("0x1.01p-1075").getDouble(), DBL_TRUE_MIN);
  // Rounding to a double first would make this a tie.
  EXPECT_EQ(
      real("0x1.00000100000000001p0").getReal().roundToFloat(32)->toDouble(),
      0x1.000002p0);
  EXPECT_EQ(real("0x1.fffffefp127").getReal().roundToFloat(32)->toDouble(),
            FLT_MAX);
  EXPECT_FALSE(real("0x1.ffffffp127").getReal().roundToFloat(32));
}

TEST(Constant, RoundsAsTheCLibraryDoes) {
  std::mt19937_64 Random(1);
  for (int I = 0; I < 500; ++I) {
    std::string Text = std::to_string(Random()) + "e" +
                       std::to_string(int(Random() % 640) - 350);
    EXPECT_EQ(real(Text).getDouble(), std::strtod(Text.c_str(), nullptr))
        << Text;
  }
}

TEST(Constant, DividesComplexNumbers) {
  Constant X = Constant::makeComplex(BigInt(-5), BigInt(10));
  Constant Y = Constant::makeComplex(BigInt(3), BigInt(4));
  EXPECT_TRUE(same(Constant::binary(Tok::Quo, X, Y),
                   Constant::makeComplex(BigInt(1), BigInt(2))));
}

TEST(Constant, JoinsStrings) {
  Constant A = Constant::makeString("a"), B = Constant::makeString("b\xff");
  Constant AB = Constant::makeConcat(&A, &B);
  Constant ABAB = Constant::makeConcat(&AB, &AB);
  EXPECT_EQ(ABAB.getStringLength(), 6u);
  EXPECT_EQ(ABAB.getString(), "ab\xff"
                              "ab\xff");
}

TEST(Constant, HasOneKeyForEachValue) {
  EXPECT_EQ(Constant::makeFloat(BigInt(8)).getKey(), real("0.8e1").getKey());
  EXPECT_NE(real("0.1").getKey(), real("0.10000000000000000001").getKey());
}
