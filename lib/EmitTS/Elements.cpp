//===- Elements.cpp - Reads and writes the two parts of an element --------===//
//
// The halves of a 64-bit element go through a second view of its typed array,
// and a complex element changes in place. Neither allocates.
//
//===----------------------------------------------------------------------===//

#include "FunctionPrinter.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// A short array is often a copy that lives too briefly to pay for the view.
static bool hasHalves(const Node *N) {
  constexpr uint64_t LongestShort = 16;
  return isElement(N) && isBigInt(N->Ty) &&
         (N->is(Op::SliceIndex) || N->op(0)->Ty->Length > LongestShort ||
          rootOf(N)->is(Op::GlobalRef));
}

SmallVector<Code, 4> FunctionPrinter::elementArguments(const Node *Element) {
  auto [Store, Index] = elementOf(Element);
  Here.CanHoist &= !mayPanic(Element);
  return {std::move(Store), std::move(Index)};
}

std::optional<Code> FunctionPrinter::loadHalf(const Node *Call) {
  bool IsHigh = callsIntrinsic(Call, "HighHalf");
  if ((!IsHigh && !callsIntrinsic(Call, "LowHalf")) || !hasHalves(Call->op(0)))
    return std::nullopt;
  return call(IsHigh ? "$.highAt" : "$.lowAt", elementArguments(Call->op(0)));
}

std::optional<Code> FunctionPrinter::storeParts(const Node *Place,
                                                const Node *Value) {
  bool IsComplex = isElement(Place) && Place->Ty->isComplex();
  bool IsJoin =
      callsIntrinsic(Value, "JoinInt64") || callsIntrinsic(Value, "JoinUint64");
  if (!IsComplex && !(IsJoin && hasHalves(Place)))
    return std::nullopt;
  SmallVector<Code, 4> Args = elementArguments(Place);
  if (IsComplex && !Value->is(Op::ComplexMake)) {
    Args.push_back(expr(Value));
    return call("$.storeComplex", Args);
  }
  Args.append(exprs(Value->Ops));
  return call(IsComplex ? "$.storeParts" : "$.storeHalves", Args);
}

Code FunctionPrinter::complexPart(const Node *N) {
  const Node *Whole = N->op(0);
  StringRef Part = N->is(Op::ComplexReal) ? "re" : "im";
  if (!isElement(Whole))
    return member(expr(Whole), Part);
  SmallVector<Code, 4> At = elementArguments(Whole);
  return member(element(std::move(At[0]), At[1]), Part);
}
