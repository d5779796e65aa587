//===- ViewStrings.cpp - Gives the bytes of strings an address ------------===//
//
// A JavaScript string has no identity, and a substring does not know its place.
// In a program that can tell, an operation that makes a string gives a view of
// runtime/builtin/string-view.ts instead. Moves carry the view, and any other
// use takes its text. Other programs are left as they are.
//
//===----------------------------------------------------------------------===//

#include "Views.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::views;

namespace {

class Viewer {
public:
  explicit Viewer(Module &M) : B(M) {}

  void rewrite(Function *F);

private:
  /// What the parent of a node does with it.
  enum Use { Moved, Read, Addressed };

  Node *visit(Node *N, Use Kind);
  Node *operation(Node *N, Use Kind);
  Node *intrinsic(Node *N, Use Kind);
  void delayed(Node *&N);
  void visitOperands(Node *N, Use Kind);

  Node *helperFor(Node *N, StringRef Name);
  Node *wrap(StringRef Name, Node *Value) {
    return B.helper(Name, B.Pure, Value->Ty, Value);
  }
  Node *made(Node *Text, Use Kind) {
    return Kind == Read ? Text : wrap("NewView", Text);
  }
  Node *plain(Node *Value);

  RuntimeBuilder B;
};

} // namespace

static bool mayHoldView(const Type *T) {
  return holds(T, TypeKind::String) || holds(T, TypeKind::Interface);
}

/// Package reflect gives every key this type.
static bool isRaw(const Type *T) {
  return T->isNamed() && T->Decl->Symbol == "internal/goscript.Raw";
}

static bool mayHaveViewKeys(const Type *Map) {
  return mayHoldView(Map->Key) || isRaw(Map->Key);
}

static bool isLiteral(const Node *N) {
  return N->is(Op::Const) || N->is(Op::Zero);
}

/// Whether a sum is never one of its operands, as it is if the other is empty.
static bool alwaysJoins(const Node *Sum) {
  return llvm::any_of(Sum->Ops, [](const Node *N) { return N->is(Op::Add); });
}

void Viewer::visitOperands(Node *N, Use Kind) {
  for (Node *&Operand : N->Ops)
    Operand = visit(Operand, Kind);
  B.Loc = N->Loc;
}

/// A call in place of N, with the operands that it has.
Node *Viewer::helperFor(Node *N, StringRef Name) {
  visitOperands(N, Moved);
  return B.helper(Name, B.Impure, N->Ty, N->Ops);
}

/// The value with no view in it, to compare or hash.
Node *Viewer::plain(Node *Value) {
  const Type *T = Value->Ty;
  Value = visit(Value, Read);
  if (isString(T) || isLiteral(Value) || !mayHoldView(T))
    return Value;
  if (T->is(TypeKind::Interface))
    return wrap("PlainInterface", Value);
  Node *Boxed =
      B.expr(Op::IfaceMake, B.M.Types.interfaceOf({}), B.owned(Value));
  return B.expr(Op::IfaceValue, T, wrap("PlainInterface", Boxed));
}

Node *Viewer::intrinsic(Node *N, Use Kind) {
  StringRef Name = N->Func->Name;
  StringRef ForViews = llvm::StringSwitch<StringRef>(Name)
                           .Case("CloneMap", "CloneViewMap")
                           .Case("Hash", "HashView")
                           .Case("LowerASCII", "LowerView")
                           .Case("MapFind", "FindViewKey")
                           .Case("MapIterate", "IterateViewKeys")
                           .Case("StringData", "ViewData")
                           .Case("UpperASCII", "UpperView")
                           .Case("ValueEqual", "ViewEqual")
                           .Default("");
  if (!ForViews.empty())
    return helperFor(N, ForViews);
  bool Moves = Name == "ToRaw" || Name == "FromRaw";
  visitOperands(N, Moves ? Moved : Read);
  if (Name == "UnsafeTo" && !N->Ops.empty())
    N->Ops[0] = B.helper("WithViews", B.Impure, N->op(0)->Ty, N->op(0));
  if (!isString(N->Ty) || Moves)
    return N;
  return made(N, Kind);
}

/// The operands of `defer` and `go` must stay simple, so an operation that
/// needs text moves into a function literal.
void Viewer::delayed(Node *&N) {
  bool NeedsText = N->is(Op::SliceCopy)
                       ? isString(N->op(1)->Ty)
                       : N->is(Op::MapDelete) && mayHaveViewKeys(N->op(0)->Ty);
  if (!NeedsText)
    return;
  Function *Literal = B.M.makeLiteral(B.Owner, B.M.Types.func({}, B.VoidTy));
  Literal->Loc = N->Loc;
  Literal->Body = B.block(N);
  N = B.stmt(Op::CallValue, B.function(Literal));
}

/// Returns null if N is only a move, and its operands are not yet visited.
Node *Viewer::operation(Node *N, Use Kind) {
  switch (N->Kind) {
  case Op::Add:
    if (isString(N->Ty) && Kind != Read && !alwaysJoins(N))
      return helperFor(N, "JoinViews");
    visitOperands(N, Read);
    return isString(N->Ty) ? made(N, Kind) : N;
  case Op::StringFromBytes:
  case Op::StringFromRune:
  case Op::StringFromRunes:
    visitOperands(N, Moved);
    if (N->is(Op::StringFromBytes) && Kind != Read)
      return wrap("ViewOfCopy", N);
    return made(N, Kind);
  case Op::StringSlice:
    visitOperands(N, Kind == Read ? Read : Moved);
    if (Kind == Read)
      return N;
    if (N->op(1)->is(Op::None))
      N->Ops[1] = B.integer(B.IntTy, 0);
    return B.helper("Subview", B.Impure, N->Ty,
                    N->Ops.drop_back(N->op(2)->is(Op::None)));
  case Op::UnsafeString:
    if (Kind != Read)
      return helperFor(N, "ViewAt");
    [[fallthrough]];
  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge:
  case Op::StringLen:
  case Op::StringIndex:
  case Op::StringRune:
  case Op::StringNext:
  case Op::StringToBytes:
  case Op::StringToRunes:
  case Op::AppendAll:
  case Op::SliceCopy:
  case Op::Print:
  case Op::Println:
  case Op::Switch:
    visitOperands(N, Read);
    return N;
  case Op::Retype:
    visitOperands(N, Kind == Read ? Read : Moved);
    return N;
  case Op::UnsafeStringData:
    return helperFor(N, "ViewData");
  case Op::UnsafeTo:
    visitOperands(N, Moved);
    N->Ops[0] = B.helper("WithViews", B.Impure, N->op(0)->Ty, N->op(0));
    return N;
  case Op::Eq:
  case Op::Ne:
    if (N->op(0)->Ty->is(TypeKind::Interface) &&
        llvm::any_of(N->Ops, isLiteral))
      return nullptr;
    for (Node *&Operand : N->Ops)
      Operand = plain(Operand);
    return N;
  case Op::IfaceIs:
    return N->TypeArg == B.StringTy ? helperFor(N, "HoldsString") : nullptr;
  case Op::MapDelete:
    if (isRaw(N->op(1)->Ty))
      return helperFor(N, "DeleteViewKey");
    [[fallthrough]];
  case Op::MapGet:
  case Op::MapLookup:
    N->Ops[0] = visit(N->op(0), Moved);
    N->Ops[1] = plain(N->op(1));
    return isString(N->Ty) && Kind == Read ? wrap("TextOf", N) : N;
  case Op::MapSet:
    return mayHaveViewKeys(N->op(0)->Ty) ? helperFor(N, "SetViewKey") : nullptr;
  case Op::MapMake: {
    visitOperands(N, Moved);
    bool MayHaveViews = false;
    for (size_t I = 0; I < N->Ops.size(); I += 2)
      MayHaveViews |= !isLiteral(N->op(I)) && mayHoldView(N->Ty->Key);
    return MayHaveViews ? B.helper("CloneViewMap", B.Impure, N->Ty, N) : N;
  }
  case Op::RangeMap:
    visitOperands(N, Moved);
    if (N->op(1)->is(Op::Def) && mayHaveViewKeys(N->op(0)->Ty))
      N->Ops[0] = B.helper("WithViewKeys", B.Impure, N->op(0)->Ty, N->op(0));
    return N;
  case Op::Call:
    if (N->Func->is(Intrinsic) && !N->marked(Suspends) &&
        !(Kind == Read && N->Func->Name == "FromRaw"))
      return intrinsic(N, Kind);
    return nullptr;
  case Op::Await:
    if (N->op(0)->is(Op::Call) && N->op(0)->Func->is(Intrinsic)) {
      visitOperands(N->op(0), Read);
      return isString(N->Ty) ? made(N, Kind) : N;
    }
    return nullptr;
  case Op::Defer:
  case Op::Go:
    delayed(N->Ops[0]);
    return N;
  default:
    return nullptr;
  }
}

Node *Viewer::visit(Node *N, Use Kind) {
  B.Loc = N->Loc;
  Node *Result = Kind == Addressed ? nullptr : readHeaderCast(B, N);
  if (Result)
    N = Result;
  else if ((Result = operation(N, Kind)))
    return Result;
  bool Selects = N->is(Op::Field) || N->is(Op::ArrayIndex);
  bool HasPlace = N->is(Op::Set) || N->is(Op::Rebind) || N->is(Op::AddrOf) ||
                  (Selects && Kind == Addressed);
  for (auto [I, Operand] : llvm::enumerate(N->Ops))
    Operand = visit(Operand, I == 0 && HasPlace ? Addressed : Moved);
  B.Loc = N->Loc;
  return Kind == Read && isString(N->Ty) && !isLiteral(N) ? wrap("TextOf", N)
                                                          : N;
}

void Viewer::rewrite(Function *F) {
  B.Owner = F;
  visit(F->Body, Moved);
}

void ir::viewStrings(Module &M, PassContext &) {
  bool Done = llvm::any_of(M.Functions, [](const Function *F) {
    return F->is(Intrinsic) && (F->Name == "TextOf" || F->Name == "WithViews");
  });
  if (Done || !observesStringAddresses(M))
    return;
  Viewer Pass(M);
  forEachFunction(M, [&](Function *F) { Pass.rewrite(F); });
}
