//===- Traceback.cpp - Walking and printing stacks ------------------------===//

#include "Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::vm;

/// As in Go, a long trace shows this many frames at each end.
constexpr uint64_t FramesAtEachEnd = 50;

bool Machine::toCaller(Frame &F) const {
  const Instr *Back = read<const Instr *>(F.Base);
  if (!Back)
    return false;
  // No call made the frame of `unwind`. It lies above the whole of the last.
  F.Base -= P.site(F.At).Func == P.Unwind ? P.function(Back - 1).FrameSize
                                          : Back[-1].B;
  F.At = Back - 1;
  return true;
}

bool Machine::isShown(const Instr *At) const {
  return P.site(At).Loc && !P.function(At).Wrapper;
}

void Machine::printFrame(raw_ostream &OS, const Instr *At,
                         StringRef Suffix) const {
  Position Pos = P.Sources.getPosition(P.site(At).Loc);
  OS << P.function(At).Name << Suffix << "\n\t" << Pos.File << ':' << Pos.Line
     << '\n';
}

std::string Machine::describeAddress(const void *Address) const {
  for (auto [Offset, Type, Decl] : P.Globals)
    if (uintptr_t(Address) - uintptr_t(Statics + Offset) < Type->Size)
      return Decl->Symbol.str();
  return "0x" + llvm::utohexstr(uintptr_t(Address), /*LowerCase=*/true);
}

Failure::Part Machine::blame(const Goroutine &Of, StringRef What) const {
  Failure::Part Part = {Of.Id, What.str(), Of.CreatedAt, {}};
  Frame F = Of.Top;
  do
    if (isShown(F.At))
      Part.Stack.push_back(F.At);
  while (Part.Stack.size() < 2 * FramesAtEachEnd && toCaller(F));
  return Part;
}

std::string Machine::traceback(const Goroutine &Of) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  auto ForEachShown = [&](function_ref<void(const Instr *)> Visit) {
    Frame F = Of.Top;
    do
      if (isShown(F.At))
        Visit(F.At);
    while (toCaller(F));
  };

  OS << "goroutine " << Of.Id << " ["
     << (Of.State == Goroutine::Parked ? Of.Reason.ref()
         : &Of == G                    ? "running"
                                       : "runnable")
     << "]:\n";
  uint64_t Count = 0, Index = 0;
  ForEachShown([&](const Instr *) { ++Count; });
  ForEachShown([&](const Instr *At) {
    if (Index < FramesAtEachEnd || Count - Index <= FramesAtEachEnd) {
      printFrame(OS, At, "(...)");
    } else if (Index == FramesAtEachEnd) {
      OS << "..." << Count - 2 * FramesAtEachEnd << " frames elided...\n";
    }
    ++Index;
  });
  if (Of.CreatedAt)
    printFrame(OS << "created by ", Of.CreatedAt,
               Of.Creator ? " in goroutine " + llvm::utostr(Of.Creator) : "");
  return Text;
}
