//===- Layout.cpp - Types and values in memory ----------------------------===//

#include "Layout.h"
#include "goscript/IR/Module.h"
#include "goscript/VM/Heap.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::vm;

/// No value this large can be allocated, so its pointers are not listed.
constexpr uint64_t MaxListedSize = uint64_t(1) << 31;

uint64_t vm::registerSize(const ir::Type *Ty) {
  if (!Ty->is(TypeKind::Tuple))
    return Ty->isVoid() ? 0 : wordAligned(Ty->size());
  uint64_t Size = 0;
  for (const ir::Type *Member : Ty->Members)
    Size += registerSize(Member);
  return Size;
}

ArrayRef<const ir::Type *> vm::resultsOf(const ir::Type *Signature) {
  const ir::Type *const &Result = Signature->Result;
  if (Result->isVoid())
    return {};
  return Result->is(TypeKind::Tuple) ? Result->Members : ArrayRef(Result);
}

size_t Layout::numMethods() const {
  return Methods ? Methods->Entries.size()
                 : Ty->Methods.size() + Promoted.size();
}

const ir::Selector *Layout::method(size_t Index) const {
  if (!Promoted.empty())
    return Promoted[Index].first;
  return Methods ? Methods->Entries[Index].Sel : Ty->Methods[Index];
}

void Layout::load(char *Register, const char *From) const {
  switch (Kind) {
  case TypeKind::Int8:
    return write<int64_t>(Register, read<int8_t>(From));
  case TypeKind::Int16:
    return write<int64_t>(Register, read<int16_t>(From));
  case TypeKind::Int32:
    return write<int64_t>(Register, read<int32_t>(From));
  case TypeKind::Bool:
  case TypeKind::Uint8:
    return write<int64_t>(Register, read<uint8_t>(From));
  case TypeKind::Uint16:
    return write<int64_t>(Register, read<uint16_t>(From));
  case TypeKind::Uint32:
  case TypeKind::Float32:
    return write<int64_t>(Register, read<uint32_t>(From));
  default:
    moveBytes(Register, From, Size);
  }
}

const char *Layout::bytesOf(const Raw &Value) const {
  static constexpr Interface Nil;
  if (Direct)
    return reinterpret_cast<const char *>(&Value);
  return Value ? Value : reinterpret_cast<const char *>(&Nil);
}

static bool isDirect(const ir::Type *Ty) {
  return Ty->is(TypeKind::Pointer) || Ty->is(TypeKind::UnsafePointer) ||
         Ty->is(TypeKind::Map) || Ty->is(TypeKind::Chan) ||
         Ty->is(TypeKind::Func);
}

static void
forEachField(const ir::Type *Struct,
             function_ref<void(const ir::Field &, uint64_t Offset)> Visit) {
  uint64_t Offset = 0;
  for (const ir::Field &F : Struct->Fields) {
    Offset = llvm::alignTo(Offset, F.Ty->align());
    Visit(F, Offset);
    Offset += F.Ty->size();
  }
}

static void listPointers(const ir::Type *Ty, uint64_t At,
                         std::vector<uint32_t> &List) {
  if (isDirect(Ty) || Ty->is(TypeKind::String) || Ty->is(TypeKind::Slice)) {
    List.push_back(At);
  } else if (Ty->is(TypeKind::Interface)) {
    List.push_back(At + offsetof(Interface, Data));
  } else if (Ty->is(TypeKind::Struct)) {
    forEachField(Ty, [&](const ir::Field &F, uint64_t Offset) {
      listPointers(F.Ty, At + Offset, List);
    });
  } else if (Ty->is(TypeKind::Array)) {
    size_t Before = List.size();
    for (uint64_t I = 0; I < Ty->Length && (!I || List.size() > Before); ++I)
      listPointers(Ty->Elem, At + I * Ty->Elem->size(), List);
  }
}

static bool isPlain(const ir::Type *Ty) {
  if (Ty->is(TypeKind::Array))
    return isPlain(Ty->Elem);
  if (!Ty->is(TypeKind::Struct))
    return Ty->isInteger() || Ty->is(TypeKind::Bool) ||
           (isDirect(Ty) && Ty->isComparable());
  uint64_t Compared = 0;
  for (const ir::Field &F : Ty->Fields) {
    if (F.Name == "_" || !isPlain(F.Ty))
      return false;
    Compared += F.Ty->size();
  }
  return Compared == Ty->size();
}

LayoutTable::LayoutTable() {
  Byte = &add(1, "bytes");
  Word = record("-");
  Pointer = record("p");
}

Layout &LayoutTable::add(uint64_t Size, StringRef Purpose) {
  Layout &L = Storage.emplace_back();
  L.Purpose = Purpose;
  L.Id = ById.size();
  L.Size = L.Stride = Size;
  L.Order = Heap::orderFor(Size);
  ById.push_back(&L);
  return L;
}

Layout *LayoutTable::of(const ir::Type *Ty) {
  if (Layout *Known = ByType.lookup(Ty))
    return Known;
  Layout &L = add(Ty->size());
  ByType[Ty] = &L;
  L.Ty = Ty;
  L.Kind = Ty->Kind;
  L.Direct = isDirect(Ty);
  L.Plain = isPlain(Ty);
  L.IsRaw = Ty->isNamed() && Ty->Decl->Symbol == "internal/goscript.Raw";

  const ir::Type *Repeated = Ty;
  while (Repeated->is(TypeKind::Array))
    Repeated = Repeated->Elem;
  L.Stride = Repeated->size();
  if (L.Size && L.Stride < MaxListedSize)
    listPointers(Repeated, 0, L.Pointers);

  // The types of the parts may lead back here, so they come last.
  if (Ty->Elem)
    L.Elem = of(Ty->Elem);
  if (Ty->Key) {
    L.Key = of(Ty->Key);
    L.Entry = record({Word, L.Key, L.Elem}, "map entries");
  }
  forEachField(Ty, [&](const ir::Field &F, uint64_t Offset) {
    L.Fields.push_back({F, of(F.Ty), Offset});
  });
  return &L;
}

const Layout *LayoutTable::record(ArrayRef<const Layout *> Parts,
                                  StringRef Purpose) {
  std::vector<uint32_t> Pointers;
  uint64_t Size = 0;
  for (const Layout *Part : Parts) {
    if (Part->hasPointers() && Part->Size < MaxListedSize)
      for (uint64_t At = 0; At < Part->Size; At += Part->Stride)
        for (uint32_t Offset : Part->Pointers)
          Pointers.push_back(Size + At + Offset);
    Size += Part->registerSize();
  }
  Layout &L = add(Size, Purpose);
  L.Pointers = std::move(Pointers);
  return &L;
}

const Layout *LayoutTable::record(StringRef Words, StringRef Purpose) {
  Layout &L = add(Words.size() * 8, Purpose);
  for (size_t I = 0; I < Words.size(); ++I)
    if (Words[I] == 'p')
      L.Pointers.push_back(I * 8);
  return &L;
}
