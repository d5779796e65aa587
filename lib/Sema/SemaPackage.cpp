//===- SemaPackage.cpp - Collects a package's names and checks it whole ---===//

#include "Checker.h"
#include "goscript/Basic/Limits.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::sema;

ReceiverSyntax::ReceiverSyntax(Expr *E) : Base(ast::unparen(E)) {
  if (auto *Star = dyn_cast<ast::StarExpr>(Base)) {
    IsPointer = true;
    Base = ast::unparen(Star->X);
  }
  if (auto *Index = dyn_cast<ast::IndexExpr>(Base)) {
    Params = Index->Indices;
    Base = Index->X;
  }
}

namespace goscript::sema {

/// Makes the top-level objects of one package.
class PackageCollector {
public:
  PackageCollector(Checker &C, Package &Pkg, const PackageInput &Input)
      : C(C), Pkg(Pkg), Input(Input) {}

  void run();

private:
  void noteOverrides(const InputFile &File);
  bool isReplaced(StringRef Name) const {
    return Replaced.lookup(Name) > Level;
  }
  void collectFile(const InputFile &File);
  void collectImport(ast::ImportSpec *Spec);
  void collectVars(ast::ValueSpec *Spec);
  void collectFunc(ast::FuncDecl *Decl);
  void addObject(Object *Obj);
  void addMember(Object *Obj);
  void attachMethod(Func *Method);
  void checkFileNames(const FileScope &File);

  Checker &C;
  Package &Pkg;
  const PackageInput &Input;
  /// The override level of the file being collected.
  uint8_t Level = 0;
  /// The highest level that declares each name; a method's is `Type.Name`.
  llvm::StringMap<uint8_t> Replaced;
  /// The types whose methods are all dropped below some level.
  llvm::StringMap<uint8_t> Stripped;
  std::vector<Func *> Methods;
};

} // namespace goscript::sema

static StringRef getReceiverName(ast::FuncDecl *Decl) {
  auto *Name = dyn_cast<ast::Ident>(ReceiverSyntax(Decl->Recv->Type).Base);
  return Name ? Name->Name : "";
}

static std::string getOverrideKey(ast::FuncDecl *Decl) {
  if (!Decl->Recv)
    return Decl->Name->Name.str();
  return (getReceiverName(Decl) + "." + Decl->Name->Name).str();
}

void PackageCollector::noteOverrides(const InputFile &File) {
  for (ast::Decl *Decl : File.Syntax->Decls) {
    if (auto *Fn = dyn_cast<ast::FuncDecl>(Decl)) {
      Replaced[getOverrideKey(Fn)] = File.OverrideLevel;
      continue;
    }
    for (ast::Spec *Spec : cast<ast::GenDecl>(Decl)->Specs) {
      if (auto *Values = dyn_cast<ast::ValueSpec>(Spec)) {
        for (ast::Ident *Name : Values->Names)
          Replaced[Name->Name] = File.OverrideLevel;
      } else if (auto *T = dyn_cast<ast::TypeSpec>(Spec)) {
        Replaced[T->Name->Name] = File.OverrideLevel;
        if (findDirective(T->Directives, "goscript:drop-methods"))
          Stripped[T->Name->Name] = File.OverrideLevel;
      }
    }
  }
  Replaced.erase("_");
}

void PackageCollector::run() {
  for (const InputFile &File : Input.Files)
    if (File.OverrideLevel)
      noteOverrides(File);
  for (const InputFile &File : Input.Files)
    collectFile(File);
  for (Func *Method : Methods)
    attachMethod(Method);
  for (ast::File *File : Pkg.Files)
    checkFileNames(*C.FileScopes[File]);
}

void PackageCollector::collectFile(const InputFile &File) {
  FileScope &Names = C.Files.emplace_back();
  Names.Pkg = &Pkg;
  Names.Syntax = File.Syntax;
  Names.GoVersion = File.GoVersion;
  C.FileScopes[File.Syntax] = &Names;
  Pkg.Files.push_back(File.Syntax);
  if (Pkg.Name.empty())
    Pkg.Name = File.Syntax->Name->Name;
  Level = File.OverrideLevel;
  Names.IsOverridden = Level < Input.Files.back().OverrideLevel;
  Checker::Enter InFile(C, Environment{.File = &Names});
  if (File.Syntax->Name->isBlank())
    C.report(File.Syntax->Name, diag::err_blank_package);

  for (ast::Decl *Decl : File.Syntax->Decls) {
    auto *Group = dyn_cast<ast::GenDecl>(Decl);
    if (!Group) {
      collectFunc(cast<ast::FuncDecl>(Decl));
      continue;
    }
    if (Group->Keyword == Tok::Const) {
      C.createConsts(Group, [&](ArrayRef<Const *> Consts) {
        for (Const *Each : Consts)
          addMember(Each);
      });
      continue;
    }
    for (ast::Spec *Spec : Group->Specs) {
      if (auto *Import = dyn_cast<ast::ImportSpec>(Spec)) {
        collectImport(Import);
      } else if (auto *Values = dyn_cast<ast::ValueSpec>(Spec)) {
        collectVars(Values);
      } else {
        auto *T = C.create<TypeName>(cast<ast::TypeSpec>(Spec)->Name);
        T->Spec = cast<ast::TypeSpec>(Spec);
        C.createInfo(T);
        addMember(T);
      }
    }
  }
}

void PackageCollector::collectImport(ast::ImportSpec *Spec) {
  Package *Imported =
      Spec->Path == "unsafe" ? &C.Unsafe : Input.Imports.lookup(Spec->Path);
  if (Imported && Imported != &C.Unsafe &&
      !llvm::is_contained(Pkg.Imports, Imported))
    Pkg.Imports.push_back(Imported);

  // A failed import is most likely named after its folder.
  StringRef Folder = Spec->Path.substr(Spec->Path.rfind('/') + 1);
  auto *Obj = Spec->Name ? C.create<PkgName>(Spec->Name)
                         : C.create<PkgName>(Imported ? Imported->Name : Folder,
                                             Spec->PathLoc);
  Obj->Imported = Imported;
  Obj->IsUsed = !Imported || Obj->isBlank();
  FileScope &File = *C.Env.File;
  if (Obj->Name == "init") {
    C.report(Obj->Loc, diag::err_must_be_func) << Obj->Name;
    return;
  }
  File.Imports.push_back(Obj);

  auto Add = [&](Object *Named) {
    auto [It, IsNew] = File.Names.try_emplace(Named->Name, Named);
    if (IsNew)
      return;
    C.report(Obj->Loc, diag::err_redeclared) << Named->Name;
    C.report(It->second->Loc, diag::note_previous_declaration);
  };
  if (Obj->Name != ".") {
    if (!Obj->isBlank())
      Add(Obj);
  } else if (!Imported) {
    File.IsIncomplete = true;
  } else {
    for (auto [Name, Member] : Imported->Members)
      if (Member->isExported())
        Add(Member);
  }
}

void PackageCollector::collectVars(ast::ValueSpec *Spec) {
  SmallVector<Var *> Vars;
  for (ast::Ident *Name : Spec->Names) {
    Var *V = Vars.emplace_back(C.create<Var>(Name));
    V->Role = Var::Global;
    V->Spec = Spec;
    C.createInfo(V).TypeExpr = Spec->Type;
  }

  ArrayRef<Var *> Saved = C.Types.copy(Vars);
  size_t NumValues = Spec->Values.size();
  if (NumValues == Vars.size()) {
    for (auto [I, V] : enumerate(Vars))
      V->Init = new (C.Arena) Initializer{Saved.slice(I, 1), Spec->Values[I]};
  } else if (NumValues) {
    // Checking reports the mismatch, unless one value supplies them all.
    auto *Shared = new (C.Arena) Initializer{Saved, Spec->Values[0]};
    for (Var *V : Vars)
      V->Init = Shared;
  }

  for (Var *V : Vars) {
    // A replaced variable may still share its value with one that stays.
    if (isReplaced(V->Name)) {
      V->Name = "_";
      V->IsPackageLevel = true;
      continue;
    }
    addMember(V);
    Pkg.Vars.push_back(V);
  }
}

void PackageCollector::collectFunc(ast::FuncDecl *Decl) {
  if (!Replaced.empty() &&
      (isReplaced(getOverrideKey(Decl)) ||
       (Decl->Recv && Stripped.lookup(getReceiverName(Decl)) > Level)))
    return;
  Func *Fn = Decl->Obj = C.create<Func>(Decl->Name);
  Fn->Decl = Decl;
  Fn->GoVersion = C.Env.File->GoVersion;
  C.createInfo(Fn);
  if (Decl->Recv)
    Methods.push_back(Fn);
  else if (Fn->Name == "init")
    Pkg.InitFuncs.push_back(Fn);
  else
    return addMember(Fn);
  addObject(Fn);
}

void PackageCollector::addObject(Object *Obj) {
  Obj->IsPackageLevel = true;
  Obj->Info->Order = Pkg.Objects.size();
  Pkg.Objects.push_back(Obj);
}

void PackageCollector::addMember(Object *Obj) {
  if (isReplaced(Obj->Name))
    return;
  addObject(Obj);
  if (Obj->isBlank())
    return;
  if (Obj->Name == "init" ||
      (Obj->Name == "main" && Pkg.Name == "main" && !isa<Func>(Obj))) {
    C.report(Obj->Loc, diag::err_must_be_func) << Obj->Name;
    return;
  }
  auto [It, IsNew] = Pkg.Members.try_emplace(Obj->Name, Obj);
  if (!IsNew)
    C.reportRedeclared(Obj, It->second);
}

/// Follows aliases by their syntax, since nothing is resolved yet. Resolving
/// the method reports a receiver that leads nowhere.
void PackageCollector::attachMethod(Func *Method) {
  Expr *E = Method->Decl->Recv->Type;
  llvm::SmallPtrSet<TypeName *, 4> Seen;
  while (true) {
    ReceiverSyntax Recv(E);
    if ((Recv.IsPointer && std::exchange(Method->HasPointerRecv, true)) ||
        (!Seen.empty() && !Recv.Params.empty()))
      return;
    auto *Name = dyn_cast<ast::Ident>(Recv.Base);
    auto *T =
        dyn_cast_or_null<TypeName>(Name ? Pkg.lookup(Name->Name) : nullptr);
    if (!T || !Seen.insert(T).second)
      return;
    if (T->isAlias()) {
      E = T->Spec->Type;
      continue;
    }
    Method->RecvTypeName = T;
    if (!Method->isBlank()) {
      T->Methods.push_back(Method);
      T->MethodsByName.try_emplace(Method->Name, Method);
    }
    return;
  }
}

void PackageCollector::checkFileNames(const FileScope &File) {
  // An override may add a name that an original file uses for an import.
  if (Pkg.IsLazy || File.IsOverridden)
    return;
  for (auto [Name, Imported] : File.Names)
    if (Object *Member = Pkg.lookup(Name)) {
      C.report(Member->Loc, diag::err_clashes_with_import) << Name;
      C.noteDeclaration(Imported);
    }
}

Package *Checker::addPackage(const PackageInput &Input) {
  Package &Pkg = PackageStorage.emplace_back();
  Pkg.Path = Input.Path;
  Pkg.IsLazy = Input.IsLazy;
  Pkg.HasAssembly = Input.HasAssembly;
  Packages.push_back(&Pkg);
  if (!Pkg.IsLazy)
    StrictPackages.insert(&Pkg);
  PackageCollector(*this, Pkg, Input).run();
  return &Pkg;
}

void Checker::checkAll(Package *Pkg) {
  if (Pkg->Files.empty() || !CheckedPackages.insert(Pkg).second)
    return;
  StrictPackages.insert(Pkg);
  unsigned ErrorsBefore = Diags.getNumErrors();
  size_t FirstInstance = Types.getInstances().size();
  llvm::SaveAndRestore Limit(Types.InstanceLimit,
                             FirstInstance + limits::MaxInstances);
  for (Object *Obj : Pkg->Objects)
    checkDecl(Obj);
  for (Object *Obj : Pkg->Objects)
    if (auto *Fn = dyn_cast<Func>(Obj))
      checkBody(Fn);
  getInitOrder(Pkg, Pkg->Vars);

  for (ast::File *File : Pkg->Files) {
    Enter InFile(*this, Environment{.File = FileScopes[File]});
    if (Pkg->IsLazy)
      continue;
    checkUnusedImports(*Env.File);
    checkDirectives(File);
  }
  // These make sense only for a package that is otherwise correct.
  Enter InPackage(*this, Environment{.File = FileScopes[Pkg->Files[0]]});
  if (Diags.getNumErrors() == ErrorsBefore) {
    checkInfiniteInstances();
    checkSizes();
  }
  if (Diags.getNumErrors() == ErrorsBefore)
    expandInstances(FirstInstance);
  if (Types.getInstances().size() > Types.InstanceLimit) {
    const TypeName *Last = Types.getInstances().back()->getObject();
    report(Last->Loc, diag::err_too_many_instances)
        << limits::MaxInstances << Last->Name;
  }
  InstanceEdges.clear();
  SizedTypes.clear();
}

void Checker::checkUnusedImports(const FileScope &File) {
  for (PkgName *Import : File.Imports)
    if (!Import->IsUsed && !File.IsOverridden)
      report(Import->Loc, diag::err_unused_import) << Import->Imported->Path;
}
