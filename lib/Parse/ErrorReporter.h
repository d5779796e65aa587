//===- ErrorReporter.h - Reports syntax errors without follow-on noise ----===//

#ifndef GOSCRIPT_LIB_PARSE_ERRORREPORTER_H
#define GOSCRIPT_LIB_PARSE_ERRORREPORTER_H

#include "goscript/Basic/DiagnosticsParse.h"
#include "goscript/Basic/SourceManager.h"

namespace goscript::parse {

/// Lets through at most one error on a line, and none while the parser is
/// looking for its footing after an error.
class ErrorReporter {
public:
  ErrorReporter(const SourceFile &Source, DiagnosticEngine &Diags)
      : Source(Source), Diags(Diags) {}

  /// An error after which the tree still shows what the author meant.
  DiagnosticBuilder error(SourceLoc Loc, diag::ID Id);
  /// An error that leaves the tree unfit for Sema, and starts a recovery.
  DiagnosticBuilder syntaxError(SourceLoc Loc, diag::ID Id);
  /// An error after which nothing more is read or reported.
  DiagnosticBuilder fatalError(SourceLoc Loc, diag::ID Id);
  /// A note, which is dropped if the last error was.
  DiagnosticBuilder note(SourceLoc Loc, diag::ID Id);

  /// Drops syntax errors until the next `resume`.
  void silence() { IsRecovering = true; }
  /// Ends the recovery if \p Loc, where the parser is sure of itself again, is
  /// on a later line than the error.
  void resume(SourceLoc Loc) {
    if (IsRecovering && getLine(Loc) > RecoveryLine)
      IsRecovering = false;
  }

  /// The number of syntax errors, dropped ones included.
  unsigned getNumSyntaxErrors() const { return NumSyntaxErrors; }
  bool isRecovering() const { return IsRecovering; }
  bool hasGivenUp() const { return HasGivenUp; }

private:
  unsigned getLine(SourceLoc Loc) const {
    return Source.getPhysicalPosition(Loc).Line;
  }

  const SourceFile &Source;
  DiagnosticEngine &Diags;
  unsigned NumReported = 0, NumSyntaxErrors = 0;
  unsigned LastLine = 0, RecoveryLine = 0;
  bool IsRecovering = false, HasGivenUp = false, DroppedLast = false;
};

} // namespace goscript::parse

#endif
