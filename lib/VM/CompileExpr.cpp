//===- CompileExpr.cpp - Expressions --------------------------------------===//

#include "Compiler.h"
#include "Natives.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::vm;

/// Looks through operations that leave the bytes as they are.
static const Node *unchanged(const Node *N) {
  for (;; N = N->op(0)) {
    bool Widens = N->is(Op::Convert) && N->Ty->isInteger() &&
                  N->Ty->size() == 8 && N->op(0)->Ty->isInteger();
    if (!Widens && !N->is(Op::Copy) && !N->is(Op::Retype) &&
        !N->is(Op::UnsafeFrom) && !N->is(Op::UnsafeTo) &&
        !N->is(Op::UnsafeAddress))
      return N;
  }
}

void FunctionCompiler::into(const Node *N, Reg To) {
  Temporaries Scope(*this);
  N = unchanged(N);
  llvm::SaveAndRestore Here(Loc, N->Loc ? N->Loc : Loc);
  operation(N, To);
}

Reg FunctionCompiler::push(const Node *N) {
  Reg R = reserve(N->Ty);
  into(N, R);
  keep(R, N->Ty);
  return R;
}

Reg FunctionCompiler::pushInteger(int64_t Value) {
  Reg R = reserve(8);
  emitWide(Opcode::Const, R, Value);
  return R;
}

Reg FunctionCompiler::value(const Node *N) {
  const Node *Inner = unchanged(N), *Root = Inner;
  bool IsLength = Inner->is(Op::SliceLen) || Inner->is(Op::StringLen);
  if (IsLength)
    Root = Inner = Inner->op(0);
  while (Root->is(Op::Field))
    Root = Root->op(0);
  if (Root->is(Op::LocalRef) && !Vars.isBoxed(Root->Var))
    if (std::optional<Reg> R = asRegister(place(Inner), Inner->Ty))
      return *R + (IsLength ? offsetof(Slice, Len) : 0);
  return push(N);
}

void FunctionCompiler::emitNative(StringRef Name, Reg To, Reg Arguments,
                                  const ir::Type *Subject) {
  std::optional<uint16_t> Index = findNative(Name);
  if (!Index)
    return Whole.reportMissing(Loc, Name, P.Functions[Id].Name);
  emit(Opcode::Native, To, Arguments, Subject ? layout(Subject)->Id : 0,
       *Index);
}

void FunctionCompiler::native(StringRef Name, Reg To,
                              ArrayRef<Node *> Arguments,
                              const ir::Type *Subject) {
  if (Arguments.size() == 1)
    return emitNative(Name, To, value(Arguments[0]), Subject);
  Reg First = Top;
  for (const Node *Argument : Arguments)
    push(Argument);
  emitNative(Name, To, First, Subject);
}

/// A number or boolean as it is in a register.
static uint64_t bitsOf(const Node *N) {
  if (N->Ty->is(TypeKind::Float32))
    return std::bit_cast<uint32_t>(float(N->Value->Float));
  return N->Ty->isFloat() ? std::bit_cast<uint64_t>(N->Value->Float)
                          : N->Value->Bits;
}

void FunctionCompiler::constant(const Node *N, Reg To) {
  StringRef Bytes = N->Value->Bytes;
  if (!N->Ty->is(TypeKind::String))
    emitWide(Opcode::Const, To, bitsOf(N));
  else if (Bytes.empty())
    clear(To, sizeof(String));
  else
    emit(Opcode::String, To, Whole.constant(Bytes), Bytes.size());
}

void FunctionCompiler::aggregate(const Node *N, Reg To) {
  bool IsArray = N->is(Op::ArrayMake);
  if (IsArray && N->Ops.size() < N->Ty->Length)
    clear(To, registerSize(N->Ty));
  for (auto [I, Part] : llvm::enumerate(N->Ops)) {
    uint64_t Size = Part->Ty->size();
    Reg At = To + (IsArray ? I * Size : layout(N->Ty)->Fields[I].Offset);
    if ((At | Size) % 8 == 0) {
      into(Part, At);
    } else {
      Temporaries Scope(*this);
      move(At, value(Part), Size);
    }
    keep(At, Part->Ty);
  }
}

void FunctionCompiler::sliceLiteral(const Node *N, Reg To) {
  const ir::Type *Elem = N->Ty->Elem;
  Reg Data = reservePointer(Opcode::NewZero, 0,
                            layout(P.M.Types.array(Elem, N->Ops.size()))->Id);
  for (auto [I, Part] : llvm::enumerate(N->Ops))
    fill({Place::Memory, Data, I * Elem->size()}, Part);
  move(To, Data, 8);
  emit(Opcode::Const, To + offsetof(Slice, Len), N->Ops.size());
  emit(Opcode::Const, To + offsetof(Slice, Cap), N->Ops.size());
}

void FunctionCompiler::slicing(const Node *N, Reg To) {
  const ir::Type *Operand = N->op(0)->Ty, *Elem = N->Ty->Elem;
  bool IsArray = Operand->is(TypeKind::Pointer);
  bool HasMax = Elem && !N->op(3)->is(Op::None);
  bool IsNative = HasMax || (Elem && Elem->size() > UINT16_MAX);
  Reg Whole = IsArray || IsNative ? push(N->op(0)) : value(N->op(0));
  if (IsArray) {
    pushInteger(Operand->Elem->Length);
    pushInteger(Operand->Elem->Length);
  }
  Reg Bounds = Top;
  uint32_t Facts = IsArray ? SlicesArray : 0;
  for (auto [I, Bound] : llvm::enumerate(N->Ops.drop_front())) {
    if (!Bound->is(Op::None)) {
      push(Bound);
      Facts |= Bound->Ty->isUnsigned() << I;
    } else if (I == 0) {
      pushInteger(0);
    } else if (I == 1) {
      move(reserve(8), Whole + offsetof(Slice, Len), 8);
    }
  }
  if (IsArray)
    emit(Opcode::NilCheck, Whole);
  if (IsNative)
    emitNative(HasMax ? "slice.slice.max" : "slice.slice", To, Whole, Elem);
  else if (Elem)
    emit(Opcode::Subslice, To, Whole, Bounds, Elem->size());
  else
    emit(Opcode::Substring, To, Whole, Bounds);
  P.Sites.back().Detail = Facts;
}

void FunctionCompiler::append(const Node *N, Reg To) {
  const Layout *Elem = layout(N->Ty->Elem);
  if (N->Ops.size() == 2 && Elem->Size <= UINT16_MAX) {
    Reg S = value(N->op(0)), Value = value(N->op(1));
    emit(Opcode::Append, To, S, Value, Elem->Size).Detail = Elem->Id;
    return;
  }
  Reg First = pushInteger(N->Ops.size() - 1);
  for (const Node *Operand : N->Ops)
    push(Operand);
  emitNative("append", To, First, Elem->Ty);
}

void FunctionCompiler::mapLiteral(const Node *N, Reg To) {
  if (N->Ops.empty())
    return emitNative("map.make", To, 0, N->Ty);
  Reg Map = reserve(8);
  emitNative("map.make", Map, 0, N->Ty);
  keep(Map, N->Ty);
  for (size_t I = 0; I < N->Ops.size(); I += 2) {
    Temporaries Scope(*this);
    push(N->op(I));
    push(N->op(I + 1));
    emitNative("map.set", 0, Map, N->Ty);
  }
  move(To, Map, 8);
}

void FunctionCompiler::receive(const Node *N, Reg To) {
  const ir::Type *Elem = N->op(0)->Ty->Elem;
  Reg Channel = value(N->op(0));
  // A sender may deliver long before this goroutine runs again.
  Reg Result = reserve(registerSize(Elem) + 8);
  if (layout(Elem)->hasPointers())
    clear(Result, registerSize(Elem));
  keep(Result, Elem);
  emitNative("chan.recv", Result, Channel, Elem);
  move(To, Result, registerSize(N->Ty));
}

void FunctionCompiler::toRaw(const Node *Value, Reg To) {
  const ir::Type *Ty = Value->Ty;
  if (layout(Ty)->Direct)
    return into(Value, To);
  if (Ty->is(TypeKind::Interface))
    return emitNative("to.raw", To, value(Value), Ty);
  if (!Value->is(Op::Const) || Ty->is(TypeKind::String))
    return allocate(To, Value);
  uint64_t Bits = bitsOf(Value);
  emit(Opcode::Static, To,
       Whole.constant(StringRef(reinterpret_cast<char *>(&Bits), 8)));
}

void FunctionCompiler::fromRaw(Reg Value, const ir::Type *Ty, Reg To) {
  if (layout(Ty)->Direct)
    move(To, Value, 8);
  else if (Ty->is(TypeKind::Interface))
    emitNative("from.raw", To, Value, Ty);
  else
    load(To, {Place::Memory, Value}, Ty);
}

void FunctionCompiler::interfaceValue(const Node *N, Reg To) {
  const ir::Type *From = N->op(0)->Ty;
  bool IsConcrete = !N->Ty->is(TypeKind::Interface);
  Reg Operand = value(N->op(0));
  if (N->is(Op::IfaceAssert)) {
    Label Holds;
    if (IsConcrete)
      jump(Holds, Opcode::JumpIsType, Operand, layout(N->Ty)->Id);
    Reg Arguments = reserve(16);
    move(Arguments, Operand, 8);
    emit(Opcode::Type, Arguments + 8, layout(From)->Id);
    emitNative("iface.assert", 0, Arguments, N->Ty);
    bind(Holds);
  }
  if (IsConcrete)
    fromRaw(Operand + offsetof(Interface, Data), N->Ty, To);
  else
    move(To, Operand, sizeof(Interface));
}

void FunctionCompiler::print(const Node *N) {
  Reg First = pushInteger(N->Ops.size());
  for (const Node *Operand : N->Ops) {
    emit(Opcode::Type, reserve(8), layout(Operand->Ty)->Id);
    push(Operand);
  }
  emitNative(info(N->Kind).Spelling, 0, First);
}

void FunctionCompiler::operation(const Node *N, Reg To) {
  StringRef Spelling = info(N->Kind).Spelling;
  const Node *First = N->Ops.empty() ? nullptr : N->op(0);
  switch (N->Kind) {
  case Op::Const:
    return constant(N, To);
  case Op::Zero:
    return clear(To, registerSize(N->Ty));
  case Op::FuncRef:
    emit(Opcode::Static, To, Whole.staticClosure(Whole.function(N->Func)));
    return;
  case Op::FuncLit:
    return closure(N->Func, To);
  case Op::StructMake:
  case Op::ArrayMake:
    return aggregate(N, To);
  case Op::TupleMake:
    for (const Node *Member : N->Ops) {
      into(Member, To);
      keep(To, Member->Ty);
      To += registerSize(Member->Ty);
    }
    return;
  case Op::Cond: {
    Label Else, End;
    branch(First, false, Else);
    into(N->op(1), To);
    jump(End);
    bind(Else);
    into(N->op(2), To);
    return bind(End);
  }
  case Op::LocalRef:
  case Op::GlobalRef:
  case Op::Deref:
  case Op::Field:
  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::StringIndex:
    return readPlace(N, To);
  case Op::AddrOf: {
    if (First->is(Op::SliceIndex) && First->Ty->size() <= UINT16_MAX) {
      Reg S = value(First->op(0)), I = value(First->op(1));
      emit(Opcode::IndexAddress, To, S, I, First->Ty->size()).Detail =
          First->op(1)->Ty->isUnsigned();
      return;
    }
    Place Where = place(First);
    // A part of a value that no variable holds.
    if (Where.Kind == Place::Register || Where.Kind == Place::Part)
      return allocate(To, First);
    return addressOf(To, Where);
  }
  case Op::New:
    return allocate(To, First);
  case Op::NilCheck: {
    Reg Operand = value(First);
    emit(Opcode::NilCheck, Operand);
    return move(To, Operand, registerSize(N->Ty));
  }

  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
  case Op::Neg:
  case Op::Rem:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::BitClear:
  case Op::BitNot:
  case Op::Shl:
  case Op::Shr:
    return arithmetic(N, To);
  case Op::Min:
  case Op::Max:
    return minOrMax(N, To);
  case Op::ComplexMake: {
    uint64_t Half = First->Ty->size();
    Reg Real = push(First);
    move(Real + Half, push(N->op(1)), Half);
    return move(To, Real, 2 * Half);
  }
  case Op::ComplexReal:
  case Op::ComplexImag:
    return extend(To, value(First) + N->is(Op::ComplexImag) * N->Ty->size(),
                  N->Ty);
  case Op::Eq:
  case Op::Ne:
  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge:
  case Op::IsNil:
  case Op::Not:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::IfaceIs: {
    Label False, End;
    branch(N, false, False);
    emit(Opcode::Const, To, 1);
    jump(End);
    bind(False);
    emit(Opcode::Const, To, 0);
    return bind(End);
  }
  case Op::Convert:
    return convert(N, To);
  case Op::Copy:
  case Op::Retype:
  case Op::UnsafeFrom:
  case Op::UnsafeTo:
  case Op::UnsafeAddress:
  case Op::UnsafeFromAddress:
    return into(First, To);

  case Op::StringLen:
  case Op::SliceLen:
  case Op::SliceCap:
  case Op::UnsafeSliceData:
  case Op::UnsafeStringData: {
    Place Where = place(First);
    Where.Offset += N->is(Op::SliceCap)        ? offsetof(Slice, Cap)
                    : N->Ty->is(TypeKind::Int) ? offsetof(Slice, Len)
                                               : offsetof(Slice, Data);
    return load(To, Where, N->Ty);
  }
  case Op::StringSlice:
  case Op::SliceSlice:
    return slicing(N, To);
  case Op::SliceMake: {
    Reg Length = push(First);
    if (N->op(1)->is(Op::None))
      move(reserve(8), Length, 8);
    else
      push(N->op(1));
    return emitNative(Spelling, To, Length, N->Ty->Elem);
  }
  case Op::SliceLit:
    return sliceLiteral(N, To);
  case Op::Append:
    return append(N, To);
  case Op::MapMake:
    return mapLiteral(N, To);
  case Op::ChanRecv:
  case Op::ChanRecvOk:
    return receive(N, To);

  case Op::StringFromRune:
  case Op::StringFromBytes:
  case Op::StringFromRunes:
  case Op::StringToBytes:
  case Op::StringToRunes:
  case Op::StringRune:
  case Op::StringNext:
  case Op::UnsafeString:
  case Op::MapLen:
  case Op::MapClear:
  case Op::ChanLen:
  case Op::ChanCap:
  case Op::ChanClose:
    return native(Spelling, To, N->Ops);
  case Op::SliceToArray:
  case Op::AppendAll:
  case Op::ChanMake:
  case Op::UnsafeSlice:
    return native(Spelling, To, N->Ops, N->Ty->Elem);
  case Op::SliceCopy:
  case Op::SliceClear:
  case Op::ChanSend:
    return native(Spelling, To, N->Ops, First->Ty->Elem);
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapSet:
  case Op::MapDelete:
    return native(Spelling, To, N->Ops, First->Ty);

  case Op::IfaceMake:
    toRaw(First, To + offsetof(Interface, Data));
    emit(Opcode::Type, To, layout(First->Ty)->Id);
    return;
  case Op::IfaceValue:
  case Op::IfaceAssert:
    return interfaceValue(N, To);
  case Op::TypeDescriptor:
    emit(Opcode::Type, To, layout(N->TypeArg)->Id);
    return;
  case Op::UnsafeAdd: {
    Reg Pointer = value(First);
    emit(Opcode::Add, To, Pointer, value(N->op(1)));
    return;
  }

  case Op::Call:
  case Op::CallValue:
  case Op::CallMethod:
    return call(N, To);
  case Op::Print:
  case Op::Println:
    return print(N);
  case Op::Recover: {
    // `defer recover()` recovers for the function that deferred it.
    Reg Skipped = pushInteger(F->is(ir::Wrapper));
    return emitNative(Spelling, To, Skipped);
  }

  case Op::None:
  case Op::Comment:
  case Op::Let:
  case Op::Def:
  case Op::Unpack:
  case Op::Set:
  case Op::GlobalInit:
  case Op::Block:
  case Op::If:
  case Op::Loop:
  case Op::RangeMap:
  case Op::Switch:
  case Op::Case:
  case Op::Fallthrough:
  case Op::Select:
  case Op::SelectSend:
  case Op::SelectRecv:
  case Op::SelectDefault:
  case Op::Break:
  case Op::Continue:
  case Op::Return:
  case Op::Panic:
  case Op::DeferScope:
  case Op::Defer:
  case Op::Go:
  case Op::Await:
  case Op::Yield:
  case Op::Rebind:
    return Whole.reportMissing(Loc, Spelling, P.Functions[Id].Name);
  }
}
