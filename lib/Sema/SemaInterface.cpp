//===- SemaInterface.cpp - Interfaces, unions and constraints -------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

/// The most terms in a union; checking for overlaps is quadratic.
static constexpr unsigned MaxUnionTerms = 100;

static bool isUnionSyntax(Expr *E) {
  auto *Binary = dyn_cast<ast::BinaryExpr>(E);
  auto *Unary = dyn_cast<ast::UnaryExpr>(E);
  return (Binary && Binary->Op == Tok::Or) ||
         (Unary && Unary->Op == Tok::Tilde);
}

const Type *Checker::checkInterfaceType(ast::InterfaceType *E) {
  struct Origin {
    InterfaceMethod Method;
    SourceLoc Loc;
    bool IsExplicit;
  };
  SmallVector<InterfaceMethod> Methods;
  DenseMap<std::pair<StringRef, const Package *>, Origin> Seen;
  auto AddMethod = [&](const InterfaceMethod &M, SourceLoc Loc, bool Explicit) {
    auto [It, IsNew] =
        Seen.try_emplace({M.Name, M.Pkg}, Origin{M, Loc, Explicit});
    Origin &Old = It->second;
    if (IsNew) {
      Methods.push_back(M);
    } else if ((Explicit && Old.IsExplicit) || Old.Method.Sig != M.Sig ||
               Env.File->GoVersion < 14) {
      report(Loc, diag::err_duplicate_method) << M.Name;
      report(Old.Loc, diag::note_previous_declaration);
    }
  };

  for (ast::Field *Elem : E->Methods) {
    if (Elem->Names.empty())
      continue;
    ast::Ident *Name = Elem->Names[0];
    auto *Sig = checkSignature(cast<ast::FuncType>(Elem->Type));
    if (Name->isBlank())
      report(Name, diag::err_blank_method);
    else
      AddMethod({getMemberName(Name->Name), Sig}, Name->Loc, true);
  }

  SmallVector<const Type *> Limits;
  bool HasErrors = false;
  for (ast::Field *Elem : E->Methods) {
    if (!Elem->Names.empty())
      continue;
    const InterfaceType *Embedded = checkUnion(Elem->Type);
    for (const InterfaceMethod &M : Embedded->Methods)
      AddMethod(M, Elem->Loc, false);

    HasErrors |= Embedded->hasErrors();
    if (Embedded->isBasic())
      continue;
    bool IsInterface = Elem->Type->Ty && Elem->Type->Ty->isInterface();
    if (!IsInterface &&
        !requireVersion(Elem->Loc, 18, "a type element in an interface")) {
      HasErrors = true;
      continue;
    }
    Limits.push_back(Embedded);
  }
  return Types.getIntersection(Methods, Limits, HasErrors);
}

const Type *Checker::checkConstraint(Expr *E) {
  if (isUnionSyntax(E))
    return checkUnion(E);
  const Type *T = checkType(E);
  if (isa<TypeParam>(T)) {
    report(E, diag::err_type_param_as_term) << T;
    return Types.getInvalid();
  }
  if (T->isInterface() || T->isInvalid())
    return T;
  return Types.getInterface({}, ArrayRef(Term{T, false}));
}

bool Checker::checkUnionTerm(Expr *E, bool IsAlone, Term &Result) {
  auto *Unary = dyn_cast<ast::UnaryExpr>(E);
  bool Tilde = Unary && Unary->Op == Tok::Tilde;
  const Type *T = checkType(Tilde ? Unary->X : E);
  Result = {T, Tilde};
  auto *I = T->getAs<InterfaceType>();
  if (isa<TypeParam>(T))
    report(E, diag::err_type_param_as_term) << T;
  else if (Tilde && I)
    report(E, diag::err_tilde_interface) << T;
  else if (Tilde && T != T->getUnderlying())
    report(E, diag::err_tilde_not_underlying) << T << T->getUnderlying();
  else if (I && !IsAlone && (!I->Methods.empty() || I->IsComparable))
    report(E, diag::err_interface_in_union) << T << I->Methods.empty();
  else
    return !T->isInvalid();
  return false;
}

/// Returns the interface with the type set of one element of an interface.
const InterfaceType *Checker::checkUnion(Expr *E) {
  SmallVector<Expr *> Exprs;
  for (ast::BinaryExpr *Or;
       (Or = dyn_cast<ast::BinaryExpr>(E)) && Or->Op == Tok::Or; E = Or->X)
    Exprs.push_back(Or->Y);
  Exprs.push_back(E);
  std::reverse(Exprs.begin(), Exprs.end());

  TermList Union, Written;
  bool HasErrors = false, IsEverything = false;
  for (auto [Index, TermExpr] : enumerate(Exprs)) {
    Term T;
    if (Index == MaxUnionTerms)
      report(TermExpr, diag::err_union_too_long) << MaxUnionTerms;
    if (!checkUnionTerm(TermExpr, Exprs.size() == 1, T) ||
        Index >= MaxUnionTerms) {
      HasErrors = true;
      continue;
    }
    if (auto *I = T.Ty->getAs<InterfaceType>()) {
      if (Exprs.size() == 1)
        return I;
      IsEverything |= !I->HasTerms;
      HasErrors |= I->hasErrors();
      for (const Term &Inner : I->Terms)
        addTerm(Union, Inner);
      continue;
    }
    auto *Other = find_if(Written, [&](const Term &Old) {
      return includes(Old, T) || includes(T, Old);
    });
    if (Other != Written.end())
      report(TermExpr, diag::err_overlapping_terms)
          << TermExpr << Other->Tilde << Other->Ty;
    Written.push_back(T);
    addTerm(Union, T);
  }
  if (!HasErrors && Union.size() > MaxUnionTerms) {
    report(E, diag::err_union_too_long) << MaxUnionTerms;
    HasErrors = true;
  }
  if (HasErrors || IsEverything)
    return Types.getInterface({}, std::nullopt, false, HasErrors);
  return Types.getInterface({}, Union);
}
