//===- SemaOperator.cpp - Unary and binary operators ----------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

/// True if \p Op, unary or binary but not a comparison, applies to \p T.
static bool isDefinedOn(Tok Op, const Type *T, bool IsBinary) {
  return allTypes(T, [&](const Type *Each) {
    switch (Op) {
    case Tok::Add:
      return Each->isNumeric() || (IsBinary && Each->isString());
    case Tok::Sub:
    case Tok::Mul:
    case Tok::Quo:
      return Each->isNumeric();
    case Tok::Not:
    case Tok::LAnd:
    case Tok::LOr:
      return Each->isBoolean();
    default:
      return Each->isInteger();
    }
  });
}

const Type *Checker::requireChannel(const Operand &X, ChanDir Dir) {
  const Type *Elem = nullptr;
  bool WrongDirection = false;
  bool IsChannel = allTypes(X.Ty, [&](const Type *T) {
    auto *Chan = T->getAs<ChanType>();
    if (!Chan || (Elem && Elem != Chan->Elem))
      return false;
    WrongDirection |= Chan->Dir != ChanDir::Both && Chan->Dir != Dir;
    Elem = Chan->Elem;
    return true;
  });
  if (IsChannel && !WrongDirection)
    return Elem;
  report(X, IsChannel ? diag::err_channel_direction : diag::err_not_channel)
      << (Dir == ChanDir::Send) << X;
  return nullptr;
}

Operand Checker::checkUnary(ast::UnaryExpr *E) {
  Operand X = checkExpr(E->X);
  if (!X)
    return {};
  if (E->Op == Tok::And) {
    if (X.Kind == Mode::Variable || isa<ast::CompositeLit>(unparen(E->X)))
      return {Mode::Value, E, Types.getPointer(X.Ty)};
    report(X, diag::err_not_addressable) << X;
    return {};
  }
  if (E->Op == Tok::Arrow) {
    Env.HasCallOrReceive = true;
    const Type *Elem = requireChannel(X, ChanDir::Recv);
    return Elem ? Operand{Mode::CommaOk, E, Elem} : Operand();
  }
  if (E->Op == Tok::Tilde) {
    report(E, diag::err_tilde_in_expression);
    return {};
  }
  if (!isDefinedOn(E->Op, X.Ty, /*IsBinary=*/false)) {
    report(X, diag::err_operator_undefined) << E->Op << X;
    return {};
  }
  if (!X.isConstant())
    return {Mode::Value, E, X.Ty};

  if (E->Op == Tok::Not) {
    X.Val = makeBool(!X.Val->getBool());
  } else if (E->Op == Tok::Sub) {
    X.Val = save(Constant::binary(Tok::Sub, Constant::makeInt(0), *X.Val));
  } else if (E->Op == Tok::Xor) {
    BigInt Mask = -1;
    if (X.Ty->isUnsigned())
      Mask = (BigInt(1) << X.Ty->castAs<BasicType>()->getBitWidth()) - 1;
    X.Val = save(Constant::makeInt(X.Val->getInt() ^ Mask));
  }
  checkOverflow(X, E->Loc);
  return X;
}

bool Checker::matchOperands(Operand &X, Operand &Y, SourceLoc Loc) {
  for (auto [From, To] : {std::pair(&X, &Y), std::pair(&Y, &X)}) {
    if (!From->Ty->isUntyped())
      continue;
    // A value that is compared with an interface keeps its default type.
    const Type *Target = To->Ty->isInterface() && !From->isNil()
                             ? Types.getDefault(From->Ty)
                             : To->Ty;
    Fit Result = tryConvertUntyped(*From, Target);
    if (Result == Fit::WrongKind) {
      report(Loc, diag::err_mismatched_operands) << X << Y;
      return false;
    }
    if (!requireFit(*From, Result, Target) || !*From)
      return false;
  }
  return true;
}

Operand Checker::checkBinary(Operand X, Operand Y, Tok Op, SourceLoc OpLoc,
                             Expr *E) {
  if (!X || !Y)
    return {};
  if (isShift(Op))
    return checkShift(X, Y, Op, OpLoc);
  if (!matchOperands(X, Y, OpLoc))
    return {};
  if (isComparison(Op))
    return checkComparison(X, Y, Op, OpLoc);
  if (X.Ty != Y.Ty) {
    report(OpLoc, diag::err_mismatched_operands) << X << Y;
    return {};
  }
  if (!isDefinedOn(Op, X.Ty, /*IsBinary=*/true)) {
    report(OpLoc, diag::err_operator_undefined) << Op << X;
    return {};
  }
  if ((Op == Tok::Quo || Op == Tok::Rem) && Y.isConstant() &&
      (X.isConstant() || all(X.Ty, &Type::isInteger)) && Y.Val->isZero()) {
    report(Y, diag::err_division_by_zero);
    return {};
  }
  if (!X.isConstant() || !Y.isConstant())
    return {Mode::Value, E, X.Ty};
  X.Val = save(Constant::binary(Op, *X.Val, *Y.Val));
  checkOverflow(X, OpLoc);
  return X;
}

void Checker::explainNotComparable(SourceLoc Loc, const Type *T) {
  if (isa<TypeParam>(T))
    report(Loc, diag::note_param_not_comparable) << T;
  else if (auto *Struct = T->getAs<StructType>())
    if (auto *F = find_if(
            Struct->Fields,
            [&](const Field &Each) { return !Types.isComparable(Each.Ty); });
        F != Struct->Fields.end())
      report(Loc, diag::note_field_not_comparable) << F->Name << F->Ty;
}

Operand Checker::checkComparison(Operand X, Operand Y, Tok Op,
                                 SourceLoc OpLoc) {
  if (!Types.isAssignable(X.Ty, Y.Ty) && !Types.isAssignable(Y.Ty, X.Ty)) {
    report(OpLoc, diag::err_mismatched_operands) << X << Y;
    return {};
  }
  bool IsEquality = Op == Tok::Eql || Op == Tok::Neq;
  for (const Operand *Side : {&X, &Y}) {
    if (IsEquality ? X.isNil() && Y.isNil()
                   : !all(Side->Ty, &Type::isOrdered)) {
      report(OpLoc, diag::err_operator_undefined) << Op << *Side;
      return {};
    }
    if (IsEquality && !X.isNil() && !Y.isNil() &&
        !Types.isComparable(Side->Ty)) {
      report(*Side, diag::err_not_comparable) << *Side << hasNil(Side->Ty);
      explainNotComparable(Side->getLoc(), Side->Ty);
      return {};
    }
  }

  Operand Result{Mode::Value, X.E, basic(TypeKind::UntypedBool)};
  if (X.isConstant() && Y.isConstant() && X.Ty == Y.Ty) {
    Result.Kind = Mode::Constant;
    Result.Val = makeBool(Constant::compare(Op, *X.Val, *Y.Val));
  } else if (!convertUntyped(X, Types.getDefault(X.Ty)) ||
             !convertUntyped(Y, Types.getDefault(Y.Ty))) {
    return {};
  }
  return Result;
}

Operand Checker::checkShift(Operand X, Operand Y, Tok Op, SourceLoc OpLoc) {
  // Enough to express the smallest float64.
  constexpr int64_t MaxConstantShift = 1023 - 1 + 52;
  const Constant *Whole = X.Val;
  bool IsWhole = X.isConstant() &&
                 represent(Whole, basic(TypeKind::UntypedInt)) == Fit::Yes;
  if (!all(X.Ty, &Type::isInteger) && !(X.Ty->isUntyped() && IsWhole)) {
    report(X, diag::err_shifted_operand) << X;
    return {};
  }

  if (Y.isConstant() && Y.Val->isNumeric() && Y.Val->getReal().isNegative()) {
    report(Y, diag::err_negative) << "shift count" << Y;
    return {};
  }
  if (Y.Ty->isUntyped()) {
    if (!convertUntyped(Y, basic(TypeKind::Uint)))
      return {};
  } else if (Y.isConstant() && !Y.Ty->isInteger() &&
             represent(Y.Val, basic(TypeKind::Uint)) == Fit::Yes) {
    // Go's own compiler accepts any whole constant.
    Y.Ty = basic(TypeKind::Uint);
    record(Y);
  } else if (!all(Y.Ty, &Type::isInteger)) {
    report(Y, diag::err_not_integer) << "shift count" << Y;
    return {};
  } else if (!all(Y.Ty, &Type::isUnsigned)) {
    requireVersion(Y.getLoc(), 13, "a signed shift count");
  }

  // An untyped left operand waits for the type that the context gives it.
  if (!X.isConstant() || !Y.isConstant())
    return {Mode::Value, X.E, X.Ty};
  if (Y.Val->getUint64() > MaxConstantShift) {
    report(Y, diag::err_shift_too_large) << Y.Val;
    return {};
  }
  unsigned Count = Y.Val->getUint64();
  X.Val = save(Constant::makeInt(Op == Tok::Shl ? Whole->getInt() << Count
                                                : Whole->getInt() >> Count));
  if (!X.Ty->isInteger())
    X.Ty = basic(TypeKind::UntypedInt);
  checkOverflow(X, OpLoc);
  return X;
}
