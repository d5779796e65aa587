//===- Unifier.cpp - Solves equations between types -----------------------===//

#include "Unifier.h"
#include "TypeSet.h"

using namespace goscript;
using namespace goscript::sema;

/// Equations that refer to each other can nest without end.
static constexpr unsigned MaxDepth = 500;

void Unifier::addParam(const Type *Param, const Type *Arg) {
  Slots.push_back(Params.size());
  Params.push_back(Param);
  Args.push_back(Arg);
}

bool Unifier::mentionsBound(const Type *T) const {
  bool Found = false;
  forEachTypeParam(T, [&](const Type *Param) { Found |= isBound(Param); });
  return Found;
}

unsigned Unifier::countUnknown() {
  return count_if(Slots, [&](unsigned Slot) { return !Args[Slot]; });
}

bool Unifier::unify(const Type *X, const Type *Y, Matching How) {
  if (X == Y || Solved.contains({X, Y, How}))
    return true;
  if (Depth == MaxDepth)
    return false;
  ++Depth;
  bool Result = unifyStep(X, Y, How);
  --Depth;
  if (Result && !isa<TypeParam>(X) && !isa<TypeParam>(Y))
    Solved.insert({X, Y, How});
  return Result;
}

bool Unifier::unifyMethods(const Type *T, const InterfaceType *I) {
  return all_of(I->Methods, [&](const InterfaceMethod &M) {
    LookupResult R = Types.lookupFieldOrMethod(T, M);
    return R && R.isPlainMethod() && unify(M.Sig, R.Ty, Exact);
  });
}

bool Unifier::unifyParams(const Type *X, const Type *Y, Matching How) {
  unsigned Keep = getSlot(X), Drop = getSlot(Y);
  if (Args[Keep] && Args[Drop])
    return unify(Args[Keep], Args[Drop], How);
  if (!Args[Keep])
    std::swap(Keep, Drop);
  std::replace(Slots.begin(), Slots.end(), Drop, Keep);
  return true;
}

bool Unifier::unifyWithParam(const Type *Param, const Type *T, Matching How) {
  const Type *Known = at(Param);
  if (!Known) {
    at(Param) = T;
    return true;
  }
  if (!unify(Known, T, How))
    return false;

  // The choice between the two must not depend on the order of arguments.
  auto *KnownI = Known->getAs<InterfaceType>(), *I = T->getAs<InterfaceType>();
  if (KnownI && I && isa<NamedType>(Known) && isa<NamedType>(T))
    return Known == T;
  if ((KnownI || I) &&
      (!KnownI || !I || KnownI->Methods.size() != I->Methods.size()))
    return false;
  auto *Chan = dyn_cast<ChanType>(T);
  if (How != Exact && !isa<NamedType>(Known) &&
      (isa<NamedType>(T) || (Chan && Chan->Dir != ChanDir::Both)))
    at(Param) = T;
  return true;
}

bool Unifier::unifyStep(const Type *X, const Type *Y, Matching How) {
  // A bound parameter goes on the left, and a defined type on the right.
  if (isa<NamedType>(X) || isBound(Y))
    std::swap(X, Y);
  if (isBound(X))
    return isBound(Y) ? unifyParams(X, Y, How) : unifyWithParam(X, Y, How);

  bool ByMethods = UsesMethods && How != Exact;
  if (How != Exact && isa<NamedType>(Y) && !isa<NamedType, TypeParam>(X) &&
      !(ByMethods && X->isInterface()))
    Y = Y->getUnderlying();
  if (X == Y)
    return true;

  if (ByMethods && (X->isInterface() || Y->isInterface())) {
    auto *I = X->getAs<InterfaceType>(), *J = Y->getAs<InterfaceType>();
    if (I && J && (I->IsComparable != J->IsComparable || I->Terms != J->Terms))
      return false;
    return I && (!J || I->Methods.size() <= J->Methods.size())
               ? unifyMethods(Y, I)
               : unifyMethods(X, J);
  }

  // An unbound type parameter stands for its core type.
  if (isa<TypeParam>(Y))
    std::swap(X, Y);
  if (isa<TypeParam>(X)) {
    const Type *Core = Types.getCoreType(X);
    return Core && unify(Core, Y, Assignable);
  }

  if (X->getKind() != Y->getKind())
    return false;
  bool IgnoresDirection = isa<ChanType>(X) && How != Exact;
  if (!IgnoresDirection && !haveSameShape(X, Y))
    return false;
  Matching PartsHow = isa<NamedType>(X)                        ? How
                      : How == Loose && !isa<InterfaceType>(X) ? Loose
                                                               : Exact;
  return allPartPairs(X, Y, [&](const Type *A, const Type *B) {
    return unify(A, B, PartsHow);
  });
}
