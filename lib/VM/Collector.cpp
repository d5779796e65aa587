//===- Collector.cpp - Allocation, roots and marking ----------------------===//

#include "Races.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::vm;

constexpr uint64_t FirstHeapSize = 4 << 20;
/// With N times this many bytes to mark, forced collections are at least N * N
/// allocations apart. Otherwise a large heap or stack takes quadratic time.
constexpr uint64_t CheapToMark = 64 << 10;

uint64_t Machine::markedBytes() const {
  uint64_t Bytes = Memory.survivors().Bytes;
  for (const Goroutine &Each : Goroutines)
    if (Each.State != Goroutine::Ended)
      Bytes += Each.Top.Base - Each.Stack;
  return Bytes;
}

char *Machine::makeRoom(unsigned Order, uint32_t Kind) {
  uint64_t Size = Heap::sizeOf(Order);
  if (Memory.size())
    collect();
  // Leave as much free as was marked, so that the work of collecting stays in
  // proportion to what is allocated.
  if (Size <= Memory.limit()) {
    Memory.grow(std::max(FirstHeapSize, 2 * (markedBytes() + Size)));
    do
      if (char *Block = Memory.allocate(Order, Kind))
        return Block;
    while (Memory.grow(Memory.size() + Size));
  }
  writeTo(2, ("runtime: out of memory: cannot allocate " + Twine(Size) +
              "-byte block (" + Twine(Memory.survivors().Bytes) + " in use)\n")
                 .str());
  fatal("out of memory");
}

char *Machine::allocate(const Layout &Type, uint64_t Count) {
  uint64_t Size = llvm::SaturatingMultiply(Type.Size, Count);
  if (!Size)
    return Statics;
  if (UntilCollection && !--UntilCollection) {
    collect();
    uint64_t Cost =
        (markedBytes() + Goroutines.size() * sizeof(Goroutine)) / CheapToMark;
    UntilCollection = std::max(Options.CollectEvery, Cost * Cost);
  }
  unsigned Order = Heap::orderFor(std::min(Size, uint64_t(1) << 62));
  char *Block = Memory.allocate(Order, Type.Id);
  if (!Block)
    Block = makeRoom(Order, Type.Id);
  // The collector and a debugger take the whole block for an array.
  std::memset(Block, 0,
              Type.hasPointers() || Watcher ? Heap::sizeOf(Order) : Size);
  Pinned.push_back(Block);
  return Block;
}

void Machine::pin(const Layout &Type, const char *Value) {
  Type.forEachPointer(Value, Type.Size,
                      [&](const char *Pointer) { Pinned.push_back(Pointer); });
}

String Machine::makeString(StringRef Bytes) {
  char *Copy = allocate(*P.Layouts.Byte, Bytes.size());
  moveBytes(Copy, Bytes.data(), Bytes.size());
  return {Copy, int64_t(Bytes.size())};
}

Raw Machine::toRaw(const Layout &Type, const char *Value) {
  if (Type.Direct)
    return read<Raw>(Value);
  if (Type.Kind == TypeKind::Interface && !read<Interface>(Value).Type)
    return nullptr;
  char *Copy = allocate(Type);
  moveBytes(Copy, Value, Type.Size);
  return Copy;
}

Raw Machine::zeroRaw(const Layout &Type) {
  return Type.Direct || Type.Kind == TypeKind::Interface ? nullptr
                                                         : allocate(Type);
}

char *&Machine::mirror(const Layout &Type) {
  if (Mirrors.size() <= Type.Id)
    Mirrors.resize(Type.Id + 1);
  return Mirrors[Type.Id];
}

WeakPointer *Machine::weakPointerTo(char *Target) {
  if (auto It = WeakPointers.find(Target); It != WeakPointers.end())
    return It->second;
  // As bytes, so that it keeps nothing.
  auto *Weak = reinterpret_cast<WeakPointer *>(
      allocate(*P.Layouts.Byte, sizeof(WeakPointer)));
  Weak->Target = Target;
  return WeakPointers[Target] = Weak;
}

WeakPointer *Machine::addCleanup(char *Target, Closure *Action) {
  auto *Weak = reinterpret_cast<WeakPointer *>(
      allocate(*P.Layouts.Byte, sizeof(WeakPointer)));
  *Weak = {Target, Action};
  return Cleanups.emplace_back(Weak);
}

void Machine::markFrom(const void *Root) {
  auto Shade = [&](const void *Pointer) {
    if (!Pointer)
      return;
    Heap::Block Found = Memory.mark(Pointer);
    if (Found && P.Layouts[Found.Kind]->hasPointers())
      Grey.push_back(Found);
  };
  Shade(Root);
  while (!Grey.empty()) {
    Heap::Block Next = Grey.back();
    Grey.pop_back();
    P.Layouts[Next.Kind]->forEachPointer(Next.Start, Next.Size, Shade);
  }
}

void Machine::visitStack(const Goroutine &Of,
                         function_ref<void(const void *)> Visit) const {
  Frame F = Of.Top;
  // The arguments of a call in progress belong to the callee.
  const char *Above = Of.StackEnd;
  do {
    for (uint32_t I = P.site(F.At).Live; I; I = P.Live[I].Next) {
      auto [Offset, Next, Type] = P.Live[I];
      if (F.Base + Offset < Above)
        Type->forEachPointer(F.Base + Offset, Type->Size, Visit);
    }
    Above = F.Base;
  } while (toCaller(F));

  Visit(Of.Scopes);
  Visit(Of.Reason.Data);
  for (const Panic &Each : Of.Panics)
    Visit(Each.Value.Data);
  for (const Waiter &Each : Of.Waiters)
    Visit(Each.On);
}

void Machine::settleWeakPointers() {
  std::erase_if(WeakPointers, [&](const auto &Entry) {
    auto [Target, Weak] = Entry;
    if (Memory.isGarbage(Target))
      Weak->Target = nullptr;
    return !Weak->Target || Memory.isGarbage(Weak);
  });
}

Goroutine *Machine::startAfterCollection(Closure *Action) {
  Goroutine *New = start(Action, false);
  New->Time = &Clocks.front();
  ready(New, false);
  if (Races)
    for (const Goroutine &Each : Goroutines)
      Races->order(&Each, New);
  return New;
}

void Machine::settleFinalizers() {
  std::vector<Finalizer> Due;
  std::erase_if(Finalizers, [&](const auto &Entry) {
    if (!Memory.isGarbage(Entry.first))
      return false;
    Due.push_back(Entry.second);
    return true;
  });
  for (auto [Object, Action, Signature] : Due) {
    markFrom(Object.Data);
    llvm::SaveAndRestore New(G, startAfterCollection(Action));
    reserveStack(FirstParam + registerSize(Signature->Result));
    if (Signature->Members[0]->is(TypeKind::Interface))
      write(G->argument(), Object);
    else
      write(G->argument(), Object.Data);
  }
}

void Machine::settleCleanups() {
  std::erase_if(Cleanups, [&](WeakPointer *Weak) {
    if (Weak->Cleanup && Memory.isGarbage(Weak->Target))
      startAfterCollection(std::exchange(Weak->Cleanup, nullptr));
    return !Weak->Cleanup;
  });
}

void Machine::forEachRoot(function_ref<void(const void *)> Visit) const {
  for (auto [Offset, Type, Decl] : P.Globals)
    Type->forEachPointer(Statics + Offset, Type->Size, Visit);
  for (const Goroutine &Each : Goroutines)
    if (Each.State != Goroutine::Ended)
      visitStack(Each, Visit);
  llvm::for_each(Mirrors, Visit);
  for (const Clock &Each : Clocks)
    for (auto &[Key, Pending] : Each.Alarms)
      Visit(Pending.Of);
  for (auto [Number, Handler] : SignalHandlers)
    Visit(Handler);
  for (const WeakPointer *Weak : Cleanups) {
    Visit(Weak);
    Visit(Weak->Cleanup);
  }
  // What a finalizer's object refers to outlives the finalizer.
  for (auto &[Object, Pending] : Finalizers) {
    Visit(Pending.Action);
    Heap::Block Block = Memory.find(Object);
    P.Layouts[Block.Kind]->forEachPointer(Block.Start, Block.Size, Visit);
  }
}

void Machine::collect() {
  auto Mark = [&](const void *Pointer) { markFrom(Pointer); };
  forEachRoot(Mark);
  llvm::for_each(Pinned, Mark);
  settleWeakPointers();
  settleFinalizers();
  settleCleanups();
  if (Races)
    Races->forgetGarbage();

  Heap::Usage Before = Memory.freed();
  Memory.sweep();
  ++Collections;
  Heap::Usage After = Memory.freed(), Live = Memory.survivors();
  if (Watcher)
    Watcher->collected(After.Bytes - Before.Bytes);
  if (!Options.TraceCollector)
    return;
  writeTo(2, ("gc " + Twine(Collections) + ": freed " +
              Twine(After.Bytes - Before.Bytes) + " bytes in " +
              Twine(After.Blocks - Before.Blocks) + " blocks, kept " +
              Twine(Live.Bytes) + " bytes in " + Twine(Live.Blocks) +
              " blocks, heap " + Twine(Memory.size()) + " bytes\n")
                 .str());
}
