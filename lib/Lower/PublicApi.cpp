//===- PublicApi.cpp - Makes roots of what a library exports --------------===//

#include "PublicApi.h"
#include "ApiInstances.h"
#include "Program.h"
#include "goscript/AST/Literals.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsLower.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/ADT/SetVector.h"

using namespace goscript;
using namespace goscript::lowering;
using ir::ApiEntry;

namespace {
class ApiLowering {
public:
  explicit ApiLowering(Program &P)
      : P(P), M(P.M), Types(P.S.getTypes()), B(P.M), Instances(Types) {}
  void exportPackage(const LowerPackage &In);
  void exposeToHost(const sema::Package *Pkg, const Type *Sig);

private:
  TypeVector shownArguments(sema::TypeList Params, sema::TypeList Args,
                            ApiEntry &Entry);

  ApiEntry entry(ApiEntry::KindType Kind, StringRef Name) const;
  Function *root(Function *F);
  bool isCallable(const sema::Func *Fn);
  Function *getter(sema::Var *Var);
  Function *accessor(const sema::Object *Obj, StringRef Verb, const Type *Sig);
  void exportFunction(sema::Func *Fn);
  void exportType(sema::TypeName *Name);
  void exportConstant(sema::Const *C);
  void exportVariable(sema::Var *Var);
  /// Of a function, or of the getter of a variable.
  void addHelper(StringRef Name, sema::Object *Obj);

  void expose(const sema::Type *T);
  bool exposeSpecial(const sema::NamedType *T);
  void exposeNamed(const sema::NamedType *T);
  void exposeMethods(const sema::NamedType *T, const sema::Type *Shown);
  void exposeError();

  Program &P;
  ir::Module &M;
  sema::TypeContext &Types;
  ir::Builder B;
  ApiInstances Instances;
  const sema::Package *Current = nullptr;
  llvm::DenseSet<const sema::Type *> Exposed;
  /// The exported generic methods that have had no warning yet.
  std::vector<const sema::Func *> GenericMethods;
};
} // namespace

/// The arguments as users see them. Entry gets the parameters that remain.
TypeVector ApiLowering::shownArguments(sema::TypeList Params,
                                       sema::TypeList Args, ApiEntry &Entry) {
  TypeVector Kept;
  TypeVector Shown =
      Instances.shown(Params, Args, Entry.Kind == ApiEntry::Function, Kept);
  Entry.TypeParams = M.saveArray<const Type *>(P.Decls.types(Kept));
  return Shown;
}

//--- Exports ------------------------------------------------------------------

ApiEntry ApiLowering::entry(ApiEntry::KindType Kind, StringRef Name) const {
  ApiEntry Entry;
  Entry.Kind = Kind;
  Entry.Pkg = P.Decls.package(Current);
  Entry.Name = M.save(Name);
  return Entry;
}

Function *ApiLowering::root(Function *F) {
  F->Flags |= ir::Exported;
  return F;
}

bool ApiLowering::isCallable(const sema::Func *Fn) {
  if (P.hasCode(Fn) || P.Handwritten.replaces(Fn))
    return true;
  if (Fn->Pkg == Current)
    P.Diags.report(Fn->Loc, diag::warn_lower_export_without_body) << Fn->Name;
  return false;
}

void ApiLowering::exportFunction(sema::Func *Fn) {
  if (!isCallable(Fn))
    return;
  sema::TypeList Params = Fn->TypeParams;
  std::vector<TypeVector> All = Instances.of(Params);
  if (All.empty())
    P.Diags.report(Fn->Loc, diag::warn_lower_not_exported) << Fn->Name << false;
  for (const TypeVector &Args : All) {
    // Instances share a name where their arguments tell them apart.
    std::string Name = Fn->Name.str();
    for (auto [Param, Arg] : llvm::zip(Params, Args))
      if (Instances.isAmbiguous(Param, Fn->getSignature()))
        Name += suffixFor(Arg);
    ApiEntry Entry = entry(ApiEntry::Function, Name);
    Entry.Func = root(P.function(Fn, Args));
    Entry.Shown = P.Decls.type(
        Types.subst(Fn->Ty, {Params, shownArguments(Params, Args, Entry)}));
    M.Api.push_back(Entry);
    expose(Types.subst(Fn->Ty, {Params, Args}));
  }
}

void ApiLowering::exportType(sema::TypeName *Name) {
  const auto *Interface = Name->Ty->getAs<sema::InterfaceType>();
  if (Interface && !Interface->isBasic())
    return;
  std::vector<TypeVector> All = Instances.of(Name->TypeParams);
  if (All.empty())
    P.Diags.report(Name->Loc, diag::warn_lower_not_exported)
        << Name->Name << false;
  for (const TypeVector &Args : All)
    expose(Types.subst(Name->Ty, {Name->TypeParams, Args}));
  if (Name->isAlias() && Name->TypeParams.empty()) {
    ApiEntry Entry = entry(ApiEntry::Alias, Name->Name);
    Entry.Ty = Entry.Shown = P.Decls.type(Name->Ty);
    M.Api.push_back(Entry);
  }
}

Function *ApiLowering::accessor(const sema::Object *Obj, StringRef Verb,
                                const Type *Sig) {
  std::string Name = (Verb + Obj->Name).str();
  const ir::File *Home = P.Decls.home(Obj);
  Function *F =
      M.addFunction(P.Decls.symbol(Home->Pkg->Path, Name), Name, Home, Sig);
  F->Loc = B.Loc = Obj->Loc;
  return root(F);
}

void ApiLowering::exportConstant(sema::Const *C) {
  // An untyped number gets the first of these types that can hold it.
  const sema::Type *Source = Types.getDefault(C->Ty);
  const sema::Constant *Value =
      P.S.convertConstant(C->Value, Source->getUnderlying());
  for (auto Kind : {sema::TypeKind::Uint64, sema::TypeKind::Float64})
    if (!Value)
      Value = P.S.convertConstant(C->Value, Source = Types.getBasic(Kind));
  if (!Value)
    return (void)(P.Diags.report(C->Loc, diag::warn_lower_constant_too_large)
                  << C->Name);

  const Type *Ty = P.Decls.type(Source);
  ApiEntry Entry = entry(ApiEntry::Constant, C->Name);
  Entry.Func = accessor(C, "get", M.Types.func({}, Ty));
  if (C->Spec)
    Entry.Func->Doc =
        P.Decls.doc(C->Spec->Doc.empty() ? C->Spec->Trailing : C->Spec->Doc);
  Node *Result = nullptr;
  if (Ty->isComplex()) {
    const Type *Part =
        M.Types.basic(Ty->bits() == 64 ? TypeKind::Float32 : TypeKind::Float64);
    Result = B.expr(Op::ComplexMake, Ty,
                    {B.constant(Part, {.Float = Value->getDouble()}),
                     B.constant(Part, {.Float = Value->getImagDouble()})});
  } else if (Ty->is(TypeKind::String)) {
    Result = B.constant(Ty, {.Bytes = Value->getString()});
  } else if (Ty->isFloat()) {
    Result = B.constant(Ty, {.Float = Value->getDouble()});
  } else {
    Result = B.integer(Ty, Ty->isInteger() ? Value->getUint64()
                                           : uint64_t(Value->getBool()));
  }
  Entry.Func->Body = B.block(B.stmt(Op::Return, Result));
  M.Api.push_back(Entry);
  expose(Source);
}

Function *ApiLowering::getter(sema::Var *Var) {
  Global *G = P.global(Var);
  // A struct is shown in place, so that its fields can be assigned.
  bool InPlace = G->Ty->is(TypeKind::Struct) &&
                 !(G->Ty->isNamed() && G->Ty->Decl->Symbol == "time.Time");
  Function *F = accessor(
      Var, "get", M.Types.func({}, InPlace ? M.Types.pointer(G->Ty) : G->Ty));
  F->Body = B.block(B.stmt(Op::Return, InPlace ? B.addressOf(B.global(G))
                                               : B.owned(B.global(G))));
  return F;
}

void ApiLowering::exportVariable(sema::Var *Var) {
  ApiEntry Entry = entry(ApiEntry::Variable, Var->Name);
  Global *G = Entry.Glob = P.global(Var);
  G->Exported = true;
  Entry.Func = getter(Var);
  if (Var->Ty != Types.getError()) {
    Entry.Setter = accessor(Var, "set", M.Types.func(G->Ty, B.VoidTy));
    Local *Value = M.makeLocal(Entry.Setter, "value", G->Ty, Var->Loc);
    Entry.Setter->Params.push_back(Value);
    Entry.Setter->Body = B.block(B.set(B.global(G), B.local(Value)));
  }
  M.Api.push_back(Entry);
  expose(Var->Ty);
}

void ApiLowering::exportPackage(const LowerPackage &In) {
  Current = In.Pkg;
  std::vector<sema::Object *> Exports;
  for (sema::Object *Obj : In.Pkg->Objects) {
    auto *Fn = dyn_cast<sema::Func>(Obj);
    if (Obj->isExported() && !(Fn && Fn->RecvTypeName) &&
        P.S.ensureResolved(Obj))
      Exports.push_back(Obj);
    else if (Fn && Fn->isGenericMethod() && Fn->isExported())
      GenericMethods.push_back(Fn);
  }
  for (sema::Object *Obj : Exports) {
    if (auto *Fn = dyn_cast<sema::Func>(Obj))
      exportFunction(Fn);
    else if (auto *Name = dyn_cast<sema::TypeName>(Obj))
      exportType(Name);
    else if (auto *C = dyn_cast<sema::Const>(Obj))
      exportConstant(C);
    else if (auto *Var = dyn_cast<sema::Var>(Obj))
      exportVariable(Var);
  }
}

//--- What signatures lead to --------------------------------------------------

/// Locks are for goroutines. Held by JavaScript, they would all be contended.
static bool isInSync(const sema::Package *Pkg) {
  return Pkg && Pkg->Path == "sync";
}

void ApiLowering::expose(const sema::Type *T) {
  if (!Exposed.insert(T).second)
    return;
  if (const auto *Named = dyn_cast<sema::NamedType>(T)) {
    if (exposeSpecial(Named))
      return;
    exposeNamed(Named);
  }
  const sema::Type *Under = T->getUnderlying();
  if (const auto *Struct = dyn_cast<sema::StructType>(Under)) {
    for (const sema::Field &F : Struct->Fields)
      if (!F.Pkg)
        expose(F.Ty);
  } else if (const auto *Sig = dyn_cast<sema::Signature>(Under)) {
    for (const sema::Type *Part : llvm::concat<const sema::Type *const>(
             sema::TypeList(Sig->Params), sema::TypeList(Sig->Results)))
      expose(Part);
  } else if (const auto *Interface = dyn_cast<sema::InterfaceType>(Under)) {
    // Any value may turn out to be an error.
    expose(Types.getError());
    for (const sema::InterfaceMethod &Method : Interface->Methods) {
      if (Method.Pkg)
        continue;
      P.addInterfaceCall(P.Decls.type(T), P.Decls.selector(Method, Method.Sig));
      expose(Method.Sig);
    }
  } else {
    const Type *Lowered = P.Decls.type(T);
    for (const Type *Part : {Lowered->Key, Lowered->Elem})
      if (Part)
        expose(P.Decls.source(Part));
  }
}

void ApiLowering::addHelper(StringRef Name, sema::Object *Obj) {
  ApiEntry Entry = entry(ApiEntry::Helper, Name);
  auto *Var = dyn_cast<sema::Var>(Obj);
  Entry.Func = Var ? getter(Var) : root(P.function(cast<sema::Func>(Obj)));
  M.Api.push_back(Entry);
}

/// JavaScript calls the methods that package errors does.
void ApiLowering::exposeError() {
  const Type *Error = P.Decls.type(Types.getError());
  P.addInterfaceCall(Error, Error->Methods[0]);
  for (const Selector *Sel : ir::errorChainMethods(M.Types, Error))
    P.addInterfaceCall(M.Types.interfaceOf({Error->Methods[0], Sel}), Sel);
}

/// Handles a type that JavaScript has its own form for.
bool ApiLowering::exposeSpecial(const sema::NamedType *T) {
  const sema::Package *Pkg = T->getPackage();
  const Type *Lowered = P.Decls.type(T);
  StringRef Symbol = Lowered->Decl->Symbol;
  if (!Pkg) {
    exposeError();
  } else if (Symbol == "time.Time") {
    addHelper("fromUnixMilli", Pkg->lookup("UnixMilli"));
    for (sema::Func *Method : T->getMethods())
      if (Method->Name == "UnixMilli")
        addHelper("toUnixMilli", Method);
  } else if (Symbol == "context.Context") {
    addHelper("background", Pkg->lookup("Background"));
    addHelper("canceled", Pkg->lookup("Canceled"));
    addHelper("deadlineExceeded", Pkg->lookup("DeadlineExceeded"));
    for (const Selector *Sel : Lowered->Methods)
      if (Sel->Name == "Done")
        P.addInterfaceCall(Lowered, Sel);
  } else if (Symbol != "time.Duration" && (!isInSync(Pkg) || Pkg == Current)) {
    return false;
  }
  return true;
}

/// Types do not hold the names of parameters, so these come from the syntax of
/// an interface and of those that it embeds.
static ArrayRef<StringRef> methodParams(const sema::NamedType *T,
                                        ir::Module &M) {
  SmallVector<StringRef> Methods;
  llvm::SmallSetVector<const ast::Expr *, 4> Parts;
  auto Add = [&](const sema::Type *Ty) {
    const auto *Named = dyn_cast_or_null<sema::NamedType>(Ty);
    if (Named && Named->getObject()->Spec)
      Parts.insert(Named->getObject()->Spec->Type);
  };
  Add(T);
  for (size_t I = 0; I != Parts.size(); ++I) {
    const auto *Body = dyn_cast<ast::InterfaceType>(Parts[I]);
    if (!Body) {
      Add(Parts[I]->Ty);
      continue;
    }
    for (const ast::Field *Element : Body->Methods) {
      if (Element->Names.empty()) {
        Parts.insert(Element->Type);
        continue;
      }
      SmallVector<StringRef> Names = {Element->Names[0]->Name};
      for (const ast::Field *Group : cast<ast::FuncType>(Element->Type)->Params)
        for (const ast::Ident *Name : Group->Names)
          Names.push_back(Name->Name);
      if (Names.size() > 1 && ast::isExported(Names[0]))
        Methods.push_back(M.save(llvm::join(Names, " ")));
    }
  }
  return M.saveArray<StringRef>(Methods);
}

void ApiLowering::exposeNamed(const sema::NamedType *T) {
  ApiEntry Entry = entry(ApiEntry::NamedType, T->getName());
  const sema::Type *Shown = T;
  sema::TypeList Params = T->getObject()->TypeParams;
  if (!Params.empty() && T->getOuterTypeArgs().empty()) {
    TypeVector Args = shownArguments(Params, T->getTypeArgs(), Entry);
    Shown = Types.instantiate(T->getOrigin(), Args);
    std::string Name = T->getName().str();
    for (const sema::Type *Arg : Args)
      if (!isa<sema::TypeParam>(Arg))
        Name += suffixFor(Arg);
    Entry.Name = M.save(Name);
  }
  Entry.Ty = P.Decls.type(T);
  Entry.Shown = P.Decls.type(Shown);
  if (T->isInterface())
    Entry.MethodParams = methodParams(T, M);
  M.Api.push_back(Entry);

  bool IsStruct = T->getAs<sema::StructType>();
  if (IsStruct) {
    P.addDynamicType(Entry.Ty);
    P.addDynamicType(M.Types.pointer(Entry.Ty));
  }
  if (IsStruct || (!T->isInterface() && T->getPackage() == Current))
    exposeMethods(T, Shown);
}

void ApiLowering::exposeMethods(const sema::NamedType *T,
                                const sema::Type *Shown) {
  const sema::Type *Pointer = Types.getPointer(T);
  llvm::erase_if(GenericMethods, [&](const sema::Func *Fn) {
    auto Found = Types.lookupFieldOrMethod(
        Pointer, sema::MemberName::get(Fn->Name, Fn->Pkg));
    if (!Found || Found.Method != Fn)
      return false;
    P.Diags.report(Fn->Loc, diag::warn_lower_not_exported) << Fn->Name << true;
    return true;
  });

  ArrayRef<sema::Selection> Methods = Types.getMethodSet(Pointer);
  // An error shows what it wraps in JavaScript's own way.
  bool IsError = Types.implements(
      Pointer, Types.getError()->castAs<sema::InterfaceType>());
  for (auto [Method, AsShown] :
       llvm::zip(Methods, Types.getMethodSet(Types.getPointer(Shown)))) {
    sema::Func *Declared = Method.Method;
    if (IsError && llvm::is_contained({"As", "Is", "Unwrap"}, Method.Name))
      continue;
    // A generic method may hide this one from selectors.
    if (auto Selected = Types.lookupFieldOrMethod(Pointer, Method);
        !Selected || !Selected.isPlainMethod())
      continue;
    if (Method.Pkg || (Declared && !isCallable(Declared)) ||
        (Declared && isInSync(Declared->Pkg) && Declared->Pkg != Current))
      continue;
    ApiEntry Entry = entry(ApiEntry::Method, Method.Name);
    Entry.Ty = P.Decls.type(T);
    Entry.Shown = P.Decls.type(AsShown.Ty);
    Entry.Func = root(Declared && Method.Path.empty()
                          ? P.function(Declared, T->getTypeArgs())
                          : P.methodAdapter(Pointer, Method));
    if (Declared && Entry.Func->Doc.empty())
      Entry.Func->Doc = P.Decls.doc(Declared->Decl->Doc);
    M.Api.push_back(Entry);
    expose(Method.Ty);
  }
}

void lowering::lowerPublicApi(Program &P) {
  ApiLowering Lowering(P);
  for (const LowerPackage &In : P.Input.Packages)
    if (In.Requested && In.Pkg->Name != "main")
      Lowering.exportPackage(In);
}

void ApiLowering::exposeToHost(const sema::Package *Pkg, const Type *Sig) {
  Current = Pkg;
  for (const ApiEntry &Entry : M.Api)
    if (Entry.Kind == ApiEntry::NamedType)
      Exposed.insert(P.Decls.source(Entry.Ty));
  // The handwritten module has its own classes for these.
  ir::forEachNamedPart(Sig, [&](const Type *T) {
    if (ir::isHandwrittenObject(T, P.Decls.package(Pkg)))
      Exposed.insert(P.Decls.source(T));
  });
  ArrayRef<const Type *> Results = Sig->Result;
  if (Sig->Result->isVoid() || Sig->Result->is(TypeKind::Tuple))
    Results = Sig->Result->Members;
  for (ArrayRef<const Type *> List : {Sig->Members, Results})
    for (const Type *T : List)
      expose(P.Decls.source(T));
}

void lowering::exposeToHost(Program &P, const sema::Package *Pkg,
                            const Type *Sig) {
  ApiLowering(P).exposeToHost(Pkg, Sig);
}
