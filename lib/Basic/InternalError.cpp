//===- InternalError.cpp - Says where the compiler itself failed ----------===//

#include "Activity.h"

using namespace goscript;

constinit thread_local Activity goscript::CurrentActivity;
StringRef goscript::CrashStage, goscript::CrashFunction;

InStage::InStage(StringRef Name, StringRef Repeat)
    : Name(Name), Repeat(Repeat),
      Outer(std::exchange(CurrentActivity.Stage, this)) {}

InStage::~InStage() { CurrentActivity.Stage = Outer; }

InFunction::InFunction(StringRef Name) : Outer(CurrentActivity.Function) {
  if (Name.empty())
    return;
  CurrentActivity.Function = Name;
  if (Name == CrashFunction && CurrentActivity.Stage &&
      CurrentActivity.Stage->Name == CrashStage)
    LLVM_BUILTIN_TRAP;
}

InFunction::~InFunction() { CurrentActivity.Function = Outer; }

WithReproducer::WithReproducer(std::function<void(raw_ostream &)> Print)
    : Print(std::move(Print)) {
  CurrentActivity.Reproducer = this;
}

WithReproducer::~WithReproducer() { CurrentActivity.Reproducer = nullptr; }

void goscript::internalError(StringRef Cause) {
  CurrentActivity.Cause = Cause;
  std::abort();
}
