//===- HoistRows.cpp - Looks up a row of a table before its loop ----------===//
//
// V8 moves nothing out of a loop that has a bounds check, so `d[i][j]` finds
// `d[i]` again for each `j`. The helper `$.row` never panics: where `i` is out
// of range, it gives a slice that raises that panic when it is indexed.
//
//===----------------------------------------------------------------------===//

#include "RuntimeCalls.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include <optional>

using namespace goscript;
using namespace goscript::ir;

namespace {

class RowHoister {
public:
  explicit RowHoister(Module &M) : B(M) {}

  void run(Function *F);

private:
  void visit(Node *N);
  void noteDereferences(const Node *N);
  void hoistFrom(Node *Loop, SmallVectorImpl<Node *> &Before);
  bool isInvariant(const Node *N) const;
  Effects effectsOf(Node *N) const {
    return Analysis->ofTree(N, [&](const Local *Var) {
      return !Made.contains(Var) && Uses[Var].isShared();
    });
  }

  RuntimeBuilder B;
  std::optional<EffectAnalysis> Analysis;
  LocalUses Uses;
  /// Pointers that never change, and that cannot be nil at this point.
  SmallVector<const Local *> NotNil;
  llvm::DenseSet<const Local *> Made;
  /// What the present loop declares or assigns.
  llvm::DenseSet<const Local *> Varying;
};

} // namespace

static bool indexesRow(const Node *N) {
  return N->is(Op::SliceIndex) && N->op(0)->is(Op::SliceIndex);
}

/// Whether it cannot panic, and has one value unless the loop writes memory.
bool RowHoister::isInvariant(const Node *N) const {
  switch (N->Kind) {
  case Op::LocalRef:
    return !Varying.contains(N->Var);
  case Op::Deref:
    return N->op(0)->is(Op::LocalRef) &&
           llvm::is_contained(NotNil, N->op(0)->Var);
  case Op::Const:
  case Op::GlobalRef:
  case Op::Field:
  case Op::Add:
  case Op::Sub:
  case Op::BitAnd:
    return llvm::all_of(N->Ops, [&](const Node *O) { return isInvariant(O); });
  default:
    return false;
  }
}

void RowHoister::hoistFrom(Node *Loop, SmallVectorImpl<Node *> &Before) {
  SmallVector<Node *> Accesses;
  walk(Loop, [&](Node *N) {
    if (indexesRow(N))
      Accesses.push_back(N);
    return N == Loop || !N->is(Op::Loop);
  });
  if (Accesses.empty())
    return;

  Varying.clear();
  walk(Loop, [&](Node *N) {
    if (N->is(Op::Let) || N->is(Op::Def))
      Varying.insert(N->Var);
    else if (N->is(Op::Set) || N->is(Op::Rebind))
      Varying.insert(rootLocal(N->op(0)));
    return true;
  });
  Locations Written = effectsOf(Loop).Writes;

  SmallVector<std::pair<const Node *, Local *>> Rows;
  for (Node *Access : Accesses) {
    Node *Row = Access->op(0);
    if (!isInvariant(Row->op(0)) || !isInvariant(Row->op(1)) ||
        (effectsOf(Row).Reads & Written) ||
        effectsOf(Access->op(1)).isVisible())
      continue;
    B.Loc = Row->Loc;
    auto *Known = llvm::find_if(Rows, [&](const auto &Earlier) {
      return isSamePlace(Earlier.first, Row);
    });
    if (Known == Rows.end()) {
      Known = &Rows.emplace_back(Row, B.temporary(Row->Ty, "row"));
      Made.insert(Known->second);
      Before.push_back(
          B.let(Known->second, B.helper("Row", B.Pure, Row->Ty, Row->Ops)));
    }
    Access->Ops[0] = B.local(Known->second);
  }
}

void RowHoister::noteDereferences(const Node *N) {
  if (N->is(Op::Deref) && N->op(0)->is(Op::LocalRef) &&
      Uses[N->op(0)->Var].neverChanges())
    NotNil.push_back(N->op(0)->Var);
  bool EvaluatesAll = N->is(Op::Let) || N->is(Op::Set) ||
                      (!N->has(Statement) && !N->is(Op::Cond) &&
                       !N->is(Op::LogicalAnd) && !N->is(Op::LogicalOr));
  if (EvaluatesAll)
    for (const Node *Operand : N->Ops)
      noteDereferences(Operand);
}

void RowHoister::visit(Node *N) {
  if (!N->is(Op::Block)) {
    for (Node *Operand : N->Ops)
      visit(Operand);
    return;
  }
  size_t Outside = NotNil.size();
  SmallVector<Node *, 16> Statements;
  for (Node *Each : N->Ops) {
    noteDereferences(Each);
    if (Each->is(Op::Loop)) {
      // Such a condition would raise the same panic at once.
      Effects Test = effectsOf(Each->op(0));
      if (!Test.Writes && !Test.OtherPanic)
        noteDereferences(Each->op(0));
      hoistFrom(Each, Statements);
    }
    Statements.push_back(Each);
    visit(Each);
  }
  NotNil.truncate(Outside);
  if (Statements.size() != N->Ops.size())
    B.M.setOperands(N, Statements);
}

void RowHoister::run(Function *F) {
  bool HasRows = false;
  walk(F->Body, [&](Node *N) { return !(HasRows |= indexesRow(N)); });
  if (!HasRows)
    return;
  if (!Analysis)
    Analysis.emplace(B.M);
  B.Owner = F;
  Uses.analyze(outermost(F));
  visit(F->Body);
}

void ir::hoistRows(Module &M, PassContext &) {
  RowHoister Pass(M);
  forEachFunction(M, [&](Function *F) { Pass.run(F); });
}
