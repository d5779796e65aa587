//===- SplitLongs.cpp - Keeps hot 64-bit integers as two int32 halves -----===//
//
// Arithmetic on bigints allocates, and takes ten or more times as long. This
// pass rewrites what the plan chose, and converts wherever that meets the rest.
// It makes temporaries freely, for inline-temps to remove.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "BitSets.h"
#include "goscript/IR/TypeParts.h"
#include "goscript/Passes/Passes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

namespace {

using Nodes = SmallVector<Node *, 8>;

class Rewriter {
public:
  Rewriter(Module &M, const Plan &P) : M(M), P(P), B(M) {}

  void run();

private:
  void splitDeclarations();
  void splitFields(const Type *Struct);
  void splitSignature(Function *F);
  std::pair<Local *, Local *> parts(const Local *Var);

  void rewriteBlock(Node *Block);
  void rewriteStatement(Node *N);
  void rewriteLoop(Node *N);
  void rewriteUnpack(Node *N);
  void expandUnpack(Node *N);
  void rewriteReturn(Node *N);
  void rewriteSet(Node *N);
  void declare(const Local *Var, Halves Value);

  /// An expression in its usual form.
  Node *value(Node *N);
  Node *lazyValue(Node *N);
  Node *rewriteCall(Node *N);
  Node *rewriteStruct(Node *N);
  /// A 64-bit expression as halves.
  Halves halvesOf(Node *N);
  Halves compute(Node *N);
  Node *countOf(Node *N);
  Node *accessBit(const BitAccess &Access);
  bool isBucket(const Node *N) const;
  Node *bucket(Node *N);
  bool isSplit(const Node *N) const;
  Halves splitPlace(Node *Place);

  /// Rewrites operands in order. Those for which Splits holds become two.
  Nodes sequence(ArrayRef<Node *> Operands,
                 function_ref<bool(unsigned)> Splits = nullptr);
  void rewriteOperands(Node *N) { M.setOperands(N, sequence(N->Ops)); }
  /// Evaluates now whatever in N could change or have an effect.
  Node *settle(Node *N);
  Node *settlePlace(Node *N);
  Node *settleElement(Node *N);
  /// Collects the statements that Make adds.
  Nodes collect(function_ref<void()> Make);
  void add(Node *Statement) { B.Out->push_back(Statement); }

  Module &M;
  const Plan &P;
  Arithmetic B;
  DenseMap<const Local *, std::pair<Local *, Local *>> LocalParts;
  /// The low half keeps the place of the whole, and these hold the high half.
  DenseMap<const Global *, Global *> HighGlobals;
  DenseMap<Subject, unsigned> HighFields;
  DenseMap<const Type *, const Type *> HighForms;
  DenseMap<const Function *, SmallVector<Local *, 4>> OldParams;
};

} // namespace

void ir::splitLongs(Module &M, PassContext &) {
  Plan P = makePlan(M);
  if (!P.Split.empty())
    Rewriter(M, P).run();
}

void Rewriter::run() {
  splitDeclarations();
  forEachFunction(M, [&](Function *F) {
    B.Owner = F;
    rewriteBlock(F->Body);
  });
}

//===--- Declarations -----------------------------------------------------===//

static std::string suffixed(StringRef Name, StringRef Suffix) {
  return Name.empty() || Name == "_" ? Suffix.lower() : (Name + Suffix).str();
}

std::pair<Local *, Local *> Rewriter::parts(const Local *Var) {
  auto Make = [&](StringRef Suffix) {
    Local *Part =
        M.makeLocal(Var->Owner, suffixed(Var->Name, Suffix), B.Int32, Var->Loc);
    Part->Temporary = Var->Temporary;
    return Part;
  };
  auto &Parts = LocalParts[Var];
  return Parts.first ? Parts : Parts = {Make(HighSuffix), Make(LowSuffix)};
}

void Rewriter::splitDeclarations() {
  for (const Type *T : M.Types.named().vec())
    splitFields(T);
  for (Function *F : M.Functions)
    splitSignature(F);
  for (Global *G : std::vector(M.Globals)) {
    if (!P.splits(G))
      continue;
    Global *High = HighGlobals[G] =
        M.addGlobal((G->Symbol + "$hi").str(), suffixed(G->Name, HighSuffix),
                    G->Home, B.Int32);
    High->Loc = G->Loc;
    G->Name = M.save(suffixed(G->Name, LowSuffix));
    G->Ty = B.Int32;
  }
}

void Rewriter::splitFields(const Type *Struct) {
  SmallVector<Field> Fields(Struct->Fields);
  for (auto [I, Whole] : llvm::enumerate(Struct->Fields)) {
    if (!P.splits(Struct, I))
      continue;
    const Type *&High = HighForms[Whole.Ty];
    if (!High)
      High = declareForm(M.Types, HighFormName, Whole.Ty, TypeKind::Int32);
    HighFields[{Struct, I}] = Fields.size();
    Fields[I].Name = M.save(suffixed(Whole.Name, LowSuffix));
    Fields[I].Ty = B.Int32;
    Fields.push_back(
        {M.save(suffixed(Whole.Name, HighSuffix)), Whole.Pkg, High});
  }
  if (Fields.size() != Struct->Fields.size())
    M.Types.redefine(Struct, M.Types.structOf(Fields));
}

void Rewriter::splitSignature(Function *F) {
  SmallVector<Local *, 4> Params;
  for (Local *Param : F->Params) {
    if (P.splits(Param))
      Params.append({parts(Param).first, parts(Param).second});
    else
      Params.push_back(Param);
  }
  const Type *Result = P.splits(F) ? B.Int32 : F->Sig->Result;
  if (F->Sig->Result->is(TypeKind::Tuple)) {
    SmallVector<const Type *> Members;
    for (auto [I, T] : llvm::enumerate(F->Sig->Result->Members))
      Members.append(P.splits(F, I) ? 2 : 1, P.splits(F, I) ? B.Int32 : T);
    Result = M.Types.tuple(Members);
  }
  if (Params.size() == F->Params.size() && Result == F->Sig->Result)
    return;

  SmallVector<const Type *> Types;
  for (const Local *Param : Params)
    Types.push_back(Param->Ty);
  F->Sig = M.Types.func(Types, Result, F->Sig->Variadic);
  if (F->Receiver && P.splits(F->Params[0])) {
    // Two halves cannot be a receiver, so the method becomes a function.
    F->Name = M.save((F->Receiver->Decl->Name + "_" + F->Name).str());
    F->TypeArgs = M.saveArray<const Type *>(instanceArguments(*F));
    F->Receiver = nullptr;
  }
  OldParams[F] = std::exchange(F->Params, Params);
}

//===--- Order of evaluation ----------------------------------------------===//

Nodes Rewriter::collect(function_ref<void()> Make) {
  Nodes Statements;
  llvm::SaveAndRestore<SmallVectorImpl<Node *> *> Redirect(B.Out, &Statements);
  Make();
  return Statements;
}

Node *Rewriter::settlePlace(Node *N) {
  for (Node *&Operand : N->Ops)
    Operand = settle(Operand);
  return N;
}

Node *Rewriter::settleElement(Node *N) {
  rewriteOperands(N);
  if (Node *Whole = N->op(0); Whole->Ty->isAggregate() && !Whole->has(Place))
    N->Ops[0] = B.bind(B.owned(Whole));
  return settlePlace(N);
}

Node *Rewriter::settle(Node *N) {
  if (N->Ty->isAggregate() && !N->is(Op::Def)) {
    if (N->has(Place))
      return settlePlace(N);
    return isFresh(N) ? B.owned(B.bind(N)) : B.bind(B.owned(N));
  }
  bool Changes = N->is(Op::LocalRef)
                     ? P.Shared.contains(N->Var)
                     : !N->Ops.empty() || N->has(Calls) || N->has(ReadsMemory);
  return Changes ? B.bind(N) : N;
}

Nodes Rewriter::sequence(ArrayRef<Node *> Operands,
                         function_ref<bool(unsigned)> Splits) {
  Nodes Result;
  size_t Settled = 0;
  for (auto [I, Operand] : llvm::enumerate(Operands)) {
    size_t Earlier = Result.size();
    Nodes Needed = collect([&] {
      if (!Splits || !Splits(I))
        return Result.push_back(value(Operand));
      Halves H = halvesOf(Operand);
      Result.append({H.High, H.Low});
    });
    if (Needed.empty())
      continue;
    for (; Settled != Earlier; ++Settled)
      Result[Settled] = settle(Result[Settled]);
    B.Out->append(Needed);
  }
  return Result;
}

/// An operation that evaluates only some of its operands becomes an `if`, when
/// those need statements.
Node *Rewriter::lazyValue(Node *N) {
  N->Ops[0] = value(N->op(0));
  Nodes Arms[2];
  for (size_t I = 1; I != N->Ops.size(); ++I)
    Arms[I - 1] = collect([&] { N->Ops[I] = value(N->op(I)); });
  if (Arms[0].empty() && Arms[1].empty())
    return N;

  Local *Result = B.temporary(N->Ty);
  add(B.let(Result, N->is(Op::Cond) ? B.zero(N->Ty) : N->op(0)));
  for (size_t I = 1; I != N->Ops.size(); ++I)
    Arms[I - 1].push_back(B.set(B.local(Result), N->op(I)));
  if (N->is(Op::Cond))
    add(B.ifThen(N->op(0), B.block(Arms[0]), B.block(Arms[1])));
  else
    add(B.ifThen(N->is(Op::LogicalAnd) ? B.local(Result)
                                       : B.negate(B.local(Result)),
                 B.block(Arms[0])));
  return B.owned(B.local(Result));
}

//===--- Expressions ------------------------------------------------------===//

bool Rewriter::isSplit(const Node *N) const {
  switch (N->Kind) {
  case Op::LocalRef:
    return isLong(N->Ty) && P.splits(N->Var);
  case Op::GlobalRef:
    return isLong(N->Ty) && P.splits(N->Glob);
  case Op::Field:
    return isLong(N->Ty) && P.splits(N->op(0)->Ty, N->Index);
  case Op::ArrayIndex:
  case Op::SliceIndex:
    return P.splits(N);
  case Op::Call:
    return isLong(N->Ty) && (P.splits(N->Func) || P.splits(N));
  default:
    return worksOnHalves(N) && P.splits(N);
  }
}

/// The places of the two halves.
Halves Rewriter::splitPlace(Node *Place) {
  if (Place->is(Op::LocalRef))
    return {B.local(parts(Place->Var).first),
            B.local(parts(Place->Var).second)};
  if (Place->is(Op::GlobalRef))
    return {B.global(HighGlobals.lookup(Place->Glob)), B.global(Place->Glob)};
  Node *Struct = value(Place->op(0));
  Struct =
      Struct->has(Trait::Place) ? settlePlace(Struct) : B.bind(B.owned(Struct));
  return {
      B.field(B.clone(Struct), HighFields.lookup({Struct->Ty, Place->Index})),
      B.field(Struct, Place->Index)};
}

Halves Rewriter::halvesOf(Node *N) {
  B.Loc = N->Loc;
  if (N->is(Op::Const) || N->is(Op::Zero))
    return B.constant(N->is(Op::Const) ? N->Value->Bits : 0);
  if (!isSplit(N))
    return B.split(settle(value(N)));
  if (isElement(N)) {
    // EmitTS reads each half through a second view of the typed array.
    Halves H = B.split(settleElement(N));
    Node *Low = B.bind(H.Low, "lo");
    return {B.bind(H.High, "hi"), Low};
  }
  if (N->has(Place)) {
    Halves H = splitPlace(N);
    return {B.atom(B.convert(H.High, B.Int32), "hi"), B.atom(H.Low, "lo")};
  }
  return P.splits(N) ? compute(N) : B.takeResult(rewriteCall(N));
}

/// The count of a shift, in a type that is not a bigint.
Node *Rewriter::countOf(Node *N) {
  const Type *T = N->Ty;
  if (!isLong(T))
    return value(N);
  const Type *Word =
      M.Types.basic(T->isSigned() ? TypeKind::Int : TypeKind::Uint);
  return N->is(Op::Const) ? B.integer(Word, N->Value->Bits)
                          : B.narrow(halvesOf(N), T, Word);
}

Node *Rewriter::accessBit(const BitAccess &Access) {
  Node *Element = Access.Element, *Count = nullptr;
  rewriteOperands(Element);
  Nodes Needed = collect([&] { Count = countOf(Access.Count); });
  if (!Needed.empty())
    settlePlace(Element);
  B.Out->append(Needed);
  B.Loc = Element->Loc;
  Node *Call = B.helper(Access.Helper, B.Impure,
                        Access.Helper == "HasBit" ? B.BoolTy : B.VoidTy,
                        {Element->op(0), Element->op(1), Count});
  return Access.Negated ? B.negate(Call) : Call;
}

/// Whether it is like `int(hash % uint64(n))`, for an int n.
bool Rewriter::isBucket(const Node *N) const {
  const Node *Rest = N->op(0);
  return N->is(Op::Convert) && N->Ty->isWord() && Rest->is(Op::Rem) &&
         Rest->Ty->isUnsigned() && P.splits(Rest) &&
         Rest->op(1)->is(Op::Convert) && Rest->op(1)->op(0)->Ty->isWord();
}

Node *Rewriter::bucket(Node *N) {
  Halves Hash = halvesOf(N->op(0)->op(0));
  Node *Count = value(N->op(0)->op(1)->op(0));
  B.Loc = N->op(0)->Loc;
  return B.convert(B.helper("RemByInt", B.Impure, M.Types.basic(TypeKind::Uint),
                            {Hash.High, Hash.Low, Count}),
                   N->Ty);
}

Halves Rewriter::compute(Node *N) {
  Node *First = N->op(0), *Second = N->Ops.back();
  if (First->Ty->isFloat())
    return B.takeResult(B.helper(N->Ty->isSigned() ? "FloatToInt64Halves"
                                                   : "FloatToUint64Halves",
                                 B.Impure, B.Int32, value(First)));
  if (!isLong(First->Ty))
    return B.widen(B.atom(settle(value(First))));
  Halves A = halvesOf(First);
  if (expansionOf(N) == Expansion::Rotate64)
    return B.rotate(A, Second->Value->Bits);
  if (N->is(Op::Shl) || N->is(Op::Shr)) {
    Node *Count = countOf(Second);
    B.Loc = N->Loc;
    return B.shift(N->Kind, N->Ty, A, Count);
  }
  Halves Other = N->Ops.size() == 2 ? halvesOf(Second) : Halves();
  B.Loc = N->Loc;
  return N->is(Op::Call) ? B.multiplyHigh(A, Other)
                         : B.apply(N->Kind, N->Ty, A, Other);
}

Node *Rewriter::rewriteCall(Node *N) {
  auto Old = OldParams.find(N->Func);
  M.setOperands(N, sequence(N->Ops, [&](unsigned I) {
                  return Old != OldParams.end() && P.splits(Old->second[I]);
                }));
  N->Ty = N->Func->Sig->Result;
  return N;
}

Node *Rewriter::rewriteStruct(Node *N) {
  auto Splits = [&](unsigned I) { return P.splits(N->Ty, I); };
  Nodes Values = sequence(N->Ops, Splits), Fields, Highs;
  ArrayRef<Node *> Rest = Values;
  for (unsigned I = 0; !Rest.empty(); ++I) {
    if (Splits(I))
      Highs.push_back(B.convert(
          Rest.front(), N->Ty->Fields[HighFields.lookup({N->Ty, I})].Ty));
    Fields.push_back(Rest[Splits(I)]);
    Rest = Rest.drop_front(1 + Splits(I));
  }
  Fields.append(Highs);
  M.setOperands(N, Fields);
  return N;
}

Node *Rewriter::value(Node *N) {
  if (isSplit(N)) {
    // Splitting a call changes its type.
    if (const Type *T = N->Ty; isLong(T))
      return B.join(halvesOf(N), T);
    if (auto Access = matchBitAccess(N); Access && N->Ty == B.BoolTy)
      return accessBit(*Access);
    if (isBucket(N))
      return bucket(N);
    const Type *From = N->op(0)->Ty;
    Halves A = halvesOf(N->op(0));
    if (N->is(Op::Convert))
      return B.narrow(A, From, N->Ty);
    Node *Test = B.compare(N->Kind, From, A, halvesOf(N->op(1)));
    return Test->Ty == N->Ty ? Test : B.expr(Op::Retype, N->Ty, Test);
  }
  if (N->Ops.empty() && !N->is(Op::Call))
    return N;
  switch (N->Kind) {
  case Op::Cond:
  case Op::LogicalAnd:
  case Op::LogicalOr:
    return lazyValue(N);
  case Op::Call:
    if (P.splits(N))
      return B.rotate(B.atom(settle(value(N->op(0)))), N->op(1)->Value->Bits);
    return rewriteCall(N);
  case Op::StructMake:
    return rewriteStruct(N);
  default:
    rewriteOperands(N);
    return N;
  }
}

//===--- Statements -------------------------------------------------------===//

void Rewriter::rewriteBlock(Node *Block) {
  M.setOperands(Block, collect([&] {
                  for (Node *Statement : Block->Ops)
                    rewriteStatement(Statement);
                }));
}

void Rewriter::declare(const Local *Var, Halves Value) {
  add(B.let(parts(Var).first, Value.High));
  add(B.let(parts(Var).second, Value.Low));
}

static bool reads(Node *Tree, const Node *Place) {
  bool Found = false;
  walk(Tree, [&](Node *N) {
    return !(Found |= N->is(Op::LocalRef) && Place->is(Op::LocalRef) &&
                      N->Var == Place->Var);
  });
  return Found;
}

void Rewriter::rewriteSet(Node *N) {
  if (!isSplit(N->op(0))) {
    rewriteOperands(N->op(0));
    Nodes Needed = collect([&] { N->Ops[1] = value(N->op(1)); });
    if (!Needed.empty())
      settlePlace(N->op(0));
    B.Out->append(Needed);
    return add(N);
  }

  if (std::optional<BitAccess> Access = matchBitAccess(N))
    return add(accessBit(*Access));
  if (isElement(N->op(0))) {
    Node *Element = settleElement(N->op(0));
    Halves Value = halvesOf(N->op(1));
    B.Loc = N->Loc;
    return add(B.set(Element, B.join(Value, Element->Ty)));
  }

  Halves Place = splitPlace(N->op(0)), Value = halvesOf(N->op(1));
  B.Loc = N->Loc;
  auto Store = [&](Node *To, Node *From) {
    if (!From->is(Op::LocalRef) || !reads(From, To))
      add(B.set(To, B.convert(From, To->Ty)));
  };
  if (!reads(Value.Low, Place.High)) {
    Store(Place.High, Value.High);
    return Store(Place.Low, Value.Low);
  }
  if (reads(Value.High, Place.Low))
    Value.High = B.bind(Value.High, "hi");
  Store(Place.Low, Value.Low);
  Store(Place.High, Value.High);
}

void Rewriter::rewriteLoop(Node *N) {
  Nodes Head = collect([&] { N->Ops[0] = value(N->op(0)); });
  rewriteBlock(N->op(1));
  rewriteBlock(N->op(2));
  if (Head.empty())
    return;
  if (!N->Target)
    N->Target = M.makeLabel();
  B.Loc = N->Loc;
  Head.push_back(
      B.ifThen(B.negate(N->op(0)), B.block(B.labelled(Op::Break, N->Target))));
  Head.push_back(N->op(1));
  N->Ops[0] = B.none();
  N->Ops[1] = B.block(Head);
}

void Rewriter::expandUnpack(Node *N) {
  SmallVector<Halves, 3> Args;
  for (Node *Operand : N->op(0)->Ops)
    Args.push_back(halvesOf(Operand));
  B.Loc = N->Loc;
  auto Results = B.expandPair(expansionOf(N->op(0)), Args);
  for (auto [Target, Result] : llvm::zip(N->Ops.drop_front(), Results)) {
    if (!Target->is(Op::Def))
      continue;
    if (P.splits(Target->Var))
      declare(Target->Var, Result);
    else
      add(B.let(Target->Var, B.join(Result, Target->Ty)));
  }
}

void Rewriter::rewriteUnpack(Node *N) {
  Node *Tuple = value(N->op(0));
  Nodes Operands{Tuple};
  Nodes After = collect([&] {
    for (auto [I, Target] : llvm::enumerate(N->Ops.drop_front())) {
      bool FromHalves = Tuple->is(Op::Call) && P.splits(Tuple->Func, I);
      bool ToHalves = Target->is(Op::Def) && P.splits(Target->Var);
      if (FromHalves && !Target->is(Op::Def)) {
        Operands.append({Target, B.none()});
      } else if (FromHalves) {
        auto [High, Low] = parts(Target->Var);
        Operands.append({B.def(High), B.def(Low)});
        if (!ToHalves)
          add(B.let(Target->Var,
                    B.join({B.local(High), B.local(Low)}, Target->Ty)));
      } else {
        Operands.push_back(Target);
        if (ToHalves)
          declare(Target->Var, B.split(B.local(Target->Var)));
      }
    }
  });
  M.setOperands(N, Operands);
  add(N);
  B.Out->append(After);
}

void Rewriter::rewriteReturn(Node *N) {
  Node *&Value = N->Ops[0];
  auto Splits = [&](unsigned I) { return P.splits(B.Owner, I); };
  if (Value->is(Op::TupleMake)) {
    M.setOperands(Value, sequence(Value->Ops, Splits));
    Value->Ty = B.Owner->Sig->Result;
  } else if (!Splits(0)) {
    Value = value(Value);
  } else if (Value->is(Op::Call) && P.splits(Value->Func) && !P.splits(Value)) {
    rewriteCall(Value);
  } else {
    Value = B.giveResult(halvesOf(Value));
  }
}

void Rewriter::rewriteStatement(Node *N) {
  B.Loc = N->Loc;
  switch (N->Kind) {
  case Op::Let:
    if (P.splits(N->Var))
      return declare(N->Var, halvesOf(N->op(0)));
    rewriteOperands(N);
    break;
  case Op::Set:
    return rewriteSet(N);
  case Op::Unpack:
    return P.splits(N) ? expandUnpack(N) : rewriteUnpack(N);
  case Op::Return:
    if (!N->Ops.empty())
      rewriteReturn(N);
    break;
  case Op::Block:
    rewriteBlock(N);
    break;
  case Op::Loop:
    rewriteLoop(N);
    break;
  case Op::If:
  case Op::RangeMap:
  case Op::Switch:
    N->Ops[0] = value(N->op(0));
    [[fallthrough]];
  case Op::DeferScope:
    for (Node *Part : N->Ops)
      if (Node *Body = Part->is(Op::Case) ? Part->Ops.back() : Part;
          Body->is(Op::Block))
        rewriteBlock(Body);
    break;
  case Op::Select: {
    Nodes Operands;
    for (Node *Case : N->Ops)
      llvm::append_range(Operands, Case->Ops.drop_back());
    Operands = sequence(Operands);
    Node **Next = Operands.begin();
    for (Node *Case : N->Ops) {
      for (Node *&Operand : Case->Ops.drop_back())
        Operand = *Next++;
      rewriteBlock(Case->Ops.back());
    }
    break;
  }
  case Op::Defer:
  case Op::Go:
    break;
  default:
    N = N->is(Op::Call) && !P.splits(N) ? rewriteCall(N) : value(N);
    break;
  }
  add(N);
}
