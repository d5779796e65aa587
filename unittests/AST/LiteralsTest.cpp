//===- LiteralsTest.cpp ---------------------------------------------------===//

#include "goscript/AST/Literals.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::ast;

TEST(Literals, Strings) {
  EXPECT_EQ(unquote(R"("a\n\"\xff\377\u00e9\U0001F600")"),
            "a\n\"\xff\xff\u00e9\U0001F600");
  EXPECT_EQ(unquote("`a\\n\r\nb`"), "a\\n\nb");
  for (StringRef Bad : {"\"", R"("\")", R"("\'")", R"("\400")", R"("\udc00")"})
    EXPECT_FALSE(unquote(Bad)) << Bad.str();
}

TEST(Literals, Runes) {
  EXPECT_EQ(unquoteRune("'世'"), 0x4E16u);
  EXPECT_EQ(unquoteRune(R"('\xff')"), 0xFFu);
  EXPECT_EQ(unquoteRune(R"('\'')"), 39u);
  for (StringRef Bad : {"''", "'''", "'ab'", R"('\n ')", "'\xff'"})
    EXPECT_FALSE(unquoteRune(Bad)) << Bad.str();
}

TEST(Literals, Numbers) {
  auto Show = [](StringRef Spelling) {
    NumberParts P = splitNumber(Spelling);
    return (Twine(P.Radix) + " " + P.Digits + " " + Twine(P.Exponent)).str();
  };
  EXPECT_EQ(Show("0"), "10 0 0");
  EXPECT_EQ(Show("0_17"), "8 017 0");
  EXPECT_EQ(Show("017i"), "10 017 0");
  EXPECT_EQ(Show("0O17i"), "8 17 0");
  EXPECT_EQ(Show("01.25e-1_0"), "10 0125 -12");
  EXPECT_EQ(Show("0x1e.8p+2"), "16 1e8 -2");
  EXPECT_GT(splitNumber("1e99999999999999999999999").Exponent, INT32_MAX);
}

TEST(Literals, ExportedNames) {
  for (StringRef Name : {"A", "Élan", "Ωmega"})
    EXPECT_TRUE(isExported(Name)) << Name.str();
  for (StringRef Name : {"", "a", "_A", "élan", "世界", "ǅ"})
    EXPECT_FALSE(isExported(Name)) << Name.str();
}
