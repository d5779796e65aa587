//===- Memory.cpp - Prints operations on pointers, slices and maps --------===//

#include "FunctionPrinter.h"
#include "Literals.h"
#include "Tables.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

/// An aggregate whose member is read next, which is then the check for nil.
Code FunctionPrinter::object(const Node *N) {
  if (!N->is(Op::Deref) || !N->Ty->is(TypeKind::Struct))
    return expr(N);
  Code Result = nonNull(N->op(0));
  Here.CanHoist &= N->op(0)->is(Op::AddrOf) || N->op(0)->is(Op::New);
  return Result;
}

Code FunctionPrinter::load(const Node *Deref) {
  const Node *Pointer = Deref->op(0);
  if (Deref->Ty->is(TypeKind::Array))
    return call("$.loadArray",
                {widened(Pointer, expr(Pointer)), number(Deref->Ty->Length)});
  if (Deref->Ty->is(TypeKind::Struct))
    return addressOf(Deref);
  return member(nonNull(Pointer), "value");
}

/// The store that holds an element of an array or slice, and its index there.
std::pair<Code, Code> FunctionPrinter::elementOf(const Node *N) {
  const Node *Base = N->op(0), *Index = N->op(1);
  bool IsSlice = N->is(Op::SliceIndex);
  bool Checked =
      !N->marked(InBounds) && (IsSlice || !Index->is(Op::Const) ||
                               Index->Value->Bits >= Base->Ty->Length);
  auto ArrayIndex = [&] {
    Code Value = expr(Index);
    return Checked ? call("$.checkIndex", {Value, number(Base->Ty->Length)})
                   : Value;
  };
  if (!IsSlice && !Base->is(Op::Deref))
    return {expr(Base), ArrayIndex()};

  auto [First, Again] = twice(IsSlice ? Base : Base->op(0));
  Code Store = member(std::move(First), "array");
  // Such an index may be wide, and the elements are all alike.
  if (IsSlice && N->Ty->size() == 0)
    return {std::move(Store),
            call("$.checkIndex", {expr(Index), member(Again, "len")})};
  if (IsSlice && Checked)
    return {std::move(Store), call("$.index", {Again, expr(Index)})};
  Code Offset = member(std::move(Again), "offset");
  Code Within = IsSlice ? expr(Index) : ArrayIndex();
  if (Within.Text == "0")
    return {std::move(Store), std::move(Offset)};
  return {std::move(Store), binary(std::move(Offset), "+", std::move(Within))};
}

/// A pointer to a new variable, or to an aggregate's own storage.
Code FunctionPrinter::pointerTo(Code Value, const Type *T) {
  if (T->is(TypeKind::Struct))
    return Value;
  if (T->is(TypeKind::Array))
    return call("new $.ArrayRef", {std::move(Value), "0"});
  if (T->isFloat() || T->is(TypeKind::Uint32))
    return call("new $.NumberRef", Value);
  return call("new $.VarRef" + Types.arguments(T), Value);
}

Code FunctionPrinter::addressOf(const Node *Place) {
  if (Place->is(Op::Deref)) {
    const Node *Pointer = Place->op(0);
    if (isNeverNil(Pointer))
      return expr(Pointer);
    return call("$.notNil", widened(Pointer, expr(Pointer)));
  }
  if (Place->Ty->isAggregate())
    return pointerTo(expr(Place), Place->Ty);
  switch (Place->Kind) {
  case Op::LocalRef:
    return Names[Place->Var].str();
  case Op::GlobalRef:
    return Prog.value(Prog.global(Place->Glob));
  case Op::Field: {
    const Node *Struct = Place->op(0);
    // Its constructor is the check for nil.
    return call("new $.FieldRef",
                {object(Struct),
                 quoteText(Types.Members.field(Struct->Ty, Place->Index))});
  }
  default: {
    auto [Store, Index] = elementOf(Place);
    return call(Place->Ty->is(TypeKind::Bool) ? "new $.BoolRef"
                : Place->Ty->isComplex()      ? "new $.ComplexRef"
                                              : "new $.ElemRef",
                {std::move(Store), std::move(Index)});
  }
  }
}

/// The operand and the bounds of a slice expression. Only the low bound can be
/// missing before one that is not.
SmallVector<Code, 4> FunctionPrinter::withBounds(Code Operand,
                                                 ArrayRef<Node *> Bounds) {
  while (!Bounds.empty() && Bounds.back()->is(Op::None))
    Bounds = Bounds.drop_back();
  SmallVector<Code, 4> Args = {std::move(Operand)};
  for (const Node *Bound : Bounds)
    Args.push_back(Bound->is(Op::None) ? "0" : expr(Bound));
  return Args;
}

Code FunctionPrinter::slicing(const Node *N) {
  const Node *Base = N->op(0);
  ArrayRef<Node *> Bounds = N->Ops.drop_front();
  if (Base->is(Op::AddrOf) && !Base->op(0)->is(Op::Deref))
    return call("$.sliceArray", withBounds(expr(Base->op(0)), Bounds));
  SmallVector<Code, 4> Args = withBounds(widened(Base, expr(Base)), Bounds);
  if (Base->Ty->is(TypeKind::Pointer)) {
    Args.insert(Args.begin() + 1, number(Base->Ty->Elem->Length));
    return call("$.sliceArrayRef", Args);
  }
  if (N->Ty->Elem->isAggregate() && !N->Ty->Elem->isSharedAsElement() &&
      (Args.size() > 2 || N->Ty->Elem->size() == 0))
    return call(
        Types.elems(N->Ty->Elem, N->marked(InPlace) ? "sliceInPlace" : "slice"),
        Args);
  if (Args.size() == 1)
    return call("$.copyHeader", Args);
  if (N->marked(InPlace))
    return call("$.sliceInPlace", Args);
  return call(Args.size() == 2   ? "$.sliceFrom"
              : Args.size() == 3 ? "$.slice"
                                 : "$.slice3",
              Args);
}

Code FunctionPrinter::sliceOperation(const Node *N) {
  const Type *Slice = N->Ty->is(TypeKind::Slice) ? N->Ty : N->op(0)->Ty;
  auto Method = [&](StringRef Name) { return Types.elems(Slice->Elem, Name); };
  bool FromString = N->Ops.size() == 2 && N->op(1)->Ty->is(TypeKind::String);
  switch (N->Kind) {
  case Op::SliceMake:
    return helper(Method("make"), N);
  case Op::SliceLit:
    return call(Method("of"), elements(N->Ops));
  case Op::Append:
    if (N->Ops.size() == 2)
      return helper(Method(N->marked(InPlace) ? "push" : "append"), N);
    return call(Method(N->marked(InPlace) ? "pushEach" : "appendEach"),
                {expr(N->op(0)), arrayLiteral(exprs(N->Ops.drop_front()))});
  case Op::AppendAll:
    if (N->marked(InPlace))
      return helper(FromString ? "$.pushString" : Method("pushSlice"), N);
    return helper(FromString ? "$.appendString" : Method("appendSlice"), N);
  case Op::SliceCopy:
    return helper(FromString ? "$.copyString" : Method("copy"), N);
  default:
    return helper(Method("clear"), N);
  }
}

/// The user's tables stay as they were written.
Code FunctionPrinter::elements(ArrayRef<Node *> List) {
  const Package *Pkg = Prog.Current->Parent->Pkg;
  if (Pkg && Pkg->Standard)
    if (std::optional<Code> Packed = packTable(List, Types))
      return *Packed;
  return arrayLiteral(exprs(List));
}

Code FunctionPrinter::mapLiteral(const Node *N) {
  SmallVector<Code> Entries;
  for (size_t I = 0; I + 1 < N->Ops.size(); I += 2)
    Entries.push_back(
        cat({"[", expr(N->op(I)).Text, ", ", expr(N->op(I + 1)).Text, "]"}));
  return Types.makeMap(N->Ty, Entries, Typed);
}

/// Calls a method of the map with the key. A nil map gives `undefined`.
Code FunctionPrinter::mapAccess(const Node *N, StringRef Method) {
  const Node *Map = N->op(0), *Key = N->op(1);
  Code Callee;
  if (isNeverNil(Map)) {
    Callee = member(expr(Map), Method);
  } else if (holdsInterface(Key->Ty) || mayWriteOrPanic(Key)) {
    // `?.` would skip the key.
    Code Value = widened(Map, expr(Map));
    Code Empty = holdsInterface(Key->Ty)
                     ? call("$.emptyMap", Types.descriptor(Key->Ty))
                     : "$.nilMap";
    Callee = member(binary(std::move(Value), "??", std::move(Empty)), Method);
  } else {
    Callee = optionalMember(Map, Method);
  }
  return call(Callee.Text, expr(Key));
}
