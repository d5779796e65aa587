//===- Dump.h - Prints a syntax tree for tests and debugging --------------===//

#ifndef GOSCRIPT_AST_DUMP_H
#define GOSCRIPT_AST_DUMP_H

#include "goscript/AST/AST.h"

namespace goscript::ast {

/// Appends what a later stage knows about a node to the node's line. Each item
/// should start with a space.
using Annotator = function_ref<void(raw_ostream &, const Node &)>;

/// Prints one indented line for each node of \p F.
void dump(raw_ostream &OS, const File &F, Annotator Annotate = nullptr);

} // namespace goscript::ast

#endif
