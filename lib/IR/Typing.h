//===- Typing.h - What each operation takes and gives ---------------------===//
//
// The verifier enforces these rules. The text form uses them to leave out the
// types that follow from the context. They accept malformed nodes.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_IR_TYPING_H
#define GOSCRIPT_LIB_IR_TYPING_H

#include "goscript/IR/Module.h"

namespace goscript::ir {

/// A set of type kinds.
using KindSet = uint32_t;

template <typename... Kinds> constexpr KindSet kinds(Kinds... K) {
  return ((KindSet(1) << unsigned(K)) | ...);
}

constexpr KindSet kindRange(TypeKind First, TypeKind Last) {
  return (kinds(Last) << 1) - kinds(First);
}

inline constexpr KindSet ValueKinds =
    kindRange(TypeKind::Bool, TypeKind::UnsafePointer);
inline constexpr KindSet NilKinds =
    kindRange(TypeKind::Chan, TypeKind::Slice) | kinds(TypeKind::UnsafePointer);

/// What may stand as an operand. The order is that of err_ir_misplaced.
enum class Role : uint8_t {
  Value,
  Place,
  Target,
  Statement,
  Block,
  Case,
  SelectCase,
  Constant,
  Deferred
};

struct OperandRule {
  Role Expects = Role::Value;
  KindSet Kinds = ValueKinds;
  const Type *Ty = nullptr; ///< Null if any type of those kinds will do.
  bool Owned = false;
  bool Optional = false; ///< It may be `none`.
};

/// The rule for operand I of a node in F. It reads the earlier operands, the
/// payload and, if the operation states it, the type.
OperandRule operandRule(const Module &M, const Function &F, const Node &N,
                        size_t I);

/// For an operation whose type does not follow from its operands, the kinds
/// that the type may have. Otherwise zero.
KindSet statedKinds(Op Kind);

/// The type that follows from the operands and the payload, or null. The
/// node's own type may be another with the same underlying type.
const Type *impliedType(const Module &M, const Node &N);

inline bool hasValidOperandCount(const Node &N) {
  return N.Ops.size() >= info(N.Kind).MinOperands &&
         N.Ops.size() <= info(N.Kind).MaxOperands;
}

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_IR_TYPING_H
