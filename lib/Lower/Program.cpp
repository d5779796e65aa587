//===- Program.cpp - Roots, functions and globals -------------------------===//

#include "Program.h"
#include "DeferredPackages.h"
#include "FunctionLowering.h"
#include "PublicApi.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsLower.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/Support/TimeProfiler.h"

using namespace goscript;
using namespace goscript::lowering;

std::unique_ptr<ir::Module> goscript::lower(sema::Sema &S,
                                            const LowerInput &Input,
                                            DiagnosticEngine &Diags) {
  auto M = std::make_unique<ir::Module>();
  Program(S, Input, Diags, *M).run();
  return Diags.hasErrors() ? nullptr : std::move(M);
}

/// Lists declarations as the source does, and instances as they were reached.
template <typename T>
static void sortBySource(ir::Module &M, std::vector<T *> &List) {
  DenseMap<const ir::Package *, unsigned> Rank;
  for (const ir::Package *Pkg : M.Packages)
    Rank.try_emplace(Pkg, Rank.size());
  auto Key = [&](const T *D) {
    return std::tuple(Rank.lookup(D->Home->Pkg), D->Home->Name, D->Loc);
  };
  llvm::stable_sort(List, [&](const T *A, const T *B) {
    return A->Home == B->Home ? A->Loc < B->Loc : Key(A) < Key(B);
  });
}

/// Marks the initialisers of the user's packages that no library imports, so
/// that loading a library leaves them to `main`.
static void markProgramOnly(Program &P) {
  llvm::DenseSet<const sema::Package *> Imported;
  llvm::DenseSet<const ir::Package *> Others;
  for (const LowerPackage &In : llvm::reverse(P.Input.Packages)) {
    if (Imported.contains(In.Pkg) || (In.Requested && In.Pkg->Name != "main"))
      Imported.insert(In.Pkg->Imports.begin(), In.Pkg->Imports.end());
    else if (!In.Standard)
      Others.insert(P.Decls.package(In.Pkg));
  }
  for (Function *F : P.M.Inits)
    if (Others.contains(F->Home->Pkg))
      F->Directives.push_back("program-only");
}

void Program::run() {
  Handwritten.prepare();
  for (const LowerPackage &In : Input.Packages)
    addRoots(In);
  lowerPublicApi(*this);
  drainQueue();
  choosePrinter();
  if (Diags.hasErrors())
    return;
  for (const LowerPackage *In : packageOrder())
    buildInits(*In);
  Handwritten.checkCopies();
  deferPackages(*this);
  if (M.Main && !M.Api.empty())
    markProgramOnly(*this);
  sortBySource(M, M.Functions);
  sortBySource(M, M.Globals);
}

void Program::drainQueue() {
  for (; !Queue.empty() && !Decls.isPastLimit(); Queue.pop_front()) {
    Current = Queue.front().Reached;
    if (Current)
      Decls.CurrentLoc = Current->Loc;
    InFunction Working(Current ? Current->Symbol : StringRef());
    Queue.front().Work();
  }
}

Node *Program::printCall(StringRef Name,
                         function_ref<Node *(Function *)> MakeCall) {
  std::string Direct = Name.take_front().lower();
  Direct += Name.drop_front();
  Node *Call = MakeCall(helper("fmt", Direct + "Directly"));
  PrintCalls.emplace_back(Call, Name);
  return Call;
}

/// Printing goes through os.Stdout only if the program could have changed it.
void Program::choosePrinter() {
  if (PrintCalls.empty() ||
      !Globals.contains(cast<sema::Var>(S.findPackage("os")->lookup("Stdout"))))
    return;
  while (!PrintCalls.empty()) {
    for (auto [Call, Name] : std::exchange(PrintCalls, {}))
      Call->Func = helper("fmt", Name);
    drainQueue();
  }
}

void Program::addRoots(const LowerPackage &In) {
  if (Handwritten.initializes(In.Pkg))
    addInitRoots(In);
  if (In.ImportPath == "runtime")
    for (sema::Object *Obj : In.Pkg->Objects)
      if (auto *Fn = dyn_cast<sema::Func>(Obj))
        if (ast::findDirective(Fn->Decl->Directives, "goscript:hook"))
          function(Fn)->Flags |= ir::Hook;
  if (In.Requested && In.Pkg->Name == "main")
    if (auto *Main = dyn_cast_or_null<sema::Func>(In.Pkg->lookup("main")))
      M.Main = function(Main);
}

void Program::enqueue(Function *Reached, std::function<void()> Work) {
  if (Reached)
    ReachedFrom[Reached] = Current;
  Queue.push_back({Reached, std::move(Work)});
}

Function *Program::helper(StringRef Package, StringRef Name) {
  return function(cast<sema::Func>(S.findPackage(Package)->lookup(Name)));
}

Function *Program::function(sema::Func *Fn, sema::TypeList Args) {
  sema::TypeContext &Types = S.getTypes();
  const sema::TupleType *Instance =
      Args.empty() ? nullptr : Types.getTuple(Args);
  if (Function *Known = Functions.lookup({Fn, Instance}))
    return Known;
  if (Instance)
    Args = Instance->Elems;

  S.ensureResolved(Fn);
  sema::TypeMap Map{Fn->TypeParams, Args};
  const Type *Sig = Decls.type(Types.subst(Fn->Ty, Map));
  const Type *Receiver = nullptr;
  std::string Prefix = Fn->Pkg->Path;
  auto TypeArgs = Decls.types(Args.drop_front(Fn->NumRecvTypeParams));
  if (Fn->Recv) {
    Receiver = Decls.type(Types.subst(Fn->Recv->Ty, Map));
    Sig = withReceiver(M, Receiver, Sig);
    if (!Decls.isPastLimit())
      Prefix = methodPrefix(Receiver);
  }

  Function *F = M.addFunction(Decls.symbol(Prefix, Fn->Name, TypeArgs),
                              Fn->Name, Decls.home(Fn), Sig);
  F->Receiver = Receiver;
  F->TypeArgs = M.saveArray<const Type *>(TypeArgs);
  F->Loc = Fn->Loc;
  F->Doc = Decls.doc(Fn->Decl->Doc);
  for (const ast::Directive &D : Fn->Decl->Directives)
    if (StringRef Word = D.Name; Word.consume_front("goscript:"))
      F->Directives.push_back(M.save(Word));
  Functions[{Fn, Instance}] = F;
  enqueue(F, [=, this] { lowerFunction(Fn, Args, F); });
  return F;
}

void Program::wake(const sema::Package *Pkg) {
  Handwritten.wake(Pkg, [&](const LowerPackage &In) { addInitRoots(In); });
}

void Program::lowerFunction(sema::Func *Fn, sema::TypeList Args, Function *F) {
  if (Handwritten.replaces(Fn))
    return Handwritten.lowerFunction(Fn, F);
  llvm::TimeTraceScope Trace("lower function", F->Symbol);
  wake(Fn->Pkg);
  if (Fn->Pkg->Path == "reflect")
    reachReflection();
  if (F->hasDirective("callsite"))
    helper("runtime", "callerFrom");
  if (F->hasDirective("reflects-methods"))
    reachMethodReflection();
  if (!Fn->Decl->hasBody())
    lowerBodyless(Fn, F);
  else if (S.ensureBody(Fn))
    FunctionLowering(*this, {Fn->TypeParams, Args}).lowerBody(Fn, F);
}

void Program::lowerBodyless(sema::Func *Fn, Function *F) {
  if (Fn->Pkg->Path == "internal/goscript") {
    F->Flags |= ir::Intrinsic;
    for (auto [Param, Ty] : llvm::zip(Fn->Params, F->Sig->Members))
      F->Params.push_back(M.makeLocal(F, Param->Name, Ty, Param->Loc));
    return;
  }

  // Follow a chain of links, but not round a cycle.
  sema::Func *Target = Fn;
  for (unsigned Hops = 0; Target && !Target->Decl->hasBody(); ++Hops)
    Target =
        Hops < 8 ? dyn_cast_or_null<sema::Func>(findLinked(Target)) : nullptr;
  if (!Target) {
    Diags.report(Fn->Loc, diag::err_lower_no_body) << F->Symbol;
    for (const Function *From = F; (From = ReachedFrom.lookup(From));)
      Diags.report(From->Loc, diag::note_lower_reached_from) << From->Symbol;
    return;
  }
  S.ensureResolved(Target);
  if (!Target->TypeParams.empty() ||
      !FunctionLowering(*this, {}).lowerForwarder(F, function(Target)))
    Diags.report(Fn->Loc, diag::err_lower_linkname_type)
        << F->Symbol << Target->Name;
}

Program::Links Program::readLinks(const sema::Sema &S) {
  Links Result;
  for (const sema::Package *Pkg : S.getPackages())
    for (const ast::File *Syntax : Pkg->Files)
      for (const ast::Directive &D : Syntax->Directives) {
        size_t Gap = D.Args.find_first_of(" \t");
        if (D.Name != "go:linkname" || Gap == StringRef::npos)
          continue;
        sema::Object *Obj = Pkg->lookup(D.Args.take_front(Gap));
        if (!Obj)
          continue;
        StringRef Remote = Result.Remote[Obj] = D.Args.drop_front(Gap).trim();
        if (auto *Fn = dyn_cast<sema::Func>(Obj); Fn && Fn->Decl->hasBody())
          Result.Pushed[Remote] = Fn;
      }
  return Result;
}

/// The function or variable that `//go:linkname` makes \p Obj stand for.
sema::Object *Program::findLinked(const sema::Object *Obj) {
  if (!KnownLinks)
    KnownLinks = readLinks(S);
  std::string Symbol = KnownLinks->Remote.lookup(Obj).str();
  if (Symbol.empty())
    Symbol = (Obj->Pkg->Path + "." + Obj->Name).str();
  if (isa<sema::Func>(Obj))
    if (sema::Object *Pushed = KnownLinks->Pushed.lookup(Symbol))
      return Pushed;
  auto [Path, Member] = StringRef(Symbol).rsplit('.');
  const sema::Package *Pkg = S.findPackage(Path);
  sema::Object *Found = Pkg ? Pkg->lookup(Member) : nullptr;
  return Found == Obj ? nullptr : Found;
}

Global *Program::global(sema::Var *Var) {
  if (Global *Known = Globals.lookup(Var))
    return Known;
  S.ensureInit(Var);
  if (!Var->Init)
    if (auto *Linked = dyn_cast_or_null<sema::Var>(findLinked(Var)))
      if (S.ensureInit(Linked) && Linked->Ty == Var->Ty &&
          (Linked->Init || !findLinked(Linked)))
        return global(Linked);

  Global *G = M.addGlobal(Decls.symbol(Var->Pkg->Path, Var->Name), Var->Name,
                          Decls.home(Var), Decls.type(Var->Ty));
  G->Loc = Var->Loc;
  if (Var->Spec)
    G->Doc = Decls.doc(Var->Spec->Doc.empty() ? Var->Spec->Trailing
                                              : Var->Spec->Doc);
  G->Directive = Decls.callDirective(Var);
  Globals[Var] = G;
  if (Handwritten.replaces(Var)) {
    enqueue(nullptr, [=, this] { Handwritten.lowerVariable(Var, G); });
  } else {
    wake(Var->Pkg);
    reachInitializer(Var);
  }
  return G;
}
