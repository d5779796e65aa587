//===- Diagnostics.h - Collects errors, warnings and notes ----------------===//
//
// Messages are declared in Diagnostics<Stage>.def, one per line:
//
//   DIAG(err_arg_count, "%select{not enough|too many}0 arguments: want %1 "
//                       "value%s1")
//
// The name's prefix (err_, warn_ or note_) gives the severity. In the text, %N
// is argument N, %sN is "s" unless argument N is 1, %select{a|b}N chooses by
// argument N (an integer, bool or enum), and %% is a percent sign.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_BASIC_DIAGNOSTICS_H
#define GOSCRIPT_BASIC_DIAGNOSTICS_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include <atomic>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

namespace goscript {

class DiagnosticEngine;
class SourceManager;

namespace diag {

enum class Stage : unsigned { Parse, Load, Sema, Lower, IR, Driver };
enum class Severity : uint8_t { Note, Warning, Error };

/// An enumerator from one of the Diagnostics<Stage>.h headers.
using ID = unsigned;

inline constexpr unsigned IDsPerStage = 1 << 16;

/// The value just before the first ID of a stage.
constexpr ID getStageBase(Stage S) { return unsigned(S) * IDsPerStage; }

/// The enumerator's name, such as "err_expected".
StringRef getName(ID Id);
Severity getSeverity(ID Id);
/// "error", "warning" or "note".
StringRef getSpelling(Severity Level);
/// The message with its placeholders filled in.
std::string format(ID Id, ArrayRef<std::string> Args);

/// True if \p T has an `operator<<` of its own.
template <typename T>
concept HasPrinter = requires(raw_ostream &OS, T V) { operator<<(OS, V); };

} // namespace diag

struct Diagnostic {
  diag::ID Id;
  diag::Severity Level;
  /// Invalid for a message about no particular place.
  SourceLoc Loc;
  std::string Message;
  std::vector<Diagnostic> Notes;
};

/// Gathers the arguments of a diagnostic, and reports it when destroyed.
class DiagnosticBuilder {
public:
  DiagnosticBuilder(DiagnosticEngine *Engine, SourceLoc Loc, diag::ID Id)
      : Engine(Engine), Loc(Loc), Id(Id) {}
  DiagnosticBuilder(DiagnosticBuilder &&Other)
      : Engine(Other.Engine), Loc(Other.Loc), Id(Other.Id),
        Args(std::move(Other.Args)) {
    Other.Engine = nullptr;
  }
  ~DiagnosticBuilder();

  /// A builder that reports nothing.
  static DiagnosticBuilder discard() { return {nullptr, SourceLoc(), 0}; }

  /// Adds an enum, or anything that prints to a raw_ostream. A pointer to a
  /// class prints as the object that it points to.
  template <typename T> const DiagnosticBuilder &operator<<(const T &V) const {
    llvm::raw_string_ostream OS(Args.emplace_back());
    if constexpr (std::is_pointer_v<T> &&
                  std::is_class_v<std::remove_pointer_t<T>>)
      OS << *V;
    else if constexpr (std::is_enum_v<T> && !diag::HasPrinter<T>)
      OS << static_cast<int>(V);
    else
      OS << V;
    return *this;
  }

private:
  DiagnosticEngine *Engine;
  SourceLoc Loc;
  diag::ID Id;
  mutable std::vector<std::string> Args;
};

/// Holds the diagnostics of one compilation until they are printed. All members
/// may be called from any thread.
class DiagnosticEngine {
public:
  explicit DiagnosticEngine(SourceManager &Sources) : Sources(Sources) {}

  SourceManager &getSourceManager() const { return Sources; }

  /// `Diags.report(Loc, diag::err_x) << Arg0 << Arg1`. A note attaches to the
  /// last error or warning that the same thread reported.
  DiagnosticBuilder report(SourceLoc Loc, diag::ID Id) {
    return {this, Loc, Id};
  }
  DiagnosticBuilder report(diag::ID Id) { return {this, SourceLoc(), Id}; }

  unsigned getNumErrors() const { return NumErrors; }
  bool hasErrors() const { return NumErrors != 0; }

  /// Removes and returns what has been reported, sorted by file and position
  /// and without duplicates. The error count stays.
  std::vector<Diagnostic> take();

private:
  friend class DiagnosticBuilder;

  struct Entry {
    Diagnostic Diag;
    uint64_t Thread;
  };

  void add(Diagnostic Diag);

  SourceManager &Sources;
  std::mutex Mutex;
  std::vector<Entry> Entries;
  std::atomic<unsigned> NumErrors = 0;
};

} // namespace goscript

#endif
