// Go's scopes and names, where JavaScript's differ.
package main

import "strings"

type Base struct{ id int }
type a struct{ b int }
type from struct{ a a }
type holder struct {
	Base
	from  from
	clone int
	_     int
	_     string
	Math  [2]a
}

func (h holder) then() int { return h.clone }

func Base_get(b Base) int { return -b.id }
func (b Base) get() int   { return b.id }

func makeBase() Base            { return Base{7} }
func builder() *strings.Builder { return new(strings.Builder) }

func hidden() {
	strings := builder()
	strings.WriteString("package")
	Base := makeBase()
	other := Base
	other = makeBase()
	println(strings.String(), Base.get(), Base_get(other))
}

func shadows(x int) int {
	{
		println(x)
		x := x + 1
		{
			x := x * 2
			println(x)
		}
		func() { println(x) }()
	}
	for x := range x {
		x := x + 10
		println(x)
	}
	for x := range map[int]bool{x: true} {
		println(x)
	}
	if x := x - 1; x > 5 {
		return x
	} else if x := x - 1; x > 5 {
		return x
	}
	return x
}

func localTypes() (any, any) {
	type T struct{ x int }
	first := T{1}
	{
		type T struct{ x int }
		return first, T{1}
	}
}

func reserved(this, arguments int, panic string) (await int) {
	undefined, NaN, Math, Map, e := 1, 2, 3, map[int]int{}, 5
	p := &panic
	defer func() {
		recover()
		await += e + len(*p)
	}()
	_, found := Map[0]
	println(found, int32(this)*int32(arguments), undefined, NaN, Math)
	var none []int
	return none[0]
}

func posts() {
	var funcs []func() int
	for i, j := 0, 5; i < j; i, j = i+1, j-1 {
		if i == 1 {
			continue
		}
		funcs = append(funcs, func() int { return i*10 + j })
	}
	next := func(n int) (int, bool) { return n + 1, n < 3 }
	for n, ok := next(0); ok; n, ok = next(n) {
		if n == 2 {
			continue
		}
		n := n * 100
		println(n)
	}
	for _, f := range funcs {
		println(f())
	}
}

func unusedLoads(p *struct{}, q *Base, s []int) {
	try := func(f func()) {
		defer func() { println(recover() != nil) }()
		f()
	}
	try(func() { _ = *p })
	try(func() { _ = q.id })
	try(func() { _ = &q.id })
	try(func() { _ = &*q })
	try(func() { _ = s[0] })
	try(func() { *p = struct{}{} })
	try(func() { var none map[int]int; _ = none[s[0]] })
	try(func() { var none map[any]int; delete(none, s) })
	try(func() { defer panic("deferred") })
}

func main() {
	hidden()
	println(shadows(2))
	first, second := localTypes()
	println(first == second)
	println(reserved(2, 3, "abc"))
	h := holder{clone: 4}
	g := h
	g.Math[1].b++
	g.from = h.from
	println(h.then(), h == g, map[holder]int{h: 1}[h])
	posts()
	unusedLoads(nil, nil, nil)
}
