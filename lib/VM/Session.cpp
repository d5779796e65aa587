//===- Session.cpp - Moving along a run -----------------------------------===//

#include "Inspection.h"
#include "Snapshot.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MathExtras.h"

using namespace goscript;
using namespace goscript::vm;
using view::StopReason;

namespace {

/// Every other snapshot is dropped when there are more, or they are larger.
constexpr uint64_t MaxSnapshots = 64, MaxSnapshotBytes = 192 << 20;
constexpr uint64_t FirstSnapshotGap = 50000;
/// A budget ends early once this much output waits. A write costs some extra.
constexpr uint64_t MaxWaitingOutput = 64 << 10, BytesPerWrite = 32;

/// The kinds of instruction before which a movement may stop.
enum Trap : uint8_t { AnyCode = 1, UserCode = 2, LineStart = 4, Marked = 8 };

/// The latest items of a list that only a snapshot shortens.
template <typename T> class Log {
public:
  void add(T Item) {
    if (Items.size() == 1 << 16) {
      Items.pop_front();
      ++Dropped;
    }
    Items.push_back(std::move(Item));
  }
  uint64_t count() const { return Dropped + Items.size(); }
  void truncate(uint64_t Count) {
    Dropped = std::min(Dropped, Count);
    Items.resize(Count - Dropped);
  }

  std::deque<T> Items;

private:
  uint64_t Dropped = 0;
};

struct StateChange {
  uint64_t At, Goroutine;
  std::optional<view::Activity> State; ///< None once it has ended.
  std::string Reason;
  const Instr *Where;
};

struct Checkpoint {
  uint64_t At, Bytes, NumChanges, NumCollections;
  Snapshot State;
};

/// A movement, with what it needs to know of where it began.
struct Goal {
  Motion Kind = Motion::Continue;
  std::optional<uint64_t> Within;
  uint64_t From = 0, FromGoroutine = 0;
  /// Of the frame, in bytes from the bottom of its stack.
  uint64_t Depth = UINT64_MAX;
};

class MachineSession final : public Session, private Monitor {
public:
  MachineSession(Program &P, RunOptions Given, std::string Input)
      : P(P), Options(std::move(Given)), Input(std::move(Input)),
        M(P, Options, this) {
    setBreakpoints({});
    runTo(0);
  }

  void setBreakpoints(ArrayRef<Breakpoint> All) override {
    Traps.clear();
    for (const Instr &I : P.Code)
      Traps.push_back(M.isShown(&I) && !P.function(&I).Standard
                          ? AnyCode | UserCode
                          : AnyCode);
    std::set<std::pair<StringRef, unsigned>> Lines;
    for (const Breakpoint &Each : All)
      Lines.emplace(Each.File, resolve(P, Each).Line);
    for (auto [At, Loc] : P.LineStarts) {
      Position Pos = P.Sources.getPosition(Loc);
      Traps[At] |=
          Lines.contains({Pos.File, Pos.Line}) ? LineStart | Marked : LineStart;
    }
  }

  void forward(Movement How, uint64_t Budget) override {
    aim(How);
    resume(Budget);
  }

  void resume(uint64_t Budget) override {
    Reason = StopReason::Budget;
    runTo(llvm::SaturatingAdd(M.Executed, Budget), [&] {
      if (M.Executed == Aim.From || !arrives(/*Forwards=*/true))
        return false;
      Reason = reasonHere();
      return true;
    });
    if (Reason != StopReason::Budget)
      aim({});
  }

  void back(Movement How) override {
    aim(How);
    // Search the stretch after each snapshot, from the latest.
    std::optional<uint64_t> Found;
    for (uint64_t End = M.Executed; End && !Found;) {
      rewind(End - 1);
      uint64_t Start = M.Executed;
      runTo(End - 1, [&] {
        if (arrives(/*Forwards=*/false))
          Found = M.Executed;
        return false;
      });
      End = Start;
    }
    seek(Found.value_or(0));
    Reason = reasonHere();
  }

  void seek(uint64_t To) override {
    if (To < M.Executed)
      rewind(To);
    runTo(std::min(To, Furthest));
    Reason = StopReason::Step;
    aim({});
  }

  view::Status takeStatus() override {
    view::Status Now = {M.ExitStatus ? StopReason::Exit
                        : M.Executed ? Reason
                                     : StopReason::Start,
                        M.Executed,
                        Furthest,
                        uint64_t(M.now(M.Clocks.front())),
                        M.Collections,
                        {},
                        {},
                        std::exchange(Waiting, {}),
                        M.ExitStatus,
                        {}};
    WaitingBytes = 0;
    if (M.G) {
      Now.Goroutine = M.G->Id;
      Now.Location = locate(P, userFrame(M, *M.G).At);
    }
    if (M.Failed)
      Now.Failure = describe(*M.Failed);
    return Now;
  }

  view::Timeline timeline(uint64_t Count) const override {
    // Spans are listed as they end, so those that last until now are kept.
    std::vector<std::pair<const StateChange *, uint64_t>> Spans;
    std::map<uint64_t, const StateChange *> Open;
    for (const StateChange &Next : Changes.Items) {
      const StateChange *Last = std::exchange(Open[Next.Goroutine], &Next);
      if (Last && Last->At < Next.At)
        Spans.emplace_back(Last, Next.At);
      if (!Next.State)
        Open.erase(Next.Goroutine);
    }
    for (auto [Id, Last] : Open)
      Spans.emplace_back(Last, M.Executed);

    view::Timeline Shown;
    for (auto [From, To] : ArrayRef(Spans).take_back(Count))
      Shown.Spans.push_back({From->Goroutine,
                             From->State.value_or(view::Activity()), From->At,
                             To, From->Reason, locate(P, From->Where)});
    std::ranges::stable_sort(Shown.Spans, {}, &view::Span::From);
    const auto &All = Collections.Items;
    Shown.Collections.assign(All.end() - std::min<uint64_t>(Count, All.size()),
                             All.end());
    return Shown;
  }

  Inspector &inspector() override {
    if (!Reader)
      Reader = makeInspector(M);
    return *Reader;
  }

private:
  //--- Moving ----------------------------------------------------------------

  void aim(Movement How) {
    Aim = {How.Kind, How.Goroutine, M.Executed, M.G ? M.G->Id : 0};
    if (How.Kind != Motion::Over && How.Kind != Motion::Out)
      return;
    const Goroutine *Of =
        How.Goroutine ? findGoroutine(M, *How.Goroutine) : M.G;
    Aim.Within = Of ? std::optional(Of->Id) : std::nullopt;
    if (const char *Base = Of ? userFrame(M, *Of).Base : nullptr)
      Aim.Depth = Base - Of->Stack;
  }

  uint8_t trapsForAim() const {
    switch (Aim.Kind) {
    case Motion::Instruction:
      return AnyCode;
    case Motion::Over:
    case Motion::Out:
      return UserCode | LineStart;
    case Motion::Into:
    case Motion::Switch:
      return LineStart;
    case Motion::Collection:
    case Motion::Continue:
      return Marked;
    }
    llvm_unreachable("covered switch");
  }

  uint8_t trapsHere() const { return Traps[M.G->Top.At - P.Code.data()]; }

  StopReason reasonHere() const {
    return trapsHere() & Marked ? StopReason::Breakpoint : StopReason::Step;
  }

  bool arrives(bool Forwards) const {
    uint8_t Here = trapsHere();
    if (Here & Marked)
      return true;
    if (Aim.Kind == Motion::Collection)
      return !Collections.Items.empty() &&
             Collections.Items.back().At == M.Executed;
    if (Aim.Kind == Motion::Continue)
      return false;
    // Going back past a goroutine's start leads to the line that started it.
    if (Aim.Within && M.G->Id != *Aim.Within)
      return !Forwards && M.LastId < *Aim.Within && Here & LineStart;
    if (Aim.Kind == Motion::Instruction)
      return true;
    if (Aim.Kind == Motion::Switch && M.G->Id == Aim.FromGoroutine)
      return false;
    uint64_t Depth = M.G->Top.Base - M.G->Stack;
    if (Depth < Aim.Depth && Aim.Depth != UINT64_MAX)
      return Here & (Forwards ? UserCode | LineStart : LineStart);
    return Here & LineStart &&
           (Depth < Aim.Depth ||
            (Depth == Aim.Depth && Aim.Kind == Motion::Over));
  }

  /// Stops early where \p Stops says, which it is asked at the aim's traps.
  void runTo(uint64_t To, function_ref<bool()> Stops = {}) {
    Reader.reset();
    Until = To;
    Wanted = Stops;
    TrapMask = Stops ? trapsForAim() : 0;
    StopAt = 0;
    M.run();
    Furthest = std::max(Furthest, M.Executed);
    if (M.ExitStatus)
      for (bool IsError : {false, true})
        addOutput(IsError, std::exchange(Unfinished[IsError], ""));
  }

  //--- Snapshots -------------------------------------------------------------

  void takeSnapshot() {
    uint64_t Bytes = Snapshot::sizeFor(M);
    // Copying then takes a small share of the time.
    NextSnapshot = M.Executed + std::max(SnapshotGap, Bytes);
    if (!Checkpoints.empty() && Bytes > MaxSnapshotBytes / 4)
      return;
    Checkpoints.push_back(std::make_unique<Checkpoint>(
        M.Executed, Bytes, Changes.count(), Collections.count(), Snapshot(M)));
    uint64_t Total = 0;
    for (const auto &Each : Checkpoints)
      Total += Each->Bytes;
    if (Checkpoints.size() <= MaxSnapshots && Total <= MaxSnapshotBytes)
      return;
    size_t Index = 0;
    std::erase_if(Checkpoints, [&](const auto &) { return Index++ % 2; });
    SnapshotGap = std::max(SnapshotGap, M.Executed / Checkpoints.size());
  }

  /// Goes back to the last snapshot that is not after a position.
  void rewind(uint64_t To) {
    while (Checkpoints.back()->At > To)
      Checkpoints.pop_back();
    const Checkpoint &Last = *Checkpoints.back();
    Last.State.restore(M);
    Changes.truncate(Last.NumChanges);
    Collections.truncate(Last.NumCollections);
    // Close snapshots make the steps back that are likely to follow quick.
    SnapshotGap = std::max(FirstSnapshotGap, (To - Last.At) / 8);
    NextSnapshot = Last.At + std::max(SnapshotGap, Last.Bytes);
  }

  //--- What the machine asks and tells ---------------------------------------

  bool stopsHere() override {
    if (M.Executed >= NextSnapshot)
      takeSnapshot();
    StopAt = std::min(Until, NextSnapshot);
    return (Wanted && Wanted()) || M.Executed >= Until;
  }

  void changedState(const Goroutine &Of) override {
    if (!Of.Id)
      return;
    StateChange Change = {M.Executed, Of.Id, activityOf(Of), "", nullptr};
    if (Of.State == Goroutine::Parked) {
      Change.Reason = Of.Reason.ref();
      Change.Where = userFrame(M, Of).At;
    } else if (Of.State == Goroutine::Ended) {
      Change.State.reset();
      // A step off the end of a goroutine stops at the next line of any.
      if (Aim.Within == Of.Id && M.Executed > Aim.From && Wanted) {
        Aim.Within.reset();
        Aim.Depth = UINT64_MAX;
      }
    }
    Changes.add(std::move(Change));
  }

  void collected(uint64_t FreedBytes) override {
    Collections.add({M.Executed, FreedBytes, M.Memory.survivors().Bytes});
    StopAt = 0;
  }

  void output(int Descriptor, StringRef Bytes) override {
    if (M.Executed <= Furthest)
      return;
    // Hold back the start of a character whose end is yet to come.
    bool IsError = Descriptor == 2;
    std::string Text = Unfinished[IsError] + Bytes.str();
    size_t Whole = Text.size();
    for (size_t Back = 1; Back <= std::min<size_t>(3, Text.size()); ++Back)
      if (llvm::getNumBytesForUTF8(Text[Text.size() - Back]) > Back)
        Whole = Text.size() - Back;
    Unfinished[IsError] = Text.substr(Whole);
    Text.resize(Whole);
    addOutput(IsError, std::move(Text));
    if (WaitingBytes >= MaxWaitingOutput)
      Until = StopAt = 0;
  }

  StringRef input() const override { return Input; }

  StringRef entropy(uint64_t Offset, uint64_t Size) override {
    if (size_t Had = Entropy.size(); Had < Offset + Size) {
      Entropy.resize(Offset + Size);
      fillWithEntropy(M, {&Entropy[Had], Entropy.size() - Had});
    }
    return StringRef(Entropy).substr(Offset, Size);
  }

  void addOutput(bool IsError, std::string Text) {
    if (Text.empty())
      return;
    WaitingBytes += Text.size() + BytesPerWrite;
    Waiting.push_back({IsError, std::move(Text), M.Executed});
  }

  view::Report describe(const Failure &Failed) const {
    view::Report Shown = {Failed.Kind, Failed.Message, {}};
    for (const Failure::Part &Each :
         ArrayRef(Failed.Parts).take_front(Page().Count)) {
      view::Report::Part Part = {
          Each.GoroutineId, Each.What, {}, locate(P, Each.CreatedAt), {}};
      for (const Instr *At : Each.Stack) {
        Part.Stack.push_back(stackEntry(P, At));
        if (!Part.Location.isValid() && !Part.Stack.back().Library)
          Part.Location = Part.Stack.back().Location;
      }
      Shown.Parts.push_back(std::move(Part));
    }
    return Shown;
  }

  Program &P;
  const RunOptions Options;
  std::string Input, Entropy;
  Machine M;
  std::unique_ptr<Inspector> Reader;

  Goal Aim;
  StopReason Reason = StopReason::Start;
  uint64_t Until = 0, Furthest = 0;
  function_ref<bool()> Wanted;

  std::vector<std::unique_ptr<Checkpoint>> Checkpoints;
  uint64_t NextSnapshot = 0, SnapshotGap = FirstSnapshotGap;
  Log<StateChange> Changes;
  Log<view::Collection> Collections;

  std::vector<view::Output> Waiting;
  uint64_t WaitingBytes = 0;
  std::string Unfinished[2];
};

} // namespace

std::unique_ptr<Session> Session::start(Program &P, RunOptions Options,
                                        std::string Input) {
  assert(P.ForInspection && "the program has no lines or variables");
  return std::make_unique<MachineSession>(P, std::move(Options),
                                          std::move(Input));
}

Position Session::resolve(const Program &P, const Breakpoint &Wanted) {
  Position Best;
  for (auto [At, Loc] : P.LineStarts)
    if (Position Pos = P.Sources.getPosition(Loc);
        Pos.File == Wanted.File && Pos.Line >= Wanted.Line &&
        (!Best.isValid() ||
         std::pair(Pos.Line, Pos.Column) < std::pair(Best.Line, Best.Column)))
      Best = Pos;
  return Best;
}
