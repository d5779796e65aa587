//===- FlattenChains.cpp - Cuts a long chain of `else if` into short ones -===//
//
// JavaScript engines parse `else if` by recursion, and run out of stack after a
// few thousand. The parts follow one another in a block that each arm leaves.
//
// V8's optimiser copies, at each branch, every test and variable that it has
// seen on the way there. So that this is not quadratic, each part of a very
// long chain is in a loop that runs once, at whose end V8 forgets them, and the
// parts use the same few variables.
//
//===----------------------------------------------------------------------===//

#include "goscript/IR/Builder.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static constexpr unsigned MaxLinks = 100, MaxLinksWithoutLoops = 1000;

/// The `if` that ends the else block of \p If, or null.
static Node *nextLink(Node *If) {
  Node *Last = If->op(2);
  while (isPlainBlock(Last) && !Last->Ops.empty())
    Last = Last->Ops.back();
  return Last->is(Op::If) ? Last : nullptr;
}

static bool isLongerThan(Node *If, unsigned Links) {
  for (; If && Links; --Links)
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

/// Turns each `let` among the parts into a `set`, of a variable whose earlier
/// uses are over. Returns the declarations of those variables.
static SmallVector<Node *> shareVariables(ArrayRef<Node *> Parts,
                                          const LocalUses &Uses, Builder &B) {
  DenseMap<Local *, Node *> LastPart;
  for (Node *Part : Parts) {
    if (Part->is(Op::Let) && !Part->Var->Ty->isAggregate() &&
        !Uses[Part->Var].Captured && !Uses[Part->Var].AddressTaken)
      LastPart[Part->Var] = Part;
    walk(Part, [&](Node *N) {
      if (N->is(Op::LocalRef) && LastPart.contains(N->Var))
        LastPart[N->Var] = Part;
      return true;
    });
  }

  SmallVector<Node *> Declarations;
  DenseMap<const Type *, SmallVector<Local *>> Free;
  DenseMap<Local *, Local *> Replacement;
  DenseMap<Node *, SmallVector<Local *, 1>> FreedAfter;
  for (Node *Part : Parts) {
    if (Part->is(Op::Let) && LastPart.contains(Part->Var)) {
      Local *Var = Part->Var, *Shared = Var;
      if (Free[Var->Ty].empty())
        Declarations.push_back(B.let(Var, B.zero(Var->Ty)));
      else
        Shared = Free[Var->Ty].pop_back_val();
      Replacement[Var] = Shared;
      FreedAfter[LastPart[Var]].push_back(Shared);
      SourceLoc Loc = Part->Loc;
      *Part = *B.set(B.local(Var), Part->op(0));
      Part->Loc = Loc;
    }
    walk(Part, [&](Node *N) {
      if (N->is(Op::LocalRef) && Replacement.contains(N->Var))
        N->Var = Replacement[N->Var];
      return true;
    });
    for (Local *Var : FreedAfter.lookup(Part))
      Free[Var->Ty].push_back(Var);
  }
  return Declarations;
}

static Node *runOnce(ArrayRef<Node *> Body, Function *F, Builder &B) {
  Local *Once = B.M.makeLocal(F, "once", B.BoolTy);
  Node *End = B.block(B.set(B.local(Once), B.boolean(false)));
  return B.block({B.let(Once, B.boolean(true)),
                  B.labelled(Op::Loop, B.M.makeLabel(),
                             {B.local(Once), B.block(Body), End})});
}

/// Adds the parts to Out, with each run of about MaxLinks links in a loop. A
/// declaration stays outside for the later parts, and so does the last link,
/// since TypeScript cannot tell that a loop always returns.
static void groupInLoops(ArrayRef<Node *> Parts, Function *F, Builder &B,
                         SmallVectorImpl<Node *> &Out) {
  SmallVector<Node *> Run;
  unsigned Links = 0;
  for (Node *Part : Parts) {
    if (Part->is(Op::Let) || Part->is(Op::Unpack) || Part == Parts.back()) {
      Out.append(Run);
      Out.push_back(Part);
    } else {
      Run.push_back(Part);
      for (Node *If = Part; If && If->is(Op::If); If = nextLink(If))
        ++Links;
      if (Links < MaxLinks)
        continue;
      Out.push_back(runOnce(Run, F, B));
    }
    Run.clear();
    Links = 0;
  }
}

/// Uses is null for a chain that needs no loops.
static void flatten(Node *Chain, Function *F, const LocalUses *Uses,
                    Builder &B) {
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
  if (Uses) {
    SmallVector<Node *> Grouped = shareVariables(Parts, *Uses, B);
    groupInLoops(Parts, F, B, Grouped);
    Parts = std::move(Grouped);
  }
  *Chain = *B.labelled(Op::Block, Done, Parts);
}

void ir::flattenChains(Module &M, PassContext &) {
  Builder B(M);
  for (Function *Outer : M.Functions) {
    std::optional<LocalUses> Uses;
    forEachFunction(Outer, [&](Function *F) {
      walk(F->Body, [&](Node *N) {
        if (N->is(Op::If) && isLongerThan(N, MaxLinks)) {
          bool NeedsLoops = isLongerThan(N, MaxLinksWithoutLoops);
          if (NeedsLoops && !Uses)
            Uses.emplace().analyze(Outer);
          flatten(N, F, NeedsLoops ? &*Uses : nullptr, B);
        }
        return N->has(Statement) || N->Ty->isVoid();
      });
    });
  }
}
