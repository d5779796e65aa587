//===- LowerLiteral.cpp - Composite literals ------------------------------===//

#include "FunctionLowering.h"

using namespace goscript;
using namespace goscript::lowering;

/// A literal with more gaps than this is filled in by assignments.
static constexpr uint64_t MaxSpelledGaps = 256;

Node *FunctionLowering::compositeLit(const ast::CompositeLit *E,
                                     const Type *Ty) {
  if (Ty->is(TypeKind::Pointer))
    return B.expr(Op::New, Ty, B.owned(compositeLit(E, Ty->Elem)));
  if (Ty->is(TypeKind::Map))
    return mapLit(E, Ty);
  if (Ty->isAggregate() && E->Elts.empty())
    return B.zero(Ty);
  return Ty->is(TypeKind::Struct) ? structLit(E, Ty) : indexedLit(E, Ty);
}

Node *FunctionLowering::structLit(const ast::CompositeLit *E, const Type *Ty) {
  Values Fields(Ty->Fields.size());
  for (auto [Position, Element] : llvm::enumerate(E->Elts)) {
    const auto *Pair = dyn_cast<ast::KeyValueExpr>(Element);
    size_t Index =
        Pair ? cast<sema::Var>(cast<ast::Ident>(Pair->Key)->Obj)->Index
             : Position;
    Node *Value = exprAs(Pair ? Pair->Val : Element, Ty->Fields[Index].Ty);
    if (Ty->Fields[Index].Name == "_")
      discard(Value);
    else
      Fields[Index] = B.owned(Value);
  }
  for (auto [Value, Field] : llvm::zip(Fields, Ty->Fields))
    if (!Value)
      Value = B.zero(Field.Ty);
  return B.expr(Op::StructMake, Ty, Fields);
}

Node *FunctionLowering::indexedLit(const ast::CompositeLit *E, const Type *Ty) {
  std::vector<std::pair<uint64_t, Node *>> Elements;
  uint64_t Next = 0, Length = 0;
  for (const ast::Expr *Element : E->Elts) {
    if (const auto *Pair = dyn_cast<ast::KeyValueExpr>(Element)) {
      Next = Pair->Key->Value->toInt()->getUint64();
      Element = Pair->Val;
    }
    Elements.emplace_back(Next++, B.owned(exprAs(Element, Ty->Elem)));
    Length = std::max(Length, Next);
  }

  bool IsSlice = Ty->is(TypeKind::Slice);
  if (Length - Elements.size() <= MaxSpelledGaps) {
    Nodes Dense(Length);
    for (auto [Index, Value] : Elements)
      Dense[Index] = Value;
    for (Node *&Value : Dense)
      if (!Value)
        Value = B.zero(Ty->Elem);
    return B.expr(IsSlice ? Op::SliceLit : Op::ArrayMake, Ty, Dense);
  }

  Node *Result = pin(IsSlice ? B.expr(Op::SliceMake, Ty,
                                      {B.integer(B.IntTy, Length), B.none()})
                             : B.zero(Ty));
  for (auto [Index, Value] : Elements)
    store(B.expr(IsSlice ? Op::SliceIndex : Op::ArrayIndex, Ty->Elem,
                 {B.clone(Result), B.integer(B.IntTy, Index)}),
          Value);
  return Result;
}

Node *FunctionLowering::mapLit(const ast::CompositeLit *E, const Type *Ty) {
  Nodes Entries;
  for (const ast::Expr *Element : E->Elts) {
    // gc stores each entry before it evaluates the next.
    const auto *Pair = cast<ast::KeyValueExpr>(Element);
    Node *Key = exprAs(Pair->Key, Ty->Key);
    Node *Value = exprAs(Pair->Val, Ty->Elem);
    for (Node *Part : {Key, Value})
      Entries.push_back(B.owned(ordered(Part, Pair)));
  }
  return B.expr(Op::MapMake, Ty, Entries);
}
