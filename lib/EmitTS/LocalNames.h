//===- LocalNames.h - Names the variables and labels of a function --------===//
//
// A JavaScript variable hides an outer one in the whole of its block, where a
// Go variable does so only after its declaration. So a variable keeps its name
// unless its block also uses another of that name.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_LOCALNAMES_H
#define GOSCRIPT_LIB_EMITTS_LOCALNAMES_H

#include "Names.h"

namespace goscript::emit {

class LocalNames {
public:
  explicit LocalNames(const llvm::StringSet<> &Avoided) : Avoided(Avoided) {
    Temporaries.claim("$panic");
  }

  /// Extent holds all the code that is printed inside the scope.
  void enterScope(ArrayRef<const ir::Node *> Extent);
  void leaveScope();
  bool scopeHasVariables() const { return Scopes.back().Start != Undo.size(); }

  StringRef declare(const ir::Local *Var);
  /// A name for the emitter's own use, distinct in the whole function. Without
  /// a hint it is `$1`, `$2` and so on.
  StringRef temporary(StringRef Hint = {});
  void bind(const ir::Local *Var, StringRef Name) { NameOf[Var] = Name; }
  StringRef label(StringRef Hint) { return Labels.claim(variableName(Hint)); }

  StringRef operator[](const ir::Local *Var) const {
    return NameOf.lookup(Var);
  }
  /// Whether any variable in the function has this name.
  bool isDeclared(StringRef Name) const { return Bindings.contains(Name); }

private:
  struct Binding {
    const ir::Local *Var = nullptr; ///< Null while none is in scope.
    size_t Depth = 0;
    unsigned LastSuffix = 0;
  };
  struct Scope {
    SmallVector<const ir::Node *, 1> Extent;
    size_t Start; ///< In Undo.
  };

  bool canBind(StringRef Name, bool MayHide) const;

  const llvm::StringSet<> &Avoided;
  DenseMap<const ir::Local *, StringRef> NameOf;
  llvm::StringMap<Binding> Bindings;
  SmallVector<Scope> Scopes;
  SmallVector<std::pair<Binding *, Binding>> Undo;
  NameScope Temporaries, Labels;
  unsigned NumTemporaries = 0;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_LOCALNAMES_H
