//===- Heap.h - A buddy allocator with marks ------------------------------===//
//
// A block's size is a power of two, and its offset is a multiple of its size.
// Blocks have no header. A table holds one tag for each 16 bytes, which is zero
// except where an allocated block starts.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_VM_HEAP_H
#define GOSCRIPT_VM_HEAP_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Compiler.h"
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace goscript::vm {

class Heap {
public:
  static constexpr unsigned GranuleBits = 4;
  static constexpr uint64_t Granule = 1 << GranuleBits;

  struct Block {
    char *Start = nullptr;
    uint64_t Size = 0;
    uint32_t Kind = 0; ///< As given to `allocate`.
    explicit operator bool() const { return Start != nullptr; }
  };

  /// Reserves addresses for \p Limit bytes, or as many as the host gives. The
  /// heap is empty until it grows.
  explicit Heap(uint64_t Limit);
  Heap(const Heap &) = delete;
  ~Heap();

  /// A block of order N has 2^N granules.
  static unsigned orderFor(uint64_t Bytes) {
    return Bytes <= Granule ? 0 : std::bit_width((Bytes - 1) >> GranuleBits);
  }
  static uint64_t sizeOf(unsigned Order) { return Granule << Order; }

  /// Returns a block that is not cleared, or null if none is free.
  char *allocate(unsigned Order, uint32_t Kind) {
    Run &Current = Runs[Order];
    if (Current.Next == Current.End && !refill(Order))
      return nullptr;
    uint64_t At = Current.Next;
    Current.Next += uint64_t(1) << Order;
    Tags[At] = Kind << KindShift | (Order + 1);
    char *Start = Base + (At << GranuleBits);
    __asan_unpoison_memory_region(Start, sizeOf(Order));
    return Start;
  }

  /// Raises the size towards \p Bytes. Returns false if it cannot grow at all.
  bool grow(uint64_t Bytes);

  /// The allocated block that holds an address, if there is one.
  Block find(const void *Address) const;
  /// Marks that block, and returns it unless it was marked already.
  Block mark(const void *Address);
  /// Whether the address is in a block that `sweep` would free.
  bool isGarbage(const void *Address) const;
  /// Frees the blocks that are not marked, joins buddies and clears the marks.
  /// AddressSanitizer then reports any use of them.
  void sweep();
  void clearMarks();
  /// Visits blocks in order, free or not, until they cover the heap. Free
  /// buddies are shown joined.
  void forEachBlock(llvm::function_ref<void(Block, bool IsFree)> Visit) const;

  struct Usage {
    uint64_t Bytes = 0, Blocks = 0;
  };
  /// Walks the heap.
  Usage usage() const;
  Usage survivors() const { return Survived; }
  /// The total of all sweeps.
  Usage freed() const { return Freed; }
  uint64_t size() const { return NumGranules << GranuleBits; }
  uint64_t limit() const { return Reserved; }
  char *start() const { return Base; }

  /// A copy of the blocks and free lists, for this heap only.
  struct Image;
  Image save() const;
  void restore(const Image &From);
  /// The bytes that `save` copies.
  uint64_t imageSize() const { return Frontier * (Granule + sizeof(*Tags)); }

private:
  static constexpr unsigned NumOrders = 61, KindShift = 7;
  static constexpr uint32_t OrderMask = 63, MarkBit = 64;
  /// Small blocks are cut from a free block of up to this order.
  static constexpr unsigned RunOrder = 8;

  /// A free block that is being split into blocks of one order. Like every
  /// position here, its bounds count granules.
  struct Run {
    uint64_t Next = 0, End = 0;
  };

  static uint64_t granulesOf(uint32_t Tag) {
    return uint64_t(1) << ((Tag & OrderMask) - 1);
  }
  bool refill(unsigned Order);
  /// Lists what the runs have left as free. Returns false if that is nothing.
  bool endRuns();
  void release(uint64_t From, uint64_t To);
  uint32_t *tagOf(const void *Address) const;
  Block blockAt(const uint32_t *Tag) const;

  char *Base = nullptr;
  uint32_t *Tags = nullptr;
  uint64_t Reserved = 0, NumGranules = 0;
  /// From here on, every granule is free and in no list or run.
  uint64_t Frontier = 0;
  std::array<Run, NumOrders> Runs;
  std::array<std::vector<uint64_t>, NumOrders> Free;
  Usage Survived, Freed;
};

struct Heap::Image {
  std::vector<char> Bytes;
  std::vector<uint32_t> Tags;
  uint64_t NumGranules;
  std::array<Run, NumOrders> Runs;
  std::array<std::vector<uint64_t>, NumOrders> Free;
  Usage Survived, Freed;
};

} // namespace goscript::vm

#endif
