//===- ParseExpr.cpp - Parses expressions ---------------------------------===//

#include "Parser.h"

namespace goscript::parse {

Ident *Parser::parseIdent() {
  auto *Name = start<Ident>();
  if (is(Tok::Ident)) {
    Name->Name = Cur.getText();
    consume();
    return finish(Name);
  }
  expected("a name");
  // A keyword in the middle of a line was most likely meant as the name.
  if (isKeyword(Cur.Kind) && !Lex.isFirstOnLine(Cur.Begin))
    consume();
  return Name;
}

ArrayRef<Ident *> Parser::parseIdentList(Ident *First) {
  SmallVector<Ident *> Names{First};
  while (accept(Tok::Comma))
    Names.push_back(parseIdent());
  return Ctx.copy(Names);
}

Expr *Parser::parseLiteral() {
  Expr *Result;
  if (Cur.IsMalformed) {
    Result = start<BadExpr>();
  } else {
    auto *Literal = start<BasicLit>();
    Literal->LitKind = Cur.Kind;
    Literal->Spelling = Cur.getText();
    Result = Literal;
  }
  consume();
  return finish(Result);
}

Expr *Parser::parseNestedExpr() {
  llvm::SaveAndRestore Nested(InHeader, false);
  return parseExpr();
}

ArrayRef<Expr *> Parser::parseExprList() {
  SmallVector<Expr *> List;
  do
    List.push_back(parseExpr());
  while (accept(Tok::Comma));
  return Ctx.copy(List);
}

/// \p First is the leftmost operand, if it has been parsed already.
Expr *Parser::parseBinary(Expr *First, unsigned MinPrecedence) {
  Subtree Guard(*this, /*IsNested=*/false);
  Expr *X = First ? First : parseUnary();
  for (unsigned Precedence;
       (Precedence = getPrecedence(Cur.Kind)) >= MinPrecedence;) {
    auto *Binary = startAt<BinaryExpr>(X);
    Binary->Op = Cur.Kind;
    Binary->OpLoc = loc();
    consume();
    Binary->X = X;
    Binary->Y = parseBinary(nullptr, Precedence + 1);
    X = finish(Binary);
    addLink();
  }
  return X;
}

Expr *Parser::parseUnary() {
  Subtree Guard(*this);
  switch (Cur.Kind) {
  case Tok::Add:
  case Tok::Sub:
  case Tok::Not:
  case Tok::Xor:
  case Tok::And:
  case Tok::Tilde: {
    auto *Unary = start<UnaryExpr>();
    Unary->Op = Cur.Kind;
    consume();
    Unary->X = parseUnary();
    return finish(Unary);
  }
  case Tok::Mul: {
    auto *Star = start<StarExpr>();
    consume();
    Star->X = parseUnary();
    return finish(Star);
  }
  case Tok::Arrow:
    return parseReceive();
  default: {
    Expr *Operand = parseOperand();
    return parseSuffixes(Operand);
  }
  }
}

/// Parses a receive, or a type that starts with `<-chan`. Only the end tells
/// them apart: `<-chan int(c)` receives from a conversion.
Expr *Parser::parseReceive() {
  SourceLoc Start = loc();
  consume();
  Expr *X = parseUnary();
  if (!isa<ChanType>(X)) {
    auto *Receive = Ctx.create<UnaryExpr>(Start);
    Receive->Op = Tok::Arrow;
    Receive->X = X;
    return finish(Receive);
  }

  // Each arrow moves to the `chan` on its right: `<-(chan<- chan T)` is really
  // `<-chan (<-chan T)`.
  X->Loc = Start;
  for (Expr *Level = X;;) {
    auto *Chan = dyn_cast<ChanType>(Level);
    if (!Chan || Chan->Dir == ChanDir::Recv) {
      Errors.syntaxError(Level->Loc, diag::err_expected)
          << "'chan' after '<-'" << "'" + toString(Level) + "'";
      return X;
    }
    if (std::exchange(Chan->Dir, ChanDir::Recv) == ChanDir::Both)
      return X;
    Level = Chan->Elt;
  }
}

Expr *Parser::parseOperand() {
  if (is(Tok::Ident))
    return parseIdent();
  if (isLiteral(Cur.Kind))
    return parseLiteral();

  if (is(Tok::LParen)) {
    auto *Paren = start<ParenExpr>();
    consume();
    Paren->X = parseNestedExpr();
    expectClosing(Tok::RParen, Paren->Loc);
    return finish(Paren);
  }

  Expr *Type = tryParseType();
  if (!Type)
    return missingExpr("an expression");
  if (!isa<FuncType>(Type) || !is(Tok::LBrace))
    return Type;
  auto *Func = startAt<FuncLit>(Type);
  Func->Type = cast<FuncType>(Type);
  Func->Body = parseFuncBody();
  return finish(Func);
}

Expr *Parser::parseSuffixes(Expr *X) {
  for (;; addLink()) {
    if (is(Tok::Period))
      X = parseSelectorOrAssertion(X);
    else if (is(Tok::LParen))
      X = parseCall(X);
    else if (is(Tok::LBrack))
      X = parseIndexOrSlice(X);
    else if (is(Tok::LBrace) && canTakeLiteralBody(unparen(X)))
      X = parseCompositeLit(X);
    else
      return X;
  }
}

Expr *Parser::parseSelectorOrAssertion(Expr *X) {
  consume();
  SourceLoc Open = loc();
  if (!accept(Tok::LParen)) {
    auto *Selector = startAt<SelectorExpr>(X);
    Selector->X = X;
    Selector->Name = parseIdent();
    return finish(Selector);
  }

  auto *Assertion = startAt<TypeAssertExpr>(X);
  Assertion->X = X;
  if (is(Tok::Type)) {
    Assertion->Type = start<BadExpr>();
    Guards.push_back(Assertion);
    consume();
  } else {
    Assertion->Type = parseType();
  }
  expectClosing(Tok::RParen, Open);
  return finish(Assertion);
}

Expr *Parser::parseIndexOrSlice(Expr *X) {
  SourceLoc Open = loc();
  consume();
  Expr *First = is(Tok::Colon) ? nullptr : parseNestedExpr();

  if (!accept(Tok::Colon)) {
    SmallVector<Expr *> Indices{First};
    while (accept(Tok::Comma) && !is(Tok::RBrack))
      Indices.push_back(parseType());
    expectClosing(Tok::RBrack, Open);
    auto *Index = startAt<IndexExpr>(X);
    Index->X = X;
    Index->LBrack = Open;
    Index->Indices = Ctx.copy(Indices);
    return finish(Index);
  }

  auto *Slice = startAt<SliceExpr>(X);
  Slice->X = X;
  Slice->LBrack = Open;
  Slice->Low = First;
  if (!is(Tok::Colon) && !is(Tok::RBrack))
    Slice->High = parseNestedExpr();
  if (is(Tok::Colon)) {
    auto MissingIndex = [&](bool IsThird) {
      Errors.error(loc(), diag::err_slice_index_required) << IsThird;
      return start<BadExpr>();
    };
    if (!Slice->High)
      Slice->High = MissingIndex(false);
    consume();
    Slice->Max = is(Tok::RBrack) ? MissingIndex(true) : parseNestedExpr();
  }
  expectClosing(Tok::RBrack, Open);
  return finish(Slice);
}

Expr *Parser::parseCall(Expr *Fun) {
  auto *Call = startAt<CallExpr>(Fun);
  Call->Fun = Fun;
  Call->LParen = loc();
  consume();
  SmallVector<Expr *> Args;
  parseList("argument list", Call->LParen, Tok::Comma, Tok::RParen, [&] {
    Args.push_back(parseExpr());
    if (SourceLoc Loc = loc(); accept(Tok::Ellipsis))
      Call->Dots = Loc;
    return !Call->Dots;
  });
  Call->Args = Ctx.copy(Args);
  Call->RParen = finish(Call)->End.advance(-1);
  return Call;
}

/// True if \p E is certain to denote a value rather than a type.
static bool isSurelyValue(const Expr *E) {
  E = unparen(E);
  if (auto *Star = dyn_cast<StarExpr>(E))
    return isSurelyValue(Star->X);
  if (auto *Index = dyn_cast<IndexExpr>(E))
    return isSurelyValue(Index->X) || isSurelyValue(Index->Indices[0]);
  return isa<BasicLit, CompositeLit, FuncLit, SliceExpr, TypeAssertExpr,
             CallExpr, UnaryExpr, BinaryExpr>(E);
}

bool Parser::canTakeLiteralBody(const Expr *Type) const {
  if (isa<ArrayType, StructType, MapType>(Type))
    return true;
  return !InHeader && isa<Ident, SelectorExpr, IndexExpr>(Type) &&
         !isSurelyValue(Type);
}

Expr *Parser::parseCompositeLit(Expr *Type) {
  if (isa_and_nonnull<ParenExpr>(Type))
    Errors.syntaxError(Type->Loc, diag::err_literal_type_parentheses);
  auto *Literal = Type ? startAt<CompositeLit>(Type) : start<CompositeLit>();
  Literal->Type = Type;
  Literal->LBrace = loc();
  consume();

  SmallVector<Expr *, 16> Elements;
  parseList("composite literal", Literal->LBrace, Tok::Comma, Tok::RBrace, [&] {
    Expr *Element = parseElement();
    if (accept(Tok::Colon)) {
      auto *Pair = startAt<KeyValueExpr>(Element);
      Pair->Key = Element;
      Pair->Val = parseElement();
      Element = finish(Pair);
    }
    Elements.push_back(Element);
    return true;
  });
  Literal->Elts = Ctx.copy(Elements);
  Literal->RBrace = finish(Literal)->End.advance(-1);
  return Literal;
}

/// Parses a key or a value, where a composite literal may leave out its type.
Expr *Parser::parseElement() {
  if (!is(Tok::LBrace))
    return parseExpr();
  Subtree Guard(*this);
  return parseCompositeLit(nullptr);
}

} // namespace goscript::parse
