//===- Library.cpp - Prints a library's functions and values --------------===//

#include "Library.h"
#include "../Layout.h"
#include "../Literals.h"
#include "Initializers.h"
#include "llvm/Support/ConvertUTF.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Library::Library(const Module &M, Program &Prog, TypePrinter &Types,
                 const Usage &Uses, std::function<void()> PrintQueue)
    : M(M), Prog(Prog), Types(Types), Uses(Uses),
      PrintQueue(std::move(PrintQueue)) {}

/// The globals that an index.ts names, beyond those of other generated code.
static bool isGlobalName(StringRef Name) {
  static constexpr StringRef Names[] = {"AbortSignal", "AsyncIterable",
                                        "Date",        "Error",
                                        "Iterable",    "Uint8Array"};
  return llvm::is_contained(Names, Name);
}

Decl &Library::declare(Index &Home, StringRef Name, DeclKind Kind) {
  Decl &D = Prog.invent(Kind, *Home.Module,
                        cat({Name, isGlobalName(Name) ? "$" : ""}));
  // A reserved word cannot name a variable, but it can name an export.
  if (D.Name == cat({Name, "$"}))
    Home.Renamed.emplace_back(D.Name, Name);
  return D;
}

void Library::define(Index &Home, Decl &D, std::function<std::string()> Print) {
  Queue.push_back([this, &Home, &D, Print] {
    Here = &Home;
    Prog.begin(D);
    Lang = Types.Typed ? Language::TypeScript : Language::JavaScript;
    D.Text = Print();
    if (Types.Typed)
      return;
    Lang = Language::Declarations;
    Home.Declarations.push_back(Print());
  });
}

/// A constant of the current module that it does not export. Its Type lets
/// such constants refer to one another in a cycle.
Decl &Library::defineHidden(StringRef Name, StringRef Type,
                            std::function<Code()> Print) {
  Decl &D = Prog.invent(DeclKind::Form, *Prog.Current, Name);
  Queue.push_back([this, Home = Here, &D, Type, Print] {
    Here = Home;
    Prog.begin(D);
    D.Text = cat({"const ", D.Name, Types.Typed ? cat({": ", Type}) : "", " = ",
                  PureMark, Print().Text});
    if (StringRef(D.Text).contains(ReadyMark))
      Starters.push_back(&D);
  });
  return D;
}

void Library::runQueue() {
  for (; !Queue.empty(); Queue.pop_front())
    Queue.front()();
  PrintQueue();
}

std::string Library::keyword(StringRef Word) const {
  return cat({Lang == Language::Declarations ? "export declare " : "export ",
              Word, " "});
}

//--- Functions ----------------------------------------------------------------

std::string Library::documentation(const ApiEntry &Entry) const {
  std::string Text = Entry.Func->Doc.rtrim().str();
  if (ApiSignature(Entry).Error)
    Text += "\n\n@throws The error that the Go function returns.";
  return docComment(Text);
}

/// Makes a method's receiver its first parameter.
void Library::addReceiver(ApiSignature &Sig, const ApiEntry &Entry) {
  ApiType Self = named(Entry.Ty)->type();
  if (Entry.Func->Receiver != Entry.Ty)
    Self = {M.Types.pointer(Self.Real), M.Types.pointer(Self.Shown)};
  Sig.Params.insert(Sig.Params.begin(), {"self", Self});
}

/// The parameters and result of an export, as the current language has them.
std::string Library::header(const ApiEntry &Entry, bool WithReceiver) {
  ApiSignature Sig(Entry);
  ArrayRef<const Type *> TypeParams = Entry.TypeParams;
  if (WithReceiver) {
    addReceiver(Sig, Entry);
    TypeParams = named(Entry.Ty)->Entry->TypeParams;
  }
  if (Lang == Language::JavaScript) {
    SmallVector<Code> Names;
    for (const ApiSignature::Param &P : Sig.Params)
      Names.push_back(
          cat({Sig.Variadic && &P == &Sig.Params.back() ? "..." : "", P.Name}));
    return call("", Names).Text;
  }
  std::string Result = spellResults(Sig, Direction::Out, Entry.Func);
  return cat({typeParameters(TypeParams), spellParameters(Sig, Direction::In),
              ": ",
              Entry.Func->is(Async) ? cat({"Promise<", Result, ">"}) : Result});
}

/// The constant through which JavaScript calls one of these functions.
std::string Library::callerOf(ArrayRef<const ApiEntry *> Instances) {
  const ApiEntry &First = *Instances[0];
  if (Decl *Known = Callers.lookup(&First))
    return Prog.value(*Known);
  std::string Name = First.Kind == ApiEntry::Function
                         ? First.Name.str()
                         : functionName(*First.Func);
  Decl &D = defineHidden(
      Name + "$call", "$.Call", [this, Instances = Instances.vec()] {
        SmallVector<Code> Specs;
        for (const ApiEntry *Entry : Instances)
          Specs.push_back(exportSpec(*Entry));
        if (Specs.size() > 1)
          return call("$.overloaded", thunk(arrayLiteral(Specs)));
        return call("$.exported", thunk(cat({"(", Specs[0].Text, ")"})));
      });
  return Prog.value(*(Callers[&First] = &D));
}

/// The body of an export, with a space before it. A declaration has none.
std::string Library::forwarding(const ApiEntry &Entry, StringRef Receiver) {
  if (Lang == Language::Declarations)
    return {};
  ApiSignature Sig(Entry);
  SmallVector<Code> Args;
  if (!Receiver.empty())
    Args.push_back(Receiver.str());
  for (const ApiSignature::Param &P : Sig.Params)
    Args.push_back(P.Name);
  return " " +
         braces(cat({"return ", listCall(callerOf(&Entry), Args).Text, "\n"}));
}

void Library::addFunction(Index &Home, ArrayRef<const ApiEntry *> Instances) {
  Decl &D = declare(Home, Instances[0]->Name);
  define(Home, D, [this, &D, Instances = Instances.vec()] {
    const ApiEntry &First = *Instances[0];
    std::string Start = cat({keyword("function"), D.Name}), Text;
    if (Instances.size() == 1)
      return cat(
          {documentation(First), Start, header(First), forwarding(First)});

    if (Lang != Language::JavaScript)
      for (const ApiEntry *Entry : Instances)
        append(Text, {Text.empty() ? "" : "\n", documentation(First), Start,
                      header(*Entry)});
    if (Lang == Language::Declarations)
      return Text;
    size_t Fixed = ApiSignature(First).Params.size() - 1;
    std::string Args = First.Func->Sig->Variadic
                           ? cat({"...args.slice(0, ", number(Fixed).Text,
                                  "), args.slice(", number(Fixed).Text, ")"})
                           : "...args";
    return cat(
        {Types.Typed ? Text + "\n" : documentation(First), Start,
         Types.Typed ? "(...args: unknown[]): unknown " : "(...args) ",
         braces(cat({"return ", callerOf(Instances), "(", Args, ")\n"}))});
  });
}

//--- Constants and variables --------------------------------------------------

/// A constant's value and type in the API, if a literal can spell it.
static std::pair<std::string, StringRef> publicLiteral(const Function *Getter,
                                                       TypeTable &Types) {
  ArrayRef<Node *> Body = Getter->Body->Ops;
  if (Body.size() != 1 || !Body[0]->is(Op::Return) ||
      !Body[0]->op(0)->is(Op::Const))
    return {};
  const Type *T = Body[0]->op(0)->Ty;
  Constant Value = *Body[0]->op(0)->Value;
  if (ApiType(T).is("time.Duration")) {
    Value.Float = int64_t(Value.Bits) / 1e6;
    T = Types.basic(TypeKind::Float64);
  }
  if (T->is(TypeKind::String)) {
    const llvm::UTF8 *Begin = Value.Bytes.bytes_begin();
    if (!llvm::isLegalUTF8String(&Begin, Value.Bytes.bytes_end()))
      return {};
    return {quoteText(Value.Bytes), ""};
  }
  std::string Text = constant(Value, T).Text;
  if (!StringRef(Text).starts_with("$.wide"))
    return {Text, ""};
  T = Types.basic(T->isSigned() ? TypeKind::Int64 : TypeKind::Uint64);
  return {constant(Value, T).Text, "bigint"};
}

/// The functions that may give the variable another value.
ArrayRef<const Function *> Library::assigners(const Global *G) {
  if (!Assigners) {
    Assigners.emplace();
    for (const Function *F : M.Functions)
      if (F->Body)
        walkDeep(F->Body, [&](const Node *N) {
          if ((N->is(Op::Set) || N->is(Op::AddrOf)) &&
              N->op(0)->is(Op::GlobalRef))
            (*Assigners)[N->op(0)->Glob].push_back(F);
          return true;
        });
  }
  return (*Assigners)[G];
}

bool Library::isInitialized(const Global *G) {
  return llvm::any_of(assigners(G), [&](const Function *F) {
    return F->Home->Pkg == G->Home->Pkg && llvm::is_contained(M.Inits, F);
  });
}

/// Whether Go code assigns the variable once its package is initialised.
bool Library::changesLater(const ApiEntry &Entry) {
  return llvm::any_of(assigners(Entry.Glob), [&](const Function *F) {
    return F != Entry.Setter && F->Home->Pkg->Standard == Entry.Pkg->Standard &&
           !llvm::is_contained(M.Inits, F);
  });
}

void Library::addValue(Index &Home, const ApiEntry &Entry) {
  bool IsVariable = Entry.Kind == ApiEntry::Variable;
  bool HasBinding = !IsVariable || !Entry.Setter ||
                    Entry.Glob->Ty->is(TypeKind::Struct) ||
                    !changesLater(Entry);
  StringRef Doc = IsVariable ? Entry.Glob->Doc : Entry.Func->Doc;
  auto TypeOf = [this, &Entry, IsVariable] {
    bool MayBeNil = IsVariable && Entry.Setter && !isInitialized(Entry.Glob);
    const Type *T = Entry.Func->Sig->Result;
    return MayBeNil && T == Entry.Glob->Ty ? spellOrNull(T, Direction::Out)
                                           : spell(T, Direction::Out);
  };

  Decl *Binding = nullptr;
  if (HasBinding) {
    auto [Literal, LiteralType] = publicLiteral(Entry.Func, M.Types);
    Binding =
        &declare(Home, Entry.Name,
                 Literal.empty() ? DeclKind::PublicValue : DeclKind::Public);
    define(Home, *Binding,
           [=, this, &Entry, Literal = Literal, LiteralType = LiteralType] {
             std::string Text =
                 cat({docComment(Doc), keyword(Entry.Setter ? "let" : "const"),
                      Binding->Name});
             if (Lang != Language::JavaScript)
               append(Text, {": ", LiteralType.empty() ? TypeOf()
                                                       : LiteralType.str()});
             if (Lang == Language::Declarations)
               return Text;
             return cat({Text, " = ",
                         Literal.empty() ? cat({PureMark, "$.snapshot(",
                                                callerOf(&Entry), ")"})
                                         : Literal});
           });
  }
  if (!Entry.Setter)
    return;

  Decl &Get = declare(Home, Entry.Func->Name);
  define(Home, Get, [=, this, &Entry, &Get] {
    return cat({docComment(Doc), keyword("function"), Get.Name, header(Entry),
                forwarding(Entry)});
  });
  ApiEntry &Setter = SetterEntries.emplace_back(Entry);
  Setter.Func = Entry.Setter;
  Decl &Set = declare(Home, Entry.Setter->Name);
  define(Home, Set, [=, this, &Entry, &Setter, &Set] {
    std::string Start = cat({keyword("function"), Set.Name, header(Setter)});
    if (Lang == Language::Declarations)
      return Start;
    std::string Body = cat({callerOf(&Setter), "(value)\n"});
    if (Binding)
      append(Body, {Binding->Name, " = ", callerOf(&Entry), "()\n"});
    return cat({Start, " ", braces(Body)});
  });
}

//--- Modules ------------------------------------------------------------------

void Library::addExports(Index &Home) {
  auto IsHere = [&](const ApiEntry &E) { return E.Pkg == Home.Pkg; };
  // Exports have first choice of names, before the types that they lead to.
  auto DeclareTypes = [&](bool Own) {
    for (auto &[T, N] : Named) {
      if (N.Home != &Home || (T->Decl->Home->Pkg == Home.Pkg) != Own)
        continue;
      // Other packages' numbers, strings and iterators need no name.
      bool IsScalar = !T->isAggregate() && !isNullable(T) && !T->Elem;
      if (!Own && (IsScalar || T->Decl->Home->Pkg->Path == "iter"))
        continue;
      N.Public = &declare(Home, N.Entry->Name);
      define(Home, *N.Public, [this, &N = N] { return printType(N); });
    }
  };
  DeclareTypes(true);
  for (ArrayRef<ApiEntry> Rest = M.Api; !Rest.empty();
       Rest = Rest.drop_front()) {
    const ApiEntry &Entry = Rest.front();
    if (!IsHere(Entry) || Callers.contains(&Entry))
      continue;
    if (Entry.Kind == ApiEntry::Function) {
      SmallVector<const ApiEntry *> Instances = {&Entry};
      if (!Entry.Func->TypeArgs.empty())
        for (const ApiEntry &Other : Rest.drop_front())
          if (IsHere(Other) && Other.Kind == Entry.Kind &&
              Other.Name == Entry.Name)
            Callers[Instances.emplace_back(&Other)] = nullptr;
      addFunction(Home, Instances);
    } else if (Entry.Kind == ApiEntry::Constant ||
               Entry.Kind == ApiEntry::Variable) {
      addValue(Home, Entry);
    } else if (Entry.Kind == ApiEntry::Alias) {
      Decl &D = declare(Home, Entry.Name);
      define(Home, D, [this, &D, &Entry] {
        return Lang == Language::JavaScript
                   ? ""
                   : cat({"export type ", D.Name, " = ",
                          spell(Entry.Ty, Direction::Out)});
      });
    }
  }
  DeclareTypes(false);

  for (StringRef Class : {"GoError", "GoPanic"}) {
    Decl &D = declare(Home, Class);
    define(Home, D, [this, &D, Class] {
      bool IsDeclaration = Lang == Language::Declarations;
      std::string Text = cat({keyword("const"), D.Name,
                              IsDeclaration ? ": typeof $." : " = $.", Class});
      if (Lang != Language::JavaScript)
        append(Text, {"\nexport type ", D.Name, " = $.", Class});
      return Text;
    });
  }
}

Unit &Library::indexModule(const Package *Pkg) {
  Unit *&Module = IndexModules[Pkg];
  if (!Module)
    Module = &Prog.beginEntry(
        cat({Prog.folderPath(Pkg), "/index", Prog.extension()}), Pkg->Name);
  return *Module;
}

void Library::print() {
  // Go code comes first, and so has first choice of names.
  for (const ApiEntry &Entry : M.Api)
    if (Entry.Func && Entry.Kind != ApiEntry::Constant)
      Prog.function(Entry.Func);
  PrintQueue();

  for (const Package *Pkg : M.Packages) {
    // A handwritten package has an index for what crosses into it.
    bool IsNeeded =
        Pkg->Requested || Imports.contains(Pkg) ||
        llvm::is_contained(llvm::map_range(M.Api, std::mem_fn(&ApiEntry::Pkg)),
                           Pkg);
    if (!IsNeeded || (M.Main && Pkg == M.Main->Home->Pkg))
      continue;
    Indexes.push_back({Pkg, &indexModule(Pkg), Indexes.size(), {}, {}});
    for (const ApiEntry &Entry : M.Api) {
      if (Entry.Pkg == Pkg && Entry.Kind == ApiEntry::NamedType)
        Named.insert({Entry.Ty, {&Entry, &Indexes.back(), {}}});
      else if (Entry.Pkg == Pkg && Entry.Kind == ApiEntry::Method)
        if (NamedType *Owner = named(Entry.Ty))
          Owner->Methods.push_back(&Entry);
    }
  }
  if (Indexes.empty())
    return;
  for (Index &Home : Indexes) {
    addExports(Home);
    defineImports(Home);
  }
  runQueue();

  // Only Go code that is initialised already leads to the other indexes.
  llvm::erase_if(Starters, [&](Decl *D) {
    bool IsInner = llvm::any_of(Indexes, [&](const Index &Home) {
      return Home.Module == D->Home && !Home.Pkg->Requested;
    });
    if (IsInner)
      llvm::erase(D->Text, ReadyMark[0]);
    return IsInner;
  });
  if (llvm::none_of(Indexes,
                    [](const Index &Home) { return Home.Pkg->Requested; }))
    return;

  InitModule =
      &Prog.beginEntry(cat({"@goscript/init", Prog.extension()}), "init");
  Initializers Plan(M, Prog, Uses, *InitModule, PrintQueue);
  for (Decl *D : Starters) {
    Decl *Ready = Plan.readyFor(*D);
    Prog.begin(*D);
    std::string Property =
        Ready ? cat({mark::Comma, "ready: ", Prog.value(*Ready)}) : "";
    for (size_t At; (At = D->Text.find(ReadyMark)) != std::string::npos;)
      D->Text.replace(At, 1, Property);
  }
  Guards = Plan.guards();
  EagerCode = Plan.eagerCode();
  EagerModule = Prog.Current;
}

OutputFile Library::declarationFile(const Index &Home, StringRef Head,
                                    StringRef Tail) {
  std::string Text = cat({GeneratedNotice, "\n", Head});
  append(Text, {Prog.entryImports(*Home.Module, InitModule)});
  for (StringRef Declaration : Home.Declarations)
    append(Text, {"\n", Declaration, "\n"});
  SourceMap Unused(Prog.sources(), {}, {});
  return {cat({StringRef(Home.Module->Path).drop_back(2), "d.ts"}),
          layOut(cat({Text, Tail.empty() ? "" : "\n", Tail}), Unused)};
}

void Library::assemble(std::vector<OutputFile> &Files) {
  for (const Index &Home : Indexes) {
    std::string Head = docComment(Home.Pkg->Doc), Tail, TypesTail;
    for (auto &[Local, Public] : Home.Renamed) {
      std::string Line = cat({"export { ", Local, " as ", Public, " }\n"});
      TypesTail += Line;
      if (llvm::any_of(Home.Module->Decls, [Local = Local](const Decl *D) {
            return D->Name == Local && !D->Text.empty();
          }))
        Tail += Line;
    }
    if (!Types.Typed && InitModule)
      Files.push_back(declarationFile(Home, Head, TypesTail));
    Head += importOfModule(Home);
    if (!EagerCode.empty() && Home.Pkg->Requested)
      append(Head, {"import ", Prog.specifier(*Home.Module, EagerModule->Path),
                    "\n"});
    Prog.assemble(Files, *Home.Module, Head, Tail);
  }
  if (InitModule != EagerModule)
    Prog.assemble(Files, *InitModule);
  if (EagerModule)
    Prog.assemble(Files, *EagerModule, {}, EagerCode);
}
