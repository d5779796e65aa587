//===- SourceMap.h - Maps a module's text back to Go ----------------------===//
//
// A version 3 source map. Its extension `x_go_functions` gives the first and
// last line of each function and Go's name for it, for stack traces.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_SOURCEMAP_H
#define GOSCRIPT_LIB_EMITTS_SOURCEMAP_H

#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/Module.h"
#include "llvm/ADT/MapVector.h"

namespace goscript::emit {

std::string escapeURL(StringRef Path);
/// Appends base-64 digits of five bits each, least first, with the sign lowest.
void appendNumber(std::string &Out, int64_t Value);

class SourceMap {
public:
  SourceMap(const SourceManager &Sources, const ir::Module &M,
            ArrayRef<std::string> Symbols)
      : Sources(Sources), M(M), Symbols(Symbols) {}

  void nextLine();
  void setLocation(SourceLoc Loc) { Location = Loc; }
  /// Maps the rest of the current line to the location that was set last.
  void addSegment(unsigned Column);
  /// Takes an index into the symbols.
  void beginFunction(unsigned Symbol);
  void endFunction();

  bool isEmpty() const { return Files.empty(); }
  std::string print() const;

private:
  struct FunctionLines {
    unsigned First, Last, Symbol;
  };

  void addDelta(int64_t Value, int64_t &Previous);

  const SourceManager &Sources;
  const ir::Module &M;
  ArrayRef<std::string> Symbols;

  SourceLoc Location;
  unsigned Line = 1;
  bool LineHasSegment = false;
  std::string Mappings;
  int64_t LastColumn = 0, LastFile = 0, LastGoLine = 0, LastGoColumn = 0;
  StringRef LastPath;
  llvm::MapVector<StringRef, unsigned> Files;
  std::vector<FunctionLines> Functions;
  SmallVector<size_t> OpenFunctions;
};

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_SOURCEMAP_H
