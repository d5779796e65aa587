//===- LowerFunction.cpp - Bodies, variables, temporaries and results -----===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;
using llvm::SaveAndRestore;

ArrayRef<const Type *> lowering::resultTypes(const Type *Sig) {
  if (Sig->Result->isVoid() || Sig->Result->is(TypeKind::Tuple))
    return Sig->Result->Members;
  return Sig->Result;
}

Node *lowering::initGlobal(ir::Builder &B, Global *G, Node *Value) {
  Node *Init = B.stmt(Op::GlobalInit, Value);
  Init->Glob = G;
  return Init;
}

const sema::Type *FunctionLowering::concrete(const sema::Type *T) const {
  return T->hasTypeParams() ? P.S.getTypes().subst(T, Instance) : T;
}

FunctionLowering::Nodes FunctionLowering::capture(function_ref<void()> Emit) {
  Nodes Statements;
  SaveAndRestore Redirect(Out, &Statements);
  SaveAndRestore KeepLoc(B.Loc);
  Emit();
  return Statements;
}

//===----------------------------------------------------------------------===//
// Variables and temporaries
//===----------------------------------------------------------------------===//

Local *FunctionLowering::declare(const sema::Object *Var) {
  return Locals[Var] = M.makeLocal(Cur->F, Var->Name, type(Var->Ty), Var->Loc);
}

Local *FunctionLowering::temporary(const Type *Ty, StringRef Hint) {
  Local *Var = M.makeLocal(Cur->F, Hint, Ty);
  Var->Temporary = true;
  return Var;
}

Node *FunctionLowering::variable(sema::Var *Var) {
  if (Var->IsPackageLevel)
    return B.global(P.global(Var));
  Local *L = Locals.lookup(Var);
  if (!L) {
    // Results that a function literal uses are declared from the start.
    Frame &Source = *Cur->Source;
    L = result(Source, llvm::find(Source.Fn->Results, Var) -
                           Source.Fn->Results.begin());
  }
  Used.insert(L);
  if (L->Owner != Cur->F)
    Escaping.insert(L);
  return B.local(L);
}

Local *FunctionLowering::result(Frame &Source, unsigned Index) {
  Local *&L = Source.Results[Index];
  if (L)
    return L;
  SaveAndRestore InSource(Cur, &Source);
  const sema::Var *Var = Source.Fn->Results[Index];
  SaveAndRestore At(B.Loc, Var->Loc);
  L = declare(Var);
  if (Var->Name.empty() || Var->isBlank())
    L->Name = "result";
  Source.Prologue.push_back(B.let(L, B.zero(L->Ty)));
  return L;
}

Node *FunctionLowering::spill(Node *Value) {
  Local *Var = temporary(Value->Ty);
  emit(B.let(Var, B.owned(Value)));
  return LastSpill = B.local(Var);
}

Node *FunctionLowering::unspill(Node *Value) {
  if (Value != LastSpill || Out->empty() || !Out->back()->is(Op::Let) ||
      Out->back()->Var != Value->Var)
    return Value;
  Value = Out->back()->op(0);
  Out->pop_back();
  return Value;
}

Node *FunctionLowering::ordered(Node *Value, const ast::Expr *E) {
  return E->End <= LastCall && !Value->is(Op::Const) ? spill(Value) : Value;
}

Node *FunctionLowering::pin(Node *Value, StringRef Hint) {
  if (Value->is(Op::Const) || Value->is(Op::FuncRef) ||
      (Value->is(Op::Zero) && !Value->Ty->isAggregate()))
    return Value;
  if (!Value->is(Op::LocalRef) || !Value->Var->Temporary)
    Value = spill(Value);
  if (Value->Var->Name.empty())
    Value->Var->Name = Hint;
  LastSpill = nullptr;
  return Value;
}

void FunctionLowering::discard(Node *Value) {
  bool Matters = false;
  ir::walk(Value, [&](Node *Part) {
    Matters |= Part->has(ir::MayPanic) || Part->has(ir::WritesMemory);
    return !Matters;
  });
  if (Matters)
    emit(Value);
}

Node *FunctionLowering::addressOf(Node *Place) {
  if (const Local *Root = rootLocal(Place))
    Escaping.insert(Root);
  return B.addressOf(Place);
}

void FunctionLowering::store(Node *Place, Node *Value) {
  if (const Local *Root = rootLocal(Place))
    Assigned.insert(Root);
  emit(B.set(Place, Value));
}

//===----------------------------------------------------------------------===//
// Bodies
//===----------------------------------------------------------------------===//

void FunctionLowering::lowerBody(const sema::Func *Fn, Function *F) {
  Frame Self;
  Self.F = F;
  Self.Fn = Fn;
  Self.Facts = BodyFacts(Fn);
  Self.Results.resize(Fn->Results.size());
  SaveAndRestore Enter(Cur, &Self);
  SaveAndRestore KeepOrder(LastCall);
  SaveAndRestore At(B.Loc, F->Loc);

  if (Fn->Recv)
    F->Params.push_back(declare(Fn->Recv));
  for (const sema::Var *Param : Fn->Params)
    F->Params.push_back(declare(Param));

  // Deferred calls may change results that escape. And with two of them, one
  // may recover from a panic of the other, after the results were set.
  const BodyFacts &Facts = Self.Facts;
  if (!Fn->Results.empty() && Facts.Defers > (Facts.ResultsEscape ? 0U : 1U))
    Self.Exit = M.makeLabel("body");
  if (Self.Exit || Facts.ResultsEscape)
    for (unsigned I = 0; I != Fn->Results.size(); ++I)
      result(Self, I);

  const ast::BlockStmt *Syntax = Fn->getBody();
  Nodes Body = capture([&] { statements(Syntax->List, Syntax->EndComments); });
  if (Facts.Defers) {
    if (!Body.empty() && Body.back()->is(Op::Break) &&
        Body.back()->Target == Self.Exit)
      Body.pop_back();
    Body = capture([&] {
      Node *Scope = B.block(Body);
      if (Self.Exit)
        Scope = B.block(B.labelled(Op::Block, Self.Exit, Body));
      emit(B.stmt(Op::DeferScope, Scope));
      if (Fn->Results.empty())
        return;
      B.Loc = Syntax->RBrace;
      Self.Exit = nullptr;
      returnResults();
    });
  }
  Body.insert(Body.begin(), Self.Prologue.begin(), Self.Prologue.end());
  F->Body = B.block(Body);
}

void FunctionLowering::synthesize(Function *F,
                                  function_ref<void(Values)> Emit) {
  Frame Self;
  Self.F = F;
  SaveAndRestore Enter(Cur, &Self);
  SaveAndRestore At(B.Loc, F->Loc);
  Values Params;
  for (auto [I, Ty] : llvm::enumerate(F->Sig->Members)) {
    bool IsReceiver = F->Receiver && I == 0;
    std::string Name =
        IsReceiver ? "self" : "arg" + std::to_string(I + !F->Receiver);
    F->Params.push_back(M.makeLocal(F, Name, Ty));
    Params.push_back(B.local(F->Params.back()));
  }
  F->Body = block([&] { Emit(Params); });
}

void FunctionLowering::lowerAdapter(Function *F,
                                    const sema::Selection &Method) {
  synthesize(F, [&](Values Params) {
    if (Method.Method && Method.Path.empty()) {
      // A value method, through a pointer.
      const ir::TypeDecl *Decl = F->Receiver->Elem->Decl;
      const ir::Package *Pkg = Decl->Home->Pkg;
      std::string Name =
          Decl->Name.str() + (Decl->TypeArgs.empty() ? "" : "[...]");
      Node *Panic =
          B.call(P.helper("runtime", "panicwrap"),
                 {B.string(Pkg->Name == "main" ? Pkg->Name : Pkg->Path),
                  B.string(Name), B.string(Method.Name)});
      emit(B.ifThen(B.expr(Op::IsNil, B.BoolTy, B.clone(Params[0])),
                    B.block(Panic)));
    }
    BoundMethod Bound = bind(Params[0], Method);
    returnCall(callMethod(Bound, ArrayRef(Params).drop_front()));
  });
}

bool FunctionLowering::lowerForwarder(Function *F, Function *Target) {
  auto Alike = [](const Type *A, const Type *B) {
    return A->Underlying == B->Underlying;
  };
  auto AllAlike = [&](ArrayRef<const Type *> A, ArrayRef<const Type *> B) {
    return std::equal(A.begin(), A.end(), B.begin(), B.end(), Alike);
  };
  if (!AllAlike(F->Sig->Members, Target->Sig->Members) ||
      !AllAlike(resultTypes(F->Sig), resultTypes(Target->Sig)))
    return false;
  F->Flags |= ir::Wrapper;
  synthesize(F, [&](Values Params) {
    for (auto [Param, Ty] : llvm::zip(Params, Target->Sig->Members))
      Param = B.owned(assignable(Param, Ty));
    Node *Call = B.call(Target, Params);
    if (Call->Ty == F->Sig->Result)
      return returnCall(Call);
    returnValues(Call->Ty->is(TypeKind::Tuple) ? unpack(Call) : Values{Call});
  });
  return true;
}

FunctionLowering::Nodes
FunctionLowering::lowerInitializer(const sema::Initializer &Init,
                                   const ir::File *Home, bool First) {
  Function Placeholder;
  Placeholder.Home = Home;
  Frame Self;
  Self.F = &Placeholder;
  SaveAndRestore Enter(Cur, &Self);
  B.Loc = Init.Lhs.front()->Loc;
  return capture([&] {
    beginFull(Init.Init);
    if (First && !Init.Lhs.front()->isBlank()) {
      Global *G = P.global(Init.Lhs.front());
      emit(initGlobal(B, G, B.owned(exprAs(Init.Init, G->Ty))));
      return;
    }
    SmallVector<Destination, 2> To;
    for (sema::Var *Var : Init.Lhs)
      To.push_back(Var->isBlank()
                       ? Destination()
                       : Destination{nullptr, variable(Var), type(Var->Ty)});
    assignExprs(To, Init.Init);
  });
}

//===----------------------------------------------------------------------===//
// Results
//===----------------------------------------------------------------------===//

void FunctionLowering::returnCall(Node *Call) {
  emit(Call->Ty->isVoid() ? Call : B.stmt(Op::Return, Call));
}

void FunctionLowering::returnValues(ArrayRef<Node *> Results) {
  Values Owned;
  for (auto [Value, Ty] : llvm::zip_equal(Results, resultTypes(Cur->F->Sig)))
    Owned.push_back(B.owned(assignable(Value, Ty)));
  if (Owned.size() > 1)
    Owned = {B.expr(Op::TupleMake, Cur->F->Sig->Result, Owned)};
  emit(B.stmt(Op::Return, Owned));
}

/// Returns what the result variables hold.
void FunctionLowering::returnResults() {
  if (Cur->Exit)
    return emit(B.labelled(Op::Break, Cur->Exit));
  Values Results;
  for (auto [I, Var] : llvm::enumerate(Cur->Fn->Results)) {
    // Only a name can give a variable a value later in the source.
    bool Zero = !Cur->Results[I] && (Var->Name.empty() || Var->isBlank());
    Results.push_back(Zero ? B.zero(type(Var->Ty)) : B.local(result(*Cur, I)));
  }
  returnValues(Results);
}

void FunctionLowering::returnStmt(const ast::ReturnStmt *S) {
  Frame &Source = *Cur->Source;
  beginFull(S);
  if (S->Results.empty() || Cur != &Source || Source.Exit ||
      Source.Facts.ResultsEscape) {
    SmallVector<Destination, 2> To;
    for (unsigned I = 0; !S->Results.empty() && I != Source.Results.size();
         ++I) {
      Local *Var = result(Source, I);
      To.push_back({nullptr, B.local(Var), Var->Ty});
    }
    if (!To.empty())
      assignExprs(To, S->Results);
    return leaveTo(&Source, [this] { returnResults(); });
  }

  ArrayRef<const Type *> Types = resultTypes(Cur->F->Sig);
  if (Types.size() == 1)
    return returnValues(finalExpr(S->Results[0]));
  Values Results;
  if (S->Results.size() > 1) {
    for (auto [E, Ty] : llvm::zip(S->Results, Types))
      Results.push_back(exprAs(E, Ty));
  } else if (Node *Call = tupleExpr(S->Results[0], Results)) {
    if (Call->Ty == Cur->F->Sig->Result)
      return returnCall(Call);
    Results = unpack(Call);
  }
  returnValues(Results);
}
