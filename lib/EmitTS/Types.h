//===- Types.h - The JavaScript forms of Go's types -----------------------===//
//
// docs/runtime.md describes each form.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_TYPES_H
#define GOSCRIPT_LIB_EMITTS_TYPES_H

#include "Code.h"
#include "Program.h"
#include "Usage.h"

namespace goscript::emit {

inline constexpr char PureMark[] = "/*@__PURE__*/ ";
inline constexpr char PanicParameter[] = "$panic";

/// Whether its zero value is `null`.
bool isNullable(const ir::Type *T);
/// Whether it prints as `any`.
bool isAny(const ir::Type *T);
bool isBigInt(const ir::Type *T);
/// Whether `===` is Go's equality, and a `Map` can have it as a key.
bool comparesByIdentity(const ir::Type *T);
/// Whether an interface holds it as it is.
bool isUnboxed(const ir::Type *T);
bool holdsInterface(const ir::Type *T);

Code number(uint64_t Value);

/// Spells types, and the operations that depend on nothing but a type.
class TypePrinter {
public:
  TypePrinter(const ir::Module &M, Program &Prog, const Usage &Uses, bool Typed)
      : Members(M), Typed(Typed), Mod(M), Prog(Prog), Uses(Uses) {}

  MemberNames Members;
  /// False for JavaScript, where annotations and casts print as nothing.
  const bool Typed;

  std::string spell(const ir::Type *T);
  /// Without `| null`.
  std::string spellNonNull(const ir::Type *T);
  std::string annotation(const ir::Type *T);
  std::string resultAnnotation(const ir::Type *T, bool IsAsync);
  std::string arguments(ArrayRef<const ir::Type *> Types);
  std::string panicParameter() const;
  Code cast(Code Value, const ir::Type *T);
  Code assertNonNull(Code Value) const;

  std::string className(const ir::Type *Struct);
  Code zero(const ir::Type *T);
  /// A fresh copy of an aggregate, and any other value itself.
  Code copy(Code Value, const ir::Type *T);
  /// Copies an aggregate into the target's own storage.
  Code store(Code Target, Code Value, const ir::Type *T);
  Code equal(Code A, Code B, const ir::Type *T, bool Negated = false);
  /// A method of the `$.Elems` for elements of a type.
  std::string elems(const ir::Type *Elem, StringRef Method = {});
  /// The same, for making and copying a whole array.
  std::string arrayElems(const ir::Type *Array, StringRef Method = {});
  /// An array with the Count elements of a JavaScript array, and then zeros.
  Code arrayOf(const ir::Type *Array, Code First, size_t Count);
  Code makeMap(const ir::Type *T, ArrayRef<Code> Entries, bool WithTypes);
  Code descriptor(const ir::Type *T);

  /// Prints a declaration whose subject is a type.
  void print(Decl &D);

private:
  /// Whether an array literal can spell it.
  bool isPlainArray(const ir::Type *Array) const;
  std::string structure(const ir::Type *T);
  std::string signature(const ir::Type *Sig, StringRef Arrow, bool MayBeAsync,
                        bool TakesPanic);
  std::string printInterface(const ir::Type *T, StringRef Name);
  std::string printElems(const ir::Type *T);

  // Classes.cpp
  std::string printClass(const ir::Type *T, StringRef Name);
  std::string printConstructor(const ir::Type *T);
  std::string printEqual(const ir::Type *T);
  std::string printHash(const ir::Type *T);
  Code hash(Code Value, const ir::Type *T);
  /// A parameter name that hides nothing that has been mentioned.
  std::string freeName(std::string Name) const;

  // Descriptors.cpp
  Code printDescriptor(const ir::Type *T);
  Code composeDescriptor(const ir::Type *T);
  Code descriptors(ArrayRef<const ir::Type *> Types);
  Code fieldSpecs(const ir::Type *T);
  void addInterfaceSpec(const ir::Type *T, SmallVectorImpl<Code> &Spec);
  void addMethodSpec(const ir::MethodTable *Table, StringRef MethodsKey,
                     StringRef SignaturesKey, SmallVectorImpl<Code> &Spec);
  std::string printMethods(const ir::MethodTable &Table);
  std::string printMethod(const ir::Type *T, const ir::MethodTable::Entry &E);

  const ir::Module &Mod;
  Program &Prog;
  const Usage &Uses;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_TYPES_H
