//===- LowerSwitch.cpp - Switches, type switches and select ---------------===//

#include "FunctionLowering.h"
#include "goscript/Basic/Limits.h"
#include <set>

using namespace goscript;
using namespace goscript::lowering;
using ast::Tok;

static bool fallsThrough(const ast::CaseClause *C) {
  const ast::Stmt *Last = C->Body.empty() ? nullptr : C->Body.back();
  while (const auto *Labelled = dyn_cast_or_null<ast::LabeledStmt>(Last))
    Last = Labelled->Body;
  const auto *Branch = dyn_cast_or_null<ast::BranchStmt>(Last);
  return Branch && Branch->Op == Tok::Fallthrough;
}

Node *FunctionLowering::caseBlock(const ast::CaseClause *C) {
  Nodes Body = capture([&] { clauseBody(C); });
  // Not even a comment may follow `fallthrough`.
  std::stable_partition(Body.begin(), Body.end(),
                        [](const Node *N) { return !N->is(Op::Fallthrough); });
  return B.block(Body);
}

void FunctionLowering::caseChain(ArrayRef<ast::CaseClause *> Cases,
                                 function_ref<Node *(const ast::Expr *)> Test,
                                 function_ref<void(unsigned)> Run) {
  size_t NumTests = 0;
  for (const ast::CaseClause *C : Cases)
    if ((NumTests += C->List.size()) > limits::MaxTreeHeight)
      return P.Decls.exceed(Limit::Branches, C->Loc);

  auto From = [&](auto &Recurse, unsigned I) -> void {
    for (; I != Cases.size(); ++I) {
      if (Cases[I]->isDefault())
        continue;
      B.Loc = Cases[I]->Loc;
      Node *Matches = B.boolean(false);
      for (const ast::Expr *E : Cases[I]->List)
        Matches = logical(Tok::LOr, unspill(Matches),
                          [&] { return assignable(Test(E), B.BoolTy); });
      Matches = unspill(Matches);
      if (Matches->is(Op::Const)) {
        if (!Matches->Value->Bits)
          continue;
        return emit(block([&] { Run(I); }));
      }
      Node *Then = block([&] { Run(I); });
      Node *Else = block([&] { Recurse(Recurse, I + 1); });
      if (Else->Ops.size() == 1 && isPlainBlock(Else->op(0)))
        Else = Else->op(0);
      return emit(B.ifThen(Matches, Then, Else->Ops.empty() ? nullptr : Else));
    }
    for (auto [Index, C] : llvm::enumerate(Cases))
      if (C->isDefault())
        emit(block([&] { Run(Index); }));
  };
  From(From, 0);
}

void FunctionLowering::switchStmt(const ast::SwitchStmt *S, Breakable &Self) {
  Node *Tag = S->Tag ? condition(S->Tag) : nullptr;
  if (Tag && constantSwitch(S, Tag, Self))
    return;
  if (Tag)
    Tag = pin(Tag, "tag");

  auto Test = [&](const ast::Expr *E) {
    if (!Tag) {
      // A missing tag is `true`, which an interface may also equal.
      Node *Case = condition(E);
      if (Case->Ty->is(TypeKind::Bool))
        return Case;
      return compare(Tok::Eql, B.boolean(true), Case, B.BoolTy);
    }
    if (S->Tag->Value && E->Value && S->Tag->Ty == E->Ty &&
        !E->Ty->hasTypeParams())
      return B.boolean(
          sema::Constant::compare(Tok::Eql, *S->Tag->Value, *E->Value));
    return compare(Tok::Eql, B.clone(Tag), isNil(E) ? nullptr : condition(E),
                   B.BoolTy);
  };

  if (llvm::none_of(S->Cases, fallsThrough)) {
    Nodes Chain = capture([&] {
      within(Self, [&] {
        caseChain(S->Cases, Test, [&](unsigned I) { clauseBody(S->Cases[I]); });
      });
    });
    return emitLabelled(Self.Target, Chain);
  }

  // Choose a clause first, and then switch on its number.
  Local *Chosen = temporary(B.IntTy, "clause");
  emit(B.let(Chosen, B.integer(B.IntTy, 0)));
  caseChain(S->Cases, Test, [&](unsigned I) {
    emit(B.set(B.local(Chosen), B.integer(B.IntTy, I + 1)));
  });
  Nodes Operands{B.local(Chosen)};
  within(Self, [&] {
    for (auto [I, C] : llvm::enumerate(S->Cases))
      Operands.push_back(
          B.stmt(Op::Case, {B.integer(B.IntTy, I + 1), caseBlock(C)}));
  });
  emit(B.labelled(Op::Switch, Self.Target, Operands));
}

bool FunctionLowering::constantSwitch(const ast::SwitchStmt *S, Node *Tag,
                                      Breakable &Self) {
  if (Tag->is(Op::Const) ||
      (!Tag->Ty->isInteger() && !Tag->Ty->is(TypeKind::String)))
    return false;
  // In generic code two cases may have the same value.
  std::set<std::pair<uint64_t, StringRef>> Seen;
  std::vector<Values> Cases;
  for (const ast::CaseClause *C : S->Cases) {
    Cases.emplace_back();
    for (const ast::Expr *E : C->List) {
      if (!E->Value)
        return false;
      Node *Value = assignable(expr(E), Tag->Ty);
      if (!Seen.emplace(Value->Value->Bits, Value->Value->Bytes).second)
        return false;
      Cases.back().push_back(Value);
    }
  }

  Nodes Operands{Tag};
  within(Self, [&] {
    for (auto [C, Case] : llvm::zip(S->Cases, Cases)) {
      llvm::SaveAndRestore At(B.Loc, C->Loc);
      Case.push_back(caseBlock(C));
      Operands.push_back(B.stmt(Op::Case, Case));
    }
  });
  emit(B.labelled(Op::Switch, Self.Target, Operands));
  return true;
}

void FunctionLowering::typeSwitchStmt(const ast::TypeSwitchStmt *S,
                                      Breakable &Self) {
  Node *Subject = pin(condition(S->X), "subject");
  auto Test = [&](const ast::Expr *E) {
    return isNil(E) ? B.expr(Op::IsNil, B.BoolTy, B.clone(Subject))
                    : holds(B.clone(Subject), typeOf(E));
  };
  auto Run = [&](unsigned I) {
    const ast::CaseClause *C = S->Cases[I];
    Local *Var = C->Implicit ? declare(C->Implicit) : nullptr;
    clauseBody(C);
    if (!Used.contains(Var))
      return;
    B.Loc = C->Loc;
    Node *Value = B.clone(Subject);
    if (Var->Ty != Value->Ty)
      Value = B.owned(B.expr(Op::IfaceValue, Var->Ty, Value));
    Out->insert(Out->begin(), B.let(Var, Value));
  };
  Nodes Chain =
      capture([&] { within(Self, [&] { caseChain(S->Cases, Test, Run); }); });
  emitLabelled(Self.Target, Chain);
}

/// Evaluates the clause's channel and value, and lowers its body.
Node *FunctionLowering::selectCase(const ast::CommClause *C) {
  llvm::SaveAndRestore At(B.Loc, C->Loc);
  auto Body = [&] { return block([&] { clauseBody(C); }); };
  if (C->isDefault())
    return B.stmt(Op::SelectDefault, Body());

  if (const auto *Send = dyn_cast<ast::SendStmt>(C->Comm)) {
    Node *Chan = pin(condition(Send->Chan));
    Node *Value = pin(assignable(condition(Send->Val), Chan->Ty->Elem));
    return B.stmt(Op::SelectSend, {Chan, B.owned(Value), Body()});
  }

  const auto *Assign = dyn_cast<ast::AssignStmt>(C->Comm);
  const ast::Expr *Receive =
      Assign ? Assign->Rhs[0] : cast<ast::ExprStmt>(C->Comm)->X;
  Node *Chan = pin(condition(cast<ast::UnaryExpr>(ast::unparen(Receive))->X));
  Node *Targets[] = {B.none(), B.none()};
  Node *Statements = block([&] {
    if (Assign) {
      SmallVector<Destination, 2> To;
      Values From;
      LastCall = {};
      for (auto [I, E] : llvm::enumerate(Assign->Lhs)) {
        Destination D = destination(E, Assign->Op == Tok::Define);
        if (D.Declared) {
          Targets[I] = B.def(declare(D.Declared));
        } else if (D.Place) {
          Targets[I] = B.def(temporary(I ? B.BoolTy : Chan->Ty->Elem));
          To.push_back(D);
          From.push_back(B.local(Targets[I]->Var));
        }
      }
      assignAll(To, From);
    }
    clauseBody(C);
  });
  return B.stmt(Op::SelectRecv, {Chan, Targets[0], Targets[1], Statements});
}

void FunctionLowering::selectStmt(const ast::SelectStmt *S, Breakable &Self) {
  Nodes Cases;
  within(Self, [&] {
    for (const ast::CommClause *C : S->Cases)
      Cases.push_back(selectCase(C));
  });
  emit(B.labelled(Op::Select, Self.Target, Cases));
}
