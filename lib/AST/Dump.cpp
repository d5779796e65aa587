//===- Dump.cpp - Prints a syntax tree for tests and debugging ------------===//

#include "goscript/AST/Dump.h"
#include "Children.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/TypeSwitch.h"

namespace goscript::ast {
namespace {

class Dumper {
public:
  Dumper(raw_ostream &OS, const SourceFile &Source, Annotator Annotate)
      : OS(OS), Source(Source), Annotate(Annotate) {}

  void print(const Node *N, unsigned Depth) {
    Position Pos = Source.getPhysicalPosition(N->Loc);
    OS << getKindName(N->Kind) << " <" << Pos.Line << ':' << Pos.Column << '>';
    printAttributes(N);
    printTrivia(N);
    if (Annotate)
      Annotate(OS, *N);
    OS << '\n';
    visitChildren(N, [&](StringRef Role, const Node *Child) {
      OS.indent(2 * (Depth + 1)) << Role << ": ";
      print(Child, Depth + 1);
    });
  }

private:
  void flag(bool IsSet, StringRef Name) {
    if (IsSet)
      OS << ' ' << Name;
  }

  void text(StringRef Key, StringRef Value) {
    if (Value.empty())
      return;
    OS << ' ' << Key << "=\"";
    OS.write_escaped(Value) << '"';
  }

  void printAttributes(const Node *N) {
    llvm::TypeSwitch<const Node *>(N)
        .Case([&](const Ident *I) { OS << ' ' << I->Name; })
        .Case([&](const BasicLit *Lit) { OS << ' ' << *Lit; })
        .Case<UnaryExpr, BinaryExpr, IncDecStmt, AssignStmt, BranchStmt>(
            [&](const auto *Operation) { OS << ' ' << Operation->Op; })
        .Case([&](const CallExpr *Call) { flag(Call->Dots.isValid(), "..."); })
        .Case([&](const ChanType *Chan) {
          flag(Chan->Dir == ChanDir::Send, "send");
          flag(Chan->Dir == ChanDir::Recv, "recv");
        })
        .Case([&](const RangeStmt *Range) { flag(Range->IsDefine, ":="); })
        .Case([&](const ImportSpec *Import) { text("path", Import->Path); })
        .Case([&](const TypeSpec *Spec) { flag(Spec->IsAlias, "alias"); })
        .Case([&](const GenDecl *Gen) { OS << ' ' << Gen->Keyword; })
        .Case([&](const FuncDecl *Func) {
          flag(Func->hasBody() && !Func->Body, "skipped");
        });
  }

  template <typename T> void printTriviaOf(const Node *N) {
    const auto *Owner = dyn_cast<T>(N);
    if (!Owner)
      return;
    if constexpr (requires { Owner->Doc; })
      text("doc", Owner->Doc.getText());
    if constexpr (requires { Owner->Leading; }) {
      flag(Owner->BlankLineBefore, "paragraph");
      text("leading", Owner->Leading.getText());
    }
    if constexpr (requires { Owner->Trailing; })
      text("trailing", Owner->Trailing.getText());
    if constexpr (requires { Owner->Directives; })
      for (const Directive &D : Owner->Directives)
        text("directive", StringRef((D.Name + " " + D.Args).str()).rtrim());
  }

  void printTrivia(const Node *N) {
    printTriviaOf<File>(N);
    printTriviaOf<Decl>(N);
    printTriviaOf<Spec>(N);
    printTriviaOf<Field>(N);
    printTriviaOf<Stmt>(N);
    llvm::TypeSwitch<const Node *>(N).Case<BlockStmt, CaseClause, CommClause>(
        [&](const auto *Block) { text("end", Block->EndComments.getText()); });
  }

  raw_ostream &OS;
  const SourceFile &Source;
  Annotator Annotate;
};

} // namespace

void dump(raw_ostream &OS, const File &F, Annotator Annotate) {
  Dumper(OS, *F.Source, Annotate).print(&F, 0);
}

} // namespace goscript::ast
