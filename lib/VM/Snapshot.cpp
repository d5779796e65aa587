//===- Snapshot.cpp - A copy of a machine, to go back to ------------------===//

#include "Snapshot.h"
#include "llvm/Support/MemAlloc.h"

using namespace goscript;
using namespace goscript::vm;

Snapshot::Snapshot(const Machine &M)
    : State(M), Memory(M.Memory.save()),
      Statics(M.staticData(0), M.staticData(0) + M.P.StaticSize),
      Clocks(M.Clocks.begin(), M.Clocks.end()) {
  for (const Goroutine &Each : M.Goroutines)
    Goroutines.push_back(
        {Each, {Each.Stack, Each.StackEnd}, Each.Waiters.data()});
  if (M.Races)
    Races.emplace(*M.Races);
}

uint64_t Snapshot::sizeFor(const Machine &M) {
  uint64_t Bytes =
      M.Memory.imageSize() + M.P.StaticSize + (M.Races ? M.Races->size() : 0);
  for (const Goroutine &Each : M.Goroutines)
    Bytes += sizeof(SavedGoroutine) + (Each.StackEnd - Each.Stack);
  return Bytes;
}

void Snapshot::restore(Goroutine &To, const SavedGoroutine &From) {
  To = From.Record;
  if (!To.Stack)
    return;
  uint64_t Size = From.Stack.size();
  To.Stack = static_cast<char *>(llvm::safe_malloc(Size));
  To.StackEnd = llvm::copy(From.Stack, To.Stack);
  auto Move = [&]<typename T>(T *&Pointer) {
    // A value of no size may lie at the very end.
    if (uint64_t Offset = uintptr_t(Pointer) - uintptr_t(From.Record.Stack);
        Offset <= Size)
      Pointer = reinterpret_cast<T *>(To.Stack + Offset);
  };
  Move(To.Top.Base);
  Move(To.Chosen);
  for (Waiter &W : To.Waiters) {
    Move(W.Value);
    Move(W.Open);
  }
}

void Snapshot::restore(Machine &M) const {
  static_cast<MachineState &>(M) = State;
  M.Memory.restore(Memory);
  llvm::copy(Statics, M.staticData(0));
  M.Clocks.resize(Clocks.size());
  llvm::copy(Clocks, M.Clocks.begin());
  if (Races)
    M.Races = std::make_unique<RaceDetector>(*Races);

  for (Goroutine &Each : M.Goroutines)
    std::free(Each.Stack);
  M.Goroutines.resize(Goroutines.size());
  DenseMap<const Waiter *, Waiter *> Moved;
  for (auto [To, From] : llvm::zip_equal(M.Goroutines, Goroutines)) {
    restore(To, From);
    for (auto [I, W] : llvm::enumerate(To.Waiters))
      if (W.On)
        Moved[From.Waiters + I] = &W;
  }
  for (auto [Old, W] : Moved) {
    Channel::Queue &Queue = W->On->Waiting[W->Sends];
    if (!(W->Previous = Moved.lookup(W->Previous)))
      Queue.First = W;
    if (!(W->Next = Moved.lookup(W->Next)))
      Queue.Last = W;
  }
}
