//===- ReuseHeaders.cpp - Appends and reslices without a new header -------===//
//
// A slice header is an immutable object, so `s = append(s, x)` allocates. Where
// a variable or a field is mostly updated so, this pass gives it a header that
// nothing else refers to, and marks those updates `in-place`. Every other way
// in or out then makes a copy, as `s[:]`. All that a pointer of one type can
// point at counts as one variable.
//
//===----------------------------------------------------------------------===//

#include "../Exposure.h"
#include "../Heat.h"
#include "Appenders.h"
#include "Borrowing.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

/// A local or a global with 0, a struct with the index of a field, or a slice
/// type with Pointee.
using Holder = std::pair<const void *, unsigned>;
constexpr unsigned Pointee = 1 << 30;

struct Traffic {
  SmallVector<Node *, 1> Updates;
  /// The operands through which a header would become shared.
  SmallVector<Node **, 2> Crossings;
  /// Allocations saved, less those added.
  int64_t Gain = 0;
  bool IsFixed = false;
  /// A parameter whose callers hand over a header.
  bool IsGiven = false;
  /// Those that it is a field of.
  SmallVector<const Type *, 1> Structs;
};

class HeaderReuser {
public:
  HeaderReuser(Module &M, PassContext &Context)
      : M(M), Context(Context), Hot(findHotFunctions(M)), Takers(M, Hot),
        Analysis(M) {}

  void run();

private:
  std::optional<Holder> holderOf(const Node *N) const;
  Traffic *trafficOf(Holder Key);
  Traffic *trafficOf(const Node *N);
  void findPointees(const Node *N);
  bool isOwnLocal(const Node *N) const {
    return N->is(Op::LocalRef) && !Addressed.contains({N->Var, 0});
  }
  void enter(Function *F);
  void survey(Function *F);
  void survey(Node *N, unsigned Depth);
  void surveyOperand(Node *User, size_t Index, unsigned Depth);
  bool isChangedByLaterOperand(Node *User, size_t Index) const;
  void surveyCopies(const Node *N);
  SmallVector<Node *, 2> updatesIn(Node *N);
  bool surveyUpdate(Node *N, unsigned Depth);
  void passHeaders(Node *N);
  Node *copyHeader(Node *Slice);
  bool sharesHeader(Node *User, size_t Index);
  void cross(Traffic &Through, Node *&Operand, unsigned Depth);
  void noteCopied(const Type *T);
  bool isPrivate(const Type *T);
  bool qualifies(Holder Key, const Traffic &Each);

  Module &M;
  PassContext &Context;
  FunctionSet Hot;
  Appenders Takers;
  EffectAnalysis Analysis;
  LocalUses Uses;
  /// One if the present function is hot, as if its body were a loop.
  unsigned CallDepth = 0;
  llvm::MapVector<Holder, Traffic> Holders;
  /// What has its address taken, with its type.
  DenseMap<Holder, const Type *> Addressed;
  /// Slice types whose pointers may also lead to other places.
  llvm::DenseSet<const Type *> Unbounded;
  Borrowing Loans;
  /// The function being surveyed, and whether it can go on after a panic.
  const Function *Current = nullptr;
  bool MayRecover = false;
  /// Whether a `defer` or `go` statement is being surveyed.
  bool IsDelayed = false;
  /// Structs that are copied whole, or whose fields may have other names.
  llvm::DenseSet<const Type *> Copied;
  SmallVector<std::pair<Function *, Local *>> Parameters;
};

} // namespace

static std::optional<Holder> placeOf(const Node *N) {
  if (!N->Ty->is(TypeKind::Slice))
    return std::nullopt;
  if (N->is(Op::LocalRef))
    return Holder{N->Var, 0};
  if (N->is(Op::GlobalRef))
    return Holder{N->Glob, 0};
  if (N->is(Op::Field))
    return Holder{N->op(0)->Ty, N->Index};
  if (N->is(Op::Deref))
    return Holder{N->Ty, Pointee};
  return std::nullopt;
}

std::optional<Holder> HeaderReuser::holderOf(const Node *N) const {
  std::optional<Holder> Key = placeOf(N);
  return Key && Addressed.contains(*Key) ? Holder{N->Ty, Pointee} : Key;
}

void HeaderReuser::findPointees(const Node *N) {
  if (N->is(Op::AddrOf) && N->op(0)->Ty->is(TypeKind::Slice)) {
    const Node *Place = N->op(0);
    if (std::optional<Holder> Key = placeOf(Place))
      Addressed[*Key] = Place->Ty;
    else
      Unbounded.insert(Place->Ty);
    if (Place->is(Op::Field))
      Holders[{Place->Ty, Pointee}].Structs.push_back(Place->op(0)->Ty);
  } else if (llvm::is_contained({Op::Retype, Op::UnsafeFrom, Op::UnsafeTo,
                                 Op::UnsafeSliceData},
                                N->Kind)) {
    for (const Type *T : {N->Ty, N->op(0)->Ty})
      if (T->is(TypeKind::Pointer))
        Unbounded.insert(T->Elem);
  }
}

Traffic *HeaderReuser::trafficOf(Holder Key) {
  if (const Type *T = Addressed.lookup(Key))
    Key = {T, Pointee};
  auto *It = Holders.find(Key);
  return It == Holders.end() ? nullptr : &It->second;
}

Traffic *HeaderReuser::trafficOf(const Node *N) {
  std::optional<Holder> Key = placeOf(N);
  return Key ? trafficOf(*Key) : nullptr;
}

void HeaderReuser::cross(Traffic &Through, Node *&Operand, unsigned Depth) {
  Through.Crossings.push_back(&Operand);
  Through.Gain -= loopWeight(Depth);
}

/// Whether an operation keeps a slice operand, or lets it change before use.
bool HeaderReuser::sharesHeader(Node *User, size_t Index) {
  bool IsOwn = isOwnLocal(User->op(Index));
  if (User->is(Op::Return) || User->is(Op::TupleMake))
    return !IsOwn;
  if (!Loans.borrows(User, Index) ||
      (User->is(Op::Call) && !IsOwn && !Loans.isQuiet(User->Func)))
    return true;
  return isChangedByLaterOperand(User, Index);
}

void HeaderReuser::noteCopied(const Type *T) {
  if (!T->isAggregate() || !Copied.insert(T).second)
    return;
  if (T->Elem)
    noteCopied(T->Elem);
  for (const Field &Part : T->Fields)
    noteCopied(Part.Ty);
}

void HeaderReuser::surveyCopies(const Node *N) {
  switch (N->Kind) {
  case Op::Copy:
    return noteCopied(N->Ty);
  case Op::Set:
    if (!isFresh(N->op(1)))
      noteCopied(N->op(1)->Ty);
    return;
  case Op::IfaceMake:
    return noteCopied(N->op(0)->Ty);
  case Op::MapSet:
  case Op::MapMake:
  case Op::Append:
  case Op::AppendAll:
  case Op::SliceCopy:
    return noteCopied((N->is(Op::MapMake) ? N : N->op(0))->Ty->Elem);
  case Op::Retype:
  case Op::UnsafeFrom:
  case Op::UnsafeTo:
    for (const Type *T : {N->Ty, N->op(0)->Ty})
      noteCopied(T->is(TypeKind::Pointer) ? T->Elem : T);
    return;
  default:
    return;
  }
}

/// The operations of a `set` or a `return` that could work in one header.
SmallVector<Node *, 2> HeaderReuser::updatesIn(Node *N) {
  if (N->is(Op::Return) && !N->Ops.empty())
    if (const Local *Param = Takers.parameterOf(Current))
      return Takers.chain(N->op(0), Param);
  if (!N->is(Op::Set) || !placeOf(N->op(0)))
    return {};
  if (isUpdate(N))
    return {N->op(1)};
  // Nothing may see the slice between two of them.
  if (isOwnLocal(N->op(0)) && !MayRecover)
    return Takers.chain(N->op(1), N->op(0)->Var);
  return {};
}

bool HeaderReuser::surveyUpdate(Node *N, unsigned Depth) {
  SmallVector<Node *, 2> Updates = updatesIn(N);
  if (Updates.empty())
    return false;
  Node *Slice = *Takers.headerOperand(Updates.back());
  if (!Updates.back()->is(Op::Call) &&
      isChangedByLaterOperand(Updates.back(), 0))
    return false;
  Traffic &Each = *trafficOf(Slice);
  // V8 also has to record each new header that it stores in an old object.
  if (!isOwnLocal(Slice))
    Each.Gain += Depth == 0 ? 0 : 3 * loopWeight(Depth);
  else if (Depth > CallDepth)
    Each.Gain += loopWeight(Depth);
  Each.Updates.push_back(Updates.back());

  // The slice itself is neither read nor written in the usual way.
  for (Node *Update : Updates) {
    surveyCopies(Update);
    for (auto [I, Operand] : llvm::enumerate(Update->Ops))
      if (&Operand != Takers.headerOperand(Update))
        surveyOperand(Update, I, Depth);
  }
  return true;
}

void HeaderReuser::survey(Node *N, unsigned Depth) {
  Depth += isLoop(N);
  llvm::SaveAndRestore Delay(IsDelayed,
                             IsDelayed || N->is(Op::Defer) || N->is(Op::Go));
  surveyCopies(N);
  if (surveyUpdate(N, Depth))
    return;
  Traffic *Stored = nullptr;
  if (N->is(Op::Let) || N->is(Op::Def) || N->is(Op::GlobalInit)) {
    Holder Key{N->is(Op::GlobalInit) ? static_cast<void *>(N->Glob) : N->Var,
               0};
    Stored = trafficOf(Key);
    if (Stored && !N->is(Op::GlobalInit))
      Stored->IsFixed |=
          N->is(Op::Def) || (Uses[N->Var].Captured && !Addressed.contains(Key));
  } else if (N->is(Op::New)) {
    Stored = trafficOf({N->op(0)->Ty, Pointee});
  } else if (N->is(Op::Set)) {
    Stored = trafficOf(N->op(0));
  }
  for (size_t I = 0; I != N->Ops.size(); ++I)
    surveyOperand(N, I, Depth);

  if (Stored && !N->Ops.empty() && !Takers.makesHeader(N->Ops.back()))
    cross(*Stored, N->Ops.back(), Depth);
  if (N->is(Op::StructMake))
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      if (Traffic *Each = trafficOf({N->Ty, I});
          Each && !Takers.makesHeader(Value))
        cross(*Each, Value, Depth);
}

void HeaderReuser::surveyOperand(Node *User, size_t Index, unsigned Depth) {
  Node *&Operand = User->Ops[Index];
  survey(Operand, Depth);
  Traffic *Read = trafficOf(Operand);
  if (!Read || User->is(Op::AddrOf) || (User->is(Op::Set) && Index == 0))
    return;
  bool IsLastUse = isOwnLocal(Operand) && Uses[Operand->Var].Last == Operand &&
                   (User->is(Op::Set) || User->is(Op::Let));
  // The operands of a delayed call must stay as they are.
  Read->IsFixed |= IsDelayed;
  if (!IsLastUse && sharesHeader(User, Index))
    cross(*Read, Operand, Depth);
}

bool HeaderReuser::isChangedByLaterOperand(Node *User, size_t Index) const {
  auto IsShared = [&](const Local *Var) { return Uses[Var].isShared(); };
  Locations Reads = Analysis.ofTree(User->op(Index), IsShared).Reads;
  return Reads && llvm::any_of(User->Ops.drop_front(Index + 1), [&](Node *N) {
           return Analysis.ofTree(N, IsShared).Writes & Reads;
         });
}

void HeaderReuser::enter(Function *F) {
  Current = F;
  MayRecover = false;
  walk(F->Body, [&](Node *N) {
    MayRecover |= N->is(Op::DeferScope);
    return N->Ty->isVoid() && !MayRecover;
  });
}

void HeaderReuser::survey(Function *F) {
  if (!F->Parent)
    Uses.analyze(F);
  enter(F);
  unsigned Depth = CallDepth = Hot.contains(F);
  for (Local *Param : F->Params)
    if (Traffic *Each = trafficOf({Param, 0}); Each && !Each->IsGiven) {
      Each->IsFixed |= Uses[Param].Captured && !Addressed.contains({Param, 0});
      // The loops of a small function often do not run at all.
      Each->Gain -= loopWeight(Depth + 1);
      Parameters.emplace_back(F, Param);
    }
  survey(F->Body, Depth);
}

/// Whether only the program's own code can reach a value of the type.
bool HeaderReuser::isPrivate(const Type *T) {
  return M.Main && !Copied.contains(T) &&
         !Exposure::of(M, Context).Types.contains(T);
}

bool HeaderReuser::qualifies(Holder Key, const Traffic &Each) {
  if (Each.IsGiven)
    return true;
  if (Each.IsFixed || Each.Gain <= LoopWeight / 2)
    return false;
  if (Key.second == Pointee) {
    const auto *T = static_cast<const Type *>(Key.first);
    if (!M.Api.empty() || Unbounded.contains(T) || !isPrivate(T) ||
        !isPrivate(M.Types.pointer(T)))
      return false;
  }
  return llvm::all_of(Each.Structs, [&](const Type *Struct) {
    return Struct->isNamed() && isPrivate(Struct);
  });
}

Node *HeaderReuser::copyHeader(Node *Slice) {
  Builder B(M);
  B.Loc = Slice->Loc;
  return B.expr(Op::SliceSlice, Slice->Ty,
                {Slice, B.none(), B.none(), B.none()});
}

/// Lets an operation work in a header that was just made, and makes one for a
/// function that takes it over.
void HeaderReuser::passHeaders(Node *N) {
  Node **Header = Takers.headerOperand(N);
  if (!Header)
    return;
  if (!N->is(Op::Call)) {
    if (Takers.makesHeader(*Header) && !(*Header)->is(Op::Zero))
      N->Flags |= InPlace;
  } else if (N->marked(InPlace)) {
    N->Flags &= ~InPlace;
  } else if (!Takers.makesHeader(*Header)) {
    *Header = copyHeader(*Header);
  }
}

void HeaderReuser::run() {
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      findPointees(N);
      return true;
    });
  });
  SmallVector<const Node *, 0> Updated;
  forEachFunction(M, [&](Function *F) {
    enter(F);
    if (const Local *Param = Takers.parameterOf(F))
      Holders[{Param, 0}].IsGiven = true;
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::Set) && !updatesIn(N).empty())
        Updated.push_back(N->op(0));
      return N->Ty->isVoid();
    });
  });
  for (const Node *Place : Updated) {
    Traffic &Each = Holders[*holderOf(Place)];
    if (Place->is(Op::Field) && Each.Structs.empty())
      Each.Structs.push_back(Place->op(0)->Ty);
    Each.IsFixed |= Place->is(Op::GlobalRef) && Place->Glob->Exported;
  }
  forEachFunction(M, [&](Function *F) { survey(F); });
  Holders.remove_if([&](const std::pair<Holder, Traffic> &Entry) {
    return !qualifies(Entry.first, Entry.second);
  });

  Builder B(M);
  for (const Traffic &Each : llvm::make_second_range(Holders)) {
    for (Node *Update : Each.Updates)
      Update->Flags |= InPlace;
    for (Node **Operand : Each.Crossings)
      if (!Takers.makesHeader(*Operand))
        *Operand = copyHeader(*Operand);
  }
  for (auto [F, Param] : Parameters) {
    if (!trafficOf({Param, 0}))
      continue;
    B.Loc = F->Loc;
    SmallVector<Node *> Statements{
        B.set(B.local(Param), copyHeader(B.local(Param)))};
    llvm::append_range(Statements, F->Body->Ops);
    M.setOperands(F->Body, Statements);
  }
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      passHeaders(N);
      return true;
    });
  });
}

void ir::reuseHeaders(Module &M, PassContext &Context) {
  HeaderReuser(M, Context).run();
}
