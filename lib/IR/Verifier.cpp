//===- Verifier.cpp - Checks the rules of Ops.def -------------------------===//

#include "Typing.h"
#include "goscript/Basic/DiagnosticsIR.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Text.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// Whether a value of one type may stand for the other without a `retype`.
static bool matches(const Type *A, const Type *B) {
  if (A == B)
    return true;
  if (A->is(TypeKind::Tuple) && B->is(TypeKind::Tuple))
    return std::equal(A->Members.begin(), A->Members.end(), B->Members.begin(),
                      B->Members.end(), matches);
  return !A->isAggregate() && A->Underlying == B->Underlying;
}

static bool isPlace(const Node *N) {
  N = rootOf(N);
  return N->has(Place);
}

static bool isSelectCase(const Node *N) {
  return N->is(Op::SelectSend) || N->is(Op::SelectRecv) ||
         N->is(Op::SelectDefault);
}

/// Whether it is neither a statement nor an expression.
static bool isClause(const Node *N) {
  return N->is(Op::None) || N->is(Op::Def) || N->is(Op::Case) ||
         isSelectCase(N);
}

static bool isSettled(const Node *N) {
  if (N->is(Op::Copy))
    N = N->op(0);
  return N->is(Op::Const) || N->is(Op::Zero) || N->is(Op::LocalRef) ||
         N->is(Op::FuncLit) || N->is(Op::FuncRef) || N->is(Op::None);
}

static bool fits(const Node *N, Role Expects) {
  switch (Expects) {
  case Role::Value:
    return !N->has(Statement) && !isClause(N);
  case Role::Place:
    return isPlace(N);
  case Role::Target:
    return N->is(Op::Def);
  case Role::Statement:
    return !isClause(N);
  case Role::Block:
    return N->is(Op::Block);
  case Role::Case:
    return N->is(Op::Case);
  case Role::SelectCase:
    return isSelectCase(N);
  case Role::Constant:
    return N->is(Op::Const);
  case Role::Deferred:
    return (fits(N, Role::Value) || N->is(Op::Panic)) &&
           llvm::all_of(N->Ops, isSettled);
  }
  llvm_unreachable("unknown role");
}

static bool isInRange(const Node *N) {
  uint64_t Bits = N->Value->Bits;
  if (N->Ty->is(TypeKind::Bool))
    return Bits <= 1;
  if (N->Ty->isSigned())
    return llvm::isIntN(N->Ty->bits(), Bits);
  return !N->Ty->isUnsigned() || llvm::isUIntN(N->Ty->bits(), Bits);
}

static bool canRetype(const Type *From, const Type *To) {
  if (From->Kind != To->Kind || From->Length != To->Length ||
      From->Fields.size() != To->Fields.size())
    return false;
  // Below a name, types are identical apart from tags, so they need no look.
  if (From->Elem && !From->Elem->isNamed() && !To->Elem->isNamed())
    return canRetype(From->Elem, To->Elem);
  return !From->Elem || From->Elem->Kind == To->Elem->Kind;
}

namespace {

/// Reports the first broken rule in each declaration.
class Verifier {
public:
  Verifier(const Module &M, DiagnosticEngine &Diags) : M(M), Diags(Diags) {}
  void run();

  StringRef Culprit;

private:
  /// Returns false, so that a check can end with `return fail(...)`.
  template <typename... Ts>
  bool fail(SourceLoc Loc, diag::ID Id, const Ts &...Args) {
    (Diags.report(Loc, Id) << ... << Args);
    return false;
  }
  bool require(bool Holds, SourceLoc Loc, StringRef Subject, StringRef Rule) {
    return Holds || fail(Loc, diag::err_ir_rule, Subject, Rule);
  }
  bool require(bool Holds, const Node *N, StringRef Rule) {
    return require(Holds, N->Loc, spelling(N), Rule);
  }
  static StringRef spelling(const Node *N) { return info(N->Kind).Spelling; }

  void checkSymbol(llvm::StringSet<> &Symbols, StringRef What, StringRef Symbol,
                   SourceLoc Loc);
  void checkMethodTable(const MethodTable &Table);
  void checkEntryPoint(const Function *F);
  bool checkFunction(const Function *F);
  bool declare(const Local *Var, SourceLoc Loc);
  void leaveScope(size_t Depth);
  bool checkNode(const Node *N, const Node *Parent);
  bool checkOperandCount(const Node *N, size_t Min, size_t Max);
  bool checkPayload(const Node *N);
  bool checkOperand(const Node *N, size_t I, const Node *Parent);
  bool checkResult(const Node *N);
  bool checkParticulars(const Node *N, const Node *Parent);
  bool checkSwitch(const Node *N);

  const Module &M;
  DiagnosticEngine &Diags;
  llvm::DenseSet<const void *> InModule; ///< Functions and globals.
  llvm::DenseSet<const void *> Seen;     ///< What may occur only once.
  llvm::DenseSet<const Function *> Inits;
  llvm::SetVector<const Local *> Scope;
  DenseMap<const Label *, std::pair<const Node *, const Function *>> Enclosing;
  llvm::DenseSet<const Node *> CaseEnds; ///< Where `fallthrough` may be.
  const Function *Current = nullptr;
  bool InDeferScope = false;
};

} // namespace

void Verifier::run() {
  llvm::StringSet<> Types, Globals, Functions;
  for (const Type *T : M.Types.named()) {
    const TypeDecl &Decl = *T->Decl;
    checkSymbol(Types, "type", Decl.Symbol, Decl.Loc);
    require(!T->isVoid(), Decl.Loc, Decl.Symbol, "has no underlying type");
    require(Decl.FieldDocs.empty() || Decl.FieldDocs.size() == T->Fields.size(),
            Decl.Loc, Decl.Symbol, "must document every field or none");
  }
  for (const Global *G : M.Globals) {
    checkSymbol(Globals, "global", G->Symbol, G->Loc);
    require(G->Home, G->Loc, G->Symbol, "must be in a file");
    InModule.insert(G);
  }
  for (const Function *F : M.Functions) {
    checkSymbol(Functions, "function", F->Symbol, F->Loc);
    require(F->Home, F->Loc, F->Symbol, "must be in a file");
    InModule.insert(F);
  }
  for (const Function *F : M.Inits)
    require(Inits.insert(F).second && F != M.Main && !F->is(Exported) &&
                !F->is(Hook),
            F->Loc, F->Symbol, "is an initialiser, and has another use");
  for (const Function *F : M.Functions) {
    Scope.clear();
    Enclosing.clear();
    InFunction Working(F->Symbol);
    if (checkFunction(F))
      continue;
    Diags.report(F->Loc, diag::note_ir_in_function) << F->Symbol;
    if (Culprit.empty())
      Culprit = F->Symbol;
  }
  for (const MethodTable &Table : M.MethodTables)
    checkMethodTable(Table);
  for (const Function *F : M.Inits)
    checkEntryPoint(F);
  if (M.Main)
    checkEntryPoint(M.Main);
}

void Verifier::checkSymbol(llvm::StringSet<> &Symbols, StringRef What,
                           StringRef Symbol, SourceLoc Loc) {
  if (!Symbols.insert(Symbol).second)
    fail(Loc, diag::err_ir_redefined, What, Symbol);
}

void Verifier::checkMethodTable(const MethodTable &Table) {
  require(Seen.insert(Table.Ty).second,
          Table.Ty->Decl ? Table.Ty->Decl->Loc : SourceLoc(), "methods",
          "must be given once for each type");
  for (auto [Sel, F] : Table.Entries) {
    if (!F)
      continue;
    ArrayRef<const Type *> Params = F->Sig->Members;
    require(InModule.contains(F) && !Params.empty() && Params[0] == Table.Ty &&
                Params.drop_front() == Sel->Sig->Members &&
                F->Sig->Result == Sel->Sig->Result,
            F->Loc, F->Symbol, "does not fit its entry in a method table");
  }
}

void Verifier::checkEntryPoint(const Function *F) {
  require(InModule.contains(F) && F->Body && F->Sig->Members.empty() &&
              F->Sig->Result->isVoid(),
          F->Loc, F->Symbol, "runs at start, so it must be a plain func()");
}

bool Verifier::checkFunction(const Function *F) {
  StringRef Name = F->Parent ? "func.lit" : F->Symbol;
  ArrayRef<const Type *> Params = F->Sig->Members;
  if (!require(!F->Body == F->is(Intrinsic) && (F->Body || !F->Parent), F->Loc,
               Name, "must either have a body or be a top-level intrinsic") ||
      !require(!F->Receiver || (!Params.empty() && Params[0] == F->Receiver),
               F->Loc, Name, "must take its receiver first"))
    return false;
  if (!F->Body)
    return true;
  auto Declares = [](const Local *P, const Type *T) {
    return matches(P->Ty, T);
  };
  if (!require(std::equal(F->Params.begin(), F->Params.end(), Params.begin(),
                          Params.end(), Declares),
               F->Loc, Name, "has parameters that differ from its signature") ||
      !require(F->Body->is(Op::Block), F->Loc, Name, "needs a block as body"))
    return false;

  llvm::SaveAndRestore SaveCurrent(Current, F);
  llvm::SaveAndRestore SaveDefer(InDeferScope,
                                 InDeferScope && F->is(RangeBody));
  size_t Depth = Scope.size();
  for (const Local *Param : F->Params)
    if (!declare(Param, F->Loc))
      return false;
  bool Valid = checkNode(F->Body, nullptr);
  leaveScope(Depth);
  return Valid;
}

bool Verifier::declare(const Local *Var, SourceLoc Loc) {
  if (!Seen.insert(Var).second)
    return fail(Loc, diag::err_ir_redefined, "local", Var->Name);
  Scope.insert(Var);
  return require(Var->Owner == Current, Loc, Var->Name,
                 "is declared outside the function that owns it");
}

void Verifier::leaveScope(size_t Depth) {
  while (Scope.size() > Depth)
    Scope.pop_back();
}

bool Verifier::checkNode(const Node *N, const Node *Parent) {
  const OpInfo &Info = info(N->Kind);
  if (!require(N->is(Op::None) || Seen.insert(N).second, N,
               "is an operand twice") ||
      !require(N->Ty && !llvm::is_contained(N->Ops, nullptr), N,
               "lacks a type or an operand") ||
      !checkOperandCount(N, Info.MinOperands, Info.MaxOperands) ||
      !checkPayload(N))
    return false;
  if (KindSet Kinds = statedKinds(N->Kind);
      Kinds && !(Kinds & kinds(N->Ty->Kind)))
    return fail(N->Loc, diag::err_ir_result_type, spelling(N), goString(N->Ty));

  bool Labelled = Info.Holds == Payload::Label && !N->has(Terminator);
  if (Labelled && N->Target) {
    if (!Seen.insert(N->Target).second)
      return fail(N->Loc, diag::err_ir_redefined, "label", N->Target->Name);
    Enclosing[N->Target] = {N, Current};
  }
  if (N->is(Op::Case) && Parent && N != Parent->Ops.back() &&
      !N->Ops.back()->Ops.empty())
    CaseEnds.insert(N->Ops.back()->Ops.back());

  llvm::SaveAndRestore SaveDefer(InDeferScope,
                                 InDeferScope || N->is(Op::DeferScope));
  size_t Depth = Scope.size();
  for (size_t I = 0; I != N->Ops.size(); ++I)
    if (!checkNode(N->op(I), N) || !checkOperand(N, I, Parent))
      return false;
  if (!N->is(Op::Unpack))
    leaveScope(Depth);
  if (Labelled && N->Target)
    Enclosing.erase(N->Target);

  if ((N->is(Op::Let) || N->is(Op::Def)) && !declare(N->Var, N->Loc))
    return false;
  return checkParticulars(N, Parent) && checkResult(N);
}

bool Verifier::checkOperandCount(const Node *N, size_t Min, size_t Max) {
  size_t Count = N->Ops.size();
  if (Count >= Min && Count <= Max)
    return true;
  return fail(N->Loc, diag::err_ir_operand_count, spelling(N), Count,
              Min == Max    ? 0
              : Count < Min ? 1
                            : 2,
              Count < Min ? Min : Max);
}

bool Verifier::checkPayload(const Node *N) {
  Payload Holds = info(N->Kind).Holds;
  if (Holds == Payload::None || Holds == Payload::Index ||
      (Holds == Payload::Label && !N->has(Terminator)))
    return true;
  if (!require(N->Value, N, "does not say what it refers to"))
    return false;

  if (N->is(Op::FuncLit))
    return require(N->Func->Parent == Current &&
                       N->Func->Home == Current->Home &&
                       Seen.insert(N->Func).second,
                   N, "must be the one literal of a function nested here") &&
           checkFunction(N->Func);
  if (Holds == Payload::Function && Inits.contains(N->Func))
    return require(false, N, "refers to an initialiser");
  if (Holds == Payload::Function || Holds == Payload::Global)
    return require(InModule.contains(N->Value), N,
                   "refers to a declaration that is not in the module");
  if (N->is(Op::LocalRef) && !Scope.contains(N->Var))
    return fail(N->Loc, diag::err_ir_scope, 0, N->Var->Name);
  if (Holds == Payload::Label) {
    auto [Target, Owner] = Enclosing.lookup(N->Target);
    if (Owner != Current)
      return fail(N->Loc, diag::err_ir_scope, 1, N->Target->Name);
    return require(N->is(Op::Break) || Target->is(Op::Loop) ||
                       Target->is(Op::RangeMap),
                   N, "must name a loop");
  }
  return true;
}

bool Verifier::checkOperand(const Node *N, size_t I, const Node *Parent) {
  const Node *Operand = N->op(I);
  OperandRule Rule = operandRule(M, *Current, *N, I);
  if (Rule.Optional && Operand->is(Op::None))
    return true;
  SourceLoc Loc = Operand->Loc ? Operand->Loc : N->Loc;
  StringRef Name = spelling(N);
  const Type *Ty = Operand->Ty;

  if (!fits(Operand, Rule.Expects))
    return fail(Loc, diag::err_ir_misplaced, Name, I + 1, Rule.Expects,
                spelling(Operand));
  if (!(Rule.Kinds & kinds(Ty->Kind)))
    return fail(Loc, diag::err_ir_operand_kind, Name, I + 1, goString(Ty));
  bool Compares = N->is(Op::Eq) || N->is(Op::Ne);
  if (Rule.Ty && !matches(Ty, Rule.Ty) &&
      !(Compares && Ty->Underlying == Rule.Ty->Underlying))
    return fail(Loc, diag::err_ir_operand_type, Name, I + 1, goString(Ty),
                goString(Rule.Ty));
  // A call that runs later takes over the locals that hold its arguments.
  bool Later = Parent && (Parent->is(Op::Defer) || Parent->is(Op::Go));
  if (Rule.Owned && !Later && !M.CopiesElided && Ty->isAggregate() &&
      !isFresh(Operand))
    return fail(Loc, diag::err_ir_borrowed, Name, I + 1);
  return true;
}

bool Verifier::checkResult(const Node *N) {
  if (statedKinds(N->Kind))
    return true;
  const Type *Implied = impliedType(M, *N);
  return (Implied && matches(N->Ty, Implied)) ||
         fail(N->Loc, diag::err_ir_result_type, spelling(N), goString(N->Ty));
}

/// The rules that belong to one operation.
bool Verifier::checkParticulars(const Node *N, const Node *Parent) {
  const Type *First = N->Ops.empty() ? nullptr : N->op(0)->Ty;
  auto Takes = [&](size_t Count) { return checkOperandCount(N, Count, Count); };
  auto IsIn = [&](Op Kind) { return Parent && Parent->is(Kind); };
  auto Converts = [&](bool Holds) {
    return require(Holds, N, "cannot convert between these types");
  };

  switch (N->Kind) {
  case Op::Const:
    return require(isInRange(N), N, "is out of the range of its type");
  case Op::StructMake:
    return Takes(N->Ty->Fields.size());
  case Op::ArrayMake:
    return checkOperandCount(N, 0, N->Ty->Length);
  case Op::MapMake:
    return Takes(llvm::alignTo(N->Ops.size(), 2));
  case Op::TupleMake:
    return require(IsIn(Op::Return), N, "must be the operand of 'return'");
  case Op::MapLookup:
  case Op::ChanRecvOk:
    return require(IsIn(Op::Unpack) || IsIn(Op::Await), N,
                   "must be the operand of 'unpack'");
  case Op::Field:
    return require(N->Index < First->Fields.size(), N, "names no field");
  case Op::Eq:
  case Op::Ne:
    return require(First->isComparable(), N, "needs a comparable type");
  case Op::Convert:
    return Converts(First->isComplex() == N->Ty->isComplex());
  case Op::Retype:
    return Converts(canRetype(First, N->Ty));
  case Op::StringFromBytes:
  case Op::StringToBytes:
  case Op::StringFromRunes:
  case Op::StringToRunes: {
    const Type *Elem = First->Elem ? First->Elem : N->Ty->Elem;
    bool Bytes = N->is(Op::StringFromBytes) || N->is(Op::StringToBytes);
    return Converts(Elem->is(Bytes ? TypeKind::Uint8 : TypeKind::Int32));
  }
  case Op::SliceToArray:
    return Converts(N->Ty->Elem->is(TypeKind::Array) &&
                    N->Ty->Elem->Elem == First->Elem);
  case Op::AppendAll:
  case Op::SliceCopy: {
    const Type *From = N->op(1)->Ty->Elem;
    return require(From ? From == First->Elem
                        : First->Elem->is(TypeKind::Uint8),
                   N, "needs operands with the same type of element");
  }
  case Op::Call:
    return Takes(N->Func->Sig->Members.size());
  case Op::CallValue:
  case Op::Unpack:
    return Takes(First->Members.size() + 1);
  case Op::CallMethod:
    return require(llvm::is_contained(First->Methods, N->Sel), N,
                   "names a method that the interface does not have") &&
           Takes(N->Sel->Sig->Members.size() + 1);
  case Op::Return:
    return Takes(!Current->Sig->Result->isVoid());
  case Op::Rebind:
    return require(N->op(0)->is(Op::LocalRef) && First->isAggregate(), N,
                   "needs a local that is an aggregate");
  case Op::Switch:
    return checkSwitch(N);
  case Op::Select:
    return require(llvm::count_if(N->Ops,
                                  [](const Node *Case) {
                                    return Case->is(Op::SelectDefault);
                                  }) <= 1,
                   N, "has two defaults");
  case Op::Fallthrough:
    return require(CaseEnds.contains(N), N, "must end a case before another");
  case Op::Defer:
    return require(InDeferScope, N, "must be inside a 'defer.scope'");
  default:
    return true;
  }
}

bool Verifier::checkSwitch(const Node *N) {
  const Type *Ty = N->op(0)->Ty;
  llvm::DenseSet<std::pair<uint64_t, StringRef>> Values;
  unsigned Defaults = 0;
  for (const Node *Case : N->Ops.drop_front()) {
    Defaults += Case->Ops.size() == 1;
    for (const Node *C : Case->Ops.drop_back())
      if (!require(matches(C->Ty, Ty) &&
                       Values.insert({C->Value->Bits, C->Value->Bytes}).second,
                   Case, "needs distinct constants of the switch's type"))
        return false;
  }
  return require(Defaults <= 1, N, "has two defaults");
}

bool ir::verifyModule(const Module &M, DiagnosticEngine &Diags,
                      StringRef *Culprit) {
  unsigned ErrorsBefore = Diags.getNumErrors();
  Verifier Checks(M, Diags);
  Checks.run();
  if (Culprit)
    *Culprit = Checks.Culprit;
  return Diags.getNumErrors() == ErrorsBefore;
}
