//===- PruneRuntime.h - Cuts the runtime down to what a program uses ------===//

#ifndef GOSCRIPT_LIB_DRIVER_PRUNERUNTIME_H
#define GOSCRIPT_LIB_DRIVER_PRUNERUNTIME_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Driver/OutputFolder.h"

namespace goscript {

/// Visits each `$.name` or `$.name$3`, with `name` and any `$3`.
void forEachHelper(const OutputFiles &Program,
                   function_ref<void(StringRef Name, StringRef Number)> Visit);

/// Removes the declarations and modules of \p Runtime that \p Program does not
/// reach through the exports of the module \p Entry.
void pruneRuntime(OutputFiles &Runtime, StringRef Entry,
                  const OutputFiles &Program);

} // namespace goscript

#endif
