//===- Disassemble.cpp - Bytecode as text ---------------------------------===//

#include "Bytecode.h"
#include "Natives.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace goscript;
using namespace goscript::vm;

namespace {

struct Format {
  StringRef Spelling, Operands;
};

constexpr Format Formats[] = {
#define VM_OP(Name, Spelling, Operands) {Spelling, Operands},
#include "Opcodes.def"
};

class Disassembler {
public:
  Disassembler(const Program &P, raw_ostream &OS) : P(P), OS(OS) {
    for (const Program::Global &G : P.Globals)
      Statics[G.Offset] = ("@" + G.Decl->Symbol).str();
    for (const Program::StaticClosure &C : P.Closures)
      Statics[C.Offset] = "@" + P.Functions[C.Func].Name;
    for (const Program::Constant &C : P.Constants) {
      llvm::raw_string_ostream Text(Statics[C.Offset]);
      (Text << '"').write_escaped(C.Bytes.take_front(40), true)
          << (C.Bytes.size() > 40 ? "\"..." : "\"");
    }
  }

  void print(function_ref<void(SourceLoc)> OnLocation) {
    for (const Instr &I : P.Code) {
      const Function &F = P.function(&I);
      int64_t Index = &I - P.Code.data() - F.Entry;
      if (Index < 0)
        continue;
      if (Index == 0) {
        OS << (F.Entry ? "\n" : "") << "func " << F.Name << " (frame "
           << F.FrameSize << ")\n";
        Shown = {};
      }
      if (OnLocation)
        OnLocation(P.site(&I).Loc);
      sourceLine(I);
      OS << llvm::format_decimal(Index, 4) << "  ";
      instruction(I, Index);
      OS << '\n';
    }
  }

  void instruction(const Instr &I, int64_t Index) {
    const Format &Form = Formats[unsigned(I.Code)];
    OS << Form.Spelling;
    if (I.Code == Opcode::Native)
      OS << ' ' << allNatives()[I.X].Name;
    const char *Separator = " ";
    const int32_t Values[] = {I.A, I.B, I.C, I.X};
    for (auto [Kind, Value] : llvm::zip(Form.Operands, Values)) {
      if (Kind == '-' || Kind == 'n' ||
          (I.Code == Opcode::Native && Kind == 't' && !Value))
        continue;
      OS << std::exchange(Separator, ", ");
      operand(I, Index, Kind, Value);
    }
  }

private:
  void sourceLine(const Instr &I) {
    Position Pos = P.Sources.getPosition(P.site(&I).Loc);
    Pos.Column = 0;
    if (Pos.isValid() && Pos != Shown)
      OS << "      ; " << llvm::sys::path::filename(Pos.File) << ':' << Pos.Line
         << '\n';
    Shown = Pos;
  }

  void operand(const Instr &I, int64_t Index, char Kind, int32_t Value) {
    switch (Kind) {
    case 'r':
      OS << 'r' << Value / 8;
      if (Value % 8)
        OS << '+' << Value % 8;
      break;
    case 'w':
      OS << I.wide();
      break;
    case 'j':
      if (I.Code == Opcode::Call || I.Code == Opcode::Unbox)
        OS << '@' << P.function(&I + Value).Name;
      else
        OS << "-> " << Index + Value;
      break;
    case 't':
      if (const Layout *Type = P.Layouts[Value]; Type->Ty)
        OS << Type->name();
      else
        OS << "closure of " << Type->Size << " bytes";
      break;
    case 's': {
      auto [Start, Name] = *std::prev(Statics.upper_bound(Value));
      OS << Name;
      if (Value != Start)
        OS << '+' << Value - Start;
      break;
    }
    case 'm':
      OS << P.Selectors[Value]->Name;
      break;
    default:
      OS << Value;
    }
  }

  const Program &P;
  raw_ostream &OS;
  std::map<int32_t, std::string> Statics = {{0, "@zerobase"}};
  Position Shown;
};

} // namespace

std::vector<std::string> vm::listFunction(const Program &P, uint32_t Func) {
  std::vector<std::string> Lines;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Disassembler Printer(P, OS);
  for (size_t At = P.Functions[Func].Entry;
       At < P.Code.size() && P.Sites[At].Func == Func; ++At) {
    Printer.instruction(P.Code[At], Lines.size());
    Lines.push_back(std::exchange(Text, {}));
  }
  return Lines;
}

void vm::disassemble(const Program &P, raw_ostream &OS,
                     function_ref<void(SourceLoc)> OnLocation) {
  Disassembler(P, OS).print(OnLocation);
}
