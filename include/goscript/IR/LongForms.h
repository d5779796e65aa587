//===- LongForms.h - The types of 64-bit integers that are not bigints ----===//
//
// Each is a named type whose one type argument is the type T that the Go
// program gave the value.
//
// `$number[T]`, from narrow-longs, is an int or a uint with the values of T.
// `$high[T]`, from split-longs, is the int32 that holds the high half of a
// field. If that is `xHi`, the low half is `xLo`, in the place of `x`.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_IR_LONGFORMS_H
#define GOSCRIPT_IR_LONGFORMS_H

#include "goscript/IR/Type.h"

namespace goscript::ir {

inline constexpr StringRef NumberFormName = "$number", HighFormName = "$high";
inline constexpr StringRef HighSuffix = "Hi", LowSuffix = "Lo";

inline bool isForm(const Type *T, StringRef Name) {
  return T->isNamed() && T->Decl->TypeArgs.size() == 1 && T->Decl->Name == Name;
}
inline bool isNumberForm(const Type *T) { return isForm(T, NumberFormName); }
inline bool isHighForm(const Type *T) { return isForm(T, HighFormName); }

inline const Type *declaredType(const Type *T) {
  return isNumberForm(T) || isHighForm(T) ? T->Decl->TypeArgs[0] : T;
}

/// Declares the type, which must not exist yet.
const Type *declareForm(TypeTable &Types, StringRef Name, const Type *Long,
                        TypeKind Underlying);

/// The index of the high half, if that field is a low one.
std::optional<unsigned> findHighHalf(const Type *Struct, const Field &Low);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_LONGFORMS_H
