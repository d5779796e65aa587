//===- ElideCopies.cpp - Drops copies that nothing can observe ------------===//
//
// A copy of a struct or an array can go in two ways.
//
// It is *lent* if the receiver only reads it, and the source does not change
// meanwhile. The receiver, a parameter or a `let`, then shares the storage.
//
// What never changes, such as the object in a shared slot, is lent for good.
//
// It is *moved* if the source is a local that owns its storage, has lent it to
// no other variable, and is never used again.
//
// Last, a local that nothing points into takes over a fresh value by `rebind`,
// unless it is a small struct that a loop carries.
//
//===----------------------------------------------------------------------===//

#include "PointerLoans.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// How many writes a question about memory looks at before it assumes the
/// worst. It keeps the pass linear.
static constexpr unsigned MaxWritesExamined = 200;

namespace {

/// Whose storage a borrowed value is, as far as changes to it are concerned.
struct Source {
  enum : uint8_t {
    Unknown,
    Immutable, ///< Inside an interface, a map or a shared slot.
    Argument,  ///< Lent by the caller, and unchanged until the call returns.
    Variable,  ///< Only statements that mention Var change it.
    Memory
  } Kind = Unknown;
  const Local *Var = nullptr;
};

class CopyElider {
public:
  explicit CopyElider(Module &M);
  void findLendableParameters(Function *Outermost);
  void run(Function *F);

private:
  /// How one statement mentions a local.
  struct Mentions {
    /// Those that hold on to its storage: all but reads of one plain field.
    unsigned Borrows = 0;
    const Node *Last = nullptr;
  };
  struct Event {
    Node *N;
    unsigned Time;
  };

  void analyze(Function *F, LocalUses::Observer Observe = nullptr);
  void lendToTargets(const Node *N);
  bool lendForGood(Source From);
  bool borrowsOperand(const Node *Call, size_t I);
  void observe(Node *N, unsigned Time);
  Source sourceOf(Node *Value) const;
  bool memoryChanges(const Type *T, unsigned From, unsigned To) const;
  bool lendToVariable(Node *Let);
  bool lendToOperation(Node *N, size_t I, unsigned Time);
  void noteMentions(Node *N);
  bool canMove(Node *Value, Node *S);
  bool isBetterAssigned(const Local *Var) const;
  void moveValues(Node *&N, Node *S);

  EffectAnalysis Analysis;
  llvm::DenseSet<const Local *> Lendable;
  DenseMap<std::pair<Callee, size_t>, bool> GroupBorrows;

  PointerLoans Loans;
  /// The globals that are aggregates, and may change after their `global.init`.
  llvm::DenseSet<const Global *> Changing;

  LocalUses Uses;
  /// The most that is done with the address of each local that has one taken.
  llvm::SmallDenseMap<const Local *, PointerUse> Addressed;
  std::vector<Event> Consumers; ///< Nodes that may take a copy.
  std::vector<Event> Writers;
  DenseMap<const Node *, unsigned> CopyTimes;
  DenseMap<const Local *, Source> Borrowers;
  llvm::DenseSet<const Local *> Lenders;
  const Node *Noted = nullptr; ///< The statement that InStatement describes.
  llvm::SmallDenseMap<const Local *, Mentions> InStatement;
  bool InDeferScope = false;
  /// The innermost loop around the present node, and around each declaration.
  const Node *Loop = nullptr;
  DenseMap<const Local *, const Node *> LoopOf;
};

} // namespace

CopyElider::CopyElider(Module &M) : Analysis(M) {
  for (const Global *G : M.Globals)
    if (G->Exported)
      Changing.insert(G);
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::Set) || N->is(Op::AddrOf))
        if (const Node *Root = rootOf(N->op(0));
            Root->is(Op::GlobalRef) && Root->Ty->isAggregate())
          Changing.insert(Root->Glob);
      return true;
    });
  });
}

/// A pointer through which a call only reads is as good as a lent argument.
void CopyElider::analyze(Function *F, LocalUses::Observer Observe) {
  Uses.analyze(F, Observe);
  Addressed.clear();
  Loans.forEachAddress(F, [&](Node *Address, Node *, PointerUse Use) {
    if (const Local *Var = rootLocal(Address->op(0)))
      Addressed[Var] = std::max(Addressed[Var], Use);
  });
  for (auto [Var, Use] : Addressed)
    if (Use == PointerUse::Reads && Var->Ty->isAggregate())
      Uses[Var].AddressTaken = false;
}

static bool isInSharedSlot(const Node *N) {
  while (!isSharedSlot(N) && rootOf(N) != N)
    N = N->op(0);
  return isSharedSlot(N);
}

/// Whether an operation puts its operand, which is owned, in a shared slot.
static bool storesShared(const Node *N, size_t I) {
  switch (N->Kind) {
  case Op::Set:
    // That one gives the slot an object of its own, before a store into it.
    return isSharedSlot(N->op(0)) &&
           !(N->op(1)->is(Op::Copy) && isSamePlace(N->op(0), N->op(1)->op(0)));
  case Op::StructMake:
    return N->op(I)->Ty->isSharedAsField();
  case Op::Append:
  case Op::SliceLit:
  case Op::ArrayMake:
    return N->op(I)->Ty->isSharedAsElement();
  default:
    return false;
  }
}

/// A parameter can be lent if its function does not change it. One that the
/// function is sure to keep is better moved.
void CopyElider::findLendableParameters(Function *Outermost) {
  bool Analyzed = false;
  forEachFunction(Outermost, [&](Function *F) {
    size_t Before = Lendable.size();
    for (const Local *Param : F->Params) {
      if (!Param->Ty->isAggregate())
        continue;
      if (!std::exchange(Analyzed, true))
        analyze(Outermost);
      if (Uses[Param].neverChanges() && !Uses[Param].Captured)
        Lendable.insert(Param);
    }
    if (Lendable.size() == Before)
      return;
    walk(F->Body, [&](Node *N) {
      if (!N->has(Calls) && (!N->is(Op::Set) || isSharedSlot(N->op(0))))
        for (Node *Operand : N->Ops)
          if (Operand->is(Op::Copy) && Operand->op(0)->is(Op::LocalRef))
            Lendable.erase(Operand->op(0)->Var);
      return N == F->Body || !N->is(Op::Block);
    });
  });
}

/// Whether every function that a call may reach takes operand I on loan.
bool CopyElider::borrowsOperand(const Node *Call, size_t I) {
  auto Borrows = [&](const Function *F) {
    return F->Body && Lendable.contains(F->Params[I - Call->is(Op::CallValue)]);
  };
  if (Call->is(Op::Call))
    return Borrows(Call->Func);
  const CallTargets &Targets = Analysis.targets();
  auto Group = Targets.Indirect.find(calleeOf(Call));
  if (Targets.isOpen(Call) || Group == Targets.Indirect.end())
    return false;
  auto [It, IsNew] = GroupBorrows.try_emplace({Group->first, I});
  if (IsNew)
    It->second = llvm::all_of(Group->second, Borrows);
  return It->second;
}

void CopyElider::observe(Node *N, unsigned Time) {
  if (N->has(WritesMemory) || N->marked(Polls))
    Writers.push_back({N, Time});
  if (N->is(Op::Copy))
    CopyTimes[N] = Time;
  if (N->is(Op::RangeMap) || N->is(Op::Unpack) ||
      llvm::any_of(N->Ops, [](Node *Operand) { return Operand->is(Op::Copy); }))
    Consumers.push_back({N, Time});
}

Source CopyElider::sourceOf(Node *Value) const {
  if (isInSharedSlot(Value))
    return {Source::Immutable};
  Node *Root = rootOf(Value);
  switch (Root->Kind) {
  case Op::LocalRef:
    if (Lendable.contains(Root->Var))
      return {Source::Argument};
    if (auto It = Borrowers.find(Root->Var); It != Borrowers.end())
      return It->second;
    if (Uses[Root->Var].isShared())
      return {Source::Memory};
    return {Source::Variable, Root->Var};
  case Op::GlobalRef:
    return {Changing.contains(Root->Glob) ? Source::Memory : Source::Immutable};
  case Op::Deref:
  case Op::SliceIndex:
    return {Source::Memory};
  case Op::IfaceValue:
  case Op::IfaceAssert:
  case Op::MapGet:
    return {Source::Immutable};
  default:
    return {};
  }
}

bool CopyElider::memoryChanges(const Type *T, unsigned From,
                               unsigned To) const {
  auto IsShared = [&](const Local *Var) { return Uses[Var].isShared(); };
  Locations Watched = Analysis.locationsIn(T);
  auto It = llvm::partition_point(
      Writers, [&](const Event &E) { return E.Time <= From; });
  for (unsigned Count = 0; It != Writers.end() && It->Time <= To; ++It)
    if (++Count > MaxWritesExamined ||
        (Analysis.ofOperation(It->N, false, IsShared).Writes & Watched))
      return true;
  return false;
}

bool CopyElider::lendToVariable(Node *Let) {
  const LocalUse &Use = Uses[Let->Var];
  Source From = sourceOf(Let->op(0)->op(0));
  if (!Use.neverChanges() || From.Kind == Source::Unknown ||
      (Use.Captured && From.Kind != Source::Immutable) ||
      (From.Kind == Source::Memory &&
       memoryChanges(Let->Var->Ty, Use.Declared, Use.End)))
    return false;
  if (From.Kind == Source::Variable) {
    if (!Uses[From.Var].isStableDuring(Use))
      return false;
    Lenders.insert(From.Var);
  }
  Borrowers[Let->Var] = From;
  return true;
}

/// Lends a map's keys and values to the variables that only read them.
void CopyElider::lendToTargets(const Node *N) {
  if (!N->is(Op::RangeMap) &&
      !(N->is(Op::Unpack) && N->op(0)->is(Op::MapLookup)))
    return;
  for (const Node *Target : N->Ops)
    if (Target->is(Op::Def) && Target->Var->Ty->isAggregate() &&
        Uses[Target->Var].neverChanges()) {
      Target->Var->Borrowed = true;
      Borrowers[Target->Var] = {Source::Immutable};
    }
}

bool CopyElider::lendForGood(Source From) {
  if (From.Kind != Source::Variable || !Uses[From.Var].neverChanges())
    return From.Kind == Source::Immutable;
  Lenders.insert(From.Var);
  return true;
}

/// Whether operand I, a copy, may be the borrowed value itself.
bool CopyElider::lendToOperation(Node *N, size_t I, unsigned Time) {
  Node *Copy = N->op(I);
  Source From = sourceOf(Copy->op(0));
  if (storesShared(N, I))
    return lendForGood(From);
  switch (N->Kind) {
  case Op::Let:
    return lendToVariable(N);
  case Op::Set: // It copies anyway, and nothing comes between.
    return I == 1 && !isSharedSlot(N->op(0));
  case Op::Field:
    return !N->Ty->isAggregate();
  case Op::IfaceMake:
  case Op::MapSet:
    return lendForGood(From);
  case Op::Call:
  case Op::CallValue:
  case Op::CallMethod:
    if (!borrowsOperand(N, I))
      return false;
    return From.Kind == Source::Memory
               ? !memoryChanges(Copy->Ty, CopyTimes.lookup(Copy), Time)
               : From.Kind != Source::Unknown;
  default:
    return false;
  }
}

/// Notes the mentions in the operands that a statement evaluates itself.
void CopyElider::noteMentions(Node *N) {
  if (N->is(Op::Block))
    return;
  Node *Base = N;
  if (!N->Ty->isAggregate())
    while (Base->is(Op::Field))
      Base = Base->op(0);
  if (Base->is(Op::LocalRef)) {
    Mentions &Of = InStatement[Base->Var];
    Of.Borrows += Base == N;
    Of.Last = Base;
    return;
  }
  for (Node *Operand : Base->Ops)
    noteMentions(Operand);
}

/// Whether the storage of a borrowed value is about to be given up anyway.
bool CopyElider::canMove(Node *Value, Node *S) {
  Node *Root = rootOf(Value);
  if (isInSharedSlot(Value))
    return false;
  if (!Root->is(Op::LocalRef))
    return isFresh(Root);
  const Local *Var = Root->Var;
  const LocalUse &Use = Uses[Var];
  if (Addressed.lookup(Var) == PointerUse::Keeps || Use.Captured ||
      Lendable.contains(Var) || Borrowers.contains(Var) ||
      Lenders.contains(Var))
    return false;

  if (std::exchange(Noted, S) != S) {
    InStatement.clear();
    noteMentions(S->is(Op::Rebind) ? S->op(1) : S);
  }
  Mentions Here = InStatement.lookup(Var);
  if (Here.Borrows != 1 || Here.Last != Root)
    return false;
  // A recovered panic would find the old value still wanted, as a result.
  bool Abandons =
      S->is(Op::Return) || (S->is(Op::Rebind) && S->op(0)->Var == Var);
  return Use.Last == Root || (Abandons && !InDeferScope);
}

/// V8 can leave out an object that is only copied from, but not one that a
/// variable carries round a loop.
bool CopyElider::isBetterAssigned(const Local *Var) const {
  constexpr uint64_t MaxSize = 64;
  auto HoldsNoArray = [](auto &Recurse, const Type *T) -> bool {
    return !T->is(TypeKind::Array) &&
           llvm::all_of(T->Fields,
                        [&](const Field &F) { return Recurse(Recurse, F.Ty); });
  };
  return Loop && LoopOf.lookup(Var) != Loop && Var->Ty->size() <= MaxSize &&
         HoldsNoArray(HoldsNoArray, Var->Ty);
}

/// Moves values in N, which is part of statement S.
void CopyElider::moveValues(Node *&N, Node *S) {
  if (N->is(Op::FuncLit))
    return moveValues(N->Func->Body, nullptr);
  if (N->is(Op::Set) && N->op(0)->is(Op::LocalRef) &&
      N->op(0)->Ty->isAggregate() && !Uses[N->op(0)->Var].isShared() &&
      !isBetterAssigned(N->op(0)->Var) && canMove(N->op(1), S)) {
    N->Kind = Op::Rebind;
    Noted = nullptr;
  }
  if (N->is(Op::Copy) && canMove(N->op(0), S))
    N = N->op(0);
  if ((N->is(Op::Let) || N->is(Op::Def)) && N->Var->Ty->isAggregate())
    LoopOf[N->Var] = Loop;
  llvm::SaveAndRestore<const Node *> Repeat(Loop, isLoop(N) ? N : Loop);
  llvm::SaveAndRestore Enter(InDeferScope,
                             InDeferScope || N->is(Op::DeferScope));
  for (Node *&Operand : N->Ops)
    moveValues(Operand, N->is(Op::Block) ? Operand : S);
}

void CopyElider::run(Function *F) {
  InFunction Working(F->Symbol);
  Consumers.clear();
  CopyTimes.clear();
  Writers.clear();
  Borrowers.clear();
  Lenders.clear();
  analyze(F, [&](Node *N, unsigned Time) { observe(N, Time); });

  for (auto [N, Time] : Consumers) {
    lendToTargets(N);
    for (auto [I, Operand] : llvm::enumerate(N->Ops))
      if (Operand->is(Op::Copy) && lendToOperation(N, I, Time))
        Operand = Operand->op(0);
  }
  moveValues(F->Body, nullptr);
}

static bool copiesAggregates(const Node *N) {
  if (N->is(Op::FuncLit))
    return copiesAggregates(N->Func->Body);
  return N->is(Op::Copy) || (N->is(Op::Set) && N->op(0)->Ty->isAggregate()) ||
         llvm::any_of(N->Ops, copiesAggregates);
}

void ir::elideCopies(Module &M, PassContext &) {
  if (std::exchange(M.CopiesElided, true))
    return;
  CopyElider Elider(M);
  for (Function *F : M.Functions)
    if (F->Body)
      Elider.findLendableParameters(F);
  for (Function *F : M.Functions)
    if (F->Body && copiesAggregates(F->Body))
      Elider.run(F);
}
