//===- PassCallSites.cpp - Implements //goscript:callsite -----------------===//
//
// A marked function gets a copy with one more parameter: a list of the calls
// that led to it, as far back as the callers are marked too. Direct calls use
// that copy, and `runtime.Caller` in it reads the list before the stack.
//
//===----------------------------------------------------------------------===//

#include "CloneFunction.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/TraceName.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

class SitePasser {
public:
  SitePasser(Module &M, const SourceManager &Sources, Function *CallerFrom)
      : B(M), Sources(Sources), CallerFrom(CallerFrom),
        ListType(CallerFrom->Sig->Members.back()) {}

  void run();

private:
  void addCopy(Function *F);
  void rewrite(Function *F);
  Node *site(Function *F, SourceLoc Loc);

  Builder B;
  const SourceManager &Sources;
  Function *CallerFrom;
  const Type *ListType;
  DenseMap<const Function *, Function *> Copies;
  DenseMap<const Function *, Local *> Lists;
  unsigned NumSites = 0;
};

} // namespace

/// An override can mark a function of the standard library, but not the
/// originals in its package that call it.
static void markStandardCallers(Module &M) {
  SmallVector<Function *> Callers;
  for (Function *F : M.Functions)
    if (F->Body && F->Home && F->Home->Pkg->Standard && !F->is(Wrapper) &&
        !F->hasDirective("callsite"))
      walk(F->Body, [&](Node *N) {
        if (N->is(Op::Call) && N->Func->hasDirective("callsite") &&
            N->Func->Home && N->Func->Home->Pkg == F->Home->Pkg)
          Callers.push_back(F);
        return true;
      });
  for (Function *F : Callers)
    F->Directives.push_back("callsite");
}

void SitePasser::run() {
  markStandardCallers(B.M);
  for (Function *F : std::vector(B.M.Functions))
    if (F->Body && F->hasDirective("callsite"))
      addCopy(F);
  forEachFunction(B.M, [&](Function *F) { rewrite(F); });
}

void SitePasser::addCopy(Function *F) {
  Function *Copy = Copies[F] = cloneFunction(B.M, *F, "At");
  Local *List = Lists[Copy] = B.M.makeLocal(Copy, "site", ListType, F->Loc);
  Copy->Params.push_back(List);
  SmallVector<const Type *> Params(F->Sig->Members);
  Params.push_back(ListType);
  Copy->Sig = B.M.Types.func(Params, F->Sig->Result);
}

Node *SitePasser::site(Function *F, SourceLoc Loc) {
  Position Pos = Sources.getPosition(Loc);
  StringRef Folder = F->Home->Pkg->Path;
  // These are the paths of files that were named on the command line.
  if (Folder == "main" || Folder == "command-line-arguments")
    Folder = ".";
  std::string Path = (Folder + "/" + llvm::sys::path::filename(Pos.File)).str();
  Local *List = Lists.lookup(F);
  B.Loc = Loc;
  return B.expr(
      Op::New, ListType,
      B.expr(Op::StructMake, ListType->Elem,
             {B.string(F->Parent ? "" : traceName(F)), B.string(Path),
              B.integer(B.IntTy, Pos.Line), B.integer(B.IntTy, NumSites++),
              List ? B.local(List) : B.zero(ListType)}));
}

void SitePasser::rewrite(Function *F) {
  // A wrapper is not a frame of the Go program.
  if (F->is(Wrapper))
    return;
  walk(F->Body, [&](Node *N) {
    if (!N->is(Op::Call))
      return !N->is(Op::Defer) && !N->is(Op::Go);
    bool Asks =
        N->Func->Symbol == "runtime.Caller" && F->hasDirective("callsite");
    if (Function *Callee = Asks ? CallerFrom : Copies.lookup(N->Func)) {
      SmallVector<Node *> Args(N->Ops);
      Args.push_back(site(F, N->Loc));
      B.M.setOperands(N, Args);
      N->Func = Callee;
    }
    return true;
  });
}

void ir::passCallSites(Module &M, PassContext &Context) {
  // Lower includes this helper only if some function is marked.
  auto Helper = llvm::find_if(M.Functions, [](const Function *F) {
    return F->hasDirective("reads-callsite");
  });
  if (Helper == M.Functions.end())
    return;
  Function *CallerFrom = *Helper;
  ArrayRef<const Type *> Params = CallerFrom->Sig->Members;
  if (Params.empty() || !Params.back()->is(TypeKind::Pointer))
    return;
  // Without its directive, a second run of this pass does nothing.
  llvm::erase(CallerFrom->Directives, "reads-callsite");
  SitePasser(M, Context.Diags.getSourceManager(), CallerFrom).run();
}
