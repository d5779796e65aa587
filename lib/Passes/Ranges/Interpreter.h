//===- Interpreter.h - Runs one function on intervals ---------------------===//
//
// Each visit of a node sets its marks afresh. The last visit is the one that
// covers every execution, so its marks are the ones that stay.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_RANGES_INTERPRETER_H
#define GOSCRIPT_PASSES_RANGES_INTERPRETER_H

#include "State.h"
#include "Summaries.h"
#include <bitset>

namespace goscript::ir::ranges {

inline bool isSequence(const Type *T) {
  return T->is(TypeKind::String) || T->is(TypeKind::Slice);
}
inline bool isFollowed(const Type *T) {
  return T->isInteger() || isSequence(T);
}

class Interpreter {
public:
  Interpreter(Summaries &Program, Function *F) : Program(Program), F(F) {}

  void run();

private:
  using Values = SmallVector<Value, 4>;

  //--- Statements.cpp --------------------------------------------------------

  /// A statement that `break` or `continue` can name, while it runs.
  struct Target {
    const Label *Name;
    size_t NumVariables;
    unsigned DeferDepth;
    State Broken, Continued;
  };
  /// What an earlier run of an inner loop found, so that nesting does not
  /// multiply the rounds.
  struct LoopHistory {
    State Head;
    std::bitset<NoSlot> Grew;
  };

  void execute(Node *N);
  void executeSet(Node *N);
  void executeIf(Node *N);
  void executeLoop(Node *N);
  bool growHead(LoopHistory &Loop, unsigned Round);
  void executeCases(Node *N);
  void executeDeferScope(Node *N);
  void jump(Node *N);
  void returnValues(Node *N);

  //--- Expressions.cpp -------------------------------------------------------

  void mark(Node *N, NodeFlag Flag, bool Holds);
  Value evaluate(Node *N);
  Values evaluateAll(Node *N);
  /// Returns false if memory may have changed between them.
  bool evaluateOperands(Node *N, Values &Operands);
  Values evaluateCall(Node *N);
  Value evaluateArithmetic(Node *N);
  Value evaluateIndex(Node *N);
  Value evaluateSlicing(Node *N);
  Value evaluateOther(Node *N);
  /// Leaves the state in which the condition holds, and returns the other.
  State branch(Node *Condition);
  void assumeOrder(Op Kind, Node *Left, Value A, Node *Right, Value B,
                   bool MemoryHeld);
  /// Notes what has turned out to hold for an expression just evaluated.
  void constrain(Node *N, Value Known, bool MemoryHeld);

  //--- Places.cpp ------------------------------------------------------------

  /// A variable that others can change, or a field that one leads to.
  struct Path {
    const void *Root;
    SmallVector<std::pair<unsigned, const Type *>, 2> Fields;

    bool operator==(const Path &) const = default;
  };

  Slot slotOf(Node *N);
  Summary *summaryOf(Node *Place);
  Value load(Node *Place);
  void store(Node *Place, Value V);
  void declare(Local *Var, Value V);
  void declare(Node *Target, Value V);
  void forgetPaths(function_ref<bool(const Path &)> Matches, Value &Stored);
  void forgetMemory();

  Summaries &Program;
  Function *F;
  State Now;
  DenseMap<const Local *, Slot> VariableSlots;
  std::vector<Path> Paths;
  /// Counts the times that memory is forgotten.
  unsigned Epoch = 0;
  /// False where the order of the checks in an expression is open.
  bool Learning = true;
  /// False while a node is visited again, only to learn from its checks.
  bool Marking = true;
  std::vector<Target> Targets;
  DenseMap<const Node *, LoopHistory> Loops;
  unsigned DeferDepth = 0;
};

/// Any value of the type.
inline Value anyOf(const Type *T) {
  return isFollowed(T) ? Interval::of(T) : Anything;
}

} // namespace goscript::ir::ranges

#endif // GOSCRIPT_PASSES_RANGES_INTERPRETER_H
