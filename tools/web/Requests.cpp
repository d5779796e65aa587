//===- Requests.cpp - Serves the browser adapter --------------------------===//
//
// The adapter, npm/compiler/src/browser, is the only caller. It has checked the
// options, and its instance.ts describes the requests and replies.
//
//===----------------------------------------------------------------------===//

#include "Host.h"
#include "Listing.h"
#include "goscript/Basic/DiagnosticPrinter.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Driver/Compilation.h"
#include "goscript/Driver/Host.h"
#include "goscript/IR/Text.h"
#include "goscript/VM/DebugServer.h"
#include "goscript/VM/VM.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::web;
namespace json = llvm::json;

namespace {

/// One request, and all that is made for it.
class Job {
public:
  explicit Job(json::Object Fields);

  /// Does what was asked, and gives the reply to the host.
  void serve();

  /// Null unless the request has started a session.
  vm::DebugServer *debugger() { return Debugger.get(); }

private:
  StringRef text(StringRef Key) { return Request.getString(Key).value_or(""); }
  bool flag(StringRef Key) { return Request.getBoolean(Key).value_or(false); }
  std::vector<std::string> list(StringRef Key);
  CompileOptions readOptions();

  bool lower() { return !Program.load(Targets).empty() && Program.lower(); }
  bool runPasses(ArrayRef<const ir::PassInfo *> Passes);
  std::vector<const ir::PassInfo *> pipeline() const {
    return buildPipeline(ir::PassTarget::JavaScript, Options.Passes);
  }
  void writeListing(ListingPrinter Print);
  void writePlaces(ArrayRef<Diagnostic> Reported);
  void writeDiagnostics();

  void describe();
  void check();
  void compile();
  void listIR();
  void listBytecode();
  void reportAsync();
  void startSession();

  json::Object Request;
  std::string Reply;
  llvm::raw_string_ostream ReplyStream{Reply};
  json::OStream JSON{ReplyStream};

  std::vector<std::string> Targets;
  CompileOptions Options;
  std::unique_ptr<llvm::vfs::FileSystem> FS;
  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  Compilation Program;
  std::shared_ptr<vm::Program> Debuggee;
  std::unique_ptr<vm::DebugServer> Debugger;
};

} // namespace

Job::Job(json::Object Fields)
    : Request(std::move(Fields)), Targets(list("pkg")), Options(readOptions()),
      FS(createHostFileSystem(text("folder"))), Program(*FS, Diags, Options) {}

std::vector<std::string> Job::list(StringRef Key) {
  std::vector<std::string> Items;
  if (const json::Array *Values = Request.getArray(Key))
    for (const json::Value &Value : *Values)
      Items.emplace_back(Value.getAsString().value_or(""));
  return Items;
}

CompileOptions Job::readOptions() {
  CompileOptions Result;
  Result.Load.ShareFolder = text("libraryFolder");
  Result.Load.ModuleCache = Result.Load.ShareFolder + "/modules";
  Result.Load.OverrideFolders = list("gsPath");
  for (const std::string &Tags : list("tags"))
    applyBuildFlag("-tags=" + Tags, Result.Load);
  Result.Blocklist = list("packageBlocklist");
  Result.DeferredFunctions = list("deferredFunctions");
  Result.ExternalBuiltin = flag("disableEmitBuiltin");
  Result.TrimPaths =
      text("action") == "compile" &&
      Request.getBoolean("trimpath").value_or(text("emit") != "script");
  Result.Passes.Optimize = Request.getBoolean("optimize").value_or(true);
  return Result;
}

bool Job::runPasses(ArrayRef<const ir::PassInfo *> Passes) {
  return ir::runPasses(Program.module(), Passes, Diags, Options.Passes);
}

void Job::writeListing(ListingPrinter Print) {
  web::writeListing(JSON, Sources,
                    flag("library") ? "" : Options.Load.ShareFolder + "/",
                    Print);
}

/// For the tool that packs the library: the passes, and the imports of each
/// package.
void Job::describe() {
  Program.load(Targets);
  JSON.attributeObject("imports", [&] {
    for (const LoadedPackage *Package : Program.loader().packages())
      JSON.attributeArray(Package->ImportPath, [&] {
        for (const auto &Import : Package->Imports)
          if (Import.second)
            JSON.value(Import.second->ImportPath);
      });
  });
  JSON.attributeArray("passes", [&] {
    for (const ir::PassInfo *Pass : pipeline())
      JSON.value(
          json::Object{{"name", Pass->Name}, {"summary", Pass->Summary}});
  });
}

void Job::check() {
  Program.load(Targets);
  Program.check(/*RequestedInFull=*/true);
}

void Job::compile() {
  OutputForm Form = llvm::StringSwitch<OutputForm>(text("emit"))
                        .Case("js", OutputForm::JavaScript)
                        .Case("script", OutputForm::Script)
                        .Default(OutputForm::TypeScript);
  if (!lower())
    return;
  if (Form == OutputForm::Script && !Program.module().Main)
    Diags.report(diag::err_not_a_program) << Targets[0];
  else if (std::optional<OutputFiles> Files = Program.emit(Form))
    for (const auto &[Path, Contents] : *Files)
      giveFile(Path, Contents);
}

/// `passCount` counts in the optimising pipeline, of which -O0 runs a part.
void Job::listIR() {
  std::vector<const ir::PassInfo *> Passes =
      buildPipeline(ir::PassTarget::JavaScript, {});
  Passes.resize(Request.getInteger("passCount").value_or(0));
  if (!Options.Passes.Optimize)
    std::erase_if(Passes, [](const ir::PassInfo *Pass) {
      return Pass->Need == ir::PassNeed::Optional;
    });
  if (lower() && runPasses(Passes))
    writeListing([&](raw_ostream &OS, function_ref<void(SourceLoc)> Mark) {
      ir::printModule(Program.module(), Sources, OS, /*Locations=*/false, Mark);
    });
}

void Job::listBytecode() {
  if (auto Bytecode = lower() ? Program.emitBytecode(Targets[0]) : nullptr)
    writeListing([&](raw_ostream &OS, function_ref<void(SourceLoc)> Mark) {
      vm::disassemble(*Bytecode, OS, Mark);
    });
}

void Job::reportAsync() {
  std::string Report;
  llvm::raw_string_ostream OS(Report);
  Options.Passes.ReportAsync = ir::ReportFormat::Text;
  Options.Passes.Log = &OS;
  if (lower() && runPasses(pipeline()))
    JSON.attribute("text", asText(Report));
}

void Job::startSession() {
  if (lower())
    Debuggee = Program.emitBytecode(Targets[0], /*ForInspection=*/true);
  if (Debuggee)
    Debugger = std::make_unique<vm::DebugServer>(*Debuggee);
}

/// The file and byte offset of each diagnostic, with its notes after it.
void Job::writePlaces(ArrayRef<Diagnostic> Reported) {
  for (const Diagnostic &D : Reported) {
    if (const SourceFile *File = Sources.getFile(D.Loc))
      JSON.value(json::Object{{"file", asText(File->getPath())},
                              {"offset", File->getOffset(D.Loc)}});
    else
      JSON.value(nullptr);
    writePlaces(D.Notes);
  }
}

void Job::writeDiagnostics() {
  std::vector<Diagnostic> Reported = Diags.take();
  JSON.attribute("ok", !Diags.hasErrors());
  JSON.attributeBegin("diagnostics");
  JSON.rawValue(
      [&](raw_ostream &OS) { printDiagnosticsAsJSON(OS, Sources, Reported); });
  JSON.attributeEnd();
  JSON.attributeArray("places", [&] { writePlaces(Reported); });
}

void Job::serve() {
  auto Action = llvm::StringSwitch<void (Job::*)()>(text("action"))
                    .Case("describe", &Job::describe)
                    .Case("compile", &Job::compile)
                    .Case("gsir", &Job::listIR)
                    .Case("bytecode", &Job::listBytecode)
                    .Case("asyncReport", &Job::reportAsync)
                    .Case("startSession", &Job::startSession)
                    .Default(&Job::check);
  JSON.object([&] {
    (this->*Action)();
    writeDiagnostics();
  });
  giveReply(Reply);
}

/// A session lasts as long as its instance, so it is never freed.
static Job *Session;

extern "C" void goscriptCompile() {
  json::Value Request = llvm::cantFail(json::parse(takeRequest()));
  auto Current = std::make_unique<Job>(std::move(*Request.getAsObject()));
  Current->serve();
  if (Current->debugger())
    Session = Current.release();
}

extern "C" void goscriptDebug() {
  giveReply(Session->debugger()->handle(takeRequest()));
}
