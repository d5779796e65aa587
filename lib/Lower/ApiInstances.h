//===- ApiInstances.h - Chooses the instances that a library exports ------===//
//
// A generic declaration is instantiated at types that can hold JavaScript's
// values: a parameter's constraint if that is an ordinary interface, its core
// type if it has one, and otherwise one type each for numbers, strings and
// bigints.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_LOWER_APIINSTANCES_H
#define GOSCRIPT_LIB_LOWER_APIINSTANCES_H

#include "goscript/Sema/Sema.h"

namespace goscript::lowering {

using TypeVector = SmallVector<const sema::Type *, 4>;

class ApiInstances {
public:
  explicit ApiInstances(sema::TypeContext &Types) : Types(Types) {}

  /// The lists of arguments. Empty if none fits, or if there would be too many.
  std::vector<TypeVector> of(sema::TypeList Params);
  /// The arguments as users see them: a parameter stays one where an interface
  /// stands in for it, and is added to \p Kept.
  TypeVector shown(sema::TypeList Params, sema::TypeList Args, bool OfFunction,
                   TypeVector &Kept);
  /// Whether the values in a call leave open which argument \p Param has.
  bool isAmbiguous(const sema::Type *Param, const sema::Signature *Sig);

private:
  const sema::Type *standIn(const sema::Type *Param);
  TypeVector kindsOf(const sema::Type *Param);

  sema::TypeContext &Types;
};

/// What JavaScript calls a type argument, as part of a name.
std::string suffixFor(const sema::Type *Arg);

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_APIINSTANCES_H
