//===- OutputFolder.cpp - Writes a compiled program to disk ---------------===//
//
// A folder that holds the user's files too cannot be replaced in one step. So
// the new files are written aside, then every old file that differs leaves,
// and only then do the new ones come in. Whenever the process dies, the folder
// is a part of the old program or a part of the new one, and never a mix: an
// import of what is missing fails.
//
//===----------------------------------------------------------------------===//

#include "goscript/Driver/OutputFolder.h"
#include "goscript/Basic/WriteFile.h"
#include "goscript/EmitTS/EmitTS.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include <fcntl.h>
#include <set>
#include <sys/file.h>
#include <unistd.h>

using namespace goscript;
using namespace llvm;
namespace fs = sys::fs;
namespace path = sys::path;

static constexpr StringLiteral PackagesFolder = "@goscript/";
static constexpr StringLiteral ManifestName = "@goscript/manifest.txt";
/// The manifest's first line while files move.
static constexpr StringLiteral IncompleteMark = "# incomplete: compile again";
static constexpr StringLiteral StagingName = ".goscript-staging";

static std::string inFolder(StringRef Folder, const Twine &Name) {
  return (Folder + "/" + Name).str();
}

/// The type of \p Path itself, even if it is a link.
static fs::file_type typeOf(const Twine &Path) {
  fs::file_status Status;
  (void)fs::status(Path, Status, /*follow=*/false);
  return Status.type();
}

static std::optional<std::string> readFile(const Twine &Path) {
  if (auto Buffer = MemoryBuffer::getFile(Path))
    return (*Buffer)->getBuffer().str();
  return std::nullopt;
}

/// Whether a compile can have written \p Name. An edited manifest must not
/// lead us to delete anything else.
static bool isOutputName(StringRef Name) {
  if (Name.starts_with(PackagesFolder))
    return !is_contained(split(Name, '/'), "..") && !Name.contains('\0');
  return is_contained({"main.mts", "main.mjs", "main.mts.map", "main.mjs.map"},
                      Name);
}

static Error createParent(StringRef Path) {
  StringRef Parent = path::parent_path(Path);
  if (std::error_code Code =
          fs::create_directories(Parent, /*IgnoreExisting=*/true, fs::all_all))
    return createFileError(Parent, Code);
  return Error::success();
}

Error goscript::writeFiles(StringRef Folder, const OutputFiles &Files) {
  for (const auto &[Name, Contents] : Files) {
    std::string Path = inFolder(Folder, Name);
    if (Error Failure = createParent(Path))
      return Failure;
    if (std::error_code Code = writeFile(Path, Contents))
      return createFileError(Path, Code);
  }
  return Error::success();
}

namespace {

/// One update of a folder, which the caller has locked.
class FolderUpdate {
public:
  FolderUpdate(StringRef Folder, const OutputFiles &Files)
      : Folder(Folder), Files(Files), Staging(inFolder(Folder, StagingName)) {}

  Error run();

private:
  std::string pathOf(StringRef Name) const { return inFolder(Folder, Name); }
  Error refuse(StringRef Name) const;
  StringRef findObstacle(StringRef Name) const;
  bool isOurs(StringRef Name) const;
  Error readManifest();
  Error plan();
  Error stage(StringRef Name, StringRef Contents);
  Error move(std::string From, std::string To);
  Error replace();
  void undo();
  void removeEmptyParents(StringRef Name) const;
  void removeStaging() const;

  StringRef Folder;
  const OutputFiles &Files;
  std::string Staging;

  std::optional<std::string> OldManifest;
  std::set<StringRef> Listed; ///< In the old manifest.
  std::vector<StringRef> Leaving, Coming;
  unsigned Staged = 0;
  std::vector<std::pair<std::string, std::string>> Moves;
};

} // namespace

Error FolderUpdate::refuse(StringRef Name) const {
  return createFileError(
      pathOf(Name),
      createStringError("GoScript did not write this file and will not "
                        "replace it; move it or change --output"));
}

/// A parent of \p Name that is a file, or a link, which could lead anywhere.
StringRef FolderUpdate::findObstacle(StringRef Name) const {
  for (size_t End = 0; (End = Name.find('/', End + 1)) != StringRef::npos;) {
    fs::file_type Type = typeOf(pathOf(Name.take_front(End)));
    if (Type == fs::file_type::file_not_found)
      break;
    if (Type != fs::file_type::directory_file)
      return Name.take_front(End);
  }
  return "";
}

/// Whether \p Name is a file that a compile wrote.
bool FolderUpdate::isOurs(StringRef Name) const {
  std::string Path = pathOf(Name);
  if (typeOf(Path) != fs::file_type::regular_file)
    return false;
  bool IsGenerated = readFile(Path).value_or("").starts_with(
      StringRef(GeneratedNotice).trim());
  // An entry point lies among the user's files, and they may have put their
  // own in its place.
  bool IsEntry = !Name.contains('/') && !Name.ends_with(".map");
  return IsGenerated || (!IsEntry && Listed.contains(Name));
}

Error FolderUpdate::readManifest() {
  if (StringRef Obstacle = findObstacle(ManifestName); !Obstacle.empty())
    return refuse(Obstacle);
  std::string Path = pathOf(ManifestName);
  if (typeOf(Path) == fs::file_type::file_not_found)
    return Error::success();
  if (typeOf(Path) == fs::file_type::regular_file)
    OldManifest = readFile(Path);
  if (OldManifest)
    for (StringRef Line : split(*OldManifest, '\n'))
      if (isOutputName(Line.rtrim('\r')))
        Listed.insert(Line.rtrim('\r'));
  return Listed.empty() ? refuse(ManifestName) : Error::success();
}

Error FolderUpdate::plan() {
  for (const auto &[Name, Contents] : Files) {
    if (StringRef Obstacle = findObstacle(Name); !Obstacle.empty())
      return refuse(Obstacle);
    std::string Path = pathOf(Name);
    if (fs::file_type Type = typeOf(Path);
        Type != fs::file_type::file_not_found) {
      if (Type == fs::file_type::regular_file && readFile(Path) == Contents)
        continue;
      if (!isOurs(Name))
        return refuse(Name);
      Leaving.push_back(Name);
    }
    Coming.push_back(Name);
  }
  for (StringRef Name : Listed)
    if (Name != ManifestName && !Files.contains(Name.str()) &&
        findObstacle(Name).empty() && isOurs(Name))
      Leaving.push_back(Name);
  return Error::success();
}

/// Staged files are numbered in the order in which they move.
Error FolderUpdate::stage(StringRef Name, StringRef Contents) {
  if (std::error_code Code =
          writeFile(inFolder(Staging, Twine(Staged++)), Contents))
    return createFileError(pathOf(Name), Code);
  return createParent(pathOf(Name));
}

Error FolderUpdate::move(std::string From, std::string To) {
  if (std::error_code Code = fs::rename(From, To))
    return createFileError(StringRef(To).starts_with(Staging) ? From : To,
                           Code);
  Moves.emplace_back(std::move(From), std::move(To));
  return Error::success();
}

Error FolderUpdate::replace() {
  std::string Manifest = join(make_first_range(Files), "\n") + "\n";
  if (Leaving.empty() && Coming.empty() && Manifest == OldManifest)
    return Error::success();
  // This one lets the next compile clear up, however far we get.
  std::string Interim =
      (IncompleteMark + "\n" + Manifest + join(Leaving, "\n") + "\n").str();

  if (std::error_code Code = fs::create_directory(Staging))
    return createFileError(Folder, Code);
  if (Error Failure = stage(ManifestName, Interim))
    return Failure;
  for (StringRef Name : Coming)
    if (Error Failure = stage(Name, Files.at(Name.str())))
      return Failure;
  if (Error Failure = stage(ManifestName, Manifest))
    return Failure;

  unsigned Next = 0;
  auto Install = [&](StringRef Name) {
    return move(inFolder(Staging, Twine(Next++)), pathOf(Name));
  };
  if (Error Failure = Install(ManifestName))
    return Failure;
  for (auto [Index, Name] : enumerate(Leaving))
    if (Error Failure =
            move(pathOf(Name), inFolder(Staging, "old" + Twine(Index))))
      return Failure;
  for (StringRef Name : Coming)
    if (Error Failure = Install(Name))
      return Failure;
  return Install(ManifestName);
}

void FolderUpdate::undo() {
  if (Moves.empty())
    return;
  // The first move put the interim manifest in place of the old one.
  for (const auto &[From, To] : reverse(drop_begin(Moves)))
    if (fs::rename(To, From))
      return;
  std::string Saved = inFolder(Staging, "manifest");
  if (!OldManifest)
    (void)fs::remove(pathOf(ManifestName));
  else if (!writeFile(Saved, *OldManifest))
    (void)fs::rename(Saved, pathOf(ManifestName));
}

void FolderUpdate::removeEmptyParents(StringRef Name) const {
  if (findObstacle(Name).empty())
    while (!(Name = path::parent_path(Name)).empty() &&
           !fs::remove(pathOf(Name)))
      ;
}

void FolderUpdate::removeStaging() const {
  if (typeOf(Staging) == fs::file_type::directory_file)
    (void)fs::remove_directories(Staging);
}

Error FolderUpdate::run() {
  if (Error Failure = readManifest())
    return Failure;
  if (Error Failure = plan())
    return Failure;
  removeStaging(); // That of a compile that was killed.
  Error Failure = replace();
  if (Failure) {
    undo();
    for (StringRef Name : Coming)
      removeEmptyParents(Name);
  } else {
    for (StringRef Name : Listed)
      if (!Files.contains(Name.str()))
        removeEmptyParents(Name);
  }
  removeStaging();
  return Failure;
}

Error goscript::updateOutputFolder(StringRef Folder, OutputFiles Files) {
  TimeTraceScope Trace("write");
  bool IsNew = !fs::exists(Folder);
  if (Error Failure = createParent(inFolder(Folder, StagingName)))
    return Failure;

  // LLVM's locks need a file. This one leaves nothing behind, and ends with
  // the process. A file system without locks gets the update all the same.
  int Lock = open(Folder.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (Lock < 0)
    return createFileError(Folder, errnoAsErrorCode());
  auto Unlock = make_scope_exit([&] { close(Lock); });
#ifndef __EMSCRIPTEN__
  sys::RetryAfterSignal(-1, flock, Lock, LOCK_EX);
#endif

  Error Failure = FolderUpdate(Folder, Files).run();
  if (Failure && IsNew)
    (void)fs::remove(Folder);
  return Failure;
}
