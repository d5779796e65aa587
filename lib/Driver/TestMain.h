//===- TestMain.h - Writes the main package of a test program -------------===//

#ifndef GOSCRIPT_LIB_DRIVER_TESTMAIN_H
#define GOSCRIPT_LIB_DRIVER_TESTMAIN_H

#include "goscript/Load/Loader.h"

namespace goscript {

/// Go source that hands the tests, benchmarks, fuzz targets and examples of a
/// package and of its external test package to `testing`. One may be null.
std::string generateTestMain(const LoadedPackage *Own,
                             const LoadedPackage *External, bool WithExamples,
                             DiagnosticEngine &Diags);

} // namespace goscript

#endif
