// Copying a long run within a slice changes only the elements that it should.
package main

import (
	"fmt"
	"strconv"
)

func shifts[T comparable](value func(int) T) {
	const length, count = 2000, 1500
	wrong, tried := 0, 0
	for _, start := range []int{0, 1, 30, length - count} {
		for at := max(start-26, 0); at <= min(start+26, length-count); at++ {
			s := make([]T, length)
			for i := range s {
				s[i] = value(i)
			}
			copy(s[at:], s[start:start+count])
			for i, v := range s {
				if i >= at && i < at+count {
					i += start - at
				}
				if v != value(i) {
					wrong++
				}
			}
			tried++
		}
	}
	fmt.Println(tried, wrong)
}

func main() {
	shifts(func(i int) int { return i })
	shifts(strconv.Itoa)
}
