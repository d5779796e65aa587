// slices.Sort gives Go's order for every kind of element, whoever does the work.
package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"time"
)

func check[E cmp.Ordered](element func(i int) E) {
	s := make([]E, 300)
	for i := range s {
		s[i] = element(i * 7919 % 211)
	}
	slices.Sort(s[10:290])
	fmt.Printf("%T %x\n", s, crc32.ChecksumIEEE(fmt.Append(nil, s)))
}

func main() {
	check(func(i int) int { return i - 100 })
	check(func(i int) int { return (i - 100) << (i % 60) })
	check(func(i int) uint { return uint(i) << 24 })
	check(func(i int) int8 { return int8(i) })
	check(func(i int) byte { return byte(i * 3) })
	check(func(i int) uint32 { return uint32(i) << 24 })
	check(func(i int) uint64 { return uint64(i) << 56 })
	check(func(i int) time.Duration { return time.Duration(i-100) * time.Hour })
	check(func(i int) float32 { return float32(i-100) / 3 })
	check(func(i int) float64 { return math.Copysign(float64(i%3), float64(i%2)-0.5) })
	check(func(i int) float64 { return math.Sqrt(float64(i - 5)) })
	check(func(i int) string { return string([]byte{byte(i * 5), byte(i)}[:i%3]) })
}
