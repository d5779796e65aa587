//===- WideValues.cpp - Guesses which 64-bit values use all their bits ----===//
//
// Large constants and operations on bits are the origins. What is computed from
// a wide value is wide too, until a mask, a shift or a division reduces it. A
// parameter or a result is wide if most of what it is given is.
//
//===----------------------------------------------------------------------===//

#include "WideValues.h"
#include "Hashes.h"
#include "goscript/Passes/CallTargets.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

class Finder {
public:
  llvm::DenseSet<Subject> run(const Module &M, ArrayRef<Function *> Users);

private:
  static constexpr Subject Nothing{nullptr, 0}, Origin{nullptr, 1};

  /// What decides whether the value of a node is wide.
  Subject visit(const Node *N);
  Subject visitOperator(const Node *N);
  void spreadInward(Subject From, const Node *N);
  void visitReturn(Node *Value);
  void flow(Subject From, Subject To) {
    if (From != Nothing && To != Nothing)
      Edges[From].push_back(To);
  }
  void vote(const Node *Value, Subject From, Subject To) {
    // A constant often stands for an overflow or a failure.
    if (!isLong(Value->Ty) || Value->is(Op::Const) || Value->is(Op::Zero))
      return;
    ++Votes[To];
    flow(From, To);
  }
  /// All the elements of one type count as one variable.
  Subject elementsOf(const Type *T) const {
    return {T->Underlying,
            T->is(TypeKind::Map) ? MapValues : Current->Home->Pkg->Standard};
  }

  const Function *Current = nullptr;
  bool InBranch = false;
  DenseMap<Subject, SmallVector<Subject, 2>> Edges;
  DenseMap<Subject, int> Votes;
};

} // namespace

static constexpr unsigned SafeBits = 53;

static std::optional<uint64_t> magnitudeOf(const Node *N) {
  if (!N->is(Op::Const))
    return std::nullopt;
  uint64_t Bits = N->Value->Bits;
  return N->Ty->isSigned() && int64_t(Bits) < 0 ? -Bits : Bits;
}

static bool isWideConstant(const Node *N) {
  return isLong(N->Ty) && magnitudeOf(N).value_or(0) >> SafeBits != 0;
}

static bool isVariableProduct(const Node *N) {
  return N->is(Op::Mul) && !N->op(0)->is(Op::Const) && !N->op(1)->is(Op::Const);
}

/// The product under a remainder is meant to be large. narrow-words keeps it
/// from becoming a bigint only in the simplest forms.
static bool hasLargeProduct(const Node *N, unsigned Depth) {
  if (isVariableProduct(N))
    return Depth > 1 || N->Ty->isUnsigned();
  if (N->is(Op::Add))
    return hasLargeProduct(N->op(0), Depth + 1) ||
           hasLargeProduct(N->op(1), Depth + 1 + N->op(0)->is(Op::Mul));
  return N->is(Op::Sub) && llvm::any_of(N->Ops, [](const Node *Term) {
           return hasLargeProduct(Term, /*Depth=*/2);
         });
}

static bool isOrigin(const Node *N) {
  switch (N->Kind) {
  case Op::BitOr:
  case Op::BitXor:
  case Op::BitClear:
  case Op::BitNot:
    return true;
  case Op::BitAnd:
    return !N->op(0)->is(Op::Const) && !N->op(1)->is(Op::Const);
  case Op::Shl:
    return magnitudeOf(N->op(1)).value_or(64) > SafeBits - 32;
  case Op::Shr:
    return !N->op(1)->is(Op::Const);
  case Op::Neg:
    return N->Ty->isUnsigned();
  case Op::Mul:
    // A unit is a round number, and the factor of a hash is odd.
    return llvm::any_of(N->Ops, [](const Node *Factor) {
      uint64_t Size = magnitudeOf(Factor).value_or(0);
      return Size >> 20 != 0 && Size % 2 == 1;
    });
  case Op::Rem:
    return hasLargeProduct(N->op(0), /*Depth=*/0);
  default:
    return false;
  }
}

void Finder::spreadInward(Subject From, const Node *N) {
  if (!isArithmetic(N) || reduces(N))
    return;
  flow(From, {N, 0});
  for (const Node *Term : termsOf(N))
    spreadInward(From, Term);
}

Subject Finder::visitOperator(const Node *N) {
  Subject Self{N, 0}, Last = Nothing;
  for (const Node *Term : termsOf(N))
    flow(Last = visit(Term), Self);
  if (N->is(Op::Shl) || N->is(Op::Shr))
    visit(N->op(1));
  // The nanoseconds since 1970 need 61 bits.
  if (isOrigin(N) || Current->Name == "UnixNano")
    flow(Origin, Self);

  // The operand of a remainder is large, as is one that a large offset cancels.
  if (N->is(Op::Rem) || llvm::any_of(N->Ops, isWideConstant))
    for (const Node *Term : termsOf(N))
      spreadInward(Self, Term);

  const Node *Right = N->Ops.back();
  uint64_t By = magnitudeOf(Right).value_or(0);
  if (N->is(Op::Rem))
    return Last;
  bool IsReduced =
      (N->is(Op::Shr) && By >= 64 - SafeBits) ||
      (N->is(Op::Div) && By >> (64 - SafeBits) != 0) ||
      (N->is(Op::BitAnd) && By != 0 && Right->Value->Bits >> SafeBits == 0);
  return IsReduced ? Nothing : Self;
}

void Finder::visitReturn(Node *Value) {
  if (Value->is(Op::Call))
    for (unsigned I = 1; I < Value->Ty->Members.size(); ++I)
      flow({Value->Func, I}, {Current, I});
  for (auto [I, Each] : llvm::enumerate(resultsOf(Value)))
    vote(Each, visit(Each), {Current, I});
}

Subject Finder::visit(const Node *N) {
  if (isLongOperator(N))
    return visitOperator(N);
  if (N->is(Op::Return) && !N->Ops.empty()) {
    visitReturn(N->op(0));
    return Nothing;
  }
  llvm::SaveAndRestore Branch(InBranch, InBranch || N->is(Op::If));
  SmallVector<Subject, 4> Operands;
  for (const Node *Operand : N->Ops) {
    Subject From = visit(Operand);
    Operands.push_back(isLong(Operand->Ty) ? From : Nothing);
  }

  switch (N->Kind) {
  case Op::Const:
    return isWideConstant(N) ? Origin : Nothing;
  case Op::Def:
  case Op::LocalRef:
  case Op::GlobalRef:
  case Op::Field:
    return *variableOf(N);
  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::MapGet:
  case Op::Deref:
    return elementsOf(N->op(0)->Ty);
  case Op::Convert:
  case Op::Retype:
    return Operands[0];
  case Op::Let:
    flow(Operands[0], {N->Var, 0});
    return Nothing;
  case Op::Set:
    // A constant under a condition stands for an overflow, as in `vote`.
    if (Operands[0] != Nothing && scrambles(N->op(1), N->op(0)))
      flow(Origin, Operands[0]);
    else if (!InBranch || !N->op(1)->is(Op::Const) || isElement(N->op(0)))
      flow(Operands[1], Operands[0]);
    return Nothing;
  case Op::MapSet:
    flow(Operands[2], elementsOf(N->op(0)->Ty));
    return Nothing;
  case Op::Append:
  case Op::ArrayMake:
  case Op::SliceLit:
    for (Subject Element : Operands)
      flow(Element, elementsOf(N->Ty));
    return Nothing;
  case Op::StructMake:
    for (auto [I, Value] : llvm::enumerate(Operands))
      flow(Value, {N->Ty, I});
    return Nothing;
  case Op::Unpack:
    if (N->op(0)->has(Calls))
      for (auto [I, Target] : llvm::enumerate(llvm::drop_begin(Operands)))
        flow({calleeOf(N->op(0)), I}, Target);
    return Nothing;
  case Op::Call:
    if (!N->Func->Body)
      return N->Ty->isUnsigned() ? Origin : Nothing;
    for (auto [I, Param] : llvm::enumerate(N->Func->Params))
      vote(N->op(I), Operands[I], {Param, 0});
    [[fallthrough]];
  case Op::CallMethod:
    return {calleeOf(N), 0};
  default:
    return Nothing;
  }
}

llvm::DenseSet<Subject> Finder::run(const Module &M,
                                    ArrayRef<Function *> Users) {
  for (const Function *F : Users) {
    Current = F;
    visit(F->Body);
  }
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func && isLong(Entry.Sel->Sig->Result))
        flow({Entry.Func, 0}, {Entry.Sel, 0});

  // Each wide value turns one vote against into one in favour.
  llvm::DenseSet<Subject> Wide;
  for (SmallVector<Subject> Work{Origin}; !Work.empty();)
    if (auto It = Edges.find(Work.pop_back_val()); It != Edges.end())
      for (Subject Next : It->second)
        if ((Votes[Next] -= 2) < 0 && Wide.insert(Next).second)
          Work.push_back(Next);
  return Wide;
}

llvm::DenseSet<Subject> halves::findWideValues(const Module &M,
                                               ArrayRef<Function *> Users) {
  return Finder().run(M, Users);
}
