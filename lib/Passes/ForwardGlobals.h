//===- ForwardGlobals.h - Removes variables that only fill another --------===//

#ifndef GOSCRIPT_LIB_PASSES_FORWARDGLOBALS_H
#define GOSCRIPT_LIB_PASSES_FORWARDGLOBALS_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// The global that a statement gives a value to, or null.
Global *assignedGlobal(const Node *Statement);

/// The last step of remove-dead, when only live code mentions a variable.
void forwardGlobals(Module &M);

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_FORWARDGLOBALS_H
