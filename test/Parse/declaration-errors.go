// RUN: goscript check --syntax-only -verify %s

package p

import 1 // expected-error {{expected an import path in double quotes, found integer literal}}

var a // expected-error {{expected a type or '=', found newline}}
var b := 1 // expected-error {{expected '=', found ':='}}
var type int // expected-error {{expected a name, found keyword 'type'}}

import "fmt" // expected-error {{imports must come before other declarations}}

x := 1 // expected-error {{statements belong inside a function}}

func brace()
{ // expected-error {{'{' must be on the same line as the signature}}
}

func () none()     {} // expected-error {{method has no receiver}}
func (a, b T) two() {} // expected-error {{more than one receiver}}

func _(a int, []int) {} // expected-error {{missing parameter name}}
func _(a int, b)     {} // expected-error {{missing parameter type}}
func _[P]()          {} // expected-error {{missing type constraint}}
func _[~int]()       {} // expected-error {{missing type parameter name}}
func _[]()           {} // expected-error {{type parameter list is empty}}

type _ func[P any]() // expected-error {{a function type or literal cannot have type parameters}}
type _ T[]           // expected-error {{expected a type argument}}

type _ interface {
	m[P any]() // expected-error {{an interface method cannot have type parameters}}
	a, b()     // expected-error {{expected newline or '}' in interface type}}
}

type _ struct {
	(T)       // expected-error {{an embedded type cannot be in parentheses}}
	a int 1   // expected-error {{expected a string as the field's tag}}
	b int,    // expected-error {{expected newline or '}' in struct type, found ','}}
	c [1,]int // expected-error {{expected ']', found ','}}
	d int
}
