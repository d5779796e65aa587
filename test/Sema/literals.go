// RUN: goscript check -verify %s

package p

import "strings"

type Point struct{ X, Y int }

var i int

var (
	_ = struct{ p Point }{{1, 2}} // expected-error {{this composite literal needs a type}}
	_ = int{}                     // expected-error {{a composite literal cannot have type 'int'}}
	_ = Point{X: 1, 2}            // expected-error {{cannot mix named and unnamed values}}
	_ = Point{1}                  // expected-error {{too few values for 'Point', which has 2 fields}}
	_ = Point{1, 2, 3}            // expected-error {{too many values}}
	_ = strings.Reader{"", 0, 0}  // expected-error 3 {{cannot set the unexported field}}
	_ = Point{1: 2}               // expected-error {{'1' is not a field name}}
	_ = Point{x: 2}               // expected-error {{type 'Point' has no field 'x'}} expected-note {{did you mean 'X'?}}
	_ = Point{X: 1, X: 2}         // expected-error {{duplicate field X}} expected-note {{the first one is here}}
	_ = map[int]int{1}            // expected-error {{needs a key}}
	_ = map[float64]int{1: 1, 1.0: 2} // expected-error {{duplicate key 1}} expected-note {{first}}
	_ = []int{i: 1}               // expected-error {{index 'i' in a composite literal is not constant}}
	_ = []int{1, 0: 2}            // expected-error {{duplicate index 0}} expected-note {{first}}
	_ = [1]int{1, 2}              // expected-error {{index 1 is out of range}}

	_        = map[any]int{1: 1, 1.0: 2}
	_        = map[Point][]*Point{{1, 2}: {{3, 4}, nil}}
	_ [6]int = [...]int{4: 1, 2}
)
