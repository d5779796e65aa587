//===- Token.h - Kinds of token, which also name operators ----------------===//

#ifndef GOSCRIPT_AST_TOKEN_H
#define GOSCRIPT_AST_TOKEN_H

#include "goscript/Basic/LLVM.h"

namespace goscript::ast {

enum class Tok : uint8_t {
#define TOKEN(Name, Spelling) Name,
#include "goscript/AST/Tokens.def"
};

/// The token as written, or a description such as "string literal".
StringRef getSpelling(Tok Kind);
raw_ostream &operator<<(raw_ostream &OS, Tok Kind);

/// From 1 for `||` to 5 for `*`, and 0 for what is not a binary operator.
constexpr unsigned getPrecedence(Tok Kind) {
  switch (Kind) {
#define BINARY(Name, Spelling, Precedence)                                     \
  case Tok::Name:                                                              \
    return Precedence;
#include "goscript/AST/Tokens.def"
  default:
    return 0;
  }
}

/// Maps `+=` to `+` and so on, and any other token to itself.
constexpr Tok getAssignOperator(Tok Kind) {
  switch (Kind) {
#define COMPOUND_ASSIGN(Operator, Spelling)                                    \
  case Tok::Operator##Assign:                                                  \
    return Tok::Operator;
#include "goscript/AST/Tokens.def"
  default:
    return Kind;
  }
}

constexpr bool isCompoundAssign(Tok K) { return getAssignOperator(K) != K; }
constexpr bool isComparison(Tok K) { return K >= Tok::Eql && K <= Tok::Geq; }
constexpr bool isShift(Tok K) { return K == Tok::Shl || K == Tok::Shr; }
constexpr bool isLiteral(Tok K) { return K >= Tok::Int && K <= Tok::String; }
constexpr bool isKeyword(Tok K) { return K >= Tok::Break; }

} // namespace goscript::ast

#endif
