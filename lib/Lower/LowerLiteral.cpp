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
  SmallVector<FieldValue, 8> Given;
  for (auto [Position, Element] : llvm::enumerate(E->Elts)) {
    if (const auto *Pair = dyn_cast<ast::KeyValueExpr>(Element)) {
      const auto *Key = cast<sema::Var>(cast<ast::Ident>(Pair->Key)->Obj);
      Given.push_back({Key->Path[0], Key->Path.drop_front(),
                       B.owned(exprAs(Pair->Val, type(Key->Ty)))});
      continue;
    }
    Node *Value = exprAs(Element, Ty->Fields[Position].Ty);
    if (Ty->Fields[Position].Name == "_")
      discard(Value);
    else
      Given.push_back({unsigned(Position), {}, B.owned(Value)});
  }
  return makeStruct(Ty, Given);
}

Node *FunctionLowering::makeStruct(const Type *Ty, ArrayRef<FieldValue> Given) {
  Values Fields(Ty->Fields.size());
  llvm::SmallDenseMap<unsigned, std::vector<FieldValue>> Promoted;
  for (auto [Index, Rest, Value] : Given) {
    if (Rest.empty())
      Fields[Index] = Value;
    else
      Promoted[Index].push_back({Rest[0], Rest.drop_front(), Value});
  }
  for (auto [Index, Field] : llvm::enumerate(Ty->Fields)) {
    if (auto Inner = Promoted.find(Index); Inner != Promoted.end())
      Fields[Index] = makeStruct(Field.Ty, Inner->second);
    else if (!Fields[Index])
      Fields[Index] = B.zero(Field.Ty);
  }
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
