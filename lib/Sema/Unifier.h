//===- Unifier.h - Solves equations between types -------------------------===//

#ifndef GOSCRIPT_LIB_SEMA_UNIFIER_H
#define GOSCRIPT_LIB_SEMA_UNIFIER_H

#include "goscript/Sema/TypeContext.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::sema {

/// The specification's type unification, for a list of bound type parameters.
class Unifier {
public:
  enum Matching {
    /// Loose at every level.
    Loose,
    /// Loose at the top, and exact for element types.
    Assignable,
    Exact,
  };

  /// Before Go 1.21, an interface unifies only with an identical one.
  Unifier(TypeContext &Types, bool UsesMethods)
      : Types(Types), UsesMethods(UsesMethods) {}

  /// Binds \p Param. \p Arg is its type argument, or null if that is unknown.
  void addParam(const Type *Param, const Type *Arg);
  TypeList getParams() const { return Params; }
  bool isBound(const Type *T) const { return is_contained(Params, T); }
  /// True if a bound type parameter occurs in \p T.
  bool mentionsBound(const Type *T) const;
  /// The argument for \p Param, or null.
  const Type *&at(const Type *Param) { return Args[getSlot(Param)]; }
  unsigned countUnknown();

  bool unify(const Type *X, const Type *Y, Matching How);
  /// True if \p T has each method of \p I, with a type that unifies.
  bool unifyMethods(const Type *T, const InterfaceType *I);

private:
  unsigned &getSlot(const Type *Param) {
    return Slots[find(Params, Param) - Params.begin()];
  }
  bool unifyStep(const Type *X, const Type *Y, Matching How);
  bool unifyParams(const Type *X, const Type *Y, Matching How);
  bool unifyWithParam(const Type *Param, const Type *T, Matching How);

  TypeContext &Types;
  bool UsesMethods;
  SmallVector<const Type *, 4> Params, Args;
  /// Indices into Args. Parameters that have been joined share one.
  SmallVector<unsigned, 4> Slots;
  /// Types share their parts, so each equation is solved once.
  llvm::SmallDenseSet<std::tuple<const Type *, const Type *, unsigned>, 8>
      Solved;
  unsigned Depth = 0;
};

} // namespace goscript::sema

#endif
