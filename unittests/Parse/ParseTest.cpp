//===- ParseTest.cpp ------------------------------------------------------===//

#include "goscript/Parse/Parse.h"
#include "goscript/AST/Dump.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::ast;

namespace {

/// Braces hide in every kind of literal and comment.
constexpr StringRef Sample = R"go(package p
import (f "fmt"; . "os")
type T[P *C | ~int, Q any] struct { a, b [2]P `t`; *E; m map[K]chan<- V }
func (t *T[P, Q]) m(a, b int, c ...func() (x int)) error {
	_ = "}\"}" + `}
}` + string('}') + string('\'') // }
	/* } */
L:	for i := range 3 { if v, ok := x.(I); ok { continue L } else { go f(i...) } }
	switch v := x.(type) { case int, *T: default: }
	select { case c <- S{k: {1}}[1:2:3]: }
//go:inside
//line other.go:100
}

// Doc.
//go:noinline
func g()
)go";

struct ParseTest : testing::Test {
  File *parse(StringRef Text, ParseMode Mode = ParseMode::Full) {
    return parseFile(*Sources.addFile("a.go", Text), Ctx, Diags, Mode);
  }

  static std::string show(const File *F) {
    std::string Text;
    llvm::raw_string_ostream OS(Text);
    dump(OS, *F);
    return Text;
  }

  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  Context Ctx;
};

TEST_F(ParseTest, HeaderModeStopsAfterTheImports) {
  File *F =
      parse("package p\nimport x \"a\\x62\"\nfunc ) (", ParseMode::Header);
  ASSERT_EQ(F->Imports.size(), 1u);
  EXPECT_EQ(F->Imports[0]->Path, "ab");
  EXPECT_EQ(F->Decls.size(), 1u);
  EXPECT_FALSE(Diags.hasErrors());
}

TEST_F(ParseTest, LazyBodiesGiveTheSameTree) {
  File *Lazy = parse(Sample, ParseMode::LazyBodies);
  EXPECT_EQ(Sources.getPosition(Lazy->Decls.back()->Loc).Line, 104u);
  for (Decl *D : Lazy->Decls)
    if (auto *Func = dyn_cast<FuncDecl>(D)) {
      EXPECT_EQ(Func->Body, nullptr);
      EXPECT_EQ(parseBody(*Func, Diags) != nullptr, Func->hasBody());
    }
  EXPECT_EQ(show(Lazy), show(parse(Sample)));
  EXPECT_FALSE(Diags.hasErrors());
}

TEST_F(ParseTest, ErrorsInASkippedBodyAppearWhenItIsRead) {
  File *F = parse("package p\nfunc f() { ) }", ParseMode::LazyBodies);
  EXPECT_FALSE(F->HasErrors);
  parseBody(*cast<FuncDecl>(F->Decls[0]), Diags);
  EXPECT_TRUE(F->HasErrors);
}

TEST_F(ParseTest, LesserErrorsLeaveTheTreeFitForSema) {
  EXPECT_FALSE(parse("package p\nvar x = s[1::2] + 0x")->HasErrors);
  EXPECT_TRUE(Diags.hasErrors());
}

TEST_F(ParseTest, ChildrenLieInsideTheirParents) {
  inspect(parse(Sample), [](Node *Parent) {
    forEachChild(Parent, [&](Node *Child) {
      EXPECT_TRUE(Parent->Loc <= Child->Loc && Child->Loc < Child->End &&
                  Child->End <= Parent->End)
          << getKindName(Child->Kind).str();
    });
    return true;
  });
}

TEST_F(ParseTest, ExpressionsPrintAsWritten) {
  for (std::string Text :
       {"-a.b[1:2:3] + (*p).(T) &^ f(x, y...)", "G[K, V](<-c)", "[...]int{…}",
        "map[K]chan<- []<-chan V", "func(a, b int, c ...T) (T, error)",
        "struct{a, b int; *E}", "interface{m() int; ~int | T}"}) {
    std::string Code = "package p; var _ = " + Text;
    if (size_t At = Code.find("…"); At != std::string::npos)
      Code.replace(At, strlen("…"), "1");
    Spec *S = cast<GenDecl>(parse(Code)->Decls[0])->Specs[0];
    EXPECT_EQ(toString(cast<ValueSpec>(S)->Values[0]), Text);
  }
}

TEST_F(ParseTest, SurvivesEveryTruncationAndDeletion) {
  for (size_t I = 0; I != Sample.size(); ++I)
    for (StringRef Rest : {StringRef(), Sample.drop_front(I + 1)})
      for (ParseMode Mode : {ParseMode::Full, ParseMode::LazyBodies}) {
        File *F = parse((Sample.take_front(I) + Rest).str(), Mode);
        EXPECT_FALSE(show(F).empty());
        bool WasReported = !Diags.take().empty();
        EXPECT_TRUE(WasReported || !F->HasErrors) << "at byte " << I;
      }
}

} // namespace
