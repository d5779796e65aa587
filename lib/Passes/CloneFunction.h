//===- CloneFunction.h - Copies a whole function --------------------------===//

#ifndef GOSCRIPT_PASSES_CLONEFUNCTION_H
#define GOSCRIPT_PASSES_CLONEFUNCTION_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// Adds a copy of a top-level function, with the literals inside it, that only
/// direct calls can reach. A Variant of `Async` turns `p.f` named `f` into
/// `p.f$async` named `fAsync`.
Function *cloneFunction(Module &M, const Function &F, StringRef Variant);

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_CLONEFUNCTION_H
