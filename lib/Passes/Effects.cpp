//===- Effects.cpp - What evaluating a node can do ------------------------===//

#include "goscript/Passes/Effects.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/Support/DJB.h"

using namespace goscript;
using namespace goscript::ir;

bool ir::commute(const Effects &A, const Effects &B) {
  if ((A.Writes & (B.Reads | B.Writes)) || (B.Writes & A.Reads))
    return false;
  // A panic stops what comes after it.
  if ((A.Writes && B.mayPanic()) || (B.Writes && A.mayPanic()))
    return false;
  return !A.mayPanic() || !B.mayPanic() || !(A.OtherPanic || B.OtherPanic);
}

//===--- Classes of memory ------------------------------------------------===//

static constexpr Locations OutsideWorld = 1, Maps = 2;
/// All that a pointer can point at.
static constexpr Locations Variables = ~(OutsideWorld | Maps);

static Locations classFor(uint32_t Hash) { return Locations(4) << Hash % 62; }

Locations EffectAnalysis::fieldClass(const Field &F) const {
  if (F.Ty->isAggregate())
    return locationsIn(F.Ty);
  return AllWild || WildFields.contains(F.Name)
             ? Variables
             : classFor(llvm::djbHash(F.Name));
}

Locations EffectAnalysis::elementClass(const Type *Elem) const {
  if (Elem->isAggregate())
    return locationsIn(Elem);
  return AllWild || WildElements ? Variables : classFor(unsigned(Elem->Kind));
}

Locations EffectAnalysis::locationsIn(const Type *Aggregate) const {
  if (auto It = Aggregates.find(Aggregate); It != Aggregates.end())
    return It->second;
  Locations All = Aggregate->Elem ? elementClass(Aggregate->Elem) : 0;
  for (const Field &F : Aggregate->Fields)
    All |= fieldClass(F);
  return Aggregates[Aggregate] = All;
}

Locations EffectAnalysis::locationsOf(Node *Place, IsSharedFn IsShared) const {
  Node *Root = rootOf(Place);
  if (!Root->has(ir::Place) || (Root->is(Op::LocalRef) && !IsShared(Root->Var)))
    return 0;
  if (Place->Ty->isAggregate())
    return locationsIn(Place->Ty);
  switch (Place->Kind) {
  case Op::LocalRef:
    return classFor(llvm::djbHash(Place->Var->Name));
  case Op::GlobalRef:
    return classFor(llvm::djbHash(Place->Glob->Name));
  case Op::Field:
    return fieldClass(Place->op(0)->Ty->Fields[Place->Index]);
  case Op::Deref:
    return Variables;
  default:
    return elementClass(Place->Ty);
  }
}

/// Notes that values of the type, and those that they lead to, may be views of
/// memory that has another type.
void EffectAnalysis::makeWild(const Type *T) {
  if (!WildTypes.insert(T).second)
    return;
  WildElements |= T->is(TypeKind::Array) || T->is(TypeKind::Slice);
  if (T->Elem)
    makeWild(T->Elem);
  for (const Field &F : T->Fields) {
    WildFields.insert(F.Name);
    makeWild(F.Ty);
  }
}

void EffectAnalysis::observeUnsafe(const Node *N) {
  if (N->is(Op::UnsafeTo) ||
      (N->is(Op::UnsafeSlice) && !N->op(0)->is(Op::UnsafeStringData)))
    makeWild(N->Ty);
}

//===--- Operations -------------------------------------------------------===//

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

/// For an operation with the trait MayPanic.
static Effects panicOf(const Node *N) {
  auto Unless = [](bool Safe) { return Effects{.OtherPanic = !Safe}; };
  if (N->marked(InBounds) || N->marked(Exact))
    return {.NilPanic = N->op(0)->Ty->is(TypeKind::Pointer)};
  switch (N->Kind) {
  case Op::Deref:
  case Op::NilCheck:
    return {.NilPanic = true};
  case Op::AddrOf: // Its operand accounts for it.
    return {};
  case Op::ArrayIndex:
    return Unless(N->op(0)->Ty->Length != 0 &&
                  isConstantIn(N->op(1), 0, N->op(0)->Ty->Length - 1));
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
    return Unless(false);
  }
}

Effects EffectAnalysis::ofCall(const Node *Call) const {
  if (Call->marked(Suspends) || Targets.isOpen(Call))
    return Effects::all();
  Effects E = Summaries.lookup(calleeOf(Call));
  E.NilPanic |= !Call->is(Op::Call);
  return E;
}

Effects EffectAnalysis::ofOperation(Node *N, bool Located,
                                    IsSharedFn IsShared) const {
  uint16_t Traits = info(N->Kind).Traits;
  if (Traits & Calls)
    return ofCall(N);
  if ((Traits & AnyEffect) == AnyEffect || N->marked(Polls))
    return Effects::all();
  Effects E = Traits & MayPanic ? panicOf(N) : Effects();
  if (Traits & Place) {
    E.Reads = Located ? 0 : locationsOf(N, IsShared);
    return E;
  }

  Locations Touched = ~Locations(0);
  switch (N->Kind) {
  case Op::Copy: // Its operand does the reading.
    return E;
  case Op::Set:
  case Op::Rebind:
    return {.Writes = locationsOf(N->op(0), IsShared)};
  case Op::Append:
  case Op::AppendAll:
    // Only a slice of empty elements can be long enough to overflow.
    E.OtherPanic = N->Ty->Elem->size() == 0;
    [[fallthrough]];
  case Op::SliceCopy:
  case Op::SliceClear:
  case Op::StringFromBytes:
  case Op::StringFromRunes:
    Touched = elementClass(N->op(0)->Ty->Elem);
    break;
  case Op::MapLen:
  case Op::MapGet:
  case Op::MapLookup:
  case Op::MapSet:
  case Op::MapDelete:
  case Op::MapClear:
  case Op::RangeMap:
    Touched = Maps;
    break;
  case Op::Print:
  case Op::Println:
    Touched = OutsideWorld;
    break;
  default:
    break;
  }
  E.Reads = Traits & ReadsMemory ? Touched : 0;
  E.Writes = Traits & WritesMemory ? Touched : 0;
  return E;
}

void EffectAnalysis::walkOperations(
    Node *N, bool Located, function_ref<bool(Node *, bool)> Visit) const {
  if (!Visit(N, Located))
    return;
  Located = locatesOperand(N);
  for (Node *Operand : N->Ops)
    walkOperations(Operand, std::exchange(Located, false), Visit);
}

Effects EffectAnalysis::ofTree(Node *N, IsSharedFn IsShared) const {
  Effects E;
  walkOperations(N, false, [&](Node *Part, bool Located) {
    E |= ofOperation(Part, Located, IsShared);
    return true;
  });
  return E;
}

//===--- Functions --------------------------------------------------------===//

static Effects ofIntrinsic(const Function *F) {
  if (!F->hasDirective("pure"))
    return Effects::all();
  bool TakesOnlyScalars = llvm::all_of(F->Sig->Members, [](const Type *T) {
    return T->Kind <= TypeKind::Complex128 || T->is(TypeKind::String);
  });
  return {.Reads = TakesOnlyScalars ? 0 : ~Locations(0)};
}

void EffectAnalysis::summarize(ArrayRef<const Function *> Functions) {
  DenseMap<Callee, SmallVector<Callee, 2>> Users;
  for (const auto &[Group, Members] : Targets.Indirect)
    for (const Function *F : Members)
      Users[F].push_back(Group);

  Summaries.reserve(Functions.size() + Targets.Indirect.size());
  for (const Function *F : Functions) {
    InFunction Working(F->Symbol);
    Effects E = F->is(Async) ? Effects::all() : Effects();
    // A caller cannot see the function's own locals.
    auto IsOuter = [F](const Local *Var) { return Var->Owner != F; };
    if (!F->Body)
      E |= ofIntrinsic(F);
    else
      walkOperations(F->Body, false, [&](Node *N, bool Located) {
        if (N->has(Calls))
          Users[calleeOf(N)].push_back(F);
        E |= ofOperation(N, Located, IsOuter);
        return E != Effects::all();
      });
    Summaries[F] = E;
  }

  std::vector<Callee> Changed(Functions.begin(), Functions.end());
  while (!Changed.empty()) {
    auto It = Users.find(Changed.back());
    Changed.pop_back();
    if (It == Users.end())
      continue;
    Effects E = Summaries[It->first];
    for (Callee User : It->second)
      if (Effects &Summary = Summaries[User]; Summary != (Summary | E)) {
        Summary |= E;
        Changed.push_back(User);
      }
  }
}

EffectAnalysis::EffectAnalysis(const Module &M) : Targets(M) {
  std::vector<const Function *> Functions(M.Functions.begin(),
                                          M.Functions.end());
  for (size_t I = 0; I != Functions.size(); ++I) {
    if (!Functions[I]->Body) {
      AllWild |= Functions[I]->hasDirective("aliases");
      continue;
    }
    walk(Functions[I]->Body, [&](Node *N) {
      if (N->is(Op::FuncLit))
        Functions.push_back(N->Func);
      Targets.observe(N);
      observeUnsafe(N);
      return true;
    });
  }
  summarize(Functions);
}
