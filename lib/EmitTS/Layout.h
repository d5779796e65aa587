//===- Layout.h - Indents code and breaks its long lines ------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_LAYOUT_H
#define GOSCRIPT_LIB_EMITTS_LAYOUT_H

#include "SourceMap.h"

namespace goscript::emit {

/// Resolves the marks of Code.h, and tells Map where each location ends up.
std::string layOut(StringRef Text, SourceMap &Map);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_LAYOUT_H
