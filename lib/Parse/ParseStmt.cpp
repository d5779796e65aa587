//===- ParseStmt.cpp - Parses blocks and plain statements -----------------===//

#include "Parser.h"
#include "llvm/ADT/StringExtras.h"

namespace goscript::parse {

/// Consumes the `{` that follows \p After, skipping to it if need be.
bool Parser::expectOpeningBrace(StringRef After) {
  if (accept(Tok::LBrace))
    return true;
  if (!Cur.isInsertedSemicolon()) {
    expected("'{' after the " + After);
    skipTo({Tok::LBrace, Tok::Semicolon});
  }
  if (SourceLoc LineEnd = loc(); isAtLineEndBefore(Tok::LBrace)) {
    Errors.syntaxError(LineEnd, diag::err_brace_on_next_line) << After;
    consume();
  }
  return expect(Tok::LBrace);
}

BlockStmt *Parser::parseBlock(StringRef After) {
  auto *Block = start<BlockStmt>();
  if (!expectOpeningBrace(After))
    return Block;
  Block->List = parseStmtList(/*InClause=*/false);
  Block->EndComments = takeAllComments();
  Block->RBrace = loc();
  expectClosing(Tok::RBrace, Block->Loc);
  return finish(Block);
}

bool Parser::isAtNamedFunc() const {
  return is(Tok::Func) && llvm::isAlpha(peekByte());
}

bool Parser::isAtEndOfStmtList(bool InClause) const {
  if (is(Tok::RBrace) || is(Tok::Eof))
    return true;
  if (is(Tok::Case) || is(Tok::Default))
    return InClause;
  // A closing brace is missing, or was skipped after an error.
  return isAtTopLevelDecl() &&
         (isAtNamedFunc() || Errors.getNumSyntaxErrors() != ErrorsBeforeDecl);
}

ArrayRef<Stmt *> Parser::parseStmtList(bool InClause) {
  SmallVector<Stmt *, 16> List;
  while (!isAtEndOfStmtList(InClause)) {
    if (accept(Tok::Semicolon))
      continue;
    Errors.resume(loc());
    bool BlankLineBefore = isAfterBlankLine();
    Comments Leading = takeAllComments();
    Stmt *S = List.emplace_back(parseStmt());
    S->BlankLineBefore = BlankLineBefore;
    S->Leading = Leading;

    if (!accept(Tok::Semicolon) && !is(Tok::RBrace)) {
      if (!Errors.isRecovering())
        expected("the end of the statement");
      skipTo({Tok::Semicolon, Tok::Case, Tok::Default});
    }
    S->Trailing = takeTrailingComments();
  }
  return Ctx.copy(List);
}

Stmt *Parser::parseStmt() {
  Subtree Guard(*this);
  switch (Cur.Kind) {
  case Tok::Const:
  case Tok::Type:
  case Tok::Var: {
    auto *S = start<DeclStmt>();
    ArrayRef<Directive> Directives = takeDirectives();
    S->Decl = parseGenDecl();
    S->Decl->Directives = Directives;
    return finish(S);
  }
  case Tok::LBrace:
    return parseBlock("statement");
  case Tok::If:
    return parseIfStmt();
  case Tok::For:
    return parseForStmt();
  case Tok::Switch:
    return parseSwitchStmt();
  case Tok::Select:
    return parseSelectStmt();
  case Tok::Go: {
    auto *S = start<GoStmt>();
    S->Call = parseDelayedCall();
    return finish(S);
  }
  case Tok::Defer: {
    auto *S = start<DeferStmt>();
    S->Call = parseDelayedCall();
    return finish(S);
  }
  case Tok::Return: {
    auto *S = start<ReturnStmt>();
    consume();
    if (!is(Tok::Semicolon) && !is(Tok::RBrace))
      S->Results = parseExprList();
    return finish(S);
  }
  case Tok::Break:
  case Tok::Continue:
  case Tok::Goto:
  case Tok::Fallthrough: {
    auto *S = start<BranchStmt>();
    S->Op = Cur.Kind;
    consume();
    if (S->Op == Tok::Goto || (S->Op != Tok::Fallthrough && is(Tok::Ident)))
      S->Label = parseIdent();
    return finish(S);
  }
  case Tok::Else:
    Errors.syntaxError(loc(), diag::err_misplaced_else);
    consume();
    return parseStmt();
  case Tok::Case:
  case Tok::Default:
  case Tok::Import:
  case Tok::Package:
  case Tok::Range:
    expected("a statement");
    consume();
    return start<BadStmt>();
  default:
    break;
  }

  if (isAtNamedFunc())
    return parseNestedFuncDecl();
  Stmt *S = parseSimpleStmt();
  if (auto *Expression = dyn_cast<ExprStmt>(S); Expression && is(Tok::Colon))
    if (auto *Label = dyn_cast<Ident>(Expression->X))
      return parseLabeledStmt(Label);
  return S;
}

Stmt *Parser::parseNestedFuncDecl() {
  auto *S = start<BadStmt>();
  consume();
  Errors.syntaxError(loc(), diag::err_nested_function) << Cur.getText();
  consume();
  parseSignature(S->Loc, /*NonGeneric=*/"");
  parseFuncBody();
  return finish(S);
}

Stmt *Parser::parseLabeledStmt(Ident *Label) {
  auto *S = startAt<LabeledStmt>(Label);
  S->Label = Label;
  consume();
  if (is(Tok::RBrace) || is(Tok::Semicolon)) {
    S->Body = start<EmptyStmt>();
  } else if (is(Tok::Case) || is(Tok::Default)) {
    Errors.syntaxError(Label->Loc, diag::err_label_without_statement);
    S->Body = start<BadStmt>();
  } else {
    Comments Leading = takeAllComments();
    S->Body = parseStmt();
    S->Body->Leading = Leading;
  }
  return finish(S);
}

/// With \p AllowRange, the result may be a RangeStmt that has no body yet.
Stmt *Parser::parseSimpleStmt(bool AllowRange) {
  SourceLoc Start = loc();
  if (AllowRange && is(Tok::Range))
    return parseRangeClause(Start, {}, /*IsDefine=*/false);

  ArrayRef<Expr *> Lhs = parseExprList();
  Tok Op = Cur.Kind;
  SourceLoc OpLoc = loc();
  bool IsPlainAssign = Op == Tok::Assign || Op == Tok::Define;
  if (!IsPlainAssign && Lhs.size() > 1)
    expected("':=' or '=' after the list");

  if (IsPlainAssign || isCompoundAssign(Op)) {
    consume();
    if (IsPlainAssign && AllowRange && is(Tok::Range))
      return parseRangeClause(Start, Lhs, Op == Tok::Define);
    auto *S = Ctx.create<AssignStmt>(Start);
    S->Lhs = Lhs;
    S->Op = Op;
    S->OpLoc = OpLoc;
    S->Rhs = IsPlainAssign ? parseExprList() : Ctx.copy(parseExpr());
    return finish(S);
  }
  if (accept(Tok::Inc) || accept(Tok::Dec)) {
    auto *S = Ctx.create<IncDecStmt>(Start);
    S->X = Lhs[0];
    S->Op = Op;
    S->OpLoc = OpLoc;
    return finish(S);
  }
  if (accept(Tok::Arrow)) {
    auto *S = Ctx.create<SendStmt>(Start);
    S->Chan = Lhs[0];
    S->OpLoc = OpLoc;
    S->Val = parseExpr();
    return finish(S);
  }
  auto *S = Ctx.create<ExprStmt>(Start);
  S->X = Lhs[0];
  return finish(S);
}

/// Parses `go` or `defer`, and the call after it.
CallExpr *Parser::parseDelayedCall() {
  Tok Keyword = Cur.Kind;
  consume();
  Expr *X = parseExpr();
  if (auto *Call = dyn_cast<CallExpr>(unparen(X))) {
    if (Call != X)
      Errors.error(X->Loc, diag::err_call_parentheses) << Keyword;
    return Call;
  }

  if (!Errors.isRecovering())
    Errors.error(X->Loc, diag::err_not_a_call) << Keyword;
  // As the argument of an invalid call, the variables in X still count as used.
  auto *Call = startAt<CallExpr>(X);
  Call->Fun = startAt<BadExpr>(X);
  Call->Args = Ctx.copy(X);
  Call->LParen = Call->RParen = X->Loc;
  return finish(Call);
}

} // namespace goscript::parse
