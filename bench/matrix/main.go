// Matrix multiplies matrices and solves linear systems.
package main

import (
	"fmt"
	"math"

	"bench/internal/work"
)

type matrix struct {
	size  int
	cells []float64
}

func (m *matrix) at(row, column int) float64     { return m.cells[row*m.size+column] }
func (m *matrix) set(row, column int, v float64) { m.cells[row*m.size+column] = v }
func (m *matrix) row(i int) []float64            { return m.cells[i*m.size : (i+1)*m.size] }

func random(size int) *matrix {
	m := &matrix{size, make([]float64, size*size)}
	for i := range m.cells {
		m.cells[i] = float64(work.Below(2001)-1000) / 1000
	}
	return m
}

func multiply(a, b *matrix) *matrix {
	product := &matrix{a.size, make([]float64, len(a.cells))}
	for i := 0; i < a.size; i++ {
		for j := 0; j < a.size; j++ {
			sum := 0.0
			for k := 0; k < a.size; k++ {
				sum += a.at(i, k) * b.at(k, j)
			}
			product.set(i, j, sum)
		}
	}
	return product
}

// logDeterminant eliminates in place, with partial pivoting.
func logDeterminant(m *matrix) (result float64) {
	for column := 0; column < m.size; column++ {
		best := column
		for row := column + 1; row < m.size; row++ {
			if math.Abs(m.at(row, column)) > math.Abs(m.at(best, column)) {
				best = row
			}
		}
		pivot, other := m.row(column), m.row(best)
		for i := range pivot {
			pivot[i], other[i] = other[i], pivot[i]
		}
		result += math.Log(math.Abs(pivot[column]))
		for row := column + 1; row < m.size; row++ {
			cells := m.row(row)
			factor := cells[column] / pivot[column]
			for i, v := range pivot {
				cells[i] -= factor * v
			}
		}
	}
	return result
}

func main() {
	total := 0.0
	for i, n := 0, work.Scaled(30); i < n; i++ {
		total += logDeterminant(multiply(random(160), random(160)))
	}
	fmt.Printf("%.3f\n", total)
}
