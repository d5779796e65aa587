//===- Lookup.cpp - Finds fields and methods ------------------------------===//

#include "goscript/Sema/Object.h"
#include "goscript/Sema/TypeContext.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace goscript;
using namespace goscript::sema;

namespace {
/// A type that is embedded at some depth.
struct Embedding {
  const Type *Ty;
  SmallVector<unsigned, 4> Path;
  bool Indirect;
  /// It is reached by more than one path of this length.
  bool IsRepeated;
};

using Level = SmallVector<Embedding, 2>;
} // namespace

/// The interface that gives \p T its methods, if any.
static const InterfaceType *getMethodInterface(const Type *T) {
  if (auto *Param = dyn_cast<TypeParam>(T))
    return Param->getInterface();
  return T->getAs<InterfaceType>();
}

/// Calls \p Visit on the types embedded in \p T, one depth at a time, starting
/// with T itself, until it returns true.
static void forEachLevel(const Type *T, bool Indirect,
                         function_ref<bool(const Level &)> Visit) {
  Level Current = {{T, {}, Indirect, false}};
  llvm::SmallPtrSet<const Type *, 8> Seen;
  // Deeper instances of one generic type add no names, and may never end.
  auto GetIdentity = [](const Type *Each) -> const Type * {
    auto *N = dyn_cast<NamedType>(Each);
    return N ? N->getOrigin() : Each;
  };
  while (!Current.empty() && !Visit(Current)) {
    for (const Embedding &E : Current)
      Seen.insert(GetIdentity(E.Ty));
    Level Next;
    llvm::SmallDenseMap<const Type *, unsigned> Places;
    for (const Embedding &E : Current) {
      auto *Struct = E.Ty->getAs<StructType>();
      if (!Struct)
        continue;
      for (auto [Index, F] : enumerate(Struct->Fields)) {
        if (!F.IsEmbedded)
          continue;
        auto *Ptr = dyn_cast<PointerType>(F.Ty);
        const Type *Inner = Ptr ? Ptr->Elem : F.Ty;
        if (Seen.contains(GetIdentity(Inner)))
          continue;
        if (auto [Same, IsNew] =
                Places.try_emplace(GetIdentity(Inner), Next.size());
            !IsNew) {
          Next[Same->second].IsRepeated = true;
          continue;
        }
        Next.push_back({Inner, E.Path, E.Indirect || Ptr, E.IsRepeated});
        Next.back().Path.push_back(Index);
      }
    }
    Current = std::move(Next);
  }
}

std::optional<unsigned> TypeContext::findField(const StructType *T,
                                               const MemberName &Name) {
  constexpr size_t MaxScanned = 32;
  if (T->Fields.size() <= MaxScanned) {
    for (auto [Index, F] : enumerate(T->Fields))
      if (Name == F)
        return Index;
    return std::nullopt;
  }
  auto &Indices = FieldIndices[T];
  if (Indices.empty())
    for (auto [Index, F] : enumerate(T->Fields))
      Indices.try_emplace({F.Name, F.Pkg}, Index);
  auto It = Indices.find({Name.Name, Name.Pkg});
  return It == Indices.end() ? std::nullopt : std::optional(It->second);
}

/// Looks for \p Name in \p T alone. A field's index goes to \p FieldIndex.
static bool findMember(TypeContext &Context, const Type *T,
                       const MemberName &Name, bool SeesGeneric, Selection &Sel,
                       unsigned &FieldIndex) {
  auto *Named = dyn_cast<NamedType>(T);
  if (Named && (!Name.Pkg || Name.Pkg == Named->getPackage()))
    if (Func *M = Named->getObject()->MethodsByName.lookup(Name.Name);
        M && (SeesGeneric || !M->isGenericMethod())) {
      Sel.Kind = Selection::MethodValue;
      Sel.Method = M;
      return true;
    }
  if (auto *Struct = T->getAs<StructType>()) {
    if (std::optional<unsigned> Index = Context.findField(Struct, Name)) {
      FieldIndex = *Index;
      Sel.Ty = Struct->Fields[FieldIndex].Ty;
      return true;
    }
  } else if (const InterfaceType *I = getMethodInterface(T)) {
    if (const InterfaceMethod *M = I->findMethod(Name)) {
      Sel.Kind = Selection::MethodValue;
      Sel.Ty = M->Sig;
      return true;
    }
  }
  return false;
}

static LookupResult lookUp(TypeContext &Context, const Type *T,
                           const MemberName &Name, bool Addressable,
                           bool SeesGeneric) {
  LookupResult R;
  static_cast<MemberName &>(R) = Name;
  auto *Ptr = T->getAs<PointerType>();
  const Type *Base = Ptr ? Ptr->Elem : T;
  if (Name.Name == "_" || (Ptr && getMethodInterface(Base)))
    return R;

  SmallVector<unsigned, 4> Path;
  forEachLevel(Base, Ptr, [&](const Level &Types) {
    for (const Embedding &E : Types) {
      unsigned FieldIndex = 0;
      if (!findMember(Context, E.Ty, Name, SeesGeneric, R, FieldIndex))
        continue;
      bool IsUnique = R.Status == LookupResult::NotFound && !E.IsRepeated;
      R.Status = IsUnique ? LookupResult::Found : LookupResult::Ambiguous;
      R.Holder = E.Ty;
      R.Indirect = E.Indirect;
      Path = E.Path;
      if (R.Kind == Selection::Field)
        Path.push_back(FieldIndex);
    }
    return R.Status != LookupResult::NotFound;
  });
  if (!R)
    return R;

  R.Path = Context.copy(Path);
  if (R.Method)
    R.Ty = Context.getMethodSignature(cast<NamedType>(R.Holder), R.Method);
  // A defined pointer type has the fields of its base, but no methods.
  if (Ptr && Ptr != T && R.Kind != Selection::Field)
    R.Status = LookupResult::NotFound;
  else if (R.Method && R.Method->HasPointerRecv && !R.Indirect && !Addressable)
    R.Status = LookupResult::NeedsPointer;
  return R;
}

LookupResult TypeContext::lookupFieldOrMethod(const Type *T,
                                              const MemberName &Name,
                                              bool Addressable) {
  return lookUp(*this, T, Name, Addressable, /*SeesGeneric=*/true);
}

ArrayRef<Selection> TypeContext::getMethodSet(const Type *T) {
  if (auto It = MethodSets.find(T); It != MethodSets.end())
    return It->second;

  SmallVector<MemberName> Candidates;
  auto *Ptr = dyn_cast<PointerType>(T);
  forEachLevel(Ptr ? Ptr->Elem : T, Ptr, [&](const Level &Types) {
    for (const Embedding &E : Types) {
      if (const InterfaceType *I = getMethodInterface(E.Ty))
        Candidates.append(I->Methods.begin(), I->Methods.end());
      else if (auto *Named = dyn_cast<NamedType>(E.Ty))
        for (Func *M : Named->getMethods())
          Candidates.push_back(MemberName::get(M->Name, M->Pkg));
    }
    return false;
  });
  llvm::sort(Candidates);
  Candidates.erase(llvm::unique(Candidates), Candidates.end());

  // At run time, Go's compiler lets no generic method hide an embedded one.
  SmallVector<Selection> Set;
  for (const MemberName &Name : Candidates)
    if (LookupResult R = lookUp(*this, T, Name, /*Addressable=*/false,
                                /*SeesGeneric=*/false);
        R && R.Kind != Selection::Field)
      Set.push_back(R);
  return MethodSets[T] = copy(Set);
}

const Signature *TypeContext::getMethodSignature(const NamedType *T,
                                                 Func *Method) {
  if (!Method->Ty)
    Resolver->resolveMethod(Method);
  // After a cycle or a bad receiver there is nothing to substitute.
  if (!isa_and_nonnull<Signature>(Method->Ty) ||
      Method->NumRecvTypeParams != T->getTypeArgs().size())
    return getSignature(getSlice(getInvalid()), getInvalid(), true);
  return cast<Signature>(
      subst(Method->Ty, {Method->getRecvTypeParams(), T->getTypeArgs()}));
}

Selection TypeContext::instantiateMethod(Selection Generic, TypeList Args) {
  Generic.MethodArgs = copy(Args);
  Generic.Ty = subst(Generic.Method->Ty,
                     {Generic.Method->TypeParams, Generic.getTypeArgs()});
  return Generic;
}

bool Selection::isPlainMethod() const {
  return Kind != Field && !(Method && Method->isGenericMethod());
}

SmallVector<const Type *, 4> Selection::getTypeArgs() const {
  SmallVector<const Type *, 4> Args(cast<NamedType>(Holder)->getTypeArgs());
  append_range(Args, MethodArgs);
  return Args;
}
