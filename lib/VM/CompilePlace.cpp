//===- CompilePlace.cpp - Reading and writing variables -------------------===//

#include "Compiler.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::vm;

/// A larger literal is built where it will live, not in registers.
constexpr uint64_t MaxBuiltInFrame = 256;

std::optional<unsigned> vm::narrowKind(const ir::Type *Ty) {
  bool IsScalar =
      Ty->isInteger() || Ty->is(TypeKind::Bool) || Ty->is(TypeKind::Float32);
  if (!IsScalar || Ty->size() == 8)
    return std::nullopt;
  return 2 * std::countr_zero(Ty->size()) + !Ty->isSigned();
}

FunctionCompiler::Place FunctionCompiler::place(const Node *N) {
  llvm::SaveAndRestore Here(Loc, N->Loc ? N->Loc : Loc);
  switch (N->Kind) {
  case Op::LocalRef:
    return {Vars.isBoxed(N->Var) ? Place::Memory : Place::Register,
            Registers.lookup(N->Var)};
  case Op::GlobalRef:
    return {Place::Static, 0, uint64_t(Whole.global(N->Glob))};
  case Op::Deref:
    return {Place::Memory, value(N->op(0))};
  case Op::Field: {
    Place Where = place(N->op(0));
    Where.Offset += layout(N->op(0)->Ty)->Fields[N->Index].Offset;
    if (Where.Kind == Place::Register)
      Where.Kind = Place::Part;
    return Where;
  }
  case Op::ArrayIndex:
    return arrayElement(N);
  case Op::SliceIndex:
    return sliceElement(N);
  default:
    return {Place::Register, push(N)};
  }
}

FunctionCompiler::Place FunctionCompiler::inMemory(Place Where) {
  if (Where.Kind != Place::Static)
    return Where;
  Reg Address = reserve(8);
  emit(Opcode::Static, Address, Where.Offset);
  return {Place::Memory, Address};
}

FunctionCompiler::Place FunctionCompiler::arrayElement(const Node *N) {
  const ir::Type *Array = N->op(0)->Ty;
  const Node *Index = N->op(1);
  uint64_t Size = N->Ty->size();
  Place Where = place(N->op(0));
  bool InFrame = Where.Kind == Place::Register || Where.Kind == Place::Part;
  if (Index->is(Op::Const) && Index->Value->Bits < Array->Length) {
    return {InFrame ? Place::Part : Where.Kind, Where.Base,
            Where.Offset + Index->Value->Bits * Size};
  }
  if (InFrame)
    Where = {Place::Memory,
             reservePointer(Opcode::New, Where.Base + Where.Offset,
                            layout(Array)->Id)};
  Where = inMemory(Where);
  Reg I = value(Index);
  if (!N->marked(ir::InBounds)) {
    emitWide(Opcode::Bound, I, Array->Length);
    P.Sites.back().Detail = Index->Ty->isUnsigned();
  }
  if (Size > UINT16_MAX) {
    Reg Scaled = reserve(8);
    emit(Opcode::MulK, Scaled, I, narrow(std::exchange(Size, 1)));
    I = Scaled;
  }
  Where.Base = reservePointer(Opcode::Element, Where.Base, I, Size);
  return Where;
}

FunctionCompiler::Place FunctionCompiler::sliceElement(const Node *N) {
  Reg S = value(N->op(0)), I = value(N->op(1));
  uint64_t Size = N->Ty->size();
  bool IsLarge = Size > UINT16_MAX;
  Reg Address = reservePointer(Opcode::IndexAddress, S, I, IsLarge ? 0 : Size);
  P.Sites.back().Detail = N->op(1)->Ty->isUnsigned();
  if (IsLarge) {
    Reg Scaled = reserve(8);
    emit(Opcode::MulK, Scaled, I, narrow(Size));
    emit(Opcode::Element, Address, Address, Scaled, 1);
  }
  return {Place::Memory, Address};
}

std::optional<Reg> FunctionCompiler::asRegister(Place Where,
                                                const ir::Type *Ty) {
  if (Where.Kind == Place::Register ||
      (Where.Kind == Place::Part && (Where.Offset | Ty->size()) % 8 == 0))
    return Where.Base + Where.Offset;
  return std::nullopt;
}

void FunctionCompiler::load(Reg To, Place From, const ir::Type *Ty) {
  uint64_t Size = Ty->size();
  if (std::optional<Reg> R = asRegister(From, Ty))
    return move(To, *R, wordAligned(Size));
  if (From.Kind == Place::Part)
    return extend(To, From.Base + From.Offset, Ty);
  if (From.Kind == Place::Static && (Size == 8 || Size == 24)) {
    emit(Opcode::LoadGlobal + (Size == 24), To, From.Offset);
    return;
  }
  From = inMemory(From);
  int32_t Offset = narrow(From.Offset);
  if (std::optional<unsigned> Kind = narrowKind(Ty))
    emit(Opcode::LoadI8 + *Kind, To, From.Base, Offset);
  else if (Size == 8 || Size == 16 || Size == 24)
    emit(Opcode::Load + (Size / 8 - 1), To, From.Base, Offset);
  else
    emit(Opcode::LoadBytes, To,
         Offset ? reservePointer(Opcode::Offset, From.Base, Offset) : From.Base,
         narrow(Size));
}

void FunctionCompiler::store(Place To, Reg From, const ir::Type *Ty) {
  uint64_t Size = Ty->size();
  if (To.Kind == Place::Register)
    return move(To.Base, From, wordAligned(Size));
  if (To.Kind == Place::Part)
    return move(To.Base + To.Offset, From, Size);
  if (To.Kind == Place::Static && Size == 8) {
    emit(Opcode::StoreGlobal, From, To.Offset);
    return;
  }
  To = inMemory(To);
  int32_t Offset = narrow(To.Offset);
  if (Size == 1 || Size == 2 || Size == 4)
    emit(Opcode::Store1 + std::countr_zero(Size), From, To.Base, Offset);
  else if (Size == 8 || Size == 16 || Size == 24)
    emit(Opcode::Store + (Size / 8 - 1), From, To.Base, Offset);
  else
    emit(Opcode::StoreBytes, From,
         Offset ? reservePointer(Opcode::Offset, To.Base, Offset) : To.Base,
         narrow(Size));
}

void FunctionCompiler::addressOf(Reg To, Place Where) {
  if (Where.Kind == Place::Static)
    emit(Opcode::Static, To, Where.Offset);
  else
    emit(Opcode::Offset, To, Where.Base, narrow(Where.Offset));
}

/// The one instruction that reads an element of this type, if there is one.
static std::optional<Opcode> indexing(const ir::Type *Elem) {
  if (Elem->size() == 8)
    return Opcode::Index;
  if (Elem->size() == 4)
    return Elem->isSigned() ? Opcode::IndexI32 : Opcode::IndexU32;
  if (Elem->size() == 1 && !Elem->isSigned())
    return Opcode::IndexU8;
  return std::nullopt;
}

void FunctionCompiler::readPlace(const Node *N, Reg To) {
  if (N->is(Op::SliceIndex) || N->is(Op::StringIndex))
    if (std::optional<Opcode> Code = indexing(N->Ty)) {
      Reg S = value(N->op(0)), I = value(N->op(1));
      emit(*Code, To, S, I).Detail = N->op(1)->Ty->isUnsigned();
      return;
    }
  load(To, place(N), N->Ty);
}

/// Whether evaluating this writes part of the result before it has read all of
/// its operands.
static bool writesEarly(const Node *N) {
  while (N->is(Op::Copy) || N->is(Op::Retype))
    N = N->op(0);
  return N->is(Op::StructMake) || N->is(Op::ArrayMake) || N->is(Op::Cond);
}

void FunctionCompiler::assign(const Node *Target, const Node *Value) {
  const ir::Type *Ty = Target->Ty;
  uint64_t Size = Ty->size();
  if (Target->is(Op::SliceIndex) && (Size == 1 || Size == 4 || Size == 8)) {
    Reg S = value(Target->op(0)), I = value(Target->op(1));
    emit(Opcode::SetIndex1 + Size / 4, value(Value), S, I).Detail =
        Target->op(1)->Ty->isUnsigned();
    return;
  }
  Place Where = place(Target);
  std::optional<Reg> R = asRegister(Where, Ty);
  if (R && !writesEarly(Value))
    into(Value, *R);
  else
    store(Where, value(Value), Ty);
}

void FunctionCompiler::fill(Place To, const Node *Value) {
  const ir::Type *Ty = Value->Ty;
  if (Value->is(Op::Zero))
    return;
  Temporaries Scope(*this);
  bool IsLiteral = Value->is(Op::StructMake) || Value->is(Op::ArrayMake);
  if (!IsLiteral || Ty->size() <= MaxBuiltInFrame)
    return store(To, value(Value), Ty);
  To = inMemory(To);
  for (auto [I, Part] : llvm::enumerate(Value->Ops)) {
    uint64_t Offset = Value->is(Op::ArrayMake) ? I * Ty->Elem->size()
                                               : layout(Ty)->Fields[I].Offset;
    fill({To.Kind, To.Base, To.Offset + Offset}, Part);
  }
}

void FunctionCompiler::allocate(Reg To, const Node *Value) {
  Temporaries Scope(*this);
  const Layout *Type = layout(Value->Ty);
  if (Value->is(Op::Zero)) {
    emit(Opcode::NewZero, To, 0, Type->Id);
  } else if (Type->Size <= MaxBuiltInFrame) {
    emit(Opcode::New, To, value(Value), Type->Id);
  } else {
    Reg Pointer = reservePointer(Opcode::NewZero, 0, Type->Id);
    fill({Place::Memory, Pointer}, Value);
    move(To, Pointer, 8);
  }
}
