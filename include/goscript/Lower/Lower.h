//===- Lower.h - Turns checked packages into GSIR -------------------------===//

#ifndef GOSCRIPT_LOWER_LOWER_H
#define GOSCRIPT_LOWER_LOWER_H

#include "goscript/Basic/LLVM.h"
#include <memory>
#include <string>
#include <vector>

namespace goscript {

class DiagnosticEngine;
struct HandwrittenModule;
namespace ast {
struct ValueSpec;
} // namespace ast
namespace ir {
class Module;
} // namespace ir
namespace sema {
class Package;
class Sema;
} // namespace sema

struct EmbeddedFile {
  std::string Name; ///< Relative to the package, with forward slashes.
  std::string Data;
};

struct LowerPackage {
  sema::Package *Pkg = nullptr;
  /// Names the output folder. It differs from the path that Go reports for a
  /// `main` package.
  std::string ImportPath;
  bool Standard = false;
  /// Its exported API, or its `main` function, is a root.
  bool Requested = false;
  /// What replaces its code, if anything does.
  const HandwrittenModule *Handwritten = nullptr;
};

struct LowerInput {
  /// Every loaded package, each after its imports.
  std::vector<LowerPackage> Packages;
  /// The files that each `//go:embed` variable matches.
  DenseMap<const ast::ValueSpec *, std::vector<EmbeddedFile>> Embeds;
  /// As `path.Name`. The first call of one loads and initialises its package.
  std::vector<std::string> DeferredFunctions;
};

/// Lowers what the roots reach, checking standard-library declarations as it
/// meets them. Returns null after reporting an error.
std::unique_ptr<ir::Module> lower(sema::Sema &S, const LowerInput &Input,
                                  DiagnosticEngine &Diags);

} // namespace goscript

#endif // GOSCRIPT_LOWER_LOWER_H
