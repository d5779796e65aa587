//===- SemaDirective.cpp - Rules for //go: directives ---------------------===//

#include "Checker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::sema;
using ast::Directive;

namespace {
/// Where Go's own compiler accepts a directive.
enum class Place { Anywhere, Header, Function, Runtime };
} // namespace

static Place getPlace(StringRef Name) {
  if (!Name.consume_front("go:"))
    return Place::Anywhere;
  return llvm::StringSwitch<Place>(Name)
      .Case("build", Place::Header)
      .Cases("noescape", "noinline", "norace", "nosplit", Place::Function)
      .Cases("nocheckptr", "uintptrescapes", "uintptrkeepalive",
             Place::Function)
      .Cases("wasmimport", "wasmexport", Place::Function)
      .Cases("nowritebarrier", "nowritebarrierrec", Place::Runtime)
      .Cases("yeswritebarrierrec", "systemstack", Place::Runtime)
      .Default(Place::Anywhere);
}

static StringRef getFirstWord(const Directive &D) {
  return llvm::getToken(D.Args).first;
}

bool Checker::mayLackBody(const Func *Fn) {
  if (Fn->Pkg->IsLazy)
    return true;
  if ((!Fn->Recv && Fn->Name == "init") || !Fn->getOwnTypeParams().empty())
    return false;
  if (Fn->Pkg->HasAssembly ||
      findDirective(Fn->Decl->Directives, "go:wasmimport"))
    return true;
  return !Fn->Recv && any_of(Fn->File->Directives, [&](const Directive &D) {
    return D.Name == "go:linkname" && getFirstWord(D) == Fn->Name;
  });
}

void Checker::checkFuncDirectives(ast::FuncDecl *Decl) {
  auto Has = [&](StringRef Name) {
    return findDirective(Decl->Directives, Name) != nullptr;
  };
  auto Reject = [&](StringRef Name, StringRef Need) {
    if (Has(Name))
      report(Decl->Name, diag::err_directive_needs) << Name << Need;
  };
  if (Decl->hasBody()) {
    Reject("go:noescape", "a function with no body");
    Reject("go:wasmimport", "a function with no body");
  }
  if (Decl->Recv)
    Reject("go:wasmexport", "a function that is not a method");
  if (Decl->hasBody() && !Has("go:nosplit"))
    Reject("go:uintptrkeepalive", "'//go:nosplit' as well");
}

void Checker::checkLinkname(const Directive &D) {
  auto Reject = [&](StringRef Need) {
    report(D.Loc, diag::err_directive_needs) << D.Name << Need;
  };
  Object *Obj = Env.File->Pkg->lookup(getFirstWord(D));
  if (none_of(Env.File->Imports,
              [&](PkgName *Import) { return Import->Imported == &Unsafe; }))
    Reject("an import of \"unsafe\"");
  else if (D.Args.contains('['))
    Reject("a target that is not an instance of a generic");
  else if (!isa_and_nonnull<Var, Func>(Obj) && Env.File->GoVersion >= 18)
    Reject("the name of a function or variable in this package");
  else if (Obj && !Linked.insert(Obj).second)
    Reject("a name that is not linked already");
}

void Checker::checkEmbed(ast::ValueSpec *Spec) {
  const Directive *Embed = findDirective(Spec->Directives, "go:embed");
  auto *V = dyn_cast_or_null<Var>(Spec->Names[0]->Obj);
  if (!Embed || !V || !V->Ty || !requireVersion(Embed->Loc, 16, "'//go:embed'"))
    return;
  auto *Slice = V->Ty->getAs<SliceType>();
  auto *Named = dyn_cast<NamedType>(V->Ty);
  bool IsFiles =
      Named && Named->getName() == "FS" && Named->getPackage()->Path == "embed";
  if (!IsFiles && !V->Ty->isString() &&
      !(Slice && Slice->Elem->is(TypeKind::Uint8)))
    report(V->Loc, diag::err_embed_type) << V->Ty;
}

void Checker::checkDirectives(ast::File *File) {
  llvm::DenseSet<uint32_t> OnFunctions;
  for (ast::Decl *Decl : File->Decls) {
    if (auto *Fn = dyn_cast<ast::FuncDecl>(Decl)) {
      checkFuncDirectives(Fn);
      for (const Directive &D : Fn->Directives)
        OnFunctions.insert(D.Loc.getRaw());
      continue;
    }
    for (ast::Spec *Spec : cast<ast::GenDecl>(Decl)->Specs)
      if (auto *Values = dyn_cast<ast::ValueSpec>(Spec))
        checkEmbed(Values);
  }

  for (const Directive &D : File->Directives) {
    Place Where = getPlace(D.Name);
    if (D.Name == "go:linkname")
      checkLinkname(D);
    else if (Where == Place::Runtime)
      report(D.Loc, diag::err_runtime_directive) << D.Name;
    else if (Where == Place::Header ? D.Loc > File->Loc
                                    : Where == Place::Function &&
                                          !OnFunctions.contains(D.Loc.getRaw()))
      report(D.Loc, diag::err_misplaced_directive) << D.Name;
  }
  for (const Directive &D : File->StrayDirectives)
    if (getPlace(D.Name) != Place::Anywhere || D.Name == "go:embed")
      report(D.Loc, diag::err_misplaced_directive) << D.Name;
}
