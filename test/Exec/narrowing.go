// Values change in ways that TypeScript's flow analysis does not see.
package main

type machine struct {
	state int
	name  string
	done  bool
	next  *machine
	table map[string]int
	run   func() int
	queue chan int
	items []int
}

func (m *machine) step() {
	m.state++
	m.name += "x"
	m.done = true
	m.next = &machine{state: 9}
	m.table = map[string]int{"k": 1}
	m.run = func() int { return 5 }
	m.queue = make(chan int, 1)
	m.items = append(m.items, 1)
}

func fields(m *machine) {
	if m.state != 0 || m.name != "" || m.done || m.next != nil || m.table != nil || m.run != nil ||
		m.queue != nil || len(m.items) != 0 {
		return
	}
	m.step()
	m.queue <- 3
	v, ok := <-m.queue
	println(m.state == 1, "x" == m.name, m.done == true, m.next.state, m.table["k"], m.run(), v, ok)
	println(len(m.items) == 1, len(m.table))
	state, next, done := m.state, m.next, m.done
	state, done = state+1, !done
	println(state == 2, next.state, done)
	for k := range m.table {
		println(k)
	}
	switch m.state {
	case 1:
		m.step()
		switch m.state {
		case 2:
			println("two")
		}
	}
	m.next = nil
	m.step()
	copied := *m.next
	println(copied.state, *(&m.next.state))
}

var mode int
var current *machine

func advance() { mode++; current = &machine{state: mode} }

func globals() {
	if mode == 0 && current == nil {
		advance()
		println(mode == 1, current.state)
	}
}

func closures() {
	var m *machine
	var visit func(int) int
	found, count := false, 0
	set := func() { m, found, count = &machine{state: 4}, true, 2 }
	visit = func(n int) int {
		if n == 0 {
			return m.state
		}
		return visit(n - 1)
	}
	if count == 0 {
		set()
		println(m.state, found == true, count == 2, visit(2))
	}
}

func constants() {
	one, name, yes := 1, "a", true
	same := one
	println(one == 2, same != 3, name == "b", yes == false, int8(one) == 5)
	switch one {
	case 2:
		println("no")
	}
	if false {
		if current != nil {
			println(current.state)
		}
	}
}

func loops(list *machine, all []*machine, limit int) {
	for p := list; p != nil; {
		next := p.next
		println(p.state)
		p = next
	}
	for p, n := list, 0; n < 2; n++ {
		index := p.state % len(all)
		p = all[index]
	}
	for i := 0; ; i++ {
		twice := limit - i
		if twice == i || limit == twice+2 {
			break
		}
	}
	for done := false; !done; {
		again := done || limit > 0
		done = again
	}
	var best *machine
	for _, m := range all {
		if best == nil || m.state > best.state {
			best = m
		}
	}
	println(best.state)
}

type point struct{ x int }
type sized interface{ size() int }
type named interface{ name() string }

func (p point) size() int    { return p.x }
func (p point) name() string { return "point" }

func dynamic(v any, fallback *point) int {
	switch t := v.(type) {
	case string:
		v = point{len(t)}
		if s, ok := v.(sized); ok {
			return s.size() + len(s.(named).name())
		}
	case point:
		fallback = &t
	}
	if _, ok := v.(bool); ok {
		if _, ok := v.(point); !ok {
			return -1
		}
	}
	return fallback.x
}

func forever(c chan int) int {
	select {
	case v := <-c:
		return v
	case c <- 1:
		return 0
	}
}

// The result of an assertion has its Go type, so a pointer to it is not null.
func firstPoint(start *point, items []any) int {
	for i := 0; start == nil; i++ {
		if p, ok := items[i].(point); ok {
			start = &p
			break
		}
	}
	return start.x
}

func pair(a, b bool) bool { return a && b }

func main() {
	fields(&machine{})
	globals()
	closures()
	constants()
	list := &machine{state: 1, next: &machine{state: 2}}
	loops(list, []*machine{list, list.next}, 4)
	println(dynamic("ab", nil), dynamic(point{3}, nil), dynamic(true, nil))
	println(firstPoint(nil, []any{1, point{7}}))
	println(forever(make(chan int, 1)))
	a, b := int32(mode), int32(mode+1)
	println(pair(a < b, b > a+a))
}
