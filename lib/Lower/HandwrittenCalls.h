//===- HandwrittenCalls.h - Calls into packages written in TypeScript -----===//
//
// Such a package keeps Go's types and constants. Each exported function, method
// and variable becomes a call of an "import": a function without a body, with
// the directive `handwritten`, which the back end binds to the module.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_LOWER_HANDWRITTENCALLS_H
#define GOSCRIPT_LIB_LOWER_HANDWRITTENCALLS_H

#include "Declarations.h"
#include "llvm/ADT/DenseSet.h"

namespace goscript::lowering {

class Program;

class HandwrittenCalls {
public:
  explicit HandwrittenCalls(Program &P) : P(P) {}

  /// Compares each module with its Go package, and finds the dormant packages.
  void prepare();

  /// Whether the package's `init` functions and initialisers are roots. They
  /// are not if it is handwritten, or dormant: imported only by replaced code.
  bool initializes(const sema::Package *Pkg) const {
    return !Modules.contains(Pkg) && !Dormant.contains(Pkg);
  }
  /// Notes a use of a package, and passes each one that this wakes to \p Woken.
  void wake(const sema::Package *Pkg,
            function_ref<void(const LowerPackage &)> Woken);

  bool replaces(const sema::Object *Obj) const {
    return !Modules.empty() && Modules.contains(Obj->Pkg) && Obj->isExported();
  }
  void lowerFunction(sema::Func *Fn, Function *F);
  void lowerVariable(sema::Var *Var, Global *G);
  /// The value of a replaced variable, or null.
  Node *initialValue(const Global *G) const { return Values.lookup(G); }

  /// Reports the copies of values whose state is in a JavaScript object.
  void checkCopies();

private:
  void checkApi(sema::Package *Pkg, const HandwrittenModule &Module);
  bool checkExport(const sema::Object *Obj);
  bool canCross(const Type *T, bool AllowsHandles,
                llvm::DenseSet<const Type *> &Seen);
  const Type *objectIn(const Type *T) const;
  Function *addImport(const sema::Object *Obj, const Type *Sig, StringRef Kind);

  Program &P;
  DenseMap<const sema::Package *, const HandwrittenModule *> Modules;
  DenseMap<const sema::Package *, const LowerPackage *> Dormant;
  DenseMap<const sema::Object *, bool> Checked;
  DenseMap<const Global *, Node *> Values;
  llvm::DenseSet<const ir::Package *> Replaced;
  const ir::Package *Current = nullptr;
};

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_HANDWRITTENCALLS_H
