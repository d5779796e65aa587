//===- Conditions.cpp - Prints tests, and what depends on narrowing -------===//

#include "FunctionPrinter.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// Leaves the flow as it is where the test holds.
Code FunctionPrinter::test(const Node *N, FlowState &WhenFalse, bool Negated) {
  Code Result;
  switch (N->Kind) {
  case Op::Not:
    return test(N->op(0), WhenFalse, !Negated);
  case Op::IsNil:
    return nilTest(N->op(0), WhenFalse, Negated);
  case Op::Eq:
  case Op::Ne:
    return equality(N, WhenFalse, Negated != N->is(Op::Ne));
  case Op::IfaceIs:
    return typeTest(N, WhenFalse, Negated);
  case Op::LogicalAnd:
  case Op::LogicalOr: {
    bool IsOr = N->is(Op::LogicalOr);
    FlowState Decided;
    Code Left = test(N->op(0), Decided);
    if (IsOr)
      std::swap(Here.Flow, Decided);
    Here.CanHoist = false;
    Code Right = test(N->op(1), WhenFalse);
    (IsOr ? Here.Flow : WhenFalse).merge(Decided);
    Result = binary(std::move(Left), IsOr ? "||" : "&&", std::move(Right));
    break;
  }
  default:
    Result = expr(N);
    WhenFalse = Here.Flow;
    if (Typed && N->is(Op::Const))
      (N->Value->Bits ? WhenFalse : Here.Flow) = FlowState::unreachable();
  }
  if (!Negated)
    return Result;
  std::swap(Here.Flow, WhenFalse);
  if (Result.Level == Prec::Unary && StringRef(Result.Text).starts_with("!!"))
    return {Result.Text.substr(1), Prec::Unary};
  return prefix("!", std::move(Result));
}

Code FunctionPrinter::booleanValue(const Node *N) {
  FlowState WhenFalse;
  Code Result = test(N, WhenFalse);
  Here.Flow.merge(WhenFalse);
  return Result;
}

Code FunctionPrinter::choice(const Node *N) {
  FlowState Other;
  Code Test = test(N->op(0), Other);
  Here.CanHoist = false;
  Code Then = expr(N->op(1));
  std::swap(Here.Flow, Other);
  Code Else = expr(N->op(2));
  Here.Flow.merge(Other);
  return conditional(std::move(Test), std::move(Then), std::move(Else));
}

Code FunctionPrinter::nilTest(const Node *Operand, FlowState &WhenFalse,
                              bool Negated) {
  const Type *T = Operand->Ty;
  Code Value = expr(Operand);
  WhenFalse = Here.Flow;
  if (Typed && isNullable(T) && !isAny(T)) {
    (Negated ? WhenFalse : Here.Flow).narrow(Value.Text);
    if (Operand->is(Op::LocalRef))
      (Negated ? Here.Flow : WhenFalse).setNonNull(Operand->Var, true);
  }
  if (T->is(TypeKind::Slice)) {
    Code Test = call("$.isNilSlice", Value);
    return Negated ? prefix("!", std::move(Test)) : Test;
  }
  return binary(std::move(Value), Negated ? "!==" : "===", Types.zero(T));
}

/// Whether TypeScript may know which of the two values it has.
static bool mayBeBooleanLiteral(const Node *N) {
  N = skipRetype(N);
  return N->has(Place) || N->is(Op::Const) || N->is(Op::Zero) ||
         N->is(Op::Not) || N->is(Op::LogicalAnd) || N->is(Op::LogicalOr);
}

static bool isLiteral(const Node *N) {
  while (N->is(Op::Convert) || N->is(Op::Retype))
    N = N->op(0);
  return N->is(Op::Const) || N->is(Op::Zero);
}

/// The value with its declared type, if TypeScript has narrowed that.
Code FunctionPrinter::widened(const Node *N, Code Value) {
  if (!Typed)
    return Value;
  bool IsExact = isLiteral(N) || skipRetype(N)->is(Op::IfaceMake);
  if (IsExact || Here.Flow.isNarrowed(Value.Text))
    return Types.cast(std::move(Value), N->Ty);
  return Value;
}

Code FunctionPrinter::equality(const Node *N, FlowState &WhenFalse,
                               bool Negated) {
  const Node *A = N->op(0), *B = N->op(1);
  const Type *T = A->Ty;
  if (isNullable(T) && (A->is(Op::Zero) || B->is(Op::Zero)))
    return nilTest(A->is(Op::Zero) ? B : A, WhenFalse, Negated);
  Code Left = compared(A);
  Code Right = compared(B);
  WhenFalse = Here.Flow;
  if (Typed && T->is(TypeKind::Bool)) {
    if (mayBeBooleanLiteral(A) && mayBeBooleanLiteral(B))
      Left = Types.cast(std::move(Left), T);
  } else if (Typed && !isNullable(T) && !T->isAggregate()) {
    FlowState &WhenEqual = Negated ? WhenFalse : Here.Flow;
    if (isLiteral(B)) {
      Left = widened(A, std::move(Left));
      WhenEqual.narrow(Left.Text);
    } else {
      Right = widened(B, std::move(Right));
      if (isLiteral(A))
        WhenEqual.narrow(Right.Text);
    }
  }
  Here.CanHoist &= !mayPanic(N);
  return Types.equal(std::move(Left), std::move(Right), T, Negated);
}

/// The variable whose `$type` a test reads, if it reads one.
static const Local *testedForType(const Node *N) {
  bool Matches = N->is(Op::IfaceIs) && !isUnboxed(N->TypeArg) &&
                 N->op(0)->is(Op::LocalRef);
  return Matches ? N->op(0)->Var : nullptr;
}

/// Reading `$type` is slow where many types arrive, so a chain of tests on one
/// variable does it once.
std::pair<const Local *, StringRef>
FunctionPrinter::shareDynamicType(ArrayRef<const Node *> Tests) {
  const Node *Subject = nullptr;
  unsigned Reads = 0;
  for (const Node *Test : Tests) {
    walkDeep(Test, [&](const Node *N) {
      if (const Local *Var = testedForType(N)) {
        Subject = Subject ? Subject : N->op(0);
        Reads += Var == Subject->Var;
      }
      return !N->is(Op::FuncLit);
    });
  }
  if (Reads < 2 || llvm::any_of(Tests, mayWrite))
    return {};
  StringRef Name = Names.temporary("type");
  append(Here.Pending, {"const ", Name, Typed ? ": unknown = " : " = ",
                        optionalMember(Subject, "$type").Text, "\n"});
  return {Subject->Var, Name};
}

Code FunctionPrinter::typeTest(const Node *N, FlowState &WhenFalse,
                               bool Negated) {
  const Node *Operand = N->op(0);
  const Type *T = N->TypeArg;
  StringRef Equals = Negated ? "!==" : "===";
  if (isAny(T))
    return nilTest(Operand, WhenFalse, !Negated);
  if (!isUnboxed(T)) {
    auto [Switched, Shared] = Here.Switched;
    Code Dynamic = Switched && Switched == testedForType(N)
                       ? Shared.str()
                       : optionalMember(Operand, "$type");
    WhenFalse = Here.Flow;
    return binary(std::move(Dynamic), Equals, Types.descriptor(T));
  }
  Code Value = expr(Operand);
  WhenFalse = Here.Flow;
  if (T->is(TypeKind::String) || T->is(TypeKind::Bool)) {
    if (Typed)
      (Negated ? WhenFalse : Here.Flow).narrow(Value.Text);
    return binary(prefix("typeof ", std::move(Value)), Equals,
                  T->is(TypeKind::String) ? "\"string\"" : "\"boolean\"");
  }
  Code Result = T->is(TypeKind::Int)
                    ? call("$.isInt", Value)
                    : call("$.implementsType", {Value, Types.descriptor(T)});
  return Negated ? prefix("!", std::move(Result)) : Result;
}

/// Whether it is an operation that never gives nil, or a constant made by one.
bool FunctionPrinter::isNeverNil(const Node *N) const {
  N = skipRetype(N);
  switch (N->Kind) {
  case Op::LocalRef:
    return NeverNil.contains(N->Var);
  case Op::AddrOf:
  case Op::New:
  case Op::NilCheck:
  case Op::FuncLit:
  case Op::FuncRef:
  case Op::MapMake:
  case Op::ChanMake:
    return true;
  default:
    return false;
  }
}

/// Whether its TypeScript type excludes null here. It may still be nil.
bool FunctionPrinter::isTypedNonNull(const Node *N) const {
  N = skipRetype(N);
  if (N->is(Op::LocalRef) &&
      (N->Var == BareReceiver || Here.Flow.isNonNull(N->Var)))
    return !Here.Flow.isNarrowed(Names[N->Var]);
  return isNeverNil(N);
}

/// A value whose members can be read. If it is nil, JavaScript throws then.
Code FunctionPrinter::nonNull(const Node *N) {
  Code Value = expr(N);
  if (!Typed)
    return Value;
  if (isTypedNonNull(N) && !Here.Flow.isNarrowed(Value.Text))
    return Value;
  Value = widened(N, std::move(Value));
  return isAny(skipRetype(N)->Ty) ? Value
                                  : Types.assertNonNull(std::move(Value));
}

Code FunctionPrinter::optionalMember(const Node *N, StringRef Name) {
  return cat({widened(N, expr(N)).at(Prec::Primary), "?.", Name});
}
