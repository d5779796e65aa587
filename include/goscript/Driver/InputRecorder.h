//===- InputRecorder.h - Notes what a compile reads -----------------------===//

#ifndef GOSCRIPT_DRIVER_INPUTRECORDER_H
#define GOSCRIPT_DRIVER_INPUTRECORDER_H

#include "goscript/Basic/LLVM.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace goscript {

/// A file system that remembers how each path looked when it was first used.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  /// A hash of each absolute path's state.
  using Stamps = std::map<std::string, size_t>;

  /// What is inside the \p Constant folders is not recorded.
  InputRecorder(llvm::IntrusiveRefCntPtr<FileSystem> Disk,
                std::vector<std::string> Constant)
      : ProxyFileSystem(std::move(Disk)), Constant(std::move(Constant)) {}

  /// The files that were read or looked for.
  const Stamps &files() const { return Files; }
  /// The folders that were listed.
  const Stamps &folders() const { return Folders; }

  /// Whether another compile could give another result.
  bool hasChanged();

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const Twine &Path,
                                          std::error_code &Code) override;

private:
  using Stamper = size_t (&)(FileSystem &, StringRef);
  void record(const Twine &Path, Stamps &Into, Stamper Stamp);

  std::vector<std::string> Constant;
  Stamps Files, Folders;
};

} // namespace goscript

#endif
