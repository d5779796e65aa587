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
#include "goscript/IR/TypeParts.h"
#include "llvm/ADT/Hashing.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

// Relative times. Engines compute with 64 bits directly, and allocate a bigint
// when it is kept. Storing it in an object also takes a write barrier.
constexpr int OperationGain = 1, KeepGain = 2, StoreGain = 6,
              ConversionTime = 2;

/// What is converted to or from a type that is not a bigint.
constexpr Member Number = -3;

class Planner {
public:
  explicit Planner(Module &M);

  NumberPlan run();

private:
  void fixSharedStructs();
  void countShapes(const Type *T);

  Member member(Subject S) {
    return Limit.fixes(S) || Wide.contains(S) ? Bigint : All.add(S);
  }
  Member fieldOf(const Type *Struct, unsigned Index);
  Member visit(const Node *N, unsigned Depth);
  int64_t weight(unsigned Depth) const;
  void connect(Member From, Member To, int Gain, unsigned Depth);

  Module &M;
  Limits Limit;
  llvm::DenseSet<Subject> Wide;
  FunctionSet HotFunctions;

  bool HasHost = false, MakesStructs = false;
  llvm::DenseSet<const Type *> Counted;
  /// The structs that reflection can reach, and so convert, by shape.
  DenseMap<llvm::hash_code, unsigned> Shapes;
  DenseMap<const Type *, bool> HasLookalike;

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

//===--- Fields -----------------------------------------------------------===//

/// The same for any two structs of which one can be converted to the other.
static llvm::hash_code shapeOf(const Type *Struct) {
  llvm::hash_code Shape = 0;
  for (const Field &Part : Struct->Fields)
    Shape = llvm::hash_combine(Shape, Part.Name, Part.Ty->Decl, Part.Ty->Kind);
  return Shape;
}

void Planner::countShapes(const Type *T) {
  if (!T || !Counted.insert(T).second)
    return;
  if (llvm::any_of(T->Fields, [](const Field &F) { return isLong(F.Ty); }))
    ++Shapes[shapeOf(T)];
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    countShapes(Part);
  for (const Type *Part : T->Members)
    countShapes(Part);
  for (const Field &Part : T->Fields)
    countShapes(Part.Ty);
  for (const Selector *Method : T->Methods)
    countShapes(Method->Sig);
}

/// Reflection reads a field through its descriptor, which knows the form. But
/// the runtime and JavaScript read fields by name, as does a conversion.
void Planner::fixSharedStructs() {
  HasHost = !M.Main;
  for (const Function *F : M.Functions) {
    HasHost |= isImport(*F);
    MakesStructs |= F->hasDirective("aliases") || F->Name == "StructOf";
    if (M.ReflectsMethods && F->Receiver)
      countShapes(F->Sig);
    if (F->Body && !F->is(Hook))
      continue;
    for (const Type *T : F->Sig->Members)
      Limit.fixFields(T, /*ThroughPointers=*/true);
    for (const Type *T : F->Sig->Result->Members)
      Limit.fixFields(T, /*ThroughPointers=*/true);
    Limit.fixFields(F->Sig->Result, /*ThroughPointers=*/true);
  }
  for (const Type *T : Limit.Reflected)
    countShapes(T);
}

Member Planner::fieldOf(const Type *Struct, unsigned Index) {
  if (MakesStructs || !Struct->isNamed() ||
      !isWorthNarrowing(Struct->Decl->Home) ||
      (HasHost && !Struct->Fields[Index].Pkg))
    return Bigint;
  auto [It, New] = HasLookalike.try_emplace(Struct);
  if (New)
    It->second = Counted.contains(Struct) && Shapes.lookup(shapeOf(Struct)) > 1;
  return It->second ? Bigint : member({Struct, Index});
}

//===--- Groups -----------------------------------------------------------===//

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
        connect(N->op(0)->is(Op::Call) ? member({N->op(0)->Func, I}) : Bigint,
                visit(Target, Depth), 0, Depth);
    return Either;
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
  fixSharedStructs();
  Wide = findWideValues(M, Limit.Users);
  HotFunctions = findHotFunctions(M, isWorthNarrowing);
  for (const Function *F : Limit.Users) {
    Current = F;
    if (isWorthNarrowing(F->Home))
      visit(F->Body, HotFunctions.contains(F));
  }
  NumberPlan Result;
  All.choose(/*Least=*/1, Result.Chosen);
  Result.Users = std::move(Limit.Users);
  return Result;
}

NumberPlan halves::makeNumberPlan(Module &M) { return Planner(M).run(); }
