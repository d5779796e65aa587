//===- Constant.cpp - Exact values of constant expressions ----------------===//

#include "goscript/Sema/Constant.h"
#include "goscript/AST/Literals.h"
#include "llvm/Support/Format.h"
#include <cmath>

using namespace goscript;
using namespace goscript::sema;
using ast::Tok;

Constant Constant::makeBool(bool V) {
  Constant C(Bool);
  C.Re = BigInt(V);
  return C;
}

Constant Constant::makeString(std::string Bytes) {
  Constant C(String);
  C.Length = Bytes.size();
  C.Bytes = std::move(Bytes);
  return C;
}

Constant Constant::makeConcat(const Constant *Left, const Constant *Right) {
  if (!Left->Length || !Right->Length)
    return Left->Length ? *Left : *Right;
  Constant C(String);
  C.Length = Left->Length + Right->Length;
  C.Left = Left;
  C.Right = Right;
  return C;
}

Constant Constant::makeInt(BigInt V) {
  Constant C(Int);
  C.Re = std::move(V);
  return C;
}

Constant Constant::makeFloat(Rational V) {
  Constant C(Float);
  C.Re = std::move(V);
  return C;
}

Constant Constant::makeComplex(Rational Re, Rational Im) {
  Constant C(Complex);
  C.Re = std::move(Re);
  C.Im = std::move(Im);
  return C;
}

Constant Constant::fromLiteral(Tok LitKind, StringRef Spelling) {
  if (LitKind == Tok::String)
    return makeString(*ast::unquote(Spelling));
  if (LitKind == Tok::Char)
    return makeInt(*ast::unquoteRune(Spelling));
  ast::NumberParts Parts = ast::splitNumber(Spelling);
  BigInt Digits = BigInt::fromDigits(Parts.Digits, Parts.Radix);
  if (LitKind == Tok::Int)
    return makeInt(std::move(Digits));
  Rational V = Rational::scale(std::move(Digits), Parts.Radix == 10 ? 10 : 2,
                               Parts.Exponent);
  return LitKind == Tok::Float ? makeFloat(V) : makeComplex({}, V);
}

StringRef Constant::getString() const {
  if (!Left)
    return Bytes;
  Bytes.reserve(Length);
  SmallVector<const Constant *> Pending = {Right, Left};
  while (!Pending.empty()) {
    const Constant *Part = Pending.pop_back_val();
    if (Part->Left)
      Pending.append({Part->Right, Part->Left});
    else
      Bytes += Part->Bytes;
  }
  Left = Right = nullptr;
  return Bytes;
}

std::optional<Constant> Constant::toInt() const {
  if (!isNumeric() || !Im.isZero())
    return std::nullopt;
  if (std::optional<BigInt> Whole = Re.toInteger())
    return makeInt(std::move(*Whole));
  return std::nullopt;
}

static BigInt applyToInts(Tok Op, const BigInt &X, const BigInt &Y) {
  switch (Op) {
  case Tok::Add:
    return X + Y;
  case Tok::Sub:
    return X - Y;
  case Tok::Mul:
    return X * Y;
  case Tok::Quo:
    return X / Y;
  case Tok::Rem:
    return X % Y;
  case Tok::And:
    return X & Y;
  case Tok::Or:
    return X | Y;
  case Tok::Xor:
    return X ^ Y;
  case Tok::AndNot:
    return X & ~Y;
  default:
    llvm_unreachable("not an integer operator");
  }
}

Constant Constant::binary(Tok Op, const Constant &X, const Constant &Y) {
  Kind Widest = std::max(X.K, Y.K);
  if (Widest == Bool)
    return makeBool(Op == Tok::LAnd ? X.getBool() && Y.getBool()
                                    : X.getBool() || Y.getBool());
  if (Widest == String)
    return makeConcat(&X, &Y);
  if (Widest == Int)
    return makeInt(applyToInts(Op, X.getInt(), Y.getInt()));

  Constant C(Widest);
  if (Op == Tok::Add || Op == Tok::Sub) {
    C.Re = Op == Tok::Add ? X.Re + Y.Re : X.Re - Y.Re;
    C.Im = Op == Tok::Add ? X.Im + Y.Im : X.Im - Y.Im;
  } else if (Op == Tok::Mul) {
    C.Re = X.Re * Y.Re - X.Im * Y.Im;
    C.Im = X.Im * Y.Re + X.Re * Y.Im;
  } else if (Y.Im.isZero()) {
    C.Re = X.Re / Y.Re;
    C.Im = X.Im / Y.Re;
  } else if (Rational Norm = Y.Re * Y.Re + Y.Im * Y.Im; !Norm.isZero()) {
    C.Re = (X.Re * Y.Re + X.Im * Y.Im) / Norm;
    C.Im = (X.Im * Y.Re - X.Re * Y.Im) / Norm;
  }
  return C;
}

bool Constant::compare(Tok Op, const Constant &X, const Constant &Y) {
  int Order =
      X.K == String ? X.getString().compare(Y.getString()) : X.Re.compare(Y.Re);
  if (Order == 0)
    Order = X.Im.compare(Y.Im);
  switch (Op) {
  case Tok::Eql:
    return Order == 0;
  case Tok::Neq:
    return Order != 0;
  case Tok::Lss:
    return Order < 0;
  case Tok::Leq:
    return Order <= 0;
  case Tok::Gtr:
    return Order > 0;
  case Tok::Geq:
    return Order >= 0;
  default:
    llvm_unreachable("not a comparison");
  }
}

std::string Constant::getKey() const {
  if (K == String)
    return getString().str();
  return Im.isZero() ? Re.getKey() : Re.getKey() + "," + Im.getKey();
}

static void printReal(raw_ostream &OS, const Rational &V) {
  if (std::abs(V.getMagnitude()) < 1000) {
    OS << llvm::format("%g", V.toDouble());
    return;
  }
  // Beyond a double: take out a power of ten first.
  int64_t Power = V.getMagnitude() * std::log10(2.0);
  double Rest = (V / Rational::scale(1, 10, Power)).toDouble();
  int Excess = std::floor(std::log10(std::abs(Rest)));
  OS << llvm::format("%ge%+lld", Rest / std::pow(10.0, Excess),
                     static_cast<long long>(Power + Excess));
}

void Constant::print(raw_ostream &OS) const {
  constexpr size_t MaxShown = 60;
  switch (K) {
  case Bool:
    OS << (getBool() ? "true" : "false");
    return;
  case String:
    OS << '"';
    OS.write_escaped(getString().take_front(MaxShown), /*UseHexEscapes=*/true);
    OS << (Length > MaxShown ? "\"..." : "\"");
    return;
  case Int:
    OS << getInt().toString();
    return;
  case Float:
    printReal(OS, Re);
    return;
  case Complex:
    OS << '(';
    printReal(OS, Re);
    OS << " + ";
    printReal(OS, Im);
    OS << "i)";
    return;
  }
}
