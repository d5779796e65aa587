//===- Hashes.cpp - Recognises the arithmetic of hashes -------------------===//

#include "Hashes.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

bool halves::isArithmetic(const Node *N) {
  return N->has(Sized) && N->Ty->isInteger() && N->Ty->bits() == 64 &&
         !N->is(Op::Min) && !N->is(Op::Max);
}

MutableArrayRef<Node *> halves::termsOf(const Node *N) {
  return N->Ops.drop_back(N->is(Op::Shl) || N->is(Op::Shr));
}

bool halves::reduces(const Node *N) {
  return N->is(Op::Rem) || N->is(Op::Div) || N->is(Op::BitAnd);
}

static bool dependsOn(const Node *N, const Node *Var) {
  if (!isArithmetic(N) || reduces(N))
    return isSamePlace(N, Var);
  return llvm::any_of(termsOf(N),
                      [&](const Node *Term) { return dependsOn(Term, Var); });
}

/// Hashes multiply by large odd numbers. Parsers multiply by an even base.
static bool isHashFactor(const Node *N) {
  return N->is(Op::Const) && N->Value->Bits >= 31 && N->Value->Bits % 2 == 1;
}

bool halves::scrambles(const Node *N, const Node *Var) {
  if (!isArithmetic(N) || reduces(N))
    return false;
  if (termsOf(N).size() == 2)
    for (unsigned I : {0, 1}) {
      const Node *Other = N->op(!I);
      if (dependsOn(N->op(I), Var) &&
          (N->is(Op::Mul) ? isHashFactor(Other)
                          : Other->is(Op::Shl) && dependsOn(Other, Var)))
        return true;
    }
  return llvm::any_of(termsOf(N),
                      [&](const Node *Term) { return scrambles(Term, Var); });
}
