//===- Interpreter.cpp - The dispatch loop --------------------------------===//

#include "Natives.h"
#include "Races.h"
#include "llvm/Support/Compiler.h"
#include <cmath>

using namespace goscript;
using namespace goscript::vm;

namespace {

template <size_t Size> struct Bytes {
  char Data[Size];
};

/// Copies a word at a time, which lets the processor forward the stores that
/// have just made those words.
template <size_t Size> void copyWords(char *To, const char *From) {
  uint64_t Words[Size / 8];
  for (size_t I = 0; I < Size / 8; ++I) {
    Words[I] = read<uint64_t>(From + 8 * I);
    asm("" : "+r"(Words[I]));
  }
  for (size_t I = 0; I < Size / 8; ++I)
    write(To + 8 * I, Words[I]);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void copyAny(char *To, const char *From,
                                          uint64_t Size) {
  switch (Size) {
  case 1:
    *To = *From;
    return;
  case 8:
    return copyWords<8>(To, From);
  case 16:
    return copyWords<16>(To, From);
  case 24:
    return copyWords<24>(To, From);
  case 32:
    return copyWords<32>(To, From);
  default:
    std::memmove(To, From, Size);
  }
}

bool sameString(const char *A, const char *B) {
  return read<String>(A).ref() == read<String>(B).ref();
}

int64_t increment(char *Register) {
  uint64_t Value = read<uint64_t>(Register) + 1;
  write(Register, Value);
  return Value;
}

int64_t toInt64(double X) {
  return std::fabs(X) < 0x1p63 ? int64_t(X) : INT64_MIN;
}

LLVM_ATTRIBUTE_NOINLINE void faultOnIndex(Machine &M, int64_t Index,
                                          uint64_t Length) {
  if (Index < 0 && !M.P.site(M.G->Top.At).Detail)
    return M.fault("index out of range [" + Twine(Index) + "]");
  M.fault("index out of range [" + Twine(uint64_t(Index)) + "] with length " +
          Twine(Length));
}

} // namespace

// Registers, by the operand that names them.
#define AT(Operand) (FP + I->Operand)
#define GET(Type, Operand) read<Type>(AT(Operand))
#define INT(Operand) GET(int64_t, Operand)
#define UINT(Operand) GET(uint64_t, Operand)
#define F64(Operand) GET(double, Operand)
#define F32(Operand) GET(float, Operand)
#define LENGTH(Operand) read<uint64_t>(AT(Operand) + offsetof(Slice, Len))

#define DISPATCH() goto *Table[unsigned(I->Code)]
#define NEXT()                                                                 \
  do {                                                                         \
    ++I;                                                                       \
    DISPATCH();                                                                \
  } while (false)

/// Brings the machine up to date for code that may collect, panic or switch.
#define SAVE() (G->Top = {FP, I}, this->Fuel = Fuel)
#define ENSURE_STACK(Size)                                                     \
  if (LLVM_UNLIKELY(int64_t(Size) > StackEnd - FP)) {                          \
    SAVE();                                                                    \
    reserveStack(Size);                                                        \
    FP = G->Top.Base;                                                          \
    StackEnd = G->StackEnd;                                                    \
  }
/// A step before which the goroutine can be pre-empted.
#define STEP(Cost)                                                             \
  if (LLVM_UNLIKELY((Fuel -= Cost) < 0)) {                                     \
    goto OutOfFuelInStep;                                                      \
  }
#define POINTER(Name, Operand)                                                 \
  char *Name = GET(char *, Operand);                                           \
  if (LLVM_UNLIKELY(!Name))                                                    \
  goto NilPointer
#define ELEMENT(Name, Size)                                                    \
  if (LLVM_UNLIKELY(UINT(C) >= LENGTH(B)))                                     \
    goto BadIndex;                                                             \
  char *Name = GET(char *, B) + UINT(C) * (Size)

#define RESULT(Name, Type, Value)                                              \
  Name: {                                                                      \
    write<Type>(AT(A), Value);                                                 \
    NEXT();                                                                    \
  }
#define WORD(Name, Value) RESULT(Name, uint64_t, Value)
#define FLOAT32(Name, Value) WORD(Name, std::bit_cast<uint32_t>(float(Value)))
#define JUMP(Name, Condition)                                                  \
  Name: {                                                                      \
    if (!(Condition))                                                          \
      NEXT();                                                                  \
    if (LLVM_UNLIKELY((Fuel -= I->X) < 0))                                     \
      goto OutOfFuelInLoop;                                                    \
    I += I->C;                                                                 \
    DISPATCH();                                                                \
  }
#define LOAD(Name, Type)                                                       \
  Name: {                                                                      \
    POINTER(From, B);                                                          \
    write<uint64_t>(AT(A), read<Type>(From + I->C));                           \
    NEXT();                                                                    \
  }
#define STORE(Name, Size)                                                      \
  Name: {                                                                      \
    STEP(1);                                                                   \
    POINTER(To, B);                                                            \
    write(To + I->C, GET(Bytes<Size>, A));                                     \
    NEXT();                                                                    \
  }
#define INDEX(Name, Type)                                                      \
  Name: {                                                                      \
    ELEMENT(From, sizeof(Type));                                               \
    write<uint64_t>(AT(A), read<Type>(From));                                  \
    NEXT();                                                                    \
  }
#define SET_INDEX(Name, Size)                                                  \
  Name: {                                                                      \
    STEP(1);                                                                   \
    ELEMENT(To, Size);                                                         \
    write(To, GET(Bytes<Size>, A));                                            \
    NEXT();                                                                    \
  }
#define DIVIDE(Name, Value)                                                    \
  Name: {                                                                      \
    if (LLVM_UNLIKELY(!UINT(C)))                                               \
      goto DivisionByZero;                                                     \
    write<uint64_t>(AT(A), Value);                                             \
    NEXT();                                                                    \
  }
#define SHIFT(Name, Value, Beyond)                                             \
  Name: {                                                                      \
    if (LLVM_UNLIKELY(INT(C) < 0 && I->X))                                     \
      goto NegativeShift;                                                      \
    write<uint64_t>(AT(A), UINT(C) < 64 ? Value : Beyond);                     \
    NEXT();                                                                    \
  }
#define ENTER(Entry)                                                           \
  do {                                                                         \
    ENSURE_STACK(I->B + SmallFrame);                                           \
    FP += I->B;                                                                \
    write(FP, I + 1);                                                          \
    I = Entry;                                                                 \
    DISPATCH();                                                                \
  } while (false)
#define RETURN(Name, CopyResults)                                              \
  Name: {                                                                      \
    const Instr *Back = read<const Instr *>(FP);                               \
    char *Caller = FP - Back[-1].B;                                            \
    CopyResults;                                                               \
    FP = Caller;                                                               \
    I = Back;                                                                  \
    DISPATCH();                                                                \
  }

/// Runs G until it panics, runs out of fuel, is interrupted by a native or is
/// stopped by the monitor.
void Machine::interpret() {
  static const void *const Handlers[] = {
#define VM_OP(Name, Spelling, Operands) &&Name,
#include "Opcodes.def"
  };
  static const void *const Watched[] = {
#define VM_OP(Name, Spelling, Operands) &&Watch,
#include "Opcodes.def"
  };
  const void *const *const Table = Races || Watcher ? Watched : Handlers;
  const Instr *I = G->Next;
  char *FP = G->Top.Base, *StackEnd = G->StackEnd;
  int64_t Fuel = this->Fuel;
  if (std::exchange(G->Retries, false))
    goto Begin;
  DISPATCH();

Watch:
  if (Watcher) {
    if (LLVM_UNLIKELY(Executed >= Watcher->StopAt ||
                      Watcher->Traps[I - P.Code.data()] & Watcher->TrapMask)) {
      SAVE();
      G->Next = I;
      if ((Stopped = Watcher->stopsHere()))
        return;
    }
    ++Executed;
  }
Begin:
  if (Races) {
    SAVE();
    Races->beforeInstruction();
  }
  goto *Handlers[unsigned(I->Code)];

  WORD(Const, I->wide())
  RESULT(Static, char *, Statics + I->B)
  RESULT(String, vm::String, (vm::String{Statics + I->B, I->C}))
  RESULT(Type, const Layout *, P.Layouts[I->B])
  WORD(Move, UINT(B))
Clear:
  if (I->B == 16)
    write(AT(A), Bytes<16>());
  else
    std::memset(AT(A), 0, I->B);
  NEXT();
Move16:
  copyWords<16>(AT(A), AT(B));
  NEXT();
Move24:
  copyWords<24>(AT(A), AT(B));
  NEXT();
MoveBytes:
  copyAny(AT(A), AT(B), I->C);
  NEXT();

  WORD(ExtendI8, GET(int8_t, B))
  WORD(ExtendU8, GET(uint8_t, B))
  WORD(ExtendI16, GET(int16_t, B))
  WORD(ExtendU16, GET(uint16_t, B))
  WORD(ExtendI32, GET(int32_t, B))
  WORD(ExtendU32, GET(uint32_t, B))

  LOAD(LoadI8, int8_t)
  LOAD(LoadU8, uint8_t)
  LOAD(LoadI16, int16_t)
  LOAD(LoadU16, uint16_t)
  LOAD(LoadI32, int32_t)
  LOAD(LoadU32, uint32_t)
  LOAD(Load, uint64_t)
Load16: {
  POINTER(From, B);
  copyWords<16>(AT(A), From + I->C);
  NEXT();
}
Load24: {
  POINTER(From, B);
  copyWords<24>(AT(A), From + I->C);
  NEXT();
}
LoadBytes: {
  POINTER(From, B);
  copyAny(AT(A), From, I->C);
  NEXT();
}
  WORD(LoadGlobal, read<uint64_t>(Statics + I->B))
LoadGlobal24:
  copyWords<24>(AT(A), Statics + I->B);
  NEXT();

  STORE(Store1, 1)
  STORE(Store2, 2)
  STORE(Store4, 4)
  STORE(Store, 8)
Store16: {
  STEP(1);
  POINTER(To, B);
  copyWords<16>(To + I->C, AT(A));
  NEXT();
}
Store24: {
  STEP(1);
  POINTER(To, B);
  copyWords<24>(To + I->C, AT(A));
  NEXT();
}
StoreBytes: {
  STEP(1);
  POINTER(To, B);
  copyAny(To, AT(A), I->C);
  NEXT();
}
StoreGlobal:
  STEP(1);
  write(Statics + I->B, UINT(A));
  NEXT();

Offset: {
  POINTER(Start, B);
  write(AT(A), Start + I->C);
  NEXT();
}
NilCheck:
  if (LLVM_UNLIKELY(!UINT(A)))
    goto NilPointer;
  NEXT();
Bound:
  if (LLVM_LIKELY(UINT(A) < uint64_t(I->wide())))
    NEXT();
  SAVE();
  return faultOnIndex(*this, INT(A), I->wide());
Element: {
  POINTER(Start, B);
  write(AT(A), Start + UINT(C) * I->X);
  NEXT();
}
IndexAddress: {
  ELEMENT(Address, I->X);
  write(AT(A), Address);
  NEXT();
}
  INDEX(IndexU8, uint8_t)
  INDEX(IndexI32, int32_t)
  INDEX(IndexU32, uint32_t)
  INDEX(Index, uint64_t)
  SET_INDEX(SetIndex1, 1)
  SET_INDEX(SetIndex4, 4)
  SET_INDEX(SetIndex, 8)
Substring: {
  uint64_t Low = UINT(C), High = read<uint64_t>(AT(C) + 8);
  if (LLVM_UNLIKELY(High > LENGTH(B) || Low > High)) {
    SAVE();
    return faultOnBounds(*this, {Low, High}, LENGTH(B), true);
  }
  // A pointer past the end would keep the next block alive.
  write(AT(A), GET(char *, B) + (Low == High ? 0 : Low));
  write(AT(A) + offsetof(Slice, Len), High - Low);
  NEXT();
}
Subslice: {
  uint64_t Low = UINT(C), High = read<uint64_t>(AT(C) + 8);
  uint64_t Cap = read<uint64_t>(AT(B) + offsetof(Slice, Cap));
  if (LLVM_UNLIKELY(High > Cap || Low > High)) {
    SAVE();
    return faultOnBounds(*this, {Low, High}, Cap, false);
  }
  write(AT(A), GET(char *, B) + (Low == Cap ? 0 : Low * I->X));
  write(AT(A) + offsetof(Slice, Len), High - Low);
  write(AT(A) + offsetof(Slice, Cap), Cap - Low);
  NEXT();
}
Append: {
  Slice S;
  copyWords<24>(reinterpret_cast<char *>(&S), AT(B));
  if (LLVM_UNLIKELY(S.Len == S.Cap)) {
    SAVE();
    Pinned.clear();
    S = growSlice(*this, S, uint64_t(S.Len) + 1, *P.Layouts[P.site(I).Detail]);
    if (Interrupted)
      return;
  }
  copyAny(S.Data + S.Len++ * I->X, AT(C), I->X);
  write(AT(A), S);
  NEXT();
}

NewZero:
New: {
  const Layout &Type = *P.Layouts[I->C];
  char *Block = nullptr;
  if (Type.Size - 1 < 64 && !UntilCollection)
    Block = Memory.allocate(Type.Order, Type.Id);
  if (LLVM_LIKELY(Block)) {
    write(Block, Bytes<16>());
    if (Type.Order > 0)
      write(Block + 16, Bytes<16>());
    if (Type.Order > 1)
      write(Block + 32, Bytes<32>());
  } else {
    SAVE();
    Pinned.clear();
    Block = allocate(Type);
  }
  if (I->Code == Opcode::New)
    copyAny(Block, AT(B), Type.Size);
  write(AT(A), Block);
  NEXT();
}

  WORD(Add, UINT(B) + UINT(C))
  WORD(Sub, UINT(B) - UINT(C))
  WORD(Mul, UINT(B) * UINT(C))
  DIVIDE(Div, INT(C) == -1 ? -UINT(B) : INT(B) / INT(C))
  DIVIDE(DivU, UINT(B) / UINT(C))
  DIVIDE(Rem, INT(C) == -1 ? 0 : INT(B) % INT(C))
  DIVIDE(RemU, UINT(B) % UINT(C))
  WORD(And, UINT(B) & UINT(C))
  WORD(Or, UINT(B) | UINT(C))
  WORD(Xor, UINT(B) ^ UINT(C))
  WORD(AndNot, UINT(B) & ~UINT(C))
  SHIFT(Shl, UINT(B) << UINT(C), 0)
  SHIFT(Shr, INT(B) >> UINT(C), INT(B) >> 63)
  SHIFT(ShrU, UINT(B) >> UINT(C), 0)
  WORD(Neg, -UINT(B))
  WORD(AddK, UINT(B) + I->C)
  WORD(MulK, UINT(B) * I->C)
  WORD(DivK, INT(B) / I->C)
  WORD(RemK, INT(B) % I->C)
  WORD(AndK, INT(B) & I->C)
  WORD(OrK, INT(B) | I->C)
  WORD(XorK, INT(B) ^ I->C)
  WORD(ShlK, UINT(B) << I->C)
  WORD(ShrK, INT(B) >> I->C)
  WORD(ShrUK, UINT(B) >> I->C)

  RESULT(AddF64, double, F64(B) + F64(C))
  RESULT(SubF64, double, F64(B) - F64(C))
  RESULT(MulF64, double, F64(B) * F64(C))
  RESULT(DivF64, double, F64(B) / F64(C))
  RESULT(NegF64, double, -F64(B))
  RESULT(SqrtF64, double, std::sqrt(F64(B)))
  RESULT(AbsF64, double, std::fabs(F64(B)))
  FLOAT32(AddF32, F32(B) + F32(C))
  FLOAT32(SubF32, F32(B) - F32(C))
  FLOAT32(MulF32, F32(B) * F32(C))
  FLOAT32(DivF32, F32(B) / F32(C))
  FLOAT32(NegF32, -F32(B))
  RESULT(F32ToF64, double, F32(B))
  FLOAT32(F64ToF32, F64(B))
  RESULT(I64ToF64, double, INT(B))
  RESULT(U64ToF64, double, UINT(B))
  FLOAT32(I64ToF32, INT(B))
  FLOAT32(U64ToF32, UINT(B))
  WORD(F64ToI32, std::fabs(F64(B)) < 0x1p31 ? int32_t(F64(B)) : INT32_MIN)
  WORD(F64ToI64, toInt64(F64(B)))
  WORD(F64ToU64,
       F64(B) >= 0x1p63 && F64(B) < 0x1p64 ? uint64_t(F64(B)) : toInt64(F64(B)))

  JUMP(Jump, true)
  JUMP(JumpEq, INT(A) == INT(B))
  JUMP(JumpNe, INT(A) != INT(B))
  JUMP(JumpLt, INT(A) < INT(B))
  JUMP(JumpLe, INT(A) <= INT(B))
  JUMP(JumpLtU, UINT(A) < UINT(B))
  JUMP(JumpLeU, UINT(A) <= UINT(B))
  JUMP(JumpEqK, INT(A) == I->B)
  JUMP(JumpNeK, INT(A) != I->B)
  JUMP(JumpLtK, INT(A) < I->B)
  JUMP(JumpLeK, INT(A) <= I->B)
  JUMP(JumpGtK, INT(A) > I->B)
  JUMP(JumpGeK, INT(A) >= I->B)
  JUMP(CountUp, increment(AT(A)) < INT(B))
  JUMP(JumpEqF64, F64(A) == F64(B))
  JUMP(JumpNeF64, F64(A) != F64(B))
  JUMP(JumpLtF64, F64(A) < F64(B))
  JUMP(JumpLeF64, F64(A) <= F64(B))
  JUMP(JumpNotLtF64, !(F64(A) < F64(B)))
  JUMP(JumpNotLeF64, !(F64(A) <= F64(B)))
  JUMP(JumpEqString, sameString(AT(A), AT(B)))
  JUMP(JumpNeString, !sameString(AT(A), AT(B)))
  JUMP(JumpIsType, GET(const Layout *, A) == P.Layouts[I->B])
  JUMP(JumpNotType, GET(const Layout *, A) != P.Layouts[I->B])
Table:
  I += 1 + std::min<uint64_t>(UINT(A) - I->B, I->C);
  I += I->C;
  DISPATCH();

Call:
  STEP(CallCost);
  ENTER(I + I->C);
CallValue: {
  STEP(CallCost);
  POINTER(Callee, C);
  write(AT(B) + ClosureSlot, Callee);
  ENTER(read<Closure>(Callee).Entry);
}
CallMethod: {
  STEP(CallCost);
  const Layout *Type = read<const Layout *>(AT(B) + ClosureSlot);
  if (LLVM_UNLIKELY(!Type))
    goto NilPointer;
  if (LLVM_LIKELY(size_t(I->C) < Type->Dispatch.size() && Type->Dispatch[I->C]))
    ENTER(Type->Dispatch[I->C]);
  SAVE();
  fatal("method " + P.Selectors[I->C]->Name + " of " + Type->name() +
        " is not in the program");
}
Native:
  SAVE();
  G->Next = I + 1;
  Pinned.clear();
  Natives[I->X].Run(*this, AT(B));
  Fuel = this->Fuel;
  if (LLVM_LIKELY(!Interrupted))
    NEXT();
  return;
  RETURN(Return0, )
  RETURN(Return8, write(Caller + Back[-1].A, UINT(A)))
  RETURN(ReturnBytes, copyAny(Caller + Back[-1].A, AT(A), I->B))
Reserve:
  ENSURE_STACK(I->A);
  NEXT();
Captures:
  copyAny(AT(A), read<char *>(FP + ClosureSlot) + sizeof(Closure), I->B);
  NEXT();
Unbox: {
  const Layout &Type = *P.Layouts[I->B];
  ENSURE_STACK(FirstParam + Type.registerSize() + I->A);
  const char *Receiver = read<char *>(FP + FirstParam);
  moveBytes(FP + FirstParam + Type.registerSize(), FP + FirstParam + 8, I->A);
  Type.load(FP + FirstParam, Receiver);
  I += I->C;
  DISPATCH();
}

DeferScope: {
  SAVE();
  Pinned.clear();
  auto *Scope = allocate<vm::DeferScope>(FourWords);
  *Scope = {G->Scopes, nullptr, uint64_t(FP - G->Stack), I + I->C};
  write(AT(A), G->Scopes = Scope);
  NEXT();
}
Defer: {
  SAVE();
  Pinned.clear();
  auto *Scope = GET(vm::DeferScope *, B);
  auto *Added = allocate<Deferred>(TwoPointers);
  *Added = {GET(Closure *, A), Scope->Calls};
  Scope->Calls = Added;
  NEXT();
}
NextDeferred: {
  auto *Scope = GET(vm::DeferScope *, B);
  if (Deferred *Last = Scope->Calls) {
    Scope->Calls = Last->Next;
    write(AT(A), Last->Callee);
    NEXT();
  }
  G->Scopes = Scope->Outer;
  I += I->C;
  DISPATCH();
}

OutOfFuelInLoop:
  G->Next = I + I->C;
  SAVE();
  return refuel();
OutOfFuelInStep:
  G->Next = I;
  G->Retries = true;
  SAVE();
  return refuel();
NilPointer:
  SAVE();
  return faultOnNil();
BadIndex:
  SAVE();
  return faultOnIndex(*this, INT(C), LENGTH(B));
DivisionByZero:
  SAVE();
  return fault("integer divide by zero");
NegativeShift:
  SAVE();
  return fault("negative shift amount");
}
