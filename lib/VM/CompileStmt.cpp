//===- CompileStmt.cpp - Statements ---------------------------------------===//

#include "Compiler.h"
#include "Natives.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::vm;

void FunctionCompiler::block(const Node *N) {
  Temporaries Scope(*this);
  for (const Node *Statement : N->Ops) {
    statement(Statement);
    for (const ir::Local *Var : Vars.deadAfter(Statement))
      if (Var->Ty->size() && !isInspected(Var))
        forget(Registers.lookup(Var));
  }
}

void FunctionCompiler::let(const Node *N) {
  if (!Vars.isBoxed(N->Var))
    return settle(N->Var, push(N->op(0)));
  Reg Pointer = Registers[N->Var] = reserve(8);
  allocate(Pointer, N->op(0));
  keep(Pointer, P.Layouts.Pointer);
  settle(N->Var, Pointer);
}

void FunctionCompiler::defineTarget(const Node *Def, Reg Value) {
  if (Def->is(Op::Def))
    define(Def->Var, Value);
}

/// Whether a number needs no instruction to read, or is constant.
bool FunctionCompiler::isInRegister(const Node *N) const {
  if (N->is(Op::SliceLen) || N->is(Op::StringLen))
    N = N->op(0);
  return N->is(Op::Const) || (N->is(Op::LocalRef) && !Vars.isBoxed(N->Var));
}

/// Whether a loop has the form `for ; i < limit; i++`, over an int.
static bool countsUp(const Node *Loop) {
  const Node *Test = Loop->op(0), *Post = Loop->op(2);
  if (!Test->is(Op::Lt) || !Test->op(0)->is(Op::LocalRef) ||
      !Test->op(0)->Ty->is(TypeKind::Int) || Post->Ops.size() != 1 ||
      !Post->op(0)->is(Op::Set))
    return false;
  auto IsCounter = [&](const Node *N) {
    return N->is(Op::LocalRef) && N->Var == Test->op(0)->Var;
  };
  const Node *Sum = Post->op(0)->op(1);
  return IsCounter(Post->op(0)->op(0)) && !IsCounter(Test->op(1)) &&
         Sum->is(Op::Add) && IsCounter(Sum->op(0)) &&
         Sum->op(1)->is(Op::Const) && Sum->op(1)->Value->Bits == 1;
}

void FunctionCompiler::loop(const Node *N, Label &Break, Label &Continue) {
  // The test comes last, so that each turn takes one jump.
  const Node *Condition = N->op(0);
  Label Body, Test;
  if (countsUp(N) && isInRegister(Condition->op(0)) &&
      isInRegister(Condition->op(1))) {
    Reg Counter = value(Condition->op(0)), Limit = value(Condition->op(1));
    jump(Break, Opcode::JumpLe, Limit, Counter);
    bind(Body);
    statement(N->op(1));
    bind(Continue);
    repeatLine(N, Body);
    Loc = N->Loc;
    return jump(Body, Opcode::CountUp, Counter, Limit);
  }
  if (!Condition->is(Op::None)) {
    // Without a post statement, the test itself begins the line.
    if (N->op(2)->Ops.empty())
      PendingLine = {};
    jump(Test);
  }
  bind(Body);
  statement(N->op(1));
  bind(Continue);
  repeatLine(N, Body);
  statement(N->op(2));
  bind(Test);
  Loc = N->Loc;
  if (Condition->is(Op::None))
    jump(Body);
  else
    branch(Condition, true, Body);
}

void FunctionCompiler::rangeMap(const Node *N, Label &Break, Label &Continue) {
  const ir::Type *Map = N->op(0)->Ty;
  Reg Operand = value(N->op(0)), Cursor = reserve(sizeof(MapCursor));
  emitNative("map.start", Cursor, Operand);
  keep(Cursor + offsetof(MapCursor, Of), P.Layouts.Pointer);
  keep(Cursor + offsetof(MapCursor, Entries), P.Layouts.Pointer);
  Label Next;
  bind(Next);
  {
    Temporaries Scope(*this);
    Reg Found = reserve(8), Key = reserve(Map->Key), Value = reserve(Map->Elem);
    emitNative("map.next", Found, Cursor, Map);
    jump(Break, Opcode::JumpEqK, Found);
    keep(Key, Map->Key);
    keep(Value, Map->Elem);
    defineTarget(N->op(1), Key);
    defineTarget(N->op(2), Value);
    statement(N->op(3));
  }
  bind(Continue);
  repeatLine(N, Next);
  jump(Next);
}

bool FunctionCompiler::jumpThroughTable(const Node *N, Reg Tag,
                                        MutableArrayRef<Label> Cases,
                                        Label &Default) {
  if (!N->op(0)->Ty->isInteger())
    return false;
  DenseMap<int64_t, Label *> ByValue;
  int64_t Low = INT32_MAX, High = INT32_MIN;
  for (auto [Case, Start] : llvm::zip_equal(N->Ops.drop_front(), Cases))
    for (const Node *Constant : Case->Ops.drop_back()) {
      int64_t Value = Constant->is(Op::Const) ? Constant->Value->Bits : 0;
      if (!llvm::isInt<32>(Value))
        return false;
      ByValue[Value] = &Start;
      Low = std::min(Low, Value);
      High = std::max(High, Value);
    }
  if (ByValue.size() < 4 || High - Low > 8 * int64_t(ByValue.size()))
    return false;
  emit(Opcode::Table, Tag, Low, High - Low + 1);
  for (int64_t Value = Low; Value <= High; ++Value) {
    Label *Start = ByValue.lookup(Value);
    jump(Start ? *Start : Default);
  }
  return true;
}

void FunctionCompiler::switchOn(const Node *N, Label &Break) {
  ArrayRef<Node *> Cases = N->Ops.drop_front();
  SmallVector<Label> Starts(Cases.size());
  Label *Default = &Break;
  for (auto [Case, Start] : llvm::zip_equal(Cases, Starts))
    if (Case->Ops.size() == 1)
      Default = &Start;
  {
    Temporaries Scope(*this);
    Reg Tag = value(N->op(0));
    if (!jumpThroughTable(N, Tag, Starts, *Default))
      for (auto [Case, Start] : llvm::zip_equal(Cases, Starts))
        for (const Node *Constant : Case->Ops.drop_back()) {
          Temporaries Inner(*this);
          if (Constant->Ty->is(TypeKind::String))
            jump(Start, Opcode::JumpEqString, Tag, value(Constant));
          else if (Constant->is(Op::Const) &&
                   llvm::isInt<32>(Constant->Value->Bits))
            jump(Start, Opcode::JumpEqK, Tag, Constant->Value->Bits);
          else
            jump(Start, Opcode::JumpEq, Tag, value(Constant));
        }
    jump(*Default);
  }
  for (auto [Case, Start] : llvm::zip_equal(Cases, Starts)) {
    bind(Start);
    const Node *Body = Case->Ops.back();
    statement(Body);
    auto Last = llvm::find_if(llvm::reverse(Body->Ops), [](const Node *S) {
      return !S->is(Op::Comment);
    });
    if (Case != Cases.back() &&
        (Last == Body->Ops.rend() || !(*Last)->has(ir::Terminator)))
      jump(Break);
  }
}

void FunctionCompiler::select(const Node *N, Label &Break) {
  SmallVector<const Node *> Cases;
  const Node *Default = nullptr;
  for (const Node *Case : N->Ops)
    if (Case->is(Op::SelectDefault))
      Default = Case;
    else
      Cases.push_back(Case);

  Reg Arguments = pushInteger(Cases.size());
  pushInteger(!Default);
  Reg List = reserve(Cases.size() * sizeof(SelectOperand));
  SmallVector<Reg> Values;
  for (auto [I, Case] : llvm::enumerate(Cases)) {
    Reg At = List + I * sizeof(SelectOperand);
    const ir::Type *Elem = Case->op(0)->Ty->Elem;
    bool Sends = Case->is(Op::SelectSend);
    into(Case->op(0), At);
    keep(At, P.Layouts.Pointer);
    if (Sends) {
      Values.push_back(push(Case->op(1)));
    } else {
      Values.push_back(reserve(Elem));
      clear(Values.back(), registerSize(Elem));
      keep(Values.back(), Elem);
    }
    emit(Opcode::Const, At + offsetof(SelectOperand, Value),
         Values.back() - List, Sends | layout(Elem)->IsRaw << 8);
  }
  Reg Chosen = reserve(8), Open = reserve(8);
  emitNative("select", Chosen, Arguments);
  for (auto [I, Case] : llvm::enumerate(Cases)) {
    Temporaries Scope(*this);
    Label Next;
    jump(Next, Opcode::JumpNeK, Chosen, I);
    if (Case->is(Op::SelectRecv)) {
      defineTarget(Case->op(1), Values[I]);
      defineTarget(Case->op(2), Open);
    }
    statement(Case->Ops.back());
    jump(Break);
    bind(Next);
  }
  if (Default)
    statement(Default->op(0));
}

void FunctionCompiler::runDeferred(size_t NumLeft) {
  for (Reg Scope : llvm::reverse(ArrayRef(DeferScopes).drop_front(NumLeft))) {
    Temporaries Inner(*this);
    Label Done;
    Reg Callee = reserve(8);
    jump(Done, Opcode::NextDeferred, Callee, Scope);
    keep(Callee, P.Layouts.Pointer);
    emit(Opcode::CallValue, Callee, reserve(FirstParam), Callee);
    emit(Opcode::Jump, 0, 0, -2);
    bind(Done);
  }
}

void FunctionCompiler::deferScope(const Node *N) {
  Reg Scope = Registers[N->Var] = reserve(8);
  Label End;
  jump(End, Opcode::DeferScope, Scope);
  keep(Scope, P.Layouts.Pointer);
  DeferScopes.push_back(Scope);
  statement(N->op(0));
  bind(End);
  runDeferred(DeferScopes.size() - 1);
  DeferScopes.pop_back();
}

void FunctionCompiler::leave(const Node *N) {
  Target To = *llvm::find_if(llvm::reverse(Targets), [&](const Target &T) {
    return T.Name == N->Target;
  });
  runDeferred(To.NumScopes);
  jump(N->is(Op::Break) ? *To.Break : *To.Continue);
}

void FunctionCompiler::returnFrom(const Node *N) {
  uint64_t Size = registerSize(F->Sig->Result);
  Reg Result = 0;
  if (!N->Ops.empty())
    Result = DeferScopes.empty() ? value(N->op(0)) : push(N->op(0));
  runDeferred(0);
  if (Size == 8)
    emit(Opcode::Return8, Result);
  else if (Size)
    emit(Opcode::ReturnBytes, Result, narrow(Size));
  else
    emit(Opcode::Return0);
}

void FunctionCompiler::statement(const Node *N) {
  if (N->Loc)
    Loc = N->Loc;
  if (!N->is(Op::Block) && !N->is(Op::None) && !N->is(Op::Comment) &&
      !N->is(Op::DeferScope))
    startLine(N->Loc);
  if (N->is(Op::Let))
    return let(N);
  if (N->is(Op::Unpack)) {
    Reg Member = push(N->op(0));
    for (auto [Target, Ty] :
         llvm::zip_equal(N->Ops.drop_front(), N->op(0)->Ty->Members)) {
      if (Target->is(Op::None) && Ty->size())
        forget(Member);
      defineTarget(Target, Member);
      Member += registerSize(Ty);
    }
    return;
  }

  Temporaries Scope(*this);
  Label Break, Continue;
  bool IsTarget = info(N->Kind).Holds == ir::Payload::Label &&
                  !N->has(ir::Terminator) && N->Target;
  if (IsTarget)
    Targets.push_back({N->Target, &Break, &Continue, DeferScopes.size()});
  switch (N->Kind) {
  case Op::None:
  case Op::Comment:
  case Op::Fallthrough:
    break;
  case Op::Set:
    assign(N->op(0), N->op(1));
    break;
  case Op::GlobalInit:
    fill({Place::Static, 0, uint64_t(Whole.global(N->Glob))}, N->op(0));
    break;
  case Op::Block:
    block(N);
    break;
  case Op::If: {
    const Node *Then = N->op(1);
    Label Else;
    branch(N->op(0), false, Else);
    statement(Then);
    if (!N->op(2)->is(Op::None) &&
        (Then->Ops.empty() || !Then->Ops.back()->has(ir::Terminator) ||
         Then->Ops.back()->is(Op::Fallthrough)))
      jump(Break);
    bind(Else);
    statement(N->op(2));
    break;
  }
  case Op::Loop:
    loop(N, Break, Continue);
    break;
  case Op::RangeMap:
    rangeMap(N, Break, Continue);
    break;
  case Op::Switch:
    switchOn(N, Break);
    break;
  case Op::Select:
    select(N, Break);
    break;
  case Op::Break:
  case Op::Continue:
    leave(N);
    break;
  case Op::Return:
    returnFrom(N);
    break;
  case Op::Panic:
  case Op::Go:
    native(info(N->Kind).Spelling, 0, N->Ops);
    break;
  case Op::DeferScope:
    deferScope(N);
    break;
  case Op::Defer: {
    Reg Callee = value(N->op(0));
    emit(Opcode::Defer, Callee, value(N->op(1)));
    break;
  }
  default:
    push(N);
  }
  bind(Break);
  if (IsTarget)
    Targets.pop_back();
}
