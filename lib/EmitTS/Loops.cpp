//===- Loops.cpp - Prints loops, switches, selects and their jumps --------===//

#include "FunctionPrinter.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

//--- Jumps --------------------------------------------------------------------

void FunctionPrinter::beginBreakable(const Node *N) {
  Here.Jumps.emplace_back().Owner = N;
}

/// Appends the statement, with a label if a jump has needed one.
void FunctionPrinter::endBreakable(StringRef Text) {
  Jump &J = Here.Jumps.back();
  Here.Flow.merge(J.AtExit);
  append(Here.Out, {J.Label, J.Label.empty() ? "" : ": ", Text, "\n"});
  Here.Jumps.pop_back();
}

void FunctionPrinter::jump(const Node *N) {
  bool IsBreak = N->is(Op::Break), IsNearest = true;
  for (Jump &J : llvm::reverse(Here.Jumps)) {
    bool IsBlock = J.Owner->is(Op::Block);
    if (J.Owner->Target != N->Target) {
      IsNearest &= IsBreak ? IsBlock : !isLoop(J.Owner);
      continue;
    }
    (IsBreak ? J.AtExit : J.AtPost).merge(Here.Flow);
    if (!IsBreak && J.ContinuesByBreak) {
      if (J.BodyLabel.empty())
        J.BodyLabel = Names.label("body");
      return line(cat({"break ", J.BodyLabel}));
    }
    StringRef Keyword = IsBreak ? "break" : "continue";
    if (IsNearest && !IsBlock)
      return line(Keyword);
    StringRef Hint = isLoop(J.Owner) ? "loop" : IsBlock ? "block" : "cases";
    if (J.Label.empty())
      J.Label = Names.label(N->Target->Name.empty() ? Hint : N->Target->Name);
    return line(cat({Keyword, " ", J.Label}));
  }
  llvm_unreachable("a jump to a statement that does not enclose it");
}

//--- Loops --------------------------------------------------------------------

/// How many statements at the start of the list are variables that the header
/// of the loop after them can declare.
size_t FunctionPrinter::loopHeaderSize(ArrayRef<Node *> List) const {
  constexpr size_t MaxVariables = 3;
  ArrayRef<Node *> Lets =
      List.take_front(MaxVariables).take_while([](const Node *N) {
        return N->is(Op::Let);
      });
  if (Lets.empty() || Lets.size() == List.size() ||
      !List[Lets.size()]->is(Op::Loop))
    return 0;
  const Local *First = Lets[0]->Var;
  bool IsSourceHeader = List.size() == Lets.size() + 1 && !First->Temporary &&
                        Uses.isAssigned(First);
  if (!IsSourceHeader && !mentions(List[Lets.size()]->op(2), First))
    return 0;
  for (const Node *Let : Lets) {
    const Local *Var = Let->Var;
    // JavaScript gives each iteration its own copy of a header's variables.
    if (!Var->Boxed && Uses.isCaptured(Var) && Uses.isAssigned(Var))
      return 0;
    if (anyNode(Let, [](const Node *N) { return N->is(Op::FuncLit); }) ||
        llvm::any_of(List.drop_front(Lets.size() + 1),
                     [&](const Node *N) { return mentions(N, Var); }))
      return 0;
  }
  return Lets.size();
}

void FunctionPrinter::loopWithHeader(ArrayRef<Node *> Code) {
  Names.enterScope(Code);
  std::string Init;
  for (const Node *Let : Code.drop_back()) {
    Here.CanHoist = false;
    append(Init, {Init.empty() ? "let " : ", ",
                  declarator(Let->Var, Let->op(0), expr(Let->op(0)))});
  }
  loop(Code.back(), Init);
  Names.leaveScope();
}

/// Appends the statements of a post block if each can be an expression.
static bool collectPost(const Node *N, const Usage &Uses,
                        SmallVectorImpl<const Node *> &Out) {
  if (isPlainBlock(N))
    return llvm::all_of(
        N->Ops, [&](const Node *S) { return collectPost(S, Uses, Out); });
  if (N->is(Op::Comment))
    return true;
  Out.push_back(N);
  if (N->is(Op::Let))
    return !N->Var->Boxed && !Uses.isCaptured(N->Var);
  return !N->has(Statement) || N->is(Op::Set) || N->is(Op::Rebind);
}

std::string FunctionPrinter::postClause(ArrayRef<const Node *> Post) {
  std::string Text;
  for (const Node *N : Post) {
    Here.CanHoist = false;
    Text += Text.empty() ? mark::Wrap : ", ";
    if (!N->is(Op::Let)) {
      Text += effect(N).Text;
      continue;
    }
    StringRef Name = Names.temporary();
    Names.bind(N->Var, Name);
    append(Here.Pending, {"let ", Name, Types.annotation(N->Var->Ty), "\n"});
    append(Text, {Name, " = ", expr(N->op(0)).Text});
  }
  return Text;
}

void FunctionPrinter::loop(const Node *N, StringRef Init) {
  const Node *Condition = N->op(0), *Body = N->op(1), *PostBlock = N->op(2);
  SmallVector<const Node *> Post;
  bool PostFits = collectPost(PostBlock, Uses, Post);
  Here.CanHoist = false;
  enterLoop(N);
  beginBreakable(N);
  Here.Jumps.back().ContinuesByBreak = !PostFits;

  std::string Test, Step, Text;
  if (!Condition->is(Op::None)) {
    FlowState WhenFalse;
    Test = test(Condition, WhenFalse).Text;
    Here.Jumps.back().AtExit = std::move(WhenFalse);
  }
  if (PostFits) {
    Text = body(Body);
    Here.Flow.merge(Here.Jumps.back().AtPost);
    Step = postClause(Post);
  } else {
    Text = braces(scoped(N, [&] {
      std::string Inner = body(Body);
      const Jump &J = Here.Jumps.back();
      line(cat({J.BodyLabel, J.BodyLabel.empty() ? "" : ": ", Inner}));
      Here.Flow.merge(J.AtPost);
      contents(PostBlock);
    }));
  }
  --Here.LoopDepth;
  Here.Flow = FlowState::unreachable();
  if (Init.empty() && Step.empty() && !Test.empty())
    return endBreakable(cat({"while (", Test, ") ", Text}));
  endBreakable(cat({"for (", Init, ";", Test.empty() ? "" : mark::Wrap, Test,
                    ";", Step, ") ", Text}));
}

void FunctionPrinter::rangeMap(const Node *N) {
  const Node *Key = N->op(1), *Value = N->op(2), *Body = N->op(3);
  bool HasKey = Key->is(Op::Def), HasValue = Value->is(Op::Def);
  Code Items = call(!HasValue ? "$.mapKeys"
                    : HasKey  ? "$.mapEntries"
                              : "$.mapValues",
                    widened(N->op(0), expr(N->op(0))));
  enterLoop(N);
  beginBreakable(N);
  Here.Jumps.back().AtExit = Here.Flow;

  StringRef Keyword = "const ";
  SmallVector<std::string, 2> Targets;
  std::string Text = braces(scoped(N, [&] {
    for (const Node *Def : {Key, Value}) {
      if (!Def->is(Op::Def))
        continue;
      Targets.push_back(target(Def->Var, true, Here.Out));
      if (keyword(Def->Var) != Keyword && Keyword == "const ")
        Keyword = "let ";
    }
    contents(Body);
  }));
  --Here.LoopDepth;
  Here.Flow = FlowState::unreachable();
  if (Targets.empty())
    Targets.push_back(Names.temporary().str());
  endBreakable(cat({"for (", Keyword,
                    Targets.size() == 2 ? pattern(Targets) : Targets[0], " of ",
                    Items.Text, ") ", Text}));
}

//--- Switch and select --------------------------------------------------------

/// Leaves the flow as it is where the clause falls into the next.
std::string FunctionPrinter::clause(const Node *Case, bool IsLast,
                                    function_ref<void()> Bind) {
  const Node *Block = Case->Ops.back();
  bool NeedsBraces = false;
  std::string Text = scoped(Case, [&] {
    if (Bind)
      Bind();
    contents(Block);
    NeedsBraces = Names.scopeHasVariables();
    if (IsLast || !Here.Flow.isReachable())
      return;
    if (fallsThrough(Block)) {
      Here.Out += "// falls through\n";
      return;
    }
    if (StringRef(Here.Out).ends_with("\n\n"))
      Here.Out.pop_back();
    line("break");
    Here.Jumps.back().AtExit.merge(
        std::exchange(Here.Flow, FlowState::unreachable()));
  });
  if (NeedsBraces)
    return cat({" ", braces(Text), "\n"});
  return cat({mark::Indent, "\n", Text, mark::Dedent});
}

void FunctionPrinter::switchStatement(const Node *N) {
  Code Tag = widened(N->op(0), compared(N->op(0)));
  beginBreakable(N);
  FlowState Entry = std::exchange(Here.Flow, FlowState::unreachable());
  bool HasDefault = false;
  std::string Text;
  for (const Node *Case : N->Ops.drop_front()) {
    FlowState Chosen = Entry;
    llvm::ListSeparator NewLine("\n");
    for (const Node *Value : Case->Ops.drop_back())
      append(Text, {NewLine, "case ", expr(Value).Text, ":"});
    if (Case->Ops.size() == 1) {
      HasDefault = true;
      Text += "default:";
    } else if (Typed) {
      Chosen.narrow(Tag.Text);
    }
    Here.Flow.merge(Chosen);
    Text += clause(Case, Case == N->Ops.back());
  }
  if (!HasDefault)
    Here.Flow.merge(Entry);
  endBreakable(cat({"switch (", Tag.Text, ") ", braces(Text)}));
}

static bool bindsResult(const Node *Case) {
  return Case->is(Op::SelectRecv) &&
         (Case->op(1)->is(Op::Def) || Case->op(2)->is(Op::Def));
}

/// One operation for each case but the default. Those that are read afterwards
/// are constants.
SmallVector<Code, 4> FunctionPrinter::selectOperations(const Node *N) {
  bool OrderMatters = llvm::any_of(N->Ops, [](const Node *Case) {
    return llvm::any_of(Case->Ops.drop_back(), mayWrite);
  });
  SmallVector<Code, 4> Operations;
  for (const Node *Case : N->Ops) {
    if (Case->is(Op::SelectDefault))
      continue;
    Here.CanHoist = false;
    const Node *Channel = Case->op(0);
    Code Operation = Case->is(Op::SelectSend)
                         ? call("$.onSend", {expr(Channel), expr(Case->op(1))})
                         : call("$.onRecv", widened(Channel, expr(Channel)));
    if (bindsResult(Case) || OrderMatters) {
      StringRef Name = Names.temporary();
      bool Annotated = Typed && isLoopCarried(Channel);
      append(
          Here.Pending,
          {"const ", Name,
           Annotated ? ": $.ChanOp" + Types.arguments(Channel->Ty->Elem) : "",
           " = ", Operation.Text, "\n"});
      Operation = Name.str();
    }
    Operations.push_back(std::move(Operation));
  }
  return Operations;
}

void FunctionPrinter::select(const Node *N) {
  SmallVector<Code, 4> Operations = selectOperations(N);
  bool HasDefault = Operations.size() != N->Ops.size();
  Code Choice = call(!HasDefault           ? "$.select"
                     : N->marked(Suspends) ? "$.pollSelect"
                                           : "$.trySelect",
                     arrayLiteral(Operations));
  if (N->marked(Suspends))
    Choice = binary(std::move(Choice), "??", "await $.wait()");
  if (N->Ops.empty())
    return line(Choice.Text);

  beginBreakable(N);
  FlowState Entry = Here.Flow;
  std::string Text;
  size_t Index = 0;
  for (const Node *Case : N->Ops) {
    bool IsLast = Case == N->Ops.back(),
         IsDefault = Case->is(Op::SelectDefault);
    // A `default` tells TypeScript that some clause always runs.
    Text += IsDefault || (IsLast && !HasDefault)
                ? "default:"
                : cat({"case ", llvm::utostr(Index), ":"});
    Here.Flow = Entry;
    Text += clause(Case, IsLast, [&] {
      if (!bindsResult(Case))
        return;
      for (auto [Def, Key] :
           {std::pair(Case->op(1), "value"), std::pair(Case->op(2), "ok")})
        if (Def->is(Op::Def))
          line(declaration(Def->Var, nullptr, member(Operations[Index], Key)));
    });
    Index += !IsDefault;
  }
  endBreakable(cat({"switch (", Choice.Text, ") ", braces(Text)}));
}
