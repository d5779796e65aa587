//===- Names.h - Turns Go's names into JavaScript's -----------------------===//
//
// No Go name contains `$`, so every name that the emitter invents does.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_NAMES_H
#define GOSCRIPT_LIB_EMITTS_NAMES_H

#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace goscript::emit {

/// Name as an identifier that JavaScript allows for a variable.
std::string variableName(StringRef Name);
/// The same for a top-level name, which may also name a type.
std::string declarationName(StringRef Name);
/// The same for a property.
std::string memberName(StringRef Name);
/// A short description of a type that can be part of an identifier.
std::string mangle(const ir::Type *T);
std::string functionName(const ir::Function &F);

/// Hands out distinct names.
class NameScope {
public:
  /// Name itself, or if that is taken, Name with a number.
  StringRef claim(StringRef Name);
  bool isTaken(StringRef Name) const { return Taken.contains(Name); }

private:
  llvm::StringMap<unsigned> Taken; ///< With the last number that was tried.
};

/// The property names of fields and of interface methods.
class MemberNames {
public:
  explicit MemberNames(const ir::Module &M);

  StringRef field(const ir::Type *Struct, size_t Index);
  StringRef method(const ir::Selector *Sel);

private:
  llvm::BumpPtrAllocator Arena;
  DenseMap<const ir::Type *, ArrayRef<StringRef>> Fields;
  DenseMap<const ir::Selector *, StringRef> Methods;
  /// Methods that a field of the same name would hide on some object.
  llvm::DenseSet<const ir::Selector *> Hidden;
  NameScope MethodScope;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_NAMES_H
