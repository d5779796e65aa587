//===- RunVM.cpp - goscript run --vm --------------------------------------===//

#include "RunVM.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/VM/DebugServer.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"
#include <cstdio>

using namespace goscript;
using namespace goscript::cli;

static cl::SubCommandGroup Running = {&runCommand(), &testCommand()};

static cl::opt<bool>
    UseVM("vm", cl::desc("Run in the built-in virtual machine, not in Node"),
          cl::sub(Running), cl::cat(category()));
static cl::opt<uint64_t> Seed(
    "seed",
    cl::desc("With --vm: pick an interleaving, and make the run repeatable"),
    cl::value_desc("N"), cl::sub(Running), cl::cat(category()));
static cl::opt<uint64_t>
    Explore("explore",
            cl::desc("With --vm: try N seeds, and report the first that fails"),
            cl::value_desc("N"), cl::sub(Running), cl::cat(category()));
static cl::opt<bool> Race(
    "race",
    cl::desc("With --vm: report the first data race, and exit with status 66"),
    cl::sub(Running), cl::cat(category()));
static cl::opt<std::string> HeapSize(
    "heap-size",
    cl::desc("With --vm: the heap's limit, such as 65536, 64K, 16M or 2G"),
    cl::value_desc("size"), cl::sub(Running), cl::cat(category()));
static cl::opt<uint64_t>
    MaxSteps("max-steps",
             cl::desc("With --vm: stop after about N instructions"),
             cl::value_desc("N"), cl::sub(Running), cl::cat(category()));
static cl::opt<bool> TraceCollector(
    "gc-trace",
    cl::desc("With --vm: describe each collection on standard error"),
    cl::sub(Running), cl::cat(category()));
static cl::opt<uint64_t> CollectEvery(
    "gc-every",
    cl::desc("With --vm: force a collection after every N allocations"),
    cl::value_desc("N"), cl::sub(Running), cl::cat(category()));
static cl::opt<bool> Inspect(
    "inspect",
    cl::desc("With --vm: answer a debugger's JSON requests, one on each line"),
    cl::sub(runCommand()), cl::cat(category()));

/// Returns zero for anything but a positive size.
static uint64_t parseSize(StringRef Text) {
  uint64_t Count;
  if (Text.consumeInteger(10, Count))
    return 0;
  return llvm::SaturatingMultiply<uint64_t>(
      Count, llvm::StringSwitch<uint64_t>(Text.upper())
                 .Cases("", "B", 1)
                 .Cases("K", "KB", "KIB", 1 << 10)
                 .Cases("M", "MB", "MIB", 1 << 20)
                 .Cases("G", "GB", "GIB", 1 << 30)
                 .Default(0));
}

bool cli::wantsVM(Invocation &Call) {
  const cl::Option *Flags[] = {&Seed,         &Race,     &Explore,
                               &HeapSize,     &MaxSteps, &TraceCollector,
                               &CollectEvery, &Inspect};
  for (const cl::Option *Flag : Flags)
    if (!UseVM && Flag->getNumOccurrences())
      Call.Diags.report(diag::err_needs_vm) << Flag->ArgStr;
  for (const cl::opt<uint64_t> *Count : {&Explore, &MaxSteps, &CollectEvery})
    if (Count->getNumOccurrences() && !*Count)
      Call.Diags.report(diag::err_bad_flag)
          << "--" + Count->ArgStr << "0" << "use a positive number";
  if (HeapSize.getNumOccurrences() && !parseSize(HeapSize))
    Call.Diags.report(diag::err_bad_flag)
        << "--heap-size" << HeapSize.getValue()
        << "use a size such as 65536, 64K, 16M or 2G";
  return UseVM;
}

/// Shows only the run that fails, if there is one.
static int explore(vm::Program &Program, vm::RunOptions Options) {
  uint64_t First = Options.Seed.value_or(1);
  for (uint64_t Tried = 0; Tried < Explore; ++Tried) {
    std::string Transcript;
    Options.Transcript = &Transcript;
    Options.Seed = First + Tried;
    if (int Status = vm::run(Program, Options)) {
      llvm::errs() << Transcript << "\ngoscript: exit status " << Status
                   << "; repeat this run with --vm --seed " << *Options.Seed
                   << '\n';
      return Status;
    }
  }
  llvm::errs() << "goscript: no failure with seeds " << First << " to "
               << *Options.Seed << '\n';
  return 0;
}

static int inspect(vm::Program &Program, const vm::RunOptions &Defaults) {
  vm::DebugServer Server(Program, Defaults);
  char *Line = nullptr;
  size_t Capacity = 0;
  for (ssize_t Length; (Length = getline(&Line, &Capacity, stdin)) >= 0;) {
    if (StringRef Request = StringRef(Line, Length).trim(); !Request.empty())
      (llvm::outs() << Server.handle(Request) << '\n').flush();
  }
  std::free(Line);
  return 0;
}

int cli::runInVM(Invocation &Call, Compilation &Program) {
  std::shared_ptr<vm::Program> Bytecode =
      Program.emitBytecode(Call.Targets[0], Inspect);
  if (Call.flushDiagnostics() || !Bytecode)
    return 1;

  vm::RunOptions Options;
  Options.Arguments = Call.ProgramArguments;
  Options.Arguments.insert(Options.Arguments.begin(),
                           llvm::sys::path::stem(Call.Targets[0]).str());
  if (Seed.getNumOccurrences())
    Options.Seed = Seed;
  else if (Race)
    Options.Seed = 1;
  Options.DetectRaces = Race;
  Options.HeapSize = parseSize(HeapSize);
  Options.MaxSteps = MaxSteps;
  Options.CollectEvery = CollectEvery;
  Options.TraceCollector = TraceCollector;
  if (Inspect)
    return inspect(*Bytecode, Options);
  return Explore ? explore(*Bytecode, Options) : vm::run(*Bytecode, Options);
}
