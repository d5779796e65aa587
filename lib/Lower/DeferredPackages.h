//===- DeferredPackages.h - Packages that load at the first call ----------===//

#ifndef GOSCRIPT_LIB_LOWER_DEFERREDPACKAGES_H
#define GOSCRIPT_LIB_LOWER_DEFERREDPACKAGES_H

#include "Program.h"

namespace goscript::lowering {

/// Applies LowerInput::DeferredFunctions to a module that is otherwise
/// complete.
void deferPackages(Program &P);

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_DEFERREDPACKAGES_H
