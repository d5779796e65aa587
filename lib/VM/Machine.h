//===- Machine.h - The state of a running program -------------------------===//

#ifndef GOSCRIPT_LIB_VM_MACHINE_H
#define GOSCRIPT_LIB_VM_MACHINE_H

#include "Bytecode.h"
#include "goscript/VM/Heap.h"
#include <csetjmp>
#include <map>
#include <set>

namespace goscript::vm {

/// The steps that a call costs, for the instructions that are not in a loop.
constexpr int64_t CallCost = 8;

class RaceDetector;
struct NativeInfo;
struct Channel;
struct Clock;
struct Goroutine;

/// A goroutine's place in the queue of a channel, or a case before it waits.
struct Waiter {
  Channel *On = nullptr;
  char *Value = nullptr;   ///< What is sent, or where to receive.
  int64_t *Open = nullptr; ///< Where a receiver learns if a value was sent.
  bool Sends = false;
  bool IsRaw = false; ///< Value holds a Raw, whatever the channel's type.
  Goroutine *Owner = nullptr;
  Waiter *Previous = nullptr, *Next = nullptr;

  /// The bytes that a sender offers.
  const char *sent() const;
};

struct Channel {
  char *Buffer;
  const Layout *Elem;
  int64_t Length, Capacity, Head;
  bool Closed, OfTimer;
  /// Receivers, then senders.
  struct Queue {
    Waiter *First, *Last;
  } Waiting[2];

  /// The place of a value in the buffer, counted from the oldest.
  char *slot(int64_t Index) const {
    uint64_t At = uint64_t(Head) + Index;
    return Buffer + (At < uint64_t(Capacity) ? At : At - Capacity) * Elem->Size;
  }
};

struct Deferred {
  Closure *Callee;
  Deferred *Next;
};

struct DeferScope {
  DeferScope *Outer;
  Deferred *Calls;
  uint64_t Frame; ///< From the bottom of the stack.
  const Instr *Resume;
};

/// A panic or a Goexit that has not ended.
struct Panic {
  Interface Value;
  /// For a run-time error, what makes the value from Text.
  std::optional<Hook> Maker;
  std::string Text;
  bool IsGoexit = false, Recovered = false;
  uint64_t Frame = 0; ///< Of the routine that runs deferred calls for it.
};

struct Timer {
  Closure *Action;
  Channel *Target;
  Clock *On;
  int64_t When, Period;
  uint64_t Serial; ///< Zero unless it is pending.
};

/// The program's clock, or one of package synctest's.
struct Clock {
  /// A timer, or a goroutine that sleeps.
  struct Alarm {
    Timer *Of;
    Goroutine *Sleeper;
  };
  /// By deadline, and then in the order in which they were set.
  std::map<std::pair<int64_t, uint64_t>, Alarm> Alarms;
  /// The time for which all waited. On the program's clock, steps count too.
  int64_t Idled = 0;
};

struct WeakPointer {
  char *Target;
  Closure *Cleanup;
};

struct Finalizer {
  Interface Object;
  Closure *Action;
  const ir::Type *Signature;
};

struct Frame {
  char *Base;
  const Instr *At;
};

struct Goroutine {
  uint64_t Id = 0; ///< Zero for one that runs the action of a timer.
  enum Phase { Ended, Runnable, Running, Parked } State = Ended;
  /// It was pre-empted at the start of an instruction, which has been counted.
  bool Retries = false;
  /// It has a panic that has yet to start.
  bool Faulted = false;
  /// It is describing the panic that ends the program.
  bool Dying = false;
  char *Stack = nullptr, *StackEnd = nullptr;
  /// The top frame, with the instruction at which it stopped.
  Frame Top = {};
  const Instr *Next = nullptr;
  Clock *Time = nullptr;
  DeferScope *Scopes = nullptr;
  std::vector<Panic> Panics;
  SmallVector<Waiter, 1> Waiters;
  int64_t *Chosen = nullptr; ///< Where a `select` that waits learns its case.
  String Reason;             ///< Why it is parked.
  const Instr *CreatedAt = nullptr;
  uint64_t Creator = 0;

  /// Before it starts: where the argument of its function goes.
  char *argument() const { return Stack + 2 * FirstParam; }
};

/// Why a run ended badly.
struct Failure {
  struct Part {
    uint64_t GoroutineId;
    std::string What;
    const Instr *CreatedAt;
    std::vector<const Instr *> Stack;
  };
  StringRef Kind;
  std::string Message;
  std::vector<Part> Parts;
};

/// A debugger's side of a machine. It stands in for the host, so that a run can
/// be repeated.
class Monitor {
public:
  /// Asked before an instruction, at `StopAt` or a trap.
  virtual bool stopsHere() = 0;
  virtual void changedState(const Goroutine &Of) = 0;
  virtual void collected(uint64_t FreedBytes) = 0;
  virtual void output(int Descriptor, StringRef Bytes) = 0;
  virtual StringRef input() const = 0;
  /// Random bytes, which are the same whenever they are asked for.
  virtual StringRef entropy(uint64_t Offset, uint64_t Size) = 0;

  uint64_t StopAt = 0;
  /// An instruction is a trap if its entry has a bit of the mask.
  std::vector<uint8_t> Traps;
  uint8_t TrapMask = 0;

protected:
  ~Monitor() = default;
};

/// The part of a machine that a snapshot saves by plain copying.
class MachineState {
public:
  /// The goroutine that is running.
  Goroutine *G = nullptr;
  uint64_t NumGoroutines = 0, LastId = 0, Collections = 0;
  std::map<const char *, Finalizer> Finalizers;
  /// The function, file and line of each frame that the library made up.
  std::vector<std::tuple<std::string, std::string, int64_t>> MadeFrames;
  std::optional<int> ExitStatus;

  std::optional<Failure> Failed;
  /// These count only for a monitor.
  uint64_t Executed = 0, InputTaken = 0, EntropyTaken = 0;

protected:
  uint64_t RandomState = 0;

  std::vector<const char *> Pinned;
  std::vector<char *> Mirrors;
  std::map<char *, WeakPointer *> WeakPointers;
  std::vector<WeakPointer *> Cleanups;
  uint64_t UntilCollection = 0;

  /// Steps counts the fuel handed out, so Steps - Fuel have been taken.
  int64_t Fuel = 0, Steps = 0;
  bool SliceIsOver = true;
  int64_t OverdueSince = 0; ///< The step at which it ended.
  std::vector<Goroutine *> Spare;
  std::deque<Goroutine *> RunQueue;
  Goroutine *RunNext = nullptr, *Paused = nullptr;
  uint64_t LastSerial = 0;
  std::vector<Goroutine *> Idlers;
};

class Machine : public MachineState {
public:
  Machine(Program &P, const RunOptions &Options, Monitor *Watcher = nullptr);
  ~Machine();
  /// Runs until the program ends or the monitor stops it.
  void run();

  Program &P;
  const RunOptions &Options;
  Monitor *const Watcher;
  /// A native has parked G, made it panic or changed its top frame.
  bool Interrupted = false;

  /// For a native: where its results go, and the type that it works on.
  char *out() const { return G->Top.Base + G->Top.At->A; }
  const Layout &subject() const { return *P.Layouts[G->Top.At->C]; }

  //--- Process: Machine.cpp --------------------------------------------------

  /// Returns the count or a negated errno.
  int64_t writeTo(int Descriptor, StringRef Bytes);
  [[noreturn]] void exit(int Status);
  /// Reports an error that cannot be recovered.
  [[noreturn]] void fatal(const Twine &Text);
  uint64_t random();
  uint64_t randomBelow(uint32_t Limit) {
    return (random() >> 32) * Limit >> 32;
  }
  char *staticData(int32_t Offset) const { return Statics + Offset; }
  Closure *staticClosure(int32_t Offset) const {
    return reinterpret_cast<Closure *>(Statics + Offset);
  }

  /// Null unless races are looked for.
  std::unique_ptr<RaceDetector> Races;
  /// Tells the race detector what a native touches.
  void touch(const void *Start, uint64_t Size, bool Writes) {
    if (Races)
      checkAccess(Start, Size, Writes);
  }

  /// What the program opened, to close when it ends.
  std::set<int> OpenFiles;

  //--- Memory: Collector.cpp -------------------------------------------------

  /// Returns zeroed memory, which stays until the current instruction ends even
  /// if nothing refers to it. This may collect.
  char *allocate(const Layout &Type, uint64_t Count = 1);
  template <typename T> T *allocate(const Layout *Type) {
    return reinterpret_cast<T *>(allocate(*Type));
  }
  /// Keeps what a value refers to in the same way.
  void pin(const Layout &Type, const char *Value);
  String makeString(StringRef Bytes);
  /// A Raw with a copy of the value.
  Raw toRaw(const Layout &Type, const char *Value);
  Raw zeroRaw(const Layout &Type);
  void collect();
  void forEachRoot(function_ref<void(const void *)> Visit) const;
  /// Marks all that a pointer leads to.
  void markFrom(const void *Root);
  WeakPointer *weakPointerTo(char *Target);
  WeakPointer *addCleanup(char *Target, Closure *Action);
  /// The variable that reflect keeps for a type.
  char *&mirror(const Layout &Type);

  Heap Memory;
  /// The layouts of the machine's records in the heap.
  const Layout *TwoPointers, *FourWords, *SliceRecord, *FuncRecord, *TextRecord,
      *MapRecord, *ChannelRecord, *TimerRecord;
  DenseMap<std::pair<const Layout *, const Layout *>, bool> Implementing;

  //--- Goroutines and time: Scheduler.cpp ------------------------------------

  /// Makes a goroutine that nothing has scheduled yet.
  Goroutine *start(Closure *Callee, bool Numbered = true);
  void end();
  void park(StringRef Reason);
  /// Makes a goroutine the next to run, or the last.
  void ready(Goroutine *Other, bool Next = true);
  void yield();
  /// Makes sure that the stack has room above the top frame's base.
  void reserveStack(uint64_t Bytes);
  /// Counts steps for an operation that loops use to wait.
  void spend(int64_t Count) { Fuel -= std::min(Fuel, Count); }
  bool isFake(const Clock &C) const { return &C != &Clocks.front(); }
  int64_t now(const Clock &C) const {
    return C.Idled + (isFake(C) ? 0 : 1 + Steps - Fuel);
  }
  /// Moves a clock to its first alarm that can wake a goroutine, if it has one.
  bool advance(Clock &C);
  /// Parks the goroutine until no other can run.
  void waitUntilIdle();
  int64_t countUsers(const Clock &C) const;
  void sleep(int64_t Duration);
  void startTimer(Timer *T, int64_t Delay);
  bool stopTimer(Timer *T);
  /// Pauses the running goroutine for the timers that are due, and no one else.
  void fireTimersNow();

  std::deque<Clock> Clocks{1};
  std::deque<Goroutine> Goroutines;
  int64_t StartTime = 0; ///< In nanoseconds since 1970.

  /// Sets or, given null, removes the function that a signal starts.
  void handleSignal(int Number, Closure *Handler);

  /// If a read would block, parks G, which then runs the same native again.
  bool waitsToRead(int Descriptor);

  //--- Panics and stacks: Panic.cpp, Traceback.cpp ---------------------------

  /// The caller returns at once, and the panic then starts.
  void raise(Panic Raised, Goroutine *In = nullptr);
  void fault(const Twine &Text, Hook Maker = Hook::RuntimeError);
  void faultOnNil();
  /// Returns false at the bottom of the stack.
  bool toCaller(Frame &F) const;
  std::string traceback(const Goroutine &Of) const;
  /// Whether traces show a frame that is at this instruction.
  bool isShown(const Instr *At) const;
  void printFrame(raw_ostream &OS, const Instr *At, StringRef Suffix) const;
  /// Names the package variable at an address, or else gives the address.
  std::string describeAddress(const void *Address) const;
  Failure::Part blame(const Goroutine &Of, StringRef What) const;

  //--- Routines --------------------------------------------------------------

  template <typename T> T &slot(Reg R) const {
    return *reinterpret_cast<T *>(G->Top.Base + R);
  }
  /// Goes on somewhere else once the native returns.
  void continueAt(char *Base, const Instr *Next);
  /// Pops the top frame, and returns where its results go.
  char *popFrame();

private:
  void interpret();
  void schedule();
  void setState(Goroutine *Of, Goroutine::Phase State) {
    Of->State = State;
    if (Watcher)
      Watcher->changedState(*Of);
  }
  void checkAccess(const void *Start, uint64_t Size, bool Writes);
  /// The rest of `allocate`, when no block is at hand.
  char *makeRoom(unsigned Order, uint32_t Kind);
  /// What the last collection kept, and the stacks.
  uint64_t markedBytes() const;
  void visitStack(const Goroutine &Of,
                  function_ref<void(const void *)> Visit) const;
  void settleWeakPointers();
  void settleFinalizers();
  void settleCleanups();
  /// Schedules a call that follows the death of an object.
  Goroutine *startAfterCollection(Closure *Action);

  void setFuel(int64_t Count);
  void startSlice();
  void refuel();
  /// Whether G can be pre-empted. Adds the frames that it took to tell.
  bool isDivisible(int64_t &NumFrames) const;
  Goroutine *pick();
  bool isDue(const Clock &C) const;
  Goroutine *fireTimer(Clock &C);
  bool hasSignal() const;
  Goroutine *takeSignal();
  void awaitSignal();
  void wakeReaders(int Milliseconds);
  /// Lets real time pass, up to the next alarm.
  void awaitInput();
  [[noreturn]] void reportDeadlock();
  void beginUnwinding();

  const NativeInfo *const Natives;
  char *Statics;
  std::jmp_buf Exit;
  bool Stopped = false; ///< By the monitor.
  std::vector<Heap::Block> Grey;
  std::map<int, Closure *> SignalHandlers;
  std::vector<std::pair<Goroutine *, int>> Readers;
};

} // namespace goscript::vm

#endif
