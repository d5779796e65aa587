//===- Parser.cpp - Token handling, error recovery and limits -------------===//

#include "Parser.h"
#include "goscript/Basic/Limits.h"

namespace goscript::parse {

Parser::Parser(File &Root, SourceLoc Start, DiagnosticEngine &Diags,
               ParseMode Mode)
    : Root(Root), Ctx(*Root.Ctx), Mode(Mode), Errors(*Root.Source, Diags),
      Lex(*Root.Source, Start, Errors),
      PrevEnd(Root.Source->getText().data() + Root.Source->getOffset(Start)),
      Unclaimed(PrevEnd) {
  Lex.lex(Cur);
}

void Parser::finishParsing() {
  if (Errors.getNumSyntaxErrors()) {
    Root.HasErrors = true;
    return;
  }
  for (TypeAssertExpr *Guard : Guards)
    Errors.error(Guard->Type->Loc, diag::err_guard_outside_switch);
}

char Parser::peekByte() const {
  const char *P = Lex.getPosition();
  while (*P == ' ' || *P == '\t' || *P == '\r' || *P == '\n')
    ++P;
  return *P;
}

bool Parser::isAtLineEndBefore(Tok Bracket) const {
  return Cur.isInsertedSemicolon() &&
         peekByte() == getSpelling(Bracket).front();
}

bool Parser::isOnThisLine(SourceLoc Loc) const {
  return Root.Source->getPhysicalPosition(Loc).Line ==
         Root.Source->getPhysicalPosition(loc()).Line;
}

static std::string quote(StringRef Text) { return ("'" + Text + "'").str(); }

std::string Parser::describeToken() const {
  if (Cur.isInsertedSemicolon())
    return *Cur.Begin ? "newline" : "end of file";
  if (is(Tok::Ident))
    return "name " + quote(Cur.getText());
  if (isKeyword(Cur.Kind))
    return "keyword " + quote(Cur.getText());
  if (is(Tok::Eof) || isLiteral(Cur.Kind))
    return getSpelling(Cur.Kind).str();
  return quote(Cur.getText());
}

void Parser::expected(const Twine &What) {
  // An early end of the file is most likely the echo of an earlier error.
  if (is(Tok::Eof) && Errors.getNumSyntaxErrors())
    Errors.silence();
  Errors.syntaxError(loc(), diag::err_expected) << What << describeToken();
}

Expr *Parser::missingExpr(const Twine &What) {
  expected(What);
  return start<BadExpr>();
}

bool Parser::expect(Tok Kind) {
  if (accept(Kind))
    return true;
  expected(quote(getSpelling(Kind)));
  return false;
}

void Parser::expectClosing(Tok Close, SourceLoc Open) {
  if (expect(Close))
    return;
  const SourceFile &Source = *Root.Source;
  if (!isOnThisLine(Open))
    Errors.note(Open, diag::note_to_match)
        << Source.getText()[Source.getOffset(Open)];
  skipTo({Close, Tok::Semicolon});
  if (Close != Tok::RBrace && isAtLineEndBefore(Close))
    consume();
  accept(Close);
}

/// Formatted code has only top-level declarations in its first column.
bool Parser::isAtTopLevelDecl() const {
  return (is(Tok::Func) || is(Tok::Type) || is(Tok::Var) || is(Tok::Const) ||
          is(Tok::Import)) &&
         Lex.isAtLineStart(Cur.Begin);
}

/// Skips tokens, and whole bracketed groups, until one of \p Stops. Also stops
/// where an enclosing construct surely continues: at an unmatched `}`, at the
/// `{` that ends a statement's header, and at a top-level declaration.
void Parser::skipTo(std::initializer_list<Tok> Stops) {
  // Unclosed parentheses must not hide the end of a statement or a block.
  unsigned Braces = 0, Parens = 0;
  for (; !is(Tok::Eof) && !isAtTopLevelDecl(); consume()) {
    if (Braces) {
      Braces += is(Tok::LBrace) - is(Tok::RBrace);
      continue;
    }
    if (is(Tok::Semicolon))
      Parens = 0;
    if (is(Tok::RBrace) || (!Parens && llvm::is_contained(Stops, Cur.Kind)))
      return;
    if (is(Tok::LBrace) && InHeader)
      return;
    if (is(Tok::LBrace))
      ++Braces;
    else if (is(Tok::LParen) || is(Tok::LBrack))
      ++Parens;
    else if (Parens && (is(Tok::RParen) || is(Tok::RBrack)))
      --Parens;
  }
}

void Parser::parseList(StringRef What, SourceLoc Open, Tok Separator, Tok Close,
                       function_ref<bool()> ParseElement) {
  llvm::SaveAndRestore Nested(InHeader, false);
  bool MayContinue = true;
  while (MayContinue && !is(Close) && !is(Tok::Eof)) {
    Errors.resume(loc());
    MayContinue = ParseElement();
    if (accept(Separator) || is(Close))
      continue;

    if (!Cur.isInsertedSemicolon() || !*Cur.Begin) {
      expected((Separator == Tok::Comma ? "','" : "newline") +
               (" or " + quote(getSpelling(Close))) + " in " + What);
      // A comma at the end of a line is a separator of the wrong kind.
      if (accept(Tok::Comma) && Lex.isFirstOnLine(Cur.Begin))
        continue;
      skipTo({Separator, Close, Tok::Semicolon});
      if (accept(Separator))
        continue;
    } else {
      Errors.syntaxError(loc(), diag::err_missing_comma) << What;
    }

    // At the end of a line, either the comma or the closing bracket is missing.
    // The list goes on if it is written one element to a line.
    if (isOnThisLine(Open) || !accept(Tok::Semicolon) || isAtTopLevelDecl())
      break;
  }
  expectClosing(Close, Open);
}

Parser::Subtree::Subtree(Parser &P, bool IsNested)
    : P(P), OuterDepth(P.Depth), OuterHeight(P.Height) {
  P.Height = P.Depth += IsNested;
  if (P.Depth <= limits::MaxNestingDepth)
    return;
  P.Errors.fatalError(P.loc(), diag::err_nesting_limit)
      << limits::MaxNestingDepth;
  P.Cur.Kind = Tok::Eof;
}

Parser::Subtree::~Subtree() {
  P.Depth = OuterDepth;
  if (P.Height < OuterHeight)
    P.Height = OuterHeight;
}

void Parser::addLink() {
  if (++Height > limits::MaxTreeHeight)
    Errors.fatalError(loc(), diag::err_chain_limit) << limits::MaxTreeHeight;
}

} // namespace goscript::parse
