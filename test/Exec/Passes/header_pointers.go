// A slice that is updated in place through a pointer, or lent to a function,
// is never seen to change through a copy.
package main

import "fmt"

type stack []int

func (s *stack) push(v int)     { *s = append(*s, v) }
func (s *stack) push2(a, b int) { *s = append(*s, a, b) }
func (s *stack) pop() int {
	v := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return v
}
func (s stack) top() int { return s[len(s)-1] }

// It changes the variable that its argument came from.
func (s stack) sizeAfter(p *stack) int {
	p.push(0)
	return len(s)
}

type machine struct{ operands stack }

var global, kept stack

func keep(s stack)             { kept = s }
func same(s stack) stack       { return s }
func later(s stack) func() int { return func() int { return len(s) } }

func viaParameter(s stack) stack {
	for i := range 3 {
		s.push(i)
	}
	return s
}

func pointers() {
	var busy stack
	for range 3 {
		for range 3 {
			for i := range 3 {
				busy = append(busy, i)
			}
		}
	}
	busy.push(1)
	shared := make(stack, 1, 99)
	local, m, made := shared, &machine{shared}, new(shared)
	global = shared
	for _, p := range []*stack{&local, &m.operands, made, &global} {
		for i := range 4 {
			for j := range 9 {
				p.push(j)
				p.push2(p.top(), len(*p))
				p.pop()
			}
			before, returned, size := *p, same(*p), later(*p)
			keep(*p)
			fmt.Println(p.sizeAfter(p), p.pop(), len(viaParameter(*p)))
			p.push(i)
			fmt.Println(len(before), len(returned), size(), len(kept), len(*p), len(shared))
		}
	}
}

type row []string

func (r *row) add(s string) { *r = append(*r, s) }

// Elements share their headers.
func elements() {
	first := make(row, 0, 99)
	table := []row{first, first}
	for range 9 {
		for range 3 {
			table[0].add("a")
		}
	}
	fmt.Println(len(first), len(table[0]), len(table[1]))
}

type plain []rune
type converted []rune

func (c *converted) add(r rune) { *c = append(*c, r) }

func conversions() {
	p := make(plain, 0, 99)
	before := p
	for range 9 {
		for range 3 {
			(*converted)(&p).add('x')
		}
	}
	fmt.Println(len(before), len(p))
}

func first(b []byte) byte { return b[0] }
func rest(b []byte) []byte {
	for len(b) > 0 && b[0] == ' ' {
		b = b[1:]
	}
	return b
}
func itself(b []byte) []byte { return b }

func lending() {
	b := []byte("ab  cd e")
	var seen [][]byte
	for len(b) > 0 {
		for range 2 {
			fmt.Println(first(b), len(rest(b)))
			b = b[:len(b)]
		}
		seen = append(seen, itself(b))
		b = b[1:]
	}
	for _, each := range seen {
		fmt.Println(string(each))
	}
}

func main() {
	pointers()
	elements()
	conversions()
	lending()
}
