// RUN: goscript compile %s --emit=js --output %t
// RUN: cat %t/@goscript/*/engine.gs.js %t/main.mjs | grep -v 'CHECK\|RUN' | FileCheck %s
// RUN: node %t/main.mjs 2>&1 | FileCheck %s --check-prefix=OUT --implicit-check-not={{.}}
// OUT: -9223372036854775806 3

package main

// CHECK: const {{.*}}$$addInt$[[#]] = $.addInt$[[#]]

// CHECK-LABEL: const total = (values) =>
// CHECK: $$addInt$[[#OWN:]](
func total(values []int) (sum int) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// CHECK-LABEL: const pair = (values) =>
// CHECK-NOT: $$addInt$[[#OWN]](
// CHECK: $$addInt$
func pair(values []int) int { return values[0] + values[1] }

// CHECK: $.tuneEngine()
func main() { println(total([]int{1<<63 - 1, 3}), pair([]int{1, 2})) }
