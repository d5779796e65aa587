package bytes

import "internal/bytealg"

// Equal reports whether a and b hold the same bytes. The original converts
// them to strings, which here would copy them.
func Equal(a, b []byte) bool { return bytealg.Equal(a, b) }
