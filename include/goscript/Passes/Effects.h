//===- Effects.h - What evaluating a node can do --------------------------===//

#ifndef GOSCRIPT_PASSES_EFFECTS_H
#define GOSCRIPT_PASSES_EFFECTS_H

#include "goscript/Passes/CallTargets.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::ir {

/// A set of classes of memory, one in each bit. Go's types keep them apart: a
/// field never overlaps a field of another name, an element or a variable.
/// Names are hashed into the bits, so unrelated ones may share a class.
using Locations = uint64_t;

struct Effects {
  Locations Reads = 0;
  Locations Writes = 0; ///< Output counts as a location too.
  /// Every nil dereference gives the same panic, so their order is hidden.
  bool NilPanic = false;
  bool OtherPanic = false;

  static Effects all() { return {~Locations(0), ~Locations(0), true, true}; }

  bool mayPanic() const { return NilPanic || OtherPanic; }
  /// Whether it matters that the code runs, even if its value is unused.
  bool isVisible() const { return Writes || mayPanic(); }

  bool operator==(const Effects &) const = default;
  Effects operator|(const Effects &E) const {
    return {Reads | E.Reads, Writes | E.Writes, NilPanic || E.NilPanic,
            OtherPanic || E.OtherPanic};
  }
  Effects &operator|=(const Effects &E) { return *this = *this | E; }
};

/// Whether code with these effects may run in either order.
bool commute(const Effects &A, const Effects &B);

/// Whether a node only locates its first operand, and does not read it.
inline bool locatesOperand(const Node *N) {
  return N->is(Op::Field) || N->is(Op::ArrayIndex) || N->is(Op::AddrOf) ||
         N->is(Op::Set) || N->is(Op::Rebind);
}

/// Says which locals count as memory. The others cause no effects.
using IsSharedFn = function_ref<bool(const Local *)>;

/// Summarises each function with all that it may call. Suspending has every
/// effect.
class EffectAnalysis {
public:
  explicit EffectAnalysis(const Module &M);

  const CallTargets &targets() const { return Targets; }

  /// The memory that makes up a struct or an array of this type.
  Locations locationsIn(const Type *Aggregate) const;

  /// Of the operation alone. Located says that a place is not read.
  Effects ofOperation(Node *N, bool Located, IsSharedFn IsShared) const;
  /// Of a node with its operands.
  Effects ofTree(Node *N, IsSharedFn IsShared) const;

private:
  void observeUnsafe(const Node *N);
  void makeWild(const Type *T);
  void summarize(ArrayRef<const Function *> Functions);

  Locations fieldClass(const Field &F) const;
  Locations elementClass(const Type *Elem) const;
  Locations locationsOf(Node *Place, IsSharedFn IsShared) const;
  Effects ofCall(const Node *Call) const;
  void walkOperations(Node *N, bool Located,
                      function_ref<bool(Node *, bool)> Visit) const;

  CallTargets Targets;
  DenseMap<Callee, Effects> Summaries;
  /// What package unsafe lets overlap any other memory.
  llvm::DenseSet<StringRef> WildFields;
  llvm::DenseSet<const Type *> WildTypes;
  bool WildElements = false, AllWild = false;
  mutable DenseMap<const Type *, Locations> Aggregates;
};

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_EFFECTS_H
