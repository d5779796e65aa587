//===- Text.h - Prints, parses and verifies GSIR --------------------------===//

#ifndef GOSCRIPT_IR_TEXT_H
#define GOSCRIPT_IR_TEXT_H

#include "goscript/IR/Module.h"

namespace goscript {
class DiagnosticsEngine;
class SourceManager;
} // namespace goscript

namespace goscript::ir {

/// Prints all that the module holds, so that parsing gives it back.
void printModule(const Module &M, const SourceManager &Sources,
                 raw_ostream &OS);

/// Reads and verifies a `.gsir` text. Returns null after reporting an error.
std::unique_ptr<Module> parseModule(StringRef Path, StringRef Text,
                                    SourceManager &Sources,
                                    DiagnosticsEngine &Diags);

/// Reports each broken rule of Ops.def, and returns whether there was none.
bool verifyModule(const Module &M, DiagnosticsEngine &Diags);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_TEXT_H
