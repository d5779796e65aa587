package slices

import "internal/goscript"

// overlaps compares positions in an array, where the original compares addresses.
func overlaps[E any](a, b []E) bool { return goscript.Overlap(a, b) }
