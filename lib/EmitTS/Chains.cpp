//===- Chains.cpp - Prints a very long expression in steps ----------------===//
//
// JavaScript engines compile `a + b - c` and `a.b().c()` by recursion, and run
// out of stack after a few thousand links. Every link evaluates its first
// operand first, so the chain can be `($1 = a + b, $2 = $1 - c, $2 + d)`.
//
//===----------------------------------------------------------------------===//

#include "FunctionPrinter.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static constexpr unsigned MaxLinks = 100;

/// Whether a variable could stand for the first operand.
static bool takesValue(const Node *N) {
  const Node *First = N->op(0);
  if (N->is(Op::AddrOf) || N->is(Op::Await) || N->has(Statement) ||
      First->Ops.empty() || First->Ty->is(TypeKind::Tuple))
    return false;
  return !First->Ty->isAggregate() || isFresh(First);
}

/// Returns nothing for an expression that is short enough.
std::optional<Code> FunctionPrinter::inSteps(const Node *N) {
  // A place may be about to be assigned, but its pointer or slice is only read.
  if (N->has(Place) && N != OnlyRead) {
    if (const Node *Root = rootOf(N); Root->has(Place) && !Root->Ops.empty())
      OnlyRead = Root->op(0);
    return std::nullopt;
  }
  SmallVector<const Node *, 0> Cuts;
  unsigned Links = 0;
  for (const Node *Link = N; !Link->Ops.empty(); Link = Link->op(0))
    if (++Links > MaxLinks && takesValue(Link)) {
      Cuts.push_back(Link);
      Links = 0;
    }
  if (Cuts.empty())
    return std::nullopt;

  // Printers look into operands, so each step is replaced in the tree itself
  // until the whole has been printed.
  std::string Text = "(";
  SmallVector<std::pair<const Node *, Node *>> Replaced;
  for (const Node *Link : llvm::reverse(Cuts)) {
    Node *First = Link->op(0);
    Here.CanHoist = false;
    Code Value = expr(First);
    auto &[Var, Use] = Steps.emplace_back();
    Var = {.Ty = First->Ty, .Temporary = true};
    Use = {.Kind = Op::LocalRef, .Ty = First->Ty};
    Use.Var = &Var;
    StringRef Name = Names.declare(&Var);
    append(Here.Pending, {"let ", Name, Types.annotation(Var.Ty), "\n"});
    append(Text, {Name, " = ", Value.Text, ",", mark::Wrap});
    Replaced.emplace_back(Link, std::exchange(Link->Ops[0], &Use));
  }
  append(Text, {expr(N).Text, ")"});
  for (auto [Link, First] : Replaced)
    Link->Ops[0] = First;
  return Text;
}
