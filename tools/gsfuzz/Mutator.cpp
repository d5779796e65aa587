//===- Mutator.cpp - Changes that keep a text well formed -----------------===//
//
// Changing bytes seldom gets past a parser. So most changes move whole words,
// lines and bracketed groups, which reach the type checker and the passes.
//
//===----------------------------------------------------------------------===//

#include "goscript/Basic/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace goscript;

extern "C" size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);

namespace {

/// One piece may replace another of its class.
struct Piece {
  StringRef Text;
  char Class;
};

constexpr char Line = '\n';

} // namespace

static bool isWordByte(char C) {
  return llvm::isAlnum(C) || StringRef("_.%$@^:").contains(C);
}

/// A word's class is its sigil, or says whether it is a number.
static char classOfWord(char First) {
  return llvm::isDigit(First) ? '0' : llvm::isAlpha(First) ? 'a' : First;
}

static std::vector<Piece> findPieces(StringRef Text) {
  std::vector<Piece> Pieces;
  struct Group {
    size_t Start, LineStart;
  };
  SmallVector<Group> Open = {{0, 0}};
  for (size_t At = 0, End = 1; At < Text.size(); At = End++) {
    char C = Text[At];
    if (isWordByte(C)) {
      End = std::min(Text.find_if_not(isWordByte, At), Text.size());
      Pieces.push_back({Text.slice(At, End), classOfWord(C)});
    } else if (C == '"') {
      End = std::min(Text.find_first_of("\"\n", End), Text.size() - 1) + 1;
      Pieces.push_back({Text.slice(At, End), C});
    } else if (C == '\n') {
      // A line runs on through the brackets that open on it.
      size_t Start = std::exchange(Open.back().LineStart, End);
      Pieces.push_back({Text.slice(Start, End), Line});
    } else if (StringRef("([{").contains(C)) {
      Open.push_back({At, End});
    } else if (StringRef(")]}").contains(C) && Open.size() > 1) {
      Pieces.push_back({Text.slice(Open.pop_back_val().Start, End), C});
    }
  }
  return Pieces;
}

/// Replaces, deletes or precedes a piece of \p Text with one from \p Donor.
/// Returns the size of what it wrote to \p Out, which is 0 on failure.
static size_t graft(StringRef Text, StringRef Donor,
                    llvm::MutableArrayRef<uint8_t> Out,
                    std::minstd_rand &Random) {
  std::vector<Piece> Own = findPieces(Text), Others = findPieces(Donor);
  if (Own.empty())
    return 0;
  Piece Old = Own[Random() % Own.size()];
  if (Random() % 8)
    std::erase_if(Others, [&](Piece P) {
      return P.Class != Old.Class || P.Text == Old.Text;
    });
  if (Others.empty())
    return 0;
  std::string New = Others[Random() % Others.size()].Text.str();
  if (unsigned Choice = Random() % 8; Choice == 0)
    New.clear();
  else if (Choice <= (Old.Class == Line ? 4 : 1))
    New += " " + Old.Text.str();

  std::string Result =
      Text.str().replace(Old.Text.data() - Text.data(), Old.Text.size(), New);
  if (Result.size() > Out.size())
    return 0;
  llvm::copy(Result, Out.begin());
  return Result.size();
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size,
                                          size_t MaxSize, unsigned Seed) {
  std::minstd_rand Random(Seed);
  StringRef Text = llvm::toStringRef(ArrayRef(Data, Size));
  size_t Grafted =
      Random() % 4 ? graft(Text, Text, {Data, MaxSize}, Random) : 0;
  return Grafted ? Grafted : LLVMFuzzerMutate(Data, Size, MaxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *Data, size_t Size,
                                            const uint8_t *Other,
                                            size_t OtherSize, uint8_t *Out,
                                            size_t MaxSize, unsigned Seed) {
  std::minstd_rand Random(Seed);
  return graft(llvm::toStringRef(ArrayRef(Data, Size)),
               llvm::toStringRef(ArrayRef(Other, OtherSize)), {Out, MaxSize},
               Random);
}
