// RUN: goscript compile %s --emit=gsir --output %t.gsir
// RUN: gsopt --no-locations %t.gsir | FileCheck %s

package main

type point struct{ x, y int }

func next(p *point) int { p.x++; return p.x }

// Calls come before the reads of their statement.
// CHECK-LABEL: func @main.readsLast
// CHECK: (let [[T:%[^ ]+]] (call @main.next
// CHECK-NEXT: (return (add.int (field {{.*}}) [[T]]))

func readsLast(p *point) int { return p.x + next(p) }

// A struct is copied into a new variable, and stored in place in an old one.
// CHECK-LABEL: func @main.copies
// CHECK: (let %q (copy (deref %p)))
// CHECK-NEXT: (set (deref %p) %q)

func copies(p *point) {
	q := *p
	*p = q
}

func main() {
	var p point
	println(readsLast(&p))
	copies(&p)
}
