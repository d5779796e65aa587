//===- Token.cpp - Spellings of tokens ------------------------------------===//

#include "goscript/AST/Token.h"

namespace goscript::ast {

StringRef getSpelling(Tok Kind) {
  static constexpr StringRef Spellings[] = {
#define TOKEN(Name, Spelling) Spelling,
#include "goscript/AST/Tokens.def"
  };
  return Spellings[unsigned(Kind)];
}

raw_ostream &operator<<(raw_ostream &OS, Tok Kind) {
  return OS << getSpelling(Kind);
}

} // namespace goscript::ast
