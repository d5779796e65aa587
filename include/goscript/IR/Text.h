//===- Text.h - Prints, parses and verifies GSIR --------------------------===//

#ifndef GOSCRIPT_IR_TEXT_H
#define GOSCRIPT_IR_TEXT_H

#include "goscript/IR/Module.h"

namespace goscript {
class DiagnosticEngine;
class SourceManager;
} // namespace goscript

namespace goscript::ir {

/// Prints all that the module holds, so that parsing gives it back.
/// \p OnLocation hears of each declaration and node as it is printed.
void printModule(const Module &M, const SourceManager &Sources, raw_ostream &OS,
                 bool Locations = true,
                 function_ref<void(SourceLoc)> OnLocation = nullptr);

/// Reads and verifies a `.gsir` text. Returns null after reporting an error.
std::unique_ptr<Module> parseModule(StringRef Path, StringRef Text,
                                    SourceManager &Sources,
                                    DiagnosticEngine &Diags);

/// Reports each broken rule of Ops.def, and returns whether there was none.
/// \p Culprit receives the symbol of the first function that breaks one.
bool verifyModule(const Module &M, DiagnosticEngine &Diags,
                  StringRef *Culprit = nullptr);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TEXT_H
