//===- Report.cpp - Explains what made functions async --------------------===//

#include "Coloring.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/JSON.h"
#include <map>

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::async;

namespace {

struct RootKind {
  StringRef Key, Text;
  /// Boundaries are listed first.
  bool Boundary = false;
};

/// The roots of one kind in one function.
struct Root {
  RootKind Kind;
  std::string Name;
  SourceLoc Loc;
  std::vector<FactId> Facts;
  std::vector<unsigned> Reached;
  unsigned Alone = 0;
  std::map<StringRef, unsigned> ByPackage;
  std::vector<std::string> Chain; ///< Ends at the root.
};

/// The indirect calls of one method or function type that are awaited.
struct CallClass {
  unsigned Calls = 0;
  llvm::SetVector<const Function *> AsyncMembers, SyncMembers;
};

/// A call at which `//goscript:sync` stopped the colouring.
struct Cut {
  const Site *At;
  std::string Class;
};

class Report {
public:
  Report(Coloring &C, const SourceManager &Sources);

  void printText(raw_ostream &OS) const;
  void printJSON(raw_ostream &OS) const;

private:
  void findAwaited();
  void findRoots();
  void spread(Root &R);
  void findClasses();
  std::string position(SourceLoc Loc) const;

  Coloring &C;
  const SourceManager &Sources;
  unsigned NumFunctions = 0, NumAsync = 0, NumTwoForms = 0;
  /// By function: whether something uses its async form.
  std::vector<bool> Awaited;
  std::vector<Root> Roots;
  std::map<std::string, CallClass> Classes;
  std::vector<Cut> Cuts;
};

} // namespace

std::string async::displayName(const Function *F) {
  return F->Parent ? displayName(F->Parent) + ".func" : F->Symbol.str();
}

static RootKind kindOf(const Fact &F) {
  if (F.Says == Fact::Contended)
    return {"lock", "lock that may stay held"};
  if (F.Says == Fact::Declared || (F.Says == Fact::Async && F.Func->F->Body))
    return {"directive", "//goscript:async", true};
  if (F.Says == Fact::Async)
    return {"runtime", "wait in the runtime", true};
  if (F.At->N->is(Op::Loop))
    return {"poll", "polling loop"};
  if (F.At->N->is(Op::Select))
    return {"select", "select"};
  return {"channel", "channel operation"};
}

Report::Report(Coloring &C, const SourceManager &Sources)
    : C(C), Sources(Sources) {
  findAwaited();
  for (const FunctionInfo &F : C.Graph.Functions) {
    if (!F.F->Body)
      continue;
    ++NumFunctions;
    NumAsync += Awaited[F.Id];
    NumTwoForms += Awaited[F.Id] && F.F->is(TwoForms);
  }
  findRoots();
  findClasses();
}

void Report::findAwaited() {
  std::vector<SmallVector<FunctionInfo *, 2>> Callees(C.Graph.Functions.size());
  for (const Site &S : C.Graph.Sites)
    if (S.Direct && C.maySuspend(S))
      Callees[S.Frame->Id].push_back(S.Direct);

  Awaited.resize(Callees.size());
  SmallVector<const FunctionInfo *> Work;
  for (const FunctionInfo &F : C.Graph.Functions) {
    if (F.Entered && F.F->is(Async))
      Work.push_back(&F);
    else if (!C.proved(F, Fact::AsyncForm))
      llvm::append_range(Work, Callees[F.Id]); // It starts or cuts them.
  }
  while (!Work.empty()) {
    const FunctionInfo *F = Work.pop_back_val();
    if (Awaited[F->Id] || !C.proved(*F, Fact::AsyncForm))
      continue;
    Awaited[F->Id] = true;
    llvm::append_range(Work, Callees[F->Id]);
  }
}

void Report::findRoots() {
  llvm::MapVector<std::pair<const void *, StringRef>, Root> Groups;
  for (FactId Id : C.Roots) {
    const Fact &F = C.Facts[Id];
    const FunctionInfo *In = F.At ? F.At->Frame : F.Func;
    const AsyncDeclaration *Decl =
        F.Says == Fact::Declared ? C.Graph.value(F.Value).Declared : nullptr;
    if (!In && !Decl)
      continue;
    Root &R =
        Groups[{In ? static_cast<const void *>(In) : Decl, kindOf(F).Key}];
    if (R.Facts.empty()) {
      R.Kind = kindOf(F);
      R.Name = In ? displayName(In->F) : Decl->Name;
      R.Loc = F.At ? F.At->N->Loc : In ? In->F->Loc : Decl->Loc;
    }
    R.Facts.push_back(Id);
  }

  std::vector<unsigned> RootsReaching(C.Graph.Functions.size());
  for (auto &[Key, R] : Groups) {
    spread(R);
    for (unsigned Id : R.Reached)
      ++RootsReaching[Id];
    if (!R.Reached.empty())
      Roots.push_back(std::move(R));
  }
  for (Root &R : Roots)
    for (unsigned Id : R.Reached)
      R.Alone += RootsReaching[Id] == 1;
  llvm::stable_sort(Roots, [](const Root &A, const Root &B) {
    return std::pair(A.Kind.Boundary, A.Reached.size()) >
           std::pair(B.Kind.Boundary, B.Reached.size());
  });
}

void Report::spread(Root &R) {
  DenseMap<FactId, FactId> Reasons;
  std::vector<FactId> Queue;
  for (FactId Id : R.Facts)
    if (Reasons.try_emplace(Id, Fact::Root).second)
      Queue.push_back(Id);

  // The chain starts at main, or else at an export, or else farthest away.
  FactId Start = Fact::Root;
  unsigned BestRank = 0;
  for (size_t I = 0; I != Queue.size(); ++I) {
    const Fact &F = C.Facts[Queue[I]];
    for (FactId Next : F.Consequences)
      if (Reasons.try_emplace(Next, Queue[I]).second)
        Queue.push_back(Next);
    if (F.Says != Fact::AsyncForm || !F.Func->F->Body || !Awaited[F.Func->Id])
      continue;
    const Function *Func = F.Func->F;
    R.Reached.push_back(F.Func->Id);
    ++R.ByPackage[Func->Home->Pkg->Path];
    unsigned Rank = Func == C.Graph.M.Main ? 2 : Func->is(Exported);
    if (Rank > BestRank || BestRank == 0) {
      Start = Queue[I];
      BestRank = Rank;
    }
  }

  const FunctionInfo *Last = nullptr;
  for (FactId Id = Start; Id != Fact::Root; Id = Reasons[Id]) {
    const Fact &F = C.Facts[Id];
    if (F.Says == Fact::Contended)
      R.Chain.push_back("(a contended lock)");
    else if (F.Says == Fact::Declared)
      R.Chain.push_back(R.Name);
    else if (F.Func && F.Func != Last)
      R.Chain.push_back(displayName(F.Func->F));
    Last = F.Func ? F.Func : Last;
  }
}

static std::string classOf(const Site &S) {
  std::string Name = goString(S.N->op(0)->Ty);
  return S.Asks.Method ? Name + "." + S.Asks.Method->Name.str() : Name;
}

void Report::findClasses() {
  for (const Site &S : C.Graph.Sites) {
    if (S.Callee == NoCell || !C.maySuspend(S) ||
        S.When == Site::Timing::Spawned)
      continue;
    if (S.Cut) {
      Cuts.push_back({&S, classOf(S)});
      continue;
    }
    CallClass &Class = Classes[classOf(S)];
    ++Class.Calls;
    for (ValueId V : C.Graph.Flow.values(S.Callee))
      if (FunctionInfo *Target = C.Graph.target(V, S.Asks))
        (Target->F->is(Async) ? Class.AsyncMembers : Class.SyncMembers)
            .insert(Target->F);
  }
}

std::string Report::position(SourceLoc Loc) const {
  std::string Text;
  if (Position Pos = Sources.getPosition(Loc); Pos.isValid())
    llvm::raw_string_ostream(Text) << Pos;
  return Text;
}

void Report::printText(raw_ostream &OS) const {
  auto At = [&](SourceLoc Loc) {
    std::string Text = position(Loc);
    return Text.empty() ? Text : " at " + Text;
  };
  OS << NumAsync << " of " << NumFunctions << " functions are async, and "
     << NumTwoForms << " of those also have a sync form.\n";
  for (const Root &R : Roots) {
    OS << '\n' << R.Name << ": " << R.Kind.Text << At(R.Loc);
    OS << "\n  functions: " << R.Reached.size() << " (" << R.Alone
       << " for no other reason)\n  packages: ";
    llvm::ListSeparator Comma;
    for (auto [Path, Count] : R.ByPackage)
      OS << Comma << Path << ' ' << Count;
    OS << "\n  chain: " << llvm::join(R.Chain, " -> ") << '\n';
  }

  if (!Classes.empty())
    OS << "\nIndirect calls that are awaited:\n";
  for (const auto &[Name, Class] : Classes) {
    OS << "  " << Name << ": calls " << Class.Calls << ", sync targets "
       << Class.SyncMembers.size() << ", async targets "
       << Class.AsyncMembers.size() << '\n';
    for (const Function *Member : Class.AsyncMembers)
      OS << "    " << displayName(Member) << At(Member->Loc) << '\n';
  }

  if (!Cuts.empty())
    OS << "\nCalls that //goscript:sync keeps sync:\n";
  for (const Cut &Call : Cuts)
    OS << "  " << Call.Class << " in " << displayName(Call.At->Frame->F)
       << At(Call.At->N->Loc) << '\n';
}

void Report::printJSON(raw_ostream &OS) const {
  using llvm::json::Array, llvm::json::Object;
  auto Text = [](StringRef S) {
    return llvm::json::isUTF8(S) ? S.str() : llvm::json::fixUTF8(S);
  };
  Array RootList, ClassList, CutList;
  for (const Root &R : Roots) {
    Object Packages;
    for (auto [Path, Count] : R.ByPackage)
      Packages[Text(Path)] = Count;
    RootList.push_back(
        Object{{"kind", R.Kind.Key},
               {"name", Text(R.Name)},
               {"position", Text(position(R.Loc))},
               {"functions", R.Reached.size()},
               {"exclusive", R.Alone},
               {"packages", std::move(Packages)},
               {"chain", Array(llvm::map_range(R.Chain, Text))}});
  }
  for (const auto &[Name, Class] : Classes) {
    Array Members;
    for (const Function *Member : Class.AsyncMembers)
      Members.push_back(Text(displayName(Member)));
    ClassList.push_back(Object{{"name", Text(Name)},
                               {"calls", Class.Calls},
                               {"syncTargets", Class.SyncMembers.size()},
                               {"asyncTargets", std::move(Members)}});
  }
  for (const Cut &Call : Cuts)
    CutList.push_back(Object{{"function", Text(displayName(Call.At->Frame->F))},
                             {"position", Text(position(Call.At->N->Loc))},
                             {"call", Text(Call.Class)}});
  llvm::json::OStream(OS, 2).value(Object{{"functions", NumFunctions},
                                          {"async", NumAsync},
                                          {"twoForms", NumTwoForms},
                                          {"roots", std::move(RootList)},
                                          {"classes", std::move(ClassList)},
                                          {"cuts", std::move(CutList)}});
  OS << '\n';
}

void async::printReport(Coloring &C, PassContext &Context) {
  Report R(C, Context.Diags.getSourceManager());
  if (Context.Options.ReportAsync == ReportFormat::JSON)
    R.printJSON(*Context.Options.Log);
  else
    R.printText(*Context.Options.Log);
}
