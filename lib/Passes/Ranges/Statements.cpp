//===- Statements.cpp - Follows intervals through control flow ------------===//

#include "Interpreter.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::ranges;

void ir::intRanges(Module &M, PassContext &) {
  Summaries Program(M);
  while (Function *F = Program.next())
    Interpreter(Program, F).run();
}

void Interpreter::run() {
  InFunction Working(F->Symbol);
  Now.Live = true;
  for (auto [I, Param] : llvm::enumerate(F->Params)) {
    Value V = anyOf(Param->Ty);
    if (isSummarised(Param->Ty)) {
      V.Range = Program.read(Program.parameter(F, I), Param->Ty);
      for (const Selector *Sel : Program.selectors(F))
        V.Range = V.Range.join(Program.read(
            I ? Program.parameter(Sel, I - 1) : nullptr, Param->Ty));
    }
    declare(Param, V);
  }
  execute(F->Body);
}

void Interpreter::execute(Node *N) {
  if (!Now.Live)
    return;
  bool Labelled =
      info(N->Kind).Holds == Payload::Label && N->Target && !N->has(Terminator);
  size_t NumVariables = Now.Variables.size();
  if (Labelled)
    Targets.push_back({N->Target, NumVariables, DeferDepth, {}, {}});

  switch (N->Kind) {
  case Op::Comment:
  case Op::Fallthrough:
  case Op::None:
    break;
  case Op::Block:
    for (Node *Statement : N->Ops)
      execute(Statement);
    Now.keepVariables(NumVariables);
    break;
  case Op::Let: {
    Node *Init = N->op(0);
    declare(N->Var, evaluate(Init));
    // What gave a new sequence its length is no greater than that length.
    bool Sized = Init->is(Op::SliceMake) ||
                 (isSequence(Init->Ty) && Init->is(Op::LocalRef));
    if (Sized && Now.Variables.size() != NumVariables) {
      Node *Source = Init->is(Op::SliceMake) ? Init->op(0) : Init;
      Value Fits = anyOf(Init->Ty);
      Fits.addBound(NumVariables, 0);
      constrain(Source, Fits, /*MemoryHeld=*/false);
    }
    break;
  }
  case Op::Unpack: {
    Values Parts = evaluateAll(N->op(0));
    Parts.resize(N->Ops.size() - 1);
    for (auto [Target, Part] : llvm::zip(N->Ops.drop_front(), Parts))
      declare(Target, Part);
    break;
  }
  case Op::Set:
  case Op::Rebind:
    executeSet(N);
    break;
  case Op::GlobalInit:
    Program.write(Program.global(N->Glob), evaluate(N->op(0)).Range);
    forgetMemory();
    break;
  case Op::If:
    executeIf(N);
    break;
  case Op::RangeMap:
    evaluate(N->op(0));
    [[fallthrough]];
  case Op::Loop:
    executeLoop(N);
    break;
  case Op::Switch:
  case Op::Select:
    executeCases(N);
    break;
  case Op::DeferScope:
    executeDeferScope(N);
    break;
  case Op::Defer:
  case Op::Go: {
    llvm::SaveAndRestore Later(Learning, false);
    evaluate(N->op(0));
    break;
  }
  case Op::Break:
  case Op::Continue:
    jump(N);
    break;
  case Op::Return:
    returnValues(N);
    break;
  default:
    evaluate(N);
    Now.Live &= !N->is(Op::Panic);
    break;
  }

  if (Labelled) {
    Now.join(std::move(Targets.back().Broken));
    Targets.pop_back();
  }
}

void Interpreter::executeSet(Node *N) {
  Node *Place = N->op(0);
  bool Checked = false;
  for (Node *Part = Place; !Checked && !Part->Ops.empty(); Part = Part->op(0))
    Checked = !Part->is(Op::Field) && !Part->is(Op::Deref);

  // A back end may check the place before or after it evaluates the value, so
  // neither may rely on the other's checks.
  if (!Place->Ops.empty()) {
    llvm::SaveAndRestore Unordered(Learning, false);
    evaluate(Place);
  }
  Value V = evaluate(N->op(1));
  if (Checked) {
    llvm::SaveAndRestore Marked(Marking, false);
    evaluate(Place);
  }
  store(Place, V);
}

void Interpreter::executeIf(Node *N) {
  State Other = branch(N->op(0));
  execute(N->op(1));
  std::swap(Now, Other);
  execute(N->op(2));
  Now.join(std::move(Other));
}

/// Adds the state at the end of a round to that at the head of the loop, and
/// returns whether there must be another round.
bool Interpreter::growHead(LoopHistory &Loop, unsigned Round) {
  // From here on, whatever still changes is given up.
  constexpr unsigned MaxRounds = 8;
  // A step up to this size is taken for that of a counter, which will go on.
  constexpr Wide Step = 64;
  bool Changed = false;
  auto Grow = [&](Slot S) {
    Value &Head = Loop.Head[S];
    Value Before = Head;
    if (!Head.join(Now[S]))
      return;
    Changed = true;
    bool Again = Loop.Grew[S];
    if (Again ||
        Head.Range.within({Before.Range.Lo - Step, Before.Range.Hi + Step}))
      Head.Range = Before.Range.widen(Head.Range);
    for (auto [New, Old] : llvm::zip(Head.Bounds, Before.Bounds))
      if (New.Offset != Old.Offset && (Again || New.Offset > 0))
        New = {};
    if (Round >= MaxRounds)
      Head = {};
    Loop.Grew[S] = true;
  };
  for (size_t I = 0; I != Loop.Head.Variables.size(); ++I)
    Grow(I);
  for (size_t I = 0; I != Loop.Head.Memory.size(); ++I)
    Grow(FirstMemorySlot + I);
  return Changed;
}

void Interpreter::executeLoop(Node *N) {
  LoopHistory Loop = std::move(Loops[N]);
  if (Loop.Grew.any()) {
    for (auto [I, V] : llvm::enumerate(Now.Variables))
      if (Loop.Grew[I])
        V.join(Loop.Head[I]);
    for (auto [I, V] : llvm::enumerate(Now.Memory))
      if (Loop.Grew[FirstMemorySlot + I])
        V.join(Loop.Head[FirstMemorySlot + I]);
  }
  Loop.Head = Now;

  size_t NumVariables = Now.Variables.size();
  State Exit;
  for (unsigned Round = 0;; ++Round) {
    if (N->is(Op::RangeMap)) {
      Exit = Now;
      declare(N->op(1), {});
      declare(N->op(2), {});
    } else if (!N->op(0)->is(Op::None)) {
      Exit = branch(N->op(0));
    }
    execute(N->op(N->is(Op::RangeMap) ? 3 : 1));
    Now.keepVariables(NumVariables);
    if (N->Target)
      Now.join(std::move(Targets.back().Continued));
    if (N->is(Op::Loop))
      execute(N->op(2));
    if (!Now.Live || !growHead(Loop, Round))
      break;
    Now = Loop.Head;
  }
  Now = std::move(Exit);
  Loops[N] = std::move(Loop);
}

void Interpreter::executeCases(Node *N) {
  ArrayRef<Node *> Cases = N->Ops;
  Value Tag;
  if (N->is(Op::Switch)) {
    Tag = evaluate(Cases.front());
    Cases = Cases.drop_front();
  } else {
    for (Node *Case : Cases)
      for (Node *Operand : Case->Ops.drop_back())
        evaluate(Operand);
    forgetMemory();
  }

  State Entry = std::move(Now), Exit, Falling;
  bool Exhaustive = N->is(Op::Select);
  for (Node *Case : Cases) {
    Now = Entry;
    ArrayRef<Node *> Tests = Case->Ops.drop_back();
    Exhaustive |= Tests.empty();
    if (Case->is(Op::SelectRecv)) {
      declare(Tests[1], {});
      declare(Tests[2], {});
    } else if (Case->is(Op::Case) && !Tests.empty()) {
      Interval Matched;
      for (Node *Test : Tests)
        Matched = Matched.join(evaluate(Test).Range);
      constrain(N->op(0), Matched.meet(Tag.Range), /*MemoryHeld=*/true);
    }
    Now.join(std::move(Falling));
    Node *Body = Case->Ops.back();
    execute(Body);
    Now.keepVariables(Entry.Variables.size());
    bool Falls =
        llvm::any_of(Body->Ops, [](Node *S) { return S->is(Op::Fallthrough); });
    // NOLINTNEXTLINE(bugprone-use-after-move): join leaves a dead state behind.
    (Falls ? Falling : Exit).join(std::move(Now));
  }
  if (!Exhaustive)
    Exit.join(std::move(Entry));
  Now = std::move(Exit);
}

void Interpreter::executeDeferScope(Node *N) {
  // After a recovered panic, control arrives from any point of the block.
  State After = Now;
  ++DeferDepth;
  execute(N->op(0));
  --DeferDepth;
  Now = std::move(After);
  forgetMemory();
  walk(N, [&](Node *Inner) {
    if (Inner->is(Op::Set) && Inner->op(0)->is(Op::LocalRef)) {
      auto It = VariableSlots.find(Inner->op(0)->Var);
      if (It != VariableSlots.end() && It->second < Now.Variables.size()) {
        Now[It->second] = {};
        Now.dropBoundsBy(It->second);
      }
    }
    return true;
  });
}

void Interpreter::jump(Node *N) {
  Target &To = *llvm::find_if(llvm::reverse(Targets), [&](const Target &T) {
    return T.Name == N->Target;
  });
  if (To.DeferDepth != DeferDepth)
    forgetMemory();
  Now.keepVariables(To.NumVariables);
  (N->is(Op::Break) ? To.Broken : To.Continued).join(std::move(Now));
}

void Interpreter::returnValues(Node *N) {
  if (!N->Ops.empty()) {
    const Type *Result = F->Sig->Result;
    Values Results = evaluateAll(N->op(0));
    for (auto [I, V] : llvm::enumerate(Results)) {
      if (!isSummarised(Result->is(TypeKind::Tuple) ? Result->Members[I]
                                                    : Result))
        continue;
      Program.write(Program.result(F, I), V.Range);
      for (const Selector *Sel : Program.selectors(F))
        Program.write(Program.result(Sel, I), V.Range);
    }
  }
  Now.Live = false;
}
