//===- Types.cpp - Intrinsics that read and build type descriptors --------===//

#include "Natives.h"
#include "llvm/ADT/StringMap.h"

using namespace goscript;
using namespace goscript::vm;

namespace {

using Type = const Layout *;
using Field = const FieldLayout *;

/// For text that lasts as long as the program.
String constant(StringRef Text) { return {Text.data(), int64_t(Text.size())}; }

/// Go calls a program's package "main", wherever it lies.
String pathOf(const ir::Package *Pkg) {
  return constant(!Pkg                                    ? ""
                  : Pkg->Name == "main" && Pkg->Requested ? "main"
                                                          : Pkg->Path);
}

String textOf(Machine &M, Type T) {
  auto [It, IsNew] = M.P.TypeTexts.try_emplace(T);
  if (IsNew)
    It->second = M.P.M.save(T->name());
  return constant(It->second);
}

const ir::Package *findPackage(ir::Module &M, StringRef Path) {
  if (Path.empty())
    return nullptr;
  for (const ir::Package *Pkg : M.Packages)
    if (pathOf(Pkg).ref() == Path)
      return Pkg;
  return M.addPackage(Path, Path.substr(Path.rfind('/') + 1));
}

SmallVector<const ir::Type *> typesOf(Slice List) {
  SmallVector<const ir::Type *> Types;
  for (Type T : List.as<Type>())
    Types.push_back(T->Ty);
  return Types;
}

/// Gives a struct the exported methods of its embedded fields, but for those
/// whose name another method or a field has too.
void promoteMethods(const Program &P, Layout &Struct) {
  llvm::StringMap<unsigned> Uses;
  for (const FieldLayout &F : Struct.Fields) {
    ++Uses[F.Decl.Name];
    for (size_t I = 0; F.Decl.Embedded && I < F.Type->numMethods(); ++I) {
      ++Uses[F.Type->method(I)->Name];
      Struct.Promoted.emplace_back(F.Type->method(I), &F);
    }
  }
  std::erase_if(Struct.Promoted, [&](const auto &Method) {
    return Method.first->Pkg || Uses[Method.first->Name] > 1;
  });
  std::ranges::sort(Struct.Promoted, {},
                    [](const auto &Method) { return Method.first->Name; });
  if (!Struct.Promoted.empty())
    Struct.Dispatch.assign(P.Selectors.size(), P.entry(P.PromotedMethod));
}

Type structOf(Machine &M, Slice List) {
  SmallVector<ir::Field> Fields;
  for (Field F : List.as<Field>())
    Fields.push_back(F->Decl);
  Layout *Made = M.P.Layouts.of(M.P.M.Types.structOf(Fields));
  if (!Made->numMethods())
    promoteMethods(M.P, *Made);
  return Made;
}

void addBuilders(NativeList &Add) {
  Add("PointerTo", [](Machine &M, Type Elem) {
    return M.P.Layouts.of(M.P.M.Types.pointer(Elem->Ty));
  });
  Add("SliceOf", [](Machine &M, Type Elem) {
    return M.P.Layouts.of(M.P.M.Types.slice(Elem->Ty));
  });
  Add("ArrayOf", [](Machine &M, Type Elem, int64_t Length) {
    return M.P.Layouts.of(M.P.M.Types.array(Elem->Ty, Length));
  });
  Add("MapOf", [](Machine &M, Type Key, Type Elem) {
    return M.P.Layouts.of(M.P.M.Types.map(Key->Ty, Elem->Ty));
  });
  Add("ChanOf", [](Machine &M, Type Elem, ir::ChanDir Dir) {
    return M.P.Layouts.of(M.P.M.Types.chan(Elem->Ty, Dir));
  });
  Add("FuncOf", [](Machine &M, Slice Params, Slice Results, bool Variadic) {
    ir::TypeTable &Types = M.P.M.Types;
    return M.P.Layouts.of(
        Types.func(typesOf(Params), Types.tuple(typesOf(Results)), Variadic));
  });
  Add("NewField", [](Machine &M, String Name, String Path, Type T, String Tag,
                     bool Embedded) {
    ir::Module &Module = M.P.M;
    ir::Field Decl = {Module.save(Name), findPackage(Module, Path), T->Ty,
                      Module.save(Tag), Embedded};
    return Module.saveObject(FieldLayout{Decl, T, 0});
  });
  Add("StructOf", [](Machine &M, Slice Fields) { return structOf(M, Fields); });
  Add("Opaque",
      [](Machine &M) { return M.P.Layouts.of(M.P.M.Types.structOf({})); });
}

} // namespace

void vm::addTypeNatives(NativeList &Add) {
  addBuilders(Add);
  for (const char *Name : {"TypeOf", "PeekType"})
    Add(Name, [](Machine &, Interface Value) { return Value.Type; });
  Add("TypeKind", [](Machine &, Type T) { return uint8_t(T->Kind); });
  Add("TypeText", [](Machine &M, Type T) { return textOf(M, T); });
  Add("TypeName", [](Machine &M, Type T) {
    return T->Ty->isNamed() || !ir::basicName(T->Kind).empty() ? textOf(M, T)
                                                               : String();
  });
  Add("TypePkgPath", [](Machine &, Type T) {
    if (const ir::TypeDecl *Decl = T->Ty->Decl)
      return pathOf(Decl->Home ? Decl->Home->Pkg : nullptr);
    return constant(T->Kind == TypeKind::UnsafePointer ? "unsafe" : "");
  });
  Add("TypeElem", [](Machine &, Type T) { return T->Elem; });
  Add("TypeKey", [](Machine &, Type T) { return T->Key; });
  Add("TypeLen", [](Machine &, Type T) {
    return T->Kind == TypeKind::Chan ? uint64_t(T->Ty->Dir) : T->Ty->Length;
  });
  Add("TypeNumIn", [](Machine &, Type T) { return T->Ty->Members.size(); });
  Add("TypeIn", [](Machine &M, Type T, int64_t I) {
    return M.P.Layouts.of(T->Ty->Members[I]);
  });
  Add("TypeNumOut", [](Machine &, Type T) { return resultsOf(T->Ty).size(); });
  Add("TypeOut", [](Machine &M, Type T, int64_t I) {
    return M.P.Layouts.of(resultsOf(T->Ty)[I]);
  });
  Add("TypeVariadic", [](Machine &, Type T) { return T->Ty->Variadic; });
  Add("TypeNumField", [](Machine &, Type T) { return T->Fields.size(); });
  Add("TypeField", [](Machine &, Type T, int64_t I) { return &T->Fields[I]; });
  Add("SizeOf", [](Machine &, Type T) { return T->Size; });
  Add("AlignOf", [](Machine &, Type T) { return T->Ty->align(); });
  Add("OffsetOf",
      [](Machine &, Type T, int64_t I) { return T->Fields[I].Offset; });
  Add("IsComparable", [](Machine &, Type T) { return T->Ty->isComparable(); });
  Add("TypeImplements",
      [](Machine &, Type T, Type Iface) { return !missingMethod(*T, *Iface); });
  Add("TypeMirror", [](Machine &M, Type T) { return M.mirror(*T); });
  Add("SetTypeMirror",
      [](Machine &M, Type T, char *Mirror) { M.mirror(*T) = Mirror; });
  Add("KindName", [](Machine &, TypeKind Kind) {
    constexpr StringRef Composite[] = {"array",     "chan",   "func",
                                       "interface", "map",    "ptr",
                                       "slice",     "string", "struct"};
    size_t Index = size_t(Kind) - size_t(TypeKind::Array);
    return constant(Kind == TypeKind::Void         ? "invalid"
                    : Index < std::size(Composite) ? Composite[Index]
                                                   : ir::basicName(Kind));
  });

  Add("FieldName", [](Machine &, Field F) { return constant(F->Decl.Name); });
  Add("FieldPkgPath", [](Machine &, Field F) { return pathOf(F->Decl.Pkg); });
  Add("FieldTag", [](Machine &, Field F) { return constant(F->Decl.Tag); });
  Add("FieldEmbedded", [](Machine &, Field F) { return F->Decl.Embedded; });
  Add("FieldType", [](Machine &, Field F) { return F->Type; });

  Add("TypeNumMethod", [](Machine &, Type T) { return T->numMethods(); });
  Add("TypeNumExportedMethod", [](Machine &, Type T) {
    size_t Count = 0;
    while (Count < T->numMethods() && !T->method(Count)->Pkg)
      ++Count;
    return Count;
  });
  Add("TypeMethodName", [](Machine &, Type T, int64_t I) {
    return constant(T->method(I)->Name);
  });
  Add("TypeMethodPkgPath",
      [](Machine &, Type T, int64_t I) { return pathOf(T->method(I)->Pkg); });
  Add("TypeMethodSignature", [](Machine &M, Type T, int64_t I) {
    return M.P.Layouts.of(T->method(I)->Sig);
  });
}
