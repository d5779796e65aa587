//===- Expressions.cpp - Evaluates expressions, and marks the safe ones ---===//

#include "Interpreter.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::ranges;

void Interpreter::mark(Node *N, NodeFlag Flag, bool Holds) {
  if (Marking)
    N->Flags = Holds ? N->Flags | Flag : N->Flags & ~Flag;
}

Value Interpreter::evaluate(Node *N) {
  switch (N->Kind) {
  case Op::Const:
    return isFollowed(N->Ty) ? Interval::ofConstant(N) : Anything;
  case Op::Zero:
    return Interval{0, 0};
  case Op::Field:
    evaluate(N->op(0));
    [[fallthrough]];
  case Op::LocalRef:
  case Op::GlobalRef:
    return load(N);
  case Op::Retype:
  case Op::StringLen:
  case Op::SliceLen:
    return evaluate(N->op(0));

  case Op::Convert:
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
  case Op::Rem:
  case Op::Neg:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::BitClear:
  case Op::BitNot:
  case Op::Shl:
  case Op::Shr:
  case Op::Min:
  case Op::Max:
    return N->op(0)->Ty->isInteger() ? evaluateArithmetic(N) : evaluateOther(N);

  case Op::LogicalAnd:
  case Op::LogicalOr: {
    State Other = branch(N);
    Now.join(std::move(Other));
    return {};
  }
  case Op::Cond: {
    State Other = branch(N->op(0));
    Value Result = evaluate(N->op(1));
    std::swap(Now, Other);
    Result.join(evaluate(N->op(2)));
    Now.join(std::move(Other));
    return Result;
  }

  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::StringIndex:
    return evaluateIndex(N);
  case Op::SliceSlice:
  case Op::StringSlice:
    return evaluateSlicing(N);

  case Op::Await:
  case Op::Call:
  case Op::CallValue:
  case Op::CallMethod: {
    Values Results = evaluateAll(N);
    return Results.empty() ? Value() : Results[0];
  }
  default:
    return evaluateOther(N);
  }
}

Interpreter::Values Interpreter::evaluateAll(Node *N) {
  if (N->is(Op::Await))
    return evaluateAll(N->op(0));
  if (N->has(Calls))
    return evaluateCall(N);
  Values Results;
  if (N->is(Op::TupleMake))
    evaluateOperands(N, Results);
  else
    Results.push_back(evaluate(N));
  return Results;
}

bool Interpreter::evaluateOperands(Node *N, Values &Operands) {
  unsigned Start = Epoch;
  for (Node *Operand : N->Ops)
    Operands.push_back(evaluate(Operand));
  if (Epoch == Start)
    return true;
  for (Value &V : Operands)
    V.dropBounds(FirstMemorySlot, NoSlot);
  return false;
}

Interpreter::Values Interpreter::evaluateCall(Node *N) {
  for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
    Interval Range = evaluate(Operand).Range;
    if (!isSummarised(Operand->Ty))
      continue;
    if (N->is(Op::Call))
      Program.write(Program.parameter(N->Func, I), Range);
    else if (N->is(Op::CallMethod))
      Program.write(Program.parameter(N->Sel, I - 1), Range);
  }
  if (!N->is(Op::Call) || !N->Func->hasDirective("pure"))
    forgetMemory();

  Values Results;
  if (N->Ty->isVoid())
    return Results;
  for (const Type *T :
       N->Ty->is(TypeKind::Tuple) ? N->Ty->Members : ArrayRef(N->Ty)) {
    unsigned I = Results.size();
    if (!isSummarised(T) || N->is(Op::CallValue))
      Results.push_back(anyOf(T));
    else
      Results.push_back(Program.read(N->is(Op::Call)
                                         ? Program.result(N->Func, I)
                                         : Program.result(N->Sel, I),
                                     T));
  }
  return Results;
}

//===--- Arithmetic -------------------------------------------------------===//

/// Carries bounds by lengths over to a result that did not wrap.
static void deriveBounds(Op Kind, const Value &A, const Value &B,
                         Value &Result) {
  bool NotNegative = A.Range.Lo >= 0;
  switch (Kind) {
  case Op::Convert:
    return Result.boundBy(A, 0);
  case Op::Add:
    Result.boundBy(A, B.Range.Hi);
    return Result.boundBy(B, A.Range.Hi);
  case Op::Sub:
    return Result.boundBy(A, -B.Range.Lo);
  case Op::Min:
    Result.boundBy(A, 0);
    return Result.boundBy(B, 0);
  case Op::Rem:
    if (B.Range.Lo >= 0)
      Result.boundBy(B, -1);
    return;
  case Op::BitAnd:
    if (B.Range.Lo >= 0)
      Result.boundBy(B, 0);
    [[fallthrough]];
  case Op::Div:
  case Op::Shr:
    if (NotNegative)
      Result.boundBy(A, 0);
    return;
  default:
    return;
  }
}

Value Interpreter::evaluateArithmetic(Node *N) {
  Values Operands;
  evaluateOperands(N, Operands);
  const Value &A = Operands.front(), &B = Operands.back();
  Interval Inputs = A.Range.join(B.Range);
  bool Reached = !A.Range.empty() && !B.Range.empty();
  if (!N->Ty->isInteger()) {
    mark(N, Exact,
         Reached && N->Ty->is(TypeKind::Float64) &&
             Inputs.within(SafeIntegers));
    return {};
  }

  Interval All = Interval::of(N->Ty);
  Value Result = compute(N->Kind, N->Ty, A.Range, B.Range);
  bool Wraps = !Result.Range.within(All);
  if (Wraps)
    Result.Range = All;
  else if (Reached)
    deriveBounds(N->Kind, A, B, Result);

  bool Shifts = N->is(Op::Shl) || N->is(Op::Shr);
  bool Doubtful =
      Shifts ? !B.Range.within({0, 63})
             : (N->is(Op::Div) || N->is(Op::Rem)) && B.Range.contains(0);
  Interval Everything = Inputs.join(Result.Range);
  bool IsExact =
      Reached && !Wraps && !Doubtful && Everything.within(SafeIntegers);
  mark(N, Exact, IsExact);
  // A remainder of a number that is really large is better turned into an
  // int32.
  bool MayGiveNegativeZero =
      N->is(Op::Mul) || N->is(Op::Div) ||
      (N->is(Op::Rem) && (A.Range.Stepped || A.Range.within(Int32s)));
  bool WorksOnBits = N->Ty->isWord() &&
                     (N->is(Op::Shr) ? B.Range.Hi < 32
                                     : N->is(Op::BitAnd) || N->is(Op::BitOr) ||
                                           N->is(Op::BitXor));
  mark(N, Natural,
       IsExact &&
           (WorksOnBits
                ? Inputs.within(Uint32s) && !Inputs.within(Int32s)
                : MayGiveNegativeZero && N->Ty->isSigned() && Inputs.Lo >= 0));
  mark(N, Small,
       (IsExact || (Reached && N->is(Op::Convert))) &&
           Everything.within(Int32s) && (!Shifts || B.Range.Hi < 32));
  return Result;
}

//===--- Indexing and slicing ---------------------------------------------===//

/// Whether V plus Slack is at most the length of a sequence.
static bool fits(const Value &V, int Slack, const Value &Length,
                 Slot Sequence) {
  if (V.Range.empty() || Length.Range.empty() || V.Range.Lo < 0)
    return false;
  std::optional<int> Offset = V.offsetFrom(Sequence);
  return V.Range.Hi + Slack <= Length.Range.Lo ||
         (Offset && *Offset + Slack <= 0);
}

Value Interpreter::evaluateIndex(Node *N) {
  Values Operands;
  bool MemoryHeld = evaluateOperands(N, Operands);
  Node *Sequence = N->op(0);
  Value &Length = Operands[0], &Index = Operands[1];
  if (N->is(Op::ArrayIndex))
    Length = Interval{Sequence->Ty->Length, Sequence->Ty->Length};
  mark(N, InBounds, fits(Index, 1, Length, slotOf(Sequence)));

  if (Learning) {
    Index.Range = Index.Range.meet({0, Anything.Hi});
    assumeOrder(Op::Lt, N->op(1), Index, Sequence, Length, MemoryHeld);
  }
  return anyOf(N->Ty);
}

Value Interpreter::evaluateSlicing(Node *N) {
  Values Operands;
  bool MemoryHeld = evaluateOperands(N, Operands);
  const Type *T = N->op(0)->Ty;
  Value &Length = Operands[0], &Low = Operands[1], &High = Operands[2];
  bool HasHigh = !N->op(2)->is(Op::None);
  if (T->is(TypeKind::Pointer))
    Length = Interval{T->Elem->Length, T->Elem->Length};
  if (N->op(1)->is(Op::None))
    Low = Interval{0, 0};
  if (!HasHigh)
    High = Length;

  Slot Sequence = slotOf(N->op(0));
  bool Safe =
      HasHigh ? fits(High, 0, Length, Sequence) && fits(Low, 0, High, NoSlot)
              : fits(Low, 0, Length, Sequence);
  mark(N, InBounds,
       Safe && !T->is(TypeKind::Pointer) &&
           (N->is(Op::StringSlice) || N->op(3)->is(Op::None)));

  // The high bound of a slice may reach its capacity.
  Value Limit = HasHigh && T->is(TypeKind::Slice) ? anyOf(T) : Length;
  for (unsigned I : {1, 2}) {
    Operands[I].Range = Operands[I].Range.meet({0, Limit.Range.Hi});
    Operands[I].boundBy(Limit, 0);
    if (Learning)
      constrain(N->op(I), Operands[I], MemoryHeld);
  }
  Value Result =
      compute(Op::Sub, T, High.Range, Low.Range).meet(Interval::of(N->Ty));
  if (!Result.Range.empty())
    Result.boundBy(High, -Low.Range.Lo);
  return Result;
}

Value Interpreter::evaluateOther(Node *N) {
  Values Operands;
  bool MemoryHeld = evaluateOperands(N, Operands);
  Value Result = anyOf(N->Ty);
  auto Within = [&](Interval Range) { return Result.Range.meet(Range); };

  switch (N->Kind) {
  case Op::StructMake:
    for (auto [I, V] : llvm::enumerate(Operands))
      Program.write(Program.field(N->Ty, I), V.Range);
    return Result;
  case Op::SliceMake:
    Result.Range = Within(Operands[0].Range);
    Result.boundBy(Operands[0], 0);
    if (Learning)
      constrain(N->op(0), Result, MemoryHeld);
    return Result;
  case Op::SliceLit:
    return Interval{Wide(Operands.size()), Wide(Operands.size())};
  case Op::StringToBytes:
  case Op::StringFromBytes:
    return Operands[0];
  case Op::SliceCap:
    return Interval::of(N->op(0)->Ty);
  case Op::MapLen:
    return Lengths;
  case Op::ChanLen:
  case Op::ChanCap:
    return Within({0, Anything.Hi});
  case Op::StringRune:
    return Interval{0, 0x10FFFF};
  case Op::StringNext:
    Result.Range = compute(Op::Add, N->Ty, Operands[1].Range, {1, 4})
                       .meet({1, Lengths.Hi});
    Result.boundBy(Operands[0], 0);
    return Result;
  case Op::SliceCopy:
    Result.Range = Interval::of(N->op(0)->Ty);
    Result.boundBy(Operands[0], 0);
    Result.boundBy(Operands[1], 0);
    [[fallthrough]];
  case Op::Append:
  case Op::AppendAll:
  case Op::SliceClear:
    if (N->op(0)->Ty->Elem->isAggregate() || Program.hasUnsafeSlices()) {
      forgetMemory();
      Result.dropBounds(FirstMemorySlot, NoSlot);
    }
    return Result;
  default:
    if (N->has(MaySuspend) || N->is(Op::Yield))
      forgetMemory();
    return Result;
  }
}

//===--- Conditions -------------------------------------------------------===//

State Interpreter::branch(Node *N) {
  switch (N->Kind) {
  case Op::Not: {
    State Other = branch(N->op(0));
    std::swap(Now, Other);
    return Other;
  }
  case Op::LogicalAnd: {
    State Failed = branch(N->op(0));
    Failed.join(branch(N->op(1)));
    return Failed;
  }
  case Op::LogicalOr: {
    State Held = branch(N->op(0));
    std::swap(Now, Held);
    State Failed = branch(N->op(1));
    Now.join(std::move(Held));
    return Failed;
  }
  case Op::Eq:
  case Op::Ne:
  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge:
    if (N->op(0)->Ty->isInteger())
      break;
    [[fallthrough]];
  default:
    evaluate(N);
    return Now;
  }

  Values Operands;
  bool MemoryHeld = evaluateOperands(N, Operands);
  auto Assume = [&](Op Kind, unsigned Left) {
    assumeOrder(Kind, N->op(Left), Operands[Left], N->op(!Left),
                Operands[!Left], MemoryHeld);
  };
  // With its sides in this order, the test is `==`, `!=`, `<` or `<=`.
  unsigned Left = N->is(Op::Gt) || N->is(Op::Ge);
  Op Kind = N->is(Op::Gt) ? Op::Lt : N->is(Op::Ge) ? Op::Le : N->Kind;
  State Other = Now;
  Assume(Kind == Op::Eq   ? Op::Ne
         : Kind == Op::Ne ? Op::Eq
         : Kind == Op::Lt ? Op::Le
                          : Op::Lt,
         !Left);
  std::swap(Now, Other);
  Assume(Kind, Left);
  return Other;
}

/// The range without a value, if that is at one of its ends.
static Interval without(Interval Range, Interval Excluded) {
  if (!Excluded.isSingle())
    return Range;
  return {Range.Lo + (Range.Lo == Excluded.Lo),
          Range.Hi - (Range.Hi == Excluded.Lo)};
}

void Interpreter::assumeOrder(Op Kind, Node *Left, Value A, Node *Right,
                              Value B, bool MemoryHeld) {
  Interval OldA = A.Range, OldB = B.Range;
  if (OldA.empty() || OldB.empty()) {
    A.Range = B.Range = {};
  } else if (Kind == Op::Ne) {
    A.Range = without(OldA, OldB);
    B.Range = without(OldB, OldA);
  } else if (Kind == Op::Eq) {
    A.Range = B.Range = OldA.meet(OldB);
    A.boundBy(B, 0);
    B.boundBy(A, 0);
  } else {
    int Gap = Kind == Op::Lt;
    A.Range.Hi = std::min(OldA.Hi, OldB.Hi - Gap);
    B.Range.Lo = std::max(OldB.Lo, OldA.Lo + Gap);
    A.boundBy(B, -Gap);
  }
  constrain(Left, A, MemoryHeld);
  constrain(Right, B, MemoryHeld);
}

void Interpreter::constrain(Node *N, Value Known, bool MemoryHeld) {
  switch (N->Kind) {
  case Op::Retype:
  case Op::StringLen:
  case Op::SliceLen:
    return constrain(N->op(0), Known, MemoryHeld);

  // These map different operands to different results, even where they wrap. So
  // if undoing one stays inside the operand's type, it gives the operand.
  case Op::Convert:
    if (const Type *From = N->op(0)->Ty; From->isInteger() &&
                                         From->bits() <= N->Ty->bits() &&
                                         Known.Range.within(Interval::of(From)))
      constrain(N->op(0), Known, MemoryHeld);
    return;
  case Op::Add:
  case Op::Sub: {
    if (!N->Ty->isInteger() || !N->op(1)->is(Op::Const))
      return;
    Wide Change = Interval::ofConstant(N->op(1)).Lo * (N->is(Op::Add) ? -1 : 1);
    Value Operand = Interval{Known.Range.Lo + Change, Known.Range.Hi + Change};
    Operand.boundBy(Known, Change);
    if (Operand.Range.within(Interval::of(N->Ty)))
      constrain(N->op(0), Operand, MemoryHeld);
    return;
  }

  case Op::LocalRef:
  case Op::GlobalRef:
  case Op::Field:
    if (Slot S = slotOf(N); S != NoSlot && (MemoryHeld || !isMemory(S))) {
      Value &V = Now[S];
      V.Range = V.Range.meet(Known.Range);
      Known.dropBounds(S, S);
      V.boundBy(Known, 0);
    }
    return;
  default:
    return;
  }
}
