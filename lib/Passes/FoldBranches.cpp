//===- FoldBranches.cpp - Removes control flow that decides nothing -------===//
//
// Folds conditions and switches on constants, and drops unreachable statements,
// unused labels and blocks that declare nothing.
//
//===----------------------------------------------------------------------===//

#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

static bool isConstant(const Node *N, bool Value) {
  return N->is(Op::Const) && N->Value->Bits == Value;
}

static bool declares(const Node *N) {
  return N->is(Op::Let) || N->is(Op::Unpack);
}

static bool isComment(const Node *N) { return N->is(Op::Comment); }

namespace {

class BranchFolder {
public:
  explicit BranchFolder(Module &M) : B(M) {}

  /// Returns what takes the node's place.
  Node *fold(Node *N);

private:
  Node *foldLogic(Node *N);
  Node *foldSwitch(Node *N);
  void foldBlock(Node *N);

  Builder B;
  DenseMap<const Label *, unsigned> Jumps;
};

} // namespace

Node *BranchFolder::foldLogic(Node *N) {
  B.Loc = N->Loc;
  Node *Left = N->op(0), *Result = N;
  if (N->is(Op::Not))
    return Left->is(Op::Const) ? B.integer(N->Ty, !Left->Value->Bits) : N;
  bool Neutral = N->is(Op::LogicalAnd);
  if (Left->is(Op::Const))
    Result = isConstant(Left, Neutral) ? N->op(1) : Left;
  else if (isConstant(N->op(1), Neutral))
    Result = Left;
  return Result->Ty == N->Ty ? Result : N;
}

/// The block that a switch on a constant runs, or else the switch.
Node *BranchFolder::foldSwitch(Node *N) {
  const Constant &Tag = *N->op(0)->Value;
  Node *Chosen = nullptr;
  for (Node *Case : N->Ops.drop_front()) {
    bool Matches = llvm::any_of(Case->Ops.drop_back(), [&](const Node *C) {
      return C->Value->Bits == Tag.Bits && C->Value->Bytes == Tag.Bytes;
    });
    if (Matches || (!Chosen && Case->Ops.size() == 1))
      Chosen = Case->Ops.back();
  }
  if (Chosen && fallsThrough(Chosen))
    return N;
  B.Loc = N->Loc;
  return B.labelled(Op::Block, N->Target, Chosen ? Chosen : B.block({}));
}

void BranchFolder::foldBlock(Node *N) {
  SmallVector<Node *, 16> Kept;
  bool Reachable = true;
  for (Node *Statement : N->Ops) {
    if (!Reachable) {
      if (!isComment(Statement) || !Statement->marked(Trailing))
        break;
      Kept.push_back(Statement);
      continue;
    }
    Statement = fold(Statement);
    ArrayRef<Node *> Parts = Statement;
    if (isPlainBlock(Statement) &&
        (N->Ops.size() == 1 || llvm::none_of(Statement->Ops, declares)))
      Parts = Statement->Ops;
    llvm::append_range(Kept, Parts);
    Reachable =
        llvm::none_of(Parts, [](Node *S) { return S->has(Terminator); });
  }
  if (!Kept.empty() && Kept.back()->is(Op::Break) &&
      Kept.back()->Target == N->Target)
    --Jumps[Kept.pop_back_val()->Target];
  if (ArrayRef<Node *>(Kept) != ArrayRef<Node *>(N->Ops))
    B.M.setOperands(N, Kept);
}

Node *BranchFolder::fold(Node *N) {
  if (N->is(Op::FuncLit))
    fold(N->Func->Body);
  if (N->is(Op::Break) || N->is(Op::Continue))
    ++Jumps[N->Target];
  if (N->Ops.empty() && !N->is(Op::Block))
    return N;

  if (N->is(Op::Block)) {
    foldBlock(N);
  } else {
    // The first operand may show that the others never run.
    Node *First = N->Ops[0] = fold(N->op(0));
    if (First->is(Op::Const)) {
      if (N->is(Op::If) || N->is(Op::Cond)) {
        Node *Taken = N->op(First->Value->Bits ? 1 : 2);
        if (Taken->Ty == N->Ty)
          return Taken->is(Op::None) ? B.block({}) : fold(Taken);
      }
      if (N->is(Op::Loop) && !First->Value->Bits)
        return B.block({});
      if (N->is(Op::Loop))
        N->Ops[0] = B.none();
      if (Node *Taken = N->is(Op::Switch) ? foldSwitch(N) : N; Taken != N)
        return fold(Taken);
    }
    for (Node *&Operand : N->Ops.drop_front())
      Operand = fold(Operand);
  }

  if (N->is(Op::Not) || N->is(Op::LogicalAnd) || N->is(Op::LogicalOr))
    return foldLogic(N);
  if (N->is(Op::If) && N->op(2)->Ops.empty() && N->op(2)->is(Op::Block))
    N->Ops[2] = B.none();
  if (info(N->Kind).Holds == Payload::Label && !Jumps.lookup(N->Target))
    N->Target = nullptr;
  return N;
}

void ir::foldBranches(Module &M, PassContext &) {
  BranchFolder Folder(M);
  for (Function *F : M.Functions)
    if (F->Body) {
      InFunction Working(F->Symbol);
      Folder.fold(F->Body);
    }
}
