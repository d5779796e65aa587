// RUN: goscript check -verify %s

package p

import "unsafe"

type Self [1]Self           // expected-error {{invalid recursive type 'Self'}}
type Loop = []Loop          // expected-error {{invalid recursive type 'Loop'}}
type Sized [len(Sized{})]int // expected-error {{invalid recursive type 'Sized'}}
type Grows[P any] struct{ next Grows[[]P] } // expected-error {{invalid recursive type 'Grows'}}

// expected-note@+1 {{'A' refers to 'B'}}
type A struct{ b B } // expected-error {{invalid recursive type 'A'}}
type B struct{ a A } // expected-note {{'B' refers to 'A'}}

type Box[P any] struct{ value P }
type Boxed struct{ box Box[Boxed] } // expected-error {{invalid recursive type 'Boxed'}}

const c = c + 1 // expected-error {{initialization cycle: 'c' depends on itself}}

func get() int { return v } // expected-note {{'get' refers to 'v'}}

// expected-note@+1 {{'v' refers to 'get'}}
var v = get() // expected-error {{initialization cycle: 'v' depends on itself}}

// These are not cycles.
type List struct{ next *List }
type Ref[P any] struct{ to *P }
type Tree struct{ left Ref[Tree] }
type Nodes = []Node
type Node struct{ children Nodes }
type Word [unsafe.Sizeof((*Word)(nil))]byte
type Visitor interface{ Visit(Holder) }
type Holder struct{ v interface{ Visitor } }
type Adder[T Adder[T]] interface{ Add(T) T }
