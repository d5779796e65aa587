//===- FitRuntime.h - Makes the bundled runtime fast for one program ------===//

#ifndef GOSCRIPT_LIB_DRIVER_FITRUNTIME_H
#define GOSCRIPT_LIB_DRIVER_FITRUNTIME_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Driver/OutputFolder.h"

namespace goscript {

/// Adds the numbered copies of helpers that \p Program uses, such as
/// `$.addInt$3`, and moves the whole into a function. V8 takes every function
/// and `var` at the top of a module to be reassigned, and checks it at each
/// use. \p Bundle ends with its one list of exports.
std::string fitRuntime(StringRef Bundle, const OutputFiles &Program);

} // namespace goscript

#endif // GOSCRIPT_LIB_DRIVER_FITRUNTIME_H
