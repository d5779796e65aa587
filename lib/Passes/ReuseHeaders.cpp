//===- ReuseHeaders.cpp - Appends and reslices without a new header -------===//
//
// A slice header is an immutable object, so `s = append(s, x)` allocates. Where
// a variable or a field is mostly updated so, this pass gives it a header that
// nothing else refers to, and marks those updates `in-place`. Every other way
// in or out then makes a copy, as `s[:]`.
//
//===----------------------------------------------------------------------===//

#include "Async/CallGraph.h"
#include "Heat.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/LocalUses.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/MapVector.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

/// A local or a global with 0, or a struct with the index of a field.
using Holder = std::pair<const void *, unsigned>;

struct Traffic {
  SmallVector<Node *, 1> Updates;
  /// The operands through which a header would become shared.
  SmallVector<Node **, 2> Crossings;
  /// Allocations saved, less those added.
  int64_t Gain = 0;
  bool IsFixed = false;
  const Type *Struct = nullptr;
};

class HeaderReuser {
public:
  explicit HeaderReuser(Module &M)
      : M(M), Hot(findHotFunctions(M)), Analysis(M) {}

  void run();

private:
  Traffic *trafficOf(const Node *N);
  void survey(Function *F);
  void survey(Node *N, unsigned Depth);
  void surveyOperand(Node *User, size_t Index, unsigned Depth);
  bool isChangedByLaterOperand(Node *User, size_t Index) const;
  void surveyCopies(const Node *N);
  bool surveyUpdate(Node *Set, unsigned Depth);
  bool sharesHeader(Node *User, size_t Index) const;
  void cross(Traffic &Through, Node *&Operand, unsigned Depth);
  void noteCopied(const Type *T);
  bool isPrivate(const Type *Struct);

  Module &M;
  FunctionSet Hot;
  EffectAnalysis Analysis;
  LocalUses Uses;
  /// One if the present function is hot, as if its body were a loop.
  unsigned CallDepth = 0;
  llvm::MapVector<Holder, Traffic> Holders;
  /// Structs that are copied whole, or whose fields may have other names.
  llvm::DenseSet<const Type *> Copied;
  SmallVector<std::pair<Function *, Local *>> Parameters;
  std::unique_ptr<async::CallGraph> Flow;
};

} // namespace

static std::optional<Holder> holderOf(const Node *N) {
  if (!N->Ty->is(TypeKind::Slice))
    return std::nullopt;
  if (N->is(Op::LocalRef))
    return Holder{N->Var, 0};
  if (N->is(Op::GlobalRef))
    return Holder{N->Glob, 0};
  if (N->is(Op::Field))
    return Holder{N->op(0)->Ty, N->Index};
  return std::nullopt;
}

static bool isUpdate(const Node *Set) {
  const Node *Value = Set->op(1);
  bool Changes = (Value->is(Op::Append) && Value->Ops.size() == 2) ||
                 Value->is(Op::AppendAll) ||
                 (Value->is(Op::SliceSlice) && Value->op(3)->is(Op::None));
  return Changes && holderOf(Set->op(0)) && Value->Ty->Elem->size() != 0 &&
         isSamePlace(Set->op(0), Value->op(0));
}

/// A header with no capacity is never changed, so nil counts.
static bool makesHeader(const Node *N) {
  return llvm::is_contained({Op::Zero, Op::SliceMake, Op::SliceLit,
                             Op::SliceSlice, Op::Append, Op::AppendAll,
                             Op::StringToBytes, Op::StringToRunes},
                            N->Kind);
}

Traffic *HeaderReuser::trafficOf(const Node *N) {
  std::optional<Holder> Key = holderOf(N);
  auto *It = Key ? Holders.find(*Key) : Holders.end();
  return It == Holders.end() ? nullptr : &It->second;
}

void HeaderReuser::cross(Traffic &Through, Node *&Operand, unsigned Depth) {
  Through.Crossings.push_back(&Operand);
  Through.Gain -= loopWeight(Depth);
}

/// Whether an operation keeps a slice operand, or lets it change before use.
bool HeaderReuser::sharesHeader(Node *User, size_t Index) const {
  switch (User->Kind) {
  case Op::AppendAll:
  case Op::SliceLen:
  case Op::SliceCap:
  case Op::IsNil:
  case Op::SliceCopy:
  case Op::SliceClear:
  case Op::SliceToArray:
  case Op::StringFromBytes:
  case Op::StringFromRunes:
    break;
  case Op::SliceIndex:
  case Op::SliceSlice:
  case Op::Append:
    if (Index != 0)
      return true;
    break;
  case Op::Return:
  case Op::TupleMake:
    return !User->op(Index)->is(Op::LocalRef);
  default:
    return true;
  }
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

bool HeaderReuser::surveyUpdate(Node *Set, unsigned Depth) {
  Node *Value = Set->op(1);
  if (!isUpdate(Set) || isChangedByLaterOperand(Value, 0))
    return false;
  Traffic &Each = *trafficOf(Set->op(0));
  // V8 also has to record each new header that it stores in an old object.
  if (!Set->op(0)->is(Op::LocalRef))
    Each.Gain += Depth == 0 ? 0 : 3 * loopWeight(Depth);
  else if (Depth > CallDepth)
    Each.Gain += loopWeight(Depth);
  Each.Updates.push_back(Value);
  return true;
}

void HeaderReuser::survey(Node *N, unsigned Depth) {
  Depth += isLoop(N);
  surveyCopies(N);
  Traffic *Stored = nullptr;
  if (N->is(Op::Let) || N->is(Op::Def) || N->is(Op::GlobalInit)) {
    auto *It = Holders.find(
        {N->is(Op::GlobalInit) ? static_cast<void *>(N->Glob) : N->Var, 0});
    Stored = It == Holders.end() ? nullptr : &It->second;
    if (Stored && !N->is(Op::GlobalInit))
      Stored->IsFixed |=
          N->is(Op::Def) || Uses[N->Var].AddressTaken || Uses[N->Var].Captured;
  } else if (N->is(Op::Set) && !surveyUpdate(N, Depth)) {
    Stored = trafficOf(N->op(0));
  } else if (N->is(Op::Set)) {
    // The slice itself is neither read nor written in the usual way.
    Node *Value = N->op(1);
    surveyCopies(Value);
    for (size_t I = 1; I != Value->Ops.size(); ++I)
      surveyOperand(Value, I, Depth);
    return;
  }
  for (size_t I = 0; I != N->Ops.size(); ++I)
    surveyOperand(N, I, Depth);

  if (Stored && !N->Ops.empty() && !makesHeader(N->Ops.back()))
    cross(*Stored, N->Ops.back(), Depth);
  if (N->is(Op::StructMake))
    for (auto [I, Value] : llvm::enumerate(N->Ops))
      if (auto *It = Holders.find({N->Ty, I});
          It != Holders.end() && !makesHeader(Value))
        cross(It->second, Value, Depth);
}

void HeaderReuser::surveyOperand(Node *User, size_t Index, unsigned Depth) {
  Node *&Operand = User->Ops[Index];
  survey(Operand, Depth);
  Traffic *Read = trafficOf(Operand);
  if (!Read || (User->is(Op::Set) && Index == 0))
    return;
  bool IsLastUse = Operand->is(Op::LocalRef) &&
                   Uses[Operand->Var].Last == Operand &&
                   (User->is(Op::Set) || User->is(Op::Let));
  if (User->is(Op::AddrOf))
    Read->IsFixed = true;
  else if (!IsLastUse && sharesHeader(User, Index))
    cross(*Read, Operand, Depth);
}

bool HeaderReuser::isChangedByLaterOperand(Node *User, size_t Index) const {
  auto IsShared = [&](const Local *Var) { return Uses[Var].isShared(); };
  Locations Reads = Analysis.ofTree(User->op(Index), IsShared).Reads;
  return Reads && llvm::any_of(User->Ops.drop_front(Index + 1), [&](Node *N) {
           return Analysis.ofTree(N, IsShared).Writes & Reads;
         });
}

void HeaderReuser::survey(Function *F) {
  if (!F->Parent)
    Uses.analyze(F);
  unsigned Depth = CallDepth = Hot.contains(F);
  for (Local *Param : F->Params)
    if (auto *It = Holders.find({Param, 0}); It != Holders.end()) {
      It->second.IsFixed |= Uses[Param].AddressTaken || Uses[Param].Captured;
      // The loops of a small function often do not run at all.
      It->second.Gain -= loopWeight(Depth + 1);
      Parameters.emplace_back(F, Param);
    }
  survey(F->Body, Depth);
}

bool HeaderReuser::isPrivate(const Type *Struct) {
  if (!M.Main || !Struct->isNamed() || Copied.contains(Struct))
    return false;
  if (!Flow)
    Flow = std::make_unique<async::CallGraph>(M);
  return !Flow->Reflection->reaches(Struct) && !Flow->Host->reaches(Struct);
}

void HeaderReuser::run() {
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      if (!N->is(Op::Set) || !isUpdate(N))
        return true;
      const Node *Place = N->op(0);
      Traffic &Each = Holders[*holderOf(Place)];
      Each.Struct = Place->is(Op::Field) ? Place->op(0)->Ty : nullptr;
      Each.IsFixed = Place->is(Op::GlobalRef) && Place->Glob->Exported;
      return true;
    });
  });
  forEachFunction(M, [&](Function *F) { survey(F); });
  Holders.remove_if([&](const std::pair<Holder, Traffic> &Entry) {
    const Traffic &Each = Entry.second;
    return Each.IsFixed || Each.Gain <= LoopWeight / 2 ||
           (Each.Struct && !isPrivate(Each.Struct));
  });

  Builder B(M);
  auto Copy = [&](Node *Slice) {
    B.Loc = Slice->Loc;
    return B.expr(Op::SliceSlice, Slice->Ty,
                  {Slice, B.none(), B.none(), B.none()});
  };
  for (const Traffic &Each : llvm::make_second_range(Holders)) {
    for (Node *Update : Each.Updates)
      Update->Flags |= InPlace;
    for (Node **Operand : Each.Crossings)
      if (!makesHeader(*Operand))
        *Operand = Copy(*Operand);
  }
  for (auto [F, Param] : Parameters) {
    if (!Holders.contains({Param, 0}))
      continue;
    B.Loc = F->Loc;
    SmallVector<Node *> Statements{B.set(B.local(Param), Copy(B.local(Param)))};
    llvm::append_range(Statements, F->Body->Ops);
    M.setOperands(F->Body, Statements);
  }
}

void ir::reuseHeaders(Module &M, PassContext &) { HeaderReuser(M).run(); }
