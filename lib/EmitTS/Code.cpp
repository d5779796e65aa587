//===- Code.cpp - Pieces of JavaScript text -------------------------------===//

#include "Code.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace goscript;
using namespace goscript::emit;

/// Seven bits in each byte, above ASCII, so that none looks like a mark.
std::string mark::withNumber(StringRef Mark, uint32_t Number) {
  std::string Text(Mark);
  for (size_t I = 0; I != NumberSize; ++I, Number >>= 7)
    Text += char(0x80 | (Number & 0x7f));
  return Text;
}

uint32_t mark::readNumber(StringRef Text) {
  uint32_t Number = 0;
  for (size_t I = NumberSize; I != 0; --I)
    Number = Number << 7 | (Text[I - 1] & 0x7f);
  return Number;
}

StringRef mark::skipLocations(StringRef Text) {
  while (Text.consume_front(Location))
    Text = Text.drop_front(NumberSize);
  return Text;
}

std::string Code::at(Prec Least) const & {
  return Level < Least ? cat({"(", Text, ")"}) : Text;
}

std::string Code::at(Prec Least) && {
  return Level < Least ? cat({"(", Text, ")"}) : std::move(Text);
}

void emit::append(std::string &Out, std::initializer_list<StringRef> Parts) {
  for (StringRef Part : Parts)
    Out.append(Part.data(), Part.size());
}

std::string emit::cat(std::initializer_list<StringRef> Parts) {
  size_t Size = 0;
  for (StringRef Part : Parts)
    Size += Part.size();
  std::string Out;
  Out.reserve(Size);
  append(Out, Parts);
  return Out;
}

Code emit::prefix(StringRef Operator, Code Operand) {
  bool Fuses = Operator == "-" && Operand.Text[0] == '-';
  std::string Text = std::move(Operand).at(Fuses ? Prec::Primary : Prec::Unary);
  return {cat({Operator, Text}), Prec::Unary};
}

static Prec levelOf(StringRef Operator) {
  return llvm::StringSwitch<Prec>(Operator)
      .Cases("+", "-", Prec::Additive)
      .Cases("===", "!==", Prec::Equality)
      .Cases("<", "<=", ">", ">=", Prec::Relational)
      .Cases("*", "/", "%", Prec::Multiplicative)
      .Cases("<<", ">>", ">>>", Prec::Shift)
      .Case("&&", Prec::And)
      .Case("||", Prec::Or)
      .Case("|", Prec::BitOr)
      .Case("^", Prec::BitXor)
      .Case("&", Prec::BitAnd)
      .Case("??", Prec::Coalesce);
}

/// Go and JavaScript rank the bit operators differently, so their operands are
/// in parentheses even where JavaScript does not need them.
static Prec leastOperandLevel(Prec Level) {
  switch (Level) {
  case Prec::BitOr:
  case Prec::BitXor:
  case Prec::BitAnd:
  case Prec::Shift:
    return Prec::Unary;
  case Prec::Coalesce:
    return Prec::BitOr;
  case Prec::Equality:
    return Prec::Shift;
  default:
    return Prec(unsigned(Level) + 1);
  }
}

Code emit::binary(Code Left, StringRef Operator, Code Right) {
  Prec Level = levelOf(Operator), Least = leastOperandLevel(Level);
  bool Chains =
      Left.Level == Level && Level != Prec::Shift && Level != Prec::Equality;
  bool Wraps = Level == Prec::And || Level == Prec::Or ||
               (Level == Prec::Additive && Right.Text.size() > 16);
  std::string Text = std::move(Left).at(Chains ? Level : Least);
  append(Text,
         {" ", Operator, Wraps ? mark::Wrap : " ", std::move(Right).at(Least)});
  return {std::move(Text), Level};
}

Code emit::conditional(Code Test, Code Then, Code Else) {
  return {cat({std::move(Test).at(Prec::Or), " ? ",
               std::move(Then).at(Prec::Or), " : ", Else.Text}),
          Prec::Assign};
}

Code emit::member(Code Object, StringRef Name) {
  std::string Text = std::move(Object).at(Prec::Primary);
  append(Text, {".", Name});
  return Text;
}

Code emit::element(Code Object, const Code &Index) {
  std::string Text = std::move(Object).at(Prec::Primary);
  append(Text, {"[", Index.Text, "]"});
  return Text;
}

static void appendItems(std::string &Out, ArrayRef<Code> Items,
                        StringRef Separator) {
  for (const Code &Item : Items) {
    if (&Item != Items.begin())
      Out += Separator;
    // TypeScript reads `a < b, c > (d)` as a call with type arguments.
    StringRef LastLine = Item.Text;
    bool Misleads = Item.Level <= Prec::Relational &&
                    LastLine.substr(LastLine.rfind('\n') + 1).contains(" < ") &&
                    std::any_of(&Item + 1, Items.end(), [](const Code &Later) {
                      return StringRef(Later.Text).contains(" > (");
                    });
    if (Misleads)
      append(Out, {"(", Item.Text, ")"});
    else
      Out += Item.Text;
  }
}

Code emit::call(StringRef Callee, ArrayRef<Code> Args) {
  std::string Text = cat({Callee, "("});
  appendItems(Text, Args, ", ");
  Text += ')';
  return Text;
}

std::string emit::list(ArrayRef<Code> Items) {
  if (Items.empty())
    return {};
  bool Fill = Items.size() > 8 && llvm::all_of(Items, [](const Code &Item) {
                return Item.Text.size() <= 24;
              });
  std::string Text = mark::ListOpen;
  appendItems(Text, Items, Fill ? mark::FillComma : mark::Comma);
  return Text += mark::ListClose;
}

Code emit::listCall(StringRef Callee, ArrayRef<Code> Args) {
  if (Args.size() < 2)
    return call(Callee, Args);
  return cat({Callee, "(", list(Args), ")"});
}

Code emit::arrayLiteral(ArrayRef<Code> Items) {
  return cat({"[", list(Items), "]"});
}

Code emit::property(StringRef Key, const Code &Value) {
  return cat({Key, ": ", Value.Text});
}

Code emit::objectLiteral(ArrayRef<Code> Properties) {
  if (Properties.empty())
    return "{}";
  std::string Text = cat({"{", mark::ListOpen, mark::Pad});
  appendItems(Text, Properties, mark::Comma);
  append(Text, {mark::Pad, mark::ListClose, "}"});
  return Text;
}

Code emit::thunk(const Code &Result) {
  return {"() => " + Result.Text, Prec::Assign};
}

std::string emit::braces(StringRef Statements) {
  if (Statements.empty())
    return "{}";
  return cat({"{", mark::Indent, "\n", Statements, mark::Dedent, "}"});
}
