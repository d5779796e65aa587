// Queens counts placements by backtracking on bit sets, and sieves primes into another.
package main

import (
	"fmt"
	"math/bits"

	"bench/internal/work"
)

func placements(all, columns, left, right uint) int {
	if columns == all {
		return 1
	}
	count := 0
	for free := all &^ (columns | left | right); free != 0; free &= free - 1 {
		bit := free & -free
		count += placements(all, columns|bit, (left|bit)<<1, (right|bit)>>1)
	}
	return count
}

type bitSet []uint64

func (s bitSet) add(n int)      { s[n/64] |= 1 << (n % 64) }
func (s bitSet) has(n int) bool { return s[n/64]&(1<<(n%64)) != 0 }

func primesBelow(limit int) int {
	composite := make(bitSet, limit/64)
	for n := 2; n*n < limit; n++ {
		if !composite.has(n) {
			for multiple := n * n; multiple < limit; multiple += n {
				composite.add(multiple)
			}
		}
	}
	count := limit - 2
	for _, word := range composite {
		count -= bits.OnesCount64(word)
	}
	return count
}

func main() {
	solutions, primes := 0, 0
	for round, rounds := 0, work.Scaled(16); round < rounds; round++ {
		solutions += placements(1<<12-1, 0, 0, 0)
		primes += primesBelow(64 * (30000 + round))
	}
	fmt.Println(solutions, primes)
}
