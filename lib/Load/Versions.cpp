//===- Versions.cpp - Module versions and Go versions ---------------------===//

#include "goscript/Load/Versions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

static bool isNumber(StringRef Text) {
  return !Text.empty() && all_of(Text, isDigit);
}

/// Splits a version into its numbers and its prerelease part.
static std::pair<StringRef, StringRef> splitVersion(StringRef Version) {
  return Version.substr(1).split('+').first.split('-');
}

/// Compares dot-separated lists, in which numbers sort before words.
static int compareIdentifiers(StringRef A, StringRef B) {
  while (!A.empty() && !B.empty()) {
    StringRef X, Y;
    std::tie(X, A) = A.split('.');
    std::tie(Y, B) = B.split('.');
    if (X == Y)
      continue;
    if (isNumber(X) != isNumber(Y))
      return isNumber(X) ? -1 : 1;
    return isNumber(X) ? X.compare_numeric(Y) : X.compare(Y);
  }
  return B.empty() - A.empty();
}

bool goscript::isModuleVersion(StringRef Version) {
  StringRef Numbers = splitVersion(Version).first;
  return Version.starts_with("v") && Numbers.count('.') == 2 &&
         all_of(split(Numbers, '.'), isNumber) && all_of(Version, [](char C) {
           return isAlnum(C) || StringRef(".-+").contains(C);
         });
}

int goscript::compareModuleVersions(StringRef A, StringRef B) {
  auto [NumbersA, PreA] = splitVersion(A);
  auto [NumbersB, PreB] = splitVersion(B);
  if (int Order = compareIdentifiers(NumbersA, NumbersB))
    return Order;
  if (PreA.empty() || PreB.empty())
    return PreA.empty() - PreB.empty();
  return compareIdentifiers(PreA, PreB);
}

std::optional<unsigned> goscript::parseGoVersion(StringRef Text) {
  unsigned Minor;
  if (!Text.consume_front("1.") || Text.consumeInteger(10, Minor))
    return std::nullopt;
  if (Text.empty())
    return Minor;
  bool HasSuffix = Text.consume_front(".") || Text.consume_front("rc") ||
                   Text.consume_front("beta");
  if (!HasSuffix || !isNumber(Text))
    return std::nullopt;
  return Minor;
}
