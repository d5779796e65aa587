//===- SliceBuffers.cpp - Turns a local scratch array into a slice --------===//
//
// `var buf [64]byte` is free in Go. Here it would be a new typed array, while a
// short slice is only a part of a slab.
//
//===----------------------------------------------------------------------===//

#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Builder.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/MapVector.h"

using namespace goscript;
using namespace goscript::ir;

namespace {
struct Buffer {
  Node *Declaration = nullptr;
  SmallVector<Node *, 4> Uses;
  bool IsSliced = false, HasOtherUse = false;
};
using Buffers = llvm::MapVector<const Local *, Buffer>;
} // namespace

static bool isScratchArray(const Node *Value) {
  const Type *T = Value->Ty;
  return Value->is(Op::Zero) && T->is(TypeKind::Array) && T->Length != 0 &&
         T->size() <= 1024 &&
         (T->Elem->is(TypeKind::Bool) ||
          (T->Elem->isInteger() && !T->Elem->isWord()));
}

/// Whether even an array that is never sliced would be a typed array, and is so
/// short that making it costs more than using it.
static bool isCostlyToMake(const Type *Array) {
  return Array->size() <= 64 &&
         (Array->Elem->is(TypeKind::Bool) || Array->Elem->is(TypeKind::Uint8));
}

/// The variable that N indexes, or slices in a way that would fail with the
/// same message if it were a slice.
static const Node *accessedArray(const Node *N) {
  if (N->is(Op::ArrayIndex))
    return N->op(0);
  auto IsFixed = [](const Node *Bound) {
    return Bound->is(Op::None) || Bound->is(Op::Const);
  };
  if (N->is(Op::SliceSlice) && N->op(0)->is(Op::AddrOf) &&
      llvm::all_of(N->Ops.drop_front(2), IsFixed))
    return N->op(0)->op(0);
  return nullptr;
}

static void survey(Node *N, Buffers &Found) {
  auto Find = [&](const Node *Ref) -> Buffer * {
    if (!Ref || !Ref->is(Op::LocalRef) || !Ref->Ty->is(TypeKind::Array))
      return nullptr;
    auto *It = Found.find(Ref->Var);
    return It == Found.end() ? nullptr : &It->second;
  };
  ArrayRef<Node *> Rest = N->Ops;
  if (N->is(Op::Let) && isScratchArray(N->op(0))) {
    Found[N->Var].Declaration = N;
  } else if (Buffer *Accessed = Find(accessedArray(N))) {
    Accessed->Uses.push_back(N);
    Accessed->IsSliced |= N->is(Op::SliceSlice);
    Rest = Rest.drop_front();
  } else if (Buffer *Whole = Find(N)) {
    Whole->HasOtherUse = true;
  } else if (N->is(Op::FuncLit)) {
    survey(N->Func->Body, Found);
  }
  for (Node *Operand : Rest)
    survey(Operand, Found);
}

static void rewrite(Builder &B, const Buffer &Each) {
  Local *Var = Each.Declaration->Var;
  B.Loc = Each.Declaration->Loc;
  Node *Length = B.integer(B.IntTy, Var->Ty->Length);
  Var->Ty = B.M.Types.slice(Var->Ty->Elem);
  Each.Declaration->Ops[0] = B.expr(Op::SliceMake, Var->Ty, {Length, B.none()});
  for (Node *Use : Each.Uses) {
    Use->Ops[0] = B.local(Var);
    if (Use->is(Op::ArrayIndex))
      Use->Kind = Op::SliceIndex;
  }
}

void ir::sliceBuffers(Module &M, PassContext &) {
  Builder B(M);
  for (Function *F : M.Functions) {
    InFunction Working(F->Symbol);
    Buffers Found;
    if (F->Body)
      survey(F->Body, Found);
    for (const auto &[Var, Each] : Found)
      if (!Each.HasOtherUse &&
          (Each.IsSliced || (isCostlyToMake(Var->Ty) && !Each.Uses.empty())))
        rewrite(B, Each);
  }
}
