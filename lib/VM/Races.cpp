//===- Races.cpp - Finds data races by happens-before ---------------------===//

#include "Races.h"

using namespace goscript;
using namespace goscript::vm;

/// The status with which Go's own detector ends a program.
constexpr int RaceStatus = 66;
constexpr size_t MaxFramesKept = 16;

void RaceDetector::join(Clock &Into, const Clock &From) {
  for (auto [Thread, Epoch] : From) {
    uint64_t &Known = Into[Thread];
    Known = std::max(Known, Epoch);
  }
}

void RaceDetector::started(const Goroutine *New, const Goroutine *Parent) {
  uint32_t Id = NumThreads++;
  Threads[New] = {Id, {{Id, 1}}};
  if (Parent)
    order(Parent, New);
}

void RaceDetector::order(const Goroutine *From, const Goroutine *To) {
  Thread &Source = Threads[From];
  join(Threads[To].Seen, Source.Seen);
  ++Source.Seen[Source.Id];
}

void RaceDetector::release(const Goroutine *By, Key Object) {
  Thread &Source = Threads[By];
  join(Released[Object], Source.Seen);
  ++Source.Seen[Source.Id];
}

void RaceDetector::acquire(const Goroutine *By, Key Object) {
  if (auto It = Released.find(Object); It != Released.end())
    join(Threads[By].Seen, It->second);
}

void RaceDetector::forgetGarbage() {
  for (auto It = History.begin(); It != History.end(); ++It)
    if (M.Memory.isGarbage(It->first))
      History.erase(It);
  for (auto It = Released.begin(); It != Released.end(); ++It)
    if (M.Memory.isGarbage(It->first.first))
      Released.erase(It);
}

RaceDetector::Access RaceDetector::describe(uint8_t Bytes, bool Writes) {
  Thread &Me = Threads[M.G];
  Access Now = {Me.Id,   Bytes,          Writes, Me.Seen[Me.Id],
                M.G->Id, M.G->CreatedAt, {}};
  Frame F = M.G->Top;
  do
    if (M.isShown(F.At))
      Now.Stack.push_back(F.At);
  while (Now.Stack.size() < MaxFramesKept && M.toCaller(F));
  return Now;
}

void RaceDetector::report(const char *Word, const Access &Now,
                          const Access &Earlier) {
  {
    std::string Text = "WARNING: DATA RACE\n";
    llvm::raw_string_ostream OS(Text);
    const void *Address =
        Word + std::countr_zero(uint8_t(Now.Bytes & Earlier.Bytes));
    M.Failed = {"race", "data race on " + M.describeAddress(Address), {}};
    for (const Access *Each : {&Now, &Earlier}) {
      M.Failed->Parts.push_back({Each->GoroutineId,
                                 std::string(Each == &Now ? "" : "previous ") +
                                     (Each->Writes ? "write" : "read"),
                                 Each->CreatedAt,
                                 {Each->Stack.begin(), Each->Stack.end()}});
      if (Each == &Now)
        OS << (Each->Writes ? "Write" : "Read") << " of "
           << M.describeAddress(Address);
      else
        OS << "Previous " << (Each->Writes ? "write" : "read");
      OS << " by goroutine " << Each->GoroutineId << ":\n";
      for (const Instr *At : Each->Stack)
        M.printFrame(OS, At, "(...)");
      if (Each->CreatedAt)
        M.printFrame(OS << "created by ", Each->CreatedAt, "");
      OS << '\n';
    }
    if (M.Options.Seed)
      OS << "Found with --seed " << *M.Options.Seed << '\n';
    M.writeTo(2, Text);
  }
  M.exit(RaceStatus);
}

void RaceDetector::accessWord(const char *Word, uint8_t Bytes, bool Writes) {
  const Thread &Me = Threads[M.G];
  std::vector<Access> &Earlier = History[Word];
  bool IsKnown = false;
  std::erase_if(Earlier, [&](Access &Old) {
    if (!(Old.Bytes & Bytes))
      return false;
    uint64_t Seen = Me.Seen.lookup(Old.Thread);
    if (Old.Epoch > Seen) {
      if (Writes || Old.Writes)
        report(Word, describe(Bytes, Writes), Old);
      return false;
    }
    if (Old.Thread == Me.Id && Old.Epoch == Seen && Old.Writes >= Writes &&
        !(Bytes & ~Old.Bytes)) {
      IsKnown = true;
      return false;
    }
    // Whatever would race with the old access also races with this one.
    if (Writes >= Old.Writes)
      Old.Bytes &= ~Bytes;
    return !Old.Bytes;
  });
  if (!IsKnown)
    Earlier.push_back(describe(Bytes, Writes));
}

void RaceDetector::access(const void *Start, uint64_t Size, bool Writes) {
  RaceRole Role = M.P.function(M.G->Top.At).Role;
  if (Role == RaceRole::Ignored || !Start || !Size)
    return;
  if (Role == RaceRole::Synchronizes)
    return Writes ? release(M.G, {Start, 0}) : acquire(M.G, {Start, 0});
  for (uintptr_t At = uintptr_t(Start), End = At + Size; At < End;) {
    uintptr_t Word = At & ~uintptr_t(7), Stop = std::min(Word + 8, End);
    accessWord(reinterpret_cast<const char *>(Word),
               (1 << (Stop - Word)) - (1 << (At - Word)), Writes);
    At = Stop;
  }
}

void RaceDetector::beforeInstruction() {
  auto [Base, I] = M.G->Top;
  auto Through = [&, Base = Base, I = I](uint64_t Size, bool Writes,
                                         int32_t Offset) {
    if (const char *Pointer = read<char *>(Base + I->B))
      access(Pointer + Offset, Size, Writes);
  };
  auto Element = [&, Base = Base, I = I](uint64_t Size, bool Writes) {
    vm::String S = read<vm::String>(Base + I->B);
    if (uint64_t Index = read<uint64_t>(Base + I->C); Index < uint64_t(S.Len))
      access(S.Data + Index * Size, Size, Writes);
  };
  auto From = [I = I](Opcode First) {
    return unsigned(I->Code) - unsigned(First);
  };

  if (unsigned N = From(Opcode::LoadI8); N <= 5)
    Through(1 << N / 2, false, I->C);
  else if (N = From(Opcode::Load); N <= 2)
    Through(8 + 8 * N, false, I->C);
  else if (N = From(Opcode::Store1); N <= 2)
    Through(1 << N, true, I->C);
  else if (N = From(Opcode::Store); N <= 2)
    Through(8 + 8 * N, true, I->C);
  else if (I->Code == Opcode::LoadBytes || I->Code == Opcode::StoreBytes)
    Through(I->C, I->Code == Opcode::StoreBytes, 0);
  else if (N = From(Opcode::LoadGlobal); N <= 1)
    access(M.staticData(I->B), N ? 24 : 8, false);
  else if (I->Code == Opcode::StoreGlobal)
    access(M.staticData(I->B), 8, true);
  else if (N = From(Opcode::IndexU8); N <= 3)
    Element(N == 0 ? 1 : N == 3 ? 8 : 4, false);
  else if (N = From(Opcode::SetIndex1); N <= 2)
    Element(N == 0 ? 1 : 4 * N, true);
  else if (I->Code == Opcode::Append)
    if (Slice S = read<Slice>(Base + I->B); S.Len < S.Cap)
      access(S.Data + S.Len * I->X, I->X, true);
}
