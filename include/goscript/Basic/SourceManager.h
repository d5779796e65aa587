//===- SourceManager.h - Owns source text and resolves locations ----------===//

#ifndef GOSCRIPT_BASIC_SOURCEMANAGER_H
#define GOSCRIPT_BASIC_SOURCEMANAGER_H

#include "goscript/Basic/LLVM.h"
#include "goscript/Basic/SourceLoc.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace goscript {

/// A location as users see it. Lines and columns start at 1, and columns count
/// bytes. A column of 0 is unknown; a line of 0 means that there is no
/// position.
struct Position {
  StringRef File;
  unsigned Line = 0;
  unsigned Column = 0;

  bool isValid() const { return Line != 0; }
  bool operator==(const Position &) const = default;
};

/// Prints `file:line:column`, less the parts that are unknown.
raw_ostream &operator<<(raw_ostream &OS, const Position &Pos);

class SourceFile {
public:
  StringRef getPath() const { return Path; }
  /// The contents without a leading byte order mark. A NUL follows them.
  StringRef getText() const { return Text; }

  SourceLoc getLoc(size_t Offset) const { return SourceLoc(Base + Offset); }
  uint32_t getOffset(SourceLoc Loc) const { return Loc.getRaw() - Base; }
  bool contains(SourceLoc Loc) const { return getOffset(Loc) <= Text.size(); }

  /// The position of \p Loc in this file, ignoring line directives.
  Position getPhysicalPosition(SourceLoc Loc) const;
  /// The position of \p Loc as adjusted by line directives.
  Position getPosition(SourceLoc Loc) const;
  /// The line that holds \p Loc, without its line ending.
  StringRef getLineText(SourceLoc Loc) const;

  /// Records that the byte at \p Loc has the given position. An empty \p File
  /// keeps the name in force there when \p Column is known.
  void addLineDirective(SourceLoc Loc, StringRef File, unsigned Line,
                        unsigned Column) const;

private:
  friend class SourceManager;

  struct LineDirective {
    SourceLoc Loc;
    Position Pos;
  };

  SourceFile(StringRef Path, std::unique_ptr<llvm::MemoryBuffer> Buffer,
             uint32_t Base);

  std::string Path;
  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  StringRef Text;
  uint32_t Base;

  mutable std::once_flag LinesComputed;
  mutable std::vector<uint32_t> LineStarts;

  mutable std::mutex DirectivesMutex;
  mutable std::vector<LineDirective> Directives;
  mutable llvm::StringSet<> DirectiveFiles;
};

/// The files of one compilation. All members may be called from any thread.
class SourceManager {
public:
  /// Adds a file, whose buffer must end in a NUL. Returns null when the file,
  /// or the total, is larger than Limits.h allows.
  const SourceFile *addFile(StringRef Path,
                            std::unique_ptr<llvm::MemoryBuffer> Buffer);
  /// Adds a file with a copy of \p Text.
  const SourceFile *addFile(StringRef Path, StringRef Text);

  /// A location with no text behind it, such as one read back from GSIR.
  SourceLoc getSyntheticLoc(StringRef File, unsigned Line, unsigned Column);

  /// The file that holds \p Loc, or null if it is invalid or synthetic.
  const SourceFile *getFile(SourceLoc Loc) const;
  /// All files, in the order they were added.
  std::vector<const SourceFile *> getFiles() const;

  /// The position of any location, as adjusted by line directives.
  Position getPosition(SourceLoc Loc) const;

private:
  mutable std::mutex Mutex;
  std::vector<std::unique_ptr<SourceFile>> Files;
  uint32_t NextBase = 1;
  std::vector<Position> Synthetic;
  llvm::StringSet<> SyntheticFiles;
  DenseMap<std::tuple<const char *, unsigned, unsigned>, uint32_t>
      SyntheticIndex;
};

} // namespace goscript

#endif
