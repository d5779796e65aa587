//===- Workspace.h - The modules of a build -------------------------------===//

#ifndef GOSCRIPT_LIB_LOAD_WORKSPACE_H
#define GOSCRIPT_LIB_LOAD_WORKSPACE_H

#include "FileTree.h"
#include "ModFile.h"
#include "goscript/Load/Loader.h"
#include <map>

namespace goscript {

/// Finds the main modules, selects a version of each module that they need, and
/// maps import paths to folders.
class Workspace {
public:
  struct MainModule {
    std::string Folder;
    ModFile File;
  };

  Workspace(FileTree &Tree, DiagnosticEngine &Diags, const LoadOptions &Options)
      : Tree(Tree), Diags(Diags), Options(Options) {}

  /// Reads the go.work or go.mod that governs \p Folder, if there is one.
  /// Returns false after reporting an error.
  bool open(StringRef Folder);

  ArrayRef<MainModule> mainModules() const { return MainModules; }
  /// The go.work, or else the main module's go.mod, or null.
  const ModFile *governingFile() const {
    return Work ? &*Work : MainModules.empty() ? nullptr : &MainModules[0].File;
  }
  /// The main module that \p Folder belongs to, or null.
  const MainModule *moduleOfFolder(StringRef Folder);

  /// The package with that path, if a module has it. A module that cannot be
  /// had is reported at \p UsedAt.
  std::optional<PackageLocation> find(StringRef ImportPath, SourceLoc UsedAt);

  /// The root of each module that may hold packages starting with \p Prefix.
  std::vector<PackageLocation> rootsFor(StringRef Prefix);

private:
  std::optional<ModFile> readModFile(StringRef Path, ModFile::Kind Kind,
                                     SourceLoc UsedAt);
  bool checkGoVersion(const ModFile &File);
  bool addMainModule(StringRef Folder, SourceLoc UsedAt);
  void addReplacements(const ModFile &File, StringRef Folder);
  bool readVendorList();

  const ModuleRef &replacementOf(const ModuleRef &Module) const;
  const ModFile *modFileOf(const ModuleRef &Module, bool IsNeeded);
  void select(const ModuleRef &Module);
  void addRequirementsOf(const ModuleRef &Module, bool Transitively);
  const std::map<std::string, ModuleRef> &buildList();
  std::optional<PackageLocation> rootOf(const ModuleRef &Module,
                                        SourceLoc UsedAt);
  std::optional<PackageLocation> findIn(const PackageLocation &Root,
                                        StringRef ImportPath);

  FileTree &Tree;
  DiagnosticEngine &Diags;
  const LoadOptions &Options;

  /// The folder of go.work, or else of the only main module.
  std::string Root;
  std::optional<ModFile> Work;
  std::vector<MainModule> MainModules;
  /// By "path@version", or "path@" for every version.
  llvm::StringMap<ModuleRef> Replacements;
  llvm::StringSet<> Excluded;

  /// The Go version of each vendored package, if vendor/ is in use.
  std::optional<llvm::StringMap<unsigned>> Vendored;

  llvm::StringMap<std::optional<ModFile>> ModFiles;
  llvm::StringSet<> Expanded;
  std::optional<std::map<std::string, ModuleRef>> Selected;
  bool FetchedGraph = false;
};

} // namespace goscript

#endif
