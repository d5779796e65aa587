//===- WriteFile.cpp - Writes one file, and reports a full disk -----------===//

#include "goscript/Basic/WriteFile.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>

using namespace goscript;
namespace fs = llvm::sys::fs;

/// A stream that still has an error when it is destroyed ends the process.
static std::error_code takeError(llvm::raw_fd_ostream &Stream) {
  std::error_code Code = Stream.error();
  Stream.clear_error();
  return Code;
}

static std::error_code finish(llvm::raw_fd_ostream &Stream, StringRef Text) {
  // Past a limit on file size, the write should fail and not look like a crash.
  struct sigaction Ignore = {}, Saved;
  Ignore.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &Ignore, &Saved);
  (Stream << Text).flush();
  sigaction(SIGXFSZ, &Saved, nullptr);
  return takeError(Stream);
}

std::error_code goscript::writeFile(StringRef Path, StringRef Text) {
  std::error_code Code;
  llvm::raw_fd_ostream Stream(Path, Code);
  if (!Code)
    Code = finish(Stream, Text);
  if (Code || Path == "-")
    return Code;
  // A network file system may report a full disk only now.
  Stream.close();
  return takeError(Stream);
}

llvm::Error goscript::replaceFile(StringRef Path, StringRef Text) {
  // A rename would replace a device or a link of that name.
  fs::file_status Status;
  if (Path == "-" || (!fs::status(Path, Status, /*follow=*/false) &&
                      !fs::is_regular_file(Status))) {
    std::error_code Code = writeFile(Path, Text);
    return Code ? llvm::createFileError(Path, Code) : llvm::Error::success();
  }
  return llvm::writeToOutput(Path, [&](raw_ostream &OS) -> llvm::Error {
    // For any other path, the stream is that of a temporary file.
    if (auto Code = finish(static_cast<llvm::raw_fd_ostream &>(OS), Text))
      return llvm::createFileError(Path, Code);
    return llvm::Error::success();
  });
}
