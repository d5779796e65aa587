//===- Compile.cpp - goscript compile and goscript run --------------------===//

#include "RunVM.h"
#include "Watch.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/WriteFile.h"
#include "goscript/Driver/NodeRunner.h"
#include "goscript/VM/VM.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::cli;

enum class EmitKind { TypeScript, JavaScript, GSIR, Bytecode };

static cl::list<std::string>
    Patterns("package", cl::desc("A package or pattern to compile"),
             cl::value_desc("pattern"), cl::sub(compileCommand()),
             cl::cat(category()));
static cl::alias PatternsShort("p", cl::aliasopt(Patterns));
static cl::opt<std::string>
    Output("output",
           cl::desc("The output folder (default: output); for GSIR also a "
                    ".gsir file, for bytecode a .txt file, or - (default: -)"),
           cl::value_desc("path"), cl::sub(compileCommand()),
           cl::cat(category()));
static cl::alias OutputShort("o", cl::aliasopt(Output));
static cl::opt<EmitKind> Emit(
    "emit", cl::desc("What to write"),
    cl::values(clEnumValN(EmitKind::TypeScript, "ts", "TypeScript (default)"),
               clEnumValN(EmitKind::JavaScript, "js", "JavaScript"),
               clEnumValN(EmitKind::GSIR, "gsir", "GSIR, before any pass"),
               clEnumValN(EmitKind::Bytecode, "bytecode",
                          "A listing of the instructions for --vm")),
    cl::sub(compileCommand()), cl::cat(category()));
static cl::opt<bool>
    AllDependencies("all-dependencies",
                    cl::desc("No effect: dependencies are always compiled"),
                    cl::Hidden, cl::sub(compileCommand()), cl::cat(category()));

static cl::opt<bool> DisableEmitBuiltin(
    "disable-emit-builtin",
    cl::desc("Import the runtime from the npm package @goscript/builtin"),
    cl::sub(compileCommand()), cl::cat(category()));

static cl::opt<bool> TrimPaths(
    "trimpath", cl::init(true),
    cl::desc("Name Go files by import path; =false gives their full paths"),
    cl::sub(compileCommand()), cl::cat(category()));

static bool namesIR(ArrayRef<std::string> Targets) {
  return Targets.size() == 1 && Targets[0].ends_with(".gsir");
}

static llvm::Error writeText(StringRef Text, const char *Extension) {
  std::string Path = Output.empty() ? "-" : Output.getValue();
  if (Path != "-" && !Path.ends_with(Extension))
    Path = Path + "/program" + Extension;
  (void)llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path));
  return replaceFile(Path, Text);
}

static void writeBytecode(Invocation &Call, Compilation &Program) {
  std::shared_ptr<vm::Program> Bytecode = Program.emitBytecode(Call.Targets[0]);
  if (!Bytecode)
    return;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  vm::disassemble(*Bytecode, OS);
  succeeded(writeText(Text, ".txt"), Call.Diags);
}

static void compileTargets(Invocation &Call, Compilation &Program) {
  bool HasIR = namesIR(Call.Targets)
                   ? Program.readIR(Call.Targets[0])
                   : !Program.load(Call.Targets).empty() && Program.lower();
  if (!HasIR)
    return;

  if (Emit == EmitKind::GSIR)
    succeeded(writeText(Program.printIR(), ".gsir"), Call.Diags);
  else if (Emit == EmitKind::Bytecode)
    writeBytecode(Call, Program);
  else if (auto Files = Program.emit(Emit == EmitKind::JavaScript
                                         ? OutputForm::JavaScript
                                         : OutputForm::TypeScript))
    succeeded(updateOutputFolder(Output.empty() ? "output" : StringRef(Output),
                                 std::move(*Files)),
              Call.Diags);
}

int cli::compileMain(Invocation &Call) {
  llvm::append_range(Call.Targets, Patterns);
  if (Call.Targets.empty())
    Call.Targets.emplace_back(".");
  Call.Options.ExternalBuiltin = DisableEmitBuiltin;
  Call.Options.TrimPaths = TrimPaths;
  return runCompiles(Call, compileTargets);
}

static bool lowerProgram(Invocation &Call, Compilation &Program) {
  if (namesIR(Call.Targets))
    return Program.readIR(Call.Targets[0]);
  std::vector<LoadedPackage *> Requested = Program.load(Call.Targets);
  if (!Call.Diags.hasErrors() && llvm::none_of(Requested, [](auto *Package) {
        return Package->Name == "main";
      }))
    Call.Diags.report(diag::err_not_a_program) << Call.Targets[0];
  return Program.lower();
}

/// Returns whether the program is ready to run, with its diagnostics printed.
static bool writeScript(Invocation &Call, Compilation &Program,
                        StringRef Folder) {
  if (std::optional<OutputFiles> Files = Program.emit(OutputForm::Script)) {
    if (Files->contains(JavaScriptEntry.str()))
      succeeded(writeFiles(Folder, *Files), Call.Diags);
    else
      Call.Diags.report(diag::err_not_a_program) << Call.Targets[0];
    return Call.flushDiagnostics() == 0;
  }
  Call.flushDiagnostics();
  return false;
}

/// Node takes as long to start as the passes and the printing do, so it does
/// that meanwhile.
static llvm::Expected<ExitStatus> execute(Invocation &Call,
                                          Compilation &Program) {
  llvm::Expected<std::unique_ptr<NodeRunner>> Created = NodeRunner::create();
  if (!Created)
    return Created.takeError();
  NodeRunner &Runner = **Created;
  bool IsWritten = false;
  llvm::Expected<NodeRunner::ProcessId> Process =
      Runner.startWhile(JavaScriptEntry, Call.ProgramArguments, [&] {
        return IsWritten = writeScript(Call, Program, Runner.folder());
      });
  if (!Process)
    return Process.takeError();
  ExitStatus Status = Runner.wait(*Process);
  return IsWritten ? Status : ExitStatus{1};
}

int cli::runMain(Invocation &Call) {
  bool InVM = wantsVM(Call);
  Compilation &Program = Call.startCompilation();
  bool HasIR = !Call.Diags.hasErrors() && lowerProgram(Call, Program);
  if (HasIR && InVM)
    return runInVM(Call, Program);

  if (!HasIR) {
    Call.flushDiagnostics();
    return 1;
  }
  llvm::Expected<ExitStatus> Status = execute(Call, Program);
  if (!succeeded(Status.takeError(), Call.Diags))
    return Call.flushDiagnostics();
  return Status->Signal ? -Status->Signal : Status->Code;
}
