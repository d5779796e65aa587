//===- DiagnosticPrinter.h - Diagnostics as text or JSON ------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICPRINTER_H
#define GOSCRIPT_BASIC_DIAGNOSTICPRINTER_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript {

/// Prints `file:line:column: error: text`, the source line and a caret, in
/// colour if \p OS is a terminal. A message with no location starts with
/// \p ToolName.
void printDiagnostics(raw_ostream &OS, const SourceManager &Sources,
                      ArrayRef<Diagnostic> Diags,
                      StringRef ToolName = "goscript");

/// Prints an array of objects with the keys severity, code, message, file,
/// line, column and notes. Keys that do not apply are left out.
void printDiagnosticsAsJSON(raw_ostream &OS, const SourceManager &Sources,
                            ArrayRef<Diagnostic> Diags);

} // namespace goscript

#endif
