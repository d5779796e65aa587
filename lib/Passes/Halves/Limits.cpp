//===- Limits.cpp - The 64-bit values that have to stay bigints -----------===//

#include "Limits.h"
#include "../Async/CallGraph.h"
#include "goscript/Basic/InternalError.h"
#include "goscript/IR/TypeParts.h"

using namespace goscript;
using namespace goscript::ir;
using namespace goscript::ir::halves;

Limits::Limits(Module &M, Form To, bool (*Considers)(const File *))
    : To(To), Considers(Considers) {
  for (Function *F : M.Functions) {
    InFunction Working(F->Symbol);
    if (F->Body)
      survey(F);
    if (!F->Body || (F->Flags & (Exported | Hook)) || !Considers(F->Home) ||
        (To == Form::Halves && F->is(Async)))
      fixSignature(F);
  }
  for (const MethodTable &Table : M.MethodTables)
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Func)
        fixSignature(Entry.Func);
  for (const Global *G : M.Globals)
    if (G->Exported || !Considers(G->Home))
      Fixed.insert({G, 0});
  fixSharedStructs(M);
}

void Limits::fixSignature(const Function *F) {
  for (const Local *Param : F->Params)
    if (isLong(Param->Ty))
      Fixed.insert({Param, 0});
  for (auto [I, T] : llvm::enumerate(async::membersOf(F->Sig->Result)))
    if (isLong(T))
      Fixed.insert({F, I});
}

void Limits::fixFields(const Type *T, bool ThroughPointers) {
  if (!FixedTypes.insert({T, ThroughPointers}).second)
    return;
  if (ThroughPointers)
    fixMapsIn(T);
  if (T->Elem && (ThroughPointers || T->is(TypeKind::Array)))
    fixFields(T->Elem, ThroughPointers);
  for (auto [I, Part] : llvm::enumerate(T->Fields)) {
    if (isLong(Part.Ty))
      Fixed.insert({T, I});
    fixFields(Part.Ty, ThroughPointers);
  }
}

std::optional<Subject> halves::variableOf(const Node *N) {
  if (N->is(Op::LocalRef) || N->is(Op::Def))
    return Subject{N->Var, 0};
  if (N->is(Op::GlobalRef))
    return Subject{N->Glob, 0};
  if (N->is(Op::Field))
    return Subject{N->op(0)->Ty, N->Index};
  if (isElement(N))
    return Subject{N, 0};
  return std::nullopt;
}

static bool givesLong(const Node *N) {
  return isLong(N->Ty) ||
         (N->Ty->is(TypeKind::Tuple) && llvm::any_of(N->Ty->Members, isLong));
}

void Limits::survey(Function *F) {
  bool HasLong = false;
  survey(F->Body, F, HasLong);
  if (HasLong)
    Users.push_back(F);
}

void Limits::survey(Node *N, Function *F, bool &HasLong) {
  HasLong |= givesLong(N);
  if (N->is(Op::CallMethod))
    fixMapsIn(N->Sel->Sig);
  if (N->is(Op::IfaceMake) || N->is(Op::IfaceValue) || N->is(Op::IfaceAssert))
    Reflected.insert(N->is(Op::IfaceMake) ? N->op(0)->Ty : N->Ty);
  if (N->is(Op::TypeDescriptor) || N->is(Op::IfaceIs))
    Reflected.insert(N->TypeArg);
  auto FixAll = [&](ArrayRef<Node *> Nodes) {
    for (const Node *Each : Nodes)
      if (std::optional<Subject> S = variableOf(Each); S && isLong(Each->Ty))
        Fixed.insert(*S);
  };
  switch (N->Kind) {
  case Op::LocalRef:
    if (N->Var->Owner != F) {
      Shared.insert(N->Var);
      if (To == Form::Halves)
        FixAll(N);
    }
    return;
  case Op::AddrOf:
    if (N->op(0)->is(Op::LocalRef))
      Shared.insert(N->op(0)->Var);
    FixAll(N->Ops);
    break;
  case Op::FuncLit:
    survey(N->Func);
    [[fallthrough]];
  case Op::FuncRef:
    return fixSignature(N->Func);
  case Op::Defer:
  case Op::Go:
    FixAll(N->op(0)->Ops);
    if (N->op(0)->is(Op::Call))
      fixSignature(N->op(0)->Func);
    else if (N->op(0)->is(Op::MapDelete))
      fixMapsIn(N->op(0)->op(0)->Ty);
    break;
  case Op::DeferScope:
    // A deferred call could overwrite the high half of the result.
    if (To == Form::Halves)
      Fixed.insert({F, 0});
    break;
  case Op::Return:
    if (!N->Ops.empty() && N->op(0)->has(Calls) &&
        N->op(0)->Ty->is(TypeKind::Tuple)) {
      fixSignature(F);
      if (N->op(0)->is(Op::Call))
        fixSignature(N->op(0)->Func);
    }
    break;
  case Op::RangeMap:
    if (To == Form::Number)
      break;
    [[fallthrough]];
  case Op::SelectRecv:
    FixAll(N->Ops.drop_front());
    break;
  case Op::GlobalInit:
    Fixed.insert({N->Glob, 0});
    break;
  case Op::Retype:
    for (const Type *T : {N->Ty, N->op(0)->Ty})
      fixFields(T->is(TypeKind::Pointer) ? T->Elem : T, false);
    break;
  case Op::UnsafeFrom:
  case Op::UnsafeTo:
  case Op::UnsafeSliceData:
    fixFields(N->Ty, true);
    fixFields(N->op(0)->Ty, true);
    break;
  default:
    break;
  }
  for (Node *Operand : N->Ops)
    survey(Operand, F, HasLong);
}

//===--- Fields and maps --------------------------------------------------===//

static void forEachPart(const Type *T, function_ref<void(const Type *)> Visit) {
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    if (Part)
      Visit(Part);
  llvm::for_each(T->Members, Visit);
  for (const Field &Part : T->Fields)
    Visit(Part.Ty);
  for (const Selector *Method : T->Methods)
    Visit(Method->Sig);
}

/// The same for any two structs of which one can be converted to the other.
static llvm::hash_code shapeOf(const Type *Struct) {
  llvm::hash_code Shape = 0;
  for (const Field &Part : Struct->Fields)
    Shape = llvm::hash_combine(Shape, Part.Name, Part.Ty->Decl, Part.Ty->Kind);
  return Shape;
}

void Limits::countShapes(const Type *T) {
  if (!Counted.insert(T).second)
    return;
  if (llvm::any_of(T->Fields, [](const Field &F) { return isLong(F.Ty); }))
    ++Shapes[shapeOf(T)];
  forEachPart(T, [&](const Type *Part) { countShapes(Part); });
}

void Limits::fixMapsIn(const Type *T) {
  if (!T->isNamed() && Spelled.insert(T).second)
    forEachPart(T, [&](const Type *Part) { fixMapsIn(Part); });
}

bool Limits::fixesMap(const Type *Map) const {
  return HasHost || MakesStructs || Map->isNamed() || Spelled.contains(Map) ||
         Counted.contains(Map);
}

/// Reflection reads a field through its descriptor, which knows the form. But
/// the runtime and JavaScript read fields by name, as does a conversion.
void Limits::fixSharedStructs(const Module &M) {
  HasHost = !M.Main;
  for (const Function *F : M.Functions) {
    HasHost |= isImport(*F);
    MakesStructs |= F->hasDirective("aliases") || F->Name == "StructOf";
    if (M.ReflectsMethods && F->Receiver)
      countShapes(F->Sig);
    if (F->Body && !F->is(Hook))
      continue;
    fixMapsIn(F->Sig);
    for (const Type *T : F->Sig->Members)
      fixFields(T, /*ThroughPointers=*/true);
    for (const Type *T : F->Sig->Result->Members)
      fixFields(T, /*ThroughPointers=*/true);
    fixFields(F->Sig->Result, /*ThroughPointers=*/true);
  }
  for (const Type *T : Reflected)
    countShapes(T);

  if (To == Form::Halves)
    return;
  for (const Type *T : M.Types.named())
    if (!T->is(TypeKind::Struct))
      fixMapsIn(T->Underlying);
  for (const MethodTable &Table : M.MethodTables) {
    fixMapsIn(Table.Ty);
    for (const MethodTable::Entry &Entry : Table.Entries)
      fixMapsIn(Entry.Sel->Sig);
  }
}

bool Limits::fixesField(const Type *Struct, unsigned Index) {
  if (MakesStructs || !Struct->isNamed() || !Considers(Struct->Decl->Home) ||
      (HasHost && !Struct->Fields[Index].Pkg) || fixes({Struct, Index}))
    return true;
  auto [It, New] = HasLookalike.try_emplace(Struct);
  if (New)
    It->second = Counted.contains(Struct) && Shapes.lookup(shapeOf(Struct)) > 1;
  return It->second;
}
