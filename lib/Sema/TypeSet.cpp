//===- TypeSet.cpp - The types that a constraint allows -------------------===//

#include "TypeSet.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace goscript;
using namespace goscript::sema;

bool sema::includes(const Term &Outer, const Term &Inner) {
  return Outer.Tilde ? Outer.Ty == Inner.Ty->getUnderlying() : Outer == Inner;
}

bool sema::includes(ArrayRef<Term> Outer, const Term &Inner) {
  return any_of(Outer, [&](const Term &T) { return includes(T, Inner); });
}

void sema::addTerm(TermList &Union, const Term &New) {
  if (includes(Union, New))
    return;
  erase_if(Union, [&](const Term &Old) { return includes(New, Old); });
  Union.push_back(New);
}

TermList sema::intersect(ArrayRef<Term> X, ArrayRef<Term> Y) {
  TermList Result;
  for (const Term &T : X)
    if (includes(Y, T))
      addTerm(Result, T);
  for (const Term &T : Y)
    if (includes(X, T))
      addTerm(Result, T);
  return Result;
}

const Type *sema::getCoreOfTerms(ArrayRef<Term> Terms) {
  const Type *Core = nullptr;
  for (const Term &Each : Terms) {
    const Type *U = Each.Ty->getUnderlying();
    if (!Core || Core == U) {
      Core = U;
      continue;
    }
    // Channels agree on the most restricted direction.
    auto *Old = dyn_cast<ChanType>(Core), *New = dyn_cast<ChanType>(U);
    if (!Old || !New || Old->Elem != New->Elem)
      return nullptr;
    if (Old->Dir == ChanDir::Both)
      Core = New;
    else if (New->Dir != ChanDir::Both)
      return nullptr;
  }
  return Core;
}

bool sema::allTypes(const Type *T, function_ref<bool(const Type *)> Test) {
  auto *Param = dyn_cast<TypeParam>(T);
  if (!Param)
    return Test(T);
  ArrayRef<Term> Terms = Param->getInterface()->Terms;
  return !Terms.empty() &&
         all_of(Terms, [&](const Term &Each) { return Test(Each.Ty); });
}

bool sema::hasNil(const Type *T) {
  return allTypes(T, [](const Type *Each) {
    return Each->is(TypeKind::UnsafePointer) ||
           isa<PointerType, SliceType, MapType, ChanType, Signature,
               InterfaceType>(Each->getUnderlying());
  });
}

void sema::forEachPart(const Type *T, function_ref<void(const Type *)> Visit) {
  switch (T->getKind()) {
  case TypeKind::Pointer:
    return Visit(cast<PointerType>(T)->Elem);
  case TypeKind::Slice:
    return Visit(cast<SliceType>(T)->Elem);
  case TypeKind::Array:
    return Visit(cast<ArrayType>(T)->Elem);
  case TypeKind::Map:
    Visit(cast<MapType>(T)->Key);
    return Visit(cast<MapType>(T)->Elem);
  case TypeKind::Chan:
    return Visit(cast<ChanType>(T)->Elem);
  case TypeKind::Struct:
    for (const Field &F : cast<StructType>(T)->Fields)
      Visit(F.Ty);
    return;
  case TypeKind::Tuple:
    for_each(cast<TupleType>(T)->Elems, Visit);
    return;
  case TypeKind::Signature:
    for_each(cast<Signature>(T)->Params, Visit);
    for_each(cast<Signature>(T)->Results, Visit);
    return;
  case TypeKind::Interface:
    for (const InterfaceMethod &M : cast<InterfaceType>(T)->Methods)
      Visit(M.Sig);
    for (const Term &Each : cast<InterfaceType>(T)->Terms)
      Visit(Each.Ty);
    for_each(cast<InterfaceType>(T)->Limits, Visit);
    return;
  case TypeKind::Named:
    for_each(cast<NamedType>(T)->getTypeArgs(), Visit);
    return;
  default:
    return;
  }
}

bool sema::haveSameShape(const Type *X, const Type *Y, bool CompareTags) {
  auto SameName = [](const MemberName &A, const MemberName &B) {
    return A == B;
  };
  if (auto *A = dyn_cast<ArrayType>(X))
    return A->Len == cast<ArrayType>(Y)->Len;
  if (auto *C = dyn_cast<ChanType>(X))
    return C->Dir == cast<ChanType>(Y)->Dir;
  if (auto *N = dyn_cast<NamedType>(X))
    return N->getOrigin() == cast<NamedType>(Y)->getOrigin();
  if (auto *Sig = dyn_cast<Signature>(X))
    return Sig->IsVariadic == cast<Signature>(Y)->IsVariadic &&
           Sig->Params.size() == cast<Signature>(Y)->Params.size();
  if (auto *S = dyn_cast<StructType>(X))
    return llvm::equal(S->Fields, cast<StructType>(Y)->Fields,
                       [&](const Field &A, const Field &B) {
                         return SameName(A, B) &&
                                A.IsEmbedded == B.IsEmbedded &&
                                (!CompareTags || A.Tag == B.Tag);
                       });
  if (auto *I = dyn_cast<InterfaceType>(X)) {
    auto *J = cast<InterfaceType>(Y);
    return I->IsComparable == J->IsComparable && I->HasTerms == J->HasTerms &&
           I->Terms == J->Terms &&
           llvm::equal(I->Methods, J->Methods, SameName);
  }
  return X == Y || !hasName(X);
}

bool sema::allPartPairs(const Type *X, const Type *Y,
                        function_ref<bool(const Type *, const Type *)> Test) {
  SmallVector<const Type *> XParts, YParts;
  forEachPart(X, [&](const Type *Part) { XParts.push_back(Part); });
  forEachPart(Y, [&](const Type *Part) { YParts.push_back(Part); });
  return llvm::equal(XParts, YParts, Test);
}

void sema::forEachTypeParam(const Type *T,
                            function_ref<void(const Type *)> Visit) {
  llvm::SmallPtrSet<const Type *, 8> Seen;
  SmallVector<const Type *> Pending = {T};
  while (!Pending.empty()) {
    const Type *Next = Pending.pop_back_val();
    if (!Next->hasTypeParams() || !Seen.insert(Next).second)
      continue;
    if (isa<TypeParam>(Next))
      Visit(Next);
    forEachPart(Next, [&](const Type *Part) { Pending.push_back(Part); });
  }
}
