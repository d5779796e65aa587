//===- EmitTS.cpp - Prints what the entry points reach --------------------===//

#include "goscript/EmitTS/EmitTS.h"
#include "Api/Initializers.h"
#include "Api/Library.h"
#include "FunctionPrinter.h"
#include "Literals.h"
#include "Support.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

namespace {
class Emitter {
public:
  Emitter(const Module &M, const SourceManager &Sources,
          const EmitOptions &Options)
      : M(M), Options(Options), Prog(Sources, M, Options), Uses(M),
        Types(M, Prog, Uses, !Options.JavaScript) {}

  std::vector<OutputFile> run();

private:
  void claimErrorKeys();
  std::string startProgram(const Library &Exports);
  void printQueue();

  const Module &M;
  const EmitOptions &Options;
  Program Prog;
  Usage Uses;
  TypePrinter Types;
};
} // namespace

void Emitter::printQueue() {
  while (Decl *D = Prog.next()) {
    if (D->Kind <= DeclKind::Global)
      printDeclaration(*D, Prog, Types, Uses);
    else
      Types.print(*D);
  }
}

/// The public API calls the methods of errors and panic values by their names.
void Emitter::claimErrorKeys() {
  const Type *Text = M.Types.func({}, M.Types.basic(TypeKind::String));
  for (StringRef Name : {"Error", "String"})
    Types.Members.method(M.Types.selector(Name, nullptr, Text));
  for (const Type *T : M.Types.named())
    if (ApiType(T).is("error"))
      for (const Selector *Sel : errorChainMethods(M.Types, T))
        Types.Members.method(Sel);
}

/// Registers the hooks, and runs the initialisers and `main`.
std::string Emitter::startProgram(const Library &Exports) {
  SmallVector<const Function *> Steps;
  for (const Function *F : M.Inits)
    if (!Uses.doesNothing(F->Body))
      Steps.push_back(F);
  Steps.push_back(M.Main);
  std::string Calls;
  bool IsAsync = false;
  for (const Function *F : Steps) {
    IsAsync |= F->is(Async);
    Decl *Guard = Exports.guardOf(F);
    append(Calls, {F->is(Async) ? "await " : "",
                   Prog.value(Guard ? *Guard : Prog.function(F)),
                   Guard && !F->is(Async) ? "($.asPanic)\n" : "()\n"});
  }
  std::string Body = cat({IsAsync ? "async () => " : "() => ", braces(Calls)});
  Support Needed = supportFor(M, Steps);
  std::string Hooks = Needed >= Support::Panics ? registerHooks(M, Prog) : "";
  if (!Hooks.empty())
    Hooks += "\n\n";
  if (mayRunLong(M))
    Hooks += "$.tuneEngine()\n";
  if (Needed == Support::Scheduler)
    return cat({Hooks, "$.main(", Body, ")\n"});
  return cat({Hooks, "$.mainAlone(", Body,
              Needed == Support::Panics          ? ", $.crash"
              : Needed == Support::RuntimeErrors ? ", $.crashOnRuntimeError"
                                                 : "",
              ")\n"});
}

std::vector<OutputFile> Emitter::run() {
  if (!M.Api.empty())
    claimErrorKeys();
  Library Exports(M, Prog, Types, Uses, [this] { printQueue(); });
  Exports.declareImports();
  const Unit *Main = nullptr;
  std::string Start;
  if (M.Main) {
    // The user's package is printed first, and so has first choice of names.
    Prog.function(M.Main);
    printQueue();
  }
  if (!Options.SingleFile)
    Exports.print();
  if (M.Main) {
    Main = &Prog.beginEntry(Options.JavaScript ? "main.mjs" : "main.mts");
    Start = startProgram(Exports);
    printQueue();
  }

  std::vector<OutputFile> Files;
  if (Main)
    Prog.assemble(Files, *Main, {}, Start);
  Exports.assemble(Files);
  if (!Options.SingleFile)
    Prog.assemblePackages(Files);
  Files.push_back({"@goscript/package.json", "{ \"type\": \"module\" }\n"});
  return Files;
}

std::vector<OutputFile> goscript::emitTS(Module &M,
                                         const SourceManager &Sources,
                                         const EmitOptions &Options) {
  EmitOptions Effective = Options;
  Effective.SingleFile &= M.Main != nullptr;
  Effective.JoinStandard &= M.Main && M.Api.empty() && !Effective.SingleFile;
  if (!M.Api.empty())
    splitInitializers(M);
  return Emitter(M, Sources, Effective).run();
}
