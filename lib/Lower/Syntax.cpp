//===- Syntax.cpp - Questions about checked syntax ------------------------===//

#include "Syntax.h"

using namespace goscript;
using namespace goscript::ast;
using namespace goscript::lowering;

bool lowering::isBlank(const Expr *E) {
  const auto *Name = dyn_cast<Ident>(unparen(E));
  return Name && Name->isBlank();
}

bool lowering::isNil(const Expr *E) {
  const auto *Name = dyn_cast<Ident>(unparen(E));
  return Name && isa_and_nonnull<sema::Nil>(Name->Obj);
}

const Ident *lowering::namedBy(const Expr *E) {
  E = unparen(E);
  if (const auto *Index = dyn_cast<IndexExpr>(E)) {
    const Ident *Name = namedBy(Index->X);
    return Name && isa_and_nonnull<sema::Func>(Name->Obj) ? Name : nullptr;
  }
  if (const auto *Selector = dyn_cast<SelectorExpr>(E))
    return Selector->Sel ? nullptr : Selector->Name;
  return dyn_cast<Ident>(E);
}

const SelectorExpr *lowering::methodNamedBy(const Expr *E) {
  E = unparen(E);
  if (const auto *Index = dyn_cast<IndexExpr>(E))
    E = unparen(Index->X);
  const auto *Selector = dyn_cast<SelectorExpr>(E);
  return Selector && Selector->Sel &&
                 Selector->Sel->Kind != sema::Selection::Field
             ? Selector
             : nullptr;
}

/// Whether \p Test holds for some part of \p N that is evaluated with it.
static bool anyEvaluated(const Node *N, function_ref<bool(const Expr *)> Test) {
  bool Found = false;
  inspect(N, [&](Node *Part) {
    const auto *E = dyn_cast<Expr>(Part);
    if (Found || !E)
      return !Found;
    if (E->Value || isa<FuncLit>(E) || sema::getMode(E) == sema::Mode::Type)
      return false;
    Found = Test(E);
    return !Found;
  });
  return Found;
}

static bool isCall(const Expr *E) {
  if (const auto *Unary = dyn_cast<UnaryExpr>(E))
    return Unary->Op == Tok::Arrow;
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || sema::getMode(Call->Fun) == sema::Mode::Type)
    return false;
  const Ident *Name = namedBy(Call->Fun);
  const auto *Builtin =
      Name ? dyn_cast_or_null<sema::Builtin>(Name->Obj) : nullptr;
  // These builtins change what the rest of an expression can see.
  return !Builtin ||
         llvm::is_contained({sema::BuiltinID::Append, sema::BuiltinID::Copy,
                             sema::BuiltinID::Recover},
                            Builtin->ID);
}

bool lowering::containsCall(const Node *N) { return anyEvaluated(N, isCall); }

SourceLoc lowering::lastCallIn(const Node *N) {
  SourceLoc Last;
  anyEvaluated(N, [&](const Expr *E) {
    if (isCall(E))
      Last = std::max(Last, E->Loc);
    return false;
  });
  return Last;
}

bool lowering::mayHaveEffects(const Expr *E) {
  return anyEvaluated(E, [](const Expr *Part) {
    if (const auto *Call = dyn_cast<CallExpr>(Part))
      return Call->Args.size() != 1 || !isNil(Call->Args[0]) || isCall(Call);
    if (const auto *Selector = dyn_cast<SelectorExpr>(Part))
      return Selector->Sel != nullptr;
    return isCall(Part) || isa<IndexExpr, SliceExpr, TypeAssertExpr, StarExpr,
                               BinaryExpr, KeyValueExpr>(Part);
  });
}

/// The variable that \p E is, or is a field or element of.
static const sema::Object *rootOf(const Expr *E) {
  E = unparen(E);
  if (const auto *Selector = dyn_cast<SelectorExpr>(E))
    return Selector->Sel && !Selector->Sel->Indirect ? rootOf(Selector->X)
                                                     : nullptr;
  if (const auto *Index = dyn_cast<IndexExpr>(E))
    return Index->X->Ty && Index->X->Ty->is(sema::TypeKind::Slice)
               ? nullptr
               : rootOf(Index->X);
  const auto *Name = dyn_cast<Ident>(E);
  return Name ? Name->Obj : nullptr;
}

/// The operand whose address \p N may take, or null.
static const Expr *addressedBy(const Node *N) {
  if (const auto *Unary = dyn_cast<UnaryExpr>(N))
    return Unary->Op == Tok::And ? Unary->X : nullptr;
  if (const auto *Slice = dyn_cast<SliceExpr>(N))
    return Slice->X->Ty->is(sema::TypeKind::Slice) || Slice->X->Ty->isString()
               ? nullptr
               : Slice->X;
  if (const auto *Selector = dyn_cast<SelectorExpr>(N))
    if (const sema::Selection *Sel = Selector->Sel)
      if (Sel->Method && Sel->Method->HasPointerRecv && !Sel->Indirect)
        return Selector->X;
  return nullptr;
}

BodyFacts::BodyFacts(const sema::Func *Fn) {
  bool Named = !Fn->Results.empty() && !Fn->Results.front()->Name.empty();
  auto NoteEscape = [&](const sema::Object *Obj) {
    ResultsEscape |= llvm::is_contained(Fn->Results, Obj);
  };
  SourceLoc LoopEnd;
  inspect(Fn->getBody(), [&](Node *N) {
    if (isa<FuncLit>(N)) {
      inspect(N, [&](Node *Inner) {
        if (const auto *Name = dyn_cast<Ident>(Inner))
          NoteEscape(Name->Obj);
        return true;
      });
      return false;
    }
    if (isa<ForStmt, RangeStmt>(N))
      LoopEnd = std::max(LoopEnd, N->End);
    else if (isa<DeferStmt>(N))
      Defers += N->Loc < LoopEnd ? 2 : 1;
    else if (const auto *Branch = dyn_cast<BranchStmt>(N);
             Branch && Branch->Op == Tok::Goto)
      Gotos.push_back(Branch);
    else if (const Expr *Operand = addressedBy(N))
      NoteEscape(rootOf(Operand));
    return Named || !isa<Expr>(N);
  });
  if (!Gotos.empty())
    Defers *= 2;
}
