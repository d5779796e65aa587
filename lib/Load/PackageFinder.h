//===- PackageFinder.h - From patterns and import paths to folders --------===//

#ifndef GOSCRIPT_LIB_LOAD_PACKAGEFINDER_H
#define GOSCRIPT_LIB_LOAD_PACKAGEFINDER_H

#include "Workspace.h"

namespace goscript {

class PackageFinder {
public:
  /// Whether a folder that a wildcard meets has files for this build.
  using Filter = function_ref<bool(const PackageLocation &)>;

  PackageFinder(FileTree &Tree, DiagnosticEngine &Diags,
                const LoadOptions &Options);

  /// See Loader::match.
  std::vector<PackageLocation> match(ArrayRef<std::string> Arguments,
                                     Filter IsBuildable);

  std::optional<PackageLocation> findStandard(StringRef ImportPath);
  /// Returns nothing after reporting an error at \p UsedAt.
  std::optional<PackageLocation> find(StringRef ImportPath, SourceLoc UsedAt);

  const ModFile *governingFile() const { return Modules.governingFile(); }

  std::string overridesFolder(StringRef ImportPath) const {
    return joinPath(OverridesRoot, ImportPath);
  }

private:
  using Visitor = function_ref<void(const PackageLocation &)>;

  bool namesFolder(StringRef Argument);
  std::optional<PackageLocation> matchFiles(ArrayRef<std::string> Arguments);
  std::optional<PackageLocation> locateFolder(StringRef Folder);
  void matchWildcard(StringRef Argument, Visitor Visit);
  void walk(const PackageLocation &Root, StringRef Prefix, Visitor Visit);
  void walkStandard(StringRef Prefix, Visitor Visit);
  bool isIgnored(StringRef Folder) const;

  FileTree &Tree;
  DiagnosticEngine &Diags;
  Workspace Modules;
  std::string LibraryRoot, OverridesRoot;
};

} // namespace goscript

#endif
