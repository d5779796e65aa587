//===- RemoveDead.cpp - Removes declarations that nothing reaches ---------===//
//
// A method table stays if a value of its type can get into an interface, which
// reflection allows for every part of such a type and for pointers to them.
// The initialiser of a global goes with the global, if it does nothing else.
//
//===----------------------------------------------------------------------===//

#include "ForwardGlobals.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/LongForms.h"
#include "goscript/IR/Text.h"
#include "goscript/Passes/Effects.h"
#include "goscript/Passes/Passes.h"
#include "goscript/Passes/WhyLive.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PointerUnion.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

using Entity =
    llvm::PointerUnion<const Function *, const Global *, const Type *>;

/// What first reached an entity, and where. A root has no user.
struct Reason {
  Entity User;
  SourceLoc Loc;
};

class Reachability {
public:
  explicit Reachability(Module &M) : M(M), Analysis(M) {}
  void mark();
  void sweep();
  void explain(StringRef Name, const SourceManager &Sources, raw_ostream &OS);

private:
  Global *onlyInitializes(Node *Statement) const;
  void reach(Entity E);
  void scan(Entity E);
  void scan(Node *N);
  void scan(const Type *T);

  Module &M;
  EffectAnalysis Analysis;
  /// In the order of a search by breadth, so that each chain is a shortest one.
  llvm::MapVector<Entity, Reason> Live;
  Reason Now;
  DenseMap<const Type *, const MethodTable *> Tables;
  DenseMap<const Global *, SmallVector<Node *, 1>> Initializers;
  llvm::DenseSet<const Node *> Waiting; ///< Initialisers of dead globals.
};

} // namespace

/// The global that a statement assigns, if that is its only lasting effect.
Global *Reachability::onlyInitializes(Node *Statement) const {
  Global *G = assignedGlobal(Statement);
  auto IsShared = [](const Local *) { return true; };
  return G && !Analysis.ofTree(Statement->Ops.back(), IsShared).isVisible()
             ? G
             : nullptr;
}

void Reachability::reach(Entity E) {
  if (E)
    Live.try_emplace(E, Now);
}

void Reachability::scan(Entity E) {
  Now = {E, {}};
  if (const auto *T = dyn_cast<const Type *>(E)) {
    scan(T);
  } else if (const auto *G = dyn_cast<const Global *>(E)) {
    for (Node *Statement : Initializers.lookup(G)) {
      Waiting.erase(Statement);
      scan(Statement);
    }
  } else if (Node *Body = cast<const Function *>(E)->Body) {
    scan(Body);
  }
}

void Reachability::scan(Node *N) {
  if (N->has(Statement) && Waiting.contains(N))
    return;
  if (N->Loc.isValid())
    Now.Loc = N->Loc;
  switch (info(N->Kind).Holds) {
  case Payload::Function:
    reach(N->Func);
    break;
  case Payload::Global:
    reach(N->Glob);
    break;
  case Payload::Type:
    reach(N->TypeArg);
    break;
  default:
    break;
  }
  if (N->is(Op::IfaceMake) || N->is(Op::UnsafeFrom))
    reach(N->op(0)->Ty);
  if (N->is(Op::IfaceValue) || N->is(Op::IfaceAssert) || N->is(Op::UnsafeTo))
    reach(N->Ty);
  for (Node *Operand : N->Ops)
    scan(Operand);
}

void Reachability::scan(const Type *T) {
  if (declaredType(T) != T)
    return reach(declaredType(T));
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    reach(Part);
  for (const Type *Member : T->Members)
    reach(Member);
  for (const Field &F : T->Fields)
    reach(F.Ty);
  for (const Selector *Sel : T->Methods)
    reach(Sel->Sig);
  if (T->isNamed() || T->is(TypeKind::Struct))
    reach(M.Types.pointer(T));
  if (const MethodTable *Table = Tables.lookup(T))
    for (auto [Sel, Func] : Table->Entries) {
      reach(Func);
      if (M.ReflectsMethods)
        reach(Sel->Sig);
    }
}

void Reachability::mark() {
  for (const MethodTable &Table : M.MethodTables)
    Tables[Table.Ty] = &Table;
  for (Function *F : M.Inits)
    for (Node *Statement : F->Body->Ops)
      if (Global *G = onlyInitializes(Statement)) {
        Initializers[G].push_back(Statement);
        Waiting.insert(Statement);
      }

  reach(M.Main);
  for (Function *F : M.Inits)
    reach(F);
  for (Function *F : M.Functions)
    if (F->is(Exported) || F->is(Hook)) {
      reach(F);
      reach(F->Sig);
    }
  for (Global *G : M.Globals)
    if (G->Exported) {
      reach(G);
      reach(G->Ty);
    }

  // NOLINTNEXTLINE(modernize-loop-convert): scanning adds to the list.
  for (size_t Next = 0; Next != Live.size(); ++Next)
    scan(Live.begin()[Next].first);
}

void Reachability::sweep() {
  llvm::DenseSet<Entity> Emptied;
  for (Function *F : M.Inits) {
    MutableArrayRef<Node *> &Statements = F->Body->Ops;
    Node **End = llvm::remove_if(Statements,
                                 [&](Node *S) { return Waiting.contains(S); });
    Statements = Statements.take_front(End - Statements.begin());
    if (llvm::all_of(Statements, [](Node *S) { return S->is(Op::Comment); }))
      Emptied.insert(F);
  }
  auto IsDead = [&](Entity E) {
    return !Live.contains(E) || Emptied.contains(E);
  };
  llvm::erase_if(M.Inits, IsDead);
  llvm::erase_if(M.Functions, IsDead);
  llvm::erase_if(M.Globals, IsDead);
  llvm::erase_if(M.MethodTables,
                 [&](const MethodTable &Table) { return IsDead(Table.Ty); });
}

/// A symbol as `path.Name` or `path.Type.Method`, without type arguments.
static std::string plainName(StringRef Symbol) {
  std::string Name;
  int Depth = 0;
  for (char C : Symbol) {
    Depth += int(C == '[') - int(C == ']');
    if (Depth == 0 && !StringRef("(*)]").contains(C))
      Name += C;
  }
  return Name;
}

/// \p Name may be a package, and may leave out the start of an import path.
template <typename T> static bool isNamed(const T *D, StringRef Name) {
  if (!D || !D->Home)
    return false;
  std::string Wanted = '/' + plainName(Name);
  return StringRef('/' + plainName(D->Symbol)).ends_with(Wanted) ||
         D->Home->Pkg->Path == Name;
}

static std::string describe(Entity E) {
  if (const auto *T = dyn_cast<const Type *>(E))
    return "type " + goString(T);
  if (const auto *G = dyn_cast<const Global *>(E))
    return "var " + G->Symbol.str();
  const auto *F = cast<const Function *>(E);
  return F->Parent ? "a function literal" : sourceSymbol(F).str();
}

void Reachability::explain(StringRef Name, const SourceManager &Sources,
                           raw_ostream &OS) {
  const auto *Found = llvm::find_if(Live, [&](const auto &Entry) {
    const auto *F = dyn_cast<const Function *>(Entry.first);
    return (F && !F->Parent && isNamed(F, Name)) ||
           isNamed(dyn_cast<const Global *>(Entry.first), Name);
  });
  if (Found == Live.end()) {
    OS << Name << " is not in the output\n";
    return;
  }
  OS << describe(Found->first) << " is in the output\n";
  Entity Kept = Found->first;
  for (Reason Why; (Why = Live.lookup(Kept)).User; Kept = Why.User) {
    OS << (!isa<const Type *>(Why.User) ? "  used by "
           : isa<const Type *>(Kept)
               ? "  reachable by reflection from "
               : "  called through an interface, as a method of ")
       << describe(Why.User);
    if (Why.Loc.isValid())
      OS << " at " << Sources.getPosition(Why.Loc);
    OS << '\n';
  }
  const auto *Root = dyn_cast<const Function *>(Kept);
  if (Root && Root != M.Main && !Root->is(Exported))
    OS << (Root->is(Hook) ? "  which the runtime calls\n"
                          : "  which runs before main\n");
  else if (Root != M.Main || !Root)
    OS << "  which is exported\n";
}

void ir::explainLiveness(Module &M, ArrayRef<std::string> Names,
                         const SourceManager &Sources, raw_ostream &OS) {
  Reachability R(M);
  R.mark();
  for (StringRef Name : Names)
    R.explain(Name, Sources, OS);
}

void ir::removeDead(Module &M, PassContext &) {
  Reachability R(M);
  R.mark();
  R.sweep();
  forwardGlobals(M);
}
