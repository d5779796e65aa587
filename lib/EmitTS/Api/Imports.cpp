//===- Imports.cpp - Binds Go's calls to handwritten packages -------------===//
//
// Each import is a constant in its package's index.ts, which a handwritten
// package has even if it was not requested.
//
//===----------------------------------------------------------------------===//

#include "../Literals.h"
#include "Library.h"
#include "goscript/IR/TypeParts.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace goscript;
using namespace goscript::emit;
using namespace goscript::ir;

static constexpr char ModuleName[] = "$handwritten";

/// `Func`, `Var` or `Type.Method`.
static StringRef exportName(const Function *F) {
  return F->Name.split('.').second;
}

void Library::declareImports() {
  for (const Function *F : M.Functions) {
    if (!isImport(*F))
      continue;
    Unit &Home = indexModule(F->Home->Pkg);
    std::string Name = cat({exportName(F), "$host"});
    std::replace(Name.begin(), Name.end(), '.', '_');
    Decl &D = Prog.invent(DeclKind::Form, Home, Name);
    Prog.bind(F, D);
    Imports[F->Home->Pkg].emplace_back(F, &D);
  }
}

void Library::defineImports(Index &Home) {
  for (auto [F, D] : Imports.lookup(Home.Pkg))
    Queue.push_back([this, &Home, F = F, D = D] {
      Here = &Home;
      Prog.begin(*D);
      Lang = Types.Typed ? Language::TypeScript : Language::JavaScript;
      D->Text = cat({"export const ", D->Name, Types.Typed ? ": $.Call" : "",
                     " = ", PureMark, importSpec(F).Text});
    });
}

std::string Library::importOfModule(const Index &Home) const {
  auto It = Imports.find(Home.Pkg);
  if (It == Imports.end())
    return {};
  bool IsJavaScript = It->second[0].first->hasDirective("javascript");
  std::string Path = cat({HandwrittenFolder, Home.Pkg->Path,
                          IsJavaScript ? "/index.js" : "/index.ts"});
  return cat({"import * as ", ModuleName, " from ",
              Prog.specifier(*Home.Module, Path), "\n"});
}

std::optional<Code> Library::handleForm(ApiType T) {
  if (!Importing || !T->is(TypeKind::Pointer) ||
      !isHandwrittenObject(T->Elem, Importing))
    return std::nullopt;
  StringRef Name = T->Elem->Decl->Name;
  return call("$.handleForm", {quoteText(Name), Types.className(T->Elem),
                               cat({ModuleName, ".", Name})});
}

Code Library::importSpec(const Function *F) {
  llvm::SaveAndRestore InPackage(Importing, F->Home->Pkg);
  StringRef Name = exportName(F);
  auto [Owner, Method] = Name.split('.');
  ApiSignature Sig{ApiType(F->Sig)};
  bool WithCallback = F->hasDirective("async-with-callback");
  bool HasHandle = false;
  forEachNamedPart(F->Sig, [&](const Type *T) {
    HasHandle |=
        isHandwrittenObject(T, Importing) || !T->Decl->TypeArgs.empty();
  });

  std::string Run = cat({ModuleName, ".", Name});
  if (F->hasDirective("variable")) {
    Run = "() => " + Run;
    if (Sig.Error)
      Sig.Results.push_back(std::exchange(Sig.Error, nullptr));
  } else if (!Method.empty()) {
    const Type *Receiver = F->Sig->Members[0];
    Run = Receiver->Elem && isHandwrittenObject(Receiver->Elem, Importing)
              ? call("$.methodOf", Code(quoteText(Method))).Text
              : cat({Run, ".bind(", ModuleName, ".", Owner, ")"});
  } else if (Types.Typed && !HasHandle && !WithCallback) {
    // This lets tsc compare the handwritten types with Go's.
    std::string Result = spellResults(Sig, Direction::In);
    if (F->is(Async))
      Result = cat({Result, " | Promise<", Result, ">"});
    append(Run, {" satisfies ", spellParameters(Sig, Direction::Out), " => ",
                 Result});
  }

  Code Signature =
      callbackSignature(cat({Importing->Name, ".", Name}), Sig,
                        /*GoMayWait=*/false, F->is(Async) || WithCallback);
  SmallVector<Code> Spec = {"signature: " + Signature.Text, "run: " + Run};
  if (WithCallback)
    Spec.push_back("withCallback: true");
  return call("$.imported", thunk(cat({"(", objectLiteral(Spec).Text, ")"})));
}
