//===- Bytecode.h - A compiled program ------------------------------------===//
//
// A frame holds the return address, the closure, the parameters, and then the
// other registers. The caller builds it at the top of its own frame. Nothing
// points into a stack: a variable whose address is taken lives in the heap.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_VM_BYTECODE_H
#define GOSCRIPT_LIB_VM_BYTECODE_H

#include "Layout.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/IR/Module.h"
#include "goscript/VM/VM.h"

namespace goscript::vm {

enum class Opcode : uint16_t {
#define VM_OP(Name, Spelling, Operands) Name,
#include "Opcodes.def"
};

struct Instr {
  Opcode Code;
  uint16_t X;
  int32_t A, B, C;

  int64_t wide() const { return read<int64_t>(&B); }
};

/// A byte offset in the frame.
using Reg = int32_t;

constexpr Reg ClosureSlot = 8, FirstParam = 16;
/// A call makes room for a frame of this size.
constexpr Reg SmallFrame = 512;

/// A routine is a function whose native runs again after each call that it
/// asks for, and keeps its state in these registers.
namespace routine {
constexpr Reg Phase = 16, State = 24, Callee = 48, CalleeFrame = 64;
} // namespace routine

/// What the race detector makes of a function's accesses to memory.
enum class RaceRole : uint8_t { Ignored, Checked, Synchronizes };

/// Where a variable of the user's is, from one instruction up to another.
struct NamedRegister {
  StringRef Name;
  const Layout *Type;
  Reg Offset;
  bool Boxed; ///< The register holds its address.
  uint32_t From, To = UINT32_MAX;
};

struct Function {
  std::string Name; ///< As in a stack trace.
  uint32_t Entry = 0;
  Reg FrameSize = 0;
  bool Standard = false; ///< Not the user's code.
  bool Wrapper = false;  ///< Stack traces and `recover` look through it.
  /// It has no locks of its own, so neither it nor the library code that it
  /// calls is pre-empted.
  bool Indivisible = false;
  RaceRole Role = RaceRole::Ignored;
  std::vector<NamedRegister> Variables; ///< Only for inspection.
};

/// A register that holds pointers. Those of an instruction form a list.
struct LiveRegister {
  Reg Offset;
  uint32_t Next; ///< Zero ends the list.
  const Layout *Type;
};

/// What is known about an instruction, beyond what running it needs.
struct Site {
  SourceLoc Loc;
  uint32_t Func = 0;
  uint32_t Live = 0; ///< As the instruction starts.
  /// For `append`, the element's layout. For indexing and slicing, a bit for
  /// each index that is unsigned.
  uint32_t Detail = 0;
};

/// The functions of package runtime that the machine calls.
enum class Hook : uint8_t {
  RuntimeError,
  PlainError,
  AssertionError,
  PanicNilError,
  DescribePanic
};

struct Program {
  Program(ir::Module &M, const SourceManager &Sources)
      : M(M), Sources(Sources) {}

  ir::Module &M;
  const SourceManager &Sources;
  /// Reflection adds to it at run time.
  LayoutTable Layouts;
  DenseMap<const Layout *, StringRef> TypeTexts;

  std::vector<Instr> Code;
  std::vector<Site> Sites; ///< One for each instruction.
  std::vector<LiveRegister> Live{1};
  std::deque<Function> Functions;
  DenseMap<const ir::Function *, uint32_t> FunctionIds;
  std::vector<const ir::Selector *> Selectors;

  bool ForInspection = false;
  /// By instruction, the line of the user's that begins there.
  DenseMap<uint32_t, SourceLoc> LineStarts;

  /// Static data: constants, closures that capture nothing, and globals.
  struct Constant {
    int32_t Offset;
    StringRef Bytes;
  };
  struct StaticClosure {
    int32_t Offset;
    uint32_t Func;
  };
  struct Global {
    int32_t Offset;
    const Layout *Type;
    const ir::Global *Decl;
  };
  std::vector<Constant> Constants;
  std::vector<StaticClosure> Closures;
  std::vector<Global> Globals;
  /// The first word is where values of no size live.
  uint64_t StaticSize = 8;

  /// Offsets of static closures.
  int32_t Main = 0, Hooks[5] = {};
  /// Functions of the machine's own.
  uint32_t Start = 0, Unwind = 0, MadeFunc = 0, BoundMethod = 0,
           PromotedMethod = 0;

  const Instr *entry(uint32_t Func) const {
    return &Code[Functions[Func].Entry];
  }
  const Site &site(const Instr *I) const { return Sites[I - Code.data()]; }
  const Function &function(const Instr *I) const {
    return Functions[site(I).Func];
  }
};

/// Each instruction of a function, as in a listing.
std::vector<std::string> listFunction(const Program &P, uint32_t Func);

} // namespace goscript::vm

#endif
