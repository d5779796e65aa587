//===- CrashReport.cpp - Reports a crash and saves what repeats it --------===//

#include "Activity.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

using namespace goscript;

static StringRef ToolName;

static void saveReproducer(const WithReproducer &Reproducer, StringRef Repeat) {
  // The heap may be corrupt or locked, so this may never finish.
  constexpr unsigned MaxSeconds = 120;
  alarm(MaxSeconds);
  SmallString<128> Path;
  int File = 0;
  std::error_code Code =
      llvm::sys::fs::createTemporaryFile("goscript-crash", "gsir", File, Path);
  if (!Code) {
    llvm::raw_fd_ostream OS(File, /*shouldClose=*/true);
    Reproducer.Print(OS);
    OS.close();
    Code = OS.error();
    OS.clear_error();
  }
  raw_ostream &OS = llvm::errs() << ToolName << ": note: ";
  if (Code) {
    OS << "cannot save the program's GSIR: " << Code.message() << '\n';
    return;
  }
  OS << "please report it with this file, which holds the whole program:\n  "
     << Repeat << ' ';
  llvm::sys::printArg(OS, Path, /*Quote=*/false);
  OS << '\n';
}

static void report(int Signal) {
  Activity Failed = std::exchange(CurrentActivity, {});
  raw_ostream &OS = llvm::errs() << ToolName << ": internal compiler error";
  if (Failed.Stage)
    OS << " in " << Failed.Stage->Name;
  if (!Failed.Function.empty())
    OS << ", function " << Failed.Function;
  OS << ": " << (Failed.Cause.empty() ? strsignal(Signal) : Failed.Cause)
     << '\n';
  if (Failed.Reproducer && Failed.Stage && !Failed.Stage->Repeat.empty())
    saveReproducer(*Failed.Reproducer, Failed.Stage->Repeat);
#ifndef NDEBUG
  constexpr int MaxFrames = 40;
  llvm::sys::PrintStackTrace(OS, MaxFrames);
#endif
  std::raise(Signal);
}

void goscript::reportInternalErrors(StringRef Tool) {
#ifdef __EMSCRIPTEN__
  return; // A trap is the host's to report.
#endif
  ToolName = Tool;
  if (const char *Place = std::getenv("GOSCRIPT_CRASH_AT"))
    std::tie(CrashStage, CrashFunction) = StringRef(Place).split(':');

  // A sanitizer's own report says more than a signal does.
  if (LLVM_ADDRESS_SANITIZER_BUILD && CrashStage.empty())
    return;

  // Making the GSIR again needs a deep stack. Its pages cost nothing until
  // then.
  stack_t Stack = {};
  Stack.ss_size = limits::StackSize / 8;
  Stack.ss_sp = mmap(nullptr, Stack.ss_size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Stack.ss_sp != MAP_FAILED)
    sigaltstack(&Stack, nullptr);

  struct sigaction Action = {};
  Action.sa_handler = report;
  Action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP})
    sigaction(Signal, &Action, nullptr);
}
