//===- Compiler.h - From GSIR to bytecode ---------------------------------===//

#ifndef GOSCRIPT_LIB_VM_COMPILER_H
#define GOSCRIPT_LIB_VM_COMPILER_H

#include "Bytecode.h"
#include "goscript/Basic/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"

namespace goscript::vm {

using ir::Node;
using ir::Op;

/// Decides where the variables of a function and its literals live. It also
/// turns the operand of each `defer` and `go` into a function value, and gives
/// each `defer.scope` a variable, which is the second operand of its `defer`s.
class Variables {
public:
  Variables(ir::Module &M, ir::Function *Outermost);

  /// Whether the variable lives in the heap, with a pointer in its register.
  bool isBoxed(const ir::Local *Var) const;
  ArrayRef<ir::Local *> captures(const ir::Function *F) const;
  /// The variables that nothing uses after this statement.
  ArrayRef<const ir::Local *> deadAfter(const Node *Statement) const;

private:
  struct Facts {
    bool Assigned = false, Addressed = false, Captured = false;
    unsigned LastUse = 0;
  };
  void function(ir::Function *F);
  void block(Node *Block, ArrayRef<ir::Local *> Params = {});
  void visit(Node *N);
  void use(ir::Local *Var);
  Node *asFunctionValue(Node *Call);

  ir::Module &M;
  ir::Function *Current = nullptr;
  ir::Local *DeferScope = nullptr;
  unsigned Clock = 0;
  DenseMap<const ir::Local *, Facts> Known;
  DenseMap<const ir::Function *, llvm::SmallSetVector<ir::Local *, 4>> Free;
  DenseMap<const Node *, SmallVector<const ir::Local *, 2>> Deaths;
};

/// What the functions of a program share.
class ProgramCompiler {
public:
  ProgramCompiler(Program &P, DiagnosticEngine &Diags) : P(P), Diags(Diags) {}
  void compile();

  /// These compile the function later, if it is new.
  uint32_t function(ir::Function *F);
  int32_t staticClosure(uint32_t Func);
  uint32_t declare(std::string Name, bool Standard, bool Wrapper);

  int32_t global(const ir::Global *G);
  int32_t constant(StringRef Bytes);
  uint32_t selector(const ir::Selector *Sel);
  /// Makes the C of the last instruction lead to a function.
  void linkLast(uint32_t Func) { Links.push_back({P.Code.size() - 1, Func}); }
  void reportTooLarge(SourceLoc Loc, StringRef What);
  void reportMissing(SourceLoc Loc, StringRef Intrinsic, StringRef User);

  Program &P;

private:
  int32_t allocateStatic(uint64_t Size);
  ir::Function *makeMain();
  void giveBody(ir::Function *Intrinsic);
  void add(uint32_t Func, Instr I, uint32_t Live = 0);
  Instr nativeCall(StringRef Name);
  uint32_t addRoutine(StringRef Name, StringRef Native, bool Wrapper);
  void addSupport();
  void compilePending();
  uint32_t addUnboxing(const Layout *Receiver, ir::Function *Method);

  DiagnosticEngine &Diags;
  std::vector<ir::Function *> Pending;
  std::vector<std::pair<uint32_t, uint32_t>> Links;
  DenseMap<uint32_t, int32_t> ClosureOffsets;
  DenseMap<const ir::Global *, int32_t> GlobalOffsets;
  DenseMap<StringRef, int32_t> ConstantOffsets;
  DenseMap<const ir::Selector *, uint32_t> SelectorIds;
  llvm::StringMap<bool> Reported;
  uint32_t CallFunc = 0;
};

class FunctionCompiler {
public:
  FunctionCompiler(ProgramCompiler &Whole, const Variables &Vars,
                   ir::Function *F, uint32_t Id)
      : Whole(Whole), P(Whole.P), Vars(Vars), F(F), Id(Id) {}
  /// Compiles the function, and then the literals in it.
  void compile();

private:
  //--- Registers and instructions: CompileFunction.cpp -----------------------

  /// Frees the registers that were taken during its life.
  class Temporaries {
  public:
    explicit Temporaries(FunctionCompiler &C)
        : C(C), Top(C.Top), NumKept(C.Kept.size()), NumNamed(C.InScope.size()) {
    }
    ~Temporaries();

  private:
    FunctionCompiler &C;
    Reg Top;
    size_t NumKept, NumNamed;
  };

  struct Label {
    int32_t Position = -1;
    SmallVector<uint32_t, 2> Jumps;
  };

  const Layout *layout(const ir::Type *Ty) { return P.Layouts.of(Ty); }
  Reg reserve(uint64_t Bytes);
  Reg reserve(const ir::Type *Ty) { return reserve(registerSize(Ty)); }
  /// Shows the collector a register that now holds a value.
  void keep(Reg R, const Layout *Type);
  void keep(Reg R, const ir::Type *Ty);
  void forget(Reg R);
  Reg reservePointer(Opcode Code, int32_t B, int32_t C = 0, uint16_t X = 0);
  int32_t narrow(uint64_t Bytes);
  Site &emit(Opcode Code, int32_t A = 0, int32_t B = 0, int32_t C = 0,
             uint16_t X = 0);
  void emitWide(Opcode Code, Reg A, uint64_t Bits);
  void jump(Label &To, Opcode Code = Opcode::Jump, int32_t A = 0,
            int32_t B = 0);
  void bind(Label &L);
  void move(Reg To, Reg From, uint64_t Bytes);
  void clear(Reg R, uint64_t Bytes);
  /// Gives a variable the value in a register, which it may take over.
  void define(const ir::Local *Var, Reg Value);
  /// Makes a register the home of a variable, which has its value by now.
  void settle(const ir::Local *Var, Reg Home);
  void closure(ir::Function *Literal, Reg To);

  /// Whether a debugger shows this function's lines and variables.
  bool isInspected() const;
  bool isInspected(const ir::Local *Var) const;
  unsigned lineOf(SourceLoc At) const { return P.Sources.getPosition(At).Line; }
  /// Lets a debugger stop at the next instruction, if the line is a new one.
  void startLine(SourceLoc At);
  /// The same for the end of each turn of a loop.
  void repeatLine(const Node *Loop, const Label &Body);

  //--- Places: CompilePlace.cpp ----------------------------------------------

  struct Place {
    /// A whole register, part of one, behind the pointer in Base, or static.
    enum { Register, Part, Memory, Static } Kind;
    Reg Base;
    uint64_t Offset = 0;
  };
  Place place(const Node *N);
  Place arrayElement(const Node *N);
  Place sliceElement(const Node *N);
  Place inMemory(Place Where);
  /// The register that is the place, if it can be used as it is.
  std::optional<Reg> asRegister(Place Where, const ir::Type *Ty);
  void load(Reg To, Place From, const ir::Type *Ty);
  void store(Place To, Reg From, const ir::Type *Ty);
  void addressOf(Reg To, Place Where);
  void readPlace(const Node *N, Reg To);
  void assign(const Node *Target, const Node *Value);
  /// Stores a value in memory that is still zero.
  void fill(Place To, const Node *Value);
  void allocate(Reg To, const Node *Value);

  //--- Expressions: CompileExpr.cpp ------------------------------------------

  /// Evaluates into a register.
  void into(const Node *N, Reg To);
  void operation(const Node *N, Reg To);
  /// Evaluates into a new register at the top of the frame, and keeps it.
  Reg push(const Node *N);
  Reg pushInteger(int64_t Value);
  /// The same, unless the value is in a register already.
  Reg value(const Node *N);
  void constant(const Node *N, Reg To);
  void aggregate(const Node *N, Reg To);
  void sliceLiteral(const Node *N, Reg To);
  void slicing(const Node *N, Reg To);
  void append(const Node *N, Reg To);
  void mapLiteral(const Node *N, Reg To);
  void receive(const Node *N, Reg To);
  void toRaw(const Node *Value, Reg To);
  void fromRaw(Reg Value, const ir::Type *Ty, Reg To);
  void interfaceValue(const Node *N, Reg To);
  void print(const Node *N);
  void emitNative(StringRef Name, Reg To, Reg Arguments,
                  const ir::Type *Subject = nullptr);
  void native(StringRef Name, Reg To, ArrayRef<Node *> Arguments,
              const ir::Type *Subject = nullptr);

  //--- Calls: CompileCall.cpp ------------------------------------------------
  void call(const Node *N, Reg To);
  bool inlineCall(const Node *N, Reg To);
  void intrinsic(const Node *N, Reg To);

  //--- Numbers and conditions: CompileArithmetic.cpp -------------------------

  void arithmetic(const Node *N, Reg To);
  void integerArithmetic(const Node *N, Reg To);
  bool withConstant(const Node *N, Reg To);
  void minOrMax(const Node *N, Reg To);
  void convert(const Node *N, Reg To);
  /// Reads a value of this type from anywhere in the frame.
  void extend(Reg To, Reg From, const ir::Type *Ty);
  Reg asFloat64(const Node *N);
  /// Jumps if the condition has the value \p When.
  void branch(const Node *Condition, bool When, Label &To);
  void compare(const Node *N, bool When, Label &To);
  void compareIntegers(Op Relation, const Node *L, const Node *R, Label &To);

  //--- Statements: CompileStmt.cpp -------------------------------------------

  struct Target {
    const ir::Label *Name;
    Label *Break, *Continue;
    size_t NumScopes;
  };
  void statement(const Node *N);
  void block(const Node *N);
  void let(const Node *N);
  void defineTarget(const Node *Def, Reg Value);
  void loop(const Node *N, Label &Break, Label &Continue);
  bool isInRegister(const Node *N) const;
  void rangeMap(const Node *N, Label &Break, Label &Continue);
  void switchOn(const Node *N, Label &Break);
  bool jumpThroughTable(const Node *N, Reg Tag, MutableArrayRef<Label> Cases,
                        Label &Default);
  void select(const Node *N, Label &Break);
  void leave(const Node *N);
  void returnFrom(const Node *N);
  void deferScope(const Node *N);
  /// Runs the deferred calls of all but the outermost \p NumLeft scopes.
  void runDeferred(size_t NumLeft);

  ProgramCompiler &Whole;
  Program &P;
  const Variables &Vars;
  ir::Function *F;
  uint32_t Id;

  SourceLoc Loc, PendingLine;
  unsigned LastLine = 0;
  SmallVector<uint32_t> InScope; ///< Indices in Function::Variables.
  Reg Top = FirstParam, FrameSize = FirstParam;
  /// Next is the entry's own number in Program::Live, for the first NumListed.
  SmallVector<LiveRegister, 16> Kept;
  size_t NumListed = 0;
  DenseMap<const ir::Local *, Reg> Registers;
  SmallVector<Target> Targets;
  SmallVector<Reg> DeferScopes;
  SmallVector<std::pair<ir::Function *, uint32_t>> Literals;
  unsigned NumClosures = 0, NumRangeBodies = 0;
};

/// For an integer, boolean or float32 of fewer than 8 bytes, its place in the
/// lists of `extend` and `load` instructions.
std::optional<unsigned> narrowKind(const ir::Type *Ty);

inline Opcode operator+(Opcode First, unsigned Steps) {
  return Opcode(unsigned(First) + Steps);
}

} // namespace goscript::vm

#endif
