//===- Targets.h - What the fuzzer feeds its input to ---------------------===//

#ifndef GOSCRIPT_TOOLS_GSFUZZ_TARGETS_H
#define GOSCRIPT_TOOLS_GSFUZZ_TARGETS_H

#include "goscript/Basic/LLVM.h"

namespace goscript::fuzz {

/// Takes one file, which lines of the form `//--- PATH` may follow with others.
using Target = void (*)(StringRef Input, StringRef ShareFolder);

/// Null if no target has that name.
Target findTarget(StringRef Name);

} // namespace goscript::fuzz

#endif
