//===- InsertAwait.cpp - Waits for what suspends --------------------------===//
//
// A `select`, a `defer.scope` and the operand of `defer` or `go` keep their
// mark instead: the back end knows where their waiting happens.
//
//===----------------------------------------------------------------------===//

#include "goscript/IR/Builder.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static void insertYield(Builder &B, Node *Loop) {
  Loop->Flags &= ~Polls;
  B.Loc = Loop->Loc;
  Node *Body = Loop->op(1);
  SmallVector<Node *> Statements{B.stmt(Op::Yield)};
  llvm::append_range(Statements, Body->Ops);
  B.M.setOperands(Body, Statements);
}

static void awaitOperands(Builder &B, Node *N) {
  if (N->marked(Polls))
    insertYield(B, N);
  bool Waits = !N->is(Op::Await) && !N->is(Op::Defer) && !N->is(Op::Go);
  for (Node *&Operand : N->Ops) {
    awaitOperands(B, Operand);
    if (!Waits || !Operand->marked(Suspends) || Operand->has(Statement))
      continue;
    B.Loc = Operand->Loc;
    Operand = B.expr(Op::Await, Operand->Ty, Operand);
  }
}

void ir::insertAwait(Module &M, PassContext &) {
  Builder B(M);
  forEachFunction(M, [&](Function *F) {
    if (F->is(Async))
      awaitOperands(B, F->Body);
  });
}
