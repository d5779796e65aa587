//===- SemaCall.cpp - Calls, conversions and instances of functions -------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

Operand Checker::checkCall(ast::CallExpr *E) {
  Operand Callee = checkRaw(E->Fun);
  if (Callee.Kind == Mode::Builtin) {
    Operand X = checkBuiltin(E, cast<Builtin>(Callee.Obj));
    Env.HasCallOrReceive |= X && !X.isConstant();
    return X;
  }
  if (Callee.isType() && requireInstance(Callee))
    return checkConversionCall(E, Callee.Ty);

  const Signature *Sig = nullptr;
  if (requireValue(Callee) && requireSingle(Callee)) {
    Sig = dyn_cast_or_null<Signature>(Types.getCoreType(Callee.Ty));
    if (!Sig)
      report(Callee, diag::err_not_function) << Callee;
  }
  if (!Sig) {
    useExprs(E->Args);
    return {};
  }

  OperandList Args = checkArgs(E->Args, /*AllowGeneric=*/true);
  Sig = matchArgs(E, Callee, Sig, Args);
  Env.HasCallOrReceive = true;
  const Type *Result =
      Sig->Results.size() == 1 ? Sig->Results[0] : Types.getTuple(Sig->Results);
  // After failed inference the result may mention the callee's parameters.
  if (Callee.isGeneric() && Result->hasTypeParams())
    return {};
  return {Sig->Results.empty() ? Mode::Void : Mode::Value, E, Result};
}

Operand Checker::checkConversionCall(ast::CallExpr *E, const Type *To) {
  if (E->Args.size() != 1) {
    report(E->Args.empty() ? E->RParen : E->Args[1]->Loc,
           diag::err_conversion_arg_count)
        << To;
    useExprs(E->Args);
    return {};
  }
  Operand X = Env.File->GoVersion >= 27 ? checkExpr(E->Args[0], To)
                                        : checkExprFor(E->Args[0], To);
  if (!X || To->isInvalid())
    return {};
  if (auto *I = To->getAs<InterfaceType>(); I && !I->isBasic())
    report(E, diag::err_constraint_as_type) << To;
  else if (E->Dots)
    report(E->Dots, diag::err_dots_not_variadic) << E->Fun;
  else if (checkConversion(X, To))
    return X;
  return {};
}

OperandList Checker::checkArgs(ExprList Args, bool AllowGeneric) {
  if (Args.size() == 1)
    return checkMulti(Args[0], AllowGeneric);
  OperandList Values;
  for (Expr *Arg : Args) {
    Operand X = checkRaw(Arg);
    if (requireValue(X) && requireSingle(X) && !AllowGeneric)
      requireInstance(X);
    Values.push_back(X);
  }
  return Values;
}

const Signature *Checker::matchArgs(ast::CallExpr *E, Operand &Callee,
                                    const Signature *Sig, OperandList &Args) {
  if (!all_of(Args, [](const Operand &X) { return bool(X); }))
    return Sig;
  if (E->Dots && !Sig->IsVariadic) {
    report(E->Dots, diag::err_dots_not_variadic) << E->Fun;
    return Sig;
  }
  if (E->Dots && Args.size() != E->Args.size()) {
    report(Args[0], diag::err_multiple_values) << Args[0].E << Args.size();
    return Sig;
  }

  bool Spreads = Sig->IsVariadic && !E->Dots;
  size_t Fixed = Sig->Params.size() - Spreads;
  if (Args.size() < Fixed || (Args.size() > Fixed && !Spreads)) {
    bool TooMany = Args.size() > Fixed;
    report(TooMany ? Args[Fixed].getLoc() : E->RParen, diag::err_arg_count)
        << TooMany << E->Fun << Args.size() << Spreads << Fixed;
    if (ast::Ident *Name = getNameIn(E->Fun))
      noteDeclaration(dyn_cast_or_null<Func>(Name->Obj));
    return Sig;
  }

  SmallVector<const Type *> Params;
  auto ListParams = [&] {
    Params.assign(Sig->Params.begin(), Sig->Params.begin() + Fixed);
    if (Spreads)
      Params.resize(Args.size(), cast<SliceType>(Sig->Params.back())->Elem);
  };
  ListParams();
  // Before Go 1.21, a function that is passed is instantiated by itself.
  for (Operand &Arg : Args)
    if (Env.File->GoVersion < 21 && !Arg.TypeArgs.empty() &&
        !requireInstance(Arg))
      return Sig;
  auto *GenericArg = find_if(Args, std::mem_fn(&Operand::isGeneric));
  if (GenericArg != Args.end())
    requireVersion(GenericArg->getLoc(), 21, "inference for an argument");
  if (Callee.isGeneric()) {
    requireVersion(E->LParen, 18, "instantiation");
    if (!infer(E->RParen, &Callee, Params, Args))
      return Sig;
    Sig = cast<Signature>(Callee.Ty);
    ListParams();
  } else if (GenericArg != Args.end() &&
             !infer(E->RParen, nullptr, Params, Args)) {
    return Sig;
  }
  for (auto [Arg, Param] : zip(Args, Params))
    assign(Arg, Param, Use::Argument);
  return Sig;
}

Func *Checker::bindReceiverArgs(const Selection &Sel) {
  // The parameters are new ones, since their constraints may mention the
  // receiver's, and since a receiver's argument may be one of the old.
  SmallVector<const Type *, 4> Params;
  for (const Type *Each : Sel.Method->getOwnTypeParams()) {
    auto *Old = cast<TypeParam>(Each);
    auto *Obj = create<TypeName>(Old->getName(), Old->getObject()->Loc);
    Obj->Pkg = Sel.Method->Pkg;
    DeclInfo &Info = createInfo(Obj);
    Info.Inner = nullptr;
    Info.Head = Progress::Done;
    Info.Original = Old;
    Params.push_back(Types.createTypeParam(Obj));
  }
  Selection Bound = Types.instantiateMethod(Sel, Params);
  TypeMap Renaming{Sel.Method->TypeParams, Types.copy(Bound.getTypeArgs())};
  for (const Type *Param : Params)
    cast<TypeParam>(Param)->getObject()->Info->Renaming = Renaming;

  auto *Fn = create<Func>(Sel.Method->Name, Sel.Method->Loc);
  Fn->TypeParams = Bound.MethodArgs;
  Fn->Ty = Bound.Ty;
  return Fn;
}

Operand Checker::addTypeArgs(Operand Fn, ast::IndexExpr *E) {
  SmallVector<const Type *> Args;
  if (!checkTypeArgs(E->Indices, Args))
    return {};
  requireVersion(E->LBrack, 18, "instantiation");
  size_t NumParams = cast<Func>(Fn.Obj)->TypeParams.size();
  if (Args.size() > NumParams) {
    report(E->Indices[NumParams], diag::err_type_arg_count)
        << true << E->X << Args.size() << NumParams;
    noteDeclaration(Fn.Obj);
    return {};
  }
  Fn.E = E;
  if (Args.size() == NumParams)
    instantiateFunc(Fn, Args);
  else
    Fn.TypeArgs = Types.copy(Args);
  return Fn;
}

void Checker::instantiateFunc(Operand &Fn, TypeList Args) {
  TypeList Params = cast<Func>(Fn.Obj)->TypeParams;
  Args = Types.copy(Args);
  Fn = {Mode::Value, Fn.E, Types.subst(Fn.Ty, {Params, Args})};

  ExprList Written;
  for (Expr *E = Fn.E;;) {
    E->Ty = Fn.Ty;
    if (auto *Index = dyn_cast<ast::IndexExpr>(E)) {
      Written = Index->Indices;
      E = Index->X;
    } else if (auto *Selector = dyn_cast<ast::SelectorExpr>(E)) {
      E = Selector->Name;
    } else {
      cast<ast::Ident>(E)->TypeArgs = Args;
      break;
    }
  }
  verifyInstance(Fn.getLoc(), Params, Args, Written);
}
