//===- Program.h - The output's modules and their declarations ------------===//
//
// A declaration is named and queued when printed code first refers to it, so
// only what is used is printed, in an order that the module's lists decide.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_PROGRAM_H
#define GOSCRIPT_LIB_EMITTS_PROGRAM_H

#include "Names.h"
#include "SourceMap.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/EmitTS/EmitTS.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace goscript::emit {

struct Decl;
struct Unit;

/// The output of one Go package. Its modules share one scope of names.
struct Folder {
  const ir::Package *Pkg = nullptr; ///< Null for what no package owns.
  std::string Path;
  NameScope Names, FileNames;
  std::vector<Unit *> Units;
  /// What this folder's modules call other packages.
  DenseMap<const Folder *, StringRef> Aliases;
  /// The names of declarations that each module has its own copy of.
  DenseMap<std::pair<const void *, unsigned>, StringRef> Repeated;
  bool Imported = false;
  /// For a module that is not made from a Go file, what importers call it.
  StringRef EntryName;
};

/// One JavaScript module.
struct Unit {
  Folder *Parent = nullptr;
  std::string Path;
  std::vector<Decl *> Decls;
  llvm::SetVector<Folder *> ImportedPackages;
  llvm::SetVector<Decl *> ImportedNames;
  /// The one of ImportedPackages that is imported on demand, by `$import`.
  const Folder *Late = nullptr;
  /// The module that has its declarations, if it gets no file of its own.
  Unit *JoinedTo = nullptr;

  Unit &module() { return JoinedTo ? *JoinedTo : *this; }
};

/// Declarations that have no place in the source are printed in this order.
enum class DeclKind : uint8_t {
  Public, ///< An export of a library. Like Form and PublicValue, it is
          ///< invented.
  Function,
  Generator, ///< Its subject is the parameter that it yields to.
  Global,
  Type, ///< A class, an interface or an alias.
  Equal,
  Hash,
  Elems,
  Descriptor,
  Methods,
  Form,
  PublicValue ///< An export that is computed as its module loads.
};

struct Decl {
  DeclKind Kind = DeclKind::Function;
  const void *Subject = nullptr; ///< An ir::Function, ir::Global or ir::Type.
  Unit *Home = nullptr;
  StringRef Name, Doc;
  SourceLoc Loc;
  std::string Text;
  /// The static methods of a class, which go before its closing brace.
  SmallVector<Decl *, 0> Members;
  /// What its code refers to.
  SmallVector<Decl *, 0> References;
  bool Exported = false;
  bool TypeOnly = false;

  /// Whether its text, with `export` and comments, comes from whoever made it.
  bool isInvented() const {
    return Kind == DeclKind::Public || Kind >= DeclKind::Form;
  }
  template <typename T> const T *subject() const {
    return static_cast<const T *>(Subject);
  }
};

class Program {
public:
  Program(const SourceManager &Sources, const ir::Module &M,
          const EmitOptions &Options);

  /// The module whose code is being printed.
  Unit *Current = nullptr;
  /// Collects the top-level names that printed expressions depend on, which a
  /// local variable must not hide.
  SmallVector<StringRef, 32> Mentioned;

  Decl &function(const ir::Function *F);
  /// Makes \p D the declaration of \p F.
  void bind(const ir::Function *F, Decl &D) {
    DeclOf[{F, unsigned(DeclKind::Function), nullptr}] = &D;
  }
  Decl &global(const ir::Global *G);
  Decl &generator(const ir::Local *Yield);
  Decl &invent(DeclKind Kind, Unit &Home, StringRef Name);
  /// The declaration of one kind for a type.
  Decl &forType(DeclKind Kind, const ir::Type *T);

  /// How the current module spells a declaration in an expression.
  std::string value(Decl &D);
  /// The same in a type, where no variable can hide it.
  std::string typeName(Decl &D);

  /// A function that makes the package of \p F usable in the current module.
  std::string importLate(const ir::Function *F);

  /// The next declaration to print, with Current set to its module.
  Decl *next();
  /// Makes what is printed from now on the code of this declaration.
  void begin(Decl &D);

  /// Starts a module that is not made from a Go file, and makes it current.
  Unit &beginEntry(StringRef Path, StringRef Name = {});
  /// Its imports of the runtime and of the other such modules, but for Except.
  std::string entryImports(const Unit &U, const Unit *Except) const;
  const SourceManager &sources() const { return Sources; }
  std::string folderPath(const ir::Package *Pkg) { return folder(Pkg).Path; }
  std::string specifier(const Unit &From, StringRef Path) const;
  /// Whether functions, classes and helpers are bound with `const`. V8 checks
  /// any other name at the top of a module each time that it is used.
  bool bindsConstants() const {
    return Options.SingleFile || Options.JoinStandard;
  }
  /// The copy of a helper that \p Owner has to itself, if the output has any.
  std::string ownCopy(StringRef Helper, const void *Owner);
  StringRef extension() const { return Options.JavaScript ? ".js" : ".ts"; }

  /// The marks that tell the source map where code comes from.
  std::string locationMark(SourceLoc Loc) const;
  Position position(SourceLoc Loc) const { return Sources.getPosition(Loc); }
  const ir::Module &module() const { return M; }
  std::string functionMark(std::string Symbol);

  /// Adds a module, which has Head, its imports, its declarations and Tail.
  void assemble(std::vector<OutputFile> &Files, const Unit &U,
                StringRef Head = {}, StringRef Tail = {});
  /// Every module made from Go files.
  void assemblePackages(std::vector<OutputFile> &Files);

private:
  Folder &folder(const ir::Package *Pkg);
  Unit &unit(const ir::File *File);
  Unit &homeOf(const ir::Type *T);
  Decl &add(DeclKind Kind, const void *Subject, Unit &Home, StringRef Name);
  StringRef claim(Unit &Home, StringRef Name);
  Decl &repeated(DeclKind Kind, const ir::Type *T, StringRef Suffix);
  std::string spell(Decl &D, StringRef &Root);
  std::string entryOf(const Folder &F) const;
  std::string runtimeImport(const Unit &U) const;
  std::string packageImport(const Unit &U, const Folder &F) const;
  std::string imports(const Unit &U, bool UsesRuntime) const;
  std::string earlyImports(const Unit &Entry) const;
  std::string declarations(const Unit &U) const;

  const SourceManager &Sources;
  const ir::Module &M;
  const EmitOptions &Options;
  std::deque<Folder> Folders;
  std::deque<Unit> Units;
  std::deque<Decl> Decls;
  size_t NumPrinted = 0;
  Decl *Printing = nullptr;
  std::vector<std::string> FunctionSymbols;
  NameScope FolderPaths;
  DenseMap<const void *, unsigned> CopyNumbers;
  DenseMap<const ir::Package *, Folder *> FolderOf;
  DenseMap<const ir::File *, Unit *> UnitOf;
  /// By subject, kind and, if each module has its own copy, module.
  DenseMap<std::tuple<const void *, unsigned, const Unit *>, Decl *> DeclOf;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_PROGRAM_H
