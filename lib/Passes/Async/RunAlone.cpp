//===- RunAlone.cpp - Removes the waits of a program with one goroutine ---===//
//
// Nothing could end such a wait, so a channel or a lock either works at once or
// deadlocks. Left as roots, they would make `fmt` async in any program that
// uses `text/template`, whose `range` can receive.
//
//===----------------------------------------------------------------------===//

#include "../RuntimeCalls.h"
#include "goscript/IR/TypeParts.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

/// Whether the host may start Go code through it: a timer or a callback.
static bool mayCallBack(const Function *F) {
  return !F->Body && !F->hasDirective("pure") && F->Name != "MakeFunc" &&
         (isImport(*F) || llvm::any_of(F->Sig->Members, [](const Type *T) {
            return T->is(TypeKind::Func);
          }));
}

static bool hasOneGoroutine(Module &M) {
  bool Starts =
      !M.Main || !M.Api.empty() || llvm::any_of(M.Functions, mayCallBack);
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) { return !(Starts |= N->is(Op::Go)); });
  });
  return !Starts;
}

static void removeWaits(RuntimeBuilder &B, Node *&N) {
  for (Node *&Operand : N->Ops)
    removeWaits(B, Operand);
  B.Loc = N->Loc;
  if (N->is(Op::Call) && N->Func->is(Intrinsic) && N->Func->Name == "Park")
    N = B.helper("Stall", B.Impure, N->Ty, N->Ops);
  if (!N->is(Op::Select) || llvm::any_of(N->Ops, [](const Node *Case) {
        return Case->is(Op::SelectDefault);
      }))
    return;
  Node *Reason = B.string(N->Ops.empty() ? "select (no cases)" : "select");
  Node *Stall = B.helper("Stall", B.Impure, B.VoidTy, Reason);
  SmallVector<Node *> Cases(N->Ops);
  Cases.push_back(B.stmt(Op::SelectDefault, B.block(Stall)));
  B.M.setOperands(N, Cases);
}

void ir::runAlone(Module &M, PassContext &) {
  if (!hasOneGoroutine(M) || std::exchange(M.RunsAlone, true))
    return;
  RuntimeBuilder B(M);
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    removeWaits(B, F->Body);
  });
}
