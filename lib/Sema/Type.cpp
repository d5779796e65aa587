//===- Type.cpp - Classifies and prints types -----------------------------===//

#include "goscript/AST/Literals.h"
#include "goscript/Sema/Object.h"
#include "goscript/Sema/TypeContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::sema;

const Type *Type::getUnderlying() const {
  auto *N = dyn_cast<NamedType>(this);
  if (!N)
    return this;
  if (!N->Underlying)
    N->Underlying = N->Ctx->computeUnderlying(N);
  return N->Underlying;
}

static bool isBetween(const Type *T, TypeKind First, TypeKind Last) {
  TypeKind K = T->getUnderlying()->getKind();
  return K >= First && K <= Last;
}

bool Type::isBoolean() const {
  return is(TypeKind::Bool) || is(TypeKind::UntypedBool);
}

bool Type::isInteger() const {
  return isBetween(this, TypeKind::Int, TypeKind::Uintptr) ||
         isBetween(this, TypeKind::UntypedInt, TypeKind::UntypedRune);
}

bool Type::isUnsigned() const {
  return isBetween(this, TypeKind::Uint, TypeKind::Uintptr);
}

bool Type::isFloat() const {
  return isBetween(this, TypeKind::Float32, TypeKind::Float64) ||
         is(TypeKind::UntypedFloat);
}

bool Type::isComplex() const {
  return isBetween(this, TypeKind::Complex64, TypeKind::Complex128) ||
         is(TypeKind::UntypedComplex);
}

bool Type::isString() const {
  return is(TypeKind::String) || is(TypeKind::UntypedString);
}

namespace {
struct BasicInfo {
  const char *Name;
  unsigned BitWidth;
};
} // namespace

/// In the order of TypeKind.
static constexpr BasicInfo BasicInfos[] = {
    {"invalid type", 0},   {"bool", 0},          {"int", 64},
    {"int8", 8},           {"int16", 16},        {"int32", 32},
    {"int64", 64},         {"uint", 64},         {"uint8", 8},
    {"uint16", 16},        {"uint32", 32},       {"uint64", 64},
    {"uintptr", 64},       {"float32", 32},      {"float64", 64},
    {"complex64", 64},     {"complex128", 128},  {"string", 0},
    {"unsafe.Pointer", 0}, {"untyped bool", 0},  {"untyped int", 0},
    {"untyped rune", 0},   {"untyped float", 0}, {"untyped complex", 0},
    {"untyped string", 0}, {"untyped nil", 0}};

StringRef BasicType::getName() const {
  return BasicInfos[unsigned(getKind())].Name;
}

unsigned BasicType::getBitWidth() const {
  return BasicInfos[unsigned(getKind())].BitWidth;
}

MemberName MemberName::get(StringRef Name, const Package *From) {
  return {Name, ast::isExported(Name) ? nullptr : From};
}

bool MemberName::operator<(const MemberName &Other) const {
  if (!Pkg != !Other.Pkg)
    return !Pkg;
  if (Name != Other.Name)
    return Name < Other.Name;
  return Pkg && Pkg->Path < Other.Pkg->Path;
}

const InterfaceMethod *InterfaceType::findMethod(const MemberName &Name) const {
  const auto *M = llvm::lower_bound(Methods, Name, std::less<MemberName>());
  return M != Methods.end() && Name == *M ? M : nullptr;
}

StringRef NamedType::getName() const { return Obj->Name; }
const Package *NamedType::getPackage() const { return Obj->Pkg; }
ArrayRef<Func *> NamedType::getMethods() const { return Obj->Methods; }

StringRef TypeParam::getName() const { return Obj->Name; }

const Type *TypeParam::getConstraint() const {
  if (!Constraint)
    Constraint = Ctx->Resolver->resolveConstraint(this);
  return Constraint;
}

const InterfaceType *TypeParam::getInterface() const {
  if (auto *I = getConstraint()->getAs<InterfaceType>())
    return I;
  return Ctx->getInterface({}, std::nullopt, false, /*HasErrors=*/true);
}

bool Object::isExported() const { return ast::isExported(Name); }

namespace {
class TypePrinter {
public:
  TypePrinter(raw_ostream &OS, const Package *From, AliasSpelling Aliases = {})
      : OS(OS), From(From), Aliases(Aliases) {}

  void print(const Type *T);

private:
  void printList(TypeList Types, bool IsVariadic = false);
  void printSignature(const Signature *Sig);
  void printChan(const ChanType *T);
  void printStruct(const StructType *T);
  void printInterface(const InterfaceType *T);
  void printNamed(const NamedType *T);

  raw_ostream &OS;
  const Package *From;
  AliasSpelling Aliases;
  /// Sharing lets a small program name a type whose text is vast.
  unsigned Budget = 10000;
};
} // namespace

void TypePrinter::printList(TypeList Types, bool IsVariadic) {
  llvm::ListSeparator Comma;
  for (const Type *T : Types.drop_back(IsVariadic)) {
    OS << Comma;
    print(T);
  }
  if (!IsVariadic)
    return;
  OS << Comma << "...";
  auto *Slice = dyn_cast<SliceType>(Types.back());
  print(Slice ? Slice->Elem : Types.back());
}

void TypePrinter::printSignature(const Signature *Sig) {
  OS << '(';
  printList(Sig->Params, Sig->IsVariadic);
  OS << ')';
  if (Sig->Results.empty())
    return;
  bool Several = Sig->Results.size() > 1;
  OS << (Several ? " (" : " ");
  printList(Sig->Results);
  OS << (Several ? ")" : "");
}

void TypePrinter::printChan(const ChanType *T) {
  auto *Inner = dyn_cast<ChanType>(T->Elem);
  bool Parens = T->Dir == ChanDir::Both && Inner && Inner->Dir == ChanDir::Recv;
  OS << (T->Dir == ChanDir::Recv   ? "<-chan "
         : T->Dir == ChanDir::Send ? "chan<- "
                                   : "chan ")
     << (Parens ? "(" : "");
  print(T->Elem);
  OS << (Parens ? ")" : "");
}

void TypePrinter::printStruct(const StructType *T) {
  OS << "struct{";
  llvm::ListSeparator Semicolon("; ");
  for (const Field &F : T->Fields) {
    OS << Semicolon;
    if (!F.IsEmbedded)
      OS << F.Name << ' ';
    print(F.Ty);
    if (!F.Tag.empty())
      (OS << " \"").write_escaped(F.Tag, /*UseHexEscapes=*/true) << '"';
  }
  OS << '}';
}

void TypePrinter::printInterface(const InterfaceType *T) {
  if (T->isEmpty()) {
    OS << "any";
    return;
  }
  OS << "interface{";
  llvm::ListSeparator Semicolon("; "), Bar(" | ");
  if (T->IsComparable)
    OS << Semicolon << "comparable";
  if (T->HasTerms)
    OS << Semicolon << (T->Terms.empty() ? "/* no types */" : "");
  for (const Term &Each : T->Terms) {
    OS << Bar << (Each.Tilde ? "~" : "");
    print(Each.Ty);
  }
  for (const InterfaceMethod &M : T->Methods) {
    OS << Semicolon << M.Name;
    printSignature(M.Sig);
  }
  OS << '}';
}

void TypePrinter::printNamed(const NamedType *T) {
  if (T->getPackage() && T->getPackage() != From)
    OS << T->getPackage()->Name << '.';
  OS << T->getName();
  if (T->getOwnTypeArgs().empty())
    return;
  OS << '[';
  printList(T->getOwnTypeArgs());
  OS << ']';
}

void TypePrinter::print(const Type *T) {
  if (Budget == 0) {
    OS << "...";
    return;
  }
  --Budget;
  switch (T->getKind()) {
  case TypeKind::Pointer:
    OS << '*';
    return print(cast<PointerType>(T)->Elem);
  case TypeKind::Slice:
    OS << "[]";
    return print(cast<SliceType>(T)->Elem);
  case TypeKind::Array:
    OS << '[' << cast<ArrayType>(T)->Len << ']';
    return print(cast<ArrayType>(T)->Elem);
  case TypeKind::Map:
    OS << "map[";
    print(cast<MapType>(T)->Key);
    OS << ']';
    return print(cast<MapType>(T)->Elem);
  case TypeKind::Chan:
    return printChan(cast<ChanType>(T));
  case TypeKind::Struct:
    return printStruct(cast<StructType>(T));
  case TypeKind::Tuple:
    OS << '(';
    printList(cast<TupleType>(T)->Elems);
    OS << ')';
    return;
  case TypeKind::Signature:
    OS << "func";
    return printSignature(cast<Signature>(T));
  case TypeKind::Interface:
    return printInterface(cast<InterfaceType>(T));
  case TypeKind::Named:
    return printNamed(cast<NamedType>(T));
  case TypeKind::TypeParam:
    OS << cast<TypeParam>(T)->getName();
    return;
  default:
    if (T->getKind() == TypeKind::Uint8 && Aliases.Byte)
      OS << "byte";
    else if (T->getKind() == TypeKind::Int32 && Aliases.Rune)
      OS << "rune";
    else
      OS << cast<BasicType>(T)->getName();
  }
}

void Type::print(raw_ostream &OS, const Package *From) const {
  TypePrinter(OS, From).print(this);
}

std::string Type::toString(const Package *From, AliasSpelling Aliases) const {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  TypePrinter(OS, From, Aliases).print(this);
  return Text;
}
