//===- CallGraph.cpp - Cells, values and indirect calls -------------------===//

#include "CallGraph.h"
#include "llvm/ADT/Hashing.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

ArrayRef<const Type *> async::membersOf(const Type *const &T) {
  if (T->isVoid())
    return {};
  return T->is(TypeKind::Tuple) ? T->Members : ArrayRef(T);
}

bool async::isWaitGuard(const Node *N) {
  if (!N->is(Op::If) || !N->op(0)->is(Op::Call))
    return false;
  const Function *Callee = N->op(0)->Func;
  return Callee->is(Intrinsic) && Callee->Name == "MayWait";
}

bool async::isError(const Type *T) {
  return T->is(TypeKind::Interface) && T->Methods.size() == 1 &&
         T->Methods[0]->Name == "Error";
}

CallGraph::CallGraph(Module &M) : M(M), Errors(Flow.add()) {
  for (const MethodTable &Table : M.MethodTables) {
    Tables[Table.Ty] = &Table;
    for (const MethodTable::Entry &Entry : Table.Entries)
      Methods[{Table.Ty, Entry.Sel}] = &Entry;
    if (Table.Ty->is(TypeKind::Pointer))
      PointerTables[Table.Ty->Elem] = &Table;
  }
  Reflection = std::make_unique<Boundary>(
      *this, Boundary::Powers{.CallsMethods = M.ReflectsMethods,
                              .InspectsFields = true});
  Host =
      std::make_unique<Boundary>(*this, Boundary::Powers{.CallsMethods = true});
  Host->allowForeignValues();

  scanBodies(*this);
  for (Function *F : M.Functions) {
    if (F->is(Hook))
      Reflection->enter(info(F));
    if (F->is(Exported))
      Host->enter(info(F));
  }
  for (const Global *G : M.Globals)
    if (G->Exported)
      Host->share(global(G), G->Ty);
  for (Function *F : M.Inits)
    enter(info(F));
  if (M.Main)
    enter(info(M.Main));
  Flow.solve();
  findCuts();
}

void CallGraph::findCuts() {
  for (Site &S : Sites) {
    if (S.When == Site::Timing::Spawned)
      continue;
    S.Cut = S.Frame->F->hasDirective("sync");
    if (S.Cut || S.Callee == NoCell)
      continue;
    StringRef Method = S.Asks.Method ? S.Asks.Method->Name : "";
    S.Cut = callMode(S.N->op(0)->Ty, Method) == CallMode::Sync;
    if (S.Cut || Modes.empty())
      continue;
    // The value may have waited in a variable since it was read.
    bool Some = false, All = true;
    forEachOrigin(S.Callee, [&](Cell C, const Private *) {
      Some = true;
      All &= Modes.lookup(C) == CallMode::Sync;
    });
    S.Cut = Some && All;
  }
}

CallGraph::~CallGraph() = default;

FunctionInfo &CallGraph::info(Function *F) {
  FunctionInfo *&Known = Infos[F];
  if (Known)
    return *Known;
  FunctionInfo &Info = Functions.emplace_back();
  Known = &Info;
  Info.F = F;
  Info.Id = Functions.size() - 1;
  if (!F->Body)
    return Info;

  auto AddSlot = [&](unsigned Param, unsigned Field, const Type *T) {
    // A literal has one form, so it cannot depend on its caller.
    Cell C = F->Parent ? cellFor(T) : privateCellFor(T);
    if (auto It = Privates.find(C); It != Privates.end()) {
      It->second.Owner = &Info;
      It->second.SlotIndex = Info.Slots.size();
    }
    Info.Slots.push_back({Param, Field, C});
  };
  for (auto [I, T] : llvm::enumerate(F->Sig->Members)) {
    if (isTracked(T))
      AddSlot(I, Slot::Whole, T);
    else if (!F->Parent)
      for (auto [J, Member] : llvm::enumerate(T->Fields))
        if (isTracked(Member.Ty) && !isError(Member.Ty) &&
            callMode(T, Member.Name) == CallMode::Inferred)
          AddSlot(I, J, Member.Ty);
  }
  for (const Type *T : membersOf(F->Sig->Result))
    Info.Results.push_back(cellFor(T));
  return Info;
}

Site &CallGraph::addSite(Node *N, FunctionInfo &Frame) {
  Site &S = Sites.emplace_back();
  S.N = N;
  S.Id = Sites.size() - 1;
  S.Frame = &Frame;
  return S;
}

//===--- Values -----------------------------------------------------------===//

ValueId CallGraph::addValue(FlowValue V) {
  Values.push_back(V);
  return Values.size() - 1;
}

Cell CallGraph::constant(Function *F) {
  Cell &C = Constants[F];
  if (C == NoCell)
    Flow.insert(C = Flow.add(), addValue({.Func = &info(F)}));
  return C;
}

Cell CallGraph::constant(const Type *Dynamic) {
  // Nothing can be called through a plain number or string.
  if (!table(Dynamic) && !pointerTable(Dynamic) &&
      !basicName(Dynamic->Kind).empty())
    return NoCell;
  Cell &C = Constants[Dynamic];
  if (C == NoCell)
    Flow.insert(C = Flow.add(), addValue({.Dynamic = Dynamic}));
  return C;
}

Cell CallGraph::declaredAsync(AsyncDeclaration Decl) {
  Cell C = Flow.add();
  Flow.insert(
      C,
      addValue({.Foreign = Host.get(),
                .Declared = &AsyncDeclarations.emplace_back(std::move(Decl))}));
  return C;
}

Cell CallGraph::declaredAsync(const Type *T) {
  Cell &C = AsyncTypes[T];
  return C != NoCell
             ? C
             : C = declaredAsync({T->Decl->Symbol.str(), T->Decl->Loc, T});
}

bool CallGraph::isDeclaredAsync(ValueId V, Demand D) {
  const AsyncDeclaration *Decl = Values[V].Declared;
  if (!Decl || !D.Method)
    return Decl && shape(Decl->Ty) == D.Shape;
  return callMode(Decl->Ty, D.Method->Name) == CallMode::Async;
}

FunctionInfo *CallGraph::target(ValueId Id, Demand D) {
  FlowValue V = Values[Id];
  if (!D.Method)
    return V.Func && shape(V.Func->F->Sig) == D.Shape ? V.Func : nullptr;
  const auto *Entry = Methods.lookup({V.Dynamic, D.Method});
  return Entry && Entry->Func ? &info(Entry->Func) : nullptr;
}

bool CallGraph::canHold(const Type *T, ValueId Id) {
  FlowValue V = Values[Id];
  if (V.Declared)
    return V.Declared->Ty->Kind == T->Kind;
  if (V.Foreign)
    return T->is(TypeKind::Func) || V.Foreign == Host.get();
  if (T->is(TypeKind::Func))
    return V.Func && shape(V.Func->F->Sig) == shape(T);
  return V.Dynamic && llvm::all_of(T->Methods, [&](const Selector *Sel) {
           return Methods.contains({V.Dynamic, Sel});
         });
}

// Two types that get the same number by accident only lose precision.
uint64_t CallGraph::shape(const Type *T) {
  T = T->Underlying;
  if (auto It = Shapes.find(T); It != Shapes.end())
    return It->second;
  llvm::hash_code Hash = llvm::hash_combine(T->Kind, T->Length);
  auto Add = [&](const Type *Part) {
    if (Part)
      Hash = llvm::hash_combine(
          Hash, Part->isNamed() ? uint64_t(uintptr_t(Part)) : shape(Part));
  };
  Add(T->Elem);
  Add(T->Key);
  Add(T->Result);
  for (const Type *Member : T->Members)
    Add(Member);
  for (const Field &Member : T->Fields) {
    Hash = llvm::hash_combine(Hash, Member.Name, Member.Pkg);
    Add(Member.Ty);
  }
  for (const Selector *Sel : T->Methods) {
    Hash = llvm::hash_combine(Hash, Sel->Name, Sel->Pkg);
    Add(Sel->Sig);
  }
  // Odd and below 2^63: never a selector's address, nor a key that DenseMap
  // reserves.
  return Shapes[T] = uint64_t(size_t(Hash)) >> 1 | 1;
}

//===--- Cells ------------------------------------------------------------===//

Cell CallGraph::cellFor(const Type *T) {
  if (!isTracked(T))
    return NoCell;
  return isError(T) ? Errors : Flow.add();
}

template <typename Map, typename Key>
static Cell cachedCell(CallGraph &G, Map &Cells, const Key &K, const Type *T) {
  Cell &C = Cells[K];
  return C != NoCell ? C : C = G.cellFor(T);
}

Cell CallGraph::marked(Cell C, CallMode Mode,
                       function_ref<AsyncDeclaration()> Describe) {
  if (Mode != CallMode::Inferred && std::exchange(Modes[C], Mode) != Mode &&
      Mode == CallMode::Async)
    Flow.flow(declaredAsync(Describe()), C);
  return C;
}

Cell CallGraph::global(const Global *G) {
  if (!isTracked(G->Ty))
    return NoCell;
  return marked(cachedCell(*this, Globals, G, G->Ty), callMode(G), [&] {
    return AsyncDeclaration{G->Symbol.str(), G->Loc, G->Ty};
  });
}

Cell CallGraph::field(const Type *Struct, unsigned Index) {
  const Field &Member = Struct->Fields[Index];
  if (!isTracked(Member.Ty))
    return NoCell;
  Cell C =
      cachedCell(*this, Fields, std::pair(shape(Struct), Index), Member.Ty);
  return marked(C, callMode(Struct, Member.Name), [&] {
    return AsyncDeclaration{(Struct->Decl->Symbol + "." + Member.Name).str(),
                            Struct->Decl->Loc, Member.Ty};
  });
}

Cell CallGraph::store(Store Kind, const Type *T) {
  if (!isTracked(T))
    return NoCell;
  return cachedCell(*this, Stores, std::pair(shape(T), unsigned(Kind)), T);
}

Cell CallGraph::narrow(Cell C, const Type *T) {
  if (C == NoCell || !isTracked(T))
    return NoCell;
  auto [It, New] = Narrowed.try_emplace({C, T->Underlying});
  if (!New)
    return It->second;
  Cell Result = It->second = cellFor(T);
  Flow.watch(C, [this, T, Result](ValueId V) {
    if (canHold(T, V))
      Flow.insert(Result, V);
  });
  return Result;
}

void CallGraph::alias(Cell A, Cell B) {
  Privates.erase(A);
  Privates.erase(B);
  Flow.flow(A, B);
  Flow.flow(B, A);
}

//===--- Indirect calls ---------------------------------------------------===//

ArrayRef<Cell> CallGraph::dispatch(Cell Callee, Demand D, const Type *Sig,
                                   ArrayRef<Cell> Args) {
  auto [It, New] = DispatchIndex.try_emplace({Callee, D.key()});
  Dispatch *Call = New ? It->second = &Dispatches.emplace_back() : It->second;
  if (New) {
    for (const Type *T : Sig->Members)
      Call->Args.push_back(cellFor(T));
    for (const Type *T : membersOf(Sig->Result))
      Call->Results.push_back(cellFor(T));
    Flow.watch(Callee, [=, this](ValueId V) { link(*Call, Sig, D, V); });
  }
  for (auto [From, To] : llvm::zip(Args, Call->Args))
    Flow.flow(From, To);
  return Call->Results;
}

void CallGraph::link(const Dispatch &Call, const Type *Sig, Demand D,
                     ValueId V) {
  Boundary *Beyond = Values[V].Foreign;
  FunctionInfo *Callee = Beyond ? nullptr : target(V, D);
  if (Callee && !Callee->F->Body) {
    enter(*Callee);
    Beyond = Reflection.get();
  }
  if (Beyond) {
    for (auto [C, T] : llvm::zip(Call.Args, Sig->Members))
      Beyond->take(C, T);
    for (auto [C, T] : llvm::zip(Call.Results, membersOf(Sig->Result)))
      Flow.flow(Beyond->give(T), C);
    return;
  }
  if (!Callee)
    return;

  enter(*Callee);
  unsigned First = D.Method ? 1 : 0;
  for (const Slot &S : Callee->Slots) {
    if (S.Field != Slot::Whole)
      continue;
    if (S.Param < First)
      Flow.flow(store(Store::Payload, Values[V].Dynamic), S.Entry);
    else
      Flow.flow(Call.Args[S.Param - First], S.Entry);
  }
  for (auto [From, To] : llvm::zip(Callee->Results, Call.Results))
    Flow.flow(From, To);
}

void CallGraph::enter(FunctionInfo &Callee) {
  if (std::exchange(Callee.Entered, true))
    return;
  for (Slot &S : Callee.Slots) {
    const Type *T = Callee.F->Sig->Members[S.Param];
    S.Entry = S.Field == Slot::Whole ? cellFor(T) : field(T, S.Field);
    Flow.flow(S.Entry, S.Values);
  }
}

//===--- Flow inside one call of a function -------------------------------===//

Cell CallGraph::privateCellFor(const Type *T) {
  Cell C = cellFor(T);
  if (C != NoCell && C != Errors)
    Privates.try_emplace(C);
  return C;
}

void CallGraph::assign(Cell From, Cell To) {
  if (From == NoCell || To == NoCell || From == To)
    return;
  Flow.flow(From, To);
  if (auto It = Privates.find(To); It != Privates.end())
    It->second.Inputs.push_back(From);
}

void CallGraph::forEachOrigin(Cell Start,
                              function_ref<void(Cell, const Private *)> Visit) {
  if (Start == NoCell)
    return;
  llvm::SmallSetVector<Cell, 8> Seen;
  Seen.insert(Start);
  for (size_t I = 0; I != Seen.size(); ++I) {
    auto It = Privates.find(Seen[I]);
    if (It == Privates.end()) {
      Visit(Seen[I], nullptr);
      continue;
    }
    if (It->second.Owner)
      Visit(Seen[I], &It->second);
    Seen.insert(It->second.Inputs.begin(), It->second.Inputs.end());
  }
}
