// FIPS 140 mode is always off, so nothing is enforced.

//goscript:replace-file enforcement.go

package fips140

func Enforced() bool              { return false }
func WithoutEnforcement(f func()) { f() }
