//===- SemaName.cpp - Identifiers and selectors ---------------------------===//

#include "Checker.h"
#include "goscript/Basic/NewerLibrary.h"

using namespace goscript;
using namespace goscript::sema;

namespace {
/// Finds the name that a misspelt one was most likely meant to be.
class Speller {
public:
  explicit Speller(StringRef Wrong)
      : Wrong(Wrong), BestDistance(Wrong.size() / 3) {}

  void consider(StringRef Name) {
    if (Name == Wrong || Name == "_" || Name.size() > 100)
      return;
    unsigned Distance =
        Wrong.edit_distance_insensitive(Name, true, BestDistance + 1);
    if (Distance < BestDistance ||
        (Distance == BestDistance && (Best.empty() || Name < Best))) {
      Best = Name;
      BestDistance = Distance;
    }
  }

  /// Empty if nothing is close.
  StringRef getBest() const { return Best; }

private:
  StringRef Wrong, Best;
  unsigned BestDistance;
};
} // namespace

ast::Ident *sema::getNameIn(Expr *E) {
  E = ast::unparen(E);
  if (auto *Index = dyn_cast<ast::IndexExpr>(E))
    E = ast::unparen(Index->X);
  if (auto *Selector = dyn_cast<ast::SelectorExpr>(E))
    return Selector->Name;
  return dyn_cast<ast::Ident>(E);
}

Object *Checker::lookup(StringRef Name) {
  llvm::CachedHashStringRef Key(Name);
  for (Scope *S = Env.Names; S; S = S->Parent)
    if (Object *Obj = S->Names.lookup(Key))
      return Obj;
  if (Object *Obj = Env.File->Names.lookup(Name))
    return Obj;
  if (Object *Obj = Env.File->Pkg->lookup(Name))
    return Obj;
  return Universe.lookup(Name);
}

void Checker::declare(Object *Obj) {
  if (Obj->isBlank() || Obj->Name.empty())
    return;
  auto [It, IsNew] =
      Env.Names->Names.try_emplace(llvm::CachedHashStringRef(Obj->Name), Obj);
  if (IsNew)
    return;
  reportRedeclared(Obj, It->second);
  Obj->IsUsed = true;
}

void Checker::reportRedeclared(const Object *New, const Object *Old) {
  report(New->Loc, diag::err_redeclared) << New->Name;
  report(Old->Loc, diag::note_previous_declaration);
}

void Checker::reportUndeclared(ast::Ident *Name) {
  if (Env.File->IsIncomplete)
    return;
  for (PkgName *Import : Env.File->Imports)
    if (Import->Name == "." && Import->Imported &&
        isInNewerLibrary(Import->Imported->Path, Name->Name)) {
      Import->IsUsed = true;
      report(Name, diag::err_newer_name)
          << Import->Imported->Name << Name->Name;
      return;
    }
  Speller Spelling(Name->Name);
  // Each search reads every name, so a flood of errors goes without.
  if (Diags.getNumErrors() < 100) {
    for (Scope *S = Env.Names; S; S = S->Parent)
      for (auto [Key, Obj] : S->Names)
        Spelling.consider(Obj->Name);
    for (auto *Names : {&Env.File->Names, &Env.File->Pkg->Members, &Universe})
      for (auto [Key, Obj] : *Names)
        Spelling.consider(Key);
  }
  StringRef Best = Spelling.getBest();
  if (Best.empty())
    report(Name, diag::err_undeclared) << Name->Name;
  else
    report(Name, diag::err_undeclared_suggest) << Name->Name << Best;
}

void Checker::recordUse(Object *Obj) {
  if (Env.Decl && Obj->IsPackageLevel && Obj->Pkg == Env.Decl->Pkg)
    Env.Decl->Info->Uses.push_back(Obj);
}

Operand Checker::checkIdent(ast::Ident *Name) {
  if (Name->isBlank()) {
    report(Name, diag::err_blank_used);
    return {};
  }
  Object *Obj = lookup(Name->Name);
  if (!Obj) {
    reportUndeclared(Name);
    return {};
  }
  if (!Obj->Pkg && (Obj->Name == "any" || Obj->Name == "comparable")) {
    if (!requireVersion(Name->Loc, 18, ("'" + Obj->Name + "'").str()))
      return {};
  } else if (Obj->Pkg && Obj->Pkg != Env.File->Pkg) {
    for (PkgName *Import : Env.File->Imports)
      Import->IsUsed |= Import->Name == "." && Import->Imported == Obj->Pkg;
  }
  return useObject(Obj, Name);
}

Operand Checker::useObject(Object *Obj, ast::Ident *Name) {
  Name->Obj = Obj;
  if (isa<PkgName>(Obj)) {
    report(Name, diag::err_package_without_selector) << Obj->Name;
    return {};
  }
  Obj->IsUsed = true;
  if (isa<Builtin>(Obj))
    return {.Kind = Mode::Builtin, .E = Name, .Obj = Obj};
  // A function's signature may take the function's size, which any will give.
  if (isa<Func>(Obj) && !Resolving.empty() && Resolving.back() == Obj)
    return {Mode::Value, Name, Types.getSignature({}, {}), nullptr,
            cast<Func>(Obj)->TypeParams.empty() ? nullptr : Obj};
  resolve(Obj);
  if (isa<Const>(Obj) && Obj == Env.Decl && Env.Fn)
    reportCycle(Obj);
  if (isa<Var, Func>(Obj))
    recordUse(Obj);
  if (!Obj->Ty || Obj->Ty == Types.getInvalid())
    return {};

  Operand X{Mode::Value, Name, Obj->Ty};
  if (auto *C = dyn_cast<Const>(Obj)) {
    X.Kind = Mode::Constant;
    X.Val = C->Value;
    if (X.Val)
      return X;
    if (!Env.Iota) {
      report(Name, diag::err_iota_outside_const);
      return {};
    }
    X.Val = makeInt(*Env.Iota);
  } else if (auto *T = dyn_cast<TypeName>(Obj)) {
    X.Kind = Mode::Type;
    X.Obj = T->TypeParams.empty() ? nullptr : T;
  } else if (auto *Fn = dyn_cast<Func>(Obj)) {
    X.Obj = Fn->TypeParams.empty() ? nullptr : Fn;
  } else {
    X.Kind = isa<Nil>(Obj) ? Mode::Nil : Mode::Variable;
  }
  return X;
}

Operand Checker::checkQualified(PkgName *Import, ast::SelectorExpr *E) {
  cast<ast::Ident>(E->X)->Obj = Import;
  Import->IsUsed = true;
  Package *Pkg = Import->Imported;
  if (!Pkg)
    return {};
  StringRef Name = E->Name->Name;
  Object *Obj = Pkg->lookup(Name);
  if (Obj && Obj->isExported()) {
    Operand X = useObject(Obj, E->Name);
    record(X);
    return X;
  }
  if (isInNewerLibrary(Pkg->Path, Name)) {
    report(E->Name, diag::err_newer_name) << Pkg->Name << Name;
    return {};
  }

  Speller Spelling(Name);
  for (auto [Key, Member] : Pkg->Members)
    if (Member->isExported())
      Spelling.consider(Key);
  report(E->Name, diag::err_no_package_member)
      << Pkg->Name << Name << (Obj != nullptr);
  if (!Spelling.getBest().empty())
    report(E->Name, diag::note_did_you_mean) << Spelling.getBest();
  return {};
}

Operand Checker::checkSelector(ast::SelectorExpr *E) {
  if (auto *Name = dyn_cast<ast::Ident>(E->X))
    if (auto *Import = dyn_cast_or_null<PkgName>(lookup(Name->Name)))
      return checkQualified(Import, E);

  Operand X = checkExprOrType(E->X);
  if (!X ||
      (X.Ty->isUntyped() && !X.isNil() && !assign(X, nullptr, Use::Assignment)))
    return {};
  LookupResult R = Types.lookupFieldOrMethod(X.Ty, getMemberName(E->Name->Name),
                                             X.Kind == Mode::Variable);
  if (!R) {
    reportBadSelector(X, E, R);
    return {};
  }
  if (R.Method) {
    E->Name->Obj = R.Method;
    // Go's own compiler orders initialisers without looking into the methods
    // of generic types, and so accepts programs that would have a cycle.
    if (R.Method->getRecvTypeParams().empty())
      recordUse(R.Method);
  }

  Operand Result{Mode::Value, E, R.Ty};
  if (R.Method && R.Method->isGenericMethod()) {
    if (R.Ty->hasErrors())
      return {};
    Result.Obj = bindReceiverArgs(R);
    Result.Ty = Result.Obj->Ty;
  }
  if (R.Kind == Selection::Field) {
    if (X.isType()) {
      report(E->Name, diag::err_field_of_type) << E->Name->Name << X.Ty;
      return {};
    }
    if (X.Kind == Mode::Variable || R.Indirect)
      Result.Kind = Mode::Variable;
  } else if (X.isType()) {
    R.Kind = Selection::MethodExpr;
    auto *Sig = cast<Signature>(Result.Ty);
    SmallVector<const Type *> Params = {X.Ty};
    append_range(Params, Sig->Params);
    Result.Ty = Types.getSignature(Params, Sig->Results, Sig->IsVariadic);
  }
  E->Sel = new (Arena) Selection(R);
  return Result;
}

/// Whether \p Test holds for \p T or a type embedded in it, less any pointer.
static bool anyEmbedded(const Type *T, function_ref<bool(const Type *)> Test) {
  llvm::SmallPtrSet<const Type *, 8> Seen;
  SmallVector<const Type *> Pending = {T};
  while (!Pending.empty()) {
    T = Pending.pop_back_val();
    if (auto *Ptr = T->getAs<PointerType>())
      T = Ptr->Elem;
    if (Test(T))
      return true;
    auto *Named = dyn_cast<NamedType>(T);
    auto *Struct = T->getAs<StructType>();
    if (Struct && Seen.insert(Named ? Named->getOrigin() : T).second)
      for (const Field &F : Struct->Fields)
        if (F.IsEmbedded)
          Pending.push_back(F.Ty);
  }
  return false;
}

bool sema::mayLackMembers(const Type *T) {
  return anyEmbedded(T, [](const Type *Each) {
    if (auto *Param = dyn_cast<TypeParam>(Each))
      return Param->getInterface()->hasErrors();
    return Each->isInvalid() ||
           (Each->isInterface() && Each->getUnderlying()->hasErrors());
  });
}

bool Checker::reportNewerMember(const Type *T, ast::Ident *Name) {
  return anyEmbedded(T, [&](const Type *Each) {
    auto *Named = dyn_cast<NamedType>(Each);
    if (!Named || !Named->getPackage())
      return false;
    std::string Member = (Named->getName() + "." + Name->Name).str();
    if (!isInNewerLibrary(Named->getPackage()->Path, Member))
      return false;
    report(Name, diag::err_newer_name) << Named->getPackage()->Name << Member;
    return true;
  });
}

void Checker::reportBadSelector(const Operand &X, ast::SelectorExpr *E,
                                const LookupResult &R) {
  StringRef Name = E->Name->Name;
  if (R.Status == LookupResult::Ambiguous) {
    report(E->Name, diag::err_ambiguous_selector) << Name << X.Ty;
    return;
  }
  if (R.Status == LookupResult::NeedsPointer) {
    report(E->Name, diag::err_pointer_method) << Name << X.E << X.isType();
    return;
  }
  if (mayLackMembers(X.Ty) || reportNewerMember(X.Ty, E->Name))
    return;
  report(E->Name, diag::err_no_member) << X.Ty << Name;
  auto *Ptr = X.Ty->getAs<PointerType>();
  if (Ptr && (Ptr->Elem->isInterface() || isa<TypeParam>(Ptr->Elem)))
    report(X, diag::note_pointer_to_interface)
        << X.Ty << isa<TypeParam>(Ptr->Elem);
  else
    suggestMember(Ptr ? Ptr->Elem : X.Ty, E->Name, /*FieldsOnly=*/false);
}

void Checker::suggestMember(const Type *T, ast::Ident *Name, bool FieldsOnly) {
  Speller Spelling(Name->Name);
  const Package *Hider = nullptr;
  auto Consider = [&](const MemberName &Member) {
    if (!Member.Pkg || Member.Pkg == Env.File->Pkg)
      Spelling.consider(Member.Name);
    else if (Member.Name == Name->Name)
      Hider = Member.Pkg;
  };
  if (auto *Struct = T->getAs<StructType>())
    for_each(Struct->Fields, Consider);
  // Declared methods are read by name, since resolving one could report.
  if (auto *I = T->getAs<InterfaceType>())
    for_each(I->Methods, Consider);
  else if (auto *Named = dyn_cast<NamedType>(T); Named && !FieldsOnly)
    for (Func *Method : Named->getMethods())
      Consider(MemberName::get(Method->Name, Method->Pkg));

  if (Hider)
    report(Name, diag::note_not_exported) << Name->Name << Hider->Name;
  else if (!Spelling.getBest().empty())
    report(Name, diag::note_did_you_mean) << Spelling.getBest();
}
