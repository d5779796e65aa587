//===- HeaderCasts.cpp - Reads the header of a string or slice directly ---===//
//
// The runtime's general cast builds an image of memory, which takes
// microseconds. Parsers that cast headers do so for each value.
//
//===----------------------------------------------------------------------===//

#include "Views.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::views;

/// The variable that a pointer refers to, if it can be read more than once.
static Node *repeatable(const Node *Pointer) {
  Node *Place = Pointer->is(Op::AddrOf) ? Pointer->op(0) : nullptr;
  return Place && isSamePlace(Place, Place) ? Place : nullptr;
}

static Node *headerOf(RuntimeBuilder &B, Node *Text, const Type *Header) {
  TypeTable &Types = B.M.Types;
  const Type *Wanted = Header->Fields[0].Ty;
  Node *Data = B.expr(Op::UnsafeStringData,
                      Types.pointer(Types.basic(TypeKind::Uint8)), Text);
  if (!Wanted->is(TypeKind::Pointer))
    Data = B.expr(Op::UnsafeFrom, Types.basic(TypeKind::UnsafePointer), Data);
  if (Wanted->is(TypeKind::Uintptr))
    Data = B.expr(Op::UnsafeAddress, Wanted, Data);
  return B.expr(Op::StructMake, Header,
                {Data, B.expr(Op::StringLen, B.IntTy, B.clone(Text))});
}

static Node *bytesOfHeader(RuntimeBuilder &B, Node *Pointer,
                           const Type *Bytes) {
  SmallVector<Node *, 3> Words;
  if (Pointer->is(Op::New) && Pointer->op(0)->is(Op::StructMake))
    llvm::append_range(Words, Pointer->op(0)->Ops);
  else if (Node *Header = repeatable(Pointer))
    for (unsigned I = 0; I != 3; ++I)
      Words.push_back(B.field(B.clone(Header), I));
  else
    return nullptr;
  return B.helper("BytesAt", B.Impure, Bytes, Words);
}

static Node *pointee(RuntimeBuilder &B, Node *Pointer) {
  return Pointer->is(Op::AddrOf) ? Pointer->op(0) : B.deref(Pointer);
}

static bool hasOnlyBasicFields(const Type *T) {
  return llvm::none_of(T->Fields, [](const Field &F) {
    return F.Ty->isNamed() ||
           (F.Ty->is(TypeKind::Pointer) && F.Ty->Elem->isNamed());
  });
}

Node *views::readHeaderCast(RuntimeBuilder &B, Node *N) {
  Node *Pointer = N->is(Op::Deref) ? castOperand(N->op(0)) : nullptr;
  if (!Pointer)
    return nullptr;
  const Type *From = Pointer->Ty->Elem, *To = N->Ty;
  if (isBytes(From) && isString(To))
    return B.helper("ViewOfBytes", B.Impure, To, pointee(B, Pointer));
  if (isString(From) && isBytes(To))
    return B.helper("BytesOfView", B.Impure, To, pointee(B, Pointer));
  if (isString(From) && isHeader(To, 1) && hasOnlyBasicFields(To))
    if (Node *Text = repeatable(Pointer))
      return headerOf(B, Text, To);
  if (isHeader(From, 2) && From->Fields[0].Ty->is(TypeKind::UnsafePointer) &&
      isBytes(To))
    return bytesOfHeader(B, Pointer, To);
  return nullptr;
}
