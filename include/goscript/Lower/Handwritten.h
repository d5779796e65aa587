//===- Handwritten.h - What a TypeScript package offers in place of Go ----===//

#ifndef GOSCRIPT_LOWER_HANDWRITTEN_H
#define GOSCRIPT_LOWER_HANDWRITTEN_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace goscript {

struct HandwrittenModule {
  struct Export {
    SourceLoc Loc;
    /// For a function, how many arguments it cannot do without.
    unsigned RequiredParameters = 0;
    /// It is declared `async`.
    bool IsAsync = false;
    /// A class or object whose members are all in Exports.
    bool ListsMembers = false;
  };

  /// The name of the file to import: index.ts or index.js.
  std::string Entry;
  /// The start of that file.
  SourceLoc Loc;
  /// A member of a class or object is listed as `Name.member`.
  llvm::StringMap<Export> Exports;
  /// From meta.json, with the place of each name.
  llvm::StringMap<SourceLoc> Async, AsyncWithCallback;
};

} // namespace goscript

#endif // GOSCRIPT_LOWER_HANDWRITTEN_H
