// Elements and fields that share structs still behave as values.
package main

import (
	"fmt"
	"reflect"
	"slices"
	"sort"
	"sync"
)

type point struct{ x, y int }

func (p *point) sum() int { return p.x + p.y }

type span struct {
	from, to point
	marks    [2]point
}

// Each of these has one use that rules sharing out.
type pointed struct{ n int }
type reflected struct{ N int }
type replaced struct{ n int }

var table = [...]point{{1, 2}, {3, 4}}
var replaceable []replaced

func (r *replaced) afterStore() int {
	replaceable[0] = replaced{9}
	return r.n
}

func churn[T any](s []T) []T {
	for range 2 {
		for range 2 {
			for range 2 {
				s = append(s[:0:0], s...)
				slices.Reverse(s)
			}
		}
	}
	return s
}

func show(label string, s []point) {
	fmt.Print(label)
	for _, p := range s {
		fmt.Print(" ", p.x, ",", p.y)
	}
	fmt.Println()
}

func spoil(p point, done *sync.WaitGroup) {
	p.x = -1
	done.Done()
}

func pair(s []point) span { return span{from: s[0], to: s[1]} }

func elements() {
	a := churn([]point{{1, 1}, {2, 2}, {3, 3}})
	b := slices.Clone(a)
	held := a[0]
	a[0].x = 10
	a[1] = a[0]
	a[1].y += a[0].sum()
	show("stores", append(append(a, b...), held))

	zeros := make([]point, 3, 4)
	zeros[1].x = 5
	clear(b[:1])
	b[0].y = 6
	show("zeros", append(zeros[:4], b...))

	local := point{7, 7}
	a = append(a[:0], local, local)
	local.x++
	a[0] = local
	local.y++
	moved := a[1]
	moved.x = 0
	show("locals", append(a, local, moved))

	sorted := slices.Clone(b)
	sort.Slice(sorted, func(i, j int) bool { return sorted[i].x > sorted[j].x })
	show("sorted", append(sorted, b...))

	copied := table
	copied[0].x = 8
	for _, p := range table {
		p.y = 0
		b = append(b, p)
	}
	show("table", append(append(b, copied[:]...), table[0], table[1]))
}

func fields() {
	points := churn([]point{{1, 1}, {2, 2}})
	var spans []span
	for range 2 {
		for range 2 {
			for range 2 {
				s := pair(points)
				t := s
				u := t
				spans = append(spans, span{from: u.to, to: t.from}, s, t, u)
			}
		}
	}
	spans = churn(spans)
	first := spans[0]
	spans[0].from.x = 20
	spans[0].marks[1] = spans[0].from
	spans[0].marks[1].y = 21
	end := pair(points).to
	end.y = 22
	show("fields", append(points, first.from, first.marks[1], spans[0].from, spans[0].marks[1], spans[1].to, end))
}

func delayed() {
	s := churn([]point{{1, 1}})
	byName := map[string]point{"a": s[0]}
	var boxed any = s[0]
	var done sync.WaitGroup
	done.Add(6)
	func() {
		defer spoil(s[0], &done)
		defer spoil(byName["a"], &done)
		defer spoil(table[0], &done)
		go spoil(boxed.(point), &done)
		for _, p := range byName {
			go spoil(p, &done)
		}
		if p, ok := byName["a"]; ok {
			spoil(p, &done)
		}
	}()
	done.Wait()
	show("delayed", append(s, byName["a"], boxed.(point), table[0]))
}

func ruledOut() {
	p := churn([]pointed{{1}, {2}})
	first := &p[0]
	p[0] = p[1]
	r := churn([]reflected{{1}, {2}})
	r[0] = r[1]
	reflect.ValueOf(r).Index(0).Field(0).SetInt(3)
	replaceable = churn([]replaced{{1}})
	fmt.Println(first.n, r[0].N, r[1].N, replaceable[0].afterStore())
}

func main() {
	elements()
	fields()
	delayed()
	ruledOut()
}
