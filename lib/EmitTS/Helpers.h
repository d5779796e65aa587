//===- Helpers.h - Binds the runtime's helpers to constants ---------------===//

#ifndef GOSCRIPT_LIB_EMITTS_HELPERS_H
#define GOSCRIPT_LIB_EMITTS_HELPERS_H

#include "goscript/Basic/LLVM.h"
#include <string>

namespace goscript::emit {

/// Rewrites each `$.name` in JavaScript as a constant `$$name`, which it
/// declares first. An engine checks a module's export at every use, and folds
/// a constant away.
std::string bindHelpers(StringRef Text);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_HELPERS_H
