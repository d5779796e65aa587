//===- Listing.h - Text whose lines lead back to Go -----------------------===//

#ifndef GOSCRIPT_TOOLS_WEB_LISTING_H
#define GOSCRIPT_TOOLS_WEB_LISTING_H

#include "goscript/Basic/SourceManager.h"
#include "llvm/Support/JSON.h"

namespace goscript::web {

/// Prints GSIR or bytecode, and calls its second argument with the location of
/// what it is about to print.
using ListingPrinter =
    function_ref<void(raw_ostream &, function_ref<void(SourceLoc)>)>;

/// Writes the attributes `text` and `origins` of a Listing. Unless \p Hidden is
/// empty, only the declarations that lie outside that folder are kept.
void writeListing(llvm::json::OStream &JSON, const SourceManager &Sources,
                  StringRef Hidden, ListingPrinter Print);

} // namespace goscript::web

#endif
