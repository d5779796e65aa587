//===- Comments.h - Comments and directives kept in the tree --------------===//

#ifndef GOSCRIPT_AST_COMMENTS_H
#define GOSCRIPT_AST_COMMENTS_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include <string>

namespace goscript::ast {

/// Consecutive comments, as a slice of the source from the start of the first
/// to the end of the last.
struct Comments {
  StringRef Raw;

  bool empty() const { return Raw.empty(); }

  /// The text as lines joined by '\n', with no final newline. Comment markers,
  /// the space after `//`, directives, carriage returns and outer blank lines
  /// are removed. One empty line stands for each gap between comments.
  std::string getText() const;
};

/// A comment such as `//go:embed a.txt` or `//goscript:async`.
struct Directive {
  SourceLoc Loc;
  /// "go:embed"
  StringRef Name;
  /// The rest of the line, trimmed.
  StringRef Args;
};

/// True if \p Body, the text after `//`, has the form `tool:name ...`.
bool isDirective(StringRef Body);

/// The first directive called \p Name, or null.
const Directive *findDirective(ArrayRef<Directive> Directives, StringRef Name);

} // namespace goscript::ast

#endif
