//===- AsyncClone.cpp - Splits functions into a sync and an async form ----===//
//
// The form that function values refer to stays the original, so only direct
// calls change.
//
//===----------------------------------------------------------------------===//

#include "CallGraph.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

/// Copies one function, with the literals inside it.
class Cloner {
public:
  explicit Cloner(Module &M) : M(M) {}

  void copy(const Function &From, Function &To);

private:
  Node *copy(const Node *N);
  Local *local(Local *Var);

  Module &M;
  DenseMap<const Function *, Function *> Functions;
  DenseMap<const Local *, Local *> Locals;
  DenseMap<const Label *, Label *> Labels;
};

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

void Cloner::copy(const Function &From, Function &To) {
  Function *Parent = To.Parent;
  To = From;
  To.Parent = Parent;
  Functions[&From] = &To;
  for (Local *&Param : To.Params)
    Param = local(Param);
  To.Body = copy(From.Body);
}

Local *Cloner::local(Local *Var) {
  Local *&Copy = Locals[Var];
  if (!Copy) {
    Copy = M.saveObject(*Var);
    Copy->Owner = Functions.lookup(Var->Owner);
  }
  return Copy;
}

Node *Cloner::copy(const Node *N) {
  Node *Copy = M.saveObject(*N);
  Payload Holds = info(N->Kind).Holds;
  if (Holds == Payload::Local) {
    Copy->Var = local(N->Var);
  } else if (Holds == Payload::Label && N->Target) {
    Label *&Target = Labels[N->Target];
    Copy->Target = Target ? Target : Target = M.saveObject(*N->Target);
  } else if (N->is(Op::FuncLit)) {
    Copy->Func = M.makeLiteral(Functions.lookup(N->Func->Parent), N->Func->Sig);
    copy(*N->Func, *Copy->Func);
  }
  M.setOperands(Copy, N->Ops);
  for (Node *&Operand : Copy->Ops)
    Operand = copy(Operand);
  return Copy;
}

void Splitter::run() {
  // Each copy is made before its original is settled.
  std::vector<Function *> Originals = M.Functions;
  for (Function *F : Originals) {
    if (!F->is(TwoForms))
      continue;
    Function *Other = M.addFunction("", "", F->Home, F->Sig);
    Cloner(M).copy(*F, *Other);
    bool MakesSync = F->is(Async);
    Other->Symbol = M.save((F->Symbol + (MakesSync ? "$sync" : "$async")).str());
    Other->Name = M.save((F->Name + (MakesSync ? "Sync" : "Async")).str());
    Other->Flags = (F->Flags ^ Async) & ~(Exported | Hook);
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
