//===- SplitComplex.cpp - Keeps hot complex numbers as two floats ---------===//
//
// A complex number is an object with two boxed floats, and engines allocate all
// three for a variable that a loop changes. This pass splits the locals of a
// function that has complex arithmetic in a loop, and writes that arithmetic
// out. It makes temporaries freely, for inline-temps to remove.
//
//===----------------------------------------------------------------------===//

#include "RuntimeCalls.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

class ComplexSplitter {
public:
  explicit ComplexSplitter(Module &M) : M(M), B(M) {}

  void run(Function *F);

private:
  /// The real and the imaginary part. Only an assignment changes what they
  /// read, so they may be evaluated late, or cloned.
  using Parts = std::array<Node *, 2>;

  const Type *partType(const Type *T) const {
    return M.Types.basic(T->is(TypeKind::Complex64) ? TypeKind::Float32
                                                    : TypeKind::Float64);
  }
  bool isSplit(const Node *N) const {
    return N->is(Op::LocalRef) && Split.contains(N->Var);
  }
  Parts partsOfLocal(const Local *Var) {
    return {B.local(Split[Var][0]), B.local(Split[Var][1])};
  }
  Node *bind(Node *Value, StringRef Hint = {});
  Parts bind(Parts Value) {
    return {bind(Value[0], "re"), bind(Value[1], "im")};
  }
  Parts convert(Parts Value, const Type *To);
  Parts multiply(Parts A, Parts C);
  /// Adds the statements that evaluate the operands, in their order.
  Parts partsOf(Node *N);
  /// Adds no statement.
  Node *value(Node *N);
  void rewriteStatement(Node *N);

  Module &M;
  RuntimeBuilder B;
  LocalUses Uses;
  DenseMap<const Local *, std::array<Local *, 2>> Split;
  SmallVector<Node *, 16> Out;
};

} // namespace

static bool isWrittenOut(const Node *N) {
  return N->Ty->isComplex() &&
         (N->is(Op::Add) || N->is(Op::Sub) || N->is(Op::Mul) || N->is(Op::Neg));
}

static bool hasArithmetic(const Node *N, bool InLoop) {
  InLoop |= isLoop(N);
  return (InLoop && isWrittenOut(N)) ||
         llvm::any_of(N->Ops, [&](const Node *Operand) {
           return hasArithmetic(Operand, InLoop);
         });
}

static bool mayChangeMemory(const Node *N) {
  return N->has(WritesMemory) || llvm::any_of(N->Ops, mayChangeMemory);
}

Node *ComplexSplitter::bind(Node *Value, StringRef Hint) {
  if (Value->is(Op::Const) || Value->is(Op::Zero))
    return Value;
  Local *Var = B.temporary(Value->Ty, Hint);
  Out.push_back(B.let(Var, Value));
  return B.local(Var);
}

ComplexSplitter::Parts ComplexSplitter::convert(Parts Value, const Type *To) {
  for (Node *&Part : Value)
    if (Part->Ty != To)
      Part = B.expr(Op::Convert, To, Part);
  return Value;
}

/// Go multiplies even a complex64 in float64.
ComplexSplitter::Parts ComplexSplitter::multiply(Parts A, Parts C) {
  const Type *T = M.Types.basic(TypeKind::Float64);
  for (Parts *Factor : {&A, &C}) {
    *Factor = convert(*Factor, T);
    if (!(*Factor)[0]->is(Op::LocalRef))
      *Factor = bind(*Factor);
  }
  auto Product = [&](unsigned I, unsigned J) {
    return B.expr(Op::Mul, T, {B.clone(A[I]), B.clone(C[J])});
  };
  return {B.expr(Op::Sub, T, {Product(0, 0), Product(1, 1)}),
          B.expr(Op::Add, T, {Product(0, 1), Product(1, 0)})};
}

ComplexSplitter::Parts ComplexSplitter::partsOf(Node *N) {
  const Type *T = partType(N->Ty);
  if (isSplit(N))
    return partsOfLocal(N->Var);
  switch (N->Kind) {
  case Op::Zero:
    return {B.zero(T), B.zero(T)};
  case Op::ComplexMake:
    return convert(bind({value(N->op(0)), value(N->op(1))}), T);
  case Op::Convert:
  case Op::Retype:
    return convert(partsOf(N->op(0)), T);
  case Op::Neg: {
    Parts A = partsOf(N->op(0));
    return {B.expr(Op::Neg, T, A[0]), B.expr(Op::Neg, T, A[1])};
  }
  case Op::Add:
  case Op::Sub:
  case Op::Mul: {
    Parts A = partsOf(N->op(0)), C = partsOf(N->op(1));
    if (N->is(Op::Mul))
      return convert(multiply(A, C), T);
    return {B.expr(N->Kind, T, {A[0], C[0]}), B.expr(N->Kind, T, {A[1], C[1]})};
  }
  default:
    break;
  }

  // An element is read in place, which saves its copy.
  Node *Whole = value(N);
  if (Whole->is(Op::SliceIndex))
    for (Node *&Operand : Whole->Ops)
      Operand = bind(Operand);
  else
    Whole = bind(Whole);
  return bind({B.expr(Op::ComplexReal, T, B.clone(Whole)),
               B.expr(Op::ComplexImag, T, Whole)});
}

Node *ComplexSplitter::value(Node *N) {
  if (isSplit(N))
    return B.expr(Op::ComplexMake, N->Ty, partsOfLocal(N->Var));
  if ((N->is(Op::ComplexReal) || N->is(Op::ComplexImag)) && isSplit(N->op(0))) {
    Node *Part = partsOfLocal(N->op(0)->Var)[N->is(Op::ComplexImag)];
    return Part->Ty == N->Ty ? Part : B.expr(Op::Retype, N->Ty, Part);
  }
  if (!N->is(Op::Block)) {
    for (Node *&Operand : N->Ops)
      Operand = value(Operand);
    return N;
  }
  SmallVector<Node *, 16> Outer = std::exchange(Out, {});
  for (Node *Statement : N->Ops)
    rewriteStatement(Statement);
  M.setOperands(N, Out);
  Out = std::move(Outer);
  return N;
}

void ComplexSplitter::rewriteStatement(Node *N) {
  B.Loc = N->Loc;
  if (N->is(Op::Let) && N->Var->Ty->isComplex() && !Uses[N->Var].Captured &&
      !Uses[N->Var].AddressTaken) {
    Parts Value = partsOf(N->op(0));
    StringRef Name = N->Var->Name;
    static constexpr StringRef Suffixes[] = {"Re", "Im"};
    for (auto [I, Suffix] : llvm::enumerate(Suffixes)) {
      Local *Part = Split[N->Var][I] = M.makeLocal(
          B.Owner, Name.empty() ? Suffix.lower() : (Name + Suffix).str(),
          Value[I]->Ty, N->Var->Loc);
      Part->Temporary = N->Var->Temporary;
      Out.push_back(B.let(Part, Value[I]));
    }
    return;
  }
  if (N->is(Op::Set) && isSplit(N->op(0))) {
    Parts Value = partsOf(N->op(1)), Place = partsOfLocal(N->op(0)->Var);
    Value[0] = bind(Value[0], "re");
    Out.append({B.set(Place[1], Value[1]), B.set(Place[0], Value[0])});
    return;
  }
  // The operands of the value will run before those of the place.
  if (N->is(Op::Set) && isWrittenOut(N->op(1)) &&
      llvm::none_of(N->Ops, mayChangeMemory)) {
    N->Ops[1] = B.expr(Op::ComplexMake, N->op(1)->Ty, partsOf(N->op(1)));
    N->Ops[0] = value(N->op(0));
    return Out.push_back(N);
  }
  Node *Rewritten = value(N);
  Out.push_back(Rewritten);
}

void ComplexSplitter::run(Function *F) {
  if (!hasArithmetic(F->Body, /*InLoop=*/false))
    return;
  Uses.analyze(outermost(F));
  B.Owner = F;
  value(F->Body);
}

void ir::splitComplex(Module &M, PassContext &) {
  ComplexSplitter Pass(M);
  forEachFunction(M, [&](Function *F) { Pass.run(F); });
}
