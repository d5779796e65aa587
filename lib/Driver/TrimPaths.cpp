//===- TrimPaths.cpp - Keeps this machine's paths out of the output -------===//

#include "TrimPaths.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace goscript;

/// Line endings depend on the machine too.
static std::string withUnixLines(StringRef Text) {
  std::string Out;
  Out.reserve(Text.size() + 1);
  for (StringRef Line : llvm::split(Text.rtrim("\r\n"), '\n'))
    (Out += Line.rtrim('\r')) += '\n';
  return Out;
}

void goscript::trimPaths(ir::Module &M, ArrayRef<LoadedPackage *> Packages) {
  for (const LoadedPackage *Package : Packages)
    for (const LoadedFile &File : Package->Sources) {
      const SourceFile &Source = *File.Syntax->Source;
      std::string Folder = Package->Standalone ? "." : Package->ImportPath;
      if (File.OverrideLevel)
        Folder += File.OverrideLevel == 1 ? "/_override" : "/_gs-path";
      M.TrimmedFolders.try_emplace(
          llvm::sys::path::parent_path(Source.getPath()), M.save(Folder));
      if (!Package->Standard)
        M.SourceTexts[M.recordedPath(Source.getPath())] =
            M.save(withUnixLines(Source.getText()));
    }
}
