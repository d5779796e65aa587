//===- SemaConst.cpp - Gives types to constants and untyped values --------===//

#include "Checker.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/ConvertUTF.h"

using namespace goscript;
using namespace goscript::sema;

Fit Checker::represent(const Constant *&Value, const Type *To) {
  auto *B = To->getAs<BasicType>();
  if (!B)
    return Fit::WrongKind;
  if (!Value->isNumeric() || !B->isNumeric()) {
    bool Matches = B->isBoolean()
                       ? Value->getKind() == Constant::Bool
                       : B->isString() && Value->getKind() == Constant::String;
    return Matches || B->isInvalid() ? Fit::Yes : Fit::WrongKind;
  }
  if (!B->isComplex() && !Value->getImag().isZero())
    return Fit::Truncated;

  unsigned Bits = B->getBitWidth();
  if (B->isInteger()) {
    const Constant *Whole = Value;
    if (Value->getKind() != Constant::Int) {
      std::optional<Constant> Converted = Value->toInt();
      if (!Converted)
        return Value->getReal().getMagnitude() > 64 ? Fit::Overflows
                                                    : Fit::Truncated;
      Whole = save(std::move(*Converted));
    }
    if (Bits && !(B->isUnsigned() ? Whole->getInt().fitsUnsigned(Bits)
                                  : Whole->getInt().fitsSigned(Bits)))
      return Fit::Overflows;
    Value = Whole;
    return Fit::Yes;
  }

  std::optional<Rational> Re = Value->getReal(), Im = Value->getImag();
  if (Bits) {
    unsigned PartBits = B->isComplex() ? Bits / 2 : Bits;
    Re = Re->roundToFloat(PartBits);
    Im = Im->roundToFloat(PartBits);
  }
  if (!Re || !Im)
    return Fit::Overflows;
  Value = save(B->isComplex() ? Constant::makeComplex(*Re, *Im)
                              : Constant::makeFloat(*Re));
  return Fit::Yes;
}

bool Checker::requireFit(Operand &X, Fit Result, const Type *To) {
  if (Result == Fit::Yes)
    return true;
  if (Result == Fit::WrongKind)
    report(X, diag::err_cannot_convert) << X << To;
  else
    report(X, diag::err_constant_misfit)
        << X.Val << (Result == Fit::Truncated) << To;
  return X.invalidate();
}

void Checker::checkOverflow(Operand &X, SourceLoc Loc) {
  // The largest binary exponent, as in Go's own compiler.
  constexpr int64_t MaxMagnitude = INT32_MAX - 1;
  const Constant &V = *X.Val;
  if (V.getStringLength() > limits::MaxStringLength) {
    report(Loc, diag::err_string_too_long) << limits::MaxStringLength;
  } else if (!X.Ty->isUntyped()) {
    if (represent(X.Val, X.Ty) == Fit::Yes)
      return;
    report(Loc, diag::err_constant_misfit) << X.Val << false << X.Ty;
  } else if (V.getKind() == Constant::Int
                 ? V.getInt().getBitLength() > limits::MaxConstantBits
                 : std::max(V.getReal().getMagnitude(),
                            V.getImag().getMagnitude()) > MaxMagnitude) {
    report(Loc, diag::err_constant_too_large);
  } else {
    return;
  }
  X.invalidate();
}

/// True if an untyped value that is not constant can have the type \p To.
static bool fitsKind(const Type *From, const Type *To) {
  return From->isBoolean() ? To->isBoolean() : To->isNumeric();
}

Fit Checker::tryConvertUntyped(Operand &X, const Type *Target) {
  if (!X || !X.Ty->isUntyped() || X.Ty == Target)
    return Fit::Yes;
  if (Target->isInvalid()) {
    X.invalidate();
    return Fit::Yes;
  }

  if (Target->isUntyped()) {
    if (!X.Ty->isNumeric() || !Target->isNumeric())
      return Fit::WrongKind;
    if (X.Ty->getKind() > Target->getKind())
      return Fit::Yes;
  } else if (Target->isInterface() && !X.isNil()) {
    if (!Target->castAs<InterfaceType>()->isEmpty())
      return Fit::WrongKind;
    Target = Types.getDefault(X.Ty);
  }

  Fit Result = Fit::WrongKind;
  bool Fits = X.isNil() ? hasNil(Target) : allTypes(Target, [&](const Type *T) {
    if (!X.Val)
      return fitsKind(X.Ty, T);
    const Constant *Value = X.Val;
    Result = represent(Value, T);
    if (T == Target)
      X.Val = Value;
    return Result == Fit::Yes;
  });
  if (!Fits)
    return Result;
  if (!setUntypedType(X.E, Target, X.Val))
    X.invalidate();
  X.Ty = Target;
  return Fit::Yes;
}

bool Checker::convertUntyped(Operand &X, const Type *Target) {
  Fit Result = tryConvertUntyped(X, Target);
  return requireFit(X, Result,
                    Target->isInterface() && Result != Fit::WrongKind
                        ? Types.getDefault(X.Ty)
                        : Target) &&
         X;
}

bool Checker::setUntypedType(Expr *E, const Type *T, const Constant *Value) {
  if (!E->Ty || !E->Ty->isUntyped())
    return true;
  if (Value) {
    for (;; E = cast<ast::ParenExpr>(E)->X) {
      E->Ty = T;
      E->Value = Value;
      if (!isa<ast::ParenExpr>(E))
        return true;
    }
  }
  // A constant operand inside a shift meets its type only now.
  if (E->Value) {
    Operand X{Mode::Constant, E, E->Ty, E->Value};
    return T->isUntyped() || convertUntyped(X, T);
  }

  E->Ty = T;
  if (auto *Paren = dyn_cast<ast::ParenExpr>(E))
    return setUntypedType(Paren->X, T);
  if (auto *Unary = dyn_cast<ast::UnaryExpr>(E))
    return setUntypedType(Unary->X, T);
  auto *Binary = dyn_cast<ast::BinaryExpr>(E);
  if (!Binary || isComparison(Binary->Op))
    return true;
  if (!isShift(Binary->Op))
    return setUntypedType(Binary->X, T) && setUntypedType(Binary->Y, T);
  if (!T->isUntyped() && !all(T, &Type::isInteger)) {
    report(Binary->X, diag::err_shift_context) << Binary->X << T;
    return false;
  }
  return setUntypedType(Binary->X, T);
}

/// The UTF-8 for a code point, or for U+FFFD if it is not one.
static std::string encodeRune(const BigInt &Rune) {
  char Buffer[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Buffer;
  if (!Rune.fitsUnsigned(21) ||
      !llvm::ConvertCodePointToUTF8(Rune.getLow64(), End))
    return "\xEF\xBF\xBD";
  return std::string(Buffer, End);
}

Fit Checker::convertConstant(const Constant *&Value, const Type *To) {
  if (Value->getKind() != Constant::Int || !To->isString())
    return represent(Value, To);
  Value = save(Constant::makeString(encodeRune(Value->getInt())));
  return Fit::Yes;
}

bool Checker::checkConversion(Operand &X, const Type *To) {
  bool ToConstantType = To->isBoolean() || To->isNumeric() || To->isString();
  if (X.isConstant() && ToConstantType) {
    if (!requireFit(X, convertConstant(X.Val, To), To))
      return false;
    X.Ty = To;
    return true;
  }

  if (X.isNil()) {
    if (!convertUntyped(X, To))
      return false;
  } else if (X.isConstant() && isa<TypeParam>(To)) {
    Fit Result = Fit::WrongKind;
    bool AllConstant = true;
    bool Fits = allTypes(To, [&](const Type *T) {
      const Constant *Value = X.Val;
      if (!T->getAs<BasicType>() && Types.isConvertible(X.Ty, T))
        return !(AllConstant = false);
      return (Result = convertConstant(Value, T)) == Fit::Yes;
    });
    if (!Fits)
      return requireFit(X, Result, To);
    setUntypedType(X.E, AllConstant ? To : Types.getDefault(X.Ty), X.Val);
  } else {
    // An untyped shift or comparison takes the type that it is converted to.
    bool TakesType = !X.isConstant() && (ToConstantType || isa<TypeParam>(To));
    if (X.Ty->isUntyped() && TakesType && To->isString() && X.Ty->isNumeric())
      return setUntypedType(X.E, To) || X.invalidate();
    if (!convertUntyped(X, TakesType ? To : Types.getDefault(X.Ty)))
      return false;
    if (!Types.isConvertible(X.Ty, To)) {
      report(X, diag::err_cannot_convert) << X << To;
      if (auto *I = To->getAs<InterfaceType>())
        explainNotImplemented(X.getLoc(), X.Ty, I);
      return X.invalidate();
    }
    if (X.Ty->is(TypeKind::Slice) && To->is(TypeKind::Array))
      requireVersion(X.getLoc(), 20, "converting a slice to an array");
    if (X.Ty->is(TypeKind::Slice) && To->is(TypeKind::Pointer))
      requireVersion(X.getLoc(), 17, "converting a slice to a pointer");
  }
  X.makeValue();
  X.Ty = To;
  return true;
}
