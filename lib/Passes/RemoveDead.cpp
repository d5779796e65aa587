//===- RemoveDead.cpp - Removes declarations that nothing reaches ---------===//
//
// A method table stays if a value of its type can get into an interface, which
// reflection allows for every part of such a type and for pointers to them.
// The initialiser of a global goes with the global, if it does nothing else.
//
//===----------------------------------------------------------------------===//

#include "goscript/Passes/Effects.h"
#include "goscript/Passes/Passes.h"
#include "llvm/ADT/DenseSet.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

class Reachability {
public:
  explicit Reachability(Module &M) : M(M), Analysis(M) {}
  void mark();
  void sweep();

private:
  Global *onlyInitializes(Node *Statement) const;
  void reach(const Function *F);
  void reach(const Global *G);
  void reach(const Type *T);
  void scan(Node *N);
  void scan(const Type *T);

  Module &M;
  EffectAnalysis Analysis;
  llvm::DenseSet<const void *> Live;
  DenseMap<const Type *, const MethodTable *> Tables;
  DenseMap<const Global *, SmallVector<Node *, 1>> Initializers;
  llvm::DenseSet<const Node *> Waiting; ///< Initialisers of dead globals.
  SmallVector<Node *, 0> PendingCode;
  SmallVector<const Type *, 0> PendingTypes;
};

} // namespace

/// The global that a statement assigns, if that is its only lasting effect.
Global *Reachability::onlyInitializes(Node *Statement) const {
  Node *Holder = Statement->is(Op::Set) ? Statement->op(0) : Statement;
  if (Holder->is(Op::GlobalInit) ||
      (Holder != Statement && Holder->is(Op::GlobalRef)))
    if (!Analysis.ofTree(Statement->Ops.back(), [](auto *) { return true; })
             .isVisible())
      return Holder->Glob;
  return nullptr;
}

void Reachability::reach(const Function *F) {
  if (F && Live.insert(F).second && F->Body)
    PendingCode.push_back(F->Body);
}

void Reachability::reach(const Global *G) {
  if (!Live.insert(G).second)
    return;
  for (Node *Statement : Initializers.lookup(G)) {
    Waiting.erase(Statement);
    PendingCode.push_back(Statement);
  }
}

void Reachability::reach(const Type *T) {
  if (T && Live.insert(T).second)
    PendingTypes.push_back(T);
}

void Reachability::scan(Node *N) {
  if (N->has(Statement) && Waiting.contains(N))
    return;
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
  for (Function *F : M.Inits) // Live only if something is left in them.
    PendingCode.push_back(F->Body);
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

  while (!PendingCode.empty() || !PendingTypes.empty())
    if (PendingCode.empty())
      scan(PendingTypes.pop_back_val());
    else
      scan(PendingCode.pop_back_val());
}

void Reachability::sweep() {
  llvm::erase_if(M.Inits, [&](Function *F) {
    MutableArrayRef<Node *> &Statements = F->Body->Ops;
    Node **End = llvm::remove_if(Statements,
                                 [&](Node *S) { return Waiting.contains(S); });
    Statements = Statements.take_front(End - Statements.begin());
    return llvm::all_of(Statements, [](Node *S) { return S->is(Op::Comment); });
  });
  Live.insert(M.Inits.begin(), M.Inits.end());
  auto IsDead = [&](const void *Entity) { return !Live.contains(Entity); };
  llvm::erase_if(M.Functions, IsDead);
  llvm::erase_if(M.Globals, IsDead);
  llvm::erase_if(M.MethodTables,
                 [&](const MethodTable &Table) { return IsDead(Table.Ty); });
}

void ir::removeDead(Module &M, PassContext &) {
  Reachability R(M);
  R.mark();
  R.sweep();
}
