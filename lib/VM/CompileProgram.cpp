//===- CompileProgram.cpp - Functions, static data and method tables ------===//

#include "Compiler.h"
#include "Natives.h"
#include "goscript/Basic/DiagnosticsIR.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/Builder.h"
#include "goscript/IR/TraceName.h"

using namespace goscript;
using namespace goscript::vm;

std::shared_ptr<Program> vm::compile(ir::Module &M, DiagnosticEngine &Diags,
                                     bool ForInspection) {
  auto P = std::make_shared<Program>(M, Diags.getSourceManager());
  P->ForInspection = ForInspection;
  ProgramCompiler(*P, Diags).compile();
  return Diags.hasErrors() ? nullptr : P;
}

void ProgramCompiler::reportTooLarge(SourceLoc Loc, StringRef What) {
  if (Reported.try_emplace(What).second)
    Diags.report(Loc, diag::err_vm_too_large) << What;
}

void ProgramCompiler::reportMissing(SourceLoc Loc, StringRef Intrinsic,
                                    StringRef User) {
  // One report is enough for all of syscall/js.
  bool IsJavaScript = Intrinsic.starts_with("Js") || Intrinsic == "HoldForHost";
  if (!Reported.try_emplace(IsJavaScript ? "Js" : Intrinsic).second)
    return;
  if (IsJavaScript)
    Diags.report(Loc, diag::err_vm_javascript) << User;
  else
    Diags.report(Loc, diag::err_vm_intrinsic) << User << Intrinsic;
}

int32_t ProgramCompiler::allocateStatic(uint64_t Size) {
  if (Size > INT32_MAX - 8 - P.StaticSize) {
    reportTooLarge({}, "package variables");
    return 0;
  }
  return std::exchange(P.StaticSize, P.StaticSize + wordAligned(Size));
}

int32_t ProgramCompiler::global(const ir::Global *G) {
  auto [It, IsNew] = GlobalOffsets.try_emplace(G);
  if (IsNew && G->Ty->size()) {
    It->second = allocateStatic(G->Ty->size());
    P.Globals.push_back({It->second, P.Layouts.of(G->Ty), G});
  }
  return It->second;
}

int32_t ProgramCompiler::constant(StringRef Bytes) {
  if (auto It = ConstantOffsets.find(Bytes); It != ConstantOffsets.end())
    return It->second;
  Bytes = P.M.save(Bytes);
  P.Constants.push_back({allocateStatic(Bytes.size()), Bytes});
  return ConstantOffsets[Bytes] = P.Constants.back().Offset;
}

int32_t ProgramCompiler::staticClosure(uint32_t Func) {
  auto [It, IsNew] = ClosureOffsets.try_emplace(Func);
  if (IsNew) {
    It->second = allocateStatic(8);
    P.Closures.push_back({It->second, Func});
  }
  return It->second;
}

uint32_t ProgramCompiler::selector(const ir::Selector *Sel) {
  auto [It, IsNew] = SelectorIds.try_emplace(Sel, P.Selectors.size());
  if (IsNew)
    P.Selectors.push_back(Sel);
  return It->second;
}

uint32_t ProgramCompiler::declare(std::string Name, bool Standard,
                                  bool Wrapper) {
  P.Functions.push_back({std::move(Name), uint32_t(P.Code.size()), SmallFrame,
                         Standard, Wrapper});
  return P.Functions.size() - 1;
}

/// These packages hold only the caller's data.
static bool isContainer(StringRef Path) {
  constexpr StringRef Containers[] = {"bufio",  "bytes", "container", "maps",
                                      "slices", "sort",  "strings"};
  return llvm::is_contained(Containers, Path.split('/').first);
}

/// Whether a function is in a package whose overrides keep shared state, or
/// stand for the runtime. They may leave out a lock.
static bool isIndivisible(const ir::Function *F) {
  constexpr StringRef Packages[] = {"context",
                                    "internal/fakenet",
                                    "internal/godebug",
                                    "internal/goscript",
                                    "internal/poll",
                                    "internal/reflectlite",
                                    "internal/sync",
                                    "internal/synctest",
                                    "crypto/internal/fips140/drbg",
                                    "crypto/internal/fips140/sha256",
                                    "hash/maphash",
                                    "iter",
                                    "net",
                                    "os",
                                    "os/signal",
                                    "reflect",
                                    "regexp",
                                    "runtime",
                                    "runtime/debug",
                                    "sync",
                                    "sync/atomic",
                                    "syscall",
                                    "time",
                                    "unique",
                                    "weak"};
  return F->Home && F->Home->Pkg->Standard &&
         llvm::is_contained(Packages, F->Home->Pkg->Path);
}

static RaceRole raceRole(const ir::Function *F) {
  if (!F->Home)
    return RaceRole::Ignored;
  if (!F->Home->Pkg->Standard)
    return RaceRole::Checked;
  // All locks share the waiters of Queue, which would order all their users.
  StringRef Path = F->Home->Pkg->Path;
  if (Path == "sync" || Path == "sync/atomic" || Path == "internal/sync")
    return traceName(F).starts_with("internal/sync.(*Queue)")
               ? RaceRole::Ignored
               : RaceRole::Synchronizes;
  return isContainer(Path) ? RaceRole::Checked : RaceRole::Ignored;
}

uint32_t ProgramCompiler::function(ir::Function *F) {
  if (F->is(ir::Intrinsic) && F->Name == "CallFunc")
    return CallFunc;
  auto [It, IsNew] = P.FunctionIds.try_emplace(F);
  if (IsNew) {
    It->second = declare(traceName(F), !F->Home || F->Home->Pkg->Standard,
                         F->is(ir::Wrapper) || F->is(ir::Intrinsic));
    P.Functions.back().Role = raceRole(F);
    P.Functions.back().Indivisible = isIndivisible(F);
    Pending.push_back(F);
  }
  return It->second;
}

/// Lets an intrinsic be a function value.
void ProgramCompiler::giveBody(ir::Function *Intrinsic) {
  ir::Builder B(P.M);
  B.Loc = Intrinsic->Loc;
  SmallVector<Node *> Arguments;
  Intrinsic->Params.clear();
  for (const ir::Type *Ty : Intrinsic->Sig->Members) {
    Intrinsic->Params.push_back(P.M.makeLocal(Intrinsic, "", Ty));
    Arguments.push_back(B.local(Intrinsic->Params.back()));
  }
  Node *Call = B.call(Intrinsic, Arguments);
  Intrinsic->Body =
      B.block(Call->Ty->isVoid() ? Call : B.stmt(Op::Return, Call));
}

ir::Function *ProgramCompiler::makeMain() {
  ir::Builder B(P.M);
  SmallVector<Node *> Calls;
  for (ir::Function *Init : P.M.Inits)
    Calls.push_back(B.call(Init, {}));
  Calls.push_back(B.call(P.M.Main, {}));
  ir::Function *F =
      P.M.addFunction("runtime.main", "main", nullptr, P.M.Main->Sig);
  F->Body = B.block(Calls);
  return F;
}

void ProgramCompiler::add(uint32_t Func, Instr I, uint32_t Live) {
  P.Code.push_back(I);
  P.Sites.push_back({{}, Func, Live});
}

Instr ProgramCompiler::nativeCall(StringRef Name) {
  return {Opcode::Native, *findNative(Name), FirstParam, FirstParam, 0};
}

uint32_t ProgramCompiler::addRoutine(StringRef Name, StringRef Native,
                                     bool Wrapper) {
  using namespace routine;
  uint32_t Func = declare(Name.str(), true, Wrapper), Live = P.Live.size();
  P.Live.push_back({State, 0, P.Layouts.record("pppp")});
  add(Func, nativeCall((Native + ".start").str()));
  add(Func, {Opcode::CallValue, 0, CalleeFrame, CalleeFrame, Callee}, Live);
  add(Func, nativeCall((Native + ".resume").str()), Live);
  add(Func, {Opcode::Jump, 0, 0, 0, -2}, Live);
  return Func;
}

void ProgramCompiler::addSupport() {
  P.Start = declare("runtime.goexit", true, false);
  // A goroutine starts with a function, and an argument of up to two words.
  P.Live.push_back({ClosureSlot, 0, P.Layouts.Pointer});
  P.Live.push_back(
      {2 * FirstParam, uint32_t(P.Live.size() - 1), P.Layouts.record("pp")});
  add(P.Start, {Opcode::CallValue, 0, FirstParam, FirstParam, ClosureSlot},
      P.Live.size() - 1);
  add(P.Start, nativeCall("goroutine.end"));
  P.Unwind = addRoutine("runtime.gopanic", "unwind", false);
  P.MadeFunc = addRoutine("reflect.makeFuncStub", "made.func", true);
  CallFunc = addRoutine("reflect.call", "call.func", true);
  P.BoundMethod = declare("reflect.methodValueCall", true, true);
  add(P.BoundMethod, nativeCall("bound.method"));
  P.PromotedMethod = declare("reflect.promotedMethodCall", true, true);
  add(P.PromotedMethod, nativeCall("promoted.method"));
}

void ProgramCompiler::compilePending() {
  for (size_t I = 0; I < Pending.size(); ++I) {
    ir::Function *F = Pending[I];
    InFunction Working(F->Symbol);
    if (F->is(ir::Intrinsic))
      giveBody(F);
    Variables Vars(P.M, F);
    FunctionCompiler(*this, Vars, F, P.FunctionIds.lookup(F)).compile();
  }
  Pending.clear();
}

uint32_t ProgramCompiler::addUnboxing(const Layout *Receiver,
                                      ir::Function *Method) {
  int32_t ArgumentBytes = 0;
  for (const ir::Type *Param : Method->Sig->Members.drop_front())
    ArgumentBytes += registerSize(Param);
  uint32_t Func = declare(traceName(Method), true, true);
  add(Func, {Opcode::Unbox, 0, ArgumentBytes, int32_t(Receiver->Id), 0});
  linkLast(function(Method));
  return Func;
}

void ProgramCompiler::compile() {
  addSupport();
  P.Main = staticClosure(function(makeMain()));
  const StringRef HookNames[] = {"newRuntimeError", "newPlainError",
                                 "newTypeAssertionError", "newPanicNilError",
                                 "describePanic"};
  for (auto [Name, Offset] : llvm::zip_equal(HookNames, P.Hooks)) {
    auto It = llvm::find_if(P.M.Functions, [&, Name = Name](auto *F) {
      return F->is(ir::Hook) && F->Name == Name;
    });
    if (It != P.M.Functions.end())
      Offset = staticClosure(function(*It));
  }
  for (const ir::MethodTable &Table : P.M.MethodTables) {
    P.Layouts.of(Table.Ty)->Methods = &Table;
    for (const ir::MethodTable::Entry &Method : Table.Entries)
      if (Method.Func)
        function(Method.Func);
  }
  compilePending();

  // Only now is it known which selectors are called.
  std::vector<std::tuple<Layout *, uint32_t, uint32_t>> Dispatched;
  for (const ir::MethodTable &Table : P.M.MethodTables) {
    Layout *Type = P.Layouts.of(Table.Ty);
    for (auto [Sel, Func] : Table.Entries)
      if (auto It = SelectorIds.find(Sel); Func && It != SelectorIds.end())
        Dispatched.emplace_back(Type, It->second,
                                Type->Direct ? function(Func)
                                             : addUnboxing(Type, Func));
  }
  for (auto [Type, Sel, Func] : Dispatched) {
    if (Type->Dispatch.size() <= Sel)
      Type->Dispatch.resize(Sel + 1);
    Type->Dispatch[Sel] = P.entry(Func);
  }
  for (auto [At, Func] : Links)
    P.Code[At].C = P.Functions[Func].Entry - At;
}
