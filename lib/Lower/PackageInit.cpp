//===- PackageInit.cpp - Initial values of globals, and their order -------===//

#include "FunctionLowering.h"
#include "Program.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace goscript;
using namespace goscript::lowering;

void Program::addInitRoots(const LowerPackage &In) {
  for (sema::Func *Init : In.Pkg->InitFuncs)
    function(Init);
  for (sema::Var *Var : In.Pkg->Vars) {
    // The standard library's named variables matter only if they are used.
    if (!Var->Spec || Var->Spec->Values.empty() ||
        (In.Standard && !Var->isBlank()))
      continue;
    // This leaves a type assertion such as `var _ I = (*T)(nil)` unchecked.
    if (In.Standard && (Var->Spec->Type || !S.ensureInit(Var)))
      continue;
    if (Var->Init && (In.Standard ? containsCall(Var->Init->Init)
                                  : mayHaveEffects(Var->Init->Init)))
      reachInitializer(Var);
  }
}

/// Whether \p E has the same value whenever it is evaluated.
static bool isClosed(const ast::Expr *E) {
  bool Closed = !containsCall(E);
  ast::inspect(E, [&](ast::Node *N) {
    if (auto *Name = dyn_cast<ast::Ident>(N))
      if (isa_and_nonnull<sema::Var>(Name->Obj) && Name->Obj->IsPackageLevel)
        Closed = false;
    return Closed && !isa<ast::FuncLit>(N);
  });
  return Closed;
}

void Program::reachInitializer(sema::Var *Var) {
  if (!Var->Init || !Initializers.try_emplace(Var->Init).second)
    return;
  enqueue(nullptr, [Var, From = Current, this] {
    if (!S.ensureInit(Var))
      return;
    Current = From;
    Initializer Result;
    Result.Home = Decls.home(Var);
    Result.Closed = Var->Init->Lhs.size() == 1 && isClosed(Var->Init->Init);
    Result.Statements = FunctionLowering(*this, {}).lowerInitializer(
        *Var->Init, Result.Home, Result.Closed);
    Initializers[Var->Init] = std::move(Result);
  });
}

/// Go initialises the first package, by path, whose imports are all done. As in
/// gc's linker, a package with nothing to run holds up no other.
std::vector<const LowerPackage *> Program::packageOrder() const {
  auto Runs = [&](const LowerPackage &In) {
    return !In.Pkg->InitFuncs.empty() ||
           llvm::any_of(In.Pkg->Vars, [&](const sema::Var *Var) {
             if (In.Standard)
               return Var->Spec && !Var->Spec->Values.empty();
             return Var->Init && !isClosed(Var->Init->Init);
           });
  };
  std::vector<const LowerPackage *> Order, Waiting;
  llvm::DenseSet<const sema::Package *> Pending;
  auto IsReady = [&](const LowerPackage *In) {
    return llvm::none_of(In->Pkg->Imports, [&](const sema::Package *Import) {
      return Pending.contains(Import);
    });
  };
  // The runtime and what it imports come before all else.
  llvm::DenseSet<const sema::Package *> Early{S.findPackage("runtime")};
  for (const LowerPackage &In : llvm::reverse(Input.Packages))
    if (Early.contains(In.Pkg))
      Early.insert(In.Pkg->Imports.begin(), In.Pkg->Imports.end());
  for (const LowerPackage &In : Input.Packages) {
    if (Early.contains(In.Pkg) || (IsReady(&In) && !Runs(In))) {
      Order.push_back(&In);
      continue;
    }
    Waiting.push_back(&In);
    Pending.insert(In.Pkg);
  }
  llvm::sort(Waiting, [](const LowerPackage *A, const LowerPackage *B) {
    return A->ImportPath < B->ImportPath;
  });
  while (!Waiting.empty()) {
    auto Next = llvm::find_if(Waiting, IsReady);
    Order.push_back(*Next);
    Pending.erase((*Next)->Pkg);
    Waiting.erase(Next);
  }
  return Order;
}

/// Moves the variables and function literals of \p N into \p F.
static void adopt(Node *N, Function *F) {
  ir::walk(N, [&](Node *Part) {
    if (Part->is(Op::Let) || Part->is(Op::Def))
      Part->Var->Owner = F;
    else if (Part->is(Op::FuncLit))
      Part->Func->Parent = F;
    return true;
  });
}

void Program::buildInits(const LowerPackage &In) {
  ir::Builder B(M);
  // A variable is initialised in its own file, so each run of one file's
  // statements is a function.
  std::vector<std::pair<const ir::File *, std::vector<Node *>>> Runs;
  auto Add = [&](const ir::File *Home, ArrayRef<Node *> Statements) {
    if (Statements.empty())
      return;
    if (Runs.empty() || Runs.back().first != Home)
      Runs.emplace_back(Home, std::vector<Node *>());
    llvm::append_range(Runs.back().second, Statements);
  };

  // Storage comes first: through an interface, an initialiser can reach a
  // variable that Go's order does not put before it.
  std::vector<sema::Var *> Reached;
  for (sema::Var *Var : In.Pkg->Vars) {
    auto Init = Initializers.find(Var->Init);
    if (Init != Initializers.end()) {
      Reached.push_back(Var);
      if (Init->second.Closed) {
        Add(Init->second.Home, Init->second.Statements);
        continue;
      }
    }
    Global *G = Globals.lookup(Var);
    if (!G)
      continue;
    B.Loc = G->Loc;
    auto Embed = Input.Embeds.find(Var->Spec);
    if (Node *Value = Handwritten.initialValue(G))
      Add(G->Home, initGlobal(B, G, Value));
    else if (Embed != Input.Embeds.end())
      Add(G->Home,
          initGlobal(B, G, embeddedValue(G->Ty, Embed->second, G->Loc)));
    else if (G->Ty->isAggregate())
      Add(G->Home, initGlobal(B, G, B.zero(G->Ty)));
  }
  // Ordering a library variable that is not reached would mean checking it.
  if (!Reached.empty())
    for (const sema::Initializer *Init :
         S.getInitOrder(In.Pkg, In.Standard ? Reached : In.Pkg->Vars))
      if (auto It = Initializers.find(Init);
          It != Initializers.end() && !It->second.Closed)
        Add(It->second.Home, It->second.Statements);

  for (const auto &[Home, Statements] : Runs) {
    Function *F = M.addFunction(Decls.symbol(Home->Pkg->Path, "initVars"),
                                "initVars", Home, M.Types.func({}, B.VoidTy));
    // It is printed after the variables, where a reader expects it.
    F->Loc = B.Loc = Statements.back()->Loc;
    F->Body = B.block(Statements);
    adopt(F->Body, F);
    M.Inits.push_back(F);
  }
  if (Handwritten.initializes(In.Pkg))
    for (sema::Func *Init : In.Pkg->InitFuncs)
      M.Inits.push_back(function(Init));
}

Node *Program::embeddedValue(const Type *T, ArrayRef<EmbeddedFile> Files,
                             SourceLoc Loc) {
  ir::Builder B(M);
  B.Loc = Loc;
  if (!T->is(TypeKind::Struct)) {
    Node *Text = B.string(Files.front().Data);
    if (T->is(TypeKind::Slice))
      return B.expr(Op::StringToBytes, T, Text);
    Text->Ty = T;
    return Text;
  }

  // An embed.FS points to a list of files and folders, sorted by parent and
  // then by name. A folder's name ends in a slash.
  const Type *List = T->Fields.front().Ty->Elem, *Entry = List->Elem;
  std::map<std::pair<StringRef, StringRef>, Node *> Sorted;
  auto Add = [&](StringRef Path, StringRef Suffix, StringRef Data) {
    StringRef Parent =
        llvm::sys::path::parent_path(Path, llvm::sys::path::Style::posix);
    Sorted[{Parent.empty() ? "." : Parent, Path}] =
        B.expr(Op::StructMake, Entry,
               {B.string((Path + Suffix).str()), B.string(Data),
                B.zero(Entry->Fields[2].Ty)});
    return Parent;
  };
  for (const EmbeddedFile &File : Files)
    for (StringRef Dir = Add(File.Name, "", File.Data); !Dir.empty();)
      Dir = Add(Dir, "/", "");
  auto Entries = llvm::to_vector(llvm::make_second_range(Sorted));
  Node *Pointer = B.expr(Op::New, T->Fields.front().Ty,
                         B.expr(Op::SliceLit, List, Entries));
  return B.expr(Op::StructMake, T, Pointer);
}
