//===- AliasSpelling.cpp - Whether a message says byte or uint8 -----------===//

#include "AliasSpelling.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::sema;

/// How far to look, so that a message costs the same in a file of any size.
static constexpr size_t Reach = 8192;

/// Whether the last line of \p Text that has either name has \p Alias. Case is
/// ignored, as in `ReadRune` and `LoadInt32`.
static bool prefersAlias(StringRef Text, ArrayRef<StringRef> Alias,
                         StringRef Plain, bool Otherwise) {
  SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  for (StringRef Line : llvm::reverse(Lines)) {
    std::string Code = Line.split("//").first.lower();
    auto Has = [&](StringRef Word) {
      // `uint32` and `prune` do not count.
      for (size_t At = 0; (At = Code.find(Word, At)) != StringRef::npos; ++At)
        if (!At || !llvm::isAlpha(Code[At - 1]) || llvm::isUpper(Line[At]))
          return true;
      return false;
    };
    if (Has(Plain))
      return false;
    if (llvm::any_of(Alias, Has))
      return true;
  }
  return Otherwise;
}

AliasSpelling sema::findAliasSpelling(const SourceManager &Sources,
                                      SourceLoc Loc) {
  const SourceFile *File = Sources.getFile(Loc);
  if (!File)
    return {};
  size_t Offset = File->getOffset(Loc);
  StringRef Text = File->getText().take_front(Offset + Reach);
  Text = Text.slice(Offset - std::min(Offset, Reach), Text.find('\n', Offset));
  // Most bytes come from strings and from the library, which says `byte`.
  return {prefersAlias(Text, {"byte"}, "uint8", /*Otherwise=*/true),
          prefersAlias(Text, {"rune", ":= '"}, "int32", /*Otherwise=*/false)};
}
