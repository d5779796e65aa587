//===- Program.h - Decides what is reached, and lowers it -----------------===//

#ifndef GOSCRIPT_LIB_LOWER_PROGRAM_H
#define GOSCRIPT_LIB_LOWER_PROGRAM_H

#include "Declarations.h"
#include "HandwrittenCalls.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>
#include <functional>

namespace goscript::lowering {

/// Asking for a function or global marks it as reached. Bodies are lowered
/// later, from a queue.
class Program {
public:
  Program(sema::Sema &S, const LowerInput &Input, DiagnosticEngine &Diags,
          ir::Module &M)
      : S(S), Input(Input), Diags(Diags), M(M), Decls(S, M, Input, Diags) {}

  sema::Sema &S;
  const LowerInput &Input;
  DiagnosticEngine &Diags;
  ir::Module &M;
  Declarations Decls;
  HandwrittenCalls Handwritten{*this};

  void run();

  /// The instance of \p Fn. A method takes its receiver's type arguments.
  Function *function(sema::Func *Fn, sema::TypeList Args = {});
  /// Whether it has a body, or is linked to a function that may.
  bool hasCode(const sema::Func *Fn) {
    return Fn->Decl->hasBody() || findLinked(Fn);
  }
  /// A function of the standard library that lowered code relies on.
  Function *helper(StringRef Package, StringRef Name);
  /// A call of the function of fmt with this name, which writes to standard
  /// output and whose results are not used. The callee may be one that does
  /// without package os, which is decided when the whole program is known.
  Node *printCall(StringRef Name, function_ref<Node *(Function *)> MakeCall);
  Global *global(sema::Var *Var);

  /// A function that calls \p Method on a first parameter of type \p Receiver.
  Function *methodAdapter(const sema::Type *Receiver,
                          const sema::Selection &Method);
  /// Notes that an interface may hold a \p T.
  void addDynamicType(const Type *T);
  /// Notes a call of \p Sel on an interface of type \p Interface.
  void addInterfaceCall(const Type *Interface, const Selector *Sel);

private:
  // Program.cpp
  void addRoots(const LowerPackage &In);
  void drainQueue();
  void choosePrinter();
  void enqueue(Function *Reached, std::function<void()> Work);
  void lowerFunction(sema::Func *Fn, sema::TypeList Args, Function *F);
  void wake(const sema::Package *Pkg);
  void lowerBodyless(sema::Func *Fn, Function *F);
  sema::Object *findLinked(const sema::Object *Obj);

  // MethodTables.cpp
  void addComponentTypes(const Type *T);
  bool implements(unsigned Table, const Type *Interface);
  void keepMethod(unsigned Table, unsigned Entry);
  void keepIfReflected(unsigned Table, unsigned Entry);
  void reachReflection();
  void reachMethodReflection();

  // PackageInit.cpp
  /// The lowered initial value of one or more globals.
  struct Initializer {
    std::vector<Node *> Statements;
    const ir::File *Home = nullptr;
    /// It depends on nothing that runs, so it may come first.
    bool Closed = false;
  };
  void addInitRoots(const LowerPackage &In);
  void reachInitializer(sema::Var *Var);
  std::vector<const LowerPackage *> packageOrder() const;
  void buildInits(const LowerPackage &In);
  Node *embeddedValue(const Type *T, ArrayRef<EmbeddedFile> Files,
                      SourceLoc Loc);

  struct Task {
    Function *Reached;
    std::function<void()> Work;
  };
  std::deque<Task> Queue;
  /// The function being lowered, and the one that first reached each.
  Function *Current = nullptr;
  DenseMap<const Function *, const Function *> ReachedFrom;

  /// Keyed by the type arguments as an interned tuple.
  DenseMap<std::pair<const sema::Func *, const sema::Type *>, Function *>
      Functions;
  DenseMap<const sema::Var *, Global *> Globals;
  DenseMap<const sema::Initializer *, Initializer> Initializers;
  std::vector<std::pair<Node *, StringRef>> PrintCalls;
  /// What the `//go:linkname` directives of all packages say.
  struct Links {
    /// The symbol that each local declaration is linked to.
    DenseMap<const sema::Object *, StringRef> Remote;
    /// The function that gives each symbol its body.
    llvm::StringMap<sema::Object *> Pushed;
  };
  static Links readLinks(const sema::Sema &S);
  std::optional<Links> KnownLinks;

  /// By receiver, method and the method's own type arguments.
  DenseMap<std::tuple<const sema::Type *, const Selector *, const sema::Type *>,
           Function *>
      Adapters;
  llvm::DenseSet<const Type *> IsDynamic;
  std::vector<const Type *> DynamicTypes;
  struct SelectorUse {
    SmallVector<const Type *, 2> CalledOn;
    SmallVector<std::pair<unsigned, unsigned>, 2> Entries;
  };
  DenseMap<const Selector *, SelectorUse> SelectorUses;
  DenseMap<std::pair<unsigned, const Type *>, bool> Implements;
  bool ReflectsTypes = false;
};

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_PROGRAM_H
