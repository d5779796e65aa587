//===- RunVM.h - goscript run --vm ----------------------------------------===//

#ifndef GOSCRIPT_TOOLS_GOSCRIPT_RUNVM_H
#define GOSCRIPT_TOOLS_GOSCRIPT_RUNVM_H

#include "CommandLine.h"

namespace goscript::cli {

/// Whether the flags ask for the virtual machine. Reports those that need it
/// when they do not.
bool wantsVM(Invocation &Call);

/// Runs a lowered program, and returns the exit status.
int runInVM(Invocation &Call, Compilation &Program);

} // namespace goscript::cli

#endif
