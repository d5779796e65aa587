// fmt sorts pointer keys by address, which rises as small objects are allocated.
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
