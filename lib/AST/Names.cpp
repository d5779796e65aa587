//===- Names.cpp - The Unicode classes that names are made of -------------===//

#include "goscript/AST/Literals.h"
#include "llvm/ADT/StringExtras.h"

namespace goscript::ast {
namespace {

struct RuneRange {
  uint32_t First, Last, Step;
};

#include "UnicodeRanges.def"

} // namespace

static bool contains(ArrayRef<RuneRange> Table, uint32_t Rune) {
  const RuneRange *R = llvm::partition_point(
      Table, [&](const RuneRange &R) { return R.Last < Rune; });
  return R != Table.end() && Rune >= R->First &&
         (Rune - R->First) % R->Step == 0;
}

bool isLetter(uint32_t Rune) {
  return Rune < 0x80 ? llvm::isAlpha(Rune) || Rune == '_'
                     : contains(Letters, Rune);
}

bool isDigit(uint32_t Rune) {
  return Rune < 0x80 ? llvm::isDigit(Rune) : contains(Digits, Rune);
}

bool isExported(StringRef Name) {
  if (!Name.empty() && llvm::isASCII(Name.front()))
    return llvm::isUpper(Name.front());
  uint32_t Rune;
  return decodeUTF8(Name, Rune) && contains(UpperCaseLetters, Rune);
}

} // namespace goscript::ast
