//===- Functions.cpp - Prints functions, globals and calls ----------------===//

#include "FunctionPrinter.h"
#include "Literals.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/TraceName.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

void emit::printDeclaration(Decl &D, Program &Prog, TypePrinter &Types,
                            const Usage &Uses) {
  InFunction Working(
      D.Kind == DeclKind::Function ? D.subject<Function>()->Symbol : D.Name);
  // Only printing tells which top-level names a function uses. In the rare
  // case that a local hides one, it is printed again.
  llvm::StringSet<> Avoided;
  size_t Before = 0;
  do {
    Before = Avoided.size();
    FunctionPrinter Printer(Prog, Types, Uses, Avoided);
    if (D.Kind == DeclKind::Global)
      D.Text = Printer.global(D.subject<Global>(), D.Name);
    else if (D.Kind == DeclKind::Function)
      D.Text = Printer.function(D.subject<Function>(), D.Name);
    else
      D.Text = Printer.function(D.subject<Local>()->Owner, D.Name,
                                D.subject<Local>());
    for (StringRef Name : Prog.Mentioned)
      if (Printer.Names.isDeclared(Name))
        Avoided.insert(Name);
  } while (Avoided.size() != Before);
}

std::string emit::intrinsicName(const Function &F) {
  std::string Name = variableName(F.Name);
  Name[0] = llvm::toLower(Name[0]);
  return "$." + Name;
}

std::string FunctionPrinter::global(const Global *G, StringRef Name) {
  const Node *Initial = Uses.initialValue(G);
  if (!Initial && G->Ty->isAggregate())
    return cat({"let ", Name, Types.annotation(G->Ty),
                Typed && !Uses.isAssigned(G) ? " = null!" : ""});
  Code Value = Initial ? expr(Initial) : Types.zero(G->Ty);
  if (G->Boxed)
    Value = pointerTo(Value, G->Ty);
  bool Allocates = G->Boxed || StringRef(Value.Text).starts_with("$.wide") ||
                   G->Ty->isAggregate() ||
                   (Initial && Initial->is(Op::SliceLit));
  bool IsConst = G->Boxed || !Uses.isAssigned(G);
  // A constant's type would be narrowed to that of its value.
  if (IsConst && !G->Boxed && isNullable(G->Ty))
    return cat({"const ", Name, " = ", Types.cast(Value, G->Ty).Text});
  return cat({IsConst ? "const " : "let ", Name,
              G->Boxed ? "" : Types.annotation(G->Ty), " = ",
              Allocates ? PureMark : "", Value.Text});
}

/// The parameter list and result type. It also starts the body, by boxing the
/// parameters that need it.
std::string FunctionPrinter::parameters(const Function *F) {
  SmallVector<Code> Params;
  for (const Local *Var : F->Params) {
    if (Var == Here.Yield)
      continue;
    if (Typed && Params.empty() && Uses.hasBareReceiver(F)) {
      BareReceiver = Var;
      Params.push_back(
          cat({Names.declare(Var), ": ", Types.spellNonNull(Var->Ty)}));
    } else {
      Params.push_back(
          cat({target(Var, false, Here.Out), Types.annotation(Var->Ty)}));
    }
  }
  if (Uses.takesPanic(F))
    Params.push_back(Types.panicParameter());
  if (Here.Yield && Typed)
    return cat(
        {"(", list(Params), "): $.Steps", Types.arguments(F->Sig->Result)});
  return cat({"(", list(Params), ")",
              Types.resultAnnotation(F->Sig->Result, F->is(Async))});
}

std::string FunctionPrinter::functionBody(const Function *F) {
  Here.Function = F;
  llvm::SaveAndRestore Forward(
      Forwarding, F->is(Wrapper) && Uses.takesPanic(F) ? F : nullptr);
  ArrayRef<Node *> List = F->Body->Ops;
  if (!List.empty() && List.back()->is(Op::Return) && List.back()->Ops.empty())
    List = List.drop_back();
  if (F->Body->Target)
    statement(F->Body);
  else
    statements(List);
  if (Typed && Here.Flow.isReachable() && !F->Sig->Result->isVoid())
    line("throw $.plainError(\"unreachable\")");
  return std::move(Here.Out);
}

/// A function's text between the marks that name it in the source map.
std::string FunctionPrinter::mapped(const Function *F, StringRef Text) {
  return cat({Prog.functionMark(F->is(Wrapper) ? "" : Here.Symbol),
              Prog.locationMark(F->Loc), Text, mark::FunctionEnd});
}

std::string FunctionPrinter::function(const Function *F, StringRef Name,
                                      const Local *Yield) {
  Here.Yield = Yield;
  if (F->is(Intrinsic))
    return cat({"const ", Name, " = ", intrinsicName(*F)});
  Here.Symbol = traceName(F);
  Names.enterScope(F->Body);
  // A global's initial value may name a function that is declared after it.
  if (Prog.bindsConstants() && !Yield && !Uses.isUsedAsValue(F))
    return mapped(F, cat({"const ", Name, F->is(Async) ? " = async " : " = ",
                          parameters(F), " => ", braces(functionBody(F))}));
  return mapped(F, cat({F->is(Async) ? "async function "
                        : Yield      ? "function* "
                                     : "function ",
                        Name, parameters(F), " ", braces(functionBody(F))}));
}

/// Go's name for a literal: `f.func1`, and inside that one `f.func1.1`.
static std::string literalSymbol(const Function *F, StringRef Outer,
                                 unsigned Number) {
  bool IsNested = F->Parent->Parent && !F->Parent->is(RangeBody);
  return cat({Outer, IsNested ? "." : ".func", llvm::utostr(Number)});
}

Code FunctionPrinter::functionLiteral(const Function *F, const Local *Yield) {
  Frame Outer = std::exchange(Here, {});
  Here.Yield = Yield;
  Here.Symbol =
      F->is(RangeBody)
          ? cat({Outer.Symbol, "-range", llvm::utostr(++Outer.NumRangeBodies)})
          : literalSymbol(F, Outer.Symbol,
                          Outer.NumLiterals += !F->is(Wrapper));
  // TypeScript keeps what it knows of the variables that cannot change.
  if (Outer.Flow.isReachable())
    Here.Flow = Outer.Flow;
  Here.Flow.forgetIf([](StringRef Key) { return Key.contains('.'); });
  forgetAssignedLocals();
  if (!Here.Flow.isEmpty())
    walkDeep(F->Body, [&](const Node *N) {
      if (N->is(Op::LocalRef) && Uses.isAssigned(N->Var))
        Here.Flow.assign(Names[N->Var]);
      return true;
    });

  Names.enterScope(F->Body);
  std::string Head =
      Yield ? cat({"function* ", parameters(F), " "})
            : cat({F->is(Async) ? "async " : "", parameters(F), " => "});
  std::string Body = functionBody(F);
  Names.leaveScope();

  StringRef Result = mark::skipLocations(Body);
  bool Concise = !Yield && F->Body->Ops.size() == 1 &&
                 Result.consume_front("return ") && Result.consume_back("\n") &&
                 !Result.contains('\n');
  std::string Text = mapped(F, Head + (Concise ? Result.str() : braces(Body)));
  Here = std::move(Outer);
  return {std::move(Text), Prec::Assign};
}

Code FunctionPrinter::functionValue(const Function *F) {
  if (F->is(Intrinsic))
    return intrinsicName(*F);
  Code Value = withGenerator(F, F->Parent ? functionLiteral(F)
                                          : Prog.value(Prog.function(F)));
  if (!Uses.namesFunctionValues() || F->is(RangeBody))
    return Value;
  std::string Symbol = !F->Parent ? traceName(F)
                       : F->is(Wrapper)
                           ? methodValueSymbol(F)
                           : literalSymbol(F, Here.Symbol, Here.NumLiterals);
  Position Start = Prog.position(F->Loc);
  return call("$.withName", {Value, quote(Symbol),
                             quote(Prog.module().recordedPath(Start.File)),
                             llvm::utostr(Start.Line)});
}

bool emit::callsIntrinsic(const Node *N, StringRef Name) {
  return N->is(Op::Call) && N->Func->is(Intrinsic) && N->Func->Name == Name;
}

static bool changesOnlyTheType(const Node *N) {
  return N->Ops.size() == 1 &&
         (callsIntrinsic(N, "ToRaw") || callsIntrinsic(N, "FromRaw"));
}

Code FunctionPrinter::callExpr(const Node *N, bool PassesPanic) {
  if (std::optional<Code> Half = loadHalf(N))
    return *Half;
  ArrayRef<Node *> Operands = N->Ops;
  if (Here.Yield)
    if (std::optional<Code> Pausing = pausingCall(N))
      return *Pausing;
  if ((!Typed && changesOnlyTheType(N)) ||
      (callsIntrinsic(N, "CloneString") && Operands.size() == 1))
    return expr(Operands[0]);
  if (callsIntrinsic(N, "ImportPackage"))
    return call(intrinsicName(*N->Func),
                Code(Prog.importLate(Operands[0]->Func)));
  SmallVector<Code, 4> Args;
  PassesPanic = PassesPanic && Uses.calleeTakesPanic(N);
  std::string Callee;
  if (N->is(Op::Call)) {
    const Function *F = N->Func;
    Callee = F->is(Intrinsic) && !isImport(*F) ? intrinsicName(*F)
                                               : Prog.value(Prog.function(F));
    if (Typed && Uses.hasBareReceiver(F)) {
      const Node *Receiver = Operands[0];
      Code Value = expr(Receiver);
      Args.push_back(isTypedNonNull(Receiver) ? Value
                                              : Types.assertNonNull(Value));
      Operands = Operands.drop_front();
    }
  } else {
    Code Head = nonNull(Operands[0]);
    if (N->is(Op::CallMethod))
      Head = member(std::move(Head), Types.Members.method(N->Sel));
    else if (Typed && PassesPanic && !Operands[0]->is(Op::FuncLit))
      Head = {Head.at(Prec::Unary) + " as Function", Prec::Assign};
    Callee = std::move(Head).at(Prec::Primary);
    Operands = Operands.drop_front();
  }
  for (const Node *Operand : Operands)
    Args.push_back(expr(Operand));
  if (PassesPanic)
    Args.push_back(PanicParameter);
  Code Call = listCall(Prog.locationMark(N->Loc) + Callee, Args);
  return N->marked(ExpectsSync) ? call("$.expectSync", Call) : Call;
}

bool emit::usesScheduler(const Node *N) {
  if (N->is(Op::Call))
    return N->Func->is(Intrinsic) && N->Func->hasDirective("suspends");
  return N->has(MaySuspend);
}

Code FunctionPrinter::awaited(const Node *N) {
  Code Started = N->has(Calls) ? callExpr(N, Forwarding) : operation(N);
  if (usesScheduler(N))
    return binary(std::move(Started), "??", {"await $.wait()", Prec::Unary});
  return prefix("await ", std::move(Started));
}
