//===- Literals.cpp - The values of literals ------------------------------===//

#include "goscript/AST/Literals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace goscript::ast {

unsigned decodeUTF8(StringRef Text, uint32_t &Rune) {
  const llvm::UTF8 *Next = Text.bytes_begin();
  if (Text.empty() ||
      llvm::convertUTF8Sequence(&Next, Text.bytes_end(), &Rune,
                                llvm::strictConversion) != llvm::conversionOK)
    return 0;
  return Next - Text.bytes_begin();
}

Escape decodeEscape(StringRef Text, char Quote) {
  Escape Result;
  char Letter = Text.size() > 1 ? Text[1] : '\0';
  if (size_t I = StringRef("abfnrtv\\").find(Letter);
      I != StringRef::npos || Letter == Quote) {
    Result.Value = Letter == Quote ? Quote : "\a\b\f\n\r\t\v\\"[I];
    Result.Length = 2;
    return Result;
  }

  bool IsOctal = Letter >= '0' && Letter <= '7';
  unsigned NumDigits = IsOctal         ? 3
                       : Letter == 'x' ? 2
                       : Letter == 'u' ? 4
                       : Letter == 'U' ? 8
                                       : 0;
  if (!NumDigits) {
    Result.Status = Escape::Unknown;
    return Result;
  }

  unsigned Radix = IsOctal ? 8 : 16;
  Result.IsByte = IsOctal || Letter == 'x';
  for (Result.Length = IsOctal ? 1 : 2; NumDigits--; ++Result.Length) {
    unsigned Digit = Result.Length < Text.size()
                         ? llvm::hexDigitValue(Text[Result.Length])
                         : Radix;
    if (Digit >= Radix) {
      Result.Status = Escape::BadDigit;
      return Result;
    }
    Result.Value = Result.Value * Radix + Digit;
  }

  bool IsSurrogate = Result.Value >= 0xD800 && Result.Value <= 0xDFFF;
  if (IsOctal && Result.Value > 0xFF)
    Result.Status = Escape::OctalTooLarge;
  else if (IsSurrogate || Result.Value > 0x10FFFF)
    Result.Status = Escape::BadCodePoint;
  return Result;
}

/// Removes a matching pair of \p Quote from \p Text, if it has one.
static bool stripQuotes(StringRef &Text, char Quote) {
  if (Text.size() < 2 || Text.front() != Quote || Text.back() != Quote)
    return false;
  Text = Text.drop_front().drop_back();
  return true;
}

std::optional<std::string> unquote(StringRef Text) {
  std::string Result;
  Result.reserve(Text.size());
  if (stripQuotes(Text, '`')) {
    if (Text.contains('`'))
      return std::nullopt;
    llvm::copy_if(Text, std::back_inserter(Result),
                  [](char C) { return C != '\r'; });
    return Result;
  }
  if (!stripQuotes(Text, '"'))
    return std::nullopt;

  for (const char *P = Text.begin(), *End = Text.end(); P != End;) {
    if (*P == '"' || *P == '\n')
      return std::nullopt;
    if (*P != '\\') {
      Result += *P++;
      continue;
    }
    Escape E = decodeEscape(StringRef(P, End - P), '"');
    if (E.Status != Escape::Valid)
      return std::nullopt;
    P += E.Length;
    if (E.IsByte) {
      Result += char(E.Value);
    } else {
      char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *BytesEnd = Bytes;
      llvm::ConvertCodePointToUTF8(E.Value, BytesEnd);
      Result.append(Bytes, BytesEnd);
    }
  }
  return Result;
}

std::optional<uint32_t> unquoteRune(StringRef Text) {
  if (!stripQuotes(Text, '\'') || Text.empty() || Text == "'" || Text == "\n")
    return std::nullopt;
  if (Text.front() == '\\') {
    Escape E = decodeEscape(Text, '\'');
    if (E.Status != Escape::Valid || E.Length != Text.size())
      return std::nullopt;
    return E.Value;
  }
  uint32_t Rune;
  if (decodeUTF8(Text, Rune) != Text.size())
    return std::nullopt;
  return Rune;
}

static int64_t parseExponent(StringRef Text) {
  constexpr int64_t Saturation = int64_t(1) << 40;
  int64_t Value = 0;
  for (char C : Text)
    if (llvm::isDigit(C))
      Value = std::min(Value * 10 + (C - '0'), Saturation);
  return Text.starts_with("-") ? -Value : Value;
}

NumberParts splitNumber(StringRef Text) {
  NumberParts Parts;
  bool IsImaginary = Text.consume_back("i");
  if (Text.consume_front_insensitive("0x"))
    Parts.Radix = 16;
  else if (Text.consume_front_insensitive("0b"))
    Parts.Radix = 2;
  // A leading zero means octal only in an integer: 017i and 017.0 are decimal.
  else if (Text.consume_front_insensitive("0o") ||
           (Text.size() > 1 && Text.front() == '0' && !IsImaginary &&
            Text.find_first_of(".eE") == StringRef::npos))
    Parts.Radix = 8;

  bool IsHex = Parts.Radix == 16, AfterPoint = false;
  for (size_t I = 0; I != Text.size(); ++I) {
    char C = Text[I];
    if (llvm::toLower(C) == (IsHex ? 'p' : 'e')) {
      Parts.Exponent += parseExponent(Text.substr(I + 1));
      break;
    }
    if (C == '.') {
      AfterPoint = true;
    } else if (C != '_') {
      Parts.Digits += C;
      if (AfterPoint)
        Parts.Exponent -= IsHex ? 4 : 1;
    }
  }
  return Parts;
}

} // namespace goscript::ast
