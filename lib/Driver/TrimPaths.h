//===- TrimPaths.h - Keeps this machine's paths out of the output ---------===//

#ifndef GOSCRIPT_LIB_DRIVER_TRIMPATHS_H
#define GOSCRIPT_LIB_DRIVER_TRIMPATHS_H

#include "goscript/IR/Module.h"
#include "goscript/Load/Loader.h"

namespace goscript {

/// Makes \p M name Go files by import path, as `go build -trimpath` does. No
/// debugger can find them then, so it also keeps the text of those that are
/// not from the standard library.
void trimPaths(ir::Module &M, ArrayRef<LoadedPackage *> Packages);

} // namespace goscript

#endif
