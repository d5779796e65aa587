//===- SemaBuiltin.cpp - Calls of built-in functions ----------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

namespace {
struct BuiltinInfo {
  int MinArgs, MaxArgs;
  unsigned Version;
};
} // namespace

static constexpr BuiltinInfo BuiltinInfos[] = {
#define BUILTIN(Id, Name, Min, Max, Version) {Min, Max, Version},
#include "goscript/Sema/Builtins.def"
};

namespace goscript::sema {

/// Checks one call.
class BuiltinChecker {
public:
  BuiltinChecker(Checker &C, ast::CallExpr *Call, const Builtin *Fn)
      : C(C), Types(C.Types), Call(Call), Fn(Fn) {}

  Operand run();

private:
  bool checkCount(size_t Count);
  Operand dispatch();
  Operand checkAppend();
  Operand checkLenOrCap();
  Operand checkComplex();
  Operand checkRealOrImag();
  Operand checkCopy();
  Operand checkDelete();
  Operand checkMake();
  Operand checkMinOrMax();
  Operand checkNew();
  Operand checkSizeOrAlign();
  Operand checkOffsetof();
  Operand checkUnsafeView();

  /// Reports that \p X is not \p Wanted.
  Operand reject(const Operand &X, StringRef Wanted) {
    C.report(X, diag::err_builtin_argument) << Fn->Name << Wanted << X;
    return {};
  }
  Operand value(const Type *T) { return {Mode::Value, Call, T}; }
  Operand nothing() { return {Mode::Void, Call, Types.getTuple({})}; }
  Operand constant(const Type *T, const Constant *Value) {
    return {Mode::Constant, Call, T, Value};
  }
  /// A size or an offset in \p T.
  Operand measure(const Type *T, int64_t Bytes);
  template <typename T> const T *getCore(const Operand &X) {
    return dyn_cast_or_null<T>(Types.getCoreType(X.Ty));
  }
  /// True if \p X is a string whose bytes can go into the slice \p To.
  bool suppliesBytes(Operand &X, const SliceType *To) {
    return To->Elem == Types.getByte() && C.getCoreOrString(X.Ty)->isString() &&
           C.convertUntyped(X, Types.getString());
  }

  Checker &C;
  TypeContext &Types;
  ast::CallExpr *Call;
  const Builtin *Fn;
  OperandList Args;
  bool ArgsHaveEffects = false;
};

} // namespace goscript::sema

const Builtin *sema::getCalledBuiltin(const ast::CallExpr *E) {
  return getMode(E->Fun) == Mode::Builtin
             ? cast<Builtin>(getNameIn(E->Fun)->Obj)
             : nullptr;
}

Operand Checker::checkBuiltin(ast::CallExpr *E, const Builtin *Fn) {
  return BuiltinChecker(*this, E, Fn).run();
}

bool BuiltinChecker::checkCount(size_t Count) {
  const BuiltinInfo &Info = BuiltinInfos[unsigned(Fn->ID)];
  bool TooMany = Count > size_t(Info.MaxArgs);
  if (Count >= size_t(Info.MinArgs) && !TooMany)
    return true;
  C.report(TooMany ? Call->Args.back()->Loc : Call->RParen, diag::err_arg_count)
      << TooMany << Call->Fun << Count << (Info.MaxArgs < 0) << Info.MinArgs;
  return false;
}

Operand BuiltinChecker::run() {
  if (unsigned Version = BuiltinInfos[unsigned(Fn->ID)].Version)
    C.requireVersion(Call->Loc, Version, ("'" + Fn->Name + "'").str());
  if (Call->Dots && Fn->ID != BuiltinID::Append) {
    C.report(Call->Dots, diag::err_dots_not_variadic) << Call->Fun;
    C.useExprs(Call->Args);
    return {};
  }
  // These take something other than a list of values.
  if (llvm::is_contained({BuiltinID::Make, BuiltinID::New, BuiltinID::Offsetof},
                         Fn->ID)) {
    if (checkCount(Call->Args.size()))
      return dispatch();
    C.useExprs(Call->Args);
    return {};
  }

  bool Earlier = std::exchange(C.Env.HasCallOrReceive, false);
  Args = C.checkArgs(Call->Args, /*AllowGeneric=*/false);
  ArgsHaveEffects = C.Env.HasCallOrReceive;
  bool IsValid = all_of(Args, [](const Operand &X) { return bool(X); });
  Operand Result = IsValid && checkCount(Args.size()) ? dispatch() : Operand();
  C.Env.HasCallOrReceive = Earlier;
  return Result;
}

Operand BuiltinChecker::dispatch() {
  switch (Fn->ID) {
  case BuiltinID::Append:
    return checkAppend();
  case BuiltinID::Cap:
  case BuiltinID::Len:
    return checkLenOrCap();
  case BuiltinID::Clear:
    if (!allTypes(Args[0].Ty, [](const Type *T) {
          return isa<MapType, SliceType>(T->getUnderlying());
        }))
      return reject(Args[0], "a map or a slice");
    return nothing();
  case BuiltinID::Close:
    if (!allTypes(Args[0].Ty, [](const Type *T) {
          auto *Chan = T->getAs<ChanType>();
          return Chan && Chan->Dir != ChanDir::Recv;
        }))
      return reject(Args[0], "a channel that can send");
    return nothing();
  case BuiltinID::Complex:
    return checkComplex();
  case BuiltinID::Copy:
    return checkCopy();
  case BuiltinID::Delete:
    return checkDelete();
  case BuiltinID::Imag:
  case BuiltinID::Real:
    return checkRealOrImag();
  case BuiltinID::Make:
    return checkMake();
  case BuiltinID::Max:
  case BuiltinID::Min:
    return checkMinOrMax();
  case BuiltinID::New:
    return checkNew();
  case BuiltinID::Panic:
    C.assign(Args[0], Types.getAny(), Use::Argument);
    return nothing();
  case BuiltinID::Print:
  case BuiltinID::Println:
    for (Operand &X : Args)
      if (C.assign(X, nullptr, Use::Argument) &&
          isa<StructType, ArrayType>(X.Ty->getUnderlying()))
        reject(X, "a value that is not a struct or an array");
    return nothing();
  case BuiltinID::Recover:
    return value(Types.getAny());
  case BuiltinID::Alignof:
  case BuiltinID::Sizeof:
    return checkSizeOrAlign();
  case BuiltinID::Offsetof:
    return checkOffsetof();
  case BuiltinID::Add:
  case BuiltinID::Slice:
  case BuiltinID::SliceData:
  case BuiltinID::String:
  case BuiltinID::StringData:
    return checkUnsafeView();
  }
  llvm_unreachable("unknown builtin");
}

Operand BuiltinChecker::checkAppend() {
  const Type *T = Args[0].Ty;
  auto *Slice = getCore<SliceType>(Args[0]);
  if (!Slice)
    return reject(Args[0], "a slice");
  if (Call->Dots && Call->Args.size() == 2 && suppliesBytes(Args[1], Slice))
    return value(T);
  Operand Callee;
  C.matchArgs(Call, Callee, Types.getSignature({T, Slice}, T, true), Args);
  return value(T);
}

Operand BuiltinChecker::checkLenOrCap() {
  Operand &X = Args[0];
  bool IsLen = Fn->ID == BuiltinID::Len;
  if (!allTypes(X.Ty, [&](const Type *T) {
        return getArrayOrPointee(T) ||
               isa<SliceType, ChanType>(T->getUnderlying()) ||
               (IsLen && (T->isString() || T->is(TypeKind::Map)));
      }))
    return reject(X,
                  IsLen ? "a value with a length" : "a value with a capacity");
  if (X.isConstant())
    return constant(Types.getInt(), C.makeInt(X.Val->getStringLength()));
  if (auto *Array = getArrayOrPointee(X.Ty); Array && !ArgsHaveEffects)
    return constant(Types.getInt(), C.makeInt(Array->Len));
  return value(Types.getInt());
}

Operand BuiltinChecker::checkComplex() {
  Operand &X = Args[0], &Y = Args[1];
  bool IsConstant = X.isConstant() && Y.isConstant();
  if (X.Ty->isUntyped() && Y.Ty->isUntyped()) {
    for (Operand &Part : Args) {
      if (!IsConstant && !C.convertUntyped(Part, C.basic(TypeKind::Float64)))
        return {};
      if (IsConstant &&
          C.represent(Part.Val, C.basic(TypeKind::UntypedFloat)) == Fit::Yes)
        Part.Ty = C.basic(TypeKind::UntypedFloat);
    }
  } else if (!C.matchOperands(X, Y, X.getLoc())) {
    return {};
  }
  if (X.Ty != Y.Ty) {
    C.report(X, diag::err_mismatched_operands) << X << Y;
    return {};
  }
  if (!X.Ty->isFloat())
    return reject(X, "floating-point numbers");
  const Type *T = C.basic(X.Ty->isUntyped() ? TypeKind::UntypedComplex
                          : X.Ty->is(TypeKind::Float32) ? TypeKind::Complex64
                                                        : TypeKind::Complex128);
  if (!IsConstant)
    return value(T);
  return constant(
      T, C.save(Constant::makeComplex(X.Val->getReal(), Y.Val->getReal())));
}

Operand BuiltinChecker::checkRealOrImag() {
  Operand &X = Args[0];
  if (X.Ty->isNumeric() &&
      !C.convertUntyped(X, C.basic(X.isConstant() ? TypeKind::UntypedComplex
                                                  : TypeKind::Complex128)))
    return {};
  if (!X.Ty->isComplex())
    return reject(X, "a complex number");
  const Type *T = C.basic(X.Ty->isUntyped() ? TypeKind::UntypedFloat
                          : X.Ty->is(TypeKind::Complex64) ? TypeKind::Float32
                                                          : TypeKind::Float64);
  if (!X.isConstant())
    return value(T);
  return constant(T, C.save(Constant::makeFloat(Fn->ID == BuiltinID::Real
                                                    ? X.Val->getReal()
                                                    : X.Val->getImag())));
}

Operand BuiltinChecker::checkCopy() {
  auto *To = getCore<SliceType>(Args[0]);
  if (!To)
    return reject(Args[0], "a slice");
  if (getCore<SliceType>(Args[1]) != To && !suppliesBytes(Args[1], To))
    return reject(Args[1], "a source with the same element type");
  return value(Types.getInt());
}

Operand BuiltinChecker::checkDelete() {
  const Type *Key = nullptr;
  if (!allTypes(Args[0].Ty, [&](const Type *T) {
        auto *Map = T->getAs<MapType>();
        if (!Map || (Key && Key != Map->Key))
          return false;
        Key = Map->Key;
        return true;
      }))
    return reject(Args[0], "a map");
  C.assign(Args[1], Key, Use::MapKey);
  return nothing();
}

Operand BuiltinChecker::checkMake() {
  ExprList Sizes = Call->Args.drop_front();
  const Type *T = C.checkValueType(Call->Args[0]);
  const Type *Core = Types.getCoreType(T);
  size_t Fewest = isa_and_nonnull<SliceType>(Core);
  if (!isa_and_nonnull<SliceType, MapType, ChanType>(Core)) {
    C.report(Call->Args[0], diag::err_make_type) << T;
  } else if (Sizes.size() < Fewest || Sizes.size() > Fewest + 1) {
    C.report(Call, diag::err_make_arg_count) << T << Fewest;
  } else {
    int64_t Values[2] = {-1, -1};
    for (auto [Size, Value] : zip(Sizes, Values))
      C.checkIndexValue(Size, INT64_MAX, Value, "size");
    if (Values[1] >= 0 && Values[0] > Values[1])
      C.report(Sizes[0], diag::err_make_length) << Values[0] << Values[1];
    return value(T);
  }
  C.useExprs(Sizes);
  return {};
}

Operand BuiltinChecker::checkMinOrMax() {
  Operand Result = Args[0];
  for (Operand &X : Args) {
    if (!all(X.Ty, &Type::isOrdered))
      return reject(X, "ordered values");
    if (!C.matchOperands(Result, X, X.getLoc()))
      return {};
    if (Result.Ty != X.Ty) {
      C.report(X, diag::err_mismatched_operands) << Result << X;
      return {};
    }
    if (!Result.isConstant() || !X.isConstant())
      Result.makeValue();
    else if (Constant::compare(Fn->ID == BuiltinID::Min ? Tok::Lss : Tok::Gtr,
                               *X.Val, *Result.Val))
      Result.Val = X.Val;
  }
  if (Result.isConstant())
    return Result;
  const Type *T = Types.getDefault(Result.Ty);
  for (Operand &X : Args)
    if (!C.convertUntyped(X, T))
      return {};
  return value(T);
}

Operand BuiltinChecker::checkNew() {
  Operand X = C.checkExprOrType(Call->Args[0]);
  if (X.isType())
    C.requireValueType(X.Ty, X.E);
  else if (C.assign(X, nullptr, Use::Argument))
    C.requireVersion(X.getLoc(), 26, "'new' of an expression");
  return X ? value(Types.getPointer(X.Ty)) : Operand();
}

/// True if the size of \p T depends on a type argument.
static bool hasVariableSize(const Type *T,
                            llvm::SmallPtrSetImpl<const Type *> &Seen) {
  if (!T->hasTypeParams() || !Seen.insert(T).second)
    return false;
  T = T->getUnderlying();
  bool Result = isa<TypeParam>(T);
  if (isa<ArrayType, StructType>(T))
    forEachPart(T, [&](const Type *P) { Result |= hasVariableSize(P, Seen); });
  return Result;
}

Operand BuiltinChecker::measure(const Type *T, int64_t Bytes) {
  const Type *Uintptr = C.basic(TypeKind::Uintptr);
  if (llvm::SmallPtrSet<const Type *, 8> Seen; hasVariableSize(T, Seen))
    return value(Uintptr);
  if (Bytes >= 0)
    return constant(Uintptr, C.makeInt(Bytes));
  C.report(Call->Args[0], diag::err_type_too_large) << T;
  return {};
}

Operand BuiltinChecker::checkSizeOrAlign() {
  if (!C.assign(Args[0], nullptr, Use::Argument))
    return {};
  const Type *T = Args[0].Ty;
  return measure(T, Fn->ID == BuiltinID::Sizeof ? Types.getSizeOf(T)
                                                : Types.getAlignOf(T));
}

Operand BuiltinChecker::checkOffsetof() {
  bool Earlier = C.Env.HasCallOrReceive;
  Operand X = C.checkExpr(Call->Args[0]);
  C.Env.HasCallOrReceive = Earlier;
  if (!X)
    return {};
  auto *E = dyn_cast<ast::SelectorExpr>(unparen(X.E));
  if (!E || !E->Sel || E->Sel->Kind != Selection::Field)
    return reject(X, "a field selector");

  auto *Ptr = E->X->Ty->getAs<PointerType>();
  const Type *Base = Ptr ? Ptr->Elem : E->X->Ty, *T = Base;
  int64_t Offset = 0;
  for (unsigned Index : E->Sel->Path) {
    auto *Struct = T->getAs<StructType>();
    if (!Struct)
      return reject(X, "a field that is not embedded through a pointer");
    int64_t Step = Types.getOffsetOf(Struct, Index);
    if (Offset < 0 || Step < 0 || llvm::AddOverflow(Offset, Step, Offset))
      Offset = -1;
    T = Struct->Fields[Index].Ty;
  }
  return measure(Base, Offset);
}

Operand BuiltinChecker::checkUnsafeView() {
  Operand &X = Args[0];
  const Type *BytePointer = Types.getPointer(Types.getByte());
  const Type *Wanted = nullptr, *Result;
  if (Fn->ID == BuiltinID::Add) {
    Wanted = Result = C.basic(TypeKind::UnsafePointer);
  } else if (Fn->ID == BuiltinID::String) {
    Wanted = BytePointer;
    Result = Types.getString();
  } else if (Fn->ID == BuiltinID::StringData) {
    Wanted = Types.getString();
    Result = BytePointer;
  } else if (Fn->ID == BuiltinID::Slice) {
    auto *Ptr = getCore<PointerType>(X);
    if (!Ptr)
      return reject(X, "a pointer");
    Result = Types.getSlice(Ptr->Elem);
  } else {
    auto *Slice = getCore<SliceType>(X);
    if (!Slice)
      return reject(X, "a slice");
    Result = Types.getPointer(Slice->Elem);
  }
  if (Wanted && !C.assign(X, Wanted, Use::Argument))
    return {};
  if (Args.size() == 2 &&
      !C.requireInteger(Args[1], "length", Fn->ID == BuiltinID::Add))
    return {};
  return value(Result);
}
