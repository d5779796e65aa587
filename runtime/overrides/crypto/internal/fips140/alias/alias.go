package alias

import "internal/goscript"

// AnyOverlap compares positions in an array, where the original compares addresses.
func AnyOverlap(x, y []byte) bool { return goscript.Overlap(x, y) }
