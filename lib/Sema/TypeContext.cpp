//===- TypeContext.cpp - Interns, instantiates and lays out types ---------===//

#include "goscript/Sema/TypeContext.h"
#include "TypeSet.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Sema/Object.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::sema;

namespace {
/// The words that identify a type.
struct TypeKey : SmallVector<uintptr_t, 16> {
  template <typename... Ts> explicit TypeKey(TypeKind Kind, Ts... Words) {
    add(Kind, Words...);
  }
  template <typename... Ts> void add(Ts... Words) {
    (push_back(uintptr_t(Words)), ...);
  }
  void addList(TypeList Types) {
    add(Types.size());
    for (const Type *T : Types)
      add(T);
  }
};
} // namespace

TypeContext::TypeContext(LazyResolver *Resolver) : Resolver(Resolver) {
  for (unsigned K = 0; K <= unsigned(TypeKind::UntypedNil); ++K)
    Basics.emplace_back(TypeKind(K));
  Basics.front().HasErrors = true;

  auto Predeclare = [&](StringRef Name, const Type *Underlying) {
    auto *Obj = new (Allocator) TypeName;
    Obj->Name = Name;
    return createNamed(Obj, {}, 0, Underlying);
  };
  Any = getInterface({});
  InterfaceMethod ErrorMethod{{"Error"}, getSignature({}, getString())};
  Error = Predeclare("error", getInterface(ErrorMethod));
  Comparable = Predeclare("comparable", getInterface({}, std::nullopt, true));
}

template <typename T, typename InitFn>
const T *TypeContext::intern(ArrayRef<uintptr_t> Key, InitFn Init) {
  if (const Type *Known = Interned.lookup(Key))
    return cast<T>(Known);
  T *New = new (Allocator) T;
  Init(*New);
  forEachPart(New, [&](const Type *Part) {
    New->HasTypeParams |= Part->HasTypeParams;
    New->HasErrors |= Part->HasErrors;
    New->NumParts =
        std::min(New->NumParts + Part->NumParts, limits::MaxTypeParts + 1);
    New->Depth = std::clamp<unsigned>(Part->Depth + 1, New->Depth,
                                      limits::MaxTypeDepth + 1);
  });
  Interned[copy(Key)] = New;
  return New;
}

bool Type::isTooComplex() const {
  return NumParts > limits::MaxTypeParts || Depth > limits::MaxTypeDepth;
}

const PointerType *TypeContext::getPointer(const Type *Elem) {
  return intern<PointerType>(TypeKey(TypeKind::Pointer, Elem),
                             [&](PointerType &T) { T.Elem = Elem; });
}

const SliceType *TypeContext::getSlice(const Type *Elem) {
  return intern<SliceType>(TypeKey(TypeKind::Slice, Elem),
                           [&](SliceType &T) { T.Elem = Elem; });
}

const ArrayType *TypeContext::getArray(const Type *Elem, int64_t Len) {
  // The length takes two words where a word has 32 bits.
  return intern<ArrayType>(TypeKey(TypeKind::Array, Elem, Len, Len >> 32),
                           [&](ArrayType &T) {
                             T.Elem = Elem;
                             T.Len = Len;
                           });
}

const MapType *TypeContext::getMap(const Type *Key, const Type *Elem) {
  return intern<MapType>(TypeKey(TypeKind::Map, Key, Elem), [&](MapType &T) {
    T.Key = Key;
    T.Elem = Elem;
  });
}

const ChanType *TypeContext::getChan(const Type *Elem, ChanDir Dir) {
  return intern<ChanType>(TypeKey(TypeKind::Chan, Elem, Dir), [&](ChanType &T) {
    T.Elem = Elem;
    T.Dir = Dir;
  });
}

const StructType *TypeContext::getStruct(ArrayRef<Field> Fields) {
  TypeKey Key(TypeKind::Struct);
  SmallVector<Field, 8> Saved(Fields);
  for (Field &F : Saved) {
    F.Name = Names.insert(F.Name).first->getKey();
    F.Tag = F.Tag.empty() ? StringRef() : Names.insert(F.Tag).first->getKey();
    Key.add(F.Name.data(), F.Pkg, F.Ty, F.Tag.data(), F.IsEmbedded);
  }
  return intern<StructType>(Key,
                            [&](StructType &T) { T.Fields = copy(Saved); });
}

const TupleType *TypeContext::getTuple(TypeList Elems) {
  TypeKey Key(TypeKind::Tuple);
  Key.addList(Elems);
  return intern<TupleType>(Key, [&](TupleType &T) { T.Elems = copy(Elems); });
}

const Signature *TypeContext::getSignature(TypeList Params, TypeList Results,
                                           bool IsVariadic) {
  TypeKey Key(TypeKind::Signature, IsVariadic);
  Key.addList(Params);
  Key.addList(Results);
  return intern<Signature>(Key, [&](Signature &T) {
    T.Params = copy(Params);
    T.Results = copy(Results);
    T.IsVariadic = IsVariadic;
  });
}

const InterfaceType *
TypeContext::getInterface(ArrayRef<InterfaceMethod> Methods,
                          std::optional<ArrayRef<Term>> Terms,
                          bool IsComparable, bool HasErrors, TypeList Limits) {
  TypeKey Key(TypeKind::Interface, Terms.has_value(), IsComparable, HasErrors,
              Methods.size());
  SmallVector<InterfaceMethod, 8> Sorted(Methods);
  llvm::sort(Sorted, std::less<MemberName>());
  for (InterfaceMethod &M : Sorted) {
    M.Name = Names.insert(M.Name).first->getKey();
    Key.add(M.Name.data(), M.Pkg, M.Sig);
  }
  Key.addList(Limits);
  // The order of terms does not matter; the type keeps the first one seen.
  size_t FirstTerm = Key.size();
  ArrayRef<Term> Union = Terms.value_or(ArrayRef<Term>());
  for (const Term &Each : Union)
    Key.add(uintptr_t(Each.Ty) * 2 + Each.Tilde);
  std::sort(Key.begin() + FirstTerm, Key.end());

  return intern<InterfaceType>(Key, [&](InterfaceType &T) {
    T.Methods = copy(Sorted);
    T.Terms = copy(Union);
    T.HasTerms = Terms.has_value();
    T.IsComparable = IsComparable;
    T.HasErrors = HasErrors;
    T.Limits = copy(Limits);
  });
}

const InterfaceType *
TypeContext::getIntersection(ArrayRef<InterfaceMethod> Methods, TypeList Limits,
                             bool HasErrors) {
  std::optional<TermList> Terms;
  bool IsComparable = false, IsOpen = false;
  for (const Type *Limit : Limits) {
    auto *I = cast<InterfaceType>(Limit);
    IsComparable |= I->IsComparable;
    IsOpen |= !I->Limits.empty() ||
              (Limits.size() > 1 && any_of(I->Terms, [](const Term &T) {
                 return T.Ty->hasTypeParams();
               }));
    if (I->HasTerms)
      Terms = Terms ? intersect(*Terms, I->Terms) : TermList(I->Terms);
  }
  if (Terms && std::exchange(IsComparable, false))
    erase_if(*Terms, [&](const Term &T) {
      return !isComparable(T.Ty, /*Strictly=*/true);
    });
  return getInterface(Methods, Terms, IsComparable, HasErrors,
                      IsOpen ? Limits : TypeList());
}

const NamedType *TypeContext::createNamed(TypeName *Obj, TypeList Params,
                                          unsigned NumOuter,
                                          const Type *Underlying) {
  auto *T = new (Allocator) NamedType;
  T->Ctx = this;
  T->Obj = Obj;
  T->Origin = T;
  T->Args = copy(Params);
  T->NumOuter = NumOuter;
  T->Underlying = Underlying;
  T->HasTypeParams = !Params.empty();
  Obj->Ty = T;
  return T;
}

const TypeParam *TypeContext::createTypeParam(TypeName *Obj,
                                              const Type *Constraint) {
  auto *T = new (Allocator) TypeParam;
  T->Ctx = this;
  T->Obj = Obj;
  T->Constraint = Constraint;
  T->HasTypeParams = true;
  Obj->Ty = T;
  return T;
}

const NamedType *TypeContext::instantiate(const NamedType *Origin,
                                          TypeList Args) {
  if (Args == Origin->Args)
    return Origin;
  TypeKey Key(TypeKind::Named, Origin);
  Key.addList(Args);
  return intern<NamedType>(Key, [&](NamedType &T) {
    T = *Origin;
    T.Args = copy(Args);
    T.Underlying = nullptr;
    T.HasTypeParams = false;
    Instances.push_back(&T);
  });
}

void TypeContext::invalidate(const NamedType *Origin) {
  Origin->Underlying = getInvalid();
}

const Type *TypeContext::computeUnderlying(const NamedType *T) {
  if (T == T->Origin)
    return Resolver->resolveUnderlying(T);
  if (Instances.size() > InstanceLimit)
    return getInvalid();
  return subst(T->Origin->getUnderlying(), {T->Origin->Args, T->Args});
}

namespace {
class Substituter {
public:
  Substituter(TypeContext &Types, const TypeMap &Map)
      : Types(Types), Map(Map) {}

  const Type *apply(const Type *T) {
    if (!T->hasTypeParams())
      return T;
    if (isa<TypeParam>(T)) {
      auto *It = find(Map.Params, T);
      return It == Map.Params.end() ? T : Map.Args[It - Map.Params.begin()];
    }
    // Types share their parts, so each is rebuilt once.
    if (const Type *Known = Done.lookup(T))
      return Known;
    const Type *Result = rebuild(T);
    return Done[T] = Result;
  }

private:
  SmallVector<const Type *> apply(TypeList List) {
    SmallVector<const Type *> Result;
    for (const Type *T : List)
      Result.push_back(apply(T));
    return Result;
  }

  const Type *rebuild(const Type *T);
  const Type *rebuildInterface(const InterfaceType *I);

  TypeContext &Types;
  const TypeMap &Map;
  llvm::SmallDenseMap<const Type *, const Type *, 8> Done;
};
} // namespace

const Type *Substituter::rebuildInterface(const InterfaceType *I) {
  SmallVector<InterfaceMethod> Methods(I->Methods);
  for (InterfaceMethod &M : Methods)
    M.Sig = cast<Signature>(apply(M.Sig));
  if (!I->Limits.empty())
    return Types.getIntersection(Methods, apply(I->Limits), I->hasErrors());
  TermList Terms;
  for (const Term &Each : I->Terms)
    addTerm(Terms, {apply(Each.Ty), Each.Tilde});
  return Types.getInterface(Methods,
                            I->HasTerms ? std::optional<ArrayRef<Term>>(Terms)
                                        : std::nullopt,
                            I->IsComparable, I->hasErrors());
}

const Type *Substituter::rebuild(const Type *T) {
  if (auto *P = dyn_cast<PointerType>(T))
    return Types.getPointer(apply(P->Elem));
  if (auto *S = dyn_cast<SliceType>(T))
    return Types.getSlice(apply(S->Elem));
  if (auto *A = dyn_cast<ArrayType>(T))
    return Types.getArray(apply(A->Elem), A->Len);
  if (auto *M = dyn_cast<MapType>(T))
    return Types.getMap(apply(M->Key), apply(M->Elem));
  if (auto *C = dyn_cast<ChanType>(T))
    return Types.getChan(apply(C->Elem), C->Dir);
  if (auto *Tuple = dyn_cast<TupleType>(T))
    return Types.getTuple(apply(Tuple->Elems));
  if (auto *Sig = dyn_cast<Signature>(T))
    return Types.getSignature(apply(Sig->Params), apply(Sig->Results),
                              Sig->IsVariadic);
  if (auto *N = dyn_cast<NamedType>(T))
    return Types.instantiate(N->getOrigin(), apply(N->getTypeArgs()));
  if (auto *I = dyn_cast<InterfaceType>(T))
    return rebuildInterface(I);
  SmallVector<Field> Fields(cast<StructType>(T)->Fields);
  for (Field &F : Fields)
    F.Ty = apply(F.Ty);
  return Types.getStruct(Fields);
}

const Type *TypeContext::subst(const Type *T, const TypeMap &Map) {
  if (!T->hasTypeParams() || Map.empty())
    return T;
  return Substituter(*this, Map).apply(T);
}

const Type *TypeContext::getDefault(const Type *T) const {
  switch (T->getKind()) {
  case TypeKind::UntypedBool:
    return getBool();
  case TypeKind::UntypedInt:
    return getInt();
  case TypeKind::UntypedRune:
    return getRune();
  case TypeKind::UntypedFloat:
    return getBasic(TypeKind::Float64);
  case TypeKind::UntypedComplex:
    return getBasic(TypeKind::Complex128);
  case TypeKind::UntypedString:
    return getString();
  default:
    return T;
  }
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

static constexpr int64_t WordSize = 8;

/// Arithmetic on sizes, where a negative one has overflowed.
static int64_t addSizes(int64_t X, int64_t Y) {
  int64_t Sum;
  return X < 0 || Y < 0 || llvm::AddOverflow(X, Y, Sum) ? -1 : Sum;
}

static int64_t alignSize(int64_t Size, int64_t Align) {
  return addSizes(Size, -Size & (Align - 1));
}

TypeContext::Layout TypeContext::layOutFields(ArrayRef<Field> Fields,
                                              int64_t &LastOffset) {
  Layout Whole = {0, 1};
  LastOffset = 0;
  for (const Field &F : Fields) {
    Layout Part = getLayout(F.Ty);
    LastOffset = alignSize(Whole.Size, Part.Align);
    Whole = {addSizes(LastOffset, Part.Size),
             std::max(Whole.Align, Part.Align)};
  }
  // The address of an empty last field must not point past the struct.
  if (LastOffset > 0 && Whole.Size == LastOffset)
    Whole.Size = addSizes(Whole.Size, 1);
  return {alignSize(Whole.Size, Whole.Align), Whole.Align};
}

TypeContext::Layout TypeContext::getLayout(const Type *T) {
  const Type *U = T->getUnderlying();
  if (auto *B = dyn_cast<BasicType>(U); B && B->getBitWidth()) {
    int64_t Size = B->getBitWidth() / 8;
    return {Size, B->isComplex() ? Size / 2 : Size};
  }
  if (U->isBoolean())
    return {1, 1};
  if (U->isString() || U->isInterface())
    return {2 * WordSize, WordSize};
  if (isa<SliceType>(U))
    return {3 * WordSize, WordSize};
  if (!isa<ArrayType, StructType>(U))
    return {WordSize, WordSize};

  // The first entry stands in while an invalid type contains itself.
  if (auto [It, IsNew] = Layouts.try_emplace(T, Layout{0, 1}); !IsNew)
    return It->second;
  Layout Result;
  if (auto *A = dyn_cast<ArrayType>(U)) {
    Layout Elem = Result = getLayout(A->Elem);
    if (llvm::MulOverflow(Elem.Size, A->Len, Result.Size) || Result.Size < 0)
      Result.Size = -1;
  } else {
    int64_t LastOffset;
    Result = layOutFields(cast<StructType>(U)->Fields, LastOffset);
    // This marker gives the struct that holds it 64-bit alignment.
    if (auto *N = dyn_cast<NamedType>(T);
        N && N->getName() == "align64" &&
        N->getPackage()->Path == "sync/atomic")
      Result.Align = 8;
  }
  return Layouts[T] = Result;
}

int64_t TypeContext::getOffsetOf(const StructType *T, unsigned Index) {
  int64_t Offset;
  layOutFields(T->Fields.take_front(Index + 1), Offset);
  return Offset;
}
