//===- ParseDecl.cpp - Parses files and declarations ----------------------===//

#include "Parser.h"
#include "goscript/AST/Literals.h"

namespace goscript::parse {

bool Parser::parsePackageClause() {
  Root.Doc = takeDocComments();
  Root.Loc = loc();
  if (!expect(Tok::Package)) {
    Root.Name = start<Ident>();
    return false;
  }
  Root.Name = parseIdent();
  if (!accept(Tok::Semicolon))
    expected("newline after the package clause");
  return !Errors.getNumSyntaxErrors();
}

void Parser::parseFile() {
  SmallVector<Decl *, 64> Decls;
  SmallVector<ImportSpec *, 16> Imports;
  // Without a package clause this is probably not Go, so more errors are noise.
  bool IsGo = parsePackageClause();
  bool AfterImports = false;
  while (IsGo && !is(Tok::Eof)) {
    bool IsImport = is(Tok::Import);
    if (!IsImport && Mode == ParseMode::Header)
      break;
    Errors.resume(loc());
    if (IsImport && AfterImports)
      Errors.syntaxError(loc(), diag::err_late_import);
    AfterImports = !IsImport;

    Decl *D = parseTopLevelDecl();
    if (!D)
      continue;
    Decls.push_back(D);
    if (IsImport)
      for (Spec *S : cast<GenDecl>(D)->Specs)
        Imports.push_back(cast<ImportSpec>(S));
  }

  Root.Decls = Ctx.copy(Decls);
  Root.Imports = Ctx.copy(Imports);
  Root.Directives = Ctx.copy(Lex.Directives);
  Root.StrayDirectives = Ctx.copy(Lex.StrayDirectives);
  finish(&Root);
  finishParsing();
}

/// Parses a declaration and its semicolon. Returns null if there is none.
Decl *Parser::parseTopLevelDecl() {
  auto AtKeyword = [&] {
    return is(Tok::Func) || is(Tok::Import) || is(Tok::Const) ||
           is(Tok::Type) || is(Tok::Var);
  };
  auto SkipToNextDecl = [&] {
    while (skipTo({Tok::Semicolon}), !is(Tok::Eof) && !AtKeyword())
      consume();
  };
  if (!AtKeyword()) {
    Errors.syntaxError(loc(), diag::err_statement_outside_function)
        << describeToken();
    SkipToNextDecl();
    return nullptr;
  }

  ErrorsBeforeDecl = Errors.getNumSyntaxErrors();
  Comments Doc = takeDocComments();
  ArrayRef<Directive> Directives = takeDirectives();
  Decl *D =
      is(Tok::Func) ? static_cast<Decl *>(parseFuncDecl()) : parseGenDecl();
  D->Doc = Doc;
  D->Directives = Directives;

  if (!accept(Tok::Semicolon) && !is(Tok::Eof)) {
    expected("newline after the declaration");
    SkipToNextDecl();
  }

  if (auto *Gen = dyn_cast<GenDecl>(D)) {
    if (!Gen->IsGrouped) {
      Gen->Specs[0]->Doc = Doc;
      Gen->Specs[0]->Directives = Directives;
      Gen->Specs[0]->Trailing = takeTrailingComments();
    }
  } else if (is(Tok::LBrace) && !cast<FuncDecl>(D)->hasBody()) {
    Errors.syntaxError(loc(), diag::err_brace_on_next_line) << "signature";
    parseFuncBody();
    accept(Tok::Semicolon);
  }
  return D;
}

GenDecl *Parser::parseGenDecl() {
  auto *Gen = start<GenDecl>();
  Gen->Keyword = Cur.Kind;
  consume();

  SmallVector<Spec *, 16> Specs;
  SourceLoc Open = loc();
  Gen->IsGrouped = accept(Tok::LParen);
  if (!Gen->IsGrouped) {
    Specs.push_back(parseSpec(Gen->Keyword));
  } else {
    parseList("declaration group", Open, Tok::Semicolon, Tok::RParen, [&] {
      Comments Doc = takeDocComments();
      ArrayRef<Directive> Directives = takeDirectives();
      Spec *S = Specs.emplace_back(parseSpec(Gen->Keyword));
      S->Doc = Doc;
      S->Directives = Directives;
      S->Trailing = takeTrailingComments();
      return true;
    });
  }
  Gen->Specs = Ctx.copy(Specs);
  return finish(Gen);
}

Spec *Parser::parseSpec(Tok Keyword) {
  if (Keyword == Tok::Import)
    return parseImportSpec();
  if (Keyword == Tok::Type)
    return parseTypeSpec();
  return parseValueSpec(Keyword);
}

ImportSpec *Parser::parseImportSpec() {
  auto *Import = start<ImportSpec>();
  if (is(Tok::Period))
    Cur.Kind = Tok::Ident;
  if (is(Tok::Ident))
    Import->Name = parseIdent();

  Import->PathLoc = loc();
  if (!is(Tok::String) || Cur.IsMalformed) {
    expected("an import path in double quotes");
    return finish(Import);
  }
  std::string Path = *unquote(Cur.getText());
  ArrayRef<char> Copy = Ctx.copy(ArrayRef(Path.data(), Path.size()));
  Import->Path = StringRef(Copy.data(), Copy.size());
  consume();
  return finish(Import);
}

/// Accepts `=`, or with an error the `:=` that is often written for it.
bool Parser::acceptAssign() {
  if (!is(Tok::Define))
    return accept(Tok::Assign);
  expected("'='");
  consume();
  return true;
}

ValueSpec *Parser::parseValueSpec(Tok Keyword) {
  auto *Value = start<ValueSpec>();
  Value->Names = parseIdentList(parseIdent());
  Value->Type = tryParseType();
  if (acceptAssign())
    Value->Values = parseExprList();
  else if (!Value->Type && Keyword == Tok::Var)
    Value->Type = missingExpr("a type or '='");
  return finish(Value);
}

TypeSpec *Parser::parseTypeSpec() {
  auto *Spec = start<TypeSpec>();
  Spec->Name = parseIdent();
  if (is(Tok::LBrack))
    parseTypeParamsOrArray(*Spec);
  if (!Spec->Type) {
    Spec->IsAlias = acceptAssign();
    Spec->Type = parseType();
  }
  return finish(Spec);
}

/// After `type T [`, text such as `P *C` could be a type parameter or an array
/// length. It is read as an expression, and then taken apart if it has to be.
void Parser::parseTypeParamsOrArray(TypeSpec &Spec) {
  SourceLoc Open = loc();
  consume();
  Expr *Len = nullptr;
  if (is(Tok::Ident)) {
    llvm::SaveAndRestore Nested(InHeader, false);
    Len = parseIdent();
    // A constant is never indexed, so in `P []E` the bracket starts a type.
    if (!is(Tok::LBrack))
      Len = parseBinary(parseSuffixes(Len), 1);
    auto [Name, Constraint] = splitTypeParam(Len, is(Tok::Comma));
    if (Name && (Constraint || !is(Tok::RBrack))) {
      Spec.TypeParams =
          groupParams(parseParamList(Open, Tok::RBrack, {Name, Constraint}),
                      /*IsTypeParam=*/true);
      return;
    }
  }
  Spec.Type = parseArrayType(Open, Len);
}

/// True if \p E contains something that only a type or a constraint can.
static bool isSurelyType(const Expr *E) {
  E = unparen(E);
  if (auto *Star = dyn_cast<StarExpr>(E))
    return isSurelyType(Star->X);
  if (auto *Unary = dyn_cast<UnaryExpr>(E))
    return Unary->Op == Tok::Tilde || isSurelyType(Unary->X);
  if (auto *Binary = dyn_cast<BinaryExpr>(E))
    return isSurelyType(Binary->Y) || isSurelyType(Binary->X);
  return isa<ArrayType, StructType, FuncType, InterfaceType, MapType, ChanType>(
      E);
}

/// Reads \p E as a name and, if there is more, a constraint. An ambiguous
/// expression gives no name unless \p Force is set.
std::pair<Ident *, Expr *> Parser::splitTypeParam(Expr *E, bool Force) {
  if (auto *Name = dyn_cast<Ident>(E))
    return {Name, nullptr};

  if (auto *Call = dyn_cast<CallExpr>(E)) {
    if (!isa<Ident>(Call->Fun) || Call->Args.size() != 1 || Call->Dots ||
        !(Force || isSurelyType(Call->Args[0])))
      return {};
    auto *Paren = Ctx.create<ParenExpr>(Call->LParen);
    Paren->X = Call->Args[0];
    Paren->End = Call->End;
    return {cast<Ident>(Call->Fun), Paren};
  }

  auto *Binary = dyn_cast<BinaryExpr>(E);
  if (!Binary)
    return {};
  Force |= isSurelyType(Binary->Y);
  if (Binary->Op == Tok::Mul && Force && isa<Ident>(Binary->X)) {
    auto *Pointer = Ctx.create<StarExpr>(Binary->OpLoc);
    Pointer->X = Binary->Y;
    Pointer->End = Binary->End;
    return {cast<Ident>(Binary->X), Pointer};
  }
  if (Binary->Op != Tok::Or)
    return {};
  auto [Name, FirstTerms] = splitTypeParam(Binary->X, Force);
  if (!FirstTerms)
    return {};
  Binary->X = FirstTerms;
  Binary->Loc = FirstTerms->Loc;
  return {Name, Binary};
}

FuncDecl *Parser::parseFuncDecl() {
  auto *Func = start<FuncDecl>();
  Func->Parent = &Root;
  consume();

  SourceLoc RecvLoc = loc();
  if (is(Tok::LParen)) {
    ArrayRef<Field *> Receivers = parseParams();
    if (!Receivers.empty())
      Func->Recv = Receivers[0];
    if (Receivers.size() != 1 || Func->Recv->Names.size() > 1)
      Errors.error(RecvLoc, diag::err_receiver_count) << !Receivers.empty();
    if (Func->Recv)
      Func->Recv->Names = Func->Recv->Names.take_front();
  }
  Func->Name = parseIdent();
  Func->Type = parseSignature(Func->Loc, /*NonGeneric=*/"");

  if (Errors.isRecovering())
    skipTo({Tok::LBrace, Tok::Semicolon});
  if (!is(Tok::LBrace))
    return finish(Func);

  Func->BodyLoc = loc();
  if (Mode == ParseMode::Full) {
    Func->Body = parseFuncBody();
  } else {
    Lex.skipBlock();
    consume();
    expectClosing(Tok::RBrace, Func->BodyLoc);
  }
  return finish(Func);
}

BlockStmt *Parser::parseFuncBody() {
  llvm::SaveAndRestore Nested(InHeader, false);
  size_t NumDirectives = Lex.Directives.size();
  BlockStmt *Body = parseBlock("signature");
  // Leaving these out makes a file's list the same in every mode.
  auto *Inside = Lex.Directives.begin() + NumDirectives;
  auto *After =
      std::find_if(Inside, Lex.Directives.end(),
                   [&](const Directive &D) { return D.Loc >= Body->End; });
  Lex.StrayDirectives.append(Inside, After);
  Lex.Directives.erase(Inside, After);
  return Body;
}

void Parser::parseSkippedBody(FuncDecl &Func) {
  Func.Body = parseFuncBody();
  finishParsing();
}

} // namespace goscript::parse
