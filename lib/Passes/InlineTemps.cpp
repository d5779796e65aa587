//===- InlineTemps.cpp - Puts expressions back together -------------------===//
//
// Lower fixes the order of evaluation by giving calls temporaries of their own.
// This pass removes each temporary whose removal nothing can observe.
//
// It takes the statements of a block in order. One scan of a statement notes,
// for each temporary used there, what is evaluated before it. Then the `let`s
// before the statement move into it, last first, if they commute with that.
//
//===----------------------------------------------------------------------===//

#include "NonNilFacts.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// How many other statements a value may move past. It keeps the pass linear.
static constexpr unsigned MaxCrossings = 8;
/// A longer string constant is not repeated at several uses.
static constexpr size_t MaxRepeatedString = 40;

static Node *skipCopy(Node *N) { return N->is(Op::Copy) ? N->op(0) : N; }

static bool isLocal(const Node *N, const Local *Var) {
  return N->is(Op::LocalRef) && N->Var == Var;
}

static bool mentionsAny(Node *N, ArrayRef<const Local *> Vars) {
  bool Found = false;
  walk(N, [&](Node *Part) {
    Found |= Part->is(Op::LocalRef) && llvm::is_contained(Vars, Part->Var);
    return !Found;
  });
  return Found;
}

/// The only statement of a block, if it is of that kind.
static Node *soleStatement(Node *Block, Op Kind) {
  return Block->Ops.size() == 1 && Block->op(0)->is(Kind) ? Block->op(0)
                                                          : nullptr;
}

/// Whether evaluating the value starts by reading the place.
static bool startsWith(const Node *Value, const Node *Place) {
  while (!isSamePlace(Value, Place) && !Value->Ops.empty())
    Value = Value->op(0);
  return isSamePlace(Value, Place);
}

/// Whether a nil dereference after these effects is the first visible event.
static bool isQuiet(const Effects &E) { return !E.Writes && !E.OtherPanic; }

namespace {

/// A statement that has been processed.
struct Done {
  Node *Statement;
  Effects E;
};

/// A temporary that is still there.
struct Declaration {
  const Node *Scope;
  SmallVector<Node *, 2> Mentions; ///< Its `let` or `def`, and uses so far.
};

/// Where a temporary has its only use.
struct Site {
  Node **Slot;
  Effects Before;
  unsigned Order;
};

/// What a scan learns about the operands that one statement evaluates itself.
struct Scan {
  Effects E;
  llvm::SmallDenseMap<const Local *, Site, 4> Sites;
  SmallVector<Node *, 4> Nested; ///< Blocks and function literals.
  /// The statement may move, so it shows that a pointer is not nil only if
  /// nothing visible comes before the check.
  bool Movable = false;
};

/// How a scan reaches an operand.
enum ScanMode : uint8_t {
  Value = 0,
  Located = 1 << 0, ///< A place that is not read.
  Fixed = 1 << 1,   ///< Not evaluated exactly once, there and then.
};

class TempInliner {
public:
  explicit TempInliner(Module &M) : B(M), Analysis(M), NonNil(Uses) {}
  void run(Function *F);

private:
  using Statements = SmallVectorImpl<Done>;

  bool isFixedTemporary(const Local *Var) const {
    return Var->Temporary && Uses[Var].neverChanges();
  }
  bool isSingleUse(const Local *Var) const {
    return isFixedTemporary(Var) && Uses[Var].NumReads == 1;
  }
  auto isShared() const {
    return [this](const Local *Var) { return Uses[Var].isShared(); };
  }

  void processFunction(Function *F);
  void processBlock(Node *Block);
  void processStatement(Node *S, Node *Block, Statements &Out);
  void processNested(Node *S, const Scan &State);

  void scan(Node *&N, Scan &State, unsigned Mode);
  void scanOperands(Node *N, Scan &State, unsigned Mode);
  void scanNilCheck(Node *Pointer, Scan &State);
  void scanTargets(Node *N, Node *Scope);
  Effects moveIn(Node *User, Scan &State, Statements &Out);

  bool forward(Node *Let);
  bool rename(Node *Let, Node *Block);
  bool refoldLogic(Node *If, Statements &Out);
  void refoldReturn(Node *Return, Statements &Out);
  void refoldLoop(Node *Loop);

  Builder B;
  EffectAnalysis Analysis;
  LocalUses Uses;
  NonNilFacts NonNil;
  DenseMap<const Local *, const Node *> Forwarded;
  DenseMap<const Local *, Declaration> Declarations;
  llvm::DenseSet<const Node *> RebuiltTests; ///< Each `if` that took a value.
};

} // namespace

void TempInliner::run(Function *F) {
  InFunction Working(F->Symbol);
  Uses.analyze(F);
  Forwarded.clear();
  Declarations.clear();
  RebuiltTests.clear();
  processFunction(F);
}

//===--- Scanning a statement ---------------------------------------------===//

void TempInliner::scanNilCheck(Node *Pointer, Scan &State) {
  if (NonNil.holds(Pointer))
    return;
  if (!State.Movable || isQuiet(State.E))
    NonNil.add(Pointer);
  State.E.NilPanic = true;
}

/// Drops unused targets, and notes the others.
void TempInliner::scanTargets(Node *N, Node *Scope) {
  for (Node *&Target : N->Ops) {
    if (!Target->is(Op::Def) || !isFixedTemporary(Target->Var))
      continue;
    if (Uses[Target->Var].NumReads)
      Declarations[Target->Var] = {Scope, {Target}};
    else
      Target = B.none();
  }
}

void TempInliner::scanOperands(Node *N, Scan &State, unsigned Mode) {
  unsigned Inherited = Mode & Fixed;
  size_t Known = NonNil.size();
  switch (N->Kind) {
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::Cond:
    scan(N->Ops[0], State, Inherited);
    Known = NonNil.size();
    for (Node *&Operand : N->Ops.drop_front()) {
      scan(Operand, State, Fixed);
      NonNil.truncate(Known);
    }
    return;
  case Op::Loop:
  case Op::Defer:
  case Op::Go:
    for (Node *&Operand : N->Ops)
      scan(Operand, State, Fixed);
    return NonNil.truncate(Known);
  case Op::RangeMap:
  case Op::SelectRecv:
    scanTargets(N, N->Ops.back());
    break;
  default:
    break;
  }

  unsigned FirstMode = Inherited | (locatesOperand(N) ? Located : 0);
  for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
    scan(Operand, State, I ? Inherited : FirstMode);
    // JavaScript looks a method up before it evaluates the arguments. Go does
    // so afterwards, so this shows nothing about the interface yet.
    if (I == 0 && N->is(Op::CallMethod) && !NonNil.holds(Operand))
      State.E.NilPanic = true;
  }
}

void TempInliner::scan(Node *&N, Scan &State, unsigned Mode) {
  if (N->is(Op::Block) || N->is(Op::FuncLit))
    return State.Nested.push_back(N);

  if (Node *Ref = skipCopy(N); Ref->is(Op::LocalRef)) {
    if (const Node *Source = Forwarded.lookup(Ref->Var)) {
      SourceLoc Loc = Ref->Loc;
      *Ref = *Source;
      Ref->Loc = Loc;
    }
    if (!Ref->is(Op::LocalRef))
      return;
    if (auto It = Declarations.find(Ref->Var); It != Declarations.end())
      It->second.Mentions.push_back(Ref);
    if (!(Mode & Fixed) && isSingleUse(Ref->Var))
      State.Sites.try_emplace(Ref->Var, Site{&N, State.E, State.Sites.size()});
    State.E |=
        Analysis.ofOperation(Ref, Mode & Located && Ref == N, isShared());
    return;
  }

  if (N->is(Op::Deref) && N->op(0)->is(Op::NilCheck))
    N->Ops[0] = N->op(0)->op(0);
  size_t NumSites = State.Sites.size();
  scanOperands(N, State, Mode);

  Effects Own = Analysis.ofOperation(N, Mode & Located, isShared());
  if (N->is(Op::Deref) || N->is(Op::NilCheck)) {
    // A site inside the operand would point into a node that is gone.
    if (N->is(Op::NilCheck) && NonNil.holds(N->op(0)) &&
        N->Ty == N->op(0)->Ty && State.Sites.size() == NumSites) {
      N = N->op(0);
      return;
    }
    scanNilCheck(N->op(0), State);
    Own.NilPanic = false;
  }
  State.E |= Own;
  if (N->is(Op::CallMethod) && !State.Movable)
    NonNil.add(N->op(0));
}

/// Moves the values of earlier `let`s to their sites, and returns their
/// effects.
Effects TempInliner::moveIn(Node *User, Scan &State, Statements &Out) {
  Effects Moved, Crossed;
  SmallVector<const Local *, MaxCrossings> Assigned;
  unsigned FirstFilled = ~0U;

  auto TryMove = [&](const Done &Let) {
    auto It = State.Sites.find(Let.Statement->Var);
    Node *Value = Let.Statement->op(0);
    if (It == State.Sites.end() || Value->Ty != It->first->Ty)
      return false;
    auto [Slot, Before, Order] = It->second;
    // In `x = append(x, y)`, the value has made the checks of the place.
    if (User->is(Op::Set) && Slot == &User->Ops[1] &&
        startsWith(Value, User->op(0)))
      Before.NilPanic = Before.OtherPanic = false;
    if (FirstFilled < Order)
      Before |= Moved;
    // After a recovered panic, results show whether they were assigned.
    if (!commute(Let.E, Before | Crossed) ||
        (!Assigned.empty() &&
         (Let.E.isVisible() || mentionsAny(Value, Assigned))))
      return false;
    FirstFilled = std::min(FirstFilled, Order);
    *Slot = Value;
    Moved |= Let.E;
    Declarations.erase(It->first);
    State.Sites.erase(It);
    return true;
  };

  unsigned Crossings = 0;
  for (size_t I = Out.size(); I-- && !State.Sites.empty();) {
    Node *S = Out[I].Statement;
    if (S->is(Op::Let) && TryMove(Out[I])) {
      Out.erase(Out.begin() + I);
      continue;
    }
    if (++Crossings > MaxCrossings ||
        !(S->is(Op::Let) || S->is(Op::Set) || S->is(Op::Unpack) ||
          S->is(Op::Comment) || !S->has(Statement)))
      break;
    Crossed |= Out[I].E;
    if (S->is(Op::Set))
      if (Node *Root = rootOf(S->op(0)); Root->is(Op::LocalRef))
        Assigned.push_back(Root->Var);
  }
  return Moved;
}

//===--- Rewrites of whole statements -------------------------------------===//

/// Has the uses of a temporary take the constant or the local that it copies.
bool TempInliner::forward(Node *Let) {
  Node *Source = skipCopy(Let->op(0));
  if (!isFixedTemporary(Let->Var) || Source->Ty != Let->Var->Ty)
    return false;
  const LocalUse &Temp = Uses[Let->Var];
  if (Source->is(Op::LocalRef)) {
    LocalUse &Original = Uses[Source->Var];
    if (!Original.isStableDuring(Temp))
      return false;
    Original.NumReads += Temp.NumReads - 1;
    Original.Captured |= Temp.Captured;
    if (auto It = Declarations.find(Source->Var); It != Declarations.end())
      It->second.Mentions.pop_back();
  } else if (Source->is(Op::Const)) {
    if (Temp.NumReads > 1 && Source->Value->Bytes.size() > MaxRepeatedString)
      return false;
  } else if (!Source->is(Op::FuncRef) &&
             (!Source->is(Op::Zero) || Source->Ty->isAggregate())) {
    return false;
  }
  Forwarded[Let->Var] = Source;
  return true;
}

/// For `let x = t` as the last use of t, makes t be x from the start.
bool TempInliner::rename(Node *Let, Node *Block) {
  Node *Source = skipCopy(Let->op(0));
  if (Let->Var->Temporary || !Source->is(Op::LocalRef) ||
      Source->Ty != Let->Var->Ty || !isFixedTemporary(Source->Var))
    return false;
  auto It = Declarations.find(Source->Var);
  const LocalUse &Temp = Uses[Source->Var];
  // Earlier uses were scanned as reads of something that no call can change.
  if (It == Declarations.end() || It->second.Scope != Block || Temp.Captured ||
      It->second.Mentions.size() != Temp.NumReads + 1 ||
      (Temp.NumReads > 1 && Uses[Let->Var].isShared()))
    return false;
  for (Node *Mention : It->second.Mentions)
    Mention->Var = Let->Var;
  return true;
}

/// Turns `let t = a; if (t) { t = b }` into `let t = a && b`, and so for `||`.
bool TempInliner::refoldLogic(Node *If, Statements &Out) {
  Node *Set = soleStatement(If->op(1), Op::Set);
  if (!Set || !If->op(2)->is(Op::None) || Out.empty() ||
      !Out.back().Statement->is(Op::Let))
    return false;
  Node *Let = Out.back().Statement, *Test = If->op(0), *Right = Set->op(1);
  Local *Var = Let->Var;
  bool IsOr = Test->is(Op::Not);
  if (!Var->Temporary || Uses[Var].isShared() || !isLocal(Set->op(0), Var) ||
      !isLocal(IsOr ? Test->op(0) : Test, Var) || mentionsAny(Right, Var))
    return false;

  B.Loc = If->Loc;
  Let->Ops[0] = B.expr(IsOr ? Op::LogicalOr : Op::LogicalAnd, Var->Ty,
                       {Let->op(0), Right});
  Out.back().E |= Analysis.ofTree(Right, isShared());
  LocalUse &Use = Uses[Var];
  --Use.NumReads;
  Declarations[Var].Mentions.truncate(1);
  Use.Stores.erase(Use.Stores.begin());
  return true;
}

/// Returns a call's results directly, in place of unpacking and packing them.
void TempInliner::refoldReturn(Node *Return, Statements &Out) {
  if (Return->Ops.empty() || !Return->op(0)->is(Op::TupleMake) || Out.empty())
    return;
  Node *Unpack = Out.back().Statement;
  if (!Unpack->is(Op::Unpack) || !Unpack->op(0)->has(Calls))
    return;
  ArrayRef<Node *> Targets = Unpack->Ops.drop_front();
  ArrayRef<Node *> Results = Return->op(0)->Ops;
  if (!std::equal(Targets.begin(), Targets.end(), Results.begin(),
                  Results.end(), [&](Node *Target, Node *Result) {
                    return Target->is(Op::Def) && isSingleUse(Target->Var) &&
                           isLocal(skipCopy(Result), Target->Var);
                  }))
    return;
  Return->Ops[0] = Unpack->op(0);
  Out.pop_back();
}

/// Gives a loop back the condition that needed statements.
void TempInliner::refoldLoop(Node *Loop) {
  Node *Body = Loop->op(1);
  if (!Loop->op(0)->is(Op::None) || Body->Ops.empty() ||
      !RebuiltTests.contains(Body->op(0)))
    return;
  Node *If = Body->op(0), *Break = soleStatement(If->op(1), Op::Break);
  if (!Break || Break->Target != Loop->Target || !If->op(2)->is(Op::None))
    return;
  B.Loc = If->op(0)->Loc;
  Loop->Ops[0] = B.negate(If->op(0));
  Body->Ops = Body->Ops.drop_front();
}

//===--- Blocks -----------------------------------------------------------===//

void TempInliner::processFunction(Function *F) {
  llvm::SaveAndRestore<const Function *> Enter(NonNil.Current, F);
  processBlock(F->Body);
}

void TempInliner::processNested(Node *S, const Scan &State) {
  for (Node *Part : State.Nested) {
    if (Part->is(Op::FuncLit)) {
      processFunction(Part->Func);
      continue;
    }
    size_t Known = NonNil.size();
    if (S->is(Op::If) || S->is(Op::Loop))
      NonNil.assume(S->op(0), S->is(Op::Loop) || Part == S->op(1));
    processBlock(Part);
    NonNil.truncate(Known);
  }
  if (S->is(Op::If) && !S->op(1)->Target && !S->op(1)->Ops.empty() &&
      S->op(1)->Ops.back()->has(Terminator))
    NonNil.assume(S->op(0), false);
}

void TempInliner::processStatement(Node *S, Node *Block, Statements &Out) {
  Scan State;
  State.Movable = S->is(Op::Let) && S->Var->Temporary;
  size_t Known = NonNil.size();
  scan(S, State, Value);
  if (S->is(Op::Let) && forward(S))
    return;

  size_t Before = Out.size();
  Effects Moved = moveIn(S, State, Out);
  if (State.Movable && !isQuiet(Moved))
    NonNil.truncate(Known);
  State.E |= Moved;
  if (S->is(Op::If) && Out.size() != Before)
    RebuiltTests.insert(S);
  processNested(S, State);

  switch (S->Kind) {
  case Op::Let:
    if (NonNil.holds(S->op(0)))
      NonNil.add(S->Var);
    if (rename(S, Block))
      return;
    if (isFixedTemporary(S->Var) && !Uses[S->Var].NumReads)
      S = S->op(0);
    else if (S->Var->Temporary)
      Declarations[S->Var] = {Block, {S}};
    break;
  case Op::Unpack:
    scanTargets(S, Block);
    break;
  case Op::If:
    if (refoldLogic(S, Out))
      return;
    break;
  case Op::Loop:
    refoldLoop(S);
    break;
  case Op::Return:
    refoldReturn(S, Out);
    break;
  default:
    break;
  }
  // A call stays even so, since it might not return.
  if (S->has(Statement) || S->has(Calls) || State.E.isVisible())
    Out.push_back({S, State.E});
}

void TempInliner::processBlock(Node *Block) {
  size_t Known = NonNil.size();
  SmallVector<Done, 8> Out;
  for (Node *S : Block->Ops)
    processStatement(S, Block, Out);
  Block->Ops = Block->Ops.take_front(Out.size());
  for (auto [Slot, Kept] : llvm::zip(Block->Ops, Out))
    Slot = Kept.Statement;
  NonNil.truncate(Known);
}

void ir::inlineTemps(Module &M, PassContext &) {
  // The rules here hold only while each variable has storage of its own.
  if (M.CopiesElided)
    return;
  TempInliner Inliner(M);
  for (Function *F : M.Functions)
    if (F->Body)
      Inliner.run(F);
}
