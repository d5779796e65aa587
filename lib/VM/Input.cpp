//===- Input.cpp - Goroutines that wait for input -------------------------===//

#include "Machine.h"
#include <chrono>
#include <poll.h>

using namespace goscript;
using namespace goscript::vm;

bool Machine::waitsToRead(int Descriptor) {
  // A seed's run must not depend on when its input comes.
  pollfd Request = {Descriptor, POLLIN, 0};
  if (Options.Seed || !G->Id || Descriptor < 0 || poll(&Request, 1, 0) != 0)
    return false;
  Readers.emplace_back(G, Descriptor);
  G->Next = G->Top.At;
  park("IO wait");
  return true;
}

void Machine::wakeReaders(int Milliseconds) {
  SmallVector<pollfd, 2> Requests;
  for (auto [Reader, Descriptor] : Readers)
    Requests.push_back({Descriptor, POLLIN, 0});
  poll(Requests.data(), Requests.size(), Milliseconds);
  const pollfd *Result = Requests.data();
  std::erase_if(Readers, [&](auto Reader) {
    bool HasInput = Result++->revents;
    if (HasInput)
      ready(Reader.first, false);
    return HasInput;
  });
}

void Machine::awaitInput() {
  using namespace std::chrono;
  // A signal need not interrupt this thread, so the wait is short.
  nanoseconds Limit = 50ms;
  Clock &Main = Clocks.front();
  if (!Main.Alarms.empty())
    Limit = std::min(Limit,
                     nanoseconds(Main.Alarms.begin()->first.first - now(Main)));
  auto Start = steady_clock::now();
  wakeReaders(floor<milliseconds>(Limit).count());
  Main.Idled +=
      (RunQueue.empty()
           ? Limit
           : std::min<nanoseconds>(Limit, steady_clock::now() - Start))
          .count();
}
