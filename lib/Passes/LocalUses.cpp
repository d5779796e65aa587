//===- LocalUses.cpp - How a function uses each of its locals -------------===//

#include "goscript/Passes/LocalUses.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

void LocalUses::analyze(Function *F, Observer NewObserver) {
  Uses.clear();
  Storage.clear();
  Observe = NewObserver;
  Now = 0;
  visitFunction(F);
}

void LocalUses::visitFunction(Function *F) {
  llvm::SaveAndRestore<const Function *> SaveCurrent(Current, F);
  llvm::SaveAndRestore SaveDeferred(Deferred, false);
  for (const Local *Param : F->Params)
    declare(Param);
  visit(F->Body);
}

void LocalUses::declare(const Local *Var) {
  LocalUse &Use = Storage.emplace_back();
  Use.Declared = Use.End = ++Now;
  Uses[Var] = &Use;
}

LocalUse &LocalUses::mention(const Node *Ref) {
  LocalUse &Use = (*this)[Ref->Var];
  Use.Captured |= Deferred || Ref->Var->Owner != Current;
  Extent *Loop = llvm::partition_point(
      Loops, [&](const Extent &L) { return L.Start < Use.Declared; });
  bool Repeats = Loop != Loops.end();
  Use.Last = Repeats ? nullptr : Ref;
  (Repeats ? static_cast<SmallVectorImpl<LocalUse *> &>(Loop->Locals)
           : Mentioned)
      .push_back(&Use);
  return Use;
}

void LocalUses::tick(Node *N) {
  ++Now;
  if (Observe)
    Observe(N, Now);
}

void LocalUses::endMentions(size_t From) {
  while (Mentioned.size() > From)
    Mentioned.pop_back_val()->End = Now;
}

/// Visits the place of a `set`, whose variable is not read.
void LocalUses::visitPlace(Node *N) {
  if (N->is(Op::LocalRef))
    return;
  if (rootOf(N) == N)
    return visit(N);
  visitPlace(N->op(0));
  for (Node *Index : N->Ops.drop_front())
    visit(Index);
}

void LocalUses::visitLoop(ArrayRef<Node *> Parts) {
  Loops.push_back({++Now, {}});
  for (Node *Part : Parts)
    visit(Part);
  for (LocalUse *Use : Loops.back().Locals)
    Use->End = Now;
  Loops.pop_back();
}

void LocalUses::visit(Node *N) {
  size_t Open = Mentioned.size();
  switch (N->Kind) {
  case Op::LocalRef:
    ++mention(N).NumReads;
    break;
  case Op::FuncLit:
    visitFunction(N->Func);
    break;
  case Op::Block:
    for (Node *Statement : N->Ops) {
      visit(Statement);
      endMentions(Open);
    }
    break;
  case Op::If:
  case Op::Switch:
    visit(N->op(0));
    endMentions(Open);
    for (Node *Branch : N->Ops.drop_front())
      visit(Branch);
    break;
  case Op::Select:
    for (Node *Case : N->Ops) {
      for (Node *Operand : Case->Ops.drop_back())
        visit(Operand);
      tick(Case);
    }
    tick(N);
    for (Node *Case : N->Ops)
      visit(Case->Ops.back());
    return;
  case Op::Loop:
    tick(N);
    return visitLoop(N->Ops);
  case Op::RangeMap:
    visit(N->op(0));
    tick(N);
    return visitLoop(N->Ops.drop_front());
  case Op::Set:
  case Op::Rebind: {
    visitPlace(N->op(0));
    visit(N->op(1));
    endMentions(Open);
    if (Node *Root = rootOf(N->op(0)); Root->is(Op::LocalRef))
      mention(Root).Stores.push_back(Now + 1);
    break;
  }
  default: {
    llvm::SaveAndRestore SaveDeferred(Deferred, Deferred || N->is(Op::Defer) ||
                                                    N->is(Op::Go));
    for (Node *Operand : N->Ops)
      visit(Operand);
    if (N->is(Op::Let) || N->is(Op::Def))
      declare(N->Var);
    else if (N->is(Op::AddrOf))
      if (Node *Root = rootOf(N->op(0)); Root->is(Op::LocalRef))
        (*this)[Root->Var].AddressTaken = true;
  }
  }
  tick(N);
}
