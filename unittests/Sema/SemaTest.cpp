//===- SemaTest.cpp - Types, laziness, overrides and initialisation -------===//

#include "goscript/Sema/Sema.h"
#include "goscript/Basic/Diagnostics.h"
#include "goscript/Basic/SourceManager.h"
#include "goscript/Parse/Parse.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::sema;

namespace {
class SemaTest : public testing::Test {
protected:
  /// Adds a lazy package, which is one file and perhaps an override.
  void add(StringRef Code, StringRef Override = "") {
    PackageInput Input;
    Input.Path = "p";
    Input.IsLazy = true;
    for (StringRef Text : {Code, Override}) {
      const SourceFile *Source =
          Sources.addFile("p.go", ("package p;" + Text).str());
      Input.Files.push_back(
          {parseFile(*Source, Syntax, Diags, ParseMode::LazyBodies),
           LatestGoVersion, !Input.Files.empty()});
    }
    Pkg = S.addPackage(Input);
  }

  const Type *typeOf(StringRef Name) {
    Object *Obj = Pkg->lookup(Name);
    EXPECT_TRUE(S.ensureResolved(Obj));
    return Obj->Ty;
  }

  std::string methodsOf(const Type *T) {
    std::string Names;
    for (const Selection &Method : Types.getMethodSet(T))
      Names += Method.Name;
    return Names;
  }

  std::string initOrder(ArrayRef<Var *> Globals) {
    std::string Names;
    for (const Initializer *Init : S.getInitOrder(Pkg, Globals))
      for (Var *V : Init->Lhs)
        Names += V->Name;
    return Names;
  }

  SourceManager Sources;
  DiagnosticEngine Diags{Sources};
  ast::Context Syntax;
  Sema S{Diags};
  TypeContext &Types = S.getTypes();
  Package *Pkg = nullptr;
};
} // namespace

TEST_F(SemaTest, IdenticalTypesAreOnePointer) {
  add(R"(type M interface{ M(x byte) }
         type List[T any] = []T
         var a interface{ N(); M }
         var b interface{ M(y uint8); N() }
         var c List[rune]
         var d struct{ x int "tag" }
         var e struct{ x int })");
  EXPECT_EQ(typeOf("a"), typeOf("b"));
  EXPECT_EQ(typeOf("c"), Types.getSlice(Types.getRune()));
  EXPECT_NE(typeOf("d"), typeOf("e"));
  EXPECT_FALSE(Types.isAssignable(typeOf("d"), typeOf("e")));
  EXPECT_TRUE(Types.isConvertible(typeOf("d"), typeOf("e")));
}

TEST_F(SemaTest, PrintsTypes) {
  add(R"(type G[A, B any] int
         var v func(chan (<-chan int), ...G[any, *int]) (map[string][2]bool, error))");
  EXPECT_EQ(
      typeOf("v")->toString(),
      "func(chan (<-chan int), ...p.G[any, *int]) (map[string][2]bool, error)");
}

TEST_F(SemaTest, LocalTypesDifferByInstance) {
  add("func f[T any]() { type L struct{ x T }; type Empty struct{} }");
  auto *Fn = cast<Func>(Pkg->lookup("f"));
  ASSERT_TRUE(S.ensureBody(Fn));
  auto Instance = [&](unsigned Index, const Type *Arg) {
    ast::Spec *Spec =
        cast<ast::DeclStmt>(Fn->getBody()->List[Index])->Decl->Specs[0];
    return Types.subst(cast<ast::TypeSpec>(Spec)->Name->Obj->Ty,
                       {Fn->TypeParams, Arg});
  };
  EXPECT_EQ(Instance(0, Types.getInt())->getUnderlying()->toString(),
            "struct{x int}");
  EXPECT_EQ(Instance(1, Types.getInt()), Instance(1, Types.getInt()));
  EXPECT_NE(Instance(1, Types.getInt()), Instance(1, Types.getBool()));
}

TEST_F(SemaTest, MethodSetsFollowEmbedding) {
  add(R"(type X struct{}; func (X) A(); func (*X) B(); func (X) C(); func (X) D()
         type Y[T any] struct{}; func (*Y[U]) E() U; func (Y[U]) C()
         type Z struct{ D int; X; *Y[string] })");
  const Type *Z = typeOf("Z");
  EXPECT_EQ(methodsOf(Z), "AE");
  EXPECT_EQ(methodsOf(Types.getPointer(Z)), "ABE");
  EXPECT_EQ(Types.lookupFieldOrMethod(Z, {"C"}).Status,
            LookupResult::Ambiguous);
  LookupResult E = Types.lookupFieldOrMethod(Z, {"E"});
  EXPECT_EQ(E.Path, ArrayRef(2u));
  EXPECT_EQ(E.Ty->toString(), "func() string");
}

TEST_F(SemaTest, LaysOutAsOnWasm) {
  add(R"(type A struct{ a byte; b int32; c complex64; d string; e []int }
         type B struct{ a int32; last struct{} })");
  EXPECT_EQ(Types.getSizeOf(typeOf("A")), 56);
  EXPECT_EQ(Types.getOffsetOf(typeOf("A")->castAs<StructType>(), 3), 16);
  EXPECT_EQ(Types.getSizeOf(typeOf("B")), 8);
  EXPECT_EQ(Types.getAlignOf(typeOf("B")), 4);
}

TEST_F(SemaTest, ChecksOnlyWhatIsAskedFor) {
  add(R"(type T struct{ x missing }
         var v int = missing
         func good(*T) int { return bad() + v }
         func bad() int { return missing })");
  EXPECT_TRUE(S.ensureBody(cast<Func>(Pkg->lookup("good"))));
  EXPECT_FALSE(S.ensureBody(cast<Func>(Pkg->lookup("bad"))));
  EXPECT_EQ(Diags.getNumErrors(), 1u);
}

TEST_F(SemaTest, OverridesReplaceDeclarations) {
  add(R"(type K int; func (K) A() int; func (K) B()
         type D int; func (D) A()
         var x, y = 1, 2
         func init() { missing() })",
      R"(type K string; func (K) A() bool
         //goscript:drop-methods
         type D int
         const x = "new"
         func init() {})");
  S.checkAll(Pkg);
  EXPECT_TRUE(typeOf("K")->isString());
  EXPECT_EQ(methodsOf(typeOf("K")), "AB");
  EXPECT_EQ(Types.getMethodSet(typeOf("K"))[0].Ty->toString(), "func() bool");
  EXPECT_EQ(methodsOf(typeOf("D")), "");
  EXPECT_TRUE(isa<Const>(Pkg->lookup("x")));
  EXPECT_EQ(initOrder(Pkg->Vars), "y");
  EXPECT_EQ(Pkg->InitFuncs.size(), 1u);
}

TEST_F(SemaTest, OrdersInitializers) {
  add(R"(var a = c + b
         var b = f()
         var c = T.m(0)
         var d, e = pair()
         type T int
         func (T) m() int { return f() }
         func f() int { return e }
         func pair() (int, int))");
  EXPECT_EQ(initOrder(Pkg->Vars), "debca");
  EXPECT_EQ(initOrder({Pkg->Vars[0], Pkg->Vars[2]}), "ca");
}
