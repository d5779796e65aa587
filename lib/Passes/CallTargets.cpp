//===- CallTargets.cpp - The functions that a call may reach --------------===//

#include "goscript/Passes/CallTargets.h"

using namespace goscript;
using namespace goscript::ir;

/// Whether a function value may be stored in the type, or behind it.
static bool leadsToFunction(const Type *T, unsigned Depth = 0) {
  if (T->is(TypeKind::Func) || Depth > 3)
    return true;
  return (T->Elem && leadsToFunction(T->Elem, Depth + 1)) ||
         llvm::any_of(T->Fields, [&](const Field &F) {
           return leadsToFunction(F.Ty, Depth + 1);
         });
}

/// Whether a conversion ignores tags, which may be in a function's parameters.
static bool changesTags(const Type *From, const Type *To) {
  if (From->is(TypeKind::Pointer) || From->is(TypeKind::Chan))
    return From->Elem->Underlying != To->Elem->Underlying;
  return !From->is(TypeKind::Interface) && From->Underlying != To->Underlying;
}

CallTargets::CallTargets(const Module &M) {
  for (const Function *F : M.Functions)
    Open |= F->is(Exported) || (!F->Body && (F->hasDirective("wraps") ||
                                             F->hasDirective("aliases") ||
                                             F->hasDirective("handwritten")));
  for (const Global *G : M.Globals)
    Open |= G->Exported;
  for (const MethodTable &Table : M.MethodTables)
    for (auto [Sel, Func] : Table.Entries)
      if (Func)
        Indirect[Sel].push_back(Func);
}

void CallTargets::observe(const Node *N) {
  if (N->is(Op::FuncRef) || N->is(Op::FuncLit))
    Indirect[N->Ty->Underlying].push_back(N->Func);
  else if (N->is(Op::UnsafeTo) ||
           (N->is(Op::Retype) && changesTags(N->op(0)->Ty, N->Ty)))
    Open |= leadsToFunction(N->Ty);
}
