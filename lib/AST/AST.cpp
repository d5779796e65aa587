//===- AST.cpp - Walks over the syntax tree -------------------------------===//

#include "Children.h"

namespace goscript::ast {

StringRef getKindName(NodeKind Kind) {
  static constexpr StringRef Names[] = {
#define NODE(Name, ...) #Name,
#include "goscript/AST/Nodes.def"
  };
  return Names[unsigned(Kind)];
}

void forEachChild(const Node *N, function_ref<void(Node *)> Visit) {
  visitChildren(N, [&](StringRef, Node *Child) { Visit(Child); });
}

void inspect(const Node *N, function_ref<bool(Node *)> Visit) {
  if (N && Visit(const_cast<Node *>(N)))
    visitChildren(N, [&](StringRef, Node *Child) { inspect(Child, Visit); });
}

} // namespace goscript::ast
