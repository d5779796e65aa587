//===- Diagnostics.cpp - Collects errors, warnings and notes --------------===//

#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/DiagnosticsParse.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include <cstdlib>
#include <map>
#include <set>

using namespace goscript;

DiagnosticBuilder::~DiagnosticBuilder() {
  if (Engine)
    Engine->add({Id, diag::getSeverity(Id), Loc, diag::format(Id, Args), {}});
}

/// Tells the test suite which messages its tests trigger.
static void logForCoverage(diag::ID Id) {
  static const char *Path = std::getenv("GOSCRIPT_DIAGNOSTIC_LOG");
  if (!Path)
    return;
  std::error_code Failure;
  llvm::raw_fd_ostream Log(Path, Failure, llvm::sys::fs::OF_Append);
  if (!Failure)
    Log << diag::getName(Id) << '\n';
}

void DiagnosticEngine::add(Diagnostic Diag) {
  uint64_t Thread = llvm::get_threadid();
  std::lock_guard Lock(Mutex);
  bool IsError = Diag.Level == diag::Severity::Error;
  NumErrors += IsError;
  if (NumErrors > limits::MaxErrors) {
    if (!IsError || NumErrors > limits::MaxErrors + 1)
      return;
    diag::ID Id = diag::err_error_limit;
    Diag = {Id, Diag.Level, SourceLoc(),
            diag::format(Id, std::to_string(limits::MaxErrors))};
  }
  logForCoverage(Diag.Id);
  if (Diag.Level == diag::Severity::Note) {
    for (Entry &Earlier : llvm::reverse(Entries))
      if (Earlier.Thread == Thread)
        return Earlier.Diag.Notes.push_back(std::move(Diag));
  }
  Entries.push_back({std::move(Diag), Thread});
}

std::vector<Diagnostic> DiagnosticEngine::take() {
  std::lock_guard Lock(Mutex);

  // Ordering by path makes the result independent of the order of loading.
  using Key = std::tuple<StringRef, unsigned, unsigned>;
  std::map<Key, SmallVector<Diagnostic *, 1>> ByPosition;
  std::set<std::pair<Key, StringRef>> Seen;
  for (Entry &E : Entries) {
    const SourceFile *File = Sources.getFile(E.Diag.Loc);
    Position Pos = File ? File->getPhysicalPosition(E.Diag.Loc)
                        : Sources.getPosition(E.Diag.Loc);
    Key Place(Pos.File, Pos.Line, Pos.Column);
    if (Seen.emplace(Place, E.Diag.Message).second)
      ByPosition[Place].push_back(&E.Diag);
  }

  std::vector<Diagnostic> Result;
  for (auto &[Place, Group] : ByPosition)
    for (Diagnostic *Diag : Group)
      Result.push_back(std::move(*Diag));
  Entries.clear();
  return Result;
}
