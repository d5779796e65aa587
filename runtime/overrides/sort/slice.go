// These only swap and count, so unlike reflectlite.ValueOf they leave the
// compiler free to choose how the elements are stored.

package sort

import (
	"internal/reflectlite"
	"math/bits"
)

func Slice(x any, less func(i, j int) bool) {
	data, n := lessSwap{less, reflectlite.Swapper(x)}, reflectlite.SliceLen(x)
	pdqsort_func(data, 0, n, bits.Len(uint(n)))
}

func SliceStable(x any, less func(i, j int) bool) {
	stable_func(lessSwap{less, reflectlite.Swapper(x)}, reflectlite.SliceLen(x))
}
