//===- LongForms.cpp - The types of 64-bit integers that are not bigints --===//

#include "goscript/IR/LongForms.h"
#include "llvm/ADT/Twine.h"

using namespace goscript;
using namespace goscript::ir;

const Type *ir::declareForm(TypeTable &Types, StringRef Name, const Type *Long,
                            TypeKind Underlying) {
  StringRef Argument =
      Long->isNamed() ? Long->Decl->Symbol : basicName(Long->Kind);
  std::string Symbol = (Name + "[" + Argument + "]").str();
  Type *Form =
      Types.declare({.Symbol = Symbol, .Name = Name, .TypeArgs = Long});
  Types.define(Form, Types.basic(Underlying));
  return Form;
}

std::optional<unsigned> ir::findHighHalf(const Type *Struct, const Field &Low) {
  StringRef Name = Low.Name;
  if (!Name.consume_back(LowSuffix))
    return std::nullopt;
  for (auto [I, High] : llvm::enumerate(Struct->Fields))
    if (isHighForm(High.Ty) && High.Name.drop_back(HighSuffix.size()) == Name)
      return I;
  return std::nullopt;
}
