//go:build go1.26

// Sheet parses the formulas of a spreadsheet, and recalculates the cells that each edit affects.
package main

import (
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"bench/internal/work"
)

type Expr interface{ Eval(*Sheet) (float64, error) }

type (
	Number float64
	Ref    struct{ Col, Row int }
	Binary struct {
		Op          rune
		Left, Right Expr
	}
	Aggregate struct {
		Apply    func([]float64) float64
		From, To Ref
	}
)

var errDivision = errors.New("#DIV/0!")

func (n Number) Eval(*Sheet) (float64, error) { return float64(n), nil }

func (r Ref) Eval(s *Sheet) (float64, error) {
	c := s.cells[r]
	if c == nil {
		return 0, nil
	}
	if !c.fresh {
		c.value, c.err = c.formula.Eval(s)
		c.fresh = true
		s.evaluated++
	}
	return c.value, c.err
}

func (b *Binary) Eval(s *Sheet) (float64, error) {
	x, err := b.Left.Eval(s)
	if err != nil {
		return 0, err
	}
	y, err := b.Right.Eval(s)
	if err != nil {
		return 0, err
	}
	switch b.Op {
	case '+':
		return x + y, nil
	case '-':
		return x - y, nil
	case '*':
		return x * y, nil
	}
	if y == 0 {
		return 0, errDivision
	}
	return x / y, nil
}

func (a *Aggregate) refs() (refs []Ref) {
	for row := a.From.Row; row <= a.To.Row; row++ {
		for col := a.From.Col; col <= a.To.Col; col++ {
			refs = append(refs, Ref{col, row})
		}
	}
	return refs
}

func (a *Aggregate) Eval(s *Sheet) (float64, error) {
	var values []float64
	for _, r := range a.refs() {
		v, err := r.Eval(s)
		if err != nil {
			return 0, err
		}
		values = append(values, v)
	}
	return a.Apply(values), nil
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

var functions = map[string]func([]float64) float64{
	"SUM":     sum,
	"MAX":     slices.Max[[]float64],
	"AVERAGE": func(v []float64) float64 { return sum(v) / float64(len(v)) },
}

type parser struct {
	scanner.Scanner
	token rune
	reads []Ref
	err   error
}

func (p *parser) expect(token rune) string {
	text := p.TokenText()
	if p.token != token && p.err == nil {
		p.err = fmt.Errorf("column %d: unexpected %q", p.Column, text)
	}
	p.token = p.Scan()
	return text
}

func (p *parser) chain(operators string, operand func() Expr) Expr {
	e := operand()
	for op := p.token; strings.ContainsRune(operators, op); op = p.token {
		p.expect(op)
		e = &Binary{op, e, operand()}
	}
	return e
}

func (p *parser) expr() Expr { return p.chain("+-", p.term) }
func (p *parser) term() Expr { return p.chain("*/", p.factor) }

func (p *parser) ref() Ref {
	name := p.expect(scanner.Ident)
	if p.err != nil {
		return Ref{}
	}
	var row int
	row, p.err = strconv.Atoi(name[1:])
	return Ref{int(name[0] - 'A'), row}
}

func (p *parser) factor() Expr {
	switch p.token {
	case scanner.Int, scanner.Float:
		n, err := strconv.ParseFloat(p.expect(p.token), 64)
		p.err = errors.Join(p.err, err)
		return Number(n)
	case '(':
		p.expect('(')
		e := p.expr()
		p.expect(')')
		return e
	}
	if apply, ok := functions[p.TokenText()]; ok {
		p.expect(scanner.Ident)
		p.expect('(')
		a := &Aggregate{Apply: apply, From: p.ref()}
		p.expect(':')
		a.To = p.ref()
		p.expect(')')
		p.reads = append(p.reads, a.refs()...)
		return a
	}
	r := p.ref()
	p.reads = append(p.reads, r)
	return r
}

type cell struct {
	formula Expr
	value   float64
	err     error
	fresh   bool
}

type Sheet struct {
	cells     map[Ref]*cell
	readers   map[Ref][]Ref
	evaluated int
}

func (s *Sheet) Set(at Ref, formula string) error {
	var p parser
	p.token = p.Init(strings.NewReader(formula)).Scan()
	e := p.expr()
	if p.expect(scanner.EOF); p.err != nil {
		return fmt.Errorf("%s: %w", formula, p.err)
	}
	for _, r := range p.reads {
		s.readers[r] = append(s.readers[r], at)
	}
	s.invalidate(at)
	s.cells[at] = &cell{formula: e}
	return nil
}

func (s *Sheet) invalidate(at Ref) {
	for _, r := range s.readers[at] {
		if c := s.cells[r]; c != nil && c.fresh {
			c.fresh = false
			s.invalidate(r)
		}
	}
}

func main() {
	const rows = 120
	// Quantity, price, gross, running total, weekly mean, and gross against the best of the week.
	columns := []string{"A%[1]d*B%[1]d*(1+0.19)", "D%[2]d+C%[1]d", "AVERAGE(C%[3]d:C%[1]d)", "(MAX(C%[3]d:C%[1]d)-E%[1]d)/A%[1]d"}
	var checksum, failed, evaluated int
	for range work.Scaled(20) {
		s := &Sheet{cells: map[Ref]*cell{}, readers: map[Ref][]Ref{}}
		set := func(col, row int, format string, args ...any) {
			if err := s.Set(Ref{col, row}, fmt.Sprintf(format, args...)); err != nil {
				log.Fatal(err)
			}
		}
		edit := func(row int) {
			set(0, row, "%d", work.Below(40))
			set(1, row, "%d.%02d", work.Below(200), work.Below(100))
		}
		for row := 1; row <= rows; row++ {
			edit(row)
			for i, format := range columns {
				set(2+i, row, format, row, row-1, max(1, row-6))
			}
		}
		set(3, rows+1, "SUM(C1:E%d)/%[1]d", rows)
		for range 150 {
			edit(1 + work.Below(rows))
			for row := 1; row <= rows+1; row++ {
				for col := 3; col < 6; col++ {
					if v, err := (Ref{col, row}).Eval(s); err != nil {
						failed++
					} else {
						checksum += int(math.Round(v))
					}
				}
			}
		}
		evaluated += s.evaluated
	}
	fmt.Println(evaluated, failed, checksum)
}
