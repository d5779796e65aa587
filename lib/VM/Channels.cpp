//===- Channels.cpp - Channels and select ---------------------------------===//

#include "Natives.h"
#include "Races.h"
#include <numeric>

using namespace goscript;
using namespace goscript::vm;

namespace {

static_assert(sizeof(Channel) == 80, "Machine::ChannelRecord describes it");

/// What a poll that finds nothing costs, so that waiting by polling ends soon.
constexpr int64_t PollCost = 1000;

/// A case of reflect.Select.
struct RawCase {
  Channel *On;
  Raw Value;
  int64_t Sends, Open;
};

Panic sendOnClosed() {
  return {{}, Hook::PlainError, "send on closed channel"};
}

Channel *makeChannel(Machine &M, const Layout &Elem, int64_t Capacity) {
  if (Capacity < 0 ||
      (Elem.Size && uint64_t(Capacity) >= MaxAllocation / Elem.Size)) {
    M.fault("makechan: size out of range", Hook::PlainError);
    return nullptr;
  }
  auto *C = M.allocate<Channel>(M.ChannelRecord);
  C->Elem = &Elem;
  C->Capacity = Capacity;
  C->Buffer = M.allocate(Elem, Capacity);
  return C;
}

/// Tells the race detector that a goroutine uses a slot of the buffer. It
/// follows the slot's last user, as Go's memory model says.
void noteSlot(Machine &M, const Goroutine *By, const Channel &C,
              int64_t Index) {
  if (!M.Races)
    return;
  RaceDetector::Key Slot = {&C, (uint64_t(C.Head) + Index) % C.Capacity};
  M.Races->acquire(By, Slot);
  M.Races->release(By, Slot);
}

/// The same for a value that goes straight from one goroutine to another.
void noteHandover(Machine &M, const Goroutine *Sender,
                  const Goroutine *Receiver, Channel &C) {
  if (!M.Races)
    return;
  if (!C.Capacity) {
    M.Races->order(Sender, Receiver);
    return M.Races->order(Receiver, Sender);
  }
  noteSlot(M, Sender, C, 0);
  noteSlot(M, Receiver, C, 0);
  C.Head = (C.Head + 1) % C.Capacity;
}

/// Stands for closing among the slots of a channel.
constexpr int64_t Closing = -1;

/// Gives a receiver a value, or tells it that the channel is closed.
void deliver(Machine &M, const Waiter &Receiver, const char *Value) {
  const Layout &Elem = *Receiver.On->Elem;
  if (Receiver.IsRaw)
    write(Receiver.Value, Value ? M.toRaw(Elem, Value) : M.zeroRaw(Elem));
  else if (Value)
    Elem.load(Receiver.Value, Value);
  else
    std::memset(Receiver.Value, 0, Elem.registerSize());
  *Receiver.Open = Value != nullptr;
}

/// Takes the waiter's goroutine out of every queue, and lets it run.
void wake(Machine &M, Waiter &Chosen) {
  Goroutine *Owner = Chosen.Owner;
  if (Owner->Chosen)
    *Owner->Chosen = &Chosen - Owner->Waiters.data();
  for (Waiter &W : Owner->Waiters) {
    if (!W.On)
      continue;
    Channel::Queue &Queue = W.On->Waiting[W.Sends];
    (W.Previous ? W.Previous->Next : Queue.First) = W.Next;
    (W.Next ? W.Next->Previous : Queue.Last) = W.Previous;
  }
  Owner->Waiters.clear();
  M.ready(Owner);
}

bool trySend(Machine &M, const Waiter &Sender) {
  Channel &C = *Sender.On;
  if (C.Closed) {
    M.raise(sendOnClosed());
  } else if (Waiter *Receiver = C.Waiting[0].First) {
    noteHandover(M, M.G, Receiver->Owner, C);
    deliver(M, *Receiver, Sender.sent());
    wake(M, *Receiver);
  } else if (C.Length < C.Capacity) {
    noteSlot(M, M.G, C, C.Length);
    moveBytes(C.slot(C.Length++), Sender.sent(), C.Elem->Size);
  } else {
    return false;
  }
  return true;
}

bool tryReceive(Machine &M, const Waiter &Receiver) {
  Channel &C = *Receiver.On;
  Waiter *Sender = C.Waiting[1].First;
  if (C.Length) {
    char *Oldest = C.slot(0);
    noteSlot(M, M.G, C, 0);
    if (Sender)
      noteSlot(M, Sender->Owner, C, 0);
    deliver(M, Receiver, Oldest);
    C.Head = C.Head + 1 == C.Capacity ? 0 : C.Head + 1;
    // With a sender waiting the buffer is full, so this slot is now the last.
    if (Sender)
      moveBytes(Oldest, Sender->sent(), C.Elem->Size);
    else if (--C.Length, C.Elem->hasPointers())
      std::memset(Oldest, 0, C.Elem->Size);
  } else if (Sender) {
    noteHandover(M, Sender->Owner, M.G, C);
    deliver(M, Receiver, Sender->sent());
  } else if (C.Closed) {
    if (M.Races)
      M.Races->acquire(M.G, {&C, Closing});
    deliver(M, Receiver, nullptr);
  } else {
    return false;
  }
  if (Sender)
    wake(M, *Sender);
  return true;
}

bool tryCase(Machine &M, const Waiter &Case) {
  return Case.On && (Case.Sends ? trySend(M, Case) : tryReceive(M, Case));
}

void wait(Machine &M, ArrayRef<Waiter> Cases, int64_t *Chosen, StringRef Why) {
  M.G->Waiters.assign(Cases.begin(), Cases.end());
  M.G->Chosen = Chosen;
  for (Waiter &W : M.G->Waiters) {
    if (!W.On)
      continue;
    Channel::Queue &Queue = W.On->Waiting[W.Sends];
    W.Owner = M.G;
    W.Previous = std::exchange(Queue.Last, &W);
    (W.Previous ? W.Previous->Next : Queue.First) = &W;
  }
  M.park(Why);
}

/// Leaves the index of the case, or -1, in the native's first result.
void select(Machine &M, ArrayRef<Waiter> Cases, bool Blocks) {
  auto *Chosen = reinterpret_cast<int64_t *>(M.out());
  SmallVector<uint32_t, 8> Untried(Cases.size());
  std::iota(Untried.begin(), Untried.end(), 0);
  while (!Untried.empty()) {
    std::swap(Untried.back(), Untried[M.randomBelow(Untried.size())]);
    uint32_t Index = Untried.pop_back_val();
    if (tryCase(M, Cases[Index])) {
      *Chosen = Index;
      return;
    }
  }
  if (Blocks)
    return wait(M, Cases, Chosen,
                Cases.empty() ? "select (no cases)" : "select");
  *Chosen = -1;
  M.spend(PollCost);
}

void selectRaw(Machine &M, Slice List, bool Blocks) {
  SmallVector<Waiter, 4> Cases;
  for (RawCase *Case : List.as<RawCase *>())
    Cases.push_back({Case->On, reinterpret_cast<char *>(&Case->Value),
                     &Case->Open, Case->Sends != 0, /*IsRaw=*/true});
  select(M, Cases, Blocks);
}

void closeChannel(Machine &M, Channel *C) {
  if (!C || C->Closed)
    return M.fault(C ? "close of closed channel" : "close of nil channel",
                   Hook::PlainError);
  C->Closed = true;
  if (M.Races)
    M.Races->release(M.G, {C, Closing});
  // Go wakes the last first, so the first in the queue runs next.
  while (Waiter *Sender = C->Waiting[1].Last) {
    M.raise(sendOnClosed(), Sender->Owner);
    wake(M, *Sender);
  }
  while (Waiter *Receiver = C->Waiting[0].Last) {
    if (M.Races)
      M.Races->order(M.G, Receiver->Owner);
    deliver(M, *Receiver, nullptr);
    wake(M, *Receiver);
  }
}

RawCase *makeCase(Machine &M, Channel *C, Raw Value, bool Sends) {
  auto *Case = M.allocate<RawCase>(M.FourWords);
  *Case = {C, Value, Sends, 0};
  return Case;
}

} // namespace

const char *Waiter::sent() const {
  return IsRaw ? On->Elem->bytesOf(*reinterpret_cast<Raw *>(Value)) : Value;
}

void vm::addChannelNatives(NativeList &Add) {
  Add("chan.make", [](Machine &M, int64_t Capacity) {
    return makeChannel(M, M.subject(), Capacity);
  });
  Add("chan.len",
      [](Machine &, Channel *C) { return C && !C->OfTimer ? C->Length : 0; });
  Add("chan.cap",
      [](Machine &, Channel *C) { return C && !C->OfTimer ? C->Capacity : 0; });
  Add("chan.close", [](Machine &M, Channel *C) { closeChannel(M, C); });
  Add("chan.send", [](Machine &M, Channel *C, Rest Value) {
    Waiter Case = {C, Value.Data, nullptr, true, M.subject().IsRaw};
    if (!tryCase(M, Case))
      wait(M, Case, nullptr, C ? "chan send" : "chan send (nil chan)");
  });
  Add("chan.recv", [](Machine &M, Channel *C) {
    const Layout &Elem = M.subject();
    auto *Open = reinterpret_cast<int64_t *>(M.out() + Elem.registerSize());
    Waiter Case = {C, M.out(), Open, false, Elem.IsRaw};
    if (!tryCase(M, Case))
      wait(M, Case, nullptr, C ? "chan receive" : "chan receive (nil chan)");
  });
  Add("select", [](Machine &M, int64_t Count, bool Blocks, Rest List) {
    auto *Open = reinterpret_cast<int64_t *>(M.out()) + 1;
    SmallVector<Waiter, 4> Cases;
    for (auto [On, Value, Sends, IsRaw] :
         Slice{List.Data, Count}.as<SelectOperand>())
      Cases.push_back({On, List.Data + Value, Open, Sends, IsRaw});
    select(M, Cases, Blocks);
  });

  Add("NewChan", [](Machine &M, const Layout *Elem, int64_t Capacity) {
    return makeChannel(M, *Elem, Capacity);
  });
  Add("SendCase", [](Machine &M, Channel *C, Raw Value) {
    return makeCase(M, C, Value, true);
  });
  Add("RecvCase",
      [](Machine &M, Channel *C) { return makeCase(M, C, nullptr, false); });
  Add("SelectWaiting",
      [](Machine &M, Slice List) { selectRaw(M, List, true); });
  Add("SelectAtOnce",
      [](Machine &M, Slice List) { selectRaw(M, List, false); });
  Add("Received", [](Machine &, RawCase *Case) {
    return Pair<Raw, int64_t>{Case->Value, Case->Open};
  });
}
