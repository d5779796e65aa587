//===- Parser.h - Builds a module from S-expressions ----------------------===//
//
// After the first error the parser reports nothing more, and goes on with
// harmless stand-ins, so that its functions need not pass failure on.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_IR_PARSER_H
#define GOSCRIPT_LIB_IR_PARSER_H

#include "Reader.h"
#include "Syntax.h"
#include "goscript/Basic/DiagnosticsIR.h"
#include "goscript/IR/Builder.h"
#include "llvm/ADT/StringMap.h"

namespace goscript::ir {

/// The items of a list that are still to be parsed.
struct Cursor {
  explicit Cursor(const Form &List) : Items(List.Items), Loc(List.Loc) {}

  bool atEnd() const { return Items.empty(); }
  bool at(Form::Class Kind) const { return !atEnd() && Items[0].Kind == Kind; }
  bool accept(Form::Class Kind, StringRef Text) {
    if (!at(Kind) || Items[0].Text != Text)
      return false;
    Items = Items.drop_front();
    return true;
  }
  bool acceptWord(StringRef Text) { return accept(Form::Word, Text); }
  bool acceptKey(StringRef Text) { return accept(Form::Key, Text); }

  ArrayRef<Form> Items;
  SourceLoc Loc; ///< Of the list.
};

class Parser {
public:
  Parser(Module &M, SourceManager &Sources, DiagnosticEngine &Diags);

  /// Parses and verifies the top-level forms of a text that starts at Start.
  bool parseModule(ArrayRef<Form> Forms, SourceLoc Start);

private:
  // Forms: Parser.cpp.
  template <typename... Ts>
  void fail(SourceLoc Loc, diag::ID Id, const Ts &...Args) {
    if (!std::exchange(Failed, true))
      (Diags.report(Loc, Id) << ... << Args);
  }
  void expected(const Cursor &C, StringRef What);
  const Form &take(Cursor &C, StringRef What);
  const Form &take(Cursor &C, Form::Class Kind, StringRef What);
  Cursor takeList(Cursor &C, StringRef What);
  StringRef takeString(Cursor &C);
  StringRef takeName(Cursor &C, Form::Class Kind = Form::String);
  uint64_t takeNumber(Cursor &C);
  void finish(Cursor &C);
  bool acceptFlag(Cursor &C, StringRef Key, bool &Flag);
  bool acceptFlags(Cursor &C, ArrayRef<FlagSpelling> Keys, uint16_t &Flags);
  bool acceptText(Cursor &C, StringRef Key, StringRef &Text);
  Position locate(SourceLoc &Slot, const Form &F);
  void applyOrigins();

  template <typename T>
  T *lookUp(const llvm::StringMap<T *> &Table, const Form &Name,
            StringRef What) {
    T *Found = Table.lookup(Name.Text);
    if (!Found)
      fail(Name.Loc, diag::err_ir_unknown, What, Name.Text);
    return Found;
  }
  template <typename T>
  void define(llvm::StringMap<T *> &Table, const Form &Name, StringRef What,
              T *Entity) {
    if (!Table.try_emplace(Name.Text, Entity).second)
      fail(Name.Loc, diag::err_ir_redefined, What, Name.Text);
  }

  // Declarations: Parser.cpp.
  void parseHeader(Cursor C);
  void parseSource(Cursor &C);
  void parsePackage(Cursor &C);
  void parseFile(Cursor &C);
  void declareType(const Form &Decl, Cursor &C);
  void parseGlobal(const Form &Decl, Cursor &C);
  Function *takeFunction(Cursor &C);
  void parseFunctionHeader(Function *F, Cursor &C);
  void parseMethodTable(Cursor &C);
  void parseApiEntry(Cursor &C);

  // Types: ParseType.cpp.
  const Type *parseType(const Form &F);
  const Type *takeType(Cursor &C);
  const Type *takeValueType(Cursor &C);
  const Type *takeSignature(Cursor &C);
  const Type *parseSignatureTail(Cursor &C, ArrayRef<const Type *> Params);
  Field parseField(Cursor C);
  const Selector *parseSelector(Cursor C, Function **Func = nullptr);
  StringRef takeMemberName(Cursor &C);
  bool acceptPackage(Cursor &C, const Package *&Pkg);
  bool acceptTypeArgs(Cursor &C, ArrayRef<const Type *> &Args);
  void checkTypes();

  // Function bodies: ParseNode.cpp.
  void parseBody(Function *F, Cursor &C);
  Local *parseDeclarator(const Form &F, const Type *Implied);
  void bind(const Form &Declarator, Local *Var);
  Node *parseNode(const Form &F, const Type *Suggested = nullptr);
  void parseAtom(Node *N, const Form &F, const Type *Suggested);
  void parseLiteral(Node *N, const Form &F, StringRef Spelling);
  const Type *parseOperator(Node *N, const Form &Head);
  const Form *parsePayload(Node *N, Cursor &C, const Type *Suggested);
  void resolveMember(Node *N, const Form &Name);
  void parseOperands(Node *N, Cursor &C, const Form *Member, const Type *Width,
                     const Type *Suggested);

  Module &M;
  Builder B;
  SourceManager &Sources;
  DiagnosticEngine &Diags;
  bool Failed = false;

  llvm::StringMap<Op> Operations;
  llvm::StringMap<Package *> Packages;
  DenseMap<std::pair<const Package *, StringRef>, File *> Files;
  llvm::StringMap<Type *> NamedTypes;
  llvm::StringMap<Global *> Globals;
  llvm::StringMap<Function *> Functions;
  /// A name means its latest declaration. The verifier checks scopes.
  llvm::StringMap<Local *> Locals;
  llvm::StringMap<Label *> Labels;
  /// Key types, to check once every named type is complete.
  std::vector<std::pair<const Type *, SourceLoc>> MapKeys;

  const File *Home = nullptr;
  Function *Current = nullptr;
  Position Outer; ///< The Go position of the form around this one.
  /// Until the module is verified, its locations point into the GSIR text.
  /// These replace them afterwards.
  std::vector<std::pair<SourceLoc *, Position>> Origins;
};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_IR_PARSER_H
