//===- Summaries.cpp - Ranges that hold throughout a program --------------===//

#include "Summaries.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/ADT/Hashing.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::ranges;

static constexpr unsigned FirstResult = 1 << 24;

Summaries::Summaries(Module &M) : M(M) {
  for (Function *F : M.Functions) {
    HasHost |= F->is(Exported);
    UnsafeCasts |= F->hasDirective("aliases");
    if (F->is(Exported) || F->is(Hook) || !F->Body) {
      Open.insert(F);
      Reflected.push_back(F->Sig);
    }
    if (F->Body)
      survey(F);
  }
  for (const Global *G : M.Globals) {
    if (!G->Exported)
      continue;
    HasHost = true;
    Open.insert(G);
    Reflected.push_back(G->Ty);
  }
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries) {
      if (!Entry.Func)
        continue;
      Selectors[Entry.Func].push_back(Entry.Sel);
      if (HasHost || M.ReflectsMethods)
        Reflected.push_back(Entry.Func->Sig);
    }

  if (UnsafeCasts)
    for (const Type *T : Punned)
      expose(T, true);
  for (auto [T, Unexported] : Exposed)
    Overlapping.insert(T);
  for (const Function *F : M.Functions)
    if (!F->Body || F->is(Hook))
      expose(F->Sig, true);
  for (const Type *T : Reflected)
    expose(T, UnsafeCasts);
}

//===--- What unseen code can change --------------------------------------===//

void Summaries::survey(Function *F) {
  InFunction Working(F->Symbol);
  enqueue(F);
  survey(F->Body, F);
}

void Summaries::survey(Node *N, Function *F) {
  for (Node *Operand : N->Ops)
    survey(Operand, F);

  switch (N->Kind) {
  case Op::LocalRef:
    if (N->Var->Owner != F)
      Shared[N->Var] |= Captured;
    break;
  case Op::Set:
    if (N->op(0)->is(Op::LocalRef) && N->op(0)->Var->Owner != F)
      Shared[N->op(0)->Var] |= Volatile;
    break;
  case Op::AddrOf:
    if (Node *Place = N->op(0); Place->is(Op::LocalRef))
      Shared[Place->Var] |= Volatile | Addressed;
    else if (Place->is(Op::GlobalRef))
      Open.insert(Place->Glob);
    else if (Place->is(Op::Field) && isSummarised(Place->Ty))
      Index[fieldKey(Place->op(0)->Ty, Place->Index)] = nullptr;
    break;
  case Op::FuncLit:
    survey(N->Func);
    break;
  case Op::FuncRef:
    Open.insert(N->Func);
    break;
  case Op::Call:
    Called.insert(N->Func);
    break;
  case Op::IfaceMake:
    Reflected.push_back(N->op(0)->Ty);
    break;
  case Op::IfaceValue:
  case Op::IfaceAssert:
    Reflected.push_back(N->Ty);
    break;
  case Op::TypeDescriptor:
    Reflected.push_back(N->TypeArg);
    break;
  case Op::UnsafeFrom:
    Punned.push_back(N->op(0)->Ty);
    break;
  case Op::UnsafeTo:
    Punned.push_back(N->Ty);
    UnsafeCasts = true;
    break;
  case Op::UnsafeAdd:
  case Op::UnsafeFromAddress:
    AddsToPointers = true;
    break;
  case Op::UnsafeSlice:
    UnsafeSlices = true;
    break;
  default:
    break;
  }
}

void Summaries::expose(const Type *T, bool Unexported) {
  if (!T || T->isInteger() || !Exposed.insert({T, Unexported}).second)
    return;
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    expose(Part, Unexported);
  for (const Type *Part : T->Members)
    expose(Part, Unexported);
  for (const Selector *Method : T->Methods)
    expose(Method->Sig, Unexported);
  for (auto [I, Member] : llvm::enumerate(T->Fields)) {
    if (isSummarised(Member.Ty) && (Unexported || !Member.Pkg))
      Index[fieldKey(T, I)] = nullptr;
    expose(Member.Ty, Unexported);
  }
}

//===--- Finding summaries ------------------------------------------------===//

Summary *Summaries::lookup(Key K, Interval Initial) {
  auto [It, New] = Index.try_emplace(K);
  if (New)
    It->second = &Storage.emplace_back(Summary{.Range = Initial});
  return It->second;
}

Summaries::Key Summaries::fieldKey(const Type *Struct, unsigned Index) {
  const Type *&Representative = Representatives[Struct];
  if (!Representative) {
    llvm::hash_code Names = 0;
    for (const Field &Member : Struct->Fields)
      Names = llvm::hash_combine(Names, Member.Name, Member.Pkg);
    Representative =
        StructsByNames.try_emplace(size_t(Names) >> 1, Struct).first->second;
  }
  return {Representative, Index};
}

Summary *Summaries::parameter(const Function *F, unsigned I) {
  // A function that nothing calls may be a helper for a later pass.
  bool Seen = Called.contains(F) || Selectors.contains(F);
  return Seen && !Open.contains(F) ? lookup({F, I}) : nullptr;
}

Summary *Summaries::result(const Function *F, unsigned I) {
  return F->Body && !F->Parent ? lookup({F, FirstResult + I}) : nullptr;
}

Summary *Summaries::parameter(const Selector *Sel, unsigned I) {
  bool Unseen = HasHost || (M.ReflectsMethods && !Sel->Pkg);
  return Unseen ? nullptr : lookup({Sel, I});
}

Summary *Summaries::result(const Selector *Sel, unsigned I) {
  return HasHost ? nullptr : lookup({Sel, FirstResult + I});
}

Summary *Summaries::field(const Type *Struct, unsigned I) {
  if (!isSummarised(Struct->Fields[I].Ty) || (AddsToPointers && UnsafeCasts))
    return nullptr;
  return lookup(fieldKey(Struct, I), {0, 0});
}

Summary *Summaries::global(const Global *G) {
  return isSummarised(G->Ty) && !Open.contains(G) ? lookup({G, 0}, {0, 0})
                                                  : nullptr;
}

Summary *Summaries::captured(const Local *Var) {
  bool Known = (sharing(Var) & (Captured | Addressed)) == Captured;
  return Known && isSummarised(Var->Ty) ? lookup({Var, 0}) : nullptr;
}

ArrayRef<const Selector *> Summaries::selectors(const Function *F) const {
  auto It = Selectors.find(F);
  return It == Selectors.end() ? ArrayRef<const Selector *>() : It->second;
}

//===--- Growing them -----------------------------------------------------===//

void Summaries::enqueue(Function *F) {
  if (Queued.insert(F).second)
    Queue.push_back(F);
}

Function *Summaries::next() {
  if (Queue.empty())
    return nullptr;
  Current = Queue.front();
  Queue.pop_front();
  Queued.erase(Current);
  return Current;
}

Interval Summaries::read(Summary *S, const Type *T) {
  Interval All = Interval::of(T);
  if (!S || All.within(S->Range))
    return All;
  if (S->Readers.empty() || S->Readers.back() != Current)
    S->Readers.push_back(Current);
  return S->Range.meet(All);
}

void Summaries::write(Summary *S, Interval Range) {
  if (!S || Range.within(S->Range))
    return;
  // Only growth that something has seen can feed back.
  constexpr unsigned ExactRevisions = 2;
  S->Revisions += !S->Readers.empty() && !S->Range.empty();
  S->Range = S->Revisions > ExactRevisions ? S->Range.widen(Range)
                                           : S->Range.join(Range);
  for (Function *Reader : S->Readers)
    enqueue(Reader);
  S->Readers.clear();
}
