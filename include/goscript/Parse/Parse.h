//===- Parse.h - Turns Go source into syntax trees ------------------------===//

#ifndef GOSCRIPT_PARSE_PARSE_H
#define GOSCRIPT_PARSE_PARSE_H

#include "goscript/AST/AST.h"

namespace goscript {

class DiagnosticEngine;

enum class ParseMode {
  /// Stop after the package clause and the imports.
  Header,
  /// Skip the bodies of declared functions; `parseBody` reads one on demand.
  LazyBodies,
  Full,
};

/// Parses \p Source into \p Ctx. There is always a result; see File::HasErrors.
ast::File *parseFile(const SourceFile &Source, ast::Context &Ctx,
                     DiagnosticEngine &Diags, ParseMode Mode = ParseMode::Full);

/// Returns the body of \p Func, or null if it has none. A body that was skipped
/// is first parsed into its file's Context, which may set File::HasErrors.
ast::BlockStmt *parseBody(ast::FuncDecl &Func, DiagnosticEngine &Diags);

/// Prints one line for each token of \p Source.
void dumpTokens(raw_ostream &OS, const SourceFile &Source,
                DiagnosticEngine &Diags);

} // namespace goscript

#endif
