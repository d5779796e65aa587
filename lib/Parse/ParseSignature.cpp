//===- ParseSignature.cpp - Parses parameters and results -----------------===//

#include "Parser.h"

namespace goscript::parse {

FuncType *Parser::parseSignature(SourceLoc Start, StringRef NonGeneric) {
  auto *Type = Ctx.create<FuncType>(Start);
  if (SourceLoc Open = loc(); accept(Tok::LBrack)) {
    if (!NonGeneric.empty())
      Errors.syntaxError(Open, diag::err_type_parameters_not_allowed)
          << NonGeneric;
    else if (is(Tok::RBrack))
      Errors.syntaxError(loc(), diag::err_empty_type_parameters);
    Type->TypeParams = groupParams(parseParamList(Open, Tok::RBrack, {}),
                                   /*IsTypeParam=*/true);
  }

  Type->Params = parseParams();
  if (is(Tok::LParen)) {
    Type->Results = parseParams();
  } else if (Expr *ResultType = tryParseType()) {
    auto *Result = startAt<Field>(ResultType);
    Result->Type = ResultType;
    Type->Results = Ctx.copy(finish(Result));
  }
  return finish(Type);
}

ArrayRef<Field *> Parser::parseParams() {
  SourceLoc Open = loc();
  if (!expect(Tok::LParen))
    return {};
  return groupParams(parseParamList(Open, Tok::RParen, {}),
                     /*IsTypeParam=*/false);
}

SmallVector<Parser::Param> Parser::parseParamList(SourceLoc Open, Tok Close,
                                                  Param First) {
  SmallVector<Param> Params;
  if (First.Name && is(Close))
    Params.push_back(First);
  parseList("parameter list", Open, Tok::Comma, Close, [&] {
    Params.push_back(First.Type ? First
                                : parseParam(First.Name, Close == Tok::RBrack));
    First = {};
    return true;
  });
  return Params;
}

Parser::Param Parser::parseParam(Ident *Name, bool IsTypeParam) {
  if (!Name && is(Tok::Ident))
    Name = parseIdent();

  Param P{Name, nullptr};
  if (Name && is(Tok::LBrack)) {
    std::tie(P.Name, P.Type) = parseArrayOrInstance(Name);
  } else if (Name && (is(Tok::Period) || (IsTypeParam && is(Tok::Or)))) {
    P = {nullptr, parseTypeName(Name)};
  } else if (is(Tok::Ellipsis)) {
    auto *Variadic = start<Ellipsis>();
    consume();
    Variadic->Elt = parseType();
    P.Type = finish(Variadic);
  } else if (IsTypeParam && is(Tok::Tilde)) {
    P.Type = parseUnionTerm();
  } else if (P.Type = tryParseType(); !P.Type && !Name) {
    P.Type = missingExpr("a parameter");
  }

  if (IsTypeParam && P.Type)
    P.Type = parseUnion(P.Type);
  return P;
}

/// Decides whether lone names are types, as in `(int, error)`, or share the
/// type that follows them, as in `(x, y int)`.
ArrayRef<Field *> Parser::groupParams(ArrayRef<Param> Params,
                                      bool IsTypeParam) {
  bool AreNamed = IsTypeParam || llvm::any_of(Params, [](Param P) {
                    return P.Name && P.Type;
                  });
  SmallVector<Field *> Fields;
  SmallVector<Ident *> Names;
  for (Param P : Params) {
    if (!AreNamed && P.Name)
      P = {nullptr, P.Name};
    if (P.Name)
      Names.push_back(P.Name);
    else if (AreNamed)
      Errors.syntaxError(P.Type->Loc, diag::err_parameter_name) << IsTypeParam;
    if (!P.Type)
      continue;

    auto *F = startAt<Field>(Names.empty() ? P.Type : Names[0]);
    F->Names = Ctx.copy(Names);
    F->Type = P.Type;
    F->End = P.Type->End;
    Fields.push_back(F);
    Names.clear();
  }
  if (!Names.empty())
    Errors.syntaxError(Names.back()->End, diag::err_parameter_type)
        << IsTypeParam;
  return Ctx.copy(Fields);
}

} // namespace goscript::parse
