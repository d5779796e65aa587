//===- Forms.cpp - Describes to the runtime how values cross the API ------===//

#include "../Literals.h"
#include "Library.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static Code objectThunk(ArrayRef<Code> Properties) {
  return thunk(cat({"(", objectLiteral(Properties).Text, ")"}));
}

Code Library::helper(StringRef Name) {
  for (const ApiEntry &Entry : M.Api)
    if (Entry.Kind == ApiEntry::Helper && Entry.Name == Name)
      return Prog.value(Prog.function(Entry.Func));
  return "undefined";
}

/// A form that has state, or may contain itself, is a constant of the module.
Code Library::sharedForm(ApiType T, std::function<Code()> Print) {
  std::tuple Key(Prog.Current, T.Real, T.Shown);
  if (!Forms.contains(Key)) {
    NamedType *N = named(T.Real);
    bool IsStruct = T->is(TypeKind::Struct);
    Forms[Key] =
        &defineHidden(cat({N ? N->Entry->Name.str() : mangle(T.Real), "$form"}),
                      IsStruct ? "$.StructForm" : "$.Form", std::move(Print));
  }
  return Prog.value(*Forms[Key]);
}

Code Library::form(ApiType T, bool HostMayWait) {
  if (std::optional<Code> Handle = handleForm(T))
    return *Handle;
  if (T.isParameter() && isAny(T.Real))
    return "$.parameterForm";
  if (T.is("time.Duration"))
    return "$.durationForm";
  if (T.is("time.Time"))
    return call("$.timeForm", {helper("fromUnixMilli"), helper("toUnixMilli")});
  if (T.is("context.Context") && T->Methods.size() == 4)
    return sharedForm(T, [=, this] { return contextForm(T); });
  if (isOpaque(T.Real))
    return "$.opaqueForm";
  NamedType *N = named(T.Real);
  if (T->is(TypeKind::Struct)) {
    // A class has one form, whatever its type arguments are called.
    ApiType Subject = N && isClass(*N) ? N->type() : T;
    return sharedForm(Subject, [=, this] { return structForm(Subject); });
  }
  if (T->is(TypeKind::Interface))
    return sharedForm(T, [=, this] { return interfaceForm(T); });
  if (!T->isNamed() || HostMayWait || (!T->Elem && !T->is(TypeKind::Func)) ||
      (T->is(TypeKind::Slice) && T.isBytes()))
    return structuralForm(T, HostMayWait);
  return sharedForm(T, [=, this] {
    return call("$.lazyForm", thunk(structuralForm(T, false)));
  });
}

Code Library::structuralForm(ApiType T, bool HostMayWait) {
  switch (T->Kind) {
  case TypeKind::Slice:
    if (T.isBytes())
      return "$.bytesForm";
    return call("$.sliceForm", {Types.elems(T->Elem), form(T.elem())});
  case TypeKind::Array:
    return call("$.arrayForm",
                {Types.elems(T->Elem), number(T->Length), form(T.elem()),
                 T.isBytes() ? "true" : "false"});
  case TypeKind::Map:
    return call("$.mapForm", {thunk(Types.makeMap(T.Real, {}, false)),
                              form(T.key()), form(T.elem())});
  case TypeKind::Pointer:
    return pointerForm(T);
  case TypeKind::Chan:
    return call("$.chanForm", {form(T.elem()), thunk(Types.zero(T->Elem)),
                               T->Dir == ChanDir::Recv ? "true" : "false"});
  case TypeKind::Func:
    break;
  default:
    return cat({"$.", basicName(T->Kind), "Form"});
  }
  if (SmallVector<ApiType, 2> Parts = T.yielded(); !Parts.empty()) {
    SmallVector<Code> Items;
    for (ApiType Part : Parts)
      Items.push_back(form(Part));
    return call("$.seqForm", {arrayLiteral(Items),
                              Uses.mayBeAsync(T.Real) ? "true" : "false"});
  }
  return call("$.funcForm",
              callbackSignature(
                  goString(T.Real), ApiSignature(T), Uses.mayBeAsync(T.Real),
                  HostMayWait || callMode(T.Real) == CallMode::Async));
}

Code Library::contextForm(ApiType T) {
  SmallVector<Code> Keys, Zeros;
  for (const Selector *Sel : T->Methods)
    Keys.push_back(quoteText(Types.Members.method(Sel)));
  for (ApiType Result : ApiSignature(T.method(0)).Results)
    Zeros.push_back(Types.zero(Result.Real));
  SmallVector<Code> Spec = {property("keys", arrayLiteral(Keys)),
                            property("noDeadline", thunk(arrayLiteral(Zeros)))};
  for (StringRef Name : {"background", "canceled", "deadlineExceeded"})
    Spec.push_back(property(Name, helper(Name)));
  return call("$.contextForm", objectLiteral(Spec));
}

Code Library::pointerForm(ApiType T) {
  ApiType Elem = T.elem();
  if (Elem.is("time.Time"))
    return call("$.refForm", {form(Elem), "$.structPointers"});
  if (Elem->is(TypeKind::Struct))
    return call("$.structPointerForm", form(Elem));
  if (!Elem->is(TypeKind::Array))
    return call("$.refForm", form(Elem));
  return call("$.refForm",
              {form(Elem), call("$.arrayPointers", {Types.elems(Elem->Elem),
                                                    number(Elem->Length)})});
}

bool Library::hasOnlyValueMethods(const Type *Struct) const {
  auto Count = [](const MethodTable *Table) {
    return Table ? Table->Entries.size() : 0;
  };
  return Count(Uses.methodTable(Struct)) ==
         Count(Uses.pointerMethodTable(Struct));
}

Code Library::structForm(ApiType T) {
  NamedType *N = named(T.Real);
  SmallVector<Code> Spec = {
      property("name", quoteText(N ? N->Entry->Name : "a struct")),
      property("struct", Types.className(T.Real))};
  if (N && isClass(*N)) {
    Spec.push_back(property("class", Prog.value(*N->Public) + ReadyMark));
    if (isErrorClass(*N))
      Spec.push_back(property(
          "wrap", call("$.errorWrapper",
                       {Types.descriptor(M.Types.pointer(T.Real)),
                        hasOnlyValueMethods(T.Real) ? "true" : "false"})));
  }
  SmallVector<Code> Fields;
  for (size_t I : publicFields(T.Real)) {
    StringRef Name = T->Fields[I].Name;
    Fields.push_back(property(
        Name, form(T.field(I), callMode(T.Real, Name) == CallMode::Async)));
  }
  Spec.push_back(property("fields", objectLiteral(Fields)));
  return call("$.structForm", objectThunk(Spec));
}

/// The classes that an interface may hold. A module refers only to the modules
/// before it, so that loading them is never circular.
Code Library::implementers(const Type *Interface) {
  SmallVector<Code> Items;
  for (auto &[T, N] : Named) {
    if (N.Home->Position > Here->Position || !isClass(N) ||
        (isAny(Interface) && !T->Decl->Home->Pkg->Requested))
      continue;
    const MethodTable *Table = Uses.pointerMethodTable(T);
    auto IsInTable = [&](const Selector *Sel) {
      return Table && llvm::any_of(Table->Entries, [&](auto Entry) {
               return Entry.Sel == Sel;
             });
    };
    if (!llvm::all_of(Interface->Methods, IsInTable))
      continue;
    SmallVector<Code> Item = {
        property("form", form(N.type())),
        property("type", Types.descriptor(M.Types.pointer(T)))};
    if (hasOnlyValueMethods(T))
      Item.push_back("byValue: true");
    Items.push_back(objectLiteral(Item));
  }
  return arrayLiteral(Items);
}

Code Library::interfaceForm(ApiType T) {
  if (T.is("error") || isAny(T.Real))
    return call(isAny(T.Real) ? "$.anyForm" : "$.errorForm",
                thunk(implementers(T.Real)));
  std::string Name = T->isNamed() ? T->Decl->Name.str() : "value";
  SmallVector<Code> Methods;
  for (auto [I, Sel] : llvm::enumerate(T->Methods))
    if (!Sel->Pkg)
      Methods.push_back(property(
          Types.Members.method(Sel),
          callbackSignature(cat({Name, ".", Sel->Name}),
                            ApiSignature(T.method(I)), Uses.mayBeAsync(Sel),
                            callMode(T.Real, Sel->Name) == CallMode::Async)));
  return call("$.interfaceForm",
              objectThunk({property("name", quoteText(Name)),
                           property("type", Types.descriptor(T.Real)),
                           property("methods", objectLiteral(Methods)),
                           property("implementers", implementers(T.Real))}));
}

/// HostMayWait is about the parameters that are functions.
SmallVector<Code> Library::signature(StringRef Name, const ApiSignature &Sig,
                                     bool HostMayWait) {
  SmallVector<Code> Spec = {property("name", quoteText(Name))}, Params, Results;
  for (const auto &[Key, T] : Sig.Params) {
    bool IsRest = Sig.Variadic && Params.size() + 1 == Sig.Params.size();
    // Even bytes arrive one by one there.
    Params.push_back(property(
        Key, IsRest
                 ? call("$.sliceForm", {Types.elems(T->Elem), form(T.elem())})
                 : form(T, HostMayWait)));
  }
  for (ApiType T : Sig.Results)
    Results.push_back(form(T));
  if (!Params.empty())
    Spec.push_back(property("params", objectLiteral(Params)));
  if (!Results.empty())
    Spec.push_back(property("results", arrayLiteral(Results)));
  if (Sig.Error)
    Spec.push_back(property("error", form(Sig.Error)));
  return Spec;
}

/// The signature of a function or method that either side may implement.
Code Library::callbackSignature(StringRef Name, const ApiSignature &Sig,
                                bool GoMayWait, bool HostMayWait) {
  SmallVector<Code> Spec = signature(Name, Sig), Zeros;
  if (Sig.Variadic)
    Spec.push_back("variadic: true");
  if (GoMayWait || HostMayWait)
    Spec.push_back("enter: $.enter");
  if (HostMayWait)
    Spec.push_back("wait: $.waitForHost");
  if (Sig.Error)
    for (ApiType T : Sig.Results)
      Zeros.push_back(Types.zero(T.Real));
  if (!Zeros.empty())
    Spec.push_back(property("zeros", thunk(arrayLiteral(Zeros))));
  return objectLiteral(Spec);
}

Code Library::exportSpec(const ApiEntry &Entry) {
  ApiSignature Sig(Entry);
  std::string Name = Entry.Name.str();
  if (Entry.Kind == ApiEntry::Method) {
    addReceiver(Sig, Entry);
    Name = cat({named(Entry.Ty)->Entry->Name, ".", Name});
  } else if (Entry.Kind == ApiEntry::Variable && Entry.Func != Entry.Setter &&
             Sig.Error) {
    Sig.Results.push_back(std::exchange(Sig.Error, nullptr));
  }
  SmallVector<Code> Spec = signature(
      Name, Sig, Entry.Glob && callMode(Entry.Glob) == CallMode::Async);
  if (Entry.Func->is(Async))
    Spec.push_back("enter: $.enter");
  Spec.push_back(
      property("run", Prog.value(Prog.function(Entry.Func)) + ReadyMark));
  return objectLiteral(Spec);
}
