//===- LowerBuiltin.cpp - Predeclared functions and package unsafe --------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;
using sema::BuiltinID;

Node *FunctionLowering::builtin(BuiltinID ID, const ast::CallExpr *E) {
  // These take a type, or do not evaluate their operand.
  if (ID == BuiltinID::Make)
    return builtinMake(E);
  if (ID == BuiltinID::Sizeof || ID == BuiltinID::Alignof ||
      ID == BuiltinID::Offsetof)
    return builtinLayout(ID, E);
  const Type *Ty = sema::getMode(E) == sema::Mode::Void ? B.VoidTy : typeOf(E);
  if (ID == BuiltinID::New && sema::getMode(E->Args[0]) == sema::Mode::Type)
    return B.expr(Op::New, Ty, B.zero(Ty->Elem));

  Values Args = exprList(E->Args);
  switch (ID) {
  case BuiltinID::Append:
    if (E->Dots.isValid()) {
      if (isNil(E->Args[1]))
        Args[1] = B.zero(Ty);
      return B.expr(Op::AppendAll, Ty, Args);
    }
    for (Node *&Element : llvm::drop_begin(Args))
      Element = B.owned(assignable(Element, Ty->Elem));
    return Args.size() == 1 ? Args[0] : B.expr(Op::Append, Ty, Args);
  case BuiltinID::Cap:
  case BuiltinID::Len:
    return length(Args[0], ID == BuiltinID::Cap);
  case BuiltinID::Clear:
    return B.stmt(
        Args[0]->Ty->is(TypeKind::Map) ? Op::MapClear : Op::SliceClear, Args);
  case BuiltinID::Close:
    return B.stmt(Op::ChanClose, Args);
  case BuiltinID::Complex:
    return B.expr(Op::ComplexMake, Ty, Args);
  case BuiltinID::Copy:
    return B.expr(Op::SliceCopy, B.IntTy, Args);
  case BuiltinID::Delete:
    return B.stmt(Op::MapDelete,
                  {Args[0], assignable(Args[1], Args[0]->Ty->Key)});
  case BuiltinID::Imag:
    return B.expr(Op::ComplexImag, Ty, Args);
  case BuiltinID::Real:
    return B.expr(Op::ComplexReal, Ty, Args);
  case BuiltinID::Max:
  case BuiltinID::Min: {
    // A balanced tree stays shallow however many arguments there are.
    auto Reduce = [&](auto &Recurse, ArrayRef<Node *> Part) -> Node * {
      if (Part.size() == 1)
        return Part[0];
      return B.expr(ID == BuiltinID::Max ? Op::Max : Op::Min, Ty,
                    {Recurse(Recurse, Part.drop_back(Part.size() / 2)),
                     Recurse(Recurse, Part.take_back(Part.size() / 2))});
    };
    return Reduce(Reduce, Args);
  }
  case BuiltinID::New:
    return B.expr(Op::New, Ty, B.owned(Args[0]));
  case BuiltinID::Panic:
    return B.stmt(Op::Panic,
                  assignable(unspill(Args[0]), M.Types.interfaceOf({})));
  case BuiltinID::Print:
    return B.stmt(Op::Print, Args);
  case BuiltinID::Println:
    return B.stmt(Op::Println, Args);
  case BuiltinID::Recover:
    return B.expr(Op::Recover, Ty);
  case BuiltinID::Add:
    return B.expr(Op::UnsafeAdd, Ty,
                  {assignable(Args[0], Ty), convert(Args[1], B.IntTy)});
  case BuiltinID::Slice:
    return B.expr(Op::UnsafeSlice, Ty, {Args[0], convert(Args[1], B.IntTy)});
  case BuiltinID::SliceData:
    return B.expr(Op::UnsafeSliceData, Ty, Args);
  case BuiltinID::String: {
    const Type *Bytes = M.Types.pointer(M.Types.basic(TypeKind::Uint8));
    return B.expr(Op::UnsafeString, Ty,
                  {assignable(Args[0], Bytes), convert(Args[1], B.IntTy)});
  }
  case BuiltinID::StringData:
    return B.expr(Op::UnsafeStringData, Ty, Args);
  case BuiltinID::Make:
  case BuiltinID::Alignof:
  case BuiltinID::Offsetof:
  case BuiltinID::Sizeof:
    break;
  }
  llvm_unreachable("handled above");
}

Node *FunctionLowering::builtinMake(const ast::CallExpr *E) {
  const Type *Ty = typeOf(E);
  auto Size = [&](size_t I) {
    if (I >= E->Args.size())
      return B.none();
    return E->Args[I]->Value ? constant(E->Args[I], B.IntTy)
                             : convert(expr(E->Args[I]), B.IntTy);
  };
  Node *First = Size(1);
  if (Ty->is(TypeKind::Slice))
    return B.expr(Op::SliceMake, Ty, {First, Size(2)});
  if (Ty->is(TypeKind::Chan))
    return B.expr(Op::ChanMake, Ty,
                  First->is(Op::None) ? B.integer(B.IntTy, 0) : First);
  discard(unspill(First));
  return B.expr(Op::MapMake, Ty);
}

/// These are constants, except in generic code.
Node *FunctionLowering::builtinLayout(BuiltinID ID, const ast::CallExpr *E) {
  sema::TypeContext &Types = P.S.getTypes();
  const sema::Type *Operand = concrete(E->Args[0]->Ty);
  if (ID != BuiltinID::Offsetof)
    return B.integer(typeOf(E), ID == BuiltinID::Sizeof
                                    ? Types.getSizeOf(Operand)
                                    : Types.getAlignOf(Operand));

  const auto *Select = cast<ast::SelectorExpr>(ast::unparen(E->Args[0]));
  const sema::Type *Holder = concrete(Select->X->Ty);
  if (const auto *Pointer = Holder->getAs<sema::PointerType>())
    Holder = Pointer->Elem;
  int64_t Offset = 0;
  for (unsigned Index : Select->Sel->Path) {
    const auto *Struct = Holder->castAs<sema::StructType>();
    Offset += Types.getOffsetOf(Struct, Index);
    Holder = Struct->Fields[Index].Ty;
  }
  return B.integer(typeOf(E), Offset);
}

Node *FunctionLowering::length(Node *Value, bool Capacity) {
  switch (Value->Ty->Kind) {
  case TypeKind::String:
    return B.expr(Op::StringLen, B.IntTy, Value);
  case TypeKind::Slice:
    return B.expr(Capacity ? Op::SliceCap : Op::SliceLen, B.IntTy, Value);
  case TypeKind::Map:
    return B.expr(Op::MapLen, B.IntTy, Value);
  case TypeKind::Chan:
    return B.expr(Capacity ? Op::ChanCap : Op::ChanLen, B.IntTy, Value);
  default:
    discard(Value);
    return B.integer(
        B.IntTy,
        (Value->Ty->is(TypeKind::Pointer) ? Value->Ty->Elem : Value->Ty)
            ->Length);
  }
}
