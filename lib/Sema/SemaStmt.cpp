//===- SemaStmt.cpp - Function bodies and statements ----------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;
using ast::NodeKind;

Var *Checker::createLocal(ast::Ident *Name) {
  Var *V = create<Var>(Name);
  if (!V->isBlank())
    Locals.push_back(V);
  return V;
}

void Checker::checkFuncBody(Func *Fn) {
  Enter InBody(*this, Environment{Env.File, Env.Names, Env.Decl, Fn, Env.Iota});
  BlockScope Body(*this);
  auto Add = [&](Object *Obj) {
    // A clash in the signature has been reported.
    if (Obj && !Body.lookup(Obj->Name))
      declare(Obj);
  };
  for (const Type *Param : Fn->TypeParams)
    Add(cast<TypeParam>(Param)->getObject());
  Add(Fn->Recv);
  for_each(Fn->Params, Add);
  for_each(Fn->Results, Add);

  size_t FirstLocal = Locals.size();
  ast::BlockStmt *Block = Fn->getBody();
  checkStmts(Block->List, {});
  checkLabels(Block);
  if (!Fn->Results.empty() && !isTerminating(Block))
    report(Block->RBrace, diag::err_missing_return);
  for (Var *V : ArrayRef(Locals).drop_front(FirstLocal))
    if (!V->IsUsed)
      report(V->Loc, diag::err_unused_variable) << V->Name;
  Locals.resize(FirstLocal);
}

void Checker::checkStmts(ArrayRef<ast::Stmt *> List, BranchContext Ctx) {
  BranchContext Inner = Ctx;
  Inner.Fallthrough = BranchContext::Misplaced;
  for (ast::Stmt *S : List)
    checkStmt(S, S == List.back() ? Ctx : Inner);
}

void Checker::checkStmt(ast::Stmt *S, BranchContext Ctx) {
  if (!S)
    return;
  BranchContext Inner = {Ctx.CanBreak, Ctx.CanContinue};
  switch (S->Kind) {
  case NodeKind::DeclStmt:
    return checkLocalDecl(cast<ast::DeclStmt>(S)->Decl);
  case NodeKind::LabeledStmt:
    return checkStmt(cast<ast::LabeledStmt>(S)->Body, Ctx);
  case NodeKind::ExprStmt:
    return checkExprStmt(cast<ast::ExprStmt>(S)->X, "");
  case NodeKind::GoStmt:
    return checkExprStmt(cast<ast::GoStmt>(S)->Call, "go");
  case NodeKind::DeferStmt:
    return checkExprStmt(cast<ast::DeferStmt>(S)->Call, "defer");
  case NodeKind::SendStmt: {
    auto *Send = cast<ast::SendStmt>(S);
    Operand Chan = checkExpr(Send->Chan);
    const Type *Elem = Chan ? requireChannel(Chan, ChanDir::Send) : nullptr;
    Operand Value = checkExprFor(Send->Val, Elem);
    if (Elem)
      assign(Value, Elem, Use::Send);
    return;
  }
  case NodeKind::IncDecStmt: {
    auto *Step = cast<ast::IncDecStmt>(S);
    return checkUpdate(Step->X, Step->Op, Step->OpLoc, nullptr);
  }
  case NodeKind::AssignStmt:
    return checkAssign(cast<ast::AssignStmt>(S));
  case NodeKind::ReturnStmt:
    return checkReturn(cast<ast::ReturnStmt>(S));
  case NodeKind::BranchStmt:
    return checkBranch(cast<ast::BranchStmt>(S), Ctx);
  case NodeKind::BlockStmt: {
    BlockScope Block(*this);
    return checkStmts(cast<ast::BlockStmt>(S)->List, Inner);
  }
  case NodeKind::IfStmt: {
    auto *If = cast<ast::IfStmt>(S);
    BlockScope Header(*this);
    checkStmt(If->Init);
    Header.skipHiddenParent();
    checkCondition(If->Cond);
    checkStmt(If->Body, Inner);
    return checkStmt(If->Else, Inner);
  }
  case NodeKind::ForStmt: {
    auto *For = cast<ast::ForStmt>(S);
    BlockScope Header(*this);
    checkStmt(For->Init);
    if (For->Cond)
      checkCondition(For->Cond);
    checkStmt(For->Post);
    return checkStmt(For->Body, {true, true});
  }
  case NodeKind::RangeStmt:
    return checkRange(cast<ast::RangeStmt>(S));
  case NodeKind::SwitchStmt:
    return checkSwitch(cast<ast::SwitchStmt>(S), {true, Ctx.CanContinue});
  case NodeKind::TypeSwitchStmt:
    return checkTypeSwitch(
        cast<ast::TypeSwitchStmt>(S),
        {true, Ctx.CanContinue, BranchContext::InTypeSwitch});
  case NodeKind::SelectStmt:
    return checkSelect(cast<ast::SelectStmt>(S), {true, Ctx.CanContinue});
  default:
    return;
  }
}

/// True if the checked expression \p E may stand alone.
static bool isStatement(Expr *E) {
  E = unparen(E);
  if (auto *Unary = dyn_cast<ast::UnaryExpr>(E))
    return Unary->Op == Tok::Arrow;
  auto *Call = dyn_cast<ast::CallExpr>(E);
  if (!Call || getMode(Call->Fun) == Mode::Type)
    return false;
  const Builtin *Fn = getCalledBuiltin(Call);
  return !Fn || getMode(Call) == Mode::Void || Fn->ID == BuiltinID::Copy ||
         Fn->ID == BuiltinID::Recover;
}

/// \p Keyword is "go" or "defer", or empty for a plain statement.
void Checker::checkExprStmt(Expr *E, StringRef Keyword) {
  Operand X = checkRaw(E);
  if (X.Kind == Mode::Void || !requireValue(X) || !requireInstance(X) ||
      isStatement(E))
    return;
  if (Keyword.empty())
    report(E, diag::err_unused_value) << X;
  else
    report(E, diag::err_discarded_result) << Keyword << E;
}

void Checker::checkCondition(Expr *E) {
  Operand X = checkExpr(E);
  if (X && !all(X.Ty, &Type::isBoolean))
    report(E, diag::err_condition) << X;
  else
    convertUntyped(X, Types.getBool());
}

void Checker::checkReturn(ast::ReturnStmt *S) {
  ArrayRef<Var *> Results = Env.Fn->Results;
  if (!S->Results.empty()) {
    if (!Results.empty())
      return initVars(Results, S->Results, S->Loc, Use::Return);
    report(S->Results[0], diag::err_return_count)
        << true << S->Results.size() << Results.size();
    return useExprs(S->Results);
  }
  if (!Results.empty() && Results[0]->Name.empty()) {
    report(S, diag::err_return_count)
        << false << S->Results.size() << Results.size();
    return;
  }
  for (Var *Result : Results)
    if (Object *Visible = lookup(Result->Name);
        Visible && Visible != Result && Visible->Loc > Env.Fn->getBody()->Loc) {
      report(S, diag::err_result_hidden) << Result->Name;
      noteDeclaration(Visible);
    }
}

void Checker::checkBranch(ast::BranchStmt *S, BranchContext Ctx) {
  if (S->Label)
    return;
  if (S->Op == Tok::Fallthrough) {
    if (Ctx.Fallthrough != BranchContext::Allowed)
      report(S, diag::err_misplaced_fallthrough) << Ctx.Fallthrough;
  } else if (S->Op == Tok::Break ? !Ctx.CanBreak : !Ctx.CanContinue) {
    report(S, diag::err_misplaced_branch) << (S->Op == Tok::Break);
  }
}

//===----------------------------------------------------------------------===//
// Range
//===----------------------------------------------------------------------===//

/// The yield function that \p Sig takes, if it is an
/// iterator.
static const Signature *getYield(TypeContext &Types, const Signature *Sig) {
  if (Sig->Params.size() != 1 || !Sig->Results.empty())
    return nullptr;
  auto *Yield = dyn_cast_or_null<Signature>(Types.getCoreType(Sig->Params[0]));
  if (!Yield || Yield->Params.size() > 2 || Yield->Results.size() != 1 ||
      Yield->Results[0] != Types.getBool())
    return nullptr;
  return Yield;
}

bool Checker::getRangeTypes(const Operand &X,
                            SmallVectorImpl<const Type *> &Result) {
  const Type *Core = Types.getCoreType(X.Ty);
  if (!Core) {
  } else if (Core->isString()) {
    Result.assign({Types.getInt(), Types.getRune()});
  } else if (Core->isInteger()) {
    requireVersion(X.getLoc(), 22, "ranging over an integer");
    Result.assign({X.Ty});
  } else if (auto *Array = getArrayOrPointee(Core)) {
    Result.assign({Types.getInt(), Array->Elem});
  } else if (auto *Slice = dyn_cast<SliceType>(Core)) {
    Result.assign({Types.getInt(), Slice->Elem});
  } else if (auto *Map = dyn_cast<MapType>(Core)) {
    Result.assign({Map->Key, Map->Elem});
  } else if (isa<ChanType>(Core)) {
    Result.assign({requireChannel(X, ChanDir::Recv)});
    return Result[0];
  } else if (auto *Sig = dyn_cast<Signature>(Core)) {
    requireVersion(X.getLoc(), 23, "ranging over a function");
    const Signature *Yield = getYield(Types, Sig);
    if (Yield && (!Yield->IsVariadic || Env.File->GoVersion < 27)) {
      append_range(Result, Yield->Params);
      return true;
    }
  }
  if (Result.empty())
    report(X, diag::err_cannot_range) << X << isa_and_nonnull<Signature>(Core);
  return !Result.empty();
}

void Checker::checkRange(ast::RangeStmt *S) {
  Operand X = checkExpr(S->X);
  SmallVector<const Type *, 2> Yielded;
  bool IsValid = X && getRangeTypes(X, Yielded);
  // An untyped count takes the type of the variable that it is assigned to.
  bool IsCount = IsValid && X.Ty->isInteger();

  BlockScope Header(*this);
  SmallVector<Var *, 2> Vars;
  Expr *Targets[] = {S->Key, S->Val};
  for (auto [I, E] : llvm::enumerate(Targets)) {
    if (!E)
      continue;
    if (IsValid && I >= Yielded.size()) {
      report(E, diag::err_range_variable_count) << X << Yielded.size();
      IsValid = false;
    }
    Operand Generated =
        IsValid ? Operand{Mode::Value, E, Yielded[I]} : Operand();
    Operand &Value = IsValid && IsCount ? X : Generated;
    if (!S->IsDefine) {
      const Type *T = checkTarget(E);
      if (assign(Value, T, Use::Range) && IsCount && !X.Ty->isInteger())
        report(E, diag::err_range_count_type) << T;
    } else if (auto *Name = dyn_cast<ast::Ident>(E)) {
      initVar(Vars.emplace_back(createLocal(Name)), Value, Use::Range);
    } else {
      report(E, diag::err_define_non_name) << E;
      useExprs(E);
    }
  }
  if (IsValid)
    assign(X, nullptr, Use::Range);
  if (!Vars.empty() && all_of(Vars, std::mem_fn(&Var::isBlank)) && IsValid)
    report(S->Key, diag::err_no_new_variables);
  for (Var *V : Vars)
    declare(V);
  checkStmt(S->Body, {true, true});
}
