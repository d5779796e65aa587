//===- CallDirectives.cpp - //goscript:async and sync on types and variables =//

#include "Declarations.h"
#include "goscript/Basic/DiagnosticsLower.h"

using namespace goscript;
using namespace goscript::lowering;

/// "async", "sync" or nothing.
static StringRef findMode(const ast::Comments &Doc) {
  for (StringRef Line : llvm::split(Doc.Raw, '\n'))
    if (Line = Line.trim(); Line.consume_front("//goscript:") &&
                            (Line == "async" || Line == "sync"))
      return Line;
  return {};
}

static StringRef findMode(const ast::Spec *Spec) {
  for (StringRef Name : {"goscript:async", "goscript:sync"})
    if (ast::findDirective(Spec->Directives, Name))
      return Name.split(':').second;
  return {};
}

static bool isFunction(const sema::Type *T) {
  return isa<sema::Signature>(T->getUnderlying());
}

StringRef Declarations::callDirective(const sema::Var *Var) {
  StringRef Mode = Var->Spec ? findMode(Var->Spec) : "";
  if (!Mode.empty() && !isFunction(Var->Ty))
    Diags.report(Var->Loc, diag::err_lower_call_directive) << Mode;
  return Mode;
}

/// Gives the mode of each method. The nearest directive counts.
static void
findMethodModes(const ast::TypeSpec *Spec,
                std::map<StringRef, StringRef> &Modes,
                const sema::Type *Interface,
                llvm::SmallPtrSetImpl<const ast::TypeSpec *> &Seen) {
  if (!Seen.insert(Spec).second)
    return;
  const auto *Body = dyn_cast<ast::InterfaceType>(Spec->Type);
  ArrayRef<ast::Field *> Elements;
  if (Body)
    Elements = Body->Methods;
  for (const ast::Field *Element : Elements) {
    if (!Element->Names.empty()) {
      if (StringRef Mode = findMode(Element->Doc); !Mode.empty())
        Modes.try_emplace(Element->Names[0]->Name, Mode);
    } else if (auto *Base =
                   dyn_cast_or_null<sema::NamedType>(Element->Type->Ty);
               Base && Base->getObject()->Spec) {
      findMethodModes(Base->getObject()->Spec, Modes, Base->getUnderlying(),
                      Seen);
    }
  }
  const auto *Methods = dyn_cast<sema::InterfaceType>(Interface);
  if (StringRef Mode = findMode(Spec); Methods && !Mode.empty())
    for (const auto &Method : Methods->Methods)
      Modes.try_emplace(Method.Name, Mode);
}

ArrayRef<StringRef> Declarations::callDirectives(const sema::NamedType *T) {
  const sema::TypeName *Obj = T->getObject();
  const sema::Type *Underlying = T->getUnderlying();
  std::map<StringRef, StringRef> Modes;
  auto Reject = [&](SourceLoc Loc, StringRef Mode) {
    Diags.report(Loc, diag::err_lower_call_directive) << Mode;
  };

  if (isa<sema::InterfaceType>(Underlying)) {
    llvm::SmallPtrSet<const ast::TypeSpec *, 8> Seen;
    findMethodModes(Obj->Spec, Modes, Underlying, Seen);
  } else if (StringRef Mode = findMode(Obj->Spec); !Mode.empty()) {
    if (!isFunction(T))
      Reject(Obj->Loc, Mode);
    return M.saveArray<StringRef>(M.save(Mode));
  } else if (const auto *Struct = dyn_cast<ast::StructType>(Obj->Spec->Type)) {
    auto Members = cast<sema::StructType>(Underlying)->Fields;
    for (const ast::Field *Group : Struct->Fields) {
      size_t Count = std::max<size_t>(Group->Names.size(), 1);
      if (StringRef Mode = findMode(Group->Doc); !Mode.empty())
        for (const sema::Field &Member : Members.take_front(Count)) {
          if (!isFunction(Member.Ty))
            Reject(Group->Loc, Mode);
          Modes[Member.Name] = Mode;
        }
      Members = Members.drop_front(Count);
    }
  }

  SmallVector<StringRef> Words;
  for (auto [Member, Mode] : Modes)
    Words.push_back(M.save((Mode + " " + Member).str()));
  return M.saveArray<StringRef>(Words);
}
