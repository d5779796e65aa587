//===- Layout.cpp - Indents code and breaks its long lines ----------------===//

#include "Layout.h"
#include "Code.h"

using namespace goscript;
using namespace goscript::emit;

namespace {
class Layout {
public:
  Layout(StringRef Text, SourceMap &Map) : End(Text.end()), Map(Map) {
    Out.reserve(Text.size() + Text.size() / 4);
  }
  std::string run(const char *P);

private:
  static constexpr int LineWidth = 100;
  /// Deeper nesting is not shown, so that output stays linear in the input.
  static constexpr unsigned MaxDepth = 40;

  enum class Extent { List, Item };
  bool fits(const char *P, Extent What) const;
  void write(StringRef Piece);
  void breakLine(unsigned ExtraDepth = 0);
  /// Acts on a mark, and returns what follows it.
  const char *resolve(const char *P);

  const char *End;
  SourceMap &Map;
  std::string Out;
  unsigned Depth = 0, Continuation = 0;
  int Column = 0;
  bool HasNewLocation = false;
  /// For each open list, how far it indents its lines, or 0 if it has one line.
  SmallVector<unsigned, 16> Broken = {0};
};
} // namespace

static bool isMark(char C) {
  return static_cast<unsigned char>(C) < ' ' && C != '\t';
}

/// Whether the rest of the list or item, or its first line, fits on this line.
bool Layout::fits(const char *P, Extent What) const {
  int Room = LineWidth - 2 - Column, Nesting = 0;
  for (; P != End && Room >= 0; ++P) {
    switch (*P) {
    case '\n':
      return true;
    case mark::ListOpen[0]:
      ++Nesting;
      break;
    case mark::ListClose[0]:
      if (Nesting-- == 0)
        return true;
      break;
    case mark::Comma[0]:
    case mark::FillComma[0]:
      --Room;
      [[fallthrough]];
    case mark::Wrap[0]:
      if (What == Extent::Item && Nesting == 0)
        return true;
      --Room;
      break;
    case mark::Location[0]:
    case mark::FunctionBegin[0]:
      P += mark::NumberSize;
      break;
    default:
      --Room;
    }
  }
  return Room >= 0;
}

void Layout::write(StringRef Piece) {
  if (Column == 0) {
    Column = 2 * std::min(Depth + Continuation, MaxDepth);
    Out.append(Column, ' ');
  }
  if (std::exchange(HasNewLocation, false))
    Map.addSegment(Column);
  Out.append(Piece.data(), Piece.size());
  Column += Piece.size();
}

void Layout::breakLine(unsigned ExtraDepth) {
  Out += '\n';
  Map.nextLine();
  Column = 0;
  Continuation = ExtraDepth;
}

const char *Layout::resolve(const char *P) {
  char Mark = *P++;
  switch (Mark) {
  case '\n':
    breakLine();
    break;
  case mark::Indent[0]:
    ++Depth;
    break;
  case mark::Dedent[0]:
    --Depth;
    break;
  case mark::ListOpen[0]:
    Broken.push_back(0);
    if (Depth < MaxDepth && !fits(P, Extent::List)) {
      Depth += Broken.back() = Continuation + 1;
      breakLine();
    }
    break;
  case mark::ListClose[0]:
    if (unsigned Extra = Broken.pop_back_val()) {
      write(",");
      Depth -= Extra;
      breakLine(Extra - 1);
    }
    break;
  case mark::Comma[0]:
  case mark::FillComma[0]:
    write(",");
    if (Broken.back() && (Mark == mark::Comma[0] || !fits(P, Extent::Item)))
      breakLine();
    else
      write(" ");
    break;
  case mark::Wrap[0]:
    fits(P, Extent::Item) ? write(" ") : breakLine(2);
    break;
  case mark::Pad[0]:
    if (!Broken.back())
      write(" ");
    break;
  case mark::Location[0]:
    Map.setLocation(SourceLoc(mark::readNumber({P, mark::NumberSize})));
    HasNewLocation = true;
    return P + mark::NumberSize;
  case mark::FunctionBegin[0]:
    Map.beginFunction(mark::readNumber({P, mark::NumberSize}));
    return P + mark::NumberSize;
  case mark::FunctionEnd[0]:
    Map.endFunction();
    break;
  }
  return P;
}

std::string Layout::run(const char *P) {
  while (P != End) {
    const char *Start = P;
    while (P != End && !isMark(*P))
      ++P;
    if (P != Start)
      write(StringRef(Start, P - Start));
    if (P != End)
      P = resolve(P);
  }
  return std::move(Out);
}

std::string emit::layOut(StringRef Text, SourceMap &Map) {
  return Layout(Text, Map).run(Text.begin());
}
