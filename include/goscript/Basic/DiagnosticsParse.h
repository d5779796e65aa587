//===- DiagnosticsParse.h - Diagnostic IDs of Parse -----------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSPARSE_H
#define GOSCRIPT_BASIC_DIAGNOSTICSPARSE_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum ParseID : ID {
  ParseBase = getStageBase(Stage::Parse),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsParse.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
