//===- InspectValues.cpp - Values in Go's syntax, and their parts ---------===//

#include "Inspection.h"
#include "goscript/IR/Quote.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::vm;

/// A list is cut short once its line has this many bytes.
constexpr size_t LineLength = 100;
constexpr unsigned MaxDepth = 3;

class ValueReader::Printer {
public:
  explicit Printer(const ValueReader &Reader) : Reader(Reader), M(Reader.M) {}

  /// \p Typed puts the type before a composite value.
  void value(const Layout &Type, const char *At, unsigned Depth, bool Typed) {
    if (Type.Direct || Type.Kind == TypeKind::Slice ||
        Type.Kind == TypeKind::Interface) {
      if (!vm::read<char *>(At))
        return void(OS << "nil");
    }
    switch (Type.Kind) {
    case TypeKind::String:
      return string(vm::read<String>(At), Depth);
    case TypeKind::Pointer:
      return pointer(Type, At, Depth);
    case TypeKind::Interface:
      return boxed(At, Depth);
    case TypeKind::Func:
      OS << M.P.function(vm::read<Closure *>(At)->Entry).Name;
      return;
    case TypeKind::Chan:
      return channel(Type, *vm::read<Channel *>(At));
    case TypeKind::Array:
    case TypeKind::Slice:
    case TypeKind::Map:
    case TypeKind::Struct:
      OS << (Typed ? Type.name() : "");
      return composite(Type, At, Depth);
    default:
      return scalar(Type, At);
    }
  }

  void elements(const Layout &Elem, const char *At, uint64_t Count,
                unsigned Depth) {
    OS << '{';
    for (uint64_t I = 0; I < Count && startItem(I, Depth); ++I)
      value(Elem, At + I * Elem.Size, Depth + 1, false);
    OS << '}';
  }

  void string(String S, unsigned Depth) {
    // The names of types, for one, lie outside the program's memory.
    bool IsInHeap =
        uintptr_t(S.Data) - uintptr_t(M.Memory.start()) < M.Memory.limit();
    if (S.Len &&
        (S.Len < 0 || !S.Data || (IsInHeap && !Reader.holds(S.Data, S.Len))))
      return void(OS << "(unreadable)");
    size_t Shown =
        std::min<size_t>(S.Len, Depth ? LineLength / 2 : 10 * LineLength);
    for (int Back = 0;
         Back < 3 && Shown < size_t(S.Len) && (S.Data[Shown] & 0xc0) == 0x80;
         ++Back)
      --Shown;
    ir::quote(OS, S.ref().take_front(Shown));
    OS << (Shown < size_t(S.Len) ? "..." : "");
  }

  std::string Text;

private:
  /// Returns false, after an ellipsis, if there is no room for another item.
  bool startItem(uint64_t Index, unsigned Depth) {
    bool Fits = Text.size() < LineLength && Depth < MaxDepth;
    OS << (Index ? ", " : "") << (Fits ? "" : "...");
    return Fits;
  }

  void scalar(const Layout &Type, const char *At) {
    char Register[16];
    Type.load(Register, At);
    printValue(OS, Type, Register);
  }

  void pointer(const Layout &Type, const char *At, unsigned Depth) {
    const char *Target = vm::read<char *>(At);
    if (Depth > 1 || !Reader.holds(Target, Type.Elem->Size))
      return scalar(Type, At);
    OS << '&';
    value(*Type.Elem, Target, Depth + !Type.Elem->Ty->isAggregate(), true);
  }

  void boxed(const char *At, unsigned Depth) {
    const auto &[Held, Data] = *reinterpret_cast<const Interface *>(At);
    if (!Held->Direct && !Reader.holds(Data, Held->Size))
      return void(OS << "(unreadable)");
    bool IsBare =
        Held->Kind <= TypeKind::Complex128 || Held->Kind == TypeKind::String;
    if (IsBare)
      OS << Held->name() << '(';
    else if (!Data)
      OS << '(' << Held->name() << ")(";
    value(*Held, Held->bytesOf(Data), Depth, true);
    OS << (IsBare || !Data ? ")" : "");
  }

  void channel(const Layout &Type, const Channel &C) {
    OS << Type.name() << " (len " << C.Length << ", cap " << C.Capacity
       << (C.Closed ? ", closed)" : ")");
  }

  void composite(const Layout &Type, const char *At, unsigned Depth) {
    if (Type.Kind == TypeKind::Array)
      return elements(*Type.Elem, At, Type.Ty->Length, Depth);
    if (Type.Kind == TypeKind::Slice) {
      Slice S = vm::read<Slice>(At);
      if (!Reader.holds(S.Data, Type.Elem->Size, S.Len))
        return void(OS << "(unreadable)");
      elements(*Type.Elem, S.Data, S.Len, Depth);
      if (!Depth)
        OS << " (len " << S.Len << ", cap " << S.Cap << ')';
      return;
    }
    OS << '{';
    uint64_t Index = 0;
    if (Type.Kind == TypeKind::Map)
      forEachEntry(*vm::read<Map *>(At),
                   [&](const char *Key, const char *Value) {
                     if (!startItem(Index++, Depth))
                       return false;
                     value(*Type.Key, Key, Depth + 1, false);
                     OS << ": ";
                     value(*Type.Elem, Value, Depth + 1, false);
                     return true;
                   });
    for (const FieldLayout &F : Type.Fields) {
      if (!startItem(Index++, Depth))
        break;
      OS << F.Decl.Name << ": ";
      value(*F.Type, At + F.Offset, Depth + 1, false);
    }
    OS << '}';
  }

  const ValueReader &Reader;
  const Machine &M;
  llvm::raw_string_ostream OS{Text};
};

bool ValueReader::holds(const void *Start, uint64_t Size,
                        uint64_t Count) const {
  uint64_t Bytes = llvm::SaturatingMultiply(Size, Count);
  auto IsWithin = [&](const char *Region, uint64_t Length) {
    uint64_t Offset = uintptr_t(Start) - uintptr_t(Region);
    return Offset < Length && Bytes <= Length - Offset;
  };
  Heap::Block Found = M.Memory.find(Start);
  return (Start && !Bytes) || IsWithin(Found.Start, Found.Size) ||
         IsWithin(M.staticData(0), M.P.StaticSize);
}

std::optional<uint64_t> ValueReader::blockOf(const void *Address) const {
  if (Heap::Block Found = M.Memory.find(Address))
    return Found.Start - M.Memory.start();
  return std::nullopt;
}

std::optional<ValueReader::Parts>
ValueReader::partsOf(const Layout &Type, const char *At, bool Follow) const {
  std::optional<Parts> Found;
  if (Type.Kind == TypeKind::Struct && !Type.Fields.empty()) {
    Found = {&Type, At, {}};
  } else if (Type.Kind == TypeKind::Array && Type.Ty->Length) {
    Found = {Type.Elem, At, Type.Ty->Length};
  } else if (Type.Kind == TypeKind::Slice) {
    if (Slice S = vm::read<Slice>(At);
        S.Len > 0 && holds(S.Data, Type.Elem->Size, S.Len))
      Found = {Type.Elem, S.Data, S.Len};
  } else if (Type.Kind == TypeKind::Map) {
    if (const Map *Of = vm::read<Map *>(At); Of && mapLength(*Of))
      Found = {&Type, At, {}};
  } else if (Type.Kind == TypeKind::Interface && Follow) {
    const auto &[Held, Data] = *reinterpret_cast<const Interface *>(At);
    if (Held && (Held->Direct || holds(Data, Held->Size)))
      Found = partsOf(*Held, Held->bytesOf(Data));
  } else if (Type.Kind == TypeKind::Pointer && Follow) {
    const char *Target = vm::read<char *>(At);
    if (!holds(Target, Type.Elem->Size))
      return std::nullopt;
    Found = partsOf(*Type.Elem, Target, false);
    if (!Found && Type.Elem->Kind != TypeKind::Struct &&
        Type.Elem->Kind != TypeKind::Map)
      Found = {Type.Elem, Target, {}};
  }
  return Found;
}

uint64_t ValueReader::refer(Parts To) {
  Refs.push_back(To);
  return Refs.size();
}

view::Value ValueReader::read(StringRef Name, const Layout &Type,
                              const char *At) {
  Printer Line(*this);
  Line.value(Type, At, 0, true);
  view::Value Shown = {Name.str(), Type.name(), std::move(Line.Text), {}, {}};
  if (std::optional<Parts> Inner = partsOf(Type, At))
    Shown.Ref = refer(*Inner);
  if (Type.hasPointers() && !Type.Ty->isAggregate())
    Shown.Block = blockOf(vm::read<char *>(At + Type.Pointers[0]));
  return Shown;
}

/// The type of the map or channel whose record a block is, or null.
static const Layout *headedBy(Machine &M, Heap::Block Whole) {
  if (Whole.Kind == M.MapRecord->Id)
    return &mapType(*reinterpret_cast<Map *>(Whole.Start));
  if (Whole.Kind != M.ChannelRecord->Id)
    return nullptr;
  const ir::Type *Elem = reinterpret_cast<Channel *>(Whole.Start)->Elem->Ty;
  return M.P.Layouts.of(M.P.M.Types.chan(Elem, ir::ChanDir::Both));
}

std::string ValueReader::typeOf(Heap::Block Whole) const {
  if (const Layout *Type = headedBy(M, Whole))
    return Type->name();
  const Layout &Type = *M.P.Layouts[Whole.Kind];
  return Type.Ty ? Type.name() : Type.Purpose.str();
}

view::Value ValueReader::read(Heap::Block Whole) {
  const Layout &Type = *M.P.Layouts[Whole.Kind];
  if (const Layout *Headed = headedBy(M, Whole))
    return read("", *Headed,
                reinterpret_cast<char *>(&Heads.emplace_back(Whole.Start)));
  // The heap does not record how much of a block is in use.
  if (Type.Ty && Whole.Size == Heap::sizeOf(Type.Order) &&
      std::all_of(Whole.Start + Type.Size, Whole.Start + Whole.Size,
                  std::logical_not()))
    return read("", Type, Whole.Start);

  Printer Line(*this);
  view::Value Shown = {"", typeOf(Whole), "", {}, {}};
  if (Type.Ty) {
    Line.elements(Type, Whole.Start, Whole.Size / Type.Size, 0);
    Shown.Ref = refer({&Type, Whole.Start, Whole.Size / Type.Size});
  } else if (&Type == M.P.Layouts.Byte) {
    Line.string({Whole.Start, int64_t(Whole.Size)}, 1);
  } else if (&Type == M.TextRecord) {
    Line.string({Whole.Start + 8, vm::read<int64_t>(Whole.Start)}, 0);
  } else {
    Line.Text = Shown.Type;
  }
  Shown.Text = std::move(Line.Text);
  return Shown;
}

std::optional<Listing<view::Value>> ValueReader::expand(uint64_t Ref,
                                                        Page Part) {
  if (Ref - 1 >= Refs.size())
    return std::nullopt;
  Parts Of = Refs[Ref - 1];
  const Layout &Type = *Of.Type;
  Listing<view::Value> List;
  if (Of.Count) {
    List.Total = *Of.Count;
    for (uint64_t I = Part.Start; I < List.Total && Part.has(I); ++I)
      List.Items.push_back(
          read("[" + llvm::utostr(I) + "]", Type, Of.At + I * Type.Size));
  } else if (Type.Kind == TypeKind::Map) {
    forEachEntry(*vm::read<Map *>(Of.At), [&](const char *Key,
                                              const char *Value) {
      if (Part.has(List.Total++)) {
        Printer Name(*this);
        Name.value(*Type.Key, Key, 1, false);
        List.Items.push_back(read("[" + Name.Text + "]", *Type.Elem, Value));
      }
      return true;
    });
  } else if (Type.Kind == TypeKind::Struct) {
    for (const FieldLayout &F : Type.Fields)
      if (Part.has(List.Total++))
        List.Items.push_back(read(F.Decl.Name, *F.Type, Of.At + F.Offset));
  } else if (Part.has(List.Total++)) {
    List.Items.push_back(read("*", Type, Of.At));
  }
  return List;
}
