//===- Usage.cpp - What spellings need to know of the whole module --------===//

#include "Usage.h"
#include "Api/ApiType.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

bool emit::mayPanic(const Node *N) {
  if (!N->has(MayPanic) || N->marked(InBounds))
    return false;
  switch (N->Kind) {
  case Op::Eq:
  case Op::Ne:
    return N->op(0)->Ty->is(TypeKind::Interface) || N->op(0)->Ty->isAggregate();
  case Op::Div:
  case Op::Rem:
  case Op::Shl:
  case Op::Shr: {
    const Node *Right = N->op(1);
    bool IsPositive = Right->is(Op::Const) && int64_t(Right->Value->Bits) > 0;
    return N->Ty->isInteger() && !N->marked(Exact) && !IsPositive;
  }
  case Op::AddrOf:
    return false; // Its operand does.
  default:
    return true;
  }
}

bool emit::mayWrite(const Node *N) {
  return N->has(WritesMemory) || llvm::any_of(N->Ops, mayWrite);
}

bool emit::mayWriteOrPanic(const Node *N) {
  return N->has(WritesMemory) || mayPanic(N) ||
         llvm::any_of(N->Ops, mayWriteOrPanic);
}

const Node *emit::skipRetype(const Node *N) {
  while (N->is(Op::Retype))
    N = N->op(0);
  return N;
}

/// Whether it can be evaluated as its module loads: it has no effect, and
/// refers to nothing but the runtime.
static bool isSelfContained(const Node *N) {
  switch (N->Kind) {
  case Op::Const:
    return true;
  case Op::Zero:
    if (!N->Ty->isAggregate())
      return true;
    [[fallthrough]];
  case Op::ArrayMake:
  case Op::SliceLit:
    return !N->Ty->is(TypeKind::Struct) && !N->Ty->Elem->isAggregate() &&
           llvm::all_of(N->Ops, isSelfContained);
  default:
    return false;
  }
}

Usage::Usage(const Module &M) : HasApi(!M.Api.empty()) {
  for (Function *Top : M.Functions)
    if (Top->Body)
      forEachFunction(Top, [&](Function *F) {
        walk(F->Body, [&](Node *N) { return note(N, F), true; });
      });
  for (const MethodTable &Table : M.MethodTables) {
    Tables[Table.Ty] = &Table;
    if (Table.Ty->is(TypeKind::Pointer) && !Table.Ty->isNamed())
      PointerTables[Table.Ty->Elem] = &Table;
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func && Entry.Func->is(Async))
        Asynchronous.insert(Entry.Sel);
  }
  findRecoveringWrappers(M);
  for (const ApiEntry &Entry : M.Api) {
    const Type *T = Entry.Func ? Entry.Func->Sig->Result : Entry.Ty;
    ExportsIterators |= isIterator(T) || llvm::any_of(T->Members, isIterator) ||
                        llvm::any_of(T->Fields, [](const Field &F) {
                          return isIterator(F.Ty);
                        });
  }
}

bool Usage::doesNothing(const Node *N) const {
  if (N->is(Op::Block))
    return llvm::all_of(N->Ops, [&](const Node *S) { return doesNothing(S); });
  return N->is(Op::Comment) || (N->is(Op::Return) && N->Ops.empty()) ||
         (N->is(Op::GlobalInit) && initialValue(N->Glob) == N->op(0));
}

/// Arrays convert to each other only if they agree in this.
static std::pair<unsigned, uint64_t> shapeOf(const Type *Array) {
  return {unsigned(Array->Elem->Kind), Array->Length};
}

bool Usage::isShortNumberArray(const Type *Array) const {
  const Type *Elem = Array->Elem;
  // The host takes bytes only in a Uint8Array, and a large uint32 would turn a
  // plain array into one of floats.
  bool HoldsNumbers =
      Elem->isFloat() ||
      (Elem->isInteger() && Elem->bits() <= 32 && !Elem->is(TypeKind::Uint8) &&
       !Elem->is(TypeKind::Uint32));
  return HoldsNumbers && Array->Length != 0 && Array->Length <= 16 && !HasApi &&
         !SlicedArrays.contains(shapeOf(Array));
}

void Usage::noteArraysIn(const Type *T) {
  if (T->is(TypeKind::Array)) {
    SlicedArrays.insert(shapeOf(T));
    noteArraysIn(T->Elem);
  }
  for (const Field &F : T->Fields)
    noteArraysIn(F.Ty);
}

void Usage::noteOperands(const Node *N) {
  if (N->is(Op::SliceSlice) && N->op(0)->Ty->is(TypeKind::Pointer))
    SlicedArrays.insert(shapeOf(N->op(0)->Ty->Elem));
  if (N->is(Op::UnsafeFrom) || N->is(Op::UnsafeSlice)) {
    const Node *Pointer = N->op(0);
    noteArraysIn(Pointer->is(Op::AddrOf) ? rootOf(Pointer->op(0))->Ty
                                         : Pointer->Ty->Elem);
  }
  if (N->is(Op::Field) || N->is(Op::ArrayIndex) || N->is(Op::Copy))
    return;
  bool Copies = N->is(Op::Set) && !isSharedSlot(N->op(0));
  bool Compares = N->is(Op::Eq) || N->is(Op::Ne) || N->is(Op::Switch);
  for (const Node *Operand : N->Ops) {
    bool Writes = N->is(Op::AddrOf) || (N->is(Op::Set) && Operand == N->op(0));
    if (Compares) {
      while (Operand->is(Op::Convert) || Operand->is(Op::Retype))
        Operand = Operand->op(0);
      if (Operand->is(Op::LocalRef))
        Compared.insert(Operand->Var);
    } else if (Writes || (Operand->Ty->isAggregate() && !Copies)) {
      Operand = rootOf(Operand);
      if (Operand->is(Op::LocalRef) && Operand->Ty->isAggregate())
        Owning.insert(Operand->Var);
    }
  }
}

void Usage::noteLibraryCall(const Function *Callee, const Function *In) {
  In = outermost(In);
  if (!In->Home || In->Home->Pkg->Standard)
    return;
  if (Callee->Symbol == "runtime.FuncForPC")
    CallsFuncForPC.insert(In->Home->Pkg);
  else if (Callee->Symbol == "reflect.Value.Pointer" ||
           Callee->Symbol == "reflect.Value.UnsafePointer")
    ReflectsAddresses.insert(In->Home->Pkg);
}

void Usage::note(const Node *N, const Function *In) {
  noteOperands(N);
  switch (N->Kind) {
  case Op::LocalRef:
    if (N->Var->Owner != In)
      Captured.insert(N->Var);
    if (N->Var->Temporary)
      ++TemporaryUses[N->Var];
    break;
  case Op::Set:
  case Op::Rebind:
    if (const Node *Target = N->op(0);
        N->is(Op::Rebind) || !Target->Ty->isAggregate()) {
      if (Target->is(Op::LocalRef))
        Assigned.insert(Target->Var);
      else if (Target->is(Op::GlobalRef))
        Assigned.insert(Target->Glob);
    }
    break;
  case Op::GlobalInit:
    if (isSelfContained(N->op(0)) && !InitialValues.contains(N->Glob))
      InitialValues[N->Glob] = N->op(0);
    else
      Assigned.insert(N->Glob);
    break;
  case Op::IsNil:
    if (N->op(0)->is(Op::LocalRef))
      NilTested.insert(N->op(0)->Var);
    break;
  case Op::MapDelete:
    if (const Type *Elem = N->op(0)->Ty->Elem;
        !Elem->isInteger() && !Elem->isFloat() && !Elem->is(TypeKind::Bool) &&
        !(Elem->is(TypeKind::Struct) && Elem->Fields.empty()))
      Evicting.insert(N->op(0)->Ty->Underlying);
    break;
  case Op::FuncRef:
    UsedAsValue.insert(N->Func);
    [[fallthrough]];
  case Op::FuncLit:
    if (N->Func->is(Async) && !Invoked.contains(N))
      Asynchronous.insert(N->Ty->Underlying);
    break;
  case Op::Recover:
    while (In->is(RangeBody) && In->Parent)
      In = In->Parent;
    Recovering.insert(In);
    break;
  default:
    if (N->is(Op::CallValue) && N->op(0)->is(Op::FuncLit))
      Invoked.insert(N->op(0));
    if (N->is(Op::Call))
      noteLibraryCall(N->Func, In);
    if (N->has(Calls) && In->is(Wrapper))
      WrapperCalls.emplace_back(In, N);
  }
}

bool Usage::calleeTakesPanic(const Node *Call) const {
  switch (Call->Kind) {
  case Op::Call:
    return takesPanic(Call->Func);
  case Op::CallMethod:
    return takesPanic(Call->Sel);
  case Op::CallValue:
    return !Call->op(0)->is(Op::FuncLit) || takesPanic(Call->op(0)->Func);
  default:
    return false;
  }
}

void Usage::findRecoveringWrappers(const Module &M) {
  for (size_t Before = 0; Before != Recovering.size();) {
    Before = Recovering.size();
    for (auto [F, Call] : WrapperCalls)
      if (calleeTakesPanic(Call))
        Recovering.insert(F);
    for (const MethodTable &Table : M.MethodTables)
      for (const MethodTable::Entry &Entry : Table.Entries)
        if (Entry.Func && takesPanic(Entry.Func))
          Recovering.insert(Entry.Sel);
  }
}

bool Usage::hasBareReceiver(const Function *F) const {
  if (!F->Receiver || !F->Receiver->is(TypeKind::Pointer) ||
      F->Params.empty() || UsedAsValue.contains(F))
    return false;
  const Local *Self = F->Params[0];
  return !Self->Boxed && !isAssigned(Self) && !NilTested.contains(Self);
}
