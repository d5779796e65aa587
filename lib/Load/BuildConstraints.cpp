//===- BuildConstraints.cpp - Which files belong to a build ---------------===//

#include "goscript/Load/BuildConstraints.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace llvm;

static constexpr StringLiteral Systems[] = {
    "aix",     "android", "darwin",  "dragonfly", "freebsd", "hurd",
    "illumos", "ios",     "js",      "linux",     "nacl",    "netbsd",
    "openbsd", "plan9",   "solaris", "wasip1",    "windows", "zos"};

static constexpr StringLiteral Architectures[] = {
    "386",       "amd64",   "amd64p32", "arm",     "armbe",       "arm64",
    "arm64be",   "loong64", "mips",     "mipsle",  "mips64",      "mips64le",
    "mips64p32", "ppc",     "ppc64",    "ppc64le", "riscv",       "riscv64",
    "s390",      "s390x",   "sparc",    "sparc64", "mips64p32le", "wasm"};

namespace {

/// Evaluates the expression of a `//go:build` line while parsing it.
class ExpressionEvaluator {
public:
  struct Value {
    bool Holds = false;
    unsigned GoVersion = 0;
  };

  ExpressionEvaluator(const BuildTags &Tags, StringRef Text)
      : Tags(Tags), Rest(Text) {}

  /// On failure, position() is the fault.
  std::optional<Value> evaluate() {
    Value Result = parseOr(/*Negated=*/false);
    if (Failed || !Rest.empty())
      return std::nullopt;
    return Result;
  }

  const char *position() const { return Rest.data(); }

private:
  static constexpr unsigned MaxDepth = 1000;

  bool consume(StringRef Token) {
    Rest = Rest.ltrim();
    return !Failed && Rest.consume_front(Token);
  }

  // Negation is pushed down to the tags, where it swaps "and" with "or". That
  // way an operand's oldest version is known without a tree.
  static Value combine(Value A, Value B, bool IsAnd) {
    if (IsAnd)
      return {A.Holds && B.Holds, std::max(A.GoVersion, B.GoVersion)};
    return {A.Holds || B.Holds, std::min(A.GoVersion, B.GoVersion)};
  }

  Value parseOr(bool Negated) {
    Value Result = parseAnd(Negated);
    while (consume("||"))
      Result = combine(Result, parseAnd(Negated), Negated);
    return Result;
  }

  Value parseAnd(bool Negated) {
    Value Result = parseOperand(Negated);
    while (consume("&&"))
      Result = combine(Result, parseOperand(Negated), !Negated);
    return Result;
  }

  Value parseOperand(bool Negated) {
    if (consume("!"))
      Negated = !Negated;
    if (Depth < MaxDepth && consume("(")) {
      ++Depth;
      Value Result = parseOr(Negated);
      --Depth;
      Failed = !consume(")");
      return Result;
    }
    StringRef Tag = Rest.take_while(
        [](char C) { return isAlnum(C) || C == '_' || C == '.' || C & 0x80; });
    Failed |= Tag.empty();
    if (Failed)
      return {};
    Rest = Rest.drop_front(Tag.size());
    Value Result{Tags.has(Tag) != Negated};
    if (!Negated && Tag.consume_front("go1."))
      Tag.getAsInteger(10, Result.GoVersion);
    return Result;
  }

  const BuildTags &Tags;
  StringRef Rest;
  unsigned Depth = 0;
  bool Failed = false;
};

} // namespace

BuildTags::BuildTags(ArrayRef<std::string> UserTags, unsigned GoVersion)
    : Tags({"js", "wasm", "gc", "purego", "math_big_pure_go", "goscript",
            "wasm.satconv", "wasm.signext", "goexperiment.dwarf5",
            "goexperiment.greenteagc", "goexperiment.randomizedheapbase64"}) {
  for (unsigned Minor = 1; Minor <= GoVersion; ++Minor)
    Tags.insert("go1." + std::to_string(Minor));
  Tags.insert(UserTags.begin(), UserTags.end());
}

bool BuildTags::matchesFileName(StringRef Name) const {
  if (Name.starts_with("_") || Name.starts_with("."))
    return false;
  StringRef Stem = Name.split('.').first;
  Stem.consume_back("_test");
  auto [Front, Last] = Stem.rsplit('_');
  if (is_contained(Systems, Last))
    return has(Last);
  if (!is_contained(Architectures, Last))
    return true;
  StringRef System = Front.rsplit('_').second;
  return has(Last) && (!is_contained(Systems, System) || has(System));
}

bool BuildTags::matchesPlusBuild(StringRef Options) const {
  SmallVector<StringRef> Alternatives;
  SplitString(Options, Alternatives);
  return any_of(Alternatives, [&](StringRef Alternative) {
    return all_of(split(Alternative, ','), [&](StringRef Tag) {
      bool Negated = Tag.consume_front("!");
      return has(Tag) != Negated;
    });
  });
}

/// Strips \p Keyword from \p Line if it is the whole first word.
static bool consumeWord(StringRef &Line, StringRef Keyword) {
  StringRef Rest = Line;
  if (!Rest.consume_front(Keyword) || (!Rest.empty() && !isSpace(Rest[0])))
    return false;
  Line = Rest;
  return true;
}

FileConstraint BuildTags::evaluate(StringRef Source) const {
  std::optional<StringRef> Expression;
  // `// +build` counts only among leading line comments, before a blank line.
  bool PlusBuildHolds = true, PendingHolds = true, SawBlockComment = false;

  StringRef Rest = Source;
  Rest.consume_front("\xEF\xBB\xBF");
  bool AtLineStart = true;
  while (!Rest.empty()) {
    Rest = Rest.ltrim(" \t\r");
    if (Rest.consume_front("/*")) {
      Rest = Rest.split("*/").second;
      SawBlockComment = true;
      AtLineStart = false;
      continue;
    }
    auto [Line, Next] = Rest.split('\n');
    if (Line.empty()) {
      if (!SawBlockComment)
        PlusBuildHolds = PendingHolds;
    } else if (!Line.consume_front("//")) {
      break;
    } else if (AtLineStart && consumeWord(Line, "go:build")) {
      if (Expression)
        return {false, 0, Rest.data() - Source.data()};
      Expression = Line.rtrim();
    } else if (Line = Line.ltrim(); consumeWord(Line, "+build")) {
      PendingHolds &= matchesPlusBuild(Line);
    }
    Rest = Next;
    AtLineStart = true;
  }

  if (!Expression)
    return {PlusBuildHolds};
  ExpressionEvaluator Evaluator(*this, *Expression);
  if (auto Result = Evaluator.evaluate())
    return {Result->Holds, Result->GoVersion};
  return {false, 0, Evaluator.position() - Source.data()};
}
