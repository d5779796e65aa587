//===- gsopt.cpp - Runs passes on GSIR text -------------------------------===//

#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/DiagnosticVerifier.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/Basic/ToolOptions.h"
#include "goscript/Basic/WriteFile.h"
#include "goscript/IR/Text.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/thread.h"

using namespace goscript;
using namespace goscript::ir;
namespace cl = llvm::cl;

static cl::OptionCategory Category("Options");
static cl::opt<std::string> InputPath(cl::Positional, cl::desc("FILE"),
                                      cl::init("-"), cl::cat(Category));
static cl::opt<std::string> OutputPath("o", cl::desc("Write to this file"),
                                       cl::value_desc("file"), cl::init("-"),
                                       cl::cat(Category));
static cl::list<const PassInfo *> Passes(cl::desc("Passes, run in the order "
                                                  "given:"),
                                         cl::cat(Category));
static cl::opt<bool> Optimized("O",
                               cl::desc("Then run the JavaScript pipeline"),
                               cl::cat(Category));
static cl::opt<bool> Required("O0", cl::desc("Then run its required passes"),
                              cl::cat(Category));
static cl::list<std::string>
    PrintAfter("print-ir-after", cl::CommaSeparated, cl::value_desc("pass|all"),
               cl::desc("Print the module to standard error after a pass"),
               cl::cat(Category));
static cl::opt<bool> TimePasses("time-passes",
                                cl::desc("Print how long each pass takes"),
                                cl::cat(Category));
static cl::opt<ReportFormat>
    ReportAsync("report-async", cl::ValueOptional,
                cl::desc("Explain the result of async-color on standard error"),
                cl::values(clEnumValN(ReportFormat::Text, "", "As text"),
                           clEnumValN(ReportFormat::JSON, "json", "As JSON")),
                cl::cat(Category));
static cl::opt<bool> NoLocations("no-locations",
                                 cl::desc("Leave Go locations out"),
                                 cl::cat(Category));
static cl::opt<bool>
    SplitInput("split-input-file",
               cl::desc("Treat each part between '// -----' lines as a module"),
               cl::cat(Category));
static cl::opt<bool>
    Verify("verify",
           cl::desc("Check diagnostics against 'expected-error' comments"),
           cl::cat(Category));

/// Parses one module, runs the passes and prints the result.
static bool process(StringRef Path, StringRef Text, raw_ostream &OS) {
  PassOptions Options;
  Options.Optimize = Optimized;
  Options.VerifyEach = true;
  Options.TimePasses = TimePasses;
  Options.ReportAsync = ReportAsync;
  Options.PrintAfter = PrintAfter;
  std::vector<const PassInfo *> Pipeline = Passes;
  if (Optimized || Required)
    llvm::append_range(Pipeline,
                       buildPipeline(PassTarget::JavaScript, Options));

  SourceManager Sources;
  DiagnosticEngine Diags(Sources);
  std::unique_ptr<Module> M = parseModule(Path, Text, Sources, Diags);
  if (M && (Pipeline.empty() || runPasses(*M, Pipeline, Diags, Options)))
    printModule(*M, Sources, OS, !NoLocations);
  if (Verify)
    return verifyDiagnostics(llvm::errs(), Sources, Diags.take());
  printDiagnostics(llvm::errs(), Sources, Diags.take(), "gsopt");
  return !Diags.hasErrors();
}

static bool processParts(StringRef Path, StringRef Text, raw_ostream &OS) {
  static constexpr StringRef Marker = "\n// -----";
  SmallVector<StringRef> Parts;
  Text.split(Parts, Marker);
  bool Succeeded = true;
  std::string Padding; // Keeps the line numbers of the whole file.
  for (StringRef Part : Parts) {
    if (!Padding.empty())
      OS << Marker << '\n';
    Succeeded &= process(Path, Padding + Part.str(), OS);
    Padding.append(Part.count('\n') + 1, '\n');
  }
  return Succeeded;
}

static int fail(const Twine &Message) {
  llvm::WithColor::error(llvm::errs(), "gsopt") << Message << '\n';
  return 1;
}

static int run() {
  for (StringRef Name : PrintAfter)
    if (Name != "all" && !findPass(Name))
      return fail("no pass is named '" + Name + "'");
  auto Input = llvm::MemoryBuffer::getFileOrSTDIN(InputPath);
  if (!Input)
    return fail("cannot read " + InputPath + ": " + Input.getError().message());

  std::string Output;
  llvm::raw_string_ostream Buffer(Output);
  if (!(SplitInput ? processParts : process)((*Input)->getBufferIdentifier(),
                                             (*Input)->getBuffer(), Buffer))
    return 1;

  if (llvm::Error Failure = replaceFile(OutputPath, Output))
    return fail("cannot write " + toString(std::move(Failure)));
  return 0;
}

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  for (const PassInfo &Pass : allPasses())
    Passes.getParser().addLiteralOption(Pass.Name, &Pass, Pass.Summary);
  removeLLVMOptions(
      Category, cl::SubCommand::getTopLevel(),
      [](raw_ostream &OS) { OS << "gsopt " << getVersion() << '\n'; });
  cl::ParseCommandLineOptions(Argc, Argv, "Runs passes on GSIR text\n");

  int Status = 0;
  llvm::thread(std::optional(limits::StackSize), [&] {
    reportInternalErrors("gsopt");
    Status = run();
  }).join();
  return Status;
}
