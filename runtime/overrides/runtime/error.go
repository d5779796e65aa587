// Run-time errors, and the hooks through which a back end makes them.

//goscript:replace-package

// Package runtime gives access to the system that runs GoScript programs.
package runtime

import "internal/goscript"

// An Error is the value of a panic that the language raises.
type Error interface {
	error

	// RuntimeError only sets run-time errors apart from others.
	RuntimeError()
}

type errorString string

func (e errorString) Error() string { return "runtime error: " + string(e) }
func (e errorString) RuntimeError() {}

type plainError string

func (e plainError) Error() string { return string(e) }
func (e plainError) RuntimeError() {}

// A TypeAssertionError is the value of the panic for a failed type assertion.
type TypeAssertionError struct {
	text string
}

func (e *TypeAssertionError) Error() string { return e.text }
func (*TypeAssertionError) RuntimeError()   {}

// A PanicNilError is the value of the panic that panic(nil) raises.
type PanicNilError struct {
	_ [0]*PanicNilError
}

func (*PanicNilError) Error() string { return "panic called with nil argument" }
func (*PanicNilError) RuntimeError() {}

//goscript:hook
func newRuntimeError(text string) any { return errorString(text) }

//goscript:hook
func newPlainError(text string) any { return plainError(text) }

//goscript:hook
func newTypeAssertionError(text string) any { return &TypeAssertionError{text} }

//goscript:hook
func newPanicNilError() any {
	if goscript.AllowsNilPanic {
		return nil
	}
	return new(PanicNilError)
}

//goscript:hook
func describePanic(v any) any {
	switch v := v.(type) {
	case error:
		return v.Error()
	case interface{ String() string }:
		return v.String()
	}
	return v
}

// panicrangestate reports a function that called the body of a loop over it
// when it should not have, or that swallowed the body's panic.
func panicrangestate(state int) {
	const (
		done = iota
		_
		panicked
		exhausted
	)
	const continued = "range function continued iteration after "
	switch state {
	case done:
		panic(errorString(continued + "function for loop body returned false"))
	case panicked:
		panic(errorString(continued + "loop body panic"))
	case exhausted:
		panic(errorString(continued + "whole loop exit"))
	}
	panic(errorString("range function recovered a loop body panic and did not resume panicking"))
}

// panicwrap reports a call of a value's method through a nil pointer.
func panicwrap(pkg, typ, method string) {
	panic(plainError("value method " + pkg + "." + typ + "." + method + " called using nil *" + typ + " pointer"))
}
