//===- NarrowLongs.cpp - Keeps an ordinary int64 in the form of an int ----===//
//
// Counters, amounts and durations seldom leave the safe integers, and a bigint
// costs an allocation. This pass retypes what the plan chose, and converts
// wherever that meets the rest.
//
//===----------------------------------------------------------------------===//

#include "Hashes.h"
#include "Plan.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/LongForms.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

class Narrower {
public:
  Narrower(Module &M, const NumberPlan &P) : M(M), P(P), B(M) {}

  void run();

private:
  bool chose(const void *Thing, unsigned Index = 0) const {
    return P.Chosen.contains({Thing, Index});
  }
  const Type *numberForm(const Type *Long);
  const Type *typeOf(const Type *T, const void *Thing, unsigned Index = 0) {
    return isLong(T) && chose(Thing, Index) ? numberForm(T) : T;
  }
  const Type *retype(Local *Var) { return Var->Ty = typeOf(Var->Ty, Var); }
  void retypeFields(const Type *Struct);
  void retypeSignature(Function *F);

  /// Leaves a value in whichever form needs no conversion.
  void rewrite(Node *N);
  void rewriteAs(Node *&N, bool AsNumber);
  void convert(Node *&N, bool AsNumber);
  void avoidDivision(Node *N);
  void rewriteBlock(Node *N);
  void rewriteUnpack(Node *N, SmallVectorImpl<Node *> &After);

  Module &M;
  const NumberPlan &P;
  Builder B;
  Function *Current = nullptr;
  DenseMap<const Type *, const Type *> NumberForms;
};

} // namespace

void ir::narrowLongs(Module &M, PassContext &) {
  NumberPlan P = makeNumberPlan(M);
  if (!P.Chosen.empty())
    Narrower(M, P).run();
}

void Narrower::run() {
  for (const Type *T : M.Types.named().vec())
    retypeFields(T);
  for (Global *G : M.Globals)
    G->Ty = typeOf(G->Ty, G);
  for (Function *F : M.Functions)
    retypeSignature(F);
  for (Function *F : P.Users) {
    Current = F;
    rewrite(F->Body);
  }
}

//===--- Declarations -----------------------------------------------------===//

const Type *Narrower::numberForm(const Type *Long) {
  const Type *&Known = NumberForms[Long];
  if (!Known)
    Known = declareForm(M.Types, NumberFormName, Long,
                        Long->isSigned() ? TypeKind::Int : TypeKind::Uint);
  return Known;
}

void Narrower::retypeFields(const Type *Struct) {
  SmallVector<Field> Fields(Struct->Fields);
  bool Changed = false;
  for (auto [I, Part] : llvm::enumerate(Fields)) {
    Part.Ty = typeOf(Part.Ty, Struct, I);
    Changed |= isNumberForm(Part.Ty);
  }
  if (Changed)
    M.Types.redefine(Struct, M.Types.structOf(Fields));
}

void Narrower::retypeSignature(Function *F) {
  SmallVector<const Type *> Params, Results;
  for (Local *Param : F->Params)
    Params.push_back(retype(Param));
  const Type *Result = F->Sig->Result;
  for (const Type *T : Result->is(TypeKind::Tuple) ? Result->Members : Result)
    Results.push_back(typeOf(T, F, Results.size()));
  if (llvm::none_of(Params, isNumberForm) &&
      llvm::none_of(Results, isNumberForm))
    return;
  F->Sig = M.Types.func(Params, M.Types.tuple(Results), F->Sig->Variadic);
  if (F->Receiver)
    F->Receiver = Params[0];
}

//===--- Code -------------------------------------------------------------===//

void Narrower::convert(Node *&N, bool AsNumber) {
  const Type *Long = declaredType(N->Ty);
  if (!isLong(Long) || AsNumber == isNumberForm(N->Ty))
    return;
  const Type *To = AsNumber ? numberForm(Long) : Long;
  B.Loc = N->Loc;
  if (N->is(Op::Const) || N->is(Op::Zero) || N->is(Op::Convert))
    N->Ty = To;
  else
    N = B.expr(Op::Convert, To, N->is(Op::Retype) ? N->op(0) : N);
}

void Narrower::rewriteAs(Node *&N, bool AsNumber) {
  rewrite(N);
  convert(N, AsNumber);
}

/// A number that may be beyond an int32 is divided as a float, which is slow.
void Narrower::avoidDivision(Node *N) {
  const Node *By = N->Ops.back();
  if (N->Ty->isSigned() || !By->is(Op::Const) || By->Value->Bits > INT32_MAX ||
      !llvm::isPowerOf2_64(By->Value->Bits))
    return;
  B.Loc = By->Loc;
  if (N->is(Op::Rem)) {
    N->Kind = Op::BitAnd;
    N->Ops[1] = B.integer(N->Ty, By->Value->Bits - 1);
  } else if (N->is(Op::Div)) {
    N->Kind = Op::Shr;
    N->Ops[1] = B.integer(B.IntTy, llvm::Log2_64(By->Value->Bits));
  }
}

void Narrower::rewriteUnpack(Node *N, SmallVectorImpl<Node *> &After) {
  rewrite(N->op(0));
  for (auto [Target, T] :
       llvm::zip(N->Ops.drop_front(), N->op(0)->Ty->Members)) {
    if (!Target->is(Op::Def))
      continue;
    Local *Var = Target->Var;
    Target->Ty = retype(Var);
    if (isNumberForm(T) == isNumberForm(Var->Ty))
      continue;
    B.Loc = N->Loc;
    Local *Given = M.makeLocal(Current, Var->Name, T, Var->Loc);
    Given->Temporary = true;
    Target = B.def(Given);
    After.push_back(B.let(Var, B.expr(Op::Convert, Var->Ty, B.local(Given))));
  }
}

void Narrower::rewriteBlock(Node *N) {
  SmallVector<Node *, 16> Statements;
  for (Node *Statement : N->Ops) {
    Statements.push_back(Statement);
    if (Statement->is(Op::Unpack))
      rewriteUnpack(Statement, Statements);
    else
      rewrite(Statement);
  }
  if (Statements.size() != N->Ops.size())
    M.setOperands(N, Statements);
}

void Narrower::rewrite(Node *N) {
  if (isLongOperator(N)) {
    if (N->is(Op::Shl) || N->is(Op::Shr))
      rewrite(N->op(1));
    for (Node *&Term : termsOf(N))
      rewriteAs(Term, chose(N));
    N->Ty = typeOf(N->Ty, N);
    if (isNumberForm(N->Ty))
      avoidDivision(N);
    return;
  }
  switch (N->Kind) {
  case Op::LocalRef:
    N->Ty = retype(N->Var);
    return;
  case Op::GlobalRef:
    N->Ty = N->Glob->Ty;
    return;
  case Op::Field:
    rewrite(N->op(0));
    N->Ty = N->op(0)->Ty->Fields[N->Index].Ty;
    return;
  case Op::Convert:
    return rewrite(N->op(0));
  case Op::Retype:
    rewrite(N->op(0));
    if (isNumberForm(N->op(0)->Ty))
      N->Ty = numberForm(N->Ty);
    return;
  case Op::Let:
    return rewriteAs(N->Ops[0], isNumberForm(retype(N->Var)));
  case Op::Set:
    rewrite(N->op(0));
    return rewriteAs(N->Ops[1], isNumberForm(N->op(0)->Ty));
  case Op::StructMake:
    for (auto [Value, Part] : llvm::zip(N->Ops, N->Ty->Fields))
      rewriteAs(Value, isNumberForm(Part.Ty));
    return;
  case Op::Call:
    for (auto [Value, T] : llvm::zip(N->Ops, N->Func->Sig->Members))
      rewriteAs(Value, isNumberForm(T));
    N->Ty = N->Func->Sig->Result;
    return;
  case Op::Return:
    if (N->Ops.empty())
      return;
    if (!N->op(0)->is(Op::TupleMake))
      return rewriteAs(N->Ops[0], chose(Current));
    for (auto [I, Value] : llvm::enumerate(N->op(0)->Ops))
      rewriteAs(Value, chose(Current, I));
    N->op(0)->Ty = Current->Sig->Result;
    return;
  case Op::Block:
    return rewriteBlock(N);
  default:
    for (Node *&Operand : N->Ops)
      rewriteAs(Operand, false);
  }
}
