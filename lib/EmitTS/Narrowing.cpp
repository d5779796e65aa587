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
  std::string Key = referenceIn(Text);
  if (!Key.empty() && !llvm::is_contained(Narrowed, Key))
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

void FlowState::merge(const FlowState &Other) {
  if (!Reachable)
    *this = Other;
  else if (Other.Reachable)
    forgetIf([&](StringRef Key) {
      return !llvm::is_contained(Other.Narrowed, Key);
    });
}
