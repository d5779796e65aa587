//===- Literals.h - The values of literals and the classes of names -------===//

#ifndef GOSCRIPT_AST_LITERALS_H
#define GOSCRIPT_AST_LITERALS_H

#include "goscript/Basic/LLVM.h"
#include <optional>
#include <string>

namespace goscript::ast {

/// The bytes of a "..." or `...` literal, or nothing if it is malformed.
std::optional<std::string> unquote(StringRef Spelling);

/// The value of a '...' literal, or nothing if it is malformed.
std::optional<uint32_t> unquoteRune(StringRef Spelling);

/// A number literal taken apart. Its value is Digits * 10^Exponent if Radix is
/// 10, and Digits * 2^Exponent otherwise.
struct NumberParts {
  /// 2, 8, 10 or 16.
  unsigned Radix = 10;
  /// The mantissa without prefix, underscores or point. Never empty.
  SmallString<32> Digits;
  /// Adjusted for the point, and saturated far beyond any usable value.
  int64_t Exponent = 0;
};

/// Splits a well-formed Int, Float or Imag literal. The `i` is dropped.
NumberParts splitNumber(StringRef Spelling);

/// A backslash escape at the start of some text.
struct Escape {
  enum StatusKind { Valid, Unknown, BadDigit, OctalTooLarge, BadCodePoint };

  StatusKind Status = Valid;
  /// Bytes read, the backslash included.
  unsigned Length = 1;
  uint32_t Value = 0;
  /// In a string, it stands for one byte rather than a code point.
  bool IsByte = false;
};

/// Reads the escape that starts \p Text, inside a literal closed by \p Quote.
Escape decodeEscape(StringRef Text, char Quote);

/// Reads the first character of \p Text. Returns its length in bytes, or 0 if
/// it is not valid UTF-8.
unsigned decodeUTF8(StringRef Text, uint32_t &Rune);

/// The characters of names. The underscore counts as a letter.
bool isLetter(uint32_t Rune);
bool isDigit(uint32_t Rune);

/// True if \p Name starts with an upper-case letter.
bool isExported(StringRef Name);

} // namespace goscript::ast

#endif
