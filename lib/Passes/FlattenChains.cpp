//===- FlattenChains.cpp - Cuts a long chain of `else if` into short ones -===//
//
// JavaScript engines parse `else if` by recursion, and run out of stack after a
// few thousand. The parts follow one another in a block that each arm leaves.
//
//===----------------------------------------------------------------------===//

#include "goscript/IR/Builder.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static constexpr unsigned MaxLinks = 100;

/// The `if` that ends the else block of \p If, or null.
static Node *nextLink(Node *If) {
  Node *Last = If->op(2);
  while (isPlainBlock(Last) && !Last->Ops.empty())
    Last = Last->Ops.back();
  return Last->is(Op::If) ? Last : nullptr;
}

static bool isLongChain(Node *If) {
  for (unsigned Links = 0; If && Links != MaxLinks; ++Links)
    If = nextLink(If);
  return If != nullptr;
}

/// The statements of a block, with those of the plain blocks that end it.
static SmallVector<Node *> unwrap(Node *Block) {
  SmallVector<Node *> Statements = {Block};
  while (!Statements.empty() && isPlainBlock(Statements.back()))
    llvm::append_range(Statements, Statements.pop_back_val()->Ops);
  return Statements;
}

static void flatten(Node *Chain, Builder &B) {
  Label *Done = B.M.makeLabel();
  B.Loc = Chain->Loc;
  Node *If = B.ifThen(Chain->op(0), Chain->op(1), Chain->op(2));
  SmallVector<Node *> Parts = {If};
  for (unsigned Links = 1; Node *Next = nextLink(If); If = Next, ++Links) {
    SmallVector<Node *> Arm = unwrap(If->op(1)), Else = unwrap(If->op(2));
    if (llvm::none_of(Arm, [](Node *N) { return N->has(Terminator); }))
      Arm.push_back(B.labelled(Op::Break, Done));
    If->Ops[1] = B.block(Arm);
    // Every later part must see the variables that come before a link.
    if (Links % MaxLinks == 0 || Else.size() > 1) {
      If->Ops[2] = B.none();
      llvm::append_range(Parts, Else);
    }
  }
  *Chain = *B.labelled(Op::Block, Done, Parts);
}

void ir::flattenChains(Module &M, PassContext &) {
  Builder B(M);
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::If) && isLongChain(N))
        flatten(N, B);
      return N->has(Statement) || N->Ty->isVoid();
    });
  });
}
