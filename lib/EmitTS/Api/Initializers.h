//===- Initializers.h - Runs a library's initialisers when they matter ----===//
//
// An export first runs the initialisers that share a variable with the code it
// reaches, so a bundler can drop the others. Initialisers that have an effect
// outside the program, or that can suspend, run as the library loads.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_API_INITIALIZERS_H
#define GOSCRIPT_LIB_EMITTS_API_INITIALIZERS_H

#include "../Program.h"
#include "../Usage.h"
#include "llvm/ADT/BitVector.h"
#include <map>

namespace goscript::emit {

/// Gives each variable's initialiser a function of its own.
void splitInitializers(ir::Module &M);

/// The call that gives the runtime its hooks, or nothing if there are none.
std::string registerHooks(const ir::Module &M, Program &Prog);

class Initializers {
public:
  /// Prints each initialiser, and declares in Module what runs them.
  Initializers(const ir::Module &M, Program &Prog, const Usage &Uses,
               Unit &Module, function_ref<void()> PrintQueue);

  /// A function that runs what Root needs, or null if it needs nothing.
  Decl *readyFor(Decl &Root);
  /// For each initialiser, the function that runs it unless it has run.
  DenseMap<const ir::Function *, Decl *> guards() const;
  /// The statements that run as the library loads. They belong to the module
  /// that this makes current.
  std::string eagerCode();

private:
  /// What some code does with globals, each of which has a bit.
  struct Access {
    llvm::BitVector Uses, Writes;
    /// It hands on a reference into the variable, so others may write there.
    llvm::BitVector Shares;
    bool ReachesOutside = false;

    Access &operator|=(const Access &Other);
    bool operator==(const Access &) const = default;
    bool conflictsWith(const Access &Other) const {
      return Writes.anyCommon(Other.Uses) || Uses.anyCommon(Other.Writes);
    }
  };
  struct Summary {
    const Access *Reach = nullptr; ///< Null while it is on the stack.
    size_t Place = 0;
  };
  struct Step {
    const ir::Function *Func = nullptr; ///< Null for the hooks.
    Decl *Once = nullptr;
    Access Reach;
    /// The earlier steps that have to run before it.
    llvm::BitVector After;
  };

  Access none() const;
  void note(const ir::Node *N, Access &A) const;
  size_t summarize(Decl &D);
  const Access &reachOf(Decl &Root);
  Decl *groupFor(const Access &Code);
  llvm::BitVector neededBy(Access Code, llvm::BitVector Needed) const;

  Program &Prog;
  Unit &Module;
  bool HasMain;
  /// Bit 0 stands for the hooks.
  DenseMap<const ir::Global *, unsigned> Bits;
  /// Declarations that do the same share an entry.
  std::deque<Access> Accesses;
  DenseMap<const Decl *, Summary> Summaries;
  std::vector<Decl *> Stack;
  DenseMap<const Access *, Decl *> Ready;
  std::vector<Step> Steps;
  llvm::BitVector Eager;
  std::map<std::vector<unsigned>, Decl *> Groups;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_API_INITIALIZERS_H
