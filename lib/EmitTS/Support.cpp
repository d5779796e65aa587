//===- Support.cpp - How much of the runtime a program's start needs ------===//

#include "Support.h"
#include "Usage.h"
#include "goscript/IR/TypeParts.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// Whether it waits, may be called back by JavaScript, or needs a goroutine.
static bool needsScheduler(const Function *F) {
  return F->is(Async) || isImport(*F) ||
         (F->is(Intrinsic) &&
          (F->Name == "Goexit" || F->Name == "CurrentGoroutine"));
}

/// Whether it may panic, or run out of stack or memory. It looks into at most
/// \p Budget calls, which ends recursion too.
static bool mayFail(const Function *F, unsigned &Budget) {
  if (!F->Body)
    return F->Name != "HostPrint" && F->Name != "IntegerText";
  if (Budget == 0)
    return true;
  --Budget;
  return anyNode(F->Body, [&](const Node *N) {
    if (N->is(Op::Call))
      return mayFail(N->Func, Budget);
    bool IsSmall = N->Ty->isVoid() || N->Ty->isInteger() || N->Ty->isFloat() ||
                   N->Ty->is(TypeKind::Bool) || N->Ty->is(TypeKind::Tuple) ||
                   N->is(Op::Const) || N->is(Op::LocalRef) ||
                   (N->is(Op::Zero) && !N->Ty->isAggregate());
    return !IsSmall || mayPanic(N) || N->has(Calls);
  });
}

Support emit::supportFor(const Module &M, ArrayRef<const Function *> Steps) {
  auto AnyCode = [&](auto... Kinds) {
    return llvm::any_of(M.Functions, [&](const Function *F) {
      return F->Body && anyNode(F->Body, [&](const Node *N) {
               return (N->is(Kinds) || ...);
             });
    });
  };
  if (!M.Api.empty() || llvm::any_of(M.Functions, needsScheduler) ||
      AnyCode(Op::Go))
    return Support::Scheduler;
  if (AnyCode(Op::Panic, Op::Recover))
    return Support::Panics;
  unsigned Budget = 100;
  return llvm::any_of(Steps, [&](auto *F) { return mayFail(F, Budget); })
             ? Support::RuntimeErrors
             : Support::None;
}

bool emit::mayRunLong(const Module &M) {
  return llvm::any_of(M.Functions, [](const Function *F) {
    return F->Body && F->Home && !F->Home->Pkg->Standard &&
           anyNode(F->Body, [&](const Node *N) {
             return isLoop(N) || (N->is(Op::Call) && N->Func == F);
           });
  });
}
