// RUN: goscript check -verify %s

package p

type Pair[K comparable, V any] struct{} // expected-note {{'Pair' is declared here}}
type MyInt int
type Stringer interface{ String() string }

type (
	_        int[string]      // expected-error {{'int' is not a generic type}}
	_        Pair             // expected-error {{generic type 'Pair' is used without instantiation}}
	_        Pair[int]        // expected-error {{not enough type arguments for 'Pair': have 1, want 2}}
	_        Pair[[]int, int] // expected-error {{'[]int' does not satisfy 'comparable'}}
	_        Pair[any, int]
	_[P any] P // expected-error {{a type cannot be declared as a type parameter}}

	_[P any, Q P]         int // expected-error {{type parameter 'P' cannot be a constraint}}
	_[P ~error]           int // expected-error {{cannot use '~' with the interface 'error'}}
	_[P ~MyInt]           int // expected-error {{cannot use '~' with 'MyInt', whose underlying type is 'int'}}
	_[P int | Stringer]   int // expected-error {{cannot use 'Stringer' in a union, since it has methods}}
	_[P int | comparable] int // expected-error {{since it is or embeds 'comparable'}}
	_[P ~int | MyInt]     int // expected-error {{term 'MyInt' overlaps '~int'}}
)

type Wrong struct{}
type ByPointer struct{}

func (Wrong) String() int         { return 0 }  // expected-note {{method 'String' has type 'func() int', not 'func() string'}}
func (*ByPointer) String() string { return "" } // expected-note {{method 'String' has a pointer receiver}}

func exact[T int](T)            {}
func show[T Stringer](T)        {}
func same[T any](a, b T)        {}
func first[T any](s []T)        {}
func zero[T any]() (result T)   { return } // expected-note {{'T' is declared here}}
func apply[T any](T, func(T) T) {}
func identity[T any](x T) T     { return x }

func calls(i int, s string) {
	_ = same                // expected-error {{generic function 'same' is used without instantiation}}
	exact[MyInt](0)         // expected-error {{does not satisfy}} expected-note {{did you mean '~int'?}}
	show(i)                 // expected-error {{'int' does not satisfy 'Stringer'}} expected-note {{'int' has no method 'String'}}
	show[Wrong](Wrong{})    // expected-error {{does not satisfy}}
	show(ByPointer{})       // expected-error {{does not satisfy}}
	same(i, s)              // expected-error {{'T' is inferred as 'int', which does not match 's' of type 'string'}}
	same(1, "one")          // expected-error {{'T' is inferred as 'untyped int'}}
	first(i)                // expected-error {{'i' of type 'int' does not match '[]T'}}
	zero()                  // expected-error {{cannot infer 'T' for 'zero'}}
	(same)(i, i) // expected-error {{used without instantiation}}
	same(1, 2.5)
	apply(s, identity)
	var _ func(int) int = identity
}

// An intersection is taken again once the type arguments are known.
type Both[T any] interface {
	comparable
	[1]T
}

func _[P Both[int]](p P) bool { return p == p && p[0] == 1 }

func operations[T any, N ~int | ~string](t T, n N, s Stringer) {
	_ = t == t // expected-error {{'t' of type 'T' cannot be compared}}
	// expected-note@-1 {{the constraint of 'T' allows types that are not comparable}}
	_ = n + n
	_ = n - n // expected-error {{operator '-' is not defined on 'n' of type 'N'}}
	_ = s.(T)
}
