package maps

import "internal/goscript"

// Clone returns a shallow copy of m, which is nil if m is.
func Clone[M ~map[K]V, K comparable, V any](m M) M {
	if m == nil {
		return nil
	}
	return goscript.CloneMap(m)
}
