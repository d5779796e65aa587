//===- InternalErrorTest.cpp - What a faulty pass reports -----------------===//

#include "goscript/Basic/InternalError.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/Text.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/thread.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::ir;

/// Runs \p Fault as a pass named "faulty", on a thread with a small stack.
static void runAsPass(void (*Fault)(Module &, PassContext &)) {
  llvm::thread(std::optional(1U << 20), [&] {
    reportInternalErrors("tool");
    SourceManager Sources;
    DiagnosticEngine Diags(Sources);
    std::unique_ptr<Module> M =
        parseModule("input.gsir", "(gsir 1) (func @main.f -> int (return 1))",
                    Sources, Diags);
    PassInfo Pass = {Fault, "faulty"};
    PassOptions Options;
    Options.VerifyEach = true;
    runPasses(*M, &Pass, Diags, Options);
  }).join();
}

static int descend(int Depth) {
  volatile int Next = Depth + 1;
  return Next < 0 ? 0 : descend(Next) + Next;
}

TEST(InternalErrorDeathTest, BrokenIR) {
  auto DropResult = [](Module &M, PassContext &) {
    M.setOperands(M.Functions[0]->Body->op(0), {});
  };
  EXPECT_DEATH(runAsPass(DropResult),
               "'return' has 0 operands.*internal compiler error in faulty, "
               "function main.f: the GSIR that it made is invalid");
}

TEST(InternalErrorDeathTest, Assertion) {
  auto Abort = [](Module &M, PassContext &) {
    forEachFunction(M, [](Function *) { std::abort(); });
  };
  EXPECT_DEATH(runAsPass(Abort), "error in faulty, function main.f: Abort");
}

TEST(InternalErrorDeathTest, StackOverflow) {
  auto Recurse = [](Module &M, PassContext &) {
    forEachFunction(M, [](Function *) { descend(0); });
  };
  EXPECT_DEATH(runAsPass(Recurse), "error in faulty, function main.f: ");
}
