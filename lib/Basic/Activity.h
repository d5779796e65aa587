//===- Activity.h - What a thread of the compiler is doing ----------------===//

#ifndef GOSCRIPT_LIB_BASIC_ACTIVITY_H
#define GOSCRIPT_LIB_BASIC_ACTIVITY_H

#include "goscript/Basic/InternalError.h"

namespace goscript {

struct Activity {
  const InStage *Stage = nullptr;
  StringRef Function;
  const WithReproducer *Reproducer = nullptr;
  /// From internalError.
  StringRef Cause;
};

extern constinit thread_local Activity CurrentActivity;

/// From GOSCRIPT_CRASH_AT=STAGE:FUNCTION, with which tests provoke a report.
extern StringRef CrashStage, CrashFunction;

} // namespace goscript

#endif
