//===- TraceName.cpp - The names of functions at run time -----------------===//

#include "goscript/IR/TraceName.h"
#include "goscript/IR/Module.h"

using namespace goscript;

std::string ir::traceName(const Function *F) {
  StringRef Symbol = sourceSymbol(F);
  size_t Open = Symbol.find('[');
  if (Open == StringRef::npos)
    return Symbol.str();
  return (Symbol.take_front(Open) + "[..." + Symbol.substr(Symbol.rfind(']')))
      .str();
}

std::string ir::methodValueSymbol(const Function *Wrapper) {
  std::string Symbol;
  walk(Wrapper->Body, [&](Node *N) {
    if (Symbol.empty() && N->is(Op::Call))
      Symbol = traceName(N->Func);
    else if (Symbol.empty() && N->is(Op::CallMethod))
      Symbol = goString(N->op(0)->Ty) + "." + N->Sel->Name.str();
    return Symbol.empty();
  });
  return Symbol + "-fm";
}
