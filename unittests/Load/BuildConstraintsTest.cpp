//===- BuildConstraintsTest.cpp - Tests of build lines and file names -----===//

#include "goscript/Load/BuildConstraints.h"
#include "gtest/gtest.h"

using namespace goscript;

static FileConstraint evaluate(const std::string &Expression) {
  return BuildTags().evaluate("//go:build " + Expression + "\n\npackage p\n");
}

TEST(BuildConstraints, Operators) {
  EXPECT_TRUE(evaluate("js || linux && amd64").Satisfied);
  EXPECT_FALSE(evaluate("(js || linux) && amd64").Satisfied);
  EXPECT_TRUE(evaluate("!(js && amd64)").Satisfied);
  EXPECT_FALSE(evaluate("!(linux || !(amd64))").Satisfied);
}

TEST(BuildConstraints, OldestVersion) {
  EXPECT_EQ(evaluate("go1.22 && js").GoVersion, 22U);
  EXPECT_EQ(evaluate("go1.22 || js").GoVersion, 0U);
  EXPECT_EQ(evaluate("js && go1.23 || wasm && go1.21").GoVersion, 21U);
  EXPECT_EQ(evaluate("!go1.22").GoVersion, 0U);
  EXPECT_EQ(evaluate("!(!go1.22 || linux)").GoVersion, 22U);
}

TEST(BuildConstraints, MalformedLines) {
  for (const char *Text :
       {"", "js wasm", "js &", "(js", "js)", "!!js", "js\n//go:build wasm"})
    EXPECT_TRUE(evaluate(Text).ErrorOffset) << Text;
  EXPECT_TRUE(evaluate(std::string(1 << 20, '(')).ErrorOffset);
}

TEST(BuildConstraints, OnlyTheHeaderCounts) {
  BuildTags Tags;
  EXPECT_TRUE(Tags.evaluate("package p\n//go:build linux\n").Satisfied);
  EXPECT_TRUE(Tags.evaluate("/*\n//go:build linux\n*/\npackage p").Satisfied);
  EXPECT_FALSE(Tags.evaluate("/* a */\n//go:build linux\npackage p").Satisfied);
  EXPECT_TRUE(Tags.evaluate("// +build linux\npackage p").Satisfied);
  EXPECT_FALSE(Tags.evaluate("// +build linux\r\n\r\npackage p").Satisfied);
  EXPECT_FALSE(Tags.evaluate("\xEF\xBB\xBF//go:build linux\r\n").Satisfied);
}

TEST(BuildConstraints, FileNames) {
  BuildTags Tags;
  for (const char *Name : {"linux.go", "a_unix.go", "linux_wasm.go",
                           "a_js_wasm_test.go", "a_linux_b.go"})
    EXPECT_TRUE(Tags.matchesFileName(Name)) << Name;
  for (const char *Name : {"a_linux.go", "a_amd64_test.go", "a_wasip1_wasm.go",
                           "a_linux.pb.go", "_a.go", ".a.go"})
    EXPECT_FALSE(Tags.matchesFileName(Name)) << Name;
}
