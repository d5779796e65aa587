//===- Effects.h - What evaluating a node can do --------------------------===//

#ifndef GOSCRIPT_PASSES_EFFECTS_H
#define GOSCRIPT_PASSES_EFFECTS_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// A set of effects. Locals are left out: see LocalUses.
using Effects = uint8_t;

namespace effect {
enum : Effects {
  Reads = 1 << 0,
  /// Changes memory or the outside world.
  Writes = 1 << 1,
  /// With Writes: may change part of a struct or an array.
  WritesAggregate = 1 << 2,
  /// With Writes: may change an element of a slice, and so of an array.
  WritesElement = 1 << 3,
  /// Every nil dereference gives the same panic, so their order is hidden.
  NilPanic = 1 << 4,
  OtherPanic = 1 << 5,

  Panics = NilPanic | OtherPanic,
  AnyWrite = Writes | WritesAggregate | WritesElement,
  All = Reads | AnyWrite | Panics,
};
} // namespace effect

/// Whether code with these effects may run in either order.
bool commute(Effects A, Effects B);

/// The variable, `deref` or other node of which N selects a field or an array
/// element. N itself if it is neither.
Node *rootOf(Node *N);

/// What storing into a place does, apart from finding the place.
Effects storeEffects(Node *Place);

/// Summarises each top-level function, through its direct calls. Suspending,
/// and calling anything else, have every effect.
class EffectAnalysis {
public:
  explicit EffectAnalysis(const Module &M);

  /// Of the operation alone, without its operands.
  Effects ofOperation(const Node *N) const;
  /// Of a node with its operands.
  Effects ofTree(Node *N) const;

private:
  DenseMap<const Function *, Effects> Summaries;
};

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_EFFECTS_H
