//===- Sema.cpp - Entry points, the universe and reporting ----------------===//

#include "AliasSpelling.h"
#include "Checker.h"

using namespace goscript;
using namespace goscript::sema;

Sema::Sema(DiagnosticEngine &Diags) : Impl(std::make_unique<Checker>(Diags)) {}
Sema::~Sema() = default;

TypeContext &Sema::getTypes() { return Impl->Types; }
ArrayRef<Package *> Sema::getPackages() const { return Impl->Packages; }
void Sema::checkAll(Package *Pkg) { Impl->checkAll(Pkg); }

Package *Sema::addPackage(const PackageInput &Input) {
  return Impl->addPackage(Input);
}

Package *Sema::findPackage(StringRef Path) const {
  for (Package *Pkg : Impl->Packages)
    if (Pkg->Path == Path)
      return Pkg;
  return nullptr;
}

bool Sema::ensureResolved(Object *Obj) {
  Impl->resolve(Obj);
  return !Impl->Diags.hasErrors();
}

bool Sema::ensureInit(Var *Global) {
  Impl->checkInit(Global);
  return !Impl->Diags.hasErrors();
}

bool Sema::ensureBody(Func *Fn) {
  Impl->checkBody(Fn);
  return !Impl->Diags.hasErrors();
}

std::vector<const Initializer *> Sema::getInitOrder(Package *Pkg,
                                                    ArrayRef<Var *> Globals) {
  return Impl->getInitOrder(Pkg, Globals);
}

const Constant *Sema::convertConstant(const Constant *Value, const Type *To) {
  return Impl->convertConstant(Value, To) == Fit::Yes ? Value : nullptr;
}

void sema::annotateNode(raw_ostream &OS, const ast::Node &N) {
  static constexpr const char *ModeNames[] = {
      "invalid",  "void",      "builtin",  "type", "constant",
      "variable", "map-index", "comma-ok", "nil",  "value"};
  auto *E = dyn_cast<Expr>(&N);
  if (!E)
    return;
  auto *Name = dyn_cast<ast::Ident>(E);
  if (getMode(E) != Mode::Invalid)
    OS << ' ' << ModeNames[E->Mode];
  if (const Type *T = !E->Ty && Name && Name->Obj ? Name->Obj->Ty : E->Ty)
    OS << " '" << *T << '\'';
  if (E->Value)
    OS << " = " << *E->Value;
  if (Name && !Name->TypeArgs.empty()) {
    OS << " [";
    interleaveComma(Name->TypeArgs, OS, [&](const Type *T) { OS << *T; });
    OS << ']';
  }
  if (auto *S = dyn_cast<ast::SelectorExpr>(E); S && S->Sel) {
    OS << (S->Sel->Kind == Selection::Field ? " field" : " method") << '(';
    interleaveComma(S->Sel->Path, OS);
    OS << ')';
  }
}

Checker::Checker(DiagnosticEngine &Diags) : Diags(Diags), Types(this) {
  createUniverse();
}

void Checker::createUniverse() {
  Unsafe.Path = Unsafe.Name = "unsafe";
  auto Add = [&](Object *Obj, const Type *T, bool IsUnsafe = false) {
    Obj->Ty = T;
    Obj->Pkg = IsUnsafe ? &Unsafe : nullptr;
    (IsUnsafe ? Unsafe.Members : Universe)[Obj->Name] = Obj;
  };
  auto AddType = [&](StringRef Name, const Type *T, bool IsUnsafe = false) {
    Add(create<TypeName>(Name, {}), T, IsUnsafe);
  };

  for (auto K = unsigned(TypeKind::Bool); K <= unsigned(TypeKind::String); ++K)
    AddType(Types.getBasic(TypeKind(K))->getName(), basic(TypeKind(K)));
  AddType("byte", Types.getByte());
  AddType("rune", Types.getRune());
  AddType("any", Types.getAny());
  AddType("Pointer", basic(TypeKind::UnsafePointer), /*IsUnsafe=*/true);
  for (const NamedType *T : {Types.getError(), Types.getComparable()})
    Add(T->getObject(), T);

  for (bool Value : {false, true}) {
    auto *C = create<Const>(Value ? "true" : "false", {});
    C->Value = Booleans[Value] = save(Constant::makeBool(Value));
    Add(C, basic(TypeKind::UntypedBool));
  }
  Add(create<Const>("iota", {}), basic(TypeKind::UntypedInt));
  Add(create<Nil>("nil", {}), basic(TypeKind::UntypedNil));

  auto AddBuiltin = [&](StringRef Name, BuiltinID ID) {
    auto *B = create<Builtin>(Name, {});
    B->ID = ID;
    Add(B, nullptr, ID >= BuiltinID::Add);
  };
#define BUILTIN(Id, Name, Min, Max, Version) AddBuiltin(Name, BuiltinID::Id);
#include "goscript/Sema/Builtins.def"
}

DeclInfo &Checker::createInfo(Object *Obj) {
  Obj->Info = new (Infos.Allocate()) DeclInfo;
  Obj->Info->File = Env.File;
  Obj->Info->Inner = Env.Names;
  return *Obj->Info;
}

//===----------------------------------------------------------------------===//
// Moving between declarations
//===----------------------------------------------------------------------===//

Checker::Enter::Enter(Checker &C, const Environment &New)
    : C(C), Saved(std::exchange(C.Env, New)) {
  ++C.Depth;
}

Checker::Enter::Enter(Checker &C, Object *Obj) : Enter(C, C.Env) {
  // A local object is resolved while its function is being checked.
  if (!Obj->Owner)
    C.Env = {.File = Obj->Info->File,
             .Decl = Obj->IsPackageLevel ? Obj : nullptr};
  C.Env.Names = Obj->Info->Inner;
}

Checker::Enter::~Enter() {
  if (C.Depth == 1)
    C.runQueue();
  --C.Depth;
  C.Env = Saved;
}

void Checker::later(std::function<void()> Work) {
  Queue.emplace_back(Env, std::move(Work));
}

void Checker::runQueue() {
  while (!Queue.empty()) {
    auto [Place, Work] = std::move(Queue.front());
    Queue.pop_front();
    Env = Place;
    Work();
  }
}

//===----------------------------------------------------------------------===//
// Reporting
//===----------------------------------------------------------------------===//

Report::~Report() {
  bool IsNote = diag::getSeverity(Id) == diag::Severity::Note;
  if (!IsNote)
    C.LastErrorWasDropped = IsFollowOn && C.Diags.hasErrors();
  if (C.LastErrorWasDropped)
    return;
  if (C.Env.ErrorLoc && !IsNote)
    Loc = C.Env.ErrorLoc;
  DiagnosticBuilder Builder = C.Diags.report(Loc, Id);
  for (const std::string &Arg : Args)
    Builder << Arg;
}

Report &Report::operator<<(const Type *T) {
  // Asking a defined type for more could start a cycle, so ask its record.
  auto *Named = dyn_cast<NamedType>(T);
  const DeclInfo *Info = Named ? Named->getObject()->Info : nullptr;
  IsFollowOn |=
      T->hasErrors() || (Info && Info->Result == C.Types.getInvalid());
  constexpr size_t MaxShown = 500;
  const Package *From = C.Env.File ? C.Env.File->Pkg : nullptr;
  std::string Text = T->toString(From);
  if (StringRef(Text).contains("uint8") || StringRef(Text).contains("int32"))
    Text =
        T->toString(From, findAliasSpelling(C.Diags.getSourceManager(), Loc));
  // Cutting at a space cannot split a character.
  if (size_t Cut = Text.find(' ', MaxShown); Cut != std::string::npos)
    Text.replace(Cut, std::string::npos, " ...");
  return *this << Text;
}

Report &Report::operator<<(const Operand &X) {
  std::string Text = ast::toString(X.E);
  if (X.isNil())
    return *this << "'" + Text + "'";
  std::string Value;
  if (X.Val && !isa<ast::BasicLit>(X.E))
    llvm::raw_string_ostream(Value) << *X.Val;
  *this << X.Ty;
  Args.back() = "'" + Text + "'" +
                (Value.empty() || Value == Text ? "" : " (" + Value + ")") +
                " of type '" + Args.back() + "'";
  return *this;
}

Report &Report::operator<<(const Expr *E) { return *this << ast::toString(E); }

Report &Report::operator<<(const Constant *Value) {
  llvm::raw_string_ostream(Args.emplace_back()) << *Value;
  return *this;
}

Report &Report::operator<<(StringRef Text) {
  Args.push_back(Text.str());
  return *this;
}

Report &Report::operator<<(int64_t Number) {
  return *this << std::to_string(Number);
}

void Checker::noteDeclaration(const Object *Obj) {
  if (Obj && Obj->Loc)
    report(Obj->Loc, diag::note_declared_here) << Obj->Name;
}

bool Checker::requireVersion(SourceLoc Loc, unsigned Version,
                             StringRef Feature) {
  if (Env.File->GoVersion >= Version)
    return true;
  report(Loc, diag::err_needs_version)
      << Feature << Version << Env.File->GoVersion;
  return false;
}
