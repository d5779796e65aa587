//===- InternalError.h - Says where the compiler itself failed ------------===//
//
// Each scope class records, for its thread, something that the report of a
// crash needs. The strings must outlive the scope.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_BASIC_INTERNALERROR_H
#define GOSCRIPT_BASIC_INTERNALERROR_H

#include "goscript/Basic/LLVM.h"
#include <functional>

namespace goscript {

/// A stage or a pass is running.
class InStage {
public:
  /// \p Repeat is the command that fails in the same way when given the saved
  /// GSIR, or empty.
  explicit InStage(StringRef Name, StringRef Repeat = {});
  InStage(const InStage &) = delete;
  ~InStage();

  const StringRef Name, Repeat;

private:
  const InStage *Outer;
};

/// One function is being worked on. An empty name keeps that of the outer one.
class InFunction {
public:
  explicit InFunction(StringRef Name);
  InFunction(const InFunction &) = delete;
  ~InFunction();

private:
  StringRef Outer;
};

/// The GSIR that the passes started from can be had again. \p Print is called
/// only after a crash, so a sound run pays nothing.
class WithReproducer {
public:
  explicit WithReproducer(std::function<void(raw_ostream &)> Print);
  WithReproducer(const WithReproducer &) = delete;
  ~WithReproducer();

  const std::function<void(raw_ostream &)> Print;
};

/// Ends the process for a fault that the compiler found in itself.
[[noreturn]] void internalError(StringRef Cause);

/// From now on a crash, a failed assertion or an internalError prints a report
/// and saves the GSIR. Call it on the thread that compiles, so that the report
/// also survives that thread's stack overflowing.
void reportInternalErrors(StringRef Tool);

} // namespace goscript

#endif
