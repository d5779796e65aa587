//===- gsfuzz.cpp - Runs libFuzzer on one of our parsers ------------------===//
//
// gsfuzz --target=NAME [--seconds=N] [libFuzzer's flags, folders and files]
//
//===----------------------------------------------------------------------===//

#include "Targets.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Driver/Host.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <ctime>

using namespace goscript;

extern "C" int LLVMFuzzerRunDriver(int *Argc, char ***Argv,
                                   int (*Callback)(const uint8_t *, size_t));

static fuzz::Target Chosen;
static std::string ShareFolder;
/// Of processor time, which unlike libFuzzer's own limit ignores other load.
static unsigned Seconds;

static int runOne(const uint8_t *Data, size_t Size) {
  Chosen(llvm::toStringRef(ArrayRef(Data, Size)), ShareFolder);
  // libFuzzer answers this signal with its statistics and a clean exit.
  if (Seconds && std::clock() / CLOCKS_PER_SEC >= Seconds) {
    Seconds = 0;
    std::raise(SIGUSR1);
  }
  return 0;
}

static void maskAlarm(int How) {
  sigset_t Alarm;
  sigemptyset(&Alarm);
  sigaddset(&Alarm, SIGALRM);
  pthread_sigmask(How, &Alarm, nullptr);
}

int main(int Argc, char **Argv) {
  for (StringRef Word : ArrayRef(Argv, Argc))
    if (Word.consume_front("--target="))
      Chosen = fuzz::findTarget(Word);
    else if (Word.consume_front("--seconds="))
      llvm::to_integer(Word, Seconds);
  if (!Chosen) {
    llvm::errs() << "gsfuzz: error: give --target=go, gsir, gomod or meta\n";
    return 2;
  }
  ShareFolder =
      getHostLoadOptions(llvm::sys::fs::getMainExecutable(
                             Argv[0], reinterpret_cast<void *>(&runOne)))
          .ShareFolder;

  // libFuzzer notices a hang only if its alarm reaches the fuzzing thread.
  maskAlarm(SIG_BLOCK);
  int Status = 0;
  llvm::thread(std::optional(limits::StackSize), [&] {
    maskAlarm(SIG_UNBLOCK);
    Status = LLVMFuzzerRunDriver(&Argc, &Argv, runOne);
  }).join();
  return Status;
}
