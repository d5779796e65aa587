//===- Targets.cpp - What the fuzzer feeds its input to -------------------===//

#include "Targets.h"
#include "Driver/HandwrittenPackages.h"
#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/Driver/Compilation.h"
#include "goscript/EmitTS/EmitTS.h"
#include "goscript/IR/Text.h"
#include "goscript/Parse/Parse.h"
#include "goscript/Sema/Sema.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace goscript;
namespace vfs = llvm::vfs;

namespace {

/// The disk's share folder, and nothing else that an input might name.
class ShareOnly : public vfs::ProxyFileSystem {
public:
  explicit ShareOnly(StringRef Folder)
      : ProxyFileSystem(vfs::getRealFileSystem()), Folder(Folder) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    return hides(Path) ? absent() : ProxyFileSystem::status(Path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (hides(Path))
      return absent();
    return ProxyFileSystem::openFileForRead(Path);
  }
  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Code) override {
    if (!hides(Path))
      return ProxyFileSystem::dir_begin(Path, Code);
    Code = absent();
    return {};
  }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override {
    return "/m";
  }
  std::error_code setCurrentWorkingDirectory(const Twine &) override {
    return {};
  }

private:
  static std::error_code absent() {
    return std::make_error_code(std::errc::no_such_file_or_directory);
  }
  bool hides(const Twine &Path) const {
    return !Path.str().starts_with(Folder);
  }

  StringRef Folder;
};

/// A module in memory, and the diagnostics about it.
struct Sandbox {
  explicit Sandbox(StringRef ShareFolder)
      : FS(llvm::makeIntrusiveRefCnt<ShareOnly>(ShareFolder)) {
    FS.pushOverlay(Memory);
    Options.Load.ShareFolder = ShareFolder;
    Options.Load.ModuleCache = "/m/cache";
    Options.Passes.VerifyEach = true;
    Options.ExternalBuiltin = true;
  }

  ~Sandbox() {
    std::vector<Diagnostic> Reported = Diags.take();
    printDiagnostics(llvm::nulls(), Sources, Reported);
    printDiagnosticsAsJSON(llvm::nulls(), Sources, Reported);
  }

  /// Does nothing if the file exists.
  void add(StringRef Path, StringRef Text) {
    Memory->addFile("/m/" + Path, 0,
                    llvm::MemoryBuffer::getMemBufferCopy(Text));
  }

  void split(StringRef Path, StringRef Input) {
    while (!Input.empty()) {
      auto [Text, Rest] = Input.split("\n//--- ");
      // LLVM's file system asserts on odd paths.
      if (!Text.empty() && !Path.empty() && llvm::isAlnum(Path.back()) &&
          !Path.contains(".."))
        add(Path, Text);
      std::tie(Path, Input) = Rest.split('\n');
    }
    add("go.mod", "module m\ngo 1.27\n");
  }

  llvm::IntrusiveRefCntPtr<vfs::InMemoryFileSystem> Memory =
      llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  vfs::OverlayFileSystem FS;
  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  CompileOptions Options;
};

} // namespace

/// Each form gets a share of the inputs.
static OutputForm chooseForm(StringRef Input) {
  return OutputForm(Input.size() % 3);
}

/// Whether a file without imports has errors. Most inputs end here, which is
/// far quicker than loading the runtime.
static bool failsAlone(StringRef Text, Sandbox &Box) {
  if (Text.contains("\n//--- "))
    return false;
  ast::Context Context;
  sema::PackageInput Package;
  Package.Path = "main";
  ast::File *File =
      parseFile(*Box.Sources.addFile("main.go", Text), Context, Box.Diags);
  Package.Files.push_back({File});
  if (Box.Diags.hasErrors() || File->Imports.empty()) {
    sema::Sema Checker(Box.Diags);
    Checker.checkAll(Checker.addPackage(Package));
  }
  return Box.Diags.hasErrors();
}

static void fuzzGo(StringRef Input, StringRef ShareFolder) {
  Sandbox Box(ShareFolder);
  if (failsAlone(Input, Box))
    return;
  Box.split("main.go", Input);
  Compilation Program(Box.FS, Box.Diags, Box.Options);
  if (!Program.load({"./..."}).empty() && Program.lower())
    Program.emit(chooseForm(Input));
}

static void fuzzIR(StringRef Input, StringRef ShareFolder) {
  Sandbox Box(ShareFolder);
  std::unique_ptr<ir::Module> M =
      ir::parseModule("input.gsir", Input, Box.Sources, Box.Diags);
  if (!M)
    return;
  ir::printModule(*M, Box.Sources, llvm::nulls());
  Box.Options.Passes.Optimize = Input.size() % 5 != 0;
  if (!ir::runJavaScriptPipeline(*M, Box.Diags, Box.Options.Passes))
    return;
  EmitOptions Emit;
  Emit.JavaScript = chooseForm(Input) != OutputForm::TypeScript;
  Emit.SingleFile = chooseForm(Input) == OutputForm::Script;
  emitTS(*M, Box.Sources, Emit);
}

static void fuzzModFile(StringRef Input, StringRef ShareFolder) {
  Sandbox Box(ShareFolder);
  Box.split("go.mod", Input);
  Box.add("main.go", "package main\nimport _ \"example.com/dep\"\n");
  for (std::string Folder : {"dep", "cache/example.com/dep@v1.0.0"}) {
    Box.add(Folder + "/go.mod", "module example.com/dep\ngo 1.21\n");
    Box.add(Folder + "/dep.go", "package dep\n");
  }
  Loader Packages(Box.FS, Box.Diags, Box.Options.Load);
  for (const PackageLocation &Location : Packages.match({"./..."}))
    Packages.load(Location);
  Packages.applyDebugDefaults({});
}

static void fuzzMeta(StringRef Input, StringRef ShareFolder) {
  Sandbox Box(ShareFolder);
  Box.split("ts/m/lib/meta.json", Input);
  Box.add("ts/m/lib/index.ts", "export function F(f) {}\n"
                               "export class T { async M() {} }\n");
  Box.add("ts/shared/index.ts", "export const x = 1\n");
  Box.Options.Load.OverrideFolders = {"/m/ts"};
  HandwrittenPackages Packages(Box.FS, Box.Diags,
                               Box.Options.Load.OverrideFolders);
  OutputFiles Files;
  Packages.copy("m/lib", Files);
  if (Box.Diags.hasErrors())
    return;

  Box.add("lib/lib.go", "package lib\nfunc F(f func()) {}\n"
                        "type T struct{}\nfunc (*T) M() {}\n");
  Box.add("main.go", "package main\nimport \"m/lib\"\n"
                     "func main() { lib.F(new(lib.T).M) }\n");
  Compilation Program(Box.FS, Box.Diags, Box.Options);
  if (!Program.load({"."}).empty() && Program.lower())
    Program.emit(chooseForm(Input));
}

fuzz::Target fuzz::findTarget(StringRef Name) {
  return llvm::StringSwitch<Target>(Name)
      .Case("go", fuzzGo)
      .Case("gsir", fuzzIR)
      .Case("gomod", fuzzModFile)
      .Case("meta", fuzzMeta)
      .Default(nullptr);
}
