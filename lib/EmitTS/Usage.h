//===- Usage.h - What spellings need to know of the whole module ----------===//

#ifndef GOSCRIPT_LIB_EMITTS_USAGE_H
#define GOSCRIPT_LIB_EMITTS_USAGE_H

#include "goscript/IR/Module.h"
#include "goscript/IR/Search.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::emit {

/// Whether the operation itself can panic, given its operands and marks.
bool mayPanic(const ir::Node *N);
/// Whether evaluating it can change a variable or let other code run.
bool mayWrite(const ir::Node *N);
/// Whether it has to be evaluated even if its value is not used.
bool mayWriteOrPanic(const ir::Node *N);
/// Looks through conversions that leave the JavaScript value as it is.
const ir::Node *skipRetype(const ir::Node *N);

class Usage {
public:
  explicit Usage(const ir::Module &M);

  bool isAssigned(const ir::Local *Var) const { return Assigned.contains(Var); }
  bool isAssigned(const ir::Global *G) const { return Assigned.contains(G); }
  bool isCaptured(const ir::Local *Var) const { return Captured.contains(Var); }
  bool isUsedAsValue(const ir::Function *F) const {
    return UsedAsValue.contains(F);
  }
  /// Whether it is a temporary with a single use.
  bool isReadOnce(const ir::Local *Var) const {
    return TemporaryUses.lookup(Var) == 1;
  }
  /// Whether it is an operand of `==`, `!=` or `switch`.
  bool isCompared(const ir::Local *Var) const { return Compared.contains(Var); }
  /// Whether it is an aggregate whose storage is written or handed on.
  bool needsOwnStorage(const ir::Local *Var) const {
    return !Var->Borrowed && Owning.contains(Var);
  }
  /// The value that a global's declaration gives it, in place of `global.init`.
  const ir::Node *initialValue(const ir::Global *G) const {
    return InitialValues.lookup(G);
  }

  /// Whether a statement has no effect once those values are in place.
  bool doesNothing(const ir::Node *N) const;
  /// Whether JavaScript can get hold of an iterator.
  bool exportsIterators() const { return ExportsIterators; }

  /// Whether an array of numbers is short and never sliced, so that it can be a
  /// plain JavaScript array. The runtime copes if reflection slices one.
  bool isShortNumberArray(const ir::Type *Array) const;

  /// Whether the program deletes from maps of this type, and their values are
  /// worth freeing early.
  bool isEvictingMap(const ir::Type *Map) const {
    return Evicting.contains(Map->Underlying);
  }

  /// Whether some value of a function type, or some method, is async.
  bool mayBeAsync(const ir::Type *Sig) const {
    return Asynchronous.contains(Sig->Underlying);
  }
  bool mayBeAsync(const ir::Selector *Sel) const {
    return Asynchronous.contains(Sel);
  }

  /// Whether it has the hidden parameter through which `recover` works.
  bool takesPanic(const ir::Function *F) const {
    return Recovering.contains(F);
  }
  bool takesPanic(const ir::Selector *Sel) const {
    return Recovering.contains(Sel);
  }
  /// Whether what this call reaches may have that parameter.
  bool calleeTakesPanic(const ir::Node *Call) const;

  /// Whether a method's receiver is declared without `| null`, which leaves
  /// the `!` to its callers.
  bool hasBareReceiver(const ir::Function *F) const;

  /// Whether function values must carry their Go names: some package of the
  /// user's takes addresses by reflection, and asks for the function at one.
  bool namesFunctionValues() const {
    return llvm::any_of(CallsFuncForPC, [&](const ir::Package *Pkg) {
      return ReflectsAddresses.contains(Pkg);
    });
  }

  const ir::MethodTable *methodTable(const ir::Type *T) const {
    return Tables.lookup(T);
  }
  const ir::MethodTable *pointerMethodTable(const ir::Type *T) const {
    return PointerTables.lookup(T);
  }

private:
  void note(const ir::Node *N, const ir::Function *In);
  void noteLibraryCall(const ir::Function *Callee, const ir::Function *In);
  void noteArraysIn(const ir::Type *T);
  void noteOperands(const ir::Node *N);
  void findRecoveringWrappers(const ir::Module &M);

  bool HasApi, ExportsIterators = false;
  /// Function literals that are called where they stand.
  llvm::DenseSet<const ir::Node *> Invoked;
  llvm::DenseSet<const void *> Assigned, Captured, Asynchronous, Recovering;
  llvm::DenseSet<const void *> Compared, Owning, NilTested, UsedAsValue;
  llvm::DenseSet<const ir::Type *> Evicting;
  llvm::DenseSet<const ir::Package *> CallsFuncForPC, ReflectsAddresses;
  llvm::DenseSet<std::pair<unsigned, uint64_t>> SlicedArrays;
  DenseMap<const ir::Local *, unsigned> TemporaryUses;
  DenseMap<const ir::Global *, const ir::Node *> InitialValues;
  DenseMap<const ir::Type *, const ir::MethodTable *> Tables, PointerTables;
  std::vector<std::pair<const ir::Function *, const ir::Node *>> WrapperCalls;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_USAGE_H
