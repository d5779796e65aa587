//===- CompileCall.cpp - Calls, and the inlining of small ones ------------===//

#include "Compiler.h"

using namespace goscript;
using namespace goscript::vm;

void FunctionCompiler::intrinsic(const Node *N, Reg To) {
  StringRef Name = N->Func->Name;
  if (Name == "ToRaw")
    return toRaw(N->op(0), To);
  if (Name == "FromRaw")
    return fromRaw(value(N->op(0)), N->Ty, To);
  if (Name == "Float64bits" || Name == "Float64frombits")
    return into(N->op(0), To);
  if (Name == "Float32bits" || Name == "Float32frombits")
    return extend(To, value(N->op(0)), N->Ty);
  if (Name == "Sqrt" || Name == "Abs")
    return void(emit(Opcode::SqrtF64 + (Name == "Abs"), To, value(N->op(0))));
  ArrayRef<const ir::Type *> TypeArgs = N->Func->TypeArgs;
  native(Name, To, N->Ops, TypeArgs.empty() ? nullptr : TypeArgs[0]);
}

/// Whether an expression only computes: it cannot panic, allocate, wait or read
/// memory, so no stack trace can miss the function that it came from.
static bool onlyComputes(const Node *N, unsigned &Budget) {
  if (!Budget--)
    return false;
  bool IsSafe;
  if (N->is(Op::Call))
    IsSafe = N->Func->is(ir::Intrinsic) && N->Func->hasDirective("pure") &&
             N->Ty->Kind <= TypeKind::Float64 && N->Func->TypeArgs.empty();
  else if (N->is(Op::Div) || N->is(Op::Rem) || N->is(Op::Shl) || N->is(Op::Shr))
    IsSafe = N->Ty->isFloat() ||
             (N->op(1)->is(Op::Const) && int64_t(N->op(1)->Value->Bits) > 0);
  else if (N->is(Op::Eq) || N->is(Op::Ne))
    IsSafe = N->op(0)->Ty->Kind <= TypeKind::Float64;
  else if (N->is(Op::LocalRef) || N->is(Op::Field))
    IsSafe = N->Ty->size() <= 64;
  else
    IsSafe = N->Ty->Kind <= TypeKind::Float64 && !N->has(ir::AnyEffect);
  return IsSafe && llvm::all_of(N->Ops, [&](const Node *Operand) {
           return onlyComputes(Operand, Budget);
         });
}

/// What a function returns, if it is small and only computes.
static const Node *inlinedResult(const ir::Function *F) {
  auto Statements = llvm::make_filter_range(
      F->Body->Ops, [](const Node *N) { return !N->is(Op::Comment); });
  if (Statements.empty())
    return nullptr;
  const Node *First = *Statements.begin();
  unsigned Budget = 24;
  return First->is(Op::Return) && !First->Ops.empty() &&
                 onlyComputes(First->op(0), Budget)
             ? First->op(0)
             : nullptr;
}

bool FunctionCompiler::inlineCall(const Node *N, Reg To) {
  const Node *Result =
      N->Func->Body && N->Func != F ? inlinedResult(N->Func) : nullptr;
  if (!Result || isInspected())
    return false;
  SmallVector<Reg> Arguments;
  for (const Node *Argument : N->Ops)
    Arguments.push_back(value(Argument));
  for (auto [Param, R] : llvm::zip_equal(N->Func->Params, Arguments))
    Registers[Param] = R;
  into(Result, To);
  return true;
}

void FunctionCompiler::call(const Node *N, Reg To) {
  if (N->is(Op::Call) && N->Func->is(ir::Intrinsic) &&
      N->Func->Name != "CallFunc")
    return intrinsic(N, To);
  if (N->is(Op::Call) &&
      N->Func->Symbol == "crypto/internal/fips140/sha256.block")
    return native("Sha256Blocks", To, N->Ops, nullptr);
  if (N->is(Op::Call) && inlineCall(N, To))
    return;
  ArrayRef<Node *> Arguments = N->Ops;
  Reg Callee = 0;
  if (N->is(Op::CallValue)) {
    Callee = value(Arguments.front());
    Arguments = Arguments.drop_front();
  }
  Reg Frame = reserve(N->is(Op::CallMethod) ? ClosureSlot : FirstParam);
  for (const Node *Argument : Arguments)
    push(Argument);
  if (N->is(Op::CallValue)) {
    emit(Opcode::CallValue, To, Frame, Callee);
  } else if (N->is(Op::CallMethod)) {
    emit(Opcode::CallMethod, To, Frame, Whole.selector(N->Sel));
  } else {
    emit(Opcode::Call, To, Frame);
    Whole.linkLast(Whole.function(N->Func));
  }
}
