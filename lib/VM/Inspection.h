//===- Inspection.h - Reading a machine that has stopped ------------------===//

#ifndef GOSCRIPT_LIB_VM_INSPECTION_H
#define GOSCRIPT_LIB_VM_INSPECTION_H

#include "Natives.h"
#include "goscript/VM/Session.h"

namespace goscript::vm {

std::unique_ptr<Inspector> makeInspector(Machine &M);

/// The line that an instruction begins, or else is in. It may be null.
Position locate(const Program &P, const Instr *At);
view::StackEntry stackEntry(const Program &P, const Instr *At);
view::Activity activityOf(const Goroutine &Of);
/// A goroutine that has not ended, or null.
const Goroutine *findGoroutine(const Machine &M, uint64_t Id);
/// A goroutine's innermost frame of the user's code. Its fields may be null.
Frame userFrame(const Machine &M, const Goroutine &Of);

/// Shows values in Go's syntax, and hands out references to their parts.
class ValueReader {
public:
  explicit ValueReader(Machine &M) : M(M) {}

  view::Value read(StringRef Name, const Layout &Type, const char *At);
  view::Value read(Heap::Block Whole);
  std::optional<Listing<view::Value>> expand(uint64_t Ref, Page Part);

  std::string typeOf(Heap::Block Whole) const;
  std::optional<uint64_t> blockOf(const void *Address) const;

private:
  /// A struct, a map or a single value, or else Count elements.
  struct Parts {
    const Layout *Type;
    const char *At;
    std::optional<uint64_t> Count;
  };
  std::optional<Parts> partsOf(const Layout &Type, const char *At,
                               bool Follow = true) const;
  uint64_t refer(Parts To);
  /// Whether the program's memory has these bytes. `unsafe` and data races can
  /// leave any address in a variable.
  bool holds(const void *Start, uint64_t Size, uint64_t Count = 1) const;

  class Printer;

  Machine &M;
  std::vector<Parts> Refs;
  /// Pointers to the blocks that have been read as a map or a channel.
  std::deque<char *> Heads;
};

} // namespace goscript::vm

#endif
