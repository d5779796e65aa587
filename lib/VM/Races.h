//===- Races.h - Finds data races by happens-before -----------------------===//
//
// Each goroutine has a vector clock. Channels, `go` and timers pass clocks on,
// and so does every access to memory in the packages that implement locks.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_VM_RACES_H
#define GOSCRIPT_LIB_VM_RACES_H

#include "Machine.h"

namespace goscript::vm {

class RaceDetector {
public:
  /// An address in the heap, and a number that tells its uses apart.
  using Key = std::pair<const void *, int64_t>;

  explicit RaceDetector(Machine &M) : M(M) {}

  /// Checks what the running goroutine's next instruction touches.
  void beforeInstruction();
  /// Checks an access by the running goroutine. A race ends the program.
  void access(const void *Start, uint64_t Size, bool Writes);

  /// Begins a goroutine, after what \p Parent has done.
  void started(const Goroutine *New, const Goroutine *Parent);
  /// What \p From has done happens before what \p To does next.
  void order(const Goroutine *From, const Goroutine *To);
  void release(const Goroutine *By, Key Object);
  void acquire(const Goroutine *By, Key Object);
  /// Forgets the blocks that the collector is about to free.
  void forgetGarbage();
  /// Roughly how many bytes it holds.
  uint64_t size() const {
    return History.getMemorySize() + History.size() * sizeof(Access) +
           Released.getMemorySize() + Threads.getMemorySize();
  }

private:
  /// By thread, the last epoch that is known to have passed.
  using Clock = llvm::SmallDenseMap<uint32_t, uint64_t, 4>;
  struct Thread {
    uint32_t Id;
    Clock Seen;
  };
  struct Access {
    uint32_t Thread;
    uint8_t Bytes; ///< A bit for each byte of the word.
    bool Writes;
    uint64_t Epoch, GoroutineId;
    const Instr *CreatedAt;
    SmallVector<const Instr *, 4> Stack;
  };

  static void join(Clock &Into, const Clock &From);
  void accessWord(const char *Word, uint8_t Bytes, bool Writes);
  Access describe(uint8_t Bytes, bool Writes);
  [[noreturn]] void report(const char *Word, const Access &Now,
                           const Access &Earlier);

  Machine &M;
  uint32_t NumThreads = 0;
  DenseMap<const Goroutine *, Thread> Threads;
  DenseMap<Key, Clock> Released;
  DenseMap<const char *, std::vector<Access>> History;
};

} // namespace goscript::vm

#endif
