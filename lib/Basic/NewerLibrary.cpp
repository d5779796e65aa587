//===- NewerLibrary.cpp - What Go 1.27 adds to the bundled library --------===//

#include "goscript/Basic/NewerLibrary.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

bool goscript::isInNewerLibrary(StringRef Path, StringRef Name) {
  static constexpr std::pair<StringRef, StringRef> Additions[] = {
#include "NewerLibrary.def"
  };
  return llvm::is_contained(Additions, std::pair(Path, Name));
}
