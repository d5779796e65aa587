//===- Test.cpp - goscript test -------------------------------------------===//

#include "RunVM.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Driver/TestRunner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

using namespace goscript;
using namespace goscript::cli;

namespace {

template <typename T> struct TestFlag : cl::opt<T> {
  TestFlag(StringRef Name, StringRef Help, StringRef ValueName = "")
      : cl::opt<T>(Name, cl::desc(Help), cl::value_desc(ValueName),
                   cl::sub(testCommand()), cl::cat(category())) {}
};

} // namespace

// These go on to package testing.
static TestFlag<std::string> Bench("bench", "Run these benchmarks", "regexp");
static TestFlag<std::string> List("list", "List these tests", "regexp");
static TestFlag<std::string>
    Timeout("timeout", "Limit each package's run (default: 10m)", "duration");
static TestFlag<std::string> ValueFlags[] = {
    {"run", "Run only these tests and examples", "regexp"},
    {"skip", "Leave out these tests and examples", "regexp"},
    {"count", "Run each test this many times", "n"},
    {"benchtime", "Run each benchmark this long", "duration or Nx"},
    {"parallel", "Limit the t.Parallel tests that run at once", "n"},
    {"shuffle", "Randomise the order of tests", "on|off|seed"}};
static TestFlag<bool> Short("short", "Tell long tests to save time");
static TestFlag<bool> FullPath("fullpath", "Show full file names in failures");
static TestFlag<bool> FailFast("failfast", "Start no test after a failure");
static TestFlag<bool> Verbose("v", "Print each test and its log");

static TestFlag<bool> JSON("json", "Print events as go test -json does");
static TestFlag<bool>
    InBrowser("browser", "Run in the Chromium on PATH, without examples");
static TestFlag<unsigned>
    Parallel("p", "Packages to test at once (default: one for each core)", "n");
static TestFlag<std::string>
    WorkFolder("workdir", "Put temporary files in this folder", "folder");
static TestFlag<std::string>
    Output("output", "Keep the test programs in this folder", "folder");

/// Reads a Go duration, such as "1m30s".
static std::optional<double> parseSeconds(StringRef Text) {
  if (Text == "0")
    return 0;
  double Total = 0;
  do {
    StringRef Number = Text.take_until(llvm::isAlpha);
    StringRef Unit = Text.substr(Number.size()).take_while(llvm::isAlpha);
    Text = Text.substr(Number.size() + Unit.size());
    double Amount, Scale = llvm::StringSwitch<double>(Unit)
                               .Case("h", 3600)
                               .Case("m", 60)
                               .Case("s", 1)
                               .Case("ms", 1e-3)
                               .Case("us", 1e-6)
                               .Case("ns", 1e-9)
                               .Default(0);
    if (Scale == 0 || !llvm::to_float(Number, Amount) || Number.empty())
      return std::nullopt;
    Total += Amount * Scale;
  } while (!Text.empty());
  return Total;
}

static std::string findBrowser(DiagnosticEngine &Diags) {
  for (StringRef Name :
       {"chromium", "chromium-browser", "google-chrome", "chrome"})
    if (llvm::ErrorOr<std::string> Path = llvm::sys::findProgramByName(Name))
      return *Path;
  Diags.report(diag::err_system)
      << "there is no 'chromium' or 'google-chrome' on PATH";
  return "";
}

static TestOptions readFlags(Invocation &Call) {
  TestOptions Options;
  auto Pass = [&](StringRef Name, StringRef Value) {
    Options.Arguments.push_back(("-test." + Name + "=" + Value).str());
  };
  Pass("paniconexit0", "true");
  StringRef Limit = Timeout.empty() ? "10m" : StringRef(Timeout);
  Pass("timeout", Limit);
  if (JSON || Verbose)
    Pass("v", JSON ? "test2json" : "true");
  for (const TestFlag<bool> *Flag : {&Short, &FullPath, &FailFast})
    if (*Flag)
      Pass(Flag->ArgStr, "true");
  for (const TestFlag<std::string> *Flag : {&Bench, &List})
    if (!Flag->empty())
      Pass(Flag->ArgStr, *Flag);
  for (const TestFlag<std::string> &Flag : ValueFlags)
    if (!Flag.empty())
      Pass(Flag.ArgStr, Flag);
  llvm::append_range(Options.Arguments, Call.ProgramArguments);

  if (std::optional<double> Seconds = parseSeconds(Limit))
    // Go lets benchmarks outlast the limit.
    Options.Timeout =
        std::chrono::duration<double>(Bench.empty() ? *Seconds : 0);
  else
    Call.Diags.report(diag::err_bad_flag)
        << "-timeout" << Limit << "write a duration such as 90s or 1m30s";
  // Benchmarks that share the machine would disturb one another.
  Options.Parallel = Parallel ? Parallel.getValue()
                     : Bench.empty()
                         ? llvm::hardware_concurrency().compute_thread_count()
                         : 1;
  if (InBrowser) {
    Options.Browser = findBrowser(Call.Diags);
    Options.BrowserLauncher =
        Call.Options.Load.ShareFolder + "/browser/launch.mjs";
  }
  Options.JSON = JSON;
  Options.FailFast = FailFast;
  Options.ShowAll =
      Verbose || !Bench.empty() || !List.empty() || Call.Targets.empty();
  if (SmallString<128> Folder(Output); !Folder.empty()) {
    (void)llvm::sys::fs::make_absolute(Folder);
    Options.OutputFolder = Folder.str();
  }
  return Options;
}

/// This runs in a copy of the process, so each package starts from a Program
/// that has matched the patterns and loaded nothing.
static TestResult build(Invocation &Call, Compilation &Program,
                        const PackageLocation &Package, StringRef Folder,
                        bool InVM) {
  // Package testing gathers an example's output in a file, and a page has none.
  bool HasTests = Program.loadTests(Package, /*WithExamples=*/!InBrowser);
  if (!HasTests)
    Program.check();
  else if (InVM && Program.lower())
    Program.emitBytecode(Package.ImportPath);
  else if (!InVM && Program.lower())
    if (auto Files = Program.emit(OutputForm::Script))
      succeeded(Output.empty() ? writeFiles(Folder, *Files)
                               : updateOutputFolder(Folder, std::move(*Files)),
                Call.Diags);
  if (Call.flushDiagnostics())
    return TestResult::BuildFailed;
  return HasTests ? TestResult::Passed : TestResult::NoTestFiles;
}

/// Compiles again, since the copy of the process that built it has ended.
static int testInVM(Invocation &Call, Compilation &Program,
                    const PackageLocation &Package,
                    ArrayRef<std::string> Arguments) {
  Call.Targets = {Package.ImportPath};
  Call.ProgramArguments = Arguments;
  if (!Program.loadTests(Package, /*WithExamples=*/true) || !Program.lower() ||
      !succeeded(llvm::errorCodeToError(
                     llvm::sys::fs::set_current_path(Package.Folder)),
                 Call.Diags))
    return Call.flushDiagnostics();
  (void)Call.takeDiagnostics();
  return runInVM(Call, Program);
}

int cli::testMain(Invocation &Call) {
  TestOptions Options = readFlags(Call);
  bool NamesPackages = !Call.Targets.empty();
  if (!NamesPackages)
    Call.Targets.emplace_back(".");
  // This tag selects the override that makes testing.Testing true.
  Call.Options.Load.Tags.emplace_back("goscript.test");
  Compilation &Program = Call.startCompilation();
  std::vector<PackageLocation> Packages =
      Program.loader().match(Call.Targets, /*WithTests=*/true);

  bool InVM = wantsVM(Call);
  if (InVM && (InBrowser || !Output.empty()))
    Call.Diags.report(diag::err_not_with_vm)
        << (InBrowser ? InBrowser.ArgStr : Output.ArgStr);
  if (InVM)
    Options.RunInCopy = [&](const PackageLocation &Package) {
      return testInVM(Call, Program, Package, Options.Arguments);
    };

  std::unique_ptr<NodeRunner> Runner;
  if (Call.Diags.hasErrors() ||
      !succeeded(NodeRunner::create(WorkFolder, !InVM).moveInto(Runner),
                 Call.Diags))
    return Call.flushDiagnostics();
  llvm::Expected<bool> Passed = runTests(
      Packages,
      [&](const PackageLocation &Package, StringRef Folder) {
        return build(Call, Program, Package, Folder, InVM);
      },
      *Runner, Options);
  if (!succeeded(Passed.takeError(), Call.Diags))
    return Call.flushDiagnostics();
  if (int Signal = Runner->receivedSignal())
    return -Signal;
  if (!*Passed && NamesPackages && !JSON)
    llvm::outs() << "FAIL\n";
  return !*Passed;
}
