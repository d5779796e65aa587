//===- LowerFormat.cpp - Calls of fmt that need no reflection -------------===//
//
// With a constant format and operands of basic types, a call is a string
// concatenation. Doing this here, and not in a pass, means that the rest of
// fmt, and reflect, are never even checked. An operand of another type is
// formatted on its own, as one part of the concatenation.
//
//===----------------------------------------------------------------------===//

#include "FunctionLowering.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::lowering;

/// Literal text, and then an operand if Verb is set.
struct lowering::FormatPiece {
  std::string Text;
  char Verb = 0;
  /// '-', '0' or none.
  char Flag = 0;
  int Width = 0, Precision = -1;
  /// From the percent sign to the verb.
  StringRef Spelling = "%v";
  enum : uint8_t { Basic, ByMethod, Wrapped, General } Way = Basic;
};

using Pieces = SmallVector<FormatPiece, 4>;

/// Wider fields are rare, and fmt has limits of its own.
static constexpr int MaxWidth = 1000;

static bool consumeNumber(StringRef &Format, int &Number) {
  size_t Digits = Format.find_first_not_of("0123456789");
  bool Fits =
      Digits == 0 || (!Format.take_front(Digits).getAsInteger(10, Number) &&
                      Number <= MaxWidth);
  Format = Format.substr(Digits);
  return Fits;
}

static std::optional<Pieces> parseFormat(StringRef Format) {
  Pieces Result(1);
  while (!Format.empty()) {
    FormatPiece &Piece = Result.back();
    if (Format.consume_front("%%")) {
      Piece.Text += '%';
      continue;
    }
    if (!Format.consume_front("%")) {
      size_t Percent = Format.find('%');
      Piece.Text += Format.take_front(Percent);
      Format = Format.substr(Percent);
      continue;
    }
    const char *Percent = Format.data() - 1;
    if (Format.consume_front("-"))
      Piece.Flag = '-';
    else if (Format.consume_front("0"))
      Piece.Flag = '0';
    if (Format.starts_with("0") || !consumeNumber(Format, Piece.Width))
      return std::nullopt;
    if (Format.consume_front(".") &&
        !consumeNumber(Format, Piece.Precision = 0))
      return std::nullopt;
    if (Format.empty() || !llvm::isAlpha(Format.front()))
      return std::nullopt;
    Piece.Verb = Format.front();
    Format = Format.drop_front();
    Piece.Spelling = StringRef(Percent, Format.data() - Percent);
    Result.emplace_back();
  }
  return Result;
}

/// What Print or, if \p IsLine, Println does with operands of these types.
static Pieces impliedFormat(ArrayRef<const Type *> Types, bool IsLine) {
  Pieces Result;
  for (auto [I, Ty] : llvm::enumerate(Types)) {
    bool Spaced = I && (IsLine || (!Ty->is(TypeKind::String) &&
                                   !Types[I - 1]->is(TypeKind::String)));
    Result.push_back({Spaced ? " " : "", 'v'});
  }
  Result.push_back({IsLine ? "\n" : ""});
  return Result;
}

static bool canFormat(const FormatPiece &Piece, const Type *Ty) {
  auto IsOneOf = [&](StringRef Verbs) { return Verbs.contains(Piece.Verb); };
  if (Ty->isFloat())
    return IsOneOf("veEfgG");
  if (Piece.Precision >= 0)
    return false;
  if (Ty->isInteger())
    return IsOneOf("vdbox") || (Piece.Verb == 'c' && Piece.Flag != '0');
  if (Piece.Flag == '0')
    return false;
  if (Ty->is(TypeKind::Slice))
    return Ty->Elem == Ty->Elem->Underlying && Ty->Elem->is(TypeKind::Uint8) &&
           IsOneOf("sq");
  return Ty->is(TypeKind::String) ? IsOneOf("vsq")
                                  : Ty->is(TypeKind::Bool) && IsOneOf("vt");
}

/// Whether a type, or what it points to, has methods. One could be String,
/// Error or Format.
static bool hasMethods(const sema::Type *Ty) {
  if (const auto *Pointer = dyn_cast<sema::PointerType>(Ty))
    Ty = Pointer->Elem;
  const auto *Named = dyn_cast<sema::NamedType>(Ty);
  return Named && !Named->getMethods().empty();
}

/// Chooses the way of each piece. False if one call of fmt would do better.
static bool chooseWays(Pieces &Format, ArrayRef<const Type *> Types,
                       ArrayRef<bool> Methods, bool CanWrap) {
  unsigned NumGeneral = 0;
  for (auto [Piece, Ty, HasMethods] : llvm::zip(Format, Types, Methods)) {
    if (Piece.Verb == 'w') {
      Piece.Way = FormatPiece::Wrapped;
      if (!std::exchange(CanWrap, false) || Piece.Spelling != "%w" ||
          !Ty->isNamed() || Ty->Decl->Home)
        return false;
    } else if (HasMethods || !canFormat(Piece, Ty)) {
      bool IsPlain = StringRef("vs").contains(Piece.Verb) &&
                     Piece.Flag != '0' && Piece.Precision < 0;
      bool MayHaveMethod = HasMethods || !Ty->Methods.empty();
      Piece.Way = IsPlain && MayHaveMethod ? FormatPiece::ByMethod
                                           : FormatPiece::General;
      NumGeneral += Piece.Way == FormatPiece::General;
    }
  }
  return NumGeneral == 0 || (NumGeneral == 1 && Types.size() > 2);
}

Node *FunctionLowering::formatOperand(const FormatPiece &Piece, Node *Value) {
  switch (Piece.Way) {
  case FormatPiece::Basic:
    return formatBasic(Piece, Value);
  case FormatPiece::Wrapped:
    return B.call(P.helper("fmt", "formatWrapped"), Value);
  case FormatPiece::General:
    return B.call(P.helper("fmt", "formatOperand"),
                  {Value, B.string(Piece.Spelling)});
  case FormatPiece::ByMethod:
    break;
  }
  int64_t Width = Piece.Flag == '-' ? -Piece.Width : Piece.Width;
  return B.call(P.helper("fmt", "formatByMethod"),
                {Value, B.string(Piece.Spelling), B.integer(B.IntTy, Width)});
}

Node *FunctionLowering::formatBasic(const FormatPiece &Piece, Node *Value) {
  auto Call = [&](StringRef Name, Values Args) {
    Function *Helper = P.helper("fmt", Name);
    Args[0] = convert(Args[0], Helper->Sig->Members[0]);
    return B.call(Helper, Args);
  };
  auto Int = [&](int64_t N) { return B.integer(B.IntTy, N); };

  const Type *Ty = Value->Ty;
  char Verb = Piece.Verb;
  Node *Text = nullptr;
  if (Ty->is(TypeKind::Bool)) {
    Text = Call("formatBool", {Value});
  } else if (Verb == 'q') {
    Text = Call("formatQuoted", {Value});
  } else if (Verb == 's' || Ty->is(TypeKind::String) || Verb == 'c') {
    Text = convert(Value, B.StringTy);
  } else if (Ty->isFloat()) {
    int Precision = Piece.Precision < 0 && StringRef("eEf").contains(Verb)
                        ? 6
                        : Piece.Precision;
    Node *Style =
        B.integer(M.Types.basic(TypeKind::Uint8), Verb == 'v' ? 'g' : Verb);
    Text = Call("formatFloat", {Value, Style, Int(Precision), Int(Ty->bits())});
  } else {
    StringRef Name = Ty->bits() < 64 || Ty->is(TypeKind::Int) ? "formatInt"
                     : Ty->isSigned()                         ? "formatInt64"
                                                              : "formatUint64";
    Text = Call(Name, {Value, Int(Verb == 'x'   ? 16
                                  : Verb == 'o' ? 8
                                  : Verb == 'b' ? 2
                                                : 10)});
  }
  if (!Piece.Width)
    return Text;
  return Call(!Piece.Flag         ? "padLeft"
              : Piece.Flag == '-' ? "padRight"
                                  : "padZeros",
              {Text, Int(Piece.Width)});
}

Node *FunctionLowering::formatDirectly(StringRef Name, const ast::CallExpr *E,
                                       CallUse Use) {
  bool HasFormat = Name.consume_back("f"),
       IsLine = !HasFormat && Name.consume_back("ln");
  bool HasWriter = Name == "Fprint";
  if (!HasWriter && Name != "Print" && Name != "Sprint" && Name != "Error")
    return nullptr;
  if (E->Dots.isValid() ||
      (E->Args.size() == 1 && isa<sema::TupleType>(E->Args[0]->Ty)))
    return nullptr;

  ArrayRef<ast::Expr *> Operands = E->Args.drop_front(HasWriter + HasFormat);
  SmallVector<const Type *, 4> Types;
  SmallVector<bool, 4> Methods;
  for (const ast::Expr *Operand : Operands) {
    Types.push_back(typeOf(Operand));
    Methods.push_back(hasMethods(concrete(Operand->Ty)));
    // Print's spaces depend on the dynamic types.
    if (!HasFormat && !IsLine && Types.back()->is(TypeKind::Interface))
      return nullptr;
  }
  std::optional<Pieces> Format;
  if (!HasFormat)
    Format = impliedFormat(Types, IsLine);
  else if (const sema::Constant *Text = E->Args[HasWriter]->Value)
    Format = parseFormat(Text->getString());
  if (!Format || Format->size() != Types.size() + 1 ||
      !chooseWays(*Format, Types, Methods, Name == "Error"))
    return nullptr;

  Function *Write = HasWriter ? P.helper("fmt", "writeText") : nullptr;
  Node *Writer =
      HasWriter ? exprAs(E->Args[0], Write->Sig->Members[0]) : nullptr;
  bool IsBasic = llvm::all_of(*Format, [](const FormatPiece &Piece) {
    return Piece.Way == FormatPiece::Basic;
  });
  Values Args;
  Node *Wrapped = nullptr;
  const Type *Any = M.Types.interfaceOf({});
  for (auto [Operand, Piece] : llvm::zip(Operands, *Format))
    Args.push_back(Piece.Way == FormatPiece::Basic ||
                           Piece.Way == FormatPiece::Wrapped
                       ? expr(Operand)
                       : exprAs(Operand, Any));
  // A method that one operand runs must not change another.
  for (auto [Arg, Piece] : llvm::zip(Args, *Format)) {
    if (!IsBasic)
      Arg = pin(Arg);
    if (Piece.Way == FormatPiece::Wrapped)
      Wrapped = B.clone(Arg);
  }
  if (Writer && !IsBasic)
    Writer = pin(Writer);

  Node *Text = nullptr;
  std::string Literal;
  auto Append = [&](Node *Part) {
    Text = Text ? B.expr(Op::Add, B.StringTy, {Text, Part}) : Part;
  };
  for (auto [I, Piece] : llvm::enumerate(*Format)) {
    Literal += Piece.Text;
    Node *Part = Piece.Verb ? formatOperand(Piece, Args[I]) : nullptr;
    if (Part && Part->is(Op::Const)) {
      Literal += Part->Value->Bytes;
      continue;
    }
    if (!Literal.empty() || (!Part && !Text))
      Append(B.string(std::exchange(Literal, {})));
    if (Part)
      Append(Part);
  }

  if (HasWriter)
    return B.call(Write, {Writer, Text});
  // A sum of strings alone may be one of them, which fmt would have copied.
  bool MayShare =
      Name != "Print" && !Text->is(Op::Const) &&
      (!IsBasic || llvm::all_of(Types,
                                [](const Type *Ty) {
                                  return Ty->is(ir::TypeKind::String);
                                })) &&
      llvm::all_of(*Format,
                   [](const FormatPiece &Piece) { return Piece.Text.empty(); });
  if (MayShare)
    Text = B.call(P.helper("internal/goscript", "CloneString"), Text);
  if (Wrapped)
    return B.call(P.helper("fmt", "newWrapError"), {Text, Wrapped});
  if (Name == "Sprint")
    return Text;
  if (Name == "Print" && Use == CallUse::Statement)
    return P.printCall("printText",
                       [&](Function *F) { return B.call(F, Text); });
  return B.call(P.helper("fmt", Name == "Print" ? "printText" : "newError"),
                Text);
}
