//===- Helpers.cpp - Binds the runtime's helpers to constants -------------===//

#include "Helpers.h"
#include "Code.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;

static bool isNameCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$' || !llvm::isASCII(C);
}

/// The size of the string, comment, mark, name or other character that comes
/// first. Generated code has no template or regular expression literal.
static size_t tokenSize(StringRef Text) {
  size_t Size = 1;
  if (Text[0] == '"') {
    while (Text[Size] != '"')
      Size += Text[Size] == '\\' ? 2 : 1;
    return Size + 1;
  }
  if (Text[0] == mark::Location[0] || Text[0] == mark::FunctionBegin[0])
    return 1 + mark::NumberSize;
  if (Text.starts_with("//"))
    return Text.find('\n');
  if (Text.starts_with("/*"))
    return Text.find("*/", 2) + 2;
  if (isNameCharacter(Text[0]))
    while (Size != Text.size() && isNameCharacter(Text[Size]))
      ++Size;
  return Size;
}

std::string emit::bindHelpers(StringRef Text) {
  std::string Out(Text);
  llvm::SetVector<StringRef> Names;
  for (StringRef Rest = Text; !Rest.empty();
       Rest = Rest.substr(tokenSize(Rest))) {
    if (!Rest.starts_with("$."))
      continue;
    StringRef Name = Rest.drop_front(2).take_while(isNameCharacter);
    Names.insert(Name);
    Out[Rest.data() - Text.data() + 1] = '$';
  }
  // A bundler would keep the whole runtime if this destructured it.
  SmallVector<std::string> Bindings;
  for (StringRef Name : Names)
    Bindings.push_back(cat({"$$", Name, " = $.", Name}));
  if (Bindings.empty())
    return Out;
  return cat(
      {"\nconst ", llvm::join(Bindings, cat({",", mark::Wrap})), "\n", Out});
}
