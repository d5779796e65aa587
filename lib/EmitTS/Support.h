//===- Support.h - How much of the runtime a program's start needs --------===//

#ifndef GOSCRIPT_LIB_EMITTS_SUPPORT_H
#define GOSCRIPT_LIB_EMITTS_SUPPORT_H

#include "goscript/IR/Module.h"

namespace goscript::emit {

/// Each includes those before it.
enum class Support : uint8_t {
  None,
  RuntimeErrors, ///< A report of one, which never becomes a Go value.
  Panics,        ///< The values that `panic` takes and `recover` gives.
  Scheduler,
};

/// \p Steps are the initialisers and `main`.
Support supportFor(const ir::Module &M, ArrayRef<const ir::Function *> Steps);

/// Whether it is likely to run for long enough to repay tuning the engine.
bool mayRunLong(const ir::Module &M);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_SUPPORT_H
