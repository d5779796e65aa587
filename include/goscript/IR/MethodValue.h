//===- MethodValue.h - The name of a bound method -------------------------===//

#ifndef GOSCRIPT_IR_METHODVALUE_H
#define GOSCRIPT_IR_METHODVALUE_H

#include <string>

namespace goscript::ir {

struct Function;

/// What Go calls a method value, given the wrapper that binds the receiver.
std::string methodValueSymbol(const Function *Wrapper);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_METHODVALUE_H
