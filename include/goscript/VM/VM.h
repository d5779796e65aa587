//===- VM.h - Compiles GSIR to bytecode, and runs it ----------------------===//

#ifndef GOSCRIPT_VM_VM_H
#define GOSCRIPT_VM_VM_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace goscript {
class DiagnosticEngine;
namespace ir {
class Module;
} // namespace ir
} // namespace goscript

namespace goscript::vm {

struct Program;

/// Compiles a module that has a main function and has been through the common
/// passes only. The result refers to the module, which this changes. Returns
/// null after reporting an error. A Session needs \p ForInspection, with which
/// the user's functions are not inlined and variables last out their scopes.
std::shared_ptr<Program> compile(ir::Module &M, DiagnosticEngine &Diags,
                                 bool ForInspection = false);

/// Lists the instructions, with their Go lines. \p OnLocation hears of each one
/// just before it is printed.
void disassemble(const Program &P, raw_ostream &OS,
                 function_ref<void(SourceLoc)> OnLocation = nullptr);

struct RunOptions {
  /// os.Args, with the program's name.
  std::vector<std::string> Arguments;
  /// Picks an interleaving. Without one, goroutines run in Go's usual order.
  std::optional<uint64_t> Seed;
  /// In bytes. Zero is no limit, here and for MaxSteps.
  uint64_t HeapSize = 0;
  uint64_t MaxSteps = 0;
  /// Forces a collection after this many allocations, unless it is zero.
  uint64_t CollectEvery = 0;
  bool TraceCollector = false;
  /// Ends the program with a report at its first data race.
  bool DetectRaces = false;
  /// If set, takes standard output and error, and standard input is empty.
  std::string *Transcript = nullptr;
};

/// Runs a program from its start, and returns its exit status.
int run(Program &P, const RunOptions &Options);

} // namespace goscript::vm

#endif
