//===- ScanExports.cpp - Finds what a TypeScript module exports -----------===//

#include "ScanExports.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using llvm::is_contained;

namespace {

struct Token {
  /// A word, a whole string, `=>`, or one other character.
  StringRef Text;
  /// How many brackets are open around it. A bracket is outside itself.
  unsigned Depth = 0;
  bool StartsLine = false;
};

class Scanner {
public:
  explicit Scanner(const SourceFile &Source);
  ModuleExports run();

private:
  using Export = HandwrittenModule::Export;

  StringRef at(size_t I) const {
    return I < Tokens.size() ? Tokens[I].Text : "";
  }
  SourceLoc locate(size_t I) const {
    return Source.getLoc(at(I).data() - Source.getText().data());
  }
  size_t closer(size_t Open) const;
  size_t skipTypeParameters(size_t I) const;
  unsigned requiredParameters(size_t Open) const;
  void declare(const Twine &Name, size_t I, bool IsAsync);
  void scanMembers(StringRef Owner, size_t Open);
  StringRef scanDeclaration(size_t I);
  void scanList(size_t Open);

  const SourceFile &Source;
  std::vector<Token> Tokens;
  llvm::StringMap<Export> Declared;
  /// The exported names, with the local name and the token of each.
  std::vector<std::tuple<StringRef, StringRef, size_t>> Names;
};

} // namespace

static bool isWordPart(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$' || !llvm::isASCII(C);
}

static bool isWord(StringRef Text) {
  return !Text.empty() && isWordPart(Text[0]);
}

/// The length of a string, a regular expression, or a template's text up to
/// its end or its next `${`. One that is not closed is just its first
/// character.
static size_t literalLength(StringRef Text, char Quote) {
  bool InClass = false;
  for (size_t I = 1; I < Text.size(); ++I) {
    char C = Text[I];
    if (C == '\\')
      I += Text.substr(I + 1).starts_with("\r\n") ? 2 : 1;
    else if (C == '\n' && Quote != '`')
      break;
    else if (Quote == '/' && (C == '[' || C == ']'))
      InClass = C == '[';
    else if (C == Quote && !InClass)
      return I + 1;
    else if (Quote == '`' && Text.substr(I).starts_with("${"))
      return I + 2;
  }
  return 1;
}

static bool precedesOperand(StringRef Text) {
  return is_contained({"", "=>", "return", "typeof", "case", "yield"}, Text) ||
         (Text.size() == 1 && StringRef("(,=:[&|?{;").contains(Text[0]));
}

Scanner::Scanner(const SourceFile &Source) : Source(Source) {
  SmallVector<char> Open;
  bool StartsLine = true;
  for (StringRef Rest = Source.getText(); !Rest.empty();) {
    char C = Rest[0];
    size_t Length = 1;
    bool IsBlank = llvm::isSpace(C);
    bool ResumesTemplate = C == '}' && !Open.empty() && Open.back() == '`';
    if (Rest.starts_with("//") || Rest.starts_with("/*")) {
      StringRef End = Rest[1] == '/' ? "\n" : "*/";
      Length = std::min(Rest.find(End, 2), Rest.size()) + End.size();
      IsBlank = true;
    } else if (isWordPart(C)) {
      Length = Rest.take_while(isWordPart).size();
    } else if (Rest.starts_with("=>")) {
      Length = 2;
    } else if (ResumesTemplate || C == '"' || C == '\'' || C == '`' ||
               (C == '/' && precedesOperand(at(Tokens.size() - 1)))) {
      Length = literalLength(Rest, ResumesTemplate ? '`' : C);
    }
    StringRef Text = Rest.take_front(Length);
    Rest = Rest.substr(Length);
    if (IsBlank) {
      StartsLine |= Text.contains('\n');
      continue;
    }
    if (StringRef(")]}").contains(C) && !Open.empty())
      Open.pop_back();
    Tokens.push_back(
        {Text, unsigned(Open.size()), std::exchange(StartsLine, false)});
    if (StringRef("([{").contains(C))
      Open.push_back(C);
    else if (Text.ends_with("${"))
      Open.push_back('`');
  }
}

size_t Scanner::closer(size_t Open) const {
  size_t I = Open + 1;
  while (I < Tokens.size() && Tokens[I].Depth > Tokens[Open].Depth)
    ++I;
  return I;
}

size_t Scanner::skipTypeParameters(size_t I) const {
  if (at(I) != "<")
    return I;
  for (int Level = 0; I < Tokens.size();) {
    Level += (at(I) == "<") - (at(I) == ">");
    if (++I; Level == 0)
      break;
  }
  return I;
}

unsigned Scanner::requiredParameters(size_t Open) const {
  unsigned Count = 0;
  for (size_t I = Open + 1, End = closer(Open); I < End; ++I) {
    bool IsRequired = at(I) != "." && at(I) != "this" && at(I + 1) != "?";
    for (; I < End; I = at(I) == "<" ? skipTypeParameters(I) : I + 1) {
      if (Tokens[I].Depth != Tokens[Open].Depth + 1)
        continue;
      if (at(I) == ",")
        break;
      IsRequired &= at(I) != "=";
    }
    Count += IsRequired;
  }
  return Count;
}

/// \p I is the token of the name.
void Scanner::declare(const Twine &Name, size_t I, bool IsAsync) {
  size_t Next = skipTypeParameters(I + 1);
  bool IsAssigned = at(Next) == "=" || at(Next) == ":";
  Declared[Name.str()] = {locate(I),
                          at(Next) == "(" ? requiredParameters(Next) : 0,
                          IsAsync || (IsAssigned && at(Next + 1) == "async")};
}

void Scanner::scanMembers(StringRef Owner, size_t Open) {
  bool IsComplete = true;
  for (size_t I = Open + 1, End = closer(Open); I < End; ++I) {
    if (Tokens[I].Depth != Tokens[Open].Depth + 1)
      continue;
    StringRef Before = at(I - 1);
    if (!Tokens[I].StartsLine &&
        !is_contained({"{", "}", ",", ";", "async", "static", "public",
                       "readonly", "override", "*"},
                      Before))
      continue;
    if (isWord(at(I)))
      declare(Owner + "." + at(I), I, Before == "async" && at(I + 1) != "*");
    else if (at(I) == "." || at(I) == "[" || at(I).ends_with("\""))
      IsComplete = false;
  }
  Declared[Owner].ListsMembers = IsComplete;
}

/// Returns the name of the value that is declared at \p I, if one is.
StringRef Scanner::scanDeclaration(size_t I) {
  bool IsAsync = at(I) == "async";
  StringRef Keyword = at(I += IsAsync);
  if (!is_contained({"function", "class", "const", "let", "var"}, Keyword))
    return "";
  // A generator returns no promise.
  if (at(++I) == "*") {
    IsAsync = false;
    ++I;
  }
  StringRef Name = at(I);
  if (!isWord(Name))
    return "";
  declare(Name, I, IsAsync);
  size_t Next = skipTypeParameters(I + 1);
  if (Keyword == "class" && at(Next) == "{")
    scanMembers(Name, Next);
  else if (at(Next) == "=" && at(Next + 1) == "{")
    scanMembers(Name, Next + 1);
  return Name;
}

void Scanner::scanList(size_t Open) {
  for (size_t I = Open + 1, End = closer(Open); I < End; ++I) {
    size_t First = I;
    while (I < End && at(I) != ",")
      ++I;
    if (I != First && (at(First) != "type" || I == First + 1))
      Names.emplace_back(at(I - 1), at(End + 1) == "from" ? "" : at(First),
                         I - 1);
  }
}

ModuleExports Scanner::run() {
  ModuleExports Result;
  for (size_t I = 0; I != Tokens.size(); ++I) {
    if (Tokens[I].Depth != 0 || is_contained({".", "async"}, at(I - 1)))
      continue;
    if (StringRef Name = scanDeclaration(I);
        !Name.empty() && at(I - 1) == "export")
      Names.emplace_back(Name, Name, I);
    if (at(I) != "export")
      continue;
    if (at(I + 1) == "{")
      scanList(I + 1);
    else if (at(I + 1) == "*" && at(I + 2) == "as" && isWord(at(I + 3)))
      Names.emplace_back(at(I + 3), "", I + 3);
    else if (at(I + 1) == "*" && at(I + 3).size() > 1)
      Result.Stars.emplace_back(at(I + 3).drop_front().drop_back(),
                                locate(I + 3));
  }
  for (auto [Name, Local, I] : Names) {
    auto Known = Declared.find(Local);
    Result.Values[Name] =
        Known == Declared.end() ? Export{locate(I)} : Known->second;
    if (Result.Values[Name].ListsMembers)
      for (const auto &[Key, Member] : Declared)
        if (auto [Owner, Rest] = Key.split('.');
            Owner == Local && !Rest.empty())
          Result.Values[(Name + "." + Rest).str()] = Member;
  }
  return Result;
}

ModuleExports goscript::scanExports(const SourceFile &Source) {
  return Scanner(Source).run();
}
