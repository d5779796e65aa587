//goscript:replace-file dit.go

package subtle

// WithDataIndependentTiming calls f. The host has no such processor mode.
func WithDataIndependentTiming(f func()) { f() }
