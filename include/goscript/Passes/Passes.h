//===- Passes.h - The registry of passes, and the pipelines ---------------===//

#ifndef GOSCRIPT_PASSES_PASSES_H
#define GOSCRIPT_PASSES_PASSES_H

#include "goscript/Basic/LLVM.h"
#include <memory>
#include <string>
#include <vector>

namespace goscript {
class DiagnosticEngine;
} // namespace goscript

namespace goscript::ir {

class Exposure;
class Module;

enum class ReportFormat : uint8_t { None, Text, JSON };

struct PassOptions {
  /// False for -O0, which runs only the required passes.
  bool Optimize = true;
  /// Verifies the module before the first pass and after each one.
  bool VerifyEach = false;
  /// Prints how long each pass took.
  bool TimePasses = false;
  /// Has async-color explain its result.
  ReportFormat ReportAsync = ReportFormat::None;
  /// Names of passes, or "all", after which the module is printed.
  std::vector<std::string> PrintAfter;
  /// Names of optional passes that a pipeline leaves out.
  std::vector<std::string> Disabled;
  /// Receives printed modules, timings and reports.
  raw_ostream *Log = &llvm::errs();
};

/// What a pass may use beside the module.
struct PassContext {
  DiagnosticEngine &Diags;
  const PassOptions &Options;
  /// Kept by Exposure::of, for the passes that follow.
  std::shared_ptr<Exposure> Exposed = nullptr;
};

#define GSIR_PASS(Function, ...) void Function(Module &M, PassContext &Context);
#include "goscript/Passes/Passes.def"

enum class PassTarget : uint8_t { Common, JavaScript };
enum class PassNeed : uint8_t { Required, Optional };

struct PassInfo {
  void (*Run)(Module &, PassContext &);
  StringRef Name;
  PassTarget Target;
  PassNeed Need;
  StringRef Summary;
};

ArrayRef<PassInfo> allPasses();
/// Null if no pass has that name.
const PassInfo *findPass(StringRef Name);

/// The passes that prepare Lower's output for a back end. Common selects those
/// that suit every back end.
std::vector<const PassInfo *> buildPipeline(PassTarget Target,
                                            const PassOptions &Options);

/// Runs passes in order. Returns false, and stops, once an error is reported.
bool runPasses(Module &M, ArrayRef<const PassInfo *> Passes,
               DiagnosticEngine &Diags, const PassOptions &Options);

/// Prepares Lower's output for EmitTS.
inline bool runJavaScriptPipeline(Module &M, DiagnosticEngine &Diags,
                                  const PassOptions &Options) {
  return runPasses(M, buildPipeline(PassTarget::JavaScript, Options), Diags,
                   Options);
}

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_PASSES_H
