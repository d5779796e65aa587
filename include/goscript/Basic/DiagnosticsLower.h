//===- DiagnosticsLower.h - Diagnostic IDs of Lower -----------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSLOWER_H
#define GOSCRIPT_BASIC_DIAGNOSTICSLOWER_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum LowerID : ID {
  LowerBase = getStageBase(Stage::Lower),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsLower.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
