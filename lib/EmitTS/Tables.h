//===- Tables.h - Packs constant tables into strings ----------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_TABLES_H
#define GOSCRIPT_LIB_EMITTS_TABLES_H

#include "Types.h"

namespace goscript::emit {

/// A JavaScript array of \p Elements that is unpacked from a string, if they
/// are constants made of small integers and that is much shorter.
std::optional<Code> packTable(ArrayRef<ir::Node *> Elements,
                              TypePrinter &Types);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_TABLES_H
