//===- Traceback.cpp - Walking and printing stacks ------------------------===//

#include "Machine.h"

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

std::string Machine::traceback(const Goroutine &Of) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  auto PrintPosition = [&](const Instr *At) {
    Position Pos = P.Sources.getPosition(P.site(At).Loc);
    OS << "\n\t" << Pos.File << ':' << Pos.Line << '\n';
  };
  auto ForEachShown = [&](function_ref<void(const Instr *)> Visit) {
    Frame F = Of.Top;
    do
      if (P.site(F.At).Loc && !P.function(F.At).Wrapper)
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
      OS << P.function(At).Name << "(...)";
      PrintPosition(At);
    } else if (Index == FramesAtEachEnd) {
      OS << "..." << Count - 2 * FramesAtEachEnd << " frames elided...\n";
    }
    ++Index;
  });
  if (Of.CreatedAt) {
    OS << "created by " << P.function(Of.CreatedAt).Name;
    if (Of.Creator)
      OS << " in goroutine " << Of.Creator;
    PrintPosition(Of.CreatedAt);
  }
  return Text;
}
