//===- SemaTypeRules.cpp - Checks that look inside finished types ---------===//

#include "Checker.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::sema;

/// The limits that Go's own compiler sets, in bytes.
static constexpr int64_t MaxTypeSize = int64_t(1) << 50;
static constexpr int64_t MaxChanElemSize = 1 << 16;

void Checker::requireValueType(const Type *T, Expr *E) {
  if (!isa<NamedType, InterfaceType>(T))
    return;
  verifyLater([=, this] {
    if (auto *I = T->getAs<InterfaceType>(); I && !I->isBasic())
      report(E, diag::err_constraint_as_type) << T;
  });
}

void Checker::checkEmbeddedField(const Type *T, Expr *E) {
  enum { Pointer, PointerToInterface, Parameter };
  auto *Ptr = dyn_cast<PointerType>(T);
  const Type *Base = Ptr ? Ptr->Elem : T;
  if (Base->is(TypeKind::Pointer) || Base->is(TypeKind::UnsafePointer))
    report(E, diag::err_embedded_field) << T << Pointer;
  else if (isa<TypeParam>(Base))
    report(E, diag::err_embedded_field) << T << Parameter;
  else if (Ptr && Base->isInterface())
    report(E, diag::err_embedded_field) << T << PointerToInterface;
}

void Checker::noteSize(const Type *T, SourceLoc Loc) {
  if (!T->hasTypeParams() && isStrict())
    SizedTypes.emplace_back(T, Loc);
}

bool Checker::checkComplexity(const Type *T, SourceLoc Loc) {
  if (!T->isTooComplex())
    return true;
  if (!T->hasErrors())
    report(Loc, diag::err_type_too_complex)
        << limits::MaxTypeParts << limits::MaxTypeDepth;
  return false;
}

bool Checker::checkSteps(SourceLoc Loc) {
  if (Steps <= limits::MaxDependencyDepth)
    return true;
  if (!std::exchange(ReportedSteps, true))
    report(Loc, diag::err_dependency_depth) << limits::MaxDependencyDepth;
  return false;
}

/// Makes every instance that those from \p First on lead to. Lower does the
/// same, but cannot stop in the middle of a type.
void Checker::expandInstances(size_t First) {
  for (size_t I = First; I < Types.getInstances().size() &&
                         Types.getInstances().size() <= Types.InstanceLimit;
       ++I)
    if (const NamedType *T = Types.getInstances()[I];
        !checkComplexity(T->getUnderlying(), T->getObject()->Loc))
      return;
}

void Checker::checkSizes() {
  auto IsTooLarge = [&](const Type *T, int64_t Limit = MaxTypeSize) {
    int64_t Size = Types.getSizeOf(T);
    return Size < 0 || Size >= Limit;
  };
  for (auto [T, Loc] : std::exchange(SizedTypes, {})) {
    // A part that is too large has its own error.
    bool HasLargePart = false;
    forEachPart(T, [&](const Type *Part) { HasLargePart |= IsTooLarge(Part); });
    auto *Chan = dyn_cast<ChanType>(T);
    if (Chan && !HasLargePart && IsTooLarge(Chan->Elem, MaxChanElemSize))
      report(Loc, diag::err_chan_elem_too_large) << Chan->Elem;
    else if (!HasLargePart && IsTooLarge(T))
      report(Loc, diag::err_type_too_large) << T;
  }
}

//===----------------------------------------------------------------------===//
// Types that contain themselves
//===----------------------------------------------------------------------===//

/// Searches generic types once each, and not their instances, of which there
/// may be no end.
void Checker::checkContainment(TypeName *T) {
  DeclInfo &Info = *T->Info;
  if (Info.Containment == Progress::Running) {
    ArrayRef<Object *> Cycle =
        ArrayRef(Containing)
            .drop_front(llvm::find(Containing, T) - Containing.begin());
    reportCycle(Cycle);
    for (Object *Member : Cycle) {
      Member->Info->Result = Types.getInvalid();
      Types.invalidate(cast<NamedType>(Member->Ty));
    }
  }
  if (Info.Containment != Progress::NotStarted)
    return;
  Info.Containment = Progress::Running;
  Containing.push_back(T);
  llvm::SmallPtrSet<const Type *, 8> Seen;
  Info.ContainsUnfinished = false;
  // The definition as written names the type that `type A B` goes through.
  if (!Info.Result->isInvalid())
    visitContained(T->Spec->Type->Ty, T, Seen);
  Containing.pop_back();
  Info.Containment =
      Info.ContainsUnfinished ? Progress::NotStarted : Progress::Done;
}

void Checker::visitContained(const Type *T, TypeName *Holder,
                             llvm::SmallPtrSetImpl<const Type *> &Seen) {
  llvm::SaveAndRestore Deeper(Steps, Steps + 1);
  if (isa<BasicType>(T) || !Seen.insert(T).second || !checkSteps(Holder->Loc))
    return;
  if (isa<TypeParam>(T))
    Holder->Info->ContainedParams.push_back(T);
  if (isa<ArrayType, StructType>(T))
    forEachPart(T, [&](const Type *P) { visitContained(P, Holder, Seen); });
  if (auto *I = dyn_cast<InterfaceType>(T))
    for (const Term &Each : I->Terms)
      visitContained(Each.Ty, Holder, Seen);

  auto *Named = dyn_cast<NamedType>(T);
  TypeName *Obj = Named ? Named->getObject() : nullptr;
  // Another package's type can lead back here only through its arguments.
  if (!Obj || !Obj->Info ||
      (Obj->Pkg != Holder->Pkg && Named->getTypeArgs().empty()))
    return;
  if (Obj->Info->Rest == Progress::NotStarted)
    Named->getOrigin()->getUnderlying();
  if (Obj->Info->Rest == Progress::Done)
    checkContainment(Obj);
  // A type that is still being resolved searches this one again when it is.
  if (Obj->Info->Containment == Progress::NotStarted)
    Holder->Info->ContainsUnfinished = true;
  for (auto [Param, Arg] :
       zip(Named->getOrigin()->getTypeArgs(), Named->getTypeArgs()))
    if (is_contained(Obj->Info->ContainedParams, Param))
      visitContained(Arg, Holder, Seen);
}

//===----------------------------------------------------------------------===//
// Instances
//===----------------------------------------------------------------------===//

/// A type parameter is the same as the one that it stands for.
static const Type *getCanonicalParam(const Type *T) {
  const DeclInfo *Info = cast<TypeParam>(T)->getObject()->Info;
  return Info && Info->Original ? Info->Original : T;
}

void Checker::verifyInstance(SourceLoc Loc, TypeList Params, TypeList Args,
                             ExprList Exprs) {
  verifyLater([=, this] {
    for (auto [I, Each, Arg] : enumerate(Params, Args)) {
      auto *Param = cast<TypeParam>(Each);
      SourceLoc ArgLoc = I < Exprs.size() ? Exprs[I]->Loc : Loc;
      const Type *Constraint =
          Types.subst(Param->getConstraint(), {Params, Args});
      auto *Bound = Constraint->getAs<InterfaceType>();
      if (!Bound || Bound->hasErrors() || mayLackMembers(Arg))
        continue;
      if (!Types.satisfies(Arg, Bound)) {
        report(ArgLoc, diag::err_unsatisfied) << Arg << Constraint;
        explainNotImplemented(ArgLoc, Arg, Bound);
        return;
      }
      if (Env.File->GoVersion < 20 && !Types.implements(Arg, Bound))
        requireVersion(ArgLoc, 20, "an interface as a comparable type");
      if (Param->getObject()->Pkg == Env.File->Pkg)
        forEachTypeParam(Arg, [&](const Type *From) {
          InstanceEdges.push_back({getCanonicalParam(From),
                                   getCanonicalParam(Param),
                                   Arg == From ? nullptr : Arg, ArgLoc});
        });
    }
  });
}

void Checker::explainNotImplemented(SourceLoc Loc, const Type *T,
                                    const InterfaceType *I) {
  const InterfaceMethod *Missing = Types.findMissingMethod(T, I);
  if (!Missing) {
    if (I->IsComparable)
      return explainNotComparable(Loc, T);
    if (includes(I->Terms, {T->getUnderlying(), false}))
      report(Loc, diag::note_needs_tilde) << T->getUnderlying();
    return;
  }

  auto *Ptr = T->getAs<PointerType>();
  if (Ptr && (Ptr->Elem->isInterface() || isa<TypeParam>(Ptr->Elem))) {
    report(Loc, diag::note_pointer_to_interface)
        << T << isa<TypeParam>(Ptr->Elem);
    return;
  }
  LookupResult R = Types.lookupFieldOrMethod(T, *Missing);
  if (R.Method)
    Loc = R.Method->Loc;
  if (R.Method && R.Method->isGenericMethod())
    report(Loc, diag::note_generic_method) << Missing->Name;
  else if (R.Status == LookupResult::NeedsPointer)
    report(Loc, diag::note_pointer_receiver) << Missing->Name;
  else if (R && R.Kind != Selection::Field)
    report(Loc, diag::note_wrong_method_type)
        << Missing->Name << R.Ty << Missing->Sig;
  else
    report(Loc, diag::note_missing_method) << T << Missing->Name;
}

/// There is no end to the instances if a type parameter flows back to itself
/// inside a larger type.
void Checker::checkInfiniteInstances() {
  std::vector<InstanceEdge> Edges = std::exchange(InstanceEdges, {});
  DenseMap<const Type *, SmallVector<const Type *>> Successors;
  for (const InstanceEdge &Edge : Edges)
    Successors[Edge.From].push_back(Edge.To);

  DenseMap<const Type *, llvm::DenseSet<const Type *>> Reachable;
  for (const InstanceEdge &Edge : Edges) {
    if (!Edge.LargerArg)
      continue;
    llvm::DenseSet<const Type *> &Reached = Reachable[Edge.To];
    SmallVector<const Type *> Pending = {Edge.To};
    while (!Pending.empty())
      if (const Type *Next = Pending.pop_back_val();
          Reached.insert(Next).second)
        append_range(Pending, Successors[Next]);
    if (Reached.contains(Edge.From)) {
      report(cast<TypeParam>(Edge.To)->getObject()->Loc,
             diag::err_infinite_instances)
          << Edge.To;
      report(Edge.Loc, diag::note_instantiated_with)
          << Edge.To << Edge.LargerArg;
      return;
    }
  }
}
