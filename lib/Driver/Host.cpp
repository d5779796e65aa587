//===- Host.cpp - Load options that come from the machine -----------------===//

#include "goscript/Driver/Host.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace goscript;
using namespace llvm;

/// A variable from the environment, or else as `go env -w` saved it.
static std::string getGoSetting(StringRef Name) {
  if (auto Value = sys::Process::GetEnv(Name); Value && !Value->empty())
    return *Value;
  SmallString<128> Path(sys::Process::GetEnv("GOENV").value_or(""));
  if (Path.empty() && sys::path::user_config_directory(Path))
    sys::path::append(Path, "go", "env");
  if (auto Saved = MemoryBuffer::getFile(Path))
    for (StringRef Line : split((*Saved)->getBuffer(), '\n'))
      if (Line.consume_front(Name) && Line.consume_front("="))
        return Line.rtrim().str();
  return "";
}

static std::string findModuleCache() {
  if (std::string Cache = getGoSetting("GOMODCACHE"); !Cache.empty())
    return Cache;
  std::string GoPath = getGoSetting("GOPATH");
  SmallString<128> Cache(StringRef(GoPath).split(sys::EnvPathSeparator).first);
  if (Cache.empty() && sys::path::home_directory(Cache))
    sys::path::append(Cache, "go");
  sys::path::append(Cache, "pkg", "mod");
  return std::string(Cache);
}

/// The go command reports its own failures, and Load reports what is missing.
static void downloadModule(StringRef Folder, StringRef Module) {
  ErrorOr<std::string> Go = sys::findProgramByName("go");
  if (!Go)
    return;
  SmallVector<StringRef> Arguments = {"go", "-C", Folder, "mod", "download"};
  if (!Module.empty())
    Arguments.push_back(Module);
  // Standard input and output belong to the program that is to run.
  std::optional<StringRef> Redirects[] = {"", "", std::nullopt};
  sys::ExecuteAndWait(*Go, Arguments, std::nullopt, Redirects);
}

bool goscript::applyBuildFlag(StringRef Flag, LoadOptions &Options) {
  auto [Name, Value] = Flag.ltrim('-').split('=');
  if (Name == "tags") {
    SmallVector<StringRef> Tags;
    SplitString(Value, Tags, ", ");
    for (StringRef Tag : Tags)
      Options.Tags.emplace_back(Tag);
    return true;
  }
  if (Name == "mod" && is_contained({"vendor", "mod", "readonly"}, Value)) {
    Options.UseVendor = Value == "vendor";
    return true;
  }
  return false;
}

LoadOptions goscript::getHostLoadOptions(StringRef Executable) {
  LoadOptions Options;
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Executable));
  Options.ShareFolder = (Prefix + "/share/goscript").str();
  Options.WorkFile = getGoSetting("GOWORK");
  if (Options.WorkFile == "auto")
    Options.WorkFile.clear();
  Options.ModuleCache = findModuleCache();
  Options.Fetch = downloadModule;
  std::string Flags = getGoSetting("GOFLAGS");
  for (StringRef Flag : split(Flags, ' '))
    applyBuildFlag(Flag, Options);
  return Options;
}
