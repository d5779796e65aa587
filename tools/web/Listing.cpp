//===- Listing.cpp - Text whose lines lead back to Go ---------------------===//

#include "Listing.h"
#include "Host.h"

using namespace goscript;

namespace {

struct Line {
  StringRef Text;
  SourceLoc Origin;
};

/// An offset in the text, and the location of what follows it.
using Mark = std::pair<size_t, SourceLoc>;

} // namespace

/// Each line gets the first location that was marked in it.
static std::vector<Line> splitLines(StringRef Text, ArrayRef<Mark> Marks) {
  std::vector<Line> Lines;
  for (size_t Start = 0; Start < Text.size();) {
    size_t End = std::min(Text.find('\n', Start), Text.size());
    Line &Next = Lines.emplace_back(Line{Text.slice(Start, End), {}});
    for (; !Marks.empty() && Marks[0].first <= End; Marks = Marks.drop_front())
      if (!Next.Origin)
        Next.Origin = Marks[0].second;
    Start = End + 1;
  }
  return Lines;
}

static bool startsDeclaration(const Line &L) {
  return L.Text.starts_with("(") || L.Text.starts_with("func ");
}

/// Gives each line without an origin that of the line above, or for a heading,
/// the first in the declaration.
static void fillOrigins(llvm::MutableArrayRef<Line> Declaration) {
  auto *First =
      llvm::find_if(Declaration, [](Line &L) { return bool(L.Origin); });
  SourceLoc Last = First == Declaration.end() ? SourceLoc() : First->Origin;
  for (Line &L : Declaration)
    if (!L.Text.empty())
      Last = L.Origin = L.Origin ? L.Origin : Last;
}

void web::writeListing(llvm::json::OStream &JSON, const SourceManager &Sources,
                       StringRef Hidden, ListingPrinter Print) {
  std::string Whole;
  llvm::raw_string_ostream OS(Whole);
  std::vector<Mark> Marks;
  Print(OS, [&](SourceLoc Loc) { Marks.emplace_back(Whole.size(), Loc); });

  std::vector<Line> Lines = splitLines(Whole, Marks), Kept;
  for (llvm::MutableArrayRef<Line> Rest = Lines; !Rest.empty();) {
    size_t Size =
        llvm::find_if(Rest.drop_front(), startsDeclaration) - Rest.begin();
    llvm::MutableArrayRef<Line> Declaration = Rest.take_front(Size);
    Rest = Rest.drop_front(Size);
    fillOrigins(Declaration);
    const SourceFile *File = Sources.getFile(Declaration[0].Origin);
    if (Hidden.empty() || (File && !File->getPath().starts_with(Hidden)))
      llvm::append_range(Kept, Declaration);
  }

  std::string Text;
  JSON.attributeArray("origins", [&] {
    for (const Line &L : Kept) {
      (Text += L.Text) += '\n';
      if (const SourceFile *File = Sources.getFile(L.Origin))
        JSON.object([&] {
          JSON.attribute("file", asText(File->getPath()));
          JSON.attribute("line", File->getPhysicalPosition(L.Origin).Line);
        });
      else
        JSON.value(nullptr);
    }
    JSON.value(nullptr);
  });
  JSON.attribute("text", asText(Text));
}
