//===- NonNilFacts.h - Locals that are known not to be nil ----------------===//

#ifndef GOSCRIPT_LIB_PASSES_NONNILFACTS_H
#define GOSCRIPT_LIB_PASSES_NONNILFACTS_H

#include "goscript/Passes/LocalUses.h"
#include "llvm/ADT/SetVector.h"

namespace goscript::ir {

/// A stack of facts, for a walk in the order of evaluation. They concern only
/// locals that never change, so only leaving a branch takes them back.
class NonNilFacts {
public:
  explicit NonNilFacts(const LocalUses &Uses) : Uses(Uses) {}

  /// A fact holds in the function that learned it.
  const Function *Current = nullptr;

  size_t size() const { return Facts.size(); }
  void truncate(size_t Size) {
    while (Facts.size() > Size)
      Facts.pop_back();
  }

  bool holds(const Node *Value) const {
    switch (Value->Kind) {
    case Op::LocalRef:
      return Facts.contains({Value->Var, Current});
    case Op::New:
    case Op::AddrOf:
    case Op::NilCheck:
    case Op::FuncRef:
    case Op::FuncLit:
    case Op::IfaceMake:
      return true;
    default:
      return false;
    }
  }

  void add(const Local *Var) {
    if (Uses[Var].neverChanges())
      Facts.insert({Var, Current});
  }
  void add(const Node *Value) {
    if (Value->is(Op::LocalRef))
      add(Value->Var);
  }

  /// Learns from the outcome of a condition.
  void assume(const Node *Condition, bool Outcome) {
    if (Condition->is(Op::Not))
      assume(Condition->op(0), !Outcome);
    else if (Condition->is(Op::IsNil) && !Outcome)
      add(Condition->op(0));
    else if (Condition->is(Outcome ? Op::LogicalAnd : Op::LogicalOr))
      for (const Node *Operand : Condition->Ops)
        assume(Operand, Outcome);
  }

private:
  const LocalUses &Uses;
  llvm::SetVector<std::pair<const Local *, const Function *>> Facts;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_PASSES_NONNILFACTS_H
