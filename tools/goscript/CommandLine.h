//===- CommandLine.h - What the subcommands share -------------------------===//

#ifndef GOSCRIPT_TOOLS_GOSCRIPT_COMMANDLINE_H
#define GOSCRIPT_TOOLS_GOSCRIPT_COMMANDLINE_H

#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/Driver/Compilation.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace goscript::cli {

namespace cl = llvm::cl;

/// Flags in different files refer to these, so they are made on first use.
cl::SubCommand &runCommand();
cl::SubCommand &compileCommand();
cl::SubCommand &checkCommand();
cl::SubCommand &listCommand();
cl::SubCommand &testCommand();
cl::OptionCategory &category();

/// A subcommand's input, and the place for its diagnostics.
struct Invocation {
  /// Files, folders and patterns.
  std::vector<std::string> Targets;
  /// What is passed on to the program.
  std::vector<std::string> ProgramArguments;

  CompileOptions Options;
  std::unique_ptr<llvm::vfs::FileSystem> FS;
  SourceManager Sources;
  DiagnosticEngine Diags{Sources};

  /// Applies the shared flags. Returns false after reporting an error.
  bool configure(StringRef Executable);

  /// It is never freed, which saves time at exit.
  Compilation &startCompilation();

  /// The diagnostics so far, less those that the flags hide.
  std::vector<Diagnostic> takeDiagnostics();
  /// Prints or verifies the diagnostics so far, and returns an exit status.
  int flushDiagnostics();
};

/// Each returns the exit status, or the negated signal that is to end us.
int runMain(Invocation &Call);
int compileMain(Invocation &Call);
int checkMain(Invocation &Call);
int listMain(Invocation &Call);
int testMain(Invocation &Call);

} // namespace goscript::cli

#endif
