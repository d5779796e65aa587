//===- Printer.cpp - Prints a module as text ------------------------------===//
//
// It also prints modules that the verifier rejects, to help find the fault.
//
//===----------------------------------------------------------------------===//

#include "Syntax.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/Text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/SaveAndRestore.h"
#include <charconv>

using namespace goscript;
using namespace goscript::ir;

static bool isIdentifier(StringRef Name) {
  return !Name.empty() && !llvm::isDigit(Name[0]) &&
         llvm::all_of(Name, [](char C) {
           return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C);
         });
}

static bool startsLine(const Node *N) {
  return N->is(Op::Block) || N->is(Op::Case) || N->is(Op::SelectSend) ||
         N->is(Op::SelectRecv) || N->is(Op::SelectDefault);
}

namespace {

/// Gives the locals, or the labels, of a function distinct identifiers in the
/// order of their first mention.
class Identifiers {
public:
  StringRef get(const void *Entity, StringRef Stem) {
    std::string &Id = Ids[Entity];
    if (Id.empty()) {
      unsigned Number = Counts[Stem]++;
      Id = Stem.empty() ? std::to_string(Number)
           : Number     ? (Stem + "." + Twine(Number)).str()
                        : Stem.str();
    }
    return Id;
  }

private:
  DenseMap<const void *, std::string> Ids;
  llvm::StringMap<unsigned> Counts;
};

class Printer {
public:
  Printer(const Module &M, const SourceManager *Sources, raw_ostream &OS,
          function_ref<void(SourceLoc)> OnLocation)
      : M(M), Sources(Sources), OS(OS), OnLocation(OnLocation) {}
  void printModule();

private:
  void printString(StringRef Text);
  void printName(char Sigil, StringRef Name);
  void printFlag(StringRef Key, bool Set);
  void printFlags(ArrayRef<FlagSpelling> Keys, uint16_t Flags);
  void printText(StringRef Key, StringRef Text, StringRef Default = "");
  Position positionOf(SourceLoc Loc);
  Position printMark(SourceLoc Loc);
  void newLine();

  void printType(const Type *T);
  void printTypeList(ArrayRef<const Type *> Types, bool Variadic = false);
  void printTypeArgs(ArrayRef<const Type *> Types);
  void printMemberName(StringRef Name);
  void printMemberPackage(StringRef Name, const Package *Pkg);
  void printSelector(const Selector *Sel, const Function *Func = nullptr);

  void enterFile(const File *F);
  void printNamedType(const Type *T);
  void printGlobal(const Global *G);
  void printApiEntry(const ApiEntry &Entry);
  void printFunction(const Function *F);

  StringRef identifier(const Local *Var);
  void printDeclarator(const Local *Var, const Type *Implied);
  void printLiteral(const Node *N);
  bool printShortForm(const Node *N, const Type *Suggested);
  void printPayload(const Node *N, const Type *Suggested);
  void printNode(const Node *N, const Type *Suggested = nullptr);

  const Module &M;
  const SourceManager *Sources; ///< Null to leave locations out.
  raw_ostream &OS;
  function_ref<void(SourceLoc)> OnLocation;
  const File *Home = nullptr;
  const Function *Current = nullptr;
  Position Outer;
  unsigned Depth = 0;
  Identifiers Locals, Labels;
};

} // namespace

//===--- Atoms ------------------------------------------------------------===//

void Printer::printString(StringRef Text) {
  const llvm::UTF8 *Start = Text.bytes_begin();
  bool IsUTF8 = llvm::isLegalUTF8String(&Start, Text.bytes_end());
  OS << '"';
  for (char C : Text) {
    if (size_t I = StringRef("\n\t\\\"").find(C); I != StringRef::npos)
      OS << '\\' << "nt\\\""[I];
    else if (llvm::isPrint(C) || (IsUTF8 && !llvm::isASCII(C)))
      OS << C;
    else
      OS << "\\x" << llvm::toHex(StringRef(&C, 1), /*LowerCase=*/true);
  }
  OS << '"';
}

void Printer::printName(char Sigil, StringRef Name) {
  OS << Sigil;
  if (!Name.empty() && llvm::all_of(Name, isWordByte))
    OS << Name;
  else
    printString(Name);
}

void Printer::printFlag(StringRef Key, bool Set) {
  if (Set)
    OS << " :" << Key;
}

void Printer::printFlags(ArrayRef<FlagSpelling> Keys, uint16_t Flags) {
  for (auto [Bit, Key] : Keys)
    printFlag(Key, Flags & Bit);
}

void Printer::printText(StringRef Key, StringRef Text, StringRef Default) {
  if (Text == Default)
    return;
  OS << " :" << Key << ' ';
  printString(Text);
}

Position Printer::positionOf(SourceLoc Loc) {
  Position Pos = Sources && Loc ? Sources->getPosition(Loc) : Position();
  return Pos.isValid() ? Pos : Position();
}

Position Printer::printMark(SourceLoc Loc) {
  if (OnLocation)
    OnLocation(Loc);
  Position Pos = positionOf(Loc);
  if (Pos == Outer)
    return Pos;
  OS << '#';
  if (!Pos.isValid()) {
    OS << '-';
    return Pos;
  }
  if (Pos.File != Outer.File) {
    printString(M.recordedPath(Pos.File));
    OS << ':' << Pos.Line;
  } else if (Pos.Line != Outer.Line) {
    OS << Pos.Line;
  }
  OS << ':' << Pos.Column;
  return Pos;
}

void Printer::newLine() {
  // The cap keeps the text linear in the size of the module.
  (OS << '\n').indent(2 * std::min(Depth, 60U));
}

//===--- Types ------------------------------------------------------------===//

void Printer::printType(const Type *T) {
  if (T->isNamed())
    return printName('$', T->Decl->Symbol);
  switch (T->Kind) {
  case TypeKind::Pointer:
    OS << '*';
    return printType(T->Elem);
  case TypeKind::Slice:
    OS << "[]";
    return printType(T->Elem);
  case TypeKind::Array:
    OS << '[' << T->Length << ']';
    return printType(T->Elem);
  case TypeKind::Map:
    OS << "(map ";
    printType(T->Key);
    OS << ' ';
    printType(T->Elem);
    break;
  case TypeKind::Chan:
    OS << (T->Dir == ChanDir::Both   ? "(chan "
           : T->Dir == ChanDir::Send ? "(chan.send "
                                     : "(chan.recv ");
    printType(T->Elem);
    break;
  case TypeKind::Func:
    OS << "(func";
    printTypeList(T->Members, T->Variadic);
    if (!T->Result->isVoid()) {
      OS << " -> ";
      printType(T->Result);
    }
    break;
  case TypeKind::Tuple:
    OS << "(tuple";
    printTypeList(T->Members);
    break;
  case TypeKind::Struct:
    OS << "(struct";
    for (const Field &F : T->Fields) {
      OS << " (";
      printMemberName(F.Name);
      OS << ' ';
      printType(F.Ty);
      printMemberPackage(F.Name, F.Pkg);
      printText("tag", F.Tag);
      printFlag("embedded", F.Embedded);
      OS << ')';
    }
    break;
  case TypeKind::Interface:
    if (T->Methods.empty()) {
      OS << "any";
      return;
    }
    OS << "(interface";
    for (const Selector *Sel : T->Methods) {
      OS << ' ';
      printSelector(Sel);
    }
    break;
  default:
    OS << basicName(T->Kind);
    return;
  }
  OS << ')';
}

void Printer::printTypeList(ArrayRef<const Type *> Types, bool Variadic) {
  for (const Type *T : Types) {
    OS << ' ';
    printType(T);
  }
  OS << (Variadic ? " ..." : "");
}

void Printer::printTypeArgs(ArrayRef<const Type *> Types) {
  if (Types.empty())
    return;
  OS << " :for (types";
  printTypeList(Types);
  OS << ')';
}

void Printer::printMemberName(StringRef Name) {
  if (isIdentifier(Name))
    OS << Name;
  else
    printString(Name);
}

void Printer::printMemberPackage(StringRef Name, const Package *Pkg) {
  if (Pkg == impliedPackage(Name, Home))
    return;
  OS << " :pkg ";
  if (Pkg)
    printString(Pkg->Path);
  else
    OS << "none";
}

void Printer::printSelector(const Selector *Sel, const Function *Func) {
  OS << '(';
  printMemberName(Sel->Name);
  if (Func) {
    OS << ' ';
    printName('@', Func->Symbol);
  }
  if (!Func || withoutReceiver(M, Func->Sig) != Sel->Sig) {
    OS << ' ';
    printType(Sel->Sig);
  }
  printMemberPackage(Sel->Name, Sel->Pkg);
  OS << ')';
}

//===--- Declarations -----------------------------------------------------===//

void Printer::enterFile(const File *F) {
  if (std::exchange(Home, F) == F)
    return;
  OS << "(file";
  if (F)
    for (StringRef Part : {F->Pkg->Path, F->Name}) {
      OS << ' ';
      printString(Part);
    }
  OS << ")\n";
}

void Printer::printNamedType(const Type *T) {
  const TypeDecl &Decl = *T->Decl;
  enterFile(Decl.Home);
  OS << "(type";
  printMark(Decl.Loc);
  OS << ' ';
  printName('$', Decl.Symbol);
  OS << ' ';
  printType(T->Underlying ? T->Underlying : M.Types.basic(TypeKind::Void));
  printText("name", Decl.Name, impliedName(Decl.Symbol));
  printTypeArgs(Decl.TypeArgs);
  if (Decl.NumOuterTypeArgs)
    OS << " :outer " << Decl.NumOuterTypeArgs;
  if (Decl.LocalNumber)
    OS << " :local " << Decl.LocalNumber;
  printFlag("shared-elements", Decl.SharedElements);
  printFlag("shared-fields", Decl.SharedFields);
  for (StringRef Directive : Decl.Directives)
    printText("directive", Directive);
  printText("doc", Decl.Doc);
  for (StringRef Doc : Decl.FieldDocs) {
    OS << " :field-doc ";
    printString(Doc);
  }
  OS << ")\n";
}

void Printer::printGlobal(const Global *G) {
  enterFile(G->Home);
  OS << "(global";
  printMark(G->Loc);
  OS << ' ';
  printName('@', G->Symbol);
  OS << ' ';
  printType(G->Ty);
  printText("name", G->Name, impliedName(G->Symbol));
  printFlag("exported", G->Exported);
  printFlag("boxed", G->Boxed);
  printFlag("scratch", G->Scratch);
  printText("directive", G->Directive);
  printText("doc", G->Doc);
  OS << ")\n";
}

void Printer::printApiEntry(const ApiEntry &Entry) {
  OS << "(api " << ApiKinds[Entry.Kind] << ' ';
  printString(Entry.Pkg->Path);
  OS << ' ';
  printString(Entry.Name);
  for (auto [Key, T] :
       {std::pair(" :type ", Entry.Ty), std::pair(" :shown ", Entry.Shown)})
    if (T) {
      OS << Key;
      printType(T);
    }
  printTypeArgs(Entry.TypeParams);
  auto PrintSymbol = [&](StringRef Key, const auto *Entity) {
    if (!Entity)
      return;
    OS << Key;
    printName('@', Entity->Symbol);
  };
  PrintSymbol(" :func ", Entry.Func);
  PrintSymbol(" :setter ", Entry.Setter);
  PrintSymbol(" :global ", Entry.Glob);
  for (StringRef Names : Entry.MethodParams)
    printText("params", Names);
  OS << ")\n";
}

/// Prints what follows `func @symbol` or `func.lit`.
void Printer::printFunction(const Function *F) {
  llvm::SaveAndRestore SaveCurrent(Current, F);
  SmallVector<const Type *, 8> Params;
  for (const Local *Param : F->Params) {
    OS << ' ';
    printDeclarator(Param, nullptr);
    Params.push_back(Param->Ty);
  }
  bool Spelled = ArrayRef(Params) == F->Sig->Members && !F->Sig->isNamed();
  if (!Spelled) {
    OS << " :sig ";
    printType(F->Sig);
  } else if (F->Sig->Variadic) {
    OS << " ...";
  }
  if (Spelled && !F->Sig->Result->isVoid()) {
    OS << " -> ";
    printType(F->Sig->Result);
  }

  if (positionOf(F->Loc) != Outer) {
    OS << " :at";
    printMark(F->Loc);
  }
  if (F->Parent)
    printText("symbol", F->Symbol);
  printText("name", F->Name, F->Parent ? "" : impliedName(F->Symbol));
  printFlag("method", F->Receiver);
  printTypeArgs(F->TypeArgs);
  printFlags(FunctionFlagKeys, F->Flags);
  for (StringRef Directive : F->Directives) {
    OS << " :directive ";
    printString(Directive);
  }
  printText("doc", F->Doc);
  if (!F->Body)
    return;

  const Node *Body = F->Body;
  if (Body->Target || Body->Flags || positionOf(Body->Loc) != Outer) {
    OS << " :body ";
    return printNode(Body);
  }
  llvm::SaveAndRestore Indent(Depth, Depth + 1);
  for (const Node *Statement : Body->Ops) {
    newLine();
    printNode(Statement);
  }
}

void Printer::printModule() {
  OS << "(gsir " << FormatVersion;
  if (Sources)
    printText("folder", M.Folder);
  printFlag("reflects-methods", M.ReflectsMethods);
  printFlag("copies-elided", M.CopiesElided);
  printFlag("runs-alone", M.RunsAlone);
  OS << ")\n";
  for (const Package *P : M.Packages) {
    OS << "(package ";
    printString(P->Path);
    printText("name", P->Name, P->Path.substr(P->Path.rfind('/') + 1));
    printFlag("standard", P->Standard);
    printFlag("requested", P->Requested);
    printFlag("deferred", P->Deferred);
    printText("doc", P->Doc);
    OS << ")\n";
  }
  for (const File *F : M.Files)
    enterFile(F);
  for (const Type *T : M.Types.named())
    printNamedType(T);
  for (const Global *G : M.Globals)
    printGlobal(G);

  for (const Function *F : M.Functions) {
    OS << '\n';
    enterFile(F->Home);
    Locals = Labels = {};
    OS << "(func";
    llvm::SaveAndRestore SaveOuter(Outer, printMark(F->Loc));
    OS << ' ';
    printName('@', F->Symbol);
    printFunction(F);
    OS << ")\n";
  }

  for (const MethodTable &Table : M.MethodTables) {
    OS << "\n(methods ";
    printType(Table.Ty);
    for (auto [Sel, Func] : Table.Entries) {
      OS << "\n  ";
      printSelector(Sel, Func);
    }
    OS << ")\n";
  }
  for (const ApiEntry &Entry : M.Api)
    printApiEntry(Entry);
  auto PrintEntry = [&](StringRef Head, const Function *F) {
    OS << '(' << Head << ' ';
    printName('@', F->Symbol);
    OS << ")\n";
  };
  for (const Function *F : M.Inits)
    PrintEntry("init", F);
  if (M.Main)
    PrintEntry("main", M.Main);
  // Encoded, so that a search of the text finds only the program.
  if (Sources)
    for (const auto &[Path, Text] : M.SourceTexts) {
      OS << "(source ";
      printString(Path);
      OS << " \"" << llvm::encodeBase64(Text) << "\")\n";
    }
}

//===--- Nodes ------------------------------------------------------------===//

StringRef Printer::identifier(const Local *Var) {
  if (!isIdentifier(Var->Name))
    return Locals.get(Var, Var->Temporary ? "" : "_");
  return Locals.get(Var, (Var->Temporary ? "~" : "") + Var->Name.str());
}

void Printer::printDeclarator(const Local *Var, const Type *Implied) {
  StringRef Name = isIdentifier(Var->Name) ? Var->Name
                   : Var->Temporary        ? ""
                                           : "_";
  bool Short =
      Var->Ty == Implied && Var->Name == Name && !Var->Boxed && !Var->Borrowed;
  OS << (Short ? "%" : "(%") << identifier(Var);
  printMark(Var->Loc);
  if (Short)
    return;
  OS << ' ';
  printType(Var->Ty);
  printText("name", Var->Name, Name);
  printFlag("boxed", Var->Boxed);
  printFlag("borrowed", Var->Borrowed);
  OS << ')';
}

void Printer::printLiteral(const Node *N) {
  const Constant &C = *N->Value;
  if (N->Ty->is(TypeKind::String)) {
    printString(C.Bytes);
  } else if (N->Ty->is(TypeKind::Bool)) {
    OS << (C.Bits ? "true" : "false");
  } else if (N->Ty->isSigned()) {
    OS << int64_t(C.Bits);
  } else if (!N->Ty->isFloat()) {
    OS << C.Bits;
  } else {
    char Buffer[32];
    StringRef Shortest(
        Buffer, std::to_chars(Buffer, std::end(Buffer), C.Float).ptr - Buffer);
    bool LooksIntegral = Shortest.find_first_of(".en") == StringRef::npos;
    OS << Shortest << (LooksIntegral ? ".0" : "");
  }
}

/// Prints the node as an atom, if that says all about it.
bool Printer::printShortForm(const Node *N, const Type *Suggested) {
  const Type *Ty = N->Ty;
  if (N->is(Op::None)) {
    OS << "none";
    return true;
  }
  if (N->Flags)
    return false;
  TypeKind Default = Ty->isInteger() ? TypeKind::Int
                     : Ty->isFloat() ? TypeKind::Float64
                                     : Ty->Kind;
  if (N->is(Op::LocalRef) && Ty == N->Var->Ty)
    OS << '%' << identifier(N->Var);
  else if (N->is(Op::GlobalRef) && Ty == N->Glob->Ty)
    printName('@', N->Glob->Symbol);
  else if (N->is(Op::Zero) && Ty == Suggested && (kinds(Ty->Kind) & NilKinds))
    OS << "nil";
  else if (N->is(Op::Const) && N->Value->Spelling.empty() &&
           (kinds(Ty->Kind) & statedKinds(Op::Const)) &&
           Ty == literalType(M, Default, Suggested))
    printLiteral(N);
  else
    return false;
  printMark(N->Loc);
  return true;
}

void Printer::printPayload(const Node *N, const Type *Suggested) {
  Payload Holds = info(N->Kind).Holds;
  if (Holds == Payload::None || N->is(Op::FuncLit) ||
      (Holds != Payload::Index && !N->Value))
    return;
  const Type *First = N->Ops.empty() ? nullptr : N->op(0)->Ty;
  // A member goes by its name where a search for the name finds it.
  auto IsFound = [](auto Members, StringRef Name, auto *Wanted, auto Get) {
    for (auto &Member : Members)
      if (Get(Member)->Name == Name)
        return Get(Member) == Wanted && isIdentifier(Name);
    return false;
  };

  OS << ' ';
  switch (Holds) {
  case Payload::None:
    return;
  case Payload::Constant:
    printLiteral(N);
    return printText("spelling", N->Value->Spelling);
  case Payload::Local:
    if (!N->is(Op::LocalRef))
      return printDeclarator(N->Var, N->is(Op::Def) ? Suggested : First);
    OS << '%' << identifier(N->Var);
    return;
  case Payload::Global:
    return printName('@', N->Glob->Symbol);
  case Payload::Function:
    return printName('@', N->Func->Symbol);
  case Payload::Type:
    return printType(N->TypeArg);
  case Payload::Selector:
    if (First && IsFound(First->Methods, N->Sel->Name, N->Sel,
                         [](const Selector *S) { return S; }))
      return printMemberName(N->Sel->Name);
    return printSelector(N->Sel);
  case Payload::Label: {
    StringRef Name = N->Target->Name;
    StringRef Stem = isIdentifier(Name) ? Name : "";
    OS << '^' << Labels.get(N->Target, Stem);
    if (!N->has(Terminator))
      printText("name", Name, Stem);
    return;
  }
  case Payload::Index:
    if (First && N->Index < First->Fields.size()) {
      const Field &F = First->Fields[N->Index];
      if (IsFound(First->Fields, F.Name, &F, [](const Field &X) { return &X; }))
        return printMemberName(F.Name);
    }
    OS << N->Index;
    return;
  case Payload::Text:
    return printString(*N->Text);
  }
}

void Printer::printNode(const Node *N, const Type *Suggested) {
  if (printShortForm(N, Suggested))
    return;
  const OpInfo &Info = info(N->Kind);
  OS << '(' << Info.Spelling;
  const Type *Width = nullptr;
  if (N->has(Sized) && !N->Ops.empty()) {
    TypeKind Kind = N->op(0)->Ty->Kind;
    if (StringRef Suffix = widthSuffix(Kind); !Suffix.empty()) {
      OS << '.' << Suffix;
      Width = M.Types.basic(Kind);
    }
  }
  llvm::SaveAndRestore SaveOuter(Outer, printMark(N->Loc));
  if (statedKinds(N->Kind))
    printTypeList(N->Ty);
  printPayload(N, Suggested);
  printFlags(NodeFlagKeys, N->Flags);
  if (!statedKinds(N->Kind) && N->Ty != impliedType(M, *N)) {
    OS << " :type";
    printTypeList(N->Ty);
  }
  if (N->is(Op::FuncLit))
    printFunction(N->Func);

  size_t Count = N->Ops.size();
  if (Info.MinOperands == Info.MaxOperands)
    while (Count && N->op(Count - 1)->is(Op::None))
      --Count;
  bool HasLines = N->is(Op::Block) || llvm::any_of(N->Ops, startsLine);
  llvm::SaveAndRestore Indent(Depth, Depth + HasLines);
  for (size_t I = 0; I != Count; ++I) {
    if (N->is(Op::Block) || startsLine(N->op(I)))
      newLine();
    else
      OS << ' ';
    printNode(N->op(I), I == 0 && Width
                            ? Width
                            : suggestedType(M, *Current, *N, I, Suggested));
  }
  OS << ')';
}

void ir::printModule(const Module &M, const SourceManager &Sources,
                     raw_ostream &OS, bool Locations,
                     function_ref<void(SourceLoc)> OnLocation) {
  Printer(M, Locations ? &Sources : nullptr, OS, OnLocation).printModule();
}
