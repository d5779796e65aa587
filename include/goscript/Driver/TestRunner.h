//===- TestRunner.h - Builds and runs the tests of many packages ----------===//

#ifndef GOSCRIPT_DRIVER_TESTRUNNER_H
#define GOSCRIPT_DRIVER_TESTRUNNER_H

#include "goscript/Driver/NodeRunner.h"
#include "goscript/Driver/TestReporter.h"
#include "goscript/Load/Loader.h"
#include <chrono>

namespace goscript {

struct TestOptions {
  /// Given to each test program.
  std::vector<std::string> Arguments;
  /// How many packages are built or run at once.
  unsigned Parallel = 1;
  /// A program that overruns this by a margin is killed. Zero is no limit.
  std::chrono::duration<double> Timeout{};
  bool JSON = false;
  /// Print the output of packages that pass too.
  bool ShowAll = false;
  /// Start no more packages after a failure.
  bool FailFast = false;
  /// If set, each program is kept here, under its import path.
  std::string OutputFolder;
  /// If set, the script that starts a program in a browser, and that browser.
  std::string BrowserLauncher, Browser;
  /// If set, runs a package's tests in a copy of this process, not in Node.
  std::function<int(const PackageLocation &)> RunInCopy;
};

/// Writes the test program of a package into a folder, and prints its
/// diagnostics. Returns Passed if there is a program to run.
using TestBuilder =
    function_ref<TestResult(const PackageLocation &, StringRef Folder)>;

/// Each build and each run is a process of its own, so one that crashes or
/// hangs costs only its package. Reports go to standard output in the order of
/// \p Packages. Returns whether none failed.
llvm::Expected<bool> runTests(ArrayRef<PackageLocation> Packages,
                              TestBuilder Build, NodeRunner &Runner,
                              const TestOptions &Options);

} // namespace goscript

#endif
