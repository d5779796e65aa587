//===- NewerLibrary.h - What Go 1.27 adds to the bundled library ----------===//

#ifndef GOSCRIPT_BASIC_NEWERLIBRARY_H
#define GOSCRIPT_BASIC_NEWERLIBRARY_H

#include "llvm/ADT/StringRef.h"

namespace goscript {

/// Whether Go 1.27 adds \p Name to the standard package \p Path. A field or
/// method is `Type.Name`, and an empty name is the package itself.
bool isInNewerLibrary(llvm::StringRef Path, llvm::StringRef Name = "");

} // namespace goscript

#endif
