//===- Search.cpp - Looks through code and its function literals ----------===//

#include "goscript/IR/Search.h"
#include "goscript/IR/Module.h"

using namespace goscript;
using namespace goscript::ir;

void ir::walkDeep(const Node *N, function_ref<bool(const Node *)> Visit) {
  if (!Visit(N))
    return;
  if (N->is(Op::FuncLit))
    walkDeep(N->Func->Body, Visit);
  for (const Node *Operand : N->Ops)
    walkDeep(Operand, Visit);
}

bool ir::anyNode(const Node *N, function_ref<bool(const Node *)> Matches) {
  auto Inside = [&](const Node *Part) { return anyNode(Part, Matches); };
  return Matches(N) || (N->is(Op::FuncLit) && Inside(N->Func->Body)) ||
         llvm::any_of(N->Ops, Inside);
}

bool ir::mentions(const Node *Code, const Local *Var) {
  return anyNode(Code, [&](const Node *N) {
    return N->is(Op::LocalRef) && N->Var == Var;
  });
}
