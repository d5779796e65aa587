//===- Search.h - Looks through code and its function literals ------------===//

#ifndef GOSCRIPT_IR_SEARCH_H
#define GOSCRIPT_IR_SEARCH_H

#include "goscript/IR/Node.h"

namespace goscript::ir {

/// Like walk, but also enters the bodies of function literals.
void walkDeep(const Node *N, function_ref<bool(const Node *)> Visit);
bool anyNode(const Node *N, function_ref<bool(const Node *)> Matches);

bool mentions(const Node *Code, const Local *Var);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_SEARCH_H
