//===- MethodValue.cpp - The name of a bound method -----------------------===//

#include "goscript/IR/MethodValue.h"
#include "goscript/IR/Module.h"

using namespace goscript;

std::string ir::methodValueSymbol(const Function *Wrapper) {
  std::string Symbol;
  walk(Wrapper->Body, [&](Node *N) {
    if (Symbol.empty() && N->is(Op::Call))
      Symbol = sourceSymbol(N->Func);
    else if (Symbol.empty() && N->is(Op::CallMethod))
      Symbol = goString(N->op(0)->Ty) + "." + N->Sel->Name.str();
    return Symbol.empty();
  });
  return Symbol + "-fm";
}
