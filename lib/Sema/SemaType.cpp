//===- SemaType.cpp - Type expressions ------------------------------------===//

#include "Checker.h"
#include "goscript/AST/Literals.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::sema;

const Type *Checker::checkType(Expr *E) {
  Operand X = checkTypeOperand(E);
  return requireInstance(X) ? X.Ty : Types.getInvalid();
}

const Type *Checker::checkValueType(Expr *E) {
  const Type *T = checkType(E);
  requireValueType(T, E);
  return T;
}

/// Checks a type that may be generic.
Operand Checker::checkTypeOperand(Expr *E) {
  llvm::SaveAndRestore Deeper(Steps, Steps + 1);
  if (!checkSteps(E->Loc))
    return {};
  Operand X;
  if (auto *Name = dyn_cast<ast::Ident>(E)) {
    // Resolving a value that is misused as a type could report a false cycle.
    Object *Obj = lookup(Name->Name);
    if (Obj && !isa<TypeName, PkgName>(Obj)) {
      Obj->IsUsed = true;
      report(E, diag::err_not_type) << E;
      noteDeclaration(Obj);
      return {};
    }
    X = checkIdent(Name);
  } else if (auto *Selector = dyn_cast<ast::SelectorExpr>(E)) {
    X = checkSelector(Selector);
  } else if (auto *Paren = dyn_cast<ast::ParenExpr>(E)) {
    X = {Mode::Type, E, checkType(Paren->X)};
  } else if (auto *Star = dyn_cast<ast::StarExpr>(E)) {
    const Type *Elem = checkValueType(Star->X);
    if (Elem != Types.getInvalid())
      X = {Mode::Type, E, Types.getPointer(Elem)};
  } else if (auto *Index = dyn_cast<ast::IndexExpr>(E)) {
    X = {Mode::Type, E, instantiateType(checkTypeOperand(Index->X), Index)};
  } else if (const Type *T = checkTypeLiteral(E)) {
    X = {Mode::Type, E, T};
  } else if (isa<ast::BadExpr>(E)) {
    return {};
  } else if (isa<ast::Ellipsis>(E)) {
    report(E, diag::err_misplaced_dots);
  } else {
    report(E, diag::err_not_type) << E;
    useExprs(E);
  }

  X.E = E;
  if (X && !X.isType())
    report(E, diag::err_not_type) << E;
  if (!X.isType() || X.Ty == Types.getInvalid() ||
      !checkComplexity(X.Ty, E->Loc))
    return {};
  record(X);
  return X;
}

/// Returns null if \p E is not a type literal.
const Type *Checker::checkTypeLiteral(Expr *E) {
  if (auto *Array = dyn_cast<ast::ArrayType>(E))
    return checkArrayType(Array);
  if (auto *Struct = dyn_cast<ast::StructType>(E))
    return checkStructType(Struct);
  if (auto *Fn = dyn_cast<ast::FuncType>(E))
    return checkSignature(Fn);
  if (auto *Interface = dyn_cast<ast::InterfaceType>(E))
    return checkInterfaceType(Interface);
  if (auto *Chan = dyn_cast<ast::ChanType>(E)) {
    const Type *T = Types.getChan(checkValueType(Chan->Elt), Chan->Dir);
    noteSize(T, E->Loc);
    return T;
  }
  auto *Map = dyn_cast<ast::MapType>(E);
  if (!Map)
    return nullptr;
  const Type *Key = checkValueType(Map->Key);
  verifyLater([=, this] {
    if (Types.isComparable(Key))
      return;
    report(Map->Key, diag::err_map_key) << Key;
    explainNotComparable(Map->Key->Loc, Key);
  });
  return Types.getMap(Key, checkValueType(Map->Elt));
}

const Type *Checker::checkArrayType(ast::ArrayType *E) {
  if (!E->Len)
    return Types.getSlice(checkValueType(E->Elt));

  Operand Len;
  if (isa<ast::Ellipsis>(E->Len))
    report(E->Len, diag::err_open_array);
  else
    Len = checkExpr(E->Len);
  if (Len && !Len.isConstant()) {
    report(Len, diag::err_array_length_not_constant) << Len;
    Len.invalidate();
  }
  const Constant *Value = Len.Val;
  if (Len && (!(Len.Ty->isUntyped() || Len.Ty->isInteger()) ||
              represent(Value, Types.getInt()) != Fit::Yes ||
              Value->getInt().isNegative())) {
    report(Len, diag::err_array_length) << Len;
    Len.invalidate();
  }
  const Type *Elem = checkValueType(E->Elt);
  if (!Len)
    return Types.getInvalid();
  const Type *T = Types.getArray(Elem, Value->getInt64());
  noteSize(T, E->Loc);
  return T;
}

const Type *Checker::checkStructType(ast::StructType *E) {
  SmallVector<Field> Fields;
  DenseMap<StringRef, SourceLoc> Seen;
  for (ast::Field *Group : E->Fields) {
    Field F;
    F.Ty = checkValueType(Group->Type);
    if (Group->Tag)
      F.Tag = Types.copyText(*ast::unquote(Group->Tag->Spelling));
    auto Add = [&](ast::Ident *Name) {
      auto [It, IsNew] = Seen.try_emplace(Name->Name, Name->Loc);
      if (!IsNew && !Name->isBlank()) {
        report(Name, diag::err_duplicate_field) << Name->Name;
        report(It->second, diag::note_previous_declaration);
        return;
      }
      static_cast<MemberName &>(F) = getMemberName(Name->Name);
      Fields.push_back(F);
    };
    for_each(Group->Names, Add);
    if (!Group->Names.empty())
      continue;

    F.IsEmbedded = true;
    if (ast::Ident *Name = getNameIn(ReceiverSyntax(Group->Type).Base))
      Add(Name);
    verifyLater([=, this] { checkEmbeddedField(F.Ty, Group->Type); });
  }
  const Type *T = Types.getStruct(Fields);
  noteSize(T, E->Loc);
  return T;
}

const Signature *Checker::checkSignature(ast::FuncType *E, Func *Fn) {
  // Parameters share a block with the receiver and the type parameters.
  llvm::SmallDenseMap<StringRef, SourceLoc, 8> Seen;
  auto Claim = [&](StringRef Name, SourceLoc Loc) {
    auto [It, IsNew] = Seen.try_emplace(Name, Loc);
    if (IsNew || Name == "_" || Name.empty())
      return;
    report(Loc, diag::err_redeclared) << Name;
    report(It->second, diag::note_previous_declaration);
  };
  if (Fn) {
    for (const Type *T : Fn->TypeParams) {
      TypeName *Obj = cast<TypeParam>(T)->getObject();
      Seen.try_emplace(Obj->Name, Obj->Loc);
    }
    if (Fn->Recv)
      Claim(Fn->Recv->Name, Fn->Recv->Loc);
  }

  bool IsVariadic = false;
  auto CheckList = [&](ArrayRef<ast::Field *> Groups, Var::RoleKind Role) {
    SmallVector<const Type *> List;
    SmallVector<Var *> Vars;
    for (ast::Field *Group : Groups) {
      auto *Dots = dyn_cast<ast::Ellipsis>(Group->Type);
      const Type *T = checkValueType(Dots ? Dots->Elt : Group->Type);
      if (Dots && Role == Var::Param && Group == Groups.back() &&
          Group->Names.size() <= 1) {
        IsVariadic = true;
        T = Types.getSlice(T);
        record({Mode::Type, Dots, T});
      } else if (Dots) {
        report(Dots, diag::err_misplaced_dots);
      }
      List.append(std::max<size_t>(Group->Names.size(), 1), T);
      for (ast::Ident *Name : Group->Names) {
        Claim(Name->Name, Name->Loc);
        if (Fn)
          Vars.push_back(create<Var>(Name));
      }
      if (Fn && Group->Names.empty())
        Vars.push_back(create<Var>("", Group->Loc));
    }
    for (auto [V, T] : zip(Vars, List)) {
      V->Role = Role;
      V->Owner = Fn;
      V->Ty = T;
    }
    if (Fn)
      (Role == Var::Param ? Fn->Params : Fn->Results) = Types.copy(Vars);
    return List;
  };
  SmallVector<const Type *> Params = CheckList(E->Params, Var::Param);
  SmallVector<const Type *> Results = CheckList(E->Results, Var::Result);
  return Types.getSignature(Params, Results, IsVariadic);
}

bool Checker::checkTypeArgs(ExprList Exprs,
                            SmallVectorImpl<const Type *> &Args) {
  for (Expr *E : Exprs)
    Args.push_back(checkValueType(E));
  return !is_contained(Args, Types.getInvalid());
}

const Type *Checker::instantiateType(const Operand &Generic,
                                     ast::IndexExpr *E) {
  if (Generic && !Generic.isGeneric()) {
    report(E, diag::err_not_generic) << E->X;
    return Types.getInvalid();
  }
  SmallVector<const Type *> Args;
  if (!checkTypeArgs(E->Indices, Args) || !Generic)
    return Types.getInvalid();
  requireVersion(E->LBrack, 18, "instantiation");
  TypeList Params = cast<TypeName>(Generic.Obj)->TypeParams;
  if (Args.size() != Params.size()) {
    report(E, diag::err_type_arg_count) << (Args.size() > Params.size()) << E->X
                                        << Args.size() << Params.size();
    noteDeclaration(Generic.Obj);
    return Types.getInvalid();
  }
  verifyInstance(E->Loc, Params, Types.copy(Args), E->Indices);
  return Types.subst(Generic.Ty, {Params, Args});
}
