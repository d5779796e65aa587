package slices

import (
	"cmp"
	"internal/goscript"
	"math/bits"
)

// Sort puts x in ascending order, with NaNs first.
func Sort[S ~[]E, E cmp.Ordered](x S) {
	const fewestForHost = 48
	if len(x) < fewestForHost || !goscript.SortByHost([]E(x)) {
		pdqsortOrdered(x, 0, len(x), bits.Len(uint(len(x))))
	}
}
