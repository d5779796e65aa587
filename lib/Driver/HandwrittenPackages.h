//===- HandwrittenPackages.h - The TypeScript packages in --gs-path -------===//

#ifndef GOSCRIPT_LIB_DRIVER_HANDWRITTENPACKAGES_H
#define GOSCRIPT_LIB_DRIVER_HANDWRITTENPACKAGES_H

#include "goscript/Driver/OutputFolder.h"
#include "goscript/Lower/Handwritten.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace goscript {

class DiagnosticEngine;
class SourceFile;

class HandwrittenPackages {
public:
  HandwrittenPackages(llvm::vfs::FileSystem &FS, DiagnosticEngine &Diags,
                      ArrayRef<std::string> Roots)
      : FS(FS), Diags(Diags), Roots(Roots) {}

  /// The module that replaces a package, or null.
  const HandwrittenModule *find(StringRef ImportPath);

  /// Adds a module's files and those of its dependencies to an output folder.
  void copy(StringRef ImportPath, OutputFiles &Files, SourceLoc UsedAt = {});

private:
  struct Package : HandwrittenModule {
    std::string Folder;
    std::vector<std::pair<std::string, SourceLoc>> Dependencies;
    bool IsCopied = false;
  };

  Package *open(StringRef ImportPath);
  std::string entryOf(StringRef Folder);
  const SourceFile *read(const Twine &Path, SourceLoc UsedAt = {});
  void readExports(Package &P, const SourceFile &Source,
                   llvm::StringSet<> &Seen);
  void readMeta(Package &P, const SourceFile &Source);
  void copyFolder(StringRef From, StringRef To, OutputFiles &Files);

  llvm::vfs::FileSystem &FS;
  DiagnosticEngine &Diags;
  ArrayRef<std::string> Roots;
  llvm::StringMap<std::optional<Package>> Known;
};

} // namespace goscript

#endif
