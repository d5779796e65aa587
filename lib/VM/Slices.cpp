//===- Slices.cpp - Slices and strings ------------------------------------===//

#include "Natives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::vm;

namespace {

/// Programs print capacities, and depend on when `append` stops sharing an
/// array. So slices grow as they would in blocks of Go's own sizes.
constexpr uint16_t GoBlockSizes[] = {
    8,     16,    24,    32,    48,    64,    80,    96,    112,   128,
    144,   160,   176,   192,   208,   224,   240,   256,   288,   320,
    352,   384,   416,   448,   480,   512,   576,   640,   704,   768,
    896,   1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304,  2688,
    3072,  3200,  3456,  4096,  4864,  5376,  6144,  6528,  6784,  6912,
    8192,  9472,  9728,  10240, 10880, 12288, 13568, 14336, 16384, 18432,
    19072, 20480, 21760, 24576, 27264, 28672, 32768};

int64_t roundCapacity(uint64_t Count, uint64_t Size, bool HasPointers) {
  constexpr uint64_t Header = 8, Page = 8192;
  uint64_t Bytes = Count * Size;
  if (!Bytes)
    return Count;
  if (Bytes > 32768 - Header)
    return llvm::alignTo(Bytes, Page) / Size;
  uint64_t Extra = HasPointers && Bytes > 512 ? Header : 0;
  return (*llvm::lower_bound(GoBlockSizes, Bytes + Extra) - Extra) / Size;
}

bool fits(int64_t Count, const Layout &Elem) {
  return Count >= 0 &&
         llvm::SaturatingMultiply<uint64_t>(Count, Elem.Size) <= MaxAllocation;
}

Slice makeSlice(Machine &M, const Layout &Elem, int64_t Len, int64_t Cap) {
  if (fits(Cap, Elem) && Len >= 0 && Len <= Cap)
    return {M.allocate(Elem, Cap), Len, Cap};
  M.fault(fits(Len, Elem) ? "makeslice: cap out of range"
                          : "makeslice: len out of range");
  return {};
}

/// Makes a slice longer, and returns where the new elements go.
char *lengthen(Machine &M, Slice &S, int64_t Count, const Layout &Elem) {
  uint64_t Needed = uint64_t(S.Len) + Count;
  if (Needed > uint64_t(S.Cap))
    S = growSlice(M, S, Needed, Elem);
  else
    M.touch(S.Data + S.Len * Elem.Size, Count * Elem.Size, true);
  return M.Interrupted ? nullptr
                       : S.Data + std::exchange(S.Len, Needed) * Elem.Size;
}

Slice cut(Slice S, int64_t Low, int64_t High, int64_t Max, const Layout &Elem) {
  // A pointer past the end would keep the next block alive.
  return {Low == Max ? S.Data : S.Data + Low * Elem.Size, High - Low,
          Max - Low};
}

int64_t copySlice(Machine &M, Slice To, const char *From, int64_t Count,
                  const Layout &Elem) {
  Count = std::min(Count, To.Len);
  M.touch(From, Count * Elem.Size, false);
  M.touch(To.Data, Count * Elem.Size, true);
  moveBytes(To.Data, From, Count * Elem.Size);
  return Count;
}

void clearSlice(Slice S, const Layout &Elem) {
  if (S.Len)
    std::memset(S.Data, 0, S.Len * Elem.Size);
}

char *asArray(Machine &M, Slice S, int64_t Length) {
  if (S.Len < Length)
    M.fault("cannot convert slice with length " + Twine(S.Len) +
            " to array or pointer to array with length " + Twine(Length));
  return S.Data;
}

Slice fromPointer(Machine &M, StringRef Caller, char *Data, int64_t Length,
                  const Layout &Elem) {
  if (!Data && Length > 0)
    M.fault("unsafe." + Caller + ": ptr is nil and len is not zero");
  else if (!fits(Length, Elem) || Length * Elem.Size > -uintptr_t(Data))
    M.fault("unsafe." + Caller + ": len out of range");
  return {Data, Length, Length};
}

constexpr int32_t Replacement = 0xfffd, MaxRune = 0x10ffff;

struct Decoded {
  int32_t Rune, Width;
};

Decoded decode(String Text, int64_t At) {
  auto *Start = reinterpret_cast<const llvm::UTF8 *>(Text.Data) + At,
       *Next = Start;
  if (*Start < 0x80)
    return {*Start, 1};
  llvm::UTF32 Rune;
  if (llvm::convertUTF8Sequence(&Next, Start + (Text.Len - At), &Rune,
                                llvm::strictConversion) != llvm::conversionOK)
    return {Replacement, 1};
  return {int32_t(Rune), int32_t(Next - Start)};
}

void encode(SmallVectorImpl<char> &Text, uint64_t Rune) {
  if (Rune < 0x80)
    return Text.push_back(Rune);
  if (Rune > MaxRune || (Rune >= 0xd800 && Rune < 0xe000))
    Rune = Replacement;
  char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *End = Bytes;
  llvm::ConvertCodePointToUTF8(Rune, End);
  Text.append(Bytes, End);
}

/// The result of converting a string, which Go rounds up like an `append`.
Slice converted(Machine &M, const void *Elements, int64_t Count,
                uint64_t Size) {
  int64_t Cap = roundCapacity(Count, Size, false);
  Slice S = {M.allocate(*M.P.Layouts.Byte, Cap * Size), Count, Cap};
  moveBytes(S.Data, Elements, Count * Size);
  return S;
}

/// The bytes of a slice variable that reflect passes as a Raw.
Raw boxed(Machine &M, Slice S) {
  auto *Box = M.allocate<Slice>(M.SliceRecord);
  *Box = S;
  return reinterpret_cast<Raw>(Box);
}

} // namespace

/// Go checks bounds from the right, and shows only those that it compared.
void vm::faultOnBounds(Machine &M, ArrayRef<uint64_t> Bounds, uint64_t Limit,
                       bool IsLength) {
  uint32_t Facts = M.P.site(M.G->Top.At).Detail;
  size_t Last = Bounds.size() - 1, At = Last;
  while (Bounds[At] <= (At == Last ? Limit : Bounds[At + 1]))
    --At;
  SmallVector<std::string, 3> Shown(Bounds.size());
  std::string Detail;
  bool IsNegative = int64_t(Bounds[At]) < 0 && !(Facts >> At & 1);
  Shown[At] = IsNegative ? llvm::itostr(Bounds[At]) : llvm::utostr(Bounds[At]);
  if (!IsNegative && At < Last)
    Shown[At + 1] = llvm::utostr(Bounds[At + 1]);
  else if (!IsNegative)
    Detail = (IsLength || Facts & SlicesArray ? " with length "
                                              : " with capacity ") +
             llvm::utostr(Limit);
  M.fault("slice bounds out of range [" + llvm::join(Shown, ":") + "]" +
          Detail);
}

Slice vm::newSlice(Machine &M, const Layout &Elem, int64_t Length) {
  return {M.allocate(Elem, Length), Length, Length};
}

Slice vm::growSlice(Machine &M, Slice S, int64_t Needed, const Layout &Elem) {
  if (!fits(Needed, Elem)) {
    M.fault("growslice: len out of range");
    return S;
  }
  int64_t Cap = S.Cap;
  if (!Elem.Size || Needed > 2 * Cap)
    Cap = Needed;
  else if (Cap < 256)
    Cap *= 2;
  while (Cap < Needed)
    Cap += Cap / 4 + 192;
  Cap = roundCapacity(Cap, Elem.Size, Elem.hasPointers());
  M.touch(S.Data, S.Len * Elem.Size, false);
  Slice Grown = {M.allocate(Elem, Cap), S.Len, Cap};
  moveBytes(Grown.Data, S.Data, S.Len * Elem.Size);
  return Grown;
}

static void addStringNatives(NativeList &Add) {
  Add("string.join", [](Machine &M, int64_t Count, Rest List) {
    ArrayRef<String> Parts = Slice{List.Data, Count}.as<String>();
    int64_t Length = 0;
    for (String Part : Parts)
      Length += Part.Len;
    for (String Part : Parts)
      if (Part.Len == Length)
        return Part;
    char *Joined = M.allocate(*M.P.Layouts.Byte, Length), *End = Joined;
    for (String Part : Parts)
      moveBytes(std::exchange(End, End + Part.Len), Part.Data, Part.Len);
    return String{Joined, Length};
  });
  Add("string.compare",
      [](Machine &, String A, String B) { return A.ref().compare(B); });
  Add("string.rune",
      [](Machine &, String Text, int64_t At) { return decode(Text, At).Rune; });
  Add("string.next", [](Machine &, String Text, int64_t At) {
    return At + decode(Text, At).Width;
  });
  Add("string.from.rune", [](Machine &M, uint64_t Rune) {
    SmallString<4> Text;
    encode(Text, Rune);
    return M.makeString(Text);
  });
  Add("string.from.bytes", [](Machine &M, String Bytes) {
    M.touch(Bytes.Data, Bytes.Len, false);
    return M.makeString(Bytes);
  });
  Add("string.from.runes", [](Machine &M, Slice Runes) {
    SmallString<64> Text;
    for (uint32_t Rune : Runes.as<uint32_t>())
      encode(Text, Rune);
    return M.makeString(Text);
  });
  Add("string.to.bytes", [](Machine &M, String Text) {
    return converted(M, Text.Data, Text.Len, 1);
  });
  Add("string.to.runes", [](Machine &M, String Text) {
    SmallVector<int32_t, 32> Runes;
    for (int64_t At = 0; At < Text.Len;) {
      auto [Rune, Width] = decode(Text, At);
      Runes.push_back(Rune);
      At += Width;
    }
    return converted(M, Runes.data(), Runes.size(), 4);
  });
  Add("unsafe.string", [](Machine &M, char *Data, int64_t Length) {
    fromPointer(M, "String", Data, Length, *M.P.Layouts.Byte);
    return String{Data, Length};
  });
}

static void addRawSliceNatives(NativeList &Add) {
  Add("MakeSlice",
      [](Machine &M, const Layout *Elem, int64_t Len, int64_t Cap) {
        return boxed(M, makeSlice(M, *Elem, Len, Cap));
      });
  Add("Reslice", [](Machine &M, Slice *S, int64_t Low, int64_t High,
                    int64_t Max, const Layout *Elem) {
    return boxed(M, cut(*S, Low, High, Max, *Elem));
  });
  Add("GrowSlice",
      [](Machine &M, Slice *S, int64_t Needed, const Layout *Elem) {
        return boxed(M, growSlice(M, *S, Needed, *Elem));
      });
  Add("CopySlice", [](Machine &M, Slice *To, Slice *From, const Layout *Elem) {
    return copySlice(M, *To, From->Data, From->Len, *Elem);
  });
  Add("ClearSlice",
      [](Machine &, Slice *S, const Layout *Elem) { clearSlice(*S, *Elem); });
  Add("SwapElements",
      [](Machine &, Slice *S, int64_t I, int64_t J, const Layout *Elem) {
        char *First = S->Data + I * Elem->Size;
        std::swap_ranges(First, First + Elem->Size, S->Data + J * Elem->Size);
      });
  Add("ArrayAsSlice", [](Machine &M, char *Array, int64_t Length) {
    return boxed(M, {Array, Length, Length});
  });
  Add("SliceToArray", [](Machine &M, Slice *S, int64_t Length) {
    return asArray(M, *S, Length);
  });
  Add("SameStart",
      [](Machine &, Slice *A, Slice *B) { return A->Data == B->Data; });
  Add("SortByHost", [](Machine &, Slice) { return false; });
  Add("Overlap", [](Machine &M, Slice A, Slice B) {
    uint64_t Size = M.subject().Size;
    return A.Len && B.Len && A.Data < B.Data + B.Len * Size &&
           B.Data < A.Data + A.Len * Size;
  });
  Add("UnsafeSlice",
      [](Machine &M, char *Data, int64_t Length, const Layout *Elem) {
        return boxed(M, fromPointer(M, "Slice", Data, Length, *Elem));
      });
  Add("UnsafeSliceData", [](Machine &, Slice *S) { return S->Data; });
  Add("StringData", [](Machine &, String S) { return S.Data; });
}

void vm::addSliceNatives(NativeList &Add) {
  addStringNatives(Add);
  addRawSliceNatives(Add);
  Add("slice.make", [](Machine &M, int64_t Len, int64_t Cap) {
    return makeSlice(M, M.subject(), Len, Cap);
  });
  Add("slice.slice", [](Machine &M, Slice S, uint64_t Low, uint64_t High) {
    if (High <= uint64_t(S.Cap) && Low <= High)
      return cut(S, Low, High, S.Cap, M.subject());
    faultOnBounds(M, {Low, High}, S.Cap, false);
    return S;
  });
  Add("slice.slice.max",
      [](Machine &M, Slice S, uint64_t Low, uint64_t High, uint64_t Max) {
        if (Max <= uint64_t(S.Cap) && High <= Max && Low <= High)
          return cut(S, Low, High, Max, M.subject());
        faultOnBounds(M, {Low, High, Max}, S.Cap, false);
        return S;
      });
  Add("append", [](Machine &M, int64_t Count, Slice S, Rest Values) {
    const Layout &Elem = M.subject();
    char *End = lengthen(M, S, Count, Elem);
    for (int64_t I = 0; End && I < Count; ++I)
      moveBytes(End + I * Elem.Size, Values.Data + I * Elem.registerSize(),
                Elem.Size);
    return S;
  });
  // A slice starts as a string does, so the last operand may be either.
  Add("append.all", [](Machine &M, Slice S, String More) {
    M.touch(More.Data, More.Len * M.subject().Size, false);
    if (char *End = lengthen(M, S, More.Len, M.subject()))
      moveBytes(End, More.Data, More.Len * M.subject().Size);
    return S;
  });
  Add("slice.copy", [](Machine &M, Slice To, String From) {
    return copySlice(M, To, From.Data, From.Len, M.subject());
  });
  Add("slice.clear", [](Machine &M, Slice S) {
    M.touch(S.Data, S.Len * M.subject().Size, true);
    clearSlice(S, M.subject());
  });
  Add("slice.to.array", [](Machine &M, Slice S) {
    return asArray(M, S, M.subject().Ty->Length);
  });
  Add("unsafe.slice", [](Machine &M, char *Data, int64_t Length) {
    return fromPointer(M, "Slice", Data, Length, M.subject());
  });
}
