//===- Program.cpp - The output's modules and their declarations ----------===//

#include "Program.h"
#include "Helpers.h"
#include "Layout.h"
#include "Literals.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Program::Program(const SourceManager &Sources, const ir::Module &M,
                 const EmitOptions &Options)
    : Sources(Sources), M(M), Options(Options) {
  FolderPaths.claim("@goscript/builtin");
}

/// A file or folder name that stays where it is put, and needs no escape in
/// the URL that imports it.
static std::string pathComponent(StringRef Name) {
  std::string Out(Name);
  for (char &C : Out)
    if (llvm::isASCII(C) &&
        (!llvm::isPrint(C) || StringRef("/\\:*?\"<>|#%").contains(C)))
      C = '_';
  bool OnlyDots = Name.find_first_not_of('.') == StringRef::npos;
  return OnlyDots || Name == "node_modules" ? Out + '_' : Out;
}

Folder &Program::folder(const Package *Pkg) {
  Folder *&Slot = FolderOf[Pkg];
  if (Slot)
    return *Slot;
  Slot = &Folders.emplace_back();
  Slot->Pkg = Pkg;
  std::string Path = "@goscript";
  if (Pkg)
    for (StringRef Part : llvm::split(Pkg->Path, '/'))
      append(Path, {"/", pathComponent(Part)});
  Slot->Path = FolderPaths.claim(Path);
  return *Slot;
}

/// A null file gives the module for types that no package owns.
Unit &Program::unit(const File *File) {
  if (Unit *Known = UnitOf.lookup(File))
    return *Known;
  Unit *Slot = UnitOf[File] = &Units.emplace_back();
  Folder &Parent = folder(File ? File->Pkg : nullptr);
  StringRef Stem = File                   ? File->Name
                   : Options.JoinStandard ? "std"
                                          : "universe";
  Stem.consume_back(".go");
  Slot->Parent = &Parent;
  Slot->Path =
      cat({Parent.Path, "/", Parent.FileNames.claim(pathComponent(Stem)), ".gs",
           extension()});
  if (Options.JoinStandard && File && File->Pkg->Standard &&
      !File->Pkg->Requested && !File->Pkg->Deferred)
    Slot->JoinedTo = &unit(nullptr);
  else
    Parent.Units.push_back(Slot);
  return *Slot;
}

Unit &Program::beginEntry(StringRef Path, StringRef Name) {
  Current = &Units.emplace_back();
  Printing = nullptr;
  Current->Parent = &Folders.emplace_back();
  Current->Parent->Units.push_back(Current);
  Current->Parent->EntryName = Name.empty() ? "main" : Name;
  Current->Path = Path;
  return *Current;
}

/// What mentions a deferred type goes with that type, or else the module that
/// has it would load the deferred package.
static const File *homeFor(ArrayRef<const Type *> Types, const File *Usual) {
  for (const Type *T : Types)
    forEachNamedPart(T, [&](const Type *Named) {
      const File *Home = Named->Decl->Home;
      // Of the user's package and one of Go's, the first imports the second.
      if (Home && Home->Pkg->Deferred &&
          (!Usual || !Usual->Pkg->Deferred || Usual->Pkg->Standard))
        Usual = Home;
    });
  return Usual;
}

Unit &Program::homeOf(const Type *T) {
  if (T->isNamed())
    return unit(homeFor(T->Decl->TypeArgs, T->Decl->Home));
  if (T->is(TypeKind::Pointer))
    return homeOf(T->Elem);
  if (const Package *User = Current->Parent->Pkg; User && User->Deferred)
    return unit(homeFor(T, nullptr));
  bool IsShared = (T->is(TypeKind::Struct) && T->Fields.empty()) ||
                  !Current->Parent->EntryName.empty();
  return IsShared ? unit(nullptr) : *Current;
}

StringRef Program::claim(Unit &Home, StringRef Name) {
  Folder &Parent = *Home.Parent;
  if (!Options.SingleFile && !Home.JoinedTo)
    return Parent.Names.claim(declarationName(Name));
  bool Qualified = Parent.Pkg && !Parent.Pkg->Requested;
  return folder(nullptr).Names.claim(declarationName(
      Qualified ? cat({Parent.Pkg->Name, "$", Name}) : Name.str()));
}

Decl &Program::add(DeclKind Kind, const void *Subject, Unit &Home,
                   StringRef Name) {
  Decl &D = Decls.emplace_back();
  D.Kind = Kind;
  D.Subject = Subject;
  D.Home = &Home;
  D.Name = Name;
  if (Kind != DeclKind::Equal && Kind != DeclKind::Hash)
    Home.Decls.push_back(&D);
  return D;
}

Decl &Program::function(const Function *F) {
  Decl *&Slot = DeclOf[{F, unsigned(DeclKind::Function), nullptr}];
  if (!Slot) {
    Unit &Home = unit(homeFor(instanceArguments(*F), F->Home));
    std::string Name = functionName(*F);
    if (F->is(Async) && Home.Parent->Names.isTaken(Name))
      Name += "$async";
    Slot = &add(DeclKind::Function, F, Home, claim(Home, Name));
    Slot->Doc = F->Doc;
    Slot->Loc = F->Loc;
  }
  return *Slot;
}

Decl &Program::global(const Global *G) {
  Decl *&Slot = DeclOf[{G, unsigned(DeclKind::Global), nullptr}];
  if (!Slot) {
    Unit &Home = unit(G->Home);
    Slot = &add(DeclKind::Global, G, Home, claim(Home, G->Name));
    Slot->Doc = G->Doc;
    Slot->Loc = G->Loc;
  }
  return *Slot;
}

/// A declaration without identity. Each module that needs it has a copy.
Decl &Program::repeated(DeclKind Kind, const Type *T, StringRef Suffix) {
  Unit &Home = Options.SingleFile ? unit(nullptr) : Current->module();
  if (Decl *Known = DeclOf.lookup({T, unsigned(Kind), &Home}))
    return *Known;
  // The constant for an array's elements is read as the module loads.
  if (Kind == DeclKind::Elems && T->is(TypeKind::Array) &&
      T->Elem->isAggregate())
    repeated(Kind, T->Elem, Suffix);
  StringRef &Name = Home.Parent->Repeated[{T, unsigned(Kind)}];
  if (Name.empty())
    Name = claim(Home, cat({mangle(T), Suffix}));
  return *(DeclOf[{T, unsigned(Kind), &Home}] = &add(Kind, T, Home, Name));
}

Decl &Program::forType(DeclKind Kind, const Type *T) {
  bool HasOwnDeclaration =
      T->isNamed() || T->is(TypeKind::Struct) || T->is(TypeKind::Interface);
  if (Kind == DeclKind::Elems)
    return repeated(Kind, T, "$elems");
  if (Kind == DeclKind::Descriptor && !HasOwnDeclaration)
    return repeated(Kind, T, "$type");
  if (Decl *Known = DeclOf.lookup({T, unsigned(Kind), nullptr}))
    return *Known;

  Decl *D = nullptr;
  if (Kind == DeclKind::Equal || Kind == DeclKind::Hash) {
    Decl &Class = forType(DeclKind::Type, T);
    D = &add(Kind, T, *Class.Home, {});
    Class.Members.push_back(D);
  } else if (Kind == DeclKind::Type) {
    Unit &Home = homeOf(T);
    std::string Name = mangle(T);
    bool IsError = T->isNamed() && !T->Decl->Home && Name == "error";
    D = &add(Kind, T, Home, IsError ? "error" : claim(Home, Name));
    D->TypeOnly = !T->is(TypeKind::Struct);
    if (T->isNamed()) {
      D->Doc = T->Decl->Doc;
      D->Loc = T->Decl->Loc;
    }
  } else {
    bool ByPointer = !HasOwnDeclaration;
    StringRef Suffix = Kind == DeclKind::Descriptor ? "$type"
                       : ByPointer                  ? "$pointerMethods"
                                                    : "$methods";
    Unit &Home = homeOf(T);
    D = &add(Kind, T, Home,
             claim(Home, cat({mangle(ByPointer ? T->Elem : T), Suffix})));
  }
  return *(DeclOf[{T, unsigned(Kind), nullptr}] = D);
}

Decl &Program::generator(const Local *Yield) {
  if (Decl *Known =
          DeclOf.lookup({Yield, unsigned(DeclKind::Generator), nullptr}))
    return *Known;
  Decl &Plain = function(Yield->Owner);
  Decl &D = add(DeclKind::Generator, Yield, *Plain.Home,
                claim(*Plain.Home, cat({Plain.Name, "$steps"})));
  D.Loc = Plain.Loc;
  return *(DeclOf[{Yield, unsigned(DeclKind::Generator), nullptr}] = &D);
}

Decl &Program::invent(DeclKind Kind, Unit &Home, StringRef Name) {
  return add(Kind, nullptr, Home, claim(Home, Name));
}

void Program::begin(Decl &D) {
  Current = D.Home;
  Printing = &D;
  Mentioned.clear();
}

Decl *Program::next() {
  while (NumPrinted != Decls.size()) {
    Decl &D = Decls[NumPrinted++];
    if (!D.isInvented()) {
      begin(D);
      return &D;
    }
  }
  return nullptr;
}

std::string Program::spell(Decl &D, StringRef &Root) {
  Root = D.Name;
  Unit &User = Current->module(), &Home = D.Home->module();
  if (&Home == &User || Options.SingleFile)
    return D.Name.str();
  D.Exported = true;
  Folder &From = *User.Parent, &To = *Home.Parent;
  if (&From == &To || D.Name == "error") {
    User.ImportedNames.insert(&D);
    return D.Name.str();
  }
  StringRef &Alias = From.Aliases[&To];
  if (Alias.empty())
    Alias = From.Names.claim(declarationName(To.Pkg ? To.Pkg->Name
                                             : To.EntryName.empty()
                                                 ? "go"
                                                 : To.EntryName));
  To.Imported = true;
  User.ImportedPackages.insert(&To);
  Root = Alias;
  return cat({Alias, ".", D.Name});
}

std::string Program::value(Decl &D) {
  if (Printing)
    Printing->References.push_back(&D);
  return spell(D, Mentioned.emplace_back());
}

std::string Program::ownCopy(StringRef Helper, const void *Owner) {
  if (!Options.CopiesHelpers)
    return Helper.str();
  unsigned Number =
      CopyNumbers.try_emplace(Owner, CopyNumbers.size() + 1).first->second;
  return cat({Helper, "$", llvm::utostr(Number)});
}

std::string Program::importLate(const Function *F) {
  if (Options.SingleFile)
    return "async () => {}";
  Current->Late = function(F).Home->Parent;
  return "$import";
}

std::string Program::typeName(Decl &D) {
  StringRef Root;
  return spell(D, Root);
}

std::string Program::specifier(const Unit &From, StringRef Path) const {
  StringRef Origin = From.Path;
  while (Origin.contains('/') && Path.contains('/') &&
         Origin.split('/').first == Path.split('/').first) {
    Origin = Origin.split('/').second;
    Path = Path.split('/').second;
  }
  std::string Up;
  for (size_t Levels = Origin.count('/'); Levels != 0; --Levels)
    Up += "../";
  return quoteText(cat({Up.empty() ? "./" : StringRef(Up), Path}));
}

/// The module through which other packages import a package.
std::string Program::entryOf(const Folder &F) const {
  return F.Units.size() == 1 ? F.Units[0]->Path
                             : cat({F.Path, "/package", extension()});
}

std::string Program::runtimeImport(const Unit &U) const {
  return cat({"import * as $ from ",
              Options.ExternalBuiltin
                  ? quoteText("@goscript/builtin")
                  : specifier(U, cat({"@goscript/builtin/index", extension()})),
              "\n"});
}

std::string Program::packageImport(const Unit &U, const Folder &F) const {
  return cat({"import * as ", U.Parent->Aliases.lookup(&F), " from ",
              specifier(U, entryOf(F)), "\n"});
}

std::string Program::entryImports(const Unit &U, const Unit *Except) const {
  std::string Out = runtimeImport(U);
  for (const Folder *F : U.ImportedPackages)
    if (!F->EntryName.empty() && F != Except->Parent)
      Out += packageImport(U, *F);
  return Out;
}

std::string Program::imports(const Unit &U, bool UsesRuntime) const {
  std::string Out = UsesRuntime ? runtimeImport(U) : "";
  SmallVector<Folder *> Packages(U.ImportedPackages.getArrayRef());
  llvm::sort(Packages, [](Folder *A, Folder *B) { return A->Path < B->Path; });
  for (const Folder *F : Packages)
    if (F != U.Late)
      Out += packageImport(U, *F);

  SmallVector<Decl *> Names(U.ImportedNames.getArrayRef());
  llvm::sort(Names, [](Decl *A, Decl *B) {
    return std::tie(A->Home->module().Path, A->Name) <
           std::tie(B->Home->module().Path, B->Name);
  });
  for (ArrayRef<Decl *> Rest = Names; !Rest.empty();) {
    const Unit *Home = &Rest[0]->Home->module();
    auto Group =
        Rest.take_while([&](Decl *D) { return &D->Home->module() == Home; });
    Rest = Rest.drop_front(Group.size());
    bool OnlyTypes = llvm::all_of(Group, [](Decl *D) { return D->TypeOnly; });
    SmallVector<Code> Items;
    for (const Decl *D : Group)
      Items.push_back(cat({D->TypeOnly && !OnlyTypes ? "type " : "", D->Name}));
    append(Out,
           {OnlyTypes ? "import type " : "import ", objectLiteral(Items).Text,
            " from ", specifier(U, Home->Path), "\n"});
  }
  if (U.Late) {
    StringRef Alias = U.Parent->Aliases.lookup(U.Late);
    std::string Import = cat({"import(", specifier(U, entryOf(*U.Late)), ")"});
    append(Out,
           {"\nlet ", Alias, Options.JavaScript ? "" : ": typeof " + Import,
            "\nconst $import = async () => (", Alias, " = await ", Import,
            ")\n"});
  }
  return Out;
}

/// Node follows imports by recursion, and runs out of stack after a thousand or
/// so. An entry therefore starts with stepping stones along any longer chain.
std::string Program::earlyImports(const Unit &Entry) const {
  constexpr unsigned Stride = 250;
  if (Units.size() < Stride)
    return {};
  std::string Out;
  DenseMap<const Unit *, unsigned> Heights;
  auto Visit = [&](auto &Recurse, const Unit &U) -> unsigned {
    if (auto [It, IsNew] = Heights.try_emplace(&U, 0); !IsNew)
      return It->second;
    unsigned Below = 0;
    for (const Decl *D : U.ImportedNames)
      Below = std::max(Below, Recurse(Recurse, *D->Home));
    for (const Folder *F : U.ImportedPackages)
      if (F != U.Late)
        for (const Unit *Member : F->Units)
          Below = std::max(Below, Recurse(Recurse, *Member));
    bool IsStone = Below + 1 == Stride && &U != &Entry;
    if (IsStone)
      append(Out, {"import ", specifier(Entry, U.Path), "\n"});
    return Heights[&U] = IsStone ? 0 : Below + 1;
  };
  Visit(Visit, Entry);
  return Out;
}

/// Go's declarations in the order of their source, then the invented ones.
std::string Program::declarations(const Unit &U) const {
  std::vector<std::pair<unsigned, const Decl *>> Sorted;
  for (const Decl *D : U.Decls) {
    unsigned Line = Options.SingleFile ? 0 : Sources.getPosition(D->Loc).Line;
    Sorted.emplace_back(Line ? Line : ~0U - 16 + unsigned(D->Kind), D);
  }
  llvm::stable_sort(Sorted, llvm::less_first());

  std::string Out;
  bool AfterOneLiner = false;
  for (const Decl *D : llvm::make_second_range(Sorted)) {
    StringRef Text = D->Text;
    if (Text.empty())
      continue;
    bool IsOneLiner = D->Doc.empty() && Text.size() < 100 &&
                      D->Kind != DeclKind::Function && !Text.contains('\n');
    if (!IsOneLiner || !AfterOneLiner)
      Out += '\n';
    AfterOneLiner = IsOneLiner;
    if (!Options.SingleFile && !D->isInvented())
      append(Out, {docComment(D->Doc), D->Exported ? "export " : ""});
    size_t End = Text.size() - (D->Members.empty() ? 0 : strlen("}") + 1);
    Out += Text.take_front(End);
    for (const Decl *Member : D->Members)
      append(Out, {"\n", Member->Text, "\n"});
    append(Out, {Text.drop_front(End), "\n"});
  }
  return Out;
}

std::string Program::locationMark(SourceLoc Loc) const {
  return Loc.isValid() ? mark::withNumber(mark::Location, Loc.getRaw()) : "";
}

std::string Program::functionMark(std::string Symbol) {
  FunctionSymbols.push_back(std::move(Symbol));
  return mark::withNumber(mark::FunctionBegin, FunctionSymbols.size() - 1);
}

void Program::assemble(std::vector<OutputFile> &Files, const Unit &U,
                       StringRef Head, StringRef Tail) {
  std::string Body;
  if (Options.SingleFile)
    for (const Unit &Other : Units)
      Body += declarations(Other);
  else
    Body = declarations(U);
  SmallVector<const Unit *> Joined;
  for (const Unit &Other : Units)
    if (Other.JoinedTo == &U)
      Joined.push_back(&Other);
  llvm::sort(Joined, [](auto *A, auto *B) { return A->Path < B->Path; });
  for (const Unit *Other : Joined)
    Body += declarations(*Other);
  if (!Tail.empty())
    append(Body, {"\n", Tail});
  std::string Top =
      cat({Head, U.Parent->EntryName.empty() ? "" : earlyImports(U),
           imports(U, StringRef(Body).contains("$."))});
  if (bindsConstants() && (Options.SingleFile || U.Parent->EntryName.empty()))
    Body = bindHelpers(Body);

  SourceMap Map(Sources, M, FunctionSymbols);
  std::string Text =
      layOut(cat({GeneratedNotice, Top.empty() ? "" : "\n", Top, Body}), Map);
  if (!Map.isEmpty()) {
    StringRef Name = llvm::sys::path::filename(U.Path);
    append(Text, {"\n//# sourceMappingURL=", escapeURL(Name), ".map\n"});
    Files.push_back({U.Path + ".map", Map.print()});
  }
  Files.push_back({U.Path, std::move(Text)});
}

void Program::assemblePackages(std::vector<OutputFile> &Files) {
  for (Folder &F : Folders) {
    if (!F.EntryName.empty())
      continue;
    llvm::sort(F.Units, [](Unit *A, Unit *B) { return A->Path < B->Path; });
    for (const Unit *U : F.Units)
      assemble(Files, *U);
    if (!F.Imported || F.Units.size() == 1)
      continue;
    Unit Entry;
    Entry.Parent = &F;
    Entry.Path = entryOf(F);
    std::string Exports;
    for (const Unit *U : F.Units)
      if (llvm::any_of(U->Decls, [](Decl *D) { return D->Exported; }))
        append(Exports, {"export * from ", specifier(Entry, U->Path), "\n"});
    assemble(Files, Entry, {}, Exports);
  }
}
