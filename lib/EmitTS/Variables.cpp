//===- Variables.cpp - Prints declarations and assignments ----------------===//

#include "FunctionPrinter.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

Code FunctionPrinter::local(const Local *Var) {
  return Var->Boxed ? cat({Names[Var], ".value"}) : Names[Var].str();
}

StringRef FunctionPrinter::keyword(const Local *Var) const {
  return Var->Boxed || !Uses.isAssigned(Var) ? "const " : "let ";
}

//--- Where TypeScript needs an annotation -------------------------------------

/// Identifies a variable, or a field of any object.
static const void *placeKey(const Node *N) {
  switch (N->Kind) {
  case Op::LocalRef:
    return N->Var;
  case Op::GlobalRef:
    return N->Glob;
  case Op::Field:
    return &N->op(0)->Ty->Underlying->Fields[N->Index];
  case Op::Deref:
  case Op::ArrayIndex:
  case Op::SliceIndex:
    return N->Ty;
  case Op::SliceLen:
  case Op::SliceCap:
  case Op::StringLen:
  case Op::Convert:
  case Op::Retype:
    return placeKey(N->op(0));
  default:
    return nullptr;
  }
}

static bool isUnion(const Type *T) {
  return T->is(TypeKind::Bool) || (isNullable(T) && !isAny(T));
}

/// In a loop, TypeScript infers the type of a place from the values that are
/// assigned to it or compared with it. A variable that is computed from such a
/// place may so depend on itself, which is an error unless it is annotated.
void FunctionPrinter::enterLoop(const Node *Loop) {
  bool IsOutermost = Here.LoopDepth++ == 0;
  if (!Typed || (!IsOutermost && Here.Flow.isEmpty()))
    return;
  if (IsOutermost)
    Here.LoopCarried.clear();
  walk(const_cast<Node *>(Loop), [&](Node *N) {
    if (N->is(Op::Eq) || N->is(Op::Ne)) {
      if (!N->op(0)->is(Op::Const) && !N->op(1)->is(Op::Const))
        for (const Node *Operand : N->Ops)
          Here.LoopCarried.insert(placeKey(Operand));
    } else if (N->is(Op::Set) || N->is(Op::Rebind)) {
      const Node *Place = N->op(0);
      if (isUnion(Place->Ty))
        Here.LoopCarried.insert(placeKey(Place));
      if (Place->is(Op::LocalRef)) {
        Here.Flow.assign(local(Place->Var).Text);
        Here.Flow.setNonNull(Place->Var, false);
      }
    }
    return true;
  });
  Here.LoopCarried.erase(nullptr);
}

/// For code that can run at any time after the current point.
void FunctionPrinter::forgetAssignedLocals() {
  Here.Flow.forgetNonNullIf(
      [&](const Local *Var) { return Uses.isAssigned(Var); });
}

static bool isDeclaredCall(const Node *N) {
  if (N->is(Op::Await))
    N = N->op(0);
  return N->is(Op::Call) && !N->Func->is(Intrinsic);
}

bool FunctionPrinter::isLoopCarried(const Node *N) const {
  if (Here.LoopDepth == 0 || Here.LoopCarried.empty() || isDeclaredCall(N))
    return false;
  return anyNode(N, [&](const Node *Part) {
    return Part->has(Place) && Here.LoopCarried.contains(placeKey(Part));
  });
}

/// Whether the runtime's helpers type its elements as `any`.
static bool hasLooseElements(const Type *T) {
  while (T->is(TypeKind::Array) || T->is(TypeKind::Slice)) {
    T = T->Elem;
    if (isNullable(T) || T->is(TypeKind::Slice))
      return true;
  }
  return false;
}

/// Whether it is read from the `$value` of an interface, whose type is `any`.
static bool isPartOfAny(const Node *N) {
  while (!N->Ops.empty() &&
         (N->has(Place) || N->is(Op::Copy) || N->is(Op::AddrOf) ||
          N->is(Op::New) || N->is(Op::NilCheck) || N->is(Op::Retype)))
    N = N->op(0);
  if (N->is(Op::Cond))
    return isPartOfAny(N->op(1)) || isPartOfAny(N->op(2));
  return N->is(Op::IfaceValue);
}

/// Whether TypeScript gives the expression the Go type's own TypeScript type,
/// or for a constant, one that serves as well.
static bool hasOwnType(const Node *N, bool IsConst) {
  const Type *T = N->Ty;
  if (isDeclaredCall(N) || N->is(Op::CallMethod) || N->is(Op::CallValue) ||
      N->is(Op::IfaceAssert))
    return true;
  if (isNullable(T) && !IsConst)
    return false;
  switch (N->Kind) {
  case Op::Await:
    return hasOwnType(N->op(0), IsConst);
  case Op::Call:
  case Op::IfaceMake:
  case Op::IfaceValue:
  case Op::Recover:
  case Op::TypeDescriptor:
  case Op::UnsafeTo:
  case Op::UnsafeSlice:
  case Op::UnsafeSliceData:
  case Op::UnsafeStringData:
  case Op::ChanRecv:
    return false;
  case Op::Retype:
    return !isNullable(T) && hasOwnType(N->op(0), IsConst);
  case Op::Cond:
  case Op::MapGet:
  case Op::Zero:
    return !isPartOfAny(N) && !isNullable(T) && !T->is(TypeKind::Slice) &&
           !hasLooseElements(T);
  case Op::Not:
  case Op::LogicalAnd:
  case Op::LogicalOr:
    return IsConst;
  default:
    if (isPartOfAny(N))
      return false;
    if (N->has(Place))
      return IsConst || !T->is(TypeKind::Bool);
    return !hasLooseElements(T);
  }
}

bool FunctionPrinter::needsAnnotation(const Local *Var, const Node *From,
                                      const Code &Value) {
  if (!From || isLoopCarried(From)) {
    if (isUnion(Var->Ty))
      Here.LoopCarried.insert(Var);
    return true;
  }
  if (Var->Boxed)
    return false;
  bool IsConst = !Uses.isAssigned(Var);
  if (!hasOwnType(From, IsConst) || Here.Flow.isNarrowed(Value.Text))
    return true;
  // A constant has the type of its literal, which can equal nothing else.
  while (From->is(Op::Convert) || From->is(Op::Retype))
    From = From->op(0);
  return IsConst && Uses.isCompared(Var) &&
         (From->is(Op::Const) || From->is(Op::Zero) || From->is(Op::Cond) ||
          From->is(Op::LocalRef));
}

//--- Declarations -------------------------------------------------------------

/// From is the operation that gives the value, if there is one.
std::string FunctionPrinter::declarator(const Local *Var, const Node *From,
                                        Code Value) {
  std::string Annotation;
  if (Typed && needsAnnotation(Var, From, Value))
    Annotation = Var->Boxed ? ": $.Ref" + Types.arguments(Var->Ty)
                            : Types.annotation(Var->Ty);
  bool IsNull = isTypedNull(Var->Ty, Value);
  StringRef Name = Names.declare(Var);
  Here.Flow.assign(Name);
  if (Var->Boxed)
    Value = pointerTo(std::move(Value), Var->Ty);
  else if (IsNull)
    Here.Flow.narrow(Name);
  else if (From && isPartOfAny(From))
    Here.Flow.setNonNull(Var, false);
  else if (From && !Uses.isAssigned(Var) && isNeverNil(From))
    NeverNil.insert(Var);
  else if (Typed && From && isUnion(Var->Ty) && isTypedNonNull(From))
    Here.Flow.setNonNull(Var, true);
  return cat({Name, Annotation, " = ", Value.Text});
}

std::string FunctionPrinter::declaration(const Local *Var, const Node *From,
                                         Code Value) {
  return cat({keyword(Var), declarator(Var, From, std::move(Value))});
}

/// The name that a parameter list or a pattern binds. If the variable needs a
/// box or a copy of that value, After gets its declaration.
std::string FunctionPrinter::target(const Local *Var, bool Borrowed,
                                    std::string &After) {
  bool Copies = Borrowed && Uses.needsOwnStorage(Var);
  if (!Var->Boxed && !Copies) {
    StringRef Name = Names.declare(Var);
    Here.Flow.assign(Name);
    return Name.str();
  }
  std::string Raw = Names.temporary(variableName(Var->Name)).str();
  Code Value = Copies ? Types.copy(Raw, Var->Ty) : pointerTo(Raw, Var->Ty);
  append(After, {keyword(Var), Names.declare(Var), " = ", Value.Text, "\n"});
  return Raw;
}

/// An array pattern runs the iterator protocol, which takes several times the
/// bytecode. It reads better, so only JavaScript gets an object pattern.
std::string FunctionPrinter::pattern(ArrayRef<std::string> Targets) const {
  while (Targets.back().empty())
    Targets = Targets.drop_back();
  if (Typed)
    return cat({"[", llvm::join(Targets, ", "), "]"});
  SmallVector<Code> Properties;
  for (auto [I, Name] : llvm::enumerate(Targets))
    if (!Name.empty())
      Properties.push_back(cat({llvm::utostr(I), ": ", Name}));
  return objectLiteral(Properties).Text;
}

void FunctionPrinter::unpack(const Node *N) {
  const Node *Tuple = N->op(0);
  ArrayRef<Node *> Defs = N->Ops.drop_front();
  if (Tuple->is(Op::MapLookup))
    return unpackLookup(N);
  if (llvm::all_of(Defs, [](const Node *D) { return D->is(Op::None); }))
    return line(effect(Tuple).Text);

  Code Value = expr(Tuple);
  bool Annotated = Typed && (isLoopCarried(Tuple) || !hasOwnType(Tuple, false));
  StringRef Keyword = "const ";
  SmallVector<std::string> Targets;
  std::string After;
  for (const Node *Def : Defs) {
    Targets.push_back(Def->is(Op::Def) ? target(Def->Var, false, After) : "");
    if (Def->is(Op::Def) && keyword(Def->Var) != "const ")
      Keyword = "let ";
  }
  line(cat({Keyword, pattern(Targets),
            Annotated ? Types.annotation(Tuple->Ty) : "", " = ", Value.Text}));
  Here.Out += After;
}

void FunctionPrinter::unpackLookup(const Node *N) {
  const Node *Lookup = N->op(0), *Value = N->op(1), *Found = N->op(2);
  const Type *Elem = Lookup->op(0)->Ty->Elem;
  Code Entry = mapAccess(Lookup, "get");
  if (Value->is(Op::None) && Found->is(Op::None))
    return line(Entry.Text);
  if (Value->is(Op::Def)) {
    StringRef Name = Names.temporary();
    bool Annotated = Typed && isLoopCarried(Lookup);
    line(cat({"const ", Name,
              Annotated ? Types.annotation(Elem) + " | undefined" : "", " = ",
              Entry.Text}));
    Entry = Name.str();
    Code Result = Uses.needsOwnStorage(Value->Var)
                      ? conditional(binary(Entry, "!==", "undefined"),
                                    Types.copy(Entry, Elem), Types.zero(Elem))
                      : binary(Entry, "??", Types.zero(Elem));
    line(declaration(Value->Var, nullptr, std::move(Result)));
  }
  if (Found->is(Op::Def))
    line(declaration(Found->Var, Lookup, binary(Entry, "!==", "undefined")));
}

//--- Temporaries --------------------------------------------------------------

/// Whether reading it twice is as short and as cheap as naming it.
static bool isPath(const Node *N) {
  while (N->is(Op::Field) || N->is(Op::Deref) || N->is(Op::Retype))
    N = N->op(0);
  return N->is(Op::LocalRef) || N->is(Op::GlobalRef) || N->is(Op::Zero);
}

/// Moves an operand without effects before its statement.
std::string FunctionPrinter::hoist(const Node *N, const Code &Value) {
  for (auto [Earlier, Name] : Here.Hoisted)
    if (isSamePlace(Earlier, N))
      return Name.str();
  StringRef Name = Names.temporary();
  Here.Hoisted.emplace_back(N, Name);
  bool Annotated = Typed && (isLoopCarried(N) || !hasOwnType(N, true));
  append(Here.Pending,
         {"const ", Name, Annotated ? Types.annotation(N->Ty) : "", " = ",
          Value.Text, "\n"});
  return Name.str();
}

/// Code that evaluates N, and code that gives the value again straight after.
std::pair<Code, Code> FunctionPrinter::twice(const Node *N) {
  bool CanHoist = Here.CanHoist;
  if (isPath(N)) {
    Code Path = isNullable(N->Ty) ? nonNull(N) : expr(N);
    return {Path, Path};
  }
  Code Value = expr(N);
  Code First, Again;
  bool IsKnown = llvm::any_of(Here.Hoisted, [&](const auto &Earlier) {
    return isSamePlace(Earlier.first, N);
  });
  if (IsKnown || (CanHoist && !mayWrite(N))) {
    Here.CanHoist = CanHoist;
    First = Again = hoist(N, Value);
  } else {
    Again = Names.temporary().str();
    append(Here.Pending, {"let ", Again.Text, Types.annotation(N->Ty), "\n"});
    First = {cat({Again.Text, " = ", Value.Text}), Prec::Assign};
  }
  if (!isNullable(N->Ty))
    return {First, Again};
  return {Types.assertNonNull(First), Types.assertNonNull(Again)};
}

//--- Assignments --------------------------------------------------------------

/// The target of an assignment, whose own check may come before or after the
/// value's.
Code FunctionPrinter::assigned(const Node *Place) {
  if (Place->is(Op::SliceIndex) || Place->is(Op::ArrayIndex))
    return operation(Place);
  return object(Place);
}

std::optional<Code> FunctionPrinter::compoundAssignment(const Node *Place,
                                                        const Node *Value) {
  StringRef Operator = plainOperator(Value);
  if (Operator.empty() || !isSamePlace(Place, Value->op(0)))
    return std::nullopt;
  std::string Target = expr(Place).Text;
  Code Operand = expr(Value->op(1));
  Here.Flow.assign(Target);
  // Not for a bigint: V8 compiles `+= 1n`, but calls its runtime for `++`.
  if ((Operator == "+" || Operator == "-") && Operand.Text == "1")
    return Code(cat({Target, Operator, Operator}), Prec::Unary);
  return Code(cat({Target, " ", Operator, "= ", Operand.Text}), Prec::Assign);
}

bool FunctionPrinter::isTypedNull(const Type *T, const Code &Value) const {
  return Typed && isNullable(T) && !isAny(T) &&
         (Value.Text == "null" || Here.Flow.isNarrowed(Value.Text));
}

void FunctionPrinter::noteAssignment(const Node *Place, const Code &Target,
                                     const Node *From, const Code &Value) {
  bool IsNull = isTypedNull(Place->Ty, Value);
  bool IsNonNull = Typed && From && isTypedNonNull(From) && !isPartOfAny(From);
  Here.Flow.assign(Target.Text);
  if (IsNull)
    Here.Flow.narrow(Target.Text);
  if (Place->is(Op::LocalRef) && isNullable(Place->Ty))
    Here.Flow.setNonNull(Place->Var, IsNonNull);
}

/// How many statements at the start of the list do nothing but assign the
/// results of a call to variables and their fields.
size_t FunctionPrinter::tupleAssignmentSize(ArrayRef<Node *> List) const {
  if (!List[0]->is(Op::Unpack) || List[0]->op(0)->is(Op::MapLookup))
    return 0;
  size_t Size = 1;
  for (const Node *Def : List[0]->Ops.drop_front()) {
    if (Def->is(Op::None))
      continue;
    if (Size == List.size() || !Uses.isReadOnce(Def->Var))
      return 0;
    const Node *Set = List[Size++];
    bool Replaces = Set->is(Op::Rebind) ||
                    (Set->is(Op::Set) && !Def->Var->Ty->isAggregate());
    if (!Replaces || !isPath(Set->op(0)) || !Set->op(1)->is(Op::LocalRef) ||
        Set->op(1)->Var != Def->Var)
      return 0;
  }
  return Size == 1 ? 0 : Size;
}

void FunctionPrinter::tupleAssignment(ArrayRef<Node *> List) {
  const Node *Unpack = List[0];
  Code Value = expr(Unpack->op(0));
  SmallVector<std::string> Targets;
  for (const Node *Def : Unpack->Ops.drop_front()) {
    Targets.emplace_back();
    if (Def->is(Op::None))
      continue;
    List = List.drop_front();
    Targets.back() = expr(List[0]->op(0)).Text;
    noteAssignment(List[0]->op(0), Targets.back(), nullptr, {});
  }
  Code Assignment(cat({pattern(Targets), " = ", Value.Text}), Prec::Assign);
  line(Assignment.Text[0] == '{' ? Assignment.at(Prec::Primary)
                                 : Assignment.Text);
}

Code FunctionPrinter::assignment(const Node *N) {
  const Node *Place = N->op(0), *From = N->op(1);
  const Type *T = Place->Ty;
  if (T->isAggregate() && !N->is(Op::Rebind) && !isSharedSlot(Place)) {
    if (Place->is(Op::Deref) && T->is(TypeKind::Array))
      return call(Types.elems(T->Elem, "storeArray"),
                  {expr(Place->op(0)), expr(From)});
    Code Target = assigned(Place);
    return Types.store(std::move(Target), expr(From), T);
  }
  if (std::optional<Code> InParts = storeParts(Place, From))
    return *InParts;
  if (std::optional<Code> Compound = compoundAssignment(Place, From))
    return *Compound;

  Code Target = N->is(Op::Rebind) ? expr(Place) : assigned(Place);
  Code Value = expr(From);
  noteAssignment(Place, Target, From, Value);
  return {cat({Target.Text, " = ", Value.Text}), Prec::Assign};
}
