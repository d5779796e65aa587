//===- Compilation.cpp - Chains the stages of the compiler ----------------===//

#include "goscript/Driver/Compilation.h"
#include "Blocklist.h"
#include "FitRuntime.h"
#include "HandwrittenPackages.h"
#include "PruneRuntime.h"
#include "TestMain.h"
#include "TrimPaths.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/EmitTS/EmitTS.h"
#include "goscript/IR/Text.h"
#include "goscript/IR/TypeParts.h"
#include "goscript/Lower/Lower.h"
#include "goscript/Passes/WhyLive.h"
#include "goscript/Sema/Sema.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <chrono>

using namespace goscript;

namespace {

/// Prints how long its scope took, if timing is on, traces it, and names it in
/// a crash.
class StageTimer {
public:
  StageTimer(StringRef Name, const CompileOptions &Options,
             StringRef Repeat = {})
      : Stage(Name, Repeat), Options(Options.Passes), Trace(Name) {}

  ~StageTimer() {
    std::chrono::duration<double, std::milli> Time = Clock::now() - Start;
    if (Options.TimePasses)
      *Options.Log << llvm::format("%9.3f ms  stage ", Time.count())
                   << Stage.Name << '\n';
  }

private:
  using Clock = std::chrono::steady_clock;

  InStage Stage;
  const ir::PassOptions &Options;
  llvm::TimeTraceScope Trace;
  Clock::time_point Start = Clock::now();
};

} // namespace

bool goscript::succeeded(llvm::Error Failure, DiagnosticEngine &Diags) {
  if (!Failure)
    return true;
  Diags.report(diag::err_system) << toString(std::move(Failure));
  return false;
}

/// Returns nothing after reporting an error.
static std::optional<std::string>
readFile(llvm::vfs::FileSystem &FS, StringRef Path, DiagnosticEngine &Diags) {
  auto Buffer = FS.getBufferForFile(Path);
  if (Buffer)
    return (*Buffer)->getBuffer().str();
  Diags.report(diag::err_cannot_read) << Path << Buffer.getError().message();
  return std::nullopt;
}

Compilation::Compilation(llvm::vfs::FileSystem &FS, DiagnosticEngine &Diags,
                         CompileOptions Options)
    : FS(FS), Diags(Diags), Options(std::move(Options)),
      Packages(FS, Diags, this->Options.Load),
      Handwritten(std::make_unique<HandwrittenPackages>(
          FS, Diags, this->Options.Load.OverrideFolders)) {}

Compilation::~Compilation() = default;

std::vector<LoadedPackage *>
Compilation::load(ArrayRef<std::string> Arguments) {
  StageTimer Timer("load", Options);
  std::vector<LoadedPackage *> Requested;
  for (const PackageLocation &Location : Packages.match(Arguments))
    if (LoadedPackage *Package = Packages.load(Location))
      Requested.push_back(Package);
  if (Requested.empty() && !Diags.hasErrors())
    Diags.report(diag::err_only_tests);
  return Requested;
}

bool Compilation::loadTests(const PackageLocation &Location,
                            bool WithExamples) {
  StageTimer Timer("load", Options);
  auto [Own, External] = Packages.loadWithTests(Location);
  if (!External && (!Own || llvm::none_of(Own->Sources, [](auto &File) {
        return File.IsTest;
      })))
    return false;
  if (!Diags.hasErrors())
    Packages.loadGenerated(
        "testmain.go", generateTestMain(Own, External, WithExamples, Diags));
  return true;
}

/// Go names a program "main" wherever it lies, unless a test imports it.
static bool isProgram(const LoadedPackage &Package) {
  return Package.Name == "main" && Package.Requested;
}

bool Compilation::check(bool RequestedInFull, bool DespiteSyntaxErrors) {
  StageTimer Timer("check", Options);
  checkBlocklist(Packages.packages(), Options.Blocklist, Diags);
  Checker = std::make_unique<sema::Sema>(Diags);
  for (const LoadedPackage *Package : Packages.packages()) {
    if (Package->IsBroken && !DespiteSyntaxErrors)
      continue;
    sema::PackageInput Input;
    Input.Path = isProgram(*Package) ? "main" : Package->ImportPath;
    Input.IsLazy = Package->Standard;
    // Either way, a function may lack a body.
    Input.HasAssembly =
        Package->HasAssembly || Handwritten->find(Package->ImportPath);
    for (const LoadedFile &File : Package->Sources)
      Input.Files.push_back({File.Syntax, File.GoVersion, File.OverrideLevel});
    for (const auto &[Path, Imported] : Package->Imports)
      Input.Imports[Path] = Checked.lookup(Imported);

    llvm::TimeTraceScope Trace("check package", Package->ImportPath);
    unsigned ErrorsBefore = Diags.getNumErrors();
    sema::Package *Result = Checked[Package] = Checker->addPackage(Input);
    if (!Package->Standard || (RequestedInFull && Package->Requested))
      Checker->checkAll(Result);
    // The file that was left out is the likely cause of those errors.
    if (Package->CgoImport && Diags.getNumErrors() != ErrorsBefore) {
      Diags.report(Package->CgoImport, diag::err_cgo);
      noteImportChain(*Package, Diags);
    }
  }
  return !Diags.hasErrors();
}

bool Compilation::checkOneProgram() {
  const LoadedPackage *First = nullptr;
  for (const LoadedPackage *Package : Packages.packages()) {
    if (!isProgram(*Package))
      continue;
    if (First) {
      Diags.report(diag::err_two_programs)
          << First->ImportPath << Package->ImportPath;
      return false;
    }
    First = Package;
  }
  return true;
}

bool Compilation::lower() {
  SmallVector<const LoadedPackage *> Programs;
  for (const LoadedPackage *Package : Packages.packages())
    if (isProgram(*Package) ||
        llvm::any_of(Package->Sources, [](auto &File) { return File.IsTest; }))
      Programs.push_back(Package);
  Packages.applyDebugDefaults(Programs);
  if (!check() || !checkOneProgram())
    return false;

  StageTimer Timer("lower", Options);
  LowerInput Input;
  Input.DeferredFunctions = Options.DeferredFunctions;
  for (LoadedPackage *Package : Packages.packages()) {
    bool IsNameless = Package->Standalone && isProgram(*Package);
    Input.Packages.push_back(
        {Checked.lookup(Package), IsNameless ? "main" : Package->ImportPath,
         Package->Standard, Package->Requested,
         isProgram(*Package) ? nullptr
                             : Handwritten->find(Package->ImportPath)});
    for (Embedding &Embed : Package->Embeddings) {
      std::vector<EmbeddedFile> &Files = Input.Embeds[Embed.Variable];
      for (Embedding::File &File : Embed.Files)
        Files.push_back({File.Name, std::move(File.Data)});
    }
  }
  if (Diags.hasErrors())
    return false;
  MakeModule = [this, Input = std::move(Input)] {
    Module = goscript::lower(*Checker, Input, Diags);
    if (!Module)
      return;
    if (Options.TrimPaths)
      trimPaths(*Module, Packages.packages());
    else if (auto Folder = FS.getCurrentWorkingDirectory())
      Module->Folder = Module->save(*Folder);
  };
  MakeModule();
  return Module && !Diags.hasErrors();
}

bool Compilation::readIR(StringRef Path) {
  StageTimer Timer("read", Options);
  MakeModule = [this, Path = Path.str()] {
    if (std::optional<std::string> Text = readFile(FS, Path, Diags))
      Module = ir::parseModule(Path, *Text, Diags.getSourceManager(), Diags);
  };
  MakeModule();
  return Module != nullptr;
}

WithReproducer Compilation::offerReproducer() {
  return WithReproducer([this](raw_ostream &OS) {
    // A pass may have left the module half changed, and unfit even to free.
    llvm::BuryPointer(std::move(Module));
    MakeModule();
    if (Module)
      OS << printIR();
  });
}

std::string Compilation::repeatCommand(StringRef Subcommand) const {
  std::string Command = "goscript " + Subcommand.str();
  if (!Options.Passes.Optimize)
    Command += " -O0";
  for (const std::string &Pass : Options.Passes.Disabled)
    Command += " --disable-pass=" + Pass;
  return Command;
}

std::string Compilation::printIR() {
  StageTimer Timer("print", Options);
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  ir::printModule(*Module, Diags.getSourceManager(), OS);
  return Text;
}

/// Handwritten code and a library's callers may import any part of it.
static bool ownsRuntime(const ir::Module &M) {
  return M.Api.empty() &&
         llvm::none_of(M.Functions, [](auto *F) { return ir::isImport(*F); });
}

static bool fitsRuntime(const ir::Module &M, OutputForm Form) {
  return Form != OutputForm::TypeScript && ownsRuntime(M);
}

bool Compilation::addBuiltin(OutputFiles &Files, OutputForm Form) {
  std::string Folder = Options.Load.ShareFolder + "/builtin/";
  const std::string Types = "api/public.d.ts";
  std::vector<std::string> Names;
  if (Form != OutputForm::TypeScript) {
    Names.emplace_back("index.js");
    if (!Module->Api.empty())
      Names.push_back(Types);
  } else {
    Names.emplace_back("index.ts");
    std::error_code Code;
    for (llvm::vfs::recursive_directory_iterator It(FS, Folder, Code), End;
         !Code && It != End; It.increment(Code)) {
      StringRef Name = It->path().drop_front(Folder.size());
      if (Name.ends_with(".ts") && !Name.ends_with(".test.ts") &&
          !Name.starts_with("test/") && Name != Types)
        Names.emplace_back(Name);
    }
  }
  OutputFiles Runtime;
  for (const std::string &Name : Names) {
    std::optional<std::string> Text = readFile(FS, Folder + Name, Diags);
    if (!Text)
      return false;
    Runtime[Name == Types ? "index.d.ts" : Name] = std::move(*Text);
  }
  if (ownsRuntime(*Module))
    pruneRuntime(Runtime, Names.front(), Files);
  if (fitsRuntime(*Module, Form))
    Runtime[Names.front()] = fitRuntime(Runtime[Names.front()], Files);
  for (auto &[Name, Text] : Runtime)
    Files["@goscript/builtin/" + Name] = std::move(Text);
  return true;
}

std::optional<OutputFiles> Compilation::emit(OutputForm Form) {
  WithReproducer Reproducer = offerReproducer();
  {
    StageTimer Timer("passes", Options);
    if (!ir::runJavaScriptPipeline(*Module, Diags, Options.Passes))
      return std::nullopt;
  }
  if (!Options.WhyLive.empty())
    ir::explainLiveness(*Module, Options.WhyLive, Diags.getSourceManager(),
                        *Options.Passes.Log);
  std::string Repeat =
      repeatCommand(Form == OutputForm::TypeScript   ? "compile"
                    : Form == OutputForm::JavaScript ? "compile --emit=js"
                                                     : "run");
  StageTimer Timer("emit", Options, Repeat);
  EmitOptions Emit;
  Emit.JavaScript = Form != OutputForm::TypeScript;
  Emit.SingleFile = Form == OutputForm::Script;
  Emit.JoinStandard = Emit.JavaScript;
  Emit.ExternalBuiltin = Options.ExternalBuiltin;
  Emit.CopiesHelpers = !Options.ExternalBuiltin && fitsRuntime(*Module, Form);
  OutputFiles Files;
  for (const ir::Function *F : Module->Functions)
    if (ir::isImport(*F)) {
      Handwritten->copy(F->Home->Pkg->Path, Files);
      Emit.SingleFile = Emit.JoinStandard = false;
    }
  if (Diags.hasErrors())
    return std::nullopt;
  for (OutputFile &File : emitTS(*Module, Diags.getSourceManager(), Emit))
    Files[File.Path] = std::move(File.Text);
  if (!Options.ExternalBuiltin && !addBuiltin(Files, Form))
    return std::nullopt;
  return Files;
}
