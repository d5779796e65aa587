//===- SemaInfer.cpp - Infers type arguments ------------------------------===//

#include "Checker.h"
#include "Unifier.h"

using namespace goscript;
using namespace goscript::sema;

namespace goscript::sema {

/// Solves for the type parameters of a callee and of the generic functions
/// among its arguments, all at once.
class Inference {
public:
  Inference(Checker &C, SourceLoc Loc)
      : C(C), Types(C.Types), Loc(Loc),
        U(C.Types, /*UsesMethods=*/C.Env.File->GoVersion >= 21) {}

  bool run(Operand *Callee, TypeList Params, MutableArrayRef<Operand> Args);

private:
  /// A generic function, and the range of its parameters in the unifier.
  struct Function {
    Operand *X;
    size_t First, Count;
  };

  /// Binds the type parameters of \p X, and returns \p T in terms of them.
  const Type *addFunction(Operand &X, const Type *T, bool NeedsRenaming);
  bool useTypedArg(const Operand &Arg, const Type *ArgType, const Type *Param);
  bool useConstraints();
  bool useConstraint(const Type *Param, const Type *Constraint);
  bool useUntypedArgs(TypeList Params, ArrayRef<Operand> Args);
  /// Replaces the bound parameters in the argument for \p Param. Returns null
  /// if it is unknown or refers to itself.
  const Type *expand(const Type *Param);

  Checker &C;
  TypeContext &Types;
  SourceLoc Loc;
  Unifier U;
  SmallVector<Function, 2> Functions;
  /// In the order of the unifier's parameters.
  SmallVector<const Type *, 4> Constraints;
  llvm::SmallDenseMap<const Type *, const Type *> Expanded;
};

} // namespace goscript::sema

const Type *Inference::addFunction(Operand &X, const Type *T,
                                   bool NeedsRenaming) {
  TypeList Declared = cast<Func>(X.Obj)->TypeParams;
  SmallVector<const Type *, 4> Bound(Declared);
  if (NeedsRenaming)
    for (const Type *&Param : Bound) {
      auto *Old = cast<TypeParam>(Param);
      auto *Obj = C.create<TypeName>(Old->getName(), Old->getObject()->Loc);
      Param = Types.createTypeParam(Obj, Types.getAny());
    }

  Functions.push_back({&X, Constraints.size(), Bound.size()});
  // An argument that is written out leaves nothing to solve for.
  SmallVector<const Type *, 4> Known = Bound;
  copy(X.TypeArgs, Known.begin());
  for (auto [I, Param] : enumerate(Declared)) {
    U.addParam(Bound[I], I < X.TypeArgs.size() ? X.TypeArgs[I] : nullptr);
    Constraints.push_back(Types.subst(cast<TypeParam>(Param)->getConstraint(),
                                      {Declared, Bound}));
  }
  return Types.subst(T, {Declared, Known});
}

bool Inference::useTypedArg(const Operand &Arg, const Type *ArgType,
                            const Type *Param) {
  if (!U.mentionsBound(Param) && !(Arg.isGeneric() && U.mentionsBound(ArgType)))
    return true;
  if (U.unify(Param, ArgType, Unifier::Assignable))
    return true;
  if (U.isBound(Param) && U.at(Param))
    C.report(Arg, diag::err_infer_conflict) << Param << U.at(Param) << Arg;
  else
    C.report(Arg, diag::err_infer_mismatch) << Arg << Param;
  return false;
}

bool Inference::useConstraint(const Type *Param, const Type *Constraint) {
  auto *I = Constraint->getAs<InterfaceType>();
  if (!I)
    return true;
  const Type *Arg = U.at(Param);
  bool IsSingle = I->Terms.size() == 1;
  if (!Arg) {
    if (IsSingle && !I->Terms[0].Tilde)
      U.at(Param) = I->Terms[0].Ty;
    return true;
  }
  const Type *Core = IsSingle ? I->Terms[0].Ty : getCoreOfTerms(I->Terms);
  // An argument that is only partly known, such as `*T`, may yet gain methods.
  if ((!Core || U.unify(Arg, Core, Unifier::Loose)) &&
      (U.unifyMethods(Arg, I) || U.mentionsBound(Arg)))
    return true;
  C.report(Loc, diag::err_unsatisfied) << Arg << Constraint;
  C.explainNotImplemented(Loc, Arg, I);
  return false;
}

bool Inference::useConstraints() {
  while (true) {
    unsigned Unknown = U.countUnknown();
    for (auto [Param, Constraint] : zip(U.getParams(), Constraints))
      if (!useConstraint(Param, Constraint))
        return false;
    if (U.countUnknown() == Unknown)
      return true;
  }
}

bool Inference::useUntypedArgs(TypeList Params, ArrayRef<Operand> Args) {
  llvm::SmallDenseMap<const Type *, const Type *> Widest;
  for (auto [Param, Arg] : zip(Params, Args)) {
    if (!Arg.Ty->isUntyped() || Arg.isNil() || !U.isBound(Param) || U.at(Param))
      continue;
    const Type *&Kind = Widest.try_emplace(Param, Arg.Ty).first->second;
    if (Kind != Arg.Ty && !(Kind->isNumeric() && Arg.Ty->isNumeric())) {
      C.report(Arg, diag::err_infer_conflict) << Param << Kind << Arg;
      return false;
    }
    if (Arg.Ty->getKind() > Kind->getKind())
      Kind = Arg.Ty;
  }
  for (const Type *Param : U.getParams())
    if (const Type *Kind = Widest.lookup(Param))
      U.at(Param) = Types.getDefault(Kind);
  return true;
}

const Type *Inference::expand(const Type *Param) {
  const Type *Arg = U.at(Param);
  if (!Arg || !Arg->hasTypeParams())
    return Arg;
  if (auto [It, IsNew] = Expanded.try_emplace(Param, nullptr); !IsNew)
    return It->second;
  SmallVector<const Type *, 4> Inner, InnerArgs;
  forEachTypeParam(Arg, [&](const Type *Each) {
    if (!U.isBound(Each))
      return;
    Inner.push_back(Each);
    InnerArgs.push_back(expand(Each));
  });
  if (is_contained(InnerArgs, nullptr))
    return nullptr;
  return Expanded[Param] = Types.subst(Arg, {Inner, InnerArgs});
}

bool Inference::run(Operand *Callee, TypeList DeclaredParams,
                    MutableArrayRef<Operand> Args) {
  SmallVector<const Type *> Params(DeclaredParams);
  // In a recursive call, the arguments may mention the callee's parameters.
  if (Callee) {
    const Type *List =
        addFunction(*Callee, Types.getTuple(Params), Callee->Obj == C.Env.Decl);
    copy(cast<TupleType>(List)->Elems, Params.begin());
  }
  SmallVector<const Type *> ArgTypes;
  for (Operand &Arg : Args)
    ArgTypes.push_back(Arg.isGeneric() ? addFunction(Arg, Arg.Ty, true)
                                       : Arg.Ty);

  for (auto [Arg, ArgType, Param] : zip(Args, ArgTypes, Params))
    if (ArgType->hasErrors() || Param->hasErrors() ||
        (!ArgType->isUntyped() && !useTypedArg(Arg, ArgType, Param)))
      return false;
  if (!useConstraints() || !useUntypedArgs(Params, Args))
    return false;

  SmallVector<const Type *, 4> Solution;
  for (const Function &Fn : Functions)
    for (const Type *Param : U.getParams().slice(Fn.First, Fn.Count)) {
      if (Solution.emplace_back(expand(Param)))
        continue;
      if (any_of(Constraints, std::mem_fn(&Type::hasErrors)))
        return false;
      C.report(Loc, diag::err_cannot_infer) << Param << Fn.X->E;
      C.noteDeclaration(cast<TypeParam>(Param)->getObject());
      return false;
    }
  for (const Function &Fn : Functions)
    C.instantiateFunc(*Fn.X, ArrayRef(Solution).slice(Fn.First, Fn.Count));
  return true;
}

bool Checker::infer(SourceLoc Loc, Operand *Callee, TypeList Params,
                    MutableArrayRef<Operand> Args) {
  return Inference(*this, Loc).run(Callee, Params, Args);
}
