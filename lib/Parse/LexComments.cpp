//===- LexComments.cpp - Reads comments and the directives in them --------===//

#include "Lexer.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/Path.h"

namespace goscript::parse {

void Lexer::lexLineComment() {
  const char *Begin = Cur;
  StringRef Body = getRest(Begin + 2);
  Body = Body.take_front(Body.find('\n'));
  checkEncoding(Body.end());

  if (Begin[2] == ' ')
    return;
  Body.consume_back("\r");
  if (isAtLineStart(Begin) && Body.consume_front("line ")) {
    readLineDirective(Body, Cur + (Cur != TextEnd));
  } else if (ast::isDirective(Body)) {
    StringRef Name = Body.take_front(Body.find_first_of(" \t"));
    (isFirstOnLine(Begin) ? Directives : StrayDirectives)
        .push_back({getLoc(Begin), Name, Body.drop_front(Name.size()).trim()});
  }
}

void Lexer::lexGeneralComment() {
  StringRef Body = getRest(Cur + 2);
  size_t Length = Body.find("*/");
  if (Length == StringRef::npos) {
    Errors.fatalError(getLoc(Cur), diag::err_unterminated_comment);
    Cur = TextEnd;
    return;
  }
  Body = Body.take_front(Length);
  checkEncoding(Body.end() + 2);
  if (Body.consume_front("line "))
    readLineDirective(Body, Cur);
}

/// Applies `file:line` or `file:line:column` to the byte at \p Next. Text with
/// no colon is an ordinary comment.
void Lexer::readLineDirective(StringRef Text, const char *Next) {
  if (!Text.contains(':'))
    return;
  auto [File, LineText] = Text.rsplit(':');
  StringRef ColumnText;
  uint64_t Line = 0, Column = 0;
  // A file name may have colons of its own, as in `C:\x.go:12`.
  if (auto [Rest, Number] = File.rsplit(':');
      !Number.getAsInteger(10, Line) && !LineText.empty()) {
    ColumnText = LineText;
    LineText = Number;
    File = Rest;
  }

  auto Read = [&](StringRef Digits, uint64_t &Value, bool IsColumn) {
    if (!Digits.getAsInteger(10, Value) && Value &&
        Value <= limits::MaxLineNumber)
      return true;
    error(Digits.begin(), diag::err_line_directive_number)
        << IsColumn << Digits;
    return false;
  };
  if ((!ColumnText.empty() && !Read(ColumnText, Column, true)) ||
      !Read(LineText, Line, false))
    return;

  SmallString<128> Path;
  if (!File.empty() && llvm::sys::path::is_relative(File))
    Path = llvm::sys::path::parent_path(Source.getPath());
  llvm::sys::path::append(Path, File);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  Source.addLineDirective(getLoc(Next), Path, Line, Column);
}

} // namespace goscript::parse
