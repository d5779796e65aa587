//===- Loader.h - Finds and parses the packages of a build ----------------===//

#ifndef GOSCRIPT_LOAD_LOADER_H
#define GOSCRIPT_LOAD_LOADER_H

#include "goscript/AST/AST.h"
#include "goscript/Load/BuildConstraints.h"
#include <functional>
#include <memory>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace goscript {

class DiagnosticEngine;

/// The N of the newest language version, Go 1.N, that a module may ask for.
constexpr unsigned NewestGoVersion = 27;

struct LoadOptions {
  /// Holds go/src and overrides.
  std::string ShareFolder;
  /// The user's overrides, as absolute paths. The first folder that has any for
  /// a package is the one that applies to it.
  std::vector<std::string> OverrideFolders;
  std::vector<std::string> Tags;
  /// The language version of the requested packages, in place of go.mod's.
  std::optional<unsigned> GoVersion;
  /// As in GOWORK: a file, "off", or empty to search for one.
  std::string WorkFile;
  /// Whether vendor/ is used. By default it is if it exists.
  std::optional<bool> UseVendor;
  std::string ModuleCache;
  /// Tries to bring "path@version" into the cache, or with no module, all that
  /// the go.mod or go.work in the folder needs.
  std::function<void(StringRef Folder, StringRef Module)> Fetch;
};

/// Where the files of a package are.
struct PackageLocation {
  std::string ImportPath;
  /// An absolute path.
  std::string Folder;
  /// The N of its module's `go 1.N`.
  unsigned GoVersion = LibraryGoVersion;
  bool Standard = false;
  /// It is in no module, so it cannot be imported and its path is made up.
  bool Standalone = false;
  /// The files named on the command line, if not all of the folder is meant.
  std::vector<std::string> Files;
};

struct LoadedFile {
  ast::File *Syntax = nullptr;
  /// The N of its language version, Go 1.N.
  unsigned GoVersion = 0;
  /// Its declarations replace those of the same names at lower levels. The
  /// package's own files are at 0, our overrides at 1, and the user's at 2.
  uint8_t OverrideLevel = 0;
  bool IsTest = false;
};

/// The files that a `//go:embed` variable holds.
struct Embedding {
  struct File {
    /// Relative to the package's folder.
    std::string Name;
    std::string Data;
  };

  const ast::ValueSpec *Variable = nullptr;
  /// Sorted by name.
  std::vector<File> Files;
};

struct LoadedPackage : PackageLocation {
  explicit LoadedPackage(const PackageLocation &Location)
      : PackageLocation(Location) {}

  StringRef Name;
  /// The package's own files in order of name, and then its overrides.
  std::vector<LoadedFile> Sources;
  /// By the path as written. "unsafe" is left out, and a failure is null.
  llvm::StringMap<LoadedPackage *> Imports;
  std::vector<Embedding> Embeddings;

  bool Requested = false;
  /// An error was reported that leaves its files unfit for type checking.
  bool IsBroken = false;
  bool HasAssembly = false;
  /// An `import "C"`. As in Go without cgo, that file is left out.
  SourceLoc CgoImport;

  /// The first import that led here. Null for a root.
  const LoadedPackage *Importer = nullptr;
  SourceLoc ImportedAt;
};

/// Adds notes to the last diagnostic that show which imports led to \p Package.
void noteImportChain(const LoadedPackage &Package, DiagnosticEngine &Diags);

/// Owns the syntax trees of one program. Problems go to the DiagnosticEngine.
/// The bodies of standard-library functions are left for `parseBody`.
class Loader {
public:
  Loader(llvm::vfs::FileSystem &FS, DiagnosticEngine &Diags,
         LoadOptions Options);
  ~Loader();

  /// Resolves a command line: Go files, or else folders, import paths and
  /// patterns. The first that is a path on disk, or else the working directory,
  /// chooses the main module. Call this once, before the other members.
  std::vector<PackageLocation> match(ArrayRef<std::string> Arguments,
                                     bool WithTests = false);

  /// Loads a requested package and all that it imports. Returns null if the
  /// folder has only tests.
  LoadedPackage *load(const PackageLocation &Location);

  /// Loads a package with its own tests, and its external test package. Either
  /// may be null.
  std::pair<LoadedPackage *, LoadedPackage *>
  loadWithTests(const PackageLocation &Location);

  /// Loads a generated `main` package, which may import any loaded package.
  LoadedPackage *loadGenerated(StringRef FileName, StringRef Text);

  /// Builds in the GODEBUG defaults. Call this once, after loading. The
  /// `//go:debug` lines of \p Programs count.
  void applyDebugDefaults(ArrayRef<const LoadedPackage *> Programs);

  /// Each package comes after those that it imports. `runtime` is among them.
  ArrayRef<LoadedPackage *> packages() const;

private:
  class Impl;
  std::unique_ptr<Impl> Self;
};

} // namespace goscript

#endif
