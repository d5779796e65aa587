//===- EncloseRuntime.cpp - Moves the bundled runtime into a function -----===//

#include "EncloseRuntime.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;

std::string goscript::encloseRuntime(StringRef Bundle) {
  auto [Declarations, List] = Bundle.rsplit("\nexport {");
  SmallVector<StringRef> Inner, Outer;
  for (StringRef Item : llvm::split(List.split('}').first, ',')) {
    auto [Original, Alias] = Item.trim().split(" as ");
    Inner.push_back(Original);
    Outer.push_back(Alias.empty() ? Original : Alias);
  }
  // Arrays rather than objects, so that a minifier can drop the names.
  return ("export const [" + llvm::join(Outer, ", ") + "] = (function () {\n" +
          Declarations + "\nreturn [" + llvm::join(Inner, ", ") + "];\n})();\n")
      .str();
}
