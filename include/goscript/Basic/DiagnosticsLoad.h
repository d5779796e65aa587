//===- DiagnosticsLoad.h - Diagnostic IDs of Load -------------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSLOAD_H
#define GOSCRIPT_BASIC_DIAGNOSTICSLOAD_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum LoadID : ID {
  LoadBase = getStageBase(Stage::Load),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsLoad.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
