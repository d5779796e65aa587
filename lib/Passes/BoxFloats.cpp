//===- BoxFloats.cpp - Boxes shared floats that change often --------------===//
//
// V8 allocates for each float that it stores in a global or a captured
// variable, but not in a field.
//
//===----------------------------------------------------------------------===//

#include "Heat.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static void visit(Node *N, const Function *In, bool IsHot) {
  if (IsHot && N->is(Op::Set)) {
    Node *Place = N->op(0);
    if (Place->Ty->isFloat() || Place->Ty->is(TypeKind::Uint32)) {
      if (Place->is(Op::GlobalRef))
        Place->Glob->Boxed = true;
      else if (Place->is(Op::LocalRef) && Place->Var->Owner != In)
        Place->Var->Boxed = true;
    }
  }
  for (Node *Operand : N->Ops)
    visit(Operand, In, IsHot || isLoop(N));
}

void ir::boxFloats(Module &M, PassContext &) {
  FunctionSet Hot = findHotFunctions(M);
  forEachFunction(M, [&](Function *F) { visit(F->Body, F, Hot.contains(F)); });
}
