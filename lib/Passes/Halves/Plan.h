//===- Plan.h - Chooses the 64-bit values to keep as two halves -----------===//

#ifndef GOSCRIPT_PASSES_HALVES_PLAN_H
#define GOSCRIPT_PASSES_HALVES_PLAN_H

#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::ir::halves {

/// Whether JavaScript holds a value of this type as a bigint.
inline bool isLong(const Type *T) {
  return T->is(TypeKind::Int64) || T->is(TypeKind::Uint64);
}

/// An operation, a local or a global with 0; or a struct with the index of a
/// field; or a function with the index of a result.
using Subject = std::pair<const void *, unsigned>;

struct Plan {
  llvm::DenseSet<Subject> Split;
  /// Locals that a call may change.
  llvm::DenseSet<const Local *> Shared;

  bool splits(const void *Thing, unsigned Index = 0) const {
    return Split.contains({Thing, Index});
  }
};

Plan makePlan(Module &M);

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_PLAN_H
