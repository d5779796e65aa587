//===- Generators.cpp - Prints an iterator a second time, as a generator --===//
//
// A Go iterator calls `yield`, where JavaScript wants to pull values one at a
// time. In a library, an iterator that only calls `yield`, passes it to
// functions that do the same, or calls it in loops over other iterators, gets a
// twin in which each of those calls pauses.
//
//===----------------------------------------------------------------------===//

#include "Api/ApiType.h"
#include "FunctionPrinter.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static bool isRefTo(const Node *N, const Local *Var) {
  N = skipRetype(N);
  return N->is(Op::LocalRef) && N->Var == Var;
}

/// For a call of an iterator, its one argument.
static const Node *consumerOf(const Node *N) {
  return N->is(Op::CallValue) && isIterator(N->op(0)->Ty) ? skipRetype(N->op(1))
                                                          : nullptr;
}

/// The parameter to which a direct call passes Yield, if there is just one.
static const Local *receivingParameter(const Node *N, const Local *Yield) {
  if (!N->is(Op::Call) || !N->Func->Body)
    return nullptr;
  const Local *Found = nullptr;
  for (auto [Arg, Param] : llvm::zip(N->Ops, N->Func->Params))
    if (isRefTo(Arg, Yield) && std::exchange(Found, Param))
      return nullptr;
  return Found;
}

namespace {
class PauseCheck {
public:
  explicit PauseCheck(const Usage &Uses) : Uses(Uses) {}

  /// What is being checked is assumed to pass, so that recursion does.
  bool allows(const Local *Yield) {
    const Function *F = Yield->Owner;
    if (!Seen.insert(Yield).second)
      return true;
    return !F->is(Async) && !Yield->Boxed && !Uses.isAssigned(Yield) &&
           allows(F->Body, Yield);
  }

private:
  bool allows(const Node *N, const Local *Yield) {
    if (N->is(Op::LocalRef) || N->is(Op::FuncLit) || N->is(Op::Defer) ||
        N->is(Op::Go))
      return !mentions(N, Yield);
    const Node *Handled = nullptr, *Consumer = consumerOf(N);
    if (N->is(Op::CallValue) && isRefTo(N->op(0), Yield)) {
      Handled = N->op(0);
    } else if (Consumer &&
               (isRefTo(Consumer, Yield) ||
                (Consumer->is(Op::FuncLit) && !Consumer->Func->is(Async) &&
                 allows(Consumer->Func->Body, Yield)))) {
      Handled = N->op(1);
    } else if (const Local *Param = receivingParameter(N, Yield);
               Param && allows(Param)) {
      Handled =
          N->op(llvm::find(N->Func->Params, Param) - N->Func->Params.begin());
    }
    return llvm::all_of(N->Ops, [&](const Node *Operand) {
      return Operand == Handled || allows(Operand, Yield);
    });
  }

  const Usage &Uses;
  llvm::DenseSet<const Local *> Seen;
};
} // namespace

/// A function value, with its twin if it is an iterator that can have one.
Code FunctionPrinter::withGenerator(const Function *F, Code Plain) {
  if (!Uses.exportsIterators() || !F->Body || !isIterator(F->Sig) ||
      !PauseCheck(Uses).allows(F->Params[0]))
    return Plain;
  const Local *Yield = F->Params[0];
  return call("$.pausable", {std::move(Plain),
                             F->Parent ? functionLiteral(F, Yield)
                                       : Prog.value(Prog.generator(Yield))});
}

/// The call as a generator makes it, if it is one that can pause.
std::optional<Code> FunctionPrinter::pausingCall(const Node *N) {
  const Local *Yield = Here.Yield;
  auto Delegate = [](const Code &Steps) {
    return Code("yield* " + Steps.Text, Prec::Assign);
  };
  if (N->is(Op::CallValue) && isRefTo(N->op(0), Yield))
    return Code("yield " + arrayLiteral(exprs(N->Ops.drop_front())).Text,
                Prec::Assign);
  if (const Node *Consumer = consumerOf(N)) {
    if (isRefTo(Consumer, Yield))
      return Delegate(call("$.stepsOf", expr(N->op(0))));
    if (Consumer->is(Op::FuncLit) && mentions(Consumer, Yield))
      return Delegate(
          call("$.rangeOver",
               {expr(N->op(0)), functionLiteral(Consumer->Func, Yield)}));
  }
  const Local *Param = receivingParameter(N, Yield);
  if (!Param)
    return std::nullopt;
  SmallVector<Code> Args;
  for (const Node *Arg : N->Ops)
    if (!isRefTo(Arg, Yield))
      Args.push_back(Args.empty() && Uses.hasBareReceiver(N->Func)
                         ? Types.assertNonNull(expr(Arg))
                         : expr(Arg));
  return Delegate(listCall(Prog.value(Prog.generator(Param)), Args));
}
