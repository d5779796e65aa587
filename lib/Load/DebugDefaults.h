//===- DebugDefaults.h - The GODEBUG settings that a program starts with --===//

#ifndef GOSCRIPT_LIB_LOAD_DEBUGDEFAULTS_H
#define GOSCRIPT_LIB_LOAD_DEBUGDEFAULTS_H

#include "FileTree.h"
#include "ModFile.h"
#include "goscript/Load/Loader.h"

namespace goscript {

/// An override for internal/goscript that states a program's build and GODEBUG
/// defaults, or "" if there are none. The defaults come from the `go` and
/// `godebug` lines of \p Main, which may be null, and from `//go:debug` in \p
/// Programs.
std::string generateDebugDefaults(const ModFile *Main,
                                  ArrayRef<const LoadedPackage *> Programs,
                                  FileTree &Tree, const LoadOptions &Options);

} // namespace goscript

#endif
