//===- Expressions.cpp - Prints each operation that gives a value ---------===//

#include "FunctionPrinter.h"
#include "Literals.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Code FunctionPrinter::expr(const Node *N) {
  if (std::optional<Code> Stepwise = inSteps(N))
    return std::move(*Stepwise);
  Code Result = operation(N);
  // Arrays keep booleans as bytes, and change complex numbers in place.
  if (isElement(N) && N->Ty->is(TypeKind::Bool))
    Result = prefix("!!", std::move(Result));
  if (isElement(N) && N->Ty->isComplex())
    Result = call("$.copyComplex", Result);
  if (Typed && N->has(MaySuspend))
    Result = Types.assertNonNull(std::move(Result));
  if (mayPanic(N) || N->has(WritesMemory))
    Here.CanHoist = false;
  if (N->has(WritesMemory))
    Here.Hoisted.clear();
  return Result;
}

SmallVector<Code, 4> FunctionPrinter::exprs(ArrayRef<Node *> Nodes) {
  SmallVector<Code, 4> Result;
  for (const Node *N : Nodes)
    if (!N->is(Op::None))
      Result.push_back(expr(N));
  return Result;
}

/// A call with the node's operands.
/// A loop of the standard library sees every form that V8 has for a string, and
/// is then slow to look up a property of one.
bool FunctionPrinter::meetsManyStrings() const {
  const Package *Pkg = Prog.Current->Parent->Pkg;
  return Here.LoopDepth != 0 && Pkg && Pkg->Standard;
}

Code FunctionPrinter::helper(StringRef Callee, const Node *N) {
  return call(Callee, exprs(N->Ops));
}

static ArrayRef<Node *> withoutTrailingZeros(ArrayRef<Node *> Values) {
  while (!Values.empty() && Values.back()->is(Op::Zero))
    Values = Values.drop_back();
  return Values;
}

Code FunctionPrinter::structLiteral(const Node *N) {
  SmallVector<Code, 4> Args = exprs(withoutTrailingZeros(N->Ops));
  // A literal that leaves fields out named the others.
  auto IsOmitted = [](const Node *Value) { return Value->is(Op::Zero); };
  if (N->Ops.size() > 2 && llvm::any_of(N->Ops, IsOmitted))
    for (auto [I, Arg] : llvm::enumerate(Args))
      if (StringRef Name = N->Ty->Fields[I].Name;
          !IsOmitted(N->op(I)) && Arg.Text != Name)
        Arg.Text.insert(0, inlineComment(Name) + ' ');
  return listCall("new " + Types.className(N->Ty), Args);
}

Code FunctionPrinter::interfaceValue(const Node *N) {
  const Node *Operand = N->op(0);
  if (!isUnboxed(N->Ty))
    return member(nonNull(Operand), "$value");
  Code Value = expr(Operand);
  if (!Typed || isAny(N->Ty) || isAny(skipRetype(Operand)->Ty))
    return Value;
  return {cat({Value.at(Prec::Unary), " as unknown as ", Types.spell(N->Ty)}),
          Prec::Assign};
}

Code FunctionPrinter::interfaceAssertion(const Node *N) {
  SmallVector<Code, 3> Args = {expr(N->op(0)), Types.descriptor(N->Ty)};
  if (N->Ty->is(TypeKind::Interface))
    return call("$.assertInterface" + Types.arguments(N->Ty), Args);
  if (const Type *Static = N->op(0)->Ty; Static->isNamed() || !isAny(Static))
    Args.push_back(quote(goString(Static)));
  return call(Prog.ownCopy("$.assertType", N->Ty) + Types.arguments(N->Ty),
              Args);
}

Code FunctionPrinter::printable(const Node *N) {
  const Type *T = N->Ty;
  Code Value = expr(N);
  if (T->isFloat() || T->isComplex())
    return call(T->isFloat() ? "$.showFloat" : "$.showComplex",
                {Value, number(T->bits())});
  if (T->is(TypeKind::Slice))
    return call("$.showSlice", Value);
  if (T->is(TypeKind::Interface))
    return call("$.showInterface", Value);
  return isNullable(T) ? call("$.showPointer", Value) : Value;
}

/// The address of a place. If it is a struct or array in a slice or array, the
/// runtime learns where, so that `unsafe` can reach its neighbours.
Code FunctionPrinter::placedAddress(const Node *Place) {
  if (!isElement(Place) || !Place->Ty->isAggregate())
    return addressOf(Place);
  auto [Store, Index] = elementOf(Place);
  return call("$.placedElemPointer", {std::move(Store), std::move(Index),
                                      Types.descriptor(Place->Ty)});
}

/// An unsafe.Pointer to a place, as a distance from the variable around it.
Code FunctionPrinter::unsafeAddressOf(const Node *Place) {
  if (!Place->is(Op::Field) && !Place->is(Op::ArrayIndex))
    return call("$.unsafeFrom",
                {placedAddress(Place), Types.descriptor(Place->Ty)});
  const Type *Outer = Place->op(0)->Ty;
  Code Start = unsafeAddressOf(Place->op(0));
  Code Offset =
      Place->is(Op::Field)
          ? call("$.offsetOf", {Types.descriptor(Outer), number(Place->Index)})
          : binary(call("$.checkIndex",
                        {expr(Place->op(1)), number(Outer->Length)}),
                   "*", number(Place->Ty->size()));
  return call("$.unsafeAdd", {std::move(Start), std::move(Offset)});
}

Code FunctionPrinter::unsafeOperation(const Node *N) {
  const Node *Place = N->op(0)->is(Op::AddrOf) ? N->op(0)->op(0) : nullptr;
  if (Place && N->is(Op::UnsafeFrom))
    return unsafeAddressOf(Place);
  SmallVector<Code, 4> Args = {Place ? placedAddress(Place) : expr(N->op(0))};
  Args.append(exprs(N->Ops.drop_front()));
  const Type *Pointer = N->is(Op::UnsafeFrom) ? N->op(0)->Ty : N->Ty;
  Args.push_back(Types.descriptor(Pointer->Elem));
  if (N->is(Op::UnsafeFrom))
    return call("$.unsafeFrom", Args);
  if (N->is(Op::UnsafeSlice))
    return call("$.unsafeSlice" + Types.arguments(N->Ty->Elem), Args);
  return call(cat({N->is(Op::UnsafeTo) ? "$.unsafeTo" : "$.unsafeSliceData",
                   Typed ? cat({"<", Types.spellNonNull(N->Ty), ">"}) : ""}),
              Args);
}

static StringRef orderOperator(Op Kind) {
  return Kind == Op::Lt   ? "<"
         : Kind == Op::Le ? "<="
         : Kind == Op::Gt ? ">"
                          : ">=";
}

Code FunctionPrinter::operation(const Node *N) {
  const Type *T = N->Ty;
  switch (N->Kind) {
  case Op::Const:
    return constant(*N->Value, T);
  case Op::Zero:
    return Types.zero(T);
  case Op::FuncRef:
  case Op::FuncLit:
    return functionValue(N->Func);
  case Op::Copy:
    return Types.copy(object(N->op(0)), T);
  case Op::StructMake:
    return structLiteral(N);
  case Op::ArrayMake: {
    ArrayRef<Node *> First = withoutTrailingZeros(N->Ops);
    return Types.arrayOf(T, elements(First), First.size());
  }
  case Op::TupleMake:
    return arrayLiteral(exprs(N->Ops));
  case Op::Cond:
    return choice(N);

  case Op::LocalRef:
    return local(N->Var);
  case Op::GlobalRef:
    return cat(
        {Prog.value(Prog.global(N->Glob)), N->Glob->Boxed ? ".value" : ""});
  case Op::Deref:
    return load(N);
  case Op::Field:
    return member(object(N->op(0)),
                  Types.Members.field(N->op(0)->Ty, N->Index));
  case Op::ArrayIndex:
  case Op::SliceIndex: {
    auto [Store, Index] = elementOf(N);
    return element(std::move(Store), Index);
  }
  case Op::AddrOf:
    return addressOf(N->op(0));
  case Op::New:
    return pointerTo(expr(N->op(0)), T->Elem);
  case Op::NilCheck:
    if (isNeverNil(N->op(0)))
      return expr(N->op(0));
    return call("$.notNil", widened(N->op(0), expr(N->op(0))));

  case Op::Add:
  case Op::Sub:
  case Op::Mul:
  case Op::Div:
  case Op::Neg:
  case Op::Rem:
  case Op::BitAnd:
  case Op::BitOr:
  case Op::BitXor:
  case Op::BitClear:
  case Op::BitNot:
  case Op::Shl:
  case Op::Shr:
  case Op::Min:
  case Op::Max:
    return arithmetic(N);
  case Op::ComplexMake:
    return helper("new $.Complex", N);
  case Op::ComplexReal:
  case Op::ComplexImag:
    return complexPart(N);

  case Op::Lt:
  case Op::Le:
  case Op::Gt:
  case Op::Ge: {
    Code Left = compared(N->op(0));
    return binary(std::move(Left), orderOperator(N->Kind), compared(N->op(1)));
  }
  case Op::Eq:
  case Op::Ne:
  case Op::IsNil:
  case Op::Not:
  case Op::LogicalAnd:
  case Op::LogicalOr:
  case Op::IfaceIs:
    return booleanValue(N);

  case Op::Convert:
    return conversion(N);
  case Op::Retype:
    return expr(N->op(0));
  case Op::StringFromRune:
    return helper("$.runeToString", N);
  case Op::StringFromBytes:
    return helper("$.bytesToString", N);
  case Op::StringFromRunes:
    return helper("$.runesToString", N);
  case Op::StringToBytes:
    return helper("$.stringToBytes", N);
  case Op::StringToRunes:
    return helper("$.stringToRunes", N);
  case Op::SliceToArray:
    return call("$.sliceToArray", {expr(N->op(0)), number(T->Elem->Length)});

  case Op::StringLen:
    if (meetsManyStrings())
      return helper("$.lengthOf", N);
    return member(expr(N->op(0)), "length");
  case Op::StringIndex:
    if (N->marked(InBounds) && meetsManyStrings())
      return helper("$.codeAt", N);
    if (N->marked(InBounds)) {
      Code Method = member(expr(N->op(0)), "charCodeAt");
      return call(Method.Text, expr(N->op(1)));
    }
    return helper("$.byteAt", N);
  case Op::StringSlice:
    return call("$.substring", withBounds(expr(N->op(0)), N->Ops.drop_front()));
  case Op::StringRune:
    return helper("$.runeAt", N);
  case Op::StringNext:
    return helper("$.nextRune", N);

  case Op::SliceLen:
    return member(expr(N->op(0)), "len");
  case Op::SliceCap:
    return member(expr(N->op(0)), "cap");
  case Op::SliceSlice:
    return slicing(N);
  case Op::SliceMake:
  case Op::SliceLit:
  case Op::Append:
  case Op::AppendAll:
  case Op::SliceCopy:
  case Op::SliceClear:
    return sliceOperation(N);

  case Op::MapMake:
    return mapLiteral(N);
  case Op::MapLen:
    return binary(optionalMember(N->op(0), "size"), "??", "0");
  case Op::MapGet: {
    Code Entry = mapAccess(N, "get");
    return binary(std::move(Entry), "??", Types.zero(T));
  }
  case Op::MapLookup:
    return mapAccess(N, "get");
  case Op::MapSet:
    return call("$.mapSet", {widened(N->op(0), expr(N->op(0))), expr(N->op(1)),
                             expr(N->op(2))});
  case Op::MapDelete:
    return mapAccess(N, "delete");
  case Op::MapClear:
    return optionalMember(N->op(0), "clear()");

  case Op::ChanMake: {
    const Node *Capacity = N->op(0);
    SmallVector<Code, 3> Args{expr(Capacity), thunk(Types.zero(T->Elem))};
    if (!Capacity->is(Op::Zero) &&
        !(Capacity->is(Op::Const) && Capacity->Value->Bits <= UINT32_MAX))
      Args.push_back(number(T->Elem->size()));
    return call("$.makeChan" + Types.arguments(T->Elem), Args);
  }
  case Op::ChanLen:
    return helper("$.chanLen", N);
  case Op::ChanCap:
    return helper("$.chanCap", N);
  case Op::ChanSend:
    return helper(Prog.module().RunsAlone ? "$.sendAlone" : "$.send", N);
  case Op::ChanRecv:
  case Op::ChanRecvOk:
    return call(cat({N->is(Op::ChanRecv) ? "$.recv" : "$.recvOk",
                     Prog.module().RunsAlone ? "Alone" : ""}),
                widened(N->op(0), expr(N->op(0))));
  case Op::ChanClose:
    return helper("$.close", N);

  case Op::IfaceMake: {
    const Type *Dynamic = N->op(0)->Ty;
    if (isUnboxed(Dynamic))
      return expr(N->op(0));
    Code Box = member(Types.descriptor(Dynamic), "box");
    return helper(Box.Text, N);
  }
  case Op::IfaceValue:
    return interfaceValue(N);
  case Op::IfaceAssert:
    return interfaceAssertion(N);
  case Op::TypeDescriptor:
    return Types.descriptor(N->TypeArg);

  case Op::UnsafeFrom:
  case Op::UnsafeTo:
  case Op::UnsafeSlice:
  case Op::UnsafeSliceData:
    return unsafeOperation(N);
  case Op::UnsafeAdd:
    return helper("$.unsafeAdd", N);
  case Op::UnsafeAddress:
    return helper("$.unsafeAddress", N);
  case Op::UnsafeFromAddress:
    return helper("$.unsafeFromAddress", N);
  case Op::UnsafeString:
    return helper("$.unsafeString", N);
  case Op::UnsafeStringData:
    return helper("$.unsafeStringData", N);

  case Op::Call:
  case Op::CallValue:
  case Op::CallMethod: {
    Code Result = callExpr(N, Forwarding);
    bool TypedAsPromise =
        N->is(Op::CallMethod)
            ? Uses.mayBeAsync(N->Sel)
            : N->is(Op::CallValue) && Uses.mayBeAsync(N->op(0)->Ty);
    return TypedAsPromise && !T->isVoid() ? Types.cast(std::move(Result), T)
                                          : Result;
  }
  case Op::Print:
  case Op::Println: {
    SmallVector<Code> Args;
    for (const Node *Operand : N->Ops)
      Args.push_back(printable(Operand));
    return listCall(N->is(Op::Print) ? "$.print" : "$.println", Args);
  }
  case Op::Recover:
    return call("$.recover", Code(PanicParameter));
  case Op::Await:
    return awaited(N->op(0));

  case Op::Set:
  case Op::Rebind:
    return assignment(N);

  case Op::None:
  case Op::Comment:
  case Op::Let:
  case Op::Def:
  case Op::Unpack:
  case Op::GlobalInit:
  case Op::Block:
  case Op::If:
  case Op::Loop:
  case Op::RangeMap:
  case Op::Switch:
  case Op::Case:
  case Op::Fallthrough:
  case Op::Select:
  case Op::SelectSend:
  case Op::SelectRecv:
  case Op::SelectDefault:
  case Op::Break:
  case Op::Continue:
  case Op::Return:
  case Op::Panic:
  case Op::DeferScope:
  case Op::Defer:
  case Op::Go:
  case Op::Yield:
    break;
  }
  llvm_unreachable("not an expression");
}
