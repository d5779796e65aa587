//===- Values.cpp - Equality, hashing, assertions, complex numbers and print
//===//

#include "Natives.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <charconv>
#include <cmath>

using namespace goscript;
using namespace goscript::vm;

namespace {

struct Complex {
  double Re, Im;
};

double readFloat(const char *From, uint64_t Size) {
  return Size == 4 ? read<float>(From) : read<double>(From);
}

Complex readComplex(const char *From, uint64_t Size) {
  return {readFloat(From, Size / 2), readFloat(From + Size / 2, Size / 2)};
}

void writeComplex(char *To, Complex Value, uint64_t Size) {
  if (Size == 8)
    write(To, Pair<float, float>{float(Value.Re), float(Value.Im)});
  else
    write(To, Value);
}

uint64_t mix(uint64_t Seed, uint64_t Word) {
  uint64_t X = (Seed ^ Word) * 0x9e3779b97f4a7c15;
  X = (X ^ X >> 32) * 0xd6e8feb86659fd93;
  return X ^ X >> 32;
}

uint64_t hashBytes(uint64_t Seed, const char *Bytes, uint64_t Size) {
  if (Size > 16)
    return mix(Seed, llvm::xxh3_64bits(StringRef(Bytes, Size)));
  if (Size >= 8)
    return mix(mix(Seed + Size, read<uint64_t>(Bytes)),
               read<uint64_t>(Bytes + Size - 8));
  uint64_t Word = Size;
  for (uint64_t I = 0; I < Size; ++I)
    Word = Word << 8 | uint8_t(Bytes[I]);
  return mix(Seed, Word);
}

uint64_t hashFloat(Machine &M, uint64_t Seed, double Value) {
  // Every NaN is a new key, and adding zero turns -0 into 0.
  return mix(Seed, std::isnan(Value) ? M.random()
                                     : std::bit_cast<uint64_t>(Value + 0.0));
}

Complex divide(Complex N, Complex D) {
  // Smith's algorithm, with the special cases of C99's annex G.
  Complex Q;
  if (std::fabs(D.Re) >= std::fabs(D.Im)) {
    double Ratio = D.Im / D.Re, Scale = D.Re + Ratio * D.Im;
    Q = {(N.Re + N.Im * Ratio) / Scale, (N.Im - N.Re * Ratio) / Scale};
  } else {
    double Ratio = D.Re / D.Im, Scale = D.Im + Ratio * D.Re;
    Q = {(N.Re * Ratio + N.Im) / Scale, (N.Im * Ratio - N.Re) / Scale};
  }
  if (!std::isnan(Q.Re) || !std::isnan(Q.Im))
    return Q;
  auto IsInfinite = [](Complex Z) {
    return std::isinf(Z.Re) || std::isinf(Z.Im);
  };
  auto IsFinite = [](Complex Z) {
    return std::isfinite(Z.Re) && std::isfinite(Z.Im);
  };
  auto Direction = [](Complex Z) -> Complex {
    return {std::copysign(std::isinf(Z.Re), Z.Re),
            std::copysign(std::isinf(Z.Im), Z.Im)};
  };
  auto Scaled = [](double By, Complex A, Complex B) -> Complex {
    return {By * (A.Re * B.Re + A.Im * B.Im), By * (A.Im * B.Re - A.Re * B.Im)};
  };
  if (D.Re == 0 && D.Im == 0 && !(std::isnan(N.Re) && std::isnan(N.Im))) {
    double Infinity = std::copysign(HUGE_VAL, D.Re);
    return {Infinity * N.Re, Infinity * N.Im};
  }
  if (IsInfinite(N) && IsFinite(D))
    return Scaled(HUGE_VAL, Direction(N), D);
  return IsInfinite(D) && IsFinite(N) ? Scaled(0, N, Direction(D)) : Q;
}

template <typename Fn> void combine(Machine &M, Rest Operands, Fn Operator) {
  uint64_t Size = M.subject().Size;
  writeComplex(M.out(),
               Operator(readComplex(Operands.Data, Size),
                        readComplex(Operands.Data + Size, Size)),
               Size);
}

/// Go's min or max, of strings or floats.
void pick(Machine &M, const char *A, bool Larger) {
  const Layout &Type = M.subject();
  const char *B = A + Type.registerSize();
  bool TakesSecond;
  if (Type.Kind == TypeKind::String) {
    TakesSecond = (read<String>(A).ref() < read<String>(B).ref()) == Larger;
  } else {
    double X = readFloat(A, Type.Size), Y = readFloat(B, Type.Size);
    bool IsLess = X < Y || (X == Y && std::signbit(X));
    TakesSecond = !std::isnan(X) && (std::isnan(Y) || IsLess == Larger);
  }
  Type.load(M.out(), TakesSecond ? B : A);
}

/// The shortest digits that identify the value, in the style of `%g`.
std::string showFloat(const char *From, uint64_t Size) {
  double Value = readFloat(From, Size);
  if (!std::isfinite(Value))
    return std::isnan(Value) ? "NaN" : Value < 0 ? "-Inf" : "+Inf";
  auto Show = [&](std::chars_format Format) {
    char Text[40];
    return std::string(
        Text,
        Size == 4
            ? std::to_chars(Text, std::end(Text), float(Value), Format).ptr
            : std::to_chars(Text, std::end(Text), Value, Format).ptr);
  };
  std::string Text = Show(std::chars_format::scientific);
  int Exponent = std::atoi(Text.c_str() + Text.find('e') + 1);
  return Exponent >= -4 && Exponent < 6 ? Show(std::chars_format::fixed) : Text;
}

void print(Machine &M, int64_t Count, const char *Operands, bool AsLine) {
  SmallString<128> Text;
  llvm::raw_svector_ostream OS(Text);
  for (int64_t I = 0; I < Count; ++I) {
    const Layout &Type = *read<const Layout *>(Operands);
    printValue(OS << (I && AsLine ? " " : ""), Type, Operands + 8);
    Operands += 8 + Type.registerSize();
  }
  OS << (AsLine ? "\n" : "");
  M.writeTo(2, Text);
}

bool implements(Machine &M, const Layout *Type, const Layout &Iface) {
  if (!Type)
    return false;
  auto [It, IsNew] = M.Implementing.try_emplace({Type, &Iface});
  return IsNew ? It->second = !missingMethod(*Type, Iface) : It->second;
}

const ir::Package *packageOf(const Layout &Type) {
  const ir::TypeDecl *Decl = Type.Ty->Decl;
  if (Decl)
    return Decl->Home ? Decl->Home->Pkg : nullptr;
  for (const ir::Field &F : Type.Ty->Fields)
    if (F.Pkg)
      return F.Pkg;
  return nullptr;
}

std::string assertionFailure(const Layout *Held, const Layout &Declared,
                             const Layout &Wanted) {
  bool IsInterface = Wanted.Kind == TypeKind::Interface;
  if (!Held)
    return (IsInterface ? "interface" : Declared.name()) + " is nil, not " +
           Wanted.name();
  if (IsInterface)
    return Held->name() + " is not " + Wanted.name() + ": missing method " +
           missingMethod(*Held, Wanted)->Name.str();
  std::string Text =
      Declared.name() + " is " + Held->name() + ", not " + Wanted.name();
  if (Held->name() == Wanted.name())
    Text += packageOf(*Held) == packageOf(Wanted)
                ? " (types from different scopes)"
                : " (types from different packages)";
  return Text;
}

} // namespace

const ir::Selector *vm::missingMethod(const Layout &Type, const Layout &Iface) {
  auto Has = llvm::map_range(llvm::seq(Type.numMethods()),
                             [&](size_t I) { return Type.method(I); });
  for (const ir::Selector *Wanted : Iface.Ty->Methods)
    if (llvm::find(Has, Wanted) == Has.end())
      return Wanted;
  return nullptr;
}

bool vm::equal(Machine &M, const Layout &Type, const char *A, const char *B) {
  if (Type.Plain || Type.Direct)
    return Type.Size == 8 ? read<uint64_t>(A) == read<uint64_t>(B)
                          : StringRef(A, Type.Size) == StringRef(B, Type.Size);
  switch (Type.Kind) {
  case TypeKind::String:
    return read<String>(A).ref() == read<String>(B).ref();
  case TypeKind::Float32:
  case TypeKind::Float64:
    return readFloat(A, Type.Size) == readFloat(B, Type.Size);
  case TypeKind::Complex64:
  case TypeKind::Complex128: {
    Complex X = readComplex(A, Type.Size), Y = readComplex(B, Type.Size);
    return X.Re == Y.Re && X.Im == Y.Im;
  }
  case TypeKind::Interface: {
    Interface X = read<Interface>(A), Y = read<Interface>(B);
    if (!X.Type || X.Type != Y.Type)
      return X.Type == Y.Type;
    if (X.Type->Ty->isComparable())
      return equal(M, *X.Type, X.Type->bytesOf(X.Data),
                   X.Type->bytesOf(Y.Data));
    M.fault("comparing uncomparable type " + X.Type->name());
    return false;
  }
  case TypeKind::Array:
    for (uint64_t At = 0; At < Type.Size; At += Type.Elem->Size)
      if (!equal(M, *Type.Elem, A + At, B + At))
        return false;
    return true;
  default:
    return llvm::all_of(Type.Fields, [&](const FieldLayout &F) {
      return F.Decl.Name == "_" ||
             equal(M, *F.Type, A + F.Offset, B + F.Offset);
    });
  }
}

uint64_t vm::hash(Machine &M, const Layout &Type, const char *Value,
                  uint64_t Seed) {
  if (Type.Plain)
    return Type.Size == 8 ? mix(Seed, read<uint64_t>(Value))
                          : hashBytes(Seed, Value, Type.Size);
  switch (Type.Kind) {
  case TypeKind::String: {
    String Text = read<String>(Value);
    return hashBytes(Seed, Text.Data, Text.Len);
  }
  case TypeKind::Float32:
  case TypeKind::Float64:
    return hashFloat(M, Seed, readFloat(Value, Type.Size));
  case TypeKind::Complex64:
  case TypeKind::Complex128: {
    Complex Z = readComplex(Value, Type.Size);
    return hashFloat(M, hashFloat(M, Seed, Z.Re), Z.Im);
  }
  case TypeKind::Interface: {
    auto [Held, Data] = read<Interface>(Value);
    if (Held && Held->Ty->isComparable())
      return hash(M, *Held, Held->bytesOf(Data), mix(Seed, Held->Id));
    if (Held)
      M.fault("hash of unhashable type " + Held->name());
    return Seed;
  }
  case TypeKind::Array:
    for (uint64_t At = 0; At < Type.Size; At += Type.Elem->Size)
      Seed = hash(M, *Type.Elem, Value + At, Seed);
    return Seed;
  default:
    for (const FieldLayout &F : Type.Fields)
      if (F.Decl.Name != "_")
        Seed = hash(M, *F.Type, Value + F.Offset, Seed);
    return Seed;
  }
}

void vm::printValue(raw_ostream &OS, const Layout &Type, const char *Register) {
  auto Address = [&](unsigned Word) {
    return "0x" + llvm::utohexstr(read<uint64_t>(Register + 8 * Word), true);
  };
  if (Type.Kind == TypeKind::Bool) {
    OS << (*Register ? "true" : "false");
  } else if (Type.Ty->isSigned()) {
    OS << read<int64_t>(Register);
  } else if (Type.Ty->isUnsigned()) {
    OS << read<uint64_t>(Register);
  } else if (Type.Ty->isFloat()) {
    OS << showFloat(Register, Type.Size);
  } else if (Type.Ty->isComplex()) {
    std::string Im = showFloat(Register + Type.Size / 2, Type.Size / 2);
    OS << '(' << showFloat(Register, Type.Size / 2)
       << (Im[0] == '-' || Im[0] == '+' ? "" : "+") << Im << "i)";
  } else if (Type.Kind == TypeKind::String) {
    OS << read<String>(Register).ref();
  } else if (Type.Kind == TypeKind::Slice) {
    Slice S = read<Slice>(Register);
    OS << '[' << S.Len << '/' << S.Cap << ']' << Address(0);
  } else if (Type.Kind == TypeKind::Interface) {
    OS << '(' << Address(0) << ',' << Address(1) << ')';
  } else {
    OS << Address(0);
  }
}

void vm::addValueNatives(NativeList &Add) {
  Add("differ", [](Machine &M, Rest Operands) {
    const Layout &Type = M.subject();
    return !equal(M, Type, Operands.Data, Operands.Data + Type.registerSize());
  });
  Add("min", [](Machine &M, Rest Operands) { pick(M, Operands.Data, false); });
  Add("max", [](Machine &M, Rest Operands) { pick(M, Operands.Data, true); });
  Add("print", [](Machine &M, int64_t Count, Rest Operands) {
    print(M, Count, Operands.Data, false);
  });
  Add("println", [](Machine &M, int64_t Count, Rest Operands) {
    print(M, Count, Operands.Data, true);
  });

  Add("iface.is", [](Machine &M, const Layout *Held) {
    return implements(M, Held, M.subject());
  });
  Add("iface.assert",
      [](Machine &M, const Layout *Held, const Layout *Declared) {
        const Layout &Wanted = M.subject();
        if (Wanted.Kind != TypeKind::Interface || !implements(M, Held, Wanted))
          M.fault("interface conversion: " +
                      assertionFailure(Held, *Declared, Wanted),
                  Hook::AssertionError);
      });

  Add("complex.add", [](Machine &M, Rest Operands) {
    combine(M, Operands, [](Complex A, Complex B) {
      return Complex{A.Re + B.Re, A.Im + B.Im};
    });
  });
  Add("complex.sub", [](Machine &M, Rest Operands) {
    combine(M, Operands, [](Complex A, Complex B) {
      return Complex{A.Re - B.Re, A.Im - B.Im};
    });
  });
  Add("complex.mul", [](Machine &M, Rest Operands) {
    combine(M, Operands, [](Complex A, Complex B) {
      return Complex{A.Re * B.Re - A.Im * B.Im, A.Re * B.Im + A.Im * B.Re};
    });
  });
  Add("complex.div",
      [](Machine &M, Rest Operands) { combine(M, Operands, divide); });
  Add("complex.neg", [](Machine &M, Rest Operand) {
    Complex Z = readComplex(Operand.Data, M.subject().Size);
    writeComplex(M.out(), {-Z.Re, -Z.Im}, M.subject().Size);
  });
  Add("complex.convert", [](Machine &M, Rest Operand) {
    uint64_t Size = M.subject().Size;
    writeComplex(M.out(), readComplex(Operand.Data, Size), Size == 8 ? 16 : 8);
  });
}
