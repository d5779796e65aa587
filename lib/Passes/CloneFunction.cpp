//===- CloneFunction.cpp - Copies a whole function ------------------------===//

#include "CloneFunction.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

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

Function *ir::cloneFunction(Module &M, const Function &F, StringRef Variant) {
  Function *Copy = M.addFunction("", "", F.Home, F.Sig);
  Cloner(M).copy(F, *Copy);
  Copy->Symbol = M.save((F.Symbol + "$" + Variant.lower()).str());
  Copy->Name = M.save((F.Name + Variant).str());
  Copy->Flags &= ~(Exported | Hook);
  return Copy;
}
