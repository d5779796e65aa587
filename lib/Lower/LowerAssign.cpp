//===- LowerAssign.cpp - Assignments and variable declarations ------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;

FunctionLowering::Destination FunctionLowering::destination(const ast::Expr *E,
                                                            bool MayDeclare) {
  if (isBlank(E))
    return {};
  if (MayDeclare) {
    const sema::Object *Var = cast<ast::Ident>(ast::unparen(E))->Obj;
    if (Var->Loc == E->Loc)
      return {Var, nullptr, type(Var->Ty)};
  }
  Node *Place = expr(E);
  return {nullptr, Place, Place->Ty};
}

/// Whether \p N is cheap to evaluate twice, and reads well so.
static bool isSimple(const Node *N) {
  if (N->is(Op::Field) || N->is(Op::Deref) || N->is(Op::Convert))
    return isSimple(N->op(0));
  return N->is(Op::Const) || N->is(Op::LocalRef) || N->is(Op::GlobalRef);
}

/// Evaluates the pointers, slices, maps, indices and keys that locate \p Place.
void FunctionLowering::pinOperands(Node *Place, bool EvenSimple) {
  bool InsideFirst = Place->is(Op::Field) || Place->is(Op::ArrayIndex);
  if (InsideFirst)
    pinOperands(Place->op(0), EvenSimple);
  for (Node *&Operand : llvm::drop_begin(Place->Ops, InsideFirst))
    if (EvenSimple || !isSimple(Operand))
      Operand = pin(Operand);
}

void FunctionLowering::assign(const Destination &To, Node *Value) {
  if (!To.Ty)
    return discard(Value);
  Value = assignable(Value, To.Ty);
  if (To.Declared)
    emit(B.let(declare(To.Declared), B.owned(Value)));
  else if (To.Place->is(Op::MapGet))
    emit(B.stmt(Op::MapSet,
                {To.Place->op(0), B.owned(To.Place->op(1)), B.owned(Value)}));
  else
    store(To.Place, Value);
}

void FunctionLowering::assignAll(ArrayRef<Destination> To, Values From) {
  // No assignment may change what a later one reads.
  auto IsStore = [](const Destination &D) { return D.Place != nullptr; };
  if (To.size() > 1 && llvm::any_of(To, IsStore)) {
    for (const Destination &D :
         llvm::drop_begin(To, llvm::find_if(To, IsStore) - To.begin() + 1))
      if (D.Place)
        pinOperands(D.Place, /*EvenSimple=*/true);
    for (Node *&Value : From)
      Value = pin(Value);
  }
  for (auto [D, Value] : llvm::zip_equal(To, From))
    assign(D, Value);
}

/// Whether finding \p Place reads nothing that a call could change.
static bool isFixed(const Node *Place) {
  while (Place->is(Op::Field))
    Place = Place->op(0);
  return Place->is(Op::LocalRef) || Place->is(Op::GlobalRef);
}

void FunctionLowering::assignExprs(ArrayRef<Destination> To,
                                   ArrayRef<ast::Expr *> From) {
  if (To.size() == 1) {
    Node *Value = expr(From[0]);
    return assign(To[0], !To[0].Place || isFixed(To[0].Place) ? unspill(Value)
                                                              : Value);
  }

  Values Parts;
  if (From.size() > 1) {
    for (auto [D, E] : llvm::zip_equal(To, From))
      Parts.push_back(D.Ty ? exprAs(E, D.Ty) : expr(E));
    return assignAll(To, Parts);
  }
  Node *Tuple = tupleExpr(From[0], Parts);
  if (!Tuple)
    return assignAll(To, Parts);

  // New variables take their values straight from the tuple.
  Values Operands{Tuple};
  SmallVector<Destination, 4> Rest;
  for (auto [D, Ty] : llvm::zip_equal(To, Tuple->Ty->Members)) {
    if (!D.Ty) {
      Operands.push_back(B.none());
    } else if (D.Declared && D.Ty == Ty) {
      Operands.push_back(B.def(declare(D.Declared)));
    } else {
      Operands.push_back(B.def(temporary(Ty)));
      Parts.push_back(B.local(Operands.back()->Var));
      Rest.push_back(D);
    }
  }
  emit(B.stmt(Op::Unpack, Operands));
  assignAll(Rest, Parts);
}

void FunctionLowering::assignStmt(const ast::AssignStmt *S) {
  beginFull(S);
  if (ast::isCompoundAssign(S->Op))
    return update(S->Lhs[0], ast::getAssignOperator(S->Op), S->Rhs[0]);
  SmallVector<Destination, 2> To;
  for (const ast::Expr *E : S->Lhs)
    To.push_back(destination(E, S->Op == ast::Tok::Define));
  assignExprs(To, S->Rhs);
}

/// `Target op= Operand`, where a null operand is 1.
void FunctionLowering::update(const ast::Expr *Target, ast::Tok Operator,
                              const ast::Expr *Operand) {
  Destination To = destination(Target, /*MayDeclare=*/false);
  Node *Value = nullptr;
  if (Operand)
    Value = expr(Operand);
  else if (To.Ty->isInteger())
    Value = B.integer(To.Ty, 1);
  else
    Value = number(To.Ty, 1, 0);
  pinOperands(To.Place, /*EvenSimple=*/false);
  assign(To, arithmetic(Operator, B.clone(To.Place), Value));
}

void FunctionLowering::declStmt(const ast::GenDecl *Decl) {
  if (Decl->Keyword != ast::Tok::Var)
    return;
  for (const ast::Spec *Any : Decl->Specs) {
    const auto *Spec = cast<ast::ValueSpec>(Any);
    if (Decl->IsGrouped)
      comments(Spec->Doc);
    B.Loc = Spec->Loc;
    beginFull(Spec);
    SmallVector<Destination, 2> To;
    for (const ast::Ident *Name : Spec->Names)
      To.push_back(destination(Name, /*MayDeclare=*/true));
    if (!Spec->Values.empty())
      assignExprs(To, Spec->Values);
    else
      for (const Destination &D : To)
        if (D.Ty)
          assign(D, B.zero(D.Ty));
    if (Decl->IsGrouped)
      comments(Spec->Trailing, /*Trailing=*/true);
  }
}
