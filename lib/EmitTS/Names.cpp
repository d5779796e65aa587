//===- Names.cpp - Turns Go's names into JavaScript's ---------------------===//

#include "Names.h"
#include "Code.h"
#include "goscript/IR/LongForms.h"
#include "llvm/ADT/StringExtras.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static llvm::StringSet<> wordSet(StringRef Words) {
  llvm::StringSet<> Set;
  for (StringRef Word : llvm::split(Words, ' '))
    Set.insert(Word);
  return Set;
}

/// Keywords, and the globals that generated code uses.
static bool isReservedVariable(StringRef Name) {
  static const llvm::StringSet<> Words = wordSet(
      "arguments async await break case catch class const continue debugger "
      "default delete do else enum eval export extends false finally for "
      "function if implements import in instanceof interface let new null "
      "package private protected public return static super switch this throw "
      "true try typeof undefined var void while with yield "
      "BigInt Infinity Map Math NaN Number");
  return Words.contains(Name);
}

/// Names that TypeScript does not allow for a type or at the top of a module.
/// A module that exports `then` would be taken for a promise.
static bool isReservedDeclaration(StringRef Name) {
  static const llvm::StringSet<> Words = wordSet(
      "abstract any as asserts bigint boolean error exports globalThis infer "
      "intrinsic is keyof never number object readonly require string symbol "
      "then type unique unknown Function Object Promise __proto__");
  return Words.contains(Name);
}

static bool isReservedMember(StringRef Name) {
  static const llvm::StringSet<> Words =
      wordSet("__proto__ assign clone constructor new then toString valueOf");
  return Words.contains(Name);
}

/// Names in a .gsir file can be any text.
static std::string identifier(StringRef Name) {
  std::string Out(Name);
  for (char &C : Out)
    if (llvm::isASCII(C) && !llvm::isAlnum(C) && C != '$')
      C = '_';
  // U+2E2F is the one letter of Go's that JavaScript refuses.
  for (StringRef Bad : {"\u2e2f", "\u2028", "\u2029"})
    for (size_t At = 0; (At = Out.find(Bad, At)) != std::string::npos;)
      Out.replace(At, Bad.size(), "_");
  if (Out.empty() || llvm::isDigit(Out[0]) || Out[0] == '$')
    Out.insert(0, "_");
  return Out;
}

std::string emit::variableName(StringRef Name) {
  std::string Out = identifier(Name);
  return isReservedVariable(Out) ? Out + '$' : Out;
}

std::string emit::declarationName(StringRef Name) {
  std::string Out = variableName(Name);
  return isReservedDeclaration(Out) ? Out + '$' : Out;
}

static void mangleInto(const Type *T, std::string &Out);

/// Names need not be distinct, so long ones are cut short.
static void mangleEach(ArrayRef<const Type *> Types, std::string &Out) {
  constexpr size_t LongName = 48;
  for (const Type *T : Types)
    if (Out.size() < LongName)
      mangleInto(T, Out += '$');
}

static void mangleInto(const Type *T, std::string &Out) {
  if (T->isNamed()) {
    Out += T->Decl->Name;
    return mangleEach(T->Decl->TypeArgs, Out);
  }
  switch (T->Kind) {
  case TypeKind::Array:
    return mangleEach(T->Elem, Out += "array" + llvm::utostr(T->Length));
  case TypeKind::Chan:
    return mangleEach(T->Elem, Out += "chan");
  case TypeKind::Pointer:
    return mangleEach(T->Elem, Out += "ptr");
  case TypeKind::Slice:
    return mangleEach(T->Elem, Out += "slice");
  case TypeKind::Map:
    return mangleEach({T->Key, T->Elem}, Out += "map");
  case TypeKind::Func:
    return mangleEach(T->Members, Out += "func");
  case TypeKind::Struct:
    Out += T->Fields.empty() ? "struct$empty" : "struct";
    for (const Field &F : T->Fields.take_front(3))
      append(Out, {"$", F.Name});
    return;
  case TypeKind::Interface:
    Out += T->Methods.empty() ? "any" : "interface";
    for (const Selector *Sel : T->Methods.take_front(3))
      append(Out, {"$", Sel->Name});
    return;
  case TypeKind::UnsafePointer:
    Out += "unsafePointer";
    return;
  default:
    Out += basicName(T->Kind);
  }
}

std::string emit::mangle(const Type *T) {
  std::string Out;
  mangleInto(T, Out);
  return Out;
}

std::string emit::functionName(const Function &F) {
  std::string Out(F.Name);
  if (F.Receiver) {
    const Type *Base = declaredType(F.Receiver);
    bool ByPointer = !Base->isNamed() && Base->is(TypeKind::Pointer);
    Out = cat({mangle(ByPointer ? Base->Elem : Base), "_", F.Name,
               ByPointer && F.is(Wrapper) ? "$ptr" : ""});
  }
  mangleEach(F.TypeArgs, Out);
  return Out;
}

StringRef NameScope::claim(StringRef Name) {
  auto [First, IsNew] = Taken.try_emplace(Name, 0);
  if (IsNew)
    return First->first();
  unsigned &Last = First->second;
  StringRef Separator = Name.ends_with("$") ? "" : "$";
  while (true) {
    auto [Entry, IsFree] =
        Taken.try_emplace(cat({Name, Separator, llvm::utostr(++Last)}), 0);
    if (IsFree)
      return Entry->first();
  }
}

std::string emit::memberName(StringRef Name) {
  std::string Out = identifier(Name);
  return isReservedMember(Out) ? Out + '$' : Out;
}

MemberNames::MemberNames(const Module &M) {
  // A struct's object carries the methods of its pointer type. Only a method
  // that is promoted from another package can share a name with a field.
  for (const MethodTable &Table : M.MethodTables) {
    if (!Table.Ty->is(TypeKind::Pointer))
      continue;
    for (const MethodTable::Entry &Entry : Table.Entries)
      if (Entry.Sel->Pkg)
        for (const Field &F : Table.Ty->Elem->Fields)
          if (F.Name == Entry.Sel->Name)
            Hidden.insert(Entry.Sel);
  }
}

StringRef MemberNames::field(const Type *Struct, size_t Index) {
  ArrayRef<StringRef> &Keys = Fields[Struct->Underlying];
  if (Keys.empty()) {
    NameScope Scope;
    SmallVector<StringRef> Names;
    for (const Field &F : Struct->Fields)
      Names.push_back(Scope.claim(memberName(F.Name)).copy(Arena));
    Keys = ArrayRef(Names).copy(Arena);
  }
  return Keys[Index];
}

StringRef MemberNames::method(const Selector *Sel) {
  StringRef &Key = Methods[Sel];
  if (Key.empty())
    Key = MethodScope.claim(memberName(Sel->Name) +
                            (Hidden.contains(Sel) ? "$method" : ""));
  return Key;
}
