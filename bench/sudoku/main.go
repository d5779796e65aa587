//go:build go1.26

// Sudoku makes puzzles that have one solution, which it checks as an exact cover with dancing links.
package main

import (
	"fmt"
	"strings"

	"bench/internal/work"
)

type node struct {
	left, right, up, down *node
	column                *column
	row                   int
}

type column struct {
	node
	size int
}

// cover unlinks a column and its rows. They keep their own links, so uncover can put them back.
func (c *column) cover() {
	c.left.right, c.right.left = c.right, c.left
	for row := c.down; row != &c.node; row = row.down {
		for n := row.right; n != row; n = n.right {
			n.up.down, n.down.up = n.down, n.up
			n.column.size--
		}
	}
}

func (c *column) uncover() {
	for row := c.up; row != &c.node; row = row.up {
		for n := row.left; n != row; n = n.left {
			n.up.down, n.down.up = n, n
			n.column.size++
		}
	}
	c.left.right, c.right.left = &c.node, &c.node
}

type Matrix struct {
	root    node
	columns []*column
	chosen  []int
}

func NewMatrix(width int) *Matrix {
	m := &Matrix{}
	m.root.left, m.root.right = &m.root, &m.root
	for range width {
		c := &column{}
		c.node = node{left: m.root.left, right: &m.root, up: &c.node, down: &c.node, column: c}
		c.left.right, m.root.left = &c.node, &c.node
		m.columns = append(m.columns, c)
	}
	return m
}

func (m *Matrix) AddRow(id int, columns ...int) {
	var first *node
	for _, i := range columns {
		c := m.columns[i]
		n := &node{up: c.up, down: &c.node, column: c, row: id}
		n.up.down, c.up = n, n
		c.size++
		if first == nil {
			first, n.left = n, n
		}
		n.left, n.right = first.left, first
		n.left.right, first.left = n, n
	}
}

// Search reports each exact cover until found returns false.
func (m *Matrix) Search(found func(rows []int) bool) bool {
	if m.root.right == &m.root {
		return found(m.chosen)
	}
	best := m.root.right.column
	for n := best.right; n != &m.root && best.size > 1; n = n.right {
		if n.column.size < best.size {
			best = n.column
		}
	}
	best.cover()
	more := true
	for row := best.down; more && row != &best.node; row = row.down {
		m.chosen = append(m.chosen, row.row)
		for n := row.right; n != row; n = n.right {
			n.column.cover()
		}
		more = m.Search(found)
		for n := row.left; n != row; n = n.left {
			n.column.uncover()
		}
		m.chosen = m.chosen[:len(m.chosen)-1]
	}
	best.uncover()
	return more
}

// A Grid holds zero in its empty cells.
type Grid [9][9]uint8

func (g Grid) String() string {
	var b strings.Builder
	for _, row := range g {
		for _, digit := range row {
			b.WriteByte(".123456789"[digit])
		}
	}
	return b.String()
}

func (g Grid) Solutions(limit int) []Grid {
	m := NewMatrix(4 * 81)
	for r, row := range g {
		for c, given := range row {
			cell, box := r*9+c, r/3*3+c/3
			for d := range 9 {
				if given == 0 || int(given) == d+1 {
					m.AddRow(cell*9+d, cell, 81+r*9+d, 2*81+c*9+d, 3*81+box*9+d)
				}
			}
		}
	}
	var solutions []Grid
	m.Search(func(rows []int) bool {
		var solved Grid
		for _, id := range rows {
			solved[id/81][id/9%9] = uint8(id%9 + 1)
		}
		solutions = append(solutions, solved)
		return len(solutions) < limit
	})
	return solutions
}

func permutation(n int) []int {
	p := make([]int, n)
	for i := range p {
		j := work.Below(i + 1)
		p[i] = p[j]
		p[j] = i
	}
	return p
}

func generate() (puzzle Grid, clues int) {
	// The boxes on the diagonal share no row or column, so any digits will do.
	for box := range 3 {
		for i, d := range permutation(9) {
			puzzle[box*3+i/3][box*3+i%3] = uint8(d + 1)
		}
	}
	puzzle, clues = puzzle.Solutions(1)[0], 81
	for _, cell := range permutation(81) {
		trial := puzzle
		trial[cell/9][cell%9] = 0
		if len(trial.Solutions(2)) == 1 {
			puzzle = trial
			clues--
		}
	}
	return puzzle, clues
}

func main() {
	var sparsest Grid
	fewest := 81
	histogram := map[int]int{}
	for range work.Scaled(15) {
		puzzle, clues := generate()
		histogram[clues]++
		if clues < fewest {
			sparsest, fewest = puzzle, clues
		}
	}
	fmt.Println(histogram)
	fmt.Println(sparsest)
	fmt.Println(sparsest.Solutions(1)[0])
}
