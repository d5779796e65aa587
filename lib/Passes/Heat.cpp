//===- Heat.cpp - Guesses which code runs often ---------------------------===//

#include "Heat.h"

using namespace goscript;
using namespace goscript::ir;

namespace {
struct HeatFinder {
  void heat(const Function *F) {
    if (F->Body && Considers(F->Home))
      Found.insert(F);
  }
  void visit(const Node *N, const Function *In, bool Hot);

  function_ref<bool(const File *)> Considers;
  FunctionSet Found;
  DenseMap<const Selector *, SmallVector<const Function *, 2>> Methods;
};
} // namespace

int64_t ir::loopWeight(unsigned Depth) {
  int64_t Weight = 1;
  for (unsigned I = 0; I != std::min(Depth, 3U); ++I)
    Weight *= LoopWeight;
  return Weight;
}

void HeatFinder::visit(const Node *N, const Function *In, bool Hot) {
  Hot |= isLoop(N);
  if (N->is(Op::FuncLit)) {
    // A closure is usually made to be called many times.
    const Type *Sig = N->Func->Sig;
    if (Hot || !Sig->Members.empty() || !Sig->Result->isVoid())
      heat(N->Func);
    else
      visit(N->Func->Body, In, false);
  } else if (N->is(Op::Call) && (Hot || N->Func == In)) {
    heat(N->Func);
  } else if (Hot && N->is(Op::CallMethod)) {
    for (const Function *Method : std::exchange(Methods[N->Sel], {}))
      heat(Method);
  }
  for (const Node *Operand : N->Ops)
    visit(Operand, In, Hot);
}

FunctionSet ir::findHotFunctions(const Module &M,
                                 function_ref<bool(const File *)> Considers) {
  HeatFinder Finder;
  Finder.Considers = Considers;
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func)
        Finder.Methods[Entry.Sel].push_back(Entry.Func);
  for (const Function *F : M.Functions)
    if (F->Body && Considers(F->Home))
      Finder.visit(F->Body, F, false);
  for (size_t I = 0; I != Finder.Found.size(); ++I)
    Finder.visit(Finder.Found[I]->Body, Finder.Found[I], true);
  return std::move(Finder.Found);
}

FunctionSet ir::findHotFunctions(const Module &M) {
  return findHotFunctions(M, [](const File *Home) { return Home != nullptr; });
}
