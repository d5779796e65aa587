//===- LocalUses.h - How a function uses each of its locals ---------------===//
//
// Events get increasing "times" in the order of evaluation, with each loop
// unrolled once. Control is structured, so between the declaration of a local
// and any use of it, only events in its lifetime can happen.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_LOCALUSES_H
#define GOSCRIPT_PASSES_LOCALUSES_H

#include "goscript/Passes/Effects.h"
#include <deque>

namespace goscript::ir {

/// Times in increasing order.
struct Timeline : SmallVector<unsigned, 2> {
  /// Whether there is one after From, and no later than To.
  bool anyIn(unsigned From, unsigned To) const {
    const unsigned *It = llvm::upper_bound(*this, From);
    return It != end() && *It <= To;
  }
};

struct LocalUse {
  unsigned Declared = 0;
  /// The end of its lifetime: when the last statement that mentions it has its
  /// operands, or the end of a loop around that but not around the declaration.
  unsigned End = 0;
  unsigned NumReads = 0; ///< Mentions other than as the place of a `set`.
  Timeline Stores;       ///< Into it or a part of it.
  /// Its last mention, or null if a loop may repeat that.
  const Node *Last = nullptr;
  bool AddressTaken = false; ///< Of it or a part of it.
  /// Mentioned by a function literal, `defer` or `go`, so at any time.
  bool Captured = false;

  bool neverChanges() const { return !AddressTaken && Stores.empty(); }
  /// Whether code that does not mention it may change it, as if it were memory.
  bool isShared() const {
    return AddressTaken || (Captured && !Stores.empty());
  }
  /// Whether it keeps its value through the lifetime of another local.
  bool isStableDuring(const LocalUse &Other) const {
    return neverChanges() || (!isShared() && !Other.Captured &&
                              !Stores.anyIn(Other.Declared, Other.End));
  }
};

/// Covers a top-level function with the literals inside it.
class LocalUses {
public:
  /// Called for each node with its time: after its operands, but before the
  /// blocks of a loop or a `select`.
  using Observer = function_ref<void(Node *, unsigned)>;

  /// Forgets any earlier function.
  void analyze(Function *F, Observer Observe = nullptr);

  LocalUse &operator[](const Local *Var) const { return *Uses.lookup(Var); }

private:
  /// A statement or a loop, and the locals that live until it ends.
  struct Extent {
    unsigned Start;
    SmallVector<LocalUse *, 4> Locals;
  };

  void visitFunction(Function *F);
  void visit(Node *N);
  void visitPlace(Node *N);
  void visitLoop(ArrayRef<Node *> Parts);
  void declare(const Local *Var);
  LocalUse &mention(const Node *Ref);
  void tick(Node *N);
  void endMentions(size_t From);

  DenseMap<const Local *, LocalUse *> Uses;
  std::deque<LocalUse> Storage;
  Observer Observe;
  SmallVector<Extent, 4> Loops;
  SmallVector<LocalUse *, 16> Mentioned; ///< By the statements that are open.
  const Function *Current = nullptr;
  bool Deferred = false;
  unsigned Now = 0;
};

} // namespace goscript::ir

#endif // GOSCRIPT_PASSES_LOCALUSES_H
