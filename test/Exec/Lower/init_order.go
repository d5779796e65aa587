// Package variables are initialised in Go's order.
package main

type getter interface{ get() int }
type hidden struct{}

func (hidden) get() int { return table[1] + late.n + constant }

func note(name string, v int) int { println(name); return v }
func two() (int, int)             { return note("two", c), 2 }

var (
	early    = getter(hidden{}).get()
	a, b     = two()
	c        = note("c", viaFunc())
	_        = note("blank", 0)
	viaFunc  = func() int { return d }
	d        = note("d", 4)
	late     = struct{ n int }{note("late", 100)}
	table    = [...]int{1: 20, 1000: 30}
	constant = 3
)

func init() { println("init", early, a, b) }
func init() { println("second init") }

func main() { println(len(table), table[1000], late.n) }
