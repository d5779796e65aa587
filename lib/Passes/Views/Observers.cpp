//===- Observers.cpp - Finds code that takes the address of a string ------===//
//
// Many libraries borrow a string's bytes as a slice, and a copy serves them.
// They need views only if the program also looks at addresses. What this search
// misses is a fatal error in the runtime.
//
//===----------------------------------------------------------------------===//

#include "Views.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::views;

static bool isByteAddress(const Type *T) {
  return T->is(TypeKind::UnsafePointer) ||
         (T->is(TypeKind::Pointer) && T->Elem->is(TypeKind::Uint8));
}

bool views::isHeader(const Type *T, unsigned Lengths) {
  if (!T->is(TypeKind::Struct) || T->Fields.size() != 1 + Lengths)
    return false;
  const Type *Data = T->Fields[0].Ty;
  return (isByteAddress(Data) || Data->is(TypeKind::Uintptr)) &&
         llvm::all_of(T->Fields.drop_front(),
                      [](const Field &F) { return F.Ty->is(TypeKind::Int); });
}

bool views::holds(const Type *T, TypeKind Kind) {
  if (T->is(TypeKind::Array))
    return holds(T->Elem, Kind);
  return T->is(Kind) || llvm::any_of(T->Fields, [&](const Field &F) {
           return holds(F.Ty, Kind);
         });
}

static Node *withoutRetype(Node *N) {
  while (N->is(Op::Retype))
    N = N->op(0);
  return N;
}

Node *views::castOperand(const Node *N) {
  if (!N->is(Op::UnsafeTo))
    return nullptr;
  Node *Untyped = withoutRetype(N->op(0));
  return Untyped->is(Op::UnsafeFrom) ? Untyped->op(0) : nullptr;
}

static bool startsWithString(const Type *T) {
  while (T->is(TypeKind::Array) || !T->Fields.empty())
    T = T->is(TypeKind::Array) ? T->Elem : T->Fields[0].Ty;
  return isString(T);
}

static bool pointsToBytes(const Node *UnsafeFrom) {
  const Type *T = UnsafeFrom->op(0)->Ty->Elem;
  return (T->is(TypeKind::Array) ? T->Elem : T)->is(TypeKind::Uint8);
}

/// Whether it is `unsafe.Slice(unsafe.StringData(s), len(s))`.
static bool borrowsBytes(const Node *N) {
  if (!N->is(Op::UnsafeSlice))
    return false;
  const Node *Data = N->op(0), *Length = N->op(1);
  return Data->is(Op::UnsafeStringData) && Length->is(Op::StringLen) &&
         isSamePlace(withoutRetype(Data->op(0)), withoutRetype(Length->op(0)));
}

namespace {

struct Search {
  bool TakesAddress = false; ///< Of a string's bytes, for certain.
  bool BorrowsBytes = false; ///< Of a string, as a slice or through a pointer.
  bool LooksAtAddress = false; ///< Of any bytes.

  void scan(Function *F);

private:
  bool visit(Node *N);
  void cast(const Type *From, const Type *To);

  bool ReflectsOnString = false, AsksReflectForAddress = false;
};

} // namespace

/// \p From is null if the pointer comes from elsewhere.
void Search::cast(const Type *From, const Type *To) {
  if (From && startsWithString(From)) {
    BorrowsBytes |= isBytes(To);
    TakesAddress |= !isBytes(To) && !startsWithString(To);
  } else {
    TakesAddress |= !From && isHeader(To, 1);
    LooksAtAddress |= isHeader(To, 2) || holds(To, TypeKind::Uintptr);
  }
}

bool Search::visit(Node *N) {
  auto Visit = [&](Node *Operand) { return visit(Operand); };
  if (borrowsBytes(N)) {
    BorrowsBytes = true;
    return false;
  }
  if (Node *Pointer = castOperand(N)) {
    cast(Pointer->Ty->Elem, N->Ty->Elem);
    walk(Pointer, Visit);
    return false;
  }
  switch (N->Kind) {
  case Op::UnsafeStringData:
    TakesAddress = true;
    break;
  case Op::UnsafeFrom:
    BorrowsBytes |= isString(N->op(0)->Ty->Elem);
    break;
  case Op::UnsafeTo:
    cast(nullptr, N->Ty->Elem);
    break;
  case Op::UnsafeAddress:
    LooksAtAddress |= !N->op(0)->is(Op::UnsafeFrom) || pointsToBytes(N->op(0));
    break;
  case Op::UnsafeAdd:
    LooksAtAddress |= N->op(0)->is(Op::UnsafeFrom) && pointsToBytes(N->op(0));
    break;
  case Op::Eq:
  case Op::Ne:
  case Op::IfaceMake:
  case Op::Print:
  case Op::Println:
    LooksAtAddress |= llvm::any_of(N->Ops, [](const Node *Operand) {
      return isByteAddress(Operand->Ty) && !Operand->is(Op::Zero);
    });
    break;
  case Op::MapSet:
    LooksAtAddress |= isByteAddress(N->op(1)->Ty);
    break;
  case Op::Call:
    ReflectsOnString |= N->Func->Symbol == "reflect.ValueOf" &&
                        !N->Ops.empty() && N->op(0)->is(Op::IfaceMake) &&
                        isString(N->op(0)->op(0)->Ty);
    AsksReflectForAddress |= N->Func->Symbol == "reflect.Value.Pointer" ||
                             N->Func->Symbol == "reflect.Value.UnsafePointer";
    break;
  default:
    break;
  }
  return true;
}

void Search::scan(Function *F) {
  ReflectsOnString = AsksReflectForAddress = false;
  walk(F->Body, [&](Node *N) { return visit(N); });
  TakesAddress |= ReflectsOnString && AsksReflectForAddress;
  LooksAtAddress |= AsksReflectForAddress;
}

bool views::observesStringAddresses(Module &M) {
  Search Found;
  for (Function *F : M.Functions)
    if (F->Body && F->Home &&
        (!F->Home->Pkg->Standard || F->Home->Name.ends_with("_test.go")))
      forEachFunction(F, [&](Function *Inner) { Found.scan(Inner); });
  return Found.TakesAddress || (Found.BorrowsBytes && Found.LooksAtAddress);
}
