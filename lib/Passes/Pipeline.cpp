//===- Pipeline.cpp - Finds, orders and runs passes -----------------------===//

#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Text.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/TimeProfiler.h"
#include <chrono>

using namespace goscript;
using namespace goscript::ir;

ArrayRef<PassInfo> ir::allPasses() {
  static constexpr PassInfo Passes[] = {
#define GSIR_PASS(Function, Name, Target, Need, Summary)                       \
  {Function, Name, PassTarget::Target, PassNeed::Need, Summary},
#include "goscript/Passes/Passes.def"
  };
  return Passes;
}

const PassInfo *ir::findPass(StringRef Name) {
  for (const PassInfo &Pass : allPasses())
    if (Pass.Name == Name)
      return &Pass;
  return nullptr;
}

std::vector<const PassInfo *> ir::buildPipeline(PassTarget Target,
                                                const PassOptions &Options) {
  std::vector<const PassInfo *> Pipeline;
  auto Add = [&](decltype(PassInfo::Run) Run, bool Again) {
    const PassInfo *Pass = llvm::find_if(
        allPasses(), [&](const PassInfo &P) { return P.Run == Run; });
    if (Pass->Target != PassTarget::Common && Pass->Target != Target)
      return;
    bool Wanted =
        Options.Optimize && !llvm::is_contained(Options.Disabled, Pass->Name);
    if (Wanted || (Pass->Need == PassNeed::Required && !Again))
      Pipeline.push_back(Pass);
  };
#define GSIR_PASS(Function, ...) Add(Function, false);
#define GSIR_PASS_AGAIN(Function) Add(Function, true);
#include "goscript/Passes/Passes.def"
  return Pipeline;
}

/// The compiler made this module, so a broken rule is the compiler's fault.
static void verifyOwnWork(const Module &M, SourceManager &Sources,
                          raw_ostream &Log) {
  DiagnosticEngine Broken(Sources);
  StringRef Culprit;
  if (verifyModule(M, Broken, &Culprit))
    return;
  printDiagnostics(Log, Sources, Broken.take());
  Log.flush();
  InFunction Working(Culprit);
  internalError("the GSIR that it made is invalid");
}

bool ir::runPasses(Module &M, ArrayRef<const PassInfo *> Passes,
                   DiagnosticEngine &Diags, const PassOptions &Options) {
  using Clock = std::chrono::steady_clock;
  raw_ostream &Log = *Options.Log;
  std::string Repeat = "gsopt";
  if (Options.VerifyEach) {
    InStage Stage("lower", Repeat);
    verifyOwnWork(M, Diags.getSourceManager(), Log);
  }

  PassContext Context{Diags, Options};
  unsigned ErrorsBefore = Diags.getNumErrors();
  for (const PassInfo *Pass : Passes) {
    Repeat += (" -" + Pass->Name).str();
    InStage Stage(Pass->Name, Repeat);
    Clock::time_point Start = Clock::now();
    {
      llvm::TimeTraceScope Trace(Pass->Name);
      Pass->Run(M, Context);
    }
    if (Options.TimePasses) {
      std::chrono::duration<double, std::milli> Time = Clock::now() - Start;
      Log << llvm::format("%9.3f ms  ", Time.count()) << Pass->Name << '\n';
    }
    if (llvm::is_contained(Options.PrintAfter, Pass->Name) ||
        llvm::is_contained(Options.PrintAfter, "all")) {
      std::string Text;
      llvm::raw_string_ostream OS(Text);
      printModule(M, Diags.getSourceManager(), OS, /*Locations=*/false);
      Log << "// After " << Pass->Name << '\n' << Text;
    }
    if (Diags.getNumErrors() != ErrorsBefore)
      return false;
    if (Options.VerifyEach)
      verifyOwnWork(M, Diags.getSourceManager(), Log);
  }
  return true;
}
