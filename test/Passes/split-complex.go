// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/split-complex.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK-LABEL: function escape
// CHECK-NOT: new
// CHECK: zIm = zRe * zIm + zIm * zRe +
func escape(c complex128) (n int) {
	for z := c; real(z) < 2 && n < 50; n++ {
		z = z*z + c
	}
	return n
}

// CHECK-LABEL: function negate
// CHECK-NOT: new
// CHECK: storeParts(s.array,
func negate(s []complex128) {
	for i := range s {
		s[i] = -s[i]
	}
}

// Arithmetic outside a loop reads as it was written.
// CHECK-LABEL: function square
// CHECK-NEXT: mulComplex(z, z)
func square(z complex128) complex128 { return z * z }

func main() {
	s := []complex128{square(1i)}
	negate(s)
	println(escape(s[0]))
}
