//===- Library.h - Prints the index.ts of each requested library ----------===//
//
// docs/library.md describes the API. Each export is a typed shell around a
// table of "forms", which runtime/builtin/api converts values by.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_API_LIBRARY_H
#define GOSCRIPT_LIB_EMITTS_API_LIBRARY_H

#include "../Types.h"
#include "ApiType.h"
#include "NilResults.h"
#include <functional>

namespace goscript::emit {

class Library {
public:
  /// PrintQueue prints the declarations of Go code that have been referred to.
  Library(const ir::Module &M, Program &Prog, TypePrinter &Types,
          const Usage &Uses, std::function<void()> PrintQueue);

  /// Names the functions of handwritten packages, before any call is printed.
  void declareImports();
  void print();
  void assemble(std::vector<OutputFile> &Files);
  /// What runs an initialiser unless it has run, if the libraries share it.
  Decl *guardOf(const ir::Function *Init) const { return Guards.lookup(Init); }

  /// An expression for the form of a type, whose `toGo` makes a Go value of a
  /// JavaScript one. It belongs to the module that is being printed.
  Code form(ApiType T, bool HostMayWait = false);

private:
  using ApiEntry = ir::ApiEntry;

  /// The same exports are printed in up to two of these.
  enum class Language { TypeScript, JavaScript, Declarations };
  /// Whether JavaScript gives the value to Go, or gets it.
  enum class Direction { In, Out };

  struct Index {
    const ir::Package *Pkg;
    Unit *Module;
    size_t Position;
    /// For JavaScript, the text of each export in index.d.ts.
    std::vector<std::string> Declarations;
    /// Local names that differ from the exported ones.
    std::vector<std::pair<StringRef, std::string>> Renamed;
  };

  struct NamedType {
    const ApiEntry *Entry = nullptr;
    Index *Home = nullptr;
    std::vector<const ApiEntry *> Methods;
    /// Its declaration, and that of the fields that initialise it.
    Decl *Public = nullptr, *Fields = nullptr;

    ApiType type() const { return {Entry->Ty, Entry->Shown}; }
  };

  // Library.cpp
  Decl &declare(Index &Home, StringRef Name, DeclKind Kind = DeclKind::Public);
  /// Queues the printing of an export, in each language that is needed.
  void define(Index &Home, Decl &D, std::function<std::string()> Print);
  Decl &defineHidden(StringRef Name, StringRef Type,
                     std::function<Code()> Print);
  void runQueue();
  void addExports(Index &Home);
  void addFunction(Index &Home, ArrayRef<const ApiEntry *> Instances);
  ArrayRef<const ir::Function *> assigners(const ir::Global *G);
  bool isInitialized(const ir::Global *G);
  bool changesLater(const ir::ApiEntry &Entry);
  void addValue(Index &Home, const ApiEntry &Entry);
  std::string keyword(StringRef Word) const;
  void addReceiver(ApiSignature &Sig, const ApiEntry &Entry);
  std::string header(const ApiEntry &Entry, bool WithReceiver = false);
  std::string forwarding(const ApiEntry &Entry, StringRef Receiver = {});
  std::string callerOf(ArrayRef<const ApiEntry *> Instances);
  std::string documentation(const ApiEntry &Entry) const;
  OutputFile declarationFile(const Index &Home, StringRef Head, StringRef Tail);

  Unit &indexModule(const ir::Package *Pkg);

  // Imports.cpp
  void defineImports(Index &Home);
  std::string importOfModule(const Index &Home) const;
  std::optional<Code> handleForm(ApiType T);
  Code importSpec(const ir::Function *F);

  // PublicTypes.cpp
  NamedType *named(const ir::Type *T);
  bool isOpaque(const ir::Type *T);
  bool isClass(const NamedType &N);
  bool isErrorClass(const NamedType &N) const;
  SmallVector<size_t> publicFields(const ir::Type *Struct);
  std::string spell(ApiType T, Direction Dir);
  std::string spellOrNull(ApiType T, Direction Dir);
  std::string spellNamed(NamedType &N, ApiType T, Direction Dir);
  std::string spellStructure(ApiType T, Direction Dir);
  std::string spellField(ApiType Struct, size_t I, Direction Dir);
  std::string spellFields(ApiType T, Direction Dir);
  std::string spellMethods(ApiType T);
  std::string spellParameters(const ApiSignature &Sig, Direction Dir);
  std::string spellResults(const ApiSignature &Sig, Direction Dir,
                           const ir::Function *F = nullptr);
  std::string typeParameters(ArrayRef<const ir::Type *> Params);
  std::string typeArguments(const NamedType &N, ApiType T);
  std::string printType(NamedType &N);
  std::string printClass(NamedType &N);
  std::string printMethodObject(NamedType &N);

  // Forms.cpp
  Code structuralForm(ApiType T, bool HostMayWait);
  Code sharedForm(ApiType T, std::function<Code()> Print);
  Code contextForm(ApiType T);
  Code pointerForm(ApiType T);
  Code structForm(ApiType T);
  Code interfaceForm(ApiType T);
  Code implementers(const ir::Type *Interface);
  bool hasOnlyValueMethods(const ir::Type *Struct) const;
  Code helper(StringRef Name);
  Code callbackSignature(StringRef Name, const ApiSignature &Sig,
                         bool GoMayWait, bool HostMayWait);
  SmallVector<Code> signature(StringRef Name, const ApiSignature &Sig,
                              bool HostMayWait = false);
  Code exportSpec(const ApiEntry &Entry);

  const ir::Module &M;
  Program &Prog;
  TypePrinter &Types;
  const Usage &Uses;
  std::function<void()> PrintQueue;
  NilResults Nils;

  std::deque<Index> Indexes;
  DenseMap<const ir::Package *, Unit *> IndexModules;
  DenseMap<const ir::Package *,
           std::vector<std::pair<const ir::Function *, Decl *>>>
      Imports;
  /// The handwritten package of the import that is being printed.
  const ir::Package *Importing = nullptr;
  Index *Here = nullptr;
  Language Lang = Language::TypeScript;
  llvm::MapVector<const ir::Type *, NamedType> Named;
  DenseMap<std::tuple<const Unit *, const ir::Type *, const ir::Type *>, Decl *>
      Forms;
  DenseMap<const ApiEntry *, Decl *> Callers;
  std::deque<ApiEntry> SetterEntries;
  /// The named types whose structure is being spelled.
  SmallVector<const ir::Type *> Spelling;
  std::deque<std::function<void()>> Queue;
  /// The declarations that need the initialisers of what they reach.
  std::vector<Decl *> Starters;
  std::optional<
      DenseMap<const ir::Global *, SmallVector<const ir::Function *, 1>>>
      Assigners;
  Unit *InitModule = nullptr, *EagerModule = nullptr;
  DenseMap<const ir::Function *, Decl *> Guards;
  std::string EagerCode;
};

/// Stands where a declaration gets its `ready` property, if it needs one.
inline constexpr char ReadyMark[] = "\37";

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_API_LIBRARY_H
