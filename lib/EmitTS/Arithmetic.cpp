//===- Arithmetic.cpp - Prints arithmetic and numeric conversions ---------===//

#include "FunctionPrinter.h"
#include "goscript/IR/LongForms.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

namespace {
struct OperatorNames {
  StringRef Symbol, Helper;
};
} // namespace

static OperatorNames namesOf(Op Kind) {
  switch (Kind) {
  case Op::Add:
    return {"+", "$.add"};
  case Op::Sub:
    return {"-", "$.sub"};
  case Op::Mul:
    return {"*", "$.mul"};
  case Op::Div:
    return {"/", "$.div"};
  case Op::Rem:
    return {"%", "$.rem"};
  case Op::Neg:
    return {"-", "$.neg"};
  case Op::BitAnd:
    return {"&", "$.and"};
  case Op::BitOr:
    return {"|", "$.or"};
  case Op::BitXor:
    return {"^", "$.xor"};
  case Op::BitClear:
    return {"&", "$.andNot"};
  case Op::BitNot:
    return {"~", "$.not"};
  case Op::Shl:
    return {"<<", "$.shl"};
  case Op::Shr:
    return {">>", "$.shr"};
  default:
    return {};
  }
}

static std::optional<uint64_t> constantOf(const Node *N) {
  if (N->is(Op::Const) && N->Ty->isInteger())
    return N->Value->Bits;
  return std::nullopt;
}

static bool hasOperandIn(const Node *N, uint64_t Least, uint64_t Most) {
  return llvm::any_of(
      N->Ops, [&](const Node *O) { return isConstantIn(O, Least, Most); });
}

/// Whether a shift count is known to be between 0 and Most.
static bool isCountUpTo(const Node *Count, uint64_t Most) {
  if (Count->is(Op::Convert) && Count->op(0)->Ty->isInteger())
    return isCountUpTo(Count->op(0), Most);
  return isConstantIn(Count, 0, Most) ||
         (Count->is(Op::BitAnd) && hasOperandIn(Count, 0, Most));
}

/// Whether the result is the mathematical one, and a safe integer.
static bool isExact(const Node *N) {
  return N->marked(Exact) || (N->marked(Small) && N->Ty->bits() == 64);
}

/// Engines compute `%` on a number beyond an int32 by a slow library call.
static bool isLargeRemainder(const Node *N) {
  return N->is(Op::Rem) && isNumberForm(N->Ty) && !N->marked(Small) &&
         !(N->marked(Natural) && N->op(1)->is(Op::Const));
}

/// Engines keep type feedback for each helper. An int64 is often beyond an
/// int32, which would make the helpers of int compute with floats.
static StringRef helperSuffix(const Node *N) {
  bool HasOwn = isNumberForm(N->Ty) &&
                llvm::is_contained(
                    {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem}, N->Kind);
  if (N->Ty->isSigned())
    return HasOwn ? "Long" : "Int";
  return HasOwn ? "Ulong" : "Uint";
}

/// JavaScript has a negative zero, which no Go integer may become.
static bool mayGiveNegativeZero(const Node *Product) {
  return Product->Ty->isSigned() && !isBigInt(Product->Ty) &&
         !Product->marked(Natural) && !hasOperandIn(Product, 1, INT64_MAX);
}

StringRef emit::plainOperator(const Node *N) {
  const Type *T = N->Ty;
  bool IsPlain = false;
  switch (N->Kind) {
  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
    if (T->isInteger())
      IsPlain = isExact(N) && !N->is(Op::Div) &&
                !(N->is(Op::Mul) && mayGiveNegativeZero(N));
    else
      IsPlain = T->is(TypeKind::Float64) || T->is(TypeKind::String);
    break;
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
    IsPlain = N->marked(Small) || (!T->isWord() && !T->is(TypeKind::Uint32) &&
                                   !T->is(TypeKind::Uint64));
    break;
  case Op::Shr:
    if (T->bits() <= 32 || (T->isWord() && N->marked(Small)))
      if (!isBigInt(N->op(1)->Ty) &&
          (N->marked(Small) || isCountUpTo(N->op(1), 31)))
        return T->is(TypeKind::Uint32) ? ">>>" : ">>";
    break;
  default:
    break;
  }
  return IsPlain ? namesOf(N->Kind).Symbol : "";
}

/// Brings an integer into the range of a type that is not a word.
static Code wrap(Code Value, const Type *T) {
  switch (T->Kind) {
  case TypeKind::Int8:
    return binary(binary(std::move(Value), "<<", "24"), ">>", "24");
  case TypeKind::Int16:
    return binary(binary(std::move(Value), "<<", "16"), ">>", "16");
  case TypeKind::Int32:
    return binary(std::move(Value), "|", "0");
  case TypeKind::Uint8:
    return binary(std::move(Value), "&", "0xff");
  case TypeKind::Uint16:
    return binary(std::move(Value), "&", "0xffff");
  case TypeKind::Uint32:
    return binary(std::move(Value), ">>>", "0");
  default:
    return call(T->isSigned() ? "BigInt.asIntN" : "BigInt.asUintN",
                {"64", std::move(Value)});
  }
}

/// Applies the operator to operands that are printed from left to right.
static Code apply(const Node *N, function_ref<Code(const Node *)> Operand) {
  StringRef Symbol = namesOf(N->Kind).Symbol;
  Code Left = Operand(N->op(0));
  if (N->Ops.size() == 1)
    return prefix(Symbol, std::move(Left));
  Code Right = Operand(N->op(1));
  if (N->is(Op::BitClear))
    Right = prefix("~", std::move(Right));
  return binary(std::move(Left), Symbol, std::move(Right));
}

/// V8 keeps type feedback for each function, so one large value would slow a
/// shared helper for the whole program. The loops of each of the user's
/// functions have a copy, and so has the rest of each package.
Code FunctionPrinter::ownHelper(StringRef Callee, const Node *N) {
  const Package *Pkg = Prog.Current->Parent->Pkg;
  const void *Owner = Pkg;
  if (Here.Function && Here.LoopDepth != 0 && Pkg && !Pkg->Standard)
    Owner = Here.Function;
  return helper(Prog.ownCopy(Callee, Owner), N);
}

Code FunctionPrinter::plain(const Node *N) {
  return apply(N, [&](const Node *Operand) { return expr(Operand); });
}

/// The second operand, checked unless it cannot be zero.
Code FunctionPrinter::divisor(const Node *N) {
  Code Value = expr(N->op(1));
  if (N->marked(Exact) || isConstantIn(N->op(1), 1, UINT64_MAX))
    return Value;
  return call(isBigInt(N->Ty) ? "$.divisor64" : "$.divisor", Value);
}

/// A shift count that is known to be in range, as a number.
Code FunctionPrinter::smallCount(const Node *Count) {
  if (!isBigInt(Count->Ty))
    return expr(Count);
  if (std::optional<uint64_t> Value = constantOf(Count))
    return number(*Value);
  return call("$.lowHalf", expr(Count));
}

/// An operand of a comparison, where the sign of a zero does not matter.
Code FunctionPrinter::compared(const Node *N) {
  bool IsNumber = N->is(Op::Rem) && (N->Ty->bits() <= 32 || isExact(N));
  if (!IsNumber || isLargeRemainder(N) || !isConstantIn(N->op(1), 1, INT32_MAX))
    return expr(N);
  return plain(N);
}

Code FunctionPrinter::arithmetic(const Node *N) {
  const Type *T = N->Ty;
  if (N->is(Op::Min) || N->is(Op::Max)) {
    bool IsNumber = T->isFloat() || (T->isInteger() && T->bits() <= 32) ||
                    (T->isWord() && isExact(N));
    StringRef Name = info(N->Kind).Spelling;
    return IsNumber ? helper(cat({"Math.", Name}), N)
                    : ownHelper(cat({"$.", Name}), N);
  }
  if (!T->isInteger())
    return floatArithmetic(N);
  if (T->isWord())
    return wordArithmetic(N);
  Unwrapped Result = unwrapped(N);
  return Result.InRange ? std::move(Result.Value)
                        : wrap(std::move(Result.Value), T);
}

Code FunctionPrinter::floatArithmetic(const Node *N) {
  const Type *T = N->Ty;
  bool Rounds = !N->is(Op::Neg) &&
                (T->is(TypeKind::Float32) || T->is(TypeKind::Complex64));
  Code Result = T->isComplex()
                    ? helper(cat({namesOf(N->Kind).Helper, "Complex"}), N)
                    : plain(N);
  if (!Rounds)
    return Result;
  return call(T->isComplex() ? "$.toComplex64" : "Math.fround", Result);
}

Code FunctionPrinter::wordArithmetic(const Node *N) {
  bool IsSmall = N->marked(Small), IsSigned = N->Ty->isSigned();
  StringRef Symbol = namesOf(N->Kind).Symbol;
  auto ByHelper = [&] {
    return ownHelper(cat({namesOf(N->Kind).Helper, helperSuffix(N)}), N);
  };
  if (!isExact(N) || isLargeRemainder(N))
    return ByHelper();
  switch (N->Kind) {
  case Op::Add:
  case Op::Sub:
    return plain(N);
  case Op::Neg:
    return binary("0", "-", expr(N->op(0)));
  case Op::Mul:
    if (!mayGiveNegativeZero(N))
      return plain(N);
    return IsSmall ? helper("Math.imul", N) : binary(plain(N), "+", "0");
  case Op::Div:
  case Op::Rem: {
    Code Left = expr(N->op(0));
    Code Result = binary(std::move(Left), Symbol, divisor(N));
    if (N->is(Op::Rem) && N->marked(Natural))
      return Result;
    if (IsSmall || (N->is(Op::Rem) && isConstantIn(N->op(1), 1, INT32_MAX)))
      return binary(std::move(Result), "|", "0");
    if (N->is(Op::Div))
      Result = call("Math.trunc", Result);
    return IsSigned && !N->marked(Natural) ? binary(std::move(Result), "+", "0")
                                           : Result;
  }
  case Op::Shl:
  case Op::Shr: {
    if (N->marked(Natural)) {
      Code Left = expr(N->op(0));
      return binary(std::move(Left), ">>>", smallCount(N->op(1)));
    }
    // The helper shifts an int32, where dividing would go through a float.
    if (!IsSmall && (N->is(Op::Shr) || !isConstantIn(N->op(1), 0, 63)))
      return ByHelper();
    Code Left = expr(N->op(0));
    if (IsSmall)
      return binary(std::move(Left), Symbol, smallCount(N->op(1)));
    return binary(std::move(Left), "*",
                  "2 ** " + number(*constantOf(N->op(1))).Text);
  }
  default:
    if (IsSmall || (N->is(Op::BitAnd) && hasOperandIn(N, 0, INT32_MAX)))
      return plain(N);
    return N->marked(Natural) ? binary(plain(N), ">>>", "0") : ByHelper();
  }
}

/// Sums, products and bit operations can wrap once, at the end of a chain.
FunctionPrinter::Unwrapped FunctionPrinter::unwrapped(const Node *N) {
  if (N->is(Op::Convert) && N->op(0)->Ty->isInteger())
    return integerConversion(N);
  if (namesOf(N->Kind).Symbol.empty())
    return {expr(N), true};
  Unwrapped Result = isBigInt(N->Ty) ? bigArithmetic(N) : fixedArithmetic(N);
  Here.CanHoist &= !mayPanic(N);
  return Result;
}

/// Whether V8 has to guess the range of a value. Where one has overflowed an
/// int32, it then computes with floats, unless a bit operation gives the range.
static bool hasHiddenRange(const Node *N) {
  if (N->is(Op::Convert) || N->is(Op::Retype))
    return N->op(0)->Ty->isInteger() && N->op(0)->Ty->bits() >= 32 &&
           hasHiddenRange(N->op(0));
  if (N->is(Op::Call))
    return N->Func->Body || callsIntrinsic(N, "ResultHigh");
  return N->has(Calls) || (N->has(Place) && !N->is(Op::SliceIndex));
}

FunctionPrinter::Unwrapped FunctionPrinter::fixedArithmetic(const Node *N) {
  const Type *T = N->Ty;
  bool IsInt32 = T->is(TypeKind::Int32), IsExact = N->marked(Exact);
  auto Modular = [&](const Node *Operand) { return modular(Operand); };
  switch (N->Kind) {
  case Op::Add:
  case Op::Sub:
    if (IsExact)
      return {plain(N), true};
    return {apply(N,
                  [&](const Node *Operand) {
                    // TypeScript is for reading, and most sums never overflow.
                    bool Shows =
                        !Typed && T->bits() == 32 && hasHiddenRange(Operand);
                    return Shows ? binary(modular(Operand), "|", "0")
                                 : modular(Operand);
                  }),
            false};
  case Op::Neg:
    return {apply(N, Modular), false};
  case Op::Mul:
    if (IsExact && !mayGiveNegativeZero(N))
      return {plain(N), true};
    return {call("Math.imul", {modular(N->op(0)), modular(N->op(1))}), IsInt32};
  case Op::Div:
  case Op::Rem: {
    Code Left = expr(N->op(0)), Right = divisor(N);
    if (T->is(TypeKind::Uint32) && !N->marked(Small)) {
      if (hasHiddenRange(N->op(0)))
        Left = wrap(std::move(Left), T);
      if (hasHiddenRange(N->op(1)))
        Right = wrap(std::move(Right), T);
    }
    Code Result =
        binary(std::move(Left), namesOf(N->Kind).Symbol, std::move(Right));
    // V8 keeps a remainder of a float as a float, which spreads to fields.
    if (N->is(Op::Rem) && T->isUnsigned() &&
        (T->bits() < 32 || N->marked(Small)))
      return {std::move(Result), true};
    return {wrap(std::move(Result), T), true};
  }
  case Op::Shl:
  case Op::Shr: {
    bool IsLeft = N->is(Op::Shl), IsUint32 = T->is(TypeKind::Uint32);
    Code Left = IsLeft || IsUint32 ? modular(N->op(0)) : expr(N->op(0));
    if (N->marked(Small) || isCountUpTo(N->op(1), 31))
      return {binary(std::move(Left),
                     IsLeft     ? "<<"
                     : IsUint32 ? ">>>"
                                : ">>",
                     smallCount(N->op(1))),
              !IsLeft || IsInt32};
    return {call(IsLeft     ? "$.shl32"
                 : IsUint32 ? "$.shrU32"
                            : "$.shr32",
                 {std::move(Left), expr(N->op(1))}),
            !IsLeft || IsInt32};
  }
  default:
    if (T->bits() < 32)
      return {plain(N), T->isSigned() || !N->is(Op::BitNot)};
    return {apply(N, Modular),
            IsInt32 || N->marked(Small) ||
                (N->is(Op::BitAnd) && hasOperandIn(N, 0, INT32_MAX))};
  }
}

FunctionPrinter::Unwrapped FunctionPrinter::bigArithmetic(const Node *N) {
  bool IsSigned = N->Ty->isSigned(), IsExact = isExact(N);
  StringRef Symbol = namesOf(N->Kind).Symbol;
  switch (N->Kind) {
  case Op::Add:
  case Op::Sub:
  case Op::Neg:
    if (IsExact)
      return {plain(N), true};
    return {apply(N, [&](const Node *O) { return modular(O); }), false};
  case Op::Mul:
    return {plain(N), IsExact};
  case Op::Div:
  case Op::Rem: {
    Code Left = expr(N->op(0));
    return {binary(std::move(Left), Symbol, divisor(N)),
            N->is(Op::Rem) || !IsSigned || IsExact ||
                isConstantIn(N->op(1), 1, INT64_MAX)};
  }
  case Op::Shl:
  case Op::Shr: {
    const Node *Count = N->op(1);
    if (!N->is(Op::Shl) || !isConstantIn(Count, 0, 63))
      return {
          helper(cat({namesOf(N->Kind).Helper, IsSigned ? "Int64" : "Uint64"}),
                 N),
          true};
    Code Right = number(*constantOf(Count)).Text + 'n';
    return {binary(modular(N->op(0)), Symbol, std::move(Right)), false};
  }
  default:
    // V8 calls into C++ for an unsigned operand, unless the result is wrapped.
    return {plain(N), IsSigned};
  }
}

static bool includes(const Type *To, const Type *From) {
  if (To->isSigned() == From->isSigned())
    return To->bits() >= From->bits();
  return To->isSigned() && To->bits() > From->bits();
}

FunctionPrinter::Unwrapped FunctionPrinter::integerConversion(const Node *N) {
  const Node *Operand = N->op(0);
  const Type *From = Operand->Ty, *To = N->Ty;
  bool Fits = isExact(N) || includes(To, From);
  if (isBigInt(To)) {
    if (isBigInt(From))
      return {Fits ? expr(Operand) : modular(Operand), Fits};
    return {helper(To->isSigned() ? "$.toInt64" : "$.toUint64", N), true};
  }
  if (Fits && isNumberForm(From) && !isNumberForm(To) && !N->marked(Small))
    return {helper("$.compact", N), true};
  if (Fits && !isBigInt(From))
    return {expr(Operand), true};
  if (To->isWord())
    return {helper(To->isSigned() ? "$.toInt" : "$.toUint", N), true};
  if (isBigInt(From))
    return {call("$.lowHalf", modular(Operand)), To->is(TypeKind::Int32)};
  if (From->isWord() && !N->marked(Small))
    return {helper("$.low32", N), To->is(TypeKind::Int32)};
  bool Truncates = !From->isWord() && To->bits() <= From->bits();
  return {Truncates ? modular(Operand) : expr(Operand), false};
}

static StringRef fromFloat(const Type *To) {
  if (To->isWord())
    return To->isSigned() ? "$.floatToInt" : "$.floatToUint";
  if (isBigInt(To))
    return To->isSigned() ? "$.floatToInt64" : "$.floatToUint64";
  return To->is(TypeKind::Uint32) ? "$.floatToUint32" : "$.floatToInt32";
}

Code FunctionPrinter::conversion(const Node *N) {
  const Type *From = N->op(0)->Ty, *To = N->Ty;
  if (To->isInteger()) {
    Unwrapped Result =
        From->isFloat() ? Unwrapped{helper(fromFloat(To), N), To->bits() >= 32}
                        : integerConversion(N);
    return Result.InRange ? std::move(Result.Value)
                          : wrap(std::move(Result.Value), To);
  }
  bool MayBeBigInt = isBigInt(From) ||
                     (From->isWord() && !N->marked(Exact) && !N->marked(Small));
  if (To->is(TypeKind::Complex64) && From->Kind != To->Kind)
    return helper("$.toComplex64", N);
  if (To->is(TypeKind::Float32) && From->Kind != To->Kind)
    return helper(MayBeBigInt ? "$.toFloat32" : "Math.fround", N);
  return MayBeBigInt ? helper("$.toFloat64", N) : expr(N->op(0));
}
