//===- DiagnosticsTest.cpp ------------------------------------------------===//

#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/DiagnosticVerifier.h"
#include "goscript/Basic/DiagnosticsParse.h"
#include "goscript/Basic/SourceManager.h"
#include "gtest/gtest.h"

using namespace goscript;

namespace {

struct DiagnosticsTest : testing::Test {
  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  std::string Output;
  llvm::raw_string_ostream OS{Output};
};

TEST_F(DiagnosticsTest, ArgumentsStayText) {
  Diags.report(diag::err_line_directive_number) << true << "%0 %select{";
  EXPECT_EQ(Diags.take().at(0).Message,
            "invalid column number '%0 %select{' in line directive");
}

TEST_F(DiagnosticsTest, SortsAndDropsDuplicatesWithTheirNotes) {
  const SourceFile *F = Sources.addFile("a.go", "abc");
  for (unsigned Offset : {2, 0, 2}) {
    Diags.report(F->getLoc(Offset), diag::err_late_import);
    Diags.report(F->getLoc(1), diag::note_to_match) << '(';
  }
  std::vector<Diagnostic> All = Diags.take();
  ASSERT_EQ(All.size(), 2u);
  EXPECT_EQ(All[0].Loc, F->getLoc(0));
  EXPECT_EQ(All[1].Notes.size(), 1u);
  EXPECT_TRUE(Diags.hasErrors());
}

TEST_F(DiagnosticsTest, CutsLongLinesAndHidesControlCharacters) {
  std::string Padding(10000, 'x');
  const SourceFile *F = Sources.addFile("a.go", Padding + "\x1B\xFF" + Padding);
  Diags.report(F->getLoc(Padding.size()), diag::err_invalid_utf8);
  printDiagnostics(OS, Sources, Diags.take());
  EXPECT_LT(Output.size(), 500u);
  EXPECT_EQ(Output.find_first_of("\x1B\xFF"), std::string::npos);
}

TEST_F(DiagnosticsTest, VerifierReportsEachKindOfDifference) {
  const SourceFile *F = Sources.addFile("a.go", "// expected-error@+1 {{NUL}}\n"
                                                "// expected-note {{x{}}}\n"
                                                "// expected-error no braces");
  Diags.report(F->getLoc(0), diag::err_invalid_utf8);
  Diags.report(F->getLoc(30), diag::err_nul_character);
  EXPECT_FALSE(verifyDiagnostics(OS, Sources, Diags.take()));
  EXPECT_EQ(Output,
            "a.go:3:4: error: malformed expectation\n"
            "a.go:1:1: error: unexpected error: invalid UTF-8 encoding\n"
            "a.go:2:4: error: missing note: x{}\n");
}

} // namespace
