//===- ElideCopies.cpp - Drops copies that nothing can observe ------------===//
//
// A copy of a struct or an array can go in two ways.
//
// It is *lent* if the receiver only reads it, and the source does not change
// meanwhile. The receiver, a parameter or a `let`, then shares the storage.
//
// It is *moved* if the source is a local that owns its storage, has lent it to
// no other variable, and is never used again.
//
// Last, a local that nothing points into takes over a fresh value by `rebind`.
//
//===----------------------------------------------------------------------===//

#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/DenseSet.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::effect;

static bool holdsArray(const Type *T, unsigned Depth = 0) {
  return T->is(TypeKind::Array) || Depth > 3 ||
         llvm::any_of(T->Fields, [&](const Field &F) {
           return holdsArray(F.Ty, Depth + 1);
         });
}

/// The local that a node names or selects a part of, or null.
static Local *rootLocal(Node *N) {
  Node *Root = rootOf(N);
  return Root->is(Op::LocalRef) ? Root->Var : nullptr;
}

namespace {

/// Whose storage a borrowed value is, as far as changes to it are concerned.
struct Source {
  enum : uint8_t {
    Unknown,
    Immutable, ///< Fresh, or inside an interface or a map.
    Argument,  ///< Lent by the caller, and unchanged until the call returns.
    Variable,  ///< Only statements that mention Var change it.
    Memory
  } Kind = Unknown;
  const Local *Var = nullptr;
};

class CopyElider {
public:
  explicit CopyElider(Module &M) : Analysis(M) {}
  void findLendableParameters(Function *F);
  void run(Function *F);

private:
  /// The times of a node that has a copy among its operands.
  struct Consumer {
    Node *N;
    unsigned Time;
  };

  void observe(Node *N, unsigned Time);
  Source sourceOf(Node *Value) const;
  bool memoryChanges(const Type *T, unsigned From, unsigned To) const;
  bool lendToVariable(Node *Let);
  bool lendToOperation(Node *N, size_t I, unsigned Time);
  bool canMove(Node *Value, Node *Statement, bool Overwritten);
  void moveIn(Node *&N, Node *Statement);

  EffectAnalysis Analysis;
  llvm::DenseSet<const Local *> Lendable;

  LocalUses Uses;
  std::vector<Consumer> Consumers;
  DenseMap<const Node *, unsigned> CopyTimes;
  Timeline AggregateWrites, ElementWrites;
  DenseMap<const Local *, Source> Borrowers;
  llvm::DenseSet<const Local *> Lenders;
  /// For the statement last asked about, how often it borrows each local.
  const Node *Counted = nullptr;
  llvm::SmallDenseMap<const Local *, unsigned> Borrows;
};

} // namespace

/// A parameter can be lent if its function neither changes nor keeps it.
void CopyElider::findLendableParameters(Function *F) {
  size_t Before = Lendable.size();
  for (const Local *Param : F->Params)
    if (Param->Ty->isAggregate())
      Lendable.insert(Param);
  if (Lendable.size() == Before)
    return;

  // A copy of the whole that goes anywhere but into a call is better moved.
  Uses.analyze(F, [&](Node *N, unsigned) {
    if (!N->is(Op::Call))
      for (Node *Operand : N->Ops)
        if (Operand->is(Op::Copy) && Operand->op(0)->is(Op::LocalRef))
          Lendable.erase(Operand->op(0)->Var);
  });
  for (const Local *Param : F->Params)
    if (!Uses[Param].neverChanges() || Uses[Param].Captured)
      Lendable.erase(Param);
}

void CopyElider::observe(Node *N, unsigned Time) {
  Effects E = Analysis.ofOperation(N);
  if (N->is(Op::Set))
    if (Local *Var = rootLocal(N->op(0)); Var && Var->Ty->isAggregate())
      LocalStores.emplace_back(Var, Time);
  if (E & WritesAggregate)
    AggregateWrites.push_back(Time);
  if (E & WritesElement)
    ElementWrites.push_back(Time);
  if (N->is(Op::Copy))
    CopyTimes[N] = Time;
  if (llvm::any_of(N->Ops, [](Node *Operand) { return Operand->is(Op::Copy); }))
    Consumers.push_back({N, Time});
}

Source CopyElider::sourceOf(Node *Value) const {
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

bool CopyElider::memoryChanges(const Type *T, unsigned From, unsigned To) const {
  return AggregateWrites.anyIn(From, To) ||
         (ElementWrites.anyIn(From, To) && holdsArray(T));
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

/// Whether operand I, a copy, may be the borrowed value itself.
bool CopyElider::lendToOperation(Node *N, size_t I, unsigned Time) {
  Node *Copy = N->op(I);
  Source From = sourceOf(Copy->op(0));
  switch (N->Kind) {
  case Op::Let:
    return lendToVariable(N);
  case Op::Set: // It copies anyway, and nothing comes between.
    return I == 1 && !N->op(0)->is(Op::LocalRef);
  case Op::Field:
    return !N->Ty->isAggregate();
  case Op::IfaceMake:
  case Op::MapSet:
    if (From.Kind == Source::Variable && Uses[From.Var].neverChanges()) {
      Lenders.insert(From.Var);
      return true;
    }
    return From.Kind == Source::Immutable;
  case Op::Call:
    if (!N->Func->Body || !Lendable.contains(N->Func->Params[I]))
      return false;
    // The operand of `defer` or `go` runs later, with a captured local.
    if (Local *Var = rootLocal(Copy->op(0)); Var && Uses[Var].Captured &&
                                             !Uses[Var].neverChanges())
      return false;
    return From.Kind == Source::Memory
               ? !memoryChanges(Copy->Ty, CopyTimes.lookup(Copy), Time)
               : From.Kind != Source::Unknown;
  default:
    return false;
  }
}

/// Counts the mentions of locals that keep hold of their storage for a while:
/// all but those that read one plain field.
static void countBorrows(Node *N,
                         llvm::SmallDenseMap<const Local *, unsigned> &Borrows) {
  if (N->is(Op::Block))
    return;
  if (N->is(Op::LocalRef))
    ++Borrows[N->Var];
  if (N->is(Op::Field) && !N->Ty->isAggregate()) {
    while (N->is(Op::Field))
      N = N->op(0);
    if (N->is(Op::LocalRef))
      return;
  }
  for (Node *Operand : N->Ops)
    countBorrows(Operand, Borrows);
}

/// Whether the storage of a borrowed value is about to be given up anyway.
bool CopyElider::canMove(Node *Value, Node *Statement) {
  Node *Root = rootOf(Value);
  if (!Root->is(Op::LocalRef))
    return isFresh(Root);
  const Local *Var = Root->Var;
  const LocalUse &Use = Uses[Var];
  if (Use.AddressTaken || Use.Captured || Lendable.contains(Var) ||
      Borrowers.contains(Var) || Lenders.contains(Var))
    return false;

  if (std::exchange(Counted, Statement) != Statement) {
    Borrows.clear();
    countBorrows(Statement, Borrows);
  }
  if (Use.Last == Root)
    return Borrows[Var] == 1;
  // Nothing reads the variable after a `return`, unless it is a result that a
  // recovered panic returns. Those are read after the `defer.scope`.
  return Statement->is(Op::Return) && !InDeferScope && Borrows[Var] == 1 &&
         !readsAfter(Statement, Root);
}
