//===- TestMain.cpp - Writes the main package of a test program -----------===//

#include "TestMain.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace goscript;

/// A Go string literal with the same bytes.
static std::string quote(StringRef Text) {
  std::string Result = "\"";
  for (char C : Text) {
    if (llvm::isPrint(C) && C != '"' && C != '\\')
      Result += C;
    else
      Result += "\\x" + llvm::toHex(StringRef(&C, 1));
  }
  return Result + '"';
}

/// "Test" and "TestSum" name tests, but "Testing" does not.
static bool hasWordPrefix(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) &&
         (Name.empty() || !llvm::isLower(Name[0]));
}

/// Whether the function's only parameter is a `*testing.<TypeName>`, however
/// the file imports that package.
static bool takes(const ast::FuncDecl &Func, StringRef TypeName) {
  const ast::FuncType &Type = *Func.Type;
  if (!Type.TypeParams.empty() || !Type.Results.empty() ||
      Type.Params.size() != 1 || Type.Params[0]->Names.size() > 1)
    return false;
  const auto *Pointer = dyn_cast<ast::StarExpr>(Type.Params[0]->Type);
  if (!Pointer)
    return false;
  const auto *Qualified = dyn_cast<ast::SelectorExpr>(Pointer->X);
  const auto *Name =
      Qualified ? Qualified->Name : dyn_cast<ast::Ident>(Pointer->X);
  return Name && Name->Name == TypeName;
}

/// The last run of adjacent comments in well-formed source.
static ast::Comments findLastComments(StringRef Text) {
  size_t Begin = 0, End = 0;
  auto After = [&](StringRef Closer, size_t From) {
    return std::min(Text.find(Closer, From), Text.size()) + Closer.size();
  };
  for (size_t At = 0; At < Text.size();) {
    char C = Text[At];
    StringRef Two = Text.substr(At, 2);
    if (Two == "//" || Two == "/*") {
      StringRef Gap = Text.slice(End, At);
      // A comment that trails code does not join the ones below it.
      StringRef Before = Text.take_front(Begin).rtrim(" \t");
      if (!Gap.trim().empty() || Gap.count('\n') > Before.ends_with("\n"))
        Begin = At;
      At = End = Two == "//" ? After("\n", At) - 1 : After("*/", At + 2);
    } else if (C == '`') {
      At = After("`", At + 1);
    } else if (C == '"' || C == '\'') {
      for (++At; At < Text.size() && Text[At] != C; ++At)
        At += Text[At] == '\\';
      ++At;
    } else {
      ++At;
    }
  }
  return {Text.slice(Begin, End)};
}

namespace {

class TestCollector {
public:
  TestCollector(bool WithExamples, DiagnosticEngine &Diags)
      : WithExamples(WithExamples), Diags(Diags) {}

  void addPackage(const LoadedPackage &Package, StringRef Alias);
  std::string render(StringRef ImportPath) const;

private:
  /// These return whether the generated code now refers to the function.
  bool addFunction(const ast::FuncDecl &Func, const std::string &Reference);
  bool addExample(const ast::FuncDecl &Func, const std::string &Reference);
  bool isSkipped(const ast::FuncDecl &Func) const;

  bool WithExamples;
  DiagnosticEngine &Diags;
  /// The names of tests and files that overrides say cannot apply.
  SmallVector<StringRef> Skipped;
  std::string Imports, Tests, Benchmarks, FuzzTargets, Examples, TestMain;
};

} // namespace

bool TestCollector::isSkipped(const ast::FuncDecl &Func) const {
  StringRef File = llvm::sys::path::filename(Func.Parent->Source->getPath());
  return is_contained(Skipped, Func.Name->Name) || is_contained(Skipped, File);
}

bool TestCollector::addExample(const ast::FuncDecl &Func,
                               const std::string &Reference) {
  const ast::FuncType &Type = *Func.Type;
  if (!Func.hasBody() || !Type.TypeParams.empty() || !Type.Params.empty() ||
      !Type.Results.empty())
    return false;
  const SourceFile &Source = *Func.Parent->Source;
  std::string Comment =
      findLastComments(Source.getText().slice(Source.getOffset(Func.BodyLoc),
                                              Source.getOffset(Func.End)))
          .getText();
  StringRef Output = StringRef(Comment).ltrim();
  bool IsUnordered = Output.consume_front_insensitive("unordered ");
  // An example with no output is checked, but not run.
  if (!Output.consume_front_insensitive("output:"))
    return false;
  Examples += "\t{" + quote(Func.Name->Name) + ", " + Reference + ", " +
              quote(Output.trim()) +
              (IsUnordered ? ", true},\n" : ", false},\n");
  return true;
}

bool TestCollector::addFunction(const ast::FuncDecl &Func,
                                const std::string &Reference) {
  StringRef Name = Func.Name->Name;
  if (hasWordPrefix(Name, "Example"))
    return WithExamples && !isSkipped(Func) && addExample(Func, Reference);

  auto Expect = [&](StringRef TypeName) {
    if (!takes(Func, TypeName))
      Diags.report(Func.Name->Loc, diag::err_test_signature)
          << Name << TypeName;
    return takes(Func, TypeName);
  };
  if (Name == "TestMain" && !takes(Func, "T")) {
    if (isSkipped(Func))
      return false;
    if (!TestMain.empty())
      Diags.report(Func.Name->Loc, diag::err_two_test_mains);
    else if (Expect("M"))
      TestMain = Reference;
    return TestMain == Reference;
  }
  for (auto [Prefix, List] :
       {std::pair<StringRef, std::string *>{"Test", &Tests},
        {"Benchmark", &Benchmarks},
        {"Fuzz", &FuzzTargets}}) {
    if (hasWordPrefix(Name, Prefix) && Expect(Prefix.take_front())) {
      std::string Skip = ("func(t *testing." + Prefix.take_front() +
                          ") { t.Skip(\"needs the internals of Go's own "
                          "implementation\") }")
                             .str();
      *List += "\t{" + quote(Name) + ", " +
               (isSkipped(Func) ? Skip : Reference) + "},\n";
      return !isSkipped(Func);
    }
  }
  return false;
}

void TestCollector::addPackage(const LoadedPackage &Package, StringRef Alias) {
  for (const LoadedFile &File : Package.Sources)
    for (const ast::Directive &Directive : File.Syntax->Directives)
      if (File.OverrideLevel && Directive.Name == "goscript:skip-tests")
        llvm::SplitString(Directive.Args, Skipped);
  bool IsUsed = false;
  for (const LoadedFile &File : Package.Sources)
    if (File.IsTest)
      for (const ast::Decl *Decl : File.Syntax->Decls)
        if (auto *Func = dyn_cast<ast::FuncDecl>(Decl); Func && !Func->Recv)
          IsUsed |= addFunction(*Func, (Alias + "." + Func->Name->Name).str());
  Imports += "\t" + (IsUsed ? Alias.str() : "_") + " " +
             quote(Package.ImportPath) + "\n";
}

std::string TestCollector::render(StringRef ImportPath) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  // Reading a seed corpus takes a Go parser, which other tests can do without.
  OS << "package main\n\nimport (\n\t\"os\"\n\t\"testing\"\n\ttestdeps "
     << (FuzzTargets.empty() ? "\"testing/internal/testdeps\"\n"
                             : "\"testing/internal/fuzzdeps\"\n")
     << (TestMain.empty() ? "" : "\t\"reflect\"\n") << Imports << ")\n\n"
     << "var tests = []testing.InternalTest{\n"
     << Tests << "}\n"
     << "var benchmarks = []testing.InternalBenchmark{\n"
     << Benchmarks << "}\n"
     << "var fuzzTargets = []testing.InternalFuzzTarget{\n"
     << FuzzTargets << "}\n"
     << "var examples = []testing.InternalExample{\n"
     << Examples << "}\n\n"
     << "func main() {\n\tvar deps testdeps.TestDeps\n\tdeps.Path = "
     << quote(ImportPath)
     << "\n\tm := testing.MainStart(deps, tests, benchmarks, fuzzTargets, "
        "examples)\n\t";
  if (TestMain.empty())
    OS << "os.Exit(m.Run())";
  else
    OS << TestMain
       << "(m)\n\tos.Exit(int(reflect.ValueOf(m).Elem()."
          "FieldByName(\"exitCode\").Int()))";
  OS << "\n}\n";
  return Text;
}

std::string goscript::generateTestMain(const LoadedPackage *Own,
                                       const LoadedPackage *External,
                                       bool WithExamples,
                                       DiagnosticEngine &Diags) {
  TestCollector Collector(WithExamples, Diags);
  if (Own)
    Collector.addPackage(*Own, "own");
  if (External)
    Collector.addPackage(*External, "external");
  return Collector.render(
      Own ? Own->ImportPath
          : StringRef(External->ImportPath).drop_back(strlen("_test")));
}
