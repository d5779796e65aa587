//===- DiagnosticVerifier.cpp - Checks diagnostics against comments -------===//

#include "goscript/Basic/DiagnosticVerifier.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"

using namespace goscript;
using diag::Severity;

namespace {

struct Expectation {
  Severity Level = Severity::Error;
  /// Where the comment is.
  Position Origin;
  /// The line of Origin's file that it is about, or 0 for anywhere.
  unsigned Line = 0;
  StringRef Text;
  /// How many more diagnostics must match.
  unsigned Count = 1;
};

class Verifier {
public:
  Verifier(raw_ostream &OS, const SourceManager &Sources)
      : OS(OS), Sources(Sources) {}

  void collect(const SourceFile &File);
  void match(ArrayRef<Diagnostic> Diags);
  bool finish();

private:
  raw_ostream &fail(Position Pos) {
    Passed = false;
    return OS << (Pos.isValid() ? Pos : Position{"verify"}) << ": error: ";
  }

  raw_ostream &OS;
  const SourceManager &Sources;
  std::vector<Expectation> Expectations;
  bool Passed = true;
};

} // namespace

/// Reads `[@where] [count] {{text}}`.
static bool parseExpectation(StringRef Text, Expectation &E) {
  E.Line = E.Origin.Line;
  if (Text.consume_front("@*")) {
    E.Line = 0;
  } else if (Text.consume_front("@")) {
    int Sign = Text.consume_front("+") ? 1 : Text.consume_front("-") ? -1 : 0;
    unsigned Number;
    if (Text.consumeInteger(10, Number))
      return false;
    E.Line = Sign ? E.Line + Sign * Number : Number;
  }
  Text = Text.ltrim(' ');
  Text.consumeInteger(10, E.Count);
  Text = Text.ltrim(' ');
  if (!Text.consume_front("{{") || !Text.contains("}}"))
    return false;
  // In `{{interface{}}}` the last two braces close the text.
  size_t End =
      std::min(Text.find_first_not_of('}', Text.find("}}")), Text.size());
  E.Text = Text.take_front(End - 2).trim();
  return true;
}

void Verifier::collect(const SourceFile &File) {
  constexpr StringRef Marker = "expected-";
  StringRef Text = File.getText();
  for (size_t At = Text.find(Marker); At != StringRef::npos;
       At = Text.find(Marker, At + 1)) {
    StringRef Rest = Text.slice(At + Marker.size(), Text.find('\n', At));
    for (Severity Level :
         {Severity::Error, Severity::Warning, Severity::Note}) {
      if (!Rest.consume_front(getSpelling(Level)))
        continue;
      Expectation E;
      E.Level = Level;
      E.Origin = File.getPhysicalPosition(File.getLoc(At));
      if (parseExpectation(Rest, E))
        Expectations.push_back(E);
      else
        fail(E.Origin) << "malformed expectation\n";
    }
  }
}

void Verifier::match(ArrayRef<Diagnostic> Diags) {
  for (const Diagnostic &Diag : Diags) {
    const SourceFile *File = Sources.getFile(Diag.Loc);
    Position Pos = File ? File->getPhysicalPosition(Diag.Loc)
                        : Sources.getPosition(Diag.Loc);
    auto Found = llvm::find_if(Expectations, [&](const Expectation &E) {
      return E.Count && E.Level == Diag.Level &&
             (!E.Line || (E.Line == Pos.Line && E.Origin.File == Pos.File)) &&
             StringRef(Diag.Message).contains(E.Text);
    });
    if (Found != Expectations.end())
      --Found->Count;
    else
      fail(Pos) << "unexpected " << getSpelling(Diag.Level) << ": "
                << Diag.Message << '\n';
    match(Diag.Notes);
  }
}

bool Verifier::finish() {
  for (const Expectation &E : Expectations)
    if (E.Count)
      fail(E.Origin) << "missing " << getSpelling(E.Level) << ": " << E.Text
                     << '\n';
  return Passed;
}

bool goscript::verifyDiagnostics(raw_ostream &OS, const SourceManager &Sources,
                                 ArrayRef<Diagnostic> Diags) {
  Verifier V(OS, Sources);
  for (const SourceFile *File : Sources.getFiles())
    V.collect(*File);
  V.match(Diags);
  return V.finish();
}
