//===- ForwardGlobals.cpp - Removes variables that only fill another ------===//
//
// Package unicode names each of its hundreds of tables twice, and most programs
// reach them only through a map. A variable of the standard library that gets a
// constant value, and is mentioned once more, by a later initialiser of its
// file, gives way to that value.
//
//===----------------------------------------------------------------------===//

#include "ForwardGlobals.h"
#include "llvm/ADT/DenseSet.h"

using namespace goscript;
using namespace goscript::ir;

Global *ir::assignedGlobal(const Node *Statement) {
  if (Statement->is(Op::Set) && Statement->op(0)->is(Op::GlobalRef))
    return Statement->op(0)->Glob;
  return Statement->is(Op::GlobalInit) ? Statement->Glob : nullptr;
}

/// Whether it only puts its operands together.
static bool isLiteral(const Node *N) {
  return N->is(Op::Const) || N->is(Op::Zero) || N->is(Op::New) ||
         N->is(Op::StructMake) || N->is(Op::ArrayMake) || N->is(Op::SliceLit) ||
         (N->is(Op::MapMake) && N->Ty->Key->is(TypeKind::String));
}

/// Puts the values in \p Waiting in place of their variables. Returns whether
/// the result is made of literals alone.
static bool substitute(Node *&N, DenseMap<const Global *, Node *> &Waiting,
                       llvm::DenseSet<const void *> &Gone) {
  if (N->is(Op::GlobalRef)) {
    Node *Statement = Waiting.lookup(N->Glob);
    if (!Statement)
      return false;
    Gone.insert(N->Glob);
    Gone.insert(Statement);
    N = Statement->Ops.back();
    return true;
  }
  if (!isLiteral(N))
    return false;
  bool IsConstant = true;
  for (Node *&Operand : N->Ops)
    IsConstant &= substitute(Operand, Waiting, Gone);
  return IsConstant;
}

void ir::forwardGlobals(Module &M) {
  DenseMap<const Global *, unsigned> Mentions;
  forEachFunction(M, [&](Function *F) {
    if (F->Body)
      walk(F->Body, [&](Node *N) {
        if (info(N->Kind).Holds == Payload::Global)
          ++Mentions[N->Glob];
        return true;
      });
  });

  llvm::DenseSet<const void *> Gone;
  for (Function *F : M.Inits) {
    if (!F->Home || !F->Home->Pkg->Standard)
      continue;
    DenseMap<const Global *, Node *> Waiting;
    MutableArrayRef<Node *> &Statements = F->Body->Ops;
    for (Node *Statement : Statements) {
      Global *G = assignedGlobal(Statement);
      if (G && substitute(Statement->Ops.back(), Waiting, Gone) &&
          Mentions[G] == 2 && !G->Exported && G->Ty->is(TypeKind::Pointer))
        Waiting[G] = Statement;
    }
    Node **End =
        llvm::remove_if(Statements, [&](Node *S) { return Gone.contains(S); });
    Statements = Statements.take_front(End - Statements.begin());
  }
  llvm::erase_if(M.Globals, [&](Global *G) { return Gone.contains(G); });
}
