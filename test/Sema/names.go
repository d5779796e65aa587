// RUN: goscript check -verify %s

package p

import (
	"os" // expected-error {{"os" is imported and not used}}
	"strings"
	// expected-error@+2 {{"sort" is imported and not used}}
	// expected-note@+1 {{'sort' is declared here}}
	"sort"
	. "unicode/utf8"
)

var sort int // expected-error {{'sort' is already declared by an import}}
var init int // expected-error {{'init' can only be declared as a function}}

var twice int // expected-note {{the other declaration is here}}
func twice()  {} // expected-error {{'twice' is redeclared in this block}}

type Point struct{ Width, height int }

func (*Point) Scale() {}

type Left struct{ x int }
type Right struct{ x int }
type Both struct {
	Left
	Right
}

func names(counter int, b Both, e *error, r *strings.Reader) {
	_ = RuneError
	_ = zzz            // expected-error {{undefined name 'zzz'}}
	_ = countr         // expected-error {{undefined name 'countr'; did you mean 'counter'?}}
	_ = _              // expected-error {{cannot use '_' as a value or a type}}
	_ = strings        // expected-error {{package 'strings' is used without a selector}}
	_ = iota           // expected-error {{'iota' is used outside a constant declaration}}
	_ = strings.Feilds // expected-error {{package 'strings' has no member 'Feilds'}}
	// expected-note@-1 {{did you mean 'Fields'?}}
	_ = strings.explode // expected-error {{package 'strings' does not export 'explode'}}
	_ = Point{}.width   // expected-error {{type 'Point' has no field or method 'width'}}
	// expected-note@-1 {{did you mean 'Width'?}}
	_ = r.s // expected-error {{has no field or method 's'}}
	// expected-note@-1 {{package 'strings' does not export 's'}}
	_ = e.Error // expected-error {{has no field or method 'Error'}}
	// expected-note@-1 {{'*error' is a pointer to an interface, and has no methods}}
	_ = b.x         // expected-error {{selector 'x' is ambiguous in 'Both'}}
	_ = Point.Width // expected-error {{'Width' is a field of 'Point', not a method}}
	_ = Point.Scale // expected-error {{'Point' is not a pointer type}}
	Point{}.Scale() // expected-error {{method 'Scale' has a pointer receiver, and 'Point{}' is not addressable}}

	unused := 1 // expected-error {{'unused' is declared and not used}}
	unused = 2
}

// One mistake gives one error, however its result is used.
func noFollowOn(n int) Point {
	m := n
	x := missing(m) // expected-error {{undefined name 'missing'}}
	y := x.field[3] + 1
	for range y {
	}
	var list []absent // expected-error {{undefined name 'absent'}}
	n = list
	return y
}
