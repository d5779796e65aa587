//===- Tables.cpp - Packs constant tables into strings --------------------===//
//
// The integers of each element make a row. A number is stored as its difference
// from an earlier one, and each column has its own distance back to that one.
// runtime/builtin/tables.ts reads the result.
//
//===----------------------------------------------------------------------===//

#include "Tables.h"
#include "SourceMap.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static constexpr size_t MaxColumns = 8, MinRows = 2, MinPlainNumbers = 48;
/// Differences of such numbers fit in 31 bits with their sign.
static constexpr int64_t MaxMagnitude = 1 << 28;

/// Appends the integers in a constant, which is zero if \p N is null.
static bool flatten(const Node *N, const Type *T, std::vector<int64_t> &Out) {
  if (N && N->is(Op::Zero))
    N = nullptr;
  if (T->isInteger()) {
    if (T->is(TypeKind::Int64) || T->is(TypeKind::Uint64) ||
        (N && !N->is(Op::Const)))
      return false;
    uint64_t Bits = N ? N->Value->Bits : 0;
    int64_t Value = T->isSigned() ? llvm::SignExtend64(Bits, T->bits()) : Bits;
    Out.push_back(Value);
    return Value < MaxMagnitude && Value >= (T->isSigned() ? -MaxMagnitude : 0);
  }
  bool IsStruct = T->is(TypeKind::Struct);
  size_t Parts = IsStruct ? T->Fields.size() : T->Length;
  if (!T->isAggregate() || Parts == 0 || Parts > MaxColumns ||
      (N && !N->is(Op::StructMake) && !N->is(Op::ArrayMake)))
    return false;
  for (size_t I = 0; I != Parts; ++I)
    if (!flatten(N && I < N->Ops.size() ? N->op(I) : nullptr,
                 IsStruct ? T->Fields[I].Ty : T->Elem, Out))
      return false;
  return true;
}

/// Builds a value from the columns of `$row` that start at \p Column.
static Code fromRow(const Type *T, size_t &Column, TypePrinter &Types) {
  if (T->isInteger())
    return cat({"$row[", number(Column++).Text, "]"});
  SmallVector<Code, 4> Parts;
  if (T->is(TypeKind::Struct)) {
    for (const Field &F : T->Fields)
      Parts.push_back(fromRow(F.Ty, Column, Types));
    return listCall("new " + Types.className(T), Parts);
  }
  while (Parts.size() != T->Length)
    Parts.push_back(fromRow(T->Elem, Column, Types));
  return call(Types.elems(T->Elem, "arrayOf"),
              {number(T->Length), arrayLiteral(Parts)});
}

static int64_t difference(ArrayRef<int64_t> Numbers, size_t At, size_t Back) {
  return Numbers[At] - (Back && Back <= At ? Numbers[At - Back] : 0);
}

/// The distance, or 0 for none, that gives a column the smallest differences.
static size_t bestDistance(ArrayRef<int64_t> Numbers, size_t Column,
                           size_t Columns) {
  SmallVector<size_t> Bits(Columns + 1);
  for (auto [Back, Total] : llvm::enumerate(Bits))
    for (size_t At = Column; At < Numbers.size(); At += Columns)
      Total +=
          llvm::bit_width<uint64_t>(std::abs(difference(Numbers, At, Back)));
  return llvm::min_element(Bits) - Bits.begin();
}

std::optional<Code> emit::packTable(ArrayRef<Node *> Elements,
                                    TypePrinter &Types) {
  if (Elements.size() < MinRows)
    return std::nullopt;
  const Type *Elem = Elements[0]->Ty;
  if (Elem->isInteger() && Elements.size() < MinPlainNumbers)
    return std::nullopt;
  std::vector<int64_t> Numbers;
  for (const Node *Element : Elements)
    if (!flatten(Element, Elem, Numbers) ||
        Numbers.size() > MaxColumns * Elements.size())
      return std::nullopt;

  size_t Columns = Numbers.size() / Elements.size();
  SmallVector<size_t> Distances;
  std::string Text;
  appendNumber(Text, Columns);
  for (size_t Column = 0; Column != Columns; ++Column)
    appendNumber(
        Text, Distances.emplace_back(bestDistance(Numbers, Column, Columns)));
  for (size_t At = 0; At != Numbers.size(); ++At)
    appendNumber(Text, difference(Numbers, At, Distances[At % Columns]));
  // Numbers with no order gain nothing, once the text is compressed.
  if (Text.size() > 1 + Columns + 3 * Numbers.size())
    return std::nullopt;

  Code Packed = cat({"\"", Text, "\""});
  if (Elem->isInteger())
    return call("/*@__PURE__*/ $.unpackNumbers", Packed);
  if (Elem->Fields.size() == Columns &&
      llvm::all_of(Elem->Fields, [](auto &F) { return F.Ty->isInteger(); }))
    return call("$.unpackStructs", {Types.className(Elem), Packed});
  size_t Column = 0;
  return call("$.unpackRows",
              {Packed, cat({"($row) => ", fromRow(Elem, Column, Types).Text})});
}
