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
#include "Arithmetic.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

// Relative times, as gains from splitting.
constexpr int OperationGain = 2, DivisionGain = 4, SplitCost = 1, JoinCost = 3;
constexpr int LoopWeight = 8, LeastGain = 5 * LoopWeight;

class Planner {
public:
  explicit Planner(Module &M) : M(M) {}

  Plan run();

private:
  /// A member of a group, or one of these.
  using Member = int;
  static constexpr Member Bigint = -1, Either = -2;

  bool findHeat();
  void heat(Function *F);
  bool findHeat(Node *N, bool Hot);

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
  llvm::SetVector<Function *> HotFunctions;
  DenseMap<const Selector *, SmallVector<Function *, 2>> Methods;
  /// What has to stay a bigint.
  llvm::DenseSet<Subject> Fixed;
  llvm::DenseSet<std::pair<const Type *, unsigned>> FixedTypes;
  std::unique_ptr<async::CallGraph> Flow;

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
         Path == "math/bits" ||
         llvm::any_of(
             ArrayRef<StringRef>{"compress/", "crypto/", "hash/", "image/",
                                 "math/rand", "vendor/golang.org/x/crypto/"},
             [&](StringRef Prefix) { return Path.starts_with(Prefix); });
}

static bool isLoop(const Node *N) {
  return N->is(Op::Loop) || N->is(Op::RangeMap);
}

//===--- What runs often --------------------------------------------------===//

void Planner::heat(Function *F) {
  if (F->Body && isWorthSplitting(F->Home))
    HotFunctions.insert(F);
}

/// Returns whether some 64-bit operation is hot.
bool Planner::findHeat(Node *N, bool Hot) {
  Hot |= isLoop(N);
  bool Found = Hot && (worksOnHalves(N) || expansionOf(N) != Expansion::None);
  if (N->is(Op::FuncLit)) {
    // A closure is usually made to be called many times.
    if (Hot || !N->Func->Sig->Members.empty() ||
        !N->Func->Sig->Result->isVoid())
      heat(N->Func);
    else
      Found |= findHeat(N->Func->Body, false);
  } else if (Hot && N->is(Op::Call)) {
    heat(N->Func);
  } else if (Hot && N->is(Op::CallMethod)) {
    for (Function *Method : std::exchange(Methods[N->Sel], {}))
      heat(Method);
  }
  for (Node *Operand : N->Ops)
    Found |= findHeat(Operand, Hot);
  return Found;
}

bool Planner::findHeat() {
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func)
        Methods[Entry.Sel].push_back(Entry.Func);
  bool Found = false;
  for (Function *F : M.Functions)
    if (F->Body && isWorthSplitting(F->Home))
      Found |= findHeat(F->Body, false);
  for (size_t I = 0; I != HotFunctions.size(); ++I)
    Found |= findHeat(HotFunctions[I]->Body, true);
  return Found;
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
  return std::nullopt;
}

void Planner::survey(Node *N, Function *F) {
  auto FixAll = [&](ArrayRef<Node *> Nodes) {
    for (const Node *Each : Nodes)
      if (std::optional<Subject> S = variableOf(Each); S && isLong(Each->Ty))
        Fixed.insert(*S);
  };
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

static int64_t weight(unsigned Depth) {
  int64_t Weight = 1;
  for (unsigned I = 0; I != std::min(Depth, 3U); ++I)
    Weight *= LoopWeight;
  return Weight;
}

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
    Gains[To] -= SplitCost * weight(Depth);
  else if (From >= 0 && To == Bigint)
    Gains[From] -= JoinCost * weight(Depth);
}

void Planner::visitReturn(Node *Value, unsigned Depth) {
  ArrayRef<Node *> Values = Value;
  if (Value->is(Op::TupleMake))
    Values = Value->Ops;
  // A function returns once, however deep in loops the statement is.
  unsigned Calls = HotFunctions.contains(const_cast<Function *>(Current));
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
    bool Divides = N->is(Op::Div) || N->is(Op::Rem) || N->is(Op::Call);
    bool Allocates = !N->is(Op::Retype) && !N->Ty->is(TypeKind::Bool);
    // Few people read the standard library's code.
    int64_t Weight = weight(Depth) * (Current->Home->Pkg->Standard ? 3 : 1);
    Gains[Self] +=
        Weight * (Divides ? DivisionGain : OperationGain * Allocates);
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
      Gains[Self] += weight(Depth) * 2 * DivisionGain;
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
  if (!findHeat())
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
