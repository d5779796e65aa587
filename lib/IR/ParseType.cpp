//===- ParseType.cpp - Parses types ---------------------------------------===//

#include "Parser.h"
#include "goscript/Basic/Limits.h"
#include "goscript/IR/TypeParts.h"

using namespace goscript;
using namespace goscript::ir;

const Type *Parser::parseType(const Form &F) {
  TypeTable &Types = M.Types;
  if (F.Kind == Form::TypeName) {
    const Type *Named = lookUp(NamedTypes, F, "type");
    return Named ? Named : B.IntTy;
  }
  if (F.isWord("any"))
    return Types.interfaceOf({});
  if (F.Kind == Form::Word && !F.Text.empty()) {
    for (unsigned K = 0; K != unsigned(TypeKind::Tuple); ++K)
      if (F.Text == basicName(TypeKind(K)))
        return Types.basic(TypeKind(K));
    fail(F.Loc, diag::err_ir_unknown, "type", F.Text);
    return B.IntTy;
  }

  Cursor C(F);
  const Type *T = B.IntTy;
  SmallVector<const Type *, 4> Members;
  if (C.acceptWord("ptr")) {
    T = Types.pointer(takeValueType(C));
  } else if (C.acceptWord("slice")) {
    T = Types.slice(takeValueType(C));
  } else if (C.acceptWord("array")) {
    uint64_t Length = takeNumber(C);
    T = Types.array(takeValueType(C), Length);
  } else if (C.acceptWord("map")) {
    const Type *Key = takeValueType(C);
    MapKeys.emplace_back(Key, F.Loc);
    T = Types.map(Key, takeValueType(C));
  } else if (C.acceptWord("chan")) {
    T = Types.chan(takeValueType(C), ChanDir::Both);
  } else if (C.acceptWord("chan.send")) {
    T = Types.chan(takeValueType(C), ChanDir::Send);
  } else if (C.acceptWord("chan.recv")) {
    T = Types.chan(takeValueType(C), ChanDir::Recv);
  } else if (C.acceptWord("func")) {
    while (!C.atEnd() && !C.Items[0].isWord("->") && !C.Items[0].isWord("..."))
      Members.push_back(takeValueType(C));
    T = parseSignatureTail(C, Members);
  } else if (C.acceptWord("tuple")) {
    while (!C.atEnd())
      Members.push_back(takeValueType(C));
    T = Types.tuple(Members);
  } else if (C.acceptWord("struct")) {
    SmallVector<Field, 4> Fields;
    while (!C.atEnd())
      Fields.push_back(parseField(takeList(C, "a field")));
    T = Types.structOf(Fields);
  } else if (C.acceptWord("interface")) {
    SmallVector<const Selector *, 4> Methods;
    while (!C.atEnd())
      Methods.push_back(parseSelector(takeList(C, "a method")));
    T = Types.interfaceOf(Methods);
  } else {
    fail(F.Loc, diag::err_ir_expected, "a type");
  }
  finish(C);
  return T;
}

const Type *Parser::takeType(Cursor &C) { return parseType(take(C, "a type")); }

const Type *Parser::takeValueType(Cursor &C) {
  Cursor Before = C;
  const Type *T = takeType(C);
  if (T->isNamed() || (kinds(T->Kind) & ValueKinds))
    return T;
  expected(Before, "the type of one value");
  return B.IntTy;
}

const Type *Parser::takeSignature(Cursor &C) {
  Cursor Before = C;
  const Type *T = takeType(C);
  if (T->is(TypeKind::Func))
    return T;
  expected(Before, "a function type");
  return M.Types.func({}, B.VoidTy);
}

/// Parses the `...` and the result that may follow parameters.
const Type *Parser::parseSignatureTail(Cursor &C,
                                       ArrayRef<const Type *> Params) {
  bool Variadic = C.acceptWord("...");
  if (Variadic && (Params.empty() || !Params.back()->is(TypeKind::Slice))) {
    fail(C.Loc, diag::err_ir_expected, "a slice before '...'");
    Variadic = false;
  }
  const Type *Result = C.acceptWord("->") ? takeType(C) : B.VoidTy;
  return M.Types.func(Params, Result, Variadic);
}

StringRef Parser::takeMemberName(Cursor &C) {
  return takeName(C, C.at(Form::String) ? Form::String : Form::Word);
}

bool Parser::acceptPackage(Cursor &C, const Package *&Pkg) {
  if (!C.acceptKey("pkg"))
    return false;
  Pkg = C.acceptWord("none")
            ? nullptr
            : lookUp(Packages, take(C, Form::String, "an import path"),
                     "package");
  return true;
}

Field Parser::parseField(Cursor C) {
  Field F;
  F.Name = takeMemberName(C);
  F.Pkg = impliedPackage(F.Name, Home);
  F.Ty = takeValueType(C);
  while (acceptPackage(C, F.Pkg) || acceptText(C, "tag", F.Tag) ||
         acceptFlag(C, "embedded", F.Embedded))
    ;
  finish(C);
  return F;
}

const Selector *Parser::parseSelector(Cursor C, Function **Func) {
  StringRef Name = takeMemberName(C);
  const Package *Pkg = impliedPackage(Name, Home);
  if (Func && C.at(Form::Symbol))
    *Func = takeFunction(C);
  const Type *Sig = Func && *Func && !C.at(Form::List)
                        ? withoutReceiver(M, (*Func)->Sig)
                        : takeSignature(C);
  acceptPackage(C, Pkg);
  finish(C);
  return M.Types.selector(Name, Pkg, Sig);
}

bool Parser::acceptTypeArgs(Cursor &C, ArrayRef<const Type *> &Args) {
  if (!C.acceptKey("for"))
    return false;
  Cursor List = takeList(C, "'(types'");
  if (!List.acceptWord("types"))
    expected(List, "'types'");
  SmallVector<const Type *, 4> Types;
  while (!List.atEnd())
    Types.push_back(takeValueType(List));
  // Instances of instances can double in length with each line.
  uint64_t NumParts = 0;
  for (const Type *T : Types)
    if (!Failed && NumParts <= limits::MaxTypeParts)
      forEachNamedPart(T, [&](const Type *) { ++NumParts; });
  if (NumParts > limits::MaxTypeParts)
    fail(List.Loc, diag::err_ir_limit, 2);
  Args = M.saveArray<const Type *>(Types);
  return true;
}

/// Whether an aggregate's storage is finite. Open types map to false.
static bool isFinite(const Type *T, DenseMap<const Type *, bool> &Visited) {
  if (!T->isAggregate())
    return true;
  if (auto [It, IsNew] = Visited.try_emplace(T, false); !IsNew)
    return It->second;
  bool Finite = T->Elem ? isFinite(T->Elem, Visited)
                        : llvm::all_of(T->Fields, [&](const Field &F) {
                            return isFinite(F.Ty, Visited);
                          });
  return Visited[T] = Finite;
}

void Parser::checkTypes() {
  DenseMap<const Type *, bool> Visited;
  for (const Type *T : M.Types.named())
    if (!isFinite(T, Visited))
      fail(T->Decl->Loc, diag::err_ir_recursive_type, T->Decl->Symbol);
}
