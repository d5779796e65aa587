//===- Type.cpp - Interns types and computes their layout -----------------===//

#include "goscript/IR/Type.h"
#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::ir;

unsigned Type::bits() const {
  switch (Kind) {
  case TypeKind::Int8:
  case TypeKind::Uint8:
    return 8;
  case TypeKind::Int16:
  case TypeKind::Uint16:
    return 16;
  case TypeKind::Int32:
  case TypeKind::Uint32:
  case TypeKind::Float32:
    return 32;
  case TypeKind::Complex128:
    return 128;
  default:
    return 64;
  }
}

const Type::Layout &Type::layout() const {
  if (Cached.Align)
    return Cached;
  Layout L{8, 8, true};
  if (isInteger() || isFloat() || isComplex()) {
    L.Size = bits() / 8;
    L.Align = isComplex() ? L.Size / 2 : L.Size;
  } else if (isVoid() || is(TypeKind::Tuple)) {
    L = {0, 1, false};
  } else if (is(TypeKind::Bool)) {
    L = {1, 1, true};
  } else if (is(TypeKind::String) || is(TypeKind::Interface)) {
    L.Size = 16;
  } else if (is(TypeKind::Slice)) {
    L = {24, 8, false};
  } else if (is(TypeKind::Map) || is(TypeKind::Func)) {
    L.Comparable = false;
  } else if (is(TypeKind::Array)) {
    L = Elem->layout();
    L.Size = llvm::SaturatingMultiply(L.Size, Length);
  } else if (is(TypeKind::Struct)) {
    L = {0, 1, true};
    for (const Field &F : Fields) {
      const Layout &Part = F.Ty->layout();
      L.Size =
          llvm::SaturatingAdd(llvm::alignTo(L.Size, Part.Align), Part.Size);
      L.Align = std::max(L.Align, Part.Align);
      L.Comparable &= Part.Comparable;
    }
    // gc pads an empty last field, so that its address is inside the struct.
    if (L.Size && !Fields.back().Ty->size())
      ++L.Size;
    L.Size = llvm::alignTo(L.Size, L.Align);
  }
  return Cached = L;
}

bool Type::isComparable() const { return layout().Comparable; }
uint64_t Type::size() const { return layout().Size; }
uint64_t Type::align() const { return layout().Align; }

namespace {

/// Hashes and compares unnamed types by their structure.
struct ShapeInfo : llvm::DenseMapInfo<const Type *> {
  static unsigned getHashValue(const Type *T) {
    llvm::hash_code Hash = llvm::hash_combine(
        T->Kind, T->Elem, T->Key, T->Result, T->Length,
        llvm::hash_combine_range(T->Members.begin(), T->Members.end()),
        llvm::hash_combine_range(T->Methods.begin(), T->Methods.end()));
    for (const Field &F : T->Fields)
      Hash = llvm::hash_combine(Hash, F.Name, F.Ty);
    return Hash;
  }

  static bool isEqual(const Type *A, const Type *B) {
    if (A == B)
      return true;
    for (const Type *T : {A, B})
      if (T == getEmptyKey() || T == getTombstoneKey())
        return false;
    auto Parts = [](const Type *T) {
      return std::tie(T->Kind, T->Dir, T->Variadic, T->Elem, T->Key, T->Result,
                      T->Length, T->Members, T->Methods);
    };
    auto SameField = [](const Field &X, const Field &Y) {
      return X.Ty == Y.Ty && X.Name == Y.Name && X.Pkg == Y.Pkg &&
             X.Tag == Y.Tag && X.Embedded == Y.Embedded;
    };
    return Parts(A) == Parts(B) &&
           std::equal(A->Fields.begin(), A->Fields.end(), B->Fields.begin(),
                      B->Fields.end(), SameField);
  }
};

Type shape(TypeKind Kind, const Type *Elem = nullptr) {
  Type T;
  T.Kind = Kind;
  T.Elem = Elem;
  return T;
}

} // namespace

struct TypeTable::Storage {
  llvm::BumpPtrAllocator Arena;
  const Type *Basics[unsigned(TypeKind::Tuple)] = {};
  llvm::DenseSet<const Type *, ShapeInfo> Unnamed;
  DenseMap<std::tuple<StringRef, const Package *, const Type *>,
           const Selector *>
      Selectors;
  std::vector<const Type *> Named;
  unsigned NumTypes = 0;

  Type *create(const Type &Shape) {
    Type *T = new (Arena) Type(Shape);
    T->Id = NumTypes++;
    return T;
  }

  const Type *intern(const Type &Shape) {
    if (auto It = Unnamed.find(&Shape); It != Unnamed.end())
      return *It;
    Type *T = create(Shape);
    T->Underlying = T;
    T->Members = T->Members.copy(Arena);
    T->Methods = T->Methods.copy(Arena);
    MutableArrayRef<Field> Fields = T->Fields.copy(Arena);
    for (Field &F : Fields) {
      F.Name = F.Name.copy(Arena);
      F.Tag = F.Tag.copy(Arena);
    }
    T->Fields = Fields;
    Unnamed.insert(T);
    return T;
  }
};

TypeTable::TypeTable() : Store(std::make_unique<Storage>()) {}
TypeTable::~TypeTable() = default;

const Type *TypeTable::basic(TypeKind Kind) {
  const Type *&T = Store->Basics[unsigned(Kind)];
  if (!T)
    T = Store->intern(shape(Kind));
  return T;
}

const Type *TypeTable::pointer(const Type *Elem) {
  return Store->intern(shape(TypeKind::Pointer, Elem));
}

const Type *TypeTable::slice(const Type *Elem) {
  return Store->intern(shape(TypeKind::Slice, Elem));
}

const Type *TypeTable::array(const Type *Elem, uint64_t Length) {
  Type T = shape(TypeKind::Array, Elem);
  T.Length = Length;
  return Store->intern(T);
}

const Type *TypeTable::map(const Type *Key, const Type *Elem) {
  Type T = shape(TypeKind::Map, Elem);
  T.Key = Key;
  return Store->intern(T);
}

const Type *TypeTable::chan(const Type *Elem, ChanDir Dir) {
  Type T = shape(TypeKind::Chan, Elem);
  T.Dir = Dir;
  return Store->intern(T);
}

const Type *TypeTable::func(ArrayRef<const Type *> Params, const Type *Result,
                            bool Variadic) {
  Type T = shape(TypeKind::Func);
  T.Members = Params;
  T.Result = Result;
  T.Variadic = Variadic;
  return Store->intern(T);
}

const Type *TypeTable::tuple(ArrayRef<const Type *> Members) {
  if (Members.size() < 2)
    return Members.empty() ? basic(TypeKind::Void) : Members.front();
  Type T = shape(TypeKind::Tuple);
  T.Members = Members;
  return Store->intern(T);
}

const Type *TypeTable::structOf(ArrayRef<Field> Fields) {
  Type T = shape(TypeKind::Struct);
  T.Fields = Fields;
  return Store->intern(T);
}

bool ir::comesBefore(const Selector *A, const Selector *B) {
  auto Key = [](const Selector *S) {
    return std::tuple(S->Pkg != nullptr, S->Name,
                      S->Pkg ? S->Pkg->Path : StringRef());
  };
  return Key(A) < Key(B);
}

const Type *TypeTable::interfaceOf(ArrayRef<const Selector *> Methods) {
  SmallVector<const Selector *, 8> Sorted(Methods);
  llvm::stable_sort(Sorted, comesBefore);
  Type T = shape(TypeKind::Interface);
  T.Methods = Sorted;
  return Store->intern(T);
}

const Selector *TypeTable::selector(StringRef Name, const Package *Pkg,
                                    const Type *Sig) {
  if (const Selector *Known = Store->Selectors.lookup({Name, Pkg, Sig}))
    return Known;
  auto *S = new (Store->Arena)
      Selector{Name.copy(Store->Arena), Pkg, Sig, Store->Selectors.size()};
  return Store->Selectors[{S->Name, Pkg, Sig}] = S;
}

Type *TypeTable::declare(const TypeDecl &Decl) {
  llvm::BumpPtrAllocator &Arena = Store->Arena;
  auto *Copy = new (Arena) TypeDecl(Decl);
  Copy->Symbol = Decl.Symbol.copy(Arena);
  Copy->Name = Decl.Name.copy(Arena);
  Copy->Doc = Decl.Doc.copy(Arena);
  Copy->TypeArgs = Copy->TypeArgs.copy(Arena);
  MutableArrayRef<StringRef> FieldDocs = Copy->FieldDocs.copy(Arena);
  for (StringRef &Doc : FieldDocs)
    Doc = Doc.copy(Arena);
  Copy->FieldDocs = FieldDocs;
  MutableArrayRef<StringRef> Directives = Copy->Directives.copy(Arena);
  for (StringRef &Word : Directives)
    Word = Word.copy(Arena);
  Copy->Directives = Directives;

  Type *T = Store->create(Type());
  T->Decl = Copy;
  Store->Named.push_back(T);
  return T;
}

void TypeTable::define(Type *Named, const Type *Underlying) {
  assert(Underlying->Underlying && "the underlying type is incomplete");
  Type Complete = *Underlying->Underlying;
  Complete.Id = Named->Id;
  Complete.Decl = Named->Decl;
  *Named = Complete;
}

void TypeTable::redefine(const Type *Named, const Type *Struct) {
  Type *Owned = const_cast<Type *>(Named);
  // It keeps the size that Go gives it, which decides how a slice grows.
  (void)Named->size();
  Owned->Underlying = Struct;
  Owned->Fields = Struct->Fields;
  if (Named->Decl->FieldDocs.empty())
    return;
  SmallVector<StringRef> Docs(Named->Decl->FieldDocs);
  Docs.resize(Struct->Fields.size());
  const_cast<TypeDecl *>(Named->Decl)->FieldDocs =
      ArrayRef(Docs).copy(Store->Arena);
}

ArrayRef<const Type *> TypeTable::named() const { return Store->Named; }
