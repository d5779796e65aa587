//===- Snapshot.h - A copy of a machine, to go back to --------------------===//

#ifndef GOSCRIPT_LIB_VM_SNAPSHOT_H
#define GOSCRIPT_LIB_VM_SNAPSHOT_H

#include "Races.h"

namespace goscript::vm {

/// The heap, goroutines and clocks go back to the addresses that they had, so
/// pointers to them stay as they are. Only stacks and waiters move.
class Snapshot {
public:
  explicit Snapshot(const Machine &M);
  /// Snapshots of the machine that are later than this one become useless.
  void restore(Machine &M) const;
  /// Roughly how many bytes one would take.
  static uint64_t sizeFor(const Machine &M);

private:
  struct SavedGoroutine {
    Goroutine Record;
    std::vector<char> Stack;
    const Waiter *Waiters; ///< Where they were.
  };
  static void restore(Goroutine &To, const SavedGoroutine &From);

  MachineState State;
  Heap::Image Memory;
  std::vector<char> Statics;
  std::vector<Clock> Clocks;
  std::vector<SavedGoroutine> Goroutines;
  std::optional<RaceDetector> Races;
};

} // namespace goscript::vm

#endif
