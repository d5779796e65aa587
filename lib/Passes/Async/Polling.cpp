//===- Polling.cpp - Finds the loops that wait without blocking -----------===//
//
// Nothing pre-empts a goroutine, so a loop that spins until another one acts
// would never end. Such a loop has to yield, which makes its function async.
// The standard library has none.
//
//===----------------------------------------------------------------------===//

#include "Coloring.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

namespace {

class PollFinder {
public:
  explicit PollFinder(CallGraph &G);

  void findIn(Function *F);

private:
  bool spins(Node *Loop);
  /// Whether it looks at something that another goroutine or a timer changes.
  bool observes(Node *Tree, unsigned Depth);
  bool isObserver(Function *F, unsigned Depth);

  CallGraph &G;
  DenseMap<const Node *, const Site *> IndirectCalls;
  DenseMap<std::pair<Function *, unsigned>, bool> Observers;
};

} // namespace

/// How many calls deep a loop's test is followed.
static constexpr unsigned MaxDepth = 3;

static bool contains(Node *Tree, function_ref<bool(Node *)> Matches) {
  bool Found = false;
  walk(Tree, [&](Node *N) { return !(Found = Found || Matches(N)); });
  return Found;
}

static bool isIn(const Function *F, StringRef Path) {
  return F->Home->Pkg->Path == Path;
}

static bool isUsers(const Function *F) {
  return !F->Home->Pkg->Standard || F->Home->Pkg->Requested;
}

static bool callsAtomic(const Node *N) {
  return N->is(Op::Call) && isIn(N->Func, "sync/atomic");
}

/// The `default` of a select, if it has one.
static Node *defaultOf(Node *N) {
  if (N->is(Op::Select))
    for (Node *Case : N->Ops)
      if (Case->is(Op::SelectDefault))
        return Case->op(0);
  return nullptr;
}

/// Whether each run of these statements reaches an operation that blocks.
static bool alwaysBlocks(Node *Block) {
  return llvm::any_of(Block->Ops, [](Node *S) {
    if (S->is(Op::Block))
      return alwaysBlocks(S);
    if (S->is(Op::Select))
      return !defaultOf(S);
    if (S->is(Op::Let) || S->is(Op::Unpack) || S->is(Op::Set))
      S = S->op(S->is(Op::Set));
    if (S->is(Op::Call))
      return S->Func->Symbol == "time.Sleep" ||
             S->Func->Symbol == "runtime.Gosched";
    return S->has(MaySuspend);
  });
}

/// Whether it is a select that lets the loop go on when nothing is ready.
static bool pollsChannels(Node *N, const Node *Loop) {
  Node *Default = defaultOf(N);
  return Default && !alwaysBlocks(Default) &&
         llvm::none_of(Default->Ops, [&](Node *S) {
           return S->is(Op::Return) || S->is(Op::Panic) ||
                  (S->is(Op::Break) && S->Target == Loop->Target);
         });
}

/// A swap of a value that was just loaded succeeds at once.
static bool retriesSwap(Node *N) {
  return callsAtomic(N) && N->Func->Name.starts_with("CompareAndSwap") &&
         N->Ops.size() == 3 && !N->op(1)->is(Op::Const) &&
         !N->op(1)->is(Op::Zero);
}

static bool canEnd(Node *Loop) {
  llvm::SmallPtrSet<const Label *, 8> Inside;
  return !Loop->op(0)->is(Op::None) || contains(Loop->op(1), [&](Node *N) {
    if (N->is(Op::Break))
      return !Inside.contains(N->Target);
    if (N->is(Op::Continue))
      return !Inside.contains(N->Target) && N->Target != Loop->Target;
    if (info(N->Kind).Holds == Payload::Label)
      Inside.insert(N->Target);
    return N->is(Op::Return) || N->is(Op::Panic);
  });
}

PollFinder::PollFinder(CallGraph &G) : G(G) {
  for (const Site &S : G.Sites)
    if (S.Callee != NoCell && isUsers(S.Frame->F))
      IndirectCalls[S.N] = &S;
}

bool PollFinder::isObserver(Function *F, unsigned Depth) {
  if (isIn(F, "sync/atomic") || lockRole(F) == LockRole::TryLock ||
      lockRole(F) == LockRole::Lock)
    return G.StartsGoroutines;
  if (Depth == MaxDepth || !F->Body || !(isUsers(F) || isIn(F, "context")))
    return false;
  // Only a function that answers a question can be what a loop waits on.
  const Type *Result = F->Sig->Result;
  if (Result->is(TypeKind::Tuple))
    Result = Result->Members.back();
  else if (Depth == 0 && (isError(Result) || Result->isInteger()))
    Result = nullptr;
  if (Result && !Result->is(TypeKind::Bool) && !isIn(F, "context"))
    return false;

  if (auto It = Observers.find({F, Depth}); It != Observers.end())
    return It->second;
  bool Observes = observes(F->Body, Depth + 1);
  return Observers[{F, Depth}] = Observes;
}

bool PollFinder::observes(Node *Tree, unsigned Depth) {
  return contains(Tree, [&](Node *N) {
    if (N->is(Op::Call))
      return isObserver(N->Func, Depth);
    if (const Site *S = N->has(Calls) ? IndirectCalls.lookup(N) : nullptr)
      for (ValueId V : G.Flow.values(S->Callee))
        if (FunctionInfo *Target = G.target(V, S->Asks))
          if (isObserver(Target->F, Depth))
            return true;
    return N->is(Op::ChanLen) || (Depth != 0 && defaultOf(N));
  });
}

bool PollFinder::spins(Node *Loop) {
  Node *Test = Loop->op(0), *Body = Loop->op(1);
  if (alwaysBlocks(Body))
    return false;
  if (contains(Body, [&](Node *N) { return pollsChannels(N, Loop); }))
    return true;
  if (G.StartsGoroutines && !canEnd(Loop))
    return true;
  if (contains(Loop, retriesSwap))
    return false;
  if (observes(Test, 0))
    return true;
  // A loop with a test of its own is taken to make progress by itself.
  Node *Flag = Test->is(Op::Not) ? Test->op(0) : Test;
  return (Flag->is(Op::None) || Flag->is(Op::Const) || Flag->has(Place)) &&
         observes(Body, 0);
}

void PollFinder::findIn(Function *F) {
  if (!isUsers(F))
    return;
  forEachFunction(F, [&](Function *Nested) {
    if (Nested->hasDirective("sync"))
      return;
    walk(Nested->Body, [&](Node *N) {
      if (N->is(Op::Loop) && spins(N))
        G.addSite(N, G.info(Nested));
      return N->has(Statement) || N->Ty->isVoid();
    });
  });
}

void async::findPollingLoops(CallGraph &G) {
  PollFinder Finder(G);
  for (Function *F : G.M.Functions)
    Finder.findIn(F);
}
