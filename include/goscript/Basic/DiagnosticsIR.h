//===- DiagnosticsIR.h - Diagnostic IDs of IR -----------------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSIR_H
#define GOSCRIPT_BASIC_DIAGNOSTICSIR_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum IRID : ID {
  IRBase = getStageBase(Stage::IR),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsIR.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
