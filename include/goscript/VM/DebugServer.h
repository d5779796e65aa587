//===- DebugServer.h - A session behind JSON requests ---------------------===//
//
// npm/compiler/src/debug-protocol.ts defines the requests and responses.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_VM_DEBUGSERVER_H
#define GOSCRIPT_VM_DEBUGSERVER_H

#include "goscript/VM/Session.h"

namespace goscript::vm {

class DebugServer {
public:
  /// The program must have been compiled for inspection. \p Defaults fills in
  /// what a `start` request leaves out.
  explicit DebugServer(Program &P, RunOptions Defaults = {})
      : P(P), Defaults(std::move(Defaults)) {}

  /// Answers one request, on one line.
  std::string handle(StringRef Request);

private:
  class Exchange;

  Program &P;
  RunOptions Defaults;
  std::vector<Breakpoint> Breakpoints;
  std::unique_ptr<Session> Current;
};

} // namespace goscript::vm

#endif
