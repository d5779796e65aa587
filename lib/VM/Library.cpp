//===- Library.cpp - Intrinsics for numbers and text ----------------------===//

#include "Natives.h"
#include "llvm/ADT/StringExtras.h"
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

using namespace goscript;
using namespace goscript::vm;

namespace {

/// A block of the layout TextRecord starts with how much text follows. A string
/// that ends where that text does can grow in place, unseen by other strings.
String extendString(Machine &M, String Text, String More) {
  if (!More.Len)
    return Text;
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

/// Go returns the string itself if nothing in it changes.
String changed(Machine &M, String Text, StringRef Result) {
  return Result == Text.ref() ? Text : M.makeString(Result);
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

} // namespace

void vm::addLibraryNatives(NativeList &Add) {
  Add("Floor", [](Machine &, double X) { return std::floor(X); });
  Add("Ceil", [](Machine &, double X) { return std::ceil(X); });
  Add("Trunc", [](Machine &, double X) { return std::trunc(X); });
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
  Add("IndexFrom", [](Machine &, String Text, String Part, int64_t Start) {
    return Text.ref().find(Part.ref(), Start);
  });
  Add("IsASCII",
      [](Machine &, String Text) { return llvm::isASCII(Text.ref()); });
  Add("LowerASCII", [](Machine &M, String Text) {
    return changed(M, Text, Text.ref().lower());
  });
  Add("UpperASCII", [](Machine &M, String Text) {
    return changed(M, Text, Text.ref().upper());
  });
  Add("RepeatByte", [](Machine &M, char Byte, int64_t Count) {
    return M.makeString(std::string(Count, Byte));
  });
  Add("LastBytes", [](Machine &M, int32_t Older, int32_t Newer, int64_t Count) {
    std::string Bytes;
    for (int64_t I = 6 - Count; I < 6; ++I)
      Bytes += char((I < 3 ? Older : Newer) >> I % 3 * 8);
    return M.makeString(Bytes);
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
  Add("CloneString", [](Machine &M, String Text) {
    return Text.Len ? M.makeString(Text) : String();
  });
  Add("ExtendString", [](Machine &M, String Text, String More) {
    return extendString(M, Text, More);
  });
  Add("SealChunk", [](Machine &, String) { return false; });
  Add("IntegerText", [](Machine &M, uint64_t Bits, int64_t Base) {
    char Text[65];
    char *End = (M.subject().Ty->isSigned()
                     ? std::to_chars(Text, std::end(Text), int64_t(Bits), Base)
                     : std::to_chars(Text, std::end(Text), Bits, Base))
                    .ptr;
    return M.makeString(StringRef(Text, End - Text));
  });
  Add("FloatText", [](Machine &M, double Value) {
    std::array<char, 32> Text;
    char *End = std::to_chars(Text.data(), Text.data() + Text.size(), Value,
                              std::chars_format::fixed)
                    .ptr;
    return M.makeString(StringRef(Text.data(), End - Text.data()));
  });
  Add("FloatDigits", [](Machine &M, double Value, int64_t Count) {
    return floatDigits(M, Value, Count);
  });
  Add("DecimalToFloat", [](Machine &, uint64_t Mantissa, int64_t Exponent) {
    return std::strtod((Twine(Mantissa) + "e" + Twine(Exponent)).str().c_str(),
                       nullptr);
  });
}
