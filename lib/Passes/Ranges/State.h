//===- State.h - What is known of integers at one point of a function -----===//

#ifndef GOSCRIPT_PASSES_RANGES_STATE_H
#define GOSCRIPT_PASSES_RANGES_STATE_H

#include "Interval.h"
#include <optional>

namespace goscript::ir::ranges {

/// Names an integer, string or slice that is followed. The first slots are the
/// variables in scope, in order of declaration. The others are places in
/// memory.
using Slot = uint8_t;
inline constexpr Slot FirstMemorySlot = 192, NoSlot = 255;

inline bool isMemory(Slot S) { return S >= FirstMemorySlot && S != NoSlot; }

/// The value is at most the length of Sequence, plus Offset.
struct Bound {
  Slot Sequence = NoSlot;
  int16_t Offset = 0;
};

/// What is known of an integer, or of the length of a string or slice.
struct Value {
  Interval Range = Anything;
  Bound Bounds[3];

  Value() = default;
  Value(Interval Range) : Range(Range) {}

  std::optional<int> offsetFrom(Slot Sequence) const;
  void addBound(Slot Sequence, Wide Offset);
  /// Notes that this is at most Other plus Offset.
  void boundBy(const Value &Other, Wide Offset);
  /// Forgets the bounds by the sequences from First to Last.
  void dropBounds(Slot First, Slot Last);
  /// Returns whether that changed anything.
  bool join(const Value &Other);
};

struct State {
  bool Live = false; ///< False where control cannot arrive.
  SmallVector<Value, 0> Variables;
  /// Nothing is known of the places beyond its end.
  SmallVector<Value, 0> Memory;

  Value &operator[](Slot S);
  /// Notes that the string or slice in a slot is replaced.
  void dropBoundsBy(Slot Sequence);
  void forgetMemory();
  /// Leaves the scope of all but the first variables.
  void keepVariables(size_t Count);
  void join(State &&Other);
};

} // namespace goscript::ir::ranges

#endif // GOSCRIPT_PASSES_RANGES_STATE_H
