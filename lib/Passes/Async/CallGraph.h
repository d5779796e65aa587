//===- CallGraph.h - What each call of a program can reach ----------------===//
//
// The targets of an indirect call come from the flow of two kinds of value:
// functions, and the dynamic types of interfaces. Each variable, parameter and
// result that can hold one has a cell. The heap has a cell for each struct
// field, and for the elements of each type of slice, map, channel and pointer.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_PASSES_ASYNC_CALLGRAPH_H
#define GOSCRIPT_PASSES_ASYNC_CALLGRAPH_H

#include "FlowGraph.h"
#include "goscript/IR/Module.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace goscript::ir::async {

class Boundary;
struct Site;

/// Whether a value of this type is a function or has a dynamic type.
inline bool isTracked(const Type *T) {
  return T->is(TypeKind::Func) || T->is(TypeKind::Interface);
}

bool isError(const Type *T);

/// The members of a tuple, nothing for void, or else the type itself.
ArrayRef<const Type *> membersOf(const Type *const &T);

/// Whether this statement is `if goscript.MayWait() {...}`.
bool isWaitGuard(const Node *N);

/// A tracked parameter, or a tracked field of a parameter that is a struct.
struct Slot {
  static constexpr unsigned Whole = ~0U;
  unsigned Param = 0;
  unsigned Field = Whole;
  Cell Values = NoCell;
  /// The part that comes from indirect calls.
  Cell Entry = NoCell;
};

struct FunctionInfo {
  Function *F = nullptr;
  unsigned Id = 0;
  SmallVector<Slot, 0> Slots;
  SmallVector<Cell, 2> Results;   ///< One for each result.
  SmallVector<Site *, 2> Callers; ///< Direct calls.
  bool Entered = false;           ///< An indirect call or the host reaches it.
};

/// What an indirect call asks of a value: a method, or to be a function of
/// some type.
struct Demand {
  const Selector *Method = nullptr;
  uint64_t Shape = 0;

  uint64_t key() const { return Method ? uintptr_t(Method) : Shape; }
};

/// A call, or another operation that may suspend.
struct Site {
  enum class Timing : uint8_t { Now, Deferred, Spawned };

  Node *N = nullptr;
  unsigned Id = 0;
  Timing When = Timing::Now;
  /// It runs only if the lock that its function takes can be contended.
  bool Guarded = false;
  /// `//goscript:sync` keeps it from colouring its function.
  bool Cut = false;
  /// The function that waits for it, or that starts it as a goroutine.
  FunctionInfo *Frame = nullptr;
  Node *Scope = nullptr; ///< The `defer.scope` of a deferred call.

  FunctionInfo *Direct = nullptr;
  SmallVector<Cell, 0> Args; ///< One for each slot of Direct.

  Cell Callee = NoCell; ///< Of an indirect call.
  Demand Asks;
};

/// A type, field or global that is marked `//goscript:async`.
struct AsyncDeclaration {
  std::string Name;
  SourceLoc Loc;
  const Type *Ty = nullptr; ///< A function or an interface.
};

/// A function, a dynamic type or a foreign value.
struct FlowValue {
  FunctionInfo *Func = nullptr;
  const Type *Dynamic = nullptr;
  /// Any function or object that was made beyond this boundary.
  Boundary *Foreign = nullptr;
  /// Set if it is one that JavaScript supplies, and that may suspend.
  const AsyncDeclaration *Declared = nullptr;
};

/// The kinds of place on the heap, apart from fields.
enum class Store : uint8_t { Pointee, Element, Key, Entry, Message, Payload };

class CallGraph {
public:
  explicit CallGraph(Module &M);
  ~CallGraph();

  Module &M;
  FlowGraph Flow;
  std::deque<FunctionInfo> Functions;
  std::deque<Site> Sites;
  /// Intrinsics, hooks, panics and package unsafe.
  std::unique_ptr<Boundary> Reflection;
  /// JavaScript that uses the public API.
  std::unique_ptr<Boundary> Host;
  bool StartsGoroutines = false;

  FunctionInfo &info(Function *F);
  Site &addSite(Node *N, FunctionInfo &Frame);

  //--- Values ----------------------------------------------------------------

  const FlowValue &value(ValueId V) const { return Values[V]; }
  ValueId addValue(FlowValue V);
  /// A cell that holds just this function or dynamic type.
  Cell constant(Function *F);
  Cell constant(const Type *Dynamic);
  const MethodTable *table(const Type *T) const { return Tables.lookup(T); }
  /// The table of the pointer to T.
  const MethodTable *pointerTable(const Type *T) const {
    return PointerTables.lookup(T);
  }
  /// The function that runs when D is asked of V, if any.
  FunctionInfo *target(ValueId V, Demand D);
  /// A cell that holds what JavaScript may supply for a marked type.
  Cell declaredAsync(const Type *T);
  bool isDeclaredAsync(ValueId V, Demand D);
  /// The same number for types whose values convert to each other.
  uint64_t shape(const Type *T);

  //--- Cells -----------------------------------------------------------------

  /// A new cell for a place of this type.
  Cell cellFor(const Type *T);
  Cell global(const Global *G);
  Cell field(const Type *Struct, unsigned Index);
  /// The places of that kind that hold values of type T. Payload is the value
  /// of an interface whose dynamic type is a function type.
  Cell store(Store Kind, const Type *T);
  /// Those values of a cell that a place of type T can hold.
  Cell narrow(Cell C, const Type *T);
  void alias(Cell A, Cell B);

  /// Makes an indirect call with a cell for each argument, and returns a cell
  /// for each result.
  ArrayRef<Cell> dispatch(Cell Callee, Demand D, const Type *Sig,
                          ArrayRef<Cell> Args);
  /// Notes that something other than a direct call reaches the function.
  void enter(FunctionInfo &Callee);

  //--- Flow inside one call of a function ------------------------------------

  /// What is known of a cell that only one call of a function can write.
  struct Private {
    SmallVector<Cell, 2> Inputs;
    FunctionInfo *Owner = nullptr; ///< Set for a parameter's cell.
    unsigned SlotIndex = 0;
  };
  DenseMap<Cell, Private> Privates;

  /// A new private cell, unless all places of the type share one.
  Cell privateCellFor(const Type *T);
  void assign(Cell From, Cell To);
  /// Visits the parameters and the cells that are not private, from which a
  /// cell gets its values.
  void forEachOrigin(Cell C, function_ref<void(Cell, const Private *)> Visit);

private:
  /// The indirect calls that ask the same of the same cell.
  struct Dispatch {
    SmallVector<Cell, 4> Args, Results;
  };

  Cell declaredAsync(AsyncDeclaration Decl);
  /// The cell of a field or a global, which may have a directive.
  Cell marked(Cell C, CallMode Mode, function_ref<AsyncDeclaration()> Describe);
  void findCuts();
  bool canHold(const Type *T, ValueId V);
  void link(const Dispatch &Call, const Type *Sig, Demand D, ValueId V);

  std::vector<FlowValue> Values;
  /// Errors pass through most functions and their methods hardly ever suspend,
  /// so one cell stands for every place of that type.
  Cell Errors;

  DenseMap<const Function *, FunctionInfo *> Infos;
  DenseMap<const Type *, const MethodTable *> Tables, PointerTables;
  DenseMap<std::pair<const Type *, const Selector *>,
           const MethodTable::Entry *>
      Methods;
  DenseMap<const Type *, uint64_t> Shapes;
  DenseMap<const void *, Cell> Constants;
  DenseMap<const Global *, Cell> Globals;
  DenseMap<std::pair<uint64_t, unsigned>, Cell> Fields, Stores;
  DenseMap<std::pair<Cell, const Type *>, Cell> Narrowed;
  DenseMap<std::pair<Cell, uint64_t>, Dispatch *> DispatchIndex;
  std::deque<Dispatch> Dispatches;
  std::deque<AsyncDeclaration> AsyncDeclarations;
  DenseMap<const Type *, Cell> AsyncTypes;
  DenseMap<Cell, CallMode> Modes;
};

/// Adds the constraints and the sites of every function body.
void scanBodies(CallGraph &G);

/// Code that the analysis cannot read. Whatever it is given, it may give back
/// or call, and it may read and write each place that it can reach from there.
class Boundary {
public:
  struct Powers {
    bool CallsMethods = false;
    /// It learns the types in unexported fields.
    bool InspectsFields = false;
  };
  Boundary(CallGraph &G, Powers Can);

  /// Passes it a value.
  void take(Cell C, const Type *T);
  /// A value that comes from it.
  Cell give(const Type *T);
  /// Lets it read and write a place.
  void share(Cell Place, const Type *T);
  /// Lets it reach the places inside values of this type.
  void expose(const Type *T);
  /// Lets it call the function.
  void enter(FunctionInfo &Callee);
  /// Lets it read and write unexported fields.
  void breakEncapsulation();
  /// Lets it make function values and objects of its own.
  void allowForeignValues();
  /// Whether those can do more than forward to a method of the same type.
  bool WrapsAnything = false;

  const llvm::DenseSet<const Type *> &exposed() const { return Exposed; }
  /// The function values and methods that it was given.
  ArrayRef<FunctionInfo *> callable() const { return Callable.getArrayRef(); }
  /// The methods that it could give out as function values of this shape.
  ArrayRef<FunctionInfo *> methodsShaped(uint64_t Shape) const;

private:
  void receive(ValueId V);
  void exposeField(const Type *Struct, unsigned Index);

  CallGraph &G;
  Powers Can;
  Cell Held;
  bool Unrestricted = false, MakesValues = false;
  llvm::DenseSet<const Type *> Exposed;
  llvm::DenseSet<FunctionInfo *> Entered;
  llvm::SetVector<FunctionInfo *> Callable;
  DenseMap<uint64_t, SmallVector<FunctionInfo *, 2>> MethodsByShape;
  std::vector<std::pair<const Type *, unsigned>> UnexportedFields;
};

} // namespace goscript::ir::async

#endif // GOSCRIPT_PASSES_ASYNC_CALLGRAPH_H
