//===- Layout.h - Types and values in memory ------------------------------===//
//
// Values have Go's layout for a 64-bit little-endian target. A register holds
// the same bytes, padded to a multiple of 8, with narrow integers extended.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_VM_LAYOUT_H
#define GOSCRIPT_LIB_VM_LAYOUT_H

#include "goscript/IR/Type.h"
#include <cstring>
#include <deque>
#include <vector>

namespace goscript::ir {
struct MethodTable;
}

namespace goscript::vm {

using ir::TypeKind;
struct Instr;
struct Layout;

template <typename T> T read(const void *From) {
  T Value;
  std::memcpy(&Value, From, sizeof(T));
  return Value;
}
template <typename T> void write(void *To, const T &Value) {
  std::memcpy(To, &Value, sizeof(T));
}

/// Like memmove, but an empty range may be at null.
inline void moveBytes(void *To, const void *From, uint64_t Size) {
  if (Size == 8)
    write(To, read<uint64_t>(From));
  else if (Size)
    std::memmove(To, From, Size);
}

constexpr uint64_t wordAligned(uint64_t Size) { return (Size + 7) & ~7ULL; }

struct String {
  const char *Data = nullptr;
  int64_t Len = 0;
  operator StringRef() const { return ref(); }
  StringRef ref() const { return {Data, size_t(Len)}; }
};

struct Slice {
  char *Data = nullptr;
  int64_t Len = 0, Cap = 0;
  template <typename T> MutableArrayRef<T> as() const {
    return {reinterpret_cast<T *>(Data), size_t(Len)};
  }
};

/// A value in one word: itself if its layout is Direct, and otherwise its
/// address. It is null for a nil interface. This is `goscript.Raw`.
using Raw = char *;

struct Interface {
  const Layout *Type = nullptr;
  Raw Data = nullptr;
};

/// What a function value points to. Captured variables follow.
struct Closure {
  const Instr *Entry;
};

/// `goscript.Field`.
struct FieldLayout {
  ir::Field Decl;
  const Layout *Type;
  uint64_t Offset;
};

/// `goscript.Type`, and the first word of an interface.
struct Layout {
  const ir::Type *Ty = nullptr; ///< Null for the machine's own records.
  StringRef Purpose;            ///< Of such a record.
  uint64_t Size = 0;
  uint32_t Id = 0;
  TypeKind Kind = TypeKind::Void;
  uint8_t Order = 0;   ///< Of the heap block for one value.
  bool Direct = false; ///< The value is one pointer.
  bool Plain = false;  ///< Values are equal exactly if their bytes are.
  bool IsRaw = false;  ///< It is `goscript.Raw`.
  /// The offsets of pointers in each Stride bytes.
  std::vector<uint32_t> Pointers;
  uint64_t Stride = 0;
  const Layout *Elem = nullptr, *Key = nullptr;
  const Layout *Entry = nullptr; ///< For a map: hash, key and value.
  std::vector<FieldLayout> Fields;
  const ir::MethodTable *Methods = nullptr;
  /// The methods of a struct that reflect made, each with its embedded field.
  std::vector<std::pair<const ir::Selector *, const FieldLayout *>> Promoted;
  /// By selector, the code that takes an interface's second word as receiver.
  std::vector<const Instr *> Dispatch;

  uint64_t registerSize() const { return wordAligned(Size); }
  bool hasPointers() const { return !Pointers.empty(); }
  std::string name() const { return ir::goString(Ty); }

  /// The method set, in reflect's order.
  size_t numMethods() const;
  const ir::Selector *method(size_t Index) const;

  /// Copies a value from memory into a register.
  void load(char *Register, const char *From) const;
  /// The bytes of a Raw, which must outlive the result.
  const char *bytesOf(const Raw &Value) const;

  template <typename Fn>
  void forEachPointer(const char *Start, uint64_t Bytes, Fn Visit) const {
    if (!hasPointers())
      return;
    for (; Bytes >= Stride; Start += Stride, Bytes -= Stride)
      for (uint32_t Offset : Pointers)
        Visit(read<char *>(Start + Offset));
  }
};

/// Makes each layout once.
class LayoutTable {
public:
  LayoutTable();

  Layout *of(const ir::Type *Ty);
  /// The layout of values that lie in a row, as in registers.
  const Layout *record(ArrayRef<const Layout *> Parts, StringRef Purpose);
  /// A record of words, where each `p` is a pointer.
  const Layout *record(StringRef Words, StringRef Purpose = "runtime data");

  const Layout *operator[](uint32_t Id) const { return ById[Id]; }
  const Layout *const *data() const { return ById.data(); }

  const Layout *Byte, *Word, *Pointer;

private:
  Layout &add(uint64_t Size, StringRef Purpose = "");

  std::deque<Layout> Storage;
  std::vector<const Layout *> ById;
  DenseMap<const ir::Type *, Layout *> ByType;
};

/// The bytes that a value, or a tuple of them, takes in registers.
uint64_t registerSize(const ir::Type *Ty);
/// The results of a function, one by one.
ArrayRef<const ir::Type *> resultsOf(const ir::Type *Signature);

} // namespace goscript::vm

#endif
