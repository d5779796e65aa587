//===- FileTree.h - Cached access to folders and files --------------------===//

#ifndef GOSCRIPT_LIB_LOAD_FILETREE_H
#define GOSCRIPT_LIB_LOAD_FILETREE_H

#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace goscript {

class DiagnosticEngine;

/// Joins paths with '/'. Either may be empty.
std::string joinPath(StringRef Front, StringRef Back);

/// What follows \p Prefix and a slash in \p Path; empty if they are equal, and
/// nothing if \p Path is not inside \p Prefix.
std::optional<StringRef> pathWithin(StringRef Path, StringRef Prefix);

/// Reads each folder once. All paths are absolute unless stated.
class FileTree {
public:
  struct Entry {
    std::string Name;
    /// These two describe the target of a symbolic link.
    bool IsFolder = false, IsFile = false;
    bool IsLink = false;
  };

  FileTree(llvm::vfs::FileSystem &FS, DiagnosticEngine &Diags);

  StringRef workingDirectory() const { return WorkingDirectory; }
  /// Resolves \p Path against \p Base, and removes "." and "..".
  static std::string resolve(StringRef Base, StringRef Path);
  /// The path as messages show it: relative, if it is in the working directory.
  StringRef display(StringRef Path) const;

  /// The entries sorted by name. A folder that cannot be read has none.
  ArrayRef<Entry> list(StringRef Folder);
  bool hasGoFiles(StringRef Folder);
  bool isFile(const Twine &Path);
  bool isFolder(const Twine &Path);
  /// The nearest folder at or above \p Folder with that file, or "".
  StringRef findUpward(StringRef Folder, StringRef FileName);

  /// These return null after reporting an error at \p UsedAt.
  std::unique_ptr<llvm::MemoryBuffer> read(StringRef Path, SourceLoc UsedAt);
  const SourceFile *readSource(StringRef Path, SourceLoc UsedAt);
  const SourceFile *addSource(StringRef Path,
                              std::unique_ptr<llvm::MemoryBuffer> Buffer);

private:
  llvm::vfs::FileSystem &FS;
  DiagnosticEngine &Diags;
  std::string WorkingDirectory;
  llvm::StringMap<std::vector<Entry>> Folders;
};

} // namespace goscript

#endif
