//===- Quote.h - Go's string literals -------------------------------------===//

#ifndef GOSCRIPT_IR_QUOTE_H
#define GOSCRIPT_IR_QUOTE_H

#include "goscript/Basic/LLVM.h"

namespace goscript::ir {

/// Prints a string as strconv.Quote does.
void quote(raw_ostream &OS, StringRef Text);

} // namespace goscript::ir

#endif
