//===- DiagnosticsDriver.h - Diagnostic IDs of Driver ---------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICSDRIVER_H
#define GOSCRIPT_BASIC_DIAGNOSTICSDRIVER_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript::diag {

enum DriverID : ID {
  DriverBase = getStageBase(Stage::Driver),
#define DIAG(Name, Text) Name,
#include "goscript/Basic/DiagnosticsDriver.def"
#undef DIAG
};

} // namespace goscript::diag

#endif
