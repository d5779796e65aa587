//===- HandwrittenPackages.cpp - The TypeScript packages in --gs-path -----===//

#include "HandwrittenPackages.h"
#include "ScanExports.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Basic/Limits.h"
#include "goscript/EmitTS/EmitTS.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace goscript;
using namespace llvm;

std::string HandwrittenPackages::entryOf(StringRef Folder) {
  for (StringRef Name : {"index.ts", "index.js"})
    if (FS.status(Folder + "/" + Name))
      return Name.str();
  return "";
}

const SourceFile *HandwrittenPackages::read(const Twine &Path,
                                            SourceLoc UsedAt) {
  auto Buffer = FS.getBufferForFile(Path);
  const SourceFile *Source = nullptr;
  if (Buffer && (*Buffer)->getBufferSize() <= limits::MaxFileSize)
    Source = Diags.getSourceManager().addFile(Path.str(), std::move(*Buffer));
  if (!Source)
    Diags.report(UsedAt, diag::err_cannot_read)
        << Path << (Buffer ? "it is too large" : Buffer.getError().message());
  return Source;
}

void HandwrittenPackages::readExports(Package &P, const SourceFile &Source,
                                      StringSet<> &Seen) {
  ModuleExports Found = scanExports(Source);
  for (const auto &[Name, Export] : Found.Values)
    P.Exports.try_emplace(Name, Export);
  for (auto [Specifier, Loc] : Found.Stars) {
    if (!Specifier.starts_with(".")) {
      Diags.report(Loc, diag::err_handwritten_star);
      continue;
    }
    SmallString<128> Path(sys::path::parent_path(Source.getPath()));
    sys::path::append(Path, Specifier);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Seen.insert(Path).second)
      if (const SourceFile *Other = read(Path, Loc))
        readExports(P, *Other, Seen);
  }
}

static bool isPlainPath(StringRef Path) {
  return none_of(split(Path, '/'), [](StringRef Part) {
    return Part.find_first_not_of('.') == StringRef::npos ||
           !all_of(Part, [](char C) {
             return isAlnum(C) || StringRef("._~+-").contains(C);
           });
  });
}

void HandwrittenPackages::readMeta(Package &P, const SourceFile &Source) {
  StringRef Text = Source.getText();
  auto Locate = [&](StringRef Word, size_t From = 0) {
    size_t At = Text.find(("\"" + Word + "\"").str(), From);
    return Source.getLoc(At == StringRef::npos ? 0 : At);
  };
  auto Fail = [&](SourceLoc Loc, const Twine &Reason) {
    Diags.report(Loc, diag::err_handwritten_meta) << Reason;
  };
  // The parser recurses, and a right file has four brackets.
  constexpr size_t MaxBrackets = 64;
  if (Text.count('[') + Text.count('{') > MaxBrackets)
    return Fail(Source.getLoc(0), "it has too many brackets");
  Expected<json::Value> Meta = json::parse(Text);
  if (!Meta) {
    // LLVM gives the place only in its text: "[1:2, byte=3]: reason".
    std::string Message = toString(Meta.takeError());
    auto [Place, Reason] = StringRef(Message).split("]: ");
    size_t Offset = 0;
    to_integer(Place.rsplit('=').second, Offset);
    return Fail(Source.getLoc(std::min(Offset, Text.size())), Reason);
  }
  if (!Meta->getAsObject())
    return Fail(Source.getLoc(0), "it is not an object");

  for (const auto *Member : json::sortedElements(*Meta->getAsObject())) {
    StringRef Key = Member->first;
    SourceLoc KeyLoc = Locate(Key);
    std::vector<std::string> Names;
    if (!is_contained({"dependencies", "async", "asyncWithCallback"}, Key))
      Fail(KeyLoc, "the keys are dependencies, async and asyncWithCallback");
    else if (json::Path::Root Root; !fromJSON(Member->second, Names, Root))
      return Fail(KeyLoc, Key + " must be an array of strings");
    for (const std::string &Name : Names) {
      SourceLoc Loc = Locate(Name, Source.getOffset(KeyLoc));
      if (Key != "dependencies")
        (Key == "async" ? P.Async : P.AsyncWithCallback)[Name] = Loc;
      else if (isPlainPath(Name))
        P.Dependencies.emplace_back(Name, Loc);
      else
        Fail(Loc, "a dependency must be an import path");
    }
  }
}

HandwrittenPackages::Package *HandwrittenPackages::open(StringRef ImportPath) {
  auto [It, IsNew] = Known.try_emplace(ImportPath);
  std::optional<Package> &P = It->second;
  for (StringRef Root : IsNew ? Roots : Roots.take_front(0)) {
    std::string Folder = (Root + "/" + ImportPath).str(),
                Entry = entryOf(Folder);
    if (Entry.empty())
      continue;
    P.emplace();
    P->Folder = Folder;
    P->Entry = Entry;
    if (const SourceFile *Source = read(Folder + "/" + Entry)) {
      StringSet<> Seen;
      P->Loc = Source->getLoc(0);
      readExports(*P, *Source, Seen);
    }
    if (std::string Meta = Folder + "/meta.json"; FS.status(Meta))
      if (const SourceFile *Source = read(Meta))
        readMeta(*P, *Source);
    break;
  }
  return P ? &*P : nullptr;
}

const HandwrittenModule *HandwrittenPackages::find(StringRef ImportPath) {
  return Roots.empty() ? nullptr : open(ImportPath);
}

/// Leaves out tests, Go, and the folders that are packages of their own.
void HandwrittenPackages::copyFolder(StringRef From, StringRef To,
                                     OutputFiles &Files) {
  std::error_code Code;
  for (vfs::directory_iterator It = FS.dir_begin(From, Code), End;
       !Code && It != End; It.increment(Code)) {
    StringRef Name = sys::path::filename(It->path());
    std::string Target = (To + "/" + Name).str();
    if (Name.starts_with(".") || Name.contains(".test.") ||
        is_contained(
            {"node_modules", "meta.json", "package.json", "tsconfig.json"},
            Name))
      continue;
    if (It->type() == sys::fs::file_type::directory_file) {
      if (entryOf(It->path()).empty())
        copyFolder(It->path(), Target, Files);
    } else if (is_contained({".ts", ".mts", ".js", ".mjs", ".json", ".wasm"},
                            sys::path::extension(Name))) {
      if (auto Buffer = FS.getBufferForFile(It->path()))
        Files[Target] = (*Buffer)->getBuffer();
      else
        Diags.report(diag::err_cannot_read)
            << It->path() << Buffer.getError().message();
    }
  }
}

void HandwrittenPackages::copy(StringRef ImportPath, OutputFiles &Files,
                               SourceLoc UsedAt) {
  Package *P = open(ImportPath);
  if (!P) {
    Diags.report(UsedAt, diag::err_handwritten_absent) << ImportPath;
    return;
  }
  if (std::exchange(P->IsCopied, true))
    return;
  copyFolder(P->Folder, (HandwrittenFolder + ImportPath).str(), Files);
  for (const auto &[Path, Loc] : P->Dependencies)
    copy(Path, Files, Loc);
}
