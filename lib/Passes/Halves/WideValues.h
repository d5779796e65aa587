//===- WideValues.h - Guesses which 64-bit values use all their bits ------===//

#ifndef GOSCRIPT_PASSES_HALVES_WIDEVALUES_H
#define GOSCRIPT_PASSES_HALVES_WIDEVALUES_H

#include "Limits.h"

namespace goscript::ir::halves {

/// The variables, results and operations that probably go beyond the safe
/// integers, or that are sets of bits. A wrong guess costs only time.
llvm::DenseSet<Subject> findWideValues(const Module &M,
                                       ArrayRef<Function *> Users);

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_WIDEVALUES_H
