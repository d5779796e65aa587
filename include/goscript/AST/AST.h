//===- AST.h - The syntax tree of a Go file -------------------------------===//
//
// Nodes live in a Context and point into the text of their SourceFile. Types
// are expressions. A pointer is never null unless its comment says so; after a
// syntax error, BadExpr and BadStmt fill the holes.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_AST_AST_H
#define GOSCRIPT_AST_AST_H

#include "goscript/AST/Comments.h"
#include "goscript/AST/Token.h"
#include "llvm/Support/Allocator.h"

namespace goscript {
class SourceFile;
} // namespace goscript

namespace goscript::sema {
class Constant;
class Func;
class Object;
class Selection;
class Type;
} // namespace goscript::sema

namespace goscript::ast {

#define NODE(Name, ...) struct Name;
#include "goscript/AST/Nodes.def"

enum class NodeKind : uint8_t {
#define NODE(Name, ...) Name,
#include "goscript/AST/Nodes.def"
};

/// The arena of one or more trees. One thread may use it at a time.
class Context {
public:
  template <typename T> T *create(SourceLoc Loc) {
    static_assert(std::is_trivially_destructible_v<T>);
    T *N = new (Allocator.Allocate<T>()) T;
    N->Loc = N->End = Loc;
    return N;
  }

  template <typename Range> auto copy(const Range &Items) {
    ArrayRef List(Items);
    return List.empty() ? decltype(List)() : List.copy(Allocator);
  }

private:
  llvm::BumpPtrAllocator Allocator;
};

struct Node {
  /// The first byte of the node, and the byte after its last.
  SourceLoc Loc, End;
  const NodeKind Kind;

  NodeKind getKind() const { return Kind; }

protected:
  explicit Node(NodeKind Kind) : Kind(Kind) {}
};

/// Gives a concrete node its kind.
template <NodeKind K, typename Base> struct NodeOf : Base {
  NodeOf() : Base(K) {}
  static bool classof(const Node *N) { return N->Kind == K; }
};

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

struct Expr : Node {
  // Set by Sema.
  uint8_t Mode = 0;
  const sema::Type *Ty = nullptr;
  const sema::Constant *Value = nullptr;

  static bool classof(const Node *N) { return N->Kind <= NodeKind::ChanType; }

protected:
  using Node::Node;
};

struct BadExpr : NodeOf<NodeKind::BadExpr, Expr> {};

struct Ident : NodeOf<NodeKind::Ident, Expr> {
  StringRef Name;

  // Set by Sema.
  sema::Object *Obj = nullptr;
  ArrayRef<const sema::Type *> TypeArgs;

  bool isBlank() const { return Name == "_"; }
};

/// A well-formed literal; a malformed one is a BadExpr. Literals.h decodes it.
struct BasicLit : NodeOf<NodeKind::BasicLit, Expr> {
  /// Int, Float, Imag, Char or String.
  Tok LitKind = Tok::Int;
  StringRef Spelling;
};

struct CompositeLit : NodeOf<NodeKind::CompositeLit, Expr> {
  /// Null where it is elided.
  Expr *Type = nullptr;
  SourceLoc LBrace, RBrace;
  ArrayRef<Expr *> Elts;
};

struct FuncLit : NodeOf<NodeKind::FuncLit, Expr> {
  FuncType *Type = nullptr;
  BlockStmt *Body = nullptr;

  // Set by Sema.
  sema::Func *Obj = nullptr;
};

struct ParenExpr : NodeOf<NodeKind::ParenExpr, Expr> {
  Expr *X = nullptr;
};

/// `X.Name`
struct SelectorExpr : NodeOf<NodeKind::SelectorExpr, Expr> {
  Expr *X = nullptr;
  Ident *Name = nullptr;

  // Set by Sema.
  const sema::Selection *Sel = nullptr;
};

/// `X[I]` or `X[T1, T2]`
struct IndexExpr : NodeOf<NodeKind::IndexExpr, Expr> {
  Expr *X = nullptr;
  SourceLoc LBrack;
  /// At least one.
  ArrayRef<Expr *> Indices;
};

/// `X[Low:High:Max]`, where each index may be null.
struct SliceExpr : NodeOf<NodeKind::SliceExpr, Expr> {
  Expr *X = nullptr;
  SourceLoc LBrack;
  Expr *Low = nullptr, *High = nullptr, *Max = nullptr;
};

/// `X.(Type)`. The guard `X.(type)` is part of TypeSwitchStmt instead.
struct TypeAssertExpr : NodeOf<NodeKind::TypeAssertExpr, Expr> {
  Expr *X = nullptr;
  Expr *Type = nullptr;
};

struct CallExpr : NodeOf<NodeKind::CallExpr, Expr> {
  Expr *Fun = nullptr;
  ArrayRef<Expr *> Args;
  SourceLoc LParen, RParen;
  /// Valid if `...` follows the last argument.
  SourceLoc Dots;
};

/// `*X`: an indirection or a pointer type.
struct StarExpr : NodeOf<NodeKind::StarExpr, Expr> {
  Expr *X = nullptr;
};

struct UnaryExpr : NodeOf<NodeKind::UnaryExpr, Expr> {
  /// Add, Sub, Not, Xor, And, Arrow or Tilde.
  Tok Op = Tok::Add;
  Expr *X = nullptr;
};

/// `X Op Y`, which includes the union `A | B`.
struct BinaryExpr : NodeOf<NodeKind::BinaryExpr, Expr> {
  Tok Op = Tok::Add;
  SourceLoc OpLoc;
  Expr *X = nullptr, *Y = nullptr;
};

/// `Key: Val` in a composite literal.
struct KeyValueExpr : NodeOf<NodeKind::KeyValueExpr, Expr> {
  Expr *Key = nullptr, *Val = nullptr;
};

/// `...Elt` as the type of any parameter or result (Sema checks where it is
/// allowed), or the length of `[...]T`, where Elt is null.
struct Ellipsis : NodeOf<NodeKind::Ellipsis, Expr> {
  Expr *Elt = nullptr;
};

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

/// A group of struct fields, parameters, results or type parameters that share
/// a type, or one element of an interface.
struct Field : NodeOf<NodeKind::Field, Node> {
  /// Empty for an embedded field or element, and for an unnamed parameter.
  ArrayRef<Ident *> Names;
  Expr *Type = nullptr;
  /// Null if there is none.
  BasicLit *Tag = nullptr;
  Comments Doc, Trailing;
};

/// `[Len]Elt`, or the slice type `[]Elt` if Len is null.
struct ArrayType : NodeOf<NodeKind::ArrayType, Expr> {
  Expr *Len = nullptr;
  Expr *Elt = nullptr;
};

struct StructType : NodeOf<NodeKind::StructType, Expr> {
  ArrayRef<Field *> Fields;
};

struct FuncType : NodeOf<NodeKind::FuncType, Expr> {
  /// Only the type of a FuncDecl has type parameters.
  ArrayRef<Field *> TypeParams;
  ArrayRef<Field *> Params, Results;
};

struct InterfaceType : NodeOf<NodeKind::InterfaceType, Expr> {
  /// A method has one name and a FuncType; an embedded element has no name.
  ArrayRef<Field *> Methods;
};

struct MapType : NodeOf<NodeKind::MapType, Expr> {
  Expr *Key = nullptr, *Elt = nullptr;
};

enum class ChanDir : uint8_t { Both, Send, Recv };

struct ChanType : NodeOf<NodeKind::ChanType, Expr> {
  ChanDir Dir = ChanDir::Both;
  Expr *Elt = nullptr;
};

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

/// Comments and paragraph breaks are set on the members of statement lists and
/// on clauses. Those of a labelled statement are on the LabeledStmt.
struct Stmt : Node {
  /// A blank line separates this, with its leading comments, from what is
  /// before it.
  bool BlankLineBefore = false;
  /// The comments since the previous statement, and those after this one on its
  /// last line (for a clause, after the colon).
  Comments Leading, Trailing;

  static bool classof(const Node *N) {
    return N->Kind >= NodeKind::BadStmt && N->Kind <= NodeKind::RangeStmt;
  }

protected:
  using Node::Node;
};

struct BadStmt : NodeOf<NodeKind::BadStmt, Stmt> {};

struct DeclStmt : NodeOf<NodeKind::DeclStmt, Stmt> {
  GenDecl *Decl = nullptr;
};

/// Occurs only after a label; statement lists leave empty statements out.
struct EmptyStmt : NodeOf<NodeKind::EmptyStmt, Stmt> {};

struct LabeledStmt : NodeOf<NodeKind::LabeledStmt, Stmt> {
  Ident *Label = nullptr;
  Stmt *Body = nullptr;
};

struct ExprStmt : NodeOf<NodeKind::ExprStmt, Stmt> {
  Expr *X = nullptr;
};

/// `Chan <- Val`
struct SendStmt : NodeOf<NodeKind::SendStmt, Stmt> {
  Expr *Chan = nullptr, *Val = nullptr;
  SourceLoc OpLoc;
};

struct IncDecStmt : NodeOf<NodeKind::IncDecStmt, Stmt> {
  Expr *X = nullptr;
  /// Inc or Dec.
  Tok Op = Tok::Inc;
  SourceLoc OpLoc;
};

/// Sema checks that the left side of `:=` holds only names.
struct AssignStmt : NodeOf<NodeKind::AssignStmt, Stmt> {
  ArrayRef<Expr *> Lhs, Rhs;
  /// Assign, Define, or a compound assignment with one operand on each side.
  Tok Op = Tok::Assign;
  SourceLoc OpLoc;
};

struct GoStmt : NodeOf<NodeKind::GoStmt, Stmt> {
  CallExpr *Call = nullptr;
};

struct DeferStmt : NodeOf<NodeKind::DeferStmt, Stmt> {
  CallExpr *Call = nullptr;
};

struct ReturnStmt : NodeOf<NodeKind::ReturnStmt, Stmt> {
  ArrayRef<Expr *> Results;
};

/// Sema resolves labels and checks where the statement may appear.
struct BranchStmt : NodeOf<NodeKind::BranchStmt, Stmt> {
  /// Break, Continue, Goto or Fallthrough.
  Tok Op = Tok::Break;
  /// Null if there is none.
  Ident *Label = nullptr;
};

struct BlockStmt : NodeOf<NodeKind::BlockStmt, Stmt> {
  ArrayRef<Stmt *> List;
  SourceLoc RBrace;
  /// The comments after the last statement.
  Comments EndComments;
};

struct IfStmt : NodeOf<NodeKind::IfStmt, Stmt> {
  /// May be null.
  Stmt *Init = nullptr;
  Expr *Cond = nullptr;
  BlockStmt *Body = nullptr;
  /// Null, a BlockStmt or an IfStmt.
  Stmt *Else = nullptr;
};

struct CaseClause : NodeOf<NodeKind::CaseClause, Stmt> {
  /// Empty for `default`.
  ArrayRef<Expr *> List;
  ArrayRef<Stmt *> Body;
  Comments EndComments;

  /// Set by Sema: this clause's copy of a type switch's variable.
  sema::Object *Implicit = nullptr;

  bool isDefault() const { return List.empty(); }
};

struct SwitchStmt : NodeOf<NodeKind::SwitchStmt, Stmt> {
  /// Each may be null.
  Stmt *Init = nullptr;
  Expr *Tag = nullptr;
  ArrayRef<CaseClause *> Cases;
};

/// `switch Init; Name := X.(type) { Cases }`
struct TypeSwitchStmt : NodeOf<NodeKind::TypeSwitchStmt, Stmt> {
  /// Each may be null.
  Stmt *Init = nullptr;
  Ident *Name = nullptr;

  Expr *X = nullptr;
  ArrayRef<CaseClause *> Cases;
};

struct CommClause : NodeOf<NodeKind::CommClause, Stmt> {
  /// Null for `default`. Sema checks that it sends or receives.
  Stmt *Comm = nullptr;
  ArrayRef<Stmt *> Body;
  Comments EndComments;

  bool isDefault() const { return !Comm; }
};

struct SelectStmt : NodeOf<NodeKind::SelectStmt, Stmt> {
  ArrayRef<CommClause *> Cases;
};

struct ForStmt : NodeOf<NodeKind::ForStmt, Stmt> {
  /// Each may be null.
  Stmt *Init = nullptr;
  Expr *Cond = nullptr;
  Stmt *Post = nullptr;

  BlockStmt *Body = nullptr;
};

/// `for Key, Val := range X`
struct RangeStmt : NodeOf<NodeKind::RangeStmt, Stmt> {
  /// Each may be null.
  Expr *Key = nullptr, *Val = nullptr;
  /// True for `:=`.
  bool IsDefine = false;
  Expr *X = nullptr;
  BlockStmt *Body = nullptr;
};

//===----------------------------------------------------------------------===//
// Declarations
//===----------------------------------------------------------------------===//

/// In a declaration without parentheses, the only spec shares the doc comment
/// and directives of its GenDecl. In a function body those comments belong to
/// the DeclStmt instead.
struct Spec : Node {
  Comments Doc, Trailing;
  ArrayRef<Directive> Directives;

  static bool classof(const Node *N) {
    return N->Kind >= NodeKind::ImportSpec && N->Kind <= NodeKind::TypeSpec;
  }

protected:
  using Node::Node;
};

struct ImportSpec : NodeOf<NodeKind::ImportSpec, Spec> {
  /// The local name, which may be "." or "_". Null if there is none.
  Ident *Name = nullptr;
  /// The path with its quotes and escapes removed. Load checks that it is
  /// valid.
  StringRef Path;
  SourceLoc PathLoc;
};

/// A constant or variable specification. Sema checks the number of values.
struct ValueSpec : NodeOf<NodeKind::ValueSpec, Spec> {
  ArrayRef<Ident *> Names;
  /// May be null.
  Expr *Type = nullptr;
  ArrayRef<Expr *> Values;
};

struct TypeSpec : NodeOf<NodeKind::TypeSpec, Spec> {
  Ident *Name = nullptr;
  ArrayRef<Field *> TypeParams;
  bool IsAlias = false;
  Expr *Type = nullptr;
};

struct Decl : Node {
  Comments Doc;
  /// The directives between the previous declaration and this one.
  ArrayRef<Directive> Directives;

  static bool classof(const Node *N) {
    return N->Kind == NodeKind::GenDecl || N->Kind == NodeKind::FuncDecl;
  }

protected:
  using Node::Node;
};

struct GenDecl : NodeOf<NodeKind::GenDecl, Decl> {
  /// Import, Const, Type or Var.
  Tok Keyword = Tok::Var;
  bool IsGrouped = false;
  ArrayRef<Spec *> Specs;
};

struct FuncDecl : NodeOf<NodeKind::FuncDecl, Decl> {
  /// Null for a function. It has at most one name.
  Field *Recv = nullptr;
  Ident *Name = nullptr;
  FuncType *Type = nullptr;
  /// Null if there is no body, or until `parseBody` reads one that was skipped.
  BlockStmt *Body = nullptr;
  /// The body's opening brace, if there is one.
  SourceLoc BodyLoc;
  File *Parent = nullptr;

  // Set by Sema.
  sema::Func *Obj = nullptr;

  bool hasBody() const { return BodyLoc.isValid(); }
};

/// Loc is the `package` keyword.
struct File : NodeOf<NodeKind::File, Node> {
  const SourceFile *Source = nullptr;
  /// The arena that holds this tree.
  Context *Ctx = nullptr;

  Comments Doc;
  /// The package's name, which is empty if the clause is malformed.
  Ident *Name = nullptr;
  /// All declarations, imports included.
  ArrayRef<Decl *> Decls;
  ArrayRef<ImportSpec *> Imports;
  /// All directives outside function bodies, in order. Those before the package
  /// clause, such as `//go:build`, have a location less than Loc.
  ArrayRef<Directive> Directives;
  /// The directives that follow code on their line, or are in a function body
  /// that was parsed with the file.
  ArrayRef<Directive> StrayDirectives;
  /// A syntax error left the tree unfit for Sema. Lesser errors, such as a
  /// malformed literal, leave this unset and a BadExpr in the tree.
  bool HasErrors = false;
};

//===----------------------------------------------------------------------===//
// Utilities
//===----------------------------------------------------------------------===//

/// \p E without its enclosing parentheses.
inline Expr *unparen(Expr *E) {
  while (auto *P = dyn_cast<ParenExpr>(E))
    E = P->X;
  return E;
}
inline const Expr *unparen(const Expr *E) {
  return unparen(const_cast<Expr *>(E));
}

/// The name of the node's class, such as "CallExpr".
StringRef getKindName(NodeKind Kind);

/// Calls \p Visit on each direct child of \p N, in source order.
void forEachChild(const Node *N, function_ref<void(Node *)> Visit);

/// Calls \p Visit on \p N, unless it is null, and then on the descendants in
/// source order. Returning false skips a node's children.
void inspect(const Node *N, function_ref<bool(Node *)> Visit);

/// Prints \p E on one line, for a diagnostic. The contents of composite and
/// function literals are abbreviated.
raw_ostream &operator<<(raw_ostream &OS, const Expr &E);
std::string toString(const Expr *E);

} // namespace goscript::ast

#endif
