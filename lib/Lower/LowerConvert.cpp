//===- LowerConvert.cpp - Implicit and explicit conversions ---------------===//

#include "FunctionLowering.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsLower.h"

using namespace goscript;
using namespace goscript::lowering;

Node *FunctionLowering::assignable(Node *Value, const Type *To) {
  if (Value->Ty == To)
    return Value;
  if (To->is(TypeKind::Interface) && !Value->Ty->is(TypeKind::Interface)) {
    P.addDynamicType(Value->Ty);
    return B.expr(Op::IfaceMake, To, B.owned(Value));
  }
  if (Value->is(Op::Zero))
    return B.zero(To);
  if (Value->is(Op::Const))
    return B.constant(To, *Value->Value);
  return B.expr(Op::Retype, To, B.owned(Value));
}

static bool isNumeric(const Type *T) {
  return T->isInteger() || T->isFloat() || T->isComplex();
}

Node *FunctionLowering::conversion(const ast::CallExpr *E) {
  const Type *To = typeOf(E);
  const ast::Expr *Operand = E->Args[0];
  if (isNil(Operand))
    return B.zero(To);
  // A constant converted to a type parameter, which is now known.
  if (Operand->Value && isNumeric(To))
    if (P.S.convertConstant(Operand->Value,
                            P.Decls.source(To)->getUnderlying()) &&
        !Operand->Ty->hasTypeParams())
      return constant(Operand, To);
  return convert(expr(Operand), To);
}

Node *FunctionLowering::convert(Node *Value, const Type *To) {
  const Type *From = Value->Ty;
  if (From->Kind == To->Kind || To->is(TypeKind::Interface))
    return assignable(Value, To);
  if (isNumeric(From) && isNumeric(To))
    return B.expr(Op::Convert, To, Value);
  if (To->is(TypeKind::String)) {
    if (From->isInteger())
      return B.expr(Op::StringFromRune, To, Value);
    return B.expr(From->Elem->is(TypeKind::Uint8) ? Op::StringFromBytes
                                                  : Op::StringFromRunes,
                  To, Value);
  }
  if (From->is(TypeKind::String))
    return B.expr(To->Elem->is(TypeKind::Uint8) ? Op::StringToBytes
                                                : Op::StringToRunes,
                  To, Value);
  if (!From->is(TypeKind::Slice))
    return convertUnsafe(Value, To);

  if (To->is(TypeKind::Pointer))
    return B.expr(Op::SliceToArray, To, Value);
  // A nil slice gives a nil pointer, but an empty array.
  if (To->Length == 0) {
    discard(Value);
    return B.zero(To);
  }
  return B.owned(B.deref(B.expr(Op::SliceToArray, M.Types.pointer(To), Value)));
}

/// Finds `uintptr(p)` at the left of a sum, and replaces it with zero.
static Node *takePointer(Node *&Address, ir::Builder &B) {
  if (Address->is(Op::UnsafeAddress))
    return std::exchange(Address, B.integer(Address->Ty, 0))->op(0);
  if (!Address->is(Op::Add) && !Address->is(Op::Sub))
    return nullptr;
  Node *Pointer = takePointer(Address->Ops[0], B);
  if (Pointer && Address->is(Op::Add) && Address->op(0)->is(Op::Const))
    Address = Address->op(1);
  return Pointer;
}

/// The type of the first value in a variable that has no parts.
static const Type *firstScalar(const Type *T) {
  if (T->is(TypeKind::Array))
    return firstScalar(T->Elem);
  for (const ir::Field &F : T->Fields)
    if (F.Ty->size())
      return firstScalar(F.Ty);
  return T;
}

/// Whether only Go's own layout in memory could turn one into the other.
static bool cannotView(const Type *From, const Type *To) {
  auto IsOpaque = [](const Type *T) {
    return llvm::is_contained(
        {TypeKind::Interface, TypeKind::Map, TypeKind::Chan, TypeKind::Func},
        T->Kind);
  };
  if (!From->size() || !To->size())
    return false;
  From = firstScalar(From);
  To = firstScalar(To);
  if (From->Kind == To->Kind)
    return false;
  auto IsAddress = [](const Type *T) {
    return T->is(TypeKind::UnsafePointer) || T->is(TypeKind::Uintptr);
  };
  if (IsOpaque(From) || IsOpaque(To))
    return !IsAddress(From) && !IsAddress(To) && !isNumeric(To);
  return isNumeric(From) && !IsAddress(From) && !isNumeric(To) &&
         !To->is(TypeKind::Bool);
}

Node *FunctionLowering::convertUnsafe(Node *Value, const Type *To) {
  if (To->is(TypeKind::Pointer)) {
    if (Value->is(Op::UnsafeFrom) &&
        Value->op(0)->Ty->Elem->Underlying == To->Elem->Underlying)
      return assignable(Value->op(0), To);
    if (Value->is(Op::UnsafeFrom) && !Cur->F->Home->Pkg->Standard &&
        cannotView(Value->op(0)->Ty->Elem, To->Elem))
      P.Diags.report(B.Loc, diag::warn_lower_unsafe_cast)
          << ir::goString(Value->op(0)->Ty->Elem) << ir::goString(To->Elem);
    return B.expr(Op::UnsafeTo, To, Value);
  }
  if (To->is(TypeKind::Uintptr))
    return B.expr(Op::UnsafeAddress, To, Value);
  if (Value->Ty->is(TypeKind::Pointer))
    return B.expr(Op::UnsafeFrom, To, Value);

  // `unsafe.Pointer(uintptr(p) + n)` is `unsafe.Add(p, n)`.
  if (Node *Pointer = takePointer(Value, B)) {
    if (!Value->is(Op::Const) || Value->Value->Bits)
      Pointer = B.expr(Op::UnsafeAdd, Pointer->Ty,
                       {Pointer, convert(Value, B.IntTy)});
    return assignable(Pointer, To);
  }
  return B.expr(Op::UnsafeFromAddress, To, Value);
}
