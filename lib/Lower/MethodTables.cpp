//===- MethodTables.cpp - The methods that interfaces can reach -----------===//
//
// A method is kept when an interface can hold its type, and a reached call
// selects it on an interface that the type implements.
//
//===----------------------------------------------------------------------===//

#include "FunctionLowering.h"
#include "Program.h"

using namespace goscript;
using namespace goscript::lowering;

const Type *lowering::withReceiver(ir::Module &M, const Type *Receiver,
                                   const Type *Sig) {
  SmallVector<const Type *, 8> Params{Receiver};
  llvm::append_range(Params, Sig->Members);
  return M.Types.func(Params, Sig->Result, Sig->Variadic);
}

static const Type *receiverBase(const Type *Receiver) {
  return Receiver->is(TypeKind::Pointer) ? Receiver->Elem : Receiver;
}

std::string lowering::methodPrefix(const Type *Receiver) {
  const Type *Base = receiverBase(Receiver);
  if (Base == Receiver || !Base->Decl)
    return Base->Decl ? Base->Decl->Symbol.str() : ir::goString(Receiver);
  // As Go spells it: `path.(*T)`.
  StringRef Symbol = Base->Decl->Symbol;
  size_t Start = Symbol.take_front(Symbol.find('[')).rfind('.') + 1;
  return (Symbol.take_front(Start) + "(*" + Symbol.drop_front(Start) + ")")
      .str();
}

Function *Program::methodAdapter(const sema::Type *Receiver,
                                 const sema::Selection &Method) {
  if (Method.Method && Method.Path.empty() &&
      Method.Method->HasPointerRecv == isa<sema::PointerType>(Receiver))
    return function(Method.Method, Method.getTypeArgs());

  const Selector *Sel = Decls.selector(Method, Method.Ty);
  const sema::Type *Instance = S.getTypes().getTuple(Method.MethodArgs);
  if (Function *Known = Adapters.lookup({Receiver, Sel, Instance}))
    return Known;

  // An unnamed receiver has no file of its own.
  const Type *Ty = Decls.type(Receiver);
  const ir::TypeDecl *Decl = receiverBase(Ty)->Decl;
  const sema::Package *Last = Input.Packages.back().Pkg;
  const ir::File *Home =
      Decl && Decl->Home ? Decl->Home : Decls.home(Last, Last->Files.front());

  auto TypeArgs = Decls.types(Method.MethodArgs);
  Function *F =
      M.addFunction(Decls.symbol(Decls.isPastLimit() ? "" : methodPrefix(Ty),
                                 Sel->Name, TypeArgs),
                    Sel->Name, Home, withReceiver(M, Ty, Sel->Sig));
  F->Receiver = Ty;
  F->TypeArgs = M.saveArray<const Type *>(TypeArgs);
  F->Flags |= ir::Wrapper;
  if (Decl)
    F->Loc = Decl->Loc;
  Adapters[{Receiver, Sel, Instance}] = F;
  enqueue(F,
          [=, this] { FunctionLowering(*this, {}).lowerAdapter(F, Method); });
  return F;
}

bool Program::implements(unsigned Table, const Type *Interface) {
  auto [It, IsNew] = Implements.try_emplace({Table, Interface->Underlying});
  if (IsNew) {
    llvm::SmallPtrSet<const Selector *, 16> Present;
    for (const ir::MethodTable::Entry &Entry : M.MethodTables[Table].Entries)
      Present.insert(Entry.Sel);
    It->second = llvm::all_of(Interface->Methods, [&](const Selector *Sel) {
      return Present.contains(Sel);
    });
  }
  return It->second;
}

void Program::keepMethod(unsigned Table, unsigned Entry) {
  if (M.MethodTables[Table].Entries[Entry].Func)
    return;
  const sema::Type *T = Decls.source(M.MethodTables[Table].Ty);
  M.MethodTables[Table].Entries[Entry].Func =
      methodAdapter(T, S.getTypes().getMethodSet(T)[Entry]);
}

/// Reflection can call an exported method, and can ask for its type.
void Program::keepIfReflected(unsigned Table, unsigned Entry) {
  const Selector *Sel = M.MethodTables[Table].Entries[Entry].Sel;
  if (!M.ReflectsMethods || Sel->Pkg)
    return;
  keepMethod(Table, Entry);
  addDynamicType(Sel->Sig);
}

void Program::addDynamicType(const Type *T) {
  if (!IsDynamic.insert(T).second)
    return;
  DynamicTypes.push_back(T);
  if (ReflectsTypes)
    addComponentTypes(T);

  const sema::Type *Source = Decls.source(T);
  if (!Source || T->is(TypeKind::Interface))
    return;
  ir::MethodTable Methods{T, {}};
  for (const sema::Selection &Method : S.getTypes().getMethodSet(Source))
    Methods.Entries.push_back({Decls.selector(Method, Method.Ty), nullptr});
  if (Methods.Entries.empty())
    return;

  unsigned Table = M.MethodTables.size();
  M.MethodTables.push_back(Methods);
  for (auto [Entry, Method] : llvm::enumerate(Methods.Entries)) {
    SelectorUse &Use = SelectorUses[Method.Sel];
    Use.Entries.emplace_back(Table, Entry);
    if (llvm::any_of(Use.CalledOn,
                     [&](const Type *I) { return implements(Table, I); }))
      keepMethod(Table, Entry);
    keepIfReflected(Table, Entry);
  }
}

void Program::addInterfaceCall(const Type *Interface, const Selector *Sel) {
  SelectorUse &Use = SelectorUses[Sel];
  if (llvm::is_contained(Use.CalledOn, Interface->Underlying))
    return;
  Use.CalledOn.push_back(Interface->Underlying);
  for (auto [Table, Entry] : Use.Entries)
    if (implements(Table, Interface))
      keepMethod(Table, Entry);
}

/// Reflection can put any part of a value, or its address, in an interface.
void Program::addComponentTypes(const Type *T) {
  for (const Type *Part : {T->Elem, T->Key, T->Result})
    if (Part && !Part->isVoid())
      addDynamicType(Part);
  for (const Type *Member : T->Members)
    addDynamicType(Member);
  for (const ir::Field &F : T->Fields)
    addDynamicType(F.Ty);
  if (T->isNamed() || T->is(TypeKind::Struct))
    addDynamicType(M.Types.pointer(T));
}

void Program::reachReflection() {
  if (std::exchange(ReflectsTypes, true))
    return;
  for (size_t I = 0, End = DynamicTypes.size(); I != End; ++I)
    addComponentTypes(DynamicTypes[I]);
}

void Program::reachMethodReflection() {
  if (std::exchange(M.ReflectsMethods, true))
    return;
  // The loop adds tables, whose methods are kept as they are added.
  for (unsigned Table = 0, End = M.MethodTables.size(); Table != End; ++Table)
    for (unsigned I = 0; I != M.MethodTables[Table].Entries.size(); ++I)
      keepIfReflected(Table, I);
}
