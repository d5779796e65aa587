// RUN: goscript check -verify %s

package p

import (
	_ "embed"
	_ "unsafe"
)

// expected-error@+1 {{misplaced directive '//go:noinline'}}
//go:noinline
var x int

// expected-error@+1 {{'//go:nowritebarrier' is allowed only in Go's runtime}}
//go:nowritebarrier
//go:noescape
func f() { // expected-error {{'//go:noescape' needs a function with no body}}
	// expected-error@+1 {{misplaced directive '//go:embed'}}
	//go:embed directives.go
	var _ string
}

// expected-error@+1 {{needs the name of a function or variable in this package}}
//go:linkname absent other.name

//go:linkname now runtime.nanotime
func now() int64

//go:embed directives.go
var text int // expected-error {{needs a string, a byte slice or an 'embed.FS', not 'int'}}
