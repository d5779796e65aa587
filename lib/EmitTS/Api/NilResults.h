//===- NilResults.h - Finds the results whose types need no `| null` ------===//

#ifndef GOSCRIPT_LIB_EMITTS_API_NILRESULTS_H
#define GOSCRIPT_LIB_EMITTS_API_NILRESULTS_H

#include "../Usage.h"

namespace goscript::emit {

class NilResults {
public:
  /// Whether a result may be nil when the function returns no error.
  bool mayBeNil(const ir::Function *F, size_t Result);

private:
  bool mayBeNil(const ir::Node *Value, const ir::Function *In);
  bool mayBeNil(const ir::Local *Var, const ir::Function *In);
  bool mayGiveNil(const ir::Node *Call, size_t Result);

  DenseMap<std::pair<const void *, size_t>, bool> Known;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_API_NILRESULTS_H
