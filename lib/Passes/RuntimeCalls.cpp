//===- RuntimeCalls.cpp - Builds calls of the JavaScript runtime ----------===//

#include "RuntimeCalls.h"

using namespace goscript;
using namespace goscript::ir;

Local *RuntimeBuilder::temporary(const Type *T, StringRef Hint) {
  Local *Var = M.makeLocal(Owner, Hint, T, Loc);
  Var->Temporary = true;
  return Var;
}

Node *RuntimeBuilder::helper(StringRef Name, Purity Kind, const Type *Result,
                             ArrayRef<Node *> Args) {
  SmallVector<const Type *, 4> Params;
  for (const Node *Arg : Args)
    Params.push_back(Arg->Ty);
  const Type *Sig = M.Types.func(Params, Result);
  Function *&F = Helpers[{Name, Sig}];
  if (!F) {
    F = M.addFunction(
        ("helper." + Name + "." + Twine(M.Functions.size())).str(), Name,
        Owner->Home, Sig);
    F->Flags = Intrinsic;
    if (Kind == Pure)
      F->Directives.push_back("pure");
  }
  return call(F, Args);
}
