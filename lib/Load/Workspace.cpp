//===- Workspace.cpp - The modules of a build -----------------------------===//

#include "Workspace.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Load/Versions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace llvm;

/// The module cache writes a capital as '!' and the small letter.
static std::string escapeForCache(StringRef Text) {
  std::string Result;
  for (char C : Text) {
    if (isUpper(C))
      Result += '!';
    Result += toLower(C);
  }
  return Result;
}

static PackageLocation rootOfMain(const Workspace::MainModule &Module) {
  return {Module.File.ModulePath, Module.Folder, Module.File.GoVersion};
}

std::optional<ModFile>
Workspace::readModFile(StringRef Path, ModFile::Kind Kind, SourceLoc UsedAt) {
  const SourceFile *Source = Tree.readSource(Path, UsedAt);
  return Source ? ModFile::parse(*Source, Kind, Diags) : std::nullopt;
}

bool Workspace::checkGoVersion(const ModFile &File) {
  if (File.GoVersion <= NewestGoVersion)
    return true;
  Diags.report(File.GoLoc, diag::err_go_too_new)
      << File.GoVersion << NewestGoVersion;
  return false;
}

void Workspace::addReplacements(const ModFile &File, StringRef Folder) {
  for (auto [From, To] : File.Replaces) {
    if (To.Version.empty())
      To.Path = FileTree::resolve(Folder, To.Path);
    Replacements.insert_or_assign(From.str(), std::move(To));
  }
}

bool Workspace::addMainModule(StringRef Folder, SourceLoc UsedAt) {
  std::optional<ModFile> File =
      readModFile(joinPath(Folder, "go.mod"), ModFile::Main, UsedAt);
  if (!File || !checkGoVersion(*File))
    return false;
  addReplacements(*File, Folder);
  for (const ModuleRef &Module : File->Excludes)
    Excluded.insert(Module.str());
  MainModules.push_back({Folder.str(), std::move(*File)});
  return true;
}

bool Workspace::open(StringRef Folder) {
  std::string WorkFile;
  if (Options.WorkFile.empty()) {
    if (StringRef Found = Tree.findUpward(Folder, "go.work"); !Found.empty())
      WorkFile = joinPath(Found, "go.work");
  } else if (Options.WorkFile != "off") {
    WorkFile = FileTree::resolve(Tree.workingDirectory(), Options.WorkFile);
  }

  if (WorkFile.empty()) {
    Root = Tree.findUpward(Folder, "go.mod");
    return Root.empty() || (addMainModule(Root, {}) && readVendorList());
  }

  Root = sys::path::parent_path(WorkFile);
  Work = readModFile(WorkFile, ModFile::Work, {});
  if (!Work)
    return false;
  for (const ModuleRef &Use : Work->Uses)
    if (!addMainModule(FileTree::resolve(Root, Use.Path), Use.Loc))
      return false;
  addReplacements(*Work, Root);
  return readVendorList();
}

bool Workspace::readVendorList() {
  std::string Path = joinPath(Root, "vendor/modules.txt");
  bool ByDefault = Work || MainModules[0].File.GoVersion >= 14;
  if (!Options.UseVendor.value_or(ByDefault && Tree.isFile(Path)))
    return true;
  std::unique_ptr<MemoryBuffer> List = Tree.read(Path, {});
  if (!List)
    return false;
  if (List->getBuffer().starts_with("## workspace") != Work.has_value())
    return true;

  Vendored.emplace();
  StringMap<StringRef> Versions;
  unsigned GoVersion = ModFile().GoVersion;
  for (StringRef Line : split(List->getBuffer(), '\n')) {
    Line = Line.trim();
    if (Line.consume_front("# ")) {
      auto [Module, Rest] = Line.split(' ');
      Versions.try_emplace(Module, Rest.split(' ').first);
      GoVersion = ModFile().GoVersion;
    } else if (Line.starts_with("## ")) {
      GoVersion = parseGoVersion(Line.split(" go ").second).value_or(GoVersion);
    } else {
      Vendored->try_emplace(Line, GoVersion);
    }
  }

  if (Work)
    return true;
  for (const ModuleRef &Required : MainModules[0].File.Requires) {
    if (Versions.lookup(Required.Path) != Required.Version) {
      Diags.report(Required.Loc, diag::err_vendor_stale) << Required.str();
      return false;
    }
  }
  return true;
}

const Workspace::MainModule *Workspace::moduleOfFolder(StringRef Folder) {
  StringRef Owner = Tree.findUpward(Folder, "go.mod");
  auto It = find_if(MainModules, [&](auto &M) { return M.Folder == Owner; });
  return It == MainModules.end() ? nullptr : &*It;
}

const ModuleRef &Workspace::replacementOf(const ModuleRef &Module) const {
  auto It = Replacements.find(Module.str());
  if (It == Replacements.end())
    It = Replacements.find(Module.Path + "@");
  return It == Replacements.end() ? Module : It->second;
}

/// Go downloads a go.mod only when it needs it, so in a tidy module a missing
/// one is not a fault.
const ModFile *Workspace::modFileOf(const ModuleRef &Module, bool IsNeeded) {
  const ModuleRef &Actual = replacementOf(Module);
  bool IsLocal = Actual.Version.empty();
  std::string Path =
      IsLocal ? joinPath(Actual.Path, "go.mod")
              : joinPath(Options.ModuleCache,
                         escapeForCache("cache/download/" + Actual.Path +
                                        "/@v/" + Actual.Version + ".mod"));
  auto It = ModFiles.find(Path);
  if (It == ModFiles.end()) {
    if (IsNeeded && !IsLocal && !Tree.isFile(Path) && Options.Fetch &&
        !std::exchange(FetchedGraph, true))
      Options.Fetch(Root, "");
    if (!Tree.isFile(Path))
      return nullptr;
    It = ModFiles
             .try_emplace(Path,
                          readModFile(Path, ModFile::Dependency, Actual.Loc))
             .first;
  }
  return It->second ? &*It->second : nullptr;
}

void Workspace::select(const ModuleRef &Module) {
  if (Excluded.contains(Module.str()) || any_of(MainModules, [&](auto &Main) {
        return Main.File.ModulePath == Module.Path;
      }))
    return;
  ModuleRef &Best = Selected->try_emplace(Module.Path, Module).first->second;
  if (compareModuleVersions(Module.Version, Best.Version) > 0)
    Best = Module;
}

void Workspace::addRequirementsOf(const ModuleRef &Module, bool Transitively) {
  if (Excluded.contains(Module.str()) ||
      !Expanded.insert(Module.str() + (Transitively ? " all" : "")).second)
    return;
  bool IsTidy = !Work && MainModules[0].File.isPruned();
  const ModFile *File = modFileOf(Module, /*IsNeeded=*/!IsTidy);
  if (!File)
    return;
  for (const ModuleRef &Required : File->Requires) {
    select(Required);
    if (Transitively || !File->isPruned())
      addRequirementsOf(Required, /*Transitively=*/true);
  }
}

/// Minimal version selection: the newest version that any module in the pruned
/// requirement graph asks for.
const std::map<std::string, ModuleRef> &Workspace::buildList() {
  if (Selected)
    return *Selected;
  Selected.emplace();
  // Raising a direct requirement brings in the requirements of its new version.
  size_t Before;
  do {
    Before = Expanded.size();
    for (const MainModule &Main : MainModules) {
      for (const ModuleRef &Required : Main.File.Requires) {
        select(Required);
        addRequirementsOf(Required, !Main.File.isPruned());
        if (auto It = Selected->find(Required.Path); It != Selected->end())
          addRequirementsOf(ModuleRef(It->second), !Main.File.isPruned());
      }
    }
  } while (Expanded.size() != Before);
  return *Selected;
}

std::optional<PackageLocation> Workspace::rootOf(const ModuleRef &Module,
                                                 SourceLoc UsedAt) {
  const ModuleRef &Actual = replacementOf(Module);
  std::string Folder = Actual.Path;
  if (Actual.Version.empty()) {
    if (!Tree.isFile(joinPath(Folder, "go.mod"))) {
      Diags.report(Actual.Loc, diag::err_replacement_missing)
          << Module.Path << Tree.display(Folder);
      return std::nullopt;
    }
  } else {
    Folder = joinPath(Options.ModuleCache, escapeForCache(Actual.str()));
    if (!Tree.isFolder(Folder) && Options.Fetch)
      Options.Fetch(Root, Actual.str());
    if (!Tree.isFolder(Folder)) {
      Diags.report(UsedAt, diag::err_module_missing) << Actual.str() << Root;
      return std::nullopt;
    }
  }
  const ModFile *File = modFileOf(Module, /*IsNeeded=*/true);
  if (File && !checkGoVersion(*File))
    return std::nullopt;
  return PackageLocation{Module.Path, Folder,
                         File ? File->GoVersion : ModFile().GoVersion};
}

std::optional<PackageLocation> Workspace::findIn(const PackageLocation &Module,
                                                 StringRef ImportPath) {
  std::optional<StringRef> Rest = pathWithin(ImportPath, Module.ImportPath);
  if (!Rest)
    return std::nullopt;
  std::string Folder = joinPath(Module.Folder, *Rest);
  // A folder under a go.mod of its own belongs to another module.
  if (!Tree.hasGoFiles(Folder) ||
      Tree.findUpward(Folder, "go.mod").size() > Module.Folder.size())
    return std::nullopt;
  return PackageLocation{ImportPath.str(), Folder, Module.GoVersion};
}

std::optional<PackageLocation> Workspace::find(StringRef ImportPath,
                                               SourceLoc UsedAt) {
  for (const MainModule &Main : MainModules)
    if (auto Found = findIn(rootOfMain(Main), ImportPath))
      return Found;

  if (Vendored) {
    auto It = Vendored->find(ImportPath);
    if (It == Vendored->end())
      return std::nullopt;
    return PackageLocation{ImportPath.str(),
                           joinPath(Root + "/vendor", ImportPath), It->second};
  }

  for (StringRef Prefix = ImportPath; !Prefix.empty();
       Prefix = sys::path::parent_path(Prefix)) {
    auto It = buildList().find(Prefix.str());
    if (It == buildList().end())
      continue;
    std::optional<PackageLocation> Module = rootOf(It->second, UsedAt);
    if (!Module)
      break;
    if (auto Found = findIn(*Module, ImportPath))
      return Found;
  }
  return std::nullopt;
}

std::vector<PackageLocation> Workspace::rootsFor(StringRef Prefix) {
  auto MayHold = [&](StringRef Path) {
    return Path.starts_with(Prefix) || pathWithin(Prefix, Path);
  };
  std::vector<PackageLocation> Roots;
  for (const MainModule &Main : MainModules)
    if (MayHold(Main.File.ModulePath))
      Roots.push_back(rootOfMain(Main));
  if (Vendored) {
    Roots.push_back({"", joinPath(Root, "vendor")});
    return Roots;
  }
  for (const auto &[Path, Module] : buildList())
    if (MayHold(Path))
      if (std::optional<PackageLocation> Found = rootOf(Module, {}))
        Roots.push_back(*Found);
  return Roots;
}
