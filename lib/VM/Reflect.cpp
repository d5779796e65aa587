//===- Reflect.cpp - Intrinsics for values and calls of any type ----------===//

#include "Natives.h"

using namespace goscript;
using namespace goscript::vm;

namespace {

using Type = const Layout *;

struct MadeFunc {
  Closure Code;
  Type Signature;
  Closure *Steps[3]; ///< Pack, body and unpack.
};

struct BoundMethod {
  Closure Code;
  Type Receiver;
  const ir::Selector *Sel;
  Raw Value;
  /// Where the receiver is: in Value, where that points, or in the call.
  enum ReceiverSource : int64_t { Itself, Pointee, FirstArgument } Source;
};

/// A struct or an array is borrowed.
Raw load(Machine &M, Type T, char *From) {
  return T->Ty->isAggregate() ? From : M.toRaw(*T, From);
}

/// Turns values in consecutive registers into a []Raw.
Slice toRaws(Machine &M, ArrayRef<const ir::Type *> Types, const char *First) {
  const char *At = First;
  for (const ir::Type *Ty : Types)
    M.pin(*M.P.Layouts.of(Ty), std::exchange(At, At + registerSize(Ty)));
  Slice List = newSlice(M, *M.P.Layouts.Pointer, Types.size());
  for (auto [Ty, Item] : llvm::zip_equal(Types, List.as<Raw>()))
    Item = M.toRaw(*M.P.Layouts.of(Ty),
                   std::exchange(First, First + registerSize(Ty)));
  return List;
}

void fromRaws(Machine &M, ArrayRef<const ir::Type *> Types, Slice List,
              char *To) {
  for (auto [Ty, Item] : llvm::zip_equal(Types, List.as<Raw>())) {
    Type T = M.P.Layouts.of(Ty);
    T->load(std::exchange(To, To + T->registerSize()), T->bytesOf(Item));
  }
}

uint64_t parameterBytes(const ir::Type *Signature) {
  uint64_t Bytes = 0;
  for (const ir::Type *Param : Signature->Members)
    Bytes += registerSize(Param);
  return Bytes;
}

/// Sets up a routine's registers. Its callee's results must fit as well.
void startRoutine(Machine &M, const void *State, Closure *Callee,
                  uint64_t Bytes) {
  M.reserveStack(routine::CalleeFrame + FirstParam + Bytes);
  std::memset(&M.slot<char>(routine::Phase), 0,
              routine::Callee - routine::Phase);
  M.slot<const void *>(routine::State) = State;
  M.slot<Closure *>(routine::Callee) = Callee;
  M.Interrupted = true;
}

const Instr *methodEntry(Machine &M, Type T, const ir::Selector *Sel) {
  for (auto [Has, Func] : T->Methods->Entries)
    if (Has == Sel && Func)
      return M.P.entry(M.P.FunctionIds.lookup(Func));
  M.fatal("method " + Sel->Name + " of " + T->name() +
          " is not in the program");
}

/// Makes the top frame a method's. Its arguments lie \p Skipped bytes after the
/// first parameter, and the receiver lies outside the stack.
void enterMethod(Machine &M, Type T, const ir::Selector *Sel,
                 const char *Receiver, uint64_t Skipped) {
  while (T->Kind == TypeKind::Interface || !T->Promoted.empty()) {
    if (T->Kind == TypeKind::Interface) {
      const auto &Held = *reinterpret_cast<const Interface *>(Receiver);
      if (!(T = Held.Type))
        return M.faultOnNil();
      Receiver = T->bytesOf(Held.Data);
      continue;
    }
    const FieldLayout *Embedded =
        llvm::find_if(T->Promoted, [&](const auto &Method) {
          return Method.first == Sel;
        })->second;
    T = Embedded->Type;
    Receiver += Embedded->Offset;
  }
  uint64_t Arguments = parameterBytes(Sel->Sig);
  M.reserveStack(FirstParam + T->registerSize() + Arguments);
  char *First = &M.slot<char>(FirstParam);
  moveBytes(First + T->registerSize(), First + Skipped, Arguments);
  T->load(First, Receiver);
  M.continueAt(M.G->Top.Base, methodEntry(M, T, Sel));
}

void callBoundMethod(Machine &M) {
  const BoundMethod &Bound = *M.slot<BoundMethod *>(ClosureSlot);
  Type T = Bound.Receiver;
  if (Bound.Source != BoundMethod::FirstArgument)
    return enterMethod(M, T, Bound.Sel,
                       Bound.Source == BoundMethod::Pointee
                           ? Bound.Value
                           : T->bytesOf(Bound.Value),
                       0);
  std::vector<char> Receiver(&M.slot<char>(FirstParam),
                             &M.slot<char>(FirstParam) + T->Size);
  enterMethod(M, T, Bound.Sel, Receiver.data(), T->registerSize());
}

/// Stands for each method of a struct that reflect made, in an interface.
void callPromotedMethod(Machine &M) {
  const Instr &Call = M.slot<const Instr *>(0)[-1];
  enterMethod(M, M.slot<Type>(ClosureSlot), M.P.Selectors[Call.C],
              M.slot<Raw>(FirstParam), sizeof(Raw));
}

Closure *bindMethod(Machine &M, Type T, int64_t Index, Raw Value,
                    BoundMethod::ReceiverSource Source) {
  auto *Bound = M.allocate<BoundMethod>(M.FuncRecord);
  *Bound = {{M.P.entry(M.P.BoundMethod)}, T, T->method(Index), Value, Source};
  return &Bound->Code;
}

void addCallNatives(NativeList &Add) {
  Add("call.func.start", [](Machine &M, Closure *Callee, Slice Arguments,
                            int64_t, Type Signature) {
    const ir::Type *Sig = Signature->Ty;
    startRoutine(M, Signature, Callee,
                 std::max(parameterBytes(Sig), registerSize(Sig->Result)));
    fromRaws(M, Sig->Members, Arguments,
             &M.slot<char>(routine::CalleeFrame + FirstParam));
  });
  Add("call.func.resume", [](Machine &M) {
    Slice Results = toRaws(M, resultsOf(M.slot<Type>(routine::State)->Ty),
                           &M.slot<char>(routine::CalleeFrame));
    write(M.popFrame(), Results);
  });

  Add("MakeFunc", [](Machine &M, int64_t, Closure *Pack, Closure *Body,
                     Closure *Unpack, Type Signature) {
    auto *Made = M.allocate<MadeFunc>(M.FuncRecord);
    *Made = {{M.P.entry(M.P.MadeFunc)}, Signature, {Pack, Body, Unpack}};
    return Made;
  });
  Add("made.func.start", [](Machine &M, Rest Arguments) {
    auto *Made = M.slot<MadeFunc *>(ClosureSlot);
    M.pin(*M.P.Layouts.Pointer, &M.slot<char>(ClosureSlot));
    Slice List = toRaws(M, Made->Signature->Ty->Members, Arguments.Data);
    startRoutine(M, Made, Made->Steps[0], sizeof(Slice));
    M.slot<Slice>(routine::CalleeFrame + FirstParam) = List;
  });
  // Each step takes the slice that the one before it returned.
  Add("made.func.resume", [](Machine &M) {
    auto *Made = M.slot<MadeFunc *>(routine::State);
    Slice List = M.slot<Slice>(routine::CalleeFrame);
    uint64_t Step = ++M.slot<uint64_t>(routine::Phase);
    if (Step == std::size(Made->Steps))
      return fromRaws(M, resultsOf(Made->Signature->Ty), List, M.popFrame());
    M.slot<Closure *>(routine::Callee) = Made->Steps[Step];
    M.slot<Slice>(routine::CalleeFrame + FirstParam) = List;
  });

  Add("MethodFunc", [](Machine &M, Type T, int64_t Index) {
    if (!T->Promoted.empty())
      return bindMethod(M, T, Index, nullptr, BoundMethod::FirstArgument);
    auto *Func = M.allocate<Closure>(M.P.Layouts.Word);
    Func->Entry = methodEntry(M, T, T->method(Index));
    return Func;
  });
  Add("BindMethod", [](Machine &M, Type T, int64_t Index, Raw Receiver,
                       bool Indirect) {
    return bindMethod(M, T, Index, Receiver,
                      Indirect ? BoundMethod::Pointee : BoundMethod::Itself);
  });
  Add("bound.method", [](Machine &M) { callBoundMethod(M); });
  Add("promoted.method", [](Machine &M) { callPromotedMethod(M); });
}

} // namespace

void vm::addReflectNatives(NativeList &Add) {
  addCallNatives(Add);
  Add("to.raw",
      [](Machine &M, Rest Value) { return M.toRaw(M.subject(), Value.Data); });
  Add("from.raw", [](Machine &M, Raw Value) {
    return read<Interface>(M.subject().bytesOf(Value));
  });
  for (const char *Name : {"ValueOf", "PeekValue"})
    Add(Name, [](Machine &, Interface Value) { return Value.Data; });
  Add("Box", [](Machine &, Type T, Raw Value) { return Interface{T, Value}; });
  Add("ZeroValue", [](Machine &M, Type T) { return M.zeroRaw(*T); });
  Add("CopyValue", [](Machine &M, Raw Value, Type T) {
    return T->Ty->isAggregate() ? M.toRaw(*T, Value) : Value;
  });
  Add("ValueEqual", [](Machine &M, Raw A, Raw B, Type T) {
    return equal(M, *T, T->bytesOf(A), T->bytesOf(B));
  });
  Add("Hash", [](Machine &M, Rest Value) {
    const Layout &Any = *M.P.Layouts.of(M.P.M.Types.interfaceOf({}));
    return uint32_t(hash(M, Any, Value.Data));
  });
  Add("NewPointer", [](Machine &M, Raw Value, Type T) {
    char *Variable = M.allocate(*T);
    moveBytes(Variable, T->bytesOf(Value), T->Size);
    return Variable;
  });
  Add("Load",
      [](Machine &M, char *Pointer, Type T) { return load(M, T, Pointer); });
  Add("Store", [](Machine &, char *Pointer, Raw Value, Type T) {
    moveBytes(Pointer, T->bytesOf(Value), T->Size);
  });
  Add("FieldValue", [](Machine &M, Raw Struct, const FieldLayout *F) {
    return load(M, F->Type, Struct + F->Offset);
  });
  Add("FieldPointer", [](Machine &, char *Struct, const FieldLayout *F) {
    return Struct + F->Offset;
  });
  Add("ArrayValue", [](Machine &M, Raw Array, int64_t I, Type Elem) {
    return load(M, Elem, Array + I * Elem->Size);
  });
  Add("ArrayPointer", [](Machine &, char *Array, int64_t I, Type Elem) {
    return Array + I * Elem->Size;
  });
  Add("IndexPointer", [](Machine &, Slice *S, int64_t I, Type Elem) {
    return S->Data + I * Elem->Size;
  });
  Add("SliceAddress", [](Machine &, Slice *S) { return S->Data; });
  for (StringRef Name : {"ObjectAddress", "UnsafeFrom", "UnsafeTo"})
    Add(Name, [](Machine &, char *Pointer) { return Pointer; });
}
