//===- Pipeline.cpp - Finds, orders and runs passes -----------------------===//

#include "goscript/Basic/Diagnostics.h"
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

bool ir::runPasses(Module &M, ArrayRef<const PassInfo *> Passes,
                   DiagnosticEngine &Diags, const PassOptions &Options) {
  using Clock = std::chrono::steady_clock;
  raw_ostream &Log = *Options.Log;
  if (Options.VerifyEach && !verifyModule(M, Diags))
    return false;

  PassContext Context{Diags, Options};
  unsigned ErrorsBefore = Diags.getNumErrors();
  for (const PassInfo *Pass : Passes) {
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
    if (Options.VerifyEach && !verifyModule(M, Diags)) {
      Log << "internal error: " << Pass->Name << " broke the IR\n";
      return false;
    }
  }
  return true;
}
