//===- LowerLoop.cpp - For statements, except those over functions --------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;

/// Before Go 1.22, all iterations have the same variables.
bool FunctionLowering::sharesLoopVariables() const {
  return Cur->Source->Fn->GoVersion < 22;
}

void FunctionLowering::forStmt(const ast::ForStmt *S, Breakable &Self) {
  Nodes Init = capture([&] {
    if (S->Init)
      stmt(S->Init);
  });
  Node *Condition = B.none();
  Nodes Body = capture([&] {
    if (!S->Cond)
      return;
    Condition = condition(S->Cond);
    if (!Out->empty())
      emit(B.ifThen(B.negate(std::exchange(Condition, B.none())),
                    B.block(B.labelled(Op::Break, labelOf(Self)))));
  });
  size_t TestSize = Body.size();
  Node *Post = block([&] {
    if (S->Post)
      stmt(S->Post);
  });
  within(Self, [&] { llvm::append_range(Body, blockStmt(S->Body)->Ops); });
  Node *Loop =
      B.labelled(Op::Loop, Self.Target, {Condition, B.block(Body), Post});

  const auto *Assign = dyn_cast_or_null<ast::AssignStmt>(S->Init);
  bool Declares = Assign && Assign->Op == ast::Tok::Define;
  if (Declares && !sharesLoopVariables())
    renewEachIteration(Init, Loop, TestSize);
  Init.push_back(Loop);
  if (Declares)
    emit(B.block(Init));
  else
    llvm::append_range(*Out, Init);
}

namespace {
/// What some code does with a variable.
struct Uses {
  bool Escapes = false, MayChange = false;

  void add(Node *Code, const Local *Var, bool InLiteral = false) {
    ir::walk(Code, [&](Node *N) {
      if (N->is(Op::FuncLit))
        add(N->Func->Body, Var, true);
      else if (N->is(Op::LocalRef) && N->Var == Var)
        Escapes |= InLiteral;
      else if (N->is(Op::Set) && rootLocal(N->op(0)) == Var)
        MayChange = true;
      else if (N->is(Op::AddrOf) && rootLocal(N->op(0)) == Var)
        Escapes = MayChange = true;
      return true;
    });
  }
};
} // namespace

/// Gives each iteration its own copy of the variables that escape. A carrier
/// takes their values from one iteration to the next. The first \p TestSize
/// statements of the body are the condition.
void FunctionLowering::renewEachIteration(Nodes &Init, Node *Loop,
                                          size_t TestSize) {
  Node *&Condition = Loop->Ops[0], *&Post = Loop->Ops[2];
  Node *Test = B.block(Loop->op(1)->Ops.take_front(TestSize));
  Nodes Body = Loop->op(1)->Ops.drop_front(TestSize).vec();
  Node *Header = B.block({Condition, Test, Post});

  DenseMap<const Local *, Local *> Carriers;
  Nodes Enter, Leave;
  Uses InHeader;
  SmallVector<Local *, 2> Renewed;
  ir::walk(B.block(Init), [&](Node *N) {
    if ((N->is(Op::Let) || N->is(Op::Def)) && Escaping.contains(N->Var)) {
      Renewed.push_back(N->Var);
      InHeader.add(Header, N->Var);
      N->Var = Carriers[Renewed.back()] = temporary(N->Var->Ty, N->Var->Name);
    }
    return true;
  });
  if (Renewed.empty())
    return;
  for (Local *Var : Renewed) {
    Enter.push_back(B.let(Var, B.owned(B.local(Carriers[Var]))));
    Uses InBody;
    InBody.add(Loop->op(1), Var);
    if (InBody.MayChange || InHeader.Escapes)
      Leave.push_back(B.set(B.local(Carriers[Var]), B.local(Var)));
  }

  if (!Leave.empty()) {
    Node *Inner = B.labelled(Op::Block, M.makeLabel("iteration"), Body);
    ir::walk(Inner, [&](Node *N) {
      if (N->is(Op::Continue) && N->Target == Loop->Target) {
        N->Kind = Op::Break;
        N->Target = Inner->Target;
      }
      return true;
    });
    Body = {Inner};
  }

  Nodes Start;
  if (!InHeader.Escapes) {
    ir::walk(Header, [&](Node *N) {
      if (N->is(Op::LocalRef) && Carriers.contains(N->Var))
        N->Var = Carriers[N->Var];
      return true;
    });
    Start = Test->Ops.vec();
    llvm::append_range(Start, Enter);
  } else {
    // The post statement and the condition belong to the new iteration.
    if (!Loop->Target)
      Loop->Target = M.makeLabel();
    Local *Started = temporary(B.BoolTy, "started");
    Init.push_back(B.let(Started, B.boolean(false)));
    Start = Enter;
    Start.push_back(
        B.ifThen(B.local(Started), std::exchange(Post, B.block({}))));
    Start.push_back(B.set(B.local(Started), B.boolean(true)));
    llvm::append_range(Start, Test->Ops);
    if (!Condition->is(Op::None))
      Start.push_back(B.ifThen(B.negate(std::exchange(Condition, B.none())),
                               B.block(B.labelled(Op::Break, Loop->Target))));
  }
  llvm::append_range(Start, Body);
  llvm::append_range(Start, Leave);
  Loop->Ops[1] = B.block(Start);
}

//===----------------------------------------------------------------------===//
// Range
//===----------------------------------------------------------------------===//

static const ast::Expr *rangeOperand(const ast::RangeStmt *S,
                                     unsigned Position) {
  const ast::Expr *E = Position ? S->Val : S->Key;
  return E && !isBlank(E) ? E : nullptr;
}

static const sema::Object *declaredBy(const ast::RangeStmt *S,
                                      unsigned Position) {
  const ast::Expr *E = rangeOperand(S, Position);
  return E && S->IsDefine ? cast<ast::Ident>(E)->Obj : nullptr;
}

void FunctionLowering::rangeStmt(const ast::RangeStmt *S, Breakable &Self) {
  const Type *Ty = typeOf(S->X);
  if (Ty->is(TypeKind::Map))
    rangeMap(S, Self);
  else if (Ty->is(TypeKind::Chan))
    rangeChan(S, Self);
  else if (Ty->is(TypeKind::Func))
    rangeFunc(S, Self);
  else
    rangeIndexed(S, Ty, Self);
}

FunctionLowering::Nodes FunctionLowering::rangeBody(const ast::RangeStmt *S,
                                                    Breakable &Self) {
  for (unsigned Position : {0, 1})
    if (const sema::Object *Var = declaredBy(S, Position))
      declare(Var);
  return capture([&] {
    within(Self, [&] { statements(S->Body->List, S->Body->EndComments); });
  });
}

Local *FunctionLowering::rangeVariable(const ast::RangeStmt *S,
                                       unsigned Position) {
  Local *Var = Locals.lookup(declaredBy(S, Position));
  return Var && !(sharesLoopVariables() && Escaping.contains(Var)) ? Var
                                                                   : nullptr;
}

Local *FunctionLowering::rangeTarget(const ast::RangeStmt *S, unsigned Position,
                                     const Type *Ty, Node *&Pending) {
  if (!rangeOperand(S, Position))
    return nullptr;
  if (Local *Var = rangeVariable(S, Position))
    return Var;
  Pending = B.local(temporary(Ty));
  return Pending->Var;
}

FunctionLowering::Nodes FunctionLowering::bindRange(const ast::RangeStmt *S,
                                                    Node *Key, Node *Value) {
  Nodes *BeforeLoop = Out;
  return capture([&] {
    SmallVector<Destination, 2> To;
    Values From;
    LastCall = {};
    for (auto [Position, Given] : llvm::enumerate(std::array{Key, Value})) {
      if (!Given || !rangeOperand(S, Position))
        continue;
      if (Local *Var = rangeVariable(S, Position)) {
        emit(B.let(Var, B.owned(assignable(Given, Var->Ty))));
      } else if (Local *Shared = Locals.lookup(declaredBy(S, Position))) {
        BeforeLoop->push_back(B.let(Shared, B.zero(Shared->Ty)));
        store(B.local(Shared), assignable(Given, Shared->Ty));
      } else {
        To.push_back(
            destination(rangeOperand(S, Position), /*MayDeclare=*/false));
        From.push_back(Given);
      }
    }
    assignAll(To, From);
  });
}

/// Over an integer, string, slice, array or pointer to an array.
void FunctionLowering::rangeIndexed(const ast::RangeStmt *S, const Type *Ty,
                                    Breakable &Self) {
  const Type *Array = Ty->is(TypeKind::Pointer) ? Ty->Elem : Ty;
  bool WantsValue = rangeOperand(S, 1) != nullptr;
  Node *Subject = nullptr;
  Op Element = Ty->is(TypeKind::Slice) ? Op::SliceIndex : Op::ArrayIndex;
  if (!Array->is(TypeKind::Array) || WantsValue) {
    Subject = condition(S->X);
    // Nothing can change the bytes of `range []byte(s)`, so they need no copy.
    if (Subject->is(Op::StringToBytes) && !Ty->Elem->isNamed()) {
      Subject = Subject->op(0);
      Element = Op::StringIndex;
    }
    Subject = pin(Subject, Ty->isInteger() ? "count" : "items");
  } else if (containsCall(S->X)) {
    discard(condition(S->X));
  }

  Nodes Body = rangeBody(S, Self);
  const Type *IndexTy = Ty->isInteger() ? Ty : B.IntTy;
  // The loop's own variable counts, unless the body could tell.
  Local *Key = rangeVariable(S, 0);
  bool KeyCounts = Key && Key->Ty == IndexTy && !Assigned.contains(Key) &&
                   !Escaping.contains(Key);
  Local *Counter = KeyCounts ? Key : temporary(IndexTy, "i");
  auto AtCounter = [&](Op Kind, const Type *Result) {
    Node *Items = B.clone(Subject);
    return B.expr(Kind, Result,
                  {Array == Ty ? Items : B.deref(Items), B.local(Counter)});
  };

  Node *Limit = nullptr, *Value = nullptr;
  if (Array->is(TypeKind::Array))
    Limit = B.integer(B.IntTy, Array->Length);
  else
    Limit = Ty->isInteger() ? Subject : length(Subject, /*Capacity=*/false);
  bool IsString = Ty->is(TypeKind::String);
  if (WantsValue && IsString)
    Value = AtCounter(Op::StringRune, M.Types.basic(TypeKind::Int32));
  else if (WantsValue)
    Value = AtCounter(Element, Array->Elem);
  Node *Next = IsString ? AtCounter(Op::StringNext, B.IntTy)
                        : B.expr(Op::Add, IndexTy,
                                 {B.local(Counter), B.integer(IndexTy, 1)});

  Nodes Iteration = bindRange(S, KeyCounts ? nullptr : B.local(Counter), Value);
  llvm::append_range(Iteration, Body);
  Node *Test = B.expr(Op::Lt, B.BoolTy, {B.local(Counter), Limit});
  Node *Loop = B.labelled(
      Op::Loop, Self.Target,
      {Test, B.block(Iteration), B.block(B.set(B.local(Counter), Next))});
  emit(B.block({B.let(Counter, B.integer(IndexTy, 0)), Loop}));
}

void FunctionLowering::rangeMap(const ast::RangeStmt *S, Breakable &Self) {
  Node *Map = condition(S->X);
  Nodes Body = rangeBody(S, Self);
  Node *PendingKey = nullptr, *PendingValue = nullptr;
  Local *Key = rangeTarget(S, 0, Map->Ty->Key, PendingKey);
  Local *Value = rangeTarget(S, 1, Map->Ty->Elem, PendingValue);
  Nodes Iteration = bindRange(S, PendingKey, PendingValue);
  llvm::append_range(Iteration, Body);
  emit(B.labelled(Op::RangeMap, Self.Target,
                  {Map, Key ? B.def(Key) : B.none(),
                   Value ? B.def(Value) : B.none(), B.block(Iteration)}));
}

void FunctionLowering::rangeChan(const ast::RangeStmt *S, Breakable &Self) {
  Node *Chan = pin(condition(S->X), "channel");
  Nodes Body = rangeBody(S, Self);
  Node *Pending = nullptr;
  Local *Value = rangeTarget(S, 0, Chan->Ty->Elem, Pending);
  Local *Open = temporary(B.BoolTy, "open");
  Node *Receive =
      B.expr(Op::ChanRecvOk, M.Types.tuple({Chan->Ty->Elem, B.BoolTy}), Chan);
  Nodes Iteration = {
      B.stmt(Op::Unpack,
             {Receive, Value ? B.def(Value) : B.none(), B.def(Open)}),
      B.ifThen(B.negate(B.local(Open)),
               B.block(B.labelled(Op::Break, labelOf(Self))))};
  llvm::append_range(Iteration, bindRange(S, Pending, nullptr));
  llvm::append_range(Iteration, Body);
  emit(B.labelled(Op::Loop, Self.Target,
                  {B.none(), B.block(Iteration), B.block({})}));
}
