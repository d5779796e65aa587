//===- ParseType.cpp - Parses types ---------------------------------------===//

#include "Parser.h"

namespace goscript::parse {

Expr *Parser::parseType() {
  Expr *Type = tryParseType();
  return Type ? Type : missingExpr("a type");
}

Expr *Parser::tryParseType() {
  Subtree Guard(*this);
  SourceLoc Start = loc();
  switch (Cur.Kind) {
  case Tok::Ident:
    return parseTypeName(parseIdent());
  case Tok::Mul: {
    auto *Pointer = start<StarExpr>();
    consume();
    Pointer->X = parseType();
    return finish(Pointer);
  }
  case Tok::LParen: {
    auto *Paren = start<ParenExpr>();
    consume();
    Paren->X = parseType();
    expectClosing(Tok::RParen, Start);
    return finish(Paren);
  }
  case Tok::LBrack:
    consume();
    return parseArrayType(Start, nullptr);
  case Tok::Map: {
    auto *Map = start<MapType>();
    consume();
    SourceLoc Open = loc();
    expect(Tok::LBrack);
    Map->Key = parseType();
    expectClosing(Tok::RBrack, Open);
    Map->Elt = parseType();
    return finish(Map);
  }
  case Tok::Arrow:
  case Tok::Chan:
    return parseChanType();
  case Tok::Func:
    consume();
    return parseSignature(Start, "a function type or literal");
  case Tok::Struct: {
    auto *Struct = start<StructType>();
    Struct->Fields = parseMembers("struct type", &Parser::parseStructField);
    return finish(Struct);
  }
  case Tok::Interface: {
    auto *Interface = start<InterfaceType>();
    Interface->Methods =
        parseMembers("interface type", &Parser::parseInterfaceElement);
    return finish(Interface);
  }
  default:
    return nullptr;
  }
}

/// Parses the rest of `T`, `pkg.T` or `pkg.T[Args]`.
Expr *Parser::parseTypeName(Ident *First) {
  Expr *Type = First;
  if (accept(Tok::Period)) {
    auto *Qualified = startAt<SelectorExpr>(First);
    Qualified->X = First;
    Qualified->Name = parseIdent();
    Type = finish(Qualified);
  }
  if (!is(Tok::LBrack))
    return Type;

  auto *Instance = startAt<IndexExpr>(Type);
  Instance->X = Type;
  Instance->LBrack = loc();
  consume();
  SmallVector<Expr *> Args;
  if (is(Tok::RBrack))
    Args.push_back(missingExpr("a type argument"));
  parseList("type argument list", Instance->LBrack, Tok::Comma, Tok::RBrack,
            [&] {
              Args.push_back(parseType());
              return true;
            });
  Instance->Indices = Ctx.copy(Args);
  return finish(Instance);
}

/// Parses an array or slice type after its `[` and, if not null, \p Len.
Expr *Parser::parseArrayType(SourceLoc LBrack, Expr *Len) {
  if (!Len && is(Tok::Ellipsis)) {
    Len = start<Ellipsis>();
    consume();
    finish(Len);
  } else if (!Len && !is(Tok::RBrack)) {
    Len = parseNestedExpr();
  }
  expectClosing(Tok::RBrack, LBrack);
  auto *Array = Ctx.create<ArrayType>(LBrack);
  Array->Len = Len;
  Array->Elt = parseType();
  return finish(Array);
}

Expr *Parser::parseChanType() {
  auto *Chan = start<ChanType>();
  if (accept(Tok::Arrow))
    Chan->Dir = ChanDir::Recv;
  expect(Tok::Chan);
  if (Chan->Dir == ChanDir::Both && accept(Tok::Arrow))
    Chan->Dir = ChanDir::Send;
  Chan->Elt = parseType();
  return finish(Chan);
}

Expr *Parser::parseUnionTerm() {
  if (!is(Tok::Tilde))
    return parseType();
  auto *Approximation = start<UnaryExpr>();
  Approximation->Op = Tok::Tilde;
  consume();
  Approximation->X = parseType();
  return finish(Approximation);
}

/// Parses the terms, if any, that follow \p First.
Expr *Parser::parseUnion(Expr *First) {
  Subtree Guard(*this, /*IsNested=*/false);
  while (is(Tok::Or)) {
    auto *Union = startAt<BinaryExpr>(First);
    Union->Op = Tok::Or;
    Union->OpLoc = loc();
    consume();
    Union->X = First;
    Union->Y = parseUnionTerm();
    First = finish(Union);
    addLink();
  }
  return First;
}

/// Tells `name []E` and `name [N]E` from the instance `Name[Args]`, for which
/// the returned name is null.
std::pair<Ident *, Expr *> Parser::parseArrayOrInstance(Ident *Name) {
  SourceLoc Open = loc();
  consume();
  if (is(Tok::RBrack) || is(Tok::Ellipsis))
    return {Name, parseArrayType(Open, nullptr)};

  SmallVector<Expr *> Args;
  bool HasComma = false;
  parseList("type argument list", Open, Tok::Comma, Tok::RBrack, [&] {
    Args.push_back(parseExpr());
    HasComma |= is(Tok::Comma);
    return true;
  });

  if (Expr *Elt = Args.size() == 1 ? tryParseType() : nullptr) {
    if (HasComma)
      Errors.syntaxError(Args[0]->End, diag::err_expected) << "']'" << "','";
    auto *Array = Ctx.create<ArrayType>(Open);
    Array->Len = Args[0];
    Array->Elt = Elt;
    return {Name, finish(Array)};
  }
  auto *Instance = startAt<IndexExpr>(Name);
  Instance->X = Name;
  Instance->LBrack = Open;
  Instance->Indices = Ctx.copy(Args);
  return {nullptr, finish(Instance)};
}

/// Parses the keyword and the body of a struct or interface type.
ArrayRef<Field *> Parser::parseMembers(StringRef What,
                                       Field *(Parser::*Parse)()) {
  consume();
  SourceLoc Open = loc();
  if (!expect(Tok::LBrace))
    return {};
  SmallVector<Field *, 16> Members;
  parseList(What, Open, Tok::Semicolon, Tok::RBrace, [&] {
    Comments Doc = takeDocComments();
    Field *Member = Members.emplace_back((this->*Parse)());
    Member->Doc = Doc;
    Member->Trailing = takeTrailingComments();
    return true;
  });
  return Ctx.copy(Members);
}

Field *Parser::parseStructField() {
  auto *F = start<Field>();
  if (!is(Tok::Ident)) {
    F->Type = parseEmbeddedField();
  } else if (Ident *Name = parseIdent(); is(Tok::LBrack)) {
    std::tie(Name, F->Type) = parseArrayOrInstance(Name);
    if (Name)
      F->Names = Ctx.copy(Name);
  } else if (is(Tok::Period) || is(Tok::Semicolon) || is(Tok::RBrace) ||
             isLiteral(Cur.Kind)) {
    F->Type = parseTypeName(Name);
  } else {
    F->Names = parseIdentList(Name);
    F->Type = parseType();
  }

  if (is(Tok::String))
    F->Tag = dyn_cast<BasicLit>(parseLiteral());
  else if (isLiteral(Cur.Kind))
    expected("a string as the field's tag");
  return finish(F);
}

/// Parses an embedded field that does not start with a name.
Expr *Parser::parseEmbeddedField() {
  auto *Pointer = start<StarExpr>();
  bool IsPointer = accept(Tok::Mul);
  if (is(Tok::LParen)) {
    Errors.syntaxError(loc(), diag::err_embedded_parentheses);
    return parseType();
  }
  if (!IsPointer)
    return missingExpr("a field name or an embedded type");
  Pointer->X = parseTypeName(parseIdent());
  return finish(Pointer);
}

Field *Parser::parseInterfaceElement() {
  auto *F = start<Field>();
  if (!is(Tok::Ident)) {
    F->Type = parseUnion(parseUnionTerm());
    return finish(F);
  }

  Ident *Name = parseIdent();
  if (is(Tok::LBrack)) {
    // Read as parameters, to tell an instance from a generic method.
    SourceLoc Open = loc();
    consume();
    if (is(Tok::RBrack))
      expected("a type argument");
    SmallVector<Param> Params = parseParamList(Open, Tok::RBrack, {});
    if (llvm::none_of(Params, [](Param P) { return P.Name && P.Type; })) {
      auto *Instance = startAt<IndexExpr>(Name);
      Instance->X = Name;
      Instance->LBrack = Open;
      Instance->Indices = Ctx.copy(llvm::to_vector(llvm::map_range(
          Params, [](Param P) { return P.Type ? P.Type : P.Name; })));
      F->Type = parseUnion(finish(Instance));
      return finish(F);
    }
    Errors.error(Open, diag::err_type_parameters_not_allowed)
        << "an interface method";
  }

  if (is(Tok::LParen)) {
    F->Names = Ctx.copy(Name);
    F->Type = parseSignature(loc(), "an interface method");
  } else {
    F->Type = parseUnion(parseTypeName(Name));
  }
  return finish(F);
}

} // namespace goscript::parse
