//===- CompileFunction.cpp - Frames, registers and closures ---------------===//

#include "Compiler.h"
#include "goscript/IR/TraceName.h"

using namespace goscript;
using namespace goscript::vm;

FunctionCompiler::Temporaries::~Temporaries() {
  C.Top = Top;
  C.Kept.truncate(NumKept);
  C.NumListed = std::min(C.NumListed, NumKept);
  while (C.InScope.size() > NumNamed)
    C.P.Functions[C.Id].Variables[C.InScope.pop_back_val()].To =
        C.P.Code.size();
}

int32_t FunctionCompiler::narrow(uint64_t Bytes) {
  if (Bytes < 1 << 30)
    return Bytes;
  Whole.reportTooLarge(Loc, "values");
  return 0;
}

Reg FunctionCompiler::reserve(uint64_t Bytes) {
  Reg R = std::exchange(Top, narrow(Top + uint64_t(narrow(Bytes))));
  FrameSize = std::max(FrameSize, Top);
  return R;
}

void FunctionCompiler::keep(Reg R, const Layout *Type) {
  if (Type->hasPointers())
    Kept.push_back({R, 0, Type});
}

void FunctionCompiler::keep(Reg R, const ir::Type *Ty) {
  if (Ty->Kind <= TypeKind::Complex128)
    return;
  if (!Ty->is(TypeKind::Tuple))
    return keep(R, layout(Ty));
  for (const ir::Type *Member : Ty->Members) {
    keep(R, Member);
    R += registerSize(Member);
  }
}

void FunctionCompiler::forget(Reg R) {
  for (size_t I = Kept.size(); I--;) {
    if (Kept[I].Offset != R || !Kept[I].Type)
      continue;
    Kept[I].Type = nullptr;
    NumListed = std::min(NumListed, I);
    return;
  }
}

Reg FunctionCompiler::reservePointer(Opcode Code, int32_t B, int32_t C,
                                     uint16_t X) {
  Reg R = reserve(8);
  emit(Code, R, B, C, X);
  keep(R, P.Layouts.Pointer);
  return R;
}

Site &FunctionCompiler::emit(Opcode Code, int32_t A, int32_t B, int32_t C,
                             uint16_t X) {
  uint32_t Live = NumListed ? Kept[NumListed - 1].Next : 0;
  for (; NumListed < Kept.size(); ++NumListed) {
    LiveRegister &R = Kept[NumListed];
    if (R.Type) {
      P.Live.push_back({R.Offset, Live, R.Type});
      Live = P.Live.size() - 1;
    }
    R.Next = Live;
  }
  if (PendingLine)
    P.LineStarts[P.Code.size()] = std::exchange(PendingLine, {});
  P.Code.push_back({Code, X, A, B, C});
  return P.Sites.emplace_back(Site{Loc, Id, Live});
}

void FunctionCompiler::emitWide(Opcode Code, Reg A, uint64_t Bits) {
  emit(Code, A, uint32_t(Bits), uint32_t(Bits >> 32));
}

void FunctionCompiler::jump(Label &To, Opcode Code, int32_t A, int32_t B) {
  int32_t Here = P.Code.size();
  if (To.Position < 0) {
    To.Jumps.push_back(Here);
    emit(Code, A, B);
    return;
  }
  // Going back costs the length of the loop.
  emit(Code, A, B, To.Position - Here,
       std::min<int32_t>(Here - To.Position + 1, UINT16_MAX));
}

void FunctionCompiler::bind(Label &L) {
  L.Position = P.Code.size();
  for (uint32_t From : L.Jumps)
    P.Code[From].C = L.Position - From;
}

void FunctionCompiler::move(Reg To, Reg From, uint64_t Bytes) {
  if (To == From || !Bytes)
    return;
  if (Bytes <= 24 && Bytes % 8 == 0)
    emit(Opcode::Move + (Bytes / 8 - 1), To, From);
  else
    emit(Opcode::MoveBytes, To, From, narrow(Bytes));
}

void FunctionCompiler::clear(Reg R, uint64_t Bytes) {
  if (Bytes == 8)
    emit(Opcode::Const, R);
  else if (Bytes)
    emit(Opcode::Clear, R, narrow(Bytes));
}

void FunctionCompiler::define(const ir::Local *Var, Reg Value) {
  if (!Vars.isBoxed(Var))
    return settle(Var, Value);
  settle(Var, reservePointer(Opcode::New, Value, layout(Var->Ty)->Id));
  if (layout(Var->Ty)->hasPointers())
    forget(Value);
}

void FunctionCompiler::settle(const ir::Local *Var, Reg Home) {
  Registers[Var] = Home;
  if (!isInspected(Var))
    return;
  std::vector<NamedRegister> &Named = P.Functions[Id].Variables;
  InScope.push_back(Named.size());
  Named.push_back({Var->Name, layout(Var->Ty), Home, Vars.isBoxed(Var),
                   uint32_t(P.Code.size())});
}

bool FunctionCompiler::isInspected() const {
  return P.ForInspection && !P.Functions[Id].Standard &&
         !P.Functions[Id].Wrapper;
}

bool FunctionCompiler::isInspected(const ir::Local *Var) const {
  return isInspected() && !Var->Temporary && !Var->Name.empty() &&
         Var->Name != "_";
}

void FunctionCompiler::startLine(SourceLoc At) {
  if (isInspected() && At && std::exchange(LastLine, lineOf(At)) != lineOf(At))
    PendingLine = At;
}

void FunctionCompiler::repeatLine(const Node *Loop, const Label &Body) {
  if (!isInspected())
    return;
  // A body that begins with the loop's test stops on this line by itself.
  unsigned Line = lineOf(Loop->Loc);
  LastLine = lineOf(P.LineStarts.lookup(Body.Position)) == Line ? Line : 0;
  startLine(Loop->Loc);
}

void FunctionCompiler::closure(ir::Function *Literal, Reg To) {
  const Function &Outer = P.Functions[Id];
  std::string Name = Outer.Name;
  if (Literal->is(ir::RangeBody))
    Name += "-range" + std::to_string(++NumRangeBodies);
  else if (Literal->is(ir::Wrapper))
    Name = ir::methodValueSymbol(Literal);
  else
    Name += (F->Parent ? "." : ".func") + std::to_string(++NumClosures);
  uint32_t Func =
      Whole.declare(std::move(Name), Outer.Standard, Literal->is(ir::Wrapper));
  P.Functions[Func].Role = Outer.Role;
  P.Functions[Func].Indivisible = Outer.Indivisible;
  Literals.push_back({Literal, Func});

  if (Vars.captures(Literal).empty()) {
    emit(Opcode::Static, To, Whole.staticClosure(Func));
    return;
  }
  SmallVector<const Layout *> Parts = {P.Layouts.Word};
  Reg Image = reserve(8);
  emit(Opcode::LoadGlobal, Image, Whole.staticClosure(Func));
  for (const ir::Local *Var : Vars.captures(Literal)) {
    const Layout *Part =
        Vars.isBoxed(Var) ? P.Layouts.Pointer : layout(Var->Ty);
    Parts.push_back(Part);
    move(reserve(Part->registerSize()), Registers.lookup(Var),
         Part->registerSize());
  }
  emit(Opcode::New, To, Image, P.Layouts.record(Parts, "closure")->Id);
}

void FunctionCompiler::compile() {
  // The frame's size is known last, so this is skipped if it is not needed.
  uint32_t Entry = P.Code.size();
  Loc = F->Loc;
  emit(Opcode::Reserve);

  SmallVector<Reg> Params;
  for (const ir::Local *Param : F->Params) {
    Params.push_back(reserve(Param->Ty));
    keep(Params.back(), Param->Ty);
  }
  Reg FirstCapture = Top;
  for (const ir::Local *Var : Vars.captures(F)) {
    const Layout *Type =
        Vars.isBoxed(Var) ? P.Layouts.Pointer : layout(Var->Ty);
    keep(Registers[Var] = reserve(Type->registerSize()), Type);
  }
  if (Top != FirstCapture)
    emit(Opcode::Captures, FirstCapture, Top - FirstCapture);
  for (const ir::Local *Var : Vars.captures(F))
    settle(Var, Registers.lookup(Var));
  for (auto [Param, R] : llvm::zip_equal(F->Params, Params))
    define(Param, R);
  block(F->Body);
  if (F->Body->Ops.empty() || !F->Body->Ops.back()->has(ir::Terminator))
    emit(Opcode::Return0);

  P.Code[Entry].A = P.Functions[Id].FrameSize = FrameSize;
  P.Functions[Id].Entry = Entry + (FrameSize <= SmallFrame);
  for (auto [Literal, Func] : Literals)
    FunctionCompiler(Whole, Vars, Literal, Func).compile();
}
