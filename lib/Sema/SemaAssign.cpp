//===- SemaAssign.cpp - Assignability, assignments and initial values -----===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

bool Checker::assign(Operand &X, const Type *To, Use U) {
  if (!X)
    return false;
  if (!To && X.isNil()) {
    report(X, diag::err_untyped_nil) << U;
    return X.invalidate();
  }
  if (To && (To->isInvalid() || X.Ty->isInvalid()))
    return X.invalidate();

  Operand Written = X;
  const Type *Target =
      !To || (To->isInterface() && !X.isNil()) ? Types.getDefault(X.Ty) : To;
  Fit Result = tryConvertUntyped(X, Target);
  if (Result != Fit::WrongKind) {
    if (!requireFit(X, Result, Target) || !X)
      return false;
    if (!To || Types.isAssignable(X.Ty, To))
      return true;
  }
  if (To->isInterface() && (mayLackMembers(X.Ty) || mayLackMembers(To)))
    return X.invalidate();
  report(X, diag::err_cannot_assign_value) << Written << To << U;
  if (auto *I = To->getAs<InterfaceType>())
    explainNotImplemented(X.getLoc(), X.Ty, I);
  else if (auto *From = X.Ty->getAs<InterfaceType>();
           From && Types.implements(To, From))
    report(X, diag::note_needs_assertion);
  return X.invalidate();
}

const Type *Checker::checkTarget(Expr *E) {
  auto *Name = dyn_cast<ast::Ident>(unparen(E));
  if (Name && Name->isBlank())
    return nullptr;
  // Assigning to a variable is not a use of it.
  auto *V = dyn_cast_or_null<Var>(Name ? lookup(Name->Name) : nullptr);
  bool WasUsed = V && V->IsUsed;
  Operand X = checkExpr(E);
  if (V)
    V->IsUsed = WasUsed;
  return requireAssignable(X) ? X.Ty : Types.getInvalid();
}

bool Checker::requireAssignable(const Operand &X) {
  if (!X || X.Kind == Mode::Variable || X.Kind == Mode::MapIndex)
    return bool(X);
  auto *Selector = dyn_cast<ast::SelectorExpr>(unparen(X.E));
  if (Selector && getMode(Selector->X) == Mode::MapIndex &&
      Selector->Sel->Kind == Selection::Field)
    report(X, diag::err_assign_to_map_field) << X.E;
  else
    report(X, diag::err_not_assignable) << X;
  return false;
}

OperandList Checker::checkValues(ExprList Rhs, TypeList Targets, SourceLoc Loc,
                                 bool IsReturn) {
  OperandList Values;
  size_t Wanted = Targets.size();
  if (Rhs.size() == 1 && (Wanted != 1 || isa<ast::CallExpr>(unparen(Rhs[0])))) {
    Values = checkMulti(Rhs[0]);
    Mode Kind = Values[0].Kind;
    if (Wanted == 2 && !IsReturn &&
        (Kind == Mode::MapIndex || Kind == Mode::CommaOk))
      Values.push_back({Mode::Value, Rhs[0], basic(TypeKind::UntypedBool)});
  } else {
    for (auto [I, E] : enumerate(Rhs))
      Values.push_back(
          checkExpr(E, Rhs.size() == Wanted ? Targets[I] : Types.getInvalid()));
  }
  if (Values.size() == Wanted)
    return Values;

  if (!all_of(Values, [](const Operand &X) { return bool(X); })) {
  } else if (IsReturn) {
    bool TooMany = Values.size() > Wanted;
    report(TooMany ? Values[Wanted] : Values.back(), diag::err_return_count)
        << TooMany << Values.size() << Wanted;
  } else {
    report(Loc, diag::err_assignment_count) << Wanted << Values.size();
  }
  return OperandList(Wanted);
}

void Checker::recordCommaOk(ExprList Rhs, ArrayRef<Operand> Values) {
  if (Rhs.size() != 1 || Values.size() != 2 || !Values[0] || !Values[1] ||
      Values[0].Kind == Mode::Value)
    return;
  const Type *Pair = Types.getTuple({Values[0].Ty, Values[1].Ty});
  for (Expr *E = Rhs[0];; E = cast<ast::ParenExpr>(E)->X) {
    E->Ty = Pair;
    if (!isa<ast::ParenExpr>(E))
      return;
  }
}

void Checker::initVar(Var *V, Operand &X, Use U) {
  // After an error, a complaint that it is unused would be noise.
  if (!assign(X, V->Ty, U))
    V->IsUsed = true;
  if (!V->Ty)
    V->Ty = X ? X.Ty : Types.getInvalid();
}

void Checker::initVars(ArrayRef<Var *> Lhs, ExprList Rhs, SourceLoc Loc,
                       Use U) {
  SmallVector<const Type *> Targets;
  for (Var *V : Lhs)
    Targets.push_back(V->Ty);
  OperandList Values = checkValues(Rhs, Targets, Loc, U == Use::Return);
  for (auto [V, X] : zip(Lhs, Values))
    initVar(V, X, U);
  recordCommaOk(Rhs, Values);
}

void Checker::checkAssign(ast::AssignStmt *S) {
  if (S->Op == Tok::Define)
    return checkDefine(S);
  if (S->Op != Tok::Assign)
    return checkUpdate(S->Lhs[0], getAssignOperator(S->Op), S->OpLoc,
                       S->Rhs[0]);
  SmallVector<const Type *> Targets;
  for (Expr *E : S->Lhs)
    Targets.push_back(checkTarget(E));
  OperandList Values = checkValues(S->Rhs, Targets, S->Loc);
  for (auto [E, T, X] : zip(S->Lhs, Targets, Values)) {
    if (!X)
      if (ast::Ident *Name = getNameIn(E); Name && Name->Obj)
        Name->Obj->IsUsed = true;
    assign(X, T, Use::Assignment);
  }
  recordCommaOk(S->Rhs, Values);
}

void Checker::checkDefine(ast::AssignStmt *S) {
  SmallVector<Var *> Vars, NewVars;
  llvm::SmallDenseSet<StringRef, 4> Seen;
  bool HasErrors = false;
  for (Expr *E : S->Lhs) {
    auto *Name = dyn_cast<ast::Ident>(E);
    Object *Old = Name ? Env.Names->lookup(Name->Name) : nullptr;
    if (!Name) {
      report(E, diag::err_define_non_name) << E;
      useExprs(E);
    } else if (!Name->isBlank() && !Seen.insert(Name->Name).second) {
      report(E, diag::err_define_repeated) << E;
    } else if (Old && !isa<Var>(Old)) {
      report(E, diag::err_redeclared) << Name->Name;
      report(Old->Loc, diag::note_previous_declaration);
    } else if (Old) {
      Name->Obj = Old;
      record({Mode::Variable, Name, Old->Ty});
      Vars.push_back(cast<Var>(Old));
      continue;
    } else {
      Vars.push_back(createLocal(Name));
      if (!Name->isBlank())
        NewVars.push_back(Vars.back());
      continue;
    }
    HasErrors = true;
    Vars.push_back(create<Var>("_", E->Loc));
  }
  initVars(Vars, S->Rhs, S->Loc, Use::Assignment);
  if (NewVars.empty() && !HasErrors)
    report(S->OpLoc, diag::err_no_new_variables);
  for (Var *V : NewVars)
    declare(V);
}

/// With no \p Rhs, checks `Lhs++` or `Lhs--`.
void Checker::checkUpdate(Expr *Lhs, Tok Op, SourceLoc OpLoc, Expr *Rhs) {
  Operand X = checkExpr(Lhs);
  if (!Rhs) {
    if (X && !all(X.Ty, &Type::isNumeric))
      report(X, diag::err_operator_undefined) << Op << X;
    else
      requireAssignable(X);
    return;
  }
  if (checkBinary(X, checkExpr(Rhs), Op, OpLoc, nullptr))
    requireAssignable(X);
}
