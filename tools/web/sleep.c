// Emscripten's own nanosleep spins, which would keep a core busy under --watch.

#include <time.h>

void goscriptSleep(double Milliseconds); // in node.js

int nanosleep(const struct timespec *Time, struct timespec *Remaining) {
  goscriptSleep(Time->tv_sec * 1e3 + Time->tv_nsec / 1e6);
  return 0;
}
