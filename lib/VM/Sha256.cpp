//===- Sha256.cpp - The block function of crypto/sha256 -------------------===//
//
// Go hashes with the processor's own instructions, which the same steps in
// bytecode would take a hundred times as long to follow.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"
#include "llvm/Support/Endian.h"
#include <array>
#include <bit>

using namespace goscript;
using namespace goscript::vm;
using std::rotr;

/// The first 32 bits of the fraction of N's cube root.
static constexpr uint32_t cubeRootFraction(unsigned N) {
  using Wide = unsigned __int128;
  Wide Root = 0;
  for (Wide Bit = Wide(1) << 35; Bit; Bit >>= 1)
    if (Wide Next = Root | Bit; Next * Next * Next <= Wide(N) << 96)
      Root = Next;
  return uint32_t(Root);
}

/// FIPS 180-4 takes them from the first 64 primes.
static constexpr std::array<uint32_t, 64> RoundConstants = [] {
  std::array<uint32_t, 64> Constants;
  for (unsigned N = 2, Count = 0; Count != Constants.size(); ++N) {
    unsigned Divisor = 2;
    while (N % Divisor)
      ++Divisor;
    if (Divisor == N)
      Constants[Count++] = cubeRootFraction(N);
  }
  return Constants;
}();

using State = std::array<uint32_t, 8>;

static void addBlock(State &Hash, const char *Block) {
  std::array<uint32_t, 64> W;
  for (size_t I = 0; I != 16; ++I)
    W[I] = llvm::support::endian::read32be(Block + 4 * I);
  for (size_t I = 16; I != 64; ++I) {
    uint32_t X = W[I - 15], Y = W[I - 2];
    W[I] = W[I - 16] + (rotr(X, 7) ^ rotr(X, 18) ^ X >> 3) + W[I - 7] +
           (rotr(Y, 17) ^ rotr(Y, 19) ^ Y >> 10);
  }
  State Now = Hash;
  for (size_t I = 0; I != 64; ++I) {
    auto [A, B, C, D, E, F, G, H] = Now;
    uint32_t Sum = H + (rotr(E, 6) ^ rotr(E, 11) ^ rotr(E, 25)) +
                   ((E & F) ^ (~E & G)) + RoundConstants[I] + W[I];
    uint32_t Mixed = (rotr(A, 2) ^ rotr(A, 13) ^ rotr(A, 22)) +
                     ((A & B) ^ (A & C) ^ (B & C));
    Now = {Sum + Mixed, A, B, C, D + Sum, E, F, G};
  }
  for (size_t I = 0; I != Hash.size(); ++I)
    Hash[I] += Now[I];
}

void vm::addSha256Natives(NativeList &Add) {
  // A Digest starts with its state.
  Add("Sha256Blocks", [](Machine &, State *Digest, Slice Bytes) {
    for (int64_t At = 0; At + 64 <= Bytes.Len; At += 64)
      addBlock(*Digest, Bytes.Data + At);
  });
}
