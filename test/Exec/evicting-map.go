// A map with many deletions moves its entries, also in the middle of a loop.
package main

import (
	"fmt"
	"maps"
)

func main() {
	m := map[int]string{}
	for i := range 100 {
		m[i] = "old"
	}
	churn := func() {
		for i := 1000; i < 3000; i++ {
			m[i] = "passing"
			delete(m, i)
		}
	}
	seen, stale, first := 0, 0, -1
	for key, value := range m {
		if seen++; seen > 1 {
			if value != "new" || key%2 != first%2 {
				stale++
			}
			continue
		}
		first = key
		churn()
		for i := range 100 {
			if m[i] = "new"; i%2 != first%2 {
				delete(m, i)
			}
		}
	}
	fmt.Println(seen, stale, len(m), maps.Equal(m, maps.Clone(m)))

	seen = 0
	for range m {
		seen++
		churn()
		clear(m)
	}
	fmt.Println(seen, len(m))
}
