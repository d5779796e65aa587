//===- NilResults.cpp - Finds the results whose types need no `| null` ----===//
//
// A `return` whose error is not the constant nil is taken to be a failure, as
// Go's convention has it. What depends on itself is assumed not to be nil.
//
//===----------------------------------------------------------------------===//

#include "NilResults.h"
#include "ApiType.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static bool returnsError(const Function *F) {
  return ApiSignature(ApiType(F->Sig)).Error;
}

/// Whether it is the `return` of zeros that follows the deferred calls of a
/// function which does not recover.
static bool onlyFollowsRecovery(const Node *Return, const Function *F) {
  ArrayRef<Node *> Body = F->Body->Ops;
  auto IsZero = [](const Node *N) { return N->is(Op::Zero); };
  const Node *Value = Return->op(0);
  return Body.size() > 1 && Body.back() == Return &&
         Body[Body.size() - 2]->is(Op::DeferScope) &&
         (IsZero(Value) ||
          (Value->is(Op::TupleMake) && llvm::all_of(Value->Ops, IsZero))) &&
         !anyNode(F->Body, [](const Node *N) { return N->is(Op::Recover); });
}

bool NilResults::mayGiveNil(const Node *Call, size_t Result) {
  if (Call->is(Op::Await))
    Call = Call->op(0);
  return !Call->is(Op::Call) || mayBeNil(Call->Func, Result);
}

bool NilResults::mayBeNil(const Local *Var, const Function *In) {
  if (llvm::is_contained(In->Params, Var))
    return !In->Receiver || Var != In->Params[0];
  if (auto [It, IsNew] = Known.try_emplace({Var, 0}, false); !IsNew)
    return It->second;
  bool Result = Var->Boxed || anyNode(In->Body, [&](const Node *N) {
                  // A named result starts as nil, and stays so only beside an
                  // error.
                  if (N->is(Op::Let) && N->Var == Var)
                    return !(N->op(0)->is(Op::Zero) && returnsError(In)) &&
                           mayBeNil(N->op(0), In);
                  if (N->is(Op::Set) && N->op(0)->is(Op::LocalRef) &&
                      N->op(0)->Var == Var)
                    return mayBeNil(N->op(1), In);
                  if (N->is(Op::Let) || N->has(Place))
                    return false;
                  for (auto [I, Def] : llvm::enumerate(N->Ops))
                    if (Def->is(Op::Def) && Def->Var == Var)
                      return !N->is(Op::Unpack) || mayGiveNil(N->op(0), I - 1);
                  return false;
                });
  return Known[{Var, 0}] = Result;
}

bool NilResults::mayBeNil(const Node *Value, const Function *In) {
  switch (Value->Kind) {
  case Op::AddrOf:
  case Op::New:
  case Op::NilCheck:
  case Op::FuncLit:
  case Op::FuncRef:
  case Op::ChanMake:
  case Op::IfaceMake:
    return false;
  case Op::Retype:
    return mayBeNil(Value->op(0), In);
  case Op::Cond:
    return mayBeNil(Value->op(1), In) || mayBeNil(Value->op(2), In);
  case Op::LocalRef:
    return mayBeNil(Value->Var, In);
  default:
    return mayGiveNil(Value, 0);
  }
}

bool NilResults::mayBeNil(const Function *F, size_t Result) {
  if (!F->Body)
    return true;
  if (auto [It, IsNew] = Known.try_emplace({F, Result}, false); !IsNew)
    return It->second;
  bool Found = false;
  walk(F->Body, [&](Node *N) {
    if (Found || !N->is(Op::Return) || N->Ops.empty())
      return !Found;
    const Node *Value = N->op(0);
    if (onlyFollowsRecovery(N, F))
      return false;
    if (!Value->is(Op::TupleMake))
      Found = Value->Ty->is(TypeKind::Tuple) ? mayGiveNil(Value, Result)
                                             : mayBeNil(Value, F);
    else if (!returnsError(F) || Value->Ops.back()->is(Op::Zero) ||
             !Value->op(Result)->is(Op::Zero))
      Found = mayBeNil(Value->op(Result), F);
    return false;
  });
  return Known[{F, Result}] = Found;
}
