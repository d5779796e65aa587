//===- ParseNode.cpp - Parses function bodies -----------------------------===//

#include "Parser.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;

void Parser::parseBody(Function *F, Cursor &C) {
  llvm::SaveAndRestore SaveCurrent(Current, F);
  if (C.acceptKey("body")) {
    F->Body = parseNode(take(C, "a block"));
  } else if (!F->is(Intrinsic) || !C.atEnd()) {
    F->Body = B.block({});
    Form Whole;
    Whole.Loc = C.Loc;
    locate(F->Body->Loc, Whole);
    parseOperands(F->Body, C, nullptr, nullptr, nullptr);
  }
}

/// Parses `%x` or `(%x TYPE ...)`.
Local *Parser::parseDeclarator(const Form &F, const Type *Implied) {
  Cursor C(F);
  if (F.Kind != Form::List)
    C.Items = F;
  StringRef Id = take(C, Form::LocalName, "a local").Text;
  bool Temporary = Id.consume_front("~") || nameInIdentifier(Id).empty();
  Local *Var = M.makeLocal(Current, nameInIdentifier(Id), Implied);
  Var->Temporary = Temporary;
  locate(Var->Loc, F);
  if (F.Kind == Form::List)
    Var->Ty = takeValueType(C);
  while (acceptText(C, "name", Var->Name) ||
         acceptFlag(C, "boxed", Var->Boxed) ||
         acceptFlag(C, "borrowed", Var->Borrowed))
    ;
  finish(C);
  return Var;
}

void Parser::bind(const Form &Declarator, Local *Var) {
  Locals[Declarator.Items.empty() ? Declarator.Text
                                  : Declarator.Items[0].Text] = Var;
}

/// The kind of type that a literal has by its form, or void if it is none.
static TypeKind literalKind(const Form &F) {
  if (F.Kind == Form::String)
    return TypeKind::String;
  if (F.isWord("true") || F.isWord("false"))
    return TypeKind::Bool;
  StringRef Digits = F.Text.drop_front(F.Text.starts_with("-"));
  if (F.Kind != Form::Word || Digits.empty())
    return TypeKind::Void;
  if (llvm::all_of(Digits, llvm::isDigit))
    return TypeKind::Int;
  return llvm::isDigit(Digits[0]) || Digits == "inf" || Digits == "nan"
             ? TypeKind::Float64
             : TypeKind::Void;
}

void Parser::parseLiteral(Node *N, const Form &F, StringRef Spelling) {
  Constant Value;
  Value.Spelling = Spelling;
  TypeKind Kind = literalKind(F);
  int64_t Signed = 0;
  bool Valid = Kind != TypeKind::Void && literalType(M, Kind, N->Ty) == N->Ty;
  if (Kind == TypeKind::String) {
    Value.Bytes = M.save(F.Text);
  } else if (Kind == TypeKind::Bool) {
    Value.Bits = F.Text == "true";
  } else if (N->Ty->isFloat()) {
    Valid &= !F.Text.getAsDouble(Value.Float);
  } else if (N->Ty->isSigned()) {
    Valid &= !F.Text.getAsInteger(10, Signed);
    Value.Bits = Signed;
  } else {
    Valid &= !F.Text.getAsInteger(10, Value.Bits);
  }
  if (!Valid)
    fail(F.Loc, diag::err_ir_expected, "a literal of type " + goString(N->Ty));
  N->Value = M.saveObject(Value);
}

void Parser::parseAtom(Node *N, const Form &F, const Type *Suggested) {
  if (F.Kind == Form::LocalName) {
    N->Kind = Op::LocalRef;
    if ((N->Var = lookUp(Locals, F, "local")))
      N->Ty = N->Var->Ty;
  } else if (F.Kind == Form::Symbol) {
    N->Kind = Op::GlobalRef;
    if ((N->Glob = lookUp(Globals, F, "global")))
      N->Ty = N->Glob->Ty;
  } else if (F.isWord("nil") && Suggested &&
             (kinds(Suggested->Kind) & NilKinds)) {
    N->Kind = Op::Zero;
    N->Ty = Suggested;
  } else if (TypeKind Kind = literalKind(F); Kind != TypeKind::Void) {
    N->Kind = Op::Const;
    N->Ty = literalType(M, Kind, Suggested);
    parseLiteral(N, F, "");
  } else if (!F.isWord("none")) {
    fail(F.Loc, diag::err_ir_expected,
         F.isWord("nil") ? "'(zero TYPE)'" : "an operand");
  }
}

/// Sets the node's operation, and returns the type that its suffix names.
const Type *Parser::parseOperator(Node *N, const Form &Head) {
  if (auto It = Operations.find(Head.Text); It != Operations.end()) {
    N->Kind = It->second;
    return nullptr;
  }
  auto [Stem, Suffix] = Head.Text.rsplit('.');
  N->Kind = Operations.lookup(Stem);
  for (unsigned K = 0; K != unsigned(TypeKind::Tuple); ++K)
    if (N->has(Sized) && !Suffix.empty() && Suffix == widthSuffix(TypeKind(K)))
      return M.Types.basic(TypeKind(K));
  fail(Head.Loc, diag::err_ir_unknown, "operation", Head.Text);
  return nullptr;
}

/// Returns the payload's form if it needs the first operand to be complete.
const Form *Parser::parsePayload(Node *N, Cursor &C, const Type *Suggested) {
  switch (info(N->Kind).Holds) {
  case Payload::None:
    break;
  case Payload::Constant: {
    const Form &Literal = take(C, "a literal");
    StringRef Spelling;
    acceptText(C, "spelling", Spelling);
    parseLiteral(N, Literal, Spelling);
    break;
  }
  case Payload::Local: {
    const Form &Name = N->is(Op::LocalRef) ? take(C, Form::LocalName, "a local")
                                           : take(C, "a local");
    if (N->is(Op::LocalRef)) {
      N->Var = lookUp(Locals, Name, "local");
      break;
    }
    N->Var = parseDeclarator(Name, N->is(Op::Def) ? Suggested : nullptr);
    return &Name;
  }
  case Payload::Global:
    N->Glob = lookUp(Globals, take(C, Form::Symbol, "a global"), "global");
    break;
  case Payload::Function:
    if (!N->is(Op::FuncLit))
      N->Func = takeFunction(C);
    break;
  case Payload::Type:
    N->TypeArg = takeValueType(C);
    break;
  case Payload::Selector:
  case Payload::Index:
    return &take(C, "a name");
  case Payload::Label:
    if (N->has(Terminator)) {
      N->Target = lookUp(Labels, take(C, Form::LabelName, "a label"), "label");
    } else if (C.at(Form::LabelName)) {
      StringRef Id = take(C, "a label").Text;
      N->Target = Labels[Id] = M.makeLabel(nameInIdentifier(Id));
      acceptText(C, "name", N->Target->Name);
    }
    break;
  case Payload::Text:
    N->Text = M.saveObject(takeString(C));
    break;
  }
  return nullptr;
}

/// Finds the field or method that Name means in the first operand.
void Parser::resolveMember(Node *N, const Form &Name) {
  const Type *Holder = N->op(0)->Ty;
  if (N->is(Op::Field)) {
    const Field *F = llvm::find_if(
        Holder->Fields, [&](const Field &F) { return F.Name == Name.Text; });
    N->Index = F - Holder->Fields.begin();
    if (F == Holder->Fields.end() && Name.Text.getAsInteger(10, N->Index))
      fail(Name.Loc, diag::err_ir_unknown, "field", Name.Text);
  } else if (Name.Kind == Form::List) {
    N->Sel = parseSelector(Cursor(Name));
  } else {
    const auto *Sel = llvm::find_if(Holder->Methods, [&](const Selector *S) {
      return S->Name == Name.Text;
    });
    if (Sel == Holder->Methods.end())
      fail(Name.Loc, diag::err_ir_unknown, "method", Name.Text);
    else
      N->Sel = *Sel;
  }
}

void Parser::parseOperands(Node *N, Cursor &C, const Form *Member,
                           const Type *Width, const Type *Suggested) {
  const OpInfo &Info = info(N->Kind);
  size_t Written = C.Items.size();
  size_t Count = Info.MinOperands == Info.MaxOperands
                     ? std::max<size_t>(Written, Info.MinOperands)
                     : Written;
  M.setOperands(N, SmallVector<Node *, 8>(Count));
  if (Member && !Written)
    expected(C, "an operand");

  for (size_t I = 0; I != Count && !Failed; ++I) {
    if (C.at(Form::Key))
      return finish(C);
    if (I < Written) {
      const Type *Hint = N->is(Op::Let) ? N->Var->Ty
                         : I == 0 && Width
                             ? Width
                             : suggestedType(M, *Current, *N, I, Suggested);
      N->Ops[I] = parseNode(take(C, "an operand"), Hint);
      if (I == 0 && Member && !Failed)
        resolveMember(N, *Member);
    } else if (operandRule(M, *Current, *N, I).Optional) {
      N->Ops[I] = B.none();
    } else if (N->is(Op::Loop) && I == 2) {
      N->Ops[I] = B.block({});
    } else {
      N->Ops = N->Ops.take_front(I);
      return;
    }
  }
}

Node *Parser::parseNode(const Form &F, const Type *Suggested) {
  Node *N = B.none();
  llvm::SaveAndRestore SaveOuter(Outer, locate(N->Loc, F));
  if (F.Kind != Form::List) {
    parseAtom(N, F, Suggested);
    return N;
  }

  Cursor C(F);
  const Form &Head = take(C, Form::Word, "an operation");
  const Type *Width = parseOperator(N, Head);
  if (Failed)
    return N;
  bool Typed = statedKinds(N->Kind);
  if (Typed)
    N->Ty = takeValueType(C);
  const Form *Pending = parsePayload(N, C, Suggested);
  while (acceptFlags(C, NodeFlagKeys, N->Flags))
    ;
  if (!Typed && (Typed = C.acceptKey("type")))
    N->Ty = takeType(C);

  if (N->is(Op::FuncLit)) {
    N->Func = M.makeLiteral(Current, nullptr);
    ArrayRef<Form> Declarators = C.Items;
    parseFunctionHeader(N->Func, C);
    for (auto [Declarator, Param] : llvm::zip(Declarators, N->Func->Params))
      bind(Declarator, Param);
    parseBody(N->Func, C);
    finish(C);
  }
  bool Declares = N->is(Op::Let) || N->is(Op::Def);
  if (!Failed)
    parseOperands(N, C, Declares ? nullptr : Pending, Width, Suggested);
  if (Failed)
    return N;

  if (Declares) {
    if (!N->Var->Ty)
      N->Var->Ty = N->Ops.empty() ? B.VoidTy : N->op(0)->Ty;
    bind(*Pending, N->Var);
  }
  if (Width && !N->Ops.empty() && N->op(0)->Ty->Kind != Width->Kind &&
      !N->op(0)->Ty->isVoid())
    fail(Head.Loc, diag::err_ir_width, Head.Text, goString(N->op(0)->Ty));
  // A node whose type does not follow stays void, and the verifier says why.
  if (const Type *Implied = Typed ? nullptr : impliedType(M, *N))
    N->Ty = Implied;
  return N;
}
