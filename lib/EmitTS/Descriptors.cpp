//===- Descriptors.cpp - Prints run-time types and method tables ----------===//

#include "Literals.h"
#include "Types.h"
#include "goscript/IR/LongForms.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Code TypePrinter::descriptor(const Type *T) {
  if (!T->isNamed() && (isAny(T) || !basicName(T->Kind).empty()))
    return cat({"$.", mangle(T), "Type()"});
  return call(Prog.value(Prog.forType(DeclKind::Descriptor, T)));
}

Code TypePrinter::descriptors(ArrayRef<const Type *> Types) {
  SmallVector<Code> Items;
  for (const Type *T : Types)
    Items.push_back(composeDescriptor(T));
  return arrayLiteral(Items);
}

/// Builds the descriptor in place, for code that runs once.
Code TypePrinter::composeDescriptor(const Type *T) {
  if (T->isNamed())
    return descriptor(T);
  switch (T->Kind) {
  case TypeKind::Pointer:
    return call("$.pointerType", composeDescriptor(T->Elem));
  case TypeKind::Slice:
    return call("$.sliceType", composeDescriptor(T->Elem));
  case TypeKind::Array:
    return call("$.arrayType", {composeDescriptor(T->Elem), number(T->Length)});
  case TypeKind::Chan:
    return call("$.chanType",
                {composeDescriptor(T->Elem), number(unsigned(T->Dir))});
  case TypeKind::Map:
    return call("$.mapType",
                {composeDescriptor(T->Key), composeDescriptor(T->Elem)});
  case TypeKind::Func: {
    bool Single = !T->Result->isVoid() && !T->Result->is(TypeKind::Tuple);
    SmallVector<Code, 3> Args = {
        descriptors(T->Members),
        descriptors(Single ? ArrayRef(T->Result) : T->Result->Members)};
    if (T->Variadic)
      Args.push_back("true");
    return listCall("$.funcType", Args);
  }
  default:
    return descriptor(T);
  }
}

/// Shows each field as Go declares it, whatever its form.
Code TypePrinter::fieldSpecs(const Type *T) {
  SmallVector<Code> Specs;
  for (auto [I, F] : llvm::enumerate(T->Fields)) {
    if (isHighForm(F.Ty))
      continue;
    std::optional<unsigned> High = findHighHalf(T, F);
    StringRef Name = F.Name.drop_back(High ? LowSuffix.size() : 0);
    const Type *Ty = declaredType(High ? T->Fields[*High].Ty : F.Ty);
    SmallVector<Code> Spec = {property("name", quote(Name)),
                              property("type", composeDescriptor(Ty))};
    if (F.Pkg)
      Spec.push_back(property("pkg", quote(F.Pkg->Path)));
    if (std::string Key = quoteText(Members.field(T, I)); Key != quote(Name))
      Spec.push_back(property("key", Key));
    if (!F.Tag.empty())
      Spec.push_back(property("tag", quote(F.Tag)));
    if (F.Embedded)
      Spec.push_back("embedded: true");
    Code Whole = objectLiteral(Spec);
    if (High)
      Whole = call("$.halvesField",
                   {className(T), Whole, quoteText(Members.field(T, *High))});
    else if (isNumberForm(F.Ty))
      Whole = call("$.numberField", {className(T), Whole});
    Specs.push_back(Whole);
  }
  return arrayLiteral(Specs);
}

void TypePrinter::addInterfaceSpec(const Type *T, SmallVectorImpl<Code> &Spec) {
  if (!T->isNamed())
    Spec.push_back(property("text", quote(goString(T))));
  SmallVector<Code> Keys, Packages;
  SmallVector<const Type *> Signatures;
  for (const Selector *Sel : T->Methods) {
    Keys.push_back(quoteText(Members.method(Sel)));
    Packages.push_back(quote(Sel->Pkg ? Sel->Pkg->Path : ""));
    Signatures.push_back(Sel->Sig);
  }
  Spec.push_back(property("keys", arrayLiteral(Keys)));
  if (llvm::any_of(T->Methods, [](const Selector *Sel) { return Sel->Pkg; }))
    Spec.push_back(property("packages", arrayLiteral(Packages)));
  if (Mod.ReflectsMethods)
    Spec.push_back(property("signatures", thunk(descriptors(Signatures))));
}

void TypePrinter::addMethodSpec(const MethodTable *Table, StringRef MethodsKey,
                                StringRef SignaturesKey,
                                SmallVectorImpl<Code> &Spec) {
  if (!Table)
    return;
  Decl &Methods = Prog.forType(DeclKind::Methods, Table->Ty);
  Spec.push_back(property(MethodsKey, thunk(Prog.value(Methods))));
  if (!Mod.ReflectsMethods)
    return;
  SmallVector<const Type *> Signatures;
  for (const MethodTable::Entry &Entry : Table->Entries)
    Signatures.push_back(Entry.Sel->Sig);
  Spec.push_back(property(SignaturesKey, thunk(descriptors(Signatures))));
}

Code TypePrinter::printDescriptor(const Type *T) {
  SmallVector<Code, 8> Spec;
  if (T->isNamed()) {
    Spec.push_back(property("name", quote(goString(T))));
    if (const File *Home = T->Decl->Home)
      Spec.push_back(property("pkg", quote(Home->Pkg->Path)));
  }
  if (T->is(TypeKind::Interface)) {
    addInterfaceSpec(T, Spec);
    return call("$.interfaceType", objectLiteral(Spec));
  }
  bool IsStruct = T->is(TypeKind::Struct);
  if (IsStruct) {
    Spec.push_back(property("class", thunk(className(T))));
    Spec.push_back(property("fields", thunk(fieldSpecs(T))));
  } else if (T->isNamed()) {
    Spec.push_back(
        property("underlying", thunk(composeDescriptor(T->Underlying))));
  } else {
    return call("$.lazyType", thunk(composeDescriptor(T)));
  }
  addMethodSpec(Uses.methodTable(T), "methods", "signatures", Spec);
  addMethodSpec(Uses.pointerMethodTable(T), "pointerMethods",
                "pointerSignatures", Spec);
  return call(IsStruct ? "$.structType" : "$.namedType", objectLiteral(Spec));
}

std::string TypePrinter::printMethod(const Type *T,
                                     const MethodTable::Entry &E) {
  const Function *F = E.Func;
  Prog.Mentioned.clear();
  std::string Callee = Prog.value(Prog.function(F));
  bool OnlyReads = F->Body && !Uses.needsOwnStorage(F->Params[0]);
  Code Receiver = "this.$value";
  SmallVector<Code> Params, Args = {OnlyReads ? Receiver : copy(Receiver, T)};
  if (Typed) {
    bool Bare = Uses.hasBareReceiver(F);
    Params.push_back(
        cat({"this: $.Box<", Bare ? spellNonNull(T) : spell(T), ">"}));
  }
  NameScope Scope;
  for (auto [I, Ty] : llvm::enumerate(E.Sel->Sig->Members)) {
    StringRef Hint = I + 1 < F->Params.size() ? F->Params[I + 1]->Name : "";
    StringRef Name = Scope.claim(freeName(variableName(Hint)));
    Params.push_back(cat({Name, annotation(Ty)}));
    Args.push_back(Name.str());
  }
  if (Uses.takesPanic(F)) {
    Params.push_back(panicParameter());
    Args.push_back(PanicParameter);
  }
  return cat({Members.method(E.Sel), "(", list(Params), ")",
              resultAnnotation(E.Sel->Sig->Result, F->is(Async)), " ",
              braces(cat({"return ", listCall(Callee, Args).Text, "\n"}))});
}

std::string TypePrinter::printMethods(const MethodTable &Table) {
  std::string Body;
  for (const MethodTable::Entry &E : Table.Entries)
    append(Body, {E.Func ? printMethod(Table.Ty, E)
                         : property(Members.method(E.Sel), "null").Text,
                  ",\n"});
  return braces(Body);
}
