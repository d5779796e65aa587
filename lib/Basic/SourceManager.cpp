//===- SourceManager.cpp - Owns source text and resolves locations --------===//

#include "goscript/Basic/SourceManager.h"
#include "goscript/Basic/Limits.h"
#include "llvm/ADT/STLExtras.h"

using namespace goscript;

/// Synthetic locations start where those of files must end.
static constexpr uint32_t FirstSynthetic = limits::MaxTotalSourceSize;

raw_ostream &goscript::operator<<(raw_ostream &OS, const Position &Pos) {
  OS << Pos.File;
  if (Pos.Line)
    OS << ':' << Pos.Line;
  if (Pos.Line && Pos.Column)
    OS << ':' << Pos.Column;
  return OS;
}

SourceFile::SourceFile(StringRef Path,
                       std::unique_ptr<llvm::MemoryBuffer> Buffer,
                       uint32_t Base)
    : Path(Path), Buffer(std::move(Buffer)), Text(this->Buffer->getBuffer()),
      Base(Base) {
  Text.consume_front("\xEF\xBB\xBF");
}

Position SourceFile::getPhysicalPosition(SourceLoc Loc) const {
  std::call_once(LinesComputed, [this] {
    size_t Start = 0;
    do
      LineStarts.push_back(Start);
    while ((Start = Text.find('\n', Start) + 1));
  });
  uint32_t Offset = getOffset(Loc);
  unsigned Line = llvm::upper_bound(LineStarts, Offset) - LineStarts.begin();
  return {Path, Line, Offset - LineStarts[Line - 1] + 1};
}

Position SourceFile::getPosition(SourceLoc Loc) const {
  Position Physical = getPhysicalPosition(Loc);
  std::lock_guard Lock(DirectivesMutex);
  auto Next = llvm::partition_point(
      Directives, [&](const LineDirective &D) { return D.Loc <= Loc; });
  if (Next == Directives.begin())
    return Physical;

  const LineDirective &Last = Next[-1];
  Position Origin = getPhysicalPosition(Last.Loc);
  Position Result = Last.Pos;
  Result.Line += Physical.Line - Origin.Line;
  if (!Result.Column)
    return Result;

  Result.Column = Physical.Line == Origin.Line
                      ? Result.Column + Physical.Column - Origin.Column
                      : Physical.Column;
  return Result;
}

StringRef SourceFile::getLineText(SourceLoc Loc) const {
  size_t Start = getOffset(Loc) - (getPhysicalPosition(Loc).Column - 1);
  return Text.slice(Start, Text.find('\n', Start)).rtrim('\r');
}

void SourceFile::addLineDirective(SourceLoc Loc, StringRef File, unsigned Line,
                                  unsigned Column) const {
  if (File.empty() && Column)
    File = getPosition(Loc).File;
  std::lock_guard Lock(DirectivesMutex);
  auto Next = llvm::partition_point(
      Directives, [&](const LineDirective &D) { return D.Loc < Loc; });
  // The same text is read again when a skipped body is parsed.
  if (Next != Directives.end() && Next->Loc == Loc)
    return;
  File = DirectiveFiles.insert(File).first->getKey();
  Directives.insert(Next, {Loc, {File, Line, Column}});
}

const SourceFile *
SourceManager::addFile(StringRef Path,
                       std::unique_ptr<llvm::MemoryBuffer> Buffer) {
  size_t Size = Buffer->getBufferSize();
  assert(*Buffer->getBufferEnd() == '\0' && "the lexer needs a final NUL");
  std::lock_guard Lock(Mutex);
  if (Size > limits::MaxFileSize || Size >= FirstSynthetic - NextBase)
    return nullptr;
  Files.emplace_back(new SourceFile(Path, std::move(Buffer), NextBase));
  // The end of a file is a location too.
  NextBase += Size + 1;
  return Files.back().get();
}

const SourceFile *SourceManager::addFile(StringRef Path, StringRef Text) {
  return addFile(Path, llvm::MemoryBuffer::getMemBufferCopy(Text));
}

SourceLoc SourceManager::getSyntheticLoc(StringRef File, unsigned Line,
                                         unsigned Column) {
  std::lock_guard Lock(Mutex);
  Position Pos{SyntheticFiles.insert(File).first->getKey(), Line, Column};
  // Equal positions must give equal locations, as they do in a real file.
  auto [It, IsNew] = SyntheticIndex.try_emplace({Pos.File.data(), Line, Column},
                                                Synthetic.size());
  if (IsNew)
    Synthetic.push_back(Pos);
  return SourceLoc(FirstSynthetic + It->second);
}

const SourceFile *SourceManager::getFile(SourceLoc Loc) const {
  std::lock_guard Lock(Mutex);
  if (!Loc || Loc.getRaw() >= NextBase)
    return nullptr;
  return llvm::partition_point(
             Files, [&](const auto &F) { return F->Base <= Loc.getRaw(); })[-1]
      .get();
}

std::vector<const SourceFile *> SourceManager::getFiles() const {
  std::lock_guard Lock(Mutex);
  std::vector<const SourceFile *> Result;
  for (const auto &File : Files)
    Result.push_back(File.get());
  return Result;
}

Position SourceManager::getPosition(SourceLoc Loc) const {
  if (Loc.getRaw() >= FirstSynthetic) {
    std::lock_guard Lock(Mutex);
    return Synthetic[Loc.getRaw() - FirstSynthetic];
  }
  const SourceFile *File = getFile(Loc);
  return File ? File->getPosition(Loc) : Position();
}
