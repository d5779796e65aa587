// RUN: goscript compile %s --emit=gsir --output %t.gsir
// RUN: gsopt --no-locations %t.gsir | FileCheck %s --implicit-check-not='func @main.unused' \
// RUN:   --implicit-check-not='func @main.circle.Name' --implicit-check-not='func @main.square.Area' \
// RUN:   --implicit-check-not='func @main.ruledOut'

package main

type shape interface{ Area() int }

// A method is kept if an interface holds its type and a call selects it.
// CHECK: func @main.circle.Area

type circle struct{}

func (circle) Area() int    { return 3 }
func (circle) Name() string { return "circle" }

type square struct{}

func (square) Area() int { return 4 }

func unused()   {}
func ruledOut() {}

// CHECK: func @{{.*}}main.same[int]
// CHECK: func @{{.*}}main.same[string]

func same[T any](v T) T { return v }

const debug = false

func main() {
	var s shape = circle{}
	println(s.Area(), same(1), same("a"))
	if debug {
		ruledOut()
	}
}
