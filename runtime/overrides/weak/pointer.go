// Weak pointers, on the host's.

//goscript:replace-package

// Package weak provides weak pointers.
package weak

import "internal/goscript"

// A Pointer refers to a value of type T without keeping it. Two are equal just
// when they were made from equal pointers.
type Pointer[T any] struct {
	_    [0]*T // Keeps pointers to different types from converting.
	weak goscript.Weak
}

func Make[T any](ptr *T) Pointer[T] { return Pointer[T]{weak: goscript.MakeWeak(ptr)} }

// Value returns the original pointer, or nil once its target is freed.
func (p Pointer[T]) Value() *T {
	if p.weak == nil {
		return nil
	}
	return goscript.WeakTarget[T](p.weak)
}
