// RUN: goscript check --syntax-only -verify %s

// Each mistake gives one error, and the next line is read normally.

package p

func expressions() {
	_ = a[1::3]     // expected-error {{needs the second one}}
	_ = a[1:2:]     // expected-error {{needs the third one}}
	_ = (T){}       // expected-error {{the type of a composite literal cannot be in parentheses}}
	_ = <-<-chan T  // expected-error {{expected 'chan' after '<-'}}
	_ = (1 + 2      // expected-error {{expected ')', found newline}}
	f(1 2, g(3), 4) // expected-error {{expected ',' or ')' in argument list, found integer literal}}
	f(1, 2          // expected-error {{missing ',' before newline in argument list}}
	_ = []int{
		1,
		2 // expected-error {{missing ',' before newline in composite literal}}
		3,
		4 + , // expected-error {{expected an expression, found ','}}
	}
	a, b += 1 // expected-error {{expected ':=' or '=' after the list}}
	a b       // expected-error {{expected the end of the statement, found name 'b'}}
}

func statements() {
	go f        // expected-error {{expression after 'go' must be a function call}}
	defer (f()) // expected-error {{call after 'defer' cannot be in parentheses}}
	case 1: f() // expected-error {{expected a statement, found keyword 'case'}}
	func inner() { // expected-error {{use 'inner := func'}}
	}
}

func headers() {
	if {} // expected-error {{missing condition}}
	if a = 1 { // expected-error {{did you mean '=='?}}
	}
	if var a = 1; a > 0 { // expected-error {{'var' is not allowed in the header of 'if'}}
	}
	if a // expected-error {{'{' must be on the same line as the 'if' condition}}
	{
	}
	else { // expected-error {{'else' must follow the '}' of an 'if' on the same line}}
	}
	for ; ; a := 1 {} // expected-error {{the post statement of a 'for' loop cannot declare}}
	for a, b, c := range x {} // expected-error {{at most two iteration variables}}
	for a
	{ // expected-error {{same line as the 'for' clause}}
	}
	switch a.b := x.(type) {} // expected-error {{the variable of a type switch must be a name}}
	switch {
	f() // expected-error {{expected 'case' or 'default'}}
	case a:
	L: // expected-error {{missing statement after label}}
	default:
	}
}

func unclosed() { // expected-note {{to match this '{'}}
	if a {
		f()
}

func next() { // expected-error {{expected '}', found keyword 'func'}}
	_ = ] // expected-error {{expected an expression, found ']'}}
}
