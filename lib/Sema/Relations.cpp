//===- Relations.cpp - Implements, assignable, convertible, comparable ----===//

#include "TypeSet.h"
#include "goscript/Sema/TypeContext.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace goscript;
using namespace goscript::sema;

const InterfaceMethod *TypeContext::findMissingMethod(const Type *T,
                                                      const InterfaceType *I) {
  for (const InterfaceMethod &M : I->Methods) {
    LookupResult R = lookupFieldOrMethod(T, M);
    if (!R || !R.isPlainMethod() ||
        (R.Ty != M.Sig && !R.Ty->hasErrors() && !M.Sig->hasErrors()))
      return &M;
  }
  return nullptr;
}

bool TypeContext::matchesConstraint(const Type *T, const InterfaceType *I,
                                    bool Strictly) {
  if (I->isEmpty())
    return true;
  auto *Param = dyn_cast<TypeParam>(T);
  const InterfaceType *Own =
      Param ? Param->getInterface() : T->getAs<InterfaceType>();
  // An empty type set is a subset of every other.
  if (Own && Own->HasTerms && Own->Terms.empty())
    return true;
  if (findMissingMethod(T, I))
    return false;
  if (I->IsComparable && !isComparable(T, Strictly))
    return false;
  if (!I->HasTerms)
    return true;
  if (!Own)
    return includes(I->Terms, {T, false});
  return Own->HasTerms && all_of(Own->Terms, [&](const Term &Each) {
           return includes(I->Terms, Each);
         });
}

bool TypeContext::implements(const Type *T, const InterfaceType *I) {
  return matchesConstraint(T, I, /*Strictly=*/true);
}

bool TypeContext::satisfies(const Type *T, const InterfaceType *I) {
  return matchesConstraint(T, I, /*Strictly=*/false);
}

static bool isComparableType(const Type *T, bool Strictly,
                             llvm::SmallPtrSetImpl<const Type *> &Seen) {
  const Type *U = T->getUnderlying();
  if (isa<BasicType, PointerType, ChanType>(U))
    return U->getKind() != TypeKind::UntypedNil;
  if (isa<SliceType, MapType, Signature>(U))
    return false;
  if (!Seen.insert(U).second)
    return true;
  if (auto *A = dyn_cast<ArrayType>(U))
    return isComparableType(A->Elem, Strictly, Seen);
  if (auto *S = dyn_cast<StructType>(U))
    return all_of(S->Fields, [&](const Field &F) {
      return isComparableType(F.Ty, Strictly, Seen);
    });

  auto *Param = dyn_cast<TypeParam>(U);
  if (!Param && !Strictly)
    return true;
  auto *I = Param ? Param->getInterface() : dyn_cast<InterfaceType>(U);
  if (!I)
    return false;
  if (I->Terms.empty())
    return I->IsComparable || I->hasErrors();
  return I->IsComparable || all_of(I->Terms, [&](const Term &Each) {
           return isComparableType(Each.Ty, /*Strictly=*/true, Seen);
         });
}

bool TypeContext::isComparable(const Type *T, bool Strictly) {
  llvm::SmallPtrSet<const Type *, 8> Seen;
  return isComparableType(T, Strictly, Seen);
}

bool TypeContext::isAssignable(const Type *From, const Type *To) {
  if (From == To)
    return true;
  const Type *FromU = From->getUnderlying(), *ToU = To->getUnderlying();
  bool OneIsLiteral = !hasName(From) || !hasName(To);
  if (FromU == ToU && OneIsLiteral)
    return true;
  if (auto *I = dyn_cast<InterfaceType>(ToU); I && implements(From, I))
    return true;
  auto *FromChan = dyn_cast<ChanType>(FromU);
  auto *ToChan = dyn_cast<ChanType>(ToU);
  if (FromChan && ToChan)
    return OneIsLiteral && FromChan->Dir == ChanDir::Both &&
           FromChan->Elem == ToChan->Elem;
  if (isa<TypeParam>(To) && !hasName(From))
    return allTypes(To, [&](const Type *T) { return isAssignable(From, T); });
  if (isa<TypeParam>(From) && !hasName(To))
    return allTypes(From, [&](const Type *T) { return isAssignable(T, To); });
  return false;
}

bool TypeContext::isIdenticalIgnoringTags(const Type *X, const Type *Y) {
  if (X == Y)
    return true;
  if (X->getKind() != Y->getKind() || hasName(X) || !haveSameShape(X, Y, false))
    return false;
  return allPartPairs(X, Y, [&](const Type *A, const Type *B) {
    return isIdenticalIgnoringTags(A, B);
  });
}

static bool isBytesOrRunes(const Type *T) {
  auto *S = T->getAs<SliceType>();
  return S && (S->Elem->is(TypeKind::Uint8) || S->Elem->is(TypeKind::Int32));
}

bool TypeContext::isConvertible(const Type *From, const Type *To) {
  if (isAssignable(From, To))
    return true;
  if (isa<TypeParam>(From))
    return allTypes(From, [&](const Type *T) { return isConvertible(T, To); });
  if (isa<TypeParam>(To))
    return allTypes(To, [&](const Type *T) { return isConvertible(From, T); });

  const Type *FromU = From->getUnderlying(), *ToU = To->getUnderlying();
  if (isIdenticalIgnoringTags(FromU, ToU))
    return true;
  if (isa<PointerType>(From) && isa<PointerType>(To) &&
      isIdenticalIgnoringTags(cast<PointerType>(From)->Elem->getUnderlying(),
                              cast<PointerType>(To)->Elem->getUnderlying()))
    return true;

  auto IsReal = [](const Type *T) { return T->isInteger() || T->isFloat(); };
  if ((IsReal(From) && IsReal(To)) || (From->isComplex() && To->isComplex()))
    return true;
  if (To->isString())
    return From->isInteger() || isBytesOrRunes(From);
  if (From->isString())
    return isBytesOrRunes(To);

  auto IsAddress = [](const Type *T) {
    return T->is(TypeKind::Pointer) || T->is(TypeKind::Uintptr);
  };
  if (To->is(TypeKind::UnsafePointer))
    return IsAddress(From);
  if (From->is(TypeKind::UnsafePointer))
    return IsAddress(To);

  auto *Slice = dyn_cast<SliceType>(FromU);
  auto *Ptr = dyn_cast<PointerType>(ToU);
  auto *Array = (Ptr ? Ptr->Elem : ToU)->getAs<ArrayType>();
  return Slice && Array && Slice->Elem == Array->Elem;
}

const Type *TypeContext::getCoreType(const Type *T) {
  if (auto *Param = dyn_cast<TypeParam>(T))
    return getCoreOfTerms(Param->getInterface()->Terms);
  return T->getUnderlying();
}
