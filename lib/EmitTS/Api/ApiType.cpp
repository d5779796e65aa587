//===- ApiType.cpp - A type of the public API, in its two views -----------===//

#include "ApiType.h"
#include "../Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static bool haveSameParts(const Type *A, const Type *B) {
  return A->Kind == B->Kind && A->Fields.size() == B->Fields.size() &&
         A->Methods.size() == B->Methods.size();
}

ApiType::ApiType(const Type *Real, const Type *Shown)
    : Real(Real), Shown(Shown && haveSameParts(Real, Shown) ? Shown : Real) {}

bool ApiType::isParameter() const {
  return Shown->isNamed() && !Shown->Decl->Home &&
         Shown->Decl->Symbol != "error" && Shown->is(TypeKind::Interface);
}

bool emit::isIterator(const Type *T) {
  if (!T->is(TypeKind::Func) || T->Members.size() != 1 || !T->Result->isVoid())
    return false;
  const Type *Yield = T->Members[0];
  return Yield->is(TypeKind::Func) && Yield->Result->is(TypeKind::Bool) &&
         !Yield->Variadic && !Yield->Members.empty() &&
         Yield->Members.size() <= 2;
}

SmallVector<ApiType, 2> ApiType::yielded() const {
  SmallVector<ApiType, 2> Parts;
  if (isIterator(Real))
    for (ApiSignature Yield(ApiSignature(*this).Params[0].Ty);
         const auto &P : Yield.Params)
      Parts.push_back(P.Ty);
  return Parts;
}

static ArrayRef<const Type *> resultsOf(const Type *Sig) {
  if (Sig->Result->isVoid() || Sig->Result->is(TypeKind::Tuple))
    return Sig->Result->Members;
  return Sig->Result;
}

static const Type *at(ArrayRef<const Type *> List, size_t I) {
  return I < List.size() ? List[I] : nullptr;
}

ApiSignature::ApiSignature(const Type *Real, const Type *Shown, size_t Skip)
    : Variadic(Real->Variadic) {
  if (!Shown || !Shown->is(TypeKind::Func))
    Shown = nullptr;
  for (auto [I, T] : llvm::enumerate(Real->Members.drop_front(Skip)))
    Params.push_back({I < 26 ? std::string(1, 'a' + I) : "p" + llvm::utostr(I),
                      {T, Shown ? at(Shown->Members, I) : nullptr}});
  for (auto [I, T] : llvm::enumerate(resultsOf(Real)))
    Results.emplace_back(T, Shown ? at(resultsOf(Shown), I) : nullptr);
  if (!Results.empty() && Results.back().is("error") &&
      !Results.back().isParameter())
    Error = Results.pop_back_val().Real;
}

ApiSignature::ApiSignature(const ApiEntry &Entry)
    : ApiSignature(Entry.Func->Sig, Entry.Shown,
                   Entry.Kind == ApiEntry::Method) {
  SmallVector<StringRef> Names;
  for (const Local *Var : ArrayRef(Entry.Func->Params).take_back(Params.size()))
    Names.push_back(Var->Name);
  nameParams(Names);
}

void ApiSignature::nameParams(ArrayRef<StringRef> Names) {
  if (Names.size() != Params.size())
    return;
  NameScope Scope;
  Scope.claim("self");
  for (auto [P, Name] : llvm::zip(Params, Names))
    P.Name = Scope.claim(Name == "__proto__" ? "proto" : variableName(Name));
}
