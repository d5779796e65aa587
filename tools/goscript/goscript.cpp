//===- goscript.cpp - The compiler's command line -------------------------===//

#include "CommandLine.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Basic/ToolOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/thread.h"
#include <csignal>
#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace goscript;
using namespace goscript::cli;

static constexpr char Overview[] = R"(Compiles Go to TypeScript.

  goscript run [FLAGS] FILES_OR_PACKAGE [ARGS...]
  goscript compile [FLAGS] FILES_OR_PACKAGES --output DIR
  goscript check [FLAGS] FILES_OR_PACKAGES
  goscript list [FLAGS] FILES_OR_PACKAGES
  goscript test [FLAGS] PACKAGES [-args ARGS...]
)";

namespace {

struct Subcommand {
  cl::SubCommand &Flags;
  int (&Main)(Invocation &);
};

} // namespace

/// Moves the words that are not our flags into \p Call, and returns the rest.
/// llvm::cl would take a program's "--" for its own and expand "@file".
static std::vector<std::string> splitArguments(ArrayRef<char *> Words,
                                               cl::SubCommand &Command,
                                               Invocation &Call) {
  std::vector<std::string> Flags;
  bool IsRun = &Command == &runCommand(), AfterDashes = false;
  while (!Words.empty()) {
    StringRef Word = Words.front();
    bool IsGoFile = Word.ends_with(".go");
    if (IsRun && !Call.Targets.empty() &&
        !(IsGoFile && Call.Targets[0].ends_with(".go")))
      break;
    Words = Words.drop_front();
    if (AfterDashes || !Word.starts_with("-")) {
      Call.Targets.emplace_back(Word);
      continue;
    }
    StringRef Name = Word.ltrim('-');
    if (Name == "args" && &Command == &testCommand())
      break;
    if (Word == "--") {
      AfterDashes = true;
      continue;
    }
    Flags.emplace_back(Word);
    cl::Option *Flag = Command.OptionsMap.lookup(Name);
    if (Flag && Flag->getValueExpectedFlag() == cl::ValueRequired &&
        !Words.empty()) {
      Flags.back() += std::string("=") + Words.front();
      Words = Words.drop_front();
    }
  }
  Call.ProgramArguments.assign(Words.begin(), Words.end());
  return Flags;
}

static std::string findExecutable(const char *Name) {
#ifdef __EMSCRIPTEN__
  return Name; // Node has made it absolute.
#else
  return llvm::sys::fs::getMainExecutable(
      Name, reinterpret_cast<void *>(&findExecutable));
#endif
}

static void printVersion(raw_ostream &OS) {
  OS << "goscript " << getVersion() << " (Go 1." << LibraryGoVersion << ")\n";
}

static int dispatch(ArrayRef<char *> Words) {
  const Subcommand Subcommands[] = {{runCommand(), runMain},
                                    {compileCommand(), compileMain},
                                    {checkCommand(), checkMain},
                                    {listCommand(), listMain},
                                    {testCommand(), testMain}};
  StringRef Name = Words.size() > 1 ? Words[1] : "";
  const Subcommand *Chosen = llvm::find_if(
      Subcommands, [&](auto &Sub) { return Sub.Flags.getName() == Name; });
  if (Name == "version" || Name == "--version" || Name == "-version") {
    printVersion(llvm::outs());
    return 0;
  }
  if (Chosen == std::end(Subcommands)) {
    bool WantsHelp = Name.ltrim('-') == "help" || Name == "-h";
    if (!WantsHelp && !Name.empty())
      llvm::errs() << "goscript: error: unknown command '" << Name << "'\n\n";
    raw_ostream &OS = WantsHelp ? llvm::outs() : llvm::errs();
    OS << Overview << "  goscript --version\n\n";
    for (const Subcommand &Sub : Subcommands)
      OS << "  " << llvm::left_justify(Sub.Flags.getName(), 9)
         << Sub.Flags.getDescription() << '\n';
    OS << "\n'goscript COMMAND --help' lists the flags.\n";
    return WantsHelp ? 0 : 2;
  }

  // Like the compilation that refers to it, this lasts until exit.
  static Invocation &Call = *new Invocation;
  std::vector<std::string> Flags =
      splitArguments(Words.drop_front(2), Chosen->Flags, Call);
  std::vector<const char *> Argv = {"goscript", Words[1]};
  for (const std::string &Flag : Flags)
    Argv.push_back(Flag.c_str());
  for (cl::SubCommand *Level : {&cl::SubCommand::getTopLevel(), &Chosen->Flags})
    removeLLVMOptions(category(), *Level, printVersion);
  if (!cl::ParseCommandLineOptions(Argv.size(), Argv.data(), Overview,
                                   &llvm::errs()))
    return 2;

  if (Call.Targets.empty() && !compileCommand() && !testCommand())
    Call.Targets.emplace_back(".");
  if (!Call.configure(findExecutable(Words[0])))
    return Call.flushDiagnostics();
  return Chosen->Main(Call);
}

int main(int Argc, char **Argv) {
#ifdef __GLIBC__
  // A thread's own arena would grow a page at a time, with a system call each.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 16 << 20);
#endif
  int Status = 0;
  llvm::thread(std::optional<unsigned>(limits::StackSize), [&] {
    reportInternalErrors("goscript");
    Status = dispatch(ArrayRef(Argv, Argc));
  }).join();
  if (Status >= 0)
    return Status;
  // Whoever waits for us should see the signal that ended the program.
  std::signal(-Status, SIG_DFL);
  std::raise(-Status);
  return 128 - Status;
}
