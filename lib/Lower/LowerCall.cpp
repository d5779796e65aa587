//===- LowerCall.cpp - Calls, method values, defer and go -----------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;

Node *FunctionLowering::call(const ast::CallExpr *E, CallUse Use) {
  llvm::SaveAndRestore At(B.Loc, E->LParen);
  const ast::Ident *Name = namedBy(E->Fun);
  if (const auto *Builtin = Name ? dyn_cast<sema::Builtin>(Name->Obj) : nullptr)
    return builtin(Builtin->ID, E);

  if (Name && isa<sema::Func>(Name->Obj)) {
    if (Name->Name == "TypeFor" &&
        Name->Obj->Pkg->Path == "internal/goscript") {
      Node *Descriptor = B.expr(Op::TypeDescriptor, typeOf(E));
      Descriptor->TypeArg = type(Name->TypeArgs[0]);
      P.addDynamicType(Descriptor->TypeArg);
      return Descriptor;
    }
    if (Name->Obj->Pkg->Path == "fmt" && Use != CallUse::Later)
      if (Node *Direct = formatDirectly(Name->Name, E, Use))
        return Direct;
    auto Call = [&](Function *Callee) {
      return B.call(Callee, arguments(E, Callee->Sig));
    };
    if (Name->Obj->Pkg->Path == "fmt" && Use == CallUse::Statement &&
        llvm::is_contained({"Print", "Printf", "Println"}, Name->Name))
      return P.printCall(Name->Name, Call);
    return Call(functionNamed(Name));
  }

  const auto *Select = methodNamedBy(E->Fun);
  if (Select && Select->Sel->Kind == sema::Selection::MethodValue) {
    BoundMethod Method = bind(expr(Select->X), concreteMethod(Select));
    return callMethod(Method, arguments(E, typeOf(Select)));
  }

  Node *Callee = expr(E->Fun);
  Values Operands = arguments(E, Callee->Ty);
  if (Callee->is(Op::FuncRef))
    return B.call(Callee->Func, Operands);
  Operands.insert(Operands.begin(), Callee);
  return B.expr(Op::CallValue, Callee->Ty->Result, Operands);
}

FunctionLowering::Values FunctionLowering::arguments(const ast::CallExpr *E,
                                                     const Type *Sig) {
  bool Packs = Sig->Variadic && !E->Dots.isValid();
  size_t Fixed = Sig->Members.size() - Packs;
  auto Wanted = [&](size_t I) {
    return I < Fixed ? Sig->Members[I] : Sig->Members.back()->Elem;
  };

  Values Args;
  if (E->Args.size() == 1) {
    for (Node *Value : exprList(E->Args))
      Args.push_back(B.owned(assignable(Value, Wanted(Args.size()))));
  } else {
    for (const ast::Expr *Arg : E->Args)
      Args.push_back(B.owned(exprAs(Arg, Wanted(Args.size()))));
  }
  if (Packs) {
    const Type *Slice = Sig->Members.back();
    Node *Rest =
        Args.size() == Fixed
            ? B.zero(Slice)
            : B.expr(Op::SliceLit, Slice, ArrayRef(Args).drop_front(Fixed));
    Args.truncate(Fixed);
    Args.push_back(Rest);
  }
  return Args;
}

/// What \p E selects in this instance.
sema::Selection FunctionLowering::concreteMethod(const ast::SelectorExpr *E) {
  sema::TypeContext &Types = P.S.getTypes();
  sema::Selection Method = *E->Sel;
  if (E->X->Ty->hasTypeParams())
    Method = Types.lookupFieldOrMethod(concrete(E->X->Ty), Method,
                                       /*Addressable=*/true);
  return E->Name->TypeArgs.empty()
             ? Method
             : Types.instantiateMethod(Method, typeArgsOf(E->Name));
}

FunctionLowering::BoundMethod
FunctionLowering::bind(Node *Operand, const sema::Selection &Method) {
  Node *Receiver = selectPath(Operand, Method.Path);
  if (!Method.Method) {
    const Selector *Sel = P.Decls.selector(Method, Method.Ty);
    P.addInterfaceCall(Receiver->Ty, Sel);
    return {Receiver, nullptr, Sel};
  }
  bool IsPointer = Receiver->Ty->is(TypeKind::Pointer);
  if (IsPointer != Method.Method->HasPointerRecv)
    Receiver = IsPointer ? B.deref(Receiver) : addressOf(Receiver);
  return {Receiver, P.function(Method.Method, Method.getTypeArgs())};
}

Node *FunctionLowering::callMethod(const BoundMethod &Method,
                                   ArrayRef<Node *> Args) {
  Values Operands{B.owned(Method.Receiver)};
  for (Node *Arg : Args)
    Operands.push_back(B.owned(Arg));
  if (Method.Func)
    return B.call(Method.Func, Operands);
  Node *Call = B.expr(Op::CallMethod, Method.Sel->Sig->Result, Operands);
  Call->Sel = Method.Sel;
  return Call;
}

Node *FunctionLowering::methodValue(const ast::SelectorExpr *E) {
  BoundMethod Method = bind(expr(E->X), concreteMethod(E));
  if (Method.Sel)
    Method.Receiver =
        B.expr(Op::NilCheck, Method.Receiver->Ty, Method.Receiver);
  Method.Receiver = pin(Method.Receiver, "receiver");

  Function *F = M.makeLiteral(Cur->F, typeOf(E));
  F->Loc = E->Name->Loc;
  F->Flags |= ir::Wrapper;
  synthesize(F, [&](Values Params) { returnCall(callMethod(Method, Params)); });
  return B.function(F);
}

void FunctionLowering::deferOrGo(Op Kind, const ast::CallExpr *E) {
  beginFull(E);
  Node *Call = call(E, CallUse::Later);
  // Selecting a method of a nil interface panics at once.
  if (Call->is(Op::CallMethod))
    Call->Ops[0] = B.expr(Op::NilCheck, Call->op(0)->Ty, Call->op(0));
  for (Node *&Operand : Call->Ops)
    if (!Operand->is(Op::FuncLit) && !Operand->is(Op::None))
      Operand = B.owned(pin(Operand));
  emit(B.stmt(Kind, Call));
}
