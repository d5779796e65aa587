//===- Versions.h - Module versions and Go versions -----------------------===//

#ifndef GOSCRIPT_LOAD_VERSIONS_H
#define GOSCRIPT_LOAD_VERSIONS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace goscript {

/// Whether \p Version has the form vMAJOR.MINOR.PATCH[-PRERELEASE][+BUILD].
bool isModuleVersion(llvm::StringRef Version);

/// Orders two module versions by semantic-version precedence, like strcmp.
int compareModuleVersions(llvm::StringRef A, llvm::StringRef B);

/// The N of "1.N", "1.N.P" or "1.NrcP".
std::optional<unsigned> parseGoVersion(llvm::StringRef Text);

} // namespace goscript

#endif
