//===- Types.cpp - The JavaScript forms of Go's types ---------------------===//

#include "Types.h"
#include "goscript/IR/LongForms.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

bool emit::isNullable(const Type *T) {
  switch (T->Kind) {
  case TypeKind::Chan:
  case TypeKind::Func:
  case TypeKind::Interface:
  case TypeKind::Map:
  case TypeKind::Pointer:
  case TypeKind::UnsafePointer:
    return true;
  default:
    return false;
  }
}

bool emit::isAny(const Type *T) {
  return T->is(TypeKind::Interface) && T->Methods.empty();
}

bool emit::isBigInt(const Type *T) {
  return T->is(TypeKind::Int64) || T->is(TypeKind::Uint64);
}

bool emit::comparesByIdentity(const Type *T) {
  return T->isInteger() || T->is(TypeKind::Bool) || T->is(TypeKind::String) ||
         T->is(TypeKind::Chan) ||
         (T->is(TypeKind::Pointer) && T->Elem->is(TypeKind::Struct));
}

bool emit::isUnboxed(const Type *T) {
  return T->is(TypeKind::Interface) ||
         (!T->isNamed() && (T->is(TypeKind::Bool) || T->is(TypeKind::Int) ||
                            T->is(TypeKind::String)));
}

/// Whether a value of T has a part, stored in place, that matches.
static bool anyPart(const Type *T, function_ref<bool(const Type *)> Matches) {
  if (T->is(TypeKind::Array))
    return T->Length != 0 && anyPart(T->Elem, Matches);
  if (T->is(TypeKind::Struct))
    return llvm::any_of(T->Fields,
                        [&](const Field &F) { return anyPart(F.Ty, Matches); });
  return Matches(T);
}

bool emit::holdsInterface(const Type *T) {
  return anyPart(T, [](const Type *P) { return P->is(TypeKind::Interface); });
}

static bool holdsPointer(const Type *T) {
  return anyPart(T, [](const Type *P) {
    return isNullable(P) || P->is(TypeKind::String) || P->is(TypeKind::Slice);
  });
}

/// A type of package internal/goscript that stands for a value of the runtime.
static bool isOpaque(const Type *T) {
  return T->isNamed() && T->is(TypeKind::Pointer) && T->Decl->Home &&
         T->Decl->Home->Pkg->Path == "internal/goscript" &&
         T->Elem->is(TypeKind::Struct) && T->Elem->Fields.empty();
}

Code emit::number(uint64_t Value) { return llvm::utostr(Value); }

std::string TypePrinter::spell(const Type *T) {
  std::string Text = spellNonNull(T);
  if (!isNullable(T) || isAny(T))
    return Text;
  bool IsArrow = T->is(TypeKind::Func) && !T->isNamed();
  return IsArrow ? cat({"(", Text, ") | null"}) : Text + " | null";
}

std::string TypePrinter::spellNonNull(const Type *T) {
  if (isHighForm(T))
    return structure(T);
  if (const Type *Long = declaredType(T); Long != T)
    return Long->isNamed() ? "$.AsNumber" + arguments(Long)
                           : cat({"$.", basicName(Long->Kind)});
  if (isOpaque(T))
    return "$." + declarationName(T->Decl->Name);
  if (T->isNamed() || T->is(TypeKind::Struct) ||
      (T->is(TypeKind::Interface) && !isAny(T)))
    return Prog.typeName(Prog.forType(DeclKind::Type, T));
  return structure(T);
}

std::string TypePrinter::structure(const Type *T) {
  switch (T->Kind) {
  case TypeKind::Void:
    return "void";
  case TypeKind::Bool:
    return "boolean";
  case TypeKind::String:
    return "string";
  case TypeKind::Interface:
    return "any";
  case TypeKind::UnsafePointer:
    return "$.UnsafePointer";
  case TypeKind::Array:
    return "$.Store" + arguments(T->Elem);
  case TypeKind::Slice:
    return "$.Slice" + arguments(T->Elem);
  case TypeKind::Chan:
    return "$.Chan" + arguments(T->Elem);
  case TypeKind::Map:
    return "$.GoMap" + arguments({T->Key, T->Elem});
  case TypeKind::Func:
    return signature(T, " => ", Uses.mayBeAsync(T), false);
  case TypeKind::Pointer:
    if (T->Elem->is(TypeKind::Struct))
      return spell(T->Elem);
    return T->Elem->is(TypeKind::Array)
               ? "$.ArrayRef" + arguments(T->Elem->Elem)
               : "$.Ref" + arguments(T->Elem);
  case TypeKind::Tuple: {
    std::string Text = arguments(T->Members);
    Text.front() = '[';
    Text.back() = ']';
    return Text;
  }
  default:
    return T->isWord()      ? "$.int"
           : isBigInt(T)    ? "bigint"
           : T->isComplex() ? "$.Complex"
                            : "number";
  }
}

std::string TypePrinter::signature(const Type *Sig, StringRef Arrow,
                                   bool MayBeAsync, bool TakesPanic) {
  std::string Text = "(";
  llvm::ListSeparator Comma;
  for (auto [I, Param] : llvm::enumerate(Sig->Members))
    append(Text,
           {Comma, I < 26 ? std::string(1, 'a' + I) : "p" + llvm::utostr(I),
            annotation(Param)});
  if (TakesPanic)
    append(Text, {Comma, panicParameter()});
  std::string Result = spell(Sig->Result);
  append(Text, {")", Arrow, Result});
  if (MayBeAsync)
    append(Text, {" | Promise<", Result, ">"});
  return Text;
}

std::string TypePrinter::annotation(const Type *T) {
  return Typed ? ": " + spell(T) : "";
}

std::string TypePrinter::resultAnnotation(const Type *T, bool IsAsync) {
  return Typed && IsAsync ? ": Promise" + arguments(T) : annotation(T);
}

std::string TypePrinter::arguments(ArrayRef<const Type *> Types) {
  if (!Typed)
    return {};
  std::string Text = "<";
  llvm::ListSeparator Comma;
  for (const Type *T : Types)
    append(Text, {Comma, spell(T)});
  return Text += '>';
}

std::string TypePrinter::panicParameter() const {
  return cat({PanicParameter, Typed ? "?: $.Panic" : ""});
}

Code TypePrinter::cast(Code Value, const Type *T) {
  if (!Typed)
    return Value;
  return {cat({std::move(Value).at(Prec::Unary), " as ", spell(T)}),
          Prec::Assign};
}

Code TypePrinter::assertNonNull(Code Value) const {
  return Typed ? Code(std::move(Value).at(Prec::Primary) + '!') : Value;
}

std::string TypePrinter::className(const Type *Struct) {
  return Prog.value(Prog.forType(DeclKind::Type, Struct));
}

Code TypePrinter::zero(const Type *T) {
  if (isNullable(T))
    return "null";
  switch (T->Kind) {
  case TypeKind::Bool:
    return "false";
  case TypeKind::String:
    return "\"\"";
  case TypeKind::Slice:
    return "$.nilSlice";
  case TypeKind::Struct:
    return call("new " + className(T));
  case TypeKind::Array:
    if (isPlainArray(T) && T->Length != 0 && T->Length <= 4 &&
        !T->Elem->isAggregate())
      return arrayLiteral(SmallVector<Code, 4>(T->Length, zero(T->Elem)));
    return call(arrayElems(T, "array"), number(T->Length));
  default:
    return T->isComplex() ? "$.complexZero" : isBigInt(T) ? "0n" : "0";
  }
}

Code TypePrinter::copy(Code Value, const Type *T) {
  if (T->is(TypeKind::Struct))
    return member(std::move(Value), "clone()");
  if (T->is(TypeKind::Array) && T->Length != 0)
    return call(arrayElems(T, "cloneArray"), Value);
  return Value;
}

Code TypePrinter::store(Code Target, Code Value, const Type *T) {
  if (T->is(TypeKind::Struct))
    return call(member(std::move(Target), "assign").Text, Value);
  if (T->is(TypeKind::Array))
    return call(arrayElems(T, "assignArray"), {Target, Value});
  return {cat({Target.Text, " = ", Value.Text}), Prec::Assign};
}

/// Whether `===` compares two values of the type.
static bool comparesDirectly(const Type *T) {
  return comparesByIdentity(T) || T->isFloat();
}

Code TypePrinter::equal(Code A, Code B, const Type *T, bool Negated) {
  if (comparesDirectly(T))
    return binary(std::move(A), Negated ? "!==" : "===", std::move(B));
  SmallVector<Code, 3> Args = {std::move(A), std::move(B)};
  std::string Callee;
  if (T->is(TypeKind::Struct)) {
    Prog.forType(DeclKind::Equal, T);
    Callee = className(T) + ".equal";
  } else if (T->is(TypeKind::Array)) {
    Callee = "$.arrayEqual";
    if (!comparesDirectly(T->Elem))
      Args.push_back("($a, $b) => " + equal("$a", "$b", T->Elem).Text);
  } else {
    Callee = T->isComplex()               ? "$.complexEqual"
             : T->is(TypeKind::Interface) ? "$.interfaceEqual"
             : T->is(TypeKind::Pointer)   ? "$.pointerEqual"
                                          : "$.unsafeEqual";
  }
  return Negated ? prefix("!", call(Callee, Args)) : call(Callee, Args);
}

std::string TypePrinter::elems(const Type *Elem, StringRef Method) {
  std::string Kind;
  if (Elem->isAggregate())
    Kind = Prog.value(Prog.forType(DeclKind::Elems, Elem));
  else if (Elem->is(TypeKind::Interface))
    Kind = "$.interfaces";
  else if (isNullable(Elem))
    Kind = "$.pointers";
  else if (Elem->is(TypeKind::Slice))
    Kind = "$.slices";
  else if (Elem->is(TypeKind::Uint8))
    Kind = "$.bytes";
  else if (Elem->isWord())
    Kind = "$.ints";
  else
    Kind = cat({"$.", basicName(Elem->Kind), "s"});
  return Method.empty() ? Kind : cat({Kind, ".", Method});
}

Code TypePrinter::makeMap(const Type *T, ArrayRef<Code> Entries,
                          bool WithTypes) {
  const Type *Key = T->Key;
  SmallVector<Code> Args;
  bool IsNative = comparesByIdentity(Key) && !isBigInt(Key);
  if (!IsNative)
    Args.push_back(descriptor(Key));
  if (Key->is(TypeKind::Struct)) {
    Prog.forType(DeclKind::Equal, Key);
    Prog.forType(DeclKind::Hash, Key);
  }
  if (!Entries.empty())
    Args.push_back(arrayLiteral(Entries));
  StringRef Maker = !IsNative               ? "$.makeHashMap"
                    : Uses.isEvictingMap(T) ? "new $.EvictingMap"
                                            : "new Map";
  return call(cat({Maker, WithTypes ? arguments({Key, T->Elem}) : ""}), Args);
}

std::string TypePrinter::arrayElems(const Type *Array, StringRef Method) {
  if (!Uses.isShortNumberArray(Array))
    return elems(Array->Elem, Method);
  return cat({Array->Elem->isFloat() ? "$.shortFloats" : "$.ints",
              Method.empty() ? "" : ".", Method});
}

bool TypePrinter::isPlainArray(const Type *Array) const {
  return Uses.isShortNumberArray(Array) || Array->Elem->isWord() ||
         Array->Elem->is(TypeKind::String);
}

Code TypePrinter::arrayOf(const Type *Array, Code First, size_t Count) {
  if (isPlainArray(Array) && Count == Array->Length)
    return First;
  return call(arrayElems(Array, "arrayOf"), {number(Array->Length), First});
}

std::string TypePrinter::printElems(const Type *T) {
  if (T->size() == 0)
    return call("$.emptyElems", thunk(zero(T))).Text;
  if (T->is(TypeKind::Array))
    return call("$.arrayElems", {arrayElems(T), number(T->Length)}).Text;
  StringRef HasPointers = holdsPointer(T) ? "true" : "false";
  if (T->isSharedAsElement())
    return call("$.sharedElems",
                {thunk(zero(T)), number(T->size()), HasPointers.str()})
        .Text;
  // With functions of its own, V8 knows the class whose methods they call.
  return call("$.structElems",
              {thunk(zero(T)), number(T->size()), HasPointers.str(),
               "(v) => v.clone()", "(to, v) => to.assign(v)"})
      .Text;
}

std::string TypePrinter::printInterface(const Type *T, StringRef Name) {
  std::string Body;
  for (const Selector *Sel : T->Methods)
    append(Body, {Members.method(Sel),
                  signature(Sel->Sig, ": ", Uses.mayBeAsync(Sel),
                            Uses.takesPanic(Sel)),
                  "\n"});
  return cat({"interface ", Name, " extends $.Box<any> ", braces(Body)});
}

void TypePrinter::print(Decl &D) {
  const Type *T = D.subject<Type>();
  switch (D.Kind) {
  case DeclKind::Type:
    if (T->is(TypeKind::Struct))
      D.Text = printClass(T, D.Name);
    else if (T->is(TypeKind::Interface) && !isAny(T))
      D.Text = printInterface(T, D.Name);
    else
      D.Text = cat({"type ", D.Name, " = ", structure(T)});
    return;
  case DeclKind::Equal:
    D.Text = printEqual(T);
    return;
  case DeclKind::Hash:
    D.Text = printHash(T);
    return;
  case DeclKind::Elems:
    D.Text = cat({"const ", D.Name, " = ", PureMark, printElems(T)});
    return;
  case DeclKind::Descriptor:
    // The annotation lets descriptors refer to one another in a cycle.
    D.Text = cat({"const ", D.Name, Typed ? ": () => $.Type = " : " = ",
                  PureMark, printDescriptor(T).Text});
    return;
  case DeclKind::Methods:
    D.Text = cat({"const ", D.Name, " = ", printMethods(*Uses.methodTable(T))});
    return;
  case DeclKind::Public:
  case DeclKind::Function:
  case DeclKind::Generator:
  case DeclKind::Global:
  case DeclKind::Form:
  case DeclKind::PublicValue:
    llvm_unreachable("not the declaration of a type");
  }
}
