//go:build go1.26

// Reversi plays games against itself, by alpha-beta search with a table of the best moves found.
package main

import (
	"fmt"
	"math"
	"slices"

	"bench/internal/work"
)

type Disc int8

const (
	White Disc = iota - 1
	Empty
	Black
)

func (d Disc) String() string { return [...]string{"white", "nobody", "black"}[d-White] }

const size = 8

type Square struct{ Row, Col int }

func (s Square) Step(d Square) Square { return Square{s.Row + d.Row, s.Col + d.Col} }

var directions = [...]Square{{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}

type Position struct {
	Board [size][size]Disc
	Turn  Disc
}

func (p *Position) At(s Square) Disc {
	if s.Row < 0 || s.Row >= size || s.Col < 0 || s.Col >= size {
		return Empty
	}
	return p.Board[s.Row][s.Col]
}

// captures counts the discs that a move at s turns in one direction.
func (p *Position) captures(s, direction Square) int {
	count := 0
	for s = s.Step(direction); p.At(s) == -p.Turn; s = s.Step(direction) {
		count++
	}
	if p.At(s) != p.Turn {
		return 0
	}
	return count
}

func (p *Position) Moves() (moves []Square) {
	for row := range size {
		for col := range size {
			s := Square{row, col}
			if p.At(s) != Empty {
				continue
			}
			for _, d := range directions {
				if p.captures(s, d) > 0 {
					moves = append(moves, s)
					break
				}
			}
		}
	}
	return moves
}

func (p Position) Pass() Position {
	p.Turn = -p.Turn
	return p
}

func (p Position) Play(move Square) Position {
	for _, d := range directions {
		s := move
		for range p.captures(move, d) {
			s = s.Step(d)
			p.Board[s.Row][s.Col] = p.Turn
		}
	}
	p.Board[move.Row][move.Col] = p.Turn
	return p.Pass()
}

// Lead is the number of black discs less the number of white ones.
func (p *Position) Lead() (lead int) {
	for _, row := range p.Board {
		for _, disc := range row {
			lead += int(disc)
		}
	}
	return lead
}

var cornerWeights = [size / 2][size / 2]int{{90, -20, 10, 5}, {-20, -40, -3, -2}, {10, -3, 2, 1}, {5, -2, 1, 0}}

func (p *Position) Evaluate() (score int) {
	for r, row := range p.Board {
		for c, disc := range row {
			score += int(disc*p.Turn) * cornerWeights[min(r, size-1-r)][min(c, size-1-c)]
		}
	}
	return score
}

type Engine struct {
	best  map[Position]Square
	Nodes int
}

func (e *Engine) search(p Position, depth, alpha, beta int) int {
	e.Nodes++
	if depth == 0 {
		return p.Evaluate()
	}
	moves := p.Moves()
	if len(moves) == 0 {
		passed := p.Pass()
		if len(passed.Moves()) == 0 {
			return 1000 * int(p.Turn) * p.Lead()
		}
		return -e.search(passed, depth-1, -beta, -alpha)
	}
	if hint, ok := e.best[p]; ok {
		i := slices.Index(moves, hint)
		moves[0], moves[i] = moves[i], moves[0]
	}
	for _, move := range moves {
		if score := -e.search(p.Play(move), depth-1, -beta, -alpha); score > alpha {
			alpha, e.best[p] = score, move
		}
		if alpha >= beta {
			break
		}
	}
	return alpha
}

func (e *Engine) Choose(p Position, depth int) Square {
	clear(e.best)
	for d := 1; d <= depth; d++ {
		e.search(p, d, -math.MaxInt32, math.MaxInt32)
	}
	return e.best[p]
}

func main() {
	engine := Engine{best: map[Position]Square{}}
	wins := map[Disc]int{}
	for range work.Scaled(32) {
		p := Position{Turn: Black}
		p.Board[3] = [size]Disc{3: White, 4: Black}
		p.Board[4] = [size]Disc{3: Black, 4: White}
		for ply, passes := 0, 0; passes < 2; ply++ {
			switch moves := p.Moves(); {
			case len(moves) == 0:
				p, passes = p.Pass(), passes+1
			case ply < 6:
				p, passes = p.Play(moves[work.Below(len(moves))]), 0
			default:
				p, passes = p.Play(engine.Choose(p, 3)), 0
			}
		}
		wins[Disc(max(-1, min(1, p.Lead())))]++
	}
	fmt.Println(engine.Nodes, wins)
}
