//===- SemaExpr.cpp - Dispatch on expressions, and the simple ones --------===//

#include "Checker.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::sema;
using ast::NodeKind;

void Checker::record(const Operand &X) {
  if (!X)
    return;
  X.E->Mode = uint8_t(X.Kind);
  X.E->Ty = X.Ty;
  X.E->Value = X.isConstant() ? X.Val : nullptr;
}

Operand Checker::checkRaw(Expr *E, const Type *Hint) {
  llvm::SaveAndRestore Deeper(Steps, Steps + 1);
  Operand X = checkSteps(E->Loc) ? dispatchExpr(E, Hint) : Operand();
  X.E = E;
  if (X.Ty == Types.getInvalid() || (X.Ty && !checkComplexity(X.Ty, E->Loc)))
    X.invalidate();
  record(X);
  return X;
}

Operand Checker::dispatchExpr(Expr *E, const Type *Hint) {
  switch (E->Kind) {
  case NodeKind::BadExpr:
    return {};
  case NodeKind::Ident:
    return checkIdent(cast<ast::Ident>(E));
  case NodeKind::BasicLit:
    return checkBasicLit(cast<ast::BasicLit>(E));
  case NodeKind::CompositeLit:
    return checkCompositeLit(cast<ast::CompositeLit>(E), Hint);
  case NodeKind::FuncLit:
    return checkFuncLit(cast<ast::FuncLit>(E));
  case NodeKind::ParenExpr: {
    // Inference does not reach through parentheses.
    Operand X = checkRaw(cast<ast::ParenExpr>(E)->X);
    requireInstance(X);
    return X;
  }
  case NodeKind::SelectorExpr:
    return checkSelector(cast<ast::SelectorExpr>(E));
  case NodeKind::IndexExpr:
    return checkIndex(cast<ast::IndexExpr>(E));
  case NodeKind::SliceExpr:
    return checkSlice(cast<ast::SliceExpr>(E));
  case NodeKind::TypeAssertExpr:
    return checkTypeAssert(cast<ast::TypeAssertExpr>(E));
  case NodeKind::CallExpr:
    return checkCall(cast<ast::CallExpr>(E));
  case NodeKind::StarExpr:
    return checkStar(cast<ast::StarExpr>(E));
  case NodeKind::UnaryExpr:
    return checkUnary(cast<ast::UnaryExpr>(E));
  case NodeKind::BinaryExpr: {
    auto *B = cast<ast::BinaryExpr>(E);
    Operand X = checkExpr(B->X);
    return checkBinary(X, checkExpr(B->Y), B->Op, B->OpLoc, B);
  }
  default:
    return {Mode::Type, E, checkType(E)};
  }
}

bool Checker::requireValue(Operand &X) {
  if (X.Kind == Mode::Void)
    report(X, diag::err_no_value) << X.E;
  else if (X.Kind == Mode::Builtin)
    report(X, diag::err_builtin_not_called) << X.E;
  else if (X.isType())
    report(X, diag::err_type_as_value) << X.E;
  else
    return bool(X);
  return X.invalidate();
}

bool Checker::requireSingle(Operand &X) {
  if (X.Kind != Mode::Value || !isa<TupleType>(X.Ty))
    return bool(X);
  report(X, diag::err_multiple_values)
      << X.E << cast<TupleType>(X.Ty)->Elems.size();
  return X.invalidate();
}

bool Checker::requireInstance(Operand &X, const Type *Target) {
  if (!X.isGeneric())
    return bool(X);
  const Type *Core =
      Target && !X.isType() ? Types.getCoreType(Target) : nullptr;
  if (isa_and_nonnull<Signature>(Core) &&
      (!isa<TypeParam>(Target) || X.TypeArgs.empty() ||
       Env.File->GoVersion >= 27)) {
    if (isa<TypeParam>(Target))
      requireVersion(X.getLoc(), 27, "inference from a type parameter");
    else
      requireVersion(X.getLoc(), 21, "inference from an assignment");
    return infer(X.getLoc(), nullptr, Core, X) || X.invalidate();
  }
  if (!X.TypeArgs.empty())
    return infer(X.getLoc(), &X, {}, {}) || X.invalidate();
  if (!Target || !Target->isInvalid())
    report(X, diag::err_needs_instantiation) << X.isType() << X.E;
  return X.invalidate();
}

Operand Checker::checkExpr(Expr *E, const Type *Target) {
  Operand X = checkRaw(E);
  if (requireValue(X) && requireSingle(X))
    requireInstance(X, Target);
  return X;
}

Operand Checker::checkExprFor(Expr *E, const Type *Target) {
  Operand X = checkRaw(E);
  if (!requireValue(X) || !requireSingle(X) || !X.isGeneric())
    return X;
  // Go's compiler completes a partial list of type arguments from itself.
  if (!X.TypeArgs.empty())
    Target = nullptr;
  if (Target && isa_and_nonnull<Signature>(Types.getCoreType(Target)) &&
      !requireVersion(X.getLoc(), 27,
                      "inference in a literal, a send or a conversion"))
    X.invalidate();
  requireInstance(X, Target);
  return X;
}

Operand Checker::checkExprOrType(Expr *E) {
  Operand X = checkRaw(E);
  if (X.isType() || (requireValue(X) && requireSingle(X)))
    requireInstance(X);
  return X;
}

OperandList Checker::checkMulti(Expr *E, bool AllowGeneric) {
  Operand X = checkRaw(E);
  if (requireValue(X) && !AllowGeneric)
    requireInstance(X);
  if (!X || !isa<TupleType>(X.Ty))
    return {X};
  OperandList Values;
  for (const Type *T : cast<TupleType>(X.Ty)->Elems)
    Values.push_back({T->isInvalid() ? Mode::Invalid : Mode::Value, E, T});
  return Values;
}

void Checker::useExprs(ExprList Exprs) {
  for (Expr *E : Exprs) {
    auto *Name = dyn_cast_or_null<ast::Ident>(E ? ast::unparen(E) : nullptr);
    if (E && !(Name && Name->isBlank()))
      checkRaw(E, Types.getInvalid());
  }
}

Operand Checker::checkBasicLit(ast::BasicLit *E) {
  if (E->LitKind != Tok::String &&
      E->Spelling.size() > limits::MaxNumberLength) {
    report(E, diag::err_number_too_long) << limits::MaxNumberLength;
    return {};
  }
  TypeKind Kind = E->LitKind == Tok::Int     ? TypeKind::UntypedInt
                  : E->LitKind == Tok::Float ? TypeKind::UntypedFloat
                  : E->LitKind == Tok::Imag  ? TypeKind::UntypedComplex
                  : E->LitKind == Tok::Char  ? TypeKind::UntypedRune
                                             : TypeKind::UntypedString;
  if (Env.File->GoVersion < 13 && E->LitKind != Tok::String &&
      E->LitKind != Tok::Char) {
    StringRef Text = E->Spelling;
    if (Text.contains('_') || Text.starts_with_insensitive("0b") ||
        Text.starts_with_insensitive("0o") ||
        (E->LitKind != Tok::Int && Text.starts_with_insensitive("0x")))
      requireVersion(E->Loc, 13, "this form of number");
  }
  Operand X{Mode::Constant, E, basic(Kind),
            save(Constant::fromLiteral(E->LitKind, E->Spelling))};
  checkOverflow(X, E->Loc);
  return X;
}

Operand Checker::checkFuncLit(ast::FuncLit *E) {
  Func *Fn = E->Obj = create<Func>("", E->Loc);
  Fn->Lit = E;
  Fn->GoVersion = Env.File->GoVersion;
  Fn->Ty = checkSignature(E->Type, Fn);
  // The body may look inside the global or the type that is being declared.
  if (!Env.Fn)
    later([=, this] { checkFuncBody(Fn); });
  else if (!Resolving.empty() && isa<TypeName>(Resolving.back()))
    LiteralsInType.emplace_back(Env, Fn);
  else
    checkFuncBody(Fn);
  return {Mode::Value, E, Fn->Ty};
}

Operand Checker::checkStar(ast::StarExpr *E) {
  Operand X = checkExprOrType(E->X);
  if (!X)
    return {};
  if (X.isType()) {
    requireValueType(X.Ty, E->X);
    return {Mode::Type, E, Types.getPointer(X.Ty)};
  }
  if (auto *Ptr = dyn_cast_or_null<PointerType>(Types.getCoreType(X.Ty)))
    return {Mode::Variable, E, Ptr->Elem};
  report(X, diag::err_not_pointer) << X;
  return {};
}

bool Checker::requireInterface(Operand &X) {
  if (!X || X.Ty->isInterface())
    return bool(X);
  report(X, diag::err_not_interface) << X;
  return X.invalidate();
}

void Checker::checkAssertion(const Operand &X, const Type *T, Expr *E) {
  auto *I = X.Ty->castAs<InterfaceType>();
  if (T->isInterface() || isa<TypeParam>(T) || mayLackMembers(T) ||
      !Types.findMissingMethod(T, I))
    return;
  report(E, diag::err_impossible_assertion) << X << T;
  explainNotImplemented(E->Loc, T, I);
}

Operand Checker::checkTypeAssert(ast::TypeAssertExpr *E) {
  Operand X = checkExpr(E->X);
  requireInterface(X);
  const Type *T = checkValueType(E->Type);
  if (!X)
    return {};
  checkAssertion(X, T, E);
  return {Mode::CommaOk, E, T};
}
