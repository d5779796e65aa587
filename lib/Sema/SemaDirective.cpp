//===- SemaDirective.cpp - Rules for //go: directives ---------------------===//

#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

bool Checker::mayLackBody(const Func *Fn) {
  if (Fn->Name == "init" || !Fn->TypeParams.empty())
    return Fn->Pkg->IsLazy;
  if (Fn->Pkg->IsLazy || Fn->Pkg->HasAssembly ||
      findDirective(Fn->Decl->Directives, "go:wasmimport"))
    return true;
  return any_of(Fn->File->Directives, [&](const ast::Directive &D) {
    return D.Name == "go:linkname" && D.Args.split(' ').first == Fn->Name;
  });
}

void Checker::checkDirectives(ast::File *File) {}
