//===- Syntax.h - Questions about checked syntax --------------------------===//

#ifndef GOSCRIPT_LIB_LOWER_SYNTAX_H
#define GOSCRIPT_LIB_LOWER_SYNTAX_H

#include "goscript/Sema/Sema.h"

namespace goscript::lowering {

bool isBlank(const ast::Expr *E);
bool isNil(const ast::Expr *E);

/// The name that \p E is, less parentheses, a package and type arguments.
const ast::Ident *namedBy(const ast::Expr *E);

/// The selector in `x.m` or `x.m[T]`, if m is a method.
const ast::SelectorExpr *methodNamedBy(const ast::Expr *E);

/// Whether evaluating \p N calls a function or receives from a channel.
bool containsCall(const ast::Node *N);

/// Where the last such call or receive starts, if there is one.
SourceLoc lastCallIn(const ast::Node *N);

/// Whether evaluating \p E calls, receives or might panic.
bool mayHaveEffects(const ast::Expr *E);

/// What must be known about a function before its body is lowered.
struct BodyFacts {
  /// A function has this many `defer` statements; one in a loop counts twice.
  unsigned Defers = 0;
  /// A named result may be seen through a pointer or from a function literal.
  bool ResultsEscape = false;
  SmallVector<const ast::BranchStmt *, 0> Gotos;

  explicit BodyFacts(const sema::Func *Fn);
  BodyFacts() = default;
};

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_SYNTAX_H
