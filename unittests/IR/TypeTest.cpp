//===- TypeTest.cpp - Interning, layout and spelling of types -------------===//
//
// The expected spellings and sizes are those that Go 1.26 prints.
//
//===----------------------------------------------------------------------===//

#include "goscript/IR/Module.h"
#include "gtest/gtest.h"

using namespace goscript;
using namespace goscript::ir;

namespace {

struct TypeTest : testing::Test {
  Module M;
  TypeTable &T = M.Types;
  Package *Main = M.addPackage("main", "main");
  File *Home = M.addFile(Main, "main.go");
  const Type *Int = T.basic(TypeKind::Int);
  const Type *String = T.basic(TypeKind::String);
  const Type *Empty = T.structOf({});

  Type *declare(StringRef Name, ArrayRef<const Type *> Args = {}) {
    TypeDecl Decl;
    Decl.Symbol = Decl.Name = Name;
    Decl.Home = Home;
    Decl.TypeArgs = Args;
    return T.declare(Decl);
  }
};

TEST_F(TypeTest, IdenticalTypesAreOnePointer) {
  EXPECT_EQ(T.map(String, T.slice(Int)), T.map(String, T.slice(Int)));
  EXPECT_NE(T.chan(Int, ChanDir::Send), T.chan(Int, ChanDir::Recv));
  EXPECT_NE(T.structOf({{"A", nullptr, Int, "x"}}),
            T.structOf({{"A", nullptr, Int, "y"}}));
  EXPECT_EQ(T.tuple({Int}), Int);
}

TEST_F(TypeTest, NamedTypeIsUsableBeforeItIsComplete) {
  Type *Node = declare("Node");
  const Type *Pair = T.array(Node, 2);
  T.define(Node, T.structOf({{"Next", nullptr, T.slice(Pair)}}));
  EXPECT_EQ(Pair, T.array(Node, 2));
  EXPECT_EQ(Pair->size(), 48U);
  EXPECT_FALSE(Pair->isComparable());
}

TEST_F(TypeTest, Layout) {
  const Type *Int8 = T.basic(TypeKind::Int8);
  const Type *Complex = T.basic(TypeKind::Complex64);
  EXPECT_EQ(
      T.structOf({{"a", Main, Int8}, {"b", Main, Int}, {"c", Main, Empty}})
          ->size(),
      24U);
  EXPECT_EQ(
      T.array(T.structOf({{"a", Main, Int8}, {"c", Main, Complex}}), 3)->size(),
      36U);
}

TEST_F(TypeTest, GoString) {
  const Type *Results = T.tuple({T.basic(TypeKind::Bool), T.interfaceOf({})});
  EXPECT_EQ(goString(T.map(String, T.slice(T.pointer(T.array(Int, 3))))),
            "map[string][]*[3]int");
  EXPECT_EQ(goString(T.chan(T.chan(Int, ChanDir::Recv), ChanDir::Both)),
            "chan (<-chan int)");
  EXPECT_EQ(goString(T.func({Int, T.slice(String)}, Results, true)),
            "func(int, ...string) (bool, interface {})");
  EXPECT_EQ(goString(T.structOf({{"E", nullptr, declare("E"), "", true},
                                 {"a", Main, Int, "k:\"é\"\n"}})),
            R"(struct { main.E; a int "k:\"é\"\n" })");
  EXPECT_EQ(
      goString(T.interfaceOf({T.selector("a", Main, T.func({}, T.tuple({}))),
                              T.selector("Z", nullptr, T.func({}, Int))})),
      "interface { Z() int; main.a() }");
  EXPECT_EQ(goString(declare("P", {Int, T.structOf({{"a", Main, Int}})})),
            "main.P[int,struct { main.a int }]");
}

} // namespace
