//===- EmitTS.h - Prints GSIR as TypeScript or JavaScript -----------------===//

#ifndef GOSCRIPT_EMITTS_EMITTS_H
#define GOSCRIPT_EMITTS_EMITTS_H

#include <string>
#include <vector>

namespace goscript {

class SourceManager;
namespace ir {
class Module;
} // namespace ir

struct EmitOptions {
  bool JavaScript = false;
  /// Puts a whole program in its entry point, which then starts sooner than
  /// tens of modules do. It has no effect on a library.
  bool SingleFile = false;
  /// Puts a program's standard packages in one module, for the same reason.
  bool JoinStandard = false;
  /// Imports the runtime as the npm package `@goscript/builtin`.
  bool ExternalBuiltin = false;
};

/// The output imports each handwritten package from its import path in here.
inline constexpr char HandwrittenFolder[] = "@goscript/_handwritten/";

struct OutputFile {
  std::string Path; ///< Relative to the output folder, with forward slashes.
  std::string Text;
};

/// Prints a module that the JavaScript pipeline has run on. The result has
/// every file of the output folder except those of `@goscript/builtin`.
std::vector<OutputFile> emitTS(ir::Module &M, const SourceManager &Sources,
                               const EmitOptions &Options);

} // namespace goscript

#endif // GOSCRIPT_EMITTS_EMITTS_H
