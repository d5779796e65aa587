//===- Parser.cpp - Parses a module and its declarations ------------------===//

#include "Parser.h"
#include "goscript/IR/Text.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

Parser::Parser(Module &M, SourceManager &Sources, DiagnosticEngine &Diags)
    : M(M), B(M), Sources(Sources), Diags(Diags) {
#define GSIR_OP(Name, Spelling, ...) Operations[Spelling] = Op::Name;
#include "goscript/IR/Ops.def"
}

//===--- Forms ------------------------------------------------------------===//

/// Names reach the output as they are, where a control character would be taken
/// for one of EmitTS's marks.
static bool hasControl(StringRef Name) {
  return llvm::any_of(Name, [](unsigned char C) { return C < ' '; });
}

void Parser::expected(const Cursor &C, StringRef What) {
  fail(C.atEnd() ? C.Loc : C.Items[0].Loc, diag::err_ir_expected, What);
}

const Form &Parser::take(Cursor &C, StringRef What) {
  static const Form Missing;
  if (C.atEnd()) {
    expected(C, What);
    return Missing;
  }
  return std::exchange(C.Items, C.Items.drop_front()).front();
}

const Form &Parser::take(Cursor &C, Form::Class Kind, StringRef What) {
  if (!C.at(Kind))
    expected(C, What);
  else if (Kind != Form::String && hasControl(C.Items[0].Text))
    expected(C, "a name without control characters");
  return take(C, What);
}

Cursor Parser::takeList(Cursor &C, StringRef What) {
  return Cursor(take(C, Form::List, What));
}

StringRef Parser::takeString(Cursor &C) {
  return M.save(take(C, Form::String, "a string").Text);
}

StringRef Parser::takeName(Cursor &C, Form::Class Kind) {
  const Form &F = take(C, Kind, "a name");
  if (hasControl(F.Text))
    fail(F.Loc, diag::err_ir_expected, "a name without control characters");
  return M.save(F.Text);
}

uint64_t Parser::takeNumber(Cursor &C) {
  const Form &F = take(C, Form::Word, "a number");
  uint64_t Number = 0;
  if (F.Text.getAsInteger(10, Number))
    fail(F.Loc, diag::err_ir_expected, "a number");
  return Number;
}

void Parser::finish(Cursor &C) {
  if (C.at(Form::Key))
    fail(C.Items[0].Loc, diag::err_ir_unknown, "attribute", C.Items[0].Text);
  else if (!C.atEnd())
    expected(C, "')'");
}

bool Parser::acceptFlag(Cursor &C, StringRef Key, bool &Flag) {
  return C.acceptKey(Key) && (Flag = true);
}

bool Parser::acceptFlags(Cursor &C, ArrayRef<FlagSpelling> Keys,
                         uint16_t &Flags) {
  for (auto [Bit, Key] : Keys)
    if (C.acceptKey(Key)) {
      Flags |= Bit;
      return true;
    }
  return false;
}

bool Parser::acceptText(Cursor &C, StringRef Key, StringRef &Text) {
  if (!C.acceptKey(Key))
    return false;
  Text = Key == "name" ? takeName(C) : takeString(C);
  return true;
}

Position Parser::locate(SourceLoc &Slot, const Form &F) {
  Slot = F.Loc;
  return Origins.emplace_back(&Slot, F.Origin.resolve(Outer)).second;
}

void Parser::applyOrigins() {
  // In sorted order, so that locations in one file compare as they did before
  // they were printed.
  llvm::sort(Origins, [](const auto &X, const auto &Y) {
    const Position &A = X.second, &B = Y.second;
    if (A.File.data() != B.File.data() && A.File != B.File)
      return A.File < B.File;
    return std::tie(A.Line, A.Column) < std::tie(B.Line, B.Column);
  });
  Position Last;
  SourceLoc Loc;
  for (auto [Slot, Pos] : Origins) {
    if (std::exchange(Last, Pos) != Pos)
      Loc = Pos.isValid()
                ? Sources.getSyntheticLoc(Pos.File, Pos.Line, Pos.Column)
                : SourceLoc();
    *Slot = Loc;
  }
}

//===--- Declarations -----------------------------------------------------===//

void Parser::parseHeader(Cursor C) {
  C.acceptWord("gsir");
  if (uint64_t Version = takeNumber(C); Version != FormatVersion)
    fail(C.Loc, diag::err_ir_version, Version, FormatVersion);
  while (acceptText(C, "folder", M.Folder) ||
         acceptFlag(C, "reflects-methods", M.ReflectsMethods) ||
         acceptFlag(C, "copies-elided", M.CopiesElided) ||
         acceptFlag(C, "runs-alone", M.RunsAlone))
    ;
  finish(C);
}

/// Paths and file names become output paths, so they must stay in the folder.
static bool isRelativePath(StringRef Path) {
  return Path.find_first_of(StringRef("\\:\0", 3)) == StringRef::npos &&
         !Path.empty() && !Path.ends_with("/") &&
         llvm::none_of(llvm::split(Path, '/'), [](StringRef Part) {
           return Part.empty() || Part == "." || Part == "..";
         });
}

void Parser::parseSource(Cursor &C) {
  StringRef Path = takeString(C);
  const Form &Encoded = take(C, Form::String, "text in base 64");
  std::vector<char> Text;
  if (llvm::errorToBool(llvm::decodeBase64(Encoded.Text, Text)))
    return fail(Encoded.Loc, diag::err_ir_expected, "text in base 64");
  M.SourceTexts[Path.str()] = M.save({Text.data(), Text.size()});
}

void Parser::parsePackage(Cursor &C) {
  const Form &Path = take(C, Form::String, "an import path");
  if (!isRelativePath(Path.Text) || hasControl(Path.Text))
    fail(Path.Loc, diag::err_ir_expected, "an import path");
  Package *P =
      M.addPackage(Path.Text, Path.Text.substr(Path.Text.rfind('/') + 1));
  define(Packages, Path, "package", P);
  while (acceptText(C, "name", P->Name) || acceptText(C, "doc", P->Doc) ||
         acceptFlag(C, "standard", P->Standard) ||
         acceptFlag(C, "requested", P->Requested) ||
         acceptFlag(C, "deferred", P->Deferred))
    ;
}

void Parser::parseFile(Cursor &C) {
  Home = nullptr;
  if (C.atEnd())
    return;
  const Package *Pkg =
      lookUp(Packages, take(C, Form::String, "an import path"), "package");
  const Form &Name = take(C, Form::String, "a file name");
  if (!isRelativePath(Name.Text))
    fail(Name.Loc, diag::err_ir_expected, "a file name");
  File *&F = Files[{Pkg, Name.Text}];
  if (!F)
    F = M.addFile(Pkg, Name.Text);
  Home = F;
}

void Parser::declareType(const Form &Decl, Cursor &C) {
  const Form &Name = take(C, Form::TypeName, "a type name");
  take(C, "a type");
  TypeDecl D;
  D.Symbol = Name.Text;
  D.Name = impliedName(Name.Text);
  D.Home = Home;
  SmallVector<StringRef> FieldDocs, Directives;
  while (true) {
    if (C.acceptKey("outer"))
      D.NumOuterTypeArgs = std::min<uint64_t>(takeNumber(C), D.TypeArgs.size());
    else if (C.acceptKey("local"))
      D.LocalNumber = takeNumber(C);
    else if (C.acceptKey("field-doc"))
      FieldDocs.push_back(takeString(C));
    else if (C.acceptKey("directive"))
      Directives.push_back(takeString(C));
    else if (!acceptText(C, "name", D.Name) && !acceptText(C, "doc", D.Doc) &&
             !acceptFlag(C, "shared-elements", D.SharedElements) &&
             !acceptFlag(C, "shared-fields", D.SharedFields) &&
             !acceptTypeArgs(C, D.TypeArgs))
      break;
  }
  D.FieldDocs = FieldDocs;
  D.Directives = Directives;
  Type *T = M.Types.declare(D);
  locate(const_cast<TypeDecl *>(T->Decl)->Loc, Decl);
  define(NamedTypes, Name, "type", T);
}

void Parser::parseGlobal(const Form &Decl, Cursor &C) {
  const Form &Name = take(C, Form::Symbol, "a symbol");
  Global *G =
      M.addGlobal(Name.Text, impliedName(Name.Text), Home, takeValueType(C));
  locate(G->Loc, Decl);
  define(Globals, Name, "global", G);
  while (acceptText(C, "name", G->Name) || acceptText(C, "doc", G->Doc) ||
         acceptText(C, "directive", G->Directive) ||
         acceptFlag(C, "exported", G->Exported) ||
         acceptFlag(C, "boxed", G->Boxed) ||
         acceptFlag(C, "scratch", G->Scratch))
    ;
}

Function *Parser::takeFunction(Cursor &C) {
  return lookUp(Functions, take(C, Form::Symbol, "a function"), "function");
}

static bool atParameter(const Cursor &C) {
  return C.at(Form::List) && Cursor(C.Items[0]).at(Form::LocalName);
}

/// Parses up to the body. Parameters get their names in parseBody.
void Parser::parseFunctionHeader(Function *F, Cursor &C) {
  llvm::SaveAndRestore SaveCurrent(Current, F);
  SmallVector<const Type *, 8> Params;
  while (atParameter(C)) {
    F->Params.push_back(parseDeclarator(take(C, "a parameter"), nullptr));
    Params.push_back(F->Params.back()->Ty);
  }
  F->Sig =
      C.acceptKey("sig") ? takeSignature(C) : parseSignatureTail(C, Params);

  bool IsMethod = false;
  Form At;
  At.Loc = C.Loc;
  while (C.at(Form::Key)) {
    const Form &Key = C.Items[0];
    if (C.acceptKey("at"))
      At = Key;
    else if (C.acceptKey("directive"))
      F->Directives.push_back(takeString(C));
    else if (!acceptText(C, "name", F->Name) && !acceptText(C, "doc", F->Doc) &&
             !(F->Parent && acceptText(C, "symbol", F->Symbol)) &&
             !acceptFlag(C, "method", IsMethod) &&
             !acceptTypeArgs(C, F->TypeArgs) &&
             !acceptFlags(C, FunctionFlagKeys, F->Flags))
      break;
  }
  locate(F->Loc, At);
  if (IsMethod && F->Sig->Members.empty())
    fail(C.Loc, diag::err_ir_expected, "a receiver");
  else if (IsMethod)
    F->Receiver = F->Sig->Members[0];
}

void Parser::parseMethodTable(Cursor &C) {
  MethodTable &Table = M.MethodTables.emplace_back();
  Table.Ty = takeValueType(C);
  do {
    MethodTable::Entry &Entry = Table.Entries.emplace_back();
    Entry.Sel = parseSelector(takeList(C, "a method"), &Entry.Func);
  } while (!C.atEnd());
}

/// Whether it has the parts that its kind needs.
static bool isComplete(const ApiEntry &E) {
  auto IsRoot = [](const Function *F) {
    return F && F->Body && F->is(Exported);
  };
  // A handwritten package has the types that cross into it, even unrequested.
  bool IsOfType = E.Kind == ApiEntry::NamedType || E.Kind == ApiEntry::Method ||
                  E.Kind == ApiEntry::Helper;
  if ((!E.Pkg->Requested && !IsOfType) ||
      !llvm::all_of(E.TypeParams, [](const Type *T) { return T->isNamed(); }))
    return false;
  switch (E.Kind) {
  case ApiEntry::NamedType:
    return E.Ty && E.Ty->isNamed() && E.Ty->Decl->Home && E.Shown;
  case ApiEntry::Alias:
    return E.Ty && E.Shown;
  case ApiEntry::Method:
    return E.Ty && IsRoot(E.Func) && E.Func->Receiver;
  case ApiEntry::Variable:
    if (!E.Glob || (E.Setter && !IsRoot(E.Setter)))
      return false;
    [[fallthrough]];
  case ApiEntry::Constant:
    return IsRoot(E.Func) && !E.Func->Sig->Result->isVoid() &&
           !E.Func->Sig->Result->is(TypeKind::Tuple);
  case ApiEntry::Function:
  case ApiEntry::Helper:
    return IsRoot(E.Func);
  }
  llvm_unreachable("unknown kind of entry");
}

void Parser::parseApiEntry(Cursor &C) {
  ApiEntry &E = M.Api.emplace_back();
  const Form &Kind = take(C, Form::Word, "a kind of export");
  const StringRef *Known = llvm::find(ApiKinds, Kind.Text);
  if (Known == std::end(ApiKinds))
    return fail(Kind.Loc, diag::err_ir_unknown, "kind of export", Kind.Text);
  E.Kind = ApiEntry::KindType(Known - ApiKinds);
  E.Pkg = lookUp(Packages, take(C, Form::String, "an import path"), "package");
  E.Name = takeName(C);
  SmallVector<StringRef> MethodParams;
  while (!Failed) {
    if (C.acceptKey("type"))
      E.Ty = takeValueType(C);
    else if (C.acceptKey("shown"))
      E.Shown = takeValueType(C);
    else if (C.acceptKey("func"))
      E.Func = takeFunction(C);
    else if (C.acceptKey("setter"))
      E.Setter = takeFunction(C);
    else if (C.acceptKey("global"))
      E.Glob = lookUp(Globals, take(C, Form::Symbol, "a global"), "global");
    else if (C.acceptKey("params"))
      MethodParams.push_back(takeName(C));
    else if (!acceptTypeArgs(C, E.TypeParams))
      break;
  }
  E.MethodParams = M.saveArray<StringRef>(MethodParams);
  if (!Failed && !isComplete(E))
    fail(C.Loc, diag::err_ir_expected, "a complete export");
}

bool Parser::parseModule(ArrayRef<Form> Forms, SourceLoc Start) {
  if (Forms.empty() || !Forms[0].startsWith("gsir")) {
    fail(Forms.empty() ? Start : Forms[0].Loc, diag::err_ir_expected,
         "'(gsir " + Twine(FormatVersion) + ")'");
    return false;
  }
  parseHeader(Cursor(Forms[0]));
  Forms = Forms.drop_front();

  // A text that names no package is the one file of package main.
  const File *FirstHome = nullptr;
  if (llvm::none_of(Forms,
                    [](const Form &F) { return F.startsWith("package"); })) {
    Package *Main = Packages["main"] = M.addPackage("main", "main");
    FirstHome = Files[{Main, "main.go"}] = M.addFile(Main, "main.go");
  }

  // Declarations may be used before they come, so there are several rounds.
  auto ForEach = [&](StringRef Head, auto Parse) {
    Home = FirstHome;
    for (const Form &Decl : Forms) {
      Cursor C(Decl);
      Outer = {};
      if (Failed)
        return;
      if (C.acceptWord(Head))
        Parse(Decl, C);
      else if (Head != "package" && C.acceptWord("file"))
        parseFile(C);
      else
        continue;
      finish(C);
    }
  };

  for (const Form &Decl : Forms)
    if (llvm::none_of(ArrayRef<StringRef>{"package", "file", "type", "global",
                                          "func", "methods", "api", "init",
                                          "main", "source"},
                      [&](StringRef Head) { return Decl.startsWith(Head); }))
      fail(Decl.Loc, diag::err_ir_expected, "a declaration");
  ForEach("package", [&](const Form &, Cursor &C) { parsePackage(C); });
  ForEach("source", [&](const Form &, Cursor &C) { parseSource(C); });
  ForEach("type", [&](const Form &Decl, Cursor &C) { declareType(Decl, C); });
  ForEach("type", [&](const Form &, Cursor &C) {
    Type *Named = NamedTypes[take(C, "a type name").Text];
    if (C.at(Form::TypeName))
      return expected(C, "an underlying type");
    if (const Type *Underlying = takeValueType(C); !Failed)
      M.Types.define(Named, Underlying);
    C.Items = {};
  });
  if (!Failed)
    checkTypes();
  ForEach("global", [&](const Form &Decl, Cursor &C) { parseGlobal(Decl, C); });

  DenseMap<const Form *, ArrayRef<Form>> Bodies;
  ForEach("func", [&](const Form &Decl, Cursor &C) {
    const Form &Name = take(C, Form::Symbol, "a symbol");
    Function *F =
        M.addFunction(Name.Text, impliedName(Name.Text), Home, nullptr);
    define(Functions, Name, "function", F);
    Outer = Decl.Origin.resolve({});
    parseFunctionHeader(F, C);
    Bodies[&Decl] = std::exchange(C.Items, {});
  });
  ForEach("func", [&](const Form &Decl, Cursor &C) {
    Function *F = takeFunction(C);
    Locals.clear();
    Labels.clear();
    for (auto [Declarator, Param] : llvm::zip(C.Items, F->Params))
      bind(Declarator, Param);
    Outer = Decl.Origin.resolve({});
    C.Items = Bodies[&Decl];
    parseBody(F, C);
  });

  ForEach("methods", [&](const Form &, Cursor &C) { parseMethodTable(C); });
  ForEach("api", [&](const Form &, Cursor &C) { parseApiEntry(C); });
  ForEach("init",
          [&](const Form &, Cursor &C) { M.Inits.push_back(takeFunction(C)); });
  ForEach("main", [&](const Form &, Cursor &C) { M.Main = takeFunction(C); });
  for (auto [Key, Loc] : MapKeys)
    if (!Failed && !Key->isComparable())
      fail(Loc, diag::err_ir_expected, "a comparable key type");

  if (Failed || !verifyModule(M, Diags))
    return false;
  applyOrigins();
  return true;
}

std::unique_ptr<Module> ir::parseModule(StringRef Path, StringRef Text,
                                        SourceManager &Sources,
                                        DiagnosticEngine &Diags) {
  const SourceFile *File = Sources.addFile(Path, Text);
  if (!File) {
    Diags.report(diag::err_ir_limit) << 0;
    return nullptr;
  }
  llvm::BumpPtrAllocator Arena;
  std::optional<ArrayRef<Form>> Forms = readForms(*File, Arena, Diags);
  auto M = std::make_unique<Module>();
  if (!Forms ||
      !Parser(*M, Sources, Diags).parseModule(*Forms, File->getLoc(0)))
    return nullptr;
  return M;
}
