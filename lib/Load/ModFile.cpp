//===- ModFile.cpp - Reads go.mod and go.work -----------------------------===//

#include "ModFile.h"
#include "goscript/AST/Literals.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Load/Versions.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace llvm;

bool goscript::isFilePath(StringRef Path) {
  StringRef First = Path.split('/').first;
  return First == "." || First == ".." || Path.starts_with("/");
}

bool goscript::isValidImportPath(StringRef Path) {
  auto IsAllowed = [](char C) {
    return isAlnum(C) || StringRef("-._~+").contains(C);
  };
  return !Path.starts_with("-") &&
         all_of(split(Path, '/'),
                [&](StringRef Part) {
                  return !Part.empty() && !Part.ends_with(".") &&
                         all_of(Part, IsAllowed);
                }) &&
         !Path.empty() && !Path.ends_with("/");
}

std::optional<std::string> goscript::takeWord(StringRef &Text) {
  bool IsQuoted = Text.starts_with("\"") || Text.starts_with("`");
  size_t End = Text.find_if(isSpace);
  if (IsQuoted) {
    for (End = 1; End < Text.size() && Text[End] != Text[0]; ++End)
      End += Text[0] == '"' && Text[End] == '\\';
    ++End;
  }
  StringRef Word = Text.take_front(End);
  Text = Text.substr(End);
  return IsQuoted ? ast::unquote(Word) : Word.str();
}

namespace {

class ModFileParser {
public:
  ModFileParser(const SourceFile &Source, ModFile::Kind Kind,
                DiagnosticEngine &Diags)
      : Source(Source), Kind(Kind), Diags(Diags) {}

  std::optional<ModFile> parse();

private:
  struct Word {
    std::string Text;
    SourceLoc Loc;
  };

  DiagnosticBuilder error(SourceLoc Loc, diag::ID Id) {
    Failed = true;
    return Diags.report(Loc, Id);
  }

  SmallVector<Word> splitLine(StringRef Line);
  void parseDirective(StringRef Verb, SourceLoc Loc, ArrayRef<Word> Args);
  ModuleRef parseModuleRef(ArrayRef<Word> Words);
  bool parseReplace(ArrayRef<Word> Args);

  const SourceFile &Source;
  ModFile::Kind Kind;
  DiagnosticEngine &Diags;
  ModFile Result;
  bool Failed = false;
};

} // namespace

SmallVector<ModFileParser::Word> ModFileParser::splitLine(StringRef Line) {
  SmallVector<Word> Words;
  while (!(Line = Line.ltrim()).empty() && !Line.starts_with("//")) {
    SourceLoc Loc = Source.getLoc(Line.data() - Source.getText().data());
    // Brackets and comments end a bare word, as spaces do.
    StringRef Piece = Line;
    if (Line[0] != '"' && Line[0] != '`')
      Piece = Line.take_front(std::max<size_t>(
          1, std::min(Line.find_first_of("()"), Line.find("//"))));
    std::optional<std::string> Text = takeWord(Piece);
    if (!Text) {
      error(Loc, diag::err_malformed_quotes);
      return {};
    }
    Words.push_back({std::move(*Text), Loc});
    Line = Line.drop_front(Piece.data() - Line.data());
  }
  return Words;
}

ModuleRef ModFileParser::parseModuleRef(ArrayRef<Word> Words) {
  ModuleRef Ref{Words[0].Text, "", Words[0].Loc};
  if (!isValidImportPath(Ref.Path))
    error(Ref.Loc, diag::err_invalid_path) << /*module*/ 1 << Ref.Path;
  if (Words.size() == 1)
    return Ref;
  Ref.Version = Words[1].Text;
  if (!isModuleVersion(Ref.Version))
    error(Words[1].Loc, diag::err_mod_version) << /*module*/ 0 << Ref.Version;
  return Ref;
}

bool ModFileParser::parseReplace(ArrayRef<Word> Args) {
  ArrayRef<Word> From = Args.take_until([](auto &W) { return W.Text == "=>"; });
  if (From.empty() || From.size() > 2 || From.size() == Args.size())
    return false;
  ArrayRef<Word> To = Args.drop_front(From.size() + 1);
  if (To.size() == 1 && isFilePath(To[0].Text))
    Result.Replaces.push_back(
        {parseModuleRef(From), {To[0].Text, "", To[0].Loc}});
  else if (To.size() == 2)
    Result.Replaces.push_back({parseModuleRef(From), parseModuleRef(To)});
  else
    return false;
  return true;
}

void ModFileParser::parseDirective(StringRef Verb, SourceLoc Loc,
                                   ArrayRef<Word> Args) {
  auto Expect = [&](bool WellFormed, StringRef Usage) {
    if (!WellFormed)
      error(Loc, diag::err_mod_usage) << Verb << Usage;
    return WellFormed;
  };
  bool IsWork = Kind == ModFile::Work;

  if (Verb == "go") {
    if (!Expect(Args.size() == 1, "1.26"))
      return;
    Result.GoLoc = Args[0].Loc;
    if (std::optional<unsigned> Minor = parseGoVersion(Args[0].Text))
      Result.GoVersion = *Minor;
    else if (Kind != ModFile::Dependency)
      error(Args[0].Loc, diag::err_mod_version) << /*Go*/ 1 << Args[0].Text;
  } else if (Verb == "module" && !IsWork) {
    if (Expect(Args.size() == 1, "PATH"))
      Result.ModulePath = parseModuleRef(Args).Path;
  } else if (Verb == "require" && !IsWork) {
    if (Expect(Args.size() == 2, "PATH VERSION"))
      Result.Requires.push_back(parseModuleRef(Args));
  } else if (Kind == ModFile::Dependency) {
    return;
  } else if (Verb == "exclude" && !IsWork) {
    if (Expect(Args.size() == 2, "PATH VERSION"))
      Result.Excludes.push_back(parseModuleRef(Args));
  } else if (Verb == "replace") {
    Expect(parseReplace(Args), "PATH [VERSION] => ./FOLDER | PATH VERSION");
  } else if (Verb == (IsWork ? "use" : "ignore")) {
    if (Expect(Args.size() == 1, "./FOLDER"))
      (IsWork ? Result.Uses : Result.Ignores)
          .push_back({Args[0].Text, "", Args[0].Loc});
  } else if (Verb == "godebug") {
    if (Expect(Args.size() == 1 && StringRef(Args[0].Text).contains('='),
               "NAME=VALUE"))
      Result.DebugSettings.push_back(Args[0].Text);
  } else if (!is_contained({"toolchain", "retract", "tool"}, Verb)) {
    error(Loc, diag::err_mod_directive) << Verb;
  }
}

std::optional<ModFile> ModFileParser::parse() {
  std::optional<Word> Block;
  for (StringRef Line : split(Source.getText(), '\n')) {
    SmallVector<Word> Words = splitLine(Line);
    if (Words.empty())
      continue;
    if (Block && Words.size() == 1 && Words[0].Text == ")")
      Block.reset();
    else if (Block)
      parseDirective(Block->Text, Words[0].Loc, Words);
    else if (Words.size() == 2 && Words[1].Text == "(")
      Block = Words[0];
    else if (Words.size() != 3 || Words[1].Text != "(" || Words[2].Text != ")")
      parseDirective(Words[0].Text, Words[0].Loc, ArrayRef(Words).drop_front());
  }
  if (Block)
    error(Block->Loc, diag::err_mod_open_block) << Block->Text;
  if (!Failed && Kind == ModFile::Main && Result.ModulePath.empty())
    error(Source.getLoc(0), diag::err_mod_no_module);
  if (Failed)
    return std::nullopt;
  return std::move(Result);
}

std::optional<ModFile> ModFile::parse(const SourceFile &Source, Kind FileKind,
                                      DiagnosticEngine &Diags) {
  return ModFileParser(Source, FileKind, Diags).parse();
}
