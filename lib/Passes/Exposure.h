//===- Exposure.h - The types that code outside GSIR can reach ------------===//

#ifndef GOSCRIPT_LIB_PASSES_EXPOSURE_H
#define GOSCRIPT_LIB_PASSES_EXPOSURE_H

#include "goscript/IR/Module.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::ir {

class Exposure {
public:
  /// It takes a flow analysis, so the first pass that asks keeps it for the
  /// rest. None of those may hand a value of a new type to reflection.
  static const Exposure &of(Module &M, PassContext &Context);

  /// Those whose values reflection or JavaScript may read or write.
  llvm::DenseSet<const Type *> Types;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_EXPOSURE_H
