//===- Inspector.cpp - Goroutines, frames, channels and the heap ----------===//

#include "Inspection.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::vm;

Position vm::locate(const Program &P, const Instr *At) {
  if (!At)
    return {};
  SourceLoc Start = P.LineStarts.lookup(At - P.Code.data());
  return P.Sources.getPosition(Start ? Start : P.site(At).Loc);
}

view::StackEntry vm::stackEntry(const Program &P, const Instr *At) {
  return {P.function(At).Name, locate(P, At), P.function(At).Standard};
}

view::Activity vm::activityOf(const Goroutine &Of) {
  return Of.State == Goroutine::Running  ? view::Activity::Running
         : Of.State == Goroutine::Parked ? view::Activity::Blocked
                                         : view::Activity::Runnable;
}

const Goroutine *vm::findGoroutine(const Machine &M, uint64_t Id) {
  if (M.G && M.G->Id == Id)
    return M.G;
  auto It = llvm::find_if(M.Goroutines, [&](const Goroutine &Each) {
    return Each.Id == Id && Each.State != Goroutine::Ended;
  });
  return It == M.Goroutines.end() ? nullptr : &*It;
}

Frame vm::userFrame(const Machine &M, const Goroutine &Of) {
  Frame F = Of.Top;
  do
    if (M.isShown(F.At) && !M.P.function(F.At).Standard)
      return F;
  while (M.toCaller(F));
  return {};
}

namespace {

constexpr uint64_t MaxQueueShown = 100, MaxPointersShown = 32,
                   MaxNamesShown = 8;

class MachineInspector : public Inspector {
public:
  explicit MachineInspector(Machine &M) : M(M), P(M.P), Values(M) {}

  Listing<view::Goroutine> goroutines(Page Part) override {
    std::vector<const Goroutine *> Alive;
    for (const Goroutine &Each : M.Goroutines)
      if (Each.State != Goroutine::Ended)
        Alive.push_back(&Each);
    std::ranges::stable_sort(Alive, {}, &Goroutine::Id);
    Listing<view::Goroutine> List;
    for (const Goroutine *Each : Alive)
      if (Part.has(List.Total++))
        List.Items.push_back(describe(*Each));
    return List;
  }

  std::optional<Listing<view::Frame>> frames(uint64_t Id, Page Part) override {
    const Goroutine *Of = findGoroutine(M, Id);
    if (!Of)
      return std::nullopt;
    Listing<view::Frame> List;
    forEachFrame(*Of, [&](Frame F) {
      if (uint64_t Index = List.Total++; Part.has(Index))
        List.Items.push_back({stackEntry(P, F.At), Index,
                              uint64_t(F.At - P.entry(P.site(F.At).Func))});
    });
    return List;
  }

  std::optional<std::vector<view::Value>> variables(uint64_t Id,
                                                    uint64_t Index) override {
    std::optional<Frame> F = findFrame(Id, Index);
    if (!F)
      return std::nullopt;
    std::vector<view::Value> List;
    forEachVariable(*F,
                    [&](StringRef Name, const Layout &Type, const char *At) {
                      // An inner variable hides an outer one.
                      std::erase_if(List, [&](const view::Value &Outer) {
                        return Outer.Name == Name;
                      });
                      List.push_back(Values.read(Name, Type, At));
                    });
    return List;
  }

  std::optional<std::vector<view::Instruction>>
  instructions(uint64_t Id, uint64_t Index) override {
    std::optional<Frame> F = findFrame(Id, Index);
    if (!F)
      return std::nullopt;
    uint32_t Func = P.site(F->At).Func;
    std::vector<view::Instruction> List;
    for (std::string &Text : listFunction(P, Func))
      List.push_back(
          {std::move(Text), locate(P, P.entry(Func) + List.size()).Line});
    return List;
  }

  std::vector<view::Value> globals() override {
    std::vector<view::Value> List;
    forEachGlobal([&](StringRef Name, const Layout &Type, const char *At) {
      List.push_back(Values.read(Name, Type, At));
    });
    std::ranges::sort(List, {}, &view::Value::Name);
    return List;
  }

  std::optional<Listing<view::Value>> expand(uint64_t Ref, Page Part) override {
    return Values.expand(Ref, Part);
  }

  Listing<view::Channel> channels(Page Part) override {
    auto Names = channelNames();
    Listing<view::Channel> List;
    forEachBlock([&](Heap::Block Each, bool IsFree) {
      if (IsFree || Each.Kind != M.ChannelRecord->Id ||
          M.Memory.isGarbage(Each.Start))
        return;
      const auto *C = reinterpret_cast<Channel *>(Each.Start);
      if ((C->OfTimer && !C->Waiting[0].First && !Names.contains(C)) ||
          !Part.has(List.Total++))
        return;
      List.Items.push_back(describe(*C, Each));
      for (StringRef Name : Names.lookup(C))
        List.Items.back().Names.push_back(Name.str());
    });
    return List;
  }

  view::HeapMap heap(Page Part) override {
    llvm::DenseSet<const char *> Roots;
    M.forEachRoot(
        [&](const void *Root) { Roots.insert(M.Memory.find(Root).Start); });
    view::HeapMap Map = {M.Memory.size(), M.Memory.limit(), 0, {}};
    forEachBlock([&](Heap::Block Each, bool IsFree) {
      Map.Used += IsFree ? 0 : Each.Size;
      if (!Part.has(Map.Blocks.Total++))
        return;
      view::Block &Shown = Map.Blocks.Items.emplace_back();
      Shown.Offset = Each.Start - M.Memory.start();
      Shown.Size = Each.Size;
      if (IsFree)
        return;
      Shown.State = M.Memory.isGarbage(Each.Start) ? view::Block::Garbage
                                                   : view::Block::Live;
      Shown.Type = Values.typeOf(Each);
      Shown.IsRoot = Roots.contains(Each.Start);
      Shown.Pointers = targetsOf(Each);
    });
    return Map;
  }

  std::optional<view::Value> block(uint64_t Offset) override {
    if (Offset < M.Memory.size())
      if (Heap::Block Found = M.Memory.find(M.Memory.start() + Offset))
        return Values.read(Found);
    return std::nullopt;
  }

private:
  using VariableVisitor =
      function_ref<void(StringRef Name, const Layout &Type, const char *At)>;

  /// The top frame counts even if traces leave it out, when it is about to run.
  void forEachFrame(const Goroutine &Of,
                    function_ref<void(Frame)> Visit) const {
    Frame F = Of.Top;
    do
      if (M.isShown(F.At) ||
          (&Of == M.G && F.Base == Of.Top.Base && !M.ExitStatus))
        Visit(F);
    while (M.toCaller(F));
  }

  std::optional<Frame> findFrame(uint64_t Id, uint64_t Index) const {
    std::optional<Frame> Found;
    if (const Goroutine *Of = findGoroutine(M, Id))
      forEachFrame(*Of, [&, Count = uint64_t(0)](Frame F) mutable {
        if (Count++ == Index)
          Found = F;
      });
    return Found;
  }

  void forEachVariable(Frame F, VariableVisitor Visit) const {
    uint32_t At = F.At - P.Code.data();
    for (const NamedRegister &Var : P.function(F.At).Variables)
      if (const char *Home = F.Base + Var.Offset; Var.From <= At && At < Var.To)
        Visit(Var.Name, *Var.Type, Var.Boxed ? read<char *>(Home) : Home);
  }

  void forEachGlobal(VariableVisitor Visit) const {
    for (auto [Offset, Type, Decl] : P.Globals)
      if (Decl->Home && !Decl->Home->Pkg->Standard && Decl->Name != "_")
        Visit(Decl->Home->Pkg->Name == "main" ? Decl->Name : Decl->Symbol,
              *Type, M.staticData(Offset));
  }

  /// Meanwhile, `isGarbage` tells what a collection would free.
  void forEachBlock(function_ref<void(Heap::Block, bool IsFree)> Visit) {
    M.forEachRoot([&](const void *Root) { M.markFrom(Root); });
    M.Memory.forEachBlock(Visit);
    M.Memory.clearMarks();
  }

  std::vector<uint64_t> targetsOf(Heap::Block From) const {
    llvm::SmallSetVector<uint64_t, 4> Targets;
    P.Layouts[From.Kind]->forEachPointer(
        From.Start, From.Size, [&](const char *Pointer) {
          if (Targets.size() < MaxPointersShown)
            if (std::optional<uint64_t> Offset = Values.blockOf(Pointer))
              Targets.insert(*Offset);
        });
    return {Targets.begin(), Targets.end()};
  }

  DenseMap<const Channel *, SmallVector<StringRef, 2>> channelNames() const {
    DenseMap<const Channel *, SmallVector<StringRef, 2>> Names;
    auto Note = [&](StringRef Name, const Layout &Type, const char *At) {
      if (Type.Kind != TypeKind::Chan)
        return;
      SmallVector<StringRef, 2> &Known = Names[read<Channel *>(At)];
      if (Known.size() < MaxNamesShown && !llvm::is_contained(Known, Name))
        Known.push_back(Name);
    };
    forEachGlobal(Note);
    for (const Goroutine &Each : M.Goroutines)
      if (Each.State != Goroutine::Ended)
        forEachFrame(Each, [&](Frame F) { forEachVariable(F, Note); });
    return Names;
  }

  view::Goroutine describe(const Goroutine &Of) const {
    view::Goroutine Shown = {Of.Id,
                             activityOf(Of),
                             "",
                             "",
                             locate(P, userFrame(M, Of).At),
                             locate(P, Of.CreatedAt),
                             {}};
    if (Of.State == Goroutine::Parked)
      Shown.Reason = Of.Reason.ref();
    const Instr *First = read<Closure *>(Of.Stack + ClosureSlot)->Entry;
    Frame F = Of.Top;
    do
      if (M.isShown(F.At))
        First = F.At;
    while (M.toCaller(F));
    Shown.Function = P.function(First).Name;
    for (const Waiter &W : Of.Waiters)
      if (std::optional<uint64_t> Id = Values.blockOf(W.On))
        Shown.Channels.push_back(*Id);
    return Shown;
  }

  view::Channel describe(const Channel &C, Heap::Block Record) {
    view::Channel Shown = {uint64_t(Record.Start - M.Memory.start()),
                           Values.typeOf(Record),
                           {},
                           uint64_t(C.Capacity),
                           uint64_t(C.Length),
                           C.Closed,
                           {},
                           {},
                           {}};
    for (uint64_t I = 0; I < std::min(Shown.Length, MaxQueueShown); ++I)
      Shown.Buffer.push_back(
          Values.read("[" + llvm::utostr(I) + "]", *C.Elem, C.slot(I)));
    for (const Waiter *W = C.Waiting[0].First;
         W && Shown.Receivers.size() < MaxQueueShown; W = W->Next)
      Shown.Receivers.push_back(W->Owner->Id);
    for (const Waiter *W = C.Waiting[1].First;
         W && Shown.Senders.size() < MaxQueueShown; W = W->Next)
      Shown.Senders.push_back(
          {W->Owner->Id, Values.read("", *C.Elem, W->sent())});
    return Shown;
  }

  Machine &M;
  const Program &P;
  ValueReader Values;
};

} // namespace

std::unique_ptr<Inspector> vm::makeInspector(Machine &M) {
  return std::make_unique<MachineInspector>(M);
}
