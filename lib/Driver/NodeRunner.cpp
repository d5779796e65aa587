//===- NodeRunner.cpp - Runs compiled programs in Node --------------------===//
//
// llvm::sys::ExecuteAndWait cannot set a stack limit or a working directory,
// or tell which signal ended a process, so this file uses POSIX directly.
//
//===----------------------------------------------------------------------===//

#include "goscript/Driver/NodeRunner.h"
#include "goscript/Driver/OutputFolder.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

using namespace goscript;
using namespace llvm;

/// Go's limit on a goroutine's stack.
static constexpr rlim_t StackBytes = 1'000'000'000;

static constexpr int RelayedSignals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                         SIGUSR1, SIGUSR2, SIGPIPE};
static struct sigaction SavedActions[std::size(RelayedSignals)];
static std::atomic<pid_t> Children[NodeRunner::MaxProcesses];
static std::atomic<int> ReceivedSignal;

static void relaySignal(int Signal, siginfo_t *Info, void *) {
  ReceivedSignal = Signal;
  // A terminal has already signalled the whole process group.
  if (Info->si_pid == 0 && (Signal == SIGINT || Signal == SIGQUIT))
    return;
  for (pid_t Child : Children)
    if (Child)
      kill(Child, Signal);
}

static void restoreSignals() {
  for (auto [Signal, Saved] : zip_equal(RelayedSignals, SavedActions))
    sigaction(Signal, &Saved, nullptr);
}

static void replaceChild(pid_t Old, pid_t New) { *find(Children, Old) = New; }

NodeRunner::NodeRunner(std::string Node) : Node(std::move(Node)) {
  struct sigaction Action = {};
  Action.sa_sigaction = relaySignal;
  Action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (auto [Signal, Saved] : zip_equal(RelayedSignals, SavedActions)) {
    sigaction(Signal, nullptr, &Saved);
    if (Saved.sa_handler != SIG_IGN)
      sigaction(Signal, &Action, nullptr);
  }
}

NodeRunner::~NodeRunner() {
  if (!Folder.empty())
    (void)sys::fs::remove_directories(Folder);
  restoreSignals();
}

Expected<std::unique_ptr<NodeRunner>> NodeRunner::create(StringRef Parent,
                                                         bool NeedsNode) {
#ifdef __EMSCRIPTEN__
  return createStringError("the WebAssembly build of goscript cannot start "
                           "programs; use 'compile', or build a native one");
#endif
  ErrorOr<std::string> Found = sys::findProgramByName("node");
  if (!Found && NeedsNode)
    return createStringError("there is no 'node' on PATH; install Node.js 20 "
                             "or later from https://nodejs.org");
  SmallString<128> Node(Found ? *Found : ""), Prefix("goscript"), Folder;
  (void)sys::fs::make_absolute(Node);
  std::unique_ptr<NodeRunner> Runner(new NodeRunner(std::string(Node)));

  if (!Parent.empty()) {
    Prefix = (Parent + "/goscript").str();
    (void)sys::fs::make_absolute(Prefix);
    (void)sys::fs::create_directories(Parent);
  }
  if (std::error_code Code = sys::fs::createUniqueDirectory(Prefix, Folder))
    return createStringError("cannot make a temporary folder: " +
                             Code.message());
  (void)sys::fs::make_absolute(Folder);
  Runner->Folder = Folder.str();
  return Runner;
}

int NodeRunner::receivedSignal() const { return ReceivedSignal; }

Expected<NodeRunner::ProcessId> NodeRunner::start(const Launch &Program) {
  // V8 trusts --stack-size, and crashes if the system's limit is lower. An
  // unlimited stack is best: a finite limit also sizes every thread's stack.
  rlimit Stack;
  getrlimit(RLIMIT_STACK, &Stack);
  Stack.rlim_cur = Stack.rlim_max;
  rlim_t Usable = std::min(StackBytes, Stack.rlim_cur / 8 * 7);
  if (Stack.rlim_cur != RLIM_INFINITY)
    Stack.rlim_cur = Usable / 7 * 8;
  std::string StackFlag = "--stack-size=" + std::to_string(Usable / 1024);

  std::vector<const char *> Argv = {Node.c_str(), StackFlag.c_str(),
                                    Program.Script.c_str()};
  for (const std::string &Argument : Program.Arguments)
    Argv.push_back(Argument.c_str());
  Argv.push_back(nullptr);

  return startCopy(Program.Output, [&] {
    setrlimit(RLIMIT_STACK, &Stack);
    const char *Directory = Program.Directory.c_str();
    if (!*Directory ||
        (chdir(Directory) == 0 && setenv("PWD", Directory, 1) == 0))
      execv(Node.c_str(), const_cast<char **>(Argv.data()));
    perror("goscript: cannot start node");
    return 127;
  });
}

/// Waits for the end of a pipe, and then loads the program.
static constexpr char WaitingScript[] = R"(
const fs = process.getBuiltinModule?.("node:fs") ?? (await import("node:fs"))
fs.readSync({0}, new Uint8Array(1))
fs.closeSync({0})
import("./{1}")
)";

Expected<NodeRunner::ProcessId>
NodeRunner::startWhile(StringRef Entry, ArrayRef<std::string> Arguments,
                       function_ref<bool()> Write) {
  int Pipe[2];
  if (pipe(Pipe) != 0)
    return createStringError("cannot start a process: " + sys::StrError());
  auto ClosePipe = make_scope_exit([&] {
    close(Pipe[0]);
    close(Pipe[1]);
  });
  // Neither end may take the place of a standard stream that is closed.
  close(std::exchange(Pipe[0], fcntl(Pipe[0], F_DUPFD, STDERR_FILENO + 1)));
  close(std::exchange(Pipe[1],
                      fcntl(Pipe[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1)));
  if (Error Failure = writeFiles(
          Folder, {{"start.mjs", formatv(WaitingScript, Pipe[0], Entry)}}))
    return Failure;
  Expected<ProcessId> Process = start({Folder + "/start.mjs", Arguments});
  if (Process && !Write())
    kill(*Process, SIGKILL);
  return Process;
}

Expected<NodeRunner::ProcessId>
NodeRunner::startCopy(int Output, function_ref<int()> Main) {
  outs().flush();
  pid_t Child = fork();
  if (Child < 0)
    return createStringError("cannot start a process: " + sys::StrError());
  if (Child > 0) {
    replaceChild(0, Child);
    if (ReceivedSignal)
      kill(Child, ReceivedSignal);
    return Child;
  }

  restoreSignals();
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (Output >= 0) {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(Output, STDOUT_FILENO);
    dup2(Output, STDERR_FILENO);
  }
  _exit(Main());
}

ExitStatus NodeRunner::wait(ProcessId Process) {
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Process, &Status, 0);
  replaceChild(Process, 0);
  if (WIFSIGNALED(Status))
    return {128 + WTERMSIG(Status), WTERMSIG(Status)};
  return {WEXITSTATUS(Status)};
}
