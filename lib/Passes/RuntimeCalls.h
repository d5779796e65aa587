//===- RuntimeCalls.h - Builds calls of the JavaScript runtime ------------===//

#ifndef GOSCRIPT_LIB_PASSES_RUNTIMECALLS_H
#define GOSCRIPT_LIB_PASSES_RUNTIMECALLS_H

#include "goscript/IR/Builder.h"
#include <map>

namespace goscript::ir {

/// Declaring a helper adds to the module's functions, so a pass that uses this
/// must not iterate over them directly. forEachFunction is safe.
class RuntimeBuilder : public Builder {
public:
  using Builder::Builder;

  /// The function that is being changed.
  Function *Owner = nullptr;

  Local *temporary(const Type *T, StringRef Hint = {});

  enum Purity : bool { Impure, Pure };
  /// Calls a function of runtime/builtin, as an intrinsic.
  Node *helper(StringRef Name, Purity Kind, const Type *Result,
               ArrayRef<Node *> Args);

private:
  std::map<std::pair<StringRef, const Type *>, Function *> Helpers;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_RUNTIMECALLS_H
