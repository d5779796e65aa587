// Weak pointers, on the host's.

//goscript:replace-package

// Package weak provides weak pointers.
package weak

import "internal/goscript"

// A Pointer refers to a value of type T without keeping it. Two are equal just
// when they were made from equal pointers.
type Pointer[T any] struct {
	weak   goscript.Weak
	strong *T // for a target that the host cannot watch
}

func Make[T any](ptr *T) Pointer[T] {
	if weak := goscript.MakeWeak(ptr); weak != nil {
		return Pointer[T]{weak: weak}
	}
	return Pointer[T]{strong: ptr}
}

// Value returns the original pointer, or nil once its target is freed.
func (p Pointer[T]) Value() *T {
	if p.weak == nil {
		return p.strong
	}
	return goscript.WeakTarget[T](p.weak)
}
