//===- Declarations.h - Maps Sema's packages and types to GSIR's ----------===//

#ifndef GOSCRIPT_LIB_LOWER_DECLARATIONS_H
#define GOSCRIPT_LIB_LOWER_DECLARATIONS_H

#include "goscript/IR/Module.h"
#include "goscript/Lower/Lower.h"
#include "goscript/Sema/Sema.h"
#include "llvm/ADT/StringMap.h"

namespace goscript::lowering {

using ir::Function;
using ir::Global;
using ir::Label;
using ir::Local;
using ir::Node;
using ir::Op;
using ir::Selector;
using ir::Type;
using ir::TypeKind;

/// The alternatives of err_lower_limit.
enum class Limit { Instances, Names, TypeParts, TypeChain, Strings, Branches };

class Declarations {
public:
  Declarations(sema::Sema &S, ir::Module &M, const LowerInput &Input,
               DiagnosticEngine &Diags);

  ir::Package *package(const sema::Package *Pkg) const {
    return Packages.lookup(Pkg);
  }
  /// The output file for what \p Obj declares.
  const ir::File *home(const sema::Object *Obj) {
    return home(Obj->Pkg, Obj->File);
  }
  const ir::File *home(const sema::Package *Pkg, const ast::File *Syntax);

  /// An untyped type gives its default.
  const Type *type(const sema::Type *T);
  SmallVector<const Type *, 4> types(sema::TypeList List);
  /// The inverse of `type`.
  const sema::Type *source(const Type *T);
  const Selector *selector(const sema::MemberName &Name, const sema::Type *Sig);

  /// `Prefix.Name[Args]`, with a suffix if that symbol is taken.
  StringRef symbol(const Twine &Prefix, StringRef Name,
                   ArrayRef<const Type *> Args = {});
  StringRef doc(const ast::Comments &Doc);
  /// The word of a `//goscript:async` or `//goscript:sync`, if any.
  StringRef callDirective(const sema::Var *Var);

  /// Reports the first limit that is passed. Lowering then stops after the
  /// function in hand.
  void exceed(Limit Passed, SourceLoc Loc);
  bool isPastLimit() const { return PastLimit; }
  /// Counts one use of a string constant, and says whether it may be made.
  bool admitString(uint64_t Length, SourceLoc Loc);
  /// The function in hand, for a limit that has no better place.
  SourceLoc CurrentLoc;

private:
  const Type *translate(const sema::Type *T);
  const Type *translateParameter(const sema::TypeParam *T);
  const Type *translateNamed(const sema::NamedType *T);
  unsigned localNumber(const sema::TypeName *Obj);
  ArrayRef<StringRef> fieldDocs(const ast::TypeSpec *Spec);
  ArrayRef<StringRef> callDirectives(const sema::NamedType *T);

  sema::Sema &S;
  ir::Module &M;
  DiagnosticEngine &Diags;
  DenseMap<const sema::Package *, ir::Package *> Packages;
  DenseMap<const ast::File *, const ir::File *> Files;
  DenseMap<const ast::TypeSpec *, unsigned> LocalNumbers;
  llvm::StringMap<unsigned> FileNames, Symbols;
  DenseMap<const sema::Type *, const Type *> Types;
  DenseMap<const Type *, const sema::Type *> Sources;
  /// Named types that lay too deep to be completed at once.
  SmallVector<std::pair<Type *, const sema::Type *>, 0> Undefined;
  unsigned Depth = 0, NumInstances = 0;
  uint64_t NameLength = 0, StringLength = 0;
  bool PastLimit = false;
};

} // namespace goscript::lowering

#endif // GOSCRIPT_LIB_LOWER_DECLARATIONS_H
