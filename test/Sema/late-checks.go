// RUN: goscript check -verify %s

// These errors are found only in a package that has no others.

package p

type Huge [1 << 60]int64 // expected-error {{is too large}}
type HoldsHuge struct{ h Huge }

var _ chan [1 << 16]byte // expected-error {{is 64 KB or larger}}
var _ chan [1<<16 - 1]byte

func nest[T any](x T) { // expected-error {{instantiation never ends: the argument for 'T' grows}}
	nest(&x) // expected-note {{'T' is instantiated with '*T' here}}
}

func swap[A, B any](a A, b B) { swap(b, a) }
