//===- SemaSwitch.cpp - Switch and select statements ----------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

template <typename Clause>
void Checker::checkDefaults(ArrayRef<Clause *> Cases) {
  Clause *First = nullptr;
  for (Clause *Case : Cases) {
    if (!Case->isDefault())
      continue;
    if (!First) {
      First = Case;
      continue;
    }
    report(Case, diag::err_duplicate_default);
    report(First, diag::note_previous_use);
  }
}

void Checker::checkSwitch(ast::SwitchStmt *S, BranchContext Ctx) {
  BlockScope Header(*this);
  checkStmt(S->Init);
  Operand Tag = S->Tag ? checkExpr(S->Tag) : Operand();
  if (assign(Tag, nullptr, Use::Switch) && !Types.isComparable(Tag.Ty) &&
      !hasNil(Tag.Ty)) {
    report(Tag, diag::err_not_comparable) << Tag << false;
    Tag.invalidate();
  }
  checkDefaults(S->Cases);

  ConstantSet Seen;
  for (ast::CaseClause *Case : S->Cases) {
    for (Expr *E : Case->List) {
      Operand X = checkExpr(E);
      if (!S->Tag)
        Tag = {Mode::Value, E, Types.getBool()};
      if (!X || !Tag)
        continue;
      if (!S->Tag && !Types.isAssignable(Types.getDefault(X.Ty), Tag.Ty) &&
          !Types.isAssignable(Tag.Ty, X.Ty)) {
        report(E, diag::err_condition) << X;
        continue;
      }
      if (!matchOperands(X, Tag, E->Loc) ||
          !checkComparison(X, Tag, Tok::Eql, E->Loc) || !X.isConstant() ||
          X.Val->getKind() == Constant::Bool ||
          X.Val->getKind() == Constant::Complex || !isStrict())
        continue;
      if (SourceLoc Old = Seen.insert(X)) {
        report(E, diag::err_duplicate_case) << X.Val;
        report(Old, diag::note_previous_use);
      }
    }
    BlockScope Body(*this);
    Ctx.Fallthrough = Case == S->Cases.back() ? BranchContext::InLastCase
                                              : BranchContext::Allowed;
    checkStmts(Case->Body, Ctx);
  }
}

void Checker::checkTypeSwitch(ast::TypeSwitchStmt *S, BranchContext Ctx) {
  BlockScope Header(*this);
  checkStmt(S->Init);
  ast::Ident *Name = S->Name;
  if (Name && Name->isBlank()) {
    report(Name, diag::err_no_new_variables);
    Name = nullptr;
  }
  Operand X = checkExpr(S->X);
  requireInterface(X);
  checkDefaults(S->Cases);

  DenseMap<const Type *, SourceLoc> Seen;
  bool IsUsed = false;
  for (ast::CaseClause *Case : S->Cases) {
    const Type *VarType = X ? X.Ty : Types.getInvalid();
    for (Expr *E : Case->List) {
      auto *Word = dyn_cast<ast::Ident>(unparen(E));
      bool IsNil = Word && isa_and_nonnull<Nil>(lookup(Word->Name));
      const Type *T = IsNil ? checkExpr(E).Ty : checkValueType(E);
      if (!IsNil && Case->List.size() == 1)
        VarType = T;
      if (T->hasErrors())
        continue;
      if (auto [It, IsNew] = Seen.try_emplace(T, E->Loc); !IsNew) {
        report(E, diag::err_duplicate_case) << E;
        report(It->second, diag::note_previous_use);
      } else if (X && !IsNil) {
        checkAssertion(X, T, E);
      }
    }

    BlockScope Body(*this);
    if (Name) {
      Case->Implicit = create<Var>(Name->Name, Name->Loc);
      Case->Implicit->Ty = VarType;
      declare(Case->Implicit);
    }
    checkStmts(Case->Body, Ctx);
    IsUsed |= Name && Case->Implicit->IsUsed;
  }
  if (Name && !IsUsed)
    report(Name, diag::err_unused_variable) << Name->Name;
}

static bool isCommunication(ast::Stmt *S) {
  Expr *E = nullptr;
  if (auto *Plain = dyn_cast<ast::ExprStmt>(S))
    E = Plain->X;
  auto *Assign = dyn_cast<ast::AssignStmt>(S);
  if (Assign && Assign->Rhs.size() == 1 && !isCompoundAssign(Assign->Op))
    E = Assign->Rhs[0];
  auto *Receive = E ? dyn_cast<ast::UnaryExpr>(unparen(E)) : nullptr;
  return isa<ast::SendStmt>(S) || (Receive && Receive->Op == Tok::Arrow);
}

void Checker::checkSelect(ast::SelectStmt *S, BranchContext Ctx) {
  checkDefaults(S->Cases);
  for (ast::CommClause *Case : S->Cases) {
    BlockScope Body(*this);
    auto *Plain = dyn_cast_or_null<ast::ExprStmt>(Case->Comm);
    bool IsValid = !Case->Comm || isCommunication(Case->Comm);
    if (!IsValid)
      report(Case->Comm, diag::err_select_case);
    if (!IsValid && Plain)
      useExprs(Plain->X);
    else
      checkStmt(Case->Comm);
    checkStmts(Case->Body, Ctx);
  }
}
