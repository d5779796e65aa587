// What the API cannot offer is left out with a warning.
// RUN: goscript compile --verify %s --emit=gsir --output %t.gsir

package lib

import _ "unsafe"

type Ordered[T any] interface{ Less(T) bool }

func Sort[T Ordered[T]](xs []T) {} // expected-warning {{no type that JavaScript has}}

type Tree[T Ordered[T]] struct{} // expected-warning {{no type that JavaScript has}}

const Vast = 1e400 // expected-warning {{no JavaScript number can hold it}}

//go:linkname InAssembly
func InAssembly() // expected-warning {{it has no Go body}}
