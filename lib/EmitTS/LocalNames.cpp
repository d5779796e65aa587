//===- LocalNames.cpp - Names the variables and labels of a function ------===//

#include "LocalNames.h"
#include "Code.h"
#include "Usage.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

void LocalNames::enterScope(ArrayRef<const Node *> Extent) {
  Scopes.push_back({SmallVector<const Node *, 1>(Extent), Undo.size()});
}

void LocalNames::leaveScope() {
  for (size_t Start = Scopes.pop_back_val().Start; Undo.size() != Start;) {
    auto [Slot, Before] = Undo.pop_back_val();
    *Slot = Before;
  }
}

bool LocalNames::canBind(StringRef Name, bool MayHide) const {
  if (Avoided.contains(Name))
    return false;
  Binding Outer = Bindings.lookup(Name);
  if (!Outer.Var)
    return true;
  return MayHide && Outer.Depth != Scopes.size() &&
         llvm::none_of(Scopes.back().Extent,
                       [&](const Node *N) { return mentions(N, Outer.Var); });
}

StringRef LocalNames::declare(const Local *Var) {
  if (Var->Temporary && Var->Name.empty())
    return NameOf[Var] = temporary();
  std::string Name = variableName(Var->Name);
  if (!canBind(Name, !Var->Temporary)) {
    Binding &Base = Bindings[Name];
    Undo.emplace_back(&Base, Base);
    std::string Stem = Name.back() == '$' ? Name : Name + '$';
    do
      Name = Stem + llvm::utostr(++Base.LastSuffix);
    while (!canBind(Name, false));
  }
  auto &Entry = *Bindings.try_emplace(Name).first;
  Undo.emplace_back(&Entry.second, Entry.second);
  Entry.second.Var = Var;
  Entry.second.Depth = Scopes.size();
  return NameOf[Var] = Entry.first();
}

StringRef LocalNames::temporary(StringRef Hint) {
  return Temporaries.claim(
      cat({"$", Hint.empty() ? llvm::utostr(++NumTemporaries) : Hint.str()}));
}
