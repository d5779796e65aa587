//===- Type.h - GSIR types ------------------------------------------------===//
//
// Go's types, without type parameters or aliases. A TypeTable interns them, so
// identical types are the same pointer.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_IR_TYPE_H
#define GOSCRIPT_IR_TYPE_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include <memory>
#include <string>

namespace goscript::ir {

struct File;
struct Package;
struct Type;

/// From Bool to UnsafePointer, the values are those of Go's reflect.Kind.
enum class TypeKind : uint8_t {
  Void,
  Bool,
  Int,
  Int8,
  Int16,
  Int32,
  Int64,
  Uint,
  Uint8,
  Uint16,
  Uint32,
  Uint64,
  Uintptr,
  Float32,
  Float64,
  Complex64,
  Complex128,
  Array,
  Chan,
  Func,
  Interface,
  Map,
  Pointer,
  Slice,
  String,
  Struct,
  UnsafePointer,
  Tuple
};

/// The values are those of Go's reflect.ChanDir.
enum class ChanDir : uint8_t { Recv = 1, Send = 2, Both = 3 };

struct Field {
  StringRef Name;
  const Package *Pkg = nullptr; ///< Null if the name is exported.
  const Type *Ty = nullptr;
  StringRef Tag;
  bool Embedded = false;
};

/// What an interface call selects. Interned.
struct Selector {
  StringRef Name;
  const Package *Pkg = nullptr; ///< Null if the name is exported.
  const Type *Sig = nullptr;    ///< Without the receiver.
  unsigned Id = 0;              ///< Dense, in order of creation.
};

/// The order in which reflect lists methods.
bool comesBefore(const Selector *A, const Selector *B);

/// The declaration of a named type.
struct TypeDecl {
  StringRef Symbol; ///< Unique in the module, such as `main.Pair[int]`.
  StringRef Name;   ///< As declared, such as `Pair`.
  const File *Home = nullptr; ///< Null for `error`.
  /// For a type declared in a generic function, that function's come first.
  ArrayRef<const Type *> TypeArgs;
  unsigned NumOuterTypeArgs = 0;
  /// Counts the package's types that are declared in functions, from 1. Go
  /// shows it where the type is a type argument.
  unsigned LocalNumber = 0;
  SourceLoc Loc;
  StringRef Doc;
  ArrayRef<StringRef> FieldDocs; ///< Empty, or one for each field.
  /// `async` or `sync` for a function type. For a field or a method, the same
  /// with a space and its name.
  ArrayRef<StringRef> Directives;
  /// From share-structs: an element, or a field, of this struct type refers to
  /// an object that never changes, and that others may refer to as well.
  mutable bool SharedElements = false, SharedFields = false;
};

/// A named type repeats the structure of its underlying type, so most code
/// needs no look through the name.
struct Type {
  TypeKind Kind = TypeKind::Void;
  ChanDir Dir = ChanDir::Both;
  bool Variadic = false;
  unsigned Id = 0;                  ///< Dense, in order of creation.
  const TypeDecl *Decl = nullptr;   ///< Set for named types.
  const Type *Underlying = nullptr; ///< Itself, unless named.
  const Type *Elem = nullptr;       ///< Array, Chan, Map, Pointer, Slice.
  const Type *Key = nullptr;        ///< Map.
  const Type *Result = nullptr;     ///< Func: void, one type or a tuple.
  uint64_t Length = 0;              ///< Array.
  ArrayRef<const Type *> Members;   ///< Func parameters; Tuple members.
  ArrayRef<Field> Fields;
  ArrayRef<const Selector *> Methods; ///< Interface, in reflect's order.

  bool is(TypeKind K) const { return Kind == K; }
  bool isNamed() const { return Decl != nullptr; }
  bool isVoid() const { return is(TypeKind::Void); }
  bool isSigned() const { return in(TypeKind::Int, TypeKind::Int64); }
  bool isUnsigned() const { return in(TypeKind::Uint, TypeKind::Uintptr); }
  bool isInteger() const { return in(TypeKind::Int, TypeKind::Uintptr); }
  bool isFloat() const { return in(TypeKind::Float32, TypeKind::Float64); }
  bool isComplex() const {
    return in(TypeKind::Complex64, TypeKind::Complex128);
  }
  bool isAggregate() const {
    return is(TypeKind::Struct) || is(TypeKind::Array);
  }
  bool isSharedAsElement() const { return Decl && Decl->SharedElements; }
  bool isSharedAsField() const { return Decl && Decl->SharedFields; }
  /// int, uint and uintptr.
  bool isWord() const {
    return is(TypeKind::Int) || is(TypeKind::Uint) || is(TypeKind::Uintptr);
  }
  /// The width of a numeric type.
  unsigned bits() const;
  bool isComparable() const;
  /// Go's size and alignment on a 64-bit target.
  uint64_t size() const;
  uint64_t align() const;

private:
  /// Computed on first use, when every named type inside is complete.
  struct Layout {
    uint64_t Size = 0;
    uint8_t Align = 0; ///< Zero until computed.
    bool Comparable = true;
  };
  mutable Layout Cached;
  const Layout &layout() const;

  bool in(TypeKind First, TypeKind Last) const {
    return Kind >= First && Kind <= Last;
  }
};

/// The type as reflect.Type's String method spells it.
std::string goString(const Type *T);

/// Go's name for a basic type, and an empty string for any other kind.
StringRef basicName(TypeKind Kind);

class TypeTable {
public:
  TypeTable();
  ~TypeTable();

  /// Void, a boolean, numeric or string type, or unsafe.Pointer.
  const Type *basic(TypeKind Kind);
  const Type *pointer(const Type *Elem);
  const Type *slice(const Type *Elem);
  const Type *array(const Type *Elem, uint64_t Length);
  const Type *map(const Type *Key, const Type *Elem);
  const Type *chan(const Type *Elem, ChanDir Dir);
  const Type *func(ArrayRef<const Type *> Params, const Type *Result,
                   bool Variadic = false);
  /// Void for no member, and the member itself for one.
  const Type *tuple(ArrayRef<const Type *> Members);
  const Type *structOf(ArrayRef<Field> Fields);
  /// Sorts the methods.
  const Type *interfaceOf(ArrayRef<const Selector *> Methods);
  const Selector *selector(StringRef Name, const Package *Pkg, const Type *Sig);

  /// A new named type. Until `define` completes it, it may only be used to
  /// build other types. Like every method here, it copies what it is given.
  Type *declare(const TypeDecl &Decl);
  void define(Type *Named, const Type *Underlying);
  /// Gives a named struct other fields, and no fewer. The caller updates what
  /// uses them.
  void redefine(const Type *Named, const Type *Struct);

  /// Named types in order of declaration.
  ArrayRef<const Type *> named() const;

private:
  struct Storage;
  std::unique_ptr<Storage> Store;
};

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TYPE_H
