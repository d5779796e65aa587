//===- Literals.cpp - Spells constants and comments -----------------------===//

#include "Literals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include <charconv>
#include <cmath>

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// Whether the text starts with something that an HTML parser acts on inside a
/// script element.
static bool startsMarkup(StringRef Text) {
  return Text.starts_with("<") &&
         (Text.starts_with_insensitive("</script") || Text.starts_with("<!--"));
}

static std::string quoteWith(StringRef Bytes, bool KeepNonASCII) {
  std::string Out = "\"";
  Out.reserve(Bytes.size() + 2);
  for (; !Bytes.empty(); Bytes = Bytes.drop_front()) {
    unsigned char C = Bytes[0];
    if (KeepNonASCII &&
        (Bytes.starts_with("\u2028") || Bytes.starts_with("\u2029"))) {
      Bytes = Bytes.drop_front(2);
      Out += Bytes[0] == '\xa8' ? "\\u2028" : "\\u2029";
    } else if (C == '"' || C == '\\')
      Out += {'\\', char(C)};
    else if ((llvm::isPrint(C) && !startsMarkup(Bytes)) ||
             (KeepNonASCII && C >= 0x80))
      Out += C;
    else if (C == '\n' || C == '\t' || C == '\r')
      Out += C == '\n' ? "\\n" : C == '\t' ? "\\t" : "\\r";
    else
      Out += {'\\', 'x', llvm::hexdigit(C >> 4, true),
              llvm::hexdigit(C & 15, true)};
  }
  return Out += '"';
}

std::string emit::quote(StringRef Bytes) { return quoteWith(Bytes, false); }
std::string emit::quoteText(StringRef Text) { return quoteWith(Text, true); }

/// Whether a character ends a line, or changes how an editor shows one.
static bool disturbsComment(llvm::UTF32 C) {
  return (C < ' ' && C != '\t') || (C >= 0x7f && C < 0xa0) ||
         (C >= 0x2028 && C <= 0x202e) || (C >= 0x2066 && C <= 0x2069) ||
         C == 0xfeff;
}

/// One line of a comment, with nothing in it that a tool would act on.
static std::string defuse(StringRef Line, bool InBlock) {
  std::string Out;
  Out.reserve(Line.size());
  for (const llvm::UTF8 *P = Line.bytes_begin(), *End = Line.bytes_end();
       P != End;) {
    StringRef Rest(reinterpret_cast<const char *>(P), End - P);
    llvm::UTF32 C = *P;
    if (C < 0x80) {
      ++P;
    } else if (llvm::convertUTF8Sequence(&P, End, &C, llvm::strictConversion) !=
               llvm::conversionOK) {
      P = Rest.bytes_begin() + 1;
      C = 0;
    }
    if (disturbsComment(C)) {
      Out += ' ';
      continue;
    }
    Out.append(Rest.data(), P - Rest.bytes_begin());
    if ((C == '*' && InBlock && Rest.starts_with("*/")) || startsMarkup(Rest))
      Out += '\\';
    if (C != '@' && C != '#')
      continue;
    for (StringRef Word : {"ts-", "jsx", "__", "source", " source"})
      if (Rest.drop_front().starts_with(Word))
        Out += '\\';
  }
  Out.resize(StringRef(Out).rtrim().size());
  return Out;
}

std::string emit::lineComments(StringRef GoComment) {
  std::string Out;
  for (StringRef Line : llvm::split(GoComment, '\n')) {
    Line.consume_front("//");
    std::string Text = defuse(Line, false);
    // `///` and `//!` start directives too.
    bool Spaced = Text.empty() || llvm::isSpace(Text[0]);
    append(Out, {Spaced ? "//" : "// ", Text, "\n"});
  }
  return Out;
}

std::string emit::docComment(StringRef Text) {
  Text = Text.trim();
  if (Text.empty())
    return {};
  if (!Text.contains('\n'))
    return cat({"/** ", defuse(Text, true), " */\n"});
  std::string Out = "/**\n";
  for (StringRef Line : llvm::split(Text, '\n')) {
    std::string Safe = defuse(Line, true);
    append(Out, {Safe.empty() ? " *" : " * ", Safe, "\n"});
  }
  return Out += " */\n";
}

std::string emit::inlineComment(StringRef Text) {
  return cat({"/* ", defuse(Text, true), " */"});
}

/// The source's literal in JavaScript's notation, if it has this magnitude.
static std::string integerLiteral(StringRef Spelling, uint64_t Magnitude) {
  Spelling.consume_front("-");
  std::string Digits;
  for (char C : Spelling)
    if (C != '_')
      Digits += C;
  if (Digits.size() < 2 || Digits[0] != '0')
    return llvm::utostr(Magnitude);
  if (llvm::isDigit(Digits[1]))
    Digits.insert(1, "o");
  Digits[1] = llvm::toLower(Digits[1]);
  uint64_t Value = 0;
  if (StringRef(Digits).getAsInteger(0, Value) || Value != Magnitude)
    return llvm::utostr(Magnitude);
  return Digits;
}

static Code integer(const Constant &Value, const Type *Ty) {
  bool Negative = Ty->isSigned() && int64_t(Value.Bits) < 0;
  uint64_t Magnitude = Negative ? -Value.Bits : Value.Bits;
  Code Literal = integerLiteral(Value.Spelling, Magnitude);
  if (Negative)
    Literal = prefix("-", std::move(Literal));
  if (Ty->isWord() ? Magnitude < (1ULL << 53) : Ty->bits() < 64)
    return Literal;
  Literal.Text += 'n';
  return Ty->isWord() ? call("$.wide", Literal) : Literal;
}

static Code floating(double Value) {
  if (std::isnan(Value))
    return "NaN";
  if (std::signbit(Value))
    return prefix("-", floating(-Value));
  if (std::isinf(Value))
    return "Infinity";
  bool Plain = Value == 0 || (Value >= 1e-6 && Value < 1e15);
  char Buffer[40];
  auto Format =
      Plain ? std::chars_format::fixed : std::chars_format::scientific;
  return std::string(
      Buffer, std::to_chars(Buffer, std::end(Buffer), Value, Format).ptr);
}

/// Whether escapes hide text that a comment could show.
static bool hidesText(StringRef Bytes) {
  const llvm::UTF8 *Begin = Bytes.bytes_begin();
  return Bytes.size() <= 120 && !llvm::isASCII(Bytes) &&
         llvm::isLegalUTF8String(&Begin, Bytes.bytes_end());
}

Code emit::constant(const Constant &Value, const Type *Ty) {
  StringRef Note = Value.Spelling;
  if (!Note.empty() && (llvm::isDigit(Note[0]) || Note[0] == '-'))
    Note = {};
  Code Result;
  if (Ty->isInteger()) {
    Result = integer(Value, Ty);
  } else if (Ty->isFloat()) {
    Result = floating(Value.Float);
  } else if (Ty->is(TypeKind::String)) {
    Result = quote(Value.Bytes);
    if (Note.empty() && hidesText(Value.Bytes))
      Note = Value.Bytes.trim();
  } else {
    Result = Value.Bits ? "true" : "false";
  }
  if (!Note.empty() && Note != Result.Text)
    append(Result.Text, {" ", inlineComment(Note)});
  return Result;
}
