//===- EmitTS.cpp - Prints what the entry points reach --------------------===//

#include "goscript/EmitTS/EmitTS.h"
#include "FunctionPrinter.h"
#include "Literals.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

namespace {
class Emitter {
public:
  Emitter(const Module &M, const SourceManager &Sources,
          const EmitOptions &Options)
      : M(M), Options(Options), Prog(Sources, Options), Uses(M),
        Types(M, Prog, Uses, !Options.JavaScript) {}

  std::vector<OutputFile> run();

private:
  /// A module that is not made from a Go file.
  struct Entry {
    Unit *Module;
    std::string Head, Code;
  };

  bool doesNothing(const Node *N) const;
  std::string start(StringRef Runner, const Function *Last);
  void addMain();
  void addLibrary(const Package *Pkg);
  void printQueue();

  const Module &M;
  const EmitOptions &Options;
  Program Prog;
  Usage Uses;
  TypePrinter Types;
  std::vector<Entry> Entries;
};
} // namespace

void Emitter::printQueue() {
  while (Decl *D = Prog.next()) {
    if (D->Kind == DeclKind::Function || D->Kind == DeclKind::Global)
      printDeclaration(*D, Prog, Types, Uses);
    else
      Types.print(*D);
  }
}

bool Emitter::doesNothing(const Node *N) const {
  if (N->is(Op::Block))
    return llvm::all_of(N->Ops, [&](const Node *S) { return doesNothing(S); });
  return N->is(Op::Comment) || (N->is(Op::Return) && N->Ops.empty()) ||
         (N->is(Op::GlobalInit) && Uses.initialValue(N->Glob) == N->op(0));
}

/// Registers the hooks, and runs the initialisers and then Last. Runner starts
/// a goroutine, which a library needs only if an initialiser can suspend.
std::string Emitter::start(StringRef Runner, const Function *Last) {
  SmallVector<const Function *> Steps;
  for (const Function *F : M.Inits)
    if (!doesNothing(F->Body))
      Steps.push_back(F);
  if (Last)
    Steps.push_back(Last);
  std::string Calls, Text;
  bool IsAsync = false;
  for (const Function *F : Steps) {
    IsAsync |= F->is(Async);
    append(Calls, {F->is(Async) ? "await " : "", Prog.value(Prog.function(F)),
                   "()\n"});
  }

  SmallVector<Code> Hooks;
  for (const Function *F : M.Functions)
    if (F->is(Hook))
      Hooks.push_back(
          cat({variableName(F->Name), ": ", Prog.value(Prog.function(F))}));
  if (!Hooks.empty())
    append(Text, {call("$.setHooks", objectLiteral(Hooks)).Text, "\n\n"});
  if (!Last && !IsAsync)
    return Text + Calls;
  return cat({Text, Runner, IsAsync ? "(async () => " : "(() => ",
              braces(Calls), ")\n"});
}

void Emitter::addMain() {
  // The user's package is printed first, and so has first choice of names.
  Prog.function(M.Main);
  printQueue();
  Unit &U = Prog.beginEntry(Options.JavaScript ? "main.mjs" : "main.mts");
  Entries.push_back({&U, {}, start("$.main", M.Main)});
  printQueue();
}

void Emitter::addLibrary(const Package *Pkg) {
  std::vector<std::pair<std::string, Decl *>> Exports;
  for (const Global *G : M.Globals)
    if (G->Exported && G->Home->Pkg == Pkg)
      Exports.emplace_back(G->Name, &Prog.global(G));
  for (const Function *F : M.Functions)
    if (F->is(Exported) && F->Home->Pkg == Pkg)
      Exports.emplace_back(functionName(*F), &Prog.function(F));
  printQueue();
  for (Decl *D : Prog.declarationsOf(Pkg)) {
    const Type *T = D->Kind == DeclKind::Type ? D->subject<Type>() : nullptr;
    if (T && T->isNamed() && isExportedName(T->Decl->Name))
      Exports.emplace_back(mangle(T), D);
  }
  llvm::stable_sort(Exports, llvm::less_first());

  Unit &U =
      Prog.beginEntry(cat({Prog.folderPath(Pkg), "/index", Prog.extension()}));
  NameScope Public;
  std::string Text;
  for (auto &[Wanted, D] : Exports) {
    D->Exported = true;
    // A keyword cannot name a variable, but it can name an export.
    std::string Name = declarationName(Wanted);
    StringRef As = Public.claim(Name == Wanted + '$' ? Wanted : Name);
    if (D->Kind == DeclKind::Function && D->subject<Function>()->is(Async)) {
      std::string Callee = Prog.value(*D);
      std::string Entering = As.str() + "$entering";
      append(Text, {"const ", Entering, Types.Typed ? ": typeof " + Callee : "",
                    " = (...$args) => $.enter(() => ", Callee,
                    "(...$args))\nexport { ", Entering, " as ", As, " }\n"});
      continue;
    }
    append(Text, {D->TypeOnly ? "export type { " : "export { ", D->Name,
                  As == D->Name ? "" : cat({" as ", As}), " } from ",
                  Prog.specifier(U, D->Home->Path), "\n"});
  }
  std::string Init = cat({"@goscript/init", Prog.extension()});
  Entries.push_back(
      {&U, cat({"import ", Prog.specifier(U, Init), "\n"}), Text});
}

std::vector<OutputFile> Emitter::run() {
  if (M.Main)
    addMain();
  bool HasLibrary = false;
  for (const Package *Pkg : M.Packages) {
    if (Pkg->Requested && !Options.SingleFile &&
        (!M.Main || Pkg != M.Main->Home->Pkg)) {
      addLibrary(Pkg);
      HasLibrary = true;
    }
  }
  if (HasLibrary) {
    Unit &U = Prog.beginEntry(cat({"@goscript/init", Prog.extension()}));
    Entries.push_back({&U, {}, start("await $.enter", nullptr)});
    printQueue();
  }

  std::vector<OutputFile> Files;
  for (const Entry &E : Entries)
    Prog.assemble(Files, *E.Module, E.Head, E.Code);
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
  return Emitter(M, Sources, Effective).run();
}
