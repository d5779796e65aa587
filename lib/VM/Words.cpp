//===- Words.cpp - Intrinsics for natural numbers of many words -----------===//

#include "Natives.h"

using namespace goscript;
using namespace goscript::vm;

namespace {

using Wide = unsigned __int128;
/// The least word comes first.
using Words = ArrayRef<uint64_t>;
using Natural = SmallVector<uint64_t, 32>;

Words trimmed(Words X) {
  while (!X.empty() && !X.back())
    X = X.drop_back();
  return X;
}

Words wordsOf(Slice S) { return trimmed(S.as<uint64_t>()); }

void store(Slice To, Words Value) {
  for (auto [I, Word] : llvm::enumerate(To.as<uint64_t>()))
    Word = I < Value.size() ? Value[I] : 0;
}

/// Z = X + Y * Factor + Carry, where a null X is zero. Returns the carry.
uint64_t addProduct(uint64_t *Z, const uint64_t *X, Words Y, uint64_t Factor,
                    uint64_t Carry) {
  for (size_t I = 0; I < Y.size(); ++I) {
    Wide Sum = Wide(Y[I]) * Factor + (X ? X[I] : 0) + Carry;
    Z[I] = Sum;
    Carry = Sum >> 64;
  }
  return Carry;
}

/// Z = X - Y * Factor. Returns what is borrowed.
uint64_t subtractProduct(uint64_t *Z, const uint64_t *X, Words Y,
                         uint64_t Factor) {
  uint64_t Borrow = 0;
  for (size_t I = 0; I < Y.size(); ++I) {
    Wide Part = Wide(Y[I]) * Factor + Borrow;
    Borrow = uint64_t(Part >> 64) + (X[I] < uint64_t(Part));
    Z[I] = X[I] - uint64_t(Part);
  }
  return Borrow;
}

Natural multiply(Words X, Words Y) {
  if (X.size() > Y.size())
    std::swap(X, Y);
  Natural Z(X.size() + Y.size());
  for (size_t I = 0; I < X.size(); ++I)
    Z[I + Y.size()] = addProduct(&Z[I], &Z[I], Y, X[I], 0);
  return Z;
}

/// Divides in place, and returns the remainder.
uint64_t divideByWord(MutableArrayRef<uint64_t> X, uint64_t Divisor,
                      uint64_t Remainder = 0) {
  for (uint64_t &Word : llvm::reverse(X)) {
    uint64_t Low = Word;
    Word = (Wide(Remainder) << 64 | Low) / Divisor;
    Remainder = Low - Word * Divisor;
  }
  return Remainder;
}

/// Long division, as in Knuth's algorithm D. Returns quotient and remainder.
std::pair<Natural, Natural> divide(Words X, Words Y) {
  X = trimmed(X);
  if (X.size() < Y.size())
    return {{}, Natural(X)};
  // With the divisor's top bit set, a guess is at most two too large.
  unsigned Shift = std::countl_zero(Y.back());
  Natural Rest = multiply(X, uint64_t(1) << Shift),
          Scaled = multiply(Y, uint64_t(1) << Shift);
  Words Divisor = Words(Scaled).drop_back();
  size_t N = Divisor.size();
  Natural Quotient(Rest.size() - N);
  for (size_t I = Quotient.size(); I--;) {
    uint64_t *Part = &Rest[I];
    uint64_t Guess =
        Part[N] >= Divisor.back()
            ? UINT64_MAX
            : uint64_t((Wide(Part[N]) << 64 | Part[N - 1]) / Divisor.back());
    for (Part[N] -= subtractProduct(Part, Part, Divisor, Guess); Part[N];
         --Guess)
      Part[N] += addProduct(Part, Part, Divisor, 1, 0);
    Quotient[I] = Guess;
  }
  for (size_t I = 0; I < N; ++I)
    Rest[I] = (Wide(Rest[I + 1]) << 64 | Rest[I]) >> Shift;
  Rest.truncate(N);
  return {std::move(Quotient), std::move(Rest)};
}

Natural power(Words Base, Words Exponent, Words Modulus) {
  Natural Result = divide(uint64_t(1), Modulus).second;
  for (size_t Bit = 64 * Exponent.size(); Bit--;) {
    Result = divide(multiply(Result, Result), Modulus).second;
    if (Exponent[Bit / 64] >> Bit % 64 & 1)
      Result = divide(multiply(Result, Base), Modulus).second;
  }
  return Result;
}

std::string decimal(Natural X) {
  std::string Text;
  for (; !X.empty(); X.truncate(trimmed(X).size())) {
    uint64_t Digits = divideByWord(X, 10000000000000000000U);
    for (unsigned I = 0; I < 19; ++I, Digits /= 10)
      Text += '0' + Digits % 10;
  }
  Text.resize(std::max<size_t>(StringRef(Text).rtrim('0').size(), 1), '0');
  std::reverse(Text.begin(), Text.end());
  return Text;
}

/// A goscript.Natural is a block that holds a count and then that many words.
Words wordsOf(const uint64_t *Block) {
  return Block ? Words(Block + 1, *Block) : Words();
}

uint64_t *makeBlock(Machine &M, Words Value) {
  Value = trimmed(Value);
  if (Value.empty())
    return nullptr;
  auto *Block = reinterpret_cast<uint64_t *>(
      M.allocate(*M.P.Layouts.Byte, 8 * (Value.size() + 1)));
  *Block = Value.size();
  llvm::copy(Value, Block + 1);
  return Block;
}

/// (X + Y) mod Modulus, where neither is longer than Modulus.
Natural addModulo(Natural X, Natural Y, Words Modulus) {
  X.resize(Modulus.size() + 1);
  Y.resize(X.size());
  addProduct(X.data(), X.data(), Y, 1, 0);
  return divide(X, Modulus).second;
}

void addNaturalNatives(NativeList &Add) {
  Add("NaturalFromBytes", [](Machine &M, Slice Bytes) {
    Natural X(Bytes.Len / 8 + 1);
    for (int64_t I = 0; I < Bytes.Len; ++I)
      X[I / 8] |= uint64_t(uint8_t(Bytes.Data[Bytes.Len - 1 - I])) << I % 8 * 8;
    return makeBlock(M, X);
  });
  Add("NaturalToBytes", [](Machine &, Slice Bytes, uint64_t *Block) {
    Natural X(wordsOf(Block));
    X.resize(Bytes.Len / 8 + 1);
    for (int64_t I = 0; I < Bytes.Len; ++I)
      Bytes.Data[Bytes.Len - 1 - I] = char(X[I / 8] >> I % 8 * 8);
  });
  Add("NaturalAddMod", [](Machine &M, uint64_t *X, uint64_t *Y, uint64_t *Mod) {
    return makeBlock(
        M, addModulo(Natural(wordsOf(X)), Natural(wordsOf(Y)), wordsOf(Mod)));
  });
  Add("NaturalSubMod", [](Machine &M, uint64_t *X, uint64_t *Y, uint64_t *Mod) {
    Natural Negated(wordsOf(Y));
    Negated.resize(wordsOf(Mod).size());
    subtractProduct(Negated.data(), wordsOf(Mod).data(), Negated, 1);
    return makeBlock(M, addModulo(Natural(wordsOf(X)), Negated, wordsOf(Mod)));
  });
  Add("NaturalMulMod", [](Machine &M, uint64_t *X, uint64_t *Y, uint64_t *Mod) {
    return makeBlock(
        M, divide(multiply(wordsOf(X), wordsOf(Y)), wordsOf(Mod)).second);
  });
}

} // namespace

void vm::addWordNatives(NativeList &Add) {
  addNaturalNatives(Add);
  Add("WordsMultiply", [](Machine &, Slice Z, Slice X, Slice Y) {
    store(Z, multiply(wordsOf(X), wordsOf(Y)));
  });
  Add("WordsDivide",
      [](Machine &, Slice Quotient, Slice Remainder, Slice X, Slice Y) {
        auto [Q, R] = divide(wordsOf(X), wordsOf(Y));
        store(Quotient, Q);
        store(Remainder, R);
      });
  Add("WordsPower", [](Machine &, Slice Z, Slice X, Slice Y, Slice Modulus) {
    store(Z, power(wordsOf(X), wordsOf(Y), wordsOf(Modulus)));
  });
  Add("WordsDecimal", [](Machine &M, Slice X) {
    return M.makeString(decimal(Natural(wordsOf(X))));
  });
  Add("WordsAddProduct", [](Machine &, Slice Z, Slice X, Slice Y,
                            uint64_t Factor, uint64_t Carry) {
    Y.Len = Z.Len;
    return addProduct(Z.as<uint64_t>().data(),
                      X.Len ? X.as<uint64_t>().data() : nullptr,
                      Y.as<uint64_t>(), Factor, Carry);
  });
  Add("WordsDivideShort",
      [](Machine &, Slice Z, uint64_t Top, Slice X, uint64_t Y) {
        std::copy_n(X.as<uint64_t>().data(), Z.Len, Z.as<uint64_t>().data());
        return divideByWord(Z.as<uint64_t>(), Y, Top);
      });
  Add("WordsAdd", [](Machine &, Slice Z, Slice X, Slice Y) {
    Y.Len = Z.Len;
    return addProduct(Z.as<uint64_t>().data(), X.as<uint64_t>().data(),
                      Y.as<uint64_t>(), 1, 0);
  });
  Add("WordsSubtract", [](Machine &, Slice Z, Slice X, Slice Y) {
    Y.Len = Z.Len;
    return subtractProduct(Z.as<uint64_t>().data(), X.as<uint64_t>().data(),
                           Y.as<uint64_t>(), 1);
  });
}
