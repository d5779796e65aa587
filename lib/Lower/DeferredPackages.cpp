//===- DeferredPackages.cpp - Packages that load at the first call --------===//
//
// The package of a deferred function is a "gate". A package is deferred if
// every chain of imports to it enters a gate. Code outside a gate calls a stub,
// which imports the gate's module, runs the initialisers behind it, and then
// calls the function.
//
//===----------------------------------------------------------------------===//

#include "DeferredPackages.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsLower.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace goscript;
using namespace goscript::lowering;
using ir::Package;

namespace {

class Deferrer {
public:
  explicit Deferrer(Program &P) : P(P), M(P.M), B(P.M) {}
  void run();

private:
  using PackageSet = llvm::DenseSet<const Package *>;

  void addFunction(StringRef Name);
  void reach(const Package *Pkg, PackageSet &Set) const;
  const PackageSet &loadedWith(const Package *Pkg);
  bool checkUses();
  void checkUse(const Package *User, const ir::File *Home, StringRef Symbol,
                SourceLoc Loc);
  void checkType(const Package *User, const Type *T, SourceLoc Loc);
  bool isEntry(Function *F) const;

  Function *addProcedure(StringRef Name, const ir::File *Home,
                         ArrayRef<Node *> Body);
  Global *addVariable(StringRef Name, const ir::File *Home, const Type *Ty);
  Function *initOnce(ArrayRef<Function *> Inits);
  Function *addLoader(Function *Init, const ir::File *Home);
  Function *addStub(Function *F, Function *Loader);

  Program &P;
  ir::Module &M;
  ir::Builder B;
  DenseMap<const Package *, const sema::Package *> SourceOf;
  /// With the deferred functions that are reached.
  llvm::MapVector<const Package *, llvm::SetVector<Function *>> Gates;
  PackageSet Eager;
  DenseMap<const Package *, PackageSet> Behind;
  llvm::DenseSet<std::pair<const Package *, const void *>> Checked;
  Function *ImportIntrinsic = nullptr;
};

} // namespace

void Deferrer::addFunction(StringRef Name) {
  auto [Path, Member] = Name.rsplit('.');
  auto In = llvm::find_if(P.Input.Packages, [Path = Path](auto &Each) {
    return Each.ImportPath == Path;
  });
  enum { NoPackage, NoFunction, Generic, Needed };
  auto Reject = [&](int Reason) {
    P.Diags.report(diag::err_deferred_function) << Name << Reason;
  };
  if (In == P.Input.Packages.end())
    return Reject(NoPackage);
  auto *Fn = dyn_cast_or_null<sema::Func>(In->Pkg->lookup(Member));
  if (!Fn || !Fn->isExported())
    return Reject(NoFunction);
  P.S.ensureResolved(Fn);
  if (!Fn->TypeParams.empty())
    return Reject(Generic);
  const Package *Pkg = P.Decls.package(In->Pkg);
  if (In->Requested || Eager.contains(Pkg))
    return Reject(Needed);

  auto &Entries = Gates[Pkg];
  for (Function *F : M.Functions)
    if (F->Loc == Fn->Loc && F->Name == Member && !F->Receiver)
      Entries.insert(F);
}

/// Adds a package and what it imports, but does not pass through a gate.
void Deferrer::reach(const Package *Pkg, PackageSet &Set) const {
  if (!Set.insert(Pkg).second)
    return;
  for (const sema::Package *Import : SourceOf.lookup(Pkg)->Imports)
    if (const Package *Next = P.Decls.package(Import);
        Next && !Gates.contains(Next))
      reach(Next, Set);
}

/// The packages that are initialised whenever \p Pkg is.
const Deferrer::PackageSet &Deferrer::loadedWith(const Package *Pkg) {
  PackageSet &Set = Behind[Pkg];
  reach(Pkg, Set);
  return Set;
}

bool Deferrer::isEntry(Function *F) const {
  auto It = Gates.find(F->Home->Pkg);
  return It != Gates.end() && It->second.contains(F);
}

void Deferrer::checkUse(const Package *User, const ir::File *Home,
                        StringRef Symbol, SourceLoc Loc) {
  if (!Home || Eager.contains(Home->Pkg) ||
      loadedWith(User).contains(Home->Pkg))
    return;
  // The library also reaches packages by linkname, and by calls that Lower
  // makes.
  if (Home->Pkg->Standard && !Gates.contains(Home->Pkg))
    reach(Home->Pkg, Eager);
  else if (Checked.insert({User, Home->Pkg}).second)
    P.Diags.report(Loc, diag::err_deferred_use) << Symbol << Home->Pkg->Path;
}

void Deferrer::checkType(const Package *User, const Type *T, SourceLoc Loc) {
  if (Checked.insert({User, T}).second)
    ir::forEachNamedPart(T, [&](const Type *Named) {
      checkUse(User, Named->Decl->Home, Named->Decl->Symbol, Loc);
    });
}

/// Returns whether no code depends on a package that may not be loaded. An
/// instance for a deferred type is exempt, as it goes with that type.
bool Deferrer::checkUses() {
  auto HasDeferredPart = [&](ArrayRef<const Type *> Types) {
    bool Found = false;
    for (const Type *T : Types)
      ir::forEachNamedPart(T, [&](const Type *Named) {
        Found |= Named->Decl->Home && !Eager.contains(Named->Decl->Home->Pkg);
      });
    return Found;
  };
  for (Function *Top : M.Functions) {
    if (!Top->Body || HasDeferredPart(ir::instanceArguments(*Top)))
      continue;
    const Package *User = Top->Home->Pkg;
    ir::forEachFunction(Top, [&](Function *F) {
      checkType(User, F->Sig, F->Loc);
      ir::walk(F->Body, [&](Node *N) {
        SourceLoc Loc = N->Loc ? N->Loc : F->Loc;
        if (N->is(Op::GlobalRef))
          checkUse(User, N->Glob->Home, N->Glob->Symbol, Loc);
        else if ((N->is(Op::Call) || N->is(Op::FuncRef)) && !isEntry(N->Func))
          checkUse(User, N->Func->Home, N->Func->Symbol, Loc);
        else if (N->is(Op::IfaceIs) || N->is(Op::TypeDescriptor))
          checkType(User, N->TypeArg, Loc);
        checkType(User, N->Ty, Loc);
        return true;
      });
    });
  }
  for (const Type *T : M.Types.named())
    if (T->Decl->Home && !HasDeferredPart(T->Decl->TypeArgs))
      checkType(T->Decl->Home->Pkg, T->Underlying, T->Decl->Loc);
  return !P.Diags.hasErrors();
}

Function *Deferrer::addProcedure(StringRef Name, const ir::File *Home,
                                 ArrayRef<Node *> Body) {
  Function *F = M.addFunction(P.Decls.symbol(Home->Pkg->Path, Name), Name, Home,
                              M.Types.func({}, B.VoidTy));
  F->Body = B.block(Body);
  return F;
}

Global *Deferrer::addVariable(StringRef Name, const ir::File *Home,
                              const Type *Ty) {
  return M.addGlobal(P.Decls.symbol(Home->Pkg->Path, Name), Name, Home, Ty);
}

/// The initialisers run in a goroutine of their own, for which every caller
/// waits. So, as in Go, nothing can recover their panic.
Function *Deferrer::initOnce(ArrayRef<Function *> Inits) {
  const ir::File *Home = Inits.front()->Home;
  const Type *Signal = M.Types.chan(B.BoolTy, ir::ChanDir::Both);
  Global *Done = addVariable("initDone", Home, Signal);
  SmallVector<Node *> Steps;
  for (Function *Init : Inits)
    Steps.push_back(B.call(Init, {}));
  Steps.push_back(B.stmt(Op::ChanClose, B.global(Done)));
  Node *Start = B.block(
      {B.set(B.global(Done),
             B.expr(Op::ChanMake, Signal, B.integer(B.IntTy, 0))),
       B.stmt(Op::Go, B.call(addProcedure("initAll", Home, Steps), {}))});
  return addProcedure(
      "initOnce", Home,
      {B.ifThen(B.expr(Op::IsNil, B.BoolTy, B.global(Done)), Start),
       B.expr(Op::ChanRecv, B.BoolTy, B.global(Done))});
}

/// A function that imports the module of \p Init and calls it, until that has
/// once succeeded.
Function *Deferrer::addLoader(Function *Init, const ir::File *Home) {
  if (!ImportIntrinsic) {
    const Type *Sig = M.Types.func(Init->Sig, B.VoidTy);
    ImportIntrinsic =
        M.addFunction(P.Decls.symbol(Home->Pkg->Path, "ImportPackage"),
                      "ImportPackage", Home, Sig);
    ImportIntrinsic->Flags |= ir::Intrinsic;
    ImportIntrinsic->Directives = {"suspends", "noescape"};
    ImportIntrinsic->Params = {
        M.makeLocal(ImportIntrinsic, "member", Init->Sig)};
  }
  Global *Loaded = addVariable("loaded", Home, B.BoolTy);
  Node *Load =
      B.block({B.call(ImportIntrinsic, B.function(Init)), B.call(Init, {}),
               B.set(B.global(Loaded), B.boolean(true))});
  return addProcedure("load", Home, B.ifThen(B.negate(B.global(Loaded)), Load));
}

Function *Deferrer::addStub(Function *F, Function *Loader) {
  Function *Stub =
      M.addFunction(P.Decls.symbol(Loader->Home->Pkg->Path, F->Name), F->Name,
                    Loader->Home, F->Sig);
  Stub->Flags |= ir::Wrapper;
  Stub->Doc = F->Doc;
  SmallVector<Node *> Args;
  for (const Local *Param : F->Params) {
    Stub->Params.push_back(M.makeLocal(Stub, Param->Name, Param->Ty));
    Args.push_back(B.owned(B.local(Stub->Params.back())));
  }
  Node *Call = B.call(F, Args);
  Stub->Body = B.block({B.call(Loader, {}),
                        Call->Ty->isVoid() ? Call : B.stmt(Op::Return, Call)});
  return Stub;
}

void Deferrer::run() {
  for (const LowerPackage &In : P.Input.Packages)
    SourceOf[P.Decls.package(In.Pkg)] = In.Pkg;
  reach(P.Decls.package(P.S.findPackage("runtime")), Eager);
  for (StringRef Name : P.Input.DeferredFunctions)
    addFunction(Name);
  if (P.Diags.hasErrors())
    return;
  for (const Package *Pkg : M.Packages)
    if (Pkg->Requested)
      reach(Pkg, Eager);
  for (size_t Before = 0; std::exchange(Before, Eager.size()) != Eager.size();)
    if (!checkUses())
      return;
  for (Package *Pkg : M.Packages)
    Pkg->Deferred = !Eager.contains(Pkg);

  std::vector<Function *> Users = M.Functions;
  llvm::MapVector<const Package *, SmallVector<Function *>> Inits;
  llvm::erase_if(M.Inits, [&](Function *F) {
    if (F->Home->Pkg->Deferred)
      Inits[F->Home->Pkg].push_back(F);
    return F->Home->Pkg->Deferred;
  });
  llvm::MapVector<const Package *, Function *> Once;
  for (const auto &[Pkg, List] : Inits)
    Once[Pkg] = initOnce(List);

  DenseMap<const Function *, Function *> Stubs;
  for (const auto &[Pkg, Entries] : Gates) {
    if (Entries.empty())
      continue;
    SmallVector<Node *> Steps;
    for (auto [Needed, Init] : Once)
      if (loadedWith(Pkg).contains(Needed))
        Steps.push_back(B.call(Init, {}));
    Package *Front = M.addPackage((Pkg->Path + "/_deferred").str(), Pkg->Name);
    Function *Loader =
        addLoader(addProcedure("initPackages", Entries.front()->Home, Steps),
                  M.addFile(Front, "stubs.go"));
    for (Function *F : Entries)
      Stubs[F] = addStub(F, Loader);
  }
  for (Function *Top : Users)
    ir::forEachFunction(Top, [&](Function *F) {
      ir::walk(F->Body, [&](Node *N) {
        if ((N->is(Op::Call) || N->is(Op::FuncRef)) &&
            N->Func->Home->Pkg != Top->Home->Pkg)
          if (Function *Stub = Stubs.lookup(N->Func))
            N->Func = Stub;
        return true;
      });
    });
}

void lowering::deferPackages(Program &P) {
  if (!P.Input.DeferredFunctions.empty())
    Deferrer(P).run();
}
