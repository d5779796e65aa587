//===- CommandLine.cpp - What the subcommands share -----------------------===//

#include "CommandLine.h"
#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/DiagnosticVerifier.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Driver/Host.h"
#include "goscript/Load/Versions.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/TimeProfiler.h"

using namespace goscript;
using namespace goscript::cli;

cl::SubCommand &cli::runCommand() {
  static cl::SubCommand Command("run", "Compile a program and run it in Node");
  return Command;
}

cl::SubCommand &cli::compileCommand() {
  static cl::SubCommand Command("compile",
                                "Compile packages to TypeScript or JavaScript");
  return Command;
}

cl::SubCommand &cli::checkCommand() {
  static cl::SubCommand Command("check", "Report errors without compiling");
  return Command;
}

cl::SubCommand &cli::listCommand() {
  static cl::SubCommand Command("list",
                                "Print the packages and files of a build");
  return Command;
}

cl::SubCommand &cli::testCommand() {
  static cl::SubCommand Command("test", "Run the tests of packages in Node");
  return Command;
}

cl::OptionCategory &cli::category() {
  static cl::OptionCategory Category("Flags");
  return Category;
}

static cl::SubCommandGroup Loading = {&runCommand(), &compileCommand(),
                                      &checkCommand(), &listCommand(),
                                      &testCommand()};
static cl::SubCommandGroup Compiling = {&runCommand(), &compileCommand(),
                                        &testCommand()};

static cl::opt<std::string>
    Directory("dir", cl::desc("Find files and packages from this folder"),
              cl::value_desc("folder"), cl::sub(Loading), cl::cat(category()));
static cl::list<std::string> Tags("tags", cl::desc("Build tags to add"),
                                  cl::value_desc("a,b"), cl::sub(Loading),
                                  cl::cat(category()));
static cl::list<std::string>
    BuildFlags("build-flags", cl::desc("A flag of go build: -tags or -mod"),
               cl::value_desc("-flag=value"), cl::sub(Loading),
               cl::cat(category()));
static cl::opt<std::string>
    Language("lang", cl::desc("Language version of the named packages"),
             cl::value_desc("go1.N"), cl::sub(Loading), cl::cat(category()));
static cl::list<std::string> OverrideFolders(
    "gs-path", cl::desc("A folder of overrides, by import path"),
    cl::value_desc("folder"), cl::sub(Loading), cl::cat(category()));
static cl::list<std::string>
    Blocklist("package-blocklist", cl::desc("Fail if one of these is imported"),
              cl::value_desc("path,path/..."), cl::CommaSeparated,
              cl::sub(Loading), cl::cat(category()));
static cl::list<std::string> DeferredFunctions(
    "deferred-function",
    cl::desc("Load this function's package at the first call"),
    cl::value_desc("path.Func"), cl::CommaSeparated, cl::sub(Compiling),
    cl::cat(category()));

enum class Format { Text, JSON };
static cl::opt<Format> DiagnosticsFormat(
    "diagnostics-format", cl::desc("How to print errors and warnings"),
    cl::values(clEnumValN(Format::Text, "text", "With the source line"),
               clEnumValN(Format::JSON, "json", "As one JSON array")),
    cl::sub(Loading), cl::cat(category()));
static cl::opt<bool>
    Verify("verify", cl::desc("Compare diagnostics with expected-* comments"),
           cl::sub(checkCommand()), cl::sub(compileCommand()),
           cl::sub(listCommand()), cl::cat(category()));

static cl::opt<bool> NoWarnings("no-warnings", cl::desc("Report only errors"),
                                cl::sub(Loading), cl::cat(category()));

static cl::opt<bool> NoOptimize("O0", cl::desc("Run only the required passes"),
                                cl::sub(Compiling), cl::cat(category()));
static cl::list<std::string>
    DisabledPasses("disable-pass", cl::desc("Leave out an optional pass"),
                   cl::value_desc("pass"), cl::CommaSeparated,
                   cl::sub(Compiling), cl::cat(category()));
static cl::list<std::string>
    PrintAfter("print-ir-after", cl::desc("Print GSIR after a pass, or 'all'"),
               cl::value_desc("pass"), cl::CommaSeparated, cl::sub(Compiling),
               cl::cat(category()));
static cl::opt<bool> VerifyEach("verify-each",
                                cl::desc("Verify GSIR after each pass"),
                                cl::sub(Compiling), cl::cat(category()));
static cl::opt<ir::ReportFormat> ReportAsync(
    "report-async", cl::ValueOptional,
    cl::desc("Explain which functions are async, on standard error"),
    cl::values(clEnumValN(ir::ReportFormat::Text, "", "As text"),
               clEnumValN(ir::ReportFormat::JSON, "json", "As JSON")),
    cl::sub(Compiling), cl::cat(category()));
static cl::list<std::string>
    WhyLive("why-live",
            cl::desc("Explain what keeps a function, variable or package"),
            cl::value_desc("name"), cl::sub(Compiling), cl::cat(category()));
static cl::opt<std::string> TimeTrace(
    "time-trace", cl::desc("Write a trace of the compile, for ui.perfetto.dev"),
    cl::value_desc("file"), cl::sub(runCommand()), cl::sub(compileCommand()),
    cl::sub(checkCommand()), cl::cat(category()));
static cl::opt<bool> TimePasses("time-passes",
                                cl::desc("Time each stage and pass"),
                                cl::sub(Loading), cl::cat(category()));

bool Invocation::configure(StringRef Executable) {
  auto Reject = [&](StringRef Flag, StringRef Value, const Twine &Advice) {
    Diags.report(diag::err_bad_flag) << Flag << Value << Advice;
  };

  FS = llvm::vfs::createPhysicalFileSystem();
  if (!Directory.empty())
    if (std::error_code Code = FS->setCurrentWorkingDirectory(Directory))
      Reject("--dir", Directory, Code.message());

  Options.Load = getHostLoadOptions(Executable);
  for (const std::string &List : Tags)
    applyBuildFlag("-tags=" + List, Options.Load);
  for (const std::string &Flag : BuildFlags)
    if (!applyBuildFlag(Flag, Options.Load))
      Reject("--build-flags", Flag, "only -tags=LIST and -mod=MODE apply");
  if (StringRef Version = Language; !Version.empty()) {
    Version.consume_front("go");
    Options.Load.GoVersion = parseGoVersion(Version);
    if (Options.Load.GoVersion.value_or(~0U) > NewestGoVersion)
      Reject("--lang", Language, "use go1.0 to go1." + Twine(NewestGoVersion));
  }
  for (const std::string &Folder : OverrideFolders) {
    SmallString<128> Path;
    if (llvm::sys::fs::real_path(Folder, Path) ||
        !llvm::sys::fs::is_directory(Path))
      Reject("--gs-path", Folder, "it is not a folder");
    Options.Load.OverrideFolders.emplace_back(Path);
  }
  if (!TimeTrace.empty()) {
    constexpr unsigned ShortestEventInMicroseconds = 100;
    llvm::timeTraceProfilerInitialize(ShortestEventInMicroseconds, "goscript");
  }
  Options.WhyLive = WhyLive;
  Options.Blocklist = Blocklist;
  Options.DeferredFunctions = DeferredFunctions;

  ir::PassOptions &Passes = Options.Passes;
  Passes.Optimize = !NoOptimize;
  Passes.VerifyEach = VerifyEach;
  Passes.TimePasses = TimePasses;
  Passes.ReportAsync = ReportAsync;
  Passes.PrintAfter = PrintAfter;
  Passes.Disabled = DisabledPasses;
  for (StringRef Name : PrintAfter)
    if (Name != "all" && !ir::findPass(Name))
      Reject("--print-ir-after", Name, "'gsopt --help' lists the passes");
  for (StringRef Name : DisabledPasses)
    if (const ir::PassInfo *Pass = ir::findPass(Name);
        !Pass || Pass->Need == ir::PassNeed::Required)
      Reject("--disable-pass", Name, "it is not an optional pass");
  return !Diags.hasErrors();
}

Compilation &Invocation::startCompilation() {
  auto *Result = new Compilation(*FS, Diags, Options);
  llvm::BuryPointer(Result);
  return *Result;
}

std::vector<Diagnostic> Invocation::takeDiagnostics() {
  std::vector<Diagnostic> Reported = Diags.take();
  if (NoWarnings)
    std::erase_if(Reported, [](const Diagnostic &D) {
      return D.Level == diag::Severity::Warning;
    });
  return Reported;
}

int Invocation::flushDiagnostics() {
  if (llvm::timeTraceProfilerEnabled()) {
    if (llvm::Error Failure = llvm::timeTraceProfilerWrite(TimeTrace, ""))
      Diags.report(diag::err_bad_flag)
          << "--time-trace" << TimeTrace << toString(std::move(Failure));
    llvm::timeTraceProfilerCleanup();
  }
  std::vector<Diagnostic> Reported = takeDiagnostics();
  llvm::outs().flush();
  if (Verify)
    return !verifyDiagnostics(llvm::errs(), Sources, Reported);
  // Only `check` has no other use for standard output.
  if (DiagnosticsFormat == Format::Text)
    printDiagnostics(llvm::errs(), Sources, Reported);
  else if (checkCommand())
    printDiagnosticsAsJSON(llvm::outs(), Sources, Reported);
  else if (!Reported.empty())
    printDiagnosticsAsJSON(llvm::errs(), Sources, Reported);
  return Diags.hasErrors();
}
