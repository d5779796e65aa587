//===- Object.h - What names stand for, and packages ----------------------===//

#ifndef GOSCRIPT_SEMA_OBJECT_H
#define GOSCRIPT_SEMA_OBJECT_H

#include "goscript/Sema/Type.h"
#include <vector>

namespace goscript::sema {

enum class ObjectKind : uint8_t {
  Const,
  Var,
  TypeName,
  Func,
  PkgName,
  Label,
  Builtin,
  Nil,
};

class Object {
public:
  const ObjectKind Kind;
  /// Declared at the top level of a file. Methods are too.
  bool IsPackageLevel = false;
  bool IsUsed = false;
  SourceLoc Loc;
  StringRef Name;
  /// Null for a predeclared object.
  Package *Pkg = nullptr;
  /// For a local object, the innermost function or literal that declares it.
  Func *Owner = nullptr;
  /// Set once the object is resolved, as all are that checked code refers to.
  const Type *Ty = nullptr;
  /// The file that declares it, or null.
  ast::File *File = nullptr;
  /// The checker's own record.
  DeclInfo *Info = nullptr;

  ObjectKind getKind() const { return Kind; }
  bool isBlank() const { return Name == "_"; }
  bool isExported() const;

protected:
  explicit Object(ObjectKind Kind) : Kind(Kind) {}
};

/// Gives a class of objects its kind.
template <ObjectKind K> class ObjectOf : public Object {
public:
  ObjectOf() : Object(K) {}
  static bool classof(const Object *O) { return O->Kind == K; }
};

class Const : public ObjectOf<ObjectKind::Const> {
public:
  const Constant *Value = nullptr;
  ast::ValueSpec *Spec = nullptr;
};

class Var;

/// `Lhs = Init` at the top level. There are several variables, which may be
/// blank, only if the one expression has several values.
struct Initializer {
  ArrayRef<Var *> Lhs;
  ast::Expr *Init = nullptr;
};

class Var : public ObjectOf<ObjectKind::Var> {
public:
  enum RoleKind : uint8_t { Global, Local, Receiver, Param, Result, Field };

  RoleKind Role = Local;
  /// For the key of a struct literal, the positions of the embedded fields that
  /// lead to the field, and then its own.
  ArrayRef<unsigned> Path;
  /// For a variable declared with `var`.
  ast::ValueSpec *Spec = nullptr;
  /// For a global that has an initial value. See `Sema::ensureInit`.
  const Initializer *Init = nullptr;
};

/// A defined type, an alias or a type parameter.
class TypeName : public ObjectOf<ObjectKind::TypeName> {
public:
  /// Null for a type parameter or a predeclared type.
  ast::TypeSpec *Spec = nullptr;
  /// Its own type parameters.
  TypeList TypeParams;
  std::vector<Func *> Methods;
  /// The first of Methods that has each name.
  DenseMap<StringRef, Func *> MethodsByName;

  bool isAlias() const { return Spec && Spec->IsAlias; }
};

/// A function, method or function literal. The lists are set when it is
/// resolved, and have a Var, perhaps with no name, for each entry.
class Func : public ObjectOf<ObjectKind::Func> {
public:
  /// Exactly one is set.
  ast::FuncDecl *Decl = nullptr;
  ast::FuncLit *Lit = nullptr;

  Var *Recv = nullptr;
  ArrayRef<Var *> Params, Results;
  /// The type parameters that the receiver declares, and then the function's
  /// own. Empty for a literal.
  TypeList TypeParams;
  unsigned NumRecvTypeParams = 0;
  /// For a method, the type that it belongs to. Set from the start.
  TypeName *RecvTypeName = nullptr;
  bool HasPointerRecv = false;
  /// The language version of its file, such as 22 for Go 1.22.
  unsigned GoVersion = 0;

  const Signature *getSignature() const { return cast<Signature>(Ty); }
  TypeList getRecvTypeParams() const {
    return TypeParams.take_front(NumRecvTypeParams);
  }
  TypeList getOwnTypeParams() const {
    return TypeParams.drop_front(NumRecvTypeParams);
  }
  /// A method with type parameters of its own. Known from the start.
  bool isGenericMethod() const {
    return Decl && Decl->Recv && !Decl->Type->TypeParams.empty();
  }
  /// Null if there is none, or before `Sema::ensureBody`.
  ast::BlockStmt *getBody() const { return Lit ? Lit->Body : Decl->Body; }
};

class PkgName : public ObjectOf<ObjectKind::PkgName> {
public:
  /// Null if the import failed.
  Package *Imported = nullptr;
};

class Label : public ObjectOf<ObjectKind::Label> {
public:
  ast::LabeledStmt *Stmt = nullptr;
  bool IsGotoTarget = false;
};

enum class BuiltinID : uint8_t {
#define BUILTIN(Id, Name, Min, Max, Version) Id,
#include "goscript/Sema/Builtins.def"
};

class Builtin : public ObjectOf<ObjectKind::Builtin> {
public:
  BuiltinID ID = BuiltinID::Append;
};

class Nil : public ObjectOf<ObjectKind::Nil> {};

class Package {
public:
  std::string Path;
  StringRef Name;
  /// Part of the standard library, and so checked on demand.
  bool IsLazy = false;
  /// It has assembly files, so a function may lack a body.
  bool HasAssembly = false;
  /// Override files come last.
  std::vector<ast::File *> Files;
  /// Each imported package once, in source order.
  std::vector<Package *> Imports;
  /// Top-level objects in source order, with methods, blank names and `init`
  /// functions, and without those that an override replaces.
  std::vector<Object *> Objects;
  std::vector<Var *> Vars;
  std::vector<Func *> InitFuncs;
  DenseMap<StringRef, Object *> Members;

  /// The top-level object called \p Name, which may be unresolved, or null.
  Object *lookup(StringRef Name) const { return Members.lookup(Name); }
};

} // namespace goscript::sema

#endif
