//===- DiagnosticPrinter.cpp - Diagnostics as text or JSON ----------------===//

#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace goscript;
using llvm::WithColor;

/// Bytes of a long line that are shown on each side of the caret.
static constexpr size_t SnippetRadius = 120;

/// Replaces what a terminal would not show as text, tabs and newlines apart.
static std::string makePrintable(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Char = Text.take_front(llvm::getNumBytesForUTF8(Text.front()));
    bool IsPrintable = Char == "\t" || Char == "\n" ||
                       (Char.size() == llvm::getNumBytesForUTF8(Char.front()) &&
                        llvm::sys::unicode::columnWidthUTF8(Char) >= 0);
    if (!llvm::json::isUTF8(Char))
      Char = Char.take_front();
    Result += IsPrintable ? Char : "\xEF\xBF\xBD";
    Text = Text.drop_front(Char.size());
  }
  return Result;
}

static void printSnippet(raw_ostream &OS, const SourceFile &File,
                         SourceLoc Loc) {
  StringRef Line = File.getLineText(Loc);
  StringRef Before = Line.take_front(File.getPhysicalPosition(Loc).Column - 1);
  StringRef After = Line.drop_front(Before.size());

  auto IsContinuation = [](char C) { return (C & 0xC0) == 0x80; };
  std::string Left, Right;
  if (Before.size() > SnippetRadius) {
    Left = "...";
    Before = Before.take_back(SnippetRadius).drop_while(IsContinuation);
  }
  if (After.size() > SnippetRadius) {
    Right = "...";
    size_t Cut = After.find_if_not(IsContinuation, SnippetRadius);
    After = After.take_front(std::min(Cut, SnippetRadius + 3));
  }
  Left += makePrintable(Before);
  OS << Left << makePrintable(After) << Right << '\n';

  // Repeating the tabs lines the caret up whatever their width.
  SmallVector<StringRef> Cells;
  StringRef(Left).split(Cells, '\t');
  llvm::interleave(
      Cells, OS,
      [&](StringRef Cell) {
        OS.indent(std::max(0, llvm::sys::unicode::columnWidthUTF8(Cell)));
      },
      "\t");
  WithColor(OS, raw_ostream::GREEN, /*Bold=*/true) << '^';
  OS << '\n';
}

static llvm::HighlightColor getColor(diag::Severity Level) {
  switch (Level) {
  case diag::Severity::Note:
    return llvm::HighlightColor::Note;
  case diag::Severity::Warning:
    return llvm::HighlightColor::Warning;
  case diag::Severity::Error:
    return llvm::HighlightColor::Error;
  }
  llvm_unreachable("unknown severity");
}

void goscript::printDiagnostics(raw_ostream &OS, const SourceManager &Sources,
                                ArrayRef<Diagnostic> Diags,
                                StringRef ToolName) {
  auto PrintBold = [&](const std::string &Text) {
    WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
        << makePrintable(Text);
  };
  for (const Diagnostic &Diag : Diags) {
    std::string Place;
    llvm::raw_string_ostream(Place)
        << (Diag.Loc ? Sources.getPosition(Diag.Loc) : Position{ToolName})
        << ": ";
    PrintBold(Place);
    WithColor(OS, getColor(Diag.Level)) << getSpelling(Diag.Level) << ": ";
    PrintBold(Diag.Message);
    OS << '\n';
    if (const SourceFile *File = Sources.getFile(Diag.Loc))
      printSnippet(OS, *File, Diag.Loc);
    printDiagnostics(OS, Sources, Diag.Notes, ToolName);
  }
}

static void writeElements(llvm::json::OStream &JSON,
                          const SourceManager &Sources,
                          ArrayRef<Diagnostic> Diags) {
  auto WriteText = [&](StringRef Key, StringRef Text) {
    JSON.attribute(Key, llvm::json::isUTF8(Text) ? Text.str()
                                                 : llvm::json::fixUTF8(Text));
  };
  for (const Diagnostic &Diag : Diags)
    JSON.object([&] {
      WriteText("severity", getSpelling(Diag.Level));
      WriteText("code", diag::getName(Diag.Id));
      WriteText("message", Diag.Message);
      if (Position Pos = Sources.getPosition(Diag.Loc); Pos.isValid()) {
        WriteText("file", Pos.File);
        JSON.attribute("line", Pos.Line);
        if (Pos.Column)
          JSON.attribute("column", Pos.Column);
      }
      if (!Diag.Notes.empty())
        JSON.attributeArray("notes",
                            [&] { writeElements(JSON, Sources, Diag.Notes); });
    });
}

void goscript::printDiagnosticsAsJSON(raw_ostream &OS,
                                      const SourceManager &Sources,
                                      ArrayRef<Diagnostic> Diags) {
  llvm::json::OStream JSON(OS, /*IndentSize=*/2);
  JSON.array([&] { writeElements(JSON, Sources, Diags); });
  OS << '\n';
}
