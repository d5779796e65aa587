//===- PointerLoans.cpp - What a call does with a pointer argument --------===//

#include "PointerLoans.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// Calls are followed this far, and the worst is assumed beyond.
static constexpr unsigned MaxDepth = 8;

PointerUse PointerLoans::ofOperand(const Node *User, size_t Index) {
  if (User->is(Op::Call))
    return ofParameter(User->Func, Index);
  return User->is(Op::IsNil) ? PointerUse::Reads : PointerUse::Keeps;
}

PointerUse PointerLoans::ofParameter(const Function *F, size_t Index) {
  if (!F->Body || Depth == MaxDepth)
    return PointerUse::Keeps;
  const Local *Param = F->Params[Index];
  if (auto [It, IsNew] = Parameters.try_emplace(Param, PointerUse::Keeps);
      !IsNew)
    return It->second;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  PointerUse Use = inTree(F->Body, Param, PointerUse::Reads, false);
  return Parameters[Param] = Use;
}

/// The operand that leads from a place, or from its address, to a pointer.
static bool leadsToPointer(const Node *N, size_t Index) {
  return Index == 0 &&
         (N->is(Op::Deref) || N->is(Op::Field) || N->is(Op::ArrayIndex) ||
          N->is(Op::AddrOf) || N->is(Op::NilCheck));
}

/// Context is what happens to N, if it is the pointer or a place behind it.
/// What a closure, `defer` or `go` mentions may be used at any later time.
PointerUse PointerLoans::inTree(const Node *N, const Local *Pointer,
                                PointerUse Context, bool Later) {
  if (N->is(Op::LocalRef))
    return N->Var != Pointer ? PointerUse::Reads
           : Later           ? PointerUse::Keeps
                             : Context;
  if (N->is(Op::FuncLit))
    return inTree(N->Func->Body, Pointer, PointerUse::Reads, true);
  Later |= N->is(Op::Defer) || N->is(Op::Go);

  PointerUse Most = PointerUse::Reads;
  for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
    const Node *Base = Operand;
    while (leadsToPointer(Base, 0))
      Base = Base->op(0);
    PointerUse Use = PointerUse::Reads;
    if (Base->is(Op::LocalRef) && Base->Var == Pointer) {
      bool IsPointer = !Operand->has(Place) || Operand == Base;
      if (N->is(Op::AddrOf) && Operand == Base)
        Use = PointerUse::Keeps;
      else if (leadsToPointer(N, I))
        Use = Context;
      else if (IsPointer)
        Use = ofOperand(N, I);
      else if (N->is(Op::Set) && I == 0)
        Use = PointerUse::Writes;
    }
    Most = std::max(Most, inTree(Operand, Pointer, Use, Later));
    if (Most == PointerUse::Keeps)
      break;
  }
  return Most;
}

void PointerLoans::forEachAddress(
    Function *Outermost, function_ref<void(Node *, Node *, PointerUse)> Visit) {
  forEachFunction(Outermost, [&](Function *F) {
    const Node *Delayed = nullptr;
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::Defer) || N->is(Op::Go))
        Delayed = N->op(0);
      for (auto [I, Operand] : llvm::enumerate(N->Ops))
        if (Operand->is(Op::AddrOf))
          Visit(Operand, N, N == Delayed ? PointerUse::Keeps : ofOperand(N, I));
      return true;
    });
  });
}
