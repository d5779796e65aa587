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
    return isLong(T) && chose(Thing, Index) ? numberForm(T) : withNewMaps(T);
  }
  /// Changes the maps that the spelling of a type has.
  const Type *withNewMaps(const Type *T);
  const Type *rebuild(const Type *T);
  void changeMaps(Function *F);
  const Type *retype(Local *Var) { return Var->Ty = typeOf(Var->Ty, Var); }
  void retypeFields(const Type *Struct);
  void retypeSignature(Function *F);

  /// Leaves a value in whichever form needs no conversion.
  void rewrite(Node *N);
  void rewriteAs(Node *&N, bool AsNumber);
  void convert(Node *&N, bool AsNumber);
  void avoidDivision(Node *N);
  void rewriteBlock(Node *N);
  void rewriteTarget(Node *&Target, const Type *T,
                     SmallVectorImpl<Node *> &After);
  void rewriteUnpack(Node *N, SmallVectorImpl<Node *> &After);
  void rewriteRange(Node *N);
  void rewriteMapOperation(Node *N);

  Module &M;
  const NumberPlan &P;
  Builder B;
  Function *Current = nullptr;
  DenseMap<const Type *, const Type *> NumberForms, Rebuilt;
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
  if (P.ChangesMaps)
    forEachFunction(M, [&](Function *F) { changeMaps(F); });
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

const Type *Narrower::withNewMaps(const Type *T) {
  if (!P.ChangesMaps || T->isNamed())
    return T;
  if (const Type *Known = Rebuilt.lookup(T))
    return Known;
  const Type *Result = rebuild(T);
  return Rebuilt[T] = Result;
}

const Type *Narrower::rebuild(const Type *T) {
  SmallVector<const Type *> Members(T->Members);
  for (const Type *&Each : Members)
    Each = withNewMaps(Each);
  switch (T->Kind) {
  case TypeKind::Map:
    return M.Types.map(typeOf(T->Key, T, MapKeys),
                       typeOf(T->Elem, T, MapValues));
  case TypeKind::Array:
    return M.Types.array(withNewMaps(T->Elem), T->Length);
  case TypeKind::Chan:
    return M.Types.chan(withNewMaps(T->Elem), T->Dir);
  case TypeKind::Pointer:
    return M.Types.pointer(withNewMaps(T->Elem));
  case TypeKind::Slice:
    return M.Types.slice(withNewMaps(T->Elem));
  case TypeKind::Func:
    return M.Types.func(Members, withNewMaps(T->Result), T->Variadic);
  case TypeKind::Tuple:
    return M.Types.tuple(Members);
  case TypeKind::Struct: {
    SmallVector<Field> Fields(T->Fields);
    for (Field &Part : Fields)
      Part.Ty = withNewMaps(Part.Ty);
    return M.Types.structOf(Fields);
  }
  default:
    return T;
  }
}

void Narrower::changeMaps(Function *F) {
  F->Sig = withNewMaps(F->Sig);
  for (Local *Param : F->Params)
    Param->Ty = withNewMaps(Param->Ty);
  walk(F->Body, [&](Node *N) {
    N->Ty = withNewMaps(N->Ty);
    if (N->is(Op::Let) || N->is(Op::Def))
      N->Var->Ty = withNewMaps(N->Var->Ty);
    return true;
  });
}

void Narrower::retypeFields(const Type *Struct) {
  SmallVector<Field> Fields(Struct->Fields);
  bool Changed = false;
  for (auto [I, Part] : llvm::enumerate(Fields)) {
    Part.Ty = typeOf(Part.Ty, Struct, I);
    Changed |= Part.Ty != Struct->Fields[I].Ty;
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

/// Makes a target take a value of type T, through a temporary if need be.
void Narrower::rewriteTarget(Node *&Target, const Type *T,
                             SmallVectorImpl<Node *> &After) {
  if (!Target->is(Op::Def))
    return;
  Local *Var = Target->Var;
  Target->Ty = retype(Var);
  if (isNumberForm(T) == isNumberForm(Var->Ty))
    return;
  B.Loc = Target->Loc;
  Local *Given = M.makeLocal(Current, Var->Name, T, Var->Loc);
  Given->Temporary = true;
  Target = B.def(Given);
  After.push_back(B.let(Var, B.expr(Op::Convert, Var->Ty, B.local(Given))));
}

void Narrower::rewriteUnpack(Node *N, SmallVectorImpl<Node *> &After) {
  rewrite(N->op(0));
  for (auto [Target, T] : llvm::zip(N->Ops.drop_front(), N->op(0)->Ty->Members))
    rewriteTarget(Target, T, After);
}

void Narrower::rewriteRange(Node *N) {
  Node *Map = N->op(0), *Body = N->op(3);
  rewrite(Map);
  rewrite(Body);
  SmallVector<Node *, 16> Statements;
  rewriteTarget(N->Ops[1], Map->Ty->Key, Statements);
  rewriteTarget(N->Ops[2], Map->Ty->Elem, Statements);
  llvm::append_range(Statements, Body->Ops);
  M.setOperands(Body, Statements);
}

void Narrower::rewriteMapOperation(Node *N) {
  bool Makes = N->is(Op::MapMake);
  if (!Makes)
    rewrite(N->op(0));
  const Type *Map = (Makes ? N : N->op(0))->Ty;
  for (auto [I, Operand] : llvm::enumerate(N->Ops.drop_front(!Makes)))
    rewriteAs(Operand, isNumberForm(I % 2 == 0 ? Map->Key : Map->Elem));
  if (N->is(Op::MapGet))
    N->Ty = Map->Elem;
  else if (N->is(Op::MapLookup))
    N->Ty = M.Types.tuple({Map->Elem, N->Ty->Members[1]});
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
  case Op::MapMake:
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapSet:
  case Op::MapDelete:
    return rewriteMapOperation(N);
  case Op::RangeMap:
    return rewriteRange(N);
  case Op::Block:
    return rewriteBlock(N);
  default:
    for (Node *&Operand : N->Ops)
      rewriteAs(Operand, false);
  }
}
