// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/bit-sets.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK-LABEL: function mark
// CHECK: if (!{{.*}}hasBit(s,
// CHECK-NEXT: setBit(s,
// CHECK: lowestBit(n)
func mark(s []uint64, limit int) (sum uint) {
	for n := range uint(limit) {
		if s[n/64]&(1<<(n%64)) == 0 {
			s[n/64] |= 1 << (n % 64)
		}
		sum += n & -n
	}
	return sum
}

type Board uint64

// CHECK-LABEL: function Board_spread(bHi: number, bLo: number): number
func (b Board) spread() Board { return b<<9 | b>>7 ^ b<<8 }

func main() {
	b := Board(1)
	for range 9 {
		b = b.spread()
	}
	println(mark(make([]uint64, 2), int(b)))
}
