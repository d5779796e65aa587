// RUN: goscript check --dump-ast %s | grep -v leading= | FileCheck %s

// The types and values that Lower reads.

package p

type Inner struct{ x, y int }
type Outer struct {
	name string
	*Inner
}

func (*Inner) Reset()                     {}
func Map[A, B any](a []A, f func(A) B) []B { return nil }

func f(o Outer, m map[string]int, n uint) {
	// CHECK: BasicLit {{.*}} constant 'float32' = 0.1
	var _ float32 = 0.1
	// CHECK: BasicLit {{.*}} constant 'int32' = 97
	var _ any = 'a'
	// CHECK: BinaryExpr {{.*}} value 'int8'
	// CHECK-NEXT: BasicLit {{.*}} constant 'int8' = 1
	var _ int8 = 1.0 << n
	// CHECK: Ident {{.*}} nil '[]int'
	var _ []int = nil
	// CHECK: IndexExpr {{.*}} map-index '(int, bool)'
	_, _ = m["key"]
	// CHECK: SelectorExpr {{.*}} variable 'int' field(1, 1)
	_ = o.y
	// CHECK: SelectorExpr {{.*}} value 'func(p.Outer)' method(1)
	_ = Outer.Reset
	// CHECK: Ident {{.*}} Map value 'func([]string, func(string) bool) []bool' [string, bool]
	Map([]string{}, func(string) bool { return true })
}
