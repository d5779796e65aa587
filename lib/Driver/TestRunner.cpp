//===- TestRunner.cpp - Builds and runs the tests of many packages --------===//

#include "goscript/Driver/TestRunner.h"
#include "goscript/Driver/Compilation.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>
#include <deque>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using namespace goscript;
using namespace llvm;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// A program reports its own timeout, unless it never yields to its timers.
static constexpr auto TimeoutMargin = 5s;
static constexpr auto ProgressInterval = 30s;

namespace {

/// One package, from its build to its report.
struct Job {
  enum StateKind { Building, Running, Done };

  explicit Job(const PackageLocation &Package) : Package(Package) {}

  const PackageLocation &Package;
  StateKind State = Building;
  std::string Folder;
  NodeRunner::ProcessId Process = 0;
  /// The process's output.
  int Pipe = -1;
  Clock::time_point Start;
  bool WasKilled = false;

  std::string BuildOutput;
  /// What is ready to print once the packages before this one are done.
  std::string Report;
  raw_string_ostream ReportStream{Report};
  std::unique_ptr<TestReporter> Reporter;

  std::chrono::duration<double> elapsed() const { return Clock::now() - Start; }
};

class TestRunner {
public:
  TestRunner(TestBuilder Build, NodeRunner &Runner, const TestOptions &Options)
      : Build(Build), Runner(Runner), Options(Options) {}

  Expected<bool> run(ArrayRef<PackageLocation> Packages);

private:
  using Starter = function_ref<Expected<NodeRunner::ProcessId>(int Output)>;

  Error start(Job &J, Starter Start);
  Error startBuild(const PackageLocation &Package);
  Error finishBuild(Job &J, ExitStatus Status);
  void finishRun(Job &J, ExitStatus Status);
  void finish(Job &J, TestResult Result);
  Error read(Job &J);
  Error pollActive();
  void printReady();

  TestBuilder Build;
  NodeRunner &Runner;
  const TestOptions &Options;
  /// Those that are not yet printed in full, in order.
  std::deque<Job> Jobs;
  SmallVector<Job *> Active;
  Clock::time_point LastPrint = Clock::now();
  bool AnyFailed = false;
};

} // namespace

Error TestRunner::start(Job &J, Starter Start) {
  int Ends[2];
  if (pipe(Ends) != 0)
    return createStringError("cannot make a pipe: " + sys::StrError());
  auto CloseOurCopy = make_scope_exit([&] { close(Ends[1]); });
  for (int End : Ends)
    fcntl(End, F_SETFD, FD_CLOEXEC);
  J.Pipe = Ends[0];
  J.Start = Clock::now();
  return Start(Ends[1]).moveInto(J.Process);
}

Error TestRunner::startBuild(const PackageLocation &Package) {
  Job &J = Jobs.emplace_back(Package);
  Active.push_back(&J);
  J.Reporter =
      Options.JSON
          ? TestReporter::createJSON(J.ReportStream, Package.ImportPath)
          : TestReporter::createText(J.ReportStream, Package.ImportPath,
                                     Options.ShowAll);
  StringRef Root =
      Options.OutputFolder.empty() ? Runner.folder() : Options.OutputFolder;
  J.Folder = (Root + "/" + Package.ImportPath + ".test").str();
  return start(J, [&](int Output) {
    return Runner.startCopy(Output,
                            [&] { return int(Build(Package, J.Folder)); });
  });
}

Error TestRunner::finishBuild(Job &J, ExitStatus Status) {
  if (Status.Signal)
    J.BuildOutput += formatv("goscript: {0}\n", strsignal(Status.Signal));
  if (!J.BuildOutput.empty())
    J.Reporter->addBuildOutput(J.BuildOutput);
  if (!Status.succeeded()) {
    finish(J, Status.Code == int(TestResult::NoTestFiles)
                  ? TestResult::NoTestFiles
                  : TestResult::BuildFailed);
    return Error::success();
  }
  J.State = Job::Running;
  if (Options.RunInCopy)
    return start(J, [&](int Output) {
      return Runner.startCopy(Output,
                              [&] { return Options.RunInCopy(J.Package); });
    });
  std::string Script = J.Folder + "/" + JavaScriptEntry.str();
  std::vector<std::string> Arguments = Options.Arguments;
  if (!Options.Browser.empty()) {
    Script = Options.BrowserLauncher;
    Arguments.insert(Arguments.begin(), {Options.Browser, J.Folder});
  }
  return start(J, [&](int Output) {
    return Runner.start({Script, Arguments, J.Package.Folder, Output});
  });
}

void TestRunner::finishRun(Job &J, ExitStatus Status) {
  std::string Reason;
  if (J.WasKilled)
    Reason = formatv("*** Test killed: ran too long ({0:F0}s).\n",
                     J.elapsed().count());
  else if (Status.Signal)
    Reason = formatv("signal: {0}\n", strsignal(Status.Signal));
  else if (Status.Code > 2)
    Reason = formatv("exit status {0}\n", Status.Code);
  J.Reporter->addOutput(Reason);
  finish(J, Status.succeeded() ? TestResult::Passed : TestResult::Failed);
}

void TestRunner::finish(Job &J, TestResult Result) {
  AnyFailed |=
      Result == TestResult::Failed || Result == TestResult::BuildFailed;
  J.Reporter->finish(Result, J.elapsed().count());
  J.State = Job::Done;
  if (Options.OutputFolder.empty())
    (void)sys::fs::remove_directories(J.Folder);
}

Error TestRunner::read(Job &J) {
  char Buffer[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, J.Pipe, &Buffer, sizeof(Buffer));
  if (Size > 0) {
    if (J.State == Job::Building)
      J.BuildOutput.append(Buffer, Size);
    else
      J.Reporter->addOutput(StringRef(Buffer, Size));
    return Error::success();
  }
  close(J.Pipe);
  ExitStatus Status = Runner.wait(J.Process);
  if (J.State == Job::Building)
    return finishBuild(J, Status);
  finishRun(J, Status);
  return Error::success();
}

Error TestRunner::pollActive() {
  SmallVector<pollfd> Pipes;
  for (const Job *J : Active)
    Pipes.push_back({J->Pipe, POLLIN, 0});
  poll(Pipes.data(), Pipes.size(), /*timeout=*/500);
  for (auto [J, Pipe] : zip_equal(Active, Pipes)) {
    if (J->State == Job::Running && Options.Timeout > 0s &&
        J->elapsed() > Options.Timeout + TimeoutMargin) {
      J->WasKilled = true;
      kill(J->Process, SIGKILL);
    }
    if (Pipe.revents)
      if (Error Failure = read(*J))
        return Failure;
  }
  erase_if(Active, [](const Job *J) { return J->State == Job::Done; });
  return Error::success();
}

void TestRunner::printReady() {
  for (; !Jobs.empty(); Jobs.pop_front()) {
    Job &First = Jobs.front();
    if (!First.Report.empty())
      LastPrint = Clock::now();
    outs() << First.Report;
    First.Report.clear();
    if (First.State != Job::Done)
      break;
  }
  outs().flush();
  if (Options.JSON || Clock::now() - LastPrint < ProgressInterval)
    return;
  LastPrint = Clock::now();
  for (const Job *J : Active)
    errs() << formatv("goscript: {0} {1} for {2:F0}s\n",
                      J->State == Job::Building ? "building" : "testing",
                      J->Package.ImportPath, J->elapsed().count());
}

Expected<bool> TestRunner::run(ArrayRef<PackageLocation> Packages) {
  size_t Slots = std::clamp(Options.Parallel, 1U, NodeRunner::MaxProcesses);
  while (true) {
    // A reader that has gone away, as `head` does, ends the run with SIGPIPE.
    outs().clear_error();
    if (Runner.receivedSignal() || (AnyFailed && Options.FailFast))
      Packages = {};
    for (; !Packages.empty() && Active.size() < Slots;
         Packages = Packages.drop_front())
      if (Error Failure = startBuild(Packages.front()))
        return Failure;
    if (Active.empty())
      return !AnyFailed;
    if (Error Failure = pollActive())
      return Failure;
    printReady();
  }
}

Expected<bool> goscript::runTests(ArrayRef<PackageLocation> Packages,
                                  TestBuilder Build, NodeRunner &Runner,
                                  const TestOptions &Options) {
  return TestRunner(Build, Runner, Options).run(Packages);
}
