// RUN: goscript check -verify %s

package p

func assignments(s string, m map[int]struct{ x int }, a any, i int) {
	i = a // expected-error {{cannot use 'a' of type 'any' as 'int' in an assignment}}
	// expected-note@-1 {{this needs a type assertion}}
	_ = nil      // expected-error {{'nil' has no type in an assignment}}
	s[0] = 1     // expected-error {{cannot assign to 's[0]'}}
	m[0].x++     // expected-error {{a field of a struct in a map}}
	i, s = 1     // expected-error {{assignment mismatch: 2 variables but 1 value}}
	m[0] := 1    // expected-error {{'m[0]' on the left of ':=' is not a name}}
	j, j := 1, 2 // expected-error {{'j' is repeated on the left of ':='}}
	i := j       // expected-error {{no new variables on the left of ':='}}
}

func values(i int, s []int) {
	i + 1              // expected-error {{'i + 1' of type 'int' is not used}}
	append(s, 1)       // expected-error {{is not used}}
	defer append(s, 1) // expected-error {{'defer' would discard the result of 'append(s, 1)'}}
	if i {             // expected-error {{condition 'i' of type 'int' is not a boolean}}
	}
	defer recover()
}

func returns(b bool) (n int) {
	if b {
		return 1, 2 // expected-error {{too many return values: have 2, want 1}}
	}
	if n := 1; n > 0 { // expected-note {{'n' is declared here}}
		return // expected-error {{result 'n' is hidden at this return}}
	}
	for {
		if b {
			break
		}
	}
} // expected-error {{missing return}}

func terminates(i int) int {
	switch i {
	case 0:
		fallthrough
	case 1:
		for {
			select {
			default:
				break
			}
		}
	default:
		panic(i)
	}
}

func ranges(f float64, c chan int, seq func(func(int) bool)) {
	for range f { // expected-error {{cannot range over 'f' of type 'float64'}}
	}
	for range ranges { // expected-error {{an iterator has the form}}
	}
	for _, _ = range c { // expected-error {{gives only one value}}
	}
	for f = range 10 { // expected-error {{cannot count with a variable of type 'float64'}}
	}
	for x := range seq {
		c <- x
	}
}

func switches(i int, a any, c chan int) {
	switch i {
	case 1, 2: // expected-note {{the first one is here}}
	case 1 + 1: // expected-error {{duplicate case 2}}
	default: // expected-note {{the first one is here}}
	default: // expected-error {{duplicate 'default'}}
		fallthrough // expected-error {{'fallthrough' cannot end the last case}}
	}
	switch v := a.(type) { // expected-error {{'v' is declared and not used}}
	case byte: // expected-note {{the first one is here}}
		fallthrough // expected-error {{is not allowed in a type switch}}
	case uint8: // expected-error {{duplicate case uint8}}
	}
	select {
	case i = 1: // expected-error {{a case of 'select' must send or receive}}
	case i = <-c:
		continue // expected-error {{'continue' is not in a loop}}
	}
	break // expected-error {{'break' is not in a loop, switch or select}}
}

func labels() {
	goto nowhere // expected-error {{undefined label 'nowhere'}}
	goto inside  // expected-error {{'goto inside' jumps into a block}}
	goto after   // expected-error {{'goto after' jumps over the declaration of 'x'}}
	{
	inside: // expected-note {{'inside' is declared here}}
	}
	x := 1 // expected-note {{'x' is declared here}}
after: // expected-note {{'after' is declared here}}
	switch x {
	default:
		continue after // expected-error {{'after' does not label an enclosing loop}}
	}
idle: // expected-error {{label 'idle' is declared and not used}}
}
