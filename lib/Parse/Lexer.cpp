//===- Lexer.cpp - Splits Go source into tokens ---------------------------===//

#include "Lexer.h"
#include "goscript/AST/Literals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"
#include <cstring>

namespace goscript::parse {
namespace {

constexpr uint32_t ByteOrderMark = 0xFEFF;
/// What readRune returns for a character that it reported.
constexpr uint32_t BadRune = ~0u;

struct ByteClasses {
  bool IsName[256] = {};
  /// The bytes that skipBlock must look at.
  bool AffectsNesting[256] = {};

  constexpr ByteClasses() {
    for (int C = 0; C != 128; ++C)
      IsName[C] = (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z') ||
                  (C >= '0' && C <= '9') || C == '_';
    for (int C : {'{', '}', '"', '\'', '`', '/', '\0'})
      AffectsNesting[C] = true;
  }
};
constexpr ByteClasses Classes;

/// An open-addressed hash table, filled at compile time.
class KeywordTable {
public:
  constexpr KeywordTable() {
#define KEYWORD(Name, Spelling) add(Spelling, sizeof(Spelling) - 1, Tok::Name);
#include "goscript/AST/Tokens.def"
  }

  /// \p Name must be followed by at least one readable byte.
  Tok lookup(const char *Name, size_t Length) const {
    for (uint8_t I = hash(Name, Length); Slots[I].Length; ++I)
      if (Slots[I].Length == Length && !memcmp(Slots[I].Text, Name, Length))
        return Slots[I].Kind;
    return Tok::Ident;
  }

private:
  static constexpr uint8_t hash(const char *Name, size_t Length) {
    return Name[0] * 31 + Name[1] * 7 + Length;
  }

  constexpr void add(const char *Text, uint8_t Length, Tok Kind) {
    uint8_t I = hash(Text, Length);
    while (Slots[I].Length)
      ++I;
    Slots[I] = {Text, Length, Kind};
  }

  struct Slot {
    const char *Text;
    uint8_t Length;
    Tok Kind;
  } Slots[256] = {};
};
constexpr KeywordTable Keywords;

} // namespace

Lexer::Lexer(const SourceFile &Source, SourceLoc Start, ErrorReporter &Errors)
    : Source(Source), Errors(Errors), TextBegin(Source.getText().begin()),
      TextEnd(Source.getText().end()), Cur(TextBegin + Source.getOffset(Start)),
      Base(Source.getLoc(0).getRaw()) {}

bool Lexer::isFirstOnLine(const char *P) const {
  while (P != TextBegin && (P[-1] == ' ' || P[-1] == '\t' || P[-1] == '\r'))
    --P;
  return isAtLineStart(P);
}

static bool canEndStatement(Tok Kind) {
  switch (Kind) {
  case Tok::Ident:
  case Tok::Break:
  case Tok::Continue:
  case Tok::Fallthrough:
  case Tok::Return:
  case Tok::Inc:
  case Tok::Dec:
  case Tok::RParen:
  case Tok::RBrack:
  case Tok::RBrace:
    return true;
  default:
    return isLiteral(Kind);
  }
}

void Lexer::lex(Token &T) {
  if (Errors.hasGivenUp())
    Cur = TextEnd;

  for (;;) {
    while (*Cur == ' ' || *Cur == '\t' || *Cur == '\r' ||
           (*Cur == '\n' && !InsertSemicolon))
      ++Cur;
    T.Begin = T.End = Cur;
    unsigned ErrorsBefore = NumErrors;

    char C = *Cur;
    if (C == '\n' || Cur == TextEnd) {
      T.Kind = InsertSemicolon ? Tok::Semicolon : Tok::Eof;
      InsertSemicolon = false;
      return;
    }

    if (C == '/' && (Cur[1] == '/' || Cur[1] == '*')) {
      bool IsLineComment = Cur[1] == '/';
      IsLineComment ? lexLineComment() : lexGeneralComment();
      if (!InsertSemicolon ||
          !(IsLineComment || memchr(T.Begin, '\n', Cur - T.Begin)))
        continue;
      T.Kind = Tok::Semicolon;
      InsertSemicolon = false;
      return;
    }

    if ((C >= '0' && C <= '9') || (C == '.' && llvm::isDigit(Cur[1]))) {
      T.Kind = lexNumber();
    } else if (Classes.IsName[uint8_t(C)]) {
      T.Kind = lexName();
    } else if (C == '"' || C == '\'') {
      lexQuoted();
      T.Kind = C == '"' ? Tok::String : Tok::Char;
    } else if (C == '`') {
      lexRawString();
      T.Kind = Tok::String;
    } else if ((T.Kind = lexOperator()) == Tok::Eof) {
      if (skipStrayCharacter())
        continue;
      T.Kind = lexName();
    }
    T.End = Cur;
    T.IsMalformed = NumErrors != ErrorsBefore;
    InsertSemicolon = canEndStatement(T.Kind);
    return;
  }
}

/// Returns Eof, and stays put, if no operator starts here.
Tok Lexer::lexOperator() {
  auto OrAssign = [&](Tok Plain, Tok WithEquals) {
    return accept('=') ? WithEquals : Plain;
  };
  switch (*Cur++) {
  case '(':
    return Tok::LParen;
  case ')':
    return Tok::RParen;
  case '[':
    return Tok::LBrack;
  case ']':
    return Tok::RBrack;
  case '{':
    return Tok::LBrace;
  case '}':
    return Tok::RBrace;
  case ',':
    return Tok::Comma;
  case ';':
    return Tok::Semicolon;
  case '~':
    return Tok::Tilde;
  case '.':
    if (Cur[0] != '.' || Cur[1] != '.')
      return Tok::Period;
    Cur += 2;
    return Tok::Ellipsis;
  case ':':
    return OrAssign(Tok::Colon, Tok::Define);
  case '=':
    return OrAssign(Tok::Assign, Tok::Eql);
  case '!':
    return OrAssign(Tok::Not, Tok::Neq);
  case '*':
    return OrAssign(Tok::Mul, Tok::MulAssign);
  case '/':
    return OrAssign(Tok::Quo, Tok::QuoAssign);
  case '%':
    return OrAssign(Tok::Rem, Tok::RemAssign);
  case '^':
    return OrAssign(Tok::Xor, Tok::XorAssign);
  case '+':
    return accept('+') ? Tok::Inc : OrAssign(Tok::Add, Tok::AddAssign);
  case '-':
    return accept('-') ? Tok::Dec : OrAssign(Tok::Sub, Tok::SubAssign);
  case '|':
    return accept('|') ? Tok::LOr : OrAssign(Tok::Or, Tok::OrAssign);
  case '&':
    if (accept('^'))
      return OrAssign(Tok::AndNot, Tok::AndNotAssign);
    return accept('&') ? Tok::LAnd : OrAssign(Tok::And, Tok::AndAssign);
  case '<':
    if (accept('<'))
      return OrAssign(Tok::Shl, Tok::ShlAssign);
    return accept('-') ? Tok::Arrow : OrAssign(Tok::Lss, Tok::Leq);
  case '>':
    if (accept('>'))
      return OrAssign(Tok::Shr, Tok::ShrAssign);
    return OrAssign(Tok::Gtr, Tok::Geq);
  default:
    --Cur;
    return Tok::Eof;
  }
}

/// Formats a character as `U+00D7 '×'`.
static std::string describe(uint32_t Rune, StringRef Bytes) {
  std::string Digits = llvm::utohexstr(Rune);
  Digits.insert(0, 4 - std::min<size_t>(Digits.size(), 4), '0');
  std::string Text = "U+" + Digits;
  if (llvm::sys::unicode::isPrintable(Rune))
    Text += " '" + Bytes.str() + "'";
  return Text;
}

/// Reads a name. Any character beyond ASCII is taken to be part of it, so that
/// one wrong character gives one error.
Tok Lexer::lexName() {
  const char *Begin = Cur;
  for (;;) {
    while (Classes.IsName[uint8_t(*Cur)])
      ++Cur;
    if (uint8_t(*Cur) < 0x80)
      return Keywords.lookup(Begin, Cur - Begin);

    const char *At = Cur;
    uint32_t Rune = readRune();
    if (Rune == BadRune || ast::isLetter(Rune))
      continue;
    std::string Description = describe(Rune, StringRef(At, Cur - At));
    if (!ast::isDigit(Rune))
      error(At, diag::err_invalid_character) << Description;
    else if (At == Begin)
      error(At, diag::err_name_starts_with_digit) << Description;
  }
}

/// Reports and skips the character here, unless it can pass for part of a name.
bool Lexer::skipStrayCharacter() {
  const char *At = Cur;
  uint32_t Rune = readRune();
  if (Rune == BadRune)
    return true;
  if (Rune >= 0x80) {
    Cur = At;
    return false;
  }
  error(At, diag::err_invalid_character) << describe(Rune, StringRef(At, 1));
  return true;
}

/// Consumes one character, and reports it if no Go file may contain it.
uint32_t Lexer::readRune() {
  const char *At = Cur;
  uint32_t Rune = 0;
  unsigned Length = ast::decodeUTF8(getRest(Cur), Rune);
  Cur += std::max(Length, 1u);
  if (Length && Rune && Rune != ByteOrderMark)
    return Rune;
  error(At, !Length ? diag::err_invalid_utf8
            : Rune  ? diag::err_misplaced_bom
                    : diag::err_nul_character);
  return BadRune;
}

/// Moves to \p End, checking each character on the way.
void Lexer::checkEncoding(const char *End) {
  while (Cur < End) {
    if (int8_t(*Cur) > 0)
      ++Cur;
    else
      readRune();
  }
}

void Lexer::skipBlock() {
  const char *P = Cur;
  auto SkipPast = [&](StringRef Terminator) {
    size_t At = getRest(P).find(Terminator);
    P = At == StringRef::npos ? TextEnd : P + At + Terminator.size();
  };

  for (unsigned Depth = 0;;) {
    while (!Classes.AffectsNesting[uint8_t(*P)])
      ++P;
    if (P == TextEnd || (*P == '}' && Depth-- == 0))
      break;

    char C = *P++;
    if (C == '{') {
      ++Depth;
    } else if (C == '`') {
      SkipPast("`");
    } else if (C == '"' || C == '\'') {
      while (P != TextEnd && *P != C && *P != '\n')
        P += *P == '\\' && P[1] ? 2 : 1;
      P += P != TextEnd;
    } else if (C == '/' && (*P == '/' || *P == '*')) {
      bool IsLineComment = *P++ == '/';
      if (strncmp(P, "line ", 5)) {
        SkipPast(IsLineComment ? "\n" : "*/");
        continue;
      }
      // A line directive also moves the positions after this block.
      Cur = P - 2;
      IsLineComment ? lexLineComment() : lexGeneralComment();
      P = Cur;
    }
  }
  Cur = P;
}

} // namespace goscript::parse
