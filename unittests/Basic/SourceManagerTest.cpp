//===- SourceManagerTest.cpp ----------------------------------------------===//

#include "goscript/Basic/SourceManager.h"
#include "gtest/gtest.h"

using namespace goscript;

static std::string show(const SourceManager &Sources, SourceLoc Loc) {
  std::string Text;
  llvm::raw_string_ostream(Text) << Sources.getPosition(Loc);
  return Text;
}

TEST(SourceManager, ResolvesLocationsInSeveralFiles) {
  SourceManager Sources;
  const SourceFile *A = Sources.addFile("a.go", "ab\r\ncd");
  const SourceFile *B = Sources.addFile("b.go", "\xEF\xBB\xBFx\n");
  EXPECT_EQ(show(Sources, A->getLoc(5)), "a.go:2:2");
  EXPECT_EQ(show(Sources, A->getLoc(6)), "a.go:2:3");
  EXPECT_EQ(show(Sources, B->getLoc(0)), "b.go:1:1");
  EXPECT_EQ(A->getLineText(A->getLoc(1)), "ab");
  EXPECT_EQ(B->getText(), "x\n");
  EXPECT_FALSE(Sources.getPosition(SourceLoc()).isValid());
}

TEST(SourceManager, AppliesLineDirectives) {
  SourceManager Sources;
  const SourceFile *F = Sources.addFile("a.go", "abc\ndef\nghi\njkl");
  F->addLineDirective(F->getLoc(12), "", 7, 0);
  F->addLineDirective(F->getLoc(5), "x.y", 10, 20);
  EXPECT_EQ(show(Sources, F->getLoc(4)), "a.go:2:1");
  EXPECT_EQ(show(Sources, F->getLoc(6)), "x.y:10:21");
  EXPECT_EQ(show(Sources, F->getLoc(9)), "x.y:11:2");
  EXPECT_EQ(show(Sources, F->getLoc(13)), ":7");
}

TEST(SourceManager, InternsSyntheticLocations) {
  SourceManager Sources;
  SourceLoc Loc = Sources.getSyntheticLoc("m.go", 3, 4);
  EXPECT_NE(Sources.getSyntheticLoc("m.go", 3, 5), Loc);
  EXPECT_EQ(Sources.getSyntheticLoc("m.go", 3, 4), Loc);
  EXPECT_EQ(show(Sources, Loc), "m.go:3:4");
  EXPECT_EQ(Sources.getFile(Loc), nullptr);
}
