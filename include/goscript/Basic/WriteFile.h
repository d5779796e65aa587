//===- WriteFile.h - Writes one file, and reports a full disk -------------===//

#ifndef GOSCRIPT_BASIC_WRITEFILE_H
#define GOSCRIPT_BASIC_WRITEFILE_H

#include "goscript/Basic/LLVM.h"
#include "llvm/Support/Error.h"

namespace goscript {

/// Writes in place. "-" is standard output.
std::error_code writeFile(StringRef Path, StringRef Text);

/// Like writeFile, but a failure leaves a regular file as it was, or absent.
llvm::Error replaceFile(StringRef Path, StringRef Text);

} // namespace goscript

#endif // GOSCRIPT_BASIC_WRITEFILE_H
