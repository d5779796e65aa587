//===- Panic.cpp - Panics, recover and Goexit -----------------------------===//
//
// A panic puts the routine `unwind` on top of the stack, which makes the
// deferred calls. So the frames that it will discard are there for a trace.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"

using namespace goscript;
using namespace goscript::vm;

void Machine::raise(Panic Raised, Goroutine *In) {
  if (!In) {
    In = G;
    Interrupted = true;
  }
  if (!std::exchange(In->Faulted, true))
    In->Panics.push_back(std::move(Raised));
}

void Machine::fault(const Twine &Text, Hook Maker) {
  raise({{}, Maker, Text.str()});
}

void Machine::faultOnNil() {
  fault("invalid memory address or nil pointer dereference");
}

void Machine::beginUnwinding() {
  G->Faulted = false;
  Reg Size = P.function(G->Top.At).FrameSize;
  reserveStack(Size + SmallFrame);
  char *Base = G->Top.Base + Size;
  write(Base, G->Top.At + 1);
  G->Panics.back().Frame = Base - G->Stack;
  continueAt(Base, P.entry(P.Unwind));
}

void Machine::continueAt(char *Base, const Instr *Next) {
  G->Top = {Base, G->Next = Next};
  Interrupted = true;
}

char *Machine::popFrame() {
  toCaller(G->Top);
  G->Next = G->Top.At + 1;
  Interrupted = true;
  return out();
}

namespace {

/// What the call that `unwind` last asked for does. Higher values are the
/// description of a panic, counted from Describing.
enum Phase : uint64_t { MakingValue, Deferring, Describing };

template <typename T> void callHook(Machine &M, Hook Which, T Argument) {
  int32_t Offset = M.P.Hooks[unsigned(Which)];
  if (!Offset)
    M.fatal("panic in a program without package runtime: " +
            M.G->Panics.back().Text);
  M.slot<Closure *>(routine::Callee) = M.staticClosure(Offset);
  M.slot<T>(routine::CalleeFrame + FirstParam) = Argument;
}

std::string showPanicValue(Interface Value) {
  if (!Value.Type)
    return "nil";
  const Layout &Type = *Value.Type;
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  bool IsString = Type.Kind == TypeKind::String;
  if (!IsString && Type.Kind > TypeKind::Complex128) {
    OS << '(' << Type.name() << ") " << static_cast<void *>(Value.Data);
    return Text;
  }
  bool IsNamed = Type.Ty->isNamed(), Wraps = IsNamed && !Type.Ty->isComplex();
  if (IsNamed)
    OS << Type.name();
  if (Wraps)
    OS << (IsString ? "(\"" : "(");
  if (IsString) {
    for (char C : read<String>(Value.Data).ref())
      OS << C << (C == '\n' ? "\t" : "");
  } else {
    char Register[16];
    Type.load(Register, Value.Data);
    printValue(OS, Type, Register);
  }
  if (Wraps)
    OS << (IsString ? "\")" : ")");
  return Text;
}

bool areIdentical(Interface A, Interface B) {
  return A.Type == B.Type && A.Data == B.Data;
}

std::string describeChain(ArrayRef<Panic> Chain) {
  std::string Text;
  for (size_t I = 0; I < Chain.size(); ++I) {
    const Panic &First = Chain[I];
    if (First.IsGoexit)
      continue;
    while (I + 1 < Chain.size() &&
           areIdentical(Chain[I + 1].Value, First.Value))
      ++I;
    Text += (Text.empty() ? "panic: " : "\tpanic: ") + First.Text;
    if (First.Recovered)
      Text += &Chain[I] == &First ? " [recovered]" : " [recovered, repanicked]";
    Text += '\n';
  }
  return Text;
}

/// Describes the panics from \p Index on, and then ends the program.
void describe(Machine &M, size_t Index) {
  ArrayRef<Panic> Chain = M.G->Panics;
  M.G->Dying = true;
  while (Index < Chain.size() && Chain[Index].IsGoexit)
    ++Index;
  if (Index == Chain.size()) {
    M.Failed = {"panic", describeChain(Chain), {M.blame(*M.G, "running")}};
    M.writeTo(2, M.Failed->Message + "\n" + M.traceback(*M.G));
    M.Failed->Message.pop_back();
    M.exit(2);
  }
  M.slot<uint64_t>(routine::Phase) = Describing + Index;
  callHook(M, Hook::DescribePanic, Chain[Index].Value);
}

/// Goes on in the function whose deferred call recovered.
void resumeAfterRecovery(Machine &M) {
  Goroutine &G = *M.G;
  const DeferScope &Scope = *G.Scopes;
  for (; !G.Panics.empty() && G.Panics.back().Frame > Scope.Frame;
       G.Panics.pop_back())
    if (G.Panics.back().IsGoexit)
      return M.continueAt(G.Stack + G.Panics.back().Frame,
                          M.P.entry(M.P.Unwind));
  M.continueAt(G.Stack + Scope.Frame, Scope.Resume);
}

void callNextDeferred(Machine &M) {
  Goroutine &G = *M.G;
  const Panic &Current = G.Panics.back();
  if (Current.Recovered)
    return resumeAfterRecovery(M);
  while (G.Scopes && !G.Scopes->Calls)
    G.Scopes = G.Scopes->Outer;
  if (G.Scopes) {
    M.slot<uint64_t>(routine::Phase) = Deferring;
    M.slot<Closure *>(routine::Callee) = G.Scopes->Calls->Callee;
    G.Scopes->Calls = G.Scopes->Calls->Next;
  } else if (Current.IsGoexit) {
    M.end();
  } else if (!G.Dying) {
    describe(M, 0);
  } else if (!Current.Value.Type ||
             Current.Value.Type->Kind == TypeKind::String) {
    M.fatal("panic while printing panic value: " +
            showPanicValue(Current.Value));
  } else {
    M.fatal("panic while printing panic value: type " +
            Current.Value.Type->name());
  }
}

Interface recover(Machine &M, bool ForCaller) {
  if (M.G->Panics.empty())
    return {};
  Panic &Current = M.G->Panics.back();
  const char *Unwinder = M.G->Stack + Current.Frame;
  Frame F = M.G->Top;
  if (ForCaller && (!M.toCaller(F) || F.Base == Unwinder))
    return {};
  while (M.toCaller(F) && M.P.function(F.At).Wrapper) {
  }
  if (F.Base != Unwinder || Current.IsGoexit || Current.Recovered ||
      read<uint64_t>(Unwinder + routine::Phase) != Deferring)
    return {};
  Current.Recovered = true;
  return Current.Value;
}

} // namespace

void vm::addPanicNatives(NativeList &Add) {
  Add("panic", [](Machine &M, Interface Value) {
    if (Value.Type)
      M.raise({Value});
    else
      M.fault("", Hook::PanicNilError);
  });
  Add("Goexit", [](Machine &M) { M.raise({{}, {}, "", /*IsGoexit=*/true}); });
  Add("recover",
      [](Machine &M, bool ForCaller) { return recover(M, ForCaller); });

  Add("unwind.start", [](Machine &M) {
    std::memset(&M.slot<char>(routine::Phase), 0,
                routine::CalleeFrame - routine::Phase);
    const Panic &Current = M.G->Panics.back();
    if (Current.Maker)
      callHook(M, *Current.Maker, M.makeString(Current.Text));
    else
      callNextDeferred(M);
  });
  Add("unwind.resume", [](Machine &M) {
    uint64_t Done = M.slot<uint64_t>(routine::Phase);
    Interface Result = M.slot<Interface>(routine::CalleeFrame);
    if (Done == MakingValue)
      M.G->Panics.back().Value = Result;
    if (Done < Describing)
      return callNextDeferred(M);
    M.G->Panics[Done - Describing].Text = showPanicValue(Result);
    describe(M, Done - Describing + 1);
  });
}
