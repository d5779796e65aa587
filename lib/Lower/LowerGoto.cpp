//===- LowerGoto.cpp - Turns goto into labelled blocks and loops ----------===//
//
// A label that is jumped back to starts a loop, which runs to the end of its
// list. A jump forward leaves a block that ends at the label; Go forbids a
// declaration in between, so the block hides no variable. A jump forward into
// a loop goes to the loop's start, and is routed on from there by a variable.
//
// That nests one level for each label, and JavaScript engines parse only a few
// hundred. So a list with more labels becomes a switch in a loop.
//
//===----------------------------------------------------------------------===//

#include "FunctionLowering.h"
#include "llvm/ADT/MapVector.h"
#include <map>
#include <set>

using namespace goscript;
using namespace goscript::lowering;

void FunctionLowering::gotoStmt(const GotoTarget &To) {
  if (To.Router)
    emit(B.set(B.local(To.Router), B.integer(B.IntTy, To.Route)));
  emit(B.labelled(To.Jump, To.Target));
}

static constexpr unsigned MaxNestedLabels = 200;

/// Removes the `fallthrough` that ends a list, which has to stay last in its
/// clause when a loop is put around the list.
static Node *takeFallthrough(std::vector<Node *> &List) {
  auto Last = llvm::find_if(llvm::reverse(List),
                            [](const Node *N) { return !N->is(Op::Comment); });
  if (Last == List.rend() || !(*Last)->is(Op::Fallthrough))
    return nullptr;
  Node *Fallthrough = *Last;
  llvm::erase(List, Fallthrough);
  return Fallthrough;
}

namespace {
/// Lets a state use the variables that earlier states declare. Each time that a
/// declaration runs it makes a new variable, so a pointer outside the loop
/// holds the latest. A state copies that pointer on entry, for its function
/// literals.
class SharedVariables {
public:
  explicit SharedVariables(ir::Builder &B) : B(B) {}

  /// Takes the states in order. Returns the statements that start this one.
  std::vector<Node *> reachFrom(ArrayRef<Node *> State) {
    Copies.clear();
    for (Node *Statement : State)
      redirect(Statement);
    for (Node *Statement : State)
      for (Local *Var : declaredBy(Statement))
        Pointers[Var] = nullptr;
    std::vector<Node *> Entry;
    for (auto [Var, Copy] : Copies)
      Entry.push_back(B.let(Copy, B.local(Pointers[Var])));
    return Entry;
  }

  /// The state, setting the pointers that later states read.
  Node *publishing(ArrayRef<Node *> State, std::vector<Node *> &Outside) {
    std::vector<Node *> Body;
    for (Node *Statement : State) {
      Body.push_back(Statement);
      for (Local *Var : declaredBy(Statement))
        if (Local *Pointer = Pointers.lookup(Var)) {
          Outside.push_back(B.let(Pointer, B.zero(Pointer->Ty)));
          Body.push_back(B.set(B.local(Pointer), B.addressOf(B.local(Var))));
        }
    }
    return B.block(Body);
  }

private:
  static SmallVector<Local *, 2> declaredBy(const Node *Statement) {
    SmallVector<Local *, 2> Vars;
    if (Statement->is(Op::Let))
      Vars.push_back(Statement->Var);
    else if (Statement->is(Op::Unpack))
      for (const Node *Target : Statement->Ops)
        if (Target->is(Op::Def))
          Vars.push_back(Target->Var);
    return Vars;
  }

  Local *pointerTo(const Local *Var) {
    return B.M.makeLocal(Var->Owner, Var->Name, B.M.Types.pointer(Var->Ty));
  }

  bool isShared(const Node *N) const {
    return N->is(Op::LocalRef) && Pointers.contains(N->Var);
  }

  Node *address(Local *Var) {
    if (!Pointers[Var])
      Pointers[Var] = pointerTo(Var);
    if (!Copies.contains(Var))
      Copies[Var] = pointerTo(Var);
    return B.local(Copies[Var]);
  }

  void redirect(Node *Code) {
    ir::walk(Code, [&](Node *N) {
      B.Loc = N->Loc;
      if (N->is(Op::FuncLit))
        redirect(N->Func->Body);
      else if (N->is(Op::AddrOf) && isShared(N->op(0)))
        *N = *address(N->op(0)->Var);
      else if (isShared(N))
        *N = *B.deref(address(N->Var));
      return true;
    });
  }

  ir::Builder &B;
  /// For each variable of an earlier state. Null until a later one uses it.
  DenseMap<Local *, Local *> Pointers;
  llvm::MapVector<Local *, Local *> Copies;
};
} // namespace

/// The position of the statement that holds \p Goto.
static unsigned positionOf(const ast::Stmt *Goto, ArrayRef<ast::Stmt *> List) {
  return llvm::partition_point(
             List, [&](const ast::Stmt *S) { return S->Loc <= Goto->Loc; }) -
         List.begin() - 1;
}

/// Returns false, having emitted nothing, if few of the labels are jumped to.
bool FunctionLowering::stateMachine(ArrayRef<ast::Stmt *> List,
                                    const LabelPositions &Labels) {
  SmallVector<std::pair<const ast::BranchStmt *, unsigned>> Jumps;
  std::set<unsigned> States;
  unsigned First = List.size();
  for (const ast::BranchStmt *Goto : Cur->Source->Facts.Gotos)
    if (auto To = Labels.find(Goto->Label->Obj); To != Labels.end()) {
      Jumps.emplace_back(Goto, To->second);
      States.insert(To->second);
      First = std::min({First, To->second, positionOf(Goto, List)});
    }
  if (States.size() <= MaxNestedLabels)
    return false;

  for (const ast::Stmt *S : List.take_front(First))
    commentedStmt(S);
  Local *State = temporary(B.IntTy, "state");
  Label *Dispatch = M.makeLabel("dispatch");
  for (auto [Goto, To] : Jumps)
    Gotos[Goto] = {Cur, Op::Continue, Dispatch, State, To};

  States.insert(First);
  SharedVariables Shared(B);
  std::vector<Nodes> Bodies;
  Node *Fallthrough = nullptr;
  for (auto It = States.begin(); It != States.end();) {
    unsigned Begin = *It++, End = It == States.end() ? List.size() : *It;
    Nodes Body = capture([&] {
      for (const ast::Stmt *S : List.slice(Begin, End - Begin))
        commentedStmt(S);
    });
    if (End == List.size())
      Fallthrough = takeFallthrough(Body);
    else
      Body.push_back(B.stmt(Op::Fallthrough));
    llvm::append_range(Bodies.emplace_back(Shared.reachFrom(Body)), Body);
  }

  B.Loc = List[First]->Loc;
  Nodes Cases{B.local(State)};
  for (auto [Begin, Body] : llvm::zip(States, Bodies))
    Cases.push_back(B.stmt(
        Op::Case, {B.integer(B.IntTy, Begin), Shared.publishing(Body, *Out)}));
  Node *Step =
      B.block({B.stmt(Op::Switch, Cases), B.labelled(Op::Break, Dispatch)});
  emit(B.let(State, B.integer(B.IntTy, First)));
  emit(B.labelled(Op::Loop, Dispatch, {B.none(), Step, B.block({})}));
  if (Fallthrough)
    emit(Fallthrough);
  return true;
}

void FunctionLowering::statementsWithGotos(ArrayRef<ast::Stmt *> List) {
  // Statements are known by their position in the list.
  LabelPositions Positions;
  for (auto [I, S] : llvm::enumerate(List))
    for (const auto *L = dyn_cast<ast::LabeledStmt>(S); L;
         L = dyn_cast<ast::LabeledStmt>(L->Body))
      if (L->Label->Obj)
        Positions[L->Label->Obj] = I;
  if (Positions.empty()) {
    for (const ast::Stmt *S : List)
      commentedStmt(S);
    return;
  }
  if (Positions.size() > MaxNestedLabels && stateMachine(List, Positions))
    return;

  auto NewLabel = [&](unsigned At) {
    return M.makeLabel(cast<ast::LabeledStmt>(List[At])->Label->Name);
  };

  struct Loop {
    Label *Target = nullptr;
    /// The labels further on that jumps are routed to from here.
    std::set<unsigned> Routes;
  };
  std::map<unsigned, Loop> Loops;
  SmallVector<std::pair<const ast::BranchStmt *, unsigned>> Forward;
  for (const ast::BranchStmt *Goto : Cur->Source->Facts.Gotos) {
    auto Found = Positions.find(Goto->Label->Obj);
    if (Found == Positions.end())
      continue;
    unsigned To = Found->second;
    if (Goto->Loc < List[To]->Loc) {
      Forward.emplace_back(Goto, To);
      continue;
    }
    Label *&Target = Loops[To].Target;
    if (!Target)
      Target = NewLabel(To);
    Gotos[Goto] = {Cur, Op::Continue, Target};
  }

  // Blocks, by the statement that they end before.
  struct Span {
    unsigned Start;
    Label *Target;
  };
  std::map<unsigned, Span> Blocks;
  // Where a jump stops first: at its label, or at a loop on the way.
  auto NextStop = [&](unsigned From, unsigned To) {
    auto Next = Loops.upper_bound(From);
    return Next == Loops.end() ? To : std::min(Next->first, To);
  };
  Local *Router = nullptr;
  for (auto [Goto, To] : Forward) {
    unsigned From = positionOf(Goto, List), First = NextStop(From, To);
    for (unsigned Stop = First; From != To;
         From = Stop, Stop = NextStop(Stop, To)) {
      Span &Block =
          Blocks.try_emplace(Stop, Span{From, NewLabel(Stop)}).first->second;
      Block.Start = std::min(Block.Start, From);
      if (Stop != To)
        Loops[Stop].Routes.insert(To);
    }
    if (First != To && !Router) {
      Router = temporary(B.IntTy, "route");
      emit(B.let(Router, B.integer(B.IntTy, 0)));
    }
    Gotos[Goto] = {Cur, Op::Break, Blocks.at(First).Target,
                   First == To ? nullptr : Router, To};
  }
  // A block that starts inside an earlier one must contain all of it.
  for (auto Outer = Blocks.begin(); Outer != Blocks.end(); ++Outer)
    for (auto Inner = std::make_reverse_iterator(Outer);
         Inner != Blocks.rend() && Inner->first > Outer->second.Start; ++Inner)
      Outer->second.Start = std::min(Outer->second.Start, Inner->second.Start);

  // Emits the statements from Begin to End, with the blocks that end by Limit.
  auto EmitRange = [&](auto &Recurse, unsigned Begin, unsigned End,
                       unsigned Limit) -> void {
    for (unsigned I = Begin; I != End;) {
      auto Candidates = llvm::reverse(llvm::make_range(
          Blocks.upper_bound(I), Blocks.upper_bound(I == Begin ? Limit : End)));
      auto Widest = llvm::find_if(Candidates, [&](const auto &Block) {
        return Block.second.Start == I;
      });
      if (Widest != Candidates.end()) {
        unsigned Stop = Widest->first;
        emitLabelled(Widest->second.Target,
                     capture([&] { Recurse(Recurse, I, Stop, Stop - 1); }));
        I = Stop;
        continue;
      }
      if (auto Head = Loops.find(I); Head != Loops.end())
        for (unsigned To : Head->second.Routes) {
          unsigned Stop = NextStop(I, To);
          Node *Routed = B.expr(Op::Eq, B.BoolTy,
                                {B.local(Router), B.integer(B.IntTy, To)});
          emit(B.ifThen(Routed, block([&] {
                          gotoStmt({Cur, Op::Break, Blocks.at(Stop).Target,
                                    Stop == To ? Router : nullptr, 0});
                        })));
        }
      commentedStmt(List[I++]);
    }
  };
  auto EmitFrom = [&](auto &Recurse, unsigned Begin, auto Next) -> void {
    unsigned End = Next == Loops.end() ? List.size() : Next->first;
    EmitRange(EmitRange, Begin, End, End);
    if (Next == Loops.end())
      return;
    B.Loc = List[End]->Loc;
    Label *Target = Next->second.Target;
    Nodes Body = capture([&] { Recurse(Recurse, End, std::next(Next)); });
    Node *Fallthrough = takeFallthrough(Body);
    Body.push_back(B.labelled(Op::Break, Target));
    emit(B.labelled(Op::Loop, Target, {B.none(), B.block(Body), B.block({})}));
    if (Fallthrough)
      emit(Fallthrough);
  };
  EmitFrom(EmitFrom, 0, Loops.begin());
}
