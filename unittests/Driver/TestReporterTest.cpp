//===- TestReporterTest.cpp - Tests of the JSON events --------------------===//

#include "goscript/Driver/TestReporter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "gtest/gtest.h"

using namespace goscript;

/// One line for each event, when \p Output arrives a byte at a time.
static std::string events(StringRef Output, TestResult Result) {
  std::string Printed, Summary;
  llvm::raw_string_ostream OS(Printed);
  auto Reporter = TestReporter::createJSON(OS, "p");
  for (char C : Output)
    Reporter->addOutput(StringRef(&C, 1));
  Reporter->finish(Result, 1);

  for (StringRef Line : llvm::split(StringRef(Printed).rtrim(), '\n')) {
    llvm::json::Value Event = cantFail(llvm::json::parse(Line));
    for (StringRef Key : {"Action", "Test", "Output"})
      Summary +=
          Event.getAsObject()->getString(Key).value_or("").rtrim().str() + "|";
    Summary += '\n';
  }
  return Summary;
}

TEST(TestReporter, AttributesOutputToTests) {
  EXPECT_EQ(events("\026=== RUN   TestA\n"
                   "--- PASS: imitation (0.00s)\n"
                   "unfinished"
                   "\026--- FAIL: TestA (0.25s)\n"
                   "\026=== NAME  \n"
                   "\026FAIL\n",
                   TestResult::Failed),
            "start|||\n"
            "run|TestA||\n"
            "output|TestA|=== RUN   TestA|\n"
            "output|TestA|--- PASS: imitation (0.00s)|\n"
            "output|TestA|unfinished|\n"
            "output|TestA|--- FAIL: TestA (0.25s)|\n"
            "fail|TestA||\n"
            "output||FAIL|\n"
            "output||FAIL\tp\t1.000s|\n"
            "fail|||\n");
}

TEST(TestReporter, ReplacesInvalidUTF8) {
  EXPECT_EQ(events("\xff\n", TestResult::Passed), "start|||\n"
                                                  "output||\uFFFD|\n"
                                                  "output||ok  \tp\t1.000s|\n"
                                                  "pass|||\n");
}
