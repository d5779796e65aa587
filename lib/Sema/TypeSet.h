//===- TypeSet.h - The types that a constraint allows ---------------------===//

#ifndef GOSCRIPT_LIB_SEMA_TYPESET_H
#define GOSCRIPT_LIB_SEMA_TYPESET_H

#include "goscript/Sema/Type.h"

namespace goscript::sema {

/// A union of terms, none of which includes another.
using TermList = SmallVector<Term, 4>;

/// True if every type that \p Inner matches is matched by \p Outer.
bool includes(const Term &Outer, const Term &Inner);
bool includes(ArrayRef<Term> Outer, const Term &Inner);
void addTerm(TermList &Union, const Term &New);
TermList intersect(ArrayRef<Term> X, ArrayRef<Term> Y);
/// The underlying type that all of \p Terms share, or null.
const Type *getCoreOfTerms(ArrayRef<Term> Terms);

/// Tests \p T or, for a type parameter, each type that its constraint names.
/// False for a type parameter that names none.
bool allTypes(const Type *T, function_ref<bool(const Type *)> Test);

/// `all(T, &Type::isInteger)`
inline bool all(const Type *T, bool (Type::*Test)() const) {
  return allTypes(T, [&](const Type *Each) { return (Each->*Test)(); });
}

/// True if nil is a value of \p T.
bool hasNil(const Type *T);

/// True for a predeclared or defined type, and for a type parameter.
inline bool hasName(const Type *T) {
  return isa<BasicType, NamedType, TypeParam>(T);
}

/// Calls \p Visit on the types that \p T is directly made from. For a defined
/// type those are its type arguments.
void forEachPart(const Type *T, function_ref<void(const Type *)> Visit);

/// True if two types of one kind differ at most in their parts.
bool haveSameShape(const Type *X, const Type *Y, bool CompareTags = true);

/// Tests the matching parts of two types of the same shape.
bool allPartPairs(const Type *X, const Type *Y,
                  function_ref<bool(const Type *, const Type *)> Test);

/// Calls \p Visit on each type parameter that occurs in \p T.
void forEachTypeParam(const Type *T, function_ref<void(const Type *)> Visit);

} // namespace goscript::sema

#endif
