//===- Checker.h - The state and parts of the type checker ----------------===//
//
// Names are collected first. A declaration is then resolved when something
// refers to it, and a defined type's underlying type or a constraint only when
// something looks inside it, so only a true dependency makes a cycle. Checks
// that would look inside a type too early wait in a queue.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_SEMA_CHECKER_H
#define GOSCRIPT_LIB_SEMA_CHECKER_H

#include "Scope.h"
#include "TypeSet.h"
#include "goscript/Basic/DiagnosticsSema.h"
#include "goscript/Sema/Sema.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <deque>
#include <functional>
#include <map>

namespace goscript::sema {

using ast::Expr;
using ast::Tok;
using ExprList = ArrayRef<Expr *>;

/// What is known about an expression. An invalid one has been reported, and
/// silences the errors that would follow from it.
struct Operand {
  Mode Kind = Mode::Invalid;
  Expr *E = nullptr;
  const Type *Ty = nullptr;
  const Constant *Val = nullptr;
  /// A builtin, or a generic function or type that lacks type arguments.
  Object *Obj = nullptr;
  /// The type arguments that such a function has so far.
  TypeList TypeArgs = {};

  explicit operator bool() const { return Kind != Mode::Invalid; }
  bool isConstant() const { return Kind == Mode::Constant; }
  bool isNil() const { return Kind == Mode::Nil; }
  bool isType() const { return Kind == Mode::Type; }
  bool isGeneric() const { return *this && Obj && Kind != Mode::Builtin; }
  SourceLoc getLoc() const { return E->Loc; }
  /// Returns false, for the caller to pass on.
  bool invalidate() {
    Kind = Mode::Invalid;
    return false;
  }
  /// Makes it a plain value of the same type.
  void makeValue() {
    Kind = Mode::Value;
    Val = nullptr;
  }
};

using OperandList = SmallVector<Operand, 4>;

/// Where a value is assigned; in the order of err_cannot_assign_value.
enum class Use {
  Assignment,
  Variable,
  Constant,
  Argument,
  Return,
  Send,
  Element,
  MapKey,
  Range,
  Switch,
};

/// Whether an untyped value or a constant can take a type.
enum class Fit { Yes, WrongKind, Overflows, Truncated };

/// Gathers a diagnostic's arguments, and reports it when destroyed unless one
/// of them shows that it follows from an earlier error.
class Report {
public:
  Report(Checker &C, SourceLoc Loc, diag::ID Id) : C(C), Loc(Loc), Id(Id) {}
  Report(const Report &) = delete;
  ~Report();

  Report &operator<<(const Type *T);
  /// Prints as `'x' of type 'int'`.
  Report &operator<<(const Operand &X);
  Report &operator<<(const Expr *E);
  Report &operator<<(const Constant *Value);
  Report &operator<<(StringRef Text);
  Report &operator<<(Tok Op) { return *this << ast::getSpelling(Op); }
  Report &operator<<(Use U) { return *this << int64_t(U); }
  Report &operator<<(int64_t Number);

private:
  Checker &C;
  SourceLoc Loc;
  diag::ID Id;
  SmallVector<std::string, 4> Args;
  bool IsFollowOn = false;
};

/// The place that is being checked.
struct Environment {
  FileScope *File = nullptr;
  Scope *Names = nullptr;
  /// The top-level declaration that references are recorded for.
  Object *Decl = nullptr;
  /// The innermost function whose body is being checked.
  Func *Fn = nullptr;
  std::optional<unsigned> Iota = std::nullopt;
  /// If valid, errors are reported here: the constant that repeats an
  /// expression.
  SourceLoc ErrorLoc = {};
  /// A call or receive was seen, so `len` of the expression is not constant.
  bool HasCallOrReceive = false;
};

/// Which branch statements a statement list may hold.
struct BranchContext {
  enum FallthroughKind { Misplaced, InLastCase, InTypeSwitch, Allowed };

  bool CanBreak = false, CanContinue = false;
  FallthroughKind Fallthrough = Misplaced;
};

/// A type parameter is instantiated with a type that mentions another.
struct InstanceEdge {
  const Type *From, *To;
  /// The argument, or null if it is From itself.
  const Type *LargerArg;
  SourceLoc Loc;
};

class Checker final : public LazyResolver {
public:
  explicit Checker(DiagnosticEngine &Diags);

  DiagnosticEngine &Diags;
  TypeContext Types;
  std::vector<Package *> Packages;
  Package Unsafe;

  // The entry points, as in Sema.
  Package *addPackage(const PackageInput &Input);
  void checkAll(Package *Pkg);
  void resolve(Object *Obj);
  void checkInit(Var *Global);
  void checkBody(Func *Fn);
  std::vector<const Initializer *> getInitOrder(Package *Pkg,
                                                ArrayRef<Var *> Globals);
  Fit convertConstant(const Constant *&Value, const Type *To);

  const Type *resolveUnderlying(const NamedType *Origin) override;
  const Type *resolveConstraint(const TypeParam *Param) override;
  void resolveMethod(Func *Method) override { resolve(Method); }

private:
  friend class Report;
  friend class BuiltinChecker;
  friend class Inference;
  friend class LabelChecker;
  friend class PackageCollector;

  /// Moves to another place until destroyed. The outermost runs the queue.
  class Enter {
  public:
    Enter(Checker &C, const Environment &New);
    /// Moves to the declaration of \p Obj.
    Enter(Checker &C, Object *Obj);
    ~Enter();

  private:
    Checker &C;
    Environment Saved;
  };

  /// A block that is open until destroyed.
  struct BlockScope : Scope {
    explicit BlockScope(Checker &C)
        : C(C), Outer(std::exchange(C.Env.Names, this)) {
      Parent = Outer && Outer->Names.empty() ? Outer->Parent : Outer;
    }
    /// Passes over a parent whose names are all declared here too. With the
    /// skipping of empty blocks, that keeps lookup fast in an `else if` chain.
    void skipHiddenParent() {
      if (Parent && Parent->Names.size() <= Names.size() &&
          llvm::all_of(Parent->Names, [&](const auto &Entry) {
            return Names.contains(Entry.first);
          }))
        Parent = Parent->Parent;
    }
    ~BlockScope() { C.Env.Names = Outer; }
    Checker &C;
    Scope *Outer;
  };

  //===--- Sema.cpp -------------------------------------------------------===//

  void createUniverse();
  Report report(SourceLoc Loc, diag::ID Id) { return {*this, Loc, Id}; }
  Report report(const ast::Node *N, diag::ID Id) { return {*this, N->Loc, Id}; }
  Report report(const Operand &X, diag::ID Id) { return report(X.E, Id); }
  void noteDeclaration(const Object *Obj);
  /// Reports \p Feature unless the file's language version has it.
  bool requireVersion(SourceLoc Loc, unsigned Version, StringRef Feature);
  /// The standard library is trusted, until it is checked whole.
  bool isStrict() const { return StrictPackages.contains(Env.File->Pkg); }
  /// Queues work that must not use the names of a block.
  void later(std::function<void()> Work);
  /// Queues a check that only finds errors.
  template <typename Fn> void verifyLater(Fn &&Check) {
    if (isStrict())
      later(std::forward<Fn>(Check));
  }
  void runQueue();
  const Constant *save(Constant Value) {
    return new (Constants.Allocate()) Constant(std::move(Value));
  }
  const Constant *makeBool(bool V) const { return Booleans[V]; }
  const Constant *makeInt(int64_t V) { return save(Constant::makeInt(V)); }
  const Type *basic(TypeKind Kind) const { return Types.getBasic(Kind); }

  template <typename T> T *create(StringRef Name, SourceLoc Loc) {
    T *Obj;
    if constexpr (std::is_same_v<T, TypeName>)
      Obj = new (TypeNames.Allocate()) T;
    else
      Obj = new (Arena) T;
    Obj->Name = Name;
    Obj->Loc = Loc;
    Obj->Owner = Env.Fn;
    if (Env.File) {
      Obj->Pkg = Env.File->Pkg;
      Obj->File = Env.File->Syntax;
    }
    return Obj;
  }
  /// Makes the object that \p Name defines.
  template <typename T> T *create(ast::Ident *Name) {
    T *Obj = create<T>(Name->Name, Name->Loc);
    Name->Obj = Obj;
    return Obj;
  }
  /// Gives \p Obj a record that places it here.
  DeclInfo &createInfo(Object *Obj);

  //===--- SemaName.cpp ---------------------------------------------------===//

  Object *lookup(StringRef Name);
  /// Adds \p Obj to the innermost scope.
  void declare(Object *Obj);
  void reportRedeclared(const Object *New, const Object *Old);
  void reportUndeclared(ast::Ident *Name);
  void recordUse(Object *Obj);
  MemberName getMemberName(StringRef Name) const {
    return MemberName::get(Name, Env.File->Pkg);
  }
  Operand checkIdent(ast::Ident *Name);
  Operand useObject(Object *Obj, ast::Ident *Name);
  Operand checkSelector(ast::SelectorExpr *E);
  Operand checkQualified(PkgName *Import, ast::SelectorExpr *E);
  void reportBadSelector(const Operand &X, ast::SelectorExpr *E,
                         const LookupResult &R);
  /// Reports \p Name if a newer library gives \p T such a field or method.
  bool reportNewerMember(const Type *T, ast::Ident *Name);
  void suggestMember(const Type *T, ast::Ident *Name, bool FieldsOnly);

  //===--- SemaPackage.cpp, SemaDirective.cpp -----------------------------===//

  void checkUnusedImports(const FileScope &File);
  void checkDirectives(ast::File *File);
  void checkFuncDirectives(ast::FuncDecl *Decl);
  void checkLinkname(const ast::Directive &D);
  void checkEmbed(ast::ValueSpec *Spec);
  bool mayLackBody(const Func *Fn);

  //===--- SemaDecl.cpp ---------------------------------------------------===//

  /// Marks a stage of \p Obj as running. False if it is done or in a cycle.
  bool begin(Object *Obj, Progress &Stage);
  void finish(Progress &Stage);
  void reportCycle(ArrayRef<Object *> Cycle);
  /// Makes the constants of a declaration, a specification at a time.
  void createConsts(ast::GenDecl *Decl,
                    function_ref<void(ArrayRef<Const *>)> Add);
  void resolveConst(Const *C);
  void resolveGlobal(Var *V);
  void checkInitializer(Var *Global);
  void resolveTypeName(TypeName *T);
  void resolveFunc(Func *Fn);
  void resolveReceiver(Func *Fn);
  void checkReceiverBase(const Func *Fn, const Type *Base, Expr *E);
  void checkMethodNames(TypeName *T);
  void checkDecl(Object *Obj);
  void checkLocalDecl(ast::GenDecl *Decl);
  void checkLocalVars(ast::ValueSpec *Spec);
  /// Opens a scope for the type parameters of \p Owner.
  void openTypeParamScope(Object *Owner);
  const TypeParam *declareTypeParam(ast::Ident *Name, Expr *Constraint);
  TypeList declareTypeParams(Object *Owner, ArrayRef<ast::Field *> List);

  //===--- SemaType.cpp, SemaInterface.cpp, SemaTypeRules.cpp -------------===//

  const Type *checkType(Expr *E);
  /// A type that values can have, which rules out a constraint.
  const Type *checkValueType(Expr *E);
  Operand checkTypeOperand(Expr *E);
  const Type *checkTypeLiteral(Expr *E);
  const Type *checkArrayType(ast::ArrayType *E);
  const Type *checkStructType(ast::StructType *E);
  /// Makes variables for \p Fn's parameters and results, if it is given.
  const Signature *checkSignature(ast::FuncType *E, Func *Fn = nullptr);
  bool checkTypeArgs(ExprList Exprs, SmallVectorImpl<const Type *> &Args);
  const Type *instantiateType(const Operand &Generic, ast::IndexExpr *E);
  const Type *checkInterfaceType(ast::InterfaceType *E);
  const Type *checkConstraint(Expr *E);
  const InterfaceType *checkUnion(Expr *E);
  bool checkUnionTerm(Expr *E, bool IsAlone, Term &Result);

  void requireValueType(const Type *T, Expr *E);
  void checkEmbeddedField(const Type *T, Expr *E);
  /// Asks for the size of \p T to be checked, if the package has no errors.
  void noteSize(const Type *T, SourceLoc Loc);
  void checkSizes();
  bool checkComplexity(const Type *T, SourceLoc Loc);
  bool checkSteps(SourceLoc Loc);
  void expandInstances(size_t First);
  void checkContainment(TypeName *T);
  void visitContained(const Type *T, TypeName *Holder,
                      llvm::SmallPtrSetImpl<const Type *> &Seen);
  /// Queues the check of \p Args against their constraints. \p Exprs may be
  /// short.
  void verifyInstance(SourceLoc Loc, TypeList Params, TypeList Args,
                      ExprList Exprs);
  /// Adds a note that says why \p T is not in the type set of \p I.
  void explainNotImplemented(SourceLoc Loc, const Type *T,
                             const InterfaceType *I);
  void checkInfiniteInstances();

  //===--- SemaExpr.cpp ---------------------------------------------------===//

  /// Any expression or type. \p Hint is the type of an elided literal.
  Operand checkRaw(Expr *E, const Type *Hint = nullptr);
  Operand dispatchExpr(Expr *E, const Type *Hint);
  /// One value. A generic function takes its type arguments from \p Target.
  Operand checkExpr(Expr *E, const Type *Target = nullptr);
  /// The same for an element of a literal, a value that is sent or the operand
  /// of a conversion, where \p Target counts only since Go 1.27.
  Operand checkExprFor(Expr *E, const Type *Target);
  Operand checkExprOrType(Expr *E);
  /// The values of an expression that may have several.
  OperandList checkMulti(Expr *E, bool AllowGeneric = false);
  bool requireValue(Operand &X);
  bool requireSingle(Operand &X);
  bool requireInstance(Operand &X, const Type *Target = nullptr);
  void record(const Operand &X);
  /// Checks expressions after an error, so that their names count as used.
  void useExprs(ExprList Exprs);
  Operand checkBasicLit(ast::BasicLit *E);
  Operand checkFuncLit(ast::FuncLit *E);
  Operand checkStar(ast::StarExpr *E);
  Operand checkTypeAssert(ast::TypeAssertExpr *E);
  bool requireInterface(Operand &X);
  void checkAssertion(const Operand &X, const Type *T, Expr *E);

  //===--- SemaConst.cpp --------------------------------------------------===//

  /// Rounds \p Value to the basic type \p To.
  Fit represent(const Constant *&Value, const Type *To);
  bool requireFit(Operand &X, Fit Result, const Type *To);
  /// Checks that the result of a constant operation fits its type.
  void checkOverflow(Operand &X, SourceLoc Loc);
  /// Gives an untyped operand the type that suits \p Target.
  Fit tryConvertUntyped(Operand &X, const Type *Target);
  bool convertUntyped(Operand &X, const Type *Target);
  /// Sets the type of an untyped expression and the operands that share it.
  /// \p Value is that of a constant which is known to fit.
  bool setUntypedType(Expr *E, const Type *T, const Constant *Value = nullptr);
  bool checkConversion(Operand &X, const Type *To);

  //===--- SemaOperator.cpp -----------------------------------------------===//

  Operand checkUnary(ast::UnaryExpr *E);
  /// The element type of a channel that allows \p Dir, or null.
  const Type *requireChannel(const Operand &X, ChanDir Dir);
  /// \p E is null for an assignment such as `x += y`.
  Operand checkBinary(Operand X, Operand Y, Tok Op, SourceLoc OpLoc, Expr *E);
  bool matchOperands(Operand &X, Operand &Y, SourceLoc Loc);
  Operand checkComparison(Operand X, Operand Y, Tok Op, SourceLoc OpLoc);
  Operand checkShift(Operand X, Operand Y, Tok Op, SourceLoc OpLoc);
  void explainNotComparable(SourceLoc Loc, const Type *T);

  //===--- SemaIndex.cpp, SemaLiteral.cpp ---------------------------------===//

  Operand checkIndex(ast::IndexExpr *E);
  Operand checkSlice(ast::SliceExpr *E);
  /// Checks an index or size. A constant one, which may not exceed \p Last,
  /// goes to \p Value; otherwise Value is -1.
  bool checkIndexValue(Expr *E, int64_t Last, int64_t &Value,
                       StringRef What = "index");
  /// The core type, with `string` for a mix of strings and byte slices, and an
  /// invalid type for none.
  const Type *getCoreOrString(const Type *T);
  bool requireInteger(Operand &X, StringRef What, bool AllowNegative = false);
  Operand checkCompositeLit(ast::CompositeLit *E, const Type *Hint);
  void checkStructLit(ast::CompositeLit *E, const Type *T,
                      const StructType *Struct);
  /// The field that \p Key names in a literal of type \p T, or null.
  Var *checkFieldKey(Expr *Key, const Type *T, const StructType *Struct);
  /// Reports \p Field if it is, holds or lies in one of \p Earlier.
  void checkFieldOverlap(const Var *Field, ArrayRef<const Var *> Earlier);
  void checkMapLit(ast::CompositeLit *E, const MapType *Map);
  /// Returns the length that the elements need.
  int64_t checkIndexedLit(ast::CompositeLit *E, const Type *Elem, int64_t Len);
  Operand checkElement(Expr *E, const Type *T, Use U);
  void useElements(ExprList Elts);

  //===--- SemaCall.cpp, SemaInfer.cpp, SemaBuiltin.cpp -------------------===//

  Operand checkCall(ast::CallExpr *E);
  Operand checkConversionCall(ast::CallExpr *E, const Type *To);
  OperandList checkArgs(ExprList Args, bool AllowGeneric);
  /// Returns the callee's signature, which is instantiated if it is generic.
  const Signature *matchArgs(ast::CallExpr *E, Operand &Callee,
                             const Signature *Sig, OperandList &Args);
  /// The generic function that a generic method is for one type of receiver.
  Func *bindReceiverArgs(const Selection &Sel);
  Operand addTypeArgs(Operand Fn, ast::IndexExpr *E);
  /// Turns the generic function \p Fn into its instance.
  void instantiateFunc(Operand &Fn, TypeList Args);
  /// Instantiates \p Callee and \p Args where they are generic. \p Params are
  /// in terms of the callee's type parameters. There may be no callee.
  bool infer(SourceLoc Loc, Operand *Callee, TypeList Params,
             MutableArrayRef<Operand> Args);
  Operand checkBuiltin(ast::CallExpr *E, const Builtin *Fn);

  //===--- SemaAssign.cpp -------------------------------------------------===//

  /// With no \p To, an untyped value takes its default type.
  bool assign(Operand &X, const Type *To, Use U);
  /// The type of a target of an assignment; null for the blank identifier.
  const Type *checkTarget(Expr *E);
  bool requireAssignable(const Operand &X);
  void initVar(Var *V, Operand &X, Use U);
  /// Checks \p Rhs as \p Targets.size() values, each of which may be null. On
  /// failure they are all invalid.
  OperandList checkValues(ExprList Rhs, TypeList Targets, SourceLoc Loc,
                          bool IsReturn = false);
  void recordCommaOk(ExprList Rhs, ArrayRef<Operand> Values);
  void initVars(ArrayRef<Var *> Lhs, ExprList Rhs, SourceLoc Loc, Use U);
  void checkAssign(ast::AssignStmt *S);
  void checkDefine(ast::AssignStmt *S);
  void checkUpdate(Expr *Lhs, Tok Op, SourceLoc OpLoc, Expr *Rhs);

  //===--- SemaStmt.cpp, SemaSwitch.cpp, SemaFlow.cpp ---------------------===//

  void checkFuncBody(Func *Fn);
  /// Makes a variable that must be used.
  Var *createLocal(ast::Ident *Name);
  void checkStmts(ArrayRef<ast::Stmt *> List, BranchContext Ctx);
  void checkStmt(ast::Stmt *S, BranchContext Ctx = {});
  void checkExprStmt(Expr *E, StringRef Keyword);
  void checkCondition(Expr *E);
  void checkReturn(ast::ReturnStmt *S);
  void checkBranch(ast::BranchStmt *S, BranchContext Ctx);
  void checkRange(ast::RangeStmt *S);
  bool getRangeTypes(const Operand &X, SmallVectorImpl<const Type *> &Result);
  void checkSwitch(ast::SwitchStmt *S, BranchContext Ctx);
  void checkTypeSwitch(ast::TypeSwitchStmt *S, BranchContext Ctx);
  void checkSelect(ast::SelectStmt *S, BranchContext Ctx);
  template <typename Clause> void checkDefaults(ArrayRef<Clause *> Cases);
  void checkLabels(ast::BlockStmt *Body);

  Environment Env;
  unsigned Depth = 0;
  /// How deep the checker has recursed, through any number of declarations.
  unsigned Steps = 0;
  bool ReportedSteps = false;
  std::deque<std::pair<Environment, std::function<void()>>> Queue;
  /// The declarations that are being resolved, outermost first.
  std::vector<Object *> Resolving;
  /// The types that are being searched for themselves, outermost first.
  std::vector<Object *> Containing;
  /// The variables of the bodies being checked that must be used.
  std::vector<Var *> Locals;
  /// The function literals in the local type that is being declared.
  std::vector<std::pair<Environment, Func *>> LiteralsInType;
  std::vector<InstanceEdge> InstanceEdges;
  std::vector<std::pair<const Type *, SourceLoc>> SizedTypes;
  /// The objects that a //go:linkname names.
  llvm::DenseSet<const Object *> Linked;
  bool LastErrorWasDropped = false;
  llvm::DenseSet<const Object *> ReportedCycles;

  DenseMap<StringRef, Object *> Universe;
  const Constant *Booleans[2];
  llvm::DenseSet<const Package *> StrictPackages, CheckedPackages;
  DenseMap<const ast::File *, FileScope *> FileScopes;

  llvm::BumpPtrAllocator Arena;
  llvm::SpecificBumpPtrAllocator<Constant> Constants;
  llvm::SpecificBumpPtrAllocator<DeclInfo> Infos;
  llvm::SpecificBumpPtrAllocator<TypeName> TypeNames;
  std::deque<Scope> Scopes;
  std::deque<FileScope> Files;
  std::deque<Package> PackageStorage;
};

/// A receiver's type taken apart: `*Base[Params]`.
struct ReceiverSyntax {
  Expr *Base;
  ExprList Params;
  bool IsPointer = false;

  explicit ReceiverSyntax(Expr *E);
};

/// The constant keys of a map literal, or the cases of a switch.
class ConstantSet {
public:
  /// Returns the place of an equal constant that is already present.
  SourceLoc insert(const Operand &X);

private:
  std::map<std::pair<const Type *, std::string>, SourceLoc> Seen;
};

/// True if a field or method of \p T may have been lost to an earlier error.
bool mayLackMembers(const Type *T);

/// The array that \p T is or points to, or null.
const ArrayType *getArrayOrPointee(const Type *T);

/// True if control cannot reach the end of \p S, which has been checked.
bool isTerminating(const ast::Stmt *S);

/// The builtin that the checked call \p E calls, or null.
const Builtin *getCalledBuiltin(const ast::CallExpr *E);

/// The name in `x`, `p.x`, `x[T]` or any of those in parentheses, or null.
ast::Ident *getNameIn(Expr *E);

} // namespace goscript::sema

#endif
