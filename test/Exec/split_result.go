// A result that is held in halves keeps its type where a caller needs it whole.
package main

import "fmt"

func mix(x uint64) uint64 {
	for i := 0; i < 8; i++ {
		x ^= x << 13
		x ^= x >> 7
		x ^= x << 17
	}
	return x | 1<<63
}

func main() {
	var sum uint64
	for i := uint64(1); i < 100; i++ {
		sum += mix(i) ^ mix(sum)
	}
	words := []uint{uint(mix(1))}
	fmt.Println(sum, mix(2), words, float64(mix(3)), []uint64{mix(4)})
}
