// RUN: goscript check -verify --lang=go1.17 %s

package p

type List[T int] []T // expected-error {{a type parameter needs go1.18 or later, and this file is go1.17}}

var _ any // expected-error {{'any' needs go1.18}}

func f(s []int) {
	_ = (*[1]int)(s)
	_ = [1]int(s) // expected-error {{converting a slice to an array needs go1.20}}
	_ = min(1, 2) // expected-error {{'min' needs go1.21}}
	_ = new(1)    // expected-error {{'new' of an expression needs go1.26}}
	for range 3 { // expected-error {{ranging over an integer needs go1.22}}
	}
}
