//===- Heat.h - Guesses which code runs often -----------------------------===//

#ifndef GOSCRIPT_LIB_PASSES_HEAT_H
#define GOSCRIPT_LIB_PASSES_HEAT_H

#include "goscript/IR/Module.h"
#include "llvm/ADT/SetVector.h"

namespace goscript::ir {

/// How many times a loop is taken to run.
inline constexpr int LoopWeight = 8;

/// How often code runs that is this deep in loops.
int64_t loopWeight(unsigned Depth);

using FunctionSet = llvm::SetVector<const Function *>;

/// The functions that a loop or a recursion calls, directly or through others.
/// It looks only at files that Considers accepts.
FunctionSet findHotFunctions(const Module &M,
                             function_ref<bool(const File *)> Considers);
FunctionSet findHotFunctions(const Module &M);

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_HEAT_H
