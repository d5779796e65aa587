//===- AliasSpelling.h - Whether a message says byte or uint8 -------------===//

#ifndef GOSCRIPT_LIB_SEMA_ALIASSPELLING_H
#define GOSCRIPT_LIB_SEMA_ALIASSPELLING_H

#include "goscript/Basic/SourceManager.h"
#include "goscript/Sema/Type.h"

namespace goscript::sema {

/// A type does not remember how it was written, so a message at \p Loc follows
/// the nearest code at or above it that has one of the two names.
AliasSpelling findAliasSpelling(const SourceManager &Sources, SourceLoc Loc);

} // namespace goscript::sema

#endif // GOSCRIPT_LIB_SEMA_ALIASSPELLING_H
