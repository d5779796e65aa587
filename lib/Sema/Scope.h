//===- Scope.h - Scopes, and the checker's records of declarations --------===//

#ifndef GOSCRIPT_LIB_SEMA_SCOPE_H
#define GOSCRIPT_LIB_SEMA_SCOPE_H

#include "goscript/Sema/Object.h"
#include "llvm/ADT/CachedHashString.h"

namespace goscript::sema {

/// A block, or a list of type parameters. Beyond the outermost come the file,
/// the package and the universe.
struct Scope {
  Scope *Parent = nullptr;
  llvm::SmallDenseMap<llvm::CachedHashStringRef, Object *, 4> Names;

  Object *lookup(StringRef Name) const {
    return Names.lookup(llvm::CachedHashStringRef(Name));
  }
};

struct FileScope {
  Package *Pkg = nullptr;
  ast::File *Syntax = nullptr;
  unsigned GoVersion = 0;
  /// Package names, and the objects that dot imports bring in.
  DenseMap<StringRef, Object *> Names;
  SmallVector<PkgName *, 0> Imports;
  /// A dot import failed, so any name might have been declared.
  bool IsIncomplete = false;
  /// Overrides may have replaced the declarations that use its imports.
  bool IsOverridden = false;
};

enum class Progress : uint8_t { NotStarted, Running, Done };

/// How to check a declaration that is checked on demand.
struct DeclInfo {
  FileScope *File = nullptr;
  /// The scope of its expressions, with its type parameters.
  Scope *Inner = nullptr;
  /// The object's own type.
  Progress Head = Progress::NotStarted;
  /// An underlying type, a constraint, an initial value or a function body.
  Progress Rest = Progress::NotStarted;
  /// The search for a type that contains itself.
  Progress Containment = Progress::NotStarted;
  /// That search met a type that was still being resolved.
  bool ContainsUnfinished = false;
  /// A constant repeats the expression of an earlier one.
  bool IsRepeated = false;
  unsigned Iota = 0;
  /// The position among the package's objects.
  unsigned Order = 0;
  /// A declared type or constraint, and a constant's value. Each may be null.
  ast::Expr *TypeExpr = nullptr, *ValueExpr = nullptr;
  /// The underlying type or constraint, once Rest is done.
  const Type *Result = nullptr;
  /// The type parameter that this one stands for: a receiver's for its type's,
  /// or one at a use of a generic method for the method's.
  const TypeParam *Original = nullptr;
  /// Turns Original's constraint into this one's.
  TypeMap Renaming;
  /// The variables and functions of the package that it refers to.
  SmallVector<Object *, 0> Uses;
  /// The type parameters whose values a defined type holds directly.
  SmallVector<const Type *, 0> ContainedParams;
};

} // namespace goscript::sema

#endif
