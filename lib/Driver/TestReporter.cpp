//===- TestReporter.cpp - Prints test results as go test does -------------===//

#include "goscript/Driver/TestReporter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace goscript;
using namespace llvm;

static constexpr StringLiteral NoTestsWarning =
    "testing: warning: no tests to run\n";

static std::string summaryLine(StringRef Package, TestResult Result,
                               double Seconds, bool RanNothing) {
  switch (Result) {
  case TestResult::Passed:
    return formatv("ok  \t{0}\t{1:F3}s{2}\n", Package, Seconds,
                   RanNothing ? " [no tests to run]" : "");
  case TestResult::Failed:
    return formatv("FAIL\t{0}\t{1:F3}s\n", Package, Seconds);
  case TestResult::BuildFailed:
    return formatv("FAIL\t{0} [build failed]\n", Package);
  case TestResult::NoTestFiles:
    return formatv("?   \t{0}\t[no test files]\n", Package);
  }
  llvm_unreachable("unknown result");
}

/// The present, as RFC 3339 writes it.
static std::string timestamp() {
  using namespace std::chrono;
  auto Now =
      duration_cast<microseconds>(system_clock::now().time_since_epoch());
  sys::UtcTime<seconds> Whole(floor<seconds>(Now));
  return formatv("{0:%Y-%m-%dT%H:%M:%S}.{1,0+6}Z", Whole,
                 (Now % seconds(1)).count());
}

namespace {

class TextReporter : public TestReporter {
public:
  TextReporter(raw_ostream &OS, StringRef Package, bool ShowAll)
      : OS(OS), Package(Package), ShowAll(ShowAll) {}

  void addBuildOutput(StringRef Text) override {
    errs() << "# " << Package << '\n' << Text;
  }

  void addOutput(StringRef Text) override {
    Output += Text;
    if (ShowAll)
      OS << Text;
  }

  void finish(TestResult Result, double Seconds) override {
    bool IsShown = ShowAll || Result == TestResult::Failed;
    if (IsShown && !ShowAll)
      OS << Output;
    if (IsShown && !Output.empty() && Output.back() != '\n')
      OS << '\n';
    OS << summaryLine(Package, Result, Seconds,
                      StringRef(Output).contains(NoTestsWarning));
  }

private:
  raw_ostream &OS;
  std::string Package, Output;
  bool ShowAll;
};

class JSONReporter : public TestReporter {
public:
  JSONReporter(raw_ostream &OS, StringRef Package) : OS(OS), Package(Package) {
    emit("start");
  }

  void addBuildOutput(StringRef Text) override {
    OS << json::Value(json::Object{{"ImportPath", Package},
                                   {"Action", "build-output"},
                                   {"Output", toJSON(Text)}})
       << '\n';
  }

  void addOutput(StringRef Text) override {
    Unread += Text;
    StringRef Rest = Unread;
    // A marker starts a line even where a test left its own unfinished.
    while (!Rest.empty()) {
      size_t End = std::min(Rest.find(Marker, 1), Rest.find('\n'));
      if (End == StringRef::npos)
        break;
      End += Rest[End] == '\n';
      addLine(Rest.take_front(End));
      Rest = Rest.drop_front(End);
    }
    Unread = Rest.str();
  }

  void finish(TestResult Result, double Seconds) override {
    if (!Unread.empty())
      addLine(Unread);
    endTest();
    emitOutput(summaryLine(Package, Result, Seconds, RanNothing));
    emit(Result == TestResult::Passed        ? "pass"
         : Result == TestResult::NoTestFiles ? "skip"
                                             : "fail",
         [&](json::OStream &J) {
           addElapsed(J, Seconds);
           if (Result == TestResult::BuildFailed)
             J.attribute("FailedBuild", Package);
         });
  }

private:
  /// What `testing` puts before each line of its own.
  static constexpr char Marker = '\x16';

  static std::string toJSON(StringRef Text) {
    return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
  }

  static void addElapsed(json::OStream &J, double Seconds) {
    J.attributeBegin("Elapsed");
    J.rawValue(formatv("{0:F3}", Seconds).str());
    J.attributeEnd();
  }

  void emit(StringRef Action,
            function_ref<void(json::OStream &)> AddFields = nullptr) {
    json::OStream J(OS);
    J.object([&] {
      J.attribute("Time", timestamp());
      J.attribute("Action", Action);
      J.attribute("Package", Package);
      if (!Test.empty())
        J.attribute("Test", toJSON(Test));
      if (AddFields)
        AddFields(J);
    });
    OS << '\n';
  }

  void emitOutput(StringRef Text) {
    emit("output", [&](auto &J) { J.attribute("Output", toJSON(Text)); });
  }

  /// A test's result comes after all of its output, so it is held until now.
  void endTest() {
    if (!Verdict.empty())
      emit(Verdict, [&](json::OStream &J) { addElapsed(J, Elapsed); });
    Verdict.clear();
    Test.clear();
  }

  void addLine(StringRef Line) {
    RanNothing |= Line == NoTestsWarning;
    if (!Line.consume_front(StringRef(&Marker, 1)))
      return emitOutput(Line);

    endTest();
    auto [Rule, AfterRule] = getToken(Line);
    auto [Word, AfterWord] = getToken(AfterRule);
    auto [Name, Rest] = getToken(AfterWord);
    Test = Name;
    if (Rule == "---") {
      Verdict = Word.rtrim(':').lower();
      Elapsed = 0;
      Rest.trim(" (s)\n").getAsDouble(Elapsed);
    } else if (Word == "NAME") {
      return;
    } else if (Word == "RUN" || Word == "CONT") {
      emit(Word.lower());
    }
    emitOutput(Line);
    if (Word == "PAUSE")
      emit("pause");
  }

  raw_ostream &OS;
  std::string Package, Unread;
  /// The test that the output belongs to, and its result if that is known.
  std::string Test, Verdict;
  double Elapsed = 0;
  bool RanNothing = false;
};

} // namespace

std::unique_ptr<TestReporter>
TestReporter::createText(raw_ostream &OS, StringRef Package, bool ShowAll) {
  return std::make_unique<TextReporter>(OS, Package, ShowAll);
}

std::unique_ptr<TestReporter> TestReporter::createJSON(raw_ostream &OS,
                                                       StringRef Package) {
  return std::make_unique<JSONReporter>(OS, Package);
}
