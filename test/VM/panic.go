// A panic shows the chain of panics and the stack.
//
// RUN: not %goscript run --vm %s 2>&1 | FileCheck %s
package main

type list[T any] struct{ items []T }

// CHECK:      panic: runtime error: index out of range [2] with length 0 [recovered]
// CHECK-NEXT: panic: again
// CHECK:      goroutine 1 [running]:
// CHECK-NEXT: main.main.func1(...)
// CHECK-NEXT: panic.go:[[@LINE+11]]
// CHECK-NEXT: main.(*list[...]).at(...)
// CHECK-NEXT: panic.go:[[@LINE+4]]
// CHECK-NEXT: main.main(...)
// CHECK-NEXT: panic.go:[[@LINE+9]]

func (l *list[T]) at(i int) T { return l.items[i] }

func main() {
	defer func() {
		recover()
		panic("again")
	}()
	new(list[string]).at(2)
}
