//===- TraceName.h - The names of functions at run time -------------------===//

#ifndef GOSCRIPT_IR_TRACENAME_H
#define GOSCRIPT_IR_TRACENAME_H

#include <string>

namespace goscript::ir {

struct Function;

/// What Go's stack traces call a top-level function: `main.(*List[...]).Push`.
std::string traceName(const Function *F);

/// What Go calls a method value, given the wrapper that binds the receiver.
std::string methodValueSymbol(const Function *Wrapper);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TRACENAME_H
