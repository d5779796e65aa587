//===- Module.cpp - Creates declarations and nodes ------------------------===//

#include "goscript/IR/Module.h"
#include "goscript/Basic/InternalError.h"
#include "llvm/Support/Path.h"

using namespace goscript;
using namespace goscript::ir;

bool Function::hasDirective(StringRef Word) const {
  return llvm::is_contained(Directives, Word);
}

static CallMode parseMode(StringRef Word) {
  return Word == "async"  ? CallMode::Async
         : Word == "sync" ? CallMode::Sync
                          : CallMode::Inferred;
}

CallMode ir::callMode(const Type *T, StringRef Member) {
  if (T->isNamed())
    for (StringRef Directive : T->Decl->Directives)
      if (auto [Word, Name] = Directive.split(' '); Name == Member)
        return parseMode(Word);
  return CallMode::Inferred;
}

CallMode ir::callMode(const Global *G) { return parseMode(G->Directive); }

StringRef ir::sourceSymbol(const Function *F) {
  // Only a struct tag among the type arguments can have a `$` of its own.
  size_t Arguments = F->Symbol.rfind(']');
  return F->Symbol.take_front(
      F->Symbol.find('$', Arguments == StringRef::npos ? 0 : Arguments));
}

Module::Module() = default;
Module::~Module() = default;

std::string Module::recordedPath(StringRef Path) const {
  if (TrimmedFolders.empty())
    return Path.str();
  // A line directive can name a file in a folder of no package.
  StringRef Trimmed = TrimmedFolders.lookup(llvm::sys::path::parent_path(Path));
  return (Trimmed + (Trimmed.empty() ? "" : "/") +
          llvm::sys::path::filename(Path))
      .str();
}

Package *Module::addPackage(StringRef Path, StringRef Name) {
  Package *P = Packages.emplace_back(saveObject(Package()));
  P->Path = save(Path);
  P->Name = save(Name);
  return P;
}

File *Module::addFile(const Package *Pkg, StringRef Name) {
  return Files.emplace_back(saveObject(File{Pkg, save(Name)}));
}

Global *Module::addGlobal(StringRef Symbol, StringRef Name, const File *Home,
                          const Type *Ty) {
  Global *G = Globals.emplace_back(saveObject(Global()));
  G->Symbol = save(Symbol);
  G->Name = save(Name);
  G->Home = Home;
  G->Ty = Ty;
  return G;
}

Function *Module::addFunction(StringRef Symbol, StringRef Name,
                              const File *Home, const Type *Sig) {
  Function *F = new (FunctionArena.Allocate()) Function;
  F->Symbol = save(Symbol);
  F->Name = save(Name);
  F->Home = Home;
  F->Sig = Sig;
  return Functions.emplace_back(F);
}

Function *Module::makeLiteral(Function *Parent, const Type *Sig) {
  Function *F = new (FunctionArena.Allocate()) Function;
  F->Home = Parent->Home;
  F->Sig = Sig;
  F->Parent = Parent;
  return F;
}

Local *Module::makeLocal(Function *Owner, StringRef Name, const Type *Ty,
                         SourceLoc Loc) {
  Local *Var = saveObject(Local());
  Var->Name = save(Name);
  Var->Ty = Ty;
  Var->Owner = Owner;
  Var->Loc = Loc;
  return Var;
}

Label *Module::makeLabel(StringRef Name) {
  return saveObject(Label{save(Name)});
}

Node *Module::makeNode(Op Kind, const Type *Ty, SourceLoc Loc,
                       ArrayRef<Node *> Ops) {
  Node *N = new (Arena) Node;
  N->Kind = Kind;
  N->Ty = Ty;
  N->Loc = Loc;
  setOperands(N, Ops);
  return N;
}

void Module::setOperands(Node *N, ArrayRef<Node *> Ops) {
  N->Ops = Ops.empty() ? MutableArrayRef<Node *>() : Ops.copy(Arena);
}

void ir::forEachFunction(Function *F, function_ref<void(Function *)> Visit) {
  if (!F->Body)
    return;
  InFunction Working(F->Symbol);
  Visit(F);
  walk(F->Body, [&](Node *N) {
    if (N->is(Op::FuncLit))
      forEachFunction(N->Func, Visit);
    return true;
  });
}

void ir::forEachFunction(Module &M, function_ref<void(Function *)> Visit) {
  // By index, since Visit may add functions.
  for (size_t I = 0; I != M.Functions.size(); ++I)
    forEachFunction(M.Functions[I], Visit);
}

SmallVector<const Selector *, 3> ir::errorChainMethods(TypeTable &Types,
                                                       const Type *Error) {
  return {
      Types.selector("Is", nullptr,
                     Types.func(Error, Types.basic(TypeKind::Bool))),
      Types.selector("Unwrap", nullptr, Types.func({}, Error)),
      Types.selector("Unwrap", nullptr, Types.func({}, Types.slice(Error)))};
}
