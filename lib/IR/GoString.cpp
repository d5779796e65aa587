//===- GoString.cpp - Spells types as package reflect does ----------------===//

#include "goscript/IR/Module.h"
#include "goscript/IR/Quote.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace goscript;
using namespace goscript::ir;

StringRef ir::basicName(TypeKind Kind) {
  static constexpr StringRef Scalars[] = {
      "void",    "bool",    "int",     "int8",      "int16",     "int32",
      "int64",   "uint",    "uint8",   "uint16",    "uint32",    "uint64",
      "uintptr", "float32", "float64", "complex64", "complex128"};
  if (Kind <= TypeKind::Complex128)
    return Scalars[unsigned(Kind)];
  if (Kind == TypeKind::String)
    return "string";
  return Kind == TypeKind::UnsafePointer ? "unsafe.Pointer" : "";
}

void ir::quote(raw_ostream &OS, StringRef Text) {
  static constexpr StringRef Escaped = "\a\b\f\n\r\t\v\\\"";
  static constexpr StringRef Letters = "abfnrtv\\\"";
  OS << '"';
  const llvm::UTF8 *At = Text.bytes_begin();
  while (At != Text.bytes_end()) {
    const llvm::UTF8 *Start = At;
    llvm::UTF32 Rune;
    if (llvm::convertUTF8Sequence(&At, Text.bytes_end(), &Rune,
                                  llvm::strictConversion)) {
      OS << "\\x" << llvm::format_hex_no_prefix(*Start, 2);
      At = Start + 1;
    } else if (size_t I = Escaped.find(*Start); I != StringRef::npos) {
      OS << '\\' << Letters[I];
    } else if (llvm::sys::unicode::isPrintable(Rune)) {
      OS.write(reinterpret_cast<const char *>(Start), At - Start);
    } else if (Rune < 0x80) {
      OS << "\\x" << llvm::format_hex_no_prefix(Rune, 2);
    } else if (Rune < 0x10000) {
      OS << "\\u" << llvm::format_hex_no_prefix(Rune, 4);
    } else {
      OS << "\\U" << llvm::format_hex_no_prefix(Rune, 8);
    }
  }
  OS << '"';
}

namespace {

struct TypeSpeller {
  raw_ostream &OS;
  /// Inside type arguments, gc qualifies names by import path.
  bool InTypeArgs = false;

  void qualifier(const Package *Pkg) {
    if (Pkg)
      OS << (InTypeArgs && Pkg->Name != "main" ? Pkg->Path : Pkg->Name) << '.';
  }

  void named(const TypeDecl &Decl) {
    qualifier(Decl.Home ? Decl.Home->Pkg : nullptr);
    OS << Decl.Name;
    for (auto [I, Arg] : llvm::enumerate(Decl.TypeArgs)) {
      OS << (I == 0 ? '[' : I == Decl.NumOuterTypeArgs ? ';' : ',');
      TypeSpeller{OS, true}.type(Arg);
    }
    if (!Decl.TypeArgs.empty())
      OS << ']';
    if (InTypeArgs && Decl.LocalNumber)
      OS << "·" << Decl.LocalNumber;
  }

  void list(ArrayRef<const Type *> Types, bool Variadic) {
    OS << '(';
    for (auto [I, T] : llvm::enumerate(Types)) {
      bool Dots = Variadic && I + 1 == Types.size();
      OS << (I ? ", " : "") << (Dots ? "..." : "");
      type(Dots ? T->Elem : T);
    }
    OS << ')';
  }

  void signature(const Type *T) {
    list(T->Members, T->Variadic);
    if (T->Result->isVoid())
      return;
    OS << ' ';
    type(T->Result);
  }

  /// Whether an embedded field has the name that its type implies, which is
  /// not so if it was embedded through an alias.
  static bool hasImpliedName(const Field &F) {
    const Type *T = F.Ty;
    if (T->is(TypeKind::Pointer) && !T->isNamed())
      T = T->Elem;
    return T->isNamed() && T->Decl->TypeArgs.empty() && T->Decl->Name == F.Name;
  }

  void field(const Field &F) {
    if (!F.Embedded || !hasImpliedName(F)) {
      if (InTypeArgs)
        qualifier(F.Pkg);
      OS << F.Name << (F.Embedded ? " = " : " ");
    }
    type(F.Ty);
    if (!F.Tag.empty())
      quote(OS << ' ', F.Tag);
  }

  void channel(const Type *T) {
    OS << (T->Dir == ChanDir::Recv   ? "<-chan "
           : T->Dir == ChanDir::Send ? "chan<- "
                                     : "chan ");
    const Type *Elem = T->Elem;
    if (T->Dir == ChanDir::Both && !Elem->isNamed() &&
        Elem->is(TypeKind::Chan) && Elem->Dir == ChanDir::Recv)
      return list(Elem, false);
    type(Elem);
  }

  void type(const Type *T) {
    if (T->isNamed())
      return named(*T->Decl);
    switch (T->Kind) {
    case TypeKind::Array:
      OS << '[' << T->Length << ']';
      return type(T->Elem);
    case TypeKind::Chan:
      return channel(T);
    case TypeKind::Func:
      OS << "func";
      return signature(T);
    case TypeKind::Interface:
      OS << "interface {";
      for (auto [I, Sel] : llvm::enumerate(T->Methods)) {
        OS << (I ? "; " : " ");
        qualifier(Sel->Pkg);
        OS << Sel->Name;
        signature(Sel->Sig);
      }
      OS << (T->Methods.empty() ? "}" : " }");
      return;
    case TypeKind::Map:
      OS << "map[";
      type(T->Key);
      OS << ']';
      return type(T->Elem);
    case TypeKind::Pointer:
      OS << '*';
      return type(T->Elem);
    case TypeKind::Slice:
      OS << "[]";
      return type(T->Elem);
    case TypeKind::Struct:
      OS << "struct {";
      for (auto [I, F] : llvm::enumerate(T->Fields)) {
        OS << (I ? "; " : " ");
        field(F);
      }
      OS << (T->Fields.empty() ? "}" : " }");
      return;
    case TypeKind::Tuple:
      return list(T->Members, false);
    default:
      OS << basicName(T->Kind);
    }
  }
};

} // namespace

std::string ir::goString(const Type *T) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  TypeSpeller{OS}.type(T);
  return Text;
}
