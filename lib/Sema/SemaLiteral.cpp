//===- SemaLiteral.cpp - Composite literals -------------------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

void Checker::useElements(ExprList Elts) {
  for (Expr *E : Elts) {
    auto *Pair = dyn_cast<ast::KeyValueExpr>(E);
    // A name that is not in scope may be a field's.
    auto *Name = Pair ? dyn_cast<ast::Ident>(Pair->Key) : nullptr;
    if (Object *Obj = Name ? lookup(Name->Name) : nullptr)
      Obj->IsUsed = true;
    useExprs({Pair && !Name ? Pair->Key : nullptr, Pair ? Pair->Val : E});
  }
}

Operand Checker::checkElement(Expr *E, const Type *T, Use U) {
  Operand X = isa<ast::CompositeLit>(E) ? checkRaw(E, T) : checkExprFor(E, T);
  assign(X, T, U);
  return X;
}

Operand Checker::checkCompositeLit(ast::CompositeLit *E, const Type *Hint) {
  auto *Open = dyn_cast_or_null<ast::ArrayType>(E->Type);
  if (Open && isa_and_nonnull<ast::Ellipsis>(Open->Len)) {
    const Type *Elem = checkValueType(Open->Elt);
    const Type *T = Types.getArray(Elem, checkIndexedLit(E, Elem, INT64_MAX));
    record({Mode::Type, Open, T});
    noteSize(T, E->Loc);
    return {Mode::Value, E, T};
  }

  const Type *T = E->Type ? checkType(E->Type) : Hint;
  if (!T) {
    report(E, diag::err_literal_needs_type);
    T = Types.getInvalid();
  }
  const Type *Base = T, *Core = Types.getCoreType(T);
  if (auto *Ptr = dyn_cast_or_null<PointerType>(Core); Ptr && !E->Type)
    Core = Types.getCoreType(Base = Ptr->Elem);

  if (auto *Struct = dyn_cast_or_null<StructType>(Core)) {
    checkStructLit(E, Base, Struct);
  } else if (auto *Array = dyn_cast_or_null<ArrayType>(Core)) {
    checkIndexedLit(E, Array->Elem, Array->Len);
  } else if (auto *Slice = dyn_cast_or_null<SliceType>(Core)) {
    int64_t Len = checkIndexedLit(E, Slice->Elem, INT64_MAX);
    if (Len > int64_t(E->Elts.size()))
      noteSize(Types.getArray(Slice->Elem, Len), E->Loc);
  } else if (auto *Map = dyn_cast_or_null<MapType>(Core)) {
    checkMapLit(E, Map);
  } else {
    if (!Base->isInvalid())
      report(E, diag::err_literal_type) << T;
    useElements(E->Elts);
    return {};
  }
  return {Mode::Value, E, T};
}

void Checker::checkStructLit(ast::CompositeLit *E, const Type *T,
                             const StructType *Struct) {
  if (E->Elts.empty())
    return;
  ArrayRef<Field> Fields = Struct->Fields;
  bool IsKeyed = isa<ast::KeyValueExpr>(E->Elts[0]);
  // By the field of Struct that they are or lie in.
  SmallVector<SmallVector<const Var *, 1>, 8> Given(Fields.size());
  for (auto [Position, Elt] : enumerate(E->Elts)) {
    auto *Pair = dyn_cast<ast::KeyValueExpr>(Elt);
    if (IsKeyed != (Pair != nullptr)) {
      report(Elt, diag::err_mixed_struct_literal);
      return useElements(E->Elts.drop_front(Position));
    }
    if (!IsKeyed && Position == Fields.size()) {
      report(Elt, diag::err_struct_value_count) << true << T << Fields.size();
      return useElements(E->Elts.drop_front(Position));
    }

    if (!IsKeyed) {
      const Field &F = Fields[Position];
      Operand X = checkExprFor(Elt, F.Ty);
      if (F.Pkg && F.Pkg != Env.File->Pkg)
        report(Elt, diag::err_unexported_field) << F.Name << T;
      else
        assign(X, F.Ty, Use::Element);
      continue;
    }

    const Var *F = checkFieldKey(Pair->Key, T, Struct);
    Operand X = checkExprFor(Pair->Val, F ? F->Ty : Types.getInvalid());
    if (!F)
      continue;
    assign(X, F->Ty, Use::Element);
    checkFieldOverlap(F, Given[F->Path[0]]);
    Given[F->Path[0]].push_back(F);
  }
  if (!IsKeyed && E->Elts.size() < Fields.size())
    report(E->RBrace, diag::err_struct_value_count)
        << false << T << Fields.size();
}

Var *Checker::checkFieldKey(Expr *Key, const Type *T,
                            const StructType *Struct) {
  auto *Name = dyn_cast<ast::Ident>(Key);
  if (!Name) {
    report(Key, diag::err_field_key) << Key;
    return nullptr;
  }
  LookupResult R = Types.lookupFieldOrMethod(Struct, getMemberName(Name->Name));
  if (R.Status == LookupResult::Ambiguous) {
    report(Key, diag::err_ambiguous_selector) << Name->Name << T;
  } else if (!R || R.Kind != Selection::Field) {
    if (reportNewerMember(T, Name))
      return nullptr;
    report(Key, diag::err_unknown_field) << T << Name->Name;
    suggestMember(Struct, Name, /*FieldsOnly=*/true);
  } else if (R.Indirect) {
    report(Key, diag::err_key_behind_pointer) << Name->Name << T;
  } else if (R.Path.size() == 1 ||
             requireVersion(Key->Loc, 27, "a promoted field as a key")) {
    Var *Field = create<Var>(Name);
    Field->Role = Var::Field;
    Field->Path = R.Path;
    Field->Ty = R.Ty;
    return Field;
  }
  return nullptr;
}

void Checker::checkFieldOverlap(const Var *Field,
                                ArrayRef<const Var *> Earlier) {
  for (const Var *Old : Earlier) {
    const Var *Outer = Old, *Inner = Field;
    if (Outer->Path.size() > Inner->Path.size())
      std::swap(Outer, Inner);
    if (Inner->Path.take_front(Outer->Path.size()) != Outer->Path)
      continue;
    if (Inner->Path == Outer->Path)
      report(Field->Loc, diag::err_duplicate_element) << "field" << Field->Name;
    else
      report(Field->Loc, diag::err_overlapping_keys)
          << Outer->Name << Inner->Name;
    report(Old->Loc, diag::note_previous_use);
    return;
  }
}

SourceLoc ConstantSet::insert(const Operand &X) {
  auto [It, IsNew] = Seen.try_emplace({X.Ty, X.Val->getKey()}, X.getLoc());
  return IsNew ? SourceLoc() : It->second;
}

void Checker::checkMapLit(ast::CompositeLit *E, const MapType *Map) {
  ConstantSet Keys;
  for (Expr *Elt : E->Elts) {
    auto *Pair = dyn_cast<ast::KeyValueExpr>(Elt);
    if (!Pair) {
      report(Elt, diag::err_missing_key);
      useExprs(Elt);
      continue;
    }
    Operand Key = checkElement(Pair->Key, Map->Key, Use::MapKey);
    if (Key.isConstant() && isStrict())
      if (SourceLoc Old = Keys.insert(Key)) {
        report(Key, diag::err_duplicate_element) << "key" << Key.Val;
        report(Old, diag::note_previous_use);
      }
    checkElement(Pair->Val, Map->Elem, Use::Element);
  }
}

int64_t Checker::checkIndexedLit(ast::CompositeLit *E, const Type *Elem,
                                 int64_t Len) {
  bool HasKeys = any_of(E->Elts, llvm::IsaPred<ast::KeyValueExpr>);
  std::map<int64_t, SourceLoc> Given;
  int64_t Index = 0, Needed = 0;
  for (Expr *Elt : E->Elts) {
    auto *Pair = dyn_cast<ast::KeyValueExpr>(Elt);
    bool IsValid = Index < Len;
    if (int64_t Key; Pair) {
      IsValid = checkIndexValue(Pair->Key, Len - 1, Key);
      if (IsValid && Key < 0)
        report(Pair->Key, diag::err_index_not_constant) << Pair->Key;
      IsValid &= Key >= 0;
      Index = IsValid ? Key : Index;
    } else if (!IsValid) {
      report(Elt, diag::err_index_out_of_range) << Index;
    }
    if (IsValid && HasKeys)
      if (auto [It, IsNew] = Given.try_emplace(Index, Elt->Loc); !IsNew) {
        report(Elt, diag::err_duplicate_element) << "index" << Index;
        report(It->second, diag::note_previous_use);
      }
    Index += Index < INT64_MAX;
    Needed = std::max(Needed, Index);
    checkElement(Pair ? Pair->Val : Elt, Elem, Use::Element);
  }
  return Needed;
}
