//===- BitSets.h - Recognises operations on one bit of a slice's element --===//

#ifndef GOSCRIPT_PASSES_HALVES_BITSETS_H
#define GOSCRIPT_PASSES_HALVES_BITSETS_H

#include "goscript/IR/Node.h"

namespace goscript::ir::halves {

/// It touches only one half of the element.
struct BitAccess {
  StringRef Helper; ///< In runtime/builtin/halves.ts.
  Node *Element = nullptr, *Count = nullptr;
  bool Negated = false;
};

/// Matches `s[i] |= 1<<n` and its kin with `^` and `&^`, and a comparison of
/// `s[i] & (1<<n)` or `s[i]>>n & 1` with a constant.
std::optional<BitAccess> matchBitAccess(const Node *N);

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_BITSETS_H
