//===- CompileArithmetic.cpp - Numbers and conditions ---------------------===//

#include "Compiler.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::vm;

/// The value of an integer or boolean constant that fits in an instruction.
static std::optional<int32_t> immediate(const Node *N) {
  if (N->is(Op::Zero))
    return 0;
  if (N->is(Op::Const) && llvm::isInt<32>(N->Value->Bits))
    return N->Value->Bits;
  return std::nullopt;
}

/// Narrower unsigned values are also right when taken as signed.
static bool isUnsigned64(const ir::Type *Ty) {
  return Ty->isUnsigned() && Ty->size() == 8;
}

void FunctionCompiler::extend(Reg To, Reg From, const ir::Type *Ty) {
  if (std::optional<unsigned> Kind = narrowKind(Ty))
    emit(Opcode::ExtendI8 + *Kind, To, From);
  else
    move(To, From, Ty->size());
}

void FunctionCompiler::arithmetic(const Node *N, Reg To) {
  if (N->Ty->isInteger())
    return integerArithmetic(N, To);
  if (N->Ty->is(TypeKind::String)) {
    SmallVector<Node *> Parts;
    for (; N->op(0)->is(Op::Add); N = N->op(0))
      Parts.push_back(N->op(1));
    Parts.append({N->op(1), N->op(0)});
    Reg Arguments = pushInteger(Parts.size());
    for (const Node *Part : llvm::reverse(Parts))
      push(Part);
    return emitNative("string.join", To, Arguments);
  }
  if (N->Ty->isComplex())
    return native(("complex." + info(N->Kind).Spelling).str(), To, N->Ops,
                  N->Ty);
  static_assert(unsigned(Op::Neg) - unsigned(Op::Add) == 4);
  Opcode First = N->Ty->size() == 8 ? Opcode::AddF64 : Opcode::AddF32;
  Reg L = value(N->op(0)), R = N->is(Op::Neg) ? 0 : value(N->op(1));
  emit(First + (unsigned(N->Kind) - unsigned(Op::Add)), To, L, R);
}

/// Uses an instruction with a constant operand, if one applies.
bool FunctionCompiler::withConstant(const Node *N, Reg To) {
  const Node *L = N->op(0);
  std::optional<int32_t> K = N->is(Op::BitNot) ? -1 : immediate(N->Ops.back());
  if (!K && (N->is(Op::Add) || N->is(Op::Mul) || N->is(Op::BitAnd))) {
    K = immediate(L);
    L = N->op(1);
  }
  if (!K || *K == INT32_MIN)
    return false;
  auto Use = [&](Opcode Code, int32_t Operand) {
    emit(Code, To, value(L), Operand);
    return true;
  };
  bool IsNatural = N->Ty->isUnsigned() || N->marked(ir::Natural);
  switch (N->Kind) {
  case Op::Add:
    return Use(Opcode::AddK, *K);
  case Op::Sub:
    return Use(Opcode::AddK, -*K);
  case Op::Mul:
    return Use(Opcode::MulK, *K);
  case Op::Div:
  case Op::Rem:
    if (*K > 0 && IsNatural && llvm::isPowerOf2_32(*K))
      return N->is(Op::Div) ? Use(Opcode::ShrUK, llvm::Log2_32(*K))
                            : Use(Opcode::AndK, *K - 1);
    return *K > 0 && !isUnsigned64(N->Ty) &&
           Use(N->is(Op::Div) ? Opcode::DivK : Opcode::RemK, *K);
  case Op::BitAnd:
    return Use(Opcode::AndK, *K);
  case Op::BitClear:
    return Use(Opcode::AndK, ~*K);
  case Op::BitOr:
    return Use(Opcode::OrK, *K);
  case Op::BitXor:
  case Op::BitNot:
    return Use(Opcode::XorK, *K);
  case Op::Shl:
    return unsigned(*K) < 64 && Use(Opcode::ShlK, *K);
  case Op::Shr:
    return unsigned(*K) < 64 &&
           Use(N->Ty->isSigned() ? Opcode::ShrK : Opcode::ShrUK, *K);
  default:
    return false;
  }
}

static Opcode integerOpcode(const Node *N) {
  bool IsUnsigned = N->Ty->isUnsigned();
  switch (N->Kind) {
  case Op::Add:
    return Opcode::Add;
  case Op::Sub:
    return Opcode::Sub;
  case Op::Mul:
    return Opcode::Mul;
  case Op::Div:
    return Opcode::Div + IsUnsigned;
  case Op::Rem:
    return Opcode::Rem + IsUnsigned;
  case Op::BitAnd:
    return Opcode::And;
  case Op::BitOr:
    return Opcode::Or;
  case Op::BitXor:
    return Opcode::Xor;
  case Op::BitClear:
    return Opcode::AndNot;
  case Op::Shl:
    return Opcode::Shl;
  case Op::Shr:
    return Opcode::Shr + IsUnsigned;
  default:
    return Opcode::Neg;
  }
}

void FunctionCompiler::integerArithmetic(const Node *N, Reg To) {
  if (!withConstant(N, To)) {
    Reg L = value(N->op(0)), R = N->is(Op::Neg) ? 0 : value(N->op(1));
    bool IsShift = N->is(Op::Shl) || N->is(Op::Shr);
    emit(integerOpcode(N), To, L, R, IsShift && N->op(1)->Ty->isSigned());
  }
  bool MayWrap = N->is(Op::Add) || N->is(Op::Sub) || N->is(Op::Mul) ||
                 N->is(Op::Neg) || N->is(Op::Shl) ||
                 N->is(N->Ty->isSigned() ? Op::Div : Op::BitNot);
  if (MayWrap && !N->marked(ir::Exact))
    extend(To, To, N->Ty);
}

void FunctionCompiler::minOrMax(const Node *N, Reg To) {
  if (!N->Ty->isInteger())
    return native(info(N->Kind).Spelling, To, N->Ops, N->Ty);
  Reg L = value(N->op(0)), R = value(N->op(1));
  Label Second, End;
  jump(Second, N->Ty->isUnsigned() ? Opcode::JumpLtU : Opcode::JumpLt,
       N->is(Op::Min) ? R : L, N->is(Op::Min) ? L : R);
  move(To, L, 8);
  jump(End);
  bind(Second);
  move(To, R, 8);
  bind(End);
}

Reg FunctionCompiler::asFloat64(const Node *N) {
  Reg R = value(N);
  if (N->Ty->is(TypeKind::Float64))
    return R;
  Reg Wide = reserve(8);
  emit(Opcode::F32ToF64, Wide, R);
  return Wide;
}

void FunctionCompiler::convert(const Node *N, Reg To) {
  const Node *Operand = N->op(0);
  const ir::Type *From = Operand->Ty, *Ty = N->Ty;
  if (From->Kind == Ty->Kind || (From->isInteger() && Ty->isInteger() &&
                                 (Ty->size() == 8 || N->marked(ir::Exact))))
    return into(Operand, To);
  if (Ty->isComplex())
    return native("complex.convert", To, N->Ops, From);
  if (From->isInteger() && Ty->isInteger())
    return extend(To, value(Operand), Ty);
  if (From->isInteger()) {
    emit((Ty->size() == 8 ? Opcode::I64ToF64 : Opcode::I64ToF32) +
             isUnsigned64(From),
         To, value(Operand));
  } else if (Ty->isFloat()) {
    emit(Opcode::F32ToF64 + (Ty->size() == 4), To, value(Operand));
  } else {
    // Out of range, these do as amd64 does.
    bool Is32 = Ty->size() < 4 || Ty->is(TypeKind::Int32);
    emit(Is32 ? Opcode::F64ToI32 : Opcode::F64ToI64 + isUnsigned64(Ty), To,
         asFloat64(Operand));
    extend(To, To, Ty);
  }
}

static Op negated(Op Relation) {
  constexpr Op Opposites[] = {Op::Ne, Op::Eq, Op::Ge, Op::Gt, Op::Le, Op::Lt};
  return Opposites[unsigned(Relation) - unsigned(Op::Eq)];
}

void FunctionCompiler::compareIntegers(Op Relation, const Node *L,
                                       const Node *R, Label &To) {
  unsigned Index = unsigned(Relation) - unsigned(Op::Eq);
  bool IsUnsigned = Relation > Op::Ne && isUnsigned64(L->Ty);
  Reg A = value(L);
  if (std::optional<int32_t> K = immediate(R); K && !IsUnsigned)
    return jump(To, Opcode::JumpEqK + Index, A, *K);
  Reg B = value(R);
  if (Relation >= Op::Gt) {
    std::swap(A, B);
    Index -= 2;
  }
  jump(To, Opcode::JumpEq + (Index + 2 * IsUnsigned), A, B);
}

void FunctionCompiler::compare(const Node *N, bool When, Label &To) {
  const Node *L = N->op(0), *R = N->op(1);
  const ir::Type *Ty = L->Ty;
  Op Relation = When ? N->Kind : negated(N->Kind);
  bool IsOrder = Relation > Op::Ne;
  if (Ty->isInteger() || Ty->is(TypeKind::Bool) || layout(Ty)->Direct)
    return compareIntegers(Relation, L, R, To);
  if (Ty->isFloat()) {
    Reg A = asFloat64(L), B = asFloat64(R);
    if (!IsOrder)
      return jump(To, Opcode::JumpEqF64 + (Relation == Op::Ne), A, B);
    // With NaN, a relation's opposite is not its negation.
    if (N->Kind >= Op::Gt)
      std::swap(A, B);
    bool OrEqual = N->is(Op::Le) || N->is(Op::Ge);
    return jump(To, Opcode::JumpLtF64 + (OrEqual + 2 * !When), A, B);
  }
  if (Ty->is(TypeKind::String) && !IsOrder) {
    Reg A = value(L), B = value(R);
    return jump(To, Opcode::JumpEqString + (Relation == Op::Ne), A, B);
  }
  Reg Order = reserve(8);
  native(IsOrder ? "string.compare" : "differ", Order, N->Ops, Ty);
  jump(To, Opcode::JumpEqK + (unsigned(Relation) - unsigned(Op::Eq)), Order);
}

void FunctionCompiler::branch(const Node *N, bool When, Label &To) {
  Temporaries Scope(*this);
  llvm::SaveAndRestore Here(Loc, N->Loc ? N->Loc : Loc);
  if (N->Kind >= Op::Eq && N->Kind <= Op::Ge)
    return compare(N, When, To);
  switch (N->Kind) {
  case Op::Not:
    return branch(N->op(0), !When, To);
  case Op::LogicalAnd:
  case Op::LogicalOr: {
    bool Decisive = N->is(Op::LogicalOr);
    Label Skip;
    branch(N->op(0), Decisive, Decisive == When ? To : Skip);
    branch(N->op(1), When, To);
    return bind(Skip);
  }
  case Op::IsNil:
    return jump(To, Opcode::JumpEqK + !When, value(N->op(0)));
  case Op::IfaceIs: {
    if (!N->TypeArg->is(TypeKind::Interface))
      return jump(To, Opcode::JumpIsType + !When, value(N->op(0)),
                  layout(N->TypeArg)->Id);
    Reg Result = reserve(8);
    emitNative("iface.is", Result, value(N->op(0)), N->TypeArg);
    return jump(To, Opcode::JumpEqK + When, Result);
  }
  default:
    jump(To, Opcode::JumpEqK + When, value(N));
  }
}
