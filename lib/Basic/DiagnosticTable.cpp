//===- DiagnosticTable.cpp - Looks up and formats messages ----------------===//

#include "goscript/Basic/Diagnostics.h"
#include "llvm/Support/ErrorHandling.h"

using namespace goscript;

namespace {

struct Message {
  const char *Name;
  const char *Text;
};

#define DIAG(Name, Text) {#Name, Text},
// The first row of each table stands for the stage's base, which is no ID.
constexpr Message ParseMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsParse.def"
};
constexpr Message LoadMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsLoad.def"
};
constexpr Message SemaMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsSema.def"
};
constexpr Message LowerMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsLower.def"
};
constexpr Message IRMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsIR.def"
};
constexpr Message DriverMessages[] = {
    {},
#include "goscript/Basic/DiagnosticsDriver.def"
};
#undef DIAG

/// In the order of diag::Stage.
constexpr ArrayRef<Message> Tables[] = {ParseMessages, LoadMessages,
                                        SemaMessages,  LowerMessages,
                                        IRMessages,    DriverMessages};

} // namespace

static const Message &lookup(diag::ID Id) {
  return Tables[Id / diag::IDsPerStage][Id % diag::IDsPerStage];
}

StringRef diag::getName(ID Id) { return lookup(Id).Name; }

diag::Severity diag::getSeverity(ID Id) {
  StringRef Name = getName(Id);
  if (Name.starts_with("note_"))
    return Severity::Note;
  return Name.starts_with("warn_") ? Severity::Warning : Severity::Error;
}

StringRef diag::getSpelling(Severity Level) {
  switch (Level) {
  case Severity::Note:
    return "note";
  case Severity::Warning:
    return "warning";
  case Severity::Error:
    return "error";
  }
  llvm_unreachable("unknown severity");
}

/// Consumes `a|b}` from \p Text, and returns the alternatives.
static SmallVector<StringRef> takeAlternatives(StringRef &Text) {
  SmallVector<StringRef> Result;
  size_t Start = 0;
  for (size_t I = 0, Depth = 1; Depth; ++I) {
    Depth += (Text[I] == '{') - (Text[I] == '}');
    if (!Depth || (Depth == 1 && Text[I] == '|')) {
      Result.push_back(Text.slice(Start, I));
      Start = I + 1;
    }
  }
  Text = Text.drop_front(Start);
  return Result;
}

static void expand(std::string &Out, StringRef Text,
                   ArrayRef<std::string> Args) {
  auto TakeArgument = [&]() -> StringRef {
    StringRef Arg = Args[Text.front() - '0'];
    Text = Text.drop_front();
    return Arg;
  };
  while (!Text.empty()) {
    size_t Percent = Text.find('%');
    Out += Text.take_front(Percent);
    if (Percent == StringRef::npos)
      return;
    Text = Text.drop_front(Percent + 1);
    if (Text.consume_front("%")) {
      Out += '%';
    } else if (Text.consume_front("select{")) {
      SmallVector<StringRef> Alternatives = takeAlternatives(Text);
      unsigned Choice = 0;
      TakeArgument().getAsInteger(10, Choice);
      expand(Out, Alternatives[Choice], Args);
    } else if (Text.consume_front("s")) {
      Out += TakeArgument() == "1" ? "" : "s";
    } else {
      Out += TakeArgument();
    }
  }
}

std::string diag::format(ID Id, ArrayRef<std::string> Args) {
  std::string Result;
  expand(Result, lookup(Id).Text, Args);
  return Result;
}
