//===- TypeParts.cpp - The named types that a type or instance is made of -===//

#include "goscript/IR/TypeParts.h"
#include "goscript/IR/LongForms.h"

using namespace goscript;
using namespace goscript::ir;

void ir::forEachNamedPart(const Type *T,
                          function_ref<void(const Type *)> Visit) {
  if (!T)
    return;
  if (T->isNamed()) {
    Visit(T);
    for (const Type *Argument : T->Decl->TypeArgs)
      forEachNamedPart(Argument, Visit);
    return;
  }
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    forEachNamedPart(Part, Visit);
  for (const Type *Member : T->Members)
    forEachNamedPart(Member, Visit);
  for (const Field &F : T->Fields)
    forEachNamedPart(F.Ty, Visit);
  for (const Selector *Sel : T->Methods)
    forEachNamedPart(Sel->Sig, Visit);
}

SmallVector<const Type *, 4> ir::instanceArguments(const Function &F) {
  const Type *Base = F.Receiver ? declaredType(F.Receiver) : nullptr;
  if (Base && !Base->isNamed() && Base->is(TypeKind::Pointer))
    Base = Base->Elem;
  SmallVector<const Type *, 4> Args;
  if (Base && Base->isNamed())
    llvm::append_range(Args, Base->Decl->TypeArgs);
  llvm::append_range(Args, F.TypeArgs);
  return Args;
}

bool ir::isHandwrittenObject(const Type *T, const Package *Pkg) {
  return T->isNamed() && T->Decl->Home && T->Decl->Home->Pkg == Pkg &&
         llvm::any_of(T->Fields, [](const Field &F) { return F.Pkg; });
}
