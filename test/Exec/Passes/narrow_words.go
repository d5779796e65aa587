// Products of type int that a mask, a conversion or a remainder narrows again.
package main

import (
	"fmt"
	"math"
)

var edges = []int{
	0, 1, -1, 7, -7, 65535, 65536, 1000000006, 1000000007, 1<<31 - 1, 1 << 31, -1 << 31, 3037000499,
	1<<32 - 1, 1 << 32, 1<<35 - 1, 1 << 35, 1<<51 - 1, 1<<53 - 1, 1 << 53, 1 - 1<<53, math.MaxInt, math.MinInt,
}

func main() {
	var sums [7]uint32
	add := func(i, v int) { sums[i] = sums[i]*31 + uint32(v) + uint32(v>>32) }
	for _, a := range edges {
		for _, b := range edges {
			add(0, (a*1103515245+12345)&0x7fffffff)
			add(1, (a*b-b<<5^-a)&0xffffffff)
			add(2, int(uint8(a*b+1))+int(int16(a<<9&^b))+int(uint32(uint(a)*2654435761)))
			for _, m := range edges[1:] {
				add(3, a*b%m)
				add(4, (a+b)%m)
				add(5, (a*b+m)%1000000007)
				add(6, (a*b+a)%m)
			}
		}
	}
	fmt.Println(sums)
	defer func() { fmt.Println(recover()) }()
	fmt.Println(edges[9] * edges[9] % edges[0])
}
