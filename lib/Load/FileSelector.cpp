//===- FileSelector.cpp - Chooses and parses the files of a package -------===//

#include "FileSelector.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Parse/Parse.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace llvm;

/// A `//go:build` line cannot select a language older than the one that gave it
/// this meaning.
static constexpr unsigned OldestFileVersion = 21;

static bool isTestFile(StringRef Name) { return Name.ends_with("_test.go"); }

bool FileSelector::isCandidate(const FileTree::Entry &Entry,
                               StringRef Extension) const {
  return Entry.IsFile && Entry.Name.ends_with(Extension) &&
         Tags.matchesFileName(Entry.Name);
}

/// A module that allows an older Go has files for one, and those suit the
/// bundled library. A module that needs the newest Go has no others.
const BuildTags &FileSelector::tagsFor(const PackageLocation &Package) const {
  return Package.GoVersion > LibraryGoVersion ? NewestTags : Tags;
}

/// A faulty file counts, so that loading it reports the fault.
bool FileSelector::isSatisfied(const PackageLocation &Package, StringRef Path) {
  std::unique_ptr<MemoryBuffer> Buffer = Tree.read(Path, {});
  if (!Buffer)
    return true;
  FileConstraint Constraint = tagsFor(Package).evaluate(Buffer->getBuffer());
  return Constraint.Satisfied || Constraint.ErrorOffset;
}

bool FileSelector::isBuildable(const PackageLocation &Package, bool WithTests) {
  auto HasFile = [&](StringRef Folder) {
    return any_of(Tree.list(Folder), [&](const FileTree::Entry &Entry) {
      return isCandidate(Entry, ".go") &&
             (WithTests || !isTestFile(Entry.Name)) &&
             isSatisfied(Package, joinPath(Folder, Entry.Name));
    });
  };
  // runtime/cgo has a few files for every target, but is of no use without cgo.
  if (Package.Standard && Package.ImportPath == "runtime/cgo")
    return false;
  return HasFile(Package.Folder) ||
         (Package.Standard &&
          HasFile(Finder.overridesFolder(Package.ImportPath)));
}

ast::File *FileSelector::parse(const SourceFile &Source, bool LazyBodies) {
  return parseFile(Source, Context, Diags,
                   LazyBodies ? ParseMode::LazyBodies : ParseMode::Full);
}

std::optional<LoadedFile> FileSelector::loadFile(const PackageLocation &Package,
                                                 StringRef Path) {
  std::unique_ptr<MemoryBuffer> Buffer = Tree.read(Path, {});
  SawFault |= !Buffer;
  if (!Buffer)
    return std::nullopt;
  size_t Size = Buffer->getBufferSize();
  FileConstraint Constraint = tagsFor(Package).evaluate(Buffer->getBuffer());
  bool IsNamed = !Package.Files.empty();
  if (!Constraint.Satisfied && !Constraint.ErrorOffset && !IsNamed)
    return std::nullopt;

  const SourceFile *Source = Tree.addSource(Path, std::move(Buffer));
  SawFault |= !Source;
  if (!Source)
    return std::nullopt;
  if (Constraint.ErrorOffset) {
    size_t ByteOrderMark = Size - Source->getText().size();
    Diags.report(Source->getLoc(*Constraint.ErrorOffset - ByteOrderMark),
                 diag::err_build_line);
  }
  LoadedFile File{parse(*Source, Package.Standard), Package.GoVersion};
  if (Constraint.GoVersion)
    File.GoVersion = std::max(Constraint.GoVersion, OldestFileVersion);
  File.IsTest = isTestFile(Path);
  SawFault |= File.Syntax->HasErrors;
  return File;
}

std::vector<LoadedFile>
FileSelector::loadFolder(const PackageLocation &Package, StringRef Folder,
                         function_ref<bool(StringRef)> IsWanted) {
  std::vector<LoadedFile> Files;
  for (const FileTree::Entry &Entry : Tree.list(Folder))
    if (isCandidate(Entry, ".go") && IsWanted(Entry.Name))
      if (auto File = loadFile(Package, joinPath(Folder, Entry.Name)))
        Files.push_back(*File);
  return Files;
}

/// The folder of the user's overrides for a package, or "".
std::string FileSelector::userOverrides(StringRef ImportPath) {
  for (StringRef Root : OverrideFolders)
    if (std::string Folder = joinPath(Root, ImportPath);
        Tree.hasGoFiles(Folder))
      return Folder;
  return "";
}

FileSelector::Selection FileSelector::select(const PackageLocation &Package,
                                             bool WithTests) {
  Selection Result;
  SawFault = false;
  auto IsWanted = [&](StringRef Name) {
    bool Skip = !WithTests && isTestFile(Name);
    Result.SkippedTests |= Skip;
    return !Skip;
  };

  // A level can drop the files of those below it, so the highest comes first.
  std::vector<LoadedFile> Overrides;
  bool IsReplaced = false;
  SmallVector<StringRef> ReplacedFiles;
  auto AddOverrides = [&](StringRef Folder, uint8_t Level) {
    std::vector<LoadedFile> Files =
        loadFolder(Package, Folder, [&](StringRef Name) {
          return IsWanted(Name) && !is_contained(ReplacedFiles, Name);
        });
    for (LoadedFile &File : Files) {
      File.OverrideLevel = Level;
      for (const ast::Directive &Directive : File.Syntax->Directives) {
        IsReplaced |= Directive.Name == "goscript:replace-package";
        if (Directive.Name == "goscript:replace-file")
          SplitString(Directive.Args, ReplacedFiles);
      }
    }
    Overrides.insert(Overrides.begin(), Files.begin(), Files.end());
  };
  if (std::string Folder = userOverrides(Package.ImportPath); !Folder.empty())
    AddOverrides(Folder, 2);
  if (Package.Standard && !IsReplaced)
    AddOverrides(Finder.overridesFolder(Package.ImportPath), 1);

  if (!Package.Files.empty()) {
    for (StringRef Path : Package.Files)
      if (auto File = loadFile(Package, Path))
        Result.Files.push_back(*File);
  } else if (!IsReplaced || WithTests) {
    Result.Files = loadFolder(Package, Package.Folder, [&](StringRef Name) {
      return IsWanted(Name) && !is_contained(ReplacedFiles, Name) &&
             (!IsReplaced || isTestFile(Name));
    });
    Result.HasAssembly =
        any_of(Tree.list(Package.Folder), [&](const FileTree::Entry &Entry) {
          return isCandidate(Entry, ".s") &&
                 isSatisfied(Package, joinPath(Package.Folder, Entry.Name));
        });
  }

  erase_if(Result.Files, [&](const LoadedFile &File) {
    for (const ast::ImportSpec *Import : File.Syntax->Imports) {
      if (Import->Path == "C") {
        Result.CgoImport = Import->PathLoc;
        return true;
      }
    }
    // Of a replaced package's tests, only those of its public API still apply.
    return IsReplaced && !File.Syntax->Name->Name.ends_with("_test");
  });
  append_range(Result.Files, Overrides);
  Result.IsBroken = SawFault;
  return Result;
}
