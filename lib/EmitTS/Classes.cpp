//===- Classes.cpp - Prints the class of a struct -------------------------===//

#include "Literals.h"
#include "Types.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

std::string TypePrinter::freeName(std::string Name) const {
  while (llvm::is_contained(Prog.Mentioned, Name))
    Name += '$';
  return Name;
}

/// It sets every field, in one order, so all objects share one hidden class.
std::string TypePrinter::printConstructor(const Type *T) {
  SmallVector<Code> Params;
  for (const Field &F : T->Fields)
    Params.push_back(zero(F.Ty));
  NameScope Scope;
  std::string Body;
  for (auto [I, F] : llvm::enumerate(T->Fields)) {
    StringRef Key = Members.field(T, I);
    StringRef Name = Scope.claim(freeName(variableName(Key)));
    Params[I] = cat({Name, annotation(F.Ty), " = ", Params[I].Text});
    append(Body, {"this.", Key, " = ", Name, "\n"});
  }
  return cat({"constructor(", list(Params), ") ", braces(Body), "\n"});
}

std::string TypePrinter::printClass(const Type *T, StringRef Name) {
  std::string Body;
  ArrayRef<StringRef> Docs;
  if (T->isNamed())
    Docs = T->Decl->FieldDocs;
  if (Typed)
    for (auto [I, F] : llvm::enumerate(T->Fields))
      append(Body, {I < Docs.size() ? docComment(Docs[I]) : "", "declare ",
                    Members.field(T, I), annotation(F.Ty), "\n"});
  if (!T->Fields.empty())
    append(Body, {Typed ? "\n" : "", printConstructor(T), "\n"});

  SmallVector<Code> Copies;
  std::string Stores;
  for (auto [I, F] : llvm::enumerate(T->Fields)) {
    StringRef Key = Members.field(T, I);
    Code Own = member("this", Key), Other = member("from", Key);
    bool IsShared = F.Ty->isSharedAsField();
    Copies.push_back(IsShared ? Own : copy(Own, F.Ty));
    append(Stores, {IsShared ? cat({Own.Text, " = ", Other.Text})
                             : store(Own, Other, F.Ty).Text,
                    "\n"});
  }
  Code Clone = listCall(cat({"new ", Name}), Copies);
  append(Body, {"clone()", annotation(T), " ",
                braces(cat({"return ", Clone.Text, "\n"})), "\n\n"});
  append(Body, {"assign(from", annotation(T), Typed ? "): void " : ") ",
                braces(Stores), "\n"});
  if (T->isSharedAsElement())
    append(Body, {"\nstatic sharedAsElement = true\n"});
  if (Prog.bindsConstants())
    return cat({"const ", Name, " = class ", braces(Body)});
  return cat({"class ", Name, " ", braces(Body)});
}

static void forEachCompared(const Type *T,
                            function_ref<void(size_t, const Type *)> Visit) {
  for (auto [I, F] : llvm::enumerate(T->Fields))
    if (F.Name != "_")
      Visit(I, F.Ty);
}

std::string TypePrinter::printEqual(const Type *T) {
  // A first pass finds the names that the parameters must not hide.
  forEachCompared(T, [&](size_t, const Type *Ty) { equal("a", "b", Ty); });
  std::string A = freeName("a"), B = freeName("b");
  Code All;
  forEachCompared(T, [&](size_t I, const Type *Ty) {
    StringRef Key = Members.field(T, I);
    Code Same = equal(member(A, Key), member(B, Key), Ty);
    All = All.Text.empty() ? Same : binary(std::move(All), "&&", Same);
  });
  return cat(
      {"static equal(", A, annotation(T), ", ", B, annotation(T),
       Typed ? "): boolean " : ") ",
       braces(cat({"return ", All.Text.empty() ? "true" : All.Text, "\n"}))});
}

Code TypePrinter::hash(Code Value, const Type *T) {
  if (T->isInteger() || T->isFloat() || T->is(TypeKind::Bool))
    return call("$.hashNumber", Value);
  if (T->is(TypeKind::String))
    return call("$.hashString", Value);
  if (comparesByIdentity(T))
    return call("$.hashObject", Value);
  if (T->is(TypeKind::Struct)) {
    Prog.forType(DeclKind::Hash, T);
    return call(className(T) + ".hash", Value);
  }
  if (T->is(TypeKind::Array) && T->Elem->isInteger())
    return call("$.hashIntegers", Value);
  if (T->is(TypeKind::Array))
    return call("$.hashArray", {Value, "($a) => " + hash("$a", T->Elem).Text});
  return call("$.hashValue", {Value, descriptor(T)});
}

std::string TypePrinter::printHash(const Type *T) {
  forEachCompared(T, [&](size_t, const Type *Ty) { hash("a", Ty); });
  std::string A = freeName("a");
  Code All;
  forEachCompared(T, [&](size_t I, const Type *Ty) {
    Code Part = hash(member(A, Members.field(T, I)), Ty);
    All = All.Text.empty() ? Part : call("$.mix", {All, Part});
  });
  return cat(
      {"static hash(", A, annotation(T), Typed ? "): number " : ") ",
       braces(cat({"return ", All.Text.empty() ? "0" : All.Text, "\n"}))});
}
