//===- Code.h - Pieces of JavaScript text ---------------------------------===//
//
// Text is built without indentation. Control characters mark where blocks nest
// and where long lines may break, and `layOut` resolves them once per file.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_LIB_EMITTS_CODE_H
#define GOSCRIPT_LIB_EMITTS_CODE_H

#include "goscript/Basic/LLVM.h"
#include <initializer_list>
#include <string>

namespace goscript::emit {

namespace mark {
inline constexpr char Indent[] = "\1", Dedent[] = "\2";
/// A list goes on one line if it fits, and otherwise has one item on each.
inline constexpr char ListOpen[] = "\3", ListClose[] = "\4", Comma[] = "\5";
/// In a list: a comma after which the line breaks only when it is full.
inline constexpr char FillComma[] = "\6";
/// A space, or a continuation line if what follows does not fit.
inline constexpr char Wrap[] = "\7";
/// A space that is left out when its list is broken into lines.
inline constexpr char Pad[] = "\10";
/// For the source map. The first two are followed by a number.
inline constexpr char Location[] = "\16", FunctionBegin[] = "\17",
                      FunctionEnd[] = "\20";
inline constexpr size_t NumberSize = 5;

std::string withNumber(StringRef Mark, uint32_t Number);
uint32_t readNumber(StringRef Text);
/// The text without the locations at its start.
StringRef skipLocations(StringRef Text);
} // namespace mark

/// How tightly an expression binds, from least to most.
enum class Prec : uint8_t {
  Assign, ///< Also arrows, conditionals and `as`.
  Coalesce,
  Or,
  And,
  BitOr,
  BitXor,
  BitAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Unary,
  Primary
};

struct Code {
  std::string Text;
  Prec Level = Prec::Primary;

  Code() = default;
  Code(std::string Text, Prec Level = Prec::Primary)
      : Text(std::move(Text)), Level(Level) {}
  Code(const char *Text) : Text(Text) {}

  /// The text, in parentheses if it binds less tightly than Least.
  std::string at(Prec Least) const &;
  std::string at(Prec Least) &&;
};

/// Joins its parts. The braces make C++ evaluate them from left to right.
std::string cat(std::initializer_list<StringRef> Parts);
void append(std::string &Out, std::initializer_list<StringRef> Parts);

Code prefix(StringRef Operator, Code Operand);
Code binary(Code Left, StringRef Operator, Code Right);
Code conditional(Code Test, Code Then, Code Else);
Code member(Code Object, StringRef Name);
Code element(Code Object, const Code &Index);
Code call(StringRef Callee, ArrayRef<Code> Args = {});
/// A call whose arguments go on separate lines when they are too long for one.
Code listCall(StringRef Callee, ArrayRef<Code> Args);
Code arrayLiteral(ArrayRef<Code> Items);
Code property(StringRef Key, const Code &Value);
/// Each item is a whole property, such as `name: 1`.
Code objectLiteral(ArrayRef<Code> Properties);
Code thunk(const Code &Result);
/// Items with commas between them, which may be broken into lines.
std::string list(ArrayRef<Code> Items);
/// Statements, each ending in a newline, between braces.
std::string braces(StringRef Statements);

} // namespace goscript::emit

#endif // GOSCRIPT_LIB_EMITTS_CODE_H
