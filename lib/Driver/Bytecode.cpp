//===- Bytecode.cpp - Chains the stages for the virtual machine -----------===//

#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/Driver/Compilation.h"
#include "goscript/IR/Module.h"
#include "goscript/VM/VM.h"

using namespace goscript;

std::shared_ptr<vm::Program> Compilation::emitBytecode(StringRef Name,
                                                       bool ForInspection) {
  if (!Module->Main) {
    Diags.report(diag::err_not_a_program) << Name;
    return nullptr;
  }
  WithReproducer Reproducer = offerReproducer();
  std::string Repeat = repeatCommand("compile --emit=bytecode");
  // A variable that nothing reads still keeps its object from a finalizer.
  Options.Passes.Disabled.emplace_back("remove-dead");
  if (!ir::runPasses(*Module,
                     ir::buildPipeline(ir::PassTarget::Common, Options.Passes),
                     Diags, Options.Passes))
    return nullptr;
  InStage Stage("bytecode", Repeat);
  return vm::compile(*Module, Diags, ForInspection);
}
