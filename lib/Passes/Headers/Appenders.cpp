//===- Appenders.cpp - Functions that take over the header of a slice -----===//

#include "Appenders.h"
#include "goscript/IR/Search.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

/// Calls are followed this far, and the worst is assumed beyond.
static constexpr unsigned MaxDepth = 8;

Appenders::Appenders(Module &M, const FunctionSet &Hot) : Hot(Hot) {
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      Escaping.insert(Entry.Func);
  forEachFunction(M, [&](Function *F) {
    walk(F->Body, [&](Node *N) {
      if (N->is(Op::FuncRef))
        Escaping.insert(N->Func);
      else if ((N->is(Op::Defer) || N->is(Op::Go)) && N->op(0)->is(Op::Call))
        Escaping.insert(N->op(0)->Func);
      return true;
    });
  });
}

bool Appenders::givesBack(const Function *F, const Local *Param) {
  bool Fails = false, Returns = false;
  walk(F->Body, [&](Node *N) {
    if (N->is(Op::Return)) {
      Node *Value = N->op(0);
      bool IsParam = (Value->is(Op::LocalRef) && Value->Var == Param) ||
                     !chain(Value, Param).empty();
      Returns |= IsParam;
      Fails |= !IsParam && !makesHeader(Value);
    } else if (N->is(Op::FuncLit) || N->is(Op::Go)) {
      Fails |= mentions(N, Param);
    } else {
      Fails |= N->is(Op::DeferScope) ||
               (N->is(Op::AddrOf) && rootLocal(N->op(0)) == Param);
    }
    return !Fails;
  });
  return Returns && !Fails;
}

const Local *Appenders::parameterOf(const Function *F) {
  const Type *Result = F->Sig->Result;
  if (!Result->is(TypeKind::Slice) || Result->Elem->size() == 0)
    return nullptr;
  if (auto [It, IsNew] = Parameters.try_emplace(F); !IsNew)
    return It->second;
  if (!F->Body || F->Parent || (F->Flags & (Exported | Hook | Async)) ||
      !Hot.contains(F) || Escaping.contains(F) || Depth == MaxDepth)
    return nullptr;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  for (const Local *Param : F->Params)
    if (Param->Ty == Result && givesBack(F, Param))
      return Parameters[F] = Param;
  return nullptr;
}

Node **Appenders::headerOperand(const Node *N) {
  if (!N->Ty->is(TypeKind::Slice) || N->Ty->Elem->size() == 0)
    return nullptr;
  if (N->is(Op::Call)) {
    const Local *Param = parameterOf(N->Func);
    const auto &Params = N->Func->Params;
    return Param ? &N->Ops[llvm::find(Params, Param) - Params.begin()]
                 : nullptr;
  }
  bool Reslices = N->is(Op::SliceSlice) && N->op(3)->is(Op::None) &&
                  N->op(0)->Ty->is(TypeKind::Slice);
  return Reslices || N->is(Op::Append) || N->is(Op::AppendAll) ? N->Ops.data()
                                                               : nullptr;
}

bool Appenders::makesHeader(const Node *N) {
  if (N->is(Op::Call))
    return parameterOf(N->Func);
  return llvm::is_contained({Op::Zero, Op::SliceMake, Op::SliceLit,
                             Op::SliceSlice, Op::Append, Op::AppendAll,
                             Op::StringToBytes, Op::StringToRunes},
                            N->Kind);
}

SmallVector<Node *, 2> Appenders::chain(Node *Value, const Local *Var) {
  SmallVector<Node *, 2> Links;
  while (Node **Header = headerOperand(Value)) {
    // The operands of the first operation are read before anything changes.
    bool IsFirst = (*Header)->is(Op::LocalRef) && !Value->is(Op::Call);
    for (Node *&Operand : Value->Ops)
      if (!IsFirst && &Operand != Header && mentions(Operand, Var))
        return {};
    Links.push_back(Value);
    Value = *Header;
  }
  if (!Value->is(Op::LocalRef) || Value->Var != Var)
    return {};
  return Links;
}
