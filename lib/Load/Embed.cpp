//===- Embed.cpp - Resolves go:embed directives ---------------------------===//

#include "Embed.h"
#include "ModFile.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include <map>
#include <set>

using namespace goscript;
using namespace llvm;

static bool isEmbed(const ast::Directive &D) { return D.Name == "go:embed"; }

namespace {

/// In the order of the choices in err_embed_pattern.
enum class PatternFault {
  None,
  Syntax,
  NoMatch,
  Irregular,
  OtherModule,
  Empty
};

/// Collects the names of the files that patterns match.
class PatternMatcher {
public:
  PatternMatcher(FileTree &Tree, StringRef Root) : Tree(Tree), Root(Root) {}

  PatternFault add(StringRef Pattern) {
    WithHidden = Pattern.consume_front("all:");
    SmallVector<GlobPattern> Parts;
    for (StringRef Part : split(Pattern, '/')) {
      std::optional<GlobPattern> Glob =
          expectedToOptional(GlobPattern::create(Part));
      if (!Glob || Part.empty() || Part == "." || Part == "..")
        return PatternFault::Syntax;
      Parts.push_back(std::move(*Glob));
    }
    if (Parts.empty() || Pattern.ends_with("/"))
      return PatternFault::Syntax;
    Fault = PatternFault::None;
    if (!match("", Parts) && Fault == PatternFault::None)
      return PatternFault::NoMatch;
    return Fault;
  }

  const std::set<std::string> &names() const { return Names; }

private:
  static bool isVersionControl(StringRef Name) {
    return is_contained({".bzr", ".git", ".hg", ".svn"}, Name);
  }

  bool isModule(StringRef Name) {
    return Tree.isFile(joinPath(Root, Name) + "/go.mod");
  }

  /// Returns whether anything matched.
  bool match(StringRef Folder, ArrayRef<GlobPattern> Parts) {
    bool Matched = false;
    for (const FileTree::Entry &Entry : Tree.list(joinPath(Root, Folder))) {
      std::string Name = joinPath(Folder, Entry.Name);
      if (!Parts[0].match(Entry.Name) ||
          (Parts.size() > 1 && !match(Name, Parts.drop_front())))
        continue;
      Matched = true;
      if (Entry.IsLink || !(Entry.IsFile || Entry.IsFolder) ||
          isVersionControl(Entry.Name))
        Fault = PatternFault::Irregular;
      else if (Entry.IsFile)
        Names.insert(Name);
      else if (isModule(Name))
        Fault = PatternFault::OtherModule;
      else if (Parts.size() == 1 && !addTree(Name))
        Fault = PatternFault::Empty;
    }
    return Matched;
  }

  /// Returns whether the tree has a file to embed.
  bool addTree(StringRef Folder) {
    bool Added = false;
    for (const FileTree::Entry &Entry : Tree.list(joinPath(Root, Folder))) {
      bool IsHidden = Entry.Name[0] == '.' || Entry.Name[0] == '_';
      if (Entry.IsLink || isVersionControl(Entry.Name) ||
          (IsHidden && !WithHidden))
        continue;
      std::string Name = joinPath(Folder, Entry.Name);
      if (Entry.IsFile)
        Names.insert(Name);
      Added |=
          Entry.IsFile || (Entry.IsFolder && !isModule(Name) && addTree(Name));
    }
    return Added;
  }

  FileTree &Tree;
  StringRef Root;
  bool WithHidden = false;
  PatternFault Fault = PatternFault::None;
  std::set<std::string> Names;
};

/// In the order of the choices in err_embed_variable.
enum class VariableFault { Misplaced, Several, Initialized, NoImport };

} // namespace

static std::optional<VariableFault> checkVariable(const ast::File &File,
                                                  const ast::ValueSpec *Spec) {
  if (!Spec)
    return VariableFault::Misplaced;
  if (Spec->Names.size() != 1)
    return VariableFault::Several;
  if (!Spec->Values.empty())
    return VariableFault::Initialized;
  if (none_of(File.Imports, [](auto *I) { return I->Path == "embed"; }))
    return VariableFault::NoImport;
  return std::nullopt;
}

static void addPatterns(const ast::Directive &Directive,
                        PatternMatcher &Matcher, DiagnosticEngine &Diags) {
  StringRef Rest = Directive.Args;
  do {
    std::optional<std::string> Pattern = takeWord(Rest);
    if (!Pattern) {
      Diags.report(Directive.Loc, diag::err_malformed_quotes);
      return;
    }
    if (PatternFault Fault = Matcher.add(*Pattern); Fault != PatternFault::None)
      Diags.report(Directive.Loc, diag::err_embed_pattern) << *Pattern << Fault;
  } while (!(Rest = Rest.ltrim()).empty());
}

/// The variable that each directive stands before, by the directive's location.
static std::map<SourceLoc, const ast::ValueSpec *>
findVariables(const ast::File &File) {
  std::map<SourceLoc, const ast::ValueSpec *> Variables;
  for (const ast::Decl *Decl : File.Decls) {
    const auto *Group = dyn_cast<ast::GenDecl>(Decl);
    if (!Group || Group->Keyword != ast::Tok::Var)
      continue;
    for (const ast::Spec *Spec : Group->Specs)
      for (const ast::Directive &Directive :
           Group->IsGrouped ? Spec->Directives : Group->Directives)
        Variables[Directive.Loc] = cast<ast::ValueSpec>(Spec);
  }
  return Variables;
}

void goscript::loadEmbeddings(LoadedPackage &Package, const ast::File &File,
                              FileTree &Tree, DiagnosticEngine &Diags) {
  if (none_of(File.Directives, isEmbed))
    return;
  auto Variables = findVariables(File);
  MapVector<const ast::ValueSpec *, PatternMatcher> Matchers;
  for (const ast::Directive &D : make_filter_range(File.Directives, isEmbed)) {
    const ast::ValueSpec *Spec = Variables[D.Loc];
    if (std::optional<VariableFault> Fault = checkVariable(File, Spec))
      Diags.report(D.Loc, diag::err_embed_variable) << *Fault;
    else
      addPatterns(
          D, Matchers.try_emplace(Spec, Tree, Package.Folder).first->second,
          Diags);
  }

  for (const auto &[Spec, Matcher] : Matchers) {
    Embedding &Result = Package.Embeddings.emplace_back(Embedding{Spec});
    for (const std::string &Name : Matcher.names())
      if (auto Data = Tree.read(joinPath(Package.Folder, Name), Spec->Loc))
        Result.Files.push_back({Name, Data->getBuffer().str()});
  }
}
