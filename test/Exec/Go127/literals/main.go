// Promoted fields as keys, and generic functions that take their type
// arguments from a literal, a channel or a conversion.
package main

import "fmt"

type Pos struct{ X, Y int }

type Shape struct {
	Pos
	Name string
	Grid [2]int
}

type Tagged[T any] struct {
	Tag T
}

type Sprite struct {
	Shape
	Tagged[any]
	Y      string
	Format func(int) string
}

func step(n int) int {
	fmt.Print(n, " ")
	return n
}

func show[T any](x T) string { return fmt.Sprintf("%T(%v)", x, x) }

func both[A, B any](a A, b B) string { return show(a) + show(b) }

type Format func(int8) string

func tagged[T any](x T) struct{ Tagged[T] } { return struct{ Tagged[T] }{Tag: x} }

func make1[F ~func(uint) string]() F { return show }

var global = Shape{Y: 2, Name: "global"}

func main() {
	s := Sprite{X: step(1), Tag: step(2), Y: "outer", Name: fmt.Sprint(step(3)), Format: show}
	fmt.Println(s.Shape, s.Tagged, s.Y, s.Format(4), global)

	grid, pos := [2]int{1, 2}, Pos{3, 4}
	list := []*Sprite{{Grid: grid, Pos: pos}, {X: 5}}
	grid[0], pos.X = 0, 0
	fmt.Println(list[0].Shape, list[1].Shape, tagged(1.5), tagged("s"))
	fmt.Println(Shape{X: 1, Y: 2} == Shape{Pos: Pos{1, 2}})

	ch := make(chan Format, 1)
	ch <- show
	fmt.Println((<-ch)(1), Format(show)(2), []Format{show}[0](3), [...]Format{1: show}[1](4))
	fmt.Println(map[int]func(int, bool) string{0: both}[0](5, true), (func(int, bool) string)(both[int])(5, false))
	fmt.Println(struct{ f Format }{show}.f(6), make1[func(uint) string]()(7))
}
