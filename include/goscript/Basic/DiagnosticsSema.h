//===- DiagnosticsSema.h - Diagnostic IDs of Sema -------------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSSEMA_H
#define GOSCRIPT_BASIC_DIAGNOSTICSSEMA_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum SemaID : ID {
  SemaBase = getStageBase(Stage::Sema),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsSema.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
