//===- Typing.cpp - What each operation takes and gives -------------------===//

#include "Typing.h"

using namespace goscript;
using namespace goscript::ir;

using K = TypeKind;

static constexpr KindSet Integers = kindRange(K::Int, K::Uintptr);
static constexpr KindSet Floats = kinds(K::Float32, K::Float64);
static constexpr KindSet Complexes = kinds(K::Complex64, K::Complex128);
static constexpr KindSet Numbers = Integers | Floats | Complexes;
static constexpr KindSet Strings = kinds(K::String);
static constexpr KindSet Ordered = Integers | Floats | Strings;
static constexpr KindSet Indices = kinds(K::Int, K::Uint);

static OperandRule role(Role Expects) { return {Expects, ~KindSet(0)}; }
static OperandRule anyOf(KindSet Kinds) { return {Role::Value, Kinds}; }
static OperandRule any(K Kind) { return anyOf(kinds(Kind)); }
static OperandRule value(const Type *Ty) {
  return {Role::Value, ValueKinds, Ty};
}
static OperandRule owned(const Type *Ty) {
  return {Role::Value, ValueKinds, Ty, /*Owned=*/true};
}
static OperandRule optional(OperandRule Rule) {
  Rule.Optional = true;
  return Rule;
}
static OperandRule target(const Type *Ty) {
  return optional({Role::Target, ValueKinds, Ty});
}
static const Type *member(const Type *T, size_t I) {
  return I < T->Members.size() ? T->Members[I] : nullptr;
}

OperandRule ir::operandRule(const Module &M, const Function &F, const Node &N,
                            size_t I) {
  const Type *First = I ? N.op(0)->Ty : nullptr;
  // The first operand has one of these kinds, and the others have its type.
  auto Alike = [&](KindSet Kinds) { return I ? value(First) : anyOf(Kinds); };
  auto Indexed = [&](KindSet Kinds) { return anyOf(I ? Indices : Kinds); };
  auto Sliced = [&](KindSet Kinds) {
    return I ? optional(anyOf(Indices)) : anyOf(Kinds);
  };

  switch (N.Kind) {
  case Op::Const:
  case Op::Zero:
  case Op::FuncRef:
  case Op::FuncLit:
  case Op::LocalRef:
  case Op::GlobalRef:
  case Op::TypeDescriptor:
  case Op::Recover:
  case Op::None:
  case Op::Comment:
  case Op::Def:
  case Op::Fallthrough:
  case Op::Break:
  case Op::Continue:
  case Op::Yield:
  case Op::Print:
  case Op::Println:
    return value(nullptr);
  case Op::Copy:
    return anyOf(kinds(K::Struct, K::Array));
  case Op::StructMake:
    return owned(I < N.Ty->Fields.size() ? N.Ty->Fields[I].Ty : nullptr);
  case Op::ArrayMake:
  case Op::SliceLit:
    return owned(N.Ty->Elem);
  case Op::TupleMake:
    return owned(member(F.Sig->Result, I));
  case Op::Cond:
    return I == 0 ? any(K::Bool) : value(I == 2 ? N.op(1)->Ty : nullptr);
  case Op::Deref:
  case Op::UnsafeFrom:
    return any(K::Pointer);
  case Op::Field:
    return any(K::Struct);
  case Op::ArrayIndex:
    return Indexed(kinds(K::Array));
  case Op::SliceIndex:
    return Indexed(kinds(K::Slice));
  case Op::AddrOf:
    return role(Role::Place);
  case Op::New:
  case Op::Retype:
    return owned(nullptr);
  case Op::NilCheck:
    return anyOf(kinds(K::Pointer, K::Interface, K::Func));
  case Op::Add:
    return Alike(Numbers | Strings);
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
  case Op::Neg:
  case Op::Convert:
    return Alike(Numbers);
  case Op::Rem:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::BitClear:
  case Op::BitNot:
    return Alike(Integers);
  case Op::Shl:
  case Op::Shr:
  case Op::StringFromRune:
    return anyOf(Integers);
  case Op::Min:
  case Op::Max:
  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge:
    return Alike(Ordered);
  case Op::ComplexMake:
    return Alike(Floats);
  case Op::ComplexReal:
  case Op::ComplexImag:
    return anyOf(Complexes);
  case Op::Eq:
  case Op::Ne:
    return Alike(ValueKinds & ~kinds(K::Slice, K::Map, K::Func));
  case Op::IsNil:
    return anyOf(NilKinds);
  case Op::Not:
  case Op::LogicalAnd:
  case Op::LogicalOr:
    return any(K::Bool);
  case Op::StringFromBytes:
  case Op::StringFromRunes:
  case Op::SliceToArray:
  case Op::SliceLen:
  case Op::SliceCap:
  case Op::SliceClear:
  case Op::UnsafeSliceData:
    return any(K::Slice);
  case Op::StringToBytes:
  case Op::StringToRunes:
  case Op::StringLen:
  case Op::UnsafeStringData:
    return anyOf(Strings);
  case Op::StringIndex:
  case Op::StringRune:
  case Op::StringNext:
    return Indexed(Strings);
  case Op::StringSlice:
    return Sliced(Strings);
  case Op::SliceMake:
  case Op::ChanMake:
    return Sliced(Indices);
  case Op::SliceSlice:
    return Sliced(kinds(K::Slice, K::Pointer));
  case Op::Append:
    return I ? owned(First->Elem) : any(K::Slice);
  case Op::AppendAll:
  case Op::SliceCopy:
    return anyOf(kinds(K::Slice) | (I ? Strings : 0));
  case Op::MapMake:
    return owned(I % 2 ? N.Ty->Elem : N.Ty->Key);
  case Op::MapLen:
  case Op::MapClear:
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapDelete:
    return I ? value(First->Key) : any(K::Map);
  case Op::MapSet:
    return I ? owned(I == 1 ? First->Key : First->Elem) : any(K::Map);
  case Op::ChanLen:
  case Op::ChanCap:
  case Op::ChanRecv:
  case Op::ChanRecvOk:
  case Op::ChanClose:
  case Op::ChanSend:
  case Op::SelectSend:
    return I == 0   ? any(K::Chan)
           : I == 1 ? owned(First->Elem)
                    : role(Role::Block);
  case Op::IfaceMake:
    return {Role::Value, ValueKinds & ~kinds(K::Interface), nullptr, true};
  case Op::IfaceIs:
  case Op::IfaceValue:
  case Op::IfaceAssert:
  case Op::Panic:
    return any(K::Interface);
  case Op::UnsafeTo:
  case Op::UnsafeAddress:
  case Op::UnsafeAdd:
    return I ? anyOf(Integers) : any(K::UnsafePointer);
  case Op::UnsafeFromAddress:
    return any(K::Uintptr);
  case Op::UnsafeSlice:
  case Op::UnsafeString:
    return I ? anyOf(Integers) : any(K::Pointer);
  case Op::Call:
    return owned(member(N.Func->Sig, I));
  case Op::CallValue:
    return I ? owned(member(First, I - 1)) : any(K::Func);
  case Op::CallMethod:
    return I ? owned(member(N.Sel->Sig, I - 1)) : any(K::Interface);
  case Op::Let:
    return owned(N.Var->Ty);
  case Op::Unpack:
    return I ? target(member(First, I - 1)) : any(K::Tuple);
  case Op::Set:
    if (I == 0)
      return role(Role::Place);
    return isSharedSlot(N.op(0)) ? owned(First) : value(First);
  case Op::Rebind:
    return I ? owned(First) : role(Role::Place);
  case Op::GlobalInit:
    return owned(N.Glob->Ty);
  case Op::Block:
    return role(Role::Statement);
  case Op::If:
    return I == 0   ? any(K::Bool)
           : I == 1 ? role(Role::Block)
                    : optional(role(Role::Block));
  case Op::Loop:
    return I ? role(Role::Block) : optional(any(K::Bool));
  case Op::RangeMap:
    return I == 0   ? any(K::Map)
           : I == 3 ? role(Role::Block)
                    : target(I == 1 ? First->Key : First->Elem);
  case Op::Switch:
    return I ? role(Role::Case) : anyOf(Integers | Strings);
  case Op::Case:
    return role(I + 1 == N.Ops.size() ? Role::Block : Role::Constant);
  case Op::Select:
    return role(Role::SelectCase);
  case Op::SelectRecv:
    return I == 0   ? any(K::Chan)
           : I == 3 ? role(Role::Block)
                    : target(I == 1 ? First->Elem : M.Types.basic(K::Bool));
  case Op::SelectDefault:
  case Op::DeferScope:
    return role(Role::Block);
  case Op::Return:
    return {Role::Value, ValueKinds | kinds(K::Tuple), F.Sig->Result, true};
  case Op::Defer:
  case Op::Go:
    return role(Role::Deferred);
  case Op::Await:
    return anyOf(~KindSet(0));
  }
  llvm_unreachable("unknown operation");
}

KindSet ir::statedKinds(Op Kind) {
  switch (Kind) {
  case Op::Const:
    return Ordered | kinds(K::Bool);
  case Op::Zero:
  case Op::Retype:
  case Op::IfaceValue:
  case Op::IfaceAssert:
  case Op::TypeDescriptor:
    return ValueKinds;
  case Op::StructMake:
    return kinds(K::Struct);
  case Op::ArrayMake:
    return kinds(K::Array);
  case Op::Convert:
    return Numbers;
  case Op::SliceToArray:
  case Op::UnsafeTo:
    return kinds(K::Pointer);
  case Op::StringToBytes:
  case Op::StringToRunes:
  case Op::SliceMake:
  case Op::SliceLit:
    return kinds(K::Slice);
  case Op::MapMake:
    return kinds(K::Map);
  case Op::ChanMake:
    return kinds(K::Chan);
  case Op::IfaceMake:
    return kinds(K::Interface);
  default:
    return 0;
  }
}

const Type *ir::impliedType(const Module &M, const Node &N) {
  if (statedKinds(N.Kind) || !hasValidOperandCount(N))
    return nullptr;
  TypeTable &Types = M.Types;
  const Type *First = N.Ops.empty() ? nullptr : N.op(0)->Ty;
  const Type *Elem = First ? First->Elem : nullptr;

  switch (N.Kind) {
  case Op::FuncRef:
  case Op::FuncLit:
    return N.Func->Sig;
  case Op::LocalRef:
  case Op::Def:
    return N.Var->Ty;
  case Op::GlobalRef:
    return N.Glob->Ty;
  case Op::TupleMake: {
    SmallVector<const Type *, 4> Members;
    for (const Node *Operand : N.Ops)
      Members.push_back(Operand->Ty);
    return Types.tuple(Members);
  }
  case Op::Cond:
    return N.op(1)->Ty;
  case Op::Deref:
  case Op::ArrayIndex:
  case Op::SliceIndex:
  case Op::MapGet:
  case Op::ChanRecv:
    return Elem;
  case Op::MapLookup:
  case Op::ChanRecvOk:
    return Elem ? Types.tuple({Elem, Types.basic(K::Bool)}) : nullptr;
  case Op::Field:
    return N.Index < First->Fields.size() ? First->Fields[N.Index].Ty : nullptr;
  case Op::AddrOf:
  case Op::New:
    return Types.pointer(First);
  case Op::ComplexMake:
    return Types.basic(First->is(K::Float32) ? K::Complex64 : K::Complex128);
  case Op::ComplexReal:
  case Op::ComplexImag:
    return Types.basic(First->is(K::Complex64) ? K::Float32 : K::Float64);
  case Op::Eq:
  case Op::Ne:
  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge:
  case Op::IsNil:
  case Op::IfaceIs:
    return Types.basic(K::Bool);
  case Op::StringFromRune:
  case Op::StringFromBytes:
  case Op::StringFromRunes:
  case Op::UnsafeString:
    return Types.basic(K::String);
  case Op::StringLen:
  case Op::StringNext:
  case Op::SliceLen:
  case Op::SliceCap:
  case Op::SliceCopy:
  case Op::MapLen:
  case Op::ChanLen:
  case Op::ChanCap:
    return Types.basic(K::Int);
  case Op::StringIndex:
    return Types.basic(K::Uint8);
  case Op::StringRune:
    return Types.basic(K::Int32);
  case Op::SliceSlice:
    if (!First->is(K::Pointer))
      return First;
    return Elem->is(K::Array) ? Types.slice(Elem->Elem) : nullptr;
  case Op::UnsafeFrom:
  case Op::UnsafeFromAddress:
    return Types.basic(K::UnsafePointer);
  case Op::UnsafeAddress:
    return Types.basic(K::Uintptr);
  case Op::UnsafeSlice:
    return Elem ? Types.slice(Elem) : nullptr;
  case Op::UnsafeSliceData:
    return Elem ? Types.pointer(Elem) : nullptr;
  case Op::UnsafeStringData:
    return Types.pointer(Types.basic(K::Uint8));
  case Op::Call:
    return N.Func->Sig->Result;
  case Op::CallValue:
    return First->Result;
  case Op::CallMethod:
    return N.Sel->Sig->Result;
  case Op::Recover:
    return Types.interfaceOf({});
  case Op::Copy:
  case Op::NilCheck:
  case Op::Not:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::StringSlice:
  case Op::Append:
  case Op::AppendAll:
  case Op::UnsafeAdd:
  case Op::Await:
    return First;
  default:
    return N.has(Sized) ? First : Types.basic(K::Void);
  }
}
