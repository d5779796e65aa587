// RUN: goscript check -verify %s

package p

var n int // expected-note {{'n' is declared here}}

type (
	_ n                    // expected-error {{'n' is not a type}}
	_ func(a ...int, b int) // expected-error {{only the last parameter can have '...'}}
	_ [...]int             // expected-error {{'[...]' is allowed only in a composite literal}}
	_ [n]int               // expected-error {{array length 'n' of type 'int' is not constant}}
	_ [-1]int              // expected-error {{is not an 'int' of zero or more}}
	_ [1.5]int             // expected-error {{is not an 'int' of zero or more}}
	_ [2.0]int

	_ map[struct{ s []int }]int // expected-error {{is not comparable}}
	// expected-note@-1 {{field 's' has type '[]int', which is not comparable}}
)

type Ptr *int

type _[P any] struct {
	a, a   int // expected-error {{duplicate field 'a'}} expected-note {{other}}
	Ptr        // expected-error {{cannot embed 'Ptr', which is or points to a pointer type}}
	*error     // expected-error {{cannot embed '*error', which points to an interface}}
	P          // expected-error {{cannot embed 'P', which is or points to a type parameter}}
}

type _ interface {
	error
	interface{ Error() string }
}

type _ interface {
	Error() int // expected-note {{other}}
	error       // expected-error {{duplicate method 'Error'}}
	_()         // expected-error {{an interface's method cannot be called '_'}}
}

type Number interface{ ~int | ~float64 }

var _ Number     // expected-error {{'Number' can only be used as a constraint}}
var _ comparable // expected-error {{'comparable' can only be used as a constraint}}
