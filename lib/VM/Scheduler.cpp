//===- Scheduler.cpp - Goroutines, time slices and timers -----------------===//

#include "Races.h"
#include "llvm/Support/MemAlloc.h"

using namespace goscript;
using namespace goscript::vm;

constexpr uint64_t FirstStackSize = 2 * SmallFrame;
#ifdef __EMSCRIPTEN__
/// Go's limit where addresses have 32 bits.
constexpr uint64_t MaxStackSize = 250000000;
#else
constexpr uint64_t MaxStackSize = 1000000000;
#endif
/// The steps in a time slice, when no seed picks them.
constexpr int64_t SliceSteps = 1000000;
constexpr int64_t MinTickGap = 1000;

Goroutine *Machine::start(Closure *Callee, bool Numbered) {
  if (Spare.empty())
    Spare.push_back(&Goroutines.emplace_back());
  Goroutine *New = Spare.back();
  Spare.pop_back();
  if (!New->Stack) {
    New->Stack = static_cast<char *>(llvm::safe_malloc(FirstStackSize));
    New->StackEnd = New->Stack + FirstStackSize;
  }
  New->Id = Numbered ? ++LastId : 0;
  NumGoroutines += Numbered;
  New->State = Goroutine::Runnable;
  New->Top = {New->Stack, New->Next = P.entry(P.Start)};
  New->CreatedAt = G && Numbered ? G->Top.At : nullptr;
  New->Time = G ? G->Time : &Clocks.front();
  New->Creator = G ? G->Id : 0;
  write<const Instr *>(New->Stack, nullptr);
  write(New->Stack + ClosureSlot, Callee);
  write(New->argument(), Interface());
  if (Races)
    Races->started(New, G);
  return New;
}

void Machine::end() {
  NumGoroutines -= G->Id != 0;
  setState(G, Goroutine::Ended);
  G->Panics.clear();
  G->Reason = {};
  if (uint64_t(G->StackEnd - G->Stack) > 16 * FirstStackSize) {
    std::free(G->Stack);
    G->Stack = G->StackEnd = nullptr;
  }
  Spare.push_back(G);
  Interrupted = true;
}

void Machine::reserveStack(uint64_t Bytes) {
  uint64_t Used = G->Top.Base - G->Stack, Size = G->StackEnd - G->Stack;
  if (Used + Bytes <= Size)
    return;
  if (Used + Bytes > MaxStackSize) {
    writeTo(2, ("runtime: goroutine stack exceeds " + Twine(MaxStackSize) +
                "-byte limit\n")
                   .str());
    fatal("stack overflow");
  }
  Size = std::min(std::bit_ceil(Used + Bytes), MaxStackSize);
  char *Moved = static_cast<char *>(std::realloc(G->Stack, Size));
  if (!Moved)
    fatal("out of memory");
  G->Stack = Moved;
  G->StackEnd = Moved + Size;
  G->Top.Base = Moved + Used;
}

void Machine::park(StringRef Reason) {
  G->Reason = {Reason.data(), int64_t(Reason.size())};
  setState(G, Goroutine::Parked);
  Interrupted = true;
}

void Machine::ready(Goroutine *Other, bool Next) {
  setState(Other, Goroutine::Runnable);
  // What timers wake keeps the order of their deadlines.
  if (Next && !Options.Seed && G && G->Id)
    std::swap(Other, RunNext);
  if (Other)
    RunQueue.push_back(Other);
}

void Machine::yield() {
  ready(G, false);
  Interrupted = true;
}

void Machine::setFuel(int64_t Count) {
  int64_t Taken = Steps - Fuel;
  if (Options.MaxSteps) {
    if (uint64_t(Taken) > Options.MaxSteps)
      fatal("the program took more than " + Twine(Options.MaxSteps) + " steps");
    Count = std::min<uint64_t>(Count, Options.MaxSteps - Taken);
  }
  Fuel = Count;
  Steps = Taken + Count;
}

void Machine::startSlice() {
  SliceIsOver = false;
  // Short slices find races, and long ones let a goroutine get ahead.
  setFuel(Options.Seed ? randomBelow(8 << randomBelow(10)) : SliceSteps);
}

bool Machine::isDivisible(int64_t &NumFrames) const {
  // What an override does without a lock is brief, unlike a call of io.Copy.
  if (Steps - Fuel - OverdueSince > SliceSteps)
    return !P.function(G->Top.At).Indivisible;
  Frame F = G->Top;
  do {
    ++NumFrames;
    const Function &In = P.function(F.At);
    if (!In.Standard || In.Indivisible)
      return !In.Standard;
  } while (toCaller(F));
  return true;
}

void Machine::refuel() {
  bool IsAlone = !RunNext && RunQueue.empty() && !isDue(Clocks.front()) &&
                 !hasSignal() && Readers.empty();
  if (IsAlone)
    return startSlice();
  if (!std::exchange(SliceIsOver, true))
    OverdueSince = Steps - Fuel;
  int64_t Delay = CallCost;
  bool Yields = isDivisible(Delay);
  // The next try comes at random, so as not to fall in step with a loop.
  setFuel(Delay + randomBelow(Options.Seed ? 64 : 1024));
  if (Yields)
    yield();
}

static int64_t later(int64_t Time, int64_t Delay) {
  return Time + std::clamp<int64_t>(Delay, 0, INT64_MAX - Time);
}

void Machine::sleep(int64_t Duration) {
  G->Time->Alarms[{later(now(*G->Time), Duration), ++LastSerial}] = {nullptr,
                                                                     G};
  park("sleep");
}

void Machine::waitUntilIdle() {
  Idlers.push_back(G);
  park("synctest.Run");
}

int64_t Machine::countUsers(const Clock &C) const {
  return llvm::count_if(Goroutines, [&](const Goroutine &Each) {
    return Each.State != Goroutine::Ended && Each.Time == &C;
  });
}

void Machine::startTimer(Timer *T, int64_t Delay) {
  T->When = later(now(*T->On), Delay);
  T->Serial = ++LastSerial;
  T->On->Alarms[{T->When, T->Serial}] = {T, nullptr};
}

bool Machine::stopTimer(Timer *T) {
  bool WasPending = T->On->Alarms.erase({T->When, std::exchange(T->Serial, 0)});
  return (T->Target && std::exchange(T->Target->Length, 0)) || WasPending;
}

bool Machine::isDue(const Clock &C) const {
  return !C.Alarms.empty() && C.Alarms.begin()->first.first <= now(C);
}

void Machine::fireTimersNow() {
  if (!G->Id || !isDue(*G->Time))
    return;
  setState(G, Goroutine::Runnable);
  Paused = G;
  Interrupted = true;
}

/// Wakes sleepers that are due, up to a timer, whose action it returns.
Goroutine *Machine::fireTimer(Clock &C) {
  while (isDue(C)) {
    auto [T, Sleeper] = C.Alarms.extract(C.Alarms.begin()).mapped();
    if (Sleeper) {
      ready(Sleeper, false);
      continue;
    }
    int64_t Lateness = now(C) - T->When;
    T->Serial = 0;
    // A ticker that is faster than its own action would starve the program.
    if (T->Period > 0)
      startTimer(T, std::max(T->Period - Lateness % T->Period,
                             isFake(C) ? 0 : MinTickGap));
    Goroutine *Action = start(T->Action, false);
    Action->Time = &C;
    write(Action->argument(), Lateness);
    if (Races)
      Races->acquire(Action, {T, 0});
    return Action;
  }
  return nullptr;
}

bool Machine::advance(Clock &C) {
  for (auto &[Key, Pending] : C.Alarms) {
    const Channel *Target = Pending.Of ? Pending.Of->Target : nullptr;
    if (Key.first > INT64_MAX / 2 || (Target && !Target->Waiting[0].First))
      continue;
    C.Idled += std::max<int64_t>(Key.first - now(C), 0);
    return true;
  }
  return false;
}

void Machine::reportDeadlock() {
  {
    std::map<uint64_t, const Goroutine *> Asleep;
    for (const Goroutine &Each : Goroutines)
      if (Each.State != Goroutine::Ended)
        Asleep[Each.Id] = &Each;
    Failed = {"deadlock",
              Asleep.empty()
                  ? "no goroutines (main called runtime.Goexit) - deadlock!"
                  : "all goroutines are asleep - deadlock!",
              {}};
    writeTo(2, "fatal error: " + Failed->Message + "\n");
    for (auto [Id, Each] : Asleep) {
      writeTo(2, "\n" + traceback(*Each));
      Failed->Parts.push_back(blame(*Each, Each->Reason));
    }
  }
  exit(2);
}

Goroutine *Machine::pick() {
  for (;;) {
    if (Goroutine *Action = fireTimer(Paused ? *Paused->Time : Clocks.front()))
      return Action;
    if (Paused)
      return std::exchange(Paused, nullptr);
    if (!SignalHandlers.empty())
      if (Goroutine *Handler = takeSignal())
        return Handler;
    // Goroutines that wake each other share one slice, so the queue moves.
    if (RunNext && !SliceIsOver)
      return std::exchange(RunNext, nullptr);
    if (RunNext)
      RunQueue.push_back(std::exchange(RunNext, nullptr));
    if (!Readers.empty() && SliceIsOver)
      wakeReaders(0);
    if (!RunQueue.empty())
      break;
    if (!Idlers.empty()) {
      if (Races)
        for (const Goroutine &Each : Goroutines)
          Races->order(&Each, Idlers.back());
      ready(Idlers.back());
      Idlers.pop_back();
    } else if (!Readers.empty()) {
      awaitInput();
    } else if (!advance(Clocks.front())) {
      if (SignalHandlers.empty() || Options.Transcript)
        reportDeadlock();
      awaitSignal();
    }
  }
  if (Options.Seed)
    std::swap(RunQueue.front(), RunQueue[randomBelow(RunQueue.size())]);
  G = RunQueue.front();
  RunQueue.pop_front();
  startSlice();
  return G;
}
