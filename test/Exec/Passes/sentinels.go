// Comparisons that math.MaxInt and its like can reach give Go's answers.
package main

import (
	"fmt"
	"math"
)

type score int

type node struct{ best score }

func search(depth int, alpha, beta int) int {
	if depth == 0 {
		return alpha%7 + beta%5
	}
	best := math.MinInt + 1
	for range 3 {
		best = max(best, -search(depth-1, -beta, -max(alpha, best)))
		if best >= beta {
			break
		}
	}
	return best
}

func main() {
	values := []int{math.MinInt, -1 << 53, 1 - 1<<53, -1, 0, 1 << 31, 1<<53 - 1, 1 << 53, math.MaxInt - 1, math.MaxInt}
	for _, a := range values {
		for _, b := range values {
			fmt.Println(a == b, a != b, a < b, a <= b, a > b, a >= b, min(a, b), max(a, b))
		}
	}
	unsigned := [...]uint{0, 1 << 53, math.MaxInt + 1, math.MaxUint}
	for _, a := range unsigned {
		for _, b := range unsigned {
			fmt.Println(a == b, a < b, a >= b, min(a, b, 1<<60), a == math.MaxUint)
		}
	}
	n := node{math.MaxInt}
	for i := range score(4) {
		if 2-i < n.best {
			n.best = 2 - i
		}
	}
	fmt.Println(n, search(4, -math.MaxInt, math.MaxInt))
}
