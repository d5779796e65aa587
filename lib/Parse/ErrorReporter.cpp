//===- ErrorReporter.cpp - Reports syntax errors without follow-on noise --===//

#include "ErrorReporter.h"
#include "goscript/Basic/Limits.h"

namespace goscript::parse {

DiagnosticBuilder ErrorReporter::error(SourceLoc Loc, diag::ID Id) {
  if (NumReported == limits::MaxErrorsPerFile)
    fatalError(Loc, diag::err_too_many_errors) << NumReported;
  unsigned Line = getLine(Loc);
  DroppedLast = HasGivenUp || Line == LastLine;
  if (DroppedLast)
    return DiagnosticBuilder::discard();
  LastLine = Line;
  ++NumReported;
  return Diags.report(Loc, Id);
}

DiagnosticBuilder ErrorReporter::syntaxError(SourceLoc Loc, diag::ID Id) {
  DroppedLast = IsRecovering;
  ++NumSyntaxErrors;
  IsRecovering = true;
  RecoveryLine = getLine(Loc);
  return DroppedLast ? DiagnosticBuilder::discard() : error(Loc, Id);
}

DiagnosticBuilder ErrorReporter::fatalError(SourceLoc Loc, diag::ID Id) {
  ++NumSyntaxErrors;
  if (std::exchange(HasGivenUp, true))
    return DiagnosticBuilder::discard();
  return Diags.report(Loc, Id);
}

DiagnosticBuilder ErrorReporter::note(SourceLoc Loc, diag::ID Id) {
  return DroppedLast ? DiagnosticBuilder::discard() : Diags.report(Loc, Id);
}

} // namespace goscript::parse
