//===- Declarations.cpp - Maps Sema's packages and types to GSIR's --------===//

#include "Declarations.h"
#include "goscript/Basic/DiagnosticsLower.h"
#include "goscript/Basic/Limits.h"
#include "goscript/Basic/SourceManager.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::lowering;

Declarations::Declarations(sema::Sema &S, ir::Module &M,
                           const LowerInput &Input, DiagnosticEngine &Diags)
    : S(S), M(M), Diags(Diags) {
  for (const LowerPackage &In : Input.Packages) {
    ir::Package *Pkg = M.addPackage(In.ImportPath, In.Pkg->Name);
    Pkg->Standard = In.Standard;
    Pkg->Requested = In.Requested;
    if (In.Requested)
      for (const ast::File *Syntax : In.Pkg->Files)
        if (Pkg->Doc.empty())
          Pkg->Doc = doc(Syntax->Doc);
    Packages[In.Pkg] = Pkg;
  }
}

const ir::File *Declarations::home(const sema::Package *Pkg,
                                   const ast::File *Syntax) {
  if (!Syntax)
    return nullptr;
  const ir::File *&Home = Files[Syntax];
  if (Home)
    return Home;
  // An override may have the name of an original file, and some file systems
  // ignore case.
  const ir::Package *Owner = package(Pkg);
  StringRef Stem = llvm::sys::path::stem(Syntax->Source->getPath());
  std::string Name = Stem.str();
  for (unsigned N = 2;
       FileNames[(Owner->Path + "/" + StringRef(Name).lower()).str()]++; ++N)
    Name = (Stem + "_" + Twine(N)).str();
  return Home = M.addFile(Owner, Name + ".go");
}

StringRef Declarations::doc(const ast::Comments &Doc) {
  return Doc.empty() ? StringRef() : M.save(Doc.getText());
}

void Declarations::exceed(Limit Passed, SourceLoc Loc) {
  static constexpr unsigned Values[] = {limits::MaxInstances,
                                        limits::MaxInstanceNameLength >> 20,
                                        limits::MaxTypeParts,
                                        limits::MaxDependencyDepth,
                                        limits::MaxTotalStringLength >> 20,
                                        limits::MaxTreeHeight};
  if (!std::exchange(PastLimit, true))
    Diags.report(Loc, diag::err_lower_limit)
        << Passed << Values[unsigned(Passed)] << limits::MaxTypeDepth;
}

bool Declarations::admitString(uint64_t Length, SourceLoc Loc) {
  if ((StringLength += Length) > limits::MaxTotalStringLength)
    exceed(Limit::Strings, Loc);
  return !PastLimit;
}

StringRef Declarations::symbol(const Twine &Prefix, StringRef Name,
                               ArrayRef<const Type *> Args) {
  std::string Text = (Prefix + "." + Name).str();
  for (auto [I, Arg] : llvm::enumerate(Args))
    if (!PastLimit && Text.size() <= limits::MaxInstanceNameLength)
      Text += (I ? "," : "[") + ir::goString(Arg);
  if (!Args.empty())
    Text += "]";
  // The methods of an instance have its arguments in their prefix.
  if (StringRef(Text).contains('[')) {
    if (++NumInstances > limits::MaxInstances)
      exceed(Limit::Instances, CurrentLoc);
    if ((NameLength += Text.size()) > limits::MaxInstanceNameLength)
      exceed(Limit::Names, CurrentLoc);
  }
  if (unsigned Earlier = Symbols[Text]++)
    Text += "#" + std::to_string(Earlier + 1);
  return M.save(Text);
}

const Type *Declarations::type(const sema::Type *T) {
  if (const Type *Known = Types.lookup(T))
    return Known;
  if (T->isUntyped())
    return T->getKind() == sema::TypeKind::UntypedNil
               ? type(S.getTypes().getAny())
               : type(S.getTypes().getDefault(T));
  if (T->isTooComplex())
    exceed(Limit::TypeParts, CurrentLoc);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const Type *Result = translate(T);
  Types[T] = Result;
  if (!isa<sema::TupleType>(T))
    Sources.try_emplace(Result, T);
  while (Depth == 1 && !Undefined.empty()) {
    auto [Named, Source] = Undefined.pop_back_val();
    M.Types.define(Named, type(Source->getUnderlying()));
  }
  return Result;
}

SmallVector<const Type *, 4> Declarations::types(sema::TypeList List) {
  SmallVector<const Type *, 4> Result;
  for (const sema::Type *T : List)
    Result.push_back(type(T));
  return Result;
}

const sema::Type *Declarations::source(const Type *T) {
  if (const sema::Type *Known = Sources.lookup(T))
    return Known;
  // Lower itself makes only pointers, and types that have no methods.
  if (T->is(TypeKind::Pointer))
    if (const sema::Type *Elem = source(T->Elem))
      return S.getTypes().getPointer(Elem);
  return nullptr;
}

const Selector *Declarations::selector(const sema::MemberName &Name,
                                       const sema::Type *Sig) {
  return M.Types.selector(Name.Name, package(Name.Pkg), type(Sig));
}

static ir::ChanDir translateDir(ast::ChanDir Dir) {
  if (Dir == ast::ChanDir::Both)
    return ir::ChanDir::Both;
  return Dir == ast::ChanDir::Send ? ir::ChanDir::Send : ir::ChanDir::Recv;
}

const Type *Declarations::translate(const sema::Type *T) {
  using Kind = sema::TypeKind;
  static_assert(int(Kind::Complex128) == int(TypeKind::Complex128));
  if (T->getKind() <= Kind::Complex128)
    return M.Types.basic(TypeKind(T->getKind()));

  switch (T->getKind()) {
  case Kind::String:
    return M.Types.basic(TypeKind::String);
  case Kind::UnsafePointer:
    return M.Types.basic(TypeKind::UnsafePointer);
  case Kind::Pointer:
    return M.Types.pointer(type(cast<sema::PointerType>(T)->Elem));
  case Kind::Slice:
    return M.Types.slice(type(cast<sema::SliceType>(T)->Elem));
  case Kind::Array: {
    const auto *Array = cast<sema::ArrayType>(T);
    return M.Types.array(type(Array->Elem), Array->Len);
  }
  case Kind::Map: {
    const auto *Map = cast<sema::MapType>(T);
    const Type *Key = type(Map->Key);
    return M.Types.map(Key, type(Map->Elem));
  }
  case Kind::Chan: {
    const auto *Chan = cast<sema::ChanType>(T);
    return M.Types.chan(type(Chan->Elem), translateDir(Chan->Dir));
  }
  case Kind::Struct: {
    SmallVector<ir::Field, 8> Fields;
    for (const sema::Field &F : cast<sema::StructType>(T)->Fields)
      Fields.push_back(
          {F.Name, package(F.Pkg), type(F.Ty), F.Tag, F.IsEmbedded});
    return M.Types.structOf(Fields);
  }
  case Kind::Tuple:
    return M.Types.tuple(types(cast<sema::TupleType>(T)->Elems));
  case Kind::Signature: {
    const auto *Sig = cast<sema::Signature>(T);
    auto Params = types(Sig->Params);
    return M.Types.func(Params, M.Types.tuple(types(Sig->Results)),
                        Sig->IsVariadic);
  }
  case Kind::Interface: {
    SmallVector<const Selector *, 8> Methods;
    for (const auto &Method : cast<sema::InterfaceType>(T)->Methods)
      Methods.push_back(selector(Method, Method.Sig));
    return M.Types.interfaceOf(Methods);
  }
  case Kind::Named:
    return translateNamed(cast<sema::NamedType>(T));
  case Kind::TypeParam:
    return translateParameter(cast<sema::TypeParam>(T));
  default:
    llvm_unreachable("an invalid type");
  }
}

/// Only the signatures of the public API have type parameters.
const Type *Declarations::translateParameter(const sema::TypeParam *T) {
  ir::TypeDecl Decl;
  Decl.Name = T->getName();
  Decl.Symbol = symbol("parameter", Decl.Name);
  Type *Named = M.Types.declare(Decl);
  Types[T] = Named;
  M.Types.define(Named, type(T->getInterface()));
  return Named;
}

const Type *Declarations::translateNamed(const sema::NamedType *T) {
  auto Args = types(T->getTypeArgs());
  // An argument may have led back here.
  if (const Type *Known = Types.lookup(T))
    return Known;

  const sema::TypeName *Obj = T->getObject();
  ir::TypeDecl Decl;
  Decl.Name = Obj->Name;
  Decl.Symbol = Obj->Pkg ? symbol(Obj->Pkg->Path, Obj->Name, Args) : Obj->Name;
  Decl.Home = home(Obj);
  Decl.TypeArgs = Args;
  Decl.NumOuterTypeArgs = T->getOuterTypeArgs().size();
  Decl.LocalNumber = localNumber(Obj);
  Decl.Loc = Obj->Loc;
  if (Obj->Spec) {
    Decl.Doc = doc(Obj->Spec->Doc);
    Decl.FieldDocs = fieldDocs(Obj->Spec);
    Decl.Directives = callDirectives(T);
  }
  Type *Named = M.Types.declare(Decl);
  Types[T] = Named;
  if (Depth > limits::MaxDependencyDepth) {
    exceed(Limit::TypeChain, Obj->Loc);
    Undefined.emplace_back(Named, T);
    return Named;
  }
  M.Types.define(Named, type(T->getUnderlying()));
  return Named;
}

unsigned Declarations::localNumber(const sema::TypeName *Obj) {
  if (!Obj->Spec || Obj->IsPackageLevel)
    return 0;
  if (!LocalNumbers.contains(Obj->Spec)) {
    unsigned Count = 0;
    for (const ast::File *Syntax : Obj->Pkg->Files)
      ast::inspect(Syntax, [&](ast::Node *N) {
        if (const auto *Stmt = dyn_cast<ast::DeclStmt>(N))
          for (const ast::Spec *Any : Stmt->Decl->Specs)
            if (const auto *Spec = dyn_cast<ast::TypeSpec>(Any);
                Spec && !Spec->IsAlias)
              LocalNumbers[Spec] = ++Count;
        return true;
      });
  }
  return LocalNumbers.lookup(Obj->Spec);
}

ArrayRef<StringRef> Declarations::fieldDocs(const ast::TypeSpec *Spec) {
  const auto *Struct = dyn_cast<ast::StructType>(Spec->Type);
  if (!Struct)
    return {};
  SmallVector<StringRef, 16> Docs;
  for (const ast::Field *F : Struct->Fields) {
    Docs.push_back(doc(F->Doc.empty() ? F->Trailing : F->Doc));
    if (F->Names.size() > 1)
      Docs.append(F->Names.size() - 1, StringRef());
  }
  if (llvm::all_of(Docs, [](StringRef Doc) { return Doc.empty(); }))
    return {};
  return M.saveArray<StringRef>(Docs);
}
