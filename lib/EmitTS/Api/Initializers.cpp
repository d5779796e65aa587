//===- Initializers.cpp - Runs a library's initialisers when they matter --===//

#include "Initializers.h"
#include "../Types.h"
#include "goscript/IR/Builder.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

//--- Splitting ----------------------------------------------------------------

static Function *extract(Module &M, const Function *From,
                         ArrayRef<Node *> Statements) {
  Function *F = M.addFunction(From->Symbol, From->Name, From->Home, From->Sig);
  F->Directives = From->Directives;
  Builder B(M);
  F->Loc = B.Loc = Statements.back()->Loc;
  F->Body = B.block(Statements);
  walk(F->Body, [&](Node *N) {
    const Node *Target = N->is(Op::Set) ? N->op(0) : N;
    if (N->is(Op::Let) || N->is(Op::Def))
      N->Var->Owner = F;
    else if (N->is(Op::FuncLit))
      N->Func->Parent = F;
    else if (N->is(Op::GlobalInit) ||
             (N != Target && Target->is(Op::GlobalRef)))
      F->Name = M.save(cat({"init$", Target->Glob->Name}));
    if (N->is(Op::Await) || N->is(Op::Yield) || N->marked(Suspends))
      F->Flags |= From->Flags & Async;
    return true;
  });
  return F;
}

void emit::splitInitializers(Module &M) {
  for (Function *F : std::exchange(M.Inits, {})) {
    if (F->Name != "initVars" || F->Body->Target) {
      M.Inits.push_back(F);
      continue;
    }
    // A piece ends where no later statement needs its temporaries.
    ArrayRef<Node *> All = F->Body->Ops;
    DenseMap<const Local *, size_t> LastUse;
    auto ForEachLocal = [&](size_t I, function_ref<void(const Local *)> Visit) {
      walkDeep(All[I], [&](const Node *N) {
        if (info(N->Kind).Holds == Payload::Local)
          Visit(N->Var);
        return true;
      });
    };
    for (size_t I = 0; I != All.size(); ++I)
      ForEachLocal(I, [&](const Local *Var) { LastUse[Var] = I; });
    for (size_t Start = 0, End = 0, I = 0; I != All.size(); ++I) {
      ForEachLocal(I, [&](const Local *V) { End = std::max(End, LastUse[V]); });
      if (End > I || All[I]->is(Op::Comment))
        continue;
      M.Inits.push_back(extract(M, F, All.slice(Start, I + 1 - Start)));
      Start = I + 1;
    }
    llvm::erase(M.Functions, F);
  }
}

std::string emit::registerHooks(const Module &M, Program &Prog) {
  SmallVector<Code> Hooks;
  for (const Function *F : M.Functions)
    if (F->is(Hook))
      Hooks.push_back(
          cat({variableName(F->Name), ": ", Prog.value(Prog.function(F))}));
  return Hooks.empty() ? "" : call("$.setHooks", objectLiteral(Hooks)).Text;
}

//--- What code does with variables --------------------------------------------

Initializers::Access &Initializers::Access::operator|=(const Access &Other) {
  Uses |= Other.Uses;
  Writes |= Other.Writes;
  Shares |= Other.Shares;
  ReachesOutside |= Other.ReachesOutside;
  return *this;
}

Initializers::Access Initializers::none() const {
  llvm::BitVector Empty(Bits.size() + 1);
  return {Empty, Empty, Empty};
}

/// Whether its value leads to memory that can change. Errors are taken not to.
static bool leadsToMemory(const Type *T) {
  if (T->is(TypeKind::Array))
    return leadsToMemory(T->Elem);
  if (T->is(TypeKind::Struct) || T->is(TypeKind::Tuple))
    return llvm::any_of(T->Members, leadsToMemory) ||
           llvm::any_of(T->Fields,
                        [](const Field &F) { return leadsToMemory(F.Ty); });
  if (T->isNamed() && T->Decl->Symbol == "error")
    return false;
  return isNullable(T) || T->is(TypeKind::Slice);
}

/// Whether handing it on cannot change what a program computes.
static bool isSafeToShare(const Global *G) {
  return G->Home->Pkg->Path == "unicode" ||
         (G->Ty->isNamed() && G->Ty->Decl->Symbol == "sync.Pool");
}

/// Whether it gives a part of its first operand.
static bool selectsPart(const Node *N) {
  return (N->has(Place) && !N->Ops.empty()) || N->is(Op::MapGet) ||
         N->is(Op::MapLookup) || N->is(Op::SliceSlice) || N->is(Op::Retype);
}

static bool reachesOutside(const Node *N) {
  if (N->is(Op::Go) || N->is(Op::Print) || N->is(Op::Println))
    return true;
  if (!N->is(Op::Call) || !N->Func->is(Intrinsic))
    return false;
  if (N->Func->hasDirective("handwritten"))
    return !N->Func->hasDirective("variable");
  StringRef Name = N->Func->Name;
  return Name.starts_with("Host") || Name.starts_with("Js") ||
         Name.ends_with("time") || Name.ends_with("Timer") ||
         Name == "ExitProgram";
}

/// Whether it names a global that keeps a value for longer than a call.
static bool namesState(const Node *N) {
  return info(N->Kind).Holds == Payload::Global && !N->Glob->Scratch;
}

void Initializers::note(const Node *N, Access &A) const {
  A.ReachesOutside |= reachesOutside(N);
  if (N->is(Op::Recover) || N->is(Op::Go))
    A.Uses.set(0);
  if (namesState(N)) {
    A.Uses.set(Bits.lookup(N->Glob));
    if (N->is(Op::GlobalInit))
      A.Writes.set(Bits.lookup(N->Glob));
  }
  for (const Node *Operand : N->Ops) {
    bool IsFirst = Operand == N->op(0);
    const Node *Root = Operand;
    while (selectsPart(Root))
      Root = Root->op(0);
    if (!Root->is(Op::GlobalRef) || !namesState(Root) ||
        (IsFirst && selectsPart(N)))
      continue;
    unsigned Bit = Bits.lookup(Root->Glob);
    bool Writes = IsFirst && N->has(WritesMemory) && !N->has(Calls) &&
                  !N->is(Op::GlobalInit);
    bool Looks = N->is(Op::SliceLen) || N->is(Op::SliceCap) ||
                 N->is(Op::MapLen) || N->is(Op::IsNil) || N->is(Op::Eq) ||
                 N->is(Op::Ne) || N->is(Op::StringFromBytes);
    bool Shares = N->is(Op::AddrOf) || (!Looks && leadsToMemory(Operand->Ty));
    if (Writes && !N->is(Op::Append) && !N->is(Op::AppendAll))
      A.Writes.set(Bit);
    else if (Shares && !isSafeToShare(Root->Glob))
      A.Writes.set(Bit), A.Shares.set(Bit);
  }
}

/// Tarjan's search, in which the declarations of a cycle share one result.
/// Returns the lowest place on the stack that \p D leads back to.
size_t Initializers::summarize(Decl &D) {
  auto [Known, IsNew] =
      Summaries.try_emplace(&D, Summary{nullptr, Stack.size()});
  if (!IsNew)
    return Known->second.Reach ? SIZE_MAX : Known->second.Place;
  size_t Place = Stack.size(), Lowest = Place;
  Stack.push_back(&D);
  // What runs initialisers is no part of the code that needs them.
  auto ForEachUsed = [&](Decl &User, function_ref<void(Decl &)> Visit) {
    for (Decl *Used : llvm::concat<Decl *>(User.References, User.Members))
      if (Used->Home != &Module)
        Visit(*Used);
  };
  ForEachUsed(D,
              [&](Decl &Used) { Lowest = std::min(Lowest, summarize(Used)); });
  if (Lowest != Place)
    return Lowest;

  ArrayRef<Decl *> Cycle = ArrayRef(Stack).drop_front(Place);
  Access All = none();
  llvm::SmallSetVector<const Access *, 8> Parts;
  for (Decl *Member : Cycle) {
    if (Member->Kind == DeclKind::Function)
      if (const Node *Body = Member->subject<Function>()->Body)
        walkDeep(Body, [&](const Node *N) { return note(N, All), true; });
    ForEachUsed(*Member, [&](Decl &Used) {
      const Access *Part = Summaries[&Used].Reach;
      if (Part && Parts.insert(Part))
        All |= *Part;
    });
  }
  const auto *Same =
      llvm::find_if(Parts, [&](auto *Part) { return *Part == All; });
  const Access *Reach =
      Same != Parts.end() ? *Same : &Accesses.emplace_back(std::move(All));
  for (Decl *Member : Cycle)
    Summaries[Member].Reach = Reach;
  Stack.resize(Place);
  return SIZE_MAX;
}

/// Of all the code that a declaration refers to, directly or not.
const Initializers::Access &Initializers::reachOf(Decl &Root) {
  summarize(Root);
  return *Summaries[&Root].Reach;
}

//--- The plan -----------------------------------------------------------------

Initializers::Initializers(const ir::Module &M, Program &Prog,
                           const Usage &Uses, Unit &Module,
                           function_ref<void()> PrintQueue)
    : Prog(Prog), Module(Module), HasMain(M.Main != nullptr) {
  for (const Global *G : M.Globals)
    Bits.try_emplace(G, Bits.size() + 1);
  Steps.emplace_back();
  for (const Function *F : M.Inits)
    if (!Uses.doesNothing(F->Body) && !F->hasDirective("program-only"))
      Steps.emplace_back().Func = F;

  for (Step &S : Steps) {
    S.Once = &Prog.invent(
        DeclKind::Form, Module,
        S.Func ? cat({S.Func->Home->Pkg->Name, "$", S.Func->Name}) : "hooks");
    Prog.begin(*S.Once);
    Code Run = S.Func ? Prog.value(Prog.function(S.Func))
                      : thunk(braces(registerHooks(M, Prog) + "\n"));
    bool Waits = S.Func && S.Func->is(Async);
    if (!Waits || HasMain)
      S.Once->Text =
          cat({HasMain ? "export const " : "const ", S.Once->Name, " = ",
               PureMark, Waits ? "$.onceAsync(" : "$.once(", Run.Text, ")"});
  }
  PrintQueue();

  Eager.resize(Steps.size());
  for (auto [I, S] : llvm::enumerate(Steps)) {
    S.Reach = reachOf(*S.Once);
    if (!S.Func) {
      // The hooks run later, on behalf of the code that needs them.
      S.Reach.Shares = S.Reach.Uses;
      S.Reach.Uses = S.Reach.Writes = none().Uses.set(0);
    }
    S.After.resize(Steps.size());
    for (size_t Earlier = 0; Earlier != I; ++Earlier)
      S.After[Earlier] = S.Reach.conflictsWith(Steps[Earlier].Reach);
    Eager[I] = S.Func && (S.Func->is(Async) || (S.Reach.ReachesOutside &&
                                                !S.Func->Home->Pkg->Standard));
  }
  // Goroutines that they start may go on to use anything that they reach.
  Access Started = none();
  for (unsigned I : Eager.set_bits())
    Started |= Steps[I].Reach;
  Eager = neededBy(Started, Eager);
}

llvm::BitVector Initializers::neededBy(Access Code,
                                       llvm::BitVector Needed) const {
  for (llvm::BitVector Done(Steps.size());;) {
    for (auto [I, S] : llvm::enumerate(Steps))
      if (!Needed[I] && Code.conflictsWith(S.Reach))
        Needed.set(I);
    if (Needed == Done)
      return Needed;
    for (size_t I = Steps.size(); I-- != 0;) {
      if (!Needed[I] || Done[I])
        continue;
      Done.set(I);
      Needed |= Steps[I].After;
      // The code may reach these variables through what the step has stored.
      Code.Uses |= Steps[I].Reach.Shares;
      Code.Writes |= Steps[I].Reach.Shares;
    }
  }
}

Decl *Initializers::readyFor(Decl &Root) {
  const Access &Code = reachOf(Root);
  auto [Known, IsNew] = Ready.try_emplace(&Code);
  if (IsNew)
    Known->second = groupFor(Code);
  return Known->second;
}

Decl *Initializers::groupFor(const Access &Code) {
  llvm::BitVector Needed = neededBy(Code, llvm::BitVector(Steps.size()));
  Needed.reset(Eager);
  if (Needed.none())
    return nullptr;
  std::vector<unsigned> List(Needed.set_bits_begin(), Needed.set_bits_end());
  Decl *&Group = Groups[List];
  if (Group)
    return Group;
  std::string Calls;
  for (unsigned I : List)
    append(Calls, {Steps[I].Once->Name, "()\n"});
  Group = &Prog.invent(DeclKind::PublicValue, Module,
                       "ready" + number(Groups.size()).Text);
  Group->Text = cat({"export const ", Group->Name, " = ", PureMark,
                     "$.once(() => ", braces(Calls), ")"});
  return Group;
}

DenseMap<const Function *, Decl *> Initializers::guards() const {
  DenseMap<const Function *, Decl *> All;
  for (const Step &S : llvm::drop_begin(Steps))
    All[S.Func] = S.Once;
  return All;
}

std::string Initializers::eagerCode() {
  Prog.begin(*Steps[0].Once);
  // `main` imports Module too, and runs these steps in its own order.
  if (HasMain && Eager.any())
    Prog.beginEntry(cat({"@goscript/load", Prog.extension()}), "load");
  std::string Calls;
  bool IsAsync = false;
  for (unsigned I : Eager.set_bits()) {
    const Step &S = Steps[I];
    bool Waits = S.Func && S.Func->is(Async);
    IsAsync |= Waits;
    Decl &Run = Waits && !HasMain ? Prog.function(S.Func) : *S.Once;
    append(Calls, {Waits ? "await " : "", Prog.value(Run), "()\n"});
  }
  return IsAsync ? cat({"await $.enter(async () => ", braces(Calls), ")\n"})
                 : Calls;
}
