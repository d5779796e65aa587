//===- SessionTest.cpp - Moving along a run -------------------------------===//

#include "goscript/VM/Session.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/IR/Module.h"
#include "goscript/IR/Text.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::vm;
using view::StopReason;

namespace {

/// Counts to 300,000 on line 4, printing each number on line 3.
constexpr StringRef Counter = R"(
(gsir 1)
(func#"main.go":1:1 @main.main
  (let#1:2 %i 0)
  (loop#2:2 (lt.int %i 300000)
    (block (println#3:3 %i) (set#4:3 %i (add.int %i 1)))
    (block)))
(main @main.main))";

class SessionTest : public testing::Test {
protected:
  void SetUp() override {
    Module = ir::parseModule("test.gsir", Counter, Sources, Diags);
    ASSERT_TRUE(Module);
    Code = compile(*Module, Diags, /*ForInspection=*/true);
    ASSERT_TRUE(Code);
    Run = Session::start(*Code, {});
  }

  std::string counter() {
    return Run->inspector().variables(1, 0).value().at(0).Text;
  }

  /// Runs to the end, and returns the number of writes.
  size_t finish() {
    size_t Count = 0;
    for (Run->forward({}, 0);; Run->resume(UINT64_MAX)) {
      view::Status Now = Run->takeStatus();
      Count += Now.Written.size();
      if (Now.Reason == StopReason::Exit)
        return Count;
    }
  }

  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  std::unique_ptr<ir::Module> Module;
  std::shared_ptr<Program> Code;
  std::unique_ptr<Session> Run;
};

TEST_F(SessionTest, ABudgetIsACountOfInstructions) {
  Run->forward({}, 1000);
  Run->resume(234);
  view::Status Now = Run->takeStatus();
  EXPECT_EQ(Now.Reason, StopReason::Budget);
  EXPECT_EQ(Now.At, 1234U);
  Run->back({Motion::Instruction, {}});
  EXPECT_EQ(Run->takeStatus().At, 1233U);
}

TEST_F(SessionTest, MuchOutputEndsABudgetEarly) {
  Run->forward({});
  view::Status Now = Run->takeStatus();
  EXPECT_EQ(Now.Reason, StopReason::Budget);
  EXPECT_LT(Now.Written.size(), 3000U);
}

TEST_F(SessionTest, OutputComesOnce) {
  EXPECT_EQ(finish(), 300000U);
  Run->seek(5);
  EXPECT_EQ(finish(), 0U);
}

TEST_F(SessionTest, BreakpointsStopInBothDirections) {
  finish();
  Run->setBreakpoints(Breakpoint{"main.go", 4});
  for (const char *Expected : {"299999", "299998"}) {
    Run->back({});
    EXPECT_EQ(Run->takeStatus().Reason, StopReason::Breakpoint);
    EXPECT_EQ(counter(), Expected);
  }
  Run->forward({});
  EXPECT_EQ(counter(), "299999");
}

TEST_F(SessionTest, GoingBackSearchesEverySnapshot) {
  finish();
  Run->setBreakpoints(Breakpoint{"main.go", 1});
  Run->back({});
  view::Status Now = Run->takeStatus();
  EXPECT_EQ(Now.Reason, StopReason::Breakpoint);
  EXPECT_EQ(Now.Location.Line, 1U);
}

TEST_F(SessionTest, SeekingStopsAtTheFurthestPosition) {
  Run->forward({}, 50);
  Run->seek(10);
  Run->seek(1000);
  EXPECT_EQ(Run->takeStatus().At, 50U);
}

} // namespace
