//===- Borrowing.cpp - Which uses of a slice keep its header --------------===//

#include "Borrowing.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// Calls are followed this far, and the worst is assumed beyond.
static constexpr unsigned MaxDepth = 8;

bool ir::isUpdate(const Node *Set) {
  const Node *Value = Set->op(1);
  bool Changes = Value->is(Op::Append) || Value->is(Op::AppendAll) ||
                 (Value->is(Op::SliceSlice) && Value->op(3)->is(Op::None));
  return Changes && Value->Ty->Elem->size() != 0 &&
         isSamePlace(Set->op(0), Value->op(0));
}

bool Borrowing::borrows(const Node *User, size_t Index) {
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
    return true;
  case Op::SliceIndex:
  case Op::SliceSlice:
  case Op::Append:
    return Index == 0;
  case Op::Call:
    return borrows(User->Func, Index);
  default:
    return false;
  }
}

bool Borrowing::borrows(const Function *F, size_t Index) {
  if (!F->Body || F->is(Async) || Depth == MaxDepth)
    return false;
  const Local *Param = F->Params[Index];
  if (auto [It, IsNew] = Parameters.try_emplace(Param, false); !IsNew)
    return It->second;

  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  SmallVector<const Local *, 2> Names{Param};
  auto IsName = [&](const Node *N) {
    return N->is(Op::LocalRef) && llvm::is_contained(Names, N->Var);
  };
  // What a closure, `defer` or `go` mentions may be used at any time.
  auto Keeps = [&](auto &Recurse, const Node *N, bool Later) -> bool {
    Later |= N->is(Op::Defer) || N->is(Op::Go);
    if (N->is(Op::FuncLit))
      return Recurse(Recurse, N->Func->Body, true);
    for (auto [I, Operand] : llvm::enumerate(N->Ops)) {
      if (!IsName(Operand)) {
        if (Recurse(Recurse, Operand, Later))
          return true;
      } else if (Later) {
        return true;
      } else if (N->is(Op::Let) && N->Var->Temporary) {
        Names.push_back(N->Var);
      } else if (!(N->is(Op::Set) && I == 0) && !borrows(N, I)) {
        return true;
      }
    }
    return false;
  };
  bool Borrows = !Keeps(Keeps, F->Body, false);
  return Parameters[Param] = Borrows;
}

bool Borrowing::isQuiet(const Function *F) {
  if (!F->Body)
    return F->hasDirective("pure");
  if (F->is(Async) || Depth == MaxDepth)
    return false;
  if (auto [It, IsNew] = Quiet.try_emplace(F, false); !IsNew)
    return It->second;

  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  bool IsQuiet = true;
  walk(F->Body, [&](Node *N) {
    if (N->has(Calls))
      IsQuiet &= N->is(Op::Call) && isQuiet(N->Func);
    else if (N->is(Op::Set) && isUpdate(N))
      IsQuiet &= N->op(0)->is(Op::LocalRef);
    return IsQuiet;
  });
  return Quiet[F] = IsQuiet;
}
