//===- Machine.cpp - Starting and ending a run ----------------------------===//

#include "Natives.h"
#include "Races.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemAlloc.h"
#include <chrono>
#include <unistd.h>

using namespace goscript;
using namespace goscript::vm;

ArrayRef<NativeInfo> vm::allNatives() {
  static const NativeList List = [] {
    NativeList Add;
    for (auto *AddSome :
         {addValueNatives, addSliceNatives, addMapNatives, addChannelNatives,
          addPanicNatives, addRuntimeNatives, addTypeNatives, addReflectNatives,
          addLibraryNatives, addWordNatives, addSha256Natives, addRunNatives,
          addHostNatives})
      AddSome(Add);
    return Add;
  }();
  return List.Items;
}

std::optional<uint16_t> vm::findNative(StringRef Name) {
  static const llvm::StringMap<uint16_t> Indices = [] {
    llvm::StringMap<uint16_t> ByName;
    for (const NativeInfo &Native : allNatives())
      ByName[Native.Name] = &Native - allNatives().data();
    return ByName;
  }();
  auto It = Indices.find(Name);
  return It == Indices.end() ? std::nullopt : std::optional(It->second);
}

static uint64_t heapLimit(const RunOptions &Options) {
#ifdef __EMSCRIPTEN__
  // Addresses are few, and the compiler and the snapshots need some.
  constexpr uint64_t Most = 256 << 20;
  return Options.HeapSize ? std::min(Options.HeapSize, Most) : Most;
#else
  return Options.HeapSize
             ? Options.HeapSize
             : uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
#endif
}

Machine::Machine(Program &P, const RunOptions &Options, Monitor *Watcher)
    : P(P), Options(Options), Watcher(Watcher), Memory(heapLimit(Options)),
      TwoPointers(P.Layouts.record("pp")), FourWords(P.Layouts.record("pp--")),
      SliceRecord(P.Layouts.record("p--")),
      FuncRecord(P.Layouts.record("--ppp", "closure")),
      TextRecord(P.Layouts.record("-", "bytes")),
      MapRecord(P.Layouts.record("-pp-----")),
      ChannelRecord(P.Layouts.record("p---------")),
      TimerRecord(P.Layouts.record("pp----", "timer")),
      Natives((Watcher ? isolatedNatives() : allNatives()).data()),
      Statics(static_cast<char *>(llvm::safe_calloc(P.StaticSize, 1))) {
  UntilCollection = Options.CollectEvery;
  for (const Program::Constant &C : P.Constants)
    moveBytes(Statics + C.Offset, C.Bytes.data(), C.Bytes.size());
  for (const Program::StaticClosure &C : P.Closures)
    staticClosure(C.Offset)->Entry = P.entry(C.Func);

  // A seed fixes the date as well, at the start of 2010.
  using namespace std::chrono;
  StartTime = Options.Seed
                  ? 1262304000'000000000
                  : nanoseconds(system_clock::now().time_since_epoch()).count();
  RandomState = Options.Seed.value_or(StartTime);
  if (Options.DetectRaces)
    Races = std::make_unique<RaceDetector>(*this);
}

Machine::~Machine() {
  for (Goroutine &Each : Goroutines)
    std::free(Each.Stack);
  std::free(Statics);
  while (!SignalHandlers.empty())
    handleSignal(SignalHandlers.begin()->first, nullptr);
  for (int Descriptor : OpenFiles)
    close(Descriptor);
}

void Machine::checkAccess(const void *Start, uint64_t Size, bool Writes) {
  Races->access(Start, Size, Writes);
}

uint64_t Machine::random() {
  // SplitMix64.
  uint64_t X = RandomState += 0x9e3779b97f4a7c15;
  X = (X ^ X >> 30) * 0xbf58476d1ce4e5b9;
  X = (X ^ X >> 27) * 0x94d049bb133111eb;
  return X ^ X >> 31;
}

int64_t Machine::writeTo(int Descriptor, StringRef Bytes) {
  if (Watcher) {
    if (Descriptor != 1 && Descriptor != 2)
      return -goerrno::BadDescriptor;
    Watcher->output(Descriptor, Bytes);
    return Bytes.size();
  }
  if (Options.Transcript && (Descriptor == 1 || Descriptor == 2)) {
    *Options.Transcript += Bytes;
    return Bytes.size();
  }
  for (StringRef Left = Bytes; !Left.empty();) {
    ssize_t Count = llvm::sys::RetryAfterSignal(-1, ::write, Descriptor,
                                                Left.data(), Left.size());
    if (Count < 0)
      return Left.size() == Bytes.size() ? -errno : Bytes.size() - Left.size();
    Left = Left.drop_front(Count);
  }
  return Bytes.size();
}

void Machine::exit(int Status) {
  ExitStatus = Status;
  std::longjmp(Exit, 1);
}

void Machine::fatal(const Twine &Text) {
  writeTo(2, ("fatal error: " + Text + "\n").str());
  Failed = {"fatal", Text.str(), {}};
  if (G && G->State != Goroutine::Ended) {
    writeTo(2, "\n" + traceback(*G));
    Failed->Parts.push_back(blame(*G, "running"));
  }
  exit(2);
}

void Machine::schedule() {
  if (!LastId)
    ready(start(staticClosure(P.Main)));
  for (;; G = nullptr) {
    if (!G)
      setState(G = pick(), Goroutine::Running);
    do {
      if (G->Faulted)
        beginUnwinding();
      Interrupted = false;
      interpret();
      if (std::exchange(Stopped, false))
        return;
    } while (G->State == Goroutine::Running);
  }
}

void Machine::run() {
  if (ExitStatus)
    return;
  if (!setjmp(Exit))
    schedule();
}

int vm::run(Program &P, const RunOptions &Options) {
  Machine M(P, Options);
  M.run();
  return M.ExitStatus.value_or(0);
}
