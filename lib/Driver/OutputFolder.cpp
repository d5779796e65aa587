//===- OutputFolder.cpp - Writes a compiled program to disk ---------------===//

#include "goscript/Driver/OutputFolder.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"
#include <set>

using namespace goscript;
using namespace llvm;
namespace fs = sys::fs;
namespace path = sys::path;

static constexpr StringLiteral PackagesFolder = "@goscript/";
static constexpr StringLiteral ManifestPath = "@goscript/manifest.txt";

static std::string inFolder(StringRef Folder, StringRef Name) {
  return (Folder + "/" + Name).str();
}

static bool hasContents(StringRef Path, StringRef Contents) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer && (*Buffer)->getBuffer() == Contents;
}

/// Whether a compile can have written \p Name. An edited manifest must not
/// lead us to delete anything else.
static bool isOutputName(StringRef Name) {
  if (Name.starts_with(PackagesFolder))
    return !is_contained(split(Name, '/'), "..");
  return Name.starts_with("main.") && !Name.contains('/');
}

static std::set<std::string> readManifest(StringRef Folder) {
  std::set<std::string> Names;
  if (auto Buffer = MemoryBuffer::getFile(inFolder(Folder, ManifestPath)))
    for (StringRef Line : split((*Buffer)->getBuffer(), '\n'))
      if (isOutputName(Line))
        Names.emplace(Line.rtrim('\r'));
  return Names;
}

/// Fails if putting a file at \p Path would fail, or would lose the user's.
static Error checkReplaceable(StringRef Path, bool IsOurs) {
  if (fs::is_directory(Path))
    return createFileError(Path, make_error_code(std::errc::is_a_directory));
  if (!IsOurs && fs::exists(Path))
    return createFileError(
        Path, createStringError("GoScript did not write this file and will not "
                                "replace it; move it or change --output"));
  StringRef Parent = path::parent_path(Path);
  while (!Parent.empty() && !fs::exists(Parent))
    Parent = path::parent_path(Parent);
  if (Parent.empty())
    return Error::success();
  if (!fs::is_directory(Parent))
    return createFileError(Parent, make_error_code(std::errc::not_a_directory));
  if (std::error_code Code = fs::access(Parent, fs::AccessMode::Write))
    return createFileError(Parent, Code);
  return Error::success();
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
    std::error_code Code;
    raw_fd_ostream Stream(Path, Code);
    if (!Code) {
      Stream << Contents;
      Stream.close();
      Code = Stream.error();
      Stream.clear_error();
    }
    if (Code)
      return createFileError(Path, Code);
  }
  return Error::success();
}

/// Removes a file, and the folders that this leaves empty.
static void removeStale(StringRef Folder, StringRef Name) {
  while (!Name.empty() && !fs::remove(inFolder(Folder, Name)))
    Name = path::parent_path(Name);
}

/// Writes all of \p Files aside first, so that a full disk changes nothing.
static Error replaceFiles(StringRef Folder, const OutputFiles &Files,
                          const std::set<std::string> &Stale) {
  SmallString<128> Staging;
  fs::createUniquePath(Folder + "/.goscript-%%%%%%%%", Staging,
                       /*MakeAbsolute=*/false);
  auto RemoveStaging =
      make_scope_exit([&] { (void)fs::remove_directories(Staging); });
  if (Error Failure = writeFiles(Staging, Files))
    return Failure;
  for (StringRef Name : Stale)
    removeStale(Folder, Name);
  for (StringRef Name : make_first_range(Files)) {
    std::string Path = inFolder(Folder, Name);
    if (Error Failure = createParent(Path))
      return Failure;
    if (std::error_code Code = fs::rename(inFolder(Staging, Name), Path))
      return createFileError(Path, Code);
  }
  return Error::success();
}

Error goscript::updateOutputFolder(StringRef Folder, OutputFiles Files) {
  TimeTraceScope Trace("write");
  std::set<std::string> Stale = readManifest(Folder);
  std::string Manifest = join(make_first_range(Files), "\n") + "\n";
  Files.emplace(ManifestPath, std::move(Manifest));

  OutputFiles Changed;
  for (auto &[Name, Contents] : Files) {
    bool IsOurs = Stale.erase(Name) || Name.starts_with(PackagesFolder);
    std::string Path = inFolder(Folder, Name);
    if (hasContents(Path, Contents))
      continue;
    if (Error Failure = checkReplaceable(Path, IsOurs))
      return Failure;
    Changed.emplace(Name, std::move(Contents));
  }
  return replaceFiles(Folder, Changed, Stale);
}
