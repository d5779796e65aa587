//===- Watch.cpp - goscript compile --watch and --json --------------------===//

#include "Watch.h"
#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Driver/InputRecorder.h"
#include "llvm/Support/JSON.h"
#include <thread>

using namespace goscript;
using namespace goscript::cli;

static cl::opt<bool> Watch("watch",
                           cl::desc("Compile again whenever an input changes"),
                           cl::sub(compileCommand()), cl::cat(category()));
static cl::opt<bool>
    Summary("json",
            cl::desc("Print the diagnostics, packages and inputs as JSON"),
            cl::sub(compileCommand()), cl::cat(category()));

/// Polling needs nothing of the system, and works on shared folders too.
static constexpr std::chrono::milliseconds PollInterval(100);

static int printSummary(Invocation &Call, Compilation &Program,
                        const InputRecorder &Inputs) {
  auto Text = [](StringRef Bytes) {
    return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
  };
  llvm::json::OStream JSON(llvm::outs(), /*IndentSize=*/2);
  auto Paths = [&](StringRef Key, const InputRecorder::Stamps &Stamps) {
    JSON.attributeArray(Key, [&] {
      for (StringRef Path : llvm::make_first_range(Stamps))
        JSON.value(Text(Path));
    });
  };
  JSON.object([&] {
    JSON.attributeBegin("diagnostics");
    JSON.rawValue([&](raw_ostream &OS) {
      printDiagnosticsAsJSON(OS, Call.Sources, Call.takeDiagnostics());
    });
    JSON.attributeEnd();
    JSON.attributeArray("packages", [&] {
      for (const LoadedPackage *Package : Program.loader().packages())
        if (Package->Requested)
          JSON.object([&] {
            JSON.attribute("importPath", Text(Package->ImportPath));
            JSON.attribute("name", Text(Package->Name));
            JSON.attribute("folder", Text(Package->Folder));
          });
    });
    Paths("files", Inputs.files());
    Paths("folders", Inputs.folders());
  });
  (llvm::outs() << '\n').flush();
  return Call.Diags.hasErrors();
}

int cli::runCompiles(Invocation &Call, CompileStep Compile) {
  if (!Watch && !Summary) {
    Compile(Call, Call.startCompilation());
    return Call.flushDiagnostics();
  }

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk(std::move(Call.FS));
  const LoadOptions &Load = Call.Options.Load;
  while (true) {
    InputRecorder Inputs(Disk, {Load.ShareFolder, Load.ModuleCache});
    {
      Invocation Round;
      Round.Targets = Call.Targets;
      Compilation Program(Inputs, Round.Diags, Call.Options);
      Compile(Round, Program);
      int Status = Summary ? printSummary(Round, Program, Inputs)
                           : Round.flushDiagnostics();
      if (!Watch)
        return Status;
      llvm::errs() << "goscript: " << (Status ? "failed" : "compiled")
                   << "; watching for changes\n";
    }
    do
      std::this_thread::sleep_for(PollInterval);
    while (!Inputs.hasChanged());
  }
}
