//===- DiagnosticVerifier.h - Checks diagnostics against comments ---------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICVERIFIER_H
#define GOSCRIPT_BASIC_DIAGNOSTICVERIFIER_H

#include "goscript/Basic/Diagnostics.h"

namespace goscript {

/// Compares \p Diags with the expectations written in the files of \p Sources,
/// prints each difference to \p OS, and returns true if there is none.
///
///   ch <- 1 // expected-error {{part of the message}}
///   // expected-warning@+1 {{on the next line}}
///   // expected-note@-2 2 {{twice, two lines up}}
///   // expected-error@12 {{on line 12}}
///   // expected-error@* {{anywhere, or with no location}}
///
/// Lines are physical: line directives do not move them.
bool verifyDiagnostics(raw_ostream &OS, const SourceManager &Sources,
                       ArrayRef<Diagnostic> Diags);

} // namespace goscript

#endif
