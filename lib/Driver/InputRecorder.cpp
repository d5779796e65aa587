//===- InputRecorder.cpp - Notes what a compile reads ---------------------===//

#include "goscript/Driver/InputRecorder.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace llvm;

static size_t stampFile(vfs::FileSystem &Disk, StringRef Path) {
  ErrorOr<vfs::Status> Status = Disk.status(Path);
  if (!Status || Status->isDirectory())
    return bool(Status);
  return hash_combine(
      Status->getLastModificationTime().time_since_epoch().count(),
      Status->getSize(), Status->getUniqueID().getFile());
}

/// A folder's own timestamp would change whenever output is staged in it.
static size_t stampFolder(vfs::FileSystem &Disk, StringRef Path) {
  size_t Sum = 0;
  std::error_code Code;
  for (vfs::directory_iterator Child = Disk.dir_begin(Path, Code), End;
       !Code && Child != End; Child.increment(Code))
    Sum += hash_value(Child->path());
  return Sum;
}

void InputRecorder::record(const Twine &Path, Stamps &Into, Stamper Stamp) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  if (makeAbsolute(Absolute))
    return;
  for (StringRef Folder : Constant)
    if (StringRef Rest = Absolute;
        !Folder.empty() && Rest.consume_front(Folder) && Rest.starts_with("/"))
      return;
  if (auto [It, IsNew] = Into.try_emplace(std::string(Absolute)); IsNew)
    It->second = Stamp(getUnderlyingFS(), Absolute);
}

bool InputRecorder::hasChanged() {
  auto Differs = [&](const Stamps &Known, Stamper Stamp) {
    return any_of(Known, [&](const auto &Entry) {
      return Stamp(getUnderlyingFS(), Entry.first) != Entry.second;
    });
  };
  return Differs(Files, stampFile) || Differs(Folders, stampFolder);
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  record(Path, Files, stampFile);
  return ProxyFileSystem::status(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  record(Path, Files, stampFile);
  return ProxyFileSystem::openFileForRead(Path);
}

vfs::directory_iterator InputRecorder::dir_begin(const Twine &Path,
                                                 std::error_code &Code) {
  record(Path, Folders, stampFolder);
  return ProxyFileSystem::dir_begin(Path, Code);
}
