//===- Watch.h - goscript compile --watch and --json ----------------------===//

#ifndef GOSCRIPT_TOOLS_GOSCRIPT_WATCH_H
#define GOSCRIPT_TOOLS_GOSCRIPT_WATCH_H

#include "CommandLine.h"

namespace goscript::cli {

using CompileStep = function_ref<void(Invocation &, Compilation &)>;

/// Runs \p Compile and reports on it: once, or under --watch after each change.
int runCompiles(Invocation &Call, CompileStep Compile);

} // namespace goscript::cli

#endif
