// RUN: goscript compile %s --output %t --verify-each
// RUN: cat %t/@goscript/*/hoist-rows.gs.ts | grep -v CHECK | FileCheck %s

package main

// CHECK-LABEL: function fixed
// CHECK: row{{.*}} = $.row(table, i)
// CHECK: row.array[$.index(row, j)] = j
func fixed(table [][]int, i, n int) {
	for j := 0; j < n; j++ {
		table[i][j] = j
	}
}

// CHECK-LABEL: function replaced
// CHECK-NOT: $.row
func replaced(table [][]int, i, n int) {
	for j := 0; j < n; j++ {
		table[i][j] = j
		table[0] = nil
	}
}

func main() {
	fixed(nil, 0, 0)
	replaced(nil, 0, 0)
}
