//===- FunctionLowering.h - Lowers one function and its literals ----------===//
//
// Order of evaluation follows gc. Lowering an expression emits a `let` for each
// call and receive in it, from left to right, and returns what remains, which
// has no effects except to panic. So variables are read after the calls of
// their statement. The inline-temps pass takes back the needless temporaries.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_LOWER_FUNCTIONLOWERING_H
#define GOSCRIPT_LIB_LOWER_FUNCTIONLOWERING_H

#include "Program.h"
#include "Syntax.h"
#include "goscript/IR/Builder.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace goscript::lowering {

/// \p Sig with \p Receiver as its first parameter.
const Type *withReceiver(ir::Module &M, const Type *Receiver, const Type *Sig);
/// How the symbols of the methods of \p Receiver start.
std::string methodPrefix(const Type *Receiver);
Node *initGlobal(ir::Builder &B, Global *G, Node *Value);
/// The types that a call with this result gives.
ArrayRef<const Type *> resultTypes(const Type *Sig);

struct FormatPiece;

class FunctionLowering {
public:
  using Nodes = std::vector<Node *>;
  using Values = SmallVector<Node *, 4>;

  FunctionLowering(Program &P, sema::TypeMap Instance)
      : P(P), M(P.M), B(P.M), Instance(Instance) {}

  void lowerBody(const sema::Func *Fn, Function *F);
  /// Makes \p F call \p Method on its first parameter.
  void lowerAdapter(Function *F, const sema::Selection &Method);
  /// Makes \p F call \p Target, if their types allow it.
  bool lowerForwarder(Function *F, Function *Target);
  /// The statements belong to no function yet. If \p First, they also give the
  /// variable its storage.
  Nodes lowerInitializer(const sema::Initializer &Init, const ir::File *Home,
                         bool First);

private:
  /// A GSIR function that is being built.
  struct Frame {
    Function *F = nullptr;
    /// The frame of the Go function: this one, except in the body of a loop
    /// over a function.
    Frame *Source = this;

    // For a Go function.
    const sema::Func *Fn = nullptr;
    BodyFacts Facts;
    /// Declares the results, each when it is first needed.
    Nodes Prologue;
    SmallVector<Local *, 2> Results;
    /// Leaves the defer scope, if results are returned after it.
    Label *Exit = nullptr;

    // For the body of a loop over a function.
    Local *State = nullptr;
    /// Which of Departures to take after the loop, counting from 1.
    Local *Next = nullptr;
    std::vector<std::function<void()>> Departures;
  };

  /// A statement that `break` can leave.
  struct Breakable {
    const sema::Object *Name = nullptr;
    Frame *Owner = nullptr;
    bool IsLoop = false;
    /// Null until a jump needs it, and always for a loop over a function.
    Label *Target = nullptr;
    bool OverFunction = false;
  };

  struct GotoTarget {
    Frame *Owner = nullptr;
    Op Jump = Op::Break;
    Label *Target = nullptr;
    /// Set to Route first, if the jump goes into a loop that another made.
    Local *Router = nullptr;
    unsigned Route = 0;
  };

  /// The left side of an assignment, with its calls done. Blank if all null.
  struct Destination {
    const sema::Object *Declared = nullptr;
    /// A place, or a `map.get` that stands for the entry.
    Node *Place = nullptr;
    const Type *Ty = nullptr;
  };

  enum class CallUse : uint8_t { Value, Statement, Later };

  /// A method with its receiver. Exactly one of Func and Sel is set.
  struct BoundMethod {
    Node *Receiver = nullptr;
    Function *Func = nullptr;
    const Selector *Sel = nullptr;
  };

  //===--- LowerFunction.cpp: frames, variables and temporaries -----------===//

  const sema::Type *concrete(const sema::Type *T) const;
  const Type *type(const sema::Type *T) { return P.Decls.type(concrete(T)); }
  const Type *typeOf(const ast::Expr *E) { return type(E->Ty); }

  void emit(Node *Statement) { Out->push_back(Statement); }
  Nodes capture(function_ref<void()> Emit);
  Node *block(function_ref<void()> Emit) { return B.block(capture(Emit)); }

  Local *declare(const sema::Object *Var);
  Local *temporary(const Type *Ty, StringRef Hint = {});
  Node *variable(sema::Var *Var);
  Local *result(Frame &Source, unsigned Index);
  /// Evaluates \p Value now, for one later use.
  Node *spill(Node *Value);
  /// Undoes `spill`, if nothing has been emitted since.
  Node *unspill(Node *Value);
  /// Spills what gc evaluates in order with calls, if a call follows \p E.
  Node *ordered(Node *Value, const ast::Expr *E);
  /// Evaluates \p Value now. The result never changes, and may be cloned.
  Node *pin(Node *Value, StringRef Hint = {});
  void discard(Node *Value);
  Node *addressOf(Node *Place);
  void store(Node *Place, Node *Value);

  /// Gives \p F parameters, and a body that \p Emit makes from their values.
  void synthesize(Function *F, function_ref<void(Values)> Emit);
  void returnCall(Node *Call);
  void returnValues(ArrayRef<Node *> Results);
  void returnResults();
  void returnStmt(const ast::ReturnStmt *S);

  //===--- LowerExpr.cpp --------------------------------------------------===//

  /// Starts an expression or simple statement that nothing else contains.
  void beginFull(const ast::Node *N) { LastCall = lastCallIn(N); }
  Node *expr(const ast::Expr *E);
  Node *exprAs(const ast::Expr *E, const Type *To);
  /// For the last thing that a statement evaluates: may be a call.
  Node *finalExpr(const ast::Expr *E) { return unspill(expr(E)); }
  Node *condition(const ast::Expr *E);
  /// A call with several results or a comma-ok expression, as a tuple; or null
  /// after filling \p Parts with the values.
  Node *tupleExpr(const ast::Expr *E, Values &Parts);
  Values unpack(Node *Tuple);
  /// One value for each expression, or those of a single one that has several.
  Values exprList(ArrayRef<ast::Expr *> List);

  Node *constant(const ast::Expr *E, const Type *Ty);
  /// A constant of a float or complex type.
  Node *number(const Type *Ty, double Real, double Imag);
  Node *name(const ast::Ident *E);
  SmallVector<const sema::Type *, 4> typeArgsOf(const ast::Ident *E);
  Function *functionNamed(const ast::Ident *E);
  Node *selectPath(Node *Operand, ArrayRef<unsigned> Path);
  Node *indexOperand(const ast::Expr *E);
  Node *asIndex(Node *Value);
  Node *index(const ast::IndexExpr *E);
  Node *slice(const ast::SliceExpr *E);
  Node *unary(const ast::UnaryExpr *E);
  Node *binary(const ast::BinaryExpr *E);
  Node *arithmetic(ast::Tok Operator, Node *X, Node *Y);
  /// A null operand stands for `nil`.
  Node *compare(ast::Tok Operator, Node *X, Node *Y, const Type *Ty);
  Node *logical(ast::Tok Operator, Node *Left, function_ref<Node *()> Right);
  Node *holds(Node *Interface, const Type *Ty);

  //===--- LowerConvert.cpp -----------------------------------------------===//

  /// The conversion that assignment implies.
  Node *assignable(Node *Value, const Type *To);
  Node *conversion(const ast::CallExpr *E);
  Node *convert(Node *Value, const Type *To);
  Node *convertUnsafe(Node *Value, const Type *To);

  //===--- LowerLiteral.cpp -----------------------------------------------===//

  Node *compositeLit(const ast::CompositeLit *E, const Type *Ty);
  Node *structLit(const ast::CompositeLit *E, const Type *Ty);
  /// A value for the field at the end of a path of embedded fields.
  struct FieldValue {
    unsigned Index;
    ArrayRef<unsigned> Rest;
    Node *Value;
  };
  Node *makeStruct(const Type *Ty, ArrayRef<FieldValue> Given);
  Node *indexedLit(const ast::CompositeLit *E, const Type *Ty);
  Node *mapLit(const ast::CompositeLit *E, const Type *Ty);

  //===--- LowerCall.cpp and LowerBuiltin.cpp -----------------------------===//

  /// The operation itself, which has not been emitted.
  Node *call(const ast::CallExpr *E, CallUse Use = CallUse::Value);
  Values arguments(const ast::CallExpr *E, const Type *Sig);
  sema::Selection concreteMethod(const ast::SelectorExpr *E);
  BoundMethod bind(Node *Operand, const sema::Selection &Method);
  Node *callMethod(const BoundMethod &Method, ArrayRef<Node *> Args);
  Node *methodValue(const ast::SelectorExpr *E);
  void deferOrGo(Op Kind, const ast::CallExpr *E);

  Node *builtin(sema::BuiltinID ID, const ast::CallExpr *E);
  Node *builtinMake(const ast::CallExpr *E);
  Node *builtinLayout(sema::BuiltinID ID, const ast::CallExpr *E);
  Node *length(Node *Value, bool Capacity);

  //===--- LowerFormat.cpp ------------------------------------------------===//

  /// A call of the function \p Name of package fmt as a concatenation, or
  /// null, with nothing emitted, if that would not pay.
  Node *formatDirectly(StringRef Name, const ast::CallExpr *E, CallUse Use);
  Node *formatOperand(const FormatPiece &Piece, Node *Value);
  Node *formatBasic(const FormatPiece &Piece, Node *Value);

  //===--- LowerAssign.cpp ------------------------------------------------===//

  Destination destination(const ast::Expr *E, bool MayDeclare);
  void pinOperands(Node *Place, bool EvenSimple);
  void assign(const Destination &To, Node *Value);
  void assignAll(ArrayRef<Destination> To, Values From);
  void assignExprs(ArrayRef<Destination> To, ArrayRef<ast::Expr *> From);
  void assignStmt(const ast::AssignStmt *S);
  void update(const ast::Expr *Target, ast::Tok Operator,
              const ast::Expr *Operand);
  void declStmt(const ast::GenDecl *Decl);

  //===--- LowerStmt.cpp, LowerSwitch.cpp and LowerGoto.cpp ---------------===//

  void comments(const ast::Comments &Text, bool Trailing = false);
  void statements(ArrayRef<ast::Stmt *> List, const ast::Comments &End);
  void commentedStmt(const ast::Stmt *S);
  void stmt(const ast::Stmt *S, const sema::Object *Name = nullptr);
  Node *blockStmt(const ast::BlockStmt *S);
  /// Emits \p Init and the rest, in a block if \p Init declares variables.
  void withInit(const ast::Stmt *Init, function_ref<void()> Rest);
  void ifStmt(const ast::IfStmt *S);
  void branchStmt(const ast::BranchStmt *S);
  /// Runs \p Jump in \p Owner, leaving the loop bodies in between.
  void leaveTo(Frame *Owner, const std::function<void()> &Jump);
  Label *labelOf(Breakable &Statement);
  /// Runs \p Emit with \p Statement as the innermost target of `break`.
  void within(Breakable &Statement, function_ref<void()> Emit);
  void emitLabelled(Label *Target, const Nodes &Statements);

  void switchStmt(const ast::SwitchStmt *S, Breakable &Self);
  bool constantSwitch(const ast::SwitchStmt *S, Node *Tag, Breakable &Self);
  void typeSwitchStmt(const ast::TypeSwitchStmt *S, Breakable &Self);
  /// Tests each case's expressions in turn, and runs the clause that matches.
  void caseChain(ArrayRef<ast::CaseClause *> Cases,
                 function_ref<Node *(const ast::Expr *)> Test,
                 function_ref<void(unsigned)> Run);
  template <typename Clause> void clauseBody(const Clause *C) {
    comments(C->Leading);
    comments(C->Trailing);
    statements(C->Body, C->EndComments);
  }
  Node *caseBlock(const ast::CaseClause *C);
  void selectStmt(const ast::SelectStmt *S, Breakable &Self);
  Node *selectCase(const ast::CommClause *C);

  void statementsWithGotos(ArrayRef<ast::Stmt *> List);
  using LabelPositions = DenseMap<const sema::Object *, unsigned>;
  bool stateMachine(ArrayRef<ast::Stmt *> List, const LabelPositions &Labels);
  void gotoStmt(const GotoTarget &To);

  //===--- LowerLoop.cpp and LowerRangeFunc.cpp ---------------------------===//

  bool sharesLoopVariables() const;
  void forStmt(const ast::ForStmt *S, Breakable &Self);
  void renewEachIteration(Nodes &Init, Node *Loop, size_t TestSize);
  void rangeStmt(const ast::RangeStmt *S, Breakable &Self);
  /// Declares the loop's variables and lowers its body.
  Nodes rangeBody(const ast::RangeStmt *S, Breakable &Self);
  /// The variable that the loop declares at \p Position, if it can simply be
  /// made anew for each iteration.
  Local *rangeVariable(const ast::RangeStmt *S, unsigned Position);
  /// The variable that takes an iteration value; if it is a temporary, the
  /// value is left in \p Pending for `bindRange`.
  Local *rangeTarget(const ast::RangeStmt *S, unsigned Position, const Type *Ty,
                     Node *&Pending);
  /// The statements that give the iteration values to the loop's variables.
  Nodes bindRange(const ast::RangeStmt *S, Node *Key, Node *Value);
  void rangeIndexed(const ast::RangeStmt *S, const Type *Ty, Breakable &Self);
  void rangeMap(const ast::RangeStmt *S, Breakable &Self);
  void rangeChan(const ast::RangeStmt *S, Breakable &Self);
  void rangeFunc(const ast::RangeStmt *S, Breakable &Self);
  /// Returns from the body of a loop over a function.
  void endIteration(bool GoOn);

  Program &P;
  ir::Module &M;
  ir::Builder B;
  sema::TypeMap Instance;

  Frame *Cur = nullptr;
  Nodes *Out = nullptr;
  SourceLoc LastCall;
  /// The use of the temporary that `spill` made last.
  Node *LastSpill = nullptr;
  /// The last `&&` or `||` that was made, and whether it has effects.
  std::pair<const Node *, bool> LastLink;

  DenseMap<const sema::Object *, Local *> Locals;
  /// What has been seen of each local so far. It escapes if a function literal
  /// uses it or its address is taken.
  llvm::SmallPtrSet<const Local *, 8> Used, Assigned, Escaping;
  SmallVector<Breakable *, 4> Breakables;
  DenseMap<const ast::BranchStmt *, GotoTarget> Gotos;
};

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_FUNCTIONLOWERING_H
