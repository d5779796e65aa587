//===- DebugDefaults.cpp - The GODEBUG settings that a program starts with ===//

#include "DebugDefaults.h"
#include "goscript/Load/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace goscript;
using namespace llvm;

/// Older versions get this one's behaviour.
static constexpr unsigned OldestDebugVersion = 20;

using Settings = std::map<std::string, std::string>;

/// Adds the old value of each setting that changed after Go 1.\p Version.
static void addOldValues(Settings &Result, StringRef Table, unsigned Version) {
  for (StringRef Line : split(Table, '\n')) {
    auto Quoted = [&](StringRef Key) {
      return Line.split(Key).second.split('"').first.str();
    };
    unsigned Changed;
    StringRef Number = Line.split("Changed: ").second;
    if (Line.ltrim().starts_with("{") && !Number.consumeInteger(10, Changed) &&
        Changed > std::max(Version, OldestDebugVersion))
      Result.try_emplace(Quoted("Name: \""), Quoted("Old: \""));
  }
}

/// The start of what runtime/debug.ParseBuildInfo reads.
static std::string describeBuild(const ModFile *Main,
                                 const LoadedPackage &Program) {
  if (Program.Standalone || !Program.Files.empty())
    return "path\tcommand-line-arguments\n";
  bool IsTest = any_of(Program.Sources, [](auto &File) { return File.IsTest; });
  std::string Text =
      "path\t" + Program.ImportPath + (IsTest ? ".test\n" : "\n");
  if (Main && !Main->ModulePath.empty())
    Text += "mod\t" + Main->ModulePath + "\t(devel)\t\n";
  return Text;
}

std::string
goscript::generateDebugDefaults(const ModFile *Main,
                                ArrayRef<const LoadedPackage *> Programs,
                                FileTree &Tree, const LoadOptions &Options) {
  Settings Values;
  auto Add = [&](StringRef Pair) {
    auto [Name, Value] = Pair.split('=');
    Values[Name.str()] = Value;
  };
  if (Main)
    for_each(Main->DebugSettings, Add);
  for (const LoadedPackage *Package : Programs)
    for (const LoadedFile &File : Package->Sources)
      for (const ast::Directive &Directive : File.Syntax->Directives)
        if (Directive.Name == "go:debug" && Directive.Loc < File.Syntax->Loc)
          Add(Directive.Args);

  unsigned Version = Main ? Main->GoVersion : LibraryGoVersion;
  if (auto Chosen = Values.extract("default"))
    Version =
        parseGoVersion(StringRef(Chosen.mapped()).substr(2)).value_or(Version);
  std::string Table =
      joinPath(Options.ShareFolder, "go/src/internal/godebugs/table.go");
  if (Version < LibraryGoVersion)
    if (std::unique_ptr<MemoryBuffer> Text = Tree.read(Table, {}))
      addOldValues(Values, Text->getBuffer(), Version);
  if (Values.empty() && Programs.empty())
    return "";

  std::string Source;
  raw_string_ostream OS(Source);
  OS << "package goscript\n\nconst DefaultGODEBUG = \"";
  for (const auto &[Name, Value] : Values)
    OS.write_escaped(Name + "=" + Value + ",");
  OS << "\"\n\nconst AllowsNilPanic = "
     << (Values["panicnil"] == "1" ? "true" : "false") << '\n';
  if (!Programs.empty()) {
    OS << "\nconst BuildInfo = \"";
    OS.write_escaped(describeBuild(Main, *Programs.front())) << "\"\n";
  }
  return Source;
}
