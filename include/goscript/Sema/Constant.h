//===- Constant.h - Exact values of constant expressions ------------------===//

#ifndef GOSCRIPT_SEMA_CONSTANT_H
#define GOSCRIPT_SEMA_CONSTANT_H

#include "goscript/AST/Token.h"
#include "goscript/Sema/Number.h"
#include <string>

namespace goscript::sema {

/// A constant of a basic type has the kind that matches the type, and is
/// rounded to it. One whose type is a type parameter keeps the value that was
/// written; see `Sema::convertConstant`.
class Constant {
public:
  enum Kind : uint8_t { Bool, String, Int, Float, Complex };

  static Constant makeBool(bool V);
  static Constant makeString(std::string Bytes);
  /// Joins two strings without copying them. Both must outlive the result.
  static Constant makeConcat(const Constant *Left, const Constant *Right);
  static Constant makeInt(BigInt V);
  static Constant makeFloat(Rational V);
  static Constant makeComplex(Rational Re, Rational Im);
  /// The value of a well-formed literal.
  static Constant fromLiteral(ast::Tok LitKind, StringRef Spelling);

  Kind getKind() const { return K; }
  bool isNumeric() const { return K >= Int; }

  bool getBool() const { return !Re.isZero(); }
  /// The bytes of a string.
  StringRef getString() const;
  uint64_t getStringLength() const { return Length; }
  /// The value of an Int.
  const BigInt &getInt() const { return Re.getNumerator(); }
  /// The low 64 bits of an Int, in two's complement.
  int64_t getInt64() const { return getInt().getLow64(); }
  uint64_t getUint64() const { return getInt().getLow64(); }
  /// The parts of any number.
  const Rational &getReal() const { return Re; }
  const Rational &getImag() const { return Im; }
  double getDouble() const { return Re.toDouble(); }
  double getImagDouble() const { return Im.toDouble(); }

  bool isZero() const { return Re.isZero() && Im.isZero(); }
  /// This number as an Int, if it is a whole number of a usable size.
  std::optional<Constant> toInt() const;

  /// Applies an arithmetic, bitwise or logical operator. The result has the
  /// wider kind of the two, and dividing two Ints truncates. The caller rules
  /// out a zero divisor.
  static Constant binary(ast::Tok Op, const Constant &X, const Constant &Y);
  static bool compare(ast::Tok Op, const Constant &X, const Constant &Y);

  /// Text that differs for different values of one kind.
  std::string getKey() const;
  /// Prints the value for a person; long values are abbreviated.
  void print(raw_ostream &OS) const;

private:
  explicit Constant(Kind K) : K(K) {}

  Kind K;
  Rational Re, Im;
  uint64_t Length = 0;
  mutable std::string Bytes;
  /// The halves of a string that has not been read yet.
  mutable const Constant *Left = nullptr, *Right = nullptr;
};

inline raw_ostream &operator<<(raw_ostream &OS, const Constant &C) {
  C.print(OS);
  return OS;
}

} // namespace goscript::sema

#endif
