//===- SemaFlow.cpp - Labels, jumps and terminating statements ------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;
using ast::Stmt;
using StmtList = ArrayRef<Stmt *>;

/// Calls \p Visit on each block directly inside \p S.
static void forEachBlock(const Stmt *S,
                         function_ref<void(const Stmt *, StmtList)> Visit) {
  auto VisitCases = [&](auto Cases) {
    for (auto *Case : Cases)
      Visit(Case, Case->Body);
  };
  if (auto *Block = dyn_cast<ast::BlockStmt>(S)) {
    Visit(Block, Block->List);
  } else if (auto *If = dyn_cast<ast::IfStmt>(S)) {
    forEachBlock(If->Body, Visit);
    if (If->Else)
      forEachBlock(If->Else, Visit);
  } else if (auto *For = dyn_cast<ast::ForStmt>(S)) {
    forEachBlock(For->Body, Visit);
  } else if (auto *Range = dyn_cast<ast::RangeStmt>(S)) {
    forEachBlock(Range->Body, Visit);
  } else if (auto *Switch = dyn_cast<ast::SwitchStmt>(S)) {
    VisitCases(Switch->Cases);
  } else if (auto *TypeSwitch = dyn_cast<ast::TypeSwitchStmt>(S)) {
    VisitCases(TypeSwitch->Cases);
  } else if (auto *Select = dyn_cast<ast::SelectStmt>(S)) {
    VisitCases(Select->Cases);
  }
}

static bool isLoop(const Stmt *S) {
  return isa<ast::ForStmt, ast::RangeStmt>(S);
}

static bool isBreakable(const Stmt *S) {
  return isLoop(S) ||
         isa<ast::SwitchStmt, ast::TypeSwitchStmt, ast::SelectStmt>(S);
}

static const Stmt *skipLabels(const Stmt *S) {
  while (auto *Labeled = dyn_cast<ast::LabeledStmt>(S))
    S = Labeled->Body;
  return S;
}

//===----------------------------------------------------------------------===//
// Labels
//===----------------------------------------------------------------------===//

namespace goscript::sema {

/// Resolves the labels of one function body.
class LabelChecker {
public:
  explicit LabelChecker(Checker &C) : C(C) {}

  void run(ast::BlockStmt *Body);

private:
  struct Target {
    Label *Obj;
    /// The block or clause that holds the label.
    const Stmt *Block;
    /// The last variable that this block declares before the label, or null.
    const ast::Ident *LastVar;
  };

  void collect(const Stmt *Block, StmtList List);
  void resolve(ast::BranchStmt *Branch);

  Checker &C;
  DenseMap<StringRef, Target> Targets;
  SmallVector<ast::BranchStmt *> Branches;
};

} // namespace goscript::sema

/// The first variable that \p S declares, or null.
static const ast::Ident *getDeclaredVar(const Stmt *S) {
  if (auto *Assign = dyn_cast<ast::AssignStmt>(S))
    return Assign->Op == Tok::Define ? dyn_cast<ast::Ident>(Assign->Lhs[0])
                                     : nullptr;
  auto *Decl = dyn_cast<ast::DeclStmt>(S);
  if (!Decl || Decl->Decl->Keyword != Tok::Var || Decl->Decl->Specs.empty())
    return nullptr;
  return cast<ast::ValueSpec>(Decl->Decl->Specs[0])->Names[0];
}

static bool encloses(const Stmt *Outer, const Stmt *Inner) {
  return Outer->Loc <= Inner->Loc && Inner->Loc < Outer->End;
}

void LabelChecker::collect(const Stmt *Block, StmtList List) {
  const ast::Ident *LastVar = nullptr;
  for (Stmt *S : List) {
    for (ast::LabeledStmt *Labeled; (Labeled = dyn_cast<ast::LabeledStmt>(S));
         S = Labeled->Body) {
      auto *Obj = C.create<Label>(Labeled->Label);
      Obj->Stmt = Labeled;
      if (Obj->isBlank())
        continue;
      auto [It, IsNew] =
          Targets.try_emplace(Obj->Name, Target{Obj, Block, LastVar});
      if (!IsNew)
        C.reportRedeclared(Obj, It->second.Obj);
    }
    if (const ast::Ident *Name = getDeclaredVar(S))
      LastVar = Name;
    if (auto *Branch = dyn_cast<ast::BranchStmt>(S); Branch && Branch->Label)
      Branches.push_back(Branch);
    forEachBlock(S, [&](const Stmt *B, StmtList Body) { collect(B, Body); });
  }
}

void LabelChecker::resolve(ast::BranchStmt *Branch) {
  ast::Ident *Name = Branch->Label;
  auto It = Targets.find(Name->Name);
  if (It == Targets.end()) {
    C.report(Name, diag::err_undeclared_label) << Name->Name;
    return;
  }
  auto [Obj, Block, LastVar] = It->second;
  Name->Obj = Obj;

  Obj->IsUsed = true;

  if (Branch->Op != Tok::Goto) {
    const Stmt *Body = Obj->Stmt->Body;
    bool IsBreak = Branch->Op == Tok::Break;
    if (!encloses(Body, Branch) || !(IsBreak ? isBreakable : isLoop)(Body)) {
      C.report(Name, diag::err_branch_label) << Name->Name << IsBreak;
      C.noteDeclaration(Obj);
    }
    return;
  }
  Obj->IsGotoTarget = true;
  if (!encloses(Block, Branch)) {
    C.report(Name, diag::err_goto_into_block) << Name->Name;
    C.noteDeclaration(Obj);
  } else if (LastVar && Branch->Loc < LastVar->Loc) {
    C.report(Name, diag::err_goto_over_variable) << Name->Name << LastVar->Name;
    C.report(LastVar, diag::note_declared_here) << LastVar->Name;
  }
}

void LabelChecker::run(ast::BlockStmt *Body) {
  collect(Body, Body->List);
  for (ast::BranchStmt *Branch : Branches)
    resolve(Branch);
  for (auto &[Name, T] : Targets)
    if (!T.Obj->IsUsed)
      C.report(T.Obj->Loc, diag::err_unused_label) << Name;
}

void Checker::checkLabels(ast::BlockStmt *Body) {
  LabelChecker(*this).run(Body);
}

//===----------------------------------------------------------------------===//
// Terminating statements
//===----------------------------------------------------------------------===//

/// True if a `break` inside \p S leaves \p Target. One with no label does so
/// only if \p IsNearest.
static bool hasBreak(const Stmt *S, const Stmt *Target, bool IsNearest) {
  S = skipLabels(S);
  if (auto *Branch = dyn_cast<ast::BranchStmt>(S)) {
    if (Branch->Op != Tok::Break || !Branch->Label)
      return Branch->Op == Tok::Break && IsNearest;
    auto *Obj = cast_or_null<Label>(Branch->Label->Obj);
    return Obj && Obj->Stmt->Body == Target;
  }
  IsNearest &= S == Target || !isBreakable(S);
  bool Found = false;
  forEachBlock(S, [&](const Stmt *, StmtList List) {
    Found = Found || any_of(List, [&](const Stmt *Inner) {
              return hasBreak(Inner, Target, IsNearest);
            });
  });
  return Found;
}

bool sema::isTerminating(const Stmt *S) {
  S = skipLabels(S);
  if (isa<ast::ReturnStmt>(S))
    return true;
  if (auto *Branch = dyn_cast<ast::BranchStmt>(S))
    return Branch->Op == Tok::Goto || Branch->Op == Tok::Fallthrough;
  if (auto *Plain = dyn_cast<ast::ExprStmt>(S)) {
    auto *Call = dyn_cast<ast::CallExpr>(unparen(Plain->X));
    const Builtin *Fn = Call ? getCalledBuiltin(Call) : nullptr;
    return Fn && Fn->ID == BuiltinID::Panic;
  }
  if (auto *If = dyn_cast<ast::IfStmt>(S))
    return If->Else && isTerminating(If->Body) && isTerminating(If->Else);
  if (auto *For = dyn_cast<ast::ForStmt>(S))
    return !For->Cond && !hasBreak(S, S, true);
  if (isa<ast::RangeStmt>(S))
    return false;

  // What is left runs one of its blocks, if it is sure to run any.
  bool RunsOne = isa<ast::BlockStmt, ast::SelectStmt>(S), AllTerminate = true;
  forEachBlock(S, [&](const Stmt *Block, StmtList List) {
    auto *Case = dyn_cast<ast::CaseClause>(Block);
    RunsOne |= Case && Case->isDefault();
    AllTerminate = AllTerminate && !List.empty() && isTerminating(List.back());
  });
  return RunsOne && AllTerminate && !(isBreakable(S) && hasBreak(S, S, true));
}
