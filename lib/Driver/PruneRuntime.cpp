//===- PruneRuntime.cpp - Cuts the runtime down to what a program uses ----===//
//
// Node parses all that it loads, and strips the types of all TypeScript, so an
// unused helper delays every start. The runtime needs no parser to be cut up:
// each top-level statement starts a line with its keyword, declares one name or
// lists imports or exports, and has no effect.
//
//===----------------------------------------------------------------------===//

#include "PruneRuntime.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <deque>

using namespace goscript;

static bool isNameCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$';
}

static bool isComment(StringRef Line) {
  Line = Line.ltrim(' ');
  return Line.starts_with("//") || Line.starts_with("/**") ||
         Line.starts_with("* ") || Line.starts_with("*/") || Line == "*";
}

/// The name that a statement declares, given its first line.
static StringRef declaredName(StringRef Line) {
  for (StringRef Modifier : {"export ", "declare ", "abstract ", "async "})
    Line.consume_front(Modifier);
  for (StringRef Keyword : {"function ", "function* ", "class ", "const ",
                            "let ", "var ", "interface ", "type "})
    if (Line.consume_front(Keyword))
      return Line.take_while(isNameCharacter);
  return {};
}

namespace {

struct RuntimeModule;

/// A declaration, or one name in a list of imports or exports.
struct Item {
  RuntimeModule *Home = nullptr;
  StringRef Text;
  /// In a list, the name that it stands for, and the module that exports it.
  /// `import * as` has only the module.
  StringRef Original;
  RuntimeModule *From = nullptr;
  bool IsUsed = false;
};

/// A statement, with the comments and the blank lines before it.
struct Statement {
  StringRef Text;
  SmallVector<Item *, 1> Items;
  bool IsList = false;
  /// For `export * from`.
  RuntimeModule *ExportsAllOf = nullptr;
};

struct RuntimeModule {
  StringRef Header;
  std::vector<Statement> Statements;
  /// Overloads, and a type and a value, may share a name.
  llvm::StringMap<SmallVector<Item *, 1>> Scope, Exports;
  SmallVector<RuntimeModule *> ExportsAllOf;
  bool IsUsed = false;
};

class Pruner {
public:
  explicit Pruner(const OutputFiles &Runtime) {
    for (const auto &[Path, Text] : Runtime)
      split(Path, Text);
  }

  RuntimeModule &module(StringRef Path) { return Modules[Path]; }
  bool useExport(RuntimeModule &M, StringRef Name);
  void propagate();
  static std::string print(const RuntimeModule &M);

private:
  void split(StringRef Path, StringRef Text);
  void addStatement(StringRef Path, StringRef Text, StringRef Code);
  void addList(RuntimeModule &M, RuntimeModule *From, StringRef Code);
  void use(ArrayRef<Item *> Used);
  void useNamesIn(const Item &Declaration);

  llvm::StringMap<RuntimeModule> Modules;
  std::deque<Item> Items;
  std::vector<Item *> Pending;
};

} // namespace

void Pruner::split(StringRef Path, StringRef Text) {
  // The statement so far starts at Start, its code at Code, and it ends at End.
  const char *Start = Text.begin(), *Code = nullptr, *End = Start;
  auto Finish = [&] {
    if (Code)
      addStatement(Path, StringRef(Start, End - Start),
                   StringRef(Code, End - Code));
    else
      module(Path).Header = StringRef(Start, End - Start);
    Start = End;
  };
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.starts_with("import ") || Line.starts_with("export ") ||
        !declaredName(Line).empty()) {
      Finish();
      Code = Line.begin();
    }
    bool IsBlank = Line.trim().empty();
    if (Code ? !IsBlank && !isComment(Line) : IsBlank && End == Start)
      End = Code ? std::min(Line.end() + 1, Text.end()) : Line.begin();
  }
  Finish();
}

void Pruner::addStatement(StringRef Path, StringRef Text, StringRef Code) {
  RuntimeModule &M = module(Path);
  Statement &S = M.Statements.emplace_back();
  S.Text = Text;
  if (StringRef Name = declaredName(Code); !Name.empty()) {
    Item *Declaration = &Items.emplace_back(Item{&M, Code, {}});
    S.Items.push_back(Declaration);
    M.Scope[Name].push_back(Declaration);
    if (Code.starts_with("export "))
      M.Exports[Name].push_back(Declaration);
    return;
  }

  RuntimeModule *From = nullptr;
  if (StringRef Quoted = Code.rsplit(" from \"").second; !Quoted.empty()) {
    namespace path = llvm::sys::path;
    SmallString<64> Other = path::parent_path(Path);
    path::append(Other, Quoted.split('"').first);
    path::remove_dots(Other, /*remove_dot_dot=*/true);
    From = &module(Other);
  }
  if (Code.starts_with("export * ")) {
    M.ExportsAllOf.push_back(S.ExportsAllOf = From);
  } else if (Code.consume_front("import * as ")) {
    S.Items.push_back(&Items.emplace_back(Item{&M, {}, {}, From}));
    M.Scope[Code.take_while(isNameCharacter)] = S.Items;
  } else {
    addList(M, From, Code);
  }
}

void Pruner::addList(RuntimeModule &M, RuntimeModule *From, StringRef Code) {
  Statement &S = M.Statements.back();
  S.IsList = true;
  for (StringRef Text :
       llvm::split(Code.split('{').second.split('}').first, ',')) {
    StringRef Names = Text = Text.trim();
    if (Text.empty())
      continue;
    Names.consume_front("type ");
    auto [Original, Alias] = Names.split(" as ");
    S.Items.push_back(&Items.emplace_back(Item{&M, Text, Original, From}));
    auto &Table = Code.starts_with("import ") ? M.Scope : M.Exports;
    Table[Alias.empty() ? Original : Alias].push_back(S.Items.back());
  }
}

void Pruner::use(ArrayRef<Item *> Used) {
  for (Item *Next : Used)
    if (!std::exchange(Next->IsUsed, true))
      Pending.push_back(Next);
}

bool Pruner::useExport(RuntimeModule &M, StringRef Name) {
  auto Own = M.Exports.find(Name);
  if (Own != M.Exports.end())
    use(Own->second);
  else if (llvm::none_of(M.ExportsAllOf,
                         [&](auto *Other) { return useExport(*Other, Name); }))
    return false;
  return M.IsUsed = true;
}

/// Whether a word between these parts of its line selects or defines a member.
static bool namesMember(StringRef Before, StringRef After) {
  if (Before.ends_with("."))
    return !Before.ends_with("...");
  if (After.starts_with(":"))
    return !Before.ends_with("case ");
  return Before == "  " && After.starts_with("(") && After.ends_with(") {") &&
         !After.contains("=>") && !After.contains("function");
}

/// Any other word of the code counts.
void Pruner::useNamesIn(const Item &Declaration) {
  const auto &Scope = Declaration.Home->Scope;
  for (StringRef Line : llvm::split(Declaration.Text, '\n')) {
    if (isComment(Line))
      continue;
    for (size_t At = 0; At < Line.size(); ++At) {
      StringRef Before = Line.take_front(At);
      StringRef Name = Line.drop_front(At).take_while(isNameCharacter);
      At += Name.size();
      if (Name.empty() || namesMember(Before, Line.substr(At)))
        continue;
      auto Found = Scope.find(Name);
      if (Found == Scope.end())
        continue;
      use(Found->second);
      if (const Item &First = *Found->second[0]; First.Text.empty())
        useExport(*First.From, Line.substr(At + 1).take_while(isNameCharacter));
    }
  }
}

void Pruner::propagate() {
  while (!Pending.empty()) {
    const Item &Next = *Pending.back();
    Pending.pop_back();
    if (Next.Original.empty())
      useNamesIn(Next);
    else if (Next.From)
      useExport(*Next.From, Next.Original);
    else
      use(Next.Home->Scope.lookup(Next.Original));
  }
}

std::string Pruner::print(const RuntimeModule &M) {
  std::string Out(M.Header);
  for (const Statement &S : M.Statements) {
    SmallVector<StringRef> Used;
    for (const Item *Part : S.Items)
      if (Part->IsUsed)
        Used.push_back(Part->Text);
    if (S.ExportsAllOf ? !S.ExportsAllOf->IsUsed : Used.empty())
      continue;
    if (!S.IsList || Used.size() == S.Items.size()) {
      Out += S.Text;
      continue;
    }
    StringRef Head(S.Text.begin(), S.Items[0]->Text.begin() - S.Text.begin());
    Out += Head;
    Out += llvm::join(Used, Head.ends_with("{ ") ? ", " : ",\n  ");
    Out += S.Text.drop_front(S.Items.back()->Text.end() - S.Text.begin());
  }
  return Out;
}

void goscript::forEachHelper(const OutputFiles &Program,
                             function_ref<void(StringRef, StringRef)> Visit) {
  for (StringRef Text : llvm::make_second_range(Program))
    while (!(Text = Text.split("$.").second).empty()) {
      StringRef Whole = Text.take_while(isNameCharacter);
      StringRef Name = Whole.split('$').first;
      Visit(Name, Whole.drop_front(Name.size()));
    }
}

void goscript::pruneRuntime(OutputFiles &Runtime, StringRef Entry,
                            const OutputFiles &Program) {
  Pruner Graph(Runtime);
  RuntimeModule &Root = Graph.module(Entry);
  Root.IsUsed = true;
  forEachHelper(
      Program, [&](StringRef Name, StringRef) { Graph.useExport(Root, Name); });
  Graph.propagate();

  OutputFiles Pruned;
  for (const std::string &Path : llvm::make_first_range(Runtime))
    if (const RuntimeModule &M = Graph.module(Path); M.IsUsed)
      Pruned[Path] = Pruner::print(M);
  Runtime = std::move(Pruned);
}
