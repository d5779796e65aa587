//===- Node.h - GSIR statements and expressions ---------------------------===//

#ifndef GOSCRIPT_IR_NODE_H
#define GOSCRIPT_IR_NODE_H

#include "goscript/IR/Type.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace goscript::ir {

struct Function;
struct Global;

enum class Op : uint8_t {
#define GSIR_OP(Name, ...) Name,
#include "goscript/IR/Ops.def"
};

/// What a node holds beside its operands.
enum class Payload : uint8_t {
  None,
  Constant,
  Local,
  Global,
  Function,
  Type,
  Selector,
  Label,
  Index,
  Text
};

enum Trait : uint16_t {
  Statement = 1 << 0,
  Terminator = 1 << 1, ///< Control never reaches the next statement.
  Place = 1 << 2,
  Fresh = 1 << 3,
  Sized = 1 << 4,     ///< The text form states the operands' width: `add.i32`.
  Allocates = 1 << 5, ///< Each evaluation gives a new identity.
  ReadsMemory = 1 << 6,
  WritesMemory = 1 << 7,
  MayPanic = 1 << 8,
  MaySuspend = 1 << 9,
  Calls = 1 << 10,
  JSOnly = 1 << 11,
  AnyEffect = ReadsMemory | WritesMemory | MayPanic,
};

struct OpInfo {
  static constexpr unsigned Many = ~0U;
  StringRef Spelling;
  Payload Holds;
  unsigned MinOperands, MaxOperands;
  uint16_t Traits;
};
const OpInfo &info(Op O);

/// Marks on a node. Leaving out one that a pass proved is always correct.
/// Each has a spelling in lib/IR/Syntax.h.
enum NodeFlag : uint16_t {
  /// Comment: it ends the line of the statement before it.
  Trailing = 1 << 0,
  /// From async-color: this call, channel operation, select or defer scope
  /// suspends. On the operand of `defer` or `go`, the call does when it runs.
  Suspends = 1 << 1,
  /// Integer arithmetic or conversion: the operands and the mathematical
  /// result are safe JavaScript integers, the result fits its type, and the
  /// operation does not panic.
  Exact = 1 << 2,
  /// Integer operation: the operands and the result all fit in an int32, and
  /// a shift count is in 0..31.
  Small = 1 << 3,
  /// Indexing or slicing that cannot be out of range.
  InBounds = 1 << 4,
  /// From async-color, until async-clone: it suspends only in the async form
  /// of a function that has two.
  SuspendsIfAsync = 1 << 5,
  /// From async-color, until insert-await: this loop may wait for another
  /// goroutine without blocking, so it has to let others run.
  Polls = 1 << 6,
  /// With Exact: no operand is negative. For a bit operation, each is a uint32.
  Natural = 1 << 7,
  /// From async-color: `//goscript:sync` keeps this indirect call from waiting,
  /// so it panics if its target is async.
  ExpectsSync = 1 << 8,
  /// From reuse-headers, on `append`, `append.all` or `slice.slice`: nothing
  /// else refers to the operand's header, which the result may take over.
  InPlace = 1 << 9,
};

struct Constant {
  /// A boolean, or an integer extended to 64 bits by the sign of its type.
  uint64_t Bits = 0;
  double Float = 0;
  StringRef Bytes;
  /// How the source wrote it, if that says more than the value: the name of a
  /// constant, a rune literal, or an integer literal that is not decimal.
  StringRef Spelling;
};

struct Local {
  StringRef Name; ///< Not unique. For a temporary, a hint that may be empty.
  const Type *Ty = nullptr;
  Function *Owner = nullptr;
  SourceLoc Loc;
  bool Temporary = false; ///< Made by the compiler.
  bool Boxed = false;     ///< From box-vars: it lives in a `$.VarRef`.
  /// From elide-copies: its `def` gets a map's own key or value, not a copy.
  bool Borrowed = false;
};

struct Label {
  StringRef Name; ///< Not unique, and empty unless the source named it.
};

struct Node {
  Op Kind = Op::None;
  uint16_t Flags = 0;
  SourceLoc Loc;
  const Type *Ty = nullptr;
  /// Passes may assign elements. Module::setOperands changes their number.
  llvm::MutableArrayRef<Node *> Ops;
  /// `info(Kind).Holds` says which.
  union {
    const Constant *Value = nullptr;
    Local *Var;
    Global *Glob;
    Function *Func;
    const Type *TypeArg;
    const Selector *Sel;
    Label *Target; ///< Null on a statement that has no label.
    uint64_t Index;
    const StringRef *Text;
  };

  bool is(Op O) const { return Kind == O; }
  bool has(Trait T) const { return (info(Kind).Traits & T) != 0; }
  bool marked(NodeFlag F) const { return (Flags & F) != 0; }
  Node *op(size_t I) const { return Ops[I]; }
};

/// Whether nothing else refers to the storage of this aggregate value.
bool isFresh(const Node *N);

/// Whether both name the same place, and do so without effects.
bool isSamePlace(const Node *A, const Node *B);

/// A block that no `break` can leave.
inline bool isPlainBlock(const Node *N) {
  return N->is(Op::Block) && !N->Target;
}

inline bool isLoop(const Node *N) {
  return N->is(Op::Loop) || N->is(Op::RangeMap);
}

inline bool isElement(const Node *N) {
  return N->is(Op::ArrayIndex) || N->is(Op::SliceIndex);
}

/// Whether it is an integer constant from Least to Most, neither negative.
inline bool isConstantIn(const Node *N, uint64_t Least, uint64_t Most) {
  return N->is(Op::Const) && N->Ty->isInteger() && N->Value->Bits >= Least &&
         N->Value->Bits <= Most;
}

/// Whether it is an element or a field whose struct a `set` replaces, with an
/// owned value, and nothing changes.
inline bool isSharedSlot(const Node *N) {
  return isElement(N) ? N->Ty->isSharedAsElement()
                      : N->is(Op::Field) && N->Ty->isSharedAsField();
}

/// Whether the body of a case ends with `fallthrough`.
bool fallsThrough(const Node *N);

/// The variable, `deref` or other node of which N selects a field or an array
/// element. N itself if it is neither.
template <typename NodeT> NodeT *rootOf(NodeT *N) {
  while (N->is(Op::Field) || N->is(Op::ArrayIndex))
    N = N->op(0);
  return N;
}

/// The local that a place is, or is a part of; otherwise null.
inline Local *rootLocal(const Node *Place) {
  const Node *Root = rootOf(Place);
  return Root->is(Op::LocalRef) ? Root->Var : nullptr;
}

/// Visits a node and then, if Visit returns true, its operands. It does not
/// enter the body of a `func.lit`.
void walk(Node *N, llvm::function_ref<bool(Node *)> Visit);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_NODE_H
