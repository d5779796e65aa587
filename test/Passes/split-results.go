// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/split-results.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK-LABEL: function hot
// CHECK: hot$second = n > 2
// CHECK-NEXT: return n
func hot(n int) (int, bool) {
	if n == 0 {
		return 1, false
	}
	return n, n > 2
}

// CHECK-LABEL: function cold
// CHECK: return [n, n > 2]
func cold(n int) (int, bool) { return n, n > 2 }

// CHECK-LABEL: function main
// CHECK: $.println(hot(i), hot$second)
func main() {
	for i := range 4 {
		println(hot(i))
	}
	println(cold(1))
}
