//===- AsyncClone.cpp - Splits functions into a sync and an async form ----===//
//
// The form that function values refer to stays the original, so only direct
// calls change.
//
//===----------------------------------------------------------------------===//

#include "../CloneFunction.h"
#include "CallGraph.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

class Splitter {
public:
  explicit Splitter(Module &M) : M(M) {}

  void run();

private:
  Function *form(Function *F, bool WantAsync);
  void settle(Node *&N, bool InAsyncForm);

  Module &M;
  /// For each function with two forms, the one that is a copy.
  DenseMap<Function *, Function *> Copies;
  llvm::DenseSet<Function *> Used;
  std::vector<Function *> Unsettled;
};

} // namespace

void Splitter::run() {
  // Each copy is made before its original is settled.
  std::vector<Function *> Originals = M.Functions;
  for (Function *F : Originals) {
    if (!F->is(TwoForms))
      continue;
    InFunction Working(F->Symbol);
    Function *Other = cloneFunction(M, *F, F->is(Async) ? "Sync" : "Async");
    Other->Flags ^= Async;
    Copies[F] = Other;
  }

  Unsettled = Originals;
  for (size_t I = 0; I != Unsettled.size(); ++I) {
    Function *F = Unsettled[I];
    if (F->Body)
      settle(F->Body, F->is(Async) || !F->is(TwoForms));
  }

  M.Functions.clear();
  for (Function *F : Originals) {
    M.Functions.push_back(F);
    if (Function *Other = Copies.lookup(F); Used.contains(Other))
      M.Functions.push_back(Other);
  }
  for (Function *F : M.Functions)
    F->Flags &= ~TwoForms;
}

Function *Splitter::form(Function *F, bool WantAsync) {
  if (!F->is(TwoForms) || F->is(Async) == WantAsync)
    return F;
  Function *Other = Copies.lookup(F);
  if (Used.insert(Other).second)
    Unsettled.push_back(Other);
  return Other;
}

void Splitter::settle(Node *&N, bool InAsyncForm) {
  if (async::isWaitGuard(N)) {
    N = N->op(InAsyncForm ? 1 : 2);
    if (N->is(Op::None))
      N->Kind = Op::Block;
  }
  if (N->marked(SuspendsIfAsync)) {
    N->Flags &= ~SuspendsIfAsync;
    if (InAsyncForm)
      N->Flags |= Suspends;
  }
  if (N->is(Op::Call))
    N->Func = form(N->Func, N->marked(Suspends));
  else if (N->is(Op::FuncLit))
    settle(N->Func->Body, InAsyncForm);
  for (Node *&Operand : N->Ops)
    settle(Operand, InAsyncForm);
}

void ir::asyncClone(Module &M, PassContext &) { Splitter(M).run(); }
