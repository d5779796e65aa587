//===- HandwrittenCalls.cpp - Calls into packages written in TypeScript ---===//

#include "HandwrittenCalls.h"
#include "Program.h"
#include "PublicApi.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsLower.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/TypeParts.h"
#include "goscript/Lower/Handwritten.h"
#include "llvm/ADT/StringSet.h"

using namespace goscript;
using namespace goscript::lowering;

//--- Packages -----------------------------------------------------------------

void HandwrittenCalls::prepare() {
  for (const LowerPackage &In : P.Input.Packages)
    if (In.Handwritten) {
      Modules[In.Pkg] = In.Handwritten;
      Replaced.insert(P.Decls.package(In.Pkg));
    }
  if (Modules.empty())
    return;
  for (const LowerPackage &In : P.Input.Packages)
    Dormant[In.Pkg] = &In;
  for (const LowerPackage &In : P.Input.Packages) {
    if (In.Requested || In.ImportPath == "runtime")
      wake(In.Pkg, [](const LowerPackage &) {});
    if (In.Handwritten)
      checkApi(In.Pkg, *In.Handwritten);
  }
}

void HandwrittenCalls::wake(const sema::Package *Pkg,
                            function_ref<void(const LowerPackage &)> Woken) {
  const LowerPackage *In = Dormant.lookup(Pkg);
  if (!In)
    return;
  Dormant.erase(Pkg);
  if (In->Handwritten)
    return;
  for (const sema::Package *Import : Pkg->Imports)
    wake(Import, Woken);
  Woken(*In);
}

//--- The module against the API -----------------------------------------------

static std::string exportName(const sema::Object *Obj) {
  const auto *Fn = dyn_cast<sema::Func>(Obj);
  return Fn && Fn->RecvTypeName
             ? (Fn->RecvTypeName->Name + "." + Fn->Name).str()
             : Obj->Name.str();
}

bool HandwrittenCalls::checkExport(const sema::Object *Obj) {
  if (auto It = Checked.find(Obj); It != Checked.end())
    return It->second;
  const HandwrittenModule &Module = *Modules.lookup(Obj->Pkg);
  std::string Name = exportName(Obj);
  unsigned ErrorsBefore = P.Diags.getNumErrors();

  auto Found = Module.Exports.find(Name);
  const auto *Fn = dyn_cast<sema::Func>(Obj);
  if (Found == Module.Exports.end()) {
    // Members that are inherited or computed cannot be seen from here.
    auto Owner = Module.Exports.find(StringRef(Name).split('.').first);
    if (Owner == Module.Exports.end() || Owner->second.ListsMembers)
      P.Diags.report(Owner == Module.Exports.end() ? Module.Loc
                                                   : Owner->second.Loc,
                     diag::err_handwritten_missing)
          << Name << Obj->Pkg->Path;
  } else if (Fn) {
    const HandwrittenModule::Export &Export = Found->second;
    size_t Given = Fn->Params.size();
    if (Fn->Recv) {
      const auto *Struct = Fn->RecvTypeName->Ty->getAs<sema::StructType>();
      Given += !Struct ||
               llvm::none_of(Struct->Fields, [](auto &F) { return F.Pkg; });
    }
    if (Export.IsAsync && !Module.Async.contains(Name))
      P.Diags.report(Export.Loc, diag::err_handwritten_async) << Name;
    else if (Export.RequiredParameters > Given)
      P.Diags.report(Export.Loc, diag::err_handwritten_parameters)
          << Name << Export.RequiredParameters << Given;
  }
  bool IsRight = P.Diags.getNumErrors() == ErrorsBefore;
  if (!IsRight)
    P.Diags.report(Obj->Loc, diag::note_handwritten_declared) << Name;
  return Checked[Obj] = IsRight;
}

void HandwrittenCalls::checkApi(sema::Package *Pkg,
                                const HandwrittenModule &Module) {
  llvm::StringSet<> Functions;
  for (sema::Object *Obj : Pkg->Objects) {
    auto *Fn = dyn_cast<sema::Func>(Obj);
    if (!Obj->isExported() || (!Fn && !isa<sema::Var>(Obj)))
      continue;
    if (Fn)
      Functions.insert(exportName(Fn));
    // A method of an unexported type is needed only if it is reached.
    if (Fn && Fn->RecvTypeName && !Fn->RecvTypeName->isExported())
      continue;
    P.S.ensureResolved(Obj);
    checkExport(Obj);
  }
  for (const auto *Listed : {&Module.Async, &Module.AsyncWithCallback})
    for (const auto &[Name, Loc] : *Listed)
      if (!Functions.contains(Name))
        P.Diags.report(Loc, diag::err_handwritten_unknown) << Name << Pkg->Path;
}

//--- Imports ------------------------------------------------------------------

/// A JavaScript object stands only for a pointer, and only outside named types,
/// whose forms the public API shares.
bool HandwrittenCalls::canCross(const Type *T, bool AllowsHandles,
                                llvm::DenseSet<const Type *> &Seen) {
  if (!T || (T->isNamed() && !Seen.insert(T).second))
    return true;
  AllowsHandles &=
      !T->isNamed() && !T->is(TypeKind::Struct) && !T->is(TypeKind::Interface);
  if (T->is(TypeKind::Pointer) && ir::isHandwrittenObject(T->Elem, Current))
    return AllowsHandles;
  auto Part = [&](const Type *Inner) {
    return canCross(Inner, AllowsHandles, Seen);
  };
  return !ir::isHandwrittenObject(T, Current) && Part(T->Elem) &&
         Part(T->Key) && Part(T->Result) && llvm::all_of(T->Members, Part) &&
         llvm::all_of(T->Fields,
                      [&](auto &F) { return F.Pkg || Part(F.Ty); }) &&
         llvm::all_of(T->Methods,
                      [&](auto *M) { return M->Pkg || Part(M->Sig); });
}

Function *HandwrittenCalls::addImport(const sema::Object *Obj, const Type *Sig,
                                      StringRef Kind) {
  const ir::File *Home = P.Decls.home(Obj);
  Current = Home->Pkg;
  std::string Name = exportName(Obj);
  llvm::DenseSet<const Type *> Seen;
  if (checkExport(Obj) && !canCross(Sig, /*AllowsHandles=*/true, Seen))
    P.Diags.report(Obj->Loc, diag::err_handwritten_signature) << Name;
  exposeToHost(P, Obj->Pkg, Sig);

  const HandwrittenModule &Module = *Modules.lookup(Obj->Pkg);
  Function *Import = P.M.addFunction(
      P.Decls.symbol(Home->Pkg->Path + "." + Module.Entry, Name), "js." + Name,
      Home, Sig);
  Import->Loc = Obj->Loc;
  Import->Flags |= ir::Intrinsic;
  Import->Directives = {"handwritten"};
  if (Module.Entry == "index.js")
    Import->Directives.push_back("javascript");
  if (!Kind.empty())
    Import->Directives.push_back(Kind);
  return Import;
}

void HandwrittenCalls::lowerFunction(sema::Func *Fn, Function *F) {
  const HandwrittenModule &Module = *Modules.lookup(Fn->Pkg);
  std::string Name = exportName(Fn);
  StringRef Kind = Module.Async.contains(Name) ? "async" : "";
  if (Kind.empty() && Module.AsyncWithCallback.contains(Name)) {
    // The analysis of locks follows one target for each call.
    auto IsFunction = [](const Type *T) { return T->is(TypeKind::Func); };
    Kind = llvm::count_if(F->Sig->Members, IsFunction) == 1
               ? "async-with-callback"
               : "async";
  }
  Function *Import = addImport(Fn, F->Sig, Kind);
  ir::Builder B(P.M);
  B.Loc = F->Loc;
  SmallVector<Node *> Args;
  for (auto [I, Ty] : llvm::enumerate(F->Sig->Members)) {
    const sema::Var *Source =
        Fn->Recv && I == 0 ? Fn->Recv : Fn->Params[I - bool(Fn->Recv)];
    StringRef Label =
        Source->Name.empty() || Source->isBlank() ? "arg" : Source->Name;
    Import->Params.push_back(P.M.makeLocal(Import, Label, Ty));
    F->Params.push_back(P.M.makeLocal(F, Label, Ty, Source->Loc));
    Args.push_back(B.owned(B.local(F->Params.back())));
  }
  Node *Call = B.call(Import, Args);
  F->Body = B.block(Call->Ty->isVoid() ? Call : B.stmt(Op::Return, Call));
}

void HandwrittenCalls::lowerVariable(sema::Var *Var, Global *G) {
  ir::Builder B(P.M);
  B.Loc = G->Loc;
  Node *Value =
      B.call(addImport(Var, P.M.Types.func({}, G->Ty), "variable"), {});
  Values[G] = Value;
}

//--- Copies -------------------------------------------------------------------

const Type *HandwrittenCalls::objectIn(const Type *T) const {
  if (T->is(TypeKind::Array))
    return objectIn(T->Elem);
  if (T->isNamed() && T->Decl->Home && Replaced.contains(T->Decl->Home->Pkg) &&
      ir::isHandwrittenObject(T, T->Decl->Home->Pkg))
    return T;
  for (const ir::Field &F : T->Fields)
    if (const Type *Found = objectIn(F.Ty))
      return Found;
  return nullptr;
}

void HandwrittenCalls::checkCopies() {
  if (Modules.empty())
    return;
  ir::forEachFunction(P.M, [&](Function *F) {
    ir::walk(F->Body, [&](Node *N) {
      const Type *Copied = nullptr;
      if (N->is(Op::Copy) || N->is(Op::Set) || N->is(Op::Eq) || N->is(Op::Ne))
        Copied = N->op(0)->Ty;
      else if (N->is(Op::Append) || N->is(Op::AppendAll) ||
               N->is(Op::SliceCopy) || N->is(Op::SliceClear))
        Copied = N->op(0)->Ty->Elem;
      const Type *Object = Copied ? objectIn(Copied) : nullptr;
      if (Object)
        P.Diags.report(N->Loc, diag::err_handwritten_copy)
            << Object->Decl->Symbol;
      return !Object;
    });
  });
}
