//===- SplitResults.cpp - Returns several results without an array --------===//
//
// V8 allocates the array of a function with two `return`s even where it inlines
// the call. So a hot function returns one result, and leaves each other in a
// global of its own, which the caller reads at once. Only what is cheap to
// store goes there: V8 has to record each pointer from an old object to a new
// one.
//
//===----------------------------------------------------------------------===//

#include "Async/CallGraph.h"
#include "Heat.h"
#include "RuntimeCalls.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

class ResultSplitter {
public:
  explicit ResultSplitter(Module &M) : M(M), B(M) {}

  void run();

private:
  /// A global for each result, but null for the one that is returned.
  using Slots = SmallVector<Global *, 3>;
  using Statements = SmallVector<Node *, 16>;

  void survey(Node *N, const Function *In, bool IsStatement);
  void split(Function *F);
  const Slots *slotsOf(const Function *F) const {
    auto It = Split.find(F);
    return It == Split.end() ? nullptr : &It->second;
  }
  const Slots *slotsOf(const Node *N) const {
    return N->is(Op::Call) ? slotsOf(N->Func) : nullptr;
  }
  void rewrite(Node *N);
  void unpack(Node *Tuple, ArrayRef<Node *> Targets, Statements &Out);
  void giveResults(Node *Return, Statements &Out);

  Module &M;
  RuntimeBuilder B;
  llvm::DenseSet<const Function *> Fixed;
  DenseMap<const Function *, Slots> Split;
};

} // namespace

/// An error is nearly always nil.
static bool isCheapToStore(const Type *T) {
  return T->is(TypeKind::Bool) || T->isWord() || T->isFloat() ||
         (T->isInteger() && T->bits() <= 32) || async::isError(T);
}

/// People read their own code. There, one `return` needs no help from this
/// pass, and what can fail is seldom so quick that an array matters.
static bool isWorthSplitting(const Function *F) {
  if (F->Home->Pkg->Standard)
    return true;
  unsigned Returns = 0;
  walk(F->Body, [&](Node *N) { return Returns += N->is(Op::Return), true; });
  return Returns > 1 && llvm::none_of(F->Sig->Result->Members, async::isError);
}

static bool unlocks(const Node *N) {
  return N->is(Op::Call) && N->Func->Home &&
         N->Func->Home->Pkg->Path == "sync" && N->Func->hasDirective("unlock");
}

void ResultSplitter::survey(Node *N, const Function *In, bool IsStatement) {
  if (N->is(Op::FuncRef) || (N->is(Op::Call) && !IsStatement))
    Fixed.insert(N->Func);
  // A deferred call could overwrite the globals, unless it only unlocks. In the
  // body of a loop over a function, it belongs to a function around that.
  if (N->is(Op::Defer) && !unlocks(N->op(0)))
    Fixed.insert(outermost(In));
  bool TakesResults =
      N->is(Op::Block) || N->is(Op::Unpack) || N->is(Op::Return);
  for (Node *Operand : N->Ops)
    survey(Operand, In, TakesResults);
}

void ResultSplitter::split(Function *F) {
  static constexpr StringRef Ordinals[] = {"first", "second", "third",
                                           "fourth"};
  ArrayRef<const Type *> Results = F->Sig->Result->Members;
  if (Results.size() > std::size(Ordinals) ||
      llvm::count_if(Results, std::not_fn(isCheapToStore)) > 1)
    return;
  size_t Returned =
      llvm::find_if_not(Results, isCheapToStore) - Results.begin();
  if (Returned == Results.size())
    Returned = 0;
  Slots &Globals = Split[F];
  for (auto [I, T] : llvm::enumerate(Results))
    Globals.push_back(I == Returned
                          ? nullptr
                          : M.addGlobal((F->Symbol + "$" + Ordinals[I]).str(),
                                        (F->Name + "$" + Ordinals[I]).str(),
                                        F->Home, T));
  for (Global *G : Globals)
    if (G) {
      G->Loc = F->Loc;
      G->Scratch = true;
    }
  F->Sig = M.Types.func(F->Sig->Members, Results[Returned], F->Sig->Variadic);
}

void ResultSplitter::unpack(Node *Tuple, ArrayRef<Node *> Targets,
                            Statements &Out) {
  const Slots *Globals = slotsOf(Tuple);
  if (!Globals) {
    SmallVector<Node *, 4> Operands{Tuple};
    llvm::append_range(Operands, Targets);
    return Out.push_back(B.stmt(Op::Unpack, Operands));
  }
  Tuple->Ty = Tuple->Func->Sig->Result;
  size_t Call = Out.size();
  Out.push_back(Tuple);
  for (auto [Target, Slot] : llvm::zip(Targets, *Globals)) {
    if (!Target->is(Op::Def))
      continue;
    if (Slot)
      Out.push_back(B.let(Target->Var, B.global(Slot)));
    else
      Out[Call] = B.let(Target->Var, Tuple);
  }
}

static bool hasCall(Node *Tree) {
  bool Found = false;
  walk(Tree, [&](Node *N) {
    return !(Found |= N->has(Calls) || N->has(MaySuspend));
  });
  return Found;
}

void ResultSplitter::giveResults(Node *Return, Statements &Out) {
  Node *Tuple = Return->op(0);
  SmallVector<Node *, 4> Values(Tuple->Ops);
  if (!Tuple->is(Op::TupleMake)) {
    SmallVector<Node *, 4> Targets;
    Values.clear();
    for (const Type *T : Tuple->Ty->Members) {
      Targets.push_back(B.def(B.temporary(T)));
      Values.push_back(B.owned(B.local(Targets.back()->Var)));
    }
    unpack(Tuple, Targets, Out);
  }
  const Slots *Globals = slotsOf(B.Owner);
  if (!Globals) {
    Return->Ops[0] = B.expr(Op::TupleMake, B.Owner->Sig->Result, Values);
    return;
  }

  // The returned value is evaluated last, and a call in it could overwrite the
  // globals.
  size_t Returned = llvm::find(*Globals, nullptr) - Globals->begin();
  bool OrderMatters =
      llvm::any_of(Values, hasCall) ||
      llvm::any_of(llvm::drop_begin(Values, Returned + 1),
                   [](const Node *N) { return !N->Ops.empty(); });
  if (OrderMatters)
    for (Node *&Value : Values) {
      Local *Temporary = B.temporary(Value->Ty);
      Out.push_back(B.let(Temporary, Value));
      Value = B.owned(B.local(Temporary));
    }
  for (auto [Value, Slot] : llvm::zip(Values, *Globals))
    if (Slot)
      Out.push_back(B.set(B.global(Slot), Value));
  Return->Ops[0] = Values[Returned];
}

void ResultSplitter::rewrite(Node *N) {
  for (Node *Operand : N->Ops)
    rewrite(Operand);
  if (!N->is(Op::Block))
    return;
  Statements Out;
  for (Node *Each : N->Ops) {
    B.Loc = Each->Loc;
    if (Each->is(Op::Unpack) && slotsOf(Each->op(0))) {
      unpack(Each->op(0), Each->Ops.drop_front(), Out);
      continue;
    }
    if (slotsOf(Each))
      Each->Ty = Each->Func->Sig->Result;
    else if (Each->is(Op::Return) && !Each->Ops.empty() &&
             Each->op(0)->Ty->is(TypeKind::Tuple) &&
             (slotsOf(B.Owner) || slotsOf(Each->op(0))))
      giveResults(Each, Out);
    Out.push_back(Each);
  }
  if (!llvm::equal(Out, N->Ops))
    M.setOperands(N, Out);
}

void ResultSplitter::run() {
  forEachFunction(M, [&](Function *F) { survey(F->Body, F, false); });
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      Fixed.insert(Entry.Func);
  FunctionSet Hot = findHotFunctions(M);
  for (Function *F : M.Functions)
    if (F->Sig->Result->is(TypeKind::Tuple) && Hot.contains(F) &&
        !Fixed.contains(F) &&
        !(F->Flags & (Exported | Hook | Async | Wrapper)) &&
        isWorthSplitting(F))
      split(F);
  if (Split.empty())
    return;
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    rewrite(F->Body);
  });
}

void ir::splitResults(Module &M, PassContext &) { ResultSplitter(M).run(); }
