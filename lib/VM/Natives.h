//===- Natives.h - Operations that are written in C++ ---------------------===//
//
// A native implements a GSIR operation, under the operation's spelling, or an
// intrinsic, under its name. Its arguments lie in consecutive registers.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_VM_NATIVES_H
#define GOSCRIPT_LIB_VM_NATIVES_H

#include "Machine.h"

namespace goscript::vm {

struct NativeInfo {
  StringRef Name;
  void (*Run)(Machine &, char *Arguments);
};

ArrayRef<NativeInfo> allNatives();
/// The same list, with stand-ins for those that reach the host.
ArrayRef<NativeInfo> isolatedNatives();
std::optional<uint16_t> findNative(StringRef Name);

/// As a last parameter: the arguments whose size depends on a type.
struct Rest {
  char *Data;
};

namespace detail {

template <typename T> T take(char *&Arguments) {
  if constexpr (std::is_same_v<T, Rest>)
    return {Arguments};
  else
    return read<T>(
        std::exchange(Arguments, Arguments + wordAligned(sizeof(T))));
}

template <typename Body, typename Result, typename... Params>
void invoke(Machine &M, char *Arguments,
            Result (Body::*)(Machine &, Params...) const) {
  // Braces evaluate from left to right.
  struct Call {
    Call(Machine &M, Params... Values) {
      if constexpr (std::is_void_v<Result>) {
        Body()(M, Values...);
      } else {
        std::conditional_t<std::is_integral_v<Result>, int64_t, Result> Value =
            Body()(M, Values...);
        if (!M.G->Faulted)
          write(M.out(), Value);
      }
    }
  };
  Call{M, take<Params>(Arguments)...};
}

} // namespace detail

class NativeList {
public:
  /// Adds a lambda that takes the machine and then the Go arguments. Several
  /// results are a struct of whole words.
  template <typename Body> void operator()(StringRef Name, Body) {
    Items.push_back({Name, [](Machine &M, char *Arguments) {
                       detail::invoke(M, Arguments, &Body::operator());
                     }});
  }
  std::vector<NativeInfo> Items;
};

void addValueNatives(NativeList &Add);
void addSliceNatives(NativeList &Add);
void addMapNatives(NativeList &Add);
void addChannelNatives(NativeList &Add);
void addPanicNatives(NativeList &Add);
void addRuntimeNatives(NativeList &Add);
void addTypeNatives(NativeList &Add);
void addReflectNatives(NativeList &Add);
void addLibraryNatives(NativeList &Add);
void addWordNatives(NativeList &Add);
void addSha256Natives(NativeList &Add);
/// These need only the run's options and its output.
void addRunNatives(NativeList &Add);
/// These reach the host.
void addHostNatives(NativeList &Add);

template <typename A, typename B> struct Pair {
  A First;
  B Second;
};

//--- What the compiler lays out for natives ----------------------------------

/// In the Detail of a slicing. Bits 0 to 2 mark the unsigned bounds.
constexpr uint32_t SlicesArray = 8;

struct SelectOperand {
  Channel *On;
  int32_t Value; ///< Its offset from the first operand.
  bool Sends, IsRaw;
};

struct Map;

struct MapCursor {
  Map *Of;
  /// The table at the start, which the map may have outgrown since.
  char *Entries;
  uint32_t Count, Left, Position, Clears;
};

//--- Shared between natives --------------------------------------------------

/// Go refuses larger requests with a panic, whatever memory is free.
constexpr uint64_t MaxAllocation = uint64_t(1) << 48;

/// These make the goroutine panic on a type that is not comparable.
bool equal(Machine &M, const Layout &Type, const char *A, const char *B);
uint64_t hash(Machine &M, const Layout &Type, const char *Value,
              uint64_t Seed = 0);

/// Error numbers as Go's package syscall has them, whatever the host.
namespace goerrno {
constexpr int64_t BadDescriptor = 9, NotImplemented = 38;
} // namespace goerrno

const Layout &mapType(const Map &Of);
int64_t mapLength(const Map &Of);
/// Visits entries in order of insertion, while \p Visit returns true.
void forEachEntry(const Map &Of,
                  function_ref<bool(const char *Key, const char *Value)> Visit);

/// The first method of an interface that a type lacks, or null.
const ir::Selector *missingMethod(const Layout &Type, const Layout &Iface);
/// A value as `print` shows it.
void printValue(raw_ostream &OS, const Layout &Type, const char *Register);

/// Panics for the bounds of a slicing. \p Limit is a length or a capacity.
void faultOnBounds(Machine &M, ArrayRef<uint64_t> Bounds, uint64_t Limit,
                   bool IsLength);
/// Moves a slice to a new array with room for \p Needed elements.
Slice growSlice(Machine &M, Slice S, int64_t Needed, const Layout &Elem);
/// Makes a slice for a native to fill and return.
Slice newSlice(Machine &M, const Layout &Elem, int64_t Length);
Slice stringList(Machine &M, ArrayRef<std::string> Items);
void fillWithEntropy(Machine &M, MutableArrayRef<char> Bytes);

} // namespace goscript::vm

#endif
