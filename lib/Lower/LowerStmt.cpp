//===- LowerStmt.cpp - Statement lists, if and jumps ----------------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;
using ast::Tok;

void FunctionLowering::comments(const ast::Comments &Text, bool Trailing) {
  if (Text.empty())
    return;
  std::string Lines = Text.getText();
  for (StringRef Rest = Lines, Line; !Rest.empty(); Trailing = false) {
    std::tie(Line, Rest) = Rest.split('\n');
    emit(B.comment(
        ("// " + Line.str()).substr(0, Line.empty() ? 2 : std::string::npos)));
    if (Trailing && Out->size() > 1)
      Out->back()->Flags |= ir::Trailing;
  }
}

/// Whether control plainly never passes the end of \p List.
static bool endsFlow(ArrayRef<Node *> List) {
  for (const Node *Last : llvm::reverse(List))
    if (!Last->is(Op::Comment))
      return Last->has(ir::Terminator) ||
             (isPlainBlock(Last) && endsFlow(Last->Ops));
  return false;
}

void FunctionLowering::statements(ArrayRef<ast::Stmt *> List,
                                  const ast::Comments &End) {
  if (!Cur->Source->Facts.Gotos.empty()) {
    statementsWithGotos(List);
  } else {
    for (const ast::Stmt *S : List) {
      // What follows `if constant { return }` is not reached.
      if (endsFlow(*Out))
        return;
      commentedStmt(S);
    }
  }
  comments(End);
}

void FunctionLowering::commentedStmt(const ast::Stmt *S) {
  B.Loc = S->Loc;
  size_t Start = Out->size();
  if (S->BlankLineBefore && Start)
    emit(B.comment(""));
  comments(S->Leading);
  size_t Before = Out->size();
  stmt(S);
  // The comments of a statement that leaves no code go with it.
  if (Out->size() == Before)
    return Out->resize(Start);
  comments(S->Trailing, /*Trailing=*/true);
}

Node *FunctionLowering::blockStmt(const ast::BlockStmt *S) {
  return block([&] { statements(S->List, S->EndComments); });
}

void FunctionLowering::stmt(const ast::Stmt *S, const sema::Object *Name) {
  B.Loc = S->Loc;
  Breakable Self{Name, Cur, isa<ast::ForStmt, ast::RangeStmt>(S)};

  using Kind = ast::NodeKind;
  switch (S->Kind) {
  case Kind::DeclStmt:
    return declStmt(cast<ast::DeclStmt>(S)->Decl);
  case Kind::EmptyStmt:
    return;
  case Kind::LabeledStmt: {
    const auto *Labelled = cast<ast::LabeledStmt>(S);
    return stmt(Labelled->Body, Labelled->Label->Obj);
  }
  case Kind::ExprStmt: {
    const ast::Expr *E = ast::unparen(cast<ast::ExprStmt>(S)->X);
    beginFull(E);
    const auto *Call = dyn_cast<ast::CallExpr>(E);
    return emit(Call ? call(Call, CallUse::Statement) : finalExpr(E));
  }
  case Kind::SendStmt: {
    const auto *Send = cast<ast::SendStmt>(S);
    beginFull(S);
    Node *Chan = expr(Send->Chan);
    return emit(B.stmt(Op::ChanSend,
                       {Chan, B.owned(exprAs(Send->Val, Chan->Ty->Elem))}));
  }
  case Kind::IncDecStmt: {
    const auto *Step = cast<ast::IncDecStmt>(S);
    beginFull(S);
    return update(Step->X, Step->Op == Tok::Inc ? Tok::Add : Tok::Sub, nullptr);
  }
  case Kind::AssignStmt:
    return assignStmt(cast<ast::AssignStmt>(S));
  case Kind::GoStmt:
    return deferOrGo(Op::Go, cast<ast::GoStmt>(S)->Call);
  case Kind::DeferStmt:
    return deferOrGo(Op::Defer, cast<ast::DeferStmt>(S)->Call);
  case Kind::ReturnStmt:
    return returnStmt(cast<ast::ReturnStmt>(S));
  case Kind::BranchStmt:
    return branchStmt(cast<ast::BranchStmt>(S));
  case Kind::BlockStmt:
    return emit(blockStmt(cast<ast::BlockStmt>(S)));
  case Kind::IfStmt: {
    const auto *If = cast<ast::IfStmt>(S);
    return withInit(If->Init, [&] { ifStmt(If); });
  }
  case Kind::SwitchStmt: {
    const auto *Switch = cast<ast::SwitchStmt>(S);
    return withInit(Switch->Init, [&] { switchStmt(Switch, Self); });
  }
  case Kind::TypeSwitchStmt: {
    const auto *Switch = cast<ast::TypeSwitchStmt>(S);
    return withInit(Switch->Init, [&] { typeSwitchStmt(Switch, Self); });
  }
  case Kind::SelectStmt:
    return selectStmt(cast<ast::SelectStmt>(S), Self);
  case Kind::ForStmt:
    return forStmt(cast<ast::ForStmt>(S), Self);
  case Kind::RangeStmt:
    return rangeStmt(cast<ast::RangeStmt>(S), Self);
  default:
    llvm_unreachable("not a statement of a checked body");
  }
}

void FunctionLowering::withInit(const ast::Stmt *Init,
                                function_ref<void()> Rest) {
  auto Both = [&, Loc = B.Loc] {
    if (Init)
      stmt(Init);
    B.Loc = Loc;
    Rest();
  };
  const auto *Assign = dyn_cast_or_null<ast::AssignStmt>(Init);
  if (Assign && Assign->Op == Tok::Define)
    emit(block(Both));
  else
    Both();
}

void FunctionLowering::ifStmt(const ast::IfStmt *S) {
  Node *Condition = condition(S->Cond);
  if (Condition->is(Op::Const)) {
    if (Condition->Value->Bits)
      emit(blockStmt(S->Body));
    else if (S->Else)
      stmt(S->Else);
    return;
  }
  Node *Then = blockStmt(S->Body), *Else = nullptr;
  if (S->Else) {
    Else = block([&] { stmt(S->Else); });
    if (Else->Ops.size() == 1 && isPlainBlock(Else->op(0)))
      Else = Else->op(0);
  }
  emit(B.ifThen(Condition, Then, Else));
}

Label *FunctionLowering::labelOf(Breakable &Statement) {
  if (!Statement.Target)
    Statement.Target =
        M.makeLabel(Statement.Name ? Statement.Name->Name : StringRef());
  return Statement.Target;
}

void FunctionLowering::within(Breakable &Statement, function_ref<void()> Emit) {
  Breakables.push_back(&Statement);
  Emit();
  Breakables.pop_back();
}

void FunctionLowering::emitLabelled(Label *Target, const Nodes &Statements) {
  if (Target)
    emit(B.labelled(Op::Block, Target, Statements));
  else
    llvm::append_range(*Out, Statements);
}

void FunctionLowering::branchStmt(const ast::BranchStmt *S) {
  if (S->Op == Tok::Fallthrough)
    return emit(B.stmt(Op::Fallthrough));
  if (S->Op == Tok::Goto) {
    GotoTarget To = Gotos.lookup(S);
    return leaveTo(To.Owner, [this, To] { gotoStmt(To); });
  }

  bool Continues = S->Op == Tok::Continue;
  Breakable *Target = *llvm::find_if(
      llvm::reverse(Breakables), [&](const Breakable *Candidate) {
        return S->Label ? Candidate->Name == S->Label->Obj
                        : Candidate->IsLoop || !Continues;
      });
  leaveTo(Target->Owner, [this, Target, Continues] {
    if (Target->OverFunction)
      endIteration(Continues);
    else
      emit(B.labelled(Continues ? Op::Continue : Op::Break, labelOf(*Target)));
  });
}
