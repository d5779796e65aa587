//===- FileTree.cpp - Cached access to folders and files ------------------===//

#include "FileTree.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Basic/Limits.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace llvm;

std::string goscript::joinPath(StringRef Front, StringRef Back) {
  if (Front.empty() || Back.empty() || Front.ends_with("/"))
    return (Front + Back).str();
  return (Front + "/" + Back).str();
}

std::optional<StringRef> goscript::pathWithin(StringRef Path,
                                              StringRef Prefix) {
  if (Path.consume_front(Prefix) &&
      (Path.empty() || Path.consume_front("/") || Prefix.ends_with("/")))
    return Path;
  return std::nullopt;
}

FileTree::FileTree(vfs::FileSystem &FS, DiagnosticEngine &Diags)
    : FS(FS), Diags(Diags) {
  ErrorOr<std::string> Current = FS.getCurrentWorkingDirectory();
  WorkingDirectory = resolve("/", Current ? *Current : "");
}

std::string FileTree::resolve(StringRef Base, StringRef Path) {
  SmallString<256> Result(sys::path::is_absolute(Path) ? Path
                                                       : joinPath(Base, Path));
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return std::string(Result);
}

StringRef FileTree::display(StringRef Path) const {
  StringRef Shown = pathWithin(Path, WorkingDirectory).value_or(Path);
  return Shown.empty() ? Path : Shown;
}

ArrayRef<FileTree::Entry> FileTree::list(StringRef Folder) {
  using sys::fs::file_type;
  auto [It, IsNew] = Folders.try_emplace(Folder);
  std::vector<Entry> &Entries = It->second;
  if (!IsNew)
    return Entries;

  std::error_code Code;
  for (vfs::directory_iterator Child = FS.dir_begin(Folder, Code), End;
       !Code && Child != End; Child.increment(Code)) {
    file_type Type = Child->type();
    bool IsLink = Type == file_type::symlink_file;
    if (IsLink || Type == file_type::type_unknown)
      if (ErrorOr<vfs::Status> Target = FS.status(Child->path()))
        Type = Target->getType();
    Entries.push_back({sys::path::filename(Child->path()).str(),
                       Type == file_type::directory_file,
                       Type == file_type::regular_file, IsLink});
  }
  sort(Entries, [](const Entry &A, const Entry &B) { return A.Name < B.Name; });
  return Entries;
}

bool FileTree::hasGoFiles(StringRef Folder) {
  return any_of(list(Folder), [](const Entry &E) {
    return E.IsFile && E.Name.ends_with(".go");
  });
}

bool FileTree::isFile(const Twine &Path) {
  ErrorOr<vfs::Status> Status = FS.status(Path);
  return Status && !Status->isDirectory();
}

bool FileTree::isFolder(const Twine &Path) {
  ErrorOr<vfs::Status> Status = FS.status(Path);
  return Status && Status->isDirectory();
}

StringRef FileTree::findUpward(StringRef Folder, StringRef FileName) {
  while (!Folder.empty() && !isFile(joinPath(Folder, FileName)))
    Folder = sys::path::parent_path(Folder);
  return Folder;
}

std::unique_ptr<MemoryBuffer> FileTree::read(StringRef Path, SourceLoc UsedAt) {
  auto Fail = [&](const Twine &Reason) {
    Diags.report(UsedAt, diag::err_cannot_read) << display(Path) << Reason;
    return nullptr;
  };
  auto File = FS.openFileForRead(Path);
  if (!File)
    return Fail(File.getError().message());
  ErrorOr<vfs::Status> Status = (*File)->status();
  if (!Status)
    return Fail(Status.getError().message());
  if (Status->getSize() > limits::MaxFileSize)
    return Fail("it is larger than " + Twine(limits::MaxFileSize >> 20) +
                " MiB");
  auto Buffer = (*File)->getBuffer(
      Path, Status->isRegularFile() ? Status->getSize() : -1);
  if (!Buffer)
    return Fail(Buffer.getError().message());
  return std::move(*Buffer);
}

const SourceFile *FileTree::readSource(StringRef Path, SourceLoc UsedAt) {
  std::unique_ptr<MemoryBuffer> Buffer = read(Path, UsedAt);
  return Buffer ? addSource(Path, std::move(Buffer)) : nullptr;
}

const SourceFile *FileTree::addSource(StringRef Path,
                                      std::unique_ptr<MemoryBuffer> Buffer) {
  const SourceFile *Source =
      Diags.getSourceManager().addFile(display(Path), std::move(Buffer));
  if (!Source)
    Diags.report(diag::err_cannot_read)
        << display(Path) << "the sources are too large in total";
  return Source;
}
