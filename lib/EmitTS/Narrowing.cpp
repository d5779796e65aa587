//===- Narrowing.cpp - Follows TypeScript's narrowing of types ------------===//

#include "Narrowing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;

/// A chain of names and plain subscripts without its `!`, `?` and comments, or
/// nothing for any other expression.
static std::string referenceIn(StringRef Text) {
  std::string Key;
  while (!Text.empty()) {
    if (Text.starts_with(" /*")) {
      Text = Text.split("*/").second;
      continue;
    }
    char C = Text.front();
    Text = Text.drop_front();
    if (llvm::isAlnum(C) || !llvm::isASCII(C) || StringRef("_$.[]").contains(C))
      Key += C;
    else if (Key.empty() || (C != '!' && C != '?'))
      return {};
  }
  return Key;
}

bool FlowState::isNarrowed(StringRef Text) const {
  return !Narrowed.empty() && llvm::is_contained(Narrowed, referenceIn(Text));
}

void FlowState::narrow(StringRef Text) {
  // The limit keeps the time for huge generated functions linear.
  constexpr size_t MaxNarrowed = 128;
  std::string Key = referenceIn(Text);
  if (Key.empty() || llvm::is_contained(Narrowed, Key))
    return;
  if (Narrowed.size() == MaxNarrowed)
    Narrowed.erase(Narrowed.begin());
  Narrowed.push_back(std::move(Key));
}

void FlowState::assign(StringRef Text) {
  if (Narrowed.empty())
    return;
  std::string Key = referenceIn(Text);
  if (!Key.empty())
    forgetIf([&](StringRef Known) {
      return Known.consume_front(Key) &&
             (Known.empty() || Known[0] == '.' || Known[0] == '[');
    });
}

void FlowState::forgetIf(function_ref<bool(StringRef)> Matches) {
  llvm::erase_if(Narrowed, Matches);
}

bool FlowState::isNonNull(const ir::Local *Var) const {
  return Reachable && llvm::is_contained(NonNull, Var);
}

void FlowState::setNonNull(const ir::Local *Var, bool Known) {
  // Forgetting is always safe, and keeps long functions linear.
  constexpr size_t MaxKnown = 32;
  llvm::erase(NonNull, Var);
  if (NonNull.size() == MaxKnown)
    NonNull.erase(NonNull.begin());
  if (Known && !Var->Boxed)
    NonNull.push_back(Var);
}

void FlowState::forgetNonNullIf(function_ref<bool(const ir::Local *)> Matches) {
  llvm::erase_if(NonNull, Matches);
}

void FlowState::merge(const FlowState &Other) {
  if (!Reachable) {
    *this = Other;
  } else if (Other.Reachable) {
    forgetIf([&](StringRef Key) {
      return !llvm::is_contained(Other.Narrowed, Key);
    });
    forgetNonNullIf(
        [&](const ir::Local *Var) { return !Other.isNonNull(Var); });
  }
}
