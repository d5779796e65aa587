//===- Reader.h - Reads S-expressions -------------------------------------===//

#ifndef GOSCRIPT_LIB_IR_READER_H
#define GOSCRIPT_LIB_IR_READER_H

#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/Support/Allocator.h"
#include <optional>

namespace goscript::ir {

/// A `#` location. It leaves out what it shares with the location around it.
struct Mark {
  enum : uint8_t { Absent, Nowhere, HasColumn, HasLine, HasFile } Kind = Absent;
  Position Pos;

  Position resolve(Position Outer) const;
};

/// An atom or a list. `*T`, `[]T` and `[N]T` are read as the lists that they
/// abbreviate.
struct Form {
  /// The others are the sigils that start them.
  enum Class : char {
    List = '(',
    Word = 'w',
    String = '"',
    LocalName = '%',
    LabelName = '^',
    Symbol = '@',
    TypeName = '$',
    Key = ':'
  };
  Class Kind = Word;
  SourceLoc Loc;        ///< In the GSIR text.
  StringRef Text;       ///< Without sigil, quotes or escapes.
  ArrayRef<Form> Items; ///< Of a list.
  Mark Origin;          ///< A list has that of its first item.

  bool isWord(StringRef Spelling) const {
    return Kind == Word && Text == Spelling;
  }
  bool startsWith(StringRef Head) const {
    return !Items.empty() && Items[0].isWord(Head);
  }
};

/// The top-level forms of a file, or nothing after reporting an error.
std::optional<ArrayRef<Form>> readForms(const SourceFile &File,
                                        llvm::BumpPtrAllocator &Arena,
                                        DiagnosticEngine &Diags);

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_IR_READER_H
