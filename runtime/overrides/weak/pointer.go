// Weak pointers that keep their targets, which Go allows: it does not promise
// that one ever becomes nil.

//goscript:replace-package

// Package weak provides weak pointers.
package weak

// A Pointer refers to a value of type T. Two are equal just when they were made
// from equal pointers.
type Pointer[T any] struct {
	target *T
}

func Make[T any](ptr *T) Pointer[T] { return Pointer[T]{ptr} }

func (p Pointer[T]) Value() *T { return p.target }
