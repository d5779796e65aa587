//===- FitRuntime.cpp - Makes the bundled runtime fast for one program ----===//

#include "FitRuntime.h"
#include "PruneRuntime.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;

/// From the parameters to the end of a top-level function.
static StringRef definitionOf(StringRef Name, StringRef Bundle) {
  std::string Head = ("\nfunction " + Name + "(").str();
  size_t Start = Bundle.find(Head);
  if (Start == StringRef::npos)
    return {};
  StringRef End = "\n}\n";
  return Bundle.slice(Start + Head.size() - 1,
                      Bundle.find(End, Start) + End.size());
}

std::string goscript::fitRuntime(StringRef Bundle, const OutputFiles &Program) {
  auto [Declarations, List] = Bundle.rsplit("\nexport {");
  // By exported name, the name inside.
  llvm::MapVector<StringRef, StringRef> Exports;
  for (StringRef Item : llvm::split(List.split('}').first, ',')) {
    auto [Original, Alias] = Item.trim().split(" as ");
    Exports[Alias.empty() ? Original : Alias] = Original;
  }

  std::string Copies;
  llvm::DenseMap<StringRef, StringRef> Definitions;
  forEachHelper(Program, [&](StringRef Name, StringRef Number) {
    StringRef Copy(Name.data(), Name.size() + Number.size());
    if (Number.empty() || !Exports.contains(Name) || Exports.contains(Copy))
      return;
    auto [It, IsNew] = Definitions.try_emplace(Name);
    if (IsNew)
      It->second = definitionOf(Exports.lookup(Name), Bundle);
    if (It->second.empty())
      return; // A string or a comment mentions it.
    Copies += ("function " + Copy + It->second).str();
    Exports[Copy] = Copy;
  });

  // Arrays rather than objects, so that a minifier can drop the names.
  return ("export const [" + llvm::join(llvm::make_first_range(Exports), ", ") +
          "] = (function () {\n" + Declarations + "\n" + Copies + "return [" +
          llvm::join(llvm::make_second_range(Exports), ", ") + "];\n})();\n")
      .str();
}
