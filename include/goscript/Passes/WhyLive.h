//===- WhyLive.h - Explains what keeps a declaration ----------------------===//

#ifndef GOSCRIPT_PASSES_WHYLIVE_H
#define GOSCRIPT_PASSES_WHYLIVE_H

#include "goscript/IR/Module.h"

namespace goscript {
class SourceManager;
} // namespace goscript

namespace goscript::ir {

/// Prints a shortest chain from a root to the function, variable or package
/// that each of \p Names stands for, or says that the module has none.
void explainLiveness(Module &M, ArrayRef<std::string> Names,
                     const SourceManager &Sources, raw_ostream &OS);

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_WHYLIVE_H
