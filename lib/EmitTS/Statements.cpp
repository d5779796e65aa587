//===- Statements.cpp - Prints blocks, branches and simple statements -----===//

#include "FunctionPrinter.h"
#include "Literals.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

void FunctionPrinter::line(StringRef Text) {
  // Without the semicolon, these would continue the line before.
  if (StringRef("([`+-/").contains(mark::skipLocations(Text).front()))
    Here.Out += ';';
  append(Here.Out, {Text, "\n"});
}

/// Puts the temporaries that Print needs before the statement that it appends.
void FunctionPrinter::statement(SourceLoc Loc, function_ref<void()> Print) {
  std::string Outer = std::exchange(Here.Pending, {});
  size_t Start = Here.Out.size();
  Here.CanHoist = true;
  Here.Hoisted.clear();
  Print();
  if (Here.Out.size() > Start)
    Here.Out.insert(Start, Prog.locationMark(Loc) + Here.Pending);
  Here.Pending = std::move(Outer);
  Here.CanHoist = false;
  Here.Hoisted.clear();
}

void FunctionPrinter::statement(const Node *N) {
  if (N->is(Op::Comment))
    return comment(N);
  statement(N->Loc, [&] { dispatch(N); });
  if (N->has(Terminator) && !N->is(Op::Fallthrough))
    Here.Flow = FlowState::unreachable();
}

/// A block needs braces only to end the scope of the source's variables.
bool FunctionPrinter::needsBraces(const Node *Block) const {
  auto IsNamed = [](const Node *N) {
    return (N->is(Op::Let) || N->is(Op::Def)) && !N->Var->Temporary;
  };
  for (ArrayRef<Node *> Rest = Block->Ops; !Rest.empty();) {
    const Node *N = Rest[loopHeaderSize(Rest)];
    if (IsNamed(N) || (N->is(Op::Unpack) && llvm::any_of(N->Ops, IsNamed)))
      return true;
    Rest = Rest.drop_front(loopHeaderSize(Rest) + 1);
  }
  return false;
}

/// IsWhole says that no later statement can see the list's variables.
void FunctionPrinter::statements(ArrayRef<Node *> List, bool IsWhole) {
  while (!List.empty()) {
    if (size_t Size = tupleAssignmentSize(List)) {
      statement(List[0]->Loc, [&] { tupleAssignment(List); });
      List = List.drop_front(Size);
      continue;
    }
    size_t Header = IsWhole ? loopHeaderSize(List) : 0;
    ArrayRef<Node *> Group = List.take_front(Header + 1);
    List = List.drop_front(Header + 1);
    const Node *N = Group.back();
    if (Header)
      statement(N->Loc, [&] { loopWithHeader(Group); });
    else if (!N->is(Op::Block) || N->Target)
      statement(N);
    else if (!needsBraces(N) || (List.empty() && !Names.scopeHasVariables()))
      statements(N->Ops);
    else
      statement(N);
  }
}

std::string FunctionPrinter::scoped(const Node *Extent,
                                    function_ref<void()> Print) {
  std::string Outer = std::exchange(Here.Out, {});
  Names.enterScope(Extent);
  Print();
  Names.leaveScope();
  if (StringRef(Here.Out).ends_with("\n\n"))
    Here.Out.pop_back();
  return std::exchange(Here.Out, std::move(Outer));
}

void FunctionPrinter::contents(const Node *Block) {
  if (Block->Target)
    statement(Block);
  else
    statements(Block->Ops);
}

std::string FunctionPrinter::body(const Node *Block) {
  return braces(scoped(Block, [&] { contents(Block); }));
}

/// An expression whose value is not used.
Code FunctionPrinter::effect(const Node *N) {
  if (N->has(Calls))
    return callExpr(N, Forwarding);
  if (N->is(Op::Await) || N->has(WritesMemory) || N->is(Op::NilCheck) ||
      N->is(Op::Rebind))
    return operation(N);
  return prefix("void ", expr(N));
}

void FunctionPrinter::comment(const Node *N) {
  StringRef Out = Here.Out;
  if (N->Text->empty()) {
    if (!Out.empty() && !Out.ends_with("\n\n"))
      Here.Out += '\n';
    return;
  }
  if (N->marked(Trailing) && !Out.empty() && !Out.ends_with("\n\n"))
    Here.Out.back() = ' ';
  Here.Out += lineComments(*N->Text);
}

void FunctionPrinter::dispatch(const Node *N) {
  switch (N->Kind) {
  case Op::Let:
    return line(declaration(N->Var, N->op(0), expr(N->op(0))));
  case Op::Unpack:
    return unpack(N);
  case Op::GlobalInit:
    if (Uses.initialValue(N->Glob) == N->op(0))
      return;
    return line(
        cat({Prog.value(Prog.global(N->Glob)),
             N->Glob->Boxed ? ".value = " : " = ", expr(N->op(0)).Text}));
  case Op::Block:
    return block(N);
  case Op::If:
    return ifStatement(N);
  case Op::Loop:
    return loop(N);
  case Op::RangeMap:
    return rangeMap(N);
  case Op::Switch:
    return switchStatement(N);
  case Op::Select:
    return select(N);
  case Op::None:
  case Op::Fallthrough:
    return;
  case Op::Break:
  case Op::Continue:
    return jump(N);
  case Op::Return:
    if (N->Ops.empty())
      return line("return");
    return line("return " + expr(N->op(0)).Text);
  case Op::Panic:
    return line("throw " + helper("$.panic", N).Text);
  case Op::DeferScope:
    return deferScope(N);
  case Op::Defer:
    return defer(N->op(0));
  case Op::Go:
    return line(call("$.go", delayed(N->op(0), false)).Text);
  case Op::Yield:
    return line("$.spin() ?? await $.wait()");
  default:
    if (N->is(Op::Rebind) || mayWriteOrPanic(N))
      line(effect(N).Text);
  }
}

void FunctionPrinter::block(const Node *N) {
  beginBreakable(N);
  endBreakable(braces(scoped(N, [&] { statements(N->Ops); })));
}

/// The one statement of a block, looking through inner blocks.
static const Node *soleStatement(const Node *N) {
  while (isPlainBlock(N) && N->Ops.size() == 1)
    N = N->op(0);
  return N;
}

static bool isEmpty(const Node *N) {
  return N->is(Op::None) || (N->is(Op::Block) && N->Ops.empty());
}

void FunctionPrinter::ifStatement(const Node *N) {
  SmallVector<const Node *> Tests;
  for (const Node *If = N; If->is(Op::If); If = soleStatement(If->op(2)))
    Tests.push_back(If->op(0));
  auto Switched = shareDynamicType(Tests);

  FlowState After = FlowState::unreachable();
  std::string Text;
  while (true) {
    const Node *Then = N->op(1), *Else = N->op(2);
    bool Negated = isEmpty(Then) && !isEmpty(Else);
    if (Negated)
      std::swap(Then, Else);
    FlowState WhenFalse;
    Here.Switched = Switched;
    Code Test = test(N->op(0), WhenFalse, Negated);
    Here.Switched = {nullptr, ""};
    append(Text, {Text.empty() ? "" : Prog.locationMark(N->Loc), "if (",
                  Test.Text, ") ", body(Then)});
    After.merge(std::exchange(Here.Flow, std::move(WhenFalse)));
    Here.CanHoist = false;
    if (isEmpty(Else))
      break;
    Text += " else ";
    N = soleStatement(Else);
    if (!N->is(Op::If)) {
      Text += body(Else);
      break;
    }
  }
  Here.Flow.merge(After);
  line(Text);
}
