//===- Library.cpp - Intrinsics for numbers and text ----------------------===//

#include "Natives.h"
#include "llvm/ADT/APInt.h"
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

using namespace goscript;
using namespace goscript::vm;
using llvm::APInt;

namespace {

/// A block of the layout TextRecord starts with how much text follows. A string
/// that ends where that text does can grow in place, unseen by other strings.
String extendString(Machine &M, String Text, String More) {
  if (!Text.Len || !More.Len)
    return Text.Len ? Text : More;
  Heap::Block Block = M.Memory.find(Text.Data);
  if (Block && Block.Kind == M.TextRecord->Id) {
    uint64_t Used = read<uint64_t>(Block.Start);
    char *End = Block.Start + 8 + Used;
    if (Text.Data + Text.Len == End && 8 + Used + More.Len <= Block.Size) {
      std::memcpy(End, More.Data, More.Len);
      write(Block.Start, Used + More.Len);
      return {Text.Data, Text.Len + More.Len};
    }
  }
  int64_t Length = Text.Len + More.Len;
  char *Start = M.allocate(*M.TextRecord,
                           std::max<int64_t>(wordAligned(Length) / 8 + 1, 8));
  write(Start, Length);
  std::memcpy(Start + 8, Text.Data, Text.Len);
  std::memcpy(Start + 8 + Text.Len, More.Data, More.Len);
  return {Start + 8, Length};
}

constexpr std::array<char, 256> EveryByte = [] {
  std::array<char, 256> Bytes;
  std::iota(Bytes.begin(), Bytes.end(), 0);
  return Bytes;
}();

Pair<String, int64_t> floatDigits(Machine &M, double Value, int64_t Count) {
  SmallVector<char, 64> Text(Count + 32);
  constexpr auto Format = std::chars_format::scientific;
  char *End =
      (Count ? std::to_chars(Text.begin(), Text.end(), Value, Format, Count - 1)
             : std::to_chars(Text.begin(), Text.end(), Value, Format))
          .ptr;
  auto [Digits, Exponent] =
      StringRef(Text.data(), End - Text.data()).split('e');
  if (Digits.size() > 1) {
    Text[1] = Text[0];
    Digits = Digits.drop_front();
  }
  return {M.makeString(Digits), std::atoi(Exponent.data()) + 1};
}

APInt natural(Slice Words, uint64_t NumWords) {
  return Words.Len ? APInt(64 * NumWords, Words.as<uint64_t>())
                   : APInt(64 * NumWords, 0);
}

void storeNatural(Slice To, const APInt &Value) {
  for (auto [I, Word] : llvm::enumerate(To.as<uint64_t>()))
    Word = I < Value.getNumWords() ? Value.getRawData()[I] : 0;
}

void addWordNatives(NativeList &Add) {
  Add("WordsMultiply", [](Machine &, Slice Z, Slice X, Slice Y) {
    SmallVector<uint64_t, 16> Product(std::max(X.Len + Y.Len, Z.Len));
    if (X.Len && Y.Len)
      APInt::tcFullMultiply(Product.data(), X.as<uint64_t>().data(),
                            Y.as<uint64_t>().data(), X.Len, Y.Len);
    moveBytes(Z.Data, Product.data(), 8 * Z.Len);
  });
  Add("WordsDivide",
      [](Machine &, Slice Quotient, Slice Remainder, Slice X, Slice Y) {
        uint64_t Width = std::max(X.Len, Y.Len);
        APInt Q, R;
        APInt::udivrem(natural(X, Width), natural(Y, Width), Q, R);
        storeNatural(Quotient, Q);
        storeNatural(Remainder, R);
      });
  Add("WordsPower", [](Machine &, Slice Z, Slice X, Slice Y, Slice Modulus) {
    uint64_t Width = std::max(X.Len, 2 * Modulus.Len);
    APInt By = natural(Modulus, Width), Base = natural(X, Width).urem(By);
    APInt Exponent = natural(Y, Y.Len + 1),
          Result = APInt(64 * Width, 1).urem(By);
    for (unsigned Bit = Exponent.getActiveBits(); Bit--;) {
      Result = (Result * Result).urem(By);
      if (Exponent[Bit])
        Result = (Result * Base).urem(By);
    }
    storeNatural(Z, Result);
  });
  Add("WordsDecimal", [](Machine &M, Slice X) {
    // Nineteen digits at a time, from the right.
    constexpr uint64_t Chunk = 10000000000000000000U;
    SmallVector<uint64_t, 16> Words(X.as<uint64_t>());
    std::string Text;
    while (!Words.empty()) {
      unsigned __int128 Carry = 0;
      for (uint64_t &Word : llvm::reverse(Words)) {
        Carry = Carry << 64 | Word;
        Word = Carry / Chunk;
        Carry -= Word * (unsigned __int128)Chunk;
      }
      for (uint64_t I = 0, Digits = Carry; I < 19; ++I, Digits /= 10)
        Text += '0' + Digits % 10;
      if (!Words.back())
        Words.pop_back();
    }
    std::reverse(Text.begin(), Text.end());
    StringRef Digits = StringRef(Text).ltrim('0');
    return M.makeString(Digits.empty() ? "0" : Digits);
  });
  Add("WordsAddProduct", [](Machine &, Slice Z, Slice X, Slice Y,
                            uint64_t Factor, uint64_t Carry) {
    for (auto [I, Word] : llvm::enumerate(Z.as<uint64_t>())) {
      unsigned __int128 Sum = (unsigned __int128)Y.as<uint64_t>()[I] * Factor +
                              Carry + (X.Len ? X.as<uint64_t>()[I] : 0);
      Word = Sum;
      Carry = Sum >> 64;
    }
    return Carry;
  });
  Add("WordsSubtract", [](Machine &, Slice Z, Slice X, Slice Y) {
    bool Borrow = false;
    for (auto [I, Word] : llvm::enumerate(Z.as<uint64_t>())) {
      unsigned __int128 Difference =
          (unsigned __int128)X.as<uint64_t>()[I] - Y.as<uint64_t>()[I] - Borrow;
      Word = Difference;
      Borrow = Difference >> 64;
    }
    return Borrow;
  });
}

} // namespace

void vm::addLibraryNatives(NativeList &Add) {
  addWordNatives(Add);
  Add("Floor", [](Machine &, double X) { return std::floor(X); });
  Add("Ceil", [](Machine &, double X) { return std::ceil(X); });
  Add("Trunc", [](Machine &, double X) { return std::trunc(X); });
  Add("Abs", [](Machine &, double X) { return std::fabs(X); });
  Add("FloatRemainder",
      [](Machine &, double X, double Y) { return std::fmod(X, Y); });
  Add("Float64High", [](Machine &, uint64_t Bits) { return Bits >> 32; });
  Add("WithFloat64High", [](Machine &, uint64_t Bits, uint64_t High) {
    return High << 32 | uint32_t(Bits);
  });
  Add("LeadingZeros32",
      [](Machine &, uint32_t X) { return std::countl_zero(X); });
  Add("MultiplyHigh64", [](Machine &, uint64_t X, uint64_t Y) {
    return uint64_t((unsigned __int128)X * Y >> 64);
  });
  Add("Divide128",
      [](Machine &, uint64_t High, uint64_t Low, uint64_t Divisor) {
        return uint64_t(((unsigned __int128)High << 64 | Low) / Divisor);
      });

  Add("IndexOf", [](Machine &, String Text, String Part) {
    return Text.ref().find(Part.ref());
  });
  Add("LastIndexOf", [](Machine &, String Text, String Part) {
    return Text.ref().rfind(Part.ref());
  });
  Add("FindByte", [](Machine &, Slice Bytes, char Byte) {
    return StringRef(Bytes.Data, Bytes.Len).find(Byte);
  });
  Add("CompareBytes", [](Machine &, Slice A, Slice B) {
    return StringRef(A.Data, A.Len).compare(StringRef(B.Data, B.Len));
  });
  Add("JoinStrings", [](Machine &M, Slice Parts, String Separator) {
    std::string Text;
    for (auto [I, Part] : llvm::enumerate(Parts.as<String>()))
      (Text += I ? Separator.ref() : "") += Part.ref();
    return M.makeString(Text);
  });
  Add("ByteString",
      [](Machine &, uint8_t Byte) { return String{&EveryByte[Byte], 1}; });
  Add("ExtendString", [](Machine &M, String Text, String More) {
    return extendString(M, Text, More);
  });
  Add("IntegerText", [](Machine &M, uint64_t Bits, int64_t Base) {
    char Text[65];
    char *End = (M.subject().Ty->isSigned()
                     ? std::to_chars(Text, std::end(Text), int64_t(Bits), Base)
                     : std::to_chars(Text, std::end(Text), Bits, Base))
                    .ptr;
    return M.makeString(StringRef(Text, End - Text));
  });
  Add("FloatDigits", [](Machine &M, double Value, int64_t Count) {
    return floatDigits(M, Value, Count);
  });
  Add("DecimalToFloat", [](Machine &, uint64_t Mantissa, int64_t Exponent) {
    return std::strtod((Twine(Mantissa) + "e" + Twine(Exponent)).str().c_str(),
                       nullptr);
  });
}
