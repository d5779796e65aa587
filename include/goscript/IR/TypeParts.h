//===- TypeParts.h - The named types that a type or instance is made of ---===//

#ifndef GOSCRIPT_IR_TYPEPARTS_H
#define GOSCRIPT_IR_TYPEPARTS_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// Visits each named type that the spelling of \p T has, type arguments too.
void forEachNamedPart(const Type *T, function_ref<void(const Type *)> Visit);

/// The type arguments of a method's receiver, and then the function's own.
SmallVector<const Type *, 4> instanceArguments(const Function &F);

/// Whether it stands for an export of a handwritten package. It has no body,
/// and its name is `js.Func`, `js.Var` or `js.Type.Method`.
inline bool isImport(const Function &F) {
  return !F.Body && F.hasDirective("handwritten");
}

/// Whether it is a struct of the handwritten package \p Pkg that has private
/// state, which a JavaScript object then holds.
bool isHandwrittenObject(const Type *T, const Package *Pkg);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TYPEPARTS_H
