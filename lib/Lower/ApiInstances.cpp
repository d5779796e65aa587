//===- ApiInstances.cpp - Chooses the instances that a library exports ----===//

#include "ApiInstances.h"

using namespace goscript;
using namespace goscript::lowering;

static const sema::InterfaceType *constraintOf(const sema::Type *Param) {
  return cast<sema::TypeParam>(Param)->getInterface();
}

/// The interface that stands for every argument of a parameter, if one can.
const sema::Type *ApiInstances::standIn(const sema::Type *Param) {
  const sema::InterfaceType *I = constraintOf(Param);
  if (I->HasTerms || I->hasTypeParams())
    return nullptr;
  if (I->Methods.empty())
    return Types.getAny();
  return I->isBasic() ? cast<sema::TypeParam>(Param)->getConstraint()
                      : Types.getInterface(I->Methods);
}

/// The arguments to try for a parameter. They may mention other parameters.
TypeVector ApiInstances::kindsOf(const sema::Type *Param) {
  if (const sema::Type *Interface = standIn(Param))
    return {Interface};
  ArrayRef<sema::Term> Terms = constraintOf(Param)->Terms;
  if (Terms.size() == 1)
    return {Terms[0].Ty};
  using K = sema::TypeKind;
  TypeVector Kinds;
  auto AddFirstOf = [&](std::initializer_list<K> Preferred) {
    for (K Kind : Preferred)
      for (const sema::Term &Term : Terms)
        if (Term.Ty->is(Kind))
          return Kinds.push_back(Term.Ty);
  };
  AddFirstOf({K::Float64, K::Int, K::Float32, K::Uint, K::Int32, K::Uint32,
              K::Int16, K::Uint16, K::Int8, K::Uint8});
  AddFirstOf({K::String});
  AddFirstOf({K::Int64, K::Uint64});
  AddFirstOf({K::Slice});
  return Kinds;
}

/// Replaces the parameters that arguments mention by their own arguments.
static void resolve(sema::TypeContext &Types, sema::TypeList Params,
                    TypeVector &Args) {
  for (size_t Round = 1; Round < Params.size(); ++Round)
    for (const sema::Type *&Arg : Args)
      Arg = Types.subst(Arg, {Params, TypeVector(Args)});
}

std::vector<TypeVector> ApiInstances::of(sema::TypeList Params) {
  constexpr size_t MaxInstances = 9;
  std::vector<TypeVector> All(1);
  for (const sema::Type *Param : Params) {
    std::vector<TypeVector> Longer;
    for (const TypeVector &Start : All)
      for (const sema::Type *Kind : kindsOf(Param))
        Longer.emplace_back(Start).push_back(Kind);
    if (Longer.size() > MaxInstances)
      return {};
    All = std::move(Longer);
  }
  for (TypeVector &Args : All)
    resolve(Types, Params, Args);
  llvm::erase_if(All, [&](const TypeVector &Args) {
    for (auto [Param, Arg] : llvm::zip(Params, Args))
      if (Arg->hasTypeParams() ||
          !Types.satisfies(Arg,
                           Types.subst(constraintOf(Param), {Params, Args})
                               ->castAs<sema::InterfaceType>()))
        return true;
    return false;
  });
  return All;
}

TypeVector ApiInstances::shown(sema::TypeList Params, sema::TypeList Args,
                               bool OfFunction, TypeVector &Kept) {
  TypeVector Shown(Args);
  for (auto [I, Param] : llvm::enumerate(Params)) {
    ArrayRef<sema::Term> Terms = constraintOf(Param)->Terms;
    if (Args[I] == standIn(Param))
      Kept.push_back(Shown[I] = Param);
    else if (OfFunction && Terms.size() == 1)
      Shown[I] = Terms[0].Ty;
  }
  resolve(Types, Params, Shown);
  return Shown;
}

std::string lowering::suffixFor(const sema::Type *Arg) {
  if (Arg == Arg->getUnderlying() && Arg->is(sema::TypeKind::Float64))
    return "Number";
  if (Arg == Arg->getUnderlying() && Arg->is(sema::TypeKind::Int64))
    return "BigInt";
  const auto *Named = dyn_cast<sema::NamedType>(Arg);
  std::string Text = Arg->toString(Named ? Named->getPackage() : nullptr), Out;
  bool StartsWord = true;
  for (char C : Text) {
    if (C == '[')
      Out += "List";
    bool IsLetter = llvm::isAlnum(C) || !llvm::isASCII(C);
    if (IsLetter)
      Out += StartsWord ? llvm::toUpper(C) : C;
    StartsWord = !IsLetter;
  }
  return Out;
}

/// Whether looking at an argument of type T can tell what Param is.
static bool reveals(const sema::Type *T, const sema::Type *Param,
                    unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 8;
  auto Inner = [&](const sema::Type *Part) {
    return Depth < MaxDepth && reveals(Part, Param, Depth + 1);
  };
  if (isa<sema::TypeParam>(T)) {
    ArrayRef<sema::Term> Terms = constraintOf(T)->Terms;
    return T == Param || (Terms.size() == 1 && Inner(Terms[0].Ty));
  }
  if (const auto *Named = dyn_cast<sema::NamedType>(T))
    return !T->getAs<sema::Signature>() && !T->isInterface() &&
           llvm::any_of(Named->getTypeArgs(), Inner);
  if (const auto *Map = dyn_cast<sema::MapType>(T))
    return Inner(Map->Key) || Inner(Map->Elem);
  if (const auto *Pointer = dyn_cast<sema::PointerType>(T))
    return Inner(Pointer->Elem);
  const auto *Slice = dyn_cast<sema::SliceType>(T);
  return Slice && Inner(Slice->Elem);
}

bool ApiInstances::isAmbiguous(const sema::Type *Param,
                               const sema::Signature *Sig) {
  return kindsOf(Param).size() > 1 &&
         llvm::none_of(Sig->Params,
                       [&](const sema::Type *T) { return reveals(T, Param); });
}
