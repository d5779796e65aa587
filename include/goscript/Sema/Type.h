//===- Type.h - Go's types ------------------------------------------------===//
//
// Types are interned by TypeContext, so identical types are the same pointer.
// Aliases leave no trace. Parameter names and type parameters belong to a Func,
// not to its signature.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_SEMA_TYPE_H
#define GOSCRIPT_SEMA_TYPE_H

#include "goscript/AST/AST.h"
#include <string>

namespace goscript::sema {

class Func;
class InterfaceType;
class Package;
class TypeContext;
class TypeName;
class TypeParam;
struct DeclInfo;

using ast::ChanDir;
using TypeList = ArrayRef<const Type *>;

enum class TypeKind : uint8_t {
  // BasicType.
  Invalid,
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
  String,
  UnsafePointer,
  UntypedBool,
  UntypedInt,
  UntypedRune,
  UntypedFloat,
  UntypedComplex,
  UntypedString,
  UntypedNil,
  // One class each.
  Pointer,
  Slice,
  Array,
  Map,
  Chan,
  Struct,
  Tuple,
  Signature,
  Interface,
  Named,
  TypeParam,
};

/// Whether `uint8` is printed as `byte`, and `int32` as `rune`.
struct AliasSpelling {
  bool Byte = false, Rune = false;
};

class Type {
public:
  TypeKind getKind() const { return Kind; }

  /// Never a NamedType. A type parameter is its own underlying type.
  const Type *getUnderlying() const;
  /// The underlying type as a \p T, or null.
  template <typename T> const T *getAs() const {
    return dyn_cast<T>(getUnderlying());
  }
  template <typename T> const T *castAs() const {
    return cast<T>(getUnderlying());
  }

  /// True if a type parameter occurs in it, so that `subst` may change it.
  bool hasTypeParams() const { return HasTypeParams; }
  /// True if it, or a part of it, stands for a type that had an error.
  bool hasErrors() const { return HasErrors; }
  /// True if it has more parts or levels than Limits.h allows.
  bool isTooComplex() const;
  bool isUntyped() const {
    return Kind >= TypeKind::UntypedBool && Kind <= TypeKind::UntypedNil;
  }

  // These look at the underlying type, and are false for a type parameter.
  bool is(TypeKind K) const { return getUnderlying()->Kind == K; }
  bool isInvalid() const { return is(TypeKind::Invalid); }
  bool isInterface() const { return is(TypeKind::Interface); }
  bool isBoolean() const;
  bool isInteger() const;
  bool isUnsigned() const;
  bool isFloat() const;
  bool isComplex() const;
  bool isString() const;
  bool isNumeric() const { return isInteger() || isFloat() || isComplex(); }
  bool isOrdered() const { return isInteger() || isFloat() || isString(); }

  /// Prints it as Go does, with package names, except that of \p From.
  void print(raw_ostream &OS, const Package *From = nullptr) const;
  std::string toString(const Package *From = nullptr,
                       AliasSpelling Aliases = {}) const;

protected:
  explicit Type(TypeKind Kind) : Kind(Kind) {}

private:
  friend class TypeContext;

  TypeKind Kind;
  bool HasTypeParams : 1 = false, HasErrors : 1 = false;
  /// As written out. Each stops just past its limit.
  uint16_t Depth = 1;
  uint32_t NumParts = 1;
};

inline raw_ostream &operator<<(raw_ostream &OS, const Type &T) {
  T.print(OS);
  return OS;
}

/// Gives a class of types its kind.
template <TypeKind K> class TypeOf : public Type {
public:
  static bool classof(const Type *T) { return T->getKind() == K; }

protected:
  TypeOf() : Type(K) {}
};

class BasicType : public Type {
public:
  explicit BasicType(TypeKind Kind) : Type(Kind) {}

  StringRef getName() const;
  /// The size in bits of a typed number, and 0 for other types.
  unsigned getBitWidth() const;

  static bool classof(const Type *T) {
    return T->getKind() <= TypeKind::UntypedNil;
  }
};

class PointerType : public TypeOf<TypeKind::Pointer> {
public:
  const Type *Elem;
};

class SliceType : public TypeOf<TypeKind::Slice> {
public:
  const Type *Elem;
};

class ArrayType : public TypeOf<TypeKind::Array> {
public:
  const Type *Elem;
  int64_t Len;
};

class MapType : public TypeOf<TypeKind::Map> {
public:
  const Type *Key, *Elem;
};

class ChanType : public TypeOf<TypeKind::Chan> {
public:
  const Type *Elem;
  ChanDir Dir;
};

/// The name of a field or method.
struct MemberName {
  StringRef Name;
  /// The declaring package, or null if the name is exported.
  const Package *Pkg = nullptr;

  /// The name \p Name as written in \p From.
  static MemberName get(StringRef Name, const Package *From);

  bool operator==(const MemberName &) const = default;
  /// Exported names first, then by name, then by package path.
  bool operator<(const MemberName &Other) const;
};

struct Field : MemberName {
  const Type *Ty = nullptr;
  StringRef Tag;
  bool IsEmbedded = false;
};

class StructType : public TypeOf<TypeKind::Struct> {
public:
  ArrayRef<Field> Fields;
};

/// The type of a call with no result or several, or of a comma-ok expression.
class TupleType : public TypeOf<TypeKind::Tuple> {
public:
  TypeList Elems;
};

class Signature : public TypeOf<TypeKind::Signature> {
public:
  /// Without the receiver. The last is a slice if IsVariadic.
  TypeList Params, Results;
  bool IsVariadic;
};

struct InterfaceMethod : MemberName {
  const Signature *Sig = nullptr;
};

/// `T` or `~T` in a constraint.
struct Term {
  const Type *Ty;
  bool Tilde;

  bool operator==(const Term &) const = default;
};

class InterfaceType : public TypeOf<TypeKind::Interface> {
public:
  /// All methods, embedded ones included, sorted by name.
  ArrayRef<InterfaceMethod> Methods;
  /// If HasTerms, the type set holds only types that match one of Terms.
  ArrayRef<Term> Terms;
  bool HasTerms;
  /// The type set holds only comparable types.
  bool IsComparable;
  /// The interfaces that Terms is the intersection of, if type arguments may
  /// change that intersection.
  TypeList Limits;

  /// True if values, and not just constraints, may have this type.
  bool isBasic() const { return !HasTerms && !IsComparable; }
  bool isEmpty() const { return isBasic() && Methods.empty(); }
  const InterfaceMethod *findMethod(const MemberName &Name) const;
};

/// A defined type, or an instance of a generic one. A generic type is also its
/// own instance at its own parameters.
class NamedType : public TypeOf<TypeKind::Named> {
public:
  TypeName *getObject() const { return Obj; }
  StringRef getName() const;
  /// Null for `error` and `comparable`.
  const Package *getPackage() const;
  const NamedType *getOrigin() const { return Origin; }

  /// The arguments for the type parameters of the function that declares it, if
  /// any, followed by those for its own.
  TypeList getTypeArgs() const { return Args; }
  TypeList getOuterTypeArgs() const { return Args.take_front(NumOuter); }
  TypeList getOwnTypeArgs() const { return Args.drop_front(NumOuter); }

  /// The origin's declared methods, in source order. They may be unresolved;
  /// `TypeContext::getMethodSignature` gives one's type in this instance.
  ArrayRef<Func *> getMethods() const;

private:
  friend class Type;
  friend class TypeContext;

  TypeContext *Ctx;
  TypeName *Obj;
  const NamedType *Origin;
  TypeList Args;
  unsigned NumOuter;
  mutable const Type *Underlying = nullptr;
};

class TypeParam : public TypeOf<TypeKind::TypeParam> {
public:
  TypeName *getObject() const { return Obj; }
  StringRef getName() const;
  /// The constraint as written: a named interface, or an interface.
  const Type *getConstraint() const;
  /// The constraint's underlying type.
  const InterfaceType *getInterface() const;

private:
  friend class TypeContext;

  TypeContext *Ctx;
  TypeName *Obj;
  mutable const Type *Constraint = nullptr;
};

/// Pairs type parameters with type arguments. It does not own the lists.
struct TypeMap {
  /// Each is a TypeParam.
  TypeList Params;
  TypeList Args;

  bool empty() const { return Params.empty(); }
};

} // namespace goscript::sema

#endif
