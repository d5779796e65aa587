//===- Boundary.cpp - The flow of values through code that is not GSIR ----===//

#include "CallGraph.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

Boundary::Boundary(CallGraph &G, Powers Can)
    : G(G), Can(Can), Held(G.Flow.add()) {
  G.Flow.watch(Held, [this](ValueId V) { receive(V); });
}

void Boundary::take(Cell C, const Type *T) {
  // The public API checks each function from JavaScript where it comes in, so
  // one that was allowed to be async does not come back at other places.
  if (this == G.Host.get())
    G.Flow.watch(C, [this](ValueId V) {
      if (!G.value(V).Declared)
        G.Flow.insert(Held, V);
    });
  else
    G.Flow.flow(C, Held);
  expose(T);
}

Cell Boundary::give(const Type *T) {
  expose(T);
  return G.narrow(Held, T);
}

void Boundary::share(Cell Place, const Type *T) {
  take(Place, T);
  G.Flow.flow(give(T), Place);
}

void Boundary::receive(ValueId Id) {
  FlowValue V = G.value(Id);
  if (V.Func) {
    Callable.insert(V.Func);
    enter(*V.Func);
  }
  if (!V.Dynamic)
    return;
  expose(V.Dynamic);
  const MethodTable *Table = G.table(V.Dynamic);
  if (!Table || !Can.CallsMethods)
    return;
  for (const MethodTable::Entry &Entry : Table->Entries) {
    if (!Entry.Func || Entry.Sel->Pkg)
      continue;
    FunctionInfo &Method = G.info(Entry.Func);
    Callable.insert(&Method);
    enter(Method);
    for (const Type *Sig : {Entry.Sel->Sig, Entry.Func->Sig})
      MethodsByShape[G.shape(Sig)].push_back(&Method);
  }
}

ArrayRef<FunctionInfo *> Boundary::methodsShaped(uint64_t Shape) const {
  auto It = MethodsByShape.find(Shape);
  return It == MethodsByShape.end() ? ArrayRef<FunctionInfo *>() : It->second;
}

void Boundary::enter(FunctionInfo &Callee) {
  if (!Entered.insert(&Callee).second)
    return;
  G.enter(Callee);
  const Type *Sig = Callee.F->Sig;
  for (const Type *T : Sig->Members)
    expose(T);
  for (const Slot &S : Callee.Slots)
    if (S.Field == Slot::Whole)
      G.Flow.flow(give(Sig->Members[S.Param]), S.Entry);
  for (auto [C, T] : llvm::zip(Callee.Results, membersOf(Sig->Result)))
    take(C, T);
}

void Boundary::expose(const Type *T) {
  if (!Exposed.insert(T).second)
    return;
  // It can put a value of the type, or the value's address, in an interface.
  for (const MethodTable *Table : {G.table(T), G.pointerTable(T)})
    if (Table)
      G.Flow.flow(G.constant(Table->Ty), Held);
  auto Share = [&](Store Kind, const Type *Part) {
    share(G.store(Kind, Part), Part);
  };

  switch (T->Kind) {
  case TypeKind::Pointer:
    return Share(Store::Pointee, T->Elem);
  case TypeKind::Array:
  case TypeKind::Slice:
    return Share(Store::Element, T->Elem);
  case TypeKind::Chan:
    return Share(Store::Message, T->Elem);
  case TypeKind::Map:
    Share(Store::Key, T->Key);
    return Share(Store::Entry, T->Elem);
  case TypeKind::Struct:
    for (unsigned I = 0; I != T->Fields.size(); ++I)
      exposeField(T, I);
    return;
  case TypeKind::Func:
    Share(Store::Payload, T);
    for (const Type *Part : T->Members)
      expose(Part);
    for (const Type *Part : membersOf(T->Result))
      expose(Part);
    [[fallthrough]];
  case TypeKind::Interface:
    // Reflection can take the address of such a place.
    if (Can.InspectsFields)
      Share(Store::Pointee, T);
    return;
  default:
    return;
  }
}

void Boundary::exposeField(const Type *Struct, unsigned Index) {
  const Field &Member = Struct->Fields[Index];
  if (!Member.Pkg || Unrestricted)
    return share(G.field(Struct, Index), Member.Ty);
  UnexportedFields.emplace_back(Struct, Index);
  if (Can.InspectsFields && Member.Ty->is(TypeKind::Interface))
    G.Flow.flow(G.field(Struct, Index), Held);
  // The exported fields of an embedded struct are promoted.
  if (Member.Embedded || (Can.InspectsFields && !Member.Ty->is(TypeKind::Func)))
    expose(Member.Ty);
}

void Boundary::breakEncapsulation() {
  Unrestricted = true;
  for (auto [Struct, Index] : std::exchange(UnexportedFields, {}))
    exposeField(Struct, Index);
}

void Boundary::allowForeignValues() {
  if (!std::exchange(MakesValues, true))
    G.Flow.insert(Held, G.addValue({.Foreign = this}));
}
