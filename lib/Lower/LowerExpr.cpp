//===- LowerExpr.cpp - Operands and operators -----------------------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;
using ast::Tok;
using llvm::SaveAndRestore;

/// Whether \p N may only be evaluated as the last thing in a statement.
static bool hasEffects(Node *N) {
  bool Found = false;
  ir::walk(N, [&](Node *Part) {
    Found |= Part->has(ir::WritesMemory);
    return !Found;
  });
  return Found;
}

Node *FunctionLowering::expr(const ast::Expr *E) {
  SaveAndRestore At(B.Loc, E->Loc);
  if (E->Value)
    return constant(E, typeOf(E));
  if (const ast::Ident *Name = namedBy(E))
    return name(Name);

  using Kind = ast::NodeKind;
  switch (E->Kind) {
  case Kind::ParenExpr:
    return expr(cast<ast::ParenExpr>(E)->X);
  case Kind::CompositeLit:
    return compositeLit(cast<ast::CompositeLit>(E), typeOf(E));
  case Kind::FuncLit: {
    const sema::Func *Fn = cast<ast::FuncLit>(E)->Obj;
    Function *F = M.makeLiteral(Cur->F, type(Fn->Ty));
    F->Loc = E->Loc;
    lowerBody(Fn, F);
    return B.function(F);
  }
  case Kind::SelectorExpr: {
    const auto *Select = cast<ast::SelectorExpr>(E);
    if (Select->Sel->Kind == sema::Selection::Field)
      return selectPath(expr(Select->X), Select->Sel->Path);
    if (Select->Sel->Kind == sema::Selection::MethodValue)
      return methodValue(Select);
    return B.function(
        P.methodAdapter(concrete(Select->X->Ty), concreteMethod(Select)));
  }
  case Kind::IndexExpr:
    if (const ast::SelectorExpr *Method = methodNamedBy(E))
      return expr(Method);
    return index(cast<ast::IndexExpr>(E));
  case Kind::SliceExpr:
    return ordered(slice(cast<ast::SliceExpr>(E)), E);
  case Kind::TypeAssertExpr:
    return ordered(B.expr(Op::IfaceAssert, typeOf(E),
                          expr(cast<ast::TypeAssertExpr>(E)->X)),
                   E);
  case Kind::CallExpr: {
    const auto *Call = cast<ast::CallExpr>(E);
    if (sema::getMode(Call->Fun) == sema::Mode::Type)
      return conversion(Call);
    Node *Result = call(Call);
    return hasEffects(Result) ? spill(Result) : ordered(Result, E);
  }
  case Kind::StarExpr:
    return B.deref(expr(cast<ast::StarExpr>(E)->X));
  case Kind::UnaryExpr:
    return unary(cast<ast::UnaryExpr>(E));
  case Kind::BinaryExpr:
    return binary(cast<ast::BinaryExpr>(E));
  default:
    llvm_unreachable("not a value");
  }
}

Node *FunctionLowering::exprAs(const ast::Expr *E, const Type *To) {
  Node *Value = expr(E);
  // gc copies a local struct or array into an interface before later calls.
  bool Early = Value->is(Op::LocalRef) && Value->Ty->isAggregate() &&
               To->is(TypeKind::Interface);
  Value = assignable(Value, To);
  return Early ? ordered(Value, E) : Value;
}

Node *FunctionLowering::condition(const ast::Expr *E) {
  beginFull(E);
  return finalExpr(E);
}

Node *FunctionLowering::tupleExpr(const ast::Expr *E, Values &Parts) {
  E = ast::unparen(E);
  SaveAndRestore At(B.Loc, E->Loc);
  auto WithOk = [&](const Type *Ty) { return M.Types.tuple({Ty, B.BoolTy}); };
  if (const auto *Call = dyn_cast<ast::CallExpr>(E))
    return call(Call);
  if (const auto *Index = dyn_cast<ast::IndexExpr>(E)) {
    Node *Get = index(Index);
    return B.expr(Op::MapLookup, WithOk(Get->Ty), Get->Ops);
  }
  if (const auto *Receive = dyn_cast<ast::UnaryExpr>(E)) {
    Node *Chan = finalExpr(Receive->X);
    return B.expr(Op::ChanRecvOk, WithOk(Chan->Ty->Elem), Chan);
  }
  const auto *Assert = cast<ast::TypeAssertExpr>(E);
  const Type *Ty = typeOf(Assert->Type);
  Node *Interface = pin(expr(Assert->X));
  Node *Ok = pin(holds(Interface, Ty), "ok");
  Node *Value = B.owned(B.expr(Op::IfaceValue, Ty, B.clone(Interface)));
  Parts = {B.expr(Op::Cond, Ty, {B.clone(Ok), Value, B.zero(Ty)}), Ok};
  return nullptr;
}

FunctionLowering::Values FunctionLowering::unpack(Node *Tuple) {
  Values Operands{Tuple}, Parts;
  for (const Type *Ty : Tuple->Ty->Members) {
    Local *Var = temporary(Ty);
    Operands.push_back(B.def(Var));
    Parts.push_back(B.local(Var));
  }
  emit(B.stmt(Op::Unpack, Operands));
  return Parts;
}

FunctionLowering::Values
FunctionLowering::exprList(ArrayRef<ast::Expr *> List) {
  Values Result;
  if (List.size() == 1 && isa<sema::TupleType>(List[0]->Ty)) {
    Node *Tuple = tupleExpr(List[0], Result);
    return Tuple ? unpack(Tuple) : Result;
  }
  for (const ast::Expr *E : List)
    Result.push_back(expr(E));
  return Result;
}

/// How \p E writes its constant, if that says more than the value.
static StringRef spellingOf(const ast::Expr *E) {
  if (const ast::Ident *Name = namedBy(E))
    return Name->Obj && Name->Obj->Pkg ? Name->Name : StringRef();
  const auto *Lit = dyn_cast<ast::BasicLit>(ast::unparen(E));
  if (Lit && (Lit->LitKind == Tok::Char ||
              (Lit->LitKind == Tok::Int && Lit->Spelling.size() > 1 &&
               Lit->Spelling[0] == '0')))
    return Lit->Spelling;
  return {};
}

Node *FunctionLowering::constant(const ast::Expr *E, const Type *Ty) {
  const sema::Constant *Value = E->Value;
  if (E->Ty->hasTypeParams() || Ty != typeOf(E))
    Value = P.S.convertConstant(Value, P.Decls.source(Ty)->getUnderlying());
  if (Ty->isComplex())
    return number(Ty, Value->getDouble(), Value->getImagDouble());
  ir::Constant C;
  if (Ty->is(TypeKind::Bool))
    C.Bits = Value->getBool();
  else if (Ty->is(TypeKind::String))
    C.Bytes = P.Decls.admitString(Value->getStringLength(), E->Loc)
                  ? Value->getString()
                  : StringRef();
  else if (Ty->isFloat())
    C.Float = Value->getDouble();
  else
    C.Bits = Value->getUint64();
  if (Ty->isInteger() || (Ty->isFloat() && namedBy(E)))
    C.Spelling = spellingOf(E);
  return B.constant(Ty, C);
}

Node *FunctionLowering::number(const Type *Ty, double Real, double Imag) {
  if (Ty->isComplex()) {
    const Type *Part =
        M.Types.basic(Ty->bits() == 64 ? TypeKind::Float32 : TypeKind::Float64);
    return B.expr(Op::ComplexMake, Ty,
                  {number(Part, Real, 0), number(Part, Imag, 0)});
  }
  ir::Constant C;
  C.Float = Real;
  return B.constant(Ty, C);
}

Node *FunctionLowering::name(const ast::Ident *E) {
  if (auto *Var = dyn_cast<sema::Var>(E->Obj))
    return variable(Var);
  if (isa<sema::Func>(E->Obj))
    return B.function(functionNamed(E));
  return B.zero(typeOf(E));
}

SmallVector<const sema::Type *, 4>
FunctionLowering::typeArgsOf(const ast::Ident *E) {
  SmallVector<const sema::Type *, 4> Args;
  for (const sema::Type *Arg : E->TypeArgs)
    Args.push_back(concrete(Arg));
  return Args;
}

Function *FunctionLowering::functionNamed(const ast::Ident *E) {
  return P.function(cast<sema::Func>(E->Obj), typeArgsOf(E));
}

Node *FunctionLowering::selectPath(Node *Operand, ArrayRef<unsigned> Path) {
  for (unsigned Index : Path)
    Operand = B.field(
        Operand->Ty->is(TypeKind::Pointer) ? B.deref(Operand) : Operand, Index);
  return Operand;
}

/// An index keeps its value, so that a panic can report it.
Node *FunctionLowering::asIndex(Node *Value) {
  bool Wide = Value->Ty->isUnsigned() && Value->Ty->bits() == 64 &&
              !Value->is(Op::Const);
  return convert(Value, Wide ? M.Types.basic(TypeKind::Uint) : B.IntTy);
}

Node *FunctionLowering::indexOperand(const ast::Expr *E) {
  if (!E)
    return B.none();
  return E->Value ? constant(E, B.IntTy) : asIndex(expr(E));
}

Node *FunctionLowering::index(const ast::IndexExpr *E) {
  Node *X = expr(E->X);
  B.Loc = E->LBrack;
  if (X->Ty->is(TypeKind::Map))
    return B.expr(Op::MapGet, X->Ty->Elem,
                  {X, exprAs(E->Indices[0], X->Ty->Key)});
  Node *Index = indexOperand(E->Indices[0]);
  if (X->Ty->is(TypeKind::String))
    return B.expr(Op::StringIndex, M.Types.basic(TypeKind::Uint8), {X, Index});
  if (X->Ty->is(TypeKind::Pointer))
    X = B.deref(X);
  return B.expr(X->Ty->is(TypeKind::Slice) ? Op::SliceIndex : Op::ArrayIndex,
                X->Ty->Elem, {X, Index});
}

Node *FunctionLowering::slice(const ast::SliceExpr *E) {
  Node *X = expr(E->X);
  B.Loc = E->LBrack;
  Node *Low = indexOperand(E->Low), *High = indexOperand(E->High);
  if (X->Ty->is(TypeKind::String))
    return B.expr(Op::StringSlice, X->Ty, {X, Low, High});
  if (X->Ty->is(TypeKind::Array))
    X = addressOf(X);
  return B.expr(Op::SliceSlice, typeOf(E),
                {X, Low, High, indexOperand(E->Max)});
}

Node *FunctionLowering::unary(const ast::UnaryExpr *E) {
  Node *X = expr(E->X);
  switch (E->Op) {
  case Tok::And:
    if (isa<ast::CompositeLit>(ast::unparen(E->X)))
      return B.expr(Op::New, typeOf(E), B.owned(X));
    return addressOf(X);
  case Tok::Arrow:
    return spill(B.expr(Op::ChanRecv, X->Ty->Elem, unspill(X)));
  case Tok::Not:
    return B.negate(X);
  case Tok::Sub:
    return B.expr(Op::Neg, X->Ty, X);
  case Tok::Xor:
    return B.expr(Op::BitNot, X->Ty, X);
  default:
    return X;
  }
}

Node *FunctionLowering::binary(const ast::BinaryExpr *E) {
  if (E->Op == Tok::LAnd || E->Op == Tok::LOr) {
    const Type *Ty = typeOf(E);
    Node *Left = assignable(finalExpr(E->X), Ty);
    Node *Result =
        logical(E->Op, Left, [&] { return assignable(finalExpr(E->Y), Ty); });
    return Result->is(Op::LocalRef) && Result->Var->Temporary
               ? Result
               : ordered(Result, E);
  }
  Node *X = isNil(E->X) ? nullptr : expr(E->X);
  Node *Y = isNil(E->Y) ? nullptr : expr(E->Y);
  B.Loc = E->OpLoc;
  return ast::isComparison(E->Op) ? compare(E->Op, X, Y, typeOf(E))
                                  : arithmetic(E->Op, X, Y);
}

static Op operationFor(Tok Operator) {
  switch (Operator) {
  case Tok::Add:
    return Op::Add;
  case Tok::Sub:
    return Op::Sub;
  case Tok::Mul:
    return Op::Mul;
  case Tok::Quo:
    return Op::Div;
  case Tok::Rem:
    return Op::Rem;
  case Tok::And:
    return Op::BitAnd;
  case Tok::Or:
    return Op::BitOr;
  case Tok::Xor:
    return Op::BitXor;
  case Tok::AndNot:
    return Op::BitClear;
  case Tok::Shl:
    return Op::Shl;
  case Tok::Shr:
    return Op::Shr;
  case Tok::Eql:
    return Op::Eq;
  case Tok::Neq:
    return Op::Ne;
  case Tok::Lss:
    return Op::Lt;
  case Tok::Leq:
    return Op::Le;
  case Tok::Gtr:
    return Op::Gt;
  case Tok::Geq:
    return Op::Ge;
  case Tok::LAnd:
    return Op::LogicalAnd;
  case Tok::LOr:
    return Op::LogicalOr;
  default:
    llvm_unreachable("not a binary operator");
  }
}

Node *FunctionLowering::arithmetic(Tok Operator, Node *X, Node *Y) {
  return B.expr(operationFor(Operator), X->Ty, {X, Y});
}

Node *FunctionLowering::compare(Tok Operator, Node *X, Node *Y,
                                const Type *Ty) {
  if (!X || !Y) {
    Node *Test = B.expr(Op::IsNil, Ty, X ? X : Y);
    return Operator == Tok::Eql ? Test : B.negate(Test);
  }
  if (X->Ty->Underlying != Y->Ty->Underlying) {
    // One is assignable to the other: to the interface with fewer methods, or
    // to the channel with a direction.
    auto IsWider = [](const Type *A, const Type *Other) {
      if (A->is(TypeKind::Interface))
        return !Other->is(TypeKind::Interface) ||
               A->Methods.size() < Other->Methods.size();
      return A->is(TypeKind::Chan) && Other->is(TypeKind::Chan) &&
             A->Dir != ir::ChanDir::Both;
    };
    if (IsWider(X->Ty, Y->Ty))
      Y = assignable(Y, X->Ty);
    else
      X = assignable(X, Y->Ty);
  }
  return B.expr(operationFor(Operator), Ty, {X, Y});
}

Node *FunctionLowering::logical(Tok Operator, Node *Left,
                                function_ref<Node *()> Right) {
  bool IsAnd = Operator == Tok::LAnd;
  Node *Result = nullptr;
  if (Left->is(Op::Const)) {
    // Code that a constant rules out is not reached.
    Result = (Left->Value->Bits != 0) == IsAnd ? Right() : Left;
    return hasEffects(Result) ? spill(Result) : Result;
  }

  Nodes Before = capture([&] { Result = Right(); });
  if (Before.empty()) {
    // Looking through a whole chain at each link would be quadratic.
    bool Effects =
        hasEffects(Result) ||
        (Left == LastLink.first ? LastLink.second : hasEffects(Left));
    Result = B.expr(operationFor(Operator), Left->Ty, {Left, Result});
    LastLink = {Result, Effects};
    return Effects ? spill(Result) : Result;
  }
  Local *Var = temporary(Left->Ty);
  emit(B.let(Var, Left));
  Before.push_back(B.set(B.local(Var), Result));
  emit(
      B.ifThen(IsAnd ? B.local(Var) : B.negate(B.local(Var)), B.block(Before)));
  return B.local(Var);
}

Node *FunctionLowering::holds(Node *Interface, const Type *Ty) {
  Node *Test = B.expr(Op::IfaceIs, B.BoolTy, Interface);
  Test->TypeArg = Ty;
  return Test;
}
