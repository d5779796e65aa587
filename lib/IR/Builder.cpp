//===- Builder.cpp - Makes GSIR nodes at a current location ---------------===//

#include "goscript/IR/Builder.h"

using namespace goscript;
using namespace goscript::ir;

Node *Builder::constant(const Type *Ty, const Constant &Value) {
  Node *N = expr(Op::Const, Ty);
  N->Value = M.saveObject(Constant{Value.Bits, Value.Float, M.save(Value.Bytes),
                                   M.save(Value.Spelling)});
  return N;
}

Node *Builder::integer(const Type *Ty, uint64_t Bits) {
  Constant Value;
  Value.Bits = Bits;
  return constant(Ty, Value);
}

Node *Builder::string(StringRef Bytes) {
  Constant Value;
  Value.Bytes = Bytes;
  return constant(StringTy, Value);
}

Node *Builder::local(Local *Var) {
  Node *N = expr(Op::LocalRef, Var->Ty);
  N->Var = Var;
  return N;
}

Node *Builder::global(Global *Glob) {
  Node *N = expr(Op::GlobalRef, Glob->Ty);
  N->Glob = Glob;
  return N;
}

Node *Builder::field(Node *Struct, unsigned Index) {
  Node *N = expr(Op::Field, Struct->Ty->Fields[Index].Ty, Struct);
  N->Index = Index;
  return N;
}

Node *Builder::addressOf(Node *Place) {
  const Type *Ty = M.Types.pointer(Place->Ty);
  if (!Place->is(Op::Deref))
    return expr(Op::AddrOf, Ty, Place);
  Node *Checked = expr(Op::NilCheck, Place->op(0)->Ty, Place->op(0));
  return Checked->Ty == Ty ? Checked : expr(Op::Retype, Ty, Checked);
}

Node *Builder::owned(Node *Value) {
  if (!Value->Ty->isAggregate() || isFresh(Value))
    return Value;
  return expr(Op::Copy, Value->Ty, Value);
}

Node *Builder::negate(Node *Condition) {
  const Type *Ty = Condition->Ty;
  if (Condition->is(Op::Not))
    return Condition->op(0);
  if (Condition->is(Op::Const))
    return integer(Ty, !Condition->Value->Bits);
  if (Condition->is(Op::Eq) || Condition->is(Op::Ne))
    return expr(Condition->is(Op::Eq) ? Op::Ne : Op::Eq, Ty, Condition->Ops);
  return expr(Op::Not, Ty, Condition);
}

Node *Builder::call(Function *Callee, ArrayRef<Node *> Args) {
  Node *N = expr(Op::Call, Callee->Sig->Result, Args);
  N->Func = Callee;
  return N;
}

Node *Builder::function(Function *F) {
  Node *N = expr(F->Parent ? Op::FuncLit : Op::FuncRef, F->Sig);
  N->Func = F;
  return N;
}

Node *Builder::let(Local *Var, Node *Value) {
  Node *N = stmt(Op::Let, Value);
  N->Var = Var;
  return N;
}

Node *Builder::def(Local *Var) {
  Node *N = expr(Op::Def, Var->Ty);
  N->Var = Var;
  return N;
}

Node *Builder::labelled(Op Kind, Label *Target, ArrayRef<Node *> Ops) {
  Node *N = stmt(Kind, Ops);
  N->Target = Target;
  return N;
}

Node *Builder::comment(StringRef Text) {
  Node *N = stmt(Op::Comment);
  N->Text = M.saveObject(M.save(Text));
  return N;
}

Node *Builder::clone(const Node *N) {
  assert(!N->is(Op::FuncLit) && "a nested function has one literal");
  Node *Copy = M.saveObject(*N);
  M.setOperands(Copy, N->Ops);
  for (Node *&Operand : Copy->Ops)
    Operand = clone(Operand);
  return Copy;
}
