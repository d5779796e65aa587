//===- PackageFinder.cpp - From patterns and import paths to folders ------===//

#include "PackageFinder.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Basic/NewerLibrary.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace llvm;

static constexpr StringLiteral Wildcard = "...";
static constexpr StringLiteral StandalonePath = "command-line-arguments";

/// Each wildcard matches any text, and "a/..." matches "a" too.
static bool matchesPattern(StringRef Pattern, StringRef Path) {
  if (StringRef Parent = Pattern;
      Parent.consume_back("/...") && matchesPattern(Parent, Path))
    return true;
  SmallVector<StringRef> Parts;
  Pattern.split(Parts, Wildcard);
  if (!Path.consume_front(Parts.front()))
    return false;
  if (Parts.size() == 1)
    return Path.empty();
  for (StringRef Part : ArrayRef(Parts).drop_front().drop_back()) {
    size_t At = Path.find(Part);
    if (At == StringRef::npos)
      return false;
    Path = Path.drop_front(At + Part.size());
  }
  return Path.ends_with(Parts.back());
}

/// The folder in which the matches of an absolute pattern lie.
static StringRef baseFolder(StringRef Pattern) {
  size_t At = Pattern.find(Wildcard);
  if (At == StringRef::npos)
    return Pattern;
  return Pattern.take_front(std::max<size_t>(1, Pattern.rfind('/', At)));
}

/// Only a module's path starts with a domain name.
static bool looksStandard(StringRef ImportPath) {
  return !ImportPath.split('/').first.contains('.');
}

PackageFinder::PackageFinder(FileTree &Tree, DiagnosticEngine &Diags,
                             const LoadOptions &Options)
    : Tree(Tree), Diags(Diags), Modules(Tree, Diags, Options),
      LibraryRoot(joinPath(Options.ShareFolder, "go/src")),
      OverridesRoot(joinPath(Options.ShareFolder, "overrides")) {}

std::optional<PackageLocation>
PackageFinder::findStandard(StringRef ImportPath) {
  if (!looksStandard(ImportPath) || pathWithin(ImportPath, "cmd"))
    return std::nullopt;
  std::string Folder = joinPath(LibraryRoot, ImportPath);
  if (!Tree.hasGoFiles(overridesFolder(ImportPath)) && !Tree.hasGoFiles(Folder))
    return std::nullopt;
  return PackageLocation{ImportPath.str(), Folder, LibraryGoVersion,
                         /*Standard=*/true};
}

std::optional<PackageLocation> PackageFinder::find(StringRef ImportPath,
                                                   SourceLoc UsedAt) {
  if (isFilePath(ImportPath)) {
    Diags.report(UsedAt, diag::err_relative_import) << ImportPath;
    return std::nullopt;
  }
  if (!isValidImportPath(ImportPath)) {
    Diags.report(UsedAt, diag::err_invalid_path) << /*import*/ 0 << ImportPath;
    return std::nullopt;
  }
  if (auto Found = findStandard(ImportPath))
    return Found;
  unsigned ErrorsBefore = Diags.getNumErrors();
  std::optional<PackageLocation> Found = Modules.find(ImportPath, UsedAt);
  if (Found || Diags.getNumErrors() != ErrorsBefore)
    return Found;

  for (const Workspace::MainModule &Main : Modules.mainModules()) {
    if (auto Rest = pathWithin(ImportPath, Main.File.ModulePath)) {
      Diags.report(UsedAt, diag::err_no_go_files)
          << Tree.display(joinPath(Main.Folder, *Rest));
      return std::nullopt;
    }
  }
  if (isInNewerLibrary(ImportPath))
    Diags.report(UsedAt, diag::err_newer_package) << ImportPath;
  else if (looksStandard(ImportPath))
    Diags.report(UsedAt, diag::err_not_standard)
        << ImportPath << LibraryGoVersion;
  else
    Diags.report(UsedAt, diag::err_no_module_provides)
        << ImportPath << Modules.mainModules().empty();
  return std::nullopt;
}

/// Unlike the go command, we take "cmd/app" for a folder if there is one.
bool PackageFinder::namesFolder(StringRef Argument) {
  if (isFilePath(Argument))
    return true;
  StringRef Base = Argument.split("/...").first;
  return Base != "std" && !findStandard(Base) &&
         Tree.isFolder(joinPath(Tree.workingDirectory(), Base));
}

std::optional<PackageLocation>
PackageFinder::matchFiles(ArrayRef<std::string> Arguments) {
  PackageLocation Result{StandalonePath.str()};
  Result.Standalone = true;
  for (StringRef Argument : Arguments) {
    std::string Path = FileTree::resolve(Tree.workingDirectory(), Argument);
    StringRef Folder = sys::path::parent_path(Path);
    if (!Argument.ends_with(".go")) {
      Diags.report(diag::err_files_and_packages) << Argument;
      return std::nullopt;
    }
    if (!Result.Files.empty() && Folder != Result.Folder) {
      Diags.report(diag::err_files_apart) << Arguments[0] << Argument;
      return std::nullopt;
    }
    Result.Folder = Folder;
    if (!is_contained(Result.Files, Path))
      Result.Files.push_back(Path);
  }
  if (!Modules.open(Result.Folder))
    return std::nullopt;
  // The go command would switch to the toolchain that the module asks for.
  for (const Workspace::MainModule &Main : Modules.mainModules())
    Result.GoVersion = std::max(Result.GoVersion, Main.File.GoVersion);
  return Result;
}

std::optional<PackageLocation> PackageFinder::locateFolder(StringRef Folder) {
  if (!Tree.isFolder(Folder)) {
    Diags.report(diag::err_not_a_folder)
        << Tree.display(Folder) << Tree.isFile(Folder);
    return std::nullopt;
  }
  if (const Workspace::MainModule *Main = Modules.moduleOfFolder(Folder))
    return PackageLocation{
        joinPath(Main->File.ModulePath, *pathWithin(Folder, Main->Folder)),
        Folder.str(), Main->File.GoVersion};
  if (!Modules.mainModules().empty()) {
    Diags.report(diag::err_outside_modules) << Tree.display(Folder);
    return std::nullopt;
  }
  PackageLocation Result{StandalonePath.str(), Folder.str()};
  Result.Standalone = true;
  return Result;
}

/// Whether an `ignore` line in go.mod hides \p Folder from wildcards.
bool PackageFinder::isIgnored(StringRef Folder) const {
  return any_of(Modules.mainModules(), [&](const auto &Main) {
    std::optional<StringRef> Rest = pathWithin(Folder, Main.Folder);
    return Rest && any_of(Main.File.Ignores, [&](const ModuleRef &Line) {
             StringRef Path = StringRef(Line.Path).rtrim('/');
             if (Path.consume_front("./"))
               return *Rest == Path;
             return *Rest == Path || Rest->ends_with(("/" + Path).str());
           });
  });
}

/// Visits \p Root and the folders of its module below it, less those in which
/// no import path can start with \p Prefix.
void PackageFinder::walk(const PackageLocation &Root, StringRef Prefix,
                         Visitor Visit) {
  if (Tree.hasGoFiles(Root.Folder))
    Visit(Root);
  for (const FileTree::Entry &Entry : Tree.list(Root.Folder)) {
    StringRef Name = Entry.Name;
    if (!Entry.IsFolder || Entry.IsLink || Name.starts_with(".") ||
        Name.starts_with("_") || Name == "testdata" ||
        (Name == "vendor" && !Root.Standard))
      continue;
    PackageLocation Child = Root;
    Child.ImportPath = joinPath(Root.ImportPath, Name);
    Child.Folder = joinPath(Root.Folder, Name);
    if ((Child.ImportPath.starts_with(Prefix) ||
         pathWithin(Prefix, Child.ImportPath)) &&
        !Tree.isFile(Child.Folder + "/go.mod") && !isIgnored(Child.Folder))
      walk(Child, Prefix, Visit);
  }
}

void PackageFinder::walkStandard(StringRef Prefix, Visitor Visit) {
  for (const std::string &Root : {LibraryRoot, OverridesRoot})
    walk({"", Root, LibraryGoVersion, /*Standard=*/true}, Prefix,
         [&](const PackageLocation &Met) {
           // These two folders only document what the compiler provides.
           if (Met.ImportPath.empty() || Met.ImportPath == "builtin" ||
               Met.ImportPath == "unsafe")
             return;
           if (auto Found = findStandard(Met.ImportPath))
             Visit(*Found);
         });
}

void PackageFinder::matchWildcard(StringRef Argument, Visitor Visit) {
  if (Argument == "std")
    return walkStandard("", Visit);

  if (!namesFolder(Argument)) {
    StringRef Prefix = Argument.split(Wildcard).first.rtrim('/');
    auto VisitMatch = [&](const PackageLocation &Met) {
      if (matchesPattern(Argument, Met.ImportPath))
        Visit(Met);
    };
    walkStandard(Prefix, VisitMatch);
    for (const PackageLocation &Root : Modules.rootsFor(Prefix))
      walk(Root, Prefix, [&](const PackageLocation &Met) {
        // A vendored folder does not say which module it is from.
        VisitMatch(Modules.find(Met.ImportPath, {}).value_or(Met));
      });
    return;
  }

  std::string Pattern = FileTree::resolve(Tree.workingDirectory(), Argument);
  StringRef Base = baseFolder(Pattern);
  if (Modules.mainModules().empty()) {
    Diags.report(diag::err_pattern_needs_module) << Argument;
    return;
  }
  SmallVector<StringRef> Roots;
  if (Modules.moduleOfFolder(Base))
    Roots.push_back(Base);
  for (const Workspace::MainModule &Main : Modules.mainModules())
    if (pathWithin(Main.Folder, Base))
      Roots.push_back(Main.Folder);
  for (StringRef Folder : Roots)
    if (std::optional<PackageLocation> Root = locateFolder(Folder))
      walk(*Root, "", [&](const PackageLocation &Met) {
        if (matchesPattern(Pattern, Met.Folder))
          Visit(Met);
      });
}

std::vector<PackageLocation>
PackageFinder::match(ArrayRef<std::string> Arguments, Filter IsBuildable) {
  if (!Tree.isFolder(LibraryRoot)) {
    Diags.report(diag::err_no_library) << LibraryRoot;
    return {};
  }
  auto Resolve = [&](StringRef Argument) {
    return FileTree::resolve(Tree.workingDirectory(), Argument);
  };
  auto NamesFile = [&](StringRef Argument) {
    // An import path may end in ".go" too, as github.com/nats-io/nats.go does.
    return Argument.ends_with(".go") &&
           (Tree.isFile(Resolve(Argument)) ||
            (!Tree.isFolder(Resolve(Argument)) &&
             (isFilePath(Argument) || looksStandard(Argument) ||
              !Argument.contains('/'))));
  };
  std::vector<PackageLocation> Result;
  if (any_of(Arguments, NamesFile)) {
    if (std::optional<PackageLocation> Files = matchFiles(Arguments))
      Result.push_back(*Files);
    return Result;
  }

  auto Anchor = find_if(Arguments, [&](auto &A) { return namesFolder(A); });
  if (!Modules.open(
          baseFolder(Resolve(Anchor == Arguments.end() ? "." : *Anchor))))
    return Result;

  StringSet<> Seen;
  auto Add = [&](const PackageLocation &Location) {
    if (!Seen.insert(Location.Folder).second)
      return;
    if (Location.Standalone &&
        any_of(Result, [](auto &Other) { return Other.Standalone; }))
      Diags.report(diag::err_pattern_needs_module)
          << Tree.display(Location.Folder);
    Result.push_back(Location);
  };
  for (StringRef Argument : Arguments) {
    if (Argument == "std" || Argument.contains(Wildcard)) {
      bool Matched = false;
      matchWildcard(Argument, [&](const PackageLocation &Met) {
        if (IsBuildable(Met)) {
          Matched = true;
          Add(Met);
        }
      });
      if (!Matched && !Diags.hasErrors())
        Diags.report(diag::err_no_match) << Argument;
      continue;
    }
    if (auto Found = namesFolder(Argument) ? locateFolder(Resolve(Argument))
                                           : find(Argument.rtrim('/'), {}))
      Add(*Found);
  }
  return Result;
}
