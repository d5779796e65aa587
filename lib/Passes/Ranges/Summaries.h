//===- Summaries.h - Ranges that hold throughout a program ----------------===//
//
// A summary covers every value that a parameter, result, field, global or
// captured variable ever has. It starts empty and grows, and each function that
// read it is then analysed again.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_RANGES_SUMMARIES_H
#define GOSCRIPT_PASSES_RANGES_SUMMARIES_H

#include "Interval.h"
#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace goscript::ir::ranges {

/// Narrower types say enough by themselves.
inline bool isSummarised(const Type *T) {
  return T->isInteger() && T->bits() == 64;
}

struct Summary {
  Interval Range;
  unsigned Revisions = 0;
  /// Those that have read the present range.
  SmallVector<Function *, 2> Readers;
};

/// How a local is used outside the statements of its own function.
enum Sharing : uint8_t {
  Captured = 1 << 0,
  /// A call or a store through a pointer may change it.
  Volatile = 1 << 1,
  Addressed = 1 << 2,
};

/// A null summary stands for any value of the type.
class Summaries {
public:
  explicit Summaries(Module &M);

  /// The next function to analyse, or null once nothing changes.
  Function *next();

  Interval read(Summary *S, const Type *T);
  void write(Summary *S, Interval Range);

  Summary *parameter(const Function *F, unsigned Index);
  Summary *result(const Function *F, unsigned Index);
  /// Of a method that is called through an interface, without the receiver.
  Summary *parameter(const Selector *Sel, unsigned Index);
  Summary *result(const Selector *Sel, unsigned Index);
  Summary *field(const Type *Struct, unsigned Index);
  Summary *global(const Global *G);
  Summary *captured(const Local *Var);

  /// The selectors through which interfaces reach the function.
  ArrayRef<const Selector *> selectors(const Function *F) const;
  unsigned sharing(const Local *Var) const { return Shared.lookup(Var); }
  /// Whether a slice may overlap a field or a variable.
  bool hasUnsafeSlices() const { return UnsafeSlices; }
  /// Whether an unsafe cast may give the fields of this struct other names.
  bool mayOverlap(const Type *T) const { return Overlapping.contains(T); }

private:
  using Key = std::pair<const void *, unsigned>;

  void survey(Function *F);
  void survey(Node *N, Function *F);
  void expose(const Type *T, bool Unexported);
  void enqueue(Function *F);
  Summary *lookup(Key K, Interval Initial = {});
  Key fieldKey(const Type *Struct, unsigned Index);

  Module &M;
  std::deque<Summary> Storage;
  DenseMap<Key, Summary *> Index;
  DenseMap<const Local *, uint8_t> Shared;
  DenseMap<const Function *, SmallVector<const Selector *, 1>> Selectors;
  llvm::DenseSet<const Function *> Called;
  /// Functions and globals that unseen code may call or write.
  llvm::DenseSet<const void *> Open;
  llvm::DenseSet<std::pair<const Type *, unsigned>> Exposed;
  /// One struct for all those with the same field names, as they may convert.
  DenseMap<uint64_t, const Type *> StructsByNames;
  DenseMap<const Type *, const Type *> Representatives;
  llvm::DenseSet<const Type *> Overlapping;
  SmallVector<const Type *> Reflected, Punned;
  bool HasHost = false, UnsafeSlices = false, UnsafeCasts = false;
  bool AddsToPointers = false;

  Function *Current = nullptr;
  std::deque<Function *> Queue;
  llvm::DenseSet<Function *> Queued;
};

} // namespace goscript::ir::ranges

#endif // GOSCRIPT_PASSES_RANGES_SUMMARIES_H
