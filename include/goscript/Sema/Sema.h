//===- Sema.h - The type checker ------------------------------------------===//
//
// Results are written into the syntax tree:
//
// - Expr::Ty is the final type. An untyped operand, nil included, has the type
//   that its context gives it; a constant or comparison that becomes an
//   interface has its default type. Only the operands inside a constant
//   expression, and `case nil` in a type switch, stay untyped. A comma-ok
//   expression, and the parentheses around it, have a TupleType whose second
//   element is the boolean type assigned. The name of a builtin has no type.
// - Expr::Value is set if the expression is constant.
// - Ident::Obj is set, also for a blank name that declares something, but not
//   for a blank that is assigned to, the name in a type switch's guard, or a
//   field or interface method outside the key of a struct literal.
// - SelectorExpr::Sel is null for `package.Name`; see the name's Obj.
// - Where a generic function is used, its Ident has all the TypeArgs, and it
//   and the expressions that wrap it have the instantiated signature. For a
//   generic method they are the method's own, and Sel->Ty is not instantiated.
// - An elided `&T` in a composite literal shows as a literal of pointer type.
//
// One thread may use a Sema at a time.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_SEMA_SEMA_H
#define GOSCRIPT_SEMA_SEMA_H

#include "goscript/Sema/Constant.h"
#include "goscript/Sema/Object.h"
#include "goscript/Sema/TypeContext.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace goscript {
class DiagnosticEngine;
} // namespace goscript

namespace goscript::sema {

class Checker;

/// The newest language version: Go 1.27.
inline constexpr unsigned LatestGoVersion = 27;

/// What an expression stands for.
enum class Mode : uint8_t {
  Invalid,
  /// A call with no result.
  Void,
  Builtin,
  Type,
  Constant,
  /// Addressable.
  Variable,
  MapIndex,
  /// A receive or a type assertion.
  CommaOk,
  Nil,
  Value,
};

inline Mode getMode(const ast::Expr *E) { return Mode(E->Mode); }

struct InputFile {
  ast::File *Syntax = nullptr;
  /// The language version, from go.mod and the file's //go:build line.
  unsigned GoVersion = LatestGoVersion;
  /// Its declarations replace those of the same name at lower levels.
  uint8_t OverrideLevel = 0;
};

struct PackageInput {
  std::string Path;
  /// By override level, then by name. A syntax error may lead to more errors.
  std::vector<InputFile> Files;
  /// By the path written in the source. "unsafe" needs no entry. A missing or
  /// null entry is an import whose failure has been reported.
  llvm::StringMap<Package *> Imports;
  /// Set for the standard library.
  bool IsLazy = false;
  /// It has assembly files, so a function may lack a body.
  bool HasAssembly = false;
};

class Sema {
public:
  explicit Sema(DiagnosticEngine &Diags);
  ~Sema();

  TypeContext &getTypes();

  /// Collects the names of a package whose imports have been added.
  Package *addPackage(const PackageInput &Input);
  /// All that were added, in that order.
  ArrayRef<Package *> getPackages() const;
  /// The package with that import path, or null.
  Package *findPackage(StringRef Path) const;

  /// Checks every declaration and body of \p Pkg.
  void checkAll(Package *Pkg);

  // These check one thing, if it is not yet checked, and may be called at any
  // time. Each returns false if any error has been reported so far.

  /// Sets the type of \p Obj, the value of a constant and a function's lists.
  bool ensureResolved(Object *Obj);
  /// Resolves a global and checks its initial value.
  bool ensureInit(Var *Global);
  /// Resolves \p Fn, and parses and checks its body with the literals in it.
  bool ensureBody(Func *Fn);

  /// The initialisers of \p Globals, checked, in the order that Go runs them.
  std::vector<const Initializer *> getInitOrder(Package *Pkg,
                                                ArrayRef<Var *> Globals);

  /// \p Value as a constant of the basic type \p To, or null if it is not one.
  /// For a constant whose type was a type parameter before `subst`.
  const Constant *convertConstant(const Constant *Value, const Type *To);

private:
  std::unique_ptr<Checker> Impl;
};

/// Prints the type, value and object of \p N; an annotator for `ast::dump`.
void annotateNode(raw_ostream &OS, const ast::Node &N);

} // namespace goscript::sema

#endif
