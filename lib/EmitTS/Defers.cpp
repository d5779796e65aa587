//===- Defers.cpp - Prints `defer` and `go` -------------------------------===//

#include "FunctionPrinter.h"
#include "Literals.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// The function literal that a call invokes without arguments, if it does.
static const Function *invokedLiteral(const Node *Call) {
  bool Matches = Call->is(Op::CallValue) && Call->Ops.size() == 1 &&
                 Call->op(0)->is(Op::FuncLit);
  return Matches ? Call->op(0)->Func : nullptr;
}

/// Whether running it raises no panic but a run-time error, and recovers none.
/// It gives up on long chains of calls.
static bool isQuiet(const Node *Root, unsigned &Budget) {
  return !anyNode(Root, [&](const Node *N) {
    if (Budget == 0)
      return true;
    --Budget;
    if (N->is(Op::Call) && N->Func->is(Intrinsic))
      return N->Func->hasDirective("calls") || N->Func->Name == "Goexit";
    if (N->is(Op::Call))
      return !isQuiet(N->Func->Body, Budget);
    return N->is(Op::Panic) || N->is(Op::Recover) || N->is(Op::DeferScope) ||
           (N->has(Calls) && !invokedLiteral(N));
  });
}

/// Whether code that is quiet can raise a run-time error.
static bool mayRaise(const Node *Root) {
  return anyNode(Root, [](const Node *N) {
    if (!N->is(Op::Call))
      return mayPanic(N) && !invokedLiteral(N);
    return N->Func->Body ? mayRaise(N->Func->Body)
                         : !N->Func->hasDirective("pure");
  });
}

static bool containsDefer(const Node *Statement) {
  bool Found = false;
  walkDeep(Statement, [&](const Node *N) {
    Found |= N->is(Op::Defer);
    return !N->is(Op::DeferScope) &&
           (!N->is(Op::FuncLit) || N->Func->is(RangeBody));
  });
  return Found;
}

/// Appends the statements of a scope, less the blocks around those that defer.
/// Returns whether each deferred call can be the code of a `finally`.
static bool flattenDefers(const Node *Block, SmallVectorImpl<Node *> &List) {
  return llvm::all_of(Block->Ops, [&](Node *N) {
    bool Defers = containsDefer(N);
    if (Defers && isPlainBlock(N))
      return flattenDefers(N, List);
    List.push_back(N);
    unsigned Budget = 400;
    return !Defers || (N->is(Op::Defer) && isQuiet(N->op(0), Budget));
  });
}

static bool isDefer(const Node *N) { return N->is(Op::Defer); }

void FunctionPrinter::deferScope(const Node *N) {
  constexpr ptrdiff_t MaxNesting = 3;
  const Node *Block = N->op(0);
  SmallVector<Node *> List;
  if (!Block->Target && flattenDefers(Block, List) &&
      llvm::count_if(List, isDefer) <= MaxNesting)
    return inlineDefers(Block, List);

  llvm::SaveAndRestore Nearest(DeferList, Names.temporary("defers"));
  line(cat({"const ", DeferList, " = new $.Defers()"}));
  FlowState Entry = Here.Flow;
  std::string Body = body(Block);
  Here.Flow.merge(Entry);
  forgetAssignedLocals();
  std::string Run = N->marked(Suspends)
                        ? cat({"await ", DeferList, ".runAsync()\n"})
                        : cat({DeferList, ".run()\n"});
  line(cat({"try ", Body, " catch (e) ", braces(cat({DeferList, ".fail(e)\n"})),
            " finally ", braces(Run)}));
}

void FunctionPrinter::inlineDefers(const Node *Block, ArrayRef<Node *> Rest) {
  ArrayRef<Node *> Before = Rest.take_until(isDefer);
  statements(Before, false);
  if (Before.size() == Rest.size())
    return;
  const Node *Call = Rest[Before.size()]->op(0);
  Rest = Rest.drop_front(Before.size() + 1);

  // An error in the call must not hide the panic or Goexit that it runs for.
  bool Unlocks = Call->is(Op::Call) && Call->Func->hasDirective("unlock") &&
                 Call->Ops.size() == 1 && isNeverNil(Call->op(0));
  StringRef Failure;
  if (!Unlocks && mayRaise(Call)) {
    Failure = Names.temporary("failure");
    line(cat({"let ", Failure, Typed ? ": unknown" : ""}));
  }

  FlowState Entry = Here.Flow;
  std::string Body = scoped(Block, [&] { inlineDefers(Block, Rest); });
  FlowState After = Here.Flow;
  Here.Flow.merge(Entry);
  forgetAssignedLocals();
  std::string Cleanup = scoped(Call, [&] {
    const Function *Literal = invokedLiteral(Call);
    if (Literal && !anyNode(Literal->Body,
                            [](const Node *N) { return N->is(Op::Return); }))
      return contents(Literal->Body);
    Here.CanHoist = false;
    line(Call->marked(Suspends) ? awaited(Call).Text : effect(Call).Text);
  });
  if (!After.isReachable())
    Here.Flow = After;
  std::string Rethrow = "throw $.unwind(e)\n";
  if (!Failure.empty()) {
    Rethrow = cat({"throw (", Failure, " = $.unwind(e))\n"});
    Cleanup =
        cat({"try ", braces(Cleanup), " catch (e) ",
             braces(cat({"throw $.supersede(", Failure, ", e)\n"})), "\n"});
  }
  line(cat({"try ", braces(Body), " catch (e) ", braces(Rethrow), " finally ",
            braces(cat({"if (!$.isExiting()) ", braces(Cleanup), "\n"}))}));
}

/// A function that makes the call.
Code FunctionPrinter::delayed(const Node *Call, bool PassesPanic) {
  if (const Function *Literal = invokedLiteral(Call))
    return functionLiteral(Literal);
  Here.CanHoist = false;
  forgetAssignedLocals();
  PassesPanic = PassesPanic && Uses.calleeTakesPanic(Call);
  if (Call->is(Op::Call) && Call->Ops.empty() && !Call->Func->is(Intrinsic))
    return Prog.value(Prog.function(Call->Func));
  if (Call->is(Op::Panic))
    return thunk(cat({"{ throw ", helper("$.panic", Call).Text, " }"}));
  if (Call->marked(Suspends) && usesScheduler(Call))
    return {"async () => " + awaited(Call).Text, Prec::Assign};
  Code Body = Call->has(Calls) ? callExpr(Call, PassesPanic) : effect(Call);
  return {cat({"(", PassesPanic ? PanicParameter : "", ") => ", Body.Text}),
          Prec::Assign};
}

void FunctionPrinter::defer(const Node *Call) {
  SmallVector<Code, 4> Args;
  StringRef Method = ".push";
  if (Call->is(Op::CallMethod)) {
    Method = ".pushMethod";
    Args = exprs(Call->Ops);
    Args.insert(Args.begin() + 1, quoteText(Types.Members.method(Call->Sel)));
  } else if (Call->is(Op::CallValue) && !Call->op(0)->is(Op::FuncLit)) {
    Method = Call->Ops.size() == 1 ? ".push" : ".pushCall";
    Args = exprs(Call->Ops);
  } else if (Call->is(Op::Recover)) {
    Method = ".pushRecover";
    Args.push_back(PanicParameter);
  } else {
    Args.push_back(delayed(Call, true));
  }
  line(call(cat({DeferList, Method}), Args).Text);
}
