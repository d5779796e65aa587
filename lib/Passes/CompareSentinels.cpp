//===- CompareSentinels.cpp - Compares quickly with math.MaxInt -----------===//
//
// A search often starts from `math.MaxInt`, which is a bigint. V8 compares a
// bigint with a number by a slow call, and then compares numbers slowly at that
// place too. So hot comparisons that such a constant may reach test the forms
// of their operands first. A wrong guess costs only time.
//
//===----------------------------------------------------------------------===//

#include "Heat.h"
#include "Ranges/Interval.h"
#include "RuntimeCalls.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

/// A variable, the result of a function, the elements of a type, or with its
/// index the field of a struct.
using Cell = std::pair<const void *, uint64_t>;
/// Stands for the wide constants.
constexpr Cell Sentinel{nullptr, 0};

class SentinelFinder {
public:
  explicit SentinelFinder(Module &M) : B(M) {}

  void run();

private:
  void survey(const Node *N, const Function *In);
  void flow(const Node *Value, Cell To);
  bool mayBeWide(const Node *N) const;
  void rewrite(Node *&N, bool IsHot);

  RuntimeBuilder B;
  DenseMap<Cell, SmallVector<Cell, 1>> Successors;
  llvm::SetVector<Cell> Reached;
};

} // namespace

static void forEachSource(const Node *N, function_ref<void(Cell)> Visit) {
  if (!N->Ty->isWord())
    return;
  switch (N->Kind) {
  case Op::Const:
    if (!ranges::Interval::ofConstant(N).within(ranges::SafeIntegers))
      Visit(Sentinel);
    return;
  case Op::LocalRef:
    return Visit({N->Var, 0});
  case Op::GlobalRef:
    return Visit({N->Glob, 0});
  case Op::Call:
    return Visit({N->Func, 0});
  case Op::Field:
    return Visit({N->op(0)->Ty, N->Index});
  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::MapGet:
    return Visit({N->op(0)->Ty->Underlying, 0});
  case Op::Neg:
  case Op::Min:
  case Op::Max:
  case Op::Retype:
    for (const Node *Operand : N->Ops)
      forEachSource(Operand, Visit);
    return;
  default:
    return;
  }
}

void SentinelFinder::flow(const Node *Value, Cell To) {
  forEachSource(Value, [&](Cell From) { Successors[From].push_back(To); });
}

void SentinelFinder::survey(const Node *N, const Function *In) {
  for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
    if (N->is(Op::Let))
      flow(Operand, {N->Var, 0});
    else if (N->is(Op::Return))
      flow(Operand, {In, 0});
    else if (N->is(Op::StructMake))
      flow(Operand, {N->Ty, I});
    else if (N->is(Op::Call) && N->Func->Body)
      flow(Operand, {N->Func->Params[I], 0});
    else if (N->is(Op::Append) || N->is(Op::SliceLit) || N->is(Op::ArrayMake))
      flow(Operand, {N->Ty->Underlying, 0});
    survey(Operand, In);
  }
  if (N->is(Op::Set))
    forEachSource(N->op(0), [&](Cell To) { flow(N->op(1), To); });
  else if (N->is(Op::MapSet))
    flow(N->op(2), {N->op(0)->Ty->Underlying, 0});
}

bool SentinelFinder::mayBeWide(const Node *N) const {
  bool Found = false;
  forEachSource(N, [&](Cell From) { Found |= Reached.contains(From); });
  return Found;
}

static StringRef helperFor(Op Kind) {
  switch (Kind) {
  case Op::Eq:
  case Op::Ne:
    return "EqualInt";
  case Op::Lt:
  case Op::Ge:
    return "LessInt";
  case Op::Gt:
  case Op::Le:
    return "GreaterInt";
  case Op::Min:
    return "MinInt";
  case Op::Max:
    return "MaxInt";
  default:
    return {};
  }
}

void SentinelFinder::rewrite(Node *&N, bool IsHot) {
  StringRef Helper = helperFor(N->Kind);
  bool Matches = IsHot && !Helper.empty() && !N->marked(Exact) &&
                 (mayBeWide(N->op(0)) || mayBeWide(N->op(1)));
  for (Node *&Operand : N->Ops)
    rewrite(Operand, IsHot || isLoop(N));
  if (!Matches)
    return;
  B.Loc = N->Loc;
  Node *Call = B.helper(Helper, B.Pure, N->Ty, N->Ops);
  bool IsOpposite = N->is(Op::Ne) || N->is(Op::Ge) || N->is(Op::Le);
  N = IsOpposite ? B.expr(Op::Not, N->Ty, Call) : Call;
}

void SentinelFinder::run() {
  SmallVector<Function *, 0> Functions;
  forEachFunction(B.M, [&](Function *F) {
    const File *Home = outermost(F)->Home;
    if (!Home || Home->Pkg->Standard)
      return;
    Functions.push_back(F);
    survey(F->Body, F);
  });
  if (!Successors.contains(Sentinel))
    return;
  Reached.insert(Sentinel);
  for (size_t I = 0; I != Reached.size(); ++I)
    for (Cell Next : Successors.lookup(Reached[I]))
      Reached.insert(Next);

  FunctionSet Hot = findHotFunctions(B.M);
  for (Function *F : Functions) {
    B.Owner = F;
    rewrite(F->Body, Hot.contains(F));
  }
}

void ir::compareSentinels(Module &M, PassContext &) { SentinelFinder(M).run(); }
