// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/widen-hashes.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK-LABEL: function hash
// CHECK: hLo
func hash(s string) int {
	h := 0
	for i := range len(s) {
		h = h*31 + int(s[i])
	}
	return h
}

// CHECK-LABEL: function parse
// CHECK: $.mulInt(n, 10)
func parse(s string) int {
	n := 0
	for i := range len(s) {
		n = n*10 + int(s[i])
	}
	return n
}

func main() { println(hash("a"), parse("1")) }
