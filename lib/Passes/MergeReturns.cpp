//===- MergeReturns.cpp - Makes a small struct result in one place --------===//
//
// Where V8 inlines a call, it can leave out the object that the call returns,
// but only if one `return` makes it. So the others assign its fields to locals
// and jump there. That reads badly, so the user's functions stay as they are.
//
//===----------------------------------------------------------------------===//

#include "Heat.h"
#include "RuntimeCalls.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

/// V8 would not inline a function with more nodes.
static constexpr unsigned MaxNodes = 200;
static constexpr size_t MaxFields = 4;

static bool isWorthMerging(const Function *F) {
  const Type *Result = F->Sig->Result;
  if (!F->Home->Pkg->Standard || !Result->is(TypeKind::Struct) ||
      Result->Fields.empty() || Result->Fields.size() > MaxFields ||
      llvm::any_of(Result->Fields, [](const Field &Part) {
        return !Part.Ty->isInteger() && !Part.Ty->isFloat();
      }))
    return false;
  unsigned Nodes = 0, Returns = 0;
  bool AllMakeIt = true;
  walk(F->Body, [&](Node *N) {
    ++Nodes;
    Returns += N->is(Op::Return);
    AllMakeIt &= !N->is(Op::DeferScope) &&
                 (!N->is(Op::Return) || N->op(0)->is(Op::StructMake) ||
                  N->op(0)->is(Op::Zero));
    return AllMakeIt;
  });
  return AllMakeIt && Returns > 1 && Nodes <= MaxNodes;
}

static void merge(RuntimeBuilder &B, Function *F) {
  B.Owner = F;
  B.Loc = F->Loc;
  SmallVector<Local *, MaxFields> Parts;
  SmallVector<Node *> Body;
  for (const Field &Part : F->Sig->Result->Fields) {
    Parts.push_back(B.M.makeLocal(F, Part.Name, Part.Ty, F->Loc));
    Body.push_back(B.let(Parts.back(), B.zero(Part.Ty)));
  }
  Label *Done = B.M.makeLabel("done");
  walk(F->Body, [&](Node *N) {
    if (!N->is(Op::Return))
      return true;
    B.Loc = N->Loc;
    SmallVector<Node *> Statements;
    for (auto [Part, Value] : llvm::zip(Parts, N->op(0)->Ops))
      Statements.push_back(B.set(B.local(Part), Value));
    Statements.push_back(B.labelled(Op::Break, Done));
    *N = *B.block(Statements);
    return false;
  });

  SmallVector<Node *, MaxFields> Values;
  for (Local *Part : Parts)
    Values.push_back(B.local(Part));
  Body.push_back(B.labelled(Op::Block, Done, F->Body));
  Body.push_back(
      B.stmt(Op::Return, B.expr(Op::StructMake, F->Sig->Result, Values)));
  F->Body = B.block(Body);
}

void ir::mergeReturns(Module &M, PassContext &) {
  FunctionSet Hot = findHotFunctions(M);
  RuntimeBuilder B(M);
  for (Function *F : M.Functions)
    if (Hot.contains(F) && isWorthMerging(F))
      merge(B, F);
}
