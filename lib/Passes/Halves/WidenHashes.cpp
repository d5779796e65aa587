//===- WidenHashes.cpp - Gives an int that holds a hash a 64-bit type -----===//
//
// `h = h*31 + c` soon leaves the safe integers, and then each step makes
// bigints. As an int64, which has the same values, split-longs can halve it.
//
//===----------------------------------------------------------------------===//

#include "Hashes.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/SetVector.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

class Widener {
public:
  explicit Widener(Module &M) : B(M) {}

  void run(Function *F);

private:
  void survey(const Node *N, bool InLoop);
  const Type *longType(const Type *Word) const {
    return B.M.Types.basic(Word->isSigned() ? TypeKind::Int64
                                            : TypeKind::Uint64);
  }
  bool computesWithHash(const Node *N) const;
  Node *asLong(Node *N);
  Node *rewrite(Node *N);

  Builder B;
  llvm::SetVector<Local *> Hashes;
  llvm::DenseSet<const Local *> Declared, Reduced;
};

} // namespace

void Widener::survey(const Node *N, bool InLoop) {
  if (N->is(Op::Let))
    Declared.insert(N->Var);
  if (N->is(Op::Set) && N->op(0)->is(Op::LocalRef)) {
    Local *Var = N->op(0)->Var;
    if (InLoop && reduces(N->op(1)))
      Reduced.insert(Var);
    else if (InLoop && Var->Ty->isWord() && scrambles(N->op(1), N->op(0)))
      Hashes.insert(Var);
  }
  for (const Node *Operand : N->Ops)
    survey(Operand, InLoop || isLoop(N));
}

bool Widener::computesWithHash(const Node *N) const {
  if (N->is(Op::LocalRef))
    return Hashes.contains(N->Var);
  return isArithmetic(N) && llvm::any_of(termsOf(N), [&](const Node *Term) {
           return computesWithHash(Term);
         });
}

Node *Widener::asLong(Node *N) {
  const Type *Long = longType(N->Ty);
  B.Loc = N->Loc;
  if (computesWithHash(N) || N->is(Op::Const) || N->is(Op::Zero)) {
    for (auto [I, Operand] : llvm::enumerate(N->Ops))
      Operand = I < termsOf(N).size() ? asLong(Operand) : rewrite(Operand);
    N->Ty = Long;
    return N;
  }
  bool FromInteger = N->is(Op::Convert) && N->op(0)->Ty->isInteger();
  return B.expr(Op::Convert, Long, rewrite(FromInteger ? N->op(0) : N));
}

Node *Widener::rewrite(Node *N) {
  if (computesWithHash(N)) {
    const Type *Word = N->Ty;
    Node *Long = asLong(N);
    return B.expr(Op::Convert, Word, Long);
  }
  if (N->is(Op::Convert) && computesWithHash(N->op(0))) {
    N->Ops[0] = asLong(N->op(0));
    return N;
  }
  bool Stores = (N->is(Op::Let) && Hashes.contains(N->Var)) ||
                (N->is(Op::Set) && computesWithHash(N->op(0)));
  for (Node *&Operand : N->Ops)
    Operand = Stores ? asLong(Operand) : rewrite(Operand);
  return N;
}

void Widener::run(Function *F) {
  Hashes.clear();
  Declared.clear();
  Reduced.clear();
  survey(F->Body, false);
  if (Hashes.empty())
    return;
  LocalUses Uses;
  Uses.analyze(outermost(F));
  Hashes.remove_if([&](const Local *Var) {
    return !Declared.contains(Var) || Reduced.contains(Var) ||
           Uses[Var].AddressTaken || Uses[Var].Captured;
  });
  rewrite(F->Body);
  for (Local *Var : Hashes)
    Var->Ty = longType(Var->Ty);
}

void ir::widenHashes(Module &M, PassContext &) {
  Widener Pass(M);
  forEachFunction(M, [&](Function *F) {
    if (F->Home && !F->Home->Pkg->Standard)
      Pass.run(F);
  });
}
