//===- NumberForm.h - A 64-bit integer that has the form of an int --------===//
//
// narrow-longs gives an int64 or uint64 of type T the type `$number[T]`, whose
// underlying type is int or uint. Both have the same values.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_IR_NUMBERFORM_H
#define GOSCRIPT_IR_NUMBERFORM_H

#include "goscript/IR/Type.h"

namespace goscript::ir {

inline constexpr StringRef NumberFormName = "$number";

inline bool isNumberForm(const Type *T) {
  return T->isNamed() && T->isWord() && T->Decl->Name == NumberFormName &&
         T->Decl->TypeArgs.size() == 1;
}

/// The type that the Go program gave the value.
inline const Type *declaredType(const Type *T) {
  return isNumberForm(T) ? T->Decl->TypeArgs[0] : T;
}

} // namespace goscript::ir

#endif // GOSCRIPT_IR_NUMBERFORM_H
