//===- NumberPlan.cpp - Chooses the 64-bit values to keep as numbers ------===//
//
// Values that do not look wide form groups with those that they flow into. A
// group takes the form of an int if the bigints that it no longer makes
// outweigh the conversions at its edges.
//
//===----------------------------------------------------------------------===//

#include "../Heat.h"
#include "Groups.h"
#include "Hashes.h"
#include "Plan.h"
#include "WideValues.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

// Relative times. Engines compute with 64 bits directly, and allocate a bigint
// when it is kept. Storing it in an object also takes a write barrier.
constexpr int OperationGain = 1, KeepGain = 2, StoreGain = 6, MapGain = 4,
              ConversionTime = 2;

/// What is converted to or from a type that is not a bigint.
constexpr Member Number = -3;

class Planner {
public:
  explicit Planner(Module &M);

  NumberPlan run();

private:
  Member member(Subject S) {
    return Limit.fixes(S) || Wide.contains(S) ? Bigint : All.add(S);
  }
  Member fieldOf(const Type *Struct, unsigned Index) {
    return Limit.fixesField(Struct, Index) ? Bigint : member({Struct, Index});
  }
  Member partOf(const Type *Map, MapPart Part) {
    if (Limit.fixesMap(Map))
      return Bigint;
    MapParts.insert({Map, Part});
    return member({Map, Part});
  }
  /// A result of a call, or of a lookup.
  Member resultOf(const Node *Tuple, unsigned Index);
  Member visit(const Node *N, unsigned Depth);
  int64_t weight(unsigned Depth) const;
  void connect(Member From, Member To, int Gain, unsigned Depth);

  Module &M;
  Limits Limit;
  llvm::DenseSet<Subject> Wide, MapParts;
  FunctionSet HotFunctions;

  const Function *Current = nullptr;
  Groups All;
};

} // namespace

/// These packages work on bits or on large values, and leave nothing to gain.
static bool isWorthNarrowing(const File *Home) {
  if (!Home || !Home->Pkg->Standard)
    return Home != nullptr;
  return llvm::none_of(
      ArrayRef<StringRef>{"crypto/", "hash/", "math/bi", "internal/", "vendor/",
                          "reflect", "strconv", "fmt", "time"},
      [&](StringRef Prefix) { return Home->Pkg->Path.starts_with(Prefix); });
}

Planner::Planner(Module &M) : M(M), Limit(M, Form::Number, isWorthNarrowing) {}

Member Planner::resultOf(const Node *Tuple, unsigned Index) {
  if (Tuple->is(Op::MapLookup))
    return partOf(Tuple->op(0)->Ty, MapValues);
  return Tuple->is(Op::Call) ? member({Tuple->Func, Index}) : Bigint;
}

/// People read their own code, which is clearer with numbers even where it is
/// not hot.
int64_t Planner::weight(unsigned Depth) const {
  return Depth == 0 && Current->Home->Pkg->Standard ? 0 : loopWeight(Depth);
}

void Planner::connect(Member From, Member To, int Gain, unsigned Depth) {
  int64_t Weight = weight(Depth);
  if (From >= 0 && To >= 0)
    All.join(From, To);
  if (To >= 0 && From != Either)
    All.gain(To, Weight * Gain);
  auto [Other, Self] = std::minmax(From, To);
  if (Self >= 0 && (Other == Bigint || Other == Number))
    All.gain(Self,
             Weight * (Other == Number ? ConversionTime : -ConversionTime));
}

Member Planner::visit(const Node *N, unsigned Depth) {
  Depth += isLoop(N);
  auto Into = [&](const Node *Value, int Gain, function_ref<Member()> Target) {
    Member From = visit(Value, Depth);
    // Passing on a bigint that exists makes none.
    if (Value->is(Op::LocalRef) && Gain == KeepGain)
      Gain = 0;
    if (isLong(Value->Ty))
      connect(From, Target(), Gain, Depth);
  };

  if (isLongOperator(N)) {
    Member Self = member({N, 0});
    if (Self >= 0)
      All.gain(Self, weight(Depth) * OperationGain);
    for (const Node *Term : termsOf(N))
      Into(Term, 0, [&] { return Self; });
    if (N->is(Op::Shl) || N->is(Op::Shr))
      Into(N->op(1), 0, [] { return Number; });
    return Self;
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
    return isLong(N->Ty) ? fieldOf(N->op(0)->Ty, N->Index) : Either;
  case Op::Retype:
  case Op::Convert:
    if (isLong(N->Ty) && isLong(N->op(0)->Ty))
      return visit(N->op(0), Depth);
    Into(N->op(0), 0, [] { return Number; });
    return Number;
  case Op::Let:
    Into(N->op(0), 0, [&] { return member({N->Var, 0}); });
    return Either;
  case Op::Set: {
    Member Place = visit(N->op(0), Depth);
    Into(N->op(1), N->op(0)->is(Op::LocalRef) ? KeepGain : StoreGain,
         [&] { return Place; });
    return Either;
  }
  case Op::StructMake:
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      Into(Value, StoreGain, [&] { return fieldOf(N->Ty, I); });
    return Either;
  case Op::Call:
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      Into(Value, KeepGain, [&] {
        return N->Func->Body ? member({N->Func->Params[I], 0}) : Bigint;
      });
    return isLong(N->Ty) ? member({N->Func, 0}) : Either;
  case Op::Unpack:
    visit(N->op(0), Depth);
    for (auto [I, Target] : llvm::enumerate(N->Ops.drop_front()))
      if (isLong(Target->Ty))
        connect(resultOf(N->op(0), I), visit(Target, Depth), 0, Depth);
    return Either;
  case Op::MapMake:
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapSet:
  case Op::MapDelete:
  case Op::RangeMap: {
    // After the map, if it is an operand, come a key and a value in turn.
    bool Makes = N->is(Op::MapMake);
    const Type *Map = (Makes ? N : N->op(0))->Ty;
    for (auto [I, Operand] : llvm::enumerate(N->Ops))
      Into(Operand, MapGain, [&] {
        return partOf(Map, (I + Makes) % 2 == 1 ? MapKeys : MapValues);
      });
    return isLong(N->Ty) ? partOf(Map, MapValues) : Either;
  }
  case Op::Return:
    // A function returns once, however deep in loops the statement is.
    Depth = HotFunctions.contains(Current);
    if (!N->Ops.empty())
      for (auto [I, Value] : llvm::enumerate(resultsOf(N->Ops[0])))
        Into(Value, KeepGain, [&] { return member({Current, I}); });
    return Either;
  default:
    for (const Node *Operand : N->Ops)
      Into(Operand, 0, [] { return Bigint; });
    return Bigint;
  }
}

NumberPlan Planner::run() {
  if (Limit.Users.empty())
    return {};
  Wide = findWideValues(M, Limit.Users);
  HotFunctions = findHotFunctions(M, isWorthNarrowing);
  for (const Function *F : Limit.Users) {
    Current = F;
    if (isWorthNarrowing(F->Home))
      visit(F->Body, HotFunctions.contains(F));
  }
  NumberPlan Result;
  All.choose(/*Least=*/1, Result.Chosen);
  Result.ChangesMaps = llvm::any_of(
      MapParts, [&](Subject Part) { return Result.Chosen.contains(Part); });
  Result.Users = std::move(Limit.Users);
  return Result;
}

NumberPlan halves::makeNumberPlan(Module &M) { return Planner(M).run(); }
