//===- ShareStructs.cpp - Lets elements and fields share structs ----------===//
//
// An element or a field that is a struct has an object of its own, so a swap,
// a `copy` or a growing slice copies each one. If nothing points into the
// elements of one type, they can refer to objects that never change instead,
// and a store moves a reference. So can the fields of one type.
//
// A store into a part of such a slot first gives the slot a copy.
//
//===----------------------------------------------------------------------===//

#include "../Exposure.h"
#include "../Heat.h"
#include "../RuntimeCalls.h"
#include "PointerLoans.h"
#include "goscript/Passes/Effects.h"
#include "llvm/ADT/MapVector.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

enum SlotKind : unsigned { Elements, Fields };
/// All the elements, or all the fields, that have one struct type.
using Slots = std::pair<const Type *, unsigned>;

class Sharer {
public:
  Sharer(Module &M, PassContext &Context) : M(M), Context(Context), B(M) {}
  void run();

private:
  void credit(const Type *T, SlotKind Kind, int64_t Amount);
  void creditParts(const Type *Copied, int64_t Amount);
  void survey(const Node *N, const Node *User, unsigned Depth);
  void surveyStore(const Node *Set, int64_t Weight);
  bool readsSlot(const Node *Value) const;
  void fixParts(const Type *T);
  void fixAllFrom(const Type *T);
  void fixAddressed(Function *F);
  void rewrite(Node *Block);

  Module &M;
  PassContext &Context;
  RuntimeBuilder B;
  /// Copies saved, less the allocations added.
  llvm::MapVector<Slots, int64_t> Gains;
  llvm::DenseSet<Slots> Fixed;
  llvm::DenseSet<const Type *> Reached;
  /// Locals that start as a copy of an element or a field.
  llvm::DenseSet<const Local *> Fetched;
  PointerLoans Loans;
  std::optional<EffectAnalysis> Analysis;
};

} // namespace

static std::optional<Slots> slotsOf(const Node *N) {
  if (!N->Ty->is(TypeKind::Struct) || !(isElement(N) || N->is(Op::Field)))
    return std::nullopt;
  return Slots{N->Ty, isElement(N) ? Elements : Fields};
}

/// Visits the slots that a place is, or is inside, from the innermost.
static void forEachSlot(Node *Place, function_ref<void(Node *, Slots)> Visit) {
  for (;; Place = Place->op(0)) {
    if (std::optional<Slots> Class = slotsOf(Place))
      Visit(Place, *Class);
    if (rootOf(Place) == Place)
      return;
  }
}

//===--- What it would gain -----------------------------------------------===//

void Sharer::credit(const Type *T, SlotKind Kind, int64_t Amount) {
  if (T->is(TypeKind::Struct) && T->isNamed() && T->size() != 0)
    Gains[{T, Kind}] += Amount;
}

void Sharer::creditParts(const Type *Copied, int64_t Amount) {
  if (Copied->is(TypeKind::Array))
    credit(Copied->Elem, Elements, 2 * Amount);
  for (const Field &Part : Copied->Fields)
    credit(Part.Ty, Fields, Amount);
}

bool Sharer::readsSlot(const Node *Value) const {
  if (Value->is(Op::Copy))
    Value = Value->op(0);
  return slotsOf(Value) || Value->is(Op::MapGet) ||
         (Value->is(Op::LocalRef) && Fetched.contains(Value->Var));
}

void Sharer::surveyStore(const Node *Set, int64_t Weight) {
  Node *Target = Set->op(0);
  forEachSlot(Target, [&](Node *Slot, Slots Class) {
    int64_t Gain = Slot != Target ? -4 : readsSlot(Set->op(1)) ? 1 : -2;
    credit(Class.first, SlotKind(Class.second), Gain * Weight);
    if (Slot != Target && !isSamePlace(Slot, Slot))
      Fixed.insert(Class);
  });
  creditParts(Target->Ty, Weight);
}

void Sharer::survey(const Node *N, const Node *User, unsigned Depth) {
  Depth += isLoop(N);
  int64_t Weight = Depth ? loopWeight(Depth) : 0;
  switch (N->Kind) {
  case Op::Copy:
    // An argument is usually lent in any case.
    if (User->has(Calls))
      break;
    creditParts(N->Ty, Weight);
    if (std::optional<Slots> Class = slotsOf(N->op(0)))
      credit(N->Ty, SlotKind(Class->second), Weight);
    break;
  case Op::Let:
    if (N->Var->Ty->is(TypeKind::Struct) && readsSlot(N->op(0)))
      Fetched.insert(N->Var);
    break;
  case Op::Set:
    surveyStore(N, Weight);
    break;
  case Op::Append:
  case Op::AppendAll:
  case Op::SliceCopy:
    credit(N->op(0)->Ty->Elem, Elements, (N->is(Op::Append) ? 1 : 4) * Weight);
    break;
  case Op::UnsafeFrom:
  case Op::UnsafeTo:
  case Op::UnsafeSlice:
  case Op::UnsafeSliceData:
    fixAllFrom(N->Ty);
    fixAllFrom(N->op(0)->Ty);
    break;
  default:
    break;
  }
  for (const Node *Operand : N->Ops)
    survey(Operand, N, Depth);
}

//===--- What rules it out ------------------------------------------------===//

void Sharer::fixParts(const Type *T) {
  if (T->is(TypeKind::Array) || T->is(TypeKind::Slice))
    Fixed.insert({T->Elem, Elements});
  for (const Field &Part : T->Fields)
    Fixed.insert({Part.Ty, Fields});
}

void Sharer::fixAllFrom(const Type *T) {
  if (!T || !Reached.insert(T).second)
    return;
  fixParts(T);
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    fixAllFrom(Part);
  for (const Type *Part : T->Members)
    fixAllFrom(Part);
  for (const Field &Part : T->Fields)
    fixAllFrom(Part.Ty);
}

/// A pointer to a shared object would miss a later store to its slot. That
/// cannot show in a call that only reads, and stores nothing of the kind.
void Sharer::fixAddressed(Function *F) {
  Loans.forEachAddress(F, [&](Node *Address, Node *User, PointerUse Use) {
    forEachSlot(Address->op(0), [&](Node *Slot, Slots Class) {
      if (Gains.lookup(Class) <= 0 || Fixed.contains(Class))
        return;
      if (Use == PointerUse::Reads) {
        if (!Analysis)
          Analysis.emplace(M);
        Effects Call = Analysis->ofTree(User, [](auto *) { return true; });
        if (!(Call.Writes & Analysis->locationsIn(Slot->Ty)))
          return;
      }
      Fixed.insert(Class);
    });
  });
}

//===--- The change -------------------------------------------------------===//

void Sharer::rewrite(Node *Block) {
  SmallVector<Node *> Statements;
  for (Node *S : Block->Ops) {
    if (S->is(Op::Set)) {
      B.Loc = S->Loc;
      if (isSharedSlot(S->op(0)))
        S->Ops[1] = B.owned(S->op(1));
      SmallVector<Node *, 2> Around;
      forEachSlot(S->op(0), [&](Node *Slot, Slots) {
        if (Slot != S->op(0) && isSharedSlot(Slot))
          Around.push_back(Slot);
      });
      // The value may hold on to the slot's object, so it comes first.
      if (Node *Value = S->op(1); !Around.empty() && !Value->is(Op::Const) &&
                                  !Value->is(Op::LocalRef)) {
        Local *Held = B.temporary(Value->Ty);
        Statements.push_back(B.let(Held, B.owned(Value)));
        S->Ops[1] = B.local(Held);
        if (isSharedSlot(S->op(0)))
          S->Ops[1] = B.owned(S->op(1));
      }
      for (Node *Slot : llvm::reverse(Around))
        Statements.push_back(B.set(B.clone(Slot), B.owned(B.clone(Slot))));
    }
    Statements.push_back(S);
  }
  if (Statements.size() != Block->Ops.size())
    M.setOperands(Block, Statements);
}

void Sharer::run() {
  FunctionSet Hot = findHotFunctions(M);
  forEachFunction(
      M, [&](Function *F) { survey(F->Body, nullptr, Hot.contains(F)); });
  for (Function *F : M.Functions)
    if (F->Body)
      fixAddressed(F);
  for (const ApiEntry &Entry : M.Api) {
    fixAllFrom(Entry.Ty);
    fixAllFrom(Entry.Func ? Entry.Func->Sig : nullptr);
  }
  auto Fails = [&](const std::pair<Slots, int64_t> &Entry) {
    return Entry.second <= 0 || Fixed.contains(Entry.first);
  };
  if (llvm::all_of(Gains, Fails))
    return;
  for (const Type *T : Exposure::of(M, Context).Types)
    fixParts(T);
  Gains.remove_if(Fails);

  for (auto [T, Kind] : llvm::make_first_range(Gains))
    (Kind == Elements ? T->Decl->SharedElements : T->Decl->SharedFields) = true;
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::Block))
        rewrite(N);
      return N->has(Statement) || N->Ty->isVoid();
    });
  });
}

void ir::shareStructs(Module &M, PassContext &Context) {
  bool HasRun = llvm::any_of(M.Types.named(), [](const Type *T) {
    return T->isSharedAsElement() || T->isSharedAsField();
  });
  bool Aliases = llvm::any_of(M.Functions, [](const Function *F) {
    return F->hasDirective("aliases");
  });
  if (!HasRun && !Aliases && !M.CopiesElided)
    Sharer(M, Context).run();
}
