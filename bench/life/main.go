//go:build go1.26

// Life plays Conway's game on a wrapped grid, and on an unbounded set of cells.
package main

import (
	"fmt"

	"bench/internal/work"
)

type Grid struct {
	width, height int
	cells         [][]bool
}

func NewGrid(width, height int) *Grid {
	cells := make([][]bool, height)
	for y := range cells {
		cells[y] = make([]bool, width)
	}
	return &Grid{width, height, cells}
}

func (g *Grid) Alive(x, y int) bool {
	return g.cells[(y+g.height)%g.height][(x+g.width)%g.width]
}

type Point struct{ X, Y int }

func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

var around = []Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

func survives(alive bool, neighbours int) bool { return neighbours == 3 || alive && neighbours == 2 }

// Step writes the next generation into next, and returns its population.
func (g *Grid) Step(next *Grid) (population int) {
	for y, row := range g.cells {
		for x, alive := range row {
			neighbours := 0
			for _, d := range around {
				if g.Alive(x+d.X, y+d.Y) {
					neighbours++
				}
			}
			if next.cells[y][x] = survives(alive, neighbours); next.cells[y][x] {
				population++
			}
		}
	}
	return population
}

type Colony map[Point]struct{}

func (c Colony) Step() Colony {
	counts := map[Point]int{}
	for cell := range c {
		for _, d := range around {
			counts[cell.Add(d)]++
		}
	}
	next := Colony{}
	for cell, neighbours := range counts {
		if _, alive := c[cell]; survives(alive, neighbours) {
			next[cell] = struct{}{}
		}
	}
	return next
}

func main() {
	grid, next := NewGrid(160, 120), NewGrid(160, 120)
	for _, row := range grid.cells {
		for x := range row {
			row[x] = work.Below(3) == 0
		}
	}
	total := 0
	for range work.Scaled(150) {
		total += grid.Step(next)
		grid, next = next, grid
	}
	colony := Colony{{1, 0}: {}, {2, 0}: {}, {0, 1}: {}, {1, 1}: {}, {1, 2}: {}}
	for range work.Scaled(1000) {
		colony = colony.Step()
	}
	fmt.Println(total, len(colony))
}
