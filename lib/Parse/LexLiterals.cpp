//===- LexLiterals.cpp - Reads and checks numbers, runes and strings ------===//

#include "Lexer.h"
#include "goscript/AST/Literals.h"
#include "llvm/ADT/StringExtras.h"

namespace goscript::parse {

static StringRef getRadixName(unsigned Radix) {
  return Radix == 2    ? "binary"
         : Radix == 8  ? "octal"
         : Radix == 16 ? "hexadecimal"
                       : "decimal";
}

/// Reads digits and underscores, and returns true if there was a digit.
bool Lexer::lexDigits(bool IsHex, bool AfterPrefix) {
  auto IsDigit = IsHex ? llvm::isHexDigit : llvm::isDigit;
  bool SawDigit = false;
  for (;; ++Cur) {
    if (IsDigit(*Cur))
      SawDigit = true;
    else if (*Cur != '_')
      return SawDigit;
    else if (!(SawDigit || AfterPrefix) || !IsDigit(Cur[1]))
      error(Cur, diag::err_misplaced_underscore);
  }
}

Tok Lexer::lexNumber() {
  const char *Begin = Cur;
  char Prefix = *Cur == '0' ? llvm::toLower(Cur[1]) : '\0';
  unsigned Radix = Prefix == 'x'   ? 16
                   : Prefix == 'o' ? 8
                   : Prefix == 'b' ? 2
                                   : 10;
  bool HasPrefix = Radix != 10, IsHex = Radix == 16;
  if (HasPrefix)
    Cur += 2;

  Tok Kind = Tok::Int;
  bool HasDigits = lexDigits(IsHex, HasPrefix);
  if (accept('.')) {
    Kind = Tok::Float;
    if (HasPrefix && !IsHex)
      error(Cur - 1, diag::err_radix_point) << getRadixName(Radix);
    HasDigits |= lexDigits(IsHex, /*AfterPrefix=*/false);
  }
  if (!HasDigits)
    error(Begin, diag::err_no_digits) << getRadixName(Radix);

  if (char Marker = llvm::toLower(*Cur); Marker == 'e' || Marker == 'p') {
    Kind = Tok::Float;
    if (Radix != (Marker == 'e' ? 10 : 16))
      error(Cur, diag::err_exponent_radix) << (Marker == 'p');
    ++Cur;
    if (!accept('+'))
      accept('-');
    if (!lexDigits(/*IsHex=*/false, /*AfterPrefix=*/false))
      error(Cur, diag::err_no_exponent_digits);
  } else if (IsHex && Kind == Tok::Float) {
    error(Begin, diag::err_hex_float_exponent);
  }

  if (accept('i'))
    Kind = Tok::Imag;
  if (!HasPrefix && Kind == Tok::Int && *Begin == '0')
    Radix = 8;
  if (Radix < 10)
    for (const char *P = Begin; P != Cur; ++P)
      if (llvm::isDigit(*P) && unsigned(*P - '0') >= Radix)
        error(P, diag::err_invalid_digit) << *P << getRadixName(Radix);
  return Kind;
}

void Lexer::lexEscape(char Quote) {
  ast::Escape Escape = ast::decodeEscape(getRest(Cur), Quote);
  switch (Escape.Status) {
  case ast::Escape::Valid:
    break;
  case ast::Escape::Unknown:
    error(Cur, diag::err_unknown_escape);
    break;
  case ast::Escape::BadDigit:
    error(Cur + Escape.Length, diag::err_escape_digit)
        << !llvm::isDigit(Cur[1]);
    break;
  case ast::Escape::OctalTooLarge:
    error(Cur, diag::err_escape_octal_range) << Escape.Value;
    break;
  case ast::Escape::BadCodePoint:
    error(Cur, diag::err_escape_code_point) << llvm::utohexstr(Escape.Value);
    break;
  }
  Cur += Escape.Length;
}

/// Reads an interpreted string or a rune.
void Lexer::lexQuoted() {
  const char *Begin = Cur;
  char Quote = *Cur++;
  size_t NumCharacters = 0;
  for (; *Cur != Quote; ++NumCharacters) {
    if (*Cur == '\n' || Cur == TextEnd) {
      error(Begin, diag::err_unterminated_literal) << (Quote == '"');
      return;
    }
    if (*Cur == '\\')
      lexEscape(Quote);
    else if (int8_t(*Cur) > 0)
      ++Cur;
    else
      readRune();
  }
  ++Cur;
  if (Quote == '\'' && NumCharacters != 1)
    error(Begin, diag::err_rune_length) << (NumCharacters != 0);
}

void Lexer::lexRawString() {
  size_t Close = getRest(Cur).find('`', 1);
  if (Close != StringRef::npos)
    return checkEncoding(Cur + Close + 1);
  ++NumErrors;
  Errors.fatalError(getLoc(Cur), diag::err_unterminated_literal) << 2;
  Cur = TextEnd;
}

} // namespace goscript::parse
