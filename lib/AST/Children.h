//===- Children.h - Enumerates the children that Nodes.def lists ----------===//

#ifndef GOSCRIPT_LIB_AST_CHILDREN_H
#define GOSCRIPT_LIB_AST_CHILDREN_H

#include "goscript/AST/AST.h"

namespace goscript::ast {

template <typename Fn>
void visitMember(Fn &Visit, StringRef Role, Node *Child) {
  if (Child)
    Visit(Role, Child);
}

template <typename Fn, typename T>
void visitMember(Fn &Visit, StringRef Role, ArrayRef<T *> Children) {
  for (T *Child : Children)
    Visit(Role, Child);
}

/// Calls `Visit(MemberName, Child)` on each child of \p N, in source order.
template <typename Fn> void visitChildren(const Node *N, Fn Visit) {
#define MEMBER(Class, Name)                                                    \
  visitMember(Visit, #Name, static_cast<const Class *>(N)->Name);
#define MEMBERS1(C, A) MEMBER(C, A)
#define MEMBERS2(C, A, ...) MEMBER(C, A) __VA_OPT__(MEMBERS1(C, __VA_ARGS__))
#define MEMBERS3(C, A, ...) MEMBER(C, A) __VA_OPT__(MEMBERS2(C, __VA_ARGS__))
#define MEMBERS4(C, A, ...) MEMBER(C, A) __VA_OPT__(MEMBERS3(C, __VA_ARGS__))
  switch (N->Kind) {
#define NODE(Class, ...)                                                       \
  case NodeKind::Class:                                                        \
    __VA_OPT__(MEMBERS4(Class, __VA_ARGS__))                                   \
    return;
#include "goscript/AST/Nodes.def"
  }
#undef MEMBERS4
#undef MEMBERS3
#undef MEMBERS2
#undef MEMBERS1
#undef MEMBER
}

} // namespace goscript::ast

#endif
