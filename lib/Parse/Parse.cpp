//===- Parse.cpp - Entry points of the parser -----------------------------===//

#include "Parser.h"

using namespace goscript;
using namespace goscript::parse;

File *goscript::parseFile(const SourceFile &Source, Context &Ctx,
                          DiagnosticEngine &Diags, ParseMode Mode) {
  auto *Root = Ctx.create<File>(Source.getLoc(0));
  Root->Source = &Source;
  Root->Ctx = &Ctx;
  Parser(*Root, Root->Loc, Diags, Mode).parseFile();
  return Root;
}

BlockStmt *goscript::parseBody(FuncDecl &Func, DiagnosticEngine &Diags) {
  if (Func.hasBody() && !Func.Body)
    Parser(*Func.Parent, Func.BodyLoc, Diags, ParseMode::Full)
        .parseSkippedBody(Func);
  return Func.Body;
}

void goscript::dumpTokens(raw_ostream &OS, const SourceFile &Source,
                          DiagnosticEngine &Diags) {
  static constexpr StringRef Names[] = {
#define TOKEN(Name, Spelling) #Name,
#include "goscript/AST/Tokens.def"
  };
  ErrorReporter Errors(Source, Diags);
  Lexer Lex(Source, Source.getLoc(0), Errors);
  Token T;
  do {
    Lex.lex(T);
    Position Pos = Source.getPhysicalPosition(Lex.getLoc(T.Begin));
    OS << Pos.Line << ':' << Pos.Column << ' ' << Names[unsigned(T.Kind)];
    if (T.isInsertedSemicolon())
      OS << " (inserted)";
    else if (T.getText().contains('\n'))
      (OS << ' ').write_escaped(T.getText());
    else if (T.Kind != Tok::Eof)
      OS << ' ' << T.getText();
    OS << '\n';
  } while (T.Kind != Tok::Eof);
}
