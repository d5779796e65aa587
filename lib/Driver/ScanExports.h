//===- ScanExports.h - Finds what a TypeScript module exports -------------===//

#ifndef GOSCRIPT_LIB_DRIVER_SCANEXPORTS_H
#define GOSCRIPT_LIB_DRIVER_SCANEXPORTS_H

#include "goscript/Basic/SourceManager.h"
#include "goscript/Lower/Handwritten.h"

namespace goscript {

struct ModuleExports {
  llvm::StringMap<HandwrittenModule::Export> Values;
  /// The specifier of each `export * from`, and its place.
  std::vector<std::pair<StringRef, SourceLoc>> Stars;
};

/// Reads declarations by their tokens and brackets, and does not check syntax.
ModuleExports scanExports(const SourceFile &Source);

} // namespace goscript

#endif
