//===- PrintExpr.cpp - Prints an expression on one line -------------------===//

#include "goscript/AST/AST.h"
#include "llvm/ADT/TypeSwitch.h"

namespace goscript::ast {

template <typename T>
static void printList(raw_ostream &OS, ArrayRef<T *> List) {
  llvm::interleaveComma(List, OS, [&](const Expr *E) { OS << *E; });
}

static void printFields(raw_ostream &OS, ArrayRef<Field *> Fields,
                        StringRef Separator) {
  llvm::interleave(
      Fields, OS,
      [&](const Field *F) {
        printList(OS, F->Names);
        OS << (F->Names.empty() ? "" : " ") << *F->Type;
      },
      Separator);
}

static void printSignature(raw_ostream &OS, const FuncType &Type) {
  OS << '(';
  printFields(OS, Type.Params, ", ");
  OS << ')';
  if (Type.Results.empty())
    return;
  bool IsBare = Type.Results.size() == 1 && Type.Results[0]->Names.empty();
  OS << (IsBare ? " " : " (");
  printFields(OS, Type.Results, ", ");
  OS << (IsBare ? "" : ")");
}

static void printInterfaceElement(raw_ostream &OS, const Field &Element) {
  if (Element.Names.empty()) {
    OS << *Element.Type;
    return;
  }
  OS << Element.Names[0]->Name;
  printSignature(OS, *cast<FuncType>(Element.Type));
}

raw_ostream &operator<<(raw_ostream &OS, const Expr &Root) {
  auto PrintIfPresent = [&](const Expr *E) -> raw_ostream & {
    return E ? OS << *E : OS;
  };
  llvm::TypeSwitch<const Expr *>(&Root)
      .Case([&](const BadExpr *) { OS << "<error>"; })
      .Case([&](const Ident *E) { OS << E->Name; })
      .Case([&](const BasicLit *E) {
        StringRef FirstLine = E->Spelling.split('\n').first.rtrim('\r');
        OS << FirstLine << (FirstLine == E->Spelling ? "" : "…`");
      })
      .Case([&](const CompositeLit *E) {
        PrintIfPresent(E->Type) << (E->Elts.empty() ? "{}" : "{…}");
      })
      .Case([&](const FuncLit *E) { OS << *E->Type << " {…}"; })
      .Case([&](const ParenExpr *E) { OS << '(' << *E->X << ')'; })
      .Case([&](const SelectorExpr *E) { OS << *E->X << '.' << *E->Name; })
      .Case([&](const IndexExpr *E) {
        OS << *E->X << '[';
        printList(OS, E->Indices);
        OS << ']';
      })
      .Case([&](const SliceExpr *E) {
        OS << *E->X << '[';
        PrintIfPresent(E->Low) << ':';
        PrintIfPresent(E->High) << (E->Max ? ":" : "");
        PrintIfPresent(E->Max) << ']';
      })
      .Case([&](const TypeAssertExpr *E) {
        OS << *E->X << ".(" << *E->Type << ')';
      })
      .Case([&](const CallExpr *E) {
        OS << *E->Fun << '(';
        printList(OS, E->Args);
        OS << (E->Dots ? "...)" : ")");
      })
      .Case([&](const StarExpr *E) { OS << '*' << *E->X; })
      .Case([&](const UnaryExpr *E) { OS << E->Op << *E->X; })
      .Case([&](const BinaryExpr *E) {
        OS << *E->X << ' ' << E->Op << ' ' << *E->Y;
      })
      .Case([&](const KeyValueExpr *E) { OS << *E->Key << ": " << *E->Val; })
      .Case([&](const Ellipsis *E) {
        OS << "...";
        PrintIfPresent(E->Elt);
      })
      .Case([&](const ArrayType *E) {
        OS << '[';
        PrintIfPresent(E->Len) << ']' << *E->Elt;
      })
      .Case([&](const StructType *E) {
        OS << "struct{";
        printFields(OS, E->Fields, "; ");
        OS << '}';
      })
      .Case([&](const FuncType *E) { printSignature(OS << "func", *E); })
      .Case([&](const InterfaceType *E) {
        OS << "interface{";
        llvm::interleave(
            E->Methods, OS,
            [&](const Field *F) { printInterfaceElement(OS, *F); }, "; ");
        OS << '}';
      })
      .Case(
          [&](const MapType *E) { OS << "map[" << *E->Key << ']' << *E->Elt; })
      .Case([&](const ChanType *E) {
        OS << (E->Dir == ChanDir::Recv ? "<-chan" : "chan")
           << (E->Dir == ChanDir::Send ? "<- " : " ") << *E->Elt;
      });
  return OS;
}

std::string toString(const Expr *E) {
  std::string Text;
  llvm::raw_string_ostream(Text) << *E;
  return Text;
}

} // namespace goscript::ast
