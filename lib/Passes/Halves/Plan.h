//===- Plan.h - Chooses the 64-bit values that are not to be bigints ------===//

#ifndef GOSCRIPT_PASSES_HALVES_PLAN_H
#define GOSCRIPT_PASSES_HALVES_PLAN_H

#include "Limits.h"

namespace goscript::ir::halves {

struct Plan {
  llvm::DenseSet<Subject> Split;
  /// Locals that a call may change.
  llvm::DenseSet<const Local *> Shared;

  bool splits(const void *Thing, unsigned Index = 0) const {
    return Split.contains({Thing, Index});
  }
};

Plan makePlan(Module &M);

struct NumberPlan {
  llvm::DenseSet<Subject> Chosen;
  bool ChangesMaps = false;
  /// The functions to rewrite.
  std::vector<Function *> Users;
};

NumberPlan makeNumberPlan(Module &M);

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_PLAN_H
