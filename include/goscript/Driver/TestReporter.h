//===- TestReporter.h - Prints test results as go test does ---------------===//

#ifndef GOSCRIPT_DRIVER_TESTREPORTER_H
#define GOSCRIPT_DRIVER_TESTREPORTER_H

#include "goscript/Basic/LLVM.h"
#include <memory>

namespace goscript {

enum class TestResult { Passed, Failed, BuildFailed, NoTestFiles };

/// Turns what one package's test program prints into the report on it.
class TestReporter {
public:
  virtual ~TestReporter() = default;

  /// \p ShowAll prints output at once, and not only after a failure.
  static std::unique_ptr<TestReporter>
  createText(raw_ostream &OS, StringRef Package, bool ShowAll);
  /// The events of `go test -json`, from the output of `-test.v=test2json`.
  static std::unique_ptr<TestReporter> createJSON(raw_ostream &OS,
                                                  StringRef Package);

  /// All of the compiler's errors and warnings.
  virtual void addBuildOutput(StringRef Text) = 0;
  /// The next piece of the program's output, which may end anywhere.
  virtual void addOutput(StringRef Text) = 0;
  virtual void finish(TestResult Result, double Seconds) = 0;
};

} // namespace goscript

#endif
