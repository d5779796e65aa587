//===- ScanBodies.cpp - Turns function bodies into flow constraints -------===//

#include "CallGraph.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;
using llvm::SaveAndRestore;

namespace {

using Cells = SmallVector<Cell, 4>;

class Scanner {
public:
  explicit Scanner(CallGraph &G) : G(G), Reflection(*G.Reflection) {}

  void scanModule();

private:
  void scanFunction(Function *F);
  void scanIntrinsic(Function *F);
  /// Scans a node, and returns the cell of its value.
  Cell scan(Node *N);
  /// The same, but a place gives the cell that a store has to go into.
  Cell scanOperation(Node *N);
  void scanOperands(Node *N, size_t First = 0);
  /// Scans operands whose values go into a place.
  void scanInto(Cell Place, ArrayRef<Node *> Operands);
  /// Scans an expression that may have any number of values.
  Cells scanValues(Node *N);
  Cells scanCall(Node *N, Site::Timing When = Site::Timing::Now);
  Cells scanDirectCall(Node *N, Site &S);
  Cells scanImportCall(Node *N, Site::Timing When);
  Cell scanAssertion(Node *N);
  void scanCast(const Type *Pointee);
  Site &addSite(Node *N, Site::Timing When = Site::Timing::Now);

  Cell variable(Local *Var);
  void bind(Node *Target, Cell Value);
  /// The slot that stands for a field of a struct parameter, if any.
  Cell parameterField(Node *Struct, unsigned Index);
  void noteMutation(Node *Place);

  CallGraph &G;
  Boundary &Reflection;
  DenseMap<Local *, Cell> Variables;
  /// Types whose addresses become unsafe pointers.
  llvm::SetVector<const Type *> Punned;
  bool CastsToTracked = false;
  /// Asserted types that reflection may have built from their parts.
  llvm::SetVector<const Type *> Asserted;

  FunctionInfo *Current = nullptr;
  FunctionInfo *ScopeOwner = nullptr;
  Node *Scope = nullptr;
  bool Guarded = false;
};

} // namespace

/// Whether this is reflect.SliceOf or one of its kin.
static bool buildsTypes(const Function *F) {
  static constexpr StringRef Builders[] = {"ArrayOf", "ChanOf",  "FuncOf",
                                           "MapOf",   "SliceOf", "StructOf"};
  return F->Home->Pkg->Path == "reflect" &&
         llvm::is_contained(Builders, F->Name);
}

void Scanner::scanModule() {
  for (Function *F : G.M.Functions) {
    Variables.clear();
    if (F->Body)
      scanFunction(F);
    else
      scanIntrinsic(F);
  }
  if (llvm::any_of(G.M.Functions, buildsTypes))
    for (const Type *T : Asserted)
      Reflection.expose(T);
  if (!CastsToTracked)
    return;
  Reflection.breakEncapsulation();
  for (const Type *T : Punned)
    Reflection.share(G.store(Store::Pointee, T), T);
}

void Scanner::scanIntrinsic(Function *F) {
  G.info(F);
  if (F->hasDirective("wraps")) {
    Reflection.allowForeignValues();
    Reflection.WrapsAnything |= !F->hasDirective("reflects-methods");
  }
  if (F->hasDirective("aliases"))
    Reflection.breakEncapsulation();
}

void Scanner::scanFunction(Function *F) {
  InFunction Working(F->Symbol);
  SaveAndRestore InBody(Current, &G.info(F));
  SaveAndRestore InGuard(Guarded, false);
  for (const Slot &S : Current->Slots)
    if (S.Field == Slot::Whole)
      Variables[F->Params[S.Param]] = S.Values;
  scan(F->Body);
}

//===--- Variables --------------------------------------------------------===//

Cell Scanner::variable(Local *Var) {
  if (!isTracked(Var->Ty))
    return NoCell;
  Cell &C = Variables[Var];
  if (C == NoCell)
    C = G.privateCellFor(Var->Ty);
  if (Var->Owner != Current->F)
    G.Privates.erase(C);
  return C;
}

void Scanner::bind(Node *Target, Cell Value) {
  if (Target->is(Op::Def))
    G.assign(Value, variable(Target->Var));
}

Cell Scanner::parameterField(Node *Struct, unsigned Index) {
  if (!Struct->is(Op::LocalRef) || Struct->Var->Owner != Current->F)
    return NoCell;
  for (const Slot &S : Current->Slots)
    if (S.Field == Index && Current->F->Params[S.Param] == Struct->Var)
      return S.Values;
  return NoCell;
}

/// A struct parameter that changes may hold whatever its fields hold anywhere.
void Scanner::noteMutation(Node *Place) {
  if (Place->is(Op::Field) && isTracked(Place->Ty))
    Place = Place->op(0);
  if (!Place->is(Op::LocalRef) || !Place->Ty->is(TypeKind::Struct))
    return;
  FunctionInfo &Owner = G.info(Place->Var->Owner);
  for (const Slot &S : Owner.Slots)
    if (S.Field != Slot::Whole && Owner.F->Params[S.Param] == Place->Var)
      G.alias(S.Values, G.field(Place->Ty, S.Field));
}

//===--- Calls ------------------------------------------------------------===//

Site &Scanner::addSite(Node *N, Site::Timing When) {
  bool Deferred = When == Site::Timing::Deferred;
  Site &S = G.addSite(N, Deferred ? *ScopeOwner : *Current);
  S.When = When;
  S.Guarded = Guarded;
  S.Scope = Deferred ? Scope : nullptr;
  return S;
}

Cells Scanner::scanCall(Node *N, Site::Timing When) {
  Site &S = addSite(N, When);
  if (N->is(Op::Call))
    return scanDirectCall(N, S);

  S.Callee = scan(N->op(0));
  Cells Args;
  for (Node *Arg : N->Ops.drop_front())
    Args.push_back(scan(Arg));
  const Type *Sig = N->is(Op::CallMethod) ? N->Sel->Sig : N->op(0)->Ty;
  S.Asks = N->is(Op::CallMethod) ? Demand{.Method = N->Sel}
                                 : Demand{.Shape = G.shape(Sig)};
  return Cells(G.dispatch(S.Callee, S.Asks, Sig, Args));
}

/// A handwritten function is JavaScript, like the users of the public API.
Cells Scanner::scanImportCall(Node *N, Site::Timing When) {
  for (Node *Arg : N->Ops) {
    Cell C = scan(Arg);
    G.Host->take(C, Arg->Ty);
    if (!Arg->Ty->is(TypeKind::Func) ||
        !N->Func->hasDirective("async-with-callback"))
      continue;
    // It suspends where a call of the argument would.
    Site &Callback = addSite(N, When);
    Callback.Callee = C;
    Callback.Asks = {.Shape = G.shape(Arg->Ty)};
  }
  Cells Results;
  for (const Type *T : membersOf(N->Ty))
    Results.push_back(G.Host->give(T));
  return Results;
}

Cells Scanner::scanDirectCall(Node *N, Site &S) {
  FunctionInfo &Callee = G.info(N->Func);
  S.Direct = &Callee;
  Callee.Callers.push_back(&S);

  if (isImport(*N->Func))
    return scanImportCall(N, S.When);
  if (!N->Func->Body) {
    bool Escapes = !N->Func->hasDirective("noescape");
    for (Node *Arg : N->Ops)
      if (Cell C = scan(Arg); Escapes)
        Reflection.take(C, Arg->Ty);
    Cells Results;
    for (const Type *T : membersOf(N->Ty))
      Results.push_back(Escapes ? Reflection.give(T) : NoCell);
    return Results;
  }

  ArrayRef<Slot> Slots = Callee.Slots;
  for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
    Node *Arg = Operand->is(Op::Copy) ? Operand->op(0) : Operand;
    Cell Whole = NoCell;
    Cells Members;
    if (Arg->is(Op::StructMake)) {
      for (auto [J, Member] : llvm::enumerate(Arg->Ops))
        G.Flow.flow(Members.emplace_back(scan(Member)), G.field(Arg->Ty, J));
    } else {
      Whole = scan(Arg);
    }
    for (; !Slots.empty() && Slots[0].Param == I; Slots = Slots.drop_front()) {
      unsigned Field = Slots[0].Field;
      Cell C = Whole;
      if (!Members.empty())
        C = Members[Field];
      else if (Field != Slot::Whole && !(C = parameterField(Arg, Field)))
        C = G.field(Arg->Ty, Field);
      S.Args.push_back(C);
      G.Flow.flow(C, Slots[0].Values);
    }
  }
  return Cells(ArrayRef(Callee.Results));
}

//===--- Interfaces and unsafe pointers -----------------------------------===//

/// Whether reflection can build this type from other types.
static bool isConstructible(const Type *T) {
  while (T->is(TypeKind::Pointer) && !T->isNamed())
    T = T->Elem;
  return !T->isNamed();
}

Cell Scanner::scanAssertion(Node *N) {
  Cell Operand = scan(N->op(0));
  if (N->Ty->is(TypeKind::Interface)) {
    // A private cell keeps its link to the parameter that it came from.
    bool Keep = G.Privates.contains(Operand) && !isError(N->Ty);
    return Keep ? Operand : G.narrow(Operand, N->Ty);
  }
  if (isConstructible(N->Ty))
    Asserted.insert(N->Ty);
  return G.store(Store::Payload, N->Ty);
}

static bool reachesTracked(const Type *T,
                           llvm::SmallPtrSetImpl<const Type *> &Seen) {
  if (!T || !Seen.insert(T).second)
    return false;
  return isTracked(T) || reachesTracked(T->Elem, Seen) ||
         reachesTracked(T->Key, Seen) ||
         llvm::any_of(T->Fields, [&](const Field &Member) {
           return reachesTracked(Member.Ty, Seen);
         });
}

void Scanner::scanCast(const Type *Pointee) {
  llvm::SmallPtrSet<const Type *, 8> Seen;
  CastsToTracked |= reachesTracked(Pointee, Seen);
  Punned.insert(Pointee);
}

//===--- Nodes ------------------------------------------------------------===//

void Scanner::scanOperands(Node *N, size_t First) {
  for (size_t I = First, E = N->Ops.size(); I != E; ++I)
    scan(N->Ops[I]);
}

void Scanner::scanInto(Cell Place, ArrayRef<Node *> Operands) {
  for (Node *Operand : Operands)
    G.assign(scan(Operand), Place);
}

Cells Scanner::scanValues(Node *N) {
  if (N->has(Calls))
    return scanCall(N);
  if (!N->is(Op::TupleMake))
    return {scan(N)};
  Cells Values;
  for (Node *Member : N->Ops)
    Values.push_back(scan(Member));
  return Values;
}

Cell Scanner::scan(Node *N) {
  Cell Value = scanOperation(N);
  auto IsAsync = [](StringRef Word) { return Word.starts_with("async"); };
  if (!isTracked(N->Ty) || !N->Ty->isNamed() ||
      llvm::none_of(N->Ty->Decl->Directives, IsAsync))
    return Value;
  // Any value of a marked type may have come from JavaScript.
  Cell Marked = G.privateCellFor(N->Ty);
  G.assign(Value, Marked);
  G.assign(G.declaredAsync(N->Ty), Marked);
  return Marked;
}

Cell Scanner::scanOperation(Node *N) {
  // The places of that kind in the container that is the first operand.
  auto Inside = [&](Store Kind) {
    const Type *T = N->op(0)->Ty;
    scan(N->op(0));
    return G.store(Kind, T->Elem);
  };

  switch (N->Kind) {
  case Op::FuncLit:
    scanFunction(N->Func);
    [[fallthrough]];
  case Op::FuncRef:
    return G.constant(N->Func);
  case Op::LocalRef:
    return variable(N->Var);
  case Op::GlobalRef:
    return G.global(N->Glob);
  case Op::Cond: {
    scan(N->op(0));
    Cell Result = G.privateCellFor(N->Ty);
    scanInto(Result, N->Ops.drop_front());
    return Result;
  }
  case Op::NilCheck:
  case Op::Retype:
  case Op::Await:
    return scan(N->op(0));

  case Op::StructMake:
    for (auto [I, Member] : llvm::enumerate(N->Ops))
      scanInto(G.field(N->Ty, I), Member);
    return NoCell;
  case Op::Field: {
    scan(N->op(0));
    if (!isTracked(N->Ty))
      return NoCell;
    Cell Own = parameterField(N->op(0), N->Index);
    return Own != NoCell ? Own : G.field(N->op(0)->Ty, N->Index);
  }

  case Op::New:
    scanInto(G.store(Store::Pointee, N->Ty->Elem), N->Ops);
    return NoCell;
  case Op::Deref:
    return Inside(Store::Pointee);
  case Op::AddrOf:
    noteMutation(N->op(0));
    G.alias(scanOperation(N->op(0)), G.store(Store::Pointee, N->Ty->Elem));
    return NoCell;

  case Op::ArrayMake:
  case Op::SliceLit:
  case Op::Append:
    scanInto(G.store(Store::Element, N->Ty->Elem), N->Ops);
    return NoCell;
  case Op::ArrayIndex:
  case Op::SliceIndex:
    scan(N->op(1));
    return Inside(Store::Element);

  case Op::MapMake:
    for (auto [I, Operand] : llvm::enumerate(N->Ops))
      scanInto(I % 2 ? G.store(Store::Entry, N->Ty->Elem)
                     : G.store(Store::Key, N->Ty->Key),
               Operand);
    return NoCell;
  case Op::MapGet:
  case Op::MapLookup:
    scan(N->op(1));
    return Inside(Store::Entry);
  case Op::MapSet:
    scanInto(G.store(Store::Key, N->op(0)->Ty->Key), N->op(1));
    scanInto(Inside(Store::Entry), N->op(2));
    return NoCell;
  case Op::RangeMap:
    bind(N->op(1), G.store(Store::Key, N->op(0)->Ty->Key));
    bind(N->op(2), Inside(Store::Entry));
    return scan(N->op(3));

  case Op::ChanSend:
    if (!G.M.RunsAlone)
      addSite(N);
    [[fallthrough]];
  case Op::SelectSend:
    scanInto(Inside(Store::Message), N->op(1));
    scanOperands(N, 2);
    return NoCell;
  case Op::ChanRecv:
  case Op::ChanRecvOk:
    if (!G.M.RunsAlone)
      addSite(N);
    return Inside(Store::Message);
  case Op::SelectRecv:
    bind(N->op(1), Inside(Store::Message));
    return scan(N->op(3));
  case Op::Select:
    if (llvm::none_of(N->Ops, [](Node *C) { return C->is(Op::SelectDefault); }))
      addSite(N);
    break;

  case Op::IfaceMake:
    scanInto(G.store(Store::Payload, N->op(0)->Ty), N->Ops);
    return G.constant(N->op(0)->Ty);
  case Op::IfaceValue:
  case Op::IfaceAssert:
    return scanAssertion(N);
  case Op::TypeDescriptor:
    Reflection.expose(N->TypeArg);
    return Reflection.give(N->Ty);
  case Op::Panic:
    Reflection.take(scan(N->op(0)), N->op(0)->Ty);
    return NoCell;
  case Op::Recover:
    return Reflection.give(N->Ty);

  case Op::UnsafeFrom:
    if (const Type *Pointee = N->op(0)->Ty->Elem)
      Punned.insert(Pointee);
    break;
  case Op::UnsafeTo:
    if (N->Ty->Elem)
      scanCast(N->Ty->Elem);
    break;
  case Op::UnsafeSlice:
  case Op::UnsafeSliceData:
    G.alias(G.store(Store::Pointee, N->Ty->Elem),
            G.store(Store::Element, N->Ty->Elem));
    break;

  case Op::Call:
  case Op::CallValue:
  case Op::CallMethod: {
    Cells Results = scanCall(N);
    return Results.empty() ? NoCell : Results[0];
  }
  case Op::Defer:
  case Op::Go:
    G.StartsGoroutines |= N->is(Op::Go);
    if (!N->op(0)->has(Calls))
      break;
    scanCall(N->op(0),
             N->is(Op::Go) ? Site::Timing::Spawned : Site::Timing::Deferred);
    return NoCell;
  case Op::DeferScope: {
    SaveAndRestore InScope(Scope, N);
    SaveAndRestore InOwner(ScopeOwner, Current);
    return scan(N->op(0));
  }

  case Op::Let:
    scanInto(variable(N->Var), N->Ops);
    return NoCell;
  case Op::GlobalInit:
    scanInto(G.global(N->Glob), N->Ops);
    return NoCell;
  case Op::Set:
  case Op::Rebind:
    noteMutation(N->op(0));
    scanInto(scanOperation(N->op(0)), N->op(1));
    return NoCell;
  case Op::Unpack: {
    Cells Values = scanValues(N->op(0));
    for (auto [Target, Value] : llvm::zip(N->Ops.drop_front(), Values))
      bind(Target, Value);
    return NoCell;
  }
  case Op::Return:
    if (!N->Ops.empty()) {
      Cells Values = scanValues(N->op(0));
      for (auto [Value, Result] : llvm::zip(Values, Current->Results))
        G.Flow.flow(Value, Result);
    }
    return NoCell;
  case Op::If:
    if (isWaitGuard(N)) {
      scan(N->op(2));
      SaveAndRestore InGuard(Guarded, true);
      return scan(N->op(1));
    }
    break;

  default:
    assert(!isTracked(N->Ty) || N->is(Op::Zero));
    break;
  }
  scanOperands(N);
  return NoCell;
}

void async::scanBodies(CallGraph &G) { Scanner(G).scanModule(); }
