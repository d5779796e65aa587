//go:build goscript.test

package testing

// Go's linker sets this in a test program.
var testBinary = "1"
