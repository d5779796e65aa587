//===- LowerRangeFunc.cpp - Loops over functions --------------------------===//
//
// The body becomes the `yield` function. A jump out of it stores a number and
// returns false, and the code after the call takes the jump. A state variable
// catches iterators that break the rules.
//
//===----------------------------------------------------------------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;

namespace {
/// The values that runtime.panicrangestate takes.
enum class RangeState : uint8_t {
  Done,
  Ready,
  Running,
  Exhausted,
  MissingPanic
};
} // namespace

static Node *state(ir::Builder &B, RangeState Value) {
  static constexpr StringRef Names[] = {"done", "ready", "running", "exhausted",
                                        "missingPanic"};
  ir::Constant C;
  C.Bits = uint64_t(Value);
  C.Spelling = Names[C.Bits];
  return B.constant(B.IntTy, C);
}

void FunctionLowering::endIteration(bool GoOn) {
  emit(B.set(B.local(Cur->State),
             state(B, GoOn ? RangeState::Ready : RangeState::Done)));
  emit(B.stmt(Op::Return, B.integer(Cur->F->Sig->Result, GoOn)));
}

void FunctionLowering::leaveTo(Frame *Owner,
                               const std::function<void()> &Jump) {
  if (Cur == Owner)
    return Jump();
  Cur->Departures.emplace_back([this, Owner, Jump] { leaveTo(Owner, Jump); });
  emit(B.set(B.local(Cur->Next), B.integer(B.IntTy, Cur->Departures.size())));
  endIteration(/*GoOn=*/false);
}

void FunctionLowering::rangeFunc(const ast::RangeStmt *S, Breakable &Self) {
  Node *Iterator = condition(S->X);
  if (!Iterator->is(Op::FuncRef))
    Iterator = pin(Iterator, "iterator");
  const Type *Yield = Iterator->Ty->Members[0];

  Frame Body;
  Body.F = M.makeLiteral(Cur->F, Yield->Underlying);
  Body.F->Loc = S->Loc;
  Body.F->Flags |= ir::RangeBody;
  Body.Source = Cur->Source;
  Body.State = temporary(B.IntTy, "state");
  Body.Next = temporary(B.IntTy, "exit");
  Self.Owner = &Body;
  Self.OverFunction = true;

  auto SetState = [&](RangeState Value) {
    return B.set(B.local(Body.State), state(B, Value));
  };
  auto StateIs = [&](RangeState Value) {
    return B.expr(Op::Eq, B.BoolTy, {B.local(Body.State), state(B, Value)});
  };
  auto Fail = [&](Node *State) {
    return B.call(P.helper("runtime", "panicrangestate"), State);
  };

  {
    llvm::SaveAndRestore Enter(Cur, &Body);
    Nodes Statements = rangeBody(S, Self);
    Node *Pending[2] = {};
    for (auto [I, Ty] : llvm::enumerate(Yield->Members)) {
      Local *Param = rangeTarget(S, I, Ty, Pending[I]);
      Body.F->Params.push_back(Param ? Param : M.makeLocal(Body.F, "_", Ty));
    }
    Body.F->Body = block([&] {
      emit(B.ifThen(B.negate(StateIs(RangeState::Ready)),
                    B.block(Fail(B.local(Body.State)))));
      emit(SetState(RangeState::Running));
      llvm::append_range(*Out, bindRange(S, Pending[0], Pending[1]));
      llvm::append_range(*Out, Statements);
      endIteration(/*GoOn=*/true);
    });
  }

  emit(B.let(Body.State, state(B, RangeState::Ready)));
  if (!Body.Departures.empty())
    emit(B.let(Body.Next, B.integer(B.IntTy, 0)));
  Node *Callback = assignable(B.function(Body.F), Yield);
  emit(Iterator->is(Op::FuncRef) ? B.call(Iterator->Func, Callback)
                                 : B.stmt(Op::CallValue, {Iterator, Callback}));
  emit(B.ifThen(StateIs(RangeState::Running),
                B.block(Fail(state(B, RangeState::MissingPanic)))));
  emit(SetState(RangeState::Exhausted));
  for (auto [I, Depart] : llvm::enumerate(Body.Departures))
    emit(B.ifThen(B.expr(Op::Eq, B.BoolTy,
                         {B.local(Body.Next), B.integer(B.IntTy, I + 1)}),
                  block(Depart)));
}
