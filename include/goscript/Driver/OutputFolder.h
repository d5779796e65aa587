//===- OutputFolder.h - Writes a compiled program to disk -----------------===//

#ifndef GOSCRIPT_DRIVER_OUTPUTFOLDER_H
#define GOSCRIPT_DRIVER_OUTPUTFOLDER_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace goscript {

/// File contents by path within the output folder, with '/' as separator.
using OutputFiles = std::map<std::string, std::string>;

/// Makes \p Folder hold \p Files in place of an earlier compile's. A manifest
/// in the folder tells those from the user's own files, which are kept. A file
/// that is already right keeps its timestamp, and a failure to write changes
/// nothing. Updates of one folder wait for each other.
llvm::Error updateOutputFolder(llvm::StringRef Folder, OutputFiles Files);

/// Writes \p Files into a folder that nobody else uses.
llvm::Error writeFiles(llvm::StringRef Folder, const OutputFiles &Files);

} // namespace goscript

#endif
