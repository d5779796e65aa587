//===- Hashes.h - Recognises the arithmetic of hashes ---------------------===//

#ifndef GOSCRIPT_PASSES_HALVES_HASHES_H
#define GOSCRIPT_PASSES_HALVES_HASHES_H

#include "goscript/IR/Node.h"

namespace goscript::ir::halves {

/// Whether it is an operator that gives an integer of 64 bits.
bool isArithmetic(const Node *N);

/// The operands of an operator, without a shift's count.
MutableArrayRef<Node *> termsOf(const Node *N);

/// A remainder, a quotient or a mask.
bool reduces(const Node *N);

/// Whether an expression scrambles a variable, as `h*31` and `h ^ h<<5` do.
bool scrambles(const Node *N, const Node *Var);

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_HASHES_H
