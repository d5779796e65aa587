//===- FunctionPrinter.h - Prints the code of one top-level function ------===//

#ifndef GOSCRIPT_LIB_EMITTS_FUNCTIONPRINTER_H
#define GOSCRIPT_LIB_EMITTS_FUNCTIONPRINTER_H

#include "LocalNames.h"
#include "Narrowing.h"
#include "Types.h"
#include <list>
#include <optional>

namespace goscript::emit {

/// Prints a function or a global.
void printDeclaration(Decl &D, Program &Prog, TypePrinter &Types,
                      const Usage &Uses);

/// How generated code calls a function that the runtime provides.
std::string intrinsicName(const ir::Function &F);
/// Whether the operation gives `undefined` when it has to wait.
bool usesScheduler(const ir::Node *N);
bool callsIntrinsic(const ir::Node *N, StringRef Name);

class FunctionPrinter {
public:
  using Node = ir::Node;

  /// No local variable gets a name in Avoided.
  FunctionPrinter(Program &Prog, TypePrinter &Types, const Usage &Uses,
                  const llvm::StringSet<> &Avoided)
      : Names(Avoided), Prog(Prog), Types(Types), Uses(Uses),
        Typed(Types.Typed) {}

  /// With Yield, one of its parameters, it is printed as a generator.
  std::string function(const ir::Function *F, StringRef Name,
                       const ir::Local *Yield = nullptr);
  std::string global(const ir::Global *G, StringRef Name);

  LocalNames Names;

private:
  /// A statement that `break` can leave.
  struct Jump {
    const Node *Owner = nullptr;
    StringRef Label; ///< Empty until a jump needs it.
    /// A loop's post statements follow its body, which is a labelled block.
    bool ContinuesByBreak = false;
    StringRef BodyLabel;
    FlowState AtExit = FlowState::unreachable();
    FlowState AtPost = FlowState::unreachable();
  };

  /// What a function literal does not share with the function around it.
  struct Frame {
    const ir::Function *Function = nullptr;
    std::string Out;
    /// Declarations that go before the statement being printed.
    std::string Pending;
    /// Whether an operand may still move into Pending: the statement has not
    /// yet evaluated anything that could tell.
    bool CanHoist = false;
    /// The operands that it has moved there, while their values are current.
    SmallVector<std::pair<const Node *, StringRef>, 2> Hoisted;
    /// While the tests of a type switch are printed: the variable that they
    /// test, and the constant that holds its dynamic type.
    std::pair<const ir::Local *, StringRef> Switched;
    /// In a generator, the function whose calls pause it.
    const ir::Local *Yield = nullptr;
    std::vector<Jump> Jumps;
    FlowState Flow;
    /// The function's name in stack traces, and how many literals it has.
    std::string Symbol;
    unsigned NumLiterals = 0, NumRangeBodies = 0;
    unsigned LoopDepth = 0;
    /// The places whose types TypeScript works out by following the loop.
    llvm::DenseSet<const void *> LoopCarried;
  };

  /// An integer that may be right only in the bits that its type has.
  struct Unwrapped {
    Code Value;
    bool InRange = false;
  };

  // Functions.cpp
  std::string parameters(const ir::Function *F);
  std::string functionBody(const ir::Function *F);
  std::string mapped(const ir::Function *F, StringRef Text);
  Code functionValue(const ir::Function *F);
  Code functionLiteral(const ir::Function *F, const ir::Local *Yield = nullptr);
  Code callExpr(const Node *N, bool PassesPanic = false);
  Code awaited(const Node *N);

  // Generators.cpp
  Code withGenerator(const ir::Function *F, Code Plain);
  std::optional<Code> pausingCall(const Node *N);

  // Variables.cpp
  Code local(const ir::Local *Var);
  std::string declarator(const ir::Local *Var, const Node *From, Code Value);
  std::string declaration(const ir::Local *Var, const Node *From, Code Value);
  StringRef keyword(const ir::Local *Var) const;
  bool needsAnnotation(const ir::Local *Var, const Node *From,
                       const Code &Value);
  bool isLoopCarried(const Node *N) const;
  void enterLoop(const Node *Loop);
  std::string target(const ir::Local *Var, bool Borrowed, std::string &After);
  std::string pattern(ArrayRef<std::string> Targets) const;
  void unpack(const Node *N);
  void unpackLookup(const Node *N);
  Code assigned(const Node *Place);
  bool isTypedNull(const ir::Type *T, const Code &Value) const;
  void noteAssignment(const Node *Place, const Code &Target, const Node *From,
                      const Code &Value);
  size_t tupleAssignmentSize(ArrayRef<Node *> List) const;
  void tupleAssignment(ArrayRef<Node *> List);
  Code assignment(const Node *N);
  std::optional<Code> compoundAssignment(const Node *Place, const Node *Value);
  std::pair<Code, Code> twice(const Node *N);
  std::string hoist(const Node *N, const Code &Value);

  // Chains.cpp
  std::optional<Code> inSteps(const Node *N);

  // Expressions.cpp
  Code expr(const Node *N);
  Code operation(const Node *N);
  SmallVector<Code, 4> exprs(ArrayRef<Node *> Nodes);
  bool meetsManyStrings() const;
  Code ownHelper(StringRef Callee, const Node *N);
  Code helper(StringRef Callee, const Node *N);
  Code structLiteral(const Node *N);
  Code interfaceValue(const Node *N);
  Code interfaceAssertion(const Node *N);
  Code printable(const Node *N);
  Code unsafeOperation(const Node *N);
  Code unsafeAddressOf(const Node *Place);
  Code placedAddress(const Node *Place);

  // Conditions.cpp
  Code test(const Node *N, FlowState &WhenFalse, bool Negated = false);
  Code booleanValue(const Node *N);
  Code choice(const Node *N);
  Code nilTest(const Node *Operand, FlowState &WhenFalse, bool Negated);
  Code equality(const Node *N, FlowState &WhenFalse, bool Negated);
  std::pair<const ir::Local *, StringRef>
  shareDynamicType(ArrayRef<const Node *> Tests);
  Code typeTest(const Node *N, FlowState &WhenFalse, bool Negated);
  Code compared(const Node *N);
  Code widened(const Node *N, Code Value);
  bool isNeverNil(const Node *N) const;
  bool isTypedNonNull(const Node *N) const;
  void forgetAssignedLocals();
  Code nonNull(const Node *N);
  Code optionalMember(const Node *N, StringRef Name);

  // Memory.cpp
  Code object(const Node *N);
  Code load(const Node *Deref);
  std::pair<Code, Code> elementOf(const Node *N);
  SmallVector<Code, 4> elementArguments(const Node *Element);
  std::optional<Code> loadHalf(const Node *Call);
  std::optional<Code> storeParts(const Node *Place, const Node *Value);
  Code complexPart(const Node *N);
  Code addressOf(const Node *Place);
  Code pointerTo(Code Value, const ir::Type *T);
  SmallVector<Code, 4> withBounds(Code Operand, ArrayRef<Node *> Bounds);
  Code slicing(const Node *N);
  Code sliceOperation(const Node *N);
  Code elements(ArrayRef<Node *> List);
  Code mapLiteral(const Node *N);
  Code mapAccess(const Node *N, StringRef Method);

  // Arithmetic.cpp
  Code arithmetic(const Node *N);
  Code floatArithmetic(const Node *N);
  Code wordArithmetic(const Node *N);
  Unwrapped fixedArithmetic(const Node *N);
  Unwrapped bigArithmetic(const Node *N);
  Unwrapped unwrapped(const Node *N);
  Code modular(const Node *N) { return unwrapped(N).Value; }
  Code plain(const Node *N);
  Code divisor(const Node *N);
  Code smallCount(const Node *Count);
  Code conversion(const Node *N);
  Unwrapped integerConversion(const Node *N);

  // Statements.cpp
  void line(StringRef Text);
  void statement(SourceLoc Loc, function_ref<void()> Print);
  void statement(const Node *N);
  bool needsBraces(const Node *Block) const;
  void statements(ArrayRef<Node *> List, bool IsWhole = true);
  void dispatch(const Node *N);
  /// The statements that Print appends, in a scope of their own.
  std::string scoped(const Node *Extent, function_ref<void()> Print);
  void contents(const Node *Block);
  std::string body(const Node *Block);
  Code effect(const Node *N);
  void comment(const Node *N);
  void block(const Node *N);
  void ifStatement(const Node *N);

  // Loops.cpp
  void beginBreakable(const Node *N);
  void endBreakable(StringRef Text);
  void jump(const Node *N);
  size_t loopHeaderSize(ArrayRef<Node *> List) const;
  void loopWithHeader(ArrayRef<Node *> Code);
  std::string postClause(ArrayRef<const Node *> Post);
  void loop(const Node *N, StringRef Init = {});
  void rangeMap(const Node *N);
  std::string clause(const Node *Case, bool IsLast,
                     function_ref<void()> Bind = {});
  void switchStatement(const Node *N);
  SmallVector<Code, 4> selectOperations(const Node *N);
  void select(const Node *N);

  // Defers.cpp
  void deferScope(const Node *N);
  void inlineDefers(const Node *Block, ArrayRef<Node *> Rest);
  void defer(const Node *Call);
  Code delayed(const Node *Call, bool PassesPanic);

  Program &Prog;
  TypePrinter &Types;
  const Usage &Uses;
  const bool Typed;
  Frame Here;
  /// The variables that inSteps invents, each with its one use.
  std::list<std::pair<ir::Local, Node>> Steps;
  const Node *OnlyRead = nullptr;
  /// The function whose calls pass on its hidden parameter, if one does.
  const ir::Function *Forwarding = nullptr;
  /// The variable that holds the nearest list of deferred calls.
  StringRef DeferList;
  llvm::DenseSet<const ir::Local *> NeverNil;
  const ir::Local *BareReceiver = nullptr;
};

/// The operator for which JavaScript's `x op= y` is this operation, if any.
StringRef plainOperator(const ir::Node *N);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_FUNCTIONPRINTER_H
