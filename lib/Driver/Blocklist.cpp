//===- Blocklist.cpp - Refuses packages that a program must not import ----===//

#include "Blocklist.h"
#include "goscript/Basic/DiagnosticsDriver.h"
#include "goscript/Basic/DiagnosticsLoad.h"
#include "llvm/ADT/StringSet.h"

using namespace goscript;

static bool isBlocked(StringRef Path, ArrayRef<std::string> Blocklist) {
  return llvm::any_of(Blocklist, [&](StringRef Entry) {
    Entry = Entry.trim();
    bool IsTree = Entry.consume_back("/...");
    StringRef Rest = Path;
    return Rest.consume_front(Entry) &&
           (Rest.empty() || (IsTree && Rest.starts_with("/")));
  });
}

void goscript::checkBlocklist(ArrayRef<LoadedPackage *> Packages,
                              ArrayRef<std::string> Blocklist,
                              DiagnosticEngine &Diags) {
  if (Blocklist.empty())
    return;
  struct Step {
    StringRef Path;
    const LoadedPackage *Package; ///< Null for "unsafe".
    size_t Importer;              ///< An index, if At is valid.
    SourceLoc At;
  };
  std::vector<Step> Steps;
  llvm::StringSet<> Seen;
  for (const LoadedPackage *Package : Packages)
    if (Package->Requested && Seen.insert(Package->ImportPath).second)
      Steps.push_back({Package->ImportPath, Package, 0, {}});

  for (size_t Next = 0; Next != Steps.size(); ++Next) {
    Step Here = Steps[Next];
    if (isBlocked(Here.Path, Blocklist)) {
      Diags.report(Here.At, diag::err_blocked_package) << Here.Path;
      for (Step S = Steps[Here.Importer]; S.At; S = Steps[S.Importer])
        Diags.report(S.At, diag::note_imported_by)
            << S.Path << Steps[S.Importer].Path;
      continue;
    }
    if (!Here.Package)
      continue;
    for (const LoadedFile &File : Here.Package->Sources)
      for (const ast::ImportSpec *Import : File.Syntax->Imports) {
        const LoadedPackage *To = Here.Package->Imports.lookup(Import->Path);
        StringRef Path = To ? StringRef(To->ImportPath) : Import->Path;
        if (Seen.insert(Path).second)
          Steps.push_back({Path, To, Next, Import->PathLoc});
      }
  }
}
