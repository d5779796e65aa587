//===- ModFile.h - Reads go.mod and go.work -------------------------------===//

#ifndef GOSCRIPT_LIB_LOAD_MODFILE_H
#define GOSCRIPT_LIB_LOAD_MODFILE_H

#include "goscript/Basic/SourceManager.h"

namespace goscript {

class DiagnosticEngine;

/// A module at a version, or a folder if the version is empty.
struct ModuleRef {
  std::string Path, Version;
  SourceLoc Loc;

  std::string str() const { return Path + "@" + Version; }
};

struct ModFile {
  enum Kind {
    Main,
    Work,
    /// Only `module`, `go` and `require` count in a dependency's go.mod.
    Dependency,
  };

  struct Replacement {
    /// An empty version stands for all versions.
    ModuleRef From;
    ModuleRef To;
  };

  std::string ModulePath;
  /// The N of `go 1.N`. Go takes a module with no such line to be for 1.16.
  unsigned GoVersion = 16;
  SourceLoc GoLoc;
  std::vector<ModuleRef> Requires, Excludes, Uses, Ignores;
  std::vector<Replacement> Replaces;
  /// Each is "name=value".
  std::vector<std::string> DebugSettings;

  /// Whether the file lists its indirect requirements too.
  bool isPruned() const { return GoVersion >= 17; }

  /// Returns nothing after reporting an error.
  static std::optional<ModFile> parse(const SourceFile &Source, Kind FileKind,
                                      DiagnosticEngine &Diags);
};

/// Whether \p Path is ".", "..", or starts with "./", "../" or "/".
bool isFilePath(StringRef Path);

/// Whether Go accepts \p Path as the path of a package or module.
bool isValidImportPath(StringRef Path);

/// Takes the next word from \p Text: a quoted string, or else what lies before
/// the next space. Returns nothing if the quoting is malformed.
std::optional<std::string> takeWord(StringRef &Text);

} // namespace goscript

#endif
