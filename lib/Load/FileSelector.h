//===- FileSelector.h - Chooses and parses the files of a package ---------===//

#ifndef GOSCRIPT_LIB_LOAD_FILESELECTOR_H
#define GOSCRIPT_LIB_LOAD_FILESELECTOR_H

#include "PackageFinder.h"

namespace goscript {

class FileSelector {
public:
  struct Selection {
    /// The package's own files, and then its overrides.
    std::vector<LoadedFile> Files;
    bool HasAssembly = false;
    /// A file could not be read or parsed.
    bool IsBroken = false;
    bool SkippedTests = false;
    SourceLoc CgoImport;
  };

  FileSelector(FileTree &Tree, const PackageFinder &Finder,
               DiagnosticEngine &Diags, const LoadOptions &Options)
      : Tree(Tree), Finder(Finder), Diags(Diags), Tags(Options.Tags),
        NewestTags(Options.Tags, NewestGoVersion),
        OverrideFolders(Options.OverrideFolders) {}

  /// Whether select would find a file. It parses none.
  bool isBuildable(const PackageLocation &Package, bool WithTests);

  Selection select(const PackageLocation &Package, bool WithTests);

  ast::File *parse(const SourceFile &Source, bool LazyBodies);

private:
  bool isCandidate(const FileTree::Entry &Entry, StringRef Extension) const;
  std::string userOverrides(StringRef ImportPath);
  const BuildTags &tagsFor(const PackageLocation &Package) const;
  bool isSatisfied(const PackageLocation &Package, StringRef Path);
  std::optional<LoadedFile> loadFile(const PackageLocation &Package,
                                     StringRef Path);
  std::vector<LoadedFile> loadFolder(const PackageLocation &Package,
                                     StringRef Folder,
                                     function_ref<bool(StringRef)> IsWanted);

  FileTree &Tree;
  const PackageFinder &Finder;
  DiagnosticEngine &Diags;
  BuildTags Tags, NewestTags;
  ArrayRef<std::string> OverrideFolders;
  ast::Context Context;
  /// Whether the selection in progress has met a faulty file.
  bool SawFault = false;
};

} // namespace goscript

#endif
