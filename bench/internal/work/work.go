// Package work sizes a benchmark and feeds it repeatable numbers.
package work

import (
	"fmt"
	"os"
	"strconv"
)

// Scaled applies the optional percentage argument to n.
func Scaled(n int) int {
	if len(os.Args) < 2 {
		return n
	}
	percent, err := strconv.Atoi(os.Args[1])
	if err != nil || percent < 1 {
		fmt.Fprintln(os.Stderr, "scale must be a positive percentage")
		os.Exit(2)
	}
	return (n*percent + 99) / 100
}

var state uint32 = 2463534242

// Below returns a number from 0 to n-1.
func Below(n int) int {
	state ^= state << 13
	state ^= state >> 17
	state ^= state << 5
	return int(state>>1) % n
}
