// RUN: goscript check -verify --lang=go1.27 %s

package p

type T struct{}

func (T) m[P any](x P) P { return x } // expected-note {{method 'm' has type parameters, so it cannot implement an interface}}
func (T) n[_ any]()      {}           // expected-note {{method 'n' has type parameters}}
func (T) bodyless[P any]()            // expected-error {{function 'bodyless' has no body}}

var _ interface{ m(int) int } = T{} // expected-error {{cannot use}}
var _ interface{ n() } = &T{}       // expected-error {{cannot use}}

var _ = T{}.m             // expected-error {{T{}.m}}
var _ = T.m               // expected-error {{T.m}}
var _ int = T{}.m("text") // expected-error {{cannot use}}
var _ func(T, int) int = T.m

type G[E any] struct{}

func (G[E]) pointer[P *E](P) {}

func (G[E]) clash[ // expected-note {{the other declaration}}
	E any, // expected-error {{'E' is redeclared}}
]() {
}

func _() {
	G[int]{}.pointer(new(int))
	G[int]{}.pointer[*string](nil) // expected-error {{does not satisfy}}
}

type Inner struct{ a, b int }
type Other struct{ b, c int }
type Far struct{ d int }
type Outer struct {
	Inner
	Other
	*Far
	T
}

var (
	_ = Outer{a: 1, c: 2, Far: nil}
	_ = Outer{b: 1}   // expected-error {{ambiguous}}
	_ = Outer{d: 1}   // expected-error {{cannot set field 'd', which is promoted through a pointer}}
	_ = Outer{m: nil} // expected-error {{has no field 'm'}}
	_ = Outer{a: ""}  // expected-error {{cannot use}}
	_ = Outer{
		a:     1,       // expected-note {{}}
		Inner: Inner{}, // expected-error {{cannot set both 'Inner' and its field 'a'}}
		Other: Other{}, // expected-note {{}}
		c:     1,       // expected-error {{cannot set both 'Other' and its field 'c'}}
	}
	_ = Outer{
		a: 1, // expected-note {{}}
		a: 2, // expected-error {{duplicate field a}}
	}
)

func id[P any](P) {}

func _[F func(int) | func(uint)](variadic func(func(...int) bool)) {
	_ = []F{id}          // expected-error {{'id'}}
	_ = []any{id}        // expected-error {{'id'}}
	for range variadic { // expected-error {{cannot range}}
	}
}
