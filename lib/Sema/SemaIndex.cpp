//===- SemaIndex.cpp - Index and slice expressions ------------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

bool Checker::requireInteger(Operand &X, StringRef What, bool AllowNegative) {
  if (!X || !convertUntyped(X, Types.getInt()))
    return false;
  if (!all(X.Ty, &Type::isInteger)) {
    report(X, diag::err_not_integer) << What << X;
    return X.invalidate();
  }
  if (!X.isConstant())
    return true;
  if (!AllowNegative && X.Val->getInt().isNegative()) {
    report(X, diag::err_negative) << What << X;
    return X.invalidate();
  }
  return requireFit(X, represent(X.Val, Types.getInt()), Types.getInt());
}

bool Checker::checkIndexValue(Expr *E, int64_t Last, int64_t &Value,
                              StringRef What) {
  Value = -1;
  Operand X = checkExpr(E);
  if (!requireInteger(X, What) || !X.isConstant())
    return bool(X);
  if (X.Val->getInt64() > Last) {
    report(X, diag::err_index_out_of_range) << X.Val;
    return false;
  }
  Value = X.Val->getInt64();
  return true;
}

const ArrayType *sema::getArrayOrPointee(const Type *T) {
  auto *Ptr = T->getAs<PointerType>();
  return (Ptr ? Ptr->Elem : T)->getAs<ArrayType>();
}

Operand Checker::checkIndex(ast::IndexExpr *E) {
  Operand X = checkRaw(E->X);
  if (X.isType())
    return {Mode::Type, E, instantiateType(X, E)};
  if (X.isGeneric() && X.TypeArgs.empty())
    return addTypeArgs(X, E);
  if (!requireValue(X) || !requireSingle(X) || !requireInstance(X) ||
      (X.Ty->isString() && !convertUntyped(X, Types.getString()))) {
    useExprs(E->Indices);
    return {};
  }

  // All of a type parameter's types must agree on the key and the element.
  const Type *Key = nullptr, *Elem = nullptr;
  int64_t Last = X.Val ? int64_t(X.Val->getStringLength()) - 1 : INT64_MAX;
  Mode Kind = Mode::Variable;
  bool CanIndex = allTypes(X.Ty, [&](const Type *T) {
    const Type *OwnKey = nullptr, *OwnElem = nullptr;
    if (T->isString()) {
      OwnElem = Types.getByte();
      Kind = Mode::Value;
    } else if (auto *Array = getArrayOrPointee(T)) {
      OwnElem = Array->Elem;
      Last = std::min(Last, Array->Len - 1);
      if (T->is(TypeKind::Array) && X.Kind != Mode::Variable)
        Kind = Mode::Value;
    } else if (auto *Slice = T->getAs<SliceType>()) {
      OwnElem = Slice->Elem;
    } else if (auto *Map = T->getAs<MapType>()) {
      OwnKey = Map->Key;
      OwnElem = Map->Elem;
    }
    bool Agrees = !Elem || (Key == OwnKey && Elem == OwnElem);
    Key = OwnKey;
    Elem = OwnElem;
    return Elem && Agrees;
  });
  if (!CanIndex) {
    report(E->LBrack, diag::err_cannot_index) << X;
    useExprs(E->Indices);
    return {};
  }
  if (E->Indices.size() > 1) {
    report(E->Indices[1], diag::err_extra_index);
    useExprs(E->Indices.drop_front());
  }

  if (Key) {
    Operand Index = checkExpr(E->Indices[0]);
    assign(Index, Key, Use::MapKey);
    return {Mode::MapIndex, E, Elem};
  }
  int64_t Value;
  checkIndexValue(E->Indices[0], Last, Value);
  return {Kind, E, Elem};
}

const Type *Checker::getCoreOrString(const Type *T) {
  if (const Type *Core = Types.getCoreType(T))
    return Core;
  bool IsText = allTypes(T, [&](const Type *Each) {
    return Each->isString() ||
           Each->getUnderlying() == Types.getSlice(Types.getByte());
  });
  return IsText ? Types.getString() : Types.getInvalid();
}

Operand Checker::checkSlice(ast::SliceExpr *E) {
  Expr *Indices[] = {E->Low, E->High, E->Max};
  Operand X = checkExpr(E->X);
  if (X && X.Ty->isString())
    convertUntyped(X, Types.getString());
  const Type *Core = X ? getCoreOrString(X.Ty) : nullptr, *Result = nullptr;
  int64_t Last = INT64_MAX;
  if (!X) {
  } else if (Core->isString()) {
    Last = X.Val ? X.Val->getStringLength() : Last;
    if (E->Max)
      report(E->Max, diag::err_full_slice_of_string);
    else
      Result = X.Ty;
  } else if (auto *Array = getArrayOrPointee(Core)) {
    Last = Array->Len;
    if (Array == Core && X.Kind != Mode::Variable)
      report(X, diag::err_slice_unaddressable) << X;
    else
      Result = Types.getSlice(Array->Elem);
  } else if (isa<SliceType>(Core)) {
    Result = X.Ty;
  } else {
    report(X, diag::err_cannot_slice) << X;
  }
  if (!Result) {
    useExprs(Indices);
    return {};
  }

  int64_t Highest = 0;
  bool InOrder = true;
  for (Expr *Index : Indices) {
    int64_t Value;
    if (!Index || !checkIndexValue(Index, Last, Value) || Value < 0)
      continue;
    if (Value < Highest && std::exchange(InOrder, false))
      report(Index, diag::err_slice_order) << Value << Highest;
    Highest = std::max(Highest, Value);
  }
  return {Mode::Value, E, Result};
}
