//===- TypeParts.h - The named types that a type or instance is made of ---===//

#ifndef GOSCRIPT_IR_TYPEPARTS_H
#define GOSCRIPT_IR_TYPEPARTS_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// Visits each named type that the spelling of \p T has, type arguments too.
void forEachNamedPart(const Type *T, function_ref<void(const Type *)> Visit);

/// The type arguments of a function, or of a method's receiver.
ArrayRef<const Type *> instanceArguments(const Function &F);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TYPEPARTS_H
