//===- Blocklist.h - Refuses packages that a program must not import ------===//

#ifndef GOSCRIPT_LIB_DRIVER_BLOCKLIST_H
#define GOSCRIPT_LIB_DRIVER_BLOCKLIST_H

#include "goscript/Load/Loader.h"

namespace goscript {

/// Reports each blocked package that the requested ones import, with the
/// shortest chain of imports. An entry that ends in "/..." blocks a whole tree.
void checkBlocklist(ArrayRef<LoadedPackage *> Packages,
                    ArrayRef<std::string> Blocklist, DiagnosticEngine &Diags);

} // namespace goscript

#endif
