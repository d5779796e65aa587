//===- Plan.cpp - Chooses the 64-bit values to keep as two halves ---------===//
//
// Operations that run in loops form groups with the variables, fields and
// results that join them. A group is split if the bigints that it no longer
// makes outweigh the conversions at its edges, by enough to pay for code that
// is harder to read.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "../Heat.h"
#include "Arithmetic.h"
#include "Groups.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

// Relative times, as gains from splitting.
constexpr int OperationGain = 2, CostlyGain = 5, SplitCost = 2, JoinCost = 3;
constexpr int LeastGain = 5 * LoopWeight;

class Planner {
public:
  explicit Planner(Module &M) : M(M) {}

  Plan run();

private:
  bool hasHotOperation(const Node *N, bool Hot) const;

  bool canSplit(const Type *Struct, unsigned Index);

  Member member(Subject S);
  Member visit(Node *N, unsigned Depth);
  void visitReturn(Node *Value, unsigned Depth);
  void connect(Member From, Member To, unsigned Depth);

  Module &M;
  Plan Result;
  FunctionSet HotFunctions;
  std::optional<Limits> Limit;

  const Function *Current = nullptr;
  Groups All;
};

} // namespace

/// Most of the standard library is better small than a little faster.
static bool isWorthSplitting(const File *Home) {
  if (!Home || !Home->Pkg->Standard)
    return Home != nullptr;
  StringRef Path = Home->Pkg->Path;
  return Path == "encoding/binary" || Path == "internal/byteorder" ||
         Path == "math" || Path == "math/bits" || Path == "time" ||
         Path == "internal/strconv" || Path == "net/textproto" ||
         llvm::any_of(
             ArrayRef<StringRef>{"compress/", "crypto/", "hash/", "image/",
                                 "math/rand", "vendor/golang.org/x/crypto/"},
             [&](StringRef Prefix) { return Path.starts_with(Prefix); });
}

bool Planner::hasHotOperation(const Node *N, bool Hot) const {
  Hot |= isLoop(N);
  if (Hot && (worksOnHalves(N) || expansionOf(N) != Expansion::None))
    return true;
  return llvm::any_of(N->Ops, [&](const Node *Operand) {
    return hasHotOperation(Operand, Hot);
  });
}

bool Planner::canSplit(const Type *Struct, unsigned Index) {
  const Field &Whole = Struct->Fields[Index];
  if (Limit->fixesField(Struct, Index) || Whole.Name == "_")
    return false;
  return llvm::none_of(Struct->Fields, [&](Field Other) {
    return Other.Name.consume_front(Whole.Name) &&
           (Other.Name == HighSuffix || Other.Name == LowSuffix);
  });
}

//===--- Groups -----------------------------------------------------------===//

Member Planner::member(Subject S) {
  return Limit->fixes(S) ? Bigint : All.add(S);
}

void Planner::connect(Member From, Member To, unsigned Depth) {
  if (From >= 0 && To >= 0 && Depth != 0)
    All.join(From, To);
  else if (From == Bigint && To >= 0)
    All.gain(To, -SplitCost * loopWeight(Depth));
  else if (From >= 0 && To == Bigint)
    All.gain(From, -JoinCost * loopWeight(Depth));
}

void Planner::visitReturn(Node *Value, unsigned Depth) {
  // A function returns once, however deep in loops the statement is.
  unsigned Calls = HotFunctions.contains(Current);
  for (auto [I, Each] : llvm::enumerate(resultsOf(Value)))
    if (Member From = visit(Each, Depth); isLong(Each->Ty))
      connect(From, member({Current, I}), Calls);
}

Member Planner::visit(Node *N, unsigned Depth) {
  Depth += isLoop(N);
  auto Into = [&](Node *Value, function_ref<Member()> Target) {
    if (Member From = visit(Value, Depth); isLong(Value->Ty))
      connect(From, Target(), Depth);
  };
  auto FieldOf = [&](const Type *Struct, unsigned I) {
    return canSplit(Struct, I) ? member({Struct, I}) : Bigint;
  };

  if (Depth != 0 && worksOnHalves(N)) {
    Member Self = member({N, 0});
    bool IsCostly = N->is(Op::Div) || N->is(Op::Rem) || N->is(Op::Call) ||
                    N->is(Op::Shr) ||
                    (N->is(Op::Shl) && !N->op(1)->is(Op::Const));
    bool Allocates = !N->is(Op::Retype) && !N->Ty->is(TypeKind::Bool);
    // Few people read the standard library's code.
    int64_t Weight = loopWeight(Depth) * (Current->Home->Pkg->Standard ? 3 : 1);
    All.gain(Self,
             Weight * (IsCostly ? CostlyGain : OperationGain * Allocates));
    for (Node *Operand : N->Ops)
      Into(Operand, [&] { return Self; });
    return isLong(N->Ty) ? Self : Either;
  }

  switch (N->Kind) {
  case Op::Const:
  case Op::Zero:
    return Either;
  case Op::Def:
  case Op::LocalRef:
  case Op::GlobalRef:
    return isLong(N->Ty) ? member(*variableOf(N)) : Either;
  case Op::Field:
    visit(N->op(0), Depth);
    return isLong(N->Ty) && Depth != 0 ? FieldOf(N->op(0)->Ty, N->Index)
                                       : Either;
  case Op::ArrayIndex:
  case Op::SliceIndex:
    for (Node *Operand : N->Ops)
      visit(Operand, Depth);
    return isLong(N->Ty) && Depth != 0 ? member({N, 0}) : Bigint;
  case Op::Let:
    Into(N->op(0), [&] { return member({N->Var, 0}); });
    return Either;
  case Op::Set: {
    Member Place = visit(N->op(0), Depth);
    Into(N->op(1), [&] { return Place; });
    return Either;
  }
  case Op::StructMake:
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      Into(Value, [&] { return Depth != 0 ? FieldOf(N->Ty, I) : Either; });
    return Either;
  case Op::Call:
    if (Depth != 0 && Current->Home->Pkg->Standard &&
        expansionOf(N) == Expansion::Rotate32)
      Result.Split.insert({N, 0});
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      Into(Value, [&] {
        return N->Func->Body ? member({N->Func->Params[I], 0}) : Bigint;
      });
    return isLong(N->Ty) ? member({N->Func, 0}) : Either;
  case Op::Unpack:
    if (Depth != 0 && expansionOf(N->op(0)) != Expansion::None) {
      Member Self = member({N, 0});
      All.gain(Self, loopWeight(Depth) * 2 * CostlyGain);
      for (Node *Operand : N->op(0)->Ops)
        Into(Operand, [&] { return Self; });
      for (Node *Target : N->Ops.drop_front())
        if (Target->is(Op::Def))
          connect(Self, visit(Target, Depth), Depth);
      return Either;
    }
    visit(N->op(0), Depth);
    for (auto [I, Target] : llvm::enumerate(N->Ops.drop_front()))
      if (isLong(Target->Ty))
        connect(N->op(0)->is(Op::Call) ? member({N->op(0)->Func, I}) : Bigint,
                visit(Target, Depth), Depth);
    return Either;
  case Op::Return:
    if (!N->Ops.empty())
      visitReturn(N->op(0), Depth);
    return Either;
  default:
    for (Node *Operand : N->Ops)
      Into(Operand, [] { return Bigint; });
    return Bigint;
  }
}

Plan Planner::run() {
  HotFunctions = findHotFunctions(M, isWorthSplitting);
  bool HasWork = false;
  forEachFunction(M, [&](Function *F) {
    HasWork = HasWork || (isWorthSplitting(F->Home) &&
                          hasHotOperation(F->Body, HotFunctions.contains(F)));
  });
  if (!HasWork)
    return {};

  Limit.emplace(M, Form::Halves, isWorthSplitting);
  forEachFunction(M, [&](Function *F) {
    Current = F;
    if (isWorthSplitting(F->Home))
      visit(F->Body, HotFunctions.contains(F));
  });
  All.choose(LeastGain, Result.Split);
  Result.Shared = std::move(Limit->Shared);
  return std::move(Result);
}

Plan halves::makePlan(Module &M) { return Planner(M).run(); }
