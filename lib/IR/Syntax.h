//===- Syntax.h - What the printer and the parser agree on ----------------===//

#ifndef GOSCRIPT_LIB_IR_SYNTAX_H
#define GOSCRIPT_LIB_IR_SYNTAX_H

#include "Typing.h"
#include "llvm/ADT/StringExtras.h"

namespace goscript::ir {

inline constexpr unsigned FormatVersion = 1;

struct FlagSpelling {
  uint16_t Bit;
  StringRef Key;
};

inline constexpr FlagSpelling NodeFlagKeys[] = {
    {Trailing, "trailing"},
    {Suspends, "suspends"},
    {Exact, "exact"},
    {Small, "small"},
    {InBounds, "in-bounds"},
    {SuspendsIfAsync, "suspends-if-async"},
    {Polls, "polls"},
    {Natural, "natural"},
    {ExpectsSync, "expects-sync"},
    {InPlace, "in-place"},
};

inline constexpr FlagSpelling FunctionFlagKeys[] = {
    {Exported, "exported"},  {Intrinsic, "intrinsic"},  {Hook, "hook"},
    {Wrapper, "wrapper"},    {RangeBody, "range-body"}, {Async, "async"},
    {TwoForms, "two-forms"},
};

/// The suffix of a Sized operation, or an empty string if the kind has none.
inline StringRef widthSuffix(TypeKind Kind) {
  static constexpr StringRef Suffixes[] = {
      "",    "",    "int", "i8",      "i16", "i32", "i64", "uint", "u8",
      "u16", "u32", "u64", "uintptr", "f32", "f64", "c64", "c128"};
  if (Kind <= TypeKind::Complex128)
    return Suffixes[unsigned(Kind)];
  return Kind == TypeKind::String ? "str" : "";
}

/// Whether it may be in a word, or in a name that has no quotes.
inline bool isWordByte(unsigned char C) {
  return C > ' ' && C != 0x7f && C != '(' && C != ')' && C != '"' && C != '#';
}

/// The name of a declaration that does not state one.
inline StringRef impliedName(StringRef Symbol) {
  return Symbol.substr(Symbol.rfind('.') + 1);
}

/// The package of a field or method that does not state one.
inline const Package *impliedPackage(StringRef Name, const File *Home) {
  return Home && !Name.empty() && !llvm::isUpper(Name[0]) ? Home->Pkg : nullptr;
}

/// The name in a local's or label's identifier: `x` in `x.2`, none in `7`.
inline StringRef nameInIdentifier(StringRef Id) {
  return Id.empty() || llvm::isDigit(Id[0]) ? "" : Id.split('.').first;
}

/// The type that the context suggests for operand I of N, or null. ForN is
/// what it suggests for N itself, which a `case` passes to its constants.
inline const Type *suggestedType(const Module &M, const Function &F,
                                 const Node &N, size_t I, const Type *ForN) {
  if (N.is(Op::Let)) // The variable takes its type from the value.
    return nullptr;
  if (N.is(Op::Case))
    return ForN;
  return I && N.is(Op::Switch) ? N.op(0)->Ty : operandRule(M, F, N, I).Ty;
}

/// The type of a bare literal, whose form alone would give it type Default.
inline const Type *literalType(const Module &M, TypeKind Default,
                               const Type *Suggested) {
  if (Suggested && (Suggested->is(Default) ||
                    (Default == TypeKind::Int && Suggested->isInteger()) ||
                    (Suggested->isFloat() && (Default == TypeKind::Int ||
                                              Default == TypeKind::Float64))))
    return Suggested;
  return M.Types.basic(Default);
}

/// The signature of a method, without its receiver.
inline const Type *withoutReceiver(const Module &M, const Type *Sig) {
  ArrayRef<const Type *> Params =
      Sig->Members.drop_front(!Sig->Members.empty());
  return M.Types.func(Params, Sig->Result, Sig->Variadic && !Params.empty());
}

/// In the order of ApiEntry::KindType.
inline constexpr StringRef ApiKinds[] = {"func",  "const",  "var",   "type",
                                         "alias", "method", "helper"};

} // namespace goscript::ir

#endif // GOSCRIPT_LIB_IR_SYNTAX_H
