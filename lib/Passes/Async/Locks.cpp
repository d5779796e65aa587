//===- Locks.cpp - Finds the locks that a goroutine may have to wait for --===//
//
// Goroutines switch only where one suspends. So taking a lock never has to wait
// unless a holder suspends, or keeps it after returning to the scheduler.
//
// Locks fall into classes: one for each variable or struct field that holds
// them, and for each type of lock one more for those reached through pointers.
//
//===----------------------------------------------------------------------===//

#include "Coloring.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

LockRole async::lockRole(const Function *F) {
  for (StringRef Word : F->Directives) {
    LockRole Role = llvm::StringSwitch<LockRole>(Word)
                        .Case("lock", LockRole::Lock)
                        .Case("unlock", LockRole::Unlock)
                        .Case("trylock", LockRole::TryLock)
                        .Case("lockscope", LockRole::Scope)
                        .Default(LockRole::None);
    if (Role != LockRole::None && !F->Sig->Members.empty() &&
        F->Sig->Members[0]->is(TypeKind::Pointer))
      return Role;
  }
  return LockRole::None;
}

namespace {

/// A class of locks, named by the fact that it is contended.
using LockClass = FactId;
/// How many more locks of each class are held than before. No count is zero.
using Balance = std::map<LockClass, int>;

/// Gives each call of a lock's method the class of its receiver.
class Classifier {
public:
  explicit Classifier(Coloring &C);

  DenseMap<const Node *, LockClass> ClassOfCall;
  LockClass anyOf(const Type *Lock) { return classFor(Lock->Underlying, 0); }

private:
  void visit(Node *N);
  LockClass classOfReceiver(Node *Pointer);
  LockClass classOfPlace(Node *Place);
  LockClass classFor(const void *Holder, uint64_t Shape);
  void escape(LockClass Class, const Type *Lock);
  bool isLockAddress(const Node *N) const {
    return N->is(Op::AddrOf) && LockTypes.contains(N->op(0)->Ty->Underlying);
  }

  Coloring &C;
  llvm::SmallPtrSet<const Type *, 4> LockTypes;
  DenseMap<std::pair<uintptr_t, uint64_t>, LockClass> Classes;
  /// Pointers to locks in variables, as `defer mu.Unlock()` makes them.
  DenseMap<const Local *, LockClass> Pointers;
};

/// Follows the locks that are held through each function that takes any.
class Tracker {
public:
  Tracker(Coloring &C, const Classifier &Classes) : C(C), Classes(Classes) {}

  void run();

private:
  struct State {
    bool Live = false;
    Balance Counts;
    /// Held until a deferred call releases them.
    llvm::SmallSetVector<LockClass, 2> Pinned;
    /// Held as well where this test holds, until an `if` repeats the test.
    const Node *Test = nullptr;
    Balance IfTest;
  };

  Balance follow(FunctionInfo &F);
  void step(Node *N);
  void stepLoop(Node *N, Node *Head, Node *Body, Node *Post);
  void stepIf(Node *N);
  void stepChoice(Node *N);
  void stepSite(Site &S);
  void holdAcross(Site &S, LockClass Class);
  void holdAllAcross(Site &S);
  Balance effectOf(const Site &S);
  void join(State &Into, const State &From);
  void jump(State &To);
  void contend(LockClass Class);
  void contendDifferences(const Balance &A, const Balance &B);

  Coloring &C;
  const Classifier &Classes;
  DenseMap<const Node *, Site *> SiteOf;
  /// The only call of a literal that is called where it is written.
  DenseMap<const Function *, Site *> CalledInPlace;
  DenseMap<const Function *, Balance> Summaries;
  /// False while the summaries are still settling.
  bool Concluding = false;

  FunctionInfo *Current = nullptr;
  State Now, Returned;
  std::map<const Label *, State> Broken, Continued;
  SmallVector<Site *> Deferred;
};

} // namespace

//===--- Classes ----------------------------------------------------------===//

Classifier::Classifier(Coloring &C) : C(C) {
  for (Function *F : C.Graph.M.Functions)
    if (lockRole(F) != LockRole::None)
      LockTypes.insert(F->Sig->Members[0]->Elem->Underlying);
  if (LockTypes.empty())
    return;
  for (Function *F : C.Graph.M.Functions)
    if (F->Body)
      visit(F->Body);
}

LockClass Classifier::classFor(const void *Holder, uint64_t Shape) {
  auto [It, New] = Classes.try_emplace({uintptr_t(Holder), Shape});
  if (New)
    It->second = C.addFact(Fact::Contended, nullptr, nullptr);
  return It->second;
}

LockClass Classifier::classOfPlace(Node *Place) {
  visit(Place);
  if (Place->is(Op::LocalRef))
    return classFor(Place->Var, 0);
  if (Place->is(Op::GlobalRef))
    return classFor(Place->Glob, 0);
  if (Place->is(Op::Field))
    return classFor(nullptr, C.Graph.shape(Place->op(0)->Ty) + Place->Index);
  return anyOf(Place->Ty);
}

LockClass Classifier::classOfReceiver(Node *Pointer) {
  if (Pointer->is(Op::NilCheck))
    return classOfReceiver(Pointer->op(0));
  if (Pointer->is(Op::AddrOf))
    return classOfPlace(Pointer->op(0));
  if (Pointer->is(Op::LocalRef))
    if (auto It = Pointers.find(Pointer->Var); It != Pointers.end())
      return It->second;
  visit(Pointer);
  return anyOf(Pointer->Ty->Elem);
}

void Classifier::escape(LockClass Class, const Type *Lock) {
  LockClass Any = anyOf(Lock);
  C.implies(Class, Any);
  C.implies(Any, Class);
}

void Classifier::visit(Node *N) {
  ArrayRef<Node *> Rest = N->Ops;
  if (N->is(Op::Call) && lockRole(N->Func) != LockRole::None) {
    LockClass Class = classOfReceiver(N->op(0));
    ClassOfCall[N] = Class;
    Rest = Rest.drop_front();
  } else if (N->is(Op::Let) && isLockAddress(N->op(0))) {
    LockClass Class = classOfReceiver(N->op(0));
    Pointers[N->Var] = Class;
    return;
  } else if (isLockAddress(N) ||
             (N->is(Op::LocalRef) && Pointers.contains(N->Var))) {
    return escape(classOfReceiver(N), N->Ty->Elem);
  } else if (N->is(Op::FuncLit)) {
    visit(N->Func->Body);
  }
  for (Node *Operand : Rest)
    visit(Operand);
}

//===--- Holders ----------------------------------------------------------===//

static bool isCalled(const FunctionInfo &F) {
  return F.Entered || !F.Callers.empty();
}

static Function *literalCalledBy(const Site &S) {
  bool InPlace = S.N->is(Op::CallValue) && S.N->op(0)->is(Op::FuncLit);
  return InPlace ? S.N->op(0)->Func : nullptr;
}

void Tracker::run() {
  llvm::SetVector<FunctionInfo *> Holders;
  for (Site &S : C.Graph.Sites) {
    SiteOf[S.N] = &S;
    if (Function *Literal = literalCalledBy(S))
      CalledInPlace[Literal] = &S;
    if (Classes.ClassOfCall.contains(S.N) && isCalled(*S.Frame))
      Holders.insert(S.Frame);
  }

  // A function that returns with more or fewer locks acts for its callers.
  constexpr unsigned MaxHelperDepth = 4;
  for (unsigned Round = 0; Round != MaxHelperDepth; ++Round) {
    bool Changed = false;
    for (size_t I = 0, E = Holders.size(); I != E; ++I) {
      FunctionInfo &F = *Holders[I];
      Balance Net = follow(F);
      if (Net == Summaries[F.F])
        continue;
      Changed = true;
      Summaries[F.F] = std::move(Net);
      if (Site *Only = CalledInPlace.lookup(F.F))
        Holders.insert(Only->Frame);
      for (Site *Caller : F.Callers)
        if (isCalled(*Caller->Frame))
          Holders.insert(Caller->Frame);
    }
    if (!Changed)
      break;
  }

  Concluding = true;
  for (FunctionInfo *F : Holders) {
    Balance Net = follow(*F);
    contendDifferences(Net, Summaries[F->F]);
    if (F->Entered && !CalledInPlace.contains(F->F))
      contendDifferences(Net, {});
  }
}

Balance Tracker::follow(FunctionInfo &F) {
  Current = &F;
  Now = {.Live = true};
  Returned = {};
  Deferred.clear();
  step(F.F->Body);
  jump(Returned);
  contendDifferences(Returned.IfTest, {});
  for (auto [Class, Count] : Returned.Counts)
    if (Count > 0)
      for (Site *S : Deferred)
        holdAcross(*S, Class);
  return Returned.Counts;
}

void Tracker::contend(LockClass Class) {
  if (Concluding)
    C.assume(Class);
}

void Tracker::contendDifferences(const Balance &A, const Balance &B) {
  SmallVector<std::pair<LockClass, int>> Different;
  std::set_symmetric_difference(A.begin(), A.end(), B.begin(), B.end(),
                                std::back_inserter(Different));
  for (auto [Class, Count] : Different)
    contend(Class);
}

void Tracker::join(State &Into, const State &From) {
  if (!From.Live)
    return;
  if (!Into.Live) {
    Into = From;
    return;
  }
  contendDifferences(Into.Counts, From.Counts);
  if (Into.Test != From.Test || Into.IfTest != From.IfTest) {
    contendDifferences(Into.IfTest, {});
    contendDifferences(From.IfTest, {});
  }
  Into.Pinned.insert(From.Pinned.begin(), From.Pinned.end());
}

void Tracker::jump(State &To) {
  join(To, Now);
  Now.Live = false;
}

Balance Tracker::effectOf(const Site &S) {
  auto Known = Classes.ClassOfCall.find(S.N);
  if (Known == Classes.ClassOfCall.end())
    return Summaries.lookup(S.Direct ? S.Direct->F : literalCalledBy(S));
  switch (lockRole(S.Direct->F)) {
  case LockRole::Lock:
    return {{Known->second, 1}};
  case LockRole::Unlock:
    return {{Known->second, -1}};
  case LockRole::TryLock:
    contend(Known->second);
    return {};
  case LockRole::Scope:
  case LockRole::None:
    return {};
  }
  llvm_unreachable("unknown role");
}

void Tracker::holdAcross(Site &S, LockClass Class) {
  if (!Concluding || S.Cut)
    return;
  C.implies(C.fact(S, Fact::Suspends), Class);
  C.implies(C.fact(S, Fact::SuspendsInAsyncForm), Class);
}

void Tracker::holdAllAcross(Site &S) {
  for (auto [Class, Count] : Now.Counts)
    if (Count > 0)
      holdAcross(S, Class);
  for (auto [Class, Count] : Now.IfTest)
    holdAcross(S, Class);
  for (LockClass Class : Now.Pinned)
    holdAcross(S, Class);
}

static void add(Balance &To, const Balance &Change, int Sign) {
  for (auto [Class, Count] : Change)
    if ((To[Class] += Sign * Count) == 0)
      To.erase(Class);
}

void Tracker::stepSite(Site &S) {
  Balance Effect = effectOf(S);
  if (S.When == Site::Timing::Spawned)
    return contendDifferences(Effect, {});
  if (!Now.Live)
    return;
  holdAllAcross(S);
  if (S.When == Site::Timing::Deferred) {
    Deferred.push_back(&S);
    for (auto [Class, Change] : Effect) {
      Now.Pinned.insert(Class);
      if (Change > 0)
        contend(Class);
    }
  }
  add(Now.Counts, Effect, 1);
}

/// Whether a test gives the same answer throughout a call of the function.
static bool isInvariant(const Node *Test, Function *F) {
  if (!Test->is(Op::LocalRef))
    return Test->is(Op::Const) ||
           ((Test->has(Sized) || Test->is(Op::Not) || Test->is(Op::IsNil)) &&
            llvm::all_of(Test->Ops,
                         [&](Node *N) { return isInvariant(N, F); }));
  bool Changes = Test->Var->Owner != F || Test->Ty->isAggregate();
  forEachFunction(F, [&](Function *Nested) {
    walk(Nested->Body, [&](Node *N) {
      Changes |= (N->is(Op::Set) || N->is(Op::AddrOf)) &&
                 N->op(0)->is(Op::LocalRef) && N->op(0)->Var == Test->Var;
      return !Changes;
    });
  });
  return !Changes;
}

static bool isSameTest(const Node *A, const Node *B) {
  if (A->Kind != B->Kind || A->Ty != B->Ty)
    return false;
  if (A->is(Op::Const))
    return A->Value->Bits == B->Value->Bits &&
           A->Value->Float == B->Value->Float &&
           A->Value->Bytes == B->Value->Bytes;
  return A->is(Op::LocalRef) ? A->Var == B->Var
                             : llvm::equal(A->Ops, B->Ops, isSameTest);
}

/// Follows `if c { mu.Lock() } ... if c { mu.Unlock() }` too.
void Tracker::stepIf(Node *N) {
  step(N->op(0));
  State Other = Now;
  if (Now.Test && isSameTest(Now.Test, N->op(0))) {
    add(Now.Counts, std::exchange(Now.IfTest, {}), 1);
    Other.IfTest.clear();
    Now.Test = Other.Test = nullptr;
  }
  step(N->op(1));
  std::swap(Now, Other);
  if (N->Ops.size() == 3)
    step(N->op(2));
  if (Now.Live && Other.Live && Now.Counts != Other.Counts && !Now.Test &&
      !Other.Test && isInvariant(N->op(0), Current->F)) {
    add(Other.Counts, Now.Counts, -1);
    Other.IfTest = Now.IfTest = std::exchange(Other.Counts, Now.Counts);
    Other.Test = Now.Test = N->op(0);
  }
  join(Now, Other);
}

void Tracker::stepLoop(Node *N, Node *Head, Node *Body, Node *Post) {
  State Exit;
  // A second round holds what the first one pinned.
  for (bool Again = true; Again;) {
    State Entry = Now;
    if (Site *Poll = SiteOf.lookup(N))
      stepSite(*Poll);
    if (Head)
      step(Head);
    if (!Head || !Head->is(Op::None))
      join(Exit, Now);
    step(Body);
    join(Now, std::exchange(Continued[N->Target], {}));
    if (Post)
      step(Post);
    size_t Before = Entry.Pinned.size();
    join(Entry, Now);
    Again = Entry.Pinned.size() != Before;
    Now = Entry;
  }
  Now = Exit;
}

void Tracker::stepChoice(Node *N) {
  ArrayRef<Node *> Cases = N->Ops;
  bool Exhaustive = N->is(Op::Select);
  if (N->is(Op::Switch)) {
    step(Cases.front());
    Cases = Cases.drop_front();
  }
  for (Node *Case : Cases)
    for (Node *Operand : Case->Ops.drop_back())
      step(Operand);
  if (Site *Wait = SiteOf.lookup(N))
    stepSite(*Wait);

  State Entry = Now, Exit, Falling;
  for (Node *Case : Cases) {
    Exhaustive |= Case->Ops.size() == 1;
    Now = Entry;
    join(Now, std::exchange(Falling, {}));
    Node *Body = Case->Ops.back();
    step(Body);
    jump(fallsThrough(Body) ? Falling : Exit);
  }
  if (!Exhaustive)
    join(Exit, Entry);
  Now = Exit;
}

void Tracker::step(Node *N) {
  switch (N->Kind) {
  case Op::If:
  case Op::Cond:
    return stepIf(N);
  case Op::LogicalAnd:
  case Op::LogicalOr: {
    step(N->op(0));
    State Skipped = Now;
    step(N->op(1));
    return join(Now, Skipped);
  }
  case Op::Loop:
    stepLoop(N, N->op(0), N->op(1), N->op(2));
    break;
  case Op::RangeMap:
    step(N->op(0));
    stepLoop(N, nullptr, N->op(3), nullptr);
    break;
  case Op::Switch:
  case Op::Select:
    stepChoice(N);
    break;
  case Op::Break:
    return jump(Broken[N->Target]);
  case Op::Continue:
    return jump(Continued[N->Target]);
  case Op::DeferScope: {
    State Entry = Now;
    step(N->op(0));
    if (!Now.Live && !Returned.Live)
      Now = Entry; // Only a recovered panic leads on.
    Now.Pinned = Entry.Pinned;
    return;
  }
  case Op::FuncLit:
    // What the body of a loop over a function defers runs in this function.
    if (N->Func->is(RangeBody))
      forEachFunction(N->Func, [&](Function *Nested) {
        walk(Nested->Body, [&](Node *Inner) {
          Site *S = SiteOf.lookup(Inner);
          if (S && S->Frame == Current) {
            contendDifferences(effectOf(*S), {});
            holdAllAcross(*S);
            Deferred.push_back(S);
          }
          return true;
        });
      });
    return;
  default:
    for (Node *Operand : N->Ops)
      step(Operand);
    if (N->has(Calls) || N->has(MaySuspend))
      if (Site *S = SiteOf.lookup(N); S && S->Frame == Current)
        stepSite(*S);
    if (N->is(Op::Return))
      jump(Returned);
    else if (N->is(Op::Panic))
      Now.Live = false;
    break;
  }
  if (info(N->Kind).Holds == Payload::Label && N->Target)
    join(Now, std::exchange(Broken[N->Target], {}));
}

void async::relateLocks(Coloring &C) {
  Classifier Classes(C);
  for (FunctionInfo &F : C.Graph.Functions) {
    LockRole Role = lockRole(F.F);
    if (Role == LockRole::None)
      continue;
    bool Waits = Role == LockRole::Lock || Role == LockRole::Scope;
    if (F.Entered) {
      LockClass Any = Classes.anyOf(F.F->Sig->Members[0]->Elem);
      C.assume(Any);
      if (Waits) {
        C.Facts[Any].Func = &F;
        C.implies(Any, C.fact(F, Fact::AsyncValue));
      }
    }
    for (Site *S : F.Callers) {
      LockClass Class = Classes.ClassOfCall.lookup(S->N);
      if (!C.Facts[Class].At)
        C.Facts[Class].At = S;
      if (Waits)
        C.implies(Class, C.fact(*S, Fact::Suspends));
      if (Role != LockRole::Scope)
        continue;
      C.implies(C.fact(*S, Fact::Suspends), Class);
      C.implies(C.fact(*S, Fact::SuspendsInAsyncForm), Class);
    }
  }
  if (!Classes.ClassOfCall.empty())
    Tracker(C, Classes).run();
}
