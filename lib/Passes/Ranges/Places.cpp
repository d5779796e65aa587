//===- Places.cpp - Follows variables and fields through loads and stores -===//

#include "Interpreter.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::ranges;

Slot Interpreter::slotOf(Node *N) {
  if (!isFollowed(N->Ty))
    return NoSlot;
  if (N->is(Op::LocalRef))
    if (auto It = VariableSlots.find(N->Var); It != VariableSlots.end())
      return It->second;

  Path P;
  while (N->is(Op::Field)) {
    P.Fields.emplace_back(N->Index, N->Ty);
    N = N->op(0);
    if (Program.mayOverlap(N->Ty))
      return NoSlot;
    if (N->is(Op::Deref))
      N = N->op(0);
  }
  if (N->is(Op::LocalRef))
    P.Root = N->Var;
  else if (N->is(Op::GlobalRef))
    P.Root = N->Glob;
  else
    return NoSlot;

  size_t Index = llvm::find(Paths, P) - Paths.begin();
  if (Index == NoSlot - FirstMemorySlot)
    return NoSlot;
  if (Index == Paths.size())
    Paths.push_back(std::move(P));
  return FirstMemorySlot + Index;
}

Summary *Interpreter::summaryOf(Node *Place) {
  if (!isSummarised(Place->Ty))
    return nullptr;
  if (Place->is(Op::LocalRef))
    return Program.captured(Place->Var);
  if (Place->is(Op::GlobalRef))
    return Program.global(Place->Glob);
  if (Place->is(Op::Field))
    return Program.field(Place->op(0)->Ty, Place->Index);
  return nullptr;
}

Value Interpreter::load(Node *Place) {
  if (!isFollowed(Place->Ty))
    return {};
  Slot S = slotOf(Place);
  Value V = S == NoSlot ? Value() : Now[S];
  Summary *Always = S < FirstMemorySlot ? nullptr : summaryOf(Place);
  V.Range = V.Range.meet(Program.read(Always, Place->Ty));
  if (isSequence(Place->Ty))
    V.addBound(S, 0);
  return V;
}

void Interpreter::forgetMemory() {
  ++Epoch;
  if (!Paths.empty())
    Now.forgetMemory();
}

void Interpreter::forgetPaths(function_ref<bool(const Path &)> Matches,
                              Value &Stored) {
  for (auto [I, P] : llvm::enumerate(Paths)) {
    if (!Matches(P))
      continue;
    Slot S = FirstMemorySlot + I;
    Now[S] = {};
    Now.dropBoundsBy(S);
    Stored.dropBounds(S, S);
  }
}

void Interpreter::store(Node *Place, Value V) {
  Program.write(summaryOf(Place), V.Range);
  Slot S = slotOf(Place);
  if (S < FirstMemorySlot) {
    if (isSequence(Place->Ty)) {
      Now.dropBoundsBy(S);
      V.dropBounds(S, S);
    }
    Now[S] = V;
    return;
  }

  bool IsElement = Place->is(Op::SliceIndex) || Place->is(Op::ArrayIndex);
  if (Place->Ty->isAggregate() || Place->is(Op::Deref) ||
      (IsElement && Program.hasUnsafeSlices()) ||
      (Place->is(Op::Field) && Program.mayOverlap(Place->op(0)->Ty)))
    return forgetMemory();
  if (IsElement)
    return;
  forgetPaths(
      [&](const Path &P) {
        if (Place->is(Op::LocalRef))
          return P.Root == Place->Var;
        if (Place->is(Op::GlobalRef))
          return P.Root == Place->Glob;
        // A converted pointer reaches the same field under another type.
        return llvm::any_of(P.Fields, [&](auto Step) {
          return Step.first == Place->Index &&
                 Step.second->Kind == Place->Ty->Kind;
        });
      },
      V);
  if (S != NoSlot)
    Now[S] = V;
}

void Interpreter::declare(Local *Var, Value V) {
  if (isSummarised(Var->Ty))
    Program.write(Program.captured(Var), V.Range);
  if (!isFollowed(Var->Ty) || (Program.sharing(Var) & Volatile) ||
      Now.Variables.size() == FirstMemorySlot)
    return forgetPaths([&](const Path &P) { return P.Root == Var; }, V);

  Slot S = VariableSlots[Var] = Now.Variables.size();
  if (isSequence(Var->Ty)) {
    // Bounds may still name a variable that had this slot before.
    Now.dropBoundsBy(S);
    V.dropBounds(S, S);
  }
  Now.Variables.push_back(V);
}

void Interpreter::declare(Node *Target, Value V) {
  if (!Target->is(Op::Def))
    return;
  V.Range = V.Range.meet(anyOf(Target->Var->Ty).Range);
  declare(Target->Var, V);
}
