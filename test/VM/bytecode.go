// The instructions for loops, calls, variables and interfaces.
//
// RUN: %goscript compile --emit=bytecode %s | FileCheck %s
package main

type point struct {
	x int
	y int16
}

// A function that only computes is not called.
// CHECK-LABEL: func main.main (frame
// CHECK-NOT:   @main.square
// CHECK:       mul
func main() {
	println(square(len(name)))
	println(total([]int{1, 2}), counter()(), norm(&point{3, 4}), size(point{}))
}

// The test of a loop comes last, in one instruction with the increment.
// CHECK-LABEL: func main.total (frame 64)
// CHECK:       ; bytecode.go:[[@LINE+7]]
// CHECK-NEXT:  [[BODY:[0-9]+]] index r7, r2, r6
// CHECK-NEXT:  add r5, r5, r7
// CHECK:       count.up r6, r3, -> [[BODY]]
func total(numbers []int) int {
	sum := 0
	for i := 0; i < len(numbers); i++ {
		sum += numbers[i]
	}
	return sum
}

// A captured variable lives in the heap only if it changes.
// CHECK-LABEL: func main.counter (frame
// CHECK:       new r2, r3, int
// CHECK-NOT:   new {{.*}}, int
// CHECK:       new {{.*}}, closure of 24 bytes
// CHECK-LABEL: func main.counter.func1 (frame
// CHECK-NEXT:  bytecode.go
// CHECK-NEXT:  captures r2, 16
func counter() func() int {
	n, step := 0, len(name)
	return func() int {
		n += step
		return n
	}
}

func square(n int) int { return n * n }

var name = "abc"

// Fields have Go's offsets and widths.
// CHECK-LABEL: func main.norm (frame
// CHECK:       load r{{[0-9]+}}, r2, 0
// CHECK:       load.i16 r{{[0-9]+}}, r2, 8
// CHECK:       return.8
func norm(p *point) int { return p.x + int(p.y) }

// CHECK-LABEL: func main.size (frame
// CHECK:       call.method r4, r5, size
// CHECK-LABEL: func main.point.size (frame 512)
// CHECK-NEXT:  unbox 0, main.point, @main.point.size
func size(v interface{ size() int }) int { return v.size() }

func (p point) size() int { return p.x }
