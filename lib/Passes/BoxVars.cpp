//===- BoxVars.cpp - Marks the variables that need a VarRef ---------------===//
//
// JavaScript cannot point at a variable, nor assign to one that another module
// declares. An aggregate needs no box: its storage is an object already.
//
//===----------------------------------------------------------------------===//

#include "goscript/IR/Module.h"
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

void ir::boxVars(Module &M, PassContext &) {
  forEachFunction(M, [](Function *F) {
    walk(F->Body, [&](Node *N) {
      bool SetsFromAfar = N->is(Op::Set) && N->op(0)->is(Op::GlobalRef) &&
                          N->op(0)->Glob->Home != F->Home;
      if (N->is(Op::AddrOf) || SetsFromAfar)
        box(N->op(0));
      return true;
    });
  });
}
