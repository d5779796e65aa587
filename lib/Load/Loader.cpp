//===- Loader.cpp - Follows imports from package to package ---------------===//

#include "goscript/Load/Loader.h"
#include "DebugDefaults.h"
#include "Embed.h"
#include "FileSelector.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace goscript;
using namespace llvm;

void goscript::noteImportChain(const LoadedPackage &Package,
                               DiagnosticEngine &Diags) {
  for (const LoadedPackage *P = &Package; P->Importer; P = P->Importer)
    Diags.report(P->ImportedAt, diag::note_imported_by)
        << P->ImportPath << P->Importer->ImportPath;
}

class Loader::Impl {
public:
  Impl(vfs::FileSystem &FS, DiagnosticEngine &Diags, LoadOptions Options)
      : Diags(Diags), Options(std::move(Options)), Tree(FS, Diags),
        Finder(Tree, Diags, this->Options),
        Selector(Tree, Finder, Diags, this->Options) {}

  LoadedPackage &create(const PackageLocation &Location);
  LoadedPackage &createRequested(const PackageLocation &Location);
  /// Chooses and parses the package's files. Returns false if it has none
  /// apart from tests that were not asked for.
  bool readFiles(LoadedPackage &Package, bool WithTests);
  /// Checks the files, loads what they import, and lists the package as done.
  void complete(LoadedPackage &Package);
  void loadRuntime();

  DiagnosticEngine &Diags;
  LoadOptions Options;
  FileTree Tree;
  PackageFinder Finder;
  FileSelector Selector;

  StringMap<LoadedPackage *> ByPath;
  std::vector<LoadedPackage *> Done;
  /// A package whose imports Go's rules of visibility do not restrict.
  const LoadedPackage *Generated = nullptr;

private:
  void checkNames(LoadedPackage &Package);
  LoadedPackage *findOrLoad(LoadedPackage &Importer,
                            const ast::ImportSpec &Import);
  bool mayImport(const LoadedPackage &Importer, const LoadedPackage &Imported);
  LoadedPackage *resolve(LoadedPackage &Importer, const LoadedFile &File,
                         const ast::ImportSpec &Import);

  std::deque<LoadedPackage> Storage;
  /// The packages whose imports are being followed, outermost first.
  SmallVector<const LoadedPackage *> Active;
};

LoadedPackage &Loader::Impl::create(const PackageLocation &Location) {
  LoadedPackage &Package = Storage.emplace_back(Location);
  ByPath[Package.ImportPath] = &Package;
  return Package;
}

LoadedPackage &Loader::Impl::createRequested(const PackageLocation &Location) {
  LoadedPackage &Package = create(Location);
  Package.GoVersion = Options.GoVersion.value_or(Package.GoVersion);
  return Package;
}

bool Loader::Impl::readFiles(LoadedPackage &Package, bool WithTests) {
  FileSelector::Selection Selected = Selector.select(Package, WithTests);
  Package.Sources = std::move(Selected.Files);
  Package.HasAssembly = Selected.HasAssembly;
  Package.CgoImport = Selected.CgoImport;
  Package.IsBroken = Selected.IsBroken;
  if (!Package.Sources.empty() || Package.IsBroken)
    return true;

  Package.IsBroken = true;
  StringRef Folder = Tree.display(Package.Folder);
  if (Package.CgoImport) {
    Diags.report(Package.CgoImport, diag::err_cgo);
    noteImportChain(Package, Diags);
    return true;
  }
  if (Selected.SkippedTests && !Package.Importer)
    return false;
  if (Tree.hasGoFiles(Package.Folder))
    Diags.report(Package.ImportedAt, diag::err_all_excluded)
        << (Package.Standard ? Package.ImportPath : Folder);
  else
    Diags.report(Package.ImportedAt, diag::err_no_go_files) << Folder;
  if (Package.Importer)
    noteImportChain(*Package.Importer, Diags);
  return true;
}

void Loader::Impl::checkNames(LoadedPackage &Package) {
  const ast::Ident *First = nullptr;
  for (const LoadedFile &File : Package.Sources) {
    const ast::Ident *Name = File.Syntax->Name;
    if (Name->Name.empty())
      continue;
    if (!First) {
      First = Name;
      Package.Name = Name->Name;
    } else if (Name->Name != First->Name) {
      Package.IsBroken = true;
      Diags.report(Name->Loc, diag::err_package_name)
          << Name->Name << First->Name;
      Diags.report(First->Loc, diag::note_package_name) << First->Name;
    }
  }
}

LoadedPackage *Loader::Impl::findOrLoad(LoadedPackage &Importer,
                                        const ast::ImportSpec &Import) {
  StringRef Path = Import.Path;
  SmallString<64> Vendored;
  if (Importer.Standard && Path.starts_with("golang.org/"))
    Path = ("vendor/" + Path).toStringRef(Vendored);
  if (LoadedPackage *Known = ByPath.lookup(Path))
    return Known;

  std::optional<PackageLocation> Location = Finder.find(Path, Import.PathLoc);
  if (!Location) {
    noteImportChain(Importer, Diags);
    return nullptr;
  }
  LoadedPackage &Package = create(*Location);
  Package.Importer = &Importer;
  Package.ImportedAt = Import.PathLoc;
  readFiles(Package, /*WithTests=*/false);
  complete(Package);
  return &Package;
}

/// Only the tree that holds a folder named "internal" may import from it.
bool Loader::Impl::mayImport(const LoadedPackage &Importer,
                             const LoadedPackage &Imported) {
  if (&Importer == Generated || (Importer.Standard && Imported.Standard))
    return true;
  std::string Path = "/" + Imported.ImportPath + "/";
  if (Imported.Standard && Path.starts_with("/vendor/"))
    return false;
  size_t At = Path.rfind("/internal/");
  if (At == std::string::npos)
    return true;
  if (Importer.Standard != Imported.Standard)
    return false;
  // Named files have no import path, so their folder stands in for it.
  if (Importer.Standalone) {
    StringRef Parent =
        StringRef(Imported.Folder).drop_back(Path.size() - 1 - At);
    return pathWithin(Importer.Folder, Parent).has_value();
  }
  StringRef From = Importer.ImportPath;
  if (Importer.Name.ends_with("_test"))
    From.consume_back("_test");
  return pathWithin(From, StringRef(Path).slice(1, At)).has_value();
}

LoadedPackage *Loader::Impl::resolve(LoadedPackage &Importer,
                                     const LoadedFile &File,
                                     const ast::ImportSpec &Import) {
  LoadedPackage *Imported = findOrLoad(Importer, Import);
  if (!Imported)
    return nullptr;

  if (auto *Start = find(Active, Imported); Start != Active.end()) {
    std::string Cycle;
    for (const LoadedPackage *Member : make_range(Start, Active.end()))
      Cycle += Member->ImportPath + " -> ";
    Diags.report(Import.PathLoc, diag::err_import_cycle)
        << Cycle + Imported->ImportPath;
    return nullptr;
  }
  bool IsItsTest =
      Imported->Folder == Importer.Folder || &Importer == Generated;
  // An override may reach anywhere in the library.
  bool IsTrusted = File.OverrideLevel && Imported->Standard;
  if (Imported->Name == "main" && !IsItsTest)
    Diags.report(Import.PathLoc, diag::err_import_program) << Import.Path;
  else if (!IsTrusted && !mayImport(Importer, *Imported))
    Diags.report(Import.PathLoc, diag::err_import_internal) << Import.Path;
  return Imported;
}

void Loader::Impl::complete(LoadedPackage &Package) {
  checkNames(Package);
  Active.push_back(&Package);
  for (const LoadedFile &File : Package.Sources) {
    for (const ast::ImportSpec *Import : File.Syntax->Imports) {
      // After a syntax error, an empty path is more likely a missing one.
      if (Import->Path == "unsafe" ||
          (Import->Path.empty() && File.Syntax->HasErrors))
        continue;
      Package.Imports[Import->Path] = resolve(Package, File, *Import);
    }
    if (!File.Syntax->HasErrors)
      loadEmbeddings(Package, *File.Syntax, Tree, Diags);
  }
  Active.pop_back();
  Done.push_back(&Package);
}

void Loader::Impl::loadRuntime() {
  if (ByPath.contains("runtime"))
    return;
  if (std::optional<PackageLocation> Location = Finder.find("runtime", {})) {
    LoadedPackage &Runtime = create(*Location);
    readFiles(Runtime, /*WithTests=*/false);
    complete(Runtime);
  }
}

Loader::Loader(vfs::FileSystem &FS, DiagnosticEngine &Diags,
               LoadOptions Options)
    : Self(std::make_unique<Impl>(FS, Diags, std::move(Options))) {}

Loader::~Loader() = default;

std::vector<PackageLocation> Loader::match(ArrayRef<std::string> Arguments,
                                           bool WithTests) {
  return Self->Finder.match(Arguments, [&](const PackageLocation &Location) {
    return Self->Selector.isBuildable(Location, WithTests);
  });
}

LoadedPackage *Loader::load(const PackageLocation &Location) {
  Self->loadRuntime();
  LoadedPackage *Package = Self->ByPath.lookup(Location.ImportPath);
  if (!Package) {
    Package = &Self->createRequested(Location);
    if (!Self->readFiles(*Package, /*WithTests=*/false)) {
      Self->ByPath.erase(Location.ImportPath);
      return nullptr;
    }
    Self->complete(*Package);
  }
  Package->Requested = true;
  return Package;
}

std::pair<LoadedPackage *, LoadedPackage *>
Loader::loadWithTests(const PackageLocation &Location) {
  // The tests join the package before anything can import it, so that the
  // program has one copy of it.
  LoadedPackage &Package = Self->createRequested(Location);
  Self->readFiles(Package, /*WithTests=*/true);
  auto NameOf = [](const LoadedFile &File) { return File.Syntax->Name->Name; };
  auto Plain = find_if(Package.Sources, [](auto &F) { return !F.IsTest; });
  StringRef OwnName = Plain == Package.Sources.end() ? "" : NameOf(*Plain);
  auto External = std::stable_partition(
      Package.Sources.begin(), Package.Sources.end(), [&](auto &File) {
        return !File.IsTest || NameOf(File) == OwnName ||
               !NameOf(File).ends_with("_test");
      });
  std::vector<LoadedFile> ExternalFiles(External, Package.Sources.end());
  Package.Sources.erase(External, Package.Sources.end());

  std::pair<LoadedPackage *, LoadedPackage *> Result;
  if (Package.Sources.empty()) {
    Self->ByPath.erase(Location.ImportPath);
  } else {
    Self->complete(Package);
    Result.first = &Package;
  }
  Self->loadRuntime();
  if (!ExternalFiles.empty()) {
    PackageLocation Beside = Location;
    Beside.ImportPath += "_test";
    Result.second = &Self->createRequested(Beside);
    Result.second->Sources = std::move(ExternalFiles);
    Result.second->IsBroken = Package.IsBroken;
    Self->complete(*Result.second);
  }
  return Result;
}

LoadedPackage *Loader::loadGenerated(StringRef FileName, StringRef Text) {
  LoadedPackage &Package =
      Self->create({"_" + sys::path::stem(FileName).str()});
  Package.Requested = true;
  Self->Generated = &Package;
  if (const SourceFile *Source =
          Self->Tree.addSource(FileName, MemoryBuffer::getMemBufferCopy(Text)))
    Package.Sources.push_back(
        {Self->Selector.parse(*Source, /*LazyBodies=*/false),
         LibraryGoVersion});
  Self->complete(Package);
  return &Package;
}

void Loader::applyDebugDefaults(ArrayRef<const LoadedPackage *> Programs) {
  LoadedPackage *Intrinsics = Self->ByPath.lookup("internal/goscript");
  if (!Intrinsics)
    return;
  std::string Text = generateDebugDefaults(Self->Finder.governingFile(),
                                           Programs, Self->Tree, Self->Options);
  if (Text.empty())
    return;
  if (const SourceFile *Source = Self->Tree.addSource(
          "godebug.go", MemoryBuffer::getMemBufferCopy(Text)))
    Intrinsics->Sources.push_back(
        {Self->Selector.parse(*Source, /*LazyBodies=*/false), LibraryGoVersion,
         /*OverrideLevel=*/2});
}

ArrayRef<LoadedPackage *> Loader::packages() const { return Self->Done; }
