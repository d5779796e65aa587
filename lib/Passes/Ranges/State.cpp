//===- State.cpp - What is known of integers at one point of a function ---===//

#include "State.h"

using namespace goscript;
using namespace goscript::ir::ranges;

std::optional<int> Value::offsetFrom(Slot Sequence) const {
  for (Bound B : Bounds)
    if (B.Sequence == Sequence && Sequence != NoSlot)
      return B.Offset;
  return std::nullopt;
}

void Value::addBound(Slot Sequence, Wide Offset) {
  if (Sequence == NoSlot || Offset > INT16_MAX)
    return;
  Bound New{Sequence, int16_t(std::max<Wide>(Offset, INT16_MIN))};
  // It takes a free place, or else that of the loosest bound.
  Bound *Worst = Bounds;
  for (Bound &B : Bounds) {
    if (B.Sequence == Sequence) {
      B.Offset = std::min(B.Offset, New.Offset);
      return;
    }
    if (Worst->Sequence != NoSlot &&
        (B.Sequence == NoSlot || B.Offset >= Worst->Offset))
      Worst = &B;
  }
  *Worst = New;
}

void Value::boundBy(const Value &Other, Wide Offset) {
  for (Bound B : Other.Bounds)
    addBound(B.Sequence, B.Offset + Offset);
}

void Value::dropBounds(Slot First, Slot Last) {
  for (Bound &B : Bounds)
    if (B.Sequence >= First && B.Sequence <= Last)
      B = {};
}

bool Value::join(const Value &Other) {
  bool Changed = !Other.Range.within(Range);
  Range = Range.join(Other.Range);
  for (Bound &B : Bounds) {
    if (B.Sequence == NoSlot)
      continue;
    std::optional<int> Offset = Other.offsetFrom(B.Sequence);
    if (Offset && *Offset <= B.Offset)
      continue;
    Changed = true;
    B = Offset ? Bound{B.Sequence, int16_t(*Offset)} : Bound{};
  }
  return Changed;
}

Value &State::operator[](Slot S) {
  if (!isMemory(S))
    return Variables[S];
  size_t Index = S - FirstMemorySlot;
  if (Index >= Memory.size())
    Memory.resize(Index + 1);
  return Memory[Index];
}

void State::dropBoundsBy(Slot Sequence) {
  for (auto *Values : {&Variables, &Memory})
    for (Value &V : *Values)
      V.dropBounds(Sequence, Sequence);
}

void State::forgetMemory() {
  Memory.clear();
  for (Value &V : Variables)
    V.dropBounds(FirstMemorySlot, NoSlot);
}

void State::keepVariables(size_t Count) {
  if (Variables.size() > Count)
    Variables.truncate(Count);
}

static void joinCommon(SmallVectorImpl<Value> &Into, ArrayRef<Value> From) {
  Into.truncate(std::min(Into.size(), From.size()));
  for (size_t I = 0, E = Into.size(); I != E; ++I)
    Into[I].join(From[I]);
}

void State::join(State &&Other) {
  if (!Other.Live)
    return;
  if (Live) {
    joinCommon(Variables, Other.Variables);
    joinCommon(Memory, Other.Memory);
  } else {
    *this = std::move(Other);
  }
  // NOLINTNEXTLINE(bugprone-use-after-move): callers reuse it as a dead state.
  Other.Live = false;
}
