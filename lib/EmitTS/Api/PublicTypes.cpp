//===- PublicTypes.cpp - Spells and declares the types of the public API --===//

#include "../Literals.h"
#include "Library.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Library::NamedType *Library::named(const Type *T) {
  auto It = Named.find(T);
  return It == Named.end() ? nullptr : &It->second;
}

/// Whether JavaScript can do nothing with it but hand it back.
bool Library::isOpaque(const Type *T) {
  if (T->is(TypeKind::Pointer) && T->Elem->is(TypeKind::Struct))
    T = T->Elem;
  if (T->is(TypeKind::UnsafePointer))
    return true;
  bool NeedsDeclaration = T->is(TypeKind::Struct) || T->is(TypeKind::Interface);
  return NeedsDeclaration && T->isNamed() && T->Decl->Home && !named(T) &&
         !ApiType(T).is("time.Time") && !ApiType(T).is("context.Context");
}

SmallVector<size_t> Library::publicFields(const Type *Struct) {
  SmallVector<size_t> Indices;
  for (auto [I, F] : llvm::enumerate(Struct->Fields))
    if (!F.Pkg && !isOpaque(F.Ty) && Types.Members.field(Struct, I) == F.Name)
      Indices.push_back(I);
  return Indices;
}

/// A struct that has no methods and hides nothing is a plain object.
bool Library::isClass(const NamedType &N) {
  const Type *T = N.Entry->Ty;
  return T->is(TypeKind::Struct) &&
         (!N.Methods.empty() || publicFields(T).size() != T->Fields.size());
}

bool Library::isErrorClass(const NamedType &N) const {
  return llvm::any_of(N.Methods, [](const ApiEntry *Method) {
    const Type *Sig = Method->Func->Sig;
    return Method->Name == "Error" && Sig->Members.size() == 1 &&
           Sig->Result->is(TypeKind::String);
  });
}

//--- Spelling -----------------------------------------------------------------

static std::string grouped(std::string Text) {
  bool IsSimple = !StringRef(Text).contains(" | ") &&
                  !StringRef(Text).contains("=>") &&
                  !StringRef(Text).starts_with("readonly ");
  return IsSimple ? Text : cat({"(", Text, ")"});
}

/// Nil slices and maps cross as empty ones.
static bool crossesAsNull(ApiType T) {
  return isNullable(T.Real) && !T->is(TypeKind::Map) && !isAny(T.Real) &&
         !T.isParameter();
}

std::string Library::spellOrNull(ApiType T, Direction Dir) {
  std::string Text = spell(T, Dir);
  if (!crossesAsNull(T) || Text == "unknown")
    return Text;
  bool IsArrow = T->is(TypeKind::Func) && StringRef(Text).starts_with("(");
  return (IsArrow ? grouped(Text) : Text) + " | null";
}

std::string Library::spell(ApiType T, Direction Dir) {
  if (T.isParameter())
    return declarationName(T.Shown->Decl->Name);
  for (auto [Symbol, Spelled] :
       {std::pair("error", "Error"), std::pair("time.Time", "Date"),
        std::pair("time.Duration", "number"),
        std::pair("context.Context", "AbortSignal")})
    if (T.is(Symbol))
      return Spelled;
  if (isOpaque(T.Real))
    return "unknown";
  NamedType *N = named(T.Real);
  return N && N->Public ? spellNamed(*N, T, Dir) : spellStructure(T, Dir);
}

std::string Library::typeArguments(const NamedType &N, ApiType T) {
  if (N.Entry->TypeParams.empty() || !N.Entry->Shown->isNamed())
    return {};
  SmallVector<std::string> Args;
  ArrayRef<const Type *> Real = T->Decl->TypeArgs, Shown = Real;
  if (T.Shown->isNamed() && T.Shown->Decl->TypeArgs.size() == Real.size())
    Shown = T.Shown->Decl->TypeArgs;
  for (auto [Slot, R, S] :
       llvm::zip(N.Entry->Shown->Decl->TypeArgs, Real, Shown))
    if (llvm::is_contained(N.Entry->TypeParams, Slot))
      Args.push_back(spell({R, S}, Direction::Out));
  return cat({"<", llvm::join(Args, ", "), ">"});
}

std::string Library::spellNamed(NamedType &N, ApiType T, Direction Dir) {
  // An alias spells one direction: a function's In, and any other type's Out.
  bool IsFunction = T->is(TypeKind::Func);
  bool DependsOnDirection = IsFunction || T->Elem;
  bool IsOtherDirection =
      DependsOnDirection && (Dir == Direction::In) != IsFunction;
  if ((IsOtherDirection || isIterator(T.Real)) &&
      !llvm::is_contained(Spelling, T.Real)) {
    Spelling.push_back(T.Real);
    std::string Text = spellStructure(T, Dir);
    Spelling.pop_back();
    return Text;
  }
  std::string Args = typeArguments(N, T);
  std::string Name = Prog.typeName(*N.Public) + Args;
  if (Dir == Direction::Out || !T->is(TypeKind::Struct) ||
      publicFields(T.Real).empty())
    return Name;
  if (!N.Fields) {
    N.Fields = &declare(*N.Home, cat({N.Entry->Name, "Init"}));
    define(*N.Home, *N.Fields, [this, &N] {
      if (Lang == Language::JavaScript)
        return std::string();
      return cat({docComment(cat({"Fields for ", N.Entry->Name,
                                  ". Those that are left out are zero."})),
                  "export interface ", N.Fields->Name,
                  typeParameters(N.Entry->TypeParams), " ",
                  spellFields(N.type(), Direction::In)});
    });
  }
  std::string Fields = Prog.typeName(*N.Fields) + Args;
  return isClass(N) ? cat({Name, " | ", Fields}) : Fields;
}

std::string Library::spellStructure(ApiType T, Direction Dir) {
  bool IsIn = Dir == Direction::In;
  auto Part = [&](ApiType P) {
    return IsIn ? spellOrNull(P, Dir) : spell(P, Dir);
  };
  switch (T->Kind) {
  case TypeKind::Bool:
    return "boolean";
  case TypeKind::String:
    return "string";
  case TypeKind::Array:
  case TypeKind::Slice:
    if (T.isBytes())
      return "Uint8Array";
    return cat({IsIn ? "readonly " : "", grouped(Part(T.elem())), "[]"});
  case TypeKind::Map:
    return cat({"Map<", Part(T.key()), ", ", Part(T.elem()), ">"});
  case TypeKind::Pointer:
    if (T->Elem->is(TypeKind::Struct) && !T.elem().is("time.Time"))
      return spell(T.elem(), Dir);
    return cat({"{ value: ", spellOrNull(T.elem(), Direction::Out), " }"});
  case TypeKind::Chan: {
    std::string Arg = cat({"<", spell(T.elem(), Direction::Out), ">"});
    if (T->Dir != ChanDir::Recv)
      return "$.Channel" + Arg;
    return IsIn ? cat({"AsyncIterable", Arg, " | Iterable", Arg})
                : "AsyncIterable" + Arg;
  }
  case TypeKind::Struct:
    return spellFields(T, Dir);
  case TypeKind::Interface:
    return isAny(T.Real) ? "unknown" : spellMethods(T);
  case TypeKind::Func:
    break;
  default:
    return T->isComplex()     ? "{ re: number; im: number }"
           : isBigInt(T.Real) ? "bigint"
                              : "number";
  }

  bool MayWait =
      IsIn ? callMode(T.Real) == CallMode::Async : Uses.mayBeAsync(T.Real);
  if (SmallVector<ApiType, 2> Parts = T.yielded(); !Parts.empty()) {
    std::string Item =
        Parts.size() == 1
            ? Part(Parts[0])
            : cat({"[", Part(Parts[0]), ", ", Part(Parts[1]), "]"});
    return cat({MayWait && !IsIn ? "AsyncIterable<" : "Iterable<", Item, ">"});
  }
  ApiSignature Sig(T);
  std::string Result = spellResults(Sig, Dir);
  return cat({spellParameters(Sig, IsIn ? Direction::Out : Direction::In),
              " => ", grouped(Result),
              MayWait ? cat({" | Promise<", Result, ">"}) : ""});
}

static StringRef fieldDoc(const Type *Struct, size_t I) {
  bool HasDocs = Struct->isNamed() && !Struct->Decl->FieldDocs.empty();
  return HasDocs ? Struct->Decl->FieldDocs[I] : "";
}

/// A field's type, which `//goscript:async` on the field can change.
std::string Library::spellField(ApiType Struct, size_t I, Direction Dir) {
  ApiType T = Struct.field(I);
  if (!T->is(TypeKind::Func) ||
      callMode(Struct.Real, Struct->Fields[I].Name) != CallMode::Async)
    return spellOrNull(T, Dir);
  ApiSignature Sig(T);
  std::string Result = spellResults(Sig, Direction::In);
  return cat({"(", spellParameters(Sig, Direction::Out), " => ",
              grouped(Result), " | Promise<", Result, ">) | null"});
}

std::string Library::spellFields(ApiType T, Direction Dir) {
  std::string Body;
  for (size_t I : publicFields(T.Real))
    append(Body,
           {docComment(fieldDoc(T.Real, I)), T->Fields[I].Name,
            Dir == Direction::In ? "?: " : ": ", spellField(T, I, Dir), "\n"});
  return braces(Body);
}

/// Either side may implement them, so they have the types that both accept.
std::string Library::spellMethods(ApiType T) {
  DenseMap<StringRef, SmallVector<StringRef>> ParamNames;
  if (const NamedType *N = named(T.Real))
    for (StringRef Words : N->Entry->MethodParams) {
      auto [Method, Names] = Words.split(' ');
      ParamNames.try_emplace(Method, llvm::split(Names, ' '));
    }
  std::string Body;
  for (auto [I, Sel] : llvm::enumerate(T->Methods)) {
    if (Sel->Pkg)
      continue;
    ApiSignature Sig(T.method(I));
    Sig.nameParams(ParamNames.lookup(Sel->Name));
    std::string Result = spellResults(Sig, Direction::Out);
    if (Uses.mayBeAsync(Sel) || callMode(T.Real, Sel->Name) == CallMode::Async)
      Result = cat({grouped(Result), " | Promise<", Result, ">"});
    append(Body, {memberName(Sel->Name), spellParameters(Sig, Direction::Out),
                  ": ", Result, "\n"});
  }
  return braces(Body);
}

std::string Library::spellParameters(const ApiSignature &Sig, Direction Dir) {
  SmallVector<Code> Params;
  for (const auto &[Name, T] : Sig.Params) {
    auto Spell = [&](ApiType P) {
      return Dir == Direction::In ? spellOrNull(P, Dir) : spell(P, Dir);
    };
    if (Sig.Variadic && Params.size() + 1 == Sig.Params.size())
      Params.push_back(
          cat({"...", Name, ": ", grouped(Spell(T.elem())), "[]"}));
    else
      Params.push_back(cat({Name, ": ", Spell(T)}));
  }
  // A rest parameter cannot have a comma after it.
  return Sig.Variadic ? call("", Params).Text : cat({"(", list(Params), ")"});
}

/// F, if it is known, tells which results are never nil.
std::string Library::spellResults(const ApiSignature &Sig, Direction Dir,
                                  const Function *F) {
  SmallVector<std::string> Results;
  for (auto [I, T] : llvm::enumerate(Sig.Results))
    Results.push_back(F && !Nils.mayBeNil(F, I) ? spell(T, Dir)
                                                : spellOrNull(T, Dir));
  if (Results.size() <= 1)
    return Results.empty() ? "void" : Results[0];
  return cat({"[", llvm::join(Results, ", "), "]"});
}

std::string Library::typeParameters(ArrayRef<const Type *> Params) {
  if (Params.empty() || Lang == Language::JavaScript)
    return {};
  SmallVector<std::string> Items;
  for (const Type *Param : Params) {
    Items.push_back(declarationName(Param->Decl->Name));
    if (!isAny(Param) && Param->is(TypeKind::Interface))
      Items.back() += " extends " + spellMethods(Param->Underlying);
  }
  return cat({"<", llvm::join(Items, ", "), ">"});
}

//--- Declarations -------------------------------------------------------------

std::string Library::printClass(NamedType &N) {
  ApiType T = N.type();
  bool IsTyped = Lang != Language::JavaScript;
  SmallVector<size_t> Fields = publicFields(T.Real);
  std::string Body, Params;
  // The runtime defines their accessors.
  if (IsTyped)
    for (size_t I : Fields)
      append(Body,
             {docComment(fieldDoc(T.Real, I)),
              Lang == Language::TypeScript ? "declare " : "", T->Fields[I].Name,
              ": ", spellField(T, I, Direction::Out), "\n"});
  if (!Fields.empty())
    Params = IsTyped ? "fields?: " + spell(T, Direction::In) : "fields";
  append(Body, {Body.empty() ? "" : "\n", "constructor(", Params, ")"});
  if (Lang != Language::Declarations)
    append(Body, {" ", braces(cat({"super(", form(T).Text,
                                   Fields.empty() ? ")\n" : ", fields)\n"}))});
  for (const ApiEntry *Method : N.Methods)
    append(Body, {"\n\n", documentation(*Method), memberName(Method->Name),
                  header(*Method), forwarding(*Method, "this")});
  return cat({keyword("class"), N.Public->Name,
              typeParameters(N.Entry->TypeParams), " extends $.",
              isErrorClass(N) ? "GoErrorObject " : "GoObject ",
              braces(Body + "\n")});
}

/// The methods of a type that is not a struct take their receiver first.
std::string Library::printMethodObject(NamedType &N) {
  bool IsDeclaration = Lang == Language::Declarations;
  std::string Body;
  for (const ApiEntry *Method : N.Methods)
    append(Body, {documentation(*Method), memberName(Method->Name),
                  header(*Method, true), forwarding(*Method, "self"),
                  IsDeclaration ? "\n" : ",\n"});
  return cat({keyword("const"), N.Public->Name, IsDeclaration ? ": " : " = ",
              braces(Body)});
}

std::string Library::printType(NamedType &N) {
  ApiType T = N.type();
  std::string Doc = docComment(T->Decl->Doc), Text;
  if (isClass(N))
    return Doc + printClass(N);
  if (Lang != Language::JavaScript) {
    bool IsObject = T->is(TypeKind::Struct) ||
                    (T->is(TypeKind::Interface) && !isAny(T.Real));
    Spelling.push_back(T.Real);
    Text = cat({Doc, IsObject ? "export interface " : "export type ",
                N.Public->Name, typeParameters(N.Entry->TypeParams),
                IsObject ? " " : " = ",
                spellStructure(T, T->is(TypeKind::Func) ? Direction::In
                                                        : Direction::Out)});
    Spelling.pop_back();
  }
  if (N.Methods.empty())
    return Text;
  return cat({Text, Text.empty() ? "" : "\n\n", printMethodObject(N)});
}
