// A slice that is updated in place is never seen to change through a copy.
package main

import (
	"fmt"
	"reflect"
)

type stack struct{ items []int }

func (s *stack) push(v int) { s.items = append(s.items, v) }
func (s *stack) pop() int {
	v := s.items[len(s.items)-1]
	s.items = s.items[:len(s.items)-1]
	return v
}
func (s *stack) all() []int { return s.items }
func (s *stack) grow() int  { s.push(7); return 0 }

type copied struct{ items []int }
type reflected struct{ items []byte }
type mapped struct{ items []string }
type point struct{ x, y int }
type queue struct{ items []point }

var log []string

func fields() {
	var s, other stack
	var seen [][]int
	shared := make([]int, 1, 50)
	s.items, other = shared, stack{shared}
	for i := range 6 {
		s.push(i)
		s.push(-i)
		other.push(s.pop())
		seen = append(seen, s.all())
		fmt.Println(s.items[s.grow()], len(append(s.items, s.grow())))
		for _, v := range s.items[:2] {
			s.push(v)
		}
	}
	fmt.Println(seen, shared, other.all())

	q := &queue{}
	for i := range 9 {
		q.items = append(q.items, point{i, i})
		q.items = append(q.items, q.items...)
		q.items = q.items[len(q.items)/2:]
		q.items = q.items[:cap(q.items)]
		q.items = q.items[:min(len(q.items), 3)]
	}
	fmt.Println(q.items, cap(q.items))
}

func wholeCopies() {
	a, r, m := &copied{make([]int, 0, 9)}, &reflected{make([]byte, 0, 9)}, map[int]mapped{}
	var kept []any
	for i := range 4 {
		a.items = append(a.items, i)
		r.items = append(r.items, byte(i))
		before := *a
		a.items = append(a.items, i)
		kept = append(kept, before.items, reflect.ValueOf(r).Elem().Interface())
		entry := m[0]
		entry.items = append(entry.items, "x")
		m[i] = entry
	}
	fmt.Println(kept, m)
}

func trim(text []byte, keep *[][]byte) ([]byte, []byte) {
	for len(text) > 2 {
		for len(text) > 3 && text[0] == ' ' {
			text = text[1:]
		}
		text = text[1:]
	}
	*keep = append(*keep, text)
	text = text[1:]
	return text, text
}

func locals() {
	var none []int
	text := []byte("  one  two")
	var keep [][]byte
	for range 3 {
		none = none[:0]
		none = append(none, none...)
		a, b := trim(text, &keep)
		for range 3 {
			a = append(a, "!"...)
		}
		log = append(log, string(a))
		old := log
		log = append(log, string(b))
		fmt.Println(len(old), none == nil)
	}
	fmt.Printf("%q %q %q\n", text, keep, log)
	defer func() { fmt.Println(recover()) }()
	for {
		text = text[3:]
	}
}

func main() {
	fields()
	wholeCopies()
	locals()
}
