// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/compare-sentinels.gs.ts | grep -v CHECK | FileCheck %s

package main

import "math"

// CHECK-LABEL: function least
// CHECK: if ($.lessInt(v, best))
// CHECK: if (v > limit)
func least(values []int, limit int) int {
	best := math.MaxInt
	for _, v := range values {
		if v < best {
			best = v
		}
		if v > limit {
			break
		}
	}
	return best
}

func main() { println(least([]int{3, 1}, 2)) }
