// fmt sorts pointer keys by address. In Go that rises as objects are allocated
// until a collection frees a block, and made-up addresses follow suit.
//
// RUN: goscript run %s | FileCheck %s
// RUN: go run %s | FileCheck %s
// CHECK: map[cell:0 cell:1 cell:2]

package main

import "fmt"

type cell struct{ padding [37]int }

func (*cell) String() string { return "cell" }

func main() {
	cells := map[*cell]int{}
	for i := range 3 {
		cells[new(cell)] = i
	}
	fmt.Println(cells)
}
