//===- HeapTest.cpp - Properties of the buddy allocator -------------------===//

#include "goscript/VM/Heap.h"
#include "gtest/gtest.h"
#include <map>
#include <random>
#include <utility>

using goscript::vm::Heap;

namespace {

constexpr unsigned TopOrder = 14;
constexpr uint64_t HeapBytes = Heap::Granule << TopOrder;

/// A heap beside a plain list of its blocks, under random use.
class HeapProperty : public testing::TestWithParam<unsigned> {
protected:
  void SetUp() override {
    ASSERT_TRUE(Memory.grow(HeapBytes));
    Base = Memory.allocate(TopOrder, 0);
    ASSERT_NE(Base, nullptr);
    Memory.sweep();
  }

  bool isFree(char *Start, uint64_t Size) const {
    auto After = Blocks.lower_bound(Start + Size);
    if (After == Blocks.begin())
      return true;
    auto [Last, Order] = *std::prev(After);
    return Last + Heap::sizeOf(Order) <= Start;
  }

  bool allocate(unsigned Order) {
    char *Start = Memory.allocate(Order, Order + 100);
    if (!Start)
      return false;
    uint64_t Size = Heap::sizeOf(Order);
    EXPECT_EQ((Start - Base) % Size, 0U);
    EXPECT_LE(Start - Base + Size, HeapBytes);
    EXPECT_TRUE(isFree(Start, Size));
    Blocks[Start] = Order;
    return true;
  }

  void fill() {
    while (allocate(Random() % (1 + Random() % 9))) {
    }
  }

  /// Keeps one block in \p Odds, through a pointer to anywhere inside it.
  void collect(unsigned Odds) {
    std::erase_if(Blocks, [&](const auto &Block) {
      auto [Start, Order] = Block;
      if (Random() % Odds)
        return true;
      EXPECT_EQ(Memory.mark(Start + Random() % Heap::sizeOf(Order)).Start,
                Start);
      EXPECT_FALSE(Memory.mark(Start));
      return false;
    });
    Memory.sweep();
  }

  Heap Memory{HeapBytes};
  char *Base = nullptr;
  std::map<char *, unsigned> Blocks;
  std::mt19937 Random{GetParam()};
};

TEST_P(HeapProperty, BlocksNeverOverlapAndSurvivorsAreCounted) {
  for (unsigned Round = 0; Round < 8; ++Round) {
    fill();
    collect(2 + Round);
    uint64_t Bytes = 0;
    for (auto [Start, Order] : Blocks)
      Bytes += Heap::sizeOf(Order);
    EXPECT_EQ(Memory.survivors().Bytes, Bytes);
    EXPECT_EQ(Memory.usage().Blocks, Blocks.size());
  }
}

TEST_P(HeapProperty, EveryAddressFindsItsBlockOrNone) {
  fill();
  collect(3);
  for (char *At = Base; At < Base + HeapBytes; At += 1 + Random() % 31) {
    Heap::Block Found = Memory.find(At);
    ASSERT_EQ(bool(Found), !isFree(At, 1));
    if (!Found)
      continue;
    auto [Start, Order] = *std::prev(Blocks.upper_bound(At));
    EXPECT_EQ(Found.Start, Start);
    EXPECT_EQ(Found.Size, Heap::sizeOf(Order));
    EXPECT_EQ(Found.Kind, Order + 100);
  }
  EXPECT_FALSE(Memory.find(Base + HeapBytes));
  EXPECT_FALSE(Memory.find(nullptr));
}

TEST_P(HeapProperty, SweepingJoinsAllFreeBuddies) {
  fill();
  collect(20);
  // Taking the largest blocks first must use up every aligned gap.
  for (unsigned Order = TopOrder + 1; Order--;) {
    while (allocate(Order)) {
    }
    uint64_t Size = Heap::sizeOf(Order);
    for (uint64_t At = 0; At < HeapBytes; At += Size)
      ASSERT_FALSE(isFree(Base + At, Size)) << "order " << Order;
  }
  Memory.sweep();
  EXPECT_EQ(Memory.allocate(TopOrder, 0), Base);
}

TEST_P(HeapProperty, AllocationFailsOnlyWhenNoFreeBlockIsLargeEnough) {
  fill();
  collect(4);
  unsigned Order;
  do
    Order = Random() % 5;
  while (allocate(Order));
  uint64_t Covered = 0;
  Memory.forEachBlock([&](Heap::Block Each, bool IsFree) {
    EXPECT_EQ(Each.Start, Base + std::exchange(Covered, Covered + Each.Size));
    EXPECT_EQ((Each.Start - Base) % Each.Size, 0U);
    EXPECT_EQ(IsFree, !Blocks.contains(Each.Start));
    EXPECT_FALSE(IsFree && Each.Size >= Heap::sizeOf(Order));
  });
  EXPECT_EQ(Covered, HeapBytes);
}

TEST_P(HeapProperty, AnImageRepeatsTheSameAllocations) {
  fill();
  collect(3);
  auto Allocate = [&] {
    std::vector<char *> Starts;
    for (unsigned I = 0; I < 200; ++I)
      Starts.push_back(Memory.allocate(I % 7, 1));
    return Starts;
  };
  char *Kept = Blocks.begin()->first;
  *Kept = 'a';
  Heap::Image Before = Memory.save();
  std::vector<char *> First = Allocate();
  *Kept = 'b';
  Memory.sweep();
  Memory.restore(Before);
  EXPECT_EQ(*Kept, 'a');
  EXPECT_EQ(Memory.usage().Blocks, Blocks.size());
  EXPECT_EQ(Allocate(), First);
}

INSTANTIATE_TEST_SUITE_P(Seeds, HeapProperty, testing::Range(0U, 10U));

TEST(Heap, GrowsUpToItsLimit) {
  Heap Memory(3 * 1024);
  unsigned Order = Heap::orderFor(1000);
  EXPECT_EQ(Memory.allocate(Order, 0), nullptr);
  for (unsigned Count = 1; Count <= 3; ++Count) {
    EXPECT_TRUE(Memory.grow(Count * 1024));
    EXPECT_NE(Memory.allocate(Order, 0), nullptr);
    EXPECT_EQ(Memory.allocate(Order, 0), nullptr);
  }
  EXPECT_FALSE(Memory.grow(4096));
}

} // namespace
