//===- Coloring.h - Works out what can suspend, and why -------------------===//
//
// Each conclusion is a fact that follows from any one of its premises. One
// breadth-first search from the roots proves them all, and leaves each with the
// shortest chain of reasons.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_ASYNC_COLORING_H
#define GOSCRIPT_PASSES_ASYNC_COLORING_H

#include "CallGraph.h"
#include "goscript/Passes/Passes.h"

namespace goscript::ir::async {

using FactId = unsigned;

struct Fact {
  enum Claim : uint8_t {
    Async,      ///< Func suspends whoever calls it.
    AsyncForm,  ///< Func suspends for some of its callers.
    AsyncValue, ///< Func suspends when it is called indirectly.
    Suspends,   ///< At suspends in every form of its function.
    SuspendsInAsyncForm,
    /// A cell holds a value that suspends when it is asked what At asks.
    HoldsAsync,
    /// The lock that At takes may be held while other goroutines run.
    Contended,
    /// Reflection can call something that suspends.
    ReflectsAsync,
    /// Value stands for what `//goscript:async` on a declaration allows.
    Declared,
  };
  static constexpr FactId Root = ~0U;

  Claim Says;
  bool Proved = false;
  FactId Reason = Root;
  FunctionInfo *Func = nullptr;
  Site *At = nullptr;
  ValueId Value = 0;
  SmallVector<FactId, 2> Consequences;
};

class Coloring {
public:
  explicit Coloring(Module &M);

  CallGraph Graph;
  std::vector<Fact> Facts;
  std::vector<FactId> Roots;

  /// The facts about a function or a site.
  FactId fact(const FunctionInfo &F, Fact::Claim Says) const {
    return F.Id * 3 + (Says - Fact::Async);
  }
  FactId fact(const Site &S, Fact::Claim Says) const {
    return FirstSiteFact + S.Id * 2 + (Says - Fact::Suspends);
  }
  template <typename T> bool proved(const T &Subject, Fact::Claim Says) const {
    return Facts[fact(Subject, Says)].Proved;
  }
  bool maySuspend(const Site &S) const {
    return proved(S, Fact::Suspends) || proved(S, Fact::SuspendsInAsyncForm);
  }

  FactId addFact(Fact::Claim Says, FunctionInfo *Func, Site *At);
  void implies(FactId Premise, FactId Conclusion) {
    Facts[Premise].Consequences.push_back(Conclusion);
  }
  void assume(FactId Root) { Roots.push_back(Root); }

private:
  /// Site At suspends if a value of the cell does what Asker asks of it.
  struct Dependence {
    Site *At;
    Cell Values;
    Site *Asker;
  };

  void relateFunction(FunctionInfo &F);
  void relateSite(Site &S);
  void relateDependence(Dependence D);
  FactId holdsAsync(Cell C, Site &Asker);
  /// Relates a call of a function that reflection made to what that calls.
  void relateWrapped(Demand D, FactId Holds);
  FactId declared(ValueId V);
  void prove();

  FactId FirstSiteFact = 0, ReflectsAsync = 0;
  DenseMap<std::pair<Cell, uint64_t>, FactId> Holdings;
  llvm::DenseSet<std::pair<Cell, uint64_t>> AskedOfParameters;
  DenseMap<ValueId, FactId> Declarations;
  std::vector<Dependence> Dependences;
};

/// What a function's directive says that it does to the lock it is a method of.
enum class LockRole : uint8_t { None, Lock, Unlock, TryLock, Scope };
LockRole lockRole(const Function *F);

/// Adds the facts that decide which locks can be contended.
void relateLocks(Coloring &C);

/// Adds a site for each loop that may wait for others without blocking.
void findPollingLoops(CallGraph &G);

void checkSyncDirectives(const Coloring &C, DiagnosticEngine &Diags);

std::string displayName(const Function *F);
/// Prints what `-report-async` asks for, once the module has its marks.
void printReport(Coloring &C, PassContext &Context);

} // namespace goscript::ir::async

#endif // GOSCRIPT_PASSES_ASYNC_COLORING_H
