//===- Lexer.h - Splits Go source into tokens -----------------------------===//

#ifndef GOSCRIPT_LIB_PARSE_LEXER_H
#define GOSCRIPT_LIB_PARSE_LEXER_H

#include "ErrorReporter.h"
#include "goscript/AST/Comments.h"
#include "goscript/AST/Token.h"

namespace goscript::parse {

using ast::Tok;

struct Token {
  Tok Kind = Tok::Eof;
  /// A literal about which an error was reported.
  bool IsMalformed = false;
  /// An inserted semicolon is empty, and sits at the newline or comment that
  /// caused it.
  const char *Begin = nullptr, *End = nullptr;

  StringRef getText() const { return StringRef(Begin, End - Begin); }
  bool isInsertedSemicolon() const {
    return Kind == Tok::Semicolon && Begin == End;
  }
};

/// Comments are skipped, except that directives are collected. The text between
/// two tokens is therefore only white space and comments.
class Lexer {
public:
  Lexer(const SourceFile &Source, SourceLoc Start, ErrorReporter &Errors);

  void lex(Token &T);

  /// Having just returned a `{`, moves to the matching `}`, or to the end of
  /// the file, without checking what lies between.
  void skipBlock();

  /// The first byte that has not been read.
  const char *getPosition() const { return Cur; }
  SourceLoc getLoc(const char *P) const {
    return SourceLoc(Base + uint32_t(P - TextBegin));
  }
  bool isAtLineStart(const char *P) const {
    return P == TextBegin || P[-1] == '\n';
  }
  /// True if only indentation precedes \p P on its line.
  bool isFirstOnLine(const char *P) const;

  /// The directives read so far that have a line to themselves.
  SmallVector<ast::Directive, 0> Directives;
  /// See File::StrayDirectives.
  SmallVector<ast::Directive, 0> StrayDirectives;

private:
  DiagnosticBuilder error(const char *P, diag::ID Id) {
    ++NumErrors;
    return Errors.error(getLoc(P), Id);
  }
  StringRef getRest(const char *P) const { return StringRef(P, TextEnd - P); }
  bool accept(char C) { return *Cur == C && (++Cur, true); }

  Tok lexOperator();
  Tok lexName();
  bool skipStrayCharacter();
  uint32_t readRune();
  void checkEncoding(const char *End);

  // LexComments.cpp
  void lexLineComment();
  void lexGeneralComment();
  void readLineDirective(StringRef Text, const char *Next);

  // LexLiterals.cpp
  Tok lexNumber();
  bool lexDigits(bool IsHex, bool AfterPrefix);
  void lexQuoted();
  void lexEscape(char Quote);
  void lexRawString();

  const SourceFile &Source;
  ErrorReporter &Errors;
  const char *TextBegin, *TextEnd, *Cur;
  uint32_t Base;
  unsigned NumErrors = 0;
  /// The last token may end a statement.
  bool InsertSemicolon = false;
};

} // namespace goscript::parse

#endif
