//===- Host.cpp - What the JavaScript side provides -----------------------===//

#include "Host.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace llvm;
using sys::fs::file_type;

namespace {

/// In the order of the adapter's instance.ts.
enum class Question : int {
  Request,
  File,
  /// Answered with a NUL after each name, and a slash before it for a folder.
  Folder,
};

} // namespace

// These are in imports.js.
extern "C" {
/// Returns the size of the answer, or -1 if there is none.
double goscriptHostAsk(Question Asked, const char *Path, size_t Size);
/// Copies the last answer.
void goscriptHostTake(char *Into);
void goscriptHostGive(const char *Name, size_t NameSize, const char *Data,
                      size_t DataSize);
}

static std::optional<size_t> ask(Question Asked, StringRef Path) {
  double Size = goscriptHostAsk(Asked, Path.data(), Path.size());
  return Size < 0 ? std::nullopt : std::optional(size_t(Size));
}

static std::optional<std::string> askText(Question Asked, StringRef Path) {
  std::optional<size_t> Size = ask(Asked, Path);
  if (!Size)
    return std::nullopt;
  std::string Text(*Size, 0);
  goscriptHostTake(Text.data());
  return Text;
}

std::string web::takeRequest() {
  return askText(Question::Request, "").value_or("");
}

void web::giveFile(StringRef Path, StringRef Contents) {
  goscriptHostGive(Path.data(), Path.size(), Contents.data(), Contents.size());
}

void web::giveReply(StringRef JSON) { giveFile("", JSON); }

static std::error_code notFound() {
  return make_error_code(std::errc::no_such_file_or_directory);
}

namespace {

class HostFile final : public vfs::File {
public:
  HostFile(vfs::Status Status, StringRef Path)
      : Status(std::move(Status)), Path(Path) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    std::optional<size_t> Size = ask(Question::File, Path);
    if (!Size)
      return make_error_code(std::errc::is_a_directory);
    auto Buffer = WritableMemoryBuffer::getNewUninitMemBuffer(*Size, Name);
    if (!Buffer)
      return make_error_code(std::errc::not_enough_memory);
    goscriptHostTake(Buffer->getBufferStart());
    return std::move(Buffer);
  }

private:
  vfs::Status Status;
  std::string Path;
};

class HostFolder final : public vfs::detail::DirIterImpl {
public:
  HostFolder(const Twine &Path, std::string Listing)
      : Path(Path.str()), Listing(std::move(Listing)), Rest(this->Listing) {
    increment();
  }

  std::error_code increment() override {
    StringRef Name;
    std::tie(Name, Rest) = Rest.split('\0');
    file_type Type = Name.consume_back("/") ? file_type::directory_file
                                            : file_type::regular_file;
    SmallString<128> Child(Path);
    sys::path::append(Child, Name);
    CurrentEntry = Name.empty() ? vfs::directory_entry()
                                : vfs::directory_entry(Child.str().str(), Type);
    return {};
  }

private:
  std::string Path, Listing;
  StringRef Rest;
};

class HostFileSystem final : public vfs::FileSystem {
public:
  explicit HostFileSystem(StringRef Folder) : WorkingDirectory(Folder) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    SmallString<128> Resolved = resolve(Path);
    std::optional<size_t> Size = ask(Question::File, Resolved);
    if (!Size && !ask(Question::Folder, Resolved))
      return notFound();
    return vfs::Status(Path, sys::fs::UniqueID(0, hash_value(Resolved.str())),
                       {}, 0, 0, Size.value_or(0),
                       Size ? file_type::regular_file
                            : file_type::directory_file,
                       sys::fs::all_read);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<vfs::Status> Status = status(Path);
    if (!Status)
      return Status.getError();
    return std::make_unique<HostFile>(std::move(*Status), resolve(Path));
  }

  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Code) override {
    std::optional<std::string> Listing =
        askText(Question::Folder, resolve(Path));
    Code = Listing ? std::error_code() : notFound();
    if (!Listing)
      return {};
    return {std::make_shared<HostFolder>(Path, std::move(*Listing))};
  }

  ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return WorkingDirectory;
  }

  std::error_code setCurrentWorkingDirectory(const Twine &Path) override {
    WorkingDirectory = resolve(Path).str();
    return {};
  }

private:
  SmallString<128> resolve(const Twine &Path) const {
    SmallString<128> Result;
    Path.toVector(Result);
    (void)makeAbsolute(Result);
    sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
    return Result;
  }

  std::string WorkingDirectory;
};

} // namespace

std::unique_ptr<vfs::FileSystem>
web::createHostFileSystem(StringRef WorkingDirectory) {
  return std::make_unique<HostFileSystem>(WorkingDirectory);
}
