// RUN: goscript check -verify %s

package p

const (
	a, b       = 1        // expected-error {{constant 'b' has no value}}
	c          = 1, 2     // expected-error {{more values than names}}
	d    []int = nil      // expected-error {{a constant cannot have type '[]int'}}
	e          = variable // expected-error {{'variable' of type 'int' is not constant}}
)

// A repeated expression fails at the constant that repeats it.
const (
	low uint8 = 200 * iota
	middle
	high // expected-error {{constant 400 overflows 'uint8'}}
)

var variable int
var one, two = 1 // expected-error {{assignment mismatch: 2 variables but 1 value}}

type T struct{ f int } // expected-note {{'T' is declared here}}

func (T) f()        {} // expected-error {{'T' has both a field and a method called 'f'}}
func (T) m()        {} // expected-note {{the other declaration}}
func (*T) m()       {} // expected-error {{method 'T.m' is redeclared}}
func (T) g[P any]() {} // expected-error {{a generic method needs go1.27 or later, and this file is go1.26}}

func init() int { return 0 } // expected-error {{function 'init' cannot have parameters, results}}
func bodyless()              // expected-error {{function 'bodyless' has no body}}

type Ptr *int
type Iface interface{}
type G[P any] struct{}
type Alias[P any] = G[P]
type Instance = G[int]

func (int) m()      {} // expected-error {{which this package does not define}}
func ([]T) m()      {} // expected-error {{invalid receiver type '[]T'}}
func (Instance) m() {} // expected-error {{invalid receiver type 'G[int]'}}
func (Ptr) m()      {} // expected-error {{'Ptr', which is a pointer type}}
func (Iface) m()    {} // expected-error {{'Iface', which is an interface type}}
func (G[*P]) m1()   {} // expected-error {{a receiver's type parameter must be a name}}
func (G[P, Q]) m2() {} // expected-error {{receiver declares 2 type parameters, but 'G' has 1}}
func (Alias[P]) m() {} // expected-error {{cannot declare a method on the generic alias 'Alias'}}

func _(x int, x string) {} // expected-error {{'x' is redeclared}} expected-note {{other}}
