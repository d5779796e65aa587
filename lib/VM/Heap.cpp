//===- Heap.cpp - A buddy allocator with marks ----------------------------===//

#include "goscript/VM/Heap.h"
#include <algorithm>
#include <cstdlib>
#include <sys/mman.h>

using namespace goscript::vm;

#ifdef __EMSCRIPTEN__
// Here `mmap` writes to every page, so `grow` clears the tags instead.
constexpr bool ReservedIsZero = false;

static void *reserve(uint64_t, uint64_t Bytes) {
  return std::aligned_alloc(Heap::Granule,
                            (Bytes + Heap::Granule - 1) & -Heap::Granule);
}

static void unreserve(void *Start, uint64_t) { std::free(Start); }
#else
constexpr bool ReservedIsZero = true;

/// Pages cost nothing until they are touched.
static void *reserve(uint64_t Hint, uint64_t Bytes) {
  void *Start =
      mmap(reinterpret_cast<void *>(Hint), Bytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return Start == MAP_FAILED ? nullptr : Start;
}

static void unreserve(void *Start, uint64_t Bytes) { munmap(Start, Bytes); }
#endif

/// Divides a range of granules into the fewest blocks, so no two are buddies.
template <typename Fn>
static void divide(uint64_t From, uint64_t To, Fn Visit) {
  while (From < To) {
    unsigned Order = std::min<unsigned>(std::countr_zero(From),
                                        std::bit_width(To - From) - 1);
    Visit(From, Order);
    From += uint64_t(1) << Order;
  }
}

static uint64_t tagBytes(uint64_t HeapBytes) {
  return HeapBytes / Heap::Granule * sizeof(uint32_t);
}

Heap::Heap(uint64_t Limit) {
  // A fixed place makes printed pointers the same in every run.
  constexpr uint64_t Preferred = 0xc000000000;
  for (; Limit >= Granule; Limit /= 2) {
    uint64_t Bytes = Limit & -Granule;
    Base = static_cast<char *>(reserve(Preferred, Bytes));
    if (!Base)
      continue;
    if ((Tags = static_cast<uint32_t *>(reserve(0, tagBytes(Bytes))))) {
      Reserved = Bytes;
      return;
    }
    unreserve(Base, Bytes);
  }
}

Heap::~Heap() {
  if (!Reserved)
    return;
  __asan_unpoison_memory_region(Base, size());
  unreserve(Base, Reserved);
  unreserve(Tags, tagBytes(Reserved));
}

bool Heap::grow(uint64_t Bytes) {
  uint64_t Wanted = std::min(Bytes, Reserved) >> GranuleBits;
  if (Wanted <= NumGranules)
    return false;
  if (!ReservedIsZero)
    std::fill(Tags + NumGranules, Tags + Wanted, 0);
  NumGranules = Wanted;
  return true;
}

void Heap::release(uint64_t From, uint64_t To) {
  divide(From, To,
         [&](uint64_t At, unsigned Order) { Free[Order].push_back(At); });
}

bool Heap::endRuns() {
  bool HadRoom = false;
  for (Run &Each : Runs) {
    HadRoom |= Each.Next < Each.End;
    release(Each.Next, Each.End);
    Each = {};
  }
  return HadRoom;
}

bool Heap::refill(unsigned Order) {
  unsigned Wanted = std::max(Order, RunOrder), Found = Order;
  while (Found < NumOrders && Free[Found].empty())
    ++Found;

  uint64_t At;
  if (Found < NumOrders) {
    At = Free[Found].back();
    Free[Found].pop_back();
    for (; Found > Wanted; --Found)
      Free[Found - 1].push_back(At + (uint64_t(1) << (Found - 1)));
  } else {
    for (Found = Wanted;; --Found) {
      uint64_t Length = uint64_t(1) << Found;
      At = (Frontier + Length - 1) & -Length;
      if (At + Length <= NumGranules)
        break;
      if (Found == Order)
        return endRuns() && refill(Order);
    }
    release(Frontier, At);
    Frontier = At + (uint64_t(1) << Found);
  }
  Runs[Order] = {At, At + (uint64_t(1) << Found)};
  return true;
}

uint32_t *Heap::tagOf(const void *Address) const {
  uint64_t Inner = (uintptr_t(Address) - uintptr_t(Base)) >> GranuleBits;
  if (Inner >= Frontier)
    return nullptr;
  // Blocks are aligned, so the start is the address less some of its low bits.
  uint64_t At = Inner;
  while (At && !Tags[At])
    At &= At - 1;
  return Tags[At] && Inner - At < granulesOf(Tags[At]) ? Tags + At : nullptr;
}

Heap::Block Heap::blockAt(const uint32_t *Tag) const {
  return {Base + ((Tag - Tags) << GranuleBits), granulesOf(*Tag) << GranuleBits,
          *Tag >> KindShift};
}

Heap::Block Heap::find(const void *Address) const {
  const uint32_t *Tag = tagOf(Address);
  return Tag ? blockAt(Tag) : Block();
}

Heap::Block Heap::mark(const void *Address) {
  uint32_t *Tag = tagOf(Address);
  if (!Tag || *Tag & MarkBit)
    return {};
  *Tag |= MarkBit;
  return blockAt(Tag);
}

bool Heap::isGarbage(const void *Address) const {
  const uint32_t *Tag = tagOf(Address);
  return Tag && !(*Tag & MarkBit);
}

void Heap::sweep() {
  for (unsigned Order = 0; Order < NumOrders; ++Order) {
    Runs[Order] = {};
    Free[Order].clear();
  }
  Usage Live, Dead = Freed;
  uint64_t GapStart = 0;
  for (uint64_t At = 0, End = Frontier; At < End;) {
    uint32_t Tag = Tags[At];
    if (!Tag) {
      ++At;
      continue;
    }
    uint64_t Length = granulesOf(Tag);
    if (Tag & MarkBit) {
      Tags[At] = Tag & ~MarkBit;
      release(GapStart, At);
      GapStart = At + Length;
      Live.Bytes += Length << GranuleBits;
      ++Live.Blocks;
    } else {
      Tags[At] = 0;
      __asan_poison_memory_region(Base + (At << GranuleBits),
                                  Length << GranuleBits);
      Dead.Bytes += Length << GranuleBits;
      ++Dead.Blocks;
    }
    At += Length;
  }
  Frontier = GapStart;
  Survived = Live;
  Freed = Dead;
  // Low addresses go first, which leaves room for large blocks above.
  for (std::vector<uint64_t> &List : Free)
    std::reverse(List.begin(), List.end());
}

void Heap::clearMarks() {
  for (uint64_t At = 0; At < Frontier; ++At)
    Tags[At] &= ~MarkBit;
}

void Heap::forEachBlock(llvm::function_ref<void(Block, bool)> Visit) const {
  auto VisitFree = [&](uint64_t At, unsigned Order) {
    Visit({Base + (At << GranuleBits), sizeOf(Order)}, true);
  };
  uint64_t GapStart = 0;
  for (uint64_t At = 0; At < Frontier; At = std::max(At + 1, GapStart)) {
    if (!Tags[At])
      continue;
    divide(GapStart, At, VisitFree);
    Visit(blockAt(Tags + At), false);
    GapStart = At + granulesOf(Tags[At]);
  }
  divide(GapStart, NumGranules, VisitFree);
}

Heap::Image Heap::save() const {
  __asan_unpoison_memory_region(Base, size());
  return {{Base, Base + (Frontier << GranuleBits)},
          {Tags, Tags + Frontier},
          NumGranules,
          Runs,
          Free,
          Survived,
          Freed};
}

void Heap::restore(const Image &From) {
  __asan_unpoison_memory_region(Base, size());
  std::fill(Tags, Tags + Frontier, 0);
  std::ranges::copy(From.Bytes, Base);
  std::ranges::copy(From.Tags, Tags);
  Frontier = From.Tags.size();
  NumGranules = From.NumGranules;
  Runs = From.Runs;
  Free = From.Free;
  Survived = From.Survived;
  Freed = From.Freed;
}

Heap::Usage Heap::usage() const {
  Usage Used;
  for (uint64_t At = 0; At < Frontier; ++At) {
    if (!Tags[At])
      continue;
    Used.Bytes += granulesOf(Tags[At]) << GranuleBits;
    ++Used.Blocks;
    At += granulesOf(Tags[At]) - 1;
  }
  return Used;
}
