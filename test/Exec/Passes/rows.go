// Rows of tables that are looked up early, scratch buffers and short arrays.
package main

import (
	"fmt"
	"reflect"
	"sort"
)

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func sum(table [][]int, i, n int) (total int) {
	for j := range n {
		table[0][0]++
		if i != 7 {
			total += table[i][j] + table[i-1][j]
		}
	}
	return total
}

type grid struct {
	width int
	cells [][]byte
}

func (g *grid) count(y int) (n int) {
	for x := 0; x < g.width; x++ {
		n += int(g.cells[y][x])
	}
	return n
}

func swapping(table [][]int, swap func()) (total int) {
	for j := range 2 {
		total = total*10 + table[0][j]
		table[0], table[1] = table[1], table[0]
	}
	for j := range 2 {
		total = total*10 + table[0][j]
		swap()
	}
	return total
}

func buffers(n int) string {
	var all [][]byte
	for i := range 3 {
		var buffer [4]byte
		buffer[i] = 'a'
		all = append(all, append(buffer[:2], 'z'), buffer[n:])
	}
	return fmt.Sprintf("%q %d", all, cap(all[0]))
}

type vector [3]float64

func (v vector) scaled(by float64) vector {
	for i := range v {
		v[i] *= by
	}
	return v
}

func main() {
	table := [][]int{{1, 2}, {3, 4}}
	for _, c := range [][2]int{{1, 2}, {7, 2}, {9, 0}, {9, 1}, {0, 1}, {1, 3}, {1 << 62, 1}} {
		try(func() { fmt.Print(sum(table, c[0], c[1]), " ") })
	}
	fmt.Println(swapping(table, func() { table[0] = []int{8, 9} }), table)
	for _, g := range []*grid{{2, [][]byte{{1, 2}}}, {0, nil}, {1, nil}, nil} {
		try(func() { fmt.Print(g.count(0), " ") })
	}
	try(func() { fmt.Print(buffers(1)) })
	try(func() { fmt.Print(buffers(5)) })

	v := vector{3, 1, 2}
	w := v.scaled(0.5)
	seen := map[vector]bool{w: true}
	view := reflect.ValueOf(&v).Elem().Slice(0, 3).Interface().([]float64)
	sort.Float64s(view)
	copy(view[1:], view)
	fmt.Println(v, w, seen[vector{1.5, 0.5, 1}], append(view, make([]float64, 30)...)[:4], v == vector(view))
}
