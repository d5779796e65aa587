//===- SourceMap.cpp - Maps a module's text back to Go --------------------===//

#include "SourceMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::emit;

std::string emit::escapeURL(StringRef Path) {
  std::string Out;
  for (char C : Path)
    if (llvm::isAlnum(C) || StringRef("/._-~@$+").contains(C))
      Out += C;
    else
      Out += '%' + llvm::toHex(StringRef(&C, 1));
  return Out;
}

void SourceMap::nextLine() {
  Mappings += ';';
  ++Line;
  LineHasSegment = false;
  LastColumn = 0;
}

void emit::appendNumber(std::string &Out, int64_t Value) {
  static constexpr char Digits[] =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint64_t Bits = Value < 0 ? -Value * 2 + 1 : Value * 2;
  for (; Bits >= 32; Bits >>= 5)
    Out += Digits[32 | (Bits & 31)];
  Out += Digits[Bits];
}

void SourceMap::addDelta(int64_t Value, int64_t &Previous) {
  appendNumber(Mappings, Value - std::exchange(Previous, Value));
}

void SourceMap::addSegment(unsigned Column) {
  Position Pos = Sources.getPosition(Location);
  if (!Pos.isValid())
    return;
  int64_t File = LastFile;
  if (Files.empty() || Pos.File != LastPath)
    File = Files.insert({LastPath = Pos.File, Files.size()}).first->second;
  if (std::exchange(LineHasSegment, true))
    Mappings += ',';
  addDelta(Column, LastColumn);
  addDelta(File, LastFile);
  addDelta(Pos.Line - 1, LastGoLine);
  addDelta(std::max(Pos.Column, 1U) - 1, LastGoColumn);
}

void SourceMap::beginFunction(unsigned Symbol) {
  OpenFunctions.push_back(Functions.size());
  Functions.push_back({Line, Line, Symbol});
}

void SourceMap::endFunction() {
  Functions[OpenFunctions.pop_back_val()].Last = Line;
}

static llvm::json::Value asJSON(StringRef Text) {
  if (llvm::json::isUTF8(Text))
    return Text;
  return llvm::json::fixUTF8(Text);
}

/// A trimmed path has a scheme, so that no tool takes it from the map's folder.
static std::string sourceURL(const ir::Module &M, StringRef File) {
  SmallString<128> Path(M.recordedPath(File));
  if (M.Folder.empty() && llvm::sys::path::is_relative(Path))
    return "go:" + escapeURL(Path);
  if (llvm::sys::path::is_relative(Path))
    Path = (M.Folder + "/" + File).str();
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return escapeURL(Path);
}

/// Escapes what would end a line, or a script element that the map is pasted
/// into. In JSON these can stand only inside strings.
static std::string defuse(std::string Out) {
  static constexpr std::pair<StringRef, StringRef> Escapes[] = {
      {"</", "<\\/"},
      {"<!", "\\u003c!"},
      {"\u2028", "\\u2028"},
      {"\u2029", "\\u2029"}};
  for (auto [Text, Escape] : Escapes)
    if (StringRef(Out).contains(Text))
      Out = llvm::join(llvm::to_vector(llvm::split(Out, Text)), Escape);
  return Out;
}

std::string SourceMap::print() const {
  std::string Out;
  llvm::raw_string_ostream OS(Out);
  llvm::json::OStream J(OS);
  J.object([&] {
    J.attribute("version", 3);
    J.attributeArray("sources", [&] {
      for (StringRef Path : llvm::make_first_range(Files))
        J.value(sourceURL(M, Path));
    });
    if (!M.SourceTexts.empty())
      J.attributeArray("sourcesContent", [&] {
        for (StringRef Path : llvm::make_first_range(Files))
          if (auto It = M.SourceTexts.find(M.recordedPath(Path));
              It != M.SourceTexts.end())
            J.value(asJSON(It->second));
          else
            J.value(nullptr);
      });
    J.attributeArray("names", [] {});
    J.attributeBegin("mappings");
    J.rawValue([&](raw_ostream &Raw) { Raw << '"' << Mappings << '"'; });
    J.attributeEnd();
    J.attributeArray("x_go_functions", [&] {
      for (const FunctionLines &F : Functions)
        J.array([&] {
          J.value(F.First);
          J.value(F.Last);
          J.value(asJSON(Symbols[F.Symbol]));
        });
    });
  });
  return defuse(std::move(Out)) + '\n';
}
