// Each use of a generic type or function gets its own plain
// TypeScript.
package main

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
)

type Tree[T cmp.Ordered] struct {
	value       T
	left, right *Tree[T]
}

func (t *Tree[T]) Insert(value T) *Tree[T] {
	switch {
	case t == nil:
		return &Tree[T]{value: value}
	case value < t.value:
		t.left = t.left.Insert(value)
	default:
		t.right = t.right.Insert(value)
	}
	return t
}

func (t *Tree[T]) walk(yield func(T) bool) bool {
	return t == nil ||
		t.left.walk(yield) && yield(t.value) && t.right.walk(yield)
}

func Sorted[T cmp.Ordered](values ...T) iter.Seq[T] {
	var tree *Tree[T]
	for _, value := range values {
		tree = tree.Insert(value)
	}
	return func(yield func(T) bool) { tree.walk(yield) }
}

func main() {
	fmt.Println(slices.Collect(Sorted(5, 2, 8, 1)))
	for fruit := range Sorted("pear", "apple", "fig") {
		fmt.Println(fruit)
	}
}
