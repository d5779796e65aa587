//go:build go1.26

// Sat decides random formulas by learning clauses from conflicts, with two watched literals a clause.
package main

import (
	"fmt"
	"log"
	"slices"

	"bench/internal/work"
)

// A Lit is twice its variable, plus one if it is negated.
type Lit int32

func (l Lit) Var() int { return int(l >> 1) }
func (l Lit) Not() Lit { return l ^ 1 }

type Truth int8

const (
	Unknown Truth = iota
	True
	False
)

type Clause struct{ lits []Lit }

type variable struct {
	level    int
	reason   *Clause
	activity float64
	phase    Lit
}

type Solver struct {
	vars      []variable
	values    []Truth
	watches   [][]*Clause
	trail     []Lit
	decisions []int
	head      int
	bump      float64
	Conflicts int
}

func NewSolver(n int) *Solver {
	return &Solver{vars: make([]variable, n), values: make([]Truth, 2*n), watches: make([][]*Clause, 2*n), bump: 1}
}

// Add takes a clause of at least two literals.
func (s *Solver) Add(lits ...Lit) *Clause {
	c := &Clause{slices.Clone(lits)}
	for _, l := range lits[:2] {
		s.watches[l] = append(s.watches[l], c)
	}
	return c
}

func (s *Solver) Holds(l Lit) bool { return s.values[l] == True }

func (s *Solver) assign(l Lit, reason *Clause) {
	s.values[l], s.values[l.Not()] = True, False
	v := &s.vars[l.Var()]
	v.level, v.reason, v.phase = len(s.decisions), reason, l&1
	s.trail = append(s.trail, l)
}

// propagate returns a clause that has become false, or nil.
func (s *Solver) propagate() *Clause {
	for ; s.head < len(s.trail); s.head++ {
		falsified := s.trail[s.head].Not()
		watching := s.watches[falsified]
		kept := watching[:0]
	clauses:
		for i, c := range watching {
			if c.lits[0] == falsified {
				c.lits[0], c.lits[1] = c.lits[1], c.lits[0]
			}
			if s.Holds(c.lits[0]) {
				kept = append(kept, c)
				continue
			}
			for k := 2; k < len(c.lits); k++ {
				if l := c.lits[k]; s.values[l] != False {
					c.lits[1], c.lits[k] = l, falsified
					s.watches[l] = append(s.watches[l], c)
					continue clauses
				}
			}
			if s.values[c.lits[0]] == False {
				s.watches[falsified] = append(kept, watching[i:]...)
				return c
			}
			kept = append(kept, c)
			s.assign(c.lits[0], c)
		}
		s.watches[falsified] = kept
	}
	return nil
}

// analyze returns a clause whose first literal follows from the others at the returned level.
func (s *Solver) analyze(conflict *Clause) (learnt []Lit, level int) {
	seen := make([]bool, len(s.vars))
	learnt = []Lit{0}
	for open, i := 0, len(s.trail); ; {
		for _, l := range conflict.lits {
			v := &s.vars[l.Var()]
			if seen[l.Var()] || v.level == 0 {
				continue
			}
			seen[l.Var()] = true
			v.activity += s.bump
			if v.level == len(s.decisions) {
				open++
				continue
			}
			learnt = append(learnt, l)
			if v.level > level {
				level = v.level
				learnt[1], learnt[len(learnt)-1] = l, learnt[1]
			}
		}
		for i--; !seen[s.trail[i].Var()]; i-- {
		}
		if open--; open == 0 {
			learnt[0] = s.trail[i].Not()
			return learnt, level
		}
		conflict = s.vars[s.trail[i].Var()].reason
	}
}

func (s *Solver) backtrack(level int) {
	s.head = s.decisions[level]
	for _, l := range s.trail[s.head:] {
		s.values[l], s.values[l.Not()] = Unknown, Unknown
	}
	s.trail, s.decisions = s.trail[:s.head], s.decisions[:level]
}

func (s *Solver) choose() (best Lit, found bool) {
	for i, v := range s.vars {
		if s.values[2*i] == Unknown && (!found || v.activity > s.vars[best.Var()].activity) {
			best, found = Lit(2*i)|v.phase, true
		}
	}
	return best, found
}

func (s *Solver) Solve() bool {
	for {
		conflict := s.propagate()
		if conflict == nil {
			l, ok := s.choose()
			if !ok {
				return true
			}
			s.decisions = append(s.decisions, len(s.trail))
			s.assign(l, nil)
			continue
		}
		if len(s.decisions) == 0 {
			return false
		}
		s.Conflicts++
		learnt, level := s.analyze(conflict)
		s.backtrack(level)
		var reason *Clause
		if len(learnt) > 1 {
			reason = s.Add(learnt...)
		}
		s.assign(learnt[0], reason)
		if s.bump *= 1.05; s.bump > 1e100 {
			for i := range s.vars {
				s.vars[i].activity /= s.bump
			}
			s.bump = 1
		}
	}
}

func main() {
	const variables, clauses = 120, 511
	satisfiable, conflicts := 0, 0
	for range work.Scaled(40) {
		s := NewSolver(variables)
		formula := make([][]Lit, clauses)
		for i := range formula {
			for len(formula[i]) < 3 {
				l := Lit(work.Below(2 * variables))
				if !slices.ContainsFunc(formula[i], func(m Lit) bool { return m.Var() == l.Var() }) {
					formula[i] = append(formula[i], l)
				}
			}
			s.Add(formula[i]...)
		}
		if s.Solve() {
			satisfiable++
			for _, clause := range formula {
				if !slices.ContainsFunc(clause, s.Holds) {
					log.Fatal("the model fails ", clause)
				}
			}
		}
		conflicts += s.Conflicts
	}
	fmt.Println(satisfiable, conflicts)
}
