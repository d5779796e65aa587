//===- TypeContext.h - Makes types and answers questions about them -------===//

#ifndef GOSCRIPT_SEMA_TYPECONTEXT_H
#define GOSCRIPT_SEMA_TYPECONTEXT_H

#include "goscript/Sema/Type.h"
#include "llvm/ADT/StringSet.h"
#include <optional>
#include <vector>

namespace goscript::sema {

/// What `x.f` or `T.f` selects. In a generic body it describes the generic
/// types: after `subst`, look a method up again by its name.
class Selection : public MemberName {
public:
  enum KindType : uint8_t { Field, MethodValue, MethodExpr };

  KindType Kind = Field;
  /// A pointer is followed on the way, the operand itself included.
  bool Indirect = false;
  /// Indices of struct fields, starting at the operand. For a field the last is
  /// the field itself; for a method they are just the embedded fields.
  ArrayRef<unsigned> Path;
  /// The field's type, or the method's signature without its receiver.
  const Type *Ty = nullptr;
  /// The declared method, of the origin if the type is generic. Null for a
  /// field, and for a method of an interface or a type parameter.
  Func *Method = nullptr;
  /// The type at the end of the embedded fields, less any pointer: the struct,
  /// interface or type parameter, or the NamedType whose arguments go with
  /// the type parameters of Method's receiver.
  const Type *Holder = nullptr;
  /// The arguments of a generic method. See `TypeContext::instantiateMethod`.
  TypeList MethodArgs;

  /// It is a method that an interface could ask for, so not a generic one.
  bool isPlainMethod() const;
  /// The arguments for all of Method's type parameters.
  SmallVector<const Type *, 4> getTypeArgs() const;
};

struct LookupResult : Selection {
  enum StatusKind : uint8_t {
    Found,
    NotFound,
    Ambiguous,
    /// The method needs a pointer, and the operand is not addressable.
    NeedsPointer,
  };

  StatusKind Status = NotFound;

  explicit operator bool() const { return Status == Found; }
};

/// Supplies the parts of declarations that are checked on first use.
class LazyResolver {
public:
  /// Each returns an invalid type for a cycle. Other answers are final.
  virtual const Type *resolveUnderlying(const NamedType *Origin) = 0;
  virtual const Type *resolveConstraint(const TypeParam *Param) = 0;
  virtual void resolveMethod(Func *Method) = 0;

protected:
  ~LazyResolver() = default;
};

class TypeContext {
public:
  explicit TypeContext(LazyResolver *Resolver = nullptr);

  //===--- Construction ---------------------------------------------------===//

  const BasicType *getBasic(TypeKind Kind) const {
    return &Basics[unsigned(Kind)];
  }
  const BasicType *getInvalid() const { return getBasic(TypeKind::Invalid); }
  const BasicType *getBool() const { return getBasic(TypeKind::Bool); }
  const BasicType *getInt() const { return getBasic(TypeKind::Int); }
  const BasicType *getByte() const { return getBasic(TypeKind::Uint8); }
  const BasicType *getRune() const { return getBasic(TypeKind::Int32); }
  const BasicType *getString() const { return getBasic(TypeKind::String); }
  const InterfaceType *getAny() const { return Any; }
  const NamedType *getError() const { return Error; }
  const NamedType *getComparable() const { return Comparable; }

  const PointerType *getPointer(const Type *Elem);
  const SliceType *getSlice(const Type *Elem);
  const ArrayType *getArray(const Type *Elem, int64_t Len);
  const MapType *getMap(const Type *Key, const Type *Elem);
  const ChanType *getChan(const Type *Elem, ChanDir Dir = ChanDir::Both);
  const StructType *getStruct(ArrayRef<Field> Fields);
  const TupleType *getTuple(TypeList Elems);
  const Signature *getSignature(TypeList Params, TypeList Results,
                                bool IsVariadic = false);
  /// The methods have different names, in any order.
  const InterfaceType *
  getInterface(ArrayRef<InterfaceMethod> Methods,
               std::optional<ArrayRef<Term>> Terms = std::nullopt,
               bool IsComparable = false, bool HasErrors = false,
               TypeList Limits = {});
  /// The interface with \p Methods that allows only the types that each of the
  /// interfaces \p Limits allows.
  const InterfaceType *getIntersection(ArrayRef<InterfaceMethod> Methods,
                                       TypeList Limits, bool HasErrors = false);

  /// Makes a defined type. \p Params starts with the \p NumOuter type
  /// parameters of the enclosing function. With no \p Underlying, the resolver
  /// is asked for it.
  const NamedType *createNamed(TypeName *Obj, TypeList Params = {},
                               unsigned NumOuter = 0,
                               const Type *Underlying = nullptr);
  /// With no \p Constraint, the resolver is asked for it.
  const TypeParam *createTypeParam(TypeName *Obj,
                                   const Type *Constraint = nullptr);
  /// \p Args includes the outer arguments. Constraints are not checked.
  const NamedType *instantiate(const NamedType *Origin, TypeList Args);
  /// All that `instantiate` has made, in that order.
  ArrayRef<const NamedType *> getInstances() const { return Instances; }
  /// While there are more instances than this, their underlying types are
  /// invalid, which ends any search through them.
  size_t InstanceLimit = SIZE_MAX;
  /// Makes the underlying type invalid, for a type that contains itself.
  void invalidate(const NamedType *Origin);

  /// \p T with type parameters replaced. A type declared inside a generic
  /// function becomes a different type for each list of arguments.
  const Type *subst(const Type *T, const TypeMap &Map);
  /// The type that an untyped constant takes by default, or else \p T.
  const Type *getDefault(const Type *T) const;

  //===--- Members --------------------------------------------------------===//

  LookupResult lookupFieldOrMethod(const Type *T, const MemberName &Name,
                                   bool Addressable = false);
  /// The position of a field of \p T itself.
  std::optional<unsigned> findField(const StructType *T,
                                    const MemberName &Name);
  /// The method set of \p T, sorted by name, without generic methods.
  ArrayRef<Selection> getMethodSet(const Type *T);
  /// The signature that \p Method, declared on its origin, has in \p T.
  const Signature *getMethodSignature(const NamedType *T, Func *Method);
  /// The selection of a generic method, with \p Args for its own parameters.
  Selection instantiateMethod(Selection Generic, TypeList Args);

  //===--- Relations ------------------------------------------------------===//

  /// The first method of \p I that \p T lacks or has with another type.
  const InterfaceMethod *findMissingMethod(const Type *T,
                                           const InterfaceType *I);
  bool implements(const Type *T, const InterfaceType *I);
  /// Like `implements`, but an interface type satisfies `comparable`.
  bool satisfies(const Type *T, const InterfaceType *I);
  /// True if `==` is defined. If \p Strictly, it must also never panic.
  bool isComparable(const Type *T, bool Strictly = false);
  /// For typed values.
  bool isAssignable(const Type *From, const Type *To);
  bool isConvertible(const Type *From, const Type *To);
  bool isIdenticalIgnoringTags(const Type *X, const Type *Y);
  /// The underlying type, or for a type parameter the one that all of its types
  /// share. Null if there is none.
  const Type *getCoreType(const Type *T);

  //===--- Layout, as on wasm ---------------------------------------------===//

  /// Negative if the size does not fit in 63 bits.
  int64_t getSizeOf(const Type *T) { return getLayout(T).Size; }
  int64_t getAlignOf(const Type *T) { return getLayout(T).Align; }
  int64_t getOffsetOf(const StructType *T, unsigned Index);

  //===--- Storage --------------------------------------------------------===//

  template <typename Range> auto copy(const Range &Items) {
    ArrayRef List(Items);
    return List.empty() ? decltype(List)() : List.copy(Allocator);
  }
  StringRef copyText(StringRef Text) { return Text.copy(Allocator); }

private:
  friend class Type;
  friend class TypeParam;

  struct Layout {
    int64_t Size, Align;
  };

  template <typename T, typename InitFn>
  const T *intern(ArrayRef<uintptr_t> Key, InitFn Init);
  const Type *computeUnderlying(const NamedType *T);
  Layout getLayout(const Type *T);
  Layout layOutFields(ArrayRef<Field> Fields, int64_t &LastOffset);
  bool matchesConstraint(const Type *T, const InterfaceType *I, bool Strictly);

  LazyResolver *Resolver;
  llvm::BumpPtrAllocator Allocator;
  std::vector<BasicType> Basics;
  const InterfaceType *Any;
  const NamedType *Error, *Comparable;
  DenseMap<ArrayRef<uintptr_t>, const Type *> Interned;
  std::vector<const NamedType *> Instances;
  /// One copy of each name and tag, so that a key can hold its address.
  llvm::StringSet<> Names;
  DenseMap<const Type *, ArrayRef<Selection>> MethodSets;
  /// Only for structs with many fields.
  DenseMap<const StructType *,
           DenseMap<std::pair<StringRef, const Package *>, unsigned>>
      FieldIndices;
  DenseMap<const Type *, Layout> Layouts;
};

} // namespace goscript::sema

#endif
