//===- ParseComments.cpp - Attaches comments and directives to nodes ------===//
//
// The lexer keeps no comments. Where a node can hold some, the parser reads the
// gap between two tokens again.
//
//===----------------------------------------------------------------------===//

#include "Parser.h"

namespace goscript::parse {
namespace {

/// Steps through the comments in the gap between two tokens.
struct GapReader {
  GapReader(const char *GapBegin, const char *GapEnd)
      : End(GapBegin), GapEnd(GapEnd) {}

  /// Moves to the next comment. At the end of the gap it returns false, with
  /// Newlines and Indent set for the token there.
  bool next() {
    Newlines = Indent = 0;
    for (Begin = End; Begin < GapEnd; ++Begin, ++Indent) {
      if (*Begin == '\n') {
        ++Newlines;
        Indent = -1;
      } else if (*Begin == '/' && (Begin[1] == '/' || Begin[1] == '*')) {
        StringRef Rest(Begin, GapEnd - Begin);
        size_t Length = Begin[1] == '/' ? Rest.find('\n') : Rest.find("*/", 2);
        End = Length == StringRef::npos
                  ? GapEnd
                  : Begin + Length + 2 * (Begin[1] == '*');
        return true;
      }
    }
    return false;
  }

  /// Makes the current comment the last of \p Group.
  void addTo(Comments &Group) const {
    const char *First = Group.empty() ? Begin : Group.Raw.begin();
    Group.Raw = StringRef(First, End - First);
  }

  const char *Begin = nullptr, *End, *GapEnd;
  /// The white space before the current comment.
  int Newlines = 0, Indent = 0;
};

} // namespace

Comments Parser::takeTrailingComments() {
  Comments Group;
  if (Unclaimed != PrevEnd)
    return Group;
  // An inserted semicolon comes before the comment that caused it.
  const char *End = Cur.isInsertedSemicolon() ? Lex.getPosition() : Cur.Begin;
  for (GapReader Gap(Unclaimed, End); Gap.next() && !Gap.Newlines;) {
    Gap.addTo(Group);
    Unclaimed = Gap.End;
  }
  return Group;
}

Comments Parser::takeDocComments() {
  if (!Lex.isAtLineStart(PrevEnd))
    takeTrailingComments();
  Comments Group;
  GapReader Gap(Unclaimed, Cur.Begin);
  while (Gap.next()) {
    if (Gap.Newlines > 1)
      Group = {};
    Gap.addTo(Group);
  }
  return Gap.Newlines > 1 ? Comments() : Group;
}

Comments Parser::takeAllComments() {
  Comments Group;
  for (GapReader Gap(Unclaimed, Cur.Begin); Gap.next(); Unclaimed = Gap.End)
    Gap.addTo(Group);
  return Group;
}

/// Comments that line up with the next `case` are about that clause.
Comments Parser::takeClauseEndComments() {
  if (is(Tok::RBrace))
    return takeAllComments();
  GapReader ToToken(Unclaimed, Cur.Begin);
  while (ToToken.next())
    continue;

  Comments Group;
  for (GapReader Gap(Unclaimed, Cur.Begin);
       Gap.next() && Gap.Indent > ToToken.Indent; Unclaimed = Gap.End)
    Gap.addTo(Group);
  return Group;
}

bool Parser::isAfterBlankLine() const {
  GapReader Gap(Unclaimed, Cur.Begin);
  Gap.next();
  return Gap.Newlines > 1;
}

/// Takes the directives between the previous token and the current one.
ArrayRef<Directive> Parser::takeDirectives() {
  ArrayRef<Directive> All = Lex.Directives;
  size_t First = All.size();
  while (First && All[First - 1].Loc >= Lex.getLoc(PrevEnd))
    --First;
  return Ctx.copy(All.drop_front(First));
}

} // namespace goscript::parse
