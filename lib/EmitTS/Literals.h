//===- Literals.h - Spells constants and comments -------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_LITERALS_H
#define GOSCRIPT_LIB_EMITTS_LITERALS_H

#include "Code.h"
#include "goscript/IR/Node.h"

namespace goscript::emit {

/// A string literal with one code unit for each byte.
std::string quote(StringRef Bytes);
/// A string literal for text that the host reads, such as a module's path.
std::string quoteText(StringRef Text);
Code constant(const ir::Constant &Value, const ir::Type *Ty);

/// `//` comments, each ending in a newline, for a Go comment with its markers.
std::string lineComments(StringRef GoComment);
/// A JSDoc comment that ends in a newline, or nothing for empty text.
std::string docComment(StringRef Text);
std::string inlineComment(StringRef Text);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_LITERALS_H
