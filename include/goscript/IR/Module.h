//===- Module.h - A whole program in GSIR ---------------------------------===//

#ifndef GOSCRIPT_IR_MODULE_H
#define GOSCRIPT_IR_MODULE_H

#include "goscript/IR/Node.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"
#include <map>
#include <vector>

namespace goscript::ir {

struct Package {
  StringRef Path; ///< The import path, which names the output folder.
  StringRef Name;
  StringRef Doc;
  bool Standard = false;
  bool Requested = false; ///< The user asked for it, so it has a public API.
  bool Deferred = false;  ///< It is loaded and initialised at its first use.
};

/// The Go file that a declaration is printed with.
struct File {
  const Package *Pkg = nullptr;
  StringRef Name; ///< Such as `print.go`. Unique in the package.
};

struct Global {
  StringRef Symbol; ///< Unique in the module, such as `os.Stdout`.
  StringRef Name;
  const File *Home = nullptr;
  const Type *Ty = nullptr;
  SourceLoc Loc;
  StringRef Doc;
  StringRef Directive;   ///< `async`, `sync` or empty.
  bool Exported = false; ///< Part of a requested package's API.
  bool Boxed = false;    ///< From box-vars: it lives in a `$.VarRef`.
  /// From split-results: it holds a result only until the caller reads it.
  bool Scratch = false;
};

/// Each has a spelling in lib/IR/Syntax.h.
enum FunctionFlag : uint16_t {
  /// Part of a requested package's API.
  Exported = 1 << 0,
  /// No body: the back end provides it, by Name. These are the functions
  /// without a body in package internal/goscript.
  Intrinsic = 1 << 1,
  /// The back end calls it, by Name: `//goscript:hook` in package runtime.
  Hook = 1 << 2,
  /// Made by Lower to adapt a receiver. When it runs as a deferred call, the
  /// one call in it counts as the deferred call for `recover`.
  Wrapper = 1 << 3,
  /// The body of a loop over a function.
  RangeBody = 1 << 4,
  /// From async-color: it can suspend.
  Async = 1 << 5,
  /// From async-color, until async-clone: whether it suspends depends on the
  /// caller, so it has a sync and an async form. With Async too, function
  /// values, method tables and the public API use the async form.
  TwoForms = 1 << 6,
};

struct Function {
  StringRef Symbol; ///< Unique in the module: `main.(*List[int]).Push`.
  StringRef Name;   ///< As declared: `Push`. Empty for a function literal.
  const File *Home = nullptr;
  /// For a method or a method's wrapper, the type of the first parameter.
  const Type *Receiver = nullptr;
  ArrayRef<const Type *> TypeArgs; ///< Of the function, not of its receiver.
  const Type *Sig = nullptr;       ///< With the receiver first.
  SmallVector<Local *, 4> Params;
  Node *Body = nullptr;       ///< A block. Null for an intrinsic.
  Function *Parent = nullptr; ///< Set for a function literal.
  SourceLoc Loc;
  StringRef Doc;
  uint16_t Flags = 0;
  /// Each `//goscript:word` on the declaration, without the prefix. An
  /// intrinsic states its effects so: `suspends`, `pure`.
  SmallVector<StringRef, 0> Directives;

  bool is(FunctionFlag F) const { return (Flags & F) != 0; }
  bool hasDirective(StringRef Word) const;
};

/// The top-level function that F is, or is a literal in.
template <typename FunctionT> FunctionT *outermost(FunctionT *F) {
  while (F->Parent)
    F = F->Parent;
  return F;
}

/// The method set of a type that an interface can hold.
struct MethodTable {
  struct Entry {
    const Selector *Sel = nullptr;
    /// Its first parameter has the table's type, and is owned. Null if nothing
    /// can call the method.
    Function *Func = nullptr;
  };
  const Type *Ty = nullptr;
  std::vector<Entry> Entries; ///< In reflect's order. Never empty.
};

/// One part of a requested package's public API. Its functions are Exported.
struct ApiEntry {
  /// Each has a spelling in lib/IR/Syntax.h.
  enum KindType : uint8_t {
    Function,  ///< Those of one name are instances of one generic function.
    Constant,  ///< Func returns it.
    Variable,  ///< Func returns Glob, or its address if it is a struct.
    NamedType, ///< Ty, which an export leads to. Any package may declare it.
    Alias,
    Method, ///< Of Ty. Shown has no receiver.
    Helper, ///< A function that converts a type of the standard library.
  };
  KindType Kind = Function;
  const Package *Pkg = nullptr;
  StringRef Name;
  const Type *Ty = nullptr;
  /// Ty or Func's signature as users see it, with TypeParams in place of the
  /// interfaces that stand in for them.
  const Type *Shown = nullptr;
  /// Named types without a file, whose underlying types are their constraints.
  ArrayRef<const Type *> TypeParams;
  ir::Function *Func = nullptr, *Setter = nullptr;
  Global *Glob = nullptr;
  /// For an interface: a method's name and then its parameters', with spaces.
  ArrayRef<StringRef> MethodParams;
};

/// The methods that package errors looks for: Is, and each form of Unwrap.
SmallVector<const Selector *, 3> errorChainMethods(TypeTable &Types,
                                                   const Type *Error);

/// Owns every type, declaration and node of a program.
class Module {
public:
  Module();
  ~Module();

  mutable TypeTable Types; ///< Interning a type does not change the program.
  std::vector<Package *> Packages; ///< Each comes after its imports.
  std::vector<File *> Files;
  std::vector<Global *> Globals;
  std::vector<Function *> Functions; ///< Without function literals.
  std::vector<MethodTable> MethodTables;
  std::vector<ApiEntry> Api;
  /// What the relative paths of Go files start from. Without it, they start
  /// with an import path.
  StringRef Folder;
  /// Folders of Go files, and the import paths that the output has instead.
  llvm::StringMap<StringRef> TrimmedFolders;
  /// The text of Go files for source maps, by recorded path.
  std::map<std::string, StringRef> SourceTexts;
  /// What runs at start, in order: variable initialisers and `init` functions.
  std::vector<Function *> Inits;
  Function *Main = nullptr; ///< Null for a library.
  /// Whether reflection can call methods, and so needs their signatures.
  bool ReflectsMethods = false;
  /// From elide-copies: an owned operand may be borrowed, and then gives its
  /// storage away or shares it.
  bool CopiesElided = false;
  /// From run-alone: the program has one goroutine, so an operation on a
  /// channel never suspends. It works at once, or is a deadlock.
  bool RunsAlone = false;

  /// What the output calls the Go file at \p Path.
  std::string recordedPath(StringRef Path) const;

  /// These copy their strings, and add to the lists above.
  Package *addPackage(StringRef Path, StringRef Name);
  File *addFile(const Package *Pkg, StringRef Name);
  Global *addGlobal(StringRef Symbol, StringRef Name, const File *Home,
                    const Type *Ty);
  Function *addFunction(StringRef Symbol, StringRef Name, const File *Home,
                        const Type *Sig);

  Function *makeLiteral(Function *Parent, const Type *Sig);
  Local *makeLocal(Function *Owner, StringRef Name, const Type *Ty,
                   SourceLoc Loc = {});
  Label *makeLabel(StringRef Name = {});
  Node *makeNode(Op Kind, const Type *Ty, SourceLoc Loc,
                 ArrayRef<Node *> Ops = {});
  void setOperands(Node *N, ArrayRef<Node *> Ops);

  /// Copies into the module's arena.
  StringRef save(StringRef Text) { return Text.copy(Arena); }
  template <typename T> ArrayRef<T> saveArray(ArrayRef<T> Items) {
    return Items.copy(Arena);
  }
  template <typename T> T *saveObject(const T &Value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Arena.Allocate<T>()) T(Value);
  }

private:
  llvm::BumpPtrAllocator Arena;
  llvm::SpecificBumpPtrAllocator<Function> FunctionArena;
};

/// What `//goscript:async` or `//goscript:sync` says of the calls through a
/// declaration.
enum class CallMode : uint8_t { Inferred, Async, Sync };
/// Of a function type, or of a field or method of a named type.
CallMode callMode(const Type *T, StringRef Member = {});
CallMode callMode(const Global *G);

/// The symbol of the Go function, without what a pass added to name a copy.
StringRef sourceSymbol(const Function *F);

/// Visits a function with a body, and then each function literal inside it.
void forEachFunction(Function *F, llvm::function_ref<void(Function *)> Visit);
void forEachFunction(Module &M, llvm::function_ref<void(Function *)> Visit);

} // namespace goscript::ir

#endif // GOSCRIPT_IR_MODULE_H
