//===- Plan.cpp - Chooses the 64-bit values to keep as two halves ---------===//
//
// Operations that run in loops form groups with the variables, fields and
// results that join them. A group is split if the bigints that it no longer
// makes outweigh the conversions at its edges, by enough to pay for code that
// is harder to read.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"
#include "../Async/CallGraph.h"
#include "../Heat.h"
#include "Arithmetic.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/ADT/IntEqClasses.h"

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
  /// A member of a group, or one of these.
  using Member = int;
  static constexpr Member Bigint = -1, Either = -2;

  bool hasHotOperation(const Node *N, bool Hot) const;

  void survey(Node *N, Function *F);
  void fixSignature(const Function *F);
  void fixFields(const Type *T, bool ThroughPointers);
  bool canSplit(const Type *Struct, unsigned Index);

  Member member(Subject S);
  Member visit(Node *N, unsigned Depth);
  void visitReturn(Node *Value, unsigned Depth);
  void connect(Member From, Member To, unsigned Depth);

  Module &M;
  Plan Result;
  FunctionSet HotFunctions;
  /// What has to stay a bigint.
  llvm::DenseSet<Subject> Fixed;
  llvm::DenseSet<std::pair<const Type *, unsigned>> FixedTypes;
  std::unique_ptr<async::CallGraph> Flow;
  /// Whether `unsafe` may make 64-bit elements that are not in a typed array.
  bool HasUnsafeViews = false;

  const Function *Current = nullptr;
  DenseMap<Subject, Member> Members;
  std::vector<int64_t> Gains;
  llvm::IntEqClasses Groups;
};

} // namespace

/// Most of the standard library is better small than a little faster.
static bool isWorthSplitting(const File *Home) {
  if (!Home || !Home->Pkg->Standard)
    return Home != nullptr;
  StringRef Path = Home->Pkg->Path;
  return Path == "encoding/binary" || Path == "internal/byteorder" ||
         Path == "math" || Path == "math/bits" || Path == "time" ||
         Path == "internal/strconv" ||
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

//===--- What cannot be split ---------------------------------------------===//

static ArrayRef<const Type *> resultsOf(const Function *F) {
  return async::membersOf(F->Sig->Result);
}

void Planner::fixSignature(const Function *F) {
  for (const Local *Param : F->Params)
    if (isLong(Param->Ty))
      Fixed.insert({Param, 0});
  for (auto [I, T] : llvm::enumerate(resultsOf(F)))
    if (isLong(T))
      Fixed.insert({F, I});
}

void Planner::fixFields(const Type *T, bool ThroughPointers) {
  if (!FixedTypes.insert({T, ThroughPointers}).second)
    return;
  if (T->Elem && (ThroughPointers || T->is(TypeKind::Array)))
    fixFields(T->Elem, ThroughPointers);
  for (auto [I, Part] : llvm::enumerate(T->Fields)) {
    if (isLong(Part.Ty))
      Fixed.insert({T, I});
    fixFields(Part.Ty, ThroughPointers);
  }
}

static std::optional<Subject> variableOf(const Node *N) {
  if (N->is(Op::LocalRef) || N->is(Op::Def))
    return Subject{N->Var, 0};
  if (N->is(Op::GlobalRef))
    return Subject{N->Glob, 0};
  if (N->is(Op::Field))
    return Subject{N->op(0)->Ty, N->Index};
  if (N->is(Op::SliceIndex))
    return Subject{N, 0};
  return std::nullopt;
}

static bool leadsToLongElements(const Type *T, unsigned Depth) {
  constexpr unsigned Deepest = 4;
  if (Depth == Deepest)
    return T->Elem || !T->Fields.empty();
  if (T->Elem)
    return isLong(T->Elem) ? !T->is(TypeKind::Pointer)
                           : leadsToLongElements(T->Elem, Depth + 1);
  return llvm::any_of(T->Fields, [&](const Field &Part) {
    return leadsToLongElements(Part.Ty, Depth + 1);
  });
}

void Planner::survey(Node *N, Function *F) {
  auto FixAll = [&](ArrayRef<Node *> Nodes) {
    for (const Node *Each : Nodes)
      if (std::optional<Subject> S = variableOf(Each); S && isLong(Each->Ty))
        Fixed.insert(*S);
  };
  if (N->is(Op::UnsafeTo) || N->is(Op::UnsafeSlice))
    HasUnsafeViews |= leadsToLongElements(N->Ty, /*Depth=*/0);
  switch (N->Kind) {
  case Op::LocalRef:
    if (N->Var->Owner != F) {
      Result.Shared.insert(N->Var);
      FixAll(N);
    }
    return;
  case Op::AddrOf:
    if (N->op(0)->is(Op::LocalRef))
      Result.Shared.insert(N->op(0)->Var);
    FixAll(N->Ops);
    break;
  case Op::FuncLit:
    survey(N->Func->Body, N->Func);
    [[fallthrough]];
  case Op::FuncRef:
    return fixSignature(N->Func);
  case Op::Defer:
  case Op::Go:
    FixAll(N->op(0)->Ops);
    if (N->op(0)->is(Op::Call))
      fixSignature(N->op(0)->Func);
    break;
  case Op::DeferScope:
    // A deferred call could overwrite the high half of the result.
    Fixed.insert({F, 0});
    break;
  case Op::Return:
    if (!N->Ops.empty() && N->op(0)->has(Calls) &&
        N->op(0)->Ty->is(TypeKind::Tuple)) {
      fixSignature(F);
      if (N->op(0)->is(Op::Call))
        fixSignature(N->op(0)->Func);
    }
    break;
  case Op::RangeMap:
  case Op::SelectRecv:
    FixAll(N->Ops.drop_front());
    break;
  case Op::GlobalInit:
    Fixed.insert({N->Glob, 0});
    break;
  case Op::Retype:
    for (const Type *T : {N->Ty, N->op(0)->Ty})
      fixFields(T->is(TypeKind::Pointer) ? T->Elem : T, false);
    break;
  case Op::Append:
  case Op::AppendAll:
    // The size of an element decides how the capacity grows.
    fixFields(N->Ty->Elem, false);
    break;
  case Op::UnsafeFrom:
  case Op::UnsafeTo:
  case Op::UnsafeSliceData:
    fixFields(N->Ty, true);
    fixFields(N->op(0)->Ty, true);
    break;
  default:
    break;
  }
  for (Node *Operand : N->Ops)
    survey(Operand, F);
}

bool Planner::canSplit(const Type *Struct, unsigned Index) {
  if (!Struct->isNamed() || !isWorthSplitting(Struct->Decl->Home) ||
      Fixed.contains({Struct, Index}))
    return false;
  const Field &Whole = Struct->Fields[Index];
  if (!Whole.Pkg && !M.Main)
    return false;
  for (Field Other : Struct->Fields)
    if (Other.Name.consume_front(Whole.Name) &&
        (Other.Name == HighSuffix || Other.Name == LowSuffix))
      return false;
  if (!Flow)
    Flow = std::make_unique<async::CallGraph>(M);
  return !Flow->Reflection->reaches(Struct);
}

//===--- Groups -----------------------------------------------------------===//

Planner::Member Planner::member(Subject S) {
  if (Fixed.contains(S))
    return Bigint;
  auto [It, New] = Members.try_emplace(S, Gains.size());
  if (New) {
    Gains.push_back(0);
    Groups.grow(Gains.size());
  }
  return It->second;
}

void Planner::connect(Member From, Member To, unsigned Depth) {
  if (From >= 0 && To >= 0 && Depth != 0)
    Groups.join(From, To);
  else if (From == Bigint && To >= 0)
    Gains[To] -= SplitCost * loopWeight(Depth);
  else if (From >= 0 && To == Bigint)
    Gains[From] -= JoinCost * loopWeight(Depth);
}

void Planner::visitReturn(Node *Value, unsigned Depth) {
  ArrayRef<Node *> Values = Value;
  if (Value->is(Op::TupleMake))
    Values = Value->Ops;
  // A function returns once, however deep in loops the statement is.
  unsigned Calls = HotFunctions.contains(Current);
  for (auto [I, Each] : llvm::enumerate(Values))
    if (Member From = visit(Each, Depth); isLong(Each->Ty))
      connect(From, member({Current, I}), Calls);
}

Planner::Member Planner::visit(Node *N, unsigned Depth) {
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
    Gains[Self] += Weight * (IsCostly ? CostlyGain : OperationGain * Allocates);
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
  case Op::SliceIndex:
    for (Node *Operand : N->Ops)
      visit(Operand, Depth);
    // The runtime reads the halves through a second view of the typed array.
    return isLong(N->Ty) && Depth != 0 && !HasUnsafeViews ? member({N, 0})
                                                          : Bigint;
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
      Gains[Self] += loopWeight(Depth) * 2 * CostlyGain;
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

  for (Function *F : M.Functions) {
    InFunction Working(F->Symbol);
    if (F->Body)
      survey(F->Body, F);
    if (!F->Body || (F->Flags & (Exported | Hook | Async)) ||
        !isWorthSplitting(F->Home))
      fixSignature(F);
    else if (F->Receiver)
      Fixed.insert({F->Params[0], 0});
  }
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func)
        fixSignature(Entry.Func);
  for (const Global *G : M.Globals)
    if (G->Exported || !isWorthSplitting(G->Home))
      Fixed.insert({G, 0});

  forEachFunction(M, [&](Function *F) {
    Current = F;
    if (isWorthSplitting(F->Home))
      visit(F->Body, HotFunctions.contains(F));
  });

  Groups.compress();
  std::vector<int64_t> Totals(Groups.getNumClasses());
  for (auto [I, Gain] : llvm::enumerate(Gains))
    Totals[Groups[I]] += Gain;
  for (auto [S, Each] : Members)
    if (Totals[Groups[Each]] >= LeastGain)
      Result.Split.insert(S);
  return std::move(Result);
}

Plan halves::makePlan(Module &M) { return Planner(M).run(); }
