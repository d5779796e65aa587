//===- Runtime.cpp - Intrinsics for goroutines, time, stacks and the collector
//===//

#include "Natives.h"
#include "Races.h"

using namespace goscript;
using namespace goscript::vm;

namespace {

/// What reading the clock or giving way costs, so that busy waits end soon.
constexpr int64_t ClockCost = 50, YieldCost = 200;

/// Go subtracts one from a program counter, so they are spaced apart.
constexpr uint64_t FirstCounter = 0x400000, CounterStep = 4;

uint64_t counterFor(uint64_t Index) {
  return FirstCounter + Index * CounterStep + 2;
}

int64_t callers(Machine &M, int64_t Skip, MutableArrayRef<uint64_t> Counters) {
  size_t Count = 0;
  Frame F = M.G->Top;
  do
    if (!M.P.function(F.At).Wrapper && Skip-- <= 0 && Count < Counters.size())
      Counters[Count++] = counterFor(F.At - M.P.Code.data());
  while (Count < Counters.size() && M.toCaller(F));
  return Count;
}

/// The code of the function value at an address, if that is what it is.
const Instr *closureAt(Machine &M, uint64_t Address) {
  auto *Pointer = reinterpret_cast<const char *>(Address);
  for (const Program::StaticClosure &C : M.P.Closures)
    if (Pointer == reinterpret_cast<char *>(M.staticClosure(C.Offset)))
      return M.P.entry(C.Func);
  if (!Pointer || M.Memory.find(Pointer).Start != Pointer)
    return nullptr;
  const Instr *Entry = read<Closure>(Pointer).Entry;
  return Entry >= &M.P.Code.front() && Entry <= &M.P.Code.back() ? Entry
                                                                 : nullptr;
}

struct FrameInfo {
  String Function, File;
  int64_t Line;
};

FrameInfo frameAt(Machine &M, uint64_t Counter) {
  uint64_t Index = (Counter - FirstCounter) / CounterStep,
           NumReal = M.P.Code.size();
  if (Index - NumReal < M.MadeFrames.size()) {
    auto &[Function, File, Line] = M.MadeFrames[Index - NumReal];
    return {M.makeString(Function), M.makeString(File), Line};
  }
  const Instr *At = Index < NumReal ? &M.P.Code[Index] : closureAt(M, Counter);
  if (!At)
    return {};
  Position Pos = M.P.Sources.getPosition(M.P.site(At).Loc);
  return {M.makeString(M.P.function(At).Name),
          M.makeString(Pos.File.empty() ? "??" : Pos.File), Pos.Line};
}

Timer *newTimer(Machine &M, Closure *Action, Channel *Target) {
  auto *T = M.allocate<Timer>(M.TimerRecord);
  T->Action = Action;
  T->Target = Target;
  T->On = M.G->Time;
  return T;
}

void wake(Machine &M, Goroutine *Other, bool Next) {
  if (M.Races)
    M.Races->order(M.G, Other);
  M.ready(Other, Next);
}

bool accepts(const Layout &Param, const Layout &Object) {
  if (Param.Kind == TypeKind::Interface)
    return !missingMethod(Object, Param);
  return &Param == &Object || (Param.Ty->Underlying == Object.Ty->Underlying &&
                               !(Param.Ty->isNamed() && Object.Ty->isNamed()));
}

void setFinalizer(Machine &M, Interface Object, Interface Action) {
  auto Refuse = [&](const Twine &Why) {
    M.fatal("runtime.SetFinalizer: " + Why);
  };
  if (!Object.Type)
    Refuse("first argument is nil");
  if (Object.Type->Kind != TypeKind::Pointer)
    Refuse("first argument is " + Object.Type->name() + ", not pointer");
  if (!Action.Type)
    return void(M.Finalizers.erase(Object.Data));
  const ir::Type *Sig = Action.Type->Ty;
  if (!Sig->is(TypeKind::Func))
    Refuse("second argument is " + Action.Type->name() + ", not a function");
  if (Sig->Members.size() != 1 ||
      !accepts(*M.P.Layouts.of(Sig->Members[0]), *Object.Type))
    Refuse("cannot pass " + Object.Type->name() + " to finalizer " +
           Action.Type->name());
  Finalizer Added = {Object, reinterpret_cast<Closure *>(Action.Data), Sig};
  if (M.Memory.find(Object.Data) &&
      !M.Finalizers.emplace(Object.Data, Added).second)
    Refuse("finalizer already set");
}

void addTimeNatives(NativeList &Add) {
  Add("Nanotime", [](Machine &M) {
    M.spend(ClockCost);
    M.fireTimersNow();
    return M.now(*M.G->Time);
  });
  Add("Walltime",
      [](Machine &M, int64_t Monotonic) { return M.StartTime + Monotonic; });
  Add("Sleep", [](Machine &M, int64_t Duration) { M.sleep(Duration); });
  Add("NewTimer",
      [](Machine &M, Closure *Action) { return newTimer(M, Action, nullptr); });
  Add("NewChanTimer",
      [](Machine &M, Channel *Target, bool HidesBuffer, Closure *Action) {
        Target->OfTimer = HidesBuffer;
        return newTimer(M, Action, HidesBuffer ? Target : nullptr);
      });
  Add("StopTimer", [](Machine &M, Timer *T) { return M.stopTimer(T); });
  Add("ResetTimer", [](Machine &M, Timer *T, int64_t Delay, int64_t Period) {
    bool WasPending = M.stopTimer(T);
    T->Period = Period;
    M.startTimer(T, Delay);
    if (M.Races)
      M.Races->release(M.G, {T, 0});
    M.fireTimersNow();
    return WasPending;
  });

  Add("NewFakeClock", [](Machine &M) { return &M.Clocks.emplace_back(); });
  Add("CurrentFakeClock",
      [](Machine &M) { return M.isFake(*M.G->Time) ? M.G->Time : nullptr; });
  Add("UseFakeClock", [](Machine &M, Clock *Fake) {
    M.G->Time = Fake ? Fake : &M.Clocks.front();
  });
  Add("AdvanceClock", [](Machine &M) {
    bool Moved = M.advance(*M.G->Time);
    M.fireTimersNow();
    return Moved;
  });
  Add("ClockUsers", [](Machine &M) { return M.countUsers(*M.G->Time); });
  Add("WaitUntilIdle", [](Machine &M) { M.waitUntilIdle(); });
}

void addCollectorNatives(NativeList &Add) {
  Add("CollectGarbage", [](Machine &M) {
    M.collect();
    M.yield();
  });
  Add("HostHeapSize", [](Machine &M) { return M.Memory.usage().Bytes; });
  Add("HeapHistory", [](Machine &M) {
    Heap::Usage Freed = M.Memory.freed();
    return std::array{M.Memory.size(), M.Memory.usage().Blocks, Freed.Bytes,
                      Freed.Blocks, M.Collections};
  });
  Add("SetFinalizer", [](Machine &M, Interface Object, Interface Action) {
    setFinalizer(M, Object, Action);
  });
  Add("MakeWeak", [](Machine &M, char *Target) {
    return Target ? M.weakPointerTo(Target) : nullptr;
  });
  Add("WeakTarget", [](Machine &, WeakPointer *Weak) { return Weak->Target; });
  Add("AddCleanup", [](Machine &M, char *Target, Closure *Action) {
    return M.addCleanup(Target, Action);
  });
  Add("StopCleanup", [](Machine &, WeakPointer *Weak) {
    if (Weak)
      Weak->Cleanup = nullptr;
  });
}

} // namespace

void vm::addRuntimeNatives(NativeList &Add) {
  addTimeNatives(Add);
  addCollectorNatives(Add);
  Add("go", [](Machine &M, Closure *Callee) { M.ready(M.start(Callee)); });
  Add("goroutine.end", [](Machine &M) {
    if (M.G->Id == 1)
      M.exit(0);
    M.end();
  });
  Add("CurrentGoroutine", [](Machine &M) { return M.G; });
  Add("MayWait", [](Machine &) { return true; });
  for (StringRef Name : {"Park", "Deadlock"})
    Add(Name, [](Machine &M, String Reason) { M.park(Reason); });
  Add("Ready", [](Machine &M, Goroutine *Other) { wake(M, Other, true); });
  Add("ReadyLast", [](Machine &M, Goroutine *Other) { wake(M, Other, false); });
  Add("YieldNow", [](Machine &M) {
    M.spend(YieldCost);
    M.yield();
  });
  Add("GoroutineId", [](Machine &M) { return M.G->Id; });
  Add("GoroutineCount", [](Machine &M) { return M.NumGoroutines; });
  Add("Fatal", [](Machine &M, String Text) { M.fatal(Text.ref()); });
  Add("ExitProgram", [](Machine &M, int64_t Status) { M.exit(Status & 0xff); });
  Add("Random32", [](Machine &M) { return M.random() >> 32; });

  Add("Callers", [](Machine &M, int64_t Skip, Slice Counters) {
    return callers(M, Skip, Counters.as<uint64_t>());
  });
  Add("FrameAt",
      [](Machine &M, uint64_t Counter) { return frameAt(M, Counter); });
  Add("FrameCounter",
      [](Machine &M, String Function, String File, int64_t Line) {
        std::tuple Wanted(Function.ref().str(), File.ref().str(), Line);
        size_t Index = llvm::find(M.MadeFrames, Wanted) - M.MadeFrames.begin();
        if (Index == M.MadeFrames.size())
          M.MadeFrames.push_back(Wanted);
        return counterFor(M.P.Code.size() + Index);
      });
}
