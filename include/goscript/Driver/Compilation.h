//===- Compilation.h - Chains the stages of the compiler ------------------===//

#ifndef GOSCRIPT_DRIVER_COMPILATION_H
#define GOSCRIPT_DRIVER_COMPILATION_H

#include "goscript/Driver/OutputFolder.h"
#include "goscript/Load/Loader.h"
#include "goscript/Passes/Passes.h"

namespace goscript {

namespace vm {
struct Program;
} // namespace vm

class HandwrittenPackages;
class WithReproducer;
namespace sema {
class Package;
class Sema;
} // namespace sema

enum class OutputForm {
  TypeScript,
  JavaScript,
  /// JavaScript with the whole program in one module, which loads faster.
  Script,
};

struct CompileOptions {
  LoadOptions Load;
  /// TimePasses also times the stages.
  ir::PassOptions Passes;
  /// Import paths that the program must not depend on.
  std::vector<std::string> Blocklist;
  /// See LowerInput.
  std::vector<std::string> DeferredFunctions;
  /// Names to explain in Passes.Log. See ir::explainLiveness.
  std::vector<std::string> WhyLive;
  /// The output imports the runtime from npm, and has no copy of it.
  bool ExternalBuiltin = false;
  /// The output names Go files by import path, and not by where they are.
  bool TrimPaths = false;
};

/// One program on its way through the stages. It reads only through the given
/// file system, and writes nothing. A stage that fails has reported why.
class Compilation {
public:
  Compilation(llvm::vfs::FileSystem &FS, DiagnosticEngine &Diags,
              CompileOptions Options);
  ~Compilation();

  Loader &loader() { return Packages; }

  /// Loads what the arguments name, as Loader::match reads them, and returns
  /// the requested packages.
  std::vector<LoadedPackage *> load(ArrayRef<std::string> Arguments);

  /// Loads a program that runs the tests of a package. Returns false if the
  /// package has no test files.
  bool loadTests(const PackageLocation &Location, bool WithExamples);

  /// Type-checks the packages that are not broken. Standard packages are
  /// checked only as far as they are used, unless \p RequestedInFull asks for
  /// the requested ones. Returns whether there has been no error at all.
  bool check(bool RequestedInFull = false, bool DespiteSyntaxErrors = false);

  /// Checks the loaded packages and lowers them. The GSIR is held for the two
  /// members after readIR.
  bool lower();
  /// Takes the GSIR from a file instead.
  bool readIR(StringRef Path);

  ir::Module &module() { return *Module; }
  std::string printIR();
  /// Runs the passes, and returns the whole output folder.
  std::optional<OutputFiles> emit(OutputForm Form);
  /// Runs the common passes instead, and compiles for the virtual machine.
  /// \p Name stands for the program in errors.
  std::shared_ptr<vm::Program> emitBytecode(StringRef Name,
                                            bool ForInspection = false);

private:
  bool checkOneProgram();
  bool addBuiltin(OutputFiles &Files, OutputForm Form);
  WithReproducer offerReproducer();
  std::string repeatCommand(StringRef Subcommand) const;

  llvm::vfs::FileSystem &FS;
  DiagnosticEngine &Diags;
  CompileOptions Options;
  Loader Packages;
  std::unique_ptr<HandwrittenPackages> Handwritten;
  std::unique_ptr<sema::Sema> Checker;
  DenseMap<const LoadedPackage *, sema::Package *> Checked;
  std::unique_ptr<ir::Module> Module;
  /// Sets Module to what the passes start from. It runs again after a crash.
  std::function<void()> MakeModule;
};

/// The file of a JavaScript output folder that starts the program.
constexpr llvm::StringLiteral JavaScriptEntry = "main.mjs";

/// Reports \p Failure, if it is one. Returns true if it is not.
bool succeeded(llvm::Error Failure, DiagnosticEngine &Diags);

} // namespace goscript

#endif
