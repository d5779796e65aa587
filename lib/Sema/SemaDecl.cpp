//===- SemaDecl.cpp - Resolves declarations on demand ---------------------===//

#include "Checker.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Parse/Parse.h"

using namespace goscript;
using namespace goscript::sema;

//===----------------------------------------------------------------------===//
// Stages and cycles
//===----------------------------------------------------------------------===//

bool Checker::begin(Object *Obj, Progress &Stage) {
  if (Stage == Progress::Running) {
    auto Start = llvm::find(Resolving, Obj) - Resolving.begin();
    reportCycle(ArrayRef(Resolving).drop_front(Start));
  }
  if (Stage != Progress::NotStarted)
    return false;
  Stage = Progress::Running;
  Resolving.push_back(Obj);
  return true;
}

void Checker::finish(Progress &Stage) {
  Stage = Progress::Done;
  Resolving.pop_back();
}

void Checker::reportCycle(ArrayRef<Object *> Cycle) {
  if (Cycle.empty())
    return;

  SmallVector<Object *> Path(Cycle);
  Path.erase(llvm::unique(Path), Path.end());
  // The error goes on the first declaration, and on a variable or a defined
  // type in preference to a function or an alias.
  auto GetRank = [](const Object *Obj) {
    auto *T = dyn_cast<TypeName>(Obj);
    return std::tuple(isa<Func>(Obj) || (T && T->isAlias()), Obj->Info->Order,
                      Obj->Loc);
  };
  std::rotate(
      Path.begin(),
      min_element(
          Path, [&](Object *X, Object *Y) { return GetRank(X) < GetRank(Y); }),
      Path.end());

  // One error is enough for types and variables that are tangled together.
  auto WasReported = [&](Object *Obj) {
    return !isa<Const>(Obj) && ReportedCycles.contains(Obj);
  };
  bool IsNew =
      none_of(Path, WasReported) && llvm::none_of(Resolving, WasReported);
  ReportedCycles.insert(Path.begin(), Path.end());
  if (!IsNew)
    return;
  SourceLoc Saved = std::exchange(Env.ErrorLoc, SourceLoc());
  report(Path[0]->Loc, isa<TypeName>(Path[0]) ? diag::err_recursive_type
                                              : diag::err_declaration_cycle)
      << Path[0]->Name;
  Env.ErrorLoc = Saved;
  if (Path.size() > 1)
    for (auto [I, Obj] : enumerate(Path))
      report(Obj->Loc, diag::note_refers_to)
          << Obj->Name << Path[(I + 1) % Path.size()]->Name;
}

void Checker::resolve(Object *Obj) {
  DeclInfo *Info = Obj->Info;
  if (!Info || !begin(Obj, Info->Head))
    return;
  Enter InDecl(*this, Obj);
  if (auto *C = dyn_cast<Const>(Obj))
    resolveConst(C);
  else if (auto *V = dyn_cast<Var>(Obj))
    resolveGlobal(V);
  else if (auto *T = dyn_cast<TypeName>(Obj))
    resolveTypeName(T);
  else
    resolveFunc(cast<Func>(Obj));
  finish(Info->Head);
}

/// Checks all of a declaration but a function's body.
void Checker::checkDecl(Object *Obj) {
  resolve(Obj);
  if (auto *V = dyn_cast<Var>(Obj))
    return checkInit(V);
  auto *T = dyn_cast<TypeName>(Obj);
  auto *Fn = dyn_cast<Func>(Obj);
  if (!T && !Fn)
    return;
  for (const Type *Param : T ? T->TypeParams : Fn->TypeParams)
    cast<TypeParam>(Param)->getConstraint();
  if (!T || T->isAlias())
    return;
  T->Ty->getUnderlying();
  Enter InDecl(*this, T);
  checkMethodNames(T);
}

//===----------------------------------------------------------------------===//
// Constants and variables
//===----------------------------------------------------------------------===//

void Checker::createConsts(ast::GenDecl *Decl,
                           function_ref<void(ArrayRef<Const *>)> Add) {
  ast::ValueSpec *Source = nullptr;
  for (auto [Iota, Each] : enumerate(Decl->Specs)) {
    auto *Spec = cast<ast::ValueSpec>(Each);
    if (!Source || Spec->Type || !Spec->Values.empty())
      Source = Spec;
    size_t NumNames = Spec->Names.size(), NumValues = Source->Values.size();
    if (NumNames > NumValues)
      report(Spec->Names[NumValues], diag::err_const_needs_value)
          << Spec->Names[NumValues]->Name;
    else if (NumNames < NumValues)
      report(Source == Spec ? Spec->Values[NumNames]->Loc : Spec->Loc,
             diag::err_const_extra_value);

    SmallVector<Const *> Consts;
    for (auto [I, Name] : enumerate(Spec->Names)) {
      Const *C = Consts.emplace_back(create<Const>(Name));
      C->Spec = Spec;
      DeclInfo &Info = createInfo(C);
      Info.Iota = Iota;
      Info.IsRepeated = Source != Spec;
      Info.TypeExpr = Source->Type;
      Info.ValueExpr = I < NumValues ? Source->Values[I] : nullptr;
    }
    Add(Consts);
  }
}

void Checker::resolveConst(Const *C) {
  const DeclInfo &Info = *C->Info;
  Env.Iota = Info.Iota;
  if (Info.IsRepeated)
    Env.ErrorLoc = C->Loc;
  const Type *T = Info.TypeExpr ? checkType(Info.TypeExpr) : nullptr;
  if (T && !T->isBoolean() && !T->isNumeric() && !T->isString()) {
    report(Info.TypeExpr, diag::err_const_type) << T;
    T = Types.getInvalid();
  }
  Operand X = Info.ValueExpr ? checkExpr(Info.ValueExpr) : Operand();
  C->Ty = Types.getInvalid();
  if (!X || (T && T->isInvalid()))
    return;
  if (!X.isConstant()) {
    report(X, diag::err_not_constant) << X;
  } else if (!T || assign(X, T, Use::Constant)) {
    C->Ty = X.Ty;
    C->Value = X.Val;
  }
}

void Checker::resolveGlobal(Var *V) {
  if (V->Info->TypeExpr) {
    V->Ty = checkValueType(V->Info->TypeExpr);
    return;
  }
  checkInitializer(V);
  if (!V->Ty)
    V->Ty = Types.getInvalid();
}

void Checker::checkInit(Var *Global) {
  resolve(Global);
  checkInitializer(Global);
}

void Checker::checkInitializer(Var *Global) {
  if (!Global->Init)
    return;
  // The first variable keeps the record for all that share the value.
  ArrayRef<Var *> Lhs = Global->Init->Lhs;
  Progress &Stage = Lhs[0]->Info->Rest;
  if (Stage == Progress::Running && !Global->Ty)
    reportCycle(Global);
  if (Stage != Progress::NotStarted)
    return;
  Enter InDecl(*this, Lhs[0]);
  Stage = Progress::Running;
  ast::ValueSpec *Spec = Global->Spec;
  if (Spec->Type)
    for (Var *V : Lhs)
      resolve(V);
  initVars(Lhs,
           Spec->Values.size() == Spec->Names.size()
               ? ExprList(Global->Init->Init)
               : Spec->Values,
           Lhs[0]->Loc, Use::Variable);
  Stage = Progress::Done;
}

//===----------------------------------------------------------------------===//
// Types and type parameters
//===----------------------------------------------------------------------===//

void Checker::openTypeParamScope(Object *Owner) {
  // A method's type parameters share a scope with its receiver's.
  if (auto *Fn = dyn_cast<Func>(Owner); Fn && Fn->NumRecvTypeParams)
    return;
  Scope &Params = Scopes.emplace_back();
  Params.Parent = Env.Names;
  Env.Names = Owner->Info->Inner = &Params;
}

const TypeParam *Checker::declareTypeParam(ast::Ident *Name, Expr *Constraint) {
  auto *Obj = create<TypeName>(Name);
  DeclInfo &Info = createInfo(Obj);
  Info.Head = Progress::Done;
  Info.TypeExpr = Constraint;
  Info.Order = Env.Decl ? Env.Decl->Info->Order : 0;
  declare(Obj);
  return Types.createTypeParam(Obj);
}

TypeList Checker::declareTypeParams(Object *Owner,
                                    ArrayRef<ast::Field *> List) {
  if (List.empty())
    return {};
  if (auto *Fn = dyn_cast<Func>(Owner); Fn && Fn->isGenericMethod())
    requireVersion(List[0]->Loc, 27, "a generic method");
  else
    requireVersion(List[0]->Loc, 18, "a type parameter");
  openTypeParamScope(Owner);
  SmallVector<const Type *> Params;
  for (ast::Field *Group : List)
    for (ast::Ident *Name : Group->Names)
      Params.push_back(declareTypeParam(Name, Group->Type));
  return Types.copy(Params);
}

const Type *Checker::resolveConstraint(const TypeParam *Param) {
  TypeName *Obj = Param->getObject();
  DeclInfo &Info = *Obj->Info;
  if (!begin(Obj, Info.Rest))
    return Info.Result ? Info.Result : Types.getInvalid();
  Enter InDecl(*this, Obj);
  if (Info.Original)
    Info.Result = Types.subst(Info.Original->getConstraint(), Info.Renaming);
  else
    Info.Result =
        Info.TypeExpr ? checkConstraint(Info.TypeExpr) : Types.getInvalid();
  finish(Info.Rest);
  return Info.Result;
}

void Checker::resolveTypeName(TypeName *T) {
  ast::TypeSpec *Spec = T->Spec;
  Scope *Outside = Env.Names;
  T->TypeParams = declareTypeParams(T, Spec->TypeParams);
  if (!Spec->IsAlias) {
    SmallVector<const Type *> Params;
    if (auto *Fn = dyn_cast_or_null<Func>(T->Owner ? Env.Decl : nullptr))
      append_range(Params, Fn->TypeParams);
    unsigned NumOuter = Params.size();
    append_range(Params, T->TypeParams);
    Types.createNamed(T, Params, NumOuter);
    return;
  }

  requireVersion(T->Loc, 9, "a type alias");
  if (Env.Names != Outside)
    requireVersion(T->Loc, 23, "a generic type alias");
  const Type *Aliased = checkType(Spec->Type);
  if (is_contained(T->TypeParams, Aliased)) {
    report(Spec->Type, diag::err_type_param_as_definition);
    Aliased = Types.getInvalid();
  }
  T->Ty = Aliased;
}

const Type *Checker::resolveUnderlying(const NamedType *Origin) {
  TypeName *T = Origin->getObject();
  DeclInfo &Info = *T->Info;
  if (!begin(T, Info.Rest))
    return Info.Result ? Info.Result : Types.getInvalid();
  {
    Enter InDecl(*this, T);
    const Type *Definition = checkType(T->Spec->Type);
    if (isa<TypeParam>(Definition)) {
      report(T->Spec->Type, diag::err_type_param_as_definition);
      Definition = Types.getInvalid();
    }
    Info.Result = Definition->getUnderlying();
    finish(Info.Rest);
    if (isStrict())
      checkContainment(T);
  }
  return Info.Result;
}

void Checker::checkMethodNames(TypeName *T) {
  for (Func *Method : T->Methods) {
    Func *First = T->MethodsByName.lookup(Method->Name);
    if (First == Method)
      continue;
    report(Method->Loc, diag::err_method_redeclared) << T->Name << Method->Name;
    report(First->Loc, diag::note_previous_declaration);
  }
  if (auto *Struct = T->Ty->getAs<StructType>())
    for (const Field &F : Struct->Fields)
      if (Func *Method = T->MethodsByName.lookup(F.Name);
          Method && getMemberName(F.Name) == F) {
        report(Method->Loc, diag::err_field_and_method) << T->Name << F.Name;
        noteDeclaration(T);
      }
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

void Checker::resolveFunc(Func *Fn) {
  ast::FuncDecl *Decl = Fn->Decl;
  if (Decl->Recv)
    resolveReceiver(Fn);
  if (!Decl->Type->TypeParams.empty()) {
    SmallVector<const Type *> Params(Fn->TypeParams);
    append_range(Params, declareTypeParams(Fn, Decl->Type->TypeParams));
    Fn->TypeParams = Types.copy(Params);
  }
  const Signature *Sig = checkSignature(Decl->Type, Fn);
  Fn->Ty = Sig;

  bool IsInit = Fn->Name == "init";
  if (!Decl->Recv &&
      (IsInit || (Fn->Name == "main" && Fn->Pkg->Name == "main"))) {
    if (!Fn->TypeParams.empty())
      report(Decl->Type->TypeParams[0], diag::err_entry_signature) << Fn->Name;
    else if (!Sig->Params.empty() || !Sig->Results.empty())
      report(Fn->Loc, diag::err_entry_signature) << Fn->Name;
  }
  if (!Decl->hasBody() && !mayLackBody(Fn))
    report(Fn->Loc, diag::err_missing_body) << Fn->Name;
}

void Checker::resolveReceiver(Func *Fn) {
  ast::Field *Recv = Fn->Decl->Recv;
  ReceiverSyntax Syntax(Recv->Type);
  const Type *T = Types.getInvalid();
  if (Syntax.Params.empty()) {
    T = checkValueType(Recv->Type);
    auto *Ptr = dyn_cast<PointerType>(T);
    verifyLater(
        [=, this] { checkReceiverBase(Fn, Ptr ? Ptr->Elem : T, Syntax.Base); });
  } else {
    requireVersion(Syntax.Params[0]->Loc, 18, "a type parameter");
    // The base is resolved first, since a parameter's name may hide it.
    Operand Base = checkTypeOperand(Syntax.Base);
    openTypeParamScope(Fn);
    SmallVector<const Type *> Params;
    for (Expr *E : Syntax.Params) {
      if (auto *Name = dyn_cast<ast::Ident>(E)) {
        Params.push_back(declareTypeParam(Name, nullptr));
        continue;
      }
      report(E, diag::err_receiver_param_not_name);
      Base.invalidate();
    }
    Fn->TypeParams = Types.copy(Params);
    Fn->NumRecvTypeParams = Params.size();

    auto *Generic = cast_or_null<TypeName>(Base.Obj);
    if (!Base) {
    } else if (!Generic) {
      report(Base, diag::err_not_generic) << Base.E;
    } else if (Generic->isAlias()) {
      report(Base, diag::err_receiver_generic_alias) << Base.E;
    } else if (Generic->TypeParams.size() != Params.size()) {
      report(Base, diag::err_receiver_param_count)
          << Params.size() << Generic->Name << Generic->TypeParams.size();
    } else {
      if (Generic == Fn->RecvTypeName)
        for (auto [Own, Original] : zip(Params, Generic->TypeParams)) {
          DeclInfo &Info = *cast<TypeParam>(Own)->getObject()->Info;
          Info.Original = cast<TypeParam>(Original);
          Info.Renaming = {Generic->TypeParams, Fn->TypeParams};
        }
      T = Types.instantiate(cast<NamedType>(Base.Ty), Params);
      verifyLater([=, this] { checkReceiverBase(Fn, T, Syntax.Base); });
      if (Syntax.IsPointer)
        T = Types.getPointer(T);
    }
    record({Mode::Type, Recv->Type, T});
  }

  Fn->Recv = Recv->Names.empty() ? create<Var>("", Recv->Loc)
                                 : create<Var>(Recv->Names[0]);
  Fn->Recv->Role = Var::Receiver;
  Fn->Recv->Owner = Fn;
  Fn->Recv->Ty = T;
}

void Checker::checkReceiverBase(const Func *Fn, const Type *Base, Expr *E) {
  auto *Named = dyn_cast<NamedType>(Base);
  if (Named ? Named->getPackage() != Env.File->Pkg : isa<BasicType>(Base))
    report(E, diag::err_receiver_not_local) << Base;
  else if (!Named || (Named->getObject() != Fn->RecvTypeName &&
                      !ReportedCycles.contains(Named->getObject())))
    report(E, diag::err_receiver_not_defined) << Base;
  else if (isa<PointerType, InterfaceType>(Base->getUnderlying()) ||
           Base->is(TypeKind::UnsafePointer))
    report(E, diag::err_receiver_pointer) << Base << Base->isInterface();
}

void Checker::checkBody(Func *Fn) {
  resolve(Fn);
  if (!Fn->Decl || Fn->Info->Rest != Progress::NotStarted)
    return;
  Fn->Info->Rest = Progress::Done;
  InFunction Working(Fn->Name);
  Enter InDecl(*this, Fn);
  bool HadErrors = Fn->File->HasErrors;
  if (parseBody(*Fn->Decl, Diags) && Fn->File->HasErrors == HadErrors)
    checkFuncBody(Fn);
}

//===----------------------------------------------------------------------===//
// Declarations in a block
//===----------------------------------------------------------------------===//

void Checker::checkLocalDecl(ast::GenDecl *Decl) {
  if (Decl->Keyword == Tok::Const) {
    createConsts(Decl, [&](ArrayRef<Const *> Consts) {
      for (Const *C : Consts)
        resolve(C);
      for (Const *C : Consts)
        declare(C);
    });
    return;
  }
  for (ast::Spec *Spec : Decl->Specs) {
    if (auto *Values = dyn_cast<ast::ValueSpec>(Spec)) {
      checkLocalVars(Values);
    } else if (auto *TypeDecl = dyn_cast<ast::TypeSpec>(Spec)) {
      auto *T = create<TypeName>(TypeDecl->Name);
      T->Spec = TypeDecl;
      createInfo(T);
      declare(T);
      checkDecl(T);
      for (auto [Place, Fn] : std::exchange(LiteralsInType, {})) {
        Enter InType(*this, Place);
        checkFuncBody(Fn);
      }
    }
  }
}

void Checker::checkLocalVars(ast::ValueSpec *Spec) {
  const Type *T = Spec->Type ? checkValueType(Spec->Type) : nullptr;
  SmallVector<Var *> Vars;
  for (ast::Ident *Name : Spec->Names) {
    Var *V = Vars.emplace_back(createLocal(Name));
    V->Spec = Spec;
    V->Ty = T;
  }
  if (!Spec->Values.empty())
    initVars(Vars, Spec->Values, Spec->Loc, Use::Variable);
  for (Var *V : Vars)
    declare(V);
}
