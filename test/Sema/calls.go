// RUN: goscript check -verify %s

package p

import "unsafe"

func one(int)              {} // expected-note 2 {{'one' is declared here}}
func many(string, ...int)  {} // expected-note {{'many' is declared here}}
func pair() (string, int) { return "", 0 }

func calls(i int, s []int, m map[string]int, in <-chan int) {
	i()        // expected-error {{cannot call 'i' of type 'int', which is not a function}}
	one()      // expected-error {{not enough arguments in call to 'one': have 0, want 1}}
	one(1, 2)  // expected-error {{too many arguments in call to 'one': have 2, want 1}}
	many()     // expected-error {{have 0, want at least 1}}
	one(s...)  // expected-error {{cannot use '...' with 'one'}}
	one("1")   // expected-error {{cannot use '"1"' of type 'untyped string' as 'int' in an argument}}
	_ = int()  // expected-error {{a conversion to 'int' takes exactly one value}}
	many(pair())
	many("", s...)

	_ = len(i)            // expected-error {{'len' needs a value with a length, not 'i' of type 'int'}}
	_ = cap(m)            // expected-error {{'cap' needs a value with a capacity}}
	_ = append(nil, 1)    // expected-error {{'append' needs a slice, not 'nil'}}
	_ = min(i, 1.5)       // expected-error {{would be truncated}}
	_ = make(int)         // expected-error {{cannot make 'int'}}
	_ = make([]int)       // expected-error {{making '[]int' takes a length and at most a capacity}}
	_ = make([]int, 2, 1) // expected-error {{length 2 is larger than capacity 1}}
	_ = new(nil)          // expected-error {{'nil' has no type in an argument}}
	_ = unsafe.Offsetof(i) // expected-error {{needs a field selector}}
	copy(s, "text")       // expected-error {{needs a source with the same element type}}
	close(in)             // expected-error {{needs a channel that can send}}
	_ = append([]byte{}, "text"...)
	var _ *float64 = new(1.5)
}
