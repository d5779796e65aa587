//===- BoxVars.cpp - Marks the variables that need a VarRef ---------------===//
//
// JavaScript cannot point at a variable, nor assign to one that another module
// declares. An aggregate needs no box: its storage is an object already.
//
// V8 allocates for each float that it stores in a global or a captured
// variable, but not in a field. So those that change often are faster in a box.
//
//===----------------------------------------------------------------------===//

#include "Heat.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static void box(Node *Place) {
  if (Place->Ty->isAggregate())
    return;
  if (Place->is(Op::LocalRef))
    Place->Var->Boxed = true;
  else if (Place->is(Op::GlobalRef))
    Place->Glob->Boxed = true;
}

static bool needsBox(const Node *Assigned, const Function *In, bool IsHot) {
  bool IsGlobal = Assigned->is(Op::GlobalRef);
  if (IsGlobal && Assigned->Glob->Home != In->Home)
    return true;
  bool HoldsFloats =
      Assigned->Ty->isFloat() || Assigned->Ty->is(TypeKind::Uint32);
  return IsHot && HoldsFloats &&
         (IsGlobal ||
          (Assigned->is(Op::LocalRef) && Assigned->Var->Owner != In));
}

static void visit(Node *N, const Function *In, bool IsHot) {
  if (N->is(Op::AddrOf) || (N->is(Op::Set) && needsBox(N->op(0), In, IsHot)))
    box(N->op(0));
  for (Node *Operand : N->Ops)
    visit(Operand, In, IsHot || isLoop(N));
}

void ir::boxVars(Module &M, PassContext &) {
  FunctionSet Hot = findHotFunctions(M);
  forEachFunction(M, [&](Function *F) { visit(F->Body, F, Hot.contains(F)); });
}
