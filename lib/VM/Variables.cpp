//===- Variables.cpp - Where variables live -------------------------------===//

#include "Compiler.h"
#include "goscript/IR/Builder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::vm;

/// Larger variables would make frames and closures costly.
constexpr uint64_t MaxInFrame = 1024, MaxInClosure = 128;

Variables::Variables(ir::Module &M, ir::Function *Outermost) : M(M) {
  function(Outermost);
}

bool Variables::isBoxed(const ir::Local *Var) const {
  Facts Is = Known.lookup(Var);
  return Is.Addressed || Var->Ty->size() > MaxInFrame ||
         (Is.Captured && (Is.Assigned || Var->Ty->size() > MaxInClosure));
}

ArrayRef<ir::Local *> Variables::captures(const ir::Function *F) const {
  auto It = Free.find(F);
  return It == Free.end() ? ArrayRef<ir::Local *>() : It->second.getArrayRef();
}

ArrayRef<const ir::Local *> Variables::deadAfter(const Node *Statement) const {
  auto It = Deaths.find(Statement);
  return It == Deaths.end() ? ArrayRef<const ir::Local *>() : It->second;
}

void Variables::use(ir::Local *Var) {
  Facts &Is = Known[Var];
  Is.LastUse = ++Clock;
  if (Var->Owner == Current)
    return;
  Is.Captured = true;
  Free[Current].insert(Var);
}

void Variables::function(ir::Function *F) {
  llvm::SaveAndRestore Inside(Current, F);
  block(F->Body, F->Params);
}

void Variables::block(Node *Block, ArrayRef<ir::Local *> Params) {
  SmallVector<const ir::Local *> Declared(Params.begin(), Params.end());
  SmallVector<unsigned> Ends;
  for (Node *Statement : Block->Ops) {
    visit(Statement);
    Ends.push_back(Clock++);
    if (Statement->is(Op::Let))
      Declared.push_back(Statement->Var);
    else if (Statement->is(Op::Unpack))
      for (const Node *Target : Statement->Ops)
        if (Target->is(Op::Def))
          Declared.push_back(Target->Var);
  }
  for (const ir::Local *Var : Declared) {
    auto Last = llvm::lower_bound(Ends, Known.lookup(Var).LastUse);
    if (Last != Ends.end())
      Deaths[Block->op(Last - Ends.begin())].push_back(Var);
  }
}

Node *Variables::asFunctionValue(Node *Call) {
  if (Call->is(Op::CallValue) && Call->Ops.size() == 1 && Call->Ty->isVoid() &&
      Call->op(0)->is(Op::FuncLit))
    return Call->op(0);
  ir::Builder B(M);
  B.Loc = Call->Loc;
  ir::Function *Thunk = M.makeLiteral(Current, M.Types.func({}, B.VoidTy));
  Thunk->Flags |= ir::Wrapper;
  Thunk->Loc = Call->Loc;
  Thunk->Body = B.block(Call);
  return B.function(Thunk);
}

void Variables::visit(Node *N) {
  switch (N->Kind) {
  case Op::Block:
    return block(N);
  case Op::LocalRef:
  case Op::Let:
  case Op::Def:
    use(N->Var);
    break;
  case Op::FuncLit:
    function(N->Func);
    for (ir::Local *Var : SmallVector<ir::Local *>(captures(N->Func)))
      use(Var);
    return;
  case Op::Set:
    if (const ir::Local *Var = rootLocal(N->op(0)))
      Known[Var].Assigned = true;
    break;
  case Op::ArrayIndex:
    if (N->op(1)->is(Op::Const))
      break;
    [[fallthrough]];
  case Op::AddrOf:
    if (const ir::Local *Var = rootLocal(N->op(0)))
      Known[Var].Addressed = true;
    break;
  case Op::DeferScope: {
    N->Var = M.makeLocal(Current, "", M.Types.basic(TypeKind::UnsafePointer));
    llvm::SaveAndRestore Inside(DeferScope, N->Var);
    return visit(N->op(0));
  }
  case Op::Defer:
    M.setOperands(
        N, {asFunctionValue(N->op(0)), ir::Builder(M).local(DeferScope)});
    break;
  case Op::Go:
    N->Ops[0] = asFunctionValue(N->op(0));
    break;
  default:
    break;
  }
  for (Node *Operand : N->Ops)
    visit(Operand);
}
