//===- ParseControl.cpp - Parses if, for, switch and select ---------------===//

#include "Parser.h"

namespace goscript::parse {

/// Parses the keyword and what comes before the body. A range clause is
/// returned as the condition.
Parser::Header Parser::parseHeader() {
  llvm::SaveAndRestore Restore(InHeader, true);
  Tok Keyword = Cur.Kind;
  consume();
  if (is(Tok::Var)) {
    Errors.syntaxError(loc(), diag::err_var_in_header) << Keyword;
    consume();
  }

  Header H;
  if (!is(Tok::Semicolon) && !is(Tok::LBrace))
    H.Cond = parseSimpleStmt(/*AllowRange=*/Keyword == Tok::For);
  if (Errors.isRecovering())
    skipTo({Tok::Semicolon});
  // `switch x` with the brace on the next line is legal: x is the initialiser.
  bool BraceIsOnNextLine = isAtLineEndBefore(Tok::LBrace);
  if (!is(Tok::Semicolon) || isa_and_nonnull<RangeStmt>(H.Cond) ||
      (Keyword == Tok::If && BraceIsOnNextLine))
    return H;

  SourceLoc Semicolon = loc();
  consume();
  H.Init = std::exchange(H.Cond, nullptr);
  if (!is(Tok::Semicolon) && !is(Tok::LBrace))
    H.Cond = parseSimpleStmt();
  else if (Keyword == Tok::If)
    Errors.syntaxError(Semicolon, diag::err_missing_condition);
  else if (Keyword == Tok::For && BraceIsOnNextLine)
    Errors.syntaxError(loc(), diag::err_brace_on_next_line) << "'for' clause";
  if (Keyword == Tok::For && expect(Tok::Semicolon) && !is(Tok::LBrace))
    H.Post = parseSimpleStmt();
  return H;
}

/// The expression that \p S must consist of, or null if \p S is.
Expr *Parser::getCondition(Stmt *S) {
  if (!S)
    return nullptr;
  if (auto *Expression = dyn_cast<ExprStmt>(S))
    return Expression->X;
  auto *Assign = dyn_cast<AssignStmt>(S);
  bool IsEquals = Assign && Assign->Op == Tok::Assign;
  Errors.syntaxError(Assign ? Assign->OpLoc : S->Loc,
                     diag::err_statement_as_value)
      << IsEquals;
  return startAt<BadExpr>(S);
}

Stmt *Parser::parseIfStmt() {
  // A loop, so that a long `else if` chain does not count as nesting.
  SmallVector<IfStmt *> Chain;
  do {
    auto *If = start<IfStmt>();
    if (!Chain.empty())
      Chain.back()->Else = If;
    Chain.push_back(If);
    addLink();

    Header H = parseHeader();
    If->Init = H.Init;
    If->Cond = getCondition(H.Cond);
    if (!If->Cond) {
      Errors.syntaxError(loc(), diag::err_missing_condition);
      If->Cond = start<BadExpr>();
    }
    If->Body = parseBlock("'if' condition");
    if (!accept(Tok::Else))
      break;
    if (!is(Tok::If))
      If->Else = parseBlock("'else'");
  } while (!Chain.back()->Else);

  for (IfStmt *If : Chain)
    finish(If);
  return Chain.front();
}

Stmt *Parser::parseRangeClause(SourceLoc Start, ArrayRef<Expr *> Vars,
                               bool IsDefine) {
  if (Vars.size() > 2)
    Errors.error(Vars[2]->Loc, diag::err_range_variables);
  auto *Range = Ctx.create<RangeStmt>(Start);
  Range->Key = Vars.size() > 0 ? Vars[0] : nullptr;
  Range->Val = Vars.size() > 1 ? Vars[1] : nullptr;
  Range->IsDefine = IsDefine;
  consume();
  Range->X = parseExpr();
  return Range;
}

Stmt *Parser::parseForStmt() {
  SourceLoc Start = loc();
  Header H = parseHeader();
  if (auto *Range = dyn_cast_or_null<RangeStmt>(H.Cond)) {
    Range->Loc = Start;
    Range->Body = parseBlock("'range' clause");
    return finish(Range);
  }

  auto *For = Ctx.create<ForStmt>(Start);
  For->Init = H.Init;
  For->Cond = getCondition(H.Cond);
  For->Post = H.Post;
  if (auto *Assign = dyn_cast_or_null<AssignStmt>(H.Post);
      Assign && Assign->Op == Tok::Define)
    Errors.syntaxError(Assign->OpLoc, diag::err_define_in_post);
  For->Body = parseBlock("'for' clause");
  return finish(For);
}

template <typename Clause>
ArrayRef<Clause *> Parser::parseClauses(StringRef After) {
  SourceLoc Open = loc();
  if (!expectOpeningBrace(After))
    return {};

  SmallVector<Clause *, 16> Clauses;
  while (is(Tok::Case) || is(Tok::Default) ||
         !isAtEndOfStmtList(/*InClause=*/true)) {
    if (is(Tok::Case) || is(Tok::Default))
      Errors.resume(loc());
    Clause *C = Clauses.emplace_back(start<Clause>());
    C->BlankLineBefore = isAfterBlankLine();
    C->Leading = takeAllComments();

    if (accept(Tok::Case)) {
      if constexpr (std::is_same_v<Clause, CaseClause>)
        C->List = parseExprList();
      else
        C->Comm = parseSimpleStmt();
    } else if (!accept(Tok::Default)) {
      expected("'case' or 'default'");
    }
    if (!expect(Tok::Colon)) {
      skipTo({Tok::Colon, Tok::Semicolon, Tok::Case, Tok::Default});
      accept(Tok::Colon);
    }

    C->Trailing = takeTrailingComments();
    C->Body = parseStmtList(/*InClause=*/true);
    C->EndComments = takeClauseEndComments();
    finish(C);
  }
  expectClosing(Tok::RBrace, Open);
  return Ctx.copy(Clauses);
}

/// Starts a type switch if \p Guard is `x.(type)` or `v := x.(type)`.
TypeSwitchStmt *Parser::matchTypeSwitch(SourceLoc Start, Stmt *Guard) {
  Expr *Var = nullptr, *X = nullptr;
  if (auto *Expression = dyn_cast_or_null<ExprStmt>(Guard)) {
    X = Expression->X;
  } else if (auto *Assign = dyn_cast_or_null<AssignStmt>(Guard);
             Assign && Assign->Op == Tok::Define && Assign->Lhs.size() == 1 &&
             Assign->Rhs.size() == 1) {
    Var = Assign->Lhs[0];
    X = Assign->Rhs[0];
  }
  if (Guards.empty() || Guards.back() != X)
    return nullptr;

  auto *Switch = Ctx.create<TypeSwitchStmt>(Start);
  Switch->X = Guards.pop_back_val()->X;
  Switch->Name = dyn_cast_or_null<Ident>(Var);
  if (Var && !Switch->Name)
    Errors.syntaxError(Var->Loc, diag::err_guard_name);
  return Switch;
}

Stmt *Parser::parseSwitchStmt() {
  SourceLoc Start = loc();
  Header H = parseHeader();
  auto ParseRest = [&](auto *Switch) {
    Switch->Init = H.Init;
    Switch->Cases = parseClauses<CaseClause>("'switch' clause");
    return finish(Switch);
  };
  if (TypeSwitchStmt *Switch = matchTypeSwitch(Start, H.Cond))
    return ParseRest(Switch);
  auto *Switch = Ctx.create<SwitchStmt>(Start);
  Switch->Tag = getCondition(H.Cond);
  return ParseRest(Switch);
}

Stmt *Parser::parseSelectStmt() {
  auto *Select = start<SelectStmt>();
  consume();
  Select->Cases = parseClauses<CommClause>("'select'");
  return finish(Select);
}

} // namespace goscript::parse
