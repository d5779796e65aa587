// What go.mod and //go:debug say. The compiler replaces these.

package goscript

// DefaultGODEBUG lists "name=value," for each setting that differs from the
// library's own default.
const DefaultGODEBUG = ""

// AllowsNilPanic reports whether recover returns nil after panic(nil).
const AllowsNilPanic = false

// BuildInfo names the main package and module, or is empty in a library.
const BuildInfo = ""
