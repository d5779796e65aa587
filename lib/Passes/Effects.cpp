//===- Effects.cpp - What evaluating a node can do ------------------------===//

#include "goscript/Passes/Effects.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::effect;

bool ir::commute(Effects A, Effects B) {
  if (!A || !B)
    return true;
  if ((A | B) & Writes)
    return false;
  return !(A & Panics) || !(B & Panics) || !((A | B) & OtherPanic);
}

Node *ir::rootOf(Node *N) {
  while (N->is(Op::Field) || N->is(Op::ArrayIndex))
    N = N->op(0);
  return N;
}

static Effects elementStore(const Type *Elem) {
  return Elem->isAggregate() ? AnyWrite : Writes | WritesElement;
}

Effects ir::storeEffects(Node *Place) {
  if (rootOf(Place)->is(Op::LocalRef))
    return 0;
  if (Place->is(Op::SliceIndex))
    return elementStore(Place->Ty);
  return Place->is(Op::GlobalRef) && !Place->Ty->isAggregate() ? Writes
                                                               : AnyWrite;
}

/// Whether comparing or hashing a value of the type may panic.
static bool holdsInterface(const Type *T, unsigned Depth = 0) {
  if (T->is(TypeKind::Interface) || Depth > 3)
    return true;
  if (T->is(TypeKind::Array))
    return holdsInterface(T->Elem, Depth + 1);
  return llvm::any_of(T->Fields, [&](const Field &F) {
    return holdsInterface(F.Ty, Depth + 1);
  });
}

static bool isConstantIn(const Node *N, int64_t Min, int64_t Max) {
  return N->is(Op::Const) && int64_t(N->Value->Bits) >= Min &&
         int64_t(N->Value->Bits) <= Max;
}

/// For an operation with the trait MayPanic.
static Effects panicOf(const Node *N) {
  auto Unless = [](bool Safe) -> Effects { return Safe ? 0 : OtherPanic; };
  if (N->marked(InBounds) || N->marked(Exact))
    return N->is(Op::SliceSlice) && N->op(0)->Ty->is(TypeKind::Pointer)
               ? NilPanic
               : 0;
  switch (N->Kind) {
  case Op::Deref:
  case Op::NilCheck:
    return NilPanic;
  case Op::AddrOf: // Its operand accounts for it.
    return 0;
  case Op::ArrayIndex:
    return Unless(isConstantIn(N->op(1), 0, N->op(0)->Ty->Length - 1));
  case Op::Div:
  case Op::Rem:
    return Unless(!N->Ty->isInteger() ||
                  (N->op(1)->is(Op::Const) && N->op(1)->Value->Bits));
  case Op::Shl:
  case Op::Shr:
    return Unless(N->op(1)->Ty->isUnsigned() ||
                  isConstantIn(N->op(1), 0, INT64_MAX));
  case Op::Eq:
  case Op::Ne:
    return Unless(!holdsInterface(N->op(0)->Ty));
  case Op::MapMake:
    return Unless(N->Ops.empty() || !holdsInterface(N->Ty->Key));
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapDelete:
    return Unless(!holdsInterface(N->op(0)->Ty->Key));
  case Op::SliceMake:
  case Op::ChanMake:
    return Unless(isConstantIn(N->op(0), 0, 1 << 16) &&
                  N->Ty->Elem->size() <= 1 << 10 &&
                  (N->is(Op::ChanMake) || N->op(1)->is(Op::None)));
  default:
    return OtherPanic;
  }
}

Effects EffectAnalysis::ofOperation(const Node *N) const {
  switch (N->Kind) {
  case Op::Call:
    return N->marked(Suspends) ? Effects(All) : Summaries.lookup(N->Func);
  case Op::Field: // The root of the operand does the reading.
  case Op::Copy:
    return 0;
  case Op::ArrayIndex:
    return panicOf(N);
  case Op::Set:
    return storeEffects(N->op(0));
  case Op::Append:
  case Op::AppendAll:
  case Op::SliceCopy:
  case Op::SliceClear:
    return Reads | elementStore(N->op(0)->Ty->Elem);
  default:
    break;
  }
  uint16_t Traits = info(N->Kind).Traits;
  if ((Traits & AnyEffect) == AnyEffect)
    return All;
  return (Traits & ReadsMemory ? Reads : 0) |
         (Traits & WritesMemory ? Writes : 0) |
         (Traits & MayPanic ? panicOf(N) : 0);
}

Effects EffectAnalysis::ofTree(Node *N) const {
  Effects E = ofOperation(N);
  for (Node *Operand : N->Ops)
    E |= ofTree(Operand);
  return E;
}

EffectAnalysis::EffectAnalysis(const Module &M) {
  DenseMap<const Function *, SmallVector<const Function *, 2>> Callers;
  std::vector<const Function *> Changed;
  Summaries.reserve(M.Functions.size());
  for (const Function *F : M.Functions) {
    Effects E = F->is(Async) ? All : 0;
    if (!F->Body)
      E |= F->hasDirective("pure") ? Reads : All;
    else
      walk(F->Body, [&](Node *N) {
        if (E == All)
          return false;
        if (N->is(Op::Call))
          Callers[N->Func].push_back(F);
        E |= ofOperation(N);
        return true;
      });
    Summaries[F] = E;
    Changed.push_back(F);
  }
  while (!Changed.empty()) {
    const Function *F = Changed.back();
    Changed.pop_back();
    auto It = Callers.find(F);
    if (It == Callers.end())
      continue;
    Effects E = Summaries[F];
    for (const Function *Caller : It->second)
      if (Effects &Summary = Summaries[Caller]; E & ~Summary) {
        Summary |= E;
        Changed.push_back(Caller);
      }
  }
}
