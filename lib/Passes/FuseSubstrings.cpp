//===- FuseSubstrings.cpp - Reads a part of a string without making it ----===//
//
// A substring costs nothing in Go, and scanners take one for each character. In
// JavaScript it is an allocation, and slower to read than the whole. So is a
// string that is joined, or made of bytes, only to be copied or compared.
//
//===----------------------------------------------------------------------===//

#include "RuntimeCalls.h"
#include "goscript/Passes/Passes.h"

using namespace goscript;
using namespace goscript::ir;

/// The helpers check the bounds last, so nothing else may panic or write.
static bool isQuiet(const Node *N) {
  return N->is(Op::Const) || N->is(Op::LocalRef);
}

static bool isSuffix(const Node *N) {
  return (N->is(Op::StringSlice) || N->is(Op::SliceSlice)) &&
         !N->op(0)->Ty->is(TypeKind::Pointer) && !N->op(1)->is(Op::None) &&
         N->op(2)->is(Op::None);
}

static Node *fuseCall(RuntimeBuilder &B, Node *N) {
  if (N->Ops.empty() || !isSuffix(N->op(0)))
    return N;
  Node *Text = N->op(0)->op(0), *Start = N->op(0)->op(1);
  if (N->Func->Symbol == "unicode/utf8.DecodeRuneInString")
    return B.helper("DecodeRuneAt", B.Impure, N->Ty, {Text, Start});
  if (N->Func->Symbol == "unicode/utf8.DecodeRune")
    return B.helper("DecodeBytesAt", B.Impure, N->Ty, {Text, Start});
  if (N->Func->Symbol == "strings.HasPrefix" && isQuiet(N->op(1)))
    return B.helper("HasPrefixAt", B.Impure, N->Ty, {Text, Start, N->op(1)});
  return N;
}

static Node *fuseComparison(RuntimeBuilder &B, Node *N) {
  Node *Part = N->op(0);
  if (!isQuiet(N->op(1)))
    return N;
  Node *Test = nullptr;
  if (Part->is(Op::StringFromBytes)) {
    Test = B.helper("BytesAre", B.Impure, N->Ty, {Part->op(0), N->op(1)});
  } else if (Part->is(Op::StringSlice) && !Part->op(2)->is(Op::None)) {
    Node *Low = Part->op(1)->is(Op::None) ? B.integer(B.IntTy, 0) : Part->op(1);
    Test = B.helper("SubstringIs", B.Impure, N->Ty,
                    {Part->op(0), Low, Part->op(2), N->op(1)});
  } else {
    return N;
  }
  return N->is(Op::Eq) ? Test : B.expr(Op::Not, N->Ty, Test);
}

static Node *fuse(RuntimeBuilder &B, Node *N) {
  if (N->is(Op::Defer) || N->is(Op::Go))
    return N;
  for (Node *&Operand : N->Ops)
    Operand = fuse(B, Operand);
  B.Loc = N->Loc;
  if (N->is(Op::Call))
    return fuseCall(B, N);
  if (N->is(Op::StringToBytes) && N->op(0)->is(Op::Add))
    return B.helper("JoinedBytes", B.Impure, N->Ty, N->op(0)->Ops);
  return N->is(Op::Eq) || N->is(Op::Ne) ? fuseComparison(B, N) : N;
}

void ir::fuseSubstrings(Module &M, PassContext &) {
  RuntimeBuilder B(M);
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    fuse(B, F->Body);
  });
}
