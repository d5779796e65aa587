//===- Views.h - The parts of view-strings --------------------------------===//

#ifndef GOSCRIPT_LIB_PASSES_VIEWS_VIEWS_H
#define GOSCRIPT_LIB_PASSES_VIEWS_VIEWS_H

#include "../RuntimeCalls.h"

namespace goscript::ir::views {

inline bool isString(const Type *T) { return T->is(TypeKind::String); }

inline bool isBytes(const Type *T) {
  return T->is(TypeKind::Slice) && T->Elem->is(TypeKind::Uint8);
}

/// Whether it is a struct of an address and then \p Lengths integers.
bool isHeader(const Type *T, unsigned Lengths);

/// Whether a value of T has a part, stored in place, of this kind.
bool holds(const Type *T, TypeKind Kind);

/// The pointer of which N is a cast through unsafe.Pointer, or null.
Node *castOperand(const Node *N);

/// Whether code outside the standard library can tell where a string's bytes
/// are.
bool observesStringAddresses(Module &M);

/// The value of `*(*T)(unsafe.Pointer(p))` between strings, byte slices and
/// their headers, without the runtime's general cast. Null for any other node.
Node *readHeaderCast(RuntimeBuilder &B, Node *N);

} // namespace goscript::ir::views

#endif // GOSCRIPT_LIB_PASSES_VIEWS_VIEWS_H
