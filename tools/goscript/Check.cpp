//===- Check.cpp - goscript check and goscript list -----------------------===//

#include "CommandLine.h"
#include "goscript/AST/Dump.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "goscript/Parse/Parse.h"
#include "goscript/Sema/Sema.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::cli;

static cl::opt<bool> DumpTokens("dump-tokens",
                                cl::desc("Print the tokens of each file"),
                                cl::sub(checkCommand()), cl::cat(category()));
static cl::opt<bool> DumpAST("dump-ast",
                             cl::desc("Print the syntax tree of each file"),
                             cl::sub(checkCommand()), cl::cat(category()));
static cl::opt<bool>
    SyntaxOnly("syntax-only",
               cl::desc("Parse the files; load and check nothing"),
               cl::sub(checkCommand()), cl::cat(category()));
static cl::opt<bool>
    KeepGoing("keep-going",
              cl::desc("Type-check files that have syntax errors too"),
              cl::sub(checkCommand()), cl::cat(category()));
static cl::opt<bool> ListDependencies("deps",
                                      cl::desc("List imported packages too"),
                                      cl::sub(listCommand()),
                                      cl::cat(category()));

static void checkSyntax(Invocation &Call, StringRef Path) {
  auto Buffer = Call.FS->getBufferForFile(Path);
  const SourceFile *Source =
      Buffer ? Call.Sources.addFile(Path, std::move(*Buffer)) : nullptr;
  if (!Source) {
    Call.Diags.report(diag::err_cannot_read)
        << Path << (Buffer ? "it is too large" : Buffer.getError().message());
    return;
  }
  if (DumpTokens)
    return dumpTokens(llvm::outs(), *Source, Call.Diags);
  ast::Context Context;
  ast::File *File = parseFile(*Source, Context, Call.Diags);
  if (DumpAST)
    ast::dump(llvm::outs(), *File);
}

int cli::checkMain(Invocation &Call) {
  if (DumpTokens || SyntaxOnly) {
    for (StringRef Path : Call.Targets)
      checkSyntax(Call, Path);
    return Call.flushDiagnostics();
  }
  Compilation &Program = Call.startCompilation();
  std::vector<LoadedPackage *> Requested = Program.load(Call.Targets);
  Program.check(/*RequestedInFull=*/true, KeepGoing);
  if (DumpAST)
    for (const LoadedPackage *Package : Requested)
      for (const LoadedFile &File : Package->Sources)
        ast::dump(llvm::outs(), *File.Syntax, sema::annotateNode);
  return Call.flushDiagnostics();
}

int cli::listMain(Invocation &Call) {
  Compilation &Program = Call.startCompilation();
  Program.load(Call.Targets);
  raw_ostream &OS = llvm::outs();
  for (const LoadedPackage *Package : Program.loader().packages()) {
    if (!Package->Requested && !ListDependencies)
      continue;
    OS << Package->ImportPath << '\t' << Package->Folder << '\t';
    llvm::ListSeparator Space(" ");
    for (const LoadedFile &File : Package->Sources)
      OS << Space << (File.OverrideLevel ? "override:" : "")
         << llvm::sys::path::filename(File.Syntax->Source->getPath());
    for (const Embedding &Embed : Package->Embeddings)
      for (const Embedding::File &File : Embed.Files)
        OS << Space << "embed:" << File.Name;
    OS << '\n';
  }
  return Call.flushDiagnostics();
}
