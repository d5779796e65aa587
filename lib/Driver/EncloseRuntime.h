//===- EncloseRuntime.h - Moves the bundled runtime into a function -------===//

#ifndef GOSCRIPT_LIB_DRIVER_ENCLOSERUNTIME_H
#define GOSCRIPT_LIB_DRIVER_ENCLOSERUNTIME_H

#include "goscript/Basic/LLVM.h"
#include <string>

namespace goscript {

/// V8 takes every function and `var` at the top of a module to be reassigned,
/// and checks it at each use. Inside a function it sees that they are constant.
/// \p Bundle ends with its one list of exports.
std::string encloseRuntime(StringRef Bundle);

} // namespace goscript

#endif // GOSCRIPT_LIB_DRIVER_ENCLOSERUNTIME_H
