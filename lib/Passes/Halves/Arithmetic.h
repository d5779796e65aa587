//===- Arithmetic.h - Builds 64-bit operations from 32-bit ones -----------===//

#ifndef GOSCRIPT_PASSES_HALVES_ARITHMETIC_H
#define GOSCRIPT_PASSES_HALVES_ARITHMETIC_H

#include "../RuntimeCalls.h"
#include "Plan.h"
#include "goscript/IR/LongForms.h"
#include <array>

namespace goscript::ir::halves {

/// Two int32 expressions. They have no effects and read only locals that no
/// call changes, so each may be evaluated late or not at all.
struct Halves {
  Node *High = nullptr, *Low = nullptr;
};

/// The calls that are expanded in place. In a long function, engines stop
/// inlining, and then allocate an array for two results.
enum class Expansion : uint8_t {
  None,
  MultiplyHigh,
  Rotate32, ///< By a constant, as is the next.
  Rotate64,
  Mul64,
  Add64,
  Sub64
};
Expansion expansionOf(const Node *N);

/// Whether Arithmetic can do this operation on, or to, 64-bit values.
bool worksOnHalves(const Node *N);

/// Its helpers are in runtime/builtin/halves.ts.
class Arithmetic : public RuntimeBuilder {
public:
  explicit Arithmetic(Module &M)
      : RuntimeBuilder(M), Int32(M.Types.basic(TypeKind::Int32)),
        Uint32(M.Types.basic(TypeKind::Uint32)) {}

  const Type *const Int32, *const Uint32;
  /// Receives the statements that must run before what is returned.
  SmallVectorImpl<Node *> *Out = nullptr;

  /// Evaluates a value now, into a temporary.
  Node *bind(Node *Value, StringRef Hint = {});
  /// A constant or a local, which may be cloned.
  Node *atom(Node *Value, StringRef Hint = {});

  Node *convert(Node *Value, const Type *To);
  Halves constant(uint64_t Bits);
  Halves split(Node *Bigint);
  Node *join(Halves H, const Type *T);
  /// A result: the low half is returned, and the high half left in the runtime.
  Node *giveResult(Halves H);
  Halves takeResult(Node *Call);

  /// From an integer that is not a bigint, and that nothing changes.
  Halves widen(Node *Value);
  Node *narrow(Halves H, const Type *From, const Type *To);
  Halves apply(Op Kind, const Type *T, Halves A, Halves B);
  Halves shift(Op Kind, const Type *T, Halves A, Node *Count);
  Halves multiplyHigh(Halves A, Halves B);
  /// Rotates a 32-bit atom, or two halves, to the left.
  Node *rotate(Node *Value, uint64_t Count);
  Halves rotate(Halves A, uint64_t Count);
  /// The two results of bits.Mul64, Add64 or Sub64.
  std::array<Halves, 2> expandPair(Expansion Kind, ArrayRef<Halves> Args);
  Node *compare(Op Kind, const Type *T, Halves A, Halves B);

private:
  Node *half(uint32_t Bits) { return integer(Int32, int32_t(Bits)); }
  Node *combine(Op Kind, Node *A, Node *B);
  Node *shiftHalf(Op Kind, Node *Value, unsigned Count, bool Signed = false);
  Halves atoms(Halves H);
  Halves again(Halves H) { return {clone(H.High), clone(H.Low)}; }
  Halves shiftBy(Op Kind, bool Signed, Halves A, uint64_t Count);
  Halves divide(Op Kind, const Type *T, Halves A, Halves B);
};

} // namespace goscript::ir::halves

#endif // GOSCRIPT_PASSES_HALVES_ARITHMETIC_H
