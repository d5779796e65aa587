//===- Signals.cpp - Signals, delivered between time slices ---------------===//

#include "Machine.h"
#include <atomic>
#include <csignal>
#include <thread>

using namespace goscript;
using namespace goscript::vm;

/// A bit for each signal that has arrived.
static std::atomic<uint32_t> Arrived;

void Machine::handleSignal(int Number, Closure *Handler) {
  struct sigaction Action = {};
  Action.sa_flags = SA_RESTART;
  if (Handler) {
    SignalHandlers[Number] = Handler;
    Action.sa_handler = [](int Number) { Arrived |= 1U << Number; };
  } else {
    SignalHandlers.erase(Number);
    Action.sa_handler = SIG_DFL;
  }
  sigaction(Number, &Action, nullptr);
}

bool Machine::hasSignal() const {
  return Arrived.load(std::memory_order_relaxed);
}

Goroutine *Machine::takeSignal() {
  while (hasSignal()) {
    int Number = std::countr_zero(Arrived.load());
    Arrived &= ~(1U << Number);
    if (auto It = SignalHandlers.find(Number); It != SignalHandlers.end())
      return start(It->second, false);
  }
  return nullptr;
}

void Machine::awaitSignal() {
  // The signal may go to one of the compiler's idle threads, and wake only
  // that.
  while (!hasSignal())
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}
