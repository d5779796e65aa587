//===- VersionsTest.cpp - Tests of module and Go versions -----------------===//

#include "goscript/Load/Versions.h"
#include "gtest/gtest.h"

using namespace goscript;

TEST(Versions, Precedence) {
  const std::vector<const char *> Ascending = {
      "v0.0.0-20190101000000-ffffffffffff",
      "v0.0.0-20200101000000-000000000000",
      "v1.2.0-2",
      "v1.2.0-10",
      "v1.2.0-rc",
      "v1.2.0-rc.1",
      "v1.2.0-rc10",
      "v1.2.0-rc2",
      "v1.2.0",
      "v1.10.0",
      "v2.0.0+incompatible"};
  for (size_t I = 0; I < Ascending.size(); ++I) {
    EXPECT_TRUE(isModuleVersion(Ascending[I])) << Ascending[I];
    for (size_t J = 0; J < Ascending.size(); ++J)
      EXPECT_EQ(compareModuleVersions(Ascending[I], Ascending[J]),
                (I > J) - (I < J))
          << Ascending[I] << ' ' << Ascending[J];
  }
}

TEST(Versions, MalformedModuleVersions) {
  for (const char *Text :
       {"", "1.2.3", "v1.2", "v1.2.", "v1.2.x", "v1.2.3-a/b"})
    EXPECT_FALSE(isModuleVersion(Text)) << Text;
}

TEST(Versions, GoVersions) {
  for (const char *Text : {"1.21", "1.21.4", "1.21rc2"})
    EXPECT_EQ(parseGoVersion(Text), 21U) << Text;
  for (const char *Text : {"", "1", "2.1", "1.21.", "1.21x"})
    EXPECT_FALSE(parseGoVersion(Text)) << Text;
}
