//===- Parser.h - A recursive-descent parser for Go -----------------------===//

#ifndef GOSCRIPT_LIB_PARSE_PARSER_H
#define GOSCRIPT_LIB_PARSE_PARSER_H

#include "Lexer.h"
#include "goscript/Parse/Parse.h"
#include "llvm/Support/SaveAndRestore.h"

namespace goscript::parse {

using namespace ast;

/// A `parse` function always returns a node; a `tryParse` function returns
/// null, having read nothing, if its construct does not start here.
class Parser {
public:
  /// Starts reading \p Root's source at \p Start.
  Parser(File &Root, SourceLoc Start, DiagnosticEngine &Diags, ParseMode Mode);

  void parseFile();
  void parseSkippedBody(FuncDecl &Func);

private:
  //===--- Tokens and recovery: Parser.cpp --------------------------------===//

  bool is(Tok Kind) const { return Cur.Kind == Kind; }
  SourceLoc loc() const { return Lex.getLoc(Cur.Begin); }
  void consume() {
    if (Cur.Begin != Cur.End)
      PrevEnd = Unclaimed = Cur.End;
    Lex.lex(Cur);
  }
  /// The first byte after the current token that is not white space.
  char peekByte() const;
  bool isAtLineEndBefore(Tok Bracket) const;
  bool isOnThisLine(SourceLoc Loc) const;
  bool accept(Tok Kind) { return is(Kind) && (consume(), true); }
  /// Consumes a token of the given kind, or reports that it is missing.
  bool expect(Tok Kind);
  /// Consumes the partner of the bracket at \p Open, skipping to it if need be.
  void expectClosing(Tok Close, SourceLoc Open);
  void expected(const Twine &What);
  std::string describeToken() const;
  void skipTo(std::initializer_list<Tok> Stops);
  bool isAtTopLevelDecl() const;

  /// Parses elements up to and including \p Close, the partner of the bracket
  /// at \p Open. The callback returns false if its element must be the last.
  void parseList(StringRef What, SourceLoc Open, Tok Separator, Tok Close,
                 function_ref<bool()> ParseElement);

  template <typename T> T *start() { return Ctx.create<T>(loc()); }
  template <typename T> T *startAt(const Node *First) {
    return Ctx.create<T>(First->Loc);
  }
  template <typename T> T *finish(T *N) {
    N->End = std::max(N->Loc, Lex.getLoc(PrevEnd));
    return N;
  }
  /// Reports that \p What is missing, and returns a stand-in for it.
  Expr *missingExpr(const Twine &What);
  void finishParsing();

  /// Enforces the limits on a subtree that is parsed during its lifetime.
  class Subtree {
  public:
    Subtree(Parser &P, bool IsNested = true);
    ~Subtree();

  private:
    Parser &P;
    unsigned OuterDepth, OuterHeight;
  };
  /// Notes that the innermost Subtree has become the child of a new node.
  void addLink();

  //===--- Comments: ParseComments.cpp ------------------------------------===//

  /// Each takes comments between the previous token and the current one.
  Comments takeTrailingComments();
  Comments takeDocComments();
  Comments takeAllComments();
  Comments takeClauseEndComments();
  bool isAfterBlankLine() const;
  ArrayRef<Directive> takeDirectives();

  //===--- Declarations: ParseDecl.cpp ------------------------------------===//

  bool parsePackageClause();
  Decl *parseTopLevelDecl();
  GenDecl *parseGenDecl();
  Spec *parseSpec(Tok Keyword);
  ImportSpec *parseImportSpec();
  ValueSpec *parseValueSpec(Tok Keyword);
  TypeSpec *parseTypeSpec();
  void parseTypeParamsOrArray(TypeSpec &Spec);
  std::pair<Ident *, Expr *> splitTypeParam(Expr *E, bool Force);
  FuncDecl *parseFuncDecl();
  BlockStmt *parseFuncBody();
  bool acceptAssign();

  //===--- Types: ParseType.cpp -------------------------------------------===//

  Expr *parseType();
  Expr *tryParseType();
  Expr *parseTypeName(Ident *First);
  Expr *parseArrayType(SourceLoc LBrack, Expr *Len);
  Expr *parseChanType();
  Expr *parseUnion(Expr *First);
  Expr *parseUnionTerm();
  std::pair<Ident *, Expr *> parseArrayOrInstance(Ident *Name);
  ArrayRef<Field *> parseMembers(StringRef What, Field *(Parser::*Parse)());
  Field *parseStructField();
  Expr *parseEmbeddedField();
  Field *parseInterfaceElement();

  //===--- Signatures: ParseSignature.cpp ---------------------------------===//

  /// One entry of a parameter list, before it is known whether a lone name is a
  /// parameter or a type.
  struct Param {
    Ident *Name = nullptr;
    Expr *Type = nullptr;
  };

  /// \p NonGeneric names the construct if it cannot have type parameters.
  FuncType *parseSignature(SourceLoc Start, StringRef NonGeneric);
  ArrayRef<Field *> parseParams();
  /// Parses a list after its opening bracket. \p First is the part of its first
  /// entry that has been read already.
  SmallVector<Param> parseParamList(SourceLoc Open, Tok Close, Param First);
  Param parseParam(Ident *Name, bool IsTypeParam);
  ArrayRef<Field *> groupParams(ArrayRef<Param> Params, bool IsTypeParam);

  //===--- Expressions: ParseExpr.cpp -------------------------------------===//

  Ident *parseIdent();
  ArrayRef<Ident *> parseIdentList(Ident *First);
  Expr *parseLiteral();
  Expr *parseExpr() { return parseBinary(nullptr, 1); }
  /// Parses an expression that is inside brackets.
  Expr *parseNestedExpr();
  ArrayRef<Expr *> parseExprList();
  Expr *parseBinary(Expr *First, unsigned MinPrecedence);
  Expr *parseUnary();
  Expr *parseReceive();
  Expr *parseOperand();
  Expr *parseSuffixes(Expr *X);
  Expr *parseSelectorOrAssertion(Expr *X);
  Expr *parseIndexOrSlice(Expr *X);
  Expr *parseCall(Expr *Fun);
  bool canTakeLiteralBody(const Expr *Type) const;
  Expr *parseCompositeLit(Expr *Type);
  Expr *parseElement();

  //===--- Statements: ParseStmt.cpp and ParseControl.cpp -----------------===//

  /// What comes between `if`, `for` or `switch` and the body.
  struct Header {
    Stmt *Init = nullptr, *Cond = nullptr, *Post = nullptr;
  };

  bool expectOpeningBrace(StringRef After);
  BlockStmt *parseBlock(StringRef After);
  ArrayRef<Stmt *> parseStmtList(bool InClause);
  bool isAtEndOfStmtList(bool InClause) const;
  Stmt *parseStmt();
  Stmt *parseSimpleStmt(bool AllowRange = false);
  Stmt *parseLabeledStmt(Ident *Label);
  Stmt *parseRangeClause(SourceLoc Start, ArrayRef<Expr *> Vars, bool IsDefine);
  CallExpr *parseDelayedCall();
  Stmt *parseNestedFuncDecl();
  bool isAtNamedFunc() const;

  Header parseHeader();
  Expr *getCondition(Stmt *S);
  Stmt *parseIfStmt();
  Stmt *parseForStmt();
  Stmt *parseSwitchStmt();
  TypeSwitchStmt *matchTypeSwitch(SourceLoc Start, Stmt *Guard);
  template <typename Clause> ArrayRef<Clause *> parseClauses(StringRef After);
  Stmt *parseSelectStmt();

  File &Root;
  Context &Ctx;
  ParseMode Mode;
  ErrorReporter Errors;
  Lexer Lex;

  Token Cur;
  /// The end of the last token that has text.
  const char *PrevEnd;
  /// Where the comments before Cur that no node has taken begin.
  const char *Unclaimed;

  /// In the header of a statement, `T {` opens the body and not a literal.
  bool InHeader = false;
  unsigned Depth = 0;
  /// The height that the innermost Subtree has reached, from the root.
  unsigned Height = 0;
  /// The number of syntax errors when the current top-level declaration began.
  unsigned ErrorsBeforeDecl = 0;
  /// Each `x.(type)` that no type switch has claimed.
  SmallVector<TypeAssertExpr *> Guards;
};

} // namespace goscript::parse

#endif
