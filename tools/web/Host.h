//===- Host.h - What the JavaScript side provides -------------------------===//

#ifndef GOSCRIPT_TOOLS_WEB_HOST_H
#define GOSCRIPT_TOOLS_WEB_HOST_H

#include "goscript/Basic/LLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace goscript::web {

/// The text of the request that is being served.
std::string takeRequest();

/// Hands over one file of the result.
void giveFile(StringRef Path, StringRef Contents);
void giveReply(StringRef JSON);

/// The host's files, which cannot be written.
std::unique_ptr<llvm::vfs::FileSystem>
createHostFileSystem(StringRef WorkingDirectory);

/// JSON holds only valid UTF-8.
inline std::string asText(StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

} // namespace goscript::web

#endif
