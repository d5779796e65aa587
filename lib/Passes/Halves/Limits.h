//===- Limits.h - The 64-bit values that have to stay bigints -------------===//

#ifndef GOSCRIPT_PASSES_HALVES_LIMITS_H
#define GOSCRIPT_PASSES_HALVES_LIMITS_H

#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"

namespace goscript::ir::halves {

/// Whether JavaScript holds a value of this type as a bigint.
inline bool isLong(const Type *T) {
  return T->is(TypeKind::Int64) || T->is(TypeKind::Uint64);
}

/// Whether it computes with such values, or compares them.
inline bool isLongOperator(const Node *N) {
  return N->has(Sized) && isLong(N->op(0)->Ty);
}

/// The values that the operand of a `return` lists.
inline ArrayRef<Node *> resultsOf(Node *const &Value) {
  return Value->is(Op::TupleMake) ? Value->Ops : ArrayRef(Value);
}

/// An operation, a local or a global with 0; or a struct with the index of a
/// field; or a function with the index of a result; or a map type with a part.
using Subject = std::pair<const void *, unsigned>;
enum MapPart : unsigned { MapValues, MapKeys };

/// Of a local, a global, a field or an element.
std::optional<Subject> variableOf(const Node *N);

/// What a bigint may become.
enum class Form : uint8_t { Halves, Number };

class Limits {
public:
  /// Declarations keep their form unless \p Considers accepts their file.
  Limits(Module &M, Form To, bool (*Considers)(const File *));

  bool fixes(Subject S) const { return Fixed.contains(S); }
  bool fixesField(const Type *Struct, unsigned Index);
  bool fixesMap(const Type *Map) const;

  /// Locals that a call may change.
  llvm::DenseSet<const Local *> Shared;
  /// The functions, and function literals, that have a 64-bit value.
  std::vector<Function *> Users;

private:
  void survey(Function *F);
  void survey(Node *N, Function *F, bool &HasLong);
  void fixSignature(const Function *F);
  void fixFields(const Type *T, bool ThroughPointers);
  void fixSharedStructs(const Module &M);
  void countShapes(const Type *T);
  void fixMapsIn(const Type *T);

  const Form To;
  bool (*const Considers)(const File *);
  llvm::DenseSet<Subject> Fixed;
  llvm::DenseSet<std::pair<const Type *, unsigned>> FixedTypes;

  bool HasHost = false, MakesStructs = false;
  /// The types from which reflection can start, and all that it can reach.
  llvm::DenseSet<const Type *> Reflected, Counted;
  /// Types that something spells which cannot change, with their unnamed parts.
  llvm::DenseSet<const Type *> Spelled;
  /// How many structs of each shape it can reach, and so convert.
  DenseMap<llvm::hash_code, unsigned> Shapes;
  DenseMap<const Type *, bool> HasLookalike;
};

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_LIMITS_H
